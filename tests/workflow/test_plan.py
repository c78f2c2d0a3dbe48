from pathlib import Path

import pytest

from givenness.config import load_settings
from givenness.errors import GivennessError
from givenness.workflow.plan import Plan, get_download_record

NAME = "GUM_news_a"


@pytest.fixture
def data_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in (f"gum/dep/{NAME}.conllu", f"gum/const/{NAME}.ptb"):
        Path("data", name).parent.mkdir(parents=True)
        Path("data", name).write_text("one")
    Path("data/gum/splits.md").write_text(f"## test\n  * {NAME}\n")
    return tmp_path / "data"


def test_shard_files_are_named_by_relative_path(data_directory):
    plan = Plan(load_settings({"corpus": "gum", "data_dir": data_directory}))
    assert {f"dep/{NAME}.conllu", f"const/{NAME}.ptb"} <= set(
        plan.list_shard_files("gum", "test-0")
    )
    assert plan.list_corpus_downloads("gum") == []


def test_gum_is_downloaded_without_data_directory(data_directory):
    plan = Plan(load_settings({"corpus": "gum"}))
    assert plan.list_corpus_downloads("gum") == [get_download_record("gum")]


def test_train_shards_come_from_training_corpus(data_directory):
    plan = Plan(load_settings({"corpus": "sample", "train_on": "gum"}))
    assert plan.list_shard_tables("labels", "train", "test") == [
        "results/gum/shards/train-0/labels.parquet",
        "results/gum/shards/train-1/labels.parquet",
        "results/sample/shards/test-0/labels.parquet",
    ]


def test_skipped_corpus_files_are_reported(data_directory, capsys):
    for name in ("a.txt", "b.txt", "c.pdf"):
        Path("data", name).write_text("Hello.")
    corpora = {"mine": {"format": "typed", "folder": "data", "splits": {"test": ["a"]}}}
    Plan(
        load_settings({"corpus": "mine", "train_on": "sample", "corpora": corpora})
    ).check_corpora()
    assert (
        f"such as {data_directory / 'b.txt'}, {data_directory / 'c.pdf'}" in capsys.readouterr().err
    )


def test_corpus_without_train_split_is_rejected(data_directory):
    with pytest.raises(GivennessError, match="no train split"):
        Plan(load_settings({"corpus": "gum", "data_dir": data_directory})).check_corpora()
