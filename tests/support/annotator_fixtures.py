"""Fixtures for tests of the annotator and its commands. A conftest.py imports them."""

import io
import json
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest
from toy_predictor import ToyPredictor

from givenness.annotator import labelling, output_files
from givenness.cli import main


@pytest.fixture(autouse=True, scope="module")
def toy_model():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(labelling, "create_predictor", ToyPredictor)
        labelling._load_cached_predictor.cache_clear()
        yield
    labelling._load_cached_predictor.cache_clear()


@dataclass
class CommandResult:
    status: int
    out: str
    err: str

    @property
    def rows(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def docs(self):
        return list(dict.fromkeys(row["doc"] for row in self.rows))


@pytest.fixture
def cli(tmp_path, tmp_path_factory, monkeypatch, capsys):
    """Return a function that writes `files` to an empty directory and runs the command there."""
    monkeypatch.chdir(tmp_path)
    cache_directory = tmp_path_factory.mktemp("cache")
    monkeypatch.setattr(output_files, "get_cache_directory", lambda: cache_directory)

    def run_command(*arguments, files=(), stdin=b""):
        for name, content in dict(files).items():
            Path(name).parent.mkdir(parents=True, exist_ok=True)
            Path(name).write_bytes(content.encode() if isinstance(content, str) else content)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        return CommandResult(main(list(arguments)), *capsys.readouterr())

    return run_command
