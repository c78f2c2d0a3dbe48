import csv
import io

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from givenness.corpora.formats import spreadsheet
from givenness.errors import GivennessError

ROW = ("=1+1", " @a\r\nb", "\x1b[2J", "007", -1, True, None)


def write_bytes(rows, format_name):
    stream = io.BytesIO()
    spreadsheet.write_table("abcdefg", rows, stream, format_name)
    return stream.getvalue()


@pytest.mark.parametrize(("format_name", "delimiter"), spreadsheet.OUTPUT_DELIMITERS.items())
def test_delimited_cell_is_never_a_formula(format_name, delimiter):
    _, row = csv.reader(write_bytes([ROW], format_name).decode().splitlines(), delimiter=delimiter)
    assert row == ["'=1+1", "'@a b", r"\u001b[2J", "007", "-1", "true", ""]


def test_workbook_cells_are_typed_and_never_formulas():
    _, row = openpyxl.load_workbook(io.BytesIO(write_bytes([ROW], "xlsx"))).active.rows
    assert [cell.value for cell in row] == ["=1+1", "@a b", r"\u001b[2J", "007", -1, True, None]
    assert "".join(cell.data_type for cell in row) == "ssssnbn"


@pytest.mark.parametrize(("rows", "limit"), [([["x" * 32_768]], "characters"), ([ROW] * 3, "rows")])
def test_workbook_refuses_to_truncate(monkeypatch, rows, limit):
    monkeypatch.setattr(spreadsheet, "MAX_WORKBOOK_ROWS", 3)
    with pytest.raises(GivennessError, match=f"{limit}; write csv"):
        write_bytes(rows, "xlsx")


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(
        st.lists(st.sampled_from(["_x0041_", "<", "&amp;", "é", "😀", '"']), min_size=1).map(
            "".join
        )
        | st.floats(-1e9, 1e9).map(lambda number: round(number, 4))
        | st.booleans(),
        min_size=30,
        max_size=30,
    )
)
def test_workbook_round_trips_through_calamine(row):
    stream = io.BytesIO()
    spreadsheet.write_table(range(30), [row], stream, "xlsx")
    stream.seek(0)
    sheet = CalamineWorkbook.from_filelike(stream).get_sheet_by_index(0, load_merged_cells=False)
    assert sheet.to_python()[1] == row


def test_text_in_rich_text_tags_stays_text():
    _, row = openpyxl.load_workbook(io.BytesIO(write_bytes([["<r>a & <b></r>"]], "xlsx"))).active
    assert row[0].value == "<r>a & <b></r>"
