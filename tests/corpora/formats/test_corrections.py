"""Edits of names and links in a label table, as the current writer lays it out."""

import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from label_tables import edit_csv, read_csv

from givenness.annotator.mention_builder import MentionBuilder
from givenness.corpora.formats.cell_conversions import is_unedited
from givenness.corpora.formats.label_table import read_label_table, write_label_table
from givenness.corpora.input.parsing import parse_text
from givenness.corpora.input_file import InputFile
from givenness.corpora.labelled_text import LabelledText
from givenness.errors import InputError
from givenness.neural.mention_prediction import MentionPrediction

SOURCE = """R1: We own a [laughs] barn. Its roof leaks.
R2: Who mends it?
R1: We do, and my son sold it.
"""
WE, BARN, ITS_ROOF, ITS, IT, WE_AGAIN, MY_SON, LAST_IT = range(8)
SPANS = [(0, 1), (2, 4), (5, 7), (5, 6), (11, 12), (13, 14), (17, 19), (20, 21)]
ANTECEDENTS = {ITS: BARN, IT: ITS_ROOF, WE_AGAIN: WE, LAST_IT: ITS}


def build_result(doc):
    text, predictions = parse_text(SOURCE, doc), []
    for index, span in enumerate(SPANS):
        antecedent, anchor = ANTECEDENTS.get(index), BARN if index == ITS_ROOF else None
        is_new = antecedent is None
        entity = index if is_new else predictions[antecedent].entity
        labels = ("new", "new", "new") if is_new else ("old", "old/identity", "giv:act")
        values = (*span, entity, antecedent, anchor, *labels, is_new, False, *[0.9] * 6)
        prediction = MentionPrediction(*values, bridging=anchor is not None, p_bridging=0.5)
        prediction.p_antecedent = None if is_new else 0.9
        prediction.p_anchor = None if anchor is None else 0.9
        predictions.append(prediction)
    return LabelledText(text, MentionBuilder().build_mentions(text, predictions))


@pytest.fixture
def read_edited(tmp_path):
    """Return a function that applies {row index: cells} to a table of two documents."""
    path, stream = tmp_path / "labels.csv", io.BytesIO()
    write_label_table(map(build_result, ["a1", "a2"]), stream, "csv")

    def read(edits, every_row=lambda row: {}):
        path.write_bytes(stream.getvalue())
        with edit_csv(path) as rows:
            for index, row in enumerate(rows):
                row |= every_row(row) | edits.get(index, {})
        return read_label_table(InputFile(path))

    return read


def build_link(prefix, index, text):
    return {
        f"{prefix}_start": SPANS[index][0],
        f"{prefix}_end": SPANS[index][1],
        f"{prefix}_text": text,
    }


def list_speakers(table):
    return [sentence.speaker for sentence in table.documents["a1"].sentences]


def test_plain_text_has_no_marks(read_edited, tmp_path):
    read_edited({})
    row = read_csv(tmp_path / "labels.csv")[BARN]
    assert (row["text"], row["plain_text"]) == ("a [laughs] barn", "a barn")


@pytest.mark.parametrize("name", ["PT01", "R3", "r1", "1", "Mar 1", ""])
def test_renamed_speaker_takes_effect(read_edited, name):
    table = read_edited({}, lambda row: {"speaker": row["speaker"].replace("R1", name)})
    assert list_speakers(table) == [name, name, "R2", name]


def test_renamed_documents_take_effect(read_edited):
    table = read_edited({}, lambda row: {"doc": {"a1": "a2", "a2": "b"}[row["doc"]]})
    assert [document.id for document in table.documents.values()] == ["a2", "b"]
    assert [row.annotation.doc for row in table.rows] == ["a2"] * 8 + ["b"] * 8


def test_two_documents_cannot_get_one_name(read_edited):
    with pytest.raises(InputError, match=":10: doc is 'b' for both 'a1' and 'a2'"):
        read_edited({}, lambda row: {"doc": "b"})


