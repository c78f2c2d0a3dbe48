import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import givenness
from givenness.corpora.formats.label_table import HEADER, write_label_table
from givenness.corpora.formats.spreadsheet import TABLE_FORMATS
from givenness.corpora.readers import table

RELEASED_HEADER = """doc sentence speaker start end start_char end_char text context entity type
subtype infstat discourse_new unique antecedent_start antecedent_end antecedent_text anchor_start
anchor_end anchor_text p_type p_subtype p_infstat p_discourse_new p_unique p_mention words"""
FRAGMENTS = ["the ", "a ", "Ann", "Bo: ", "\n", " ", ". ", "\x1b[2J", "007", "NA", *"=-'\",<é😀\t"]


def list_labels(mentions):
    return [(m.start, m.end, str(m.entity), m.subtype, m.infstat, m.unique) for m in mentions]


def check_round_trip(source, path):
    result, stream = givenness.annotate(source, doc="=a b", check_language=False), io.BytesIO()
    write_label_table([result], stream, path.suffix[1:])
    path.write_bytes(stream.getvalue())
    (annotated,) = table.read(path)
    assert annotated.document.words == result.text.document.words
    assert annotated.document.sentences == result.text.document.sentences
    assert annotated.document.id == "=a b"
    assert list_labels(annotated.annotations) == list_labels(result)


def test_new_columns_follow_the_released_ones():
    assert " ".join(HEADER).startswith(" ".join(RELEASED_HEADER.split()))


@pytest.mark.parametrize("format_name", TABLE_FORMATS)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=25).map("".join))
def test_any_text_round_trips(tmp_path_factory, format_name, source):
    check_round_trip(source + " ok", tmp_path_factory.getbasetemp() / f"labels.{format_name}")


def test_long_stretch_without_mentions_fits_in_workbook_cells(tmp_path):
    source = "it rains. " * 4000 + "Ann left. " + "it pours. " * 400
    check_round_trip(source, tmp_path / "labels.xlsx")
