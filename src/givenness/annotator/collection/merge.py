"""Builds the published tables from the shards. They change only here, once every shard is done."""

import json
import shutil
from collections.abc import Iterable
from pathlib import Path

import pyarrow.parquet as pq

from givenness.annotator.collection.faults import format_error_row
from givenness.annotator.collection.layout import LOCATIONS_FILENAME


def link_parts(part_paths: Iterable[Path], table_directory: Path) -> None:
    """Hard-link each part, which takes no space and outlives the shard's own file."""
    table_directory.mkdir(parents=True)
    for part_path in part_paths:
        target = table_directory / f"part-{part_path.parent.name}.parquet"
        try:
            target.hardlink_to(part_path)
        except OSError:  # The file system has no hard links.
            shutil.copy(part_path, target)


def merge_errors(read_errors_path: Path, document_paths: Iterable[Path], output_path: Path) -> None:
    """Write the errors of reading, followed by those in the shards' tables of documents."""
    shutil.copyfile(read_errors_path, output_path)
    with output_path.open("a", encoding="utf-8") as errors:
        for path in document_paths:
            table = pq.ParquetFile(path).read()
            rows = table.filter(table["fault"].is_valid()).to_pylist()
            if causes := {row["doc"]: row["fault"] for row in rows}:
                with path.with_name(LOCATIONS_FILENAME).open("rb") as locations:
                    for doc, file, line in map(json.loads, locations):
                        if doc in causes:
                            errors.write(format_error_row(file, line, doc, causes[doc]))
