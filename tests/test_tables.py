from dataclasses import dataclass

import pandas as pd
import pyarrow.parquet as pq
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora.document import Annotation
from givenness.tables import get_schema, read_frame, read_rows, write_frame, write_rows


@dataclass
class NestedRow:
    name: str
    numbers: list[int]


@dataclass
class Row:
    inner: list[NestedRow]
    flag: bool | None
    score: float


@dataclass
class FlatRow:
    doc: str
    start: int
    note: str = "none"
    anchor: int | None = None


NUMBERS = st.lists(st.integers(-(2**63), 2**63 - 1), max_size=3)
INNER = st.lists(st.builds(NestedRow, st.text(), NUMBERS), max_size=3)
ROWS = st.lists(st.builds(Row, INNER, st.none() | st.booleans(), st.floats(allow_nan=False)))


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(shards=st.lists(ROWS, min_size=1, max_size=3))
def test_rows_round_trip(tmp_path_factory, shards):
    directory = tmp_path_factory.mktemp("rows")
    paths = [directory / f"{index}.parquet" for index in range(len(shards))]
    for path, rows in zip(paths, shards, strict=True):
        write_rows(path, Row, iter(rows))
        assert pq.read_schema(path).equals(get_schema(Row))
    assert read_rows(paths, Row) == [row for rows in shards for row in rows]


def test_nested_rows_survive_several_row_groups(tmp_path):
    rows = [Row([NestedRow(str(n), [n] * (n % 3))] * (n % 4), None, n) for n in range(50)]
    write_rows(tmp_path / "a", Row, rows)
    pq.write_table(pq.read_table(tmp_path / "a"), tmp_path / "b", row_group_size=7)
    assert read_rows(tmp_path / "b", Row) == rows


def test_missing_column_takes_field_default(tmp_path):
    pd.DataFrame({"doc": ["a"], "start": [1]}).to_parquet(tmp_path / "old")
    assert read_rows(tmp_path / "old", FlatRow) == [FlatRow("a", 1)]


def test_write_frame_and_write_rows_share_a_schema(tmp_path):
    frame = pd.DataFrame({"start": [1, 2], "extra": 0, "doc": ["NA", "007"]}, index=[5, 5])
    write_frame(tmp_path / "frame", FlatRow, frame)
    write_frame(tmp_path / "empty", FlatRow, frame[:0])
    write_rows(tmp_path / "rows", FlatRow, [FlatRow("", 3, "x", 4)])
    paths = [tmp_path / name for name in ("frame", "empty", "rows")]
    assert read_rows(paths, FlatRow) == [
        FlatRow("NA", 1),
        FlatRow("007", 2),
        FlatRow("", 3, "x", 4),
    ]
    assert read_frame(paths, ["doc"]).doc.to_dict() == {0: "NA", 1: "007", 2: ""}


def test_renamed_field_is_read_from_its_former_column(tmp_path):
    row = {"doc": "d", "start": 0, "end": 1, "etype": "place", "bridge": "part"}
    pd.DataFrame([row]).to_parquet(tmp_path / "a")
    expected = Annotation("d", 0, 1, entity_type="place", bridging_type="part")
    assert read_rows(tmp_path / "a", Annotation) == [expected]
