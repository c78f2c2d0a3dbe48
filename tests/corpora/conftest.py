from pathlib import Path

import pytest

from givenness.corpora.input.loading import find_input_files, read_texts
from givenness.corpora.input.options import InputOptions


@pytest.fixture(scope="session")
def read_files(tmp_path_factory):
    """Write `files` to a new directory, and read them. The first error is raised."""

    def read(files, **option_values):
        directory = tmp_path_factory.mktemp("inputs")
        for name, content in files.items():
            path = Path(directory, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        options = InputOptions(**option_values)
        input_files, _ = find_input_files([directory / name for name in files], options)
        texts = list(read_texts(input_files, options))
        for text in texts:
            if isinstance(text, Exception):
                raise text
        return texts

    return read


@pytest.fixture(scope="session")
def read_turns(read_files):
    """Return (speaker, text, start time, end time) for each sentence of one file."""

    def read(name, content, **option_values):
        (text,) = read_files({name: content}, **option_values)
        document = text.document
        return [
            (s.speaker, document.get_text(s.start, s.end), *text.get_times(s.start, s.end))
            for s in document.sentences
        ]

    return read
