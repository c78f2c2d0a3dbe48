"""Parquet, with one row for each mention."""

from collections.abc import Iterable, Sequence
from itertools import batched, chain
from typing import TYPE_CHECKING, BinaryIO

from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS, Mention, get_column_values
from givenness.terminal import refuse_terminal

if TYPE_CHECKING:
    import pyarrow as pa

SUFFIXES = (".parquet",)
ROW_GROUP_SIZE = 50_000


def write_results(results: Iterable[LabelledText], stream: BinaryIO) -> None:
    import pyarrow.parquet as pq

    refuse_terminal(stream, "parquet")
    mentions = chain.from_iterable(result.mentions for result in results)
    with pq.ParquetWriter(stream, build_table([]).schema, compression="zstd") as writer:
        for row_group in batched(mentions, ROW_GROUP_SIZE, strict=False):
            writer.write_table(build_table(row_group))


def build_table(mentions: Sequence[Mention]) -> pa.Table:
    import pyarrow as pa

    from givenness.tables import get_schema

    columns = list(zip(*map(get_column_values, mentions), strict=True)) or [()] * len(COLUMNS)
    return pa.Table.from_pydict(dict(zip(COLUMNS, columns, strict=True)), get_schema(Mention))
