import os
from itertools import count, islice
from pathlib import Path

import pandas as pd
import pytest

import givenness
from givenness.annotator import labelling
from givenness.neural.shipped_models import resolve_model_path

TURNS = [("Ann", "I saw a flat. Lovely."), ("Bo", "And the door?"), ("Bo", "I like a door.")]


def list_texts(results):
    return [(result.doc, [mention.text for mention in result]) for result in results]


def test_result_is_a_sequence_a_frame_and_a_display():
    result = givenness.annotate("Ann saw Ann & Bo.")
    assert [(mention.text, mention.type) for mention in result[:2]] == [
        ("Ann", "new"),
        ("Ann", "old"),
    ]
    assert isinstance(result[1], givenness.Mention) and len(result) == 3
    frame = result.to_frame()
    assert list(frame["start_char"]) == [0, 8, 14] and frame["antecedent_start"].dtype == "Int64"
    assert repr(result) == "[Ann|new] saw [Ann|old/identity] & [Bo|new]."
    assert "&amp;" in result._repr_html_()
    assert list(givenness.annotate("").to_frame()) == list(frame)


def test_result_has_chains_and_bridges():
    result = givenness.annotate("Ann saw a flat. The door hit Ann.")
    assert repr(result.chains) == (
        "[Chain(1, ['Ann', 'Ann']), Chain(2, ['a flat']), Chain(3, ['The door'])]"
    )
    assert result.chains[0][-1] is result[3]
    assert result.bridges == [givenness.Bridge(anaphor=result[2], anchor=result[1])]


def test_annotate_accepts_turns():
    result = givenness.annotate(TURNS)
    assert [(m.speaker, m.turn, m.text) for m in result if " " in m.text] == [
        ("Ann", 0, "a flat"),
        ("Bo", 1, "the door"),
        ("Bo", 1, "a door"),
    ]
    assert all(result.text.source[m.start_char : m.end_char] == m.text for m in result)


def test_annotate_many_streams():
    endless_texts = (f"Ann saw {number}." for number in count())
    results = islice(givenness.annotate_many(endless_texts), 2)
    assert [result.doc for result in results] == ["0", "1"]


@pytest.mark.parametrize(
    "texts",
    [
        {"x": "Ann left.", "y": [("Ann", "Bo left.")]},
        [("x", "Ann left."), ("y", "Bo left.")],
        pd.Series(["Ann left.", "Bo left."], index=["x", "y"]),
        pd.DataFrame({"Text": ["Ann left.", "Bo left."], "name": "N"}, index=["x", "y"]),
        pd.DataFrame({"id": ["x", "y"], "text": ["Ann left.", "Bo left."]}),
        pd.DataFrame({"doc": list("xyy"), "speaker": "S", "text": ["Ann left.", "Bo left.", None]}),
    ],
)
def test_annotate_many_keeps_document_ids(texts):
    assert list_texts(givenness.annotate_many(texts)) == [("x", ["Ann"]), ("y", ["Bo"])]


def test_frame_of_turns_is_one_dialogue():
    (result,) = givenness.annotate_many(pd.DataFrame(TURNS, columns=["speaker", "text"]))
    assert list(result) == list(givenness.annotate(TURNS))


@pytest.mark.parametrize(
    ("texts", "options", "error_type", "message"),
    [
        ("Ann", {}, TypeError, "use annotate"),
        (pd.Series([None], index=["x"]), {}, TypeError, "the text of 'x' must be a str"),
        ([["Ann", "left"]], {}, TypeError, r"must be \(speaker, text\) strings, got 'Ann'"),
        (pd.DataFrame({"body": ["Ann"]}), {}, givenness.GivennessError, "no `text` column"),
        (["Ann"], {"speakers": "Ann"}, TypeError, "speakers must be a list"),
        (["Ann"], {"model": "fats"}, givenness.GivennessError, "must be fast, accurate or the"),
        (["Ann"], {"threads": 0}, givenness.GivennessError, "threads must be a positive"),
    ],
)
def test_annotate_many_rejects_invalid_arguments(texts, options, error_type, message):
    with pytest.raises(error_type, match=message):
        list(givenness.annotate_many(texts, **options))


def test_annotate_files_reads_transcripts_with_times(tmp_path):
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n00:01.500 --> 00:03.000\n<v Ann>Bo left.\n")
    (tmp_path / "b.pdf").touch()
    with pytest.warns(UserWarning, match="b.pdf: not read"):
        ((mention,),) = givenness.annotate_files(tmp_path)
    assert (mention.speaker, mention.start_time, mention.end_time) == ("Ann", 1.5, 3)
    with pytest.raises(givenness.GivennessError, match="absent"):
        list(givenness.annotate_files([tmp_path / "absent.txt"]))


def test_predictor_is_cached_until_its_model_file_changes(tmp_path):
    path = tmp_path / "mine.safetensors"
    path.write_text("first")
    predictor = labelling.load_predictor(path)
    assert labelling.load_predictor(path) is predictor
    path.write_text("retrained")
    assert labelling.load_predictor(path) is not predictor


def test_model_options_reach_the_predictor(cli, monkeypatch):
    calls, create_predictor = [], labelling.create_predictor

    def record_call(*arguments):
        calls.append(arguments)
        return create_predictor()

    monkeypatch.setattr(labelling, "create_predictor", record_call)
    monkeypatch.setattr(os, "process_cpu_count", lambda: 7)
    givenness.annotate("Ann", model="fast", threads=3)
    cli("annotate", "--model", "./fast", files={"fast": "a model"}, stdin=b"Ann")
    assert calls == [(resolve_model_path("fast"), None, 3), (Path("fast").absolute(), None, 7)]
