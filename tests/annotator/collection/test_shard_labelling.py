import pytest
from collection_fixtures import CONLLU, STORIES, format_json_lines

import givenness
from givenness.annotator.collection.layout import LOCATIONS_FILENAME, TEXTS_FILENAME
from givenness.annotator.labelling import load_predictor

GERMAN = "Der Hund lief gestern durch den Garten, und die Kinder haben ihn nicht gesehen. " * 5


class FailingPredictor:
    def __init__(self, error):
        self.error = error

    def predict(self, documents, use_gold_spans):
        for document, predictions in load_predictor().predict(documents, use_gold_spans):
            if document.id == "d5":
                raise self.error
            yield document, predictions


def test_tables_equal_output_of_annotate(collection):
    texts = STORIES | {"empty": ""}
    collection.split({"all.jsonl": format_json_lines(texts), "a.conllu": CONLLU.format("x")})
    mentions, documents, errors = collection.label(load_predictor())
    results = givenness.annotate_many(texts | {"x": "Ann left"})
    columns = ["doc", "start", "end", "text", "subtype", "entity", "p_subtype"]
    assert len(mentions) > len(texts) and errors == []
    assert sorted(mentions[columns].itertuples(index=False, name=None)) == sorted(
        tuple(getattr(mention, column) for column in columns)
        for result in results
        for mention in result
    )
    assert set(documents.doc) == {*texts, "x"} and documents.mentions.sum() == len(mentions)


def test_model_or_language_error_loses_only_its_document(collection):
    collection.split({"all.jsonl": format_json_lines(STORIES | {"de": GERMAN})}, shard_count=1)
    mentions, documents, errors = collection.label(FailingPredictor(IndexError("odd")))
    assert set(mentions.doc) == set(STORIES) - {"d5"} and len(documents) == len(STORIES) + 1
    assert not mentions.duplicated(["doc", "start", "end"]).any()
    assert [(row["doc"], row["line"]) for row in errors] == [("d5", "6"), ("de", "13")]
    assert "IndexError('odd')" in errors[0]["cause"] and "not English" in errors[1]["cause"]


def test_memory_error_fails_the_job(collection):
    collection.split({"all.jsonl": format_json_lines(STORIES)}, shard_count=1)
    with pytest.raises(MemoryError):
        collection.label(FailingPredictor(MemoryError()))
    filenames = {path.name for path in (collection.directory / "shards/0000").iterdir()}
    assert filenames == {TEXTS_FILENAME, LOCATIONS_FILENAME}