@pytest.mark.parametrize(
    ("index", "cells", "message"),
    [
        (IT, {"doc": "a2"}, "doc is 'a2', but 'a1' in another row"),
        (LAST_IT, {"speaker": "R2"}, "speaker is 'R2', but 'R1' in another row"),
        (IT, {"sentence": "1"}, "sentence is 1"),
        (BARN, {"plain_text": "barn"}, "plain_text is 'barn'"),
        (IT, build_link("antecedent", BARN, "a barn"), "of entity 2, but this row has entity 3"),
        (IT, build_link("antecedent", ITS, "Its"), "of entity 2, but this row has entity 3"),
        (MY_SON, build_link("antecedent", WE, ""), "of entity 1, but this row has entity 4"),
        (MY_SON, {"antecedent_text": "a barn"}, "of entity 2, but this row has entity 4"),
        (IT, build_link("antecedent", MY_SON, ""), "is not an earlier mention"),
        (IT, {"antecedent_text": "a barn"}, "antecedent_text is 'a barn'"),
        (LAST_IT, {"antecedent_text": "Its roof"}, "antecedent_text is 'Its roof'"),
        (IT, {"antecedent_start": "", "antecedent_end": ""}, "antecedent_start is empty"),
        (ITS_ROOF, {"anchor_text": "We"}, "anchor_text is 'We'"),
        (MY_SON, build_link("anchor", WE, ""), "anchor_start is given, but bridging is false"),
    ],
)
def test_edit_that_cannot_take_effect_names_its_cell(read_edited, index, cells, message):
    with pytest.raises(InputError, match=f"labels.csv:{index + 2}: .*{message}"):
        read_edited({index: cells})


@pytest.mark.parametrize(
    "cells",
    [
        {"entity": "2"},
        {"entity": "2", **build_link("antecedent", ITS, "Its")},
        {"entity": "", **build_link("antecedent", BARN, "")},
        {"entity": "2", "antecedent_start": "", "antecedent_end": ""},
        {"entity": "2", "start": "10", "text": ""},
    ],
)
def test_mention_moves_to_another_chain(read_edited, cells):
    assert read_edited({IT: cells}).rows[IT].annotation.entity == "2"


def test_links_in_a_blind_table_take_effect(read_edited):
    def blank_labels(row):
        prefixes = ("p_", "antecedent_", "anchor_", "entity", "bridging", "chain_")
        return {name: "" for name in row if name.startswith(prefixes)}

    edits = {IT: {"antecedent_text": "a barn"}, MY_SON: build_link("anchor", WE, "")}
    annotations = [row.annotation for row in read_edited(edits, blank_labels).rows]
    assert annotations[IT].entity == annotations[BARN].entity is not None
    assert (annotations[MY_SON].anchor_start, annotations[WE].entity) == (0, None)


def test_anchor_is_dropped_with_its_bridging_label(read_edited):
    assert read_edited({}).rows[ITS_ROOF].annotation.anchor_start == 2
    table = read_edited({ITS_ROOF: {"bridging": "false"}})
    assert table.rows[ITS_ROOF].annotation.anchor_start is None


@pytest.mark.parametrize(
    ("original", "cell"),
    [
        ("007", "7"),
        ("12", "12.0"),
        ("20240105123456789", "2.02401E+16"),
        ("1.50", "1,5"),
        ("1-2", "02-Jan"),
        ("MAR1", "1-Mar"),
        ("September 2024", "2024-09-01"),
        ("2024-01-05", "05/01/24"),
        ("2024-01-05", "2024-01-05 00:00:00"),
        ("true", "TRUE"),
        ("=a", "'=a"),
        ("-x", "#NAME?"),
        ("Zoë", "ZoÃ«"),
        ("None", ""),
    ],
)
def test_converted_name_is_not_an_edit(original, cell):
    assert is_unedited(cell, original)


@pytest.mark.parametrize(
    ("original", "cell"),
    [("1", "10"), ("1-2", "2-1"), ("2024-01-05", "2024-01-06"), ("Mar 1", "Mar 2"), ("S1", "1")],
)
def test_other_value_is_an_edit(original, cell):
    assert not is_unedited(cell, original)


@given(*[st.from_regex(r"[B-D]{1,3}[-_ ]?[0-9]{1,3}", fullmatch=True)] * 2)
def test_codes_are_equal_or_edited(original, cell):
    assert is_unedited(cell, original) == (cell == original)
