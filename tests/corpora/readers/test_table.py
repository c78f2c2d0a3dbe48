"""Corrected label tables, in the current format and in format 1."""

import csv
import random
from pathlib import Path

import openpyxl
import pytest
from document_builder import build_document, list_chains, list_sentences
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora.catalog import Catalog
from givenness.corpora.formats.excerpts import ExcerptDecoder, build_excerpts
from givenness.corpora.formats.label_table import read_label_table
from givenness.corpora.input.plain_text import segment_text
from givenness.corpora.input_file import InputFile
from givenness.corpora.readers import table
from givenness.errors import InputError

FORMAT1_PATH = Path(__file__).parents[2] / "fixtures" / "format1" / "corrected.tsv"
SENTENCES = [
    ("Zoë", "We rented a boat in Oslo."),
    ("Zoë", "The engine was loud."),
    ("Bo", "Did your brother like it?"),
    ("Zoë", "He did, and I paid 1/2 of the rent."),
]
WE, BOAT, OSLO, ENGINE, BROTHER, YOUR, IT = range(7)


@pytest.fixture(params=["format1", "current"])
def rows(request):
    with FORMAT1_PATH.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    if request.param == "current":
        (annotated,) = table.read(FORMAT1_PATH)
        starts, types = [int(row["start"]) for row in rows], [row["type"] for row in rows]
        for index, cell in build_excerpts(annotated.document, starts, types):
            rows[index]["words"] = cell
    return rows


@pytest.fixture
def write_rows(tmp_path):
    def write(rows, name="labels.tsv", encoding="utf-8", delimiter="\t"):
        with (tmp_path / name).open("w", encoding=encoding, errors="replace", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=delimiter)
            writer.writeheader()
            writer.writerows(rows)
        return tmp_path / name

    return write


@pytest.fixture
def read_rows(write_rows):
    def read(rows, **options):
        (annotated,) = table.read(write_rows(rows, **options))
        return annotated

    return read


def test_format1_table_is_read_whole():
    (annotated,) = table.read(FORMAT1_PATH)
    assert (annotated.document.id, list_sentences(annotated.document)) == ("007", SENTENCES)
    assert list_chains(annotated)[:2] == [["We", "your"], ["a boat", "it"]]
    engine = annotated.annotations[ENGINE]
    assert (engine.subtype, engine.infstat, engine.unique) == ("med/part", "acc:inf", False)
    assert (engine.anchor_start, engine.anchor_end) == (2, 4)
    assert len(annotated.annotations) == 11 and all(a.checked for a in annotated.annotations)


@pytest.mark.parametrize(
    ("encoding", "delimiter"),
    [("cp1252", "\t"), ("utf-8-sig", ";"), ("utf-16", "\t"), ("ascii", ",")],
)
def test_spreadsheet_conversions_are_not_edits(rows, read_rows, encoding, delimiter):
    expected = read_rows(rows)
    random.Random(0).shuffle(rows)
    for row in rows:
        row |= {"doc": "7", "unique": row["unique"].upper(), "entity": row["entity"] + ".0"}
    assert read_rows([*rows, {}], encoding=encoding, delimiter=delimiter) == expected


def test_workbook_is_read(rows, read_rows, tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(list(rows[0]))
    for row in rows:
        workbook.active.append([int(cell) if cell.isdecimal() else cell for cell in row.values()])
    workbook.save(tmp_path / "labels.xlsx")
    assert list(table.read(tmp_path / "labels.xlsx")) == [read_rows(rows)]


@pytest.mark.parametrize(("text", "cell"), [("1/2", "02-Jan"), ("007", "7"), ("- 5", "#NAME?")])
def test_text_converted_to_a_value_is_not_an_edit(read_rows, text, cell):
    document = build_document(text)
    ((_, words),) = build_excerpts(document, [0], ["new"])
    row = {"doc": "test", "start": 0, "end": len(document.words), "text": cell, "words": words}
    assert len(read_rows([row]).annotations) == 1


def test_source_text_with_markup_is_not_an_edit(rows, read_rows):
    rows[BOAT] |= {"text": "a [laughs] bo- at", "context": "rented [a [laughs] bo- at] in"}
    assert read_rows(rows).annotations[BOAT].end == 4


def test_rows_can_be_deleted_relabelled_and_added(rows, read_rows):
    added = {"doc": "007", "sentence": "1", "text": "engine", "infstat": "new"}
    annotated = read_rows([rows[BOAT] | {"subtype": " Med/Situation"}, added])
    assert list_sentences(annotated.document) == SENTENCES
    assert [(a.start, a.subtype, a.type, a.entity) for a in annotated.annotations] == [
        (2, "med/situation", None, "2"),
        (8, None, None, None),
    ]


@pytest.mark.parametrize("index", range(11))
@pytest.mark.parametrize("subtype", ["new", "med/set", "old/identity", "old/generic", ""])
def test_edited_subtype_overrides_a_stale_type(rows, read_rows, index, subtype):
    rows[index]["subtype"] = subtype
    annotation = read_rows(rows).annotations[index]
    assert (annotation.subtype, annotation.type) == (subtype or None, None)


@pytest.mark.parametrize("index", [WE, BOAT, OSLO, ENGINE, IT])
def test_edited_type_that_contradicts_the_subtype_is_an_error(rows, read_rows, index):
    for label in {"old", "med", "new"} - {rows[index]["type"]}:
        with pytest.raises(InputError, match=f":{index + 2}: type is '{label}' but subtype is"):
            read_rows([*rows[:index], rows[index] | {"type": label}, *rows[index + 1 :]])


def test_edited_type_without_a_subtype_takes_effect(rows, read_rows):
    rows[BOAT] |= {"type": "med", "subtype": ""}
    rows[ENGINE] |= {"type": "new", "subtype": ""}
    annotations = read_rows(rows).annotations
    assert (annotations[BOAT].type, annotations[ENGINE].subtype) == ("med", "new")


def test_edited_speaker_takes_effect(rows, read_rows):
    rows[ENGINE]["speaker"] = "Cy"
    assert [s.speaker for s in read_rows(rows).document.sentences] == ["Zoë", "Cy", "Bo", "Zoë"]


def test_renamed_speaker_includes_sentences_without_rows(rows, read_rows):
    del rows[ENGINE]
    rows = [row | {"speaker": row["speaker"].replace("Zoë", "Ann")} for row in rows]
    assert [s.speaker for s in read_rows(rows).document.sentences] == ["Ann", "Ann", "Bo", "Ann"]


def test_missing_entity_column_leaves_chains_unknown(rows, read_rows):
    rows = [{name: cell for name, cell in row.items() if name != "entity"} for row in rows]
    assert {a.entity for a in read_rows(rows).annotations} == {None}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"infstat": "old"}, "infstat must be one of"),
        ({"end": "99"}, "no span"),
        ({"start": "x"}, "whole number"),
        ({"text": "boat"}, "text is 'boat', but start and end give 'a boat'"),
        ({"text": "a baot"}, "text is 'a baot'"),
        ({"start": "3"}, "start and end give 'boat'"),
        ({"start": "", "end": "", "text": "a house"}, "0 times"),
        ({"speaker": "Cy"}, "speaker is 'Cy', but 'Zoë' in another row"),
        ({"discourse_new": "false"}, "discourse_new is false, but this is the first mention"),
        ({"words": "oops"}, "was changed"),
        ({"words": "w0:007 other"}, "differ on word 0"),
        ({"words": "", "doc": "8"}, "document '8'"),
        ({"start": "0", "end": "1", "text": ""}, "earlier row"),
    ],
)
def test_contradictory_cell_is_reported_with_its_line(rows, read_rows, change, message):
    rows[BOAT] |= change
    with pytest.raises(InputError, match=f"labels.tsv:3: .*{message}"):
        read_rows(rows)


