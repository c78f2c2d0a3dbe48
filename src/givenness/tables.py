"""Parquet tables whose Arrow schema is declared by a dataclass."""

import types
from collections.abc import Callable, Iterable
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args, get_origin

import pyarrow as pa
import pyarrow.parquet as pq

from givenness.files import write_atomically

if TYPE_CHECKING:
    import pandas as pd

type Paths = str | Path | Iterable[str | Path]

MENTION_KEY = ["doc", "start", "end"]
ARROW_TYPES = {str: pa.string(), int: pa.int64(), float: pa.float64(), bool: pa.bool_()}


@cache
def get_schema(row_type: type) -> pa.Schema:
    return pa.schema([(field.name, _get_arrow_type(field.type)) for field in fields(row_type)])


def write_rows[Row](path: str | Path, row_type: type[Row], rows: Iterable[Row]) -> None:
    """Write `rows`, instances of the dataclass `row_type`, to `path` atomically."""
    _write_table(path, pa.Table.from_struct_array(_convert_to_arrow(row_type, list(rows))))


def read_rows[Row](paths: Paths, row_type: type[Row]) -> list[Row]:
    """Read one or several tables at `paths`, in order, as instances of `row_type`.

    A field that a table lacks is read from the `former_name` in its metadata, or takes its default.
    """
    batches = _read_table(paths).to_batches()
    return [
        row for batch in batches for row in _convert_from_arrow(row_type, batch.to_struct_array())
    ]


def write_frame(path: str | Path, row_type: type, frame: pd.DataFrame) -> None:
    """Write `frame` with the schema of `row_type`. A missing column takes its field's default."""
    defaults = {field.name: field.default for field in fields(row_type) if field.name not in frame}
    _write_table(path, pa.Table.from_pandas(frame.assign(**defaults), get_schema(row_type), False))


def read_frame(paths: Paths, columns: list[str] | None = None) -> pd.DataFrame:
    """Concatenate the tables at `paths`, with only `columns` if given."""
    return _read_table(paths, columns).to_pandas()


def group_rows[Row](rows: Iterable[Row], key: Callable[[Row], str]) -> dict[str, list[Row]]:
    """Group `rows` by `key`, preserving their order."""
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(key(row), []).append(row)
    return groups


def _write_table(path: str | Path, table: pa.Table) -> None:
    with write_atomically(Path(path)) as temporary_path:
        pq.write_table(table, temporary_path, compression="zstd")


def _read_table(paths: Paths, columns: list[str] | None = None) -> pa.Table:
    path_list = [paths] if isinstance(paths, str | Path) else paths
    return pa.concat_tables([pq.ParquetFile(path).read(columns) for path in path_list])


def _strip_optional(annotation: Any) -> Any:
    return get_args(annotation)[0] if isinstance(annotation, types.UnionType) else annotation


def _get_arrow_type(annotation: Any) -> pa.DataType:
    annotation = _strip_optional(annotation)
    if get_origin(annotation) is list:
        return pa.list_(_get_arrow_type(get_args(annotation)[0]))
    return (
        ARROW_TYPES[annotation] if annotation in ARROW_TYPES else pa.struct(get_schema(annotation))
    )


# Whole columns are converted at once, which is several times faster than a dict for each row.
def _convert_to_arrow(annotation: Any, values: list[Any]) -> pa.Array:
    if is_dataclass(annotation):
        columns = [
            _convert_to_arrow(field.type, [getattr(value, field.name) for value in values])
            for field in fields(annotation)
        ]
        return pa.StructArray.from_arrays(columns, fields=list(_get_arrow_type(annotation)))
    if get_origin(annotation) is list:
        offsets = [0]
        for value in values:
            offsets.append(offsets[-1] + len(value))
        items = _convert_to_arrow(
            get_args(annotation)[0], [item for value in values for item in value]
        )
        return pa.ListArray.from_arrays(offsets, items)
    return pa.array(values, _get_arrow_type(annotation))


def _get_stored_name(field: Field, names: list[str]) -> str:
    return field.name if field.name in names else field.metadata.get("former_name", field.name)


def _convert_from_arrow(annotation: Any, array: pa.Array) -> list[Any]:
    if is_dataclass(annotation):
        columns = [
            _convert_from_arrow(field.type, array.field(name))
            if name in array.type.names or field.default is MISSING
            else [field.default] * len(array)
            for field in fields(annotation)
            for name in [_get_stored_name(field, array.type.names)]
        ]
        return list(map(annotation, *columns, strict=True))  # type: ignore[arg-type]
    if get_origin(annotation) is list:
        items, offsets = (
            _convert_from_arrow(get_args(annotation)[0], array.values),
            array.offsets.tolist(),
        )
        return [items[offsets[row] : offsets[row + 1]] for row in range(len(array))]
    return array.to_pylist()
