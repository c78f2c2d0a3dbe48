"""The files that version 0.2.0 stored open whole. Its own code wrote those in fixtures/format2."""

import shutil
from pathlib import Path

import pandas as pd
import pytest
import yaml
from uryupina_fixtures import table  # noqa: F401

from givenness.annotator.collection.sharding import split_collection
from givenness.cli import main
from givenness.config import load_settings
from givenness.corpora.catalog import Catalog
from givenness.corpora.input.options import InputOptions
from givenness.errors import GivennessError
from givenness.evaluation.saved_runs import read_saved_runs
from givenness.knowledge.counts.infinigram import InfiniGram
from givenness.knowledge.counts.source import look_up_counts
from givenness.models.prediction import Prediction
from givenness.models.svm.model import load_svm
from givenness.models.uryupina.model import load_ripper
from givenness.tables import read_rows

DIRECTORY = Path(__file__).parent / "fixtures/format2"
WORDS = (
    "We bought a flat . The kitchen , which faces a café , was tiny . "
    "Did you like it ? That sounds awful , though ."
)
SPANS = [(0, 1), (2, 4), (5, 12), (8, 9), (10, 12), (17, 18), (19, 20), (21, 22)]


@pytest.mark.parametrize("name", ["corrected.csv", "corrected.conllu", "sample.csv", "sample.xlsx"])
def test_corrected_file_keeps_its_text_chains_and_correction(name, tmp_path):
    shutil.copy(DIRECTORY / name, tmp_path)
    corpus_format = "conllu" if name.endswith(".conllu") else "table"
    (annotated,) = Catalog(corpus_format, str(tmp_path), {"test": [name]}, 1).read("test-0")
    document, annotations = annotated.document, annotated.annotations
    assert " ".join(word.form for word in document.words) == WORDS
    assert [sentence.speaker for sentence in document.sentences] == ["Ann", "Ann", "Bo", "Bo"]
    assert [(row.start, row.end) for row in annotations] == SPANS
    assert [row.subtype for row in annotations[:3]] == ["old/general", "med/set", "new"]
    assert annotations[2].entity == annotations[3].entity != annotations[1].entity
    assert sum(row.checked for row in annotations) == (8 if corpus_format == "conllu" else 3)


@pytest.mark.parametrize("suffix", ["xlsx", "jsonl", "parquet"])
def test_every_output_format_agrees_with_the_table(suffix, tmp_path):
    paths = [str(DIRECTORY / f"labels.{name}") for name in ("tsv", suffix)]
    outputs = [tmp_path / "tsv.tsv", tmp_path / "other.tsv"]
    for path, output in zip(paths, outputs, strict=True):
        assert main(["profile", path, "--by", "speaker", "--output", str(output)]) == 0
    expected, actual = (output.read_text(encoding="utf-8") for output in outputs)
    assert actual == expected and "Ann" in actual and "Bo" in actual


def test_collection_tables_are_protected_and_their_source_is_recognized(tmp_path, monkeypatch):
    shutil.copytree(DIRECTORY / "collection", tmp_path / "collection")
    monkeypatch.chdir(tmp_path)
    source, results = Path("collection/news.jsonl"), Path("collection/news")
    output = tmp_path / "profile.tsv"
    assert main(["profile", str(results / "mentions"), "--by", "doc", "--output", str(output)]) == 0
    assert set(pd.read_csv(output, sep="\t").document) >= {"flat", "goat"}
    Path("other.jsonl").write_text('{"id": "other", "text": "Hello."}\n')
    with pytest.raises(GivennessError, match=r"news\.jsonl"):
        split_collection(Path("other.jsonl"), InputOptions(), 1, results, False)
    split_collection(source, InputOptions(), 1, results, False)
    assert set(pd.read_parquet(results / "mentions").text) == {"We", "a flat", "A goat"}


def test_svm_predicts_what_it_learned():
    model = load_svm(DIRECTORY / "svm/type.json")
    mentions = [{"word": [word], "noise": ["x"]} for word in ("a", "it", "the")]
    assert model.predict(mentions) == ["new", "old", "med"]


def test_ripper_predicts_what_it_learned(table):  # noqa: F811
    predictions = load_ripper(DIRECTORY / "ripper.json").predict(table)
    for task in ("discourse_new", "unique"):
        assert predictions[task].tolist() == table[task].tolist()


def test_kept_run_has_every_prediction():
    path = DIRECTORY / "kept/before.parquet"
    assert len(read_saved_runs([path])["before"]) == 20
    assert {(row.system, row.protocol) for row in read_rows(path, Prediction)} == {("svm", "dev")}


def test_cached_counts_need_no_query(tmp_path, monkeypatch):
    monkeypatch.setenv("GIVENNESS_CACHE", str(tmp_path / "cache"))
    shutil.copytree(DIRECTORY / "counts_cache", tmp_path / "cache")
    monkeypatch.setattr(InfiniGram, "count", lambda *_: pytest.fail("the cache was not used"))
    source = InfiniGram("http://127.0.0.1:34239/", "format2_index", 1, 1, 1, 1)
    counts = look_up_counts(source, ["the sun", "a café"])
    assert {key: entry.count for key, entry in counts.items()} == {"a café": 6000, "the sun": 7000}


def test_config_keeps_every_value():
    path = DIRECTORY / "config.yaml"
    stored = yaml.safe_load(path.read_text(encoding="utf-8"))
    expected, loaded = (
        pd.json_normalize(values).iloc[0].to_dict()
        for values in (stored, load_settings({}, path).model_dump(mode="json"))
    )
    assert {key: loaded[key] for key in expected} == expected