@pytest.mark.parametrize("notes", [{3: '"why?'}, {3: '"why?', 6: 'or not"'}])
@pytest.mark.parametrize("delimiter", ["\t", ","])
def test_stray_quote_loses_no_row(rows, write_rows, notes, delimiter):
    path = write_rows([row | {"note": ""} for row in rows], delimiter=delimiter)
    lines = path.read_text().splitlines()
    path.write_text("".join(f"{line}{notes.get(n, '')}\n" for n, line in enumerate(lines, 1)))
    if delimiter == "\t":
        assert len(next(table.read(path)).annotations) == len(rows)
    else:
        with pytest.raises(InputError, match=r"labels\.tsv:3: a cell starts with a quotation mark"):
            list(table.read(path))


def test_deleted_rows_lose_no_text_or_are_an_error(read_rows, write_rows):
    document = build_document(*["it rains and rains ."] * 400)
    starts = [0, 100, 200, 300, 1000, 1100, 1900]
    rows = []
    for index, cell in build_excerpts(document, starts, ["new"] * len(starts)):
        span = ("", "") if index is None else (starts[index], starts[index] + 1)
        rows.append({"doc": "test", "start": span[0], "end": span[1], "words": cell})
    for index in range(len(rows)):
        assert read_rows(rows[:index] + rows[index + 1 :]).document.words == document.words
    with pytest.raises(InputError, match="no row is left that holds words 1500 to 1999"):
        read_rows(rows[:-3])
    filtered = read_label_table(InputFile(write_rows(rows[:2])))
    assert (len(filtered.rows), filtered.documents, list(filtered.missing_words)) == (
        2,
        {},
        ["test"],
    )


def test_missing_checked_column_means_checked_only_in_format1(rows, read_rows):
    is_format1 = rows[0]["words"].startswith("w0:")
    assert {annotation.checked for annotation in read_rows(rows).annotations} == {is_format1}


def test_corpus_has_labels_only_for_checked_rows(rows, write_rows, tmp_path):
    catalog = Catalog("table", str(tmp_path), None, 1, only_scored=True)
    write_rows([row | {"checked": ""} for row in rows])
    with pytest.raises(InputError, match="no row is checked"):
        list(catalog.read("test-0"))
    write_rows([row | {"checked": "X" * (index == IT)} for index, row in enumerate(rows)])
    (annotated,) = catalog.read("test-0")
    assert [a.start for a in annotated.annotations if a.checked or a.subtype or a.infstat] == [16]
    assert ["a boat", "it"] in list_chains(annotated)


@pytest.mark.parametrize("words", ["b x d", "b cc d", "b c| d", "b <> c d"])
def test_excerpt_that_differs_at_the_end_of_its_overlap_is_an_error(words):
    decoder = ExcerptDecoder()
    decoder.add_cell("w0:d <> a b c")
    with pytest.raises(ValueError, match="differ on word 2"):
        decoder.add_cell(f"w1:d {words}")


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("Aa \n\t.:\"'<>|%=,;é😀"), max_size=120))
def test_excerpts_round_trip(source):
    document, decoder = segment_text(source, "=a b").document, ExcerptDecoder()
    for _, cell in build_excerpts(document, [], []):
        assert cell.isascii() and decoder.add_cell(cell).doc == "=a b"
    assert not document.words or decoder.build_document("=a b") == document
