"""Partitions a collection's documents into shards, and replaces only the shards that changed."""

import filecmp
import json
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from givenness.annotator.collection import layout
from givenness.annotator.collection.faults import HEADER, format_error_row, summarise_errors
from givenness.annotator.collection.layout import SourceRecord
from givenness.annotator.collection.replacement import check_replacement
from givenness.corpora.input.detection import get_formats_by_suffix
from givenness.corpora.input.loading import find_input_files, read_records
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_record
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.errors import GivennessError, InputError
from givenness.files import compute_sha256
from givenness.terminal import escape_control_characters

BUFFER_BYTES = 8 * 2**20


def get_shard_name(doc: str, shard_count: int) -> str:
    return f"{int(compute_sha256(doc.encode())[:16], 16) % shard_count:04}"


def split_collection(
    source: Path, options: InputOptions, shard_count: int, directory: Path, overwrite: bool = False
) -> None:
    """Update the shards in the results `directory` from the file or directory `source`.

    Nothing changes if `source` has no readable document or, unless `overwrite` is true, if
    `check_replacement` fails.
    """
    listing_errors: list[OSError] = []
    files, skipped_paths = find_input_files(
        [source], options, listing_errors.append, ids_from_root=True
    )
    directory.mkdir(parents=True, exist_ok=True)
    parents = {source / parent for file in files for parent in _list_parents(file.path, source)}
    layout.restrict_permissions(directory, [*parents, *(file.path for file in files)])

    staging_directory = directory / ".staging"
    shutil.rmtree(staging_directory, ignore_errors=True)  # Left by a killed run.
    staging_directory.mkdir()
    try:
        unreadable_paths = _stage_shards(
            _read_source(files, listing_errors, options), shard_count, staging_directory
        )
        _check_not_empty(source, staging_directory)
        is_inside = source.is_relative_to(Path.cwd())
        record = SourceRecord(
            (source.relative_to(Path.cwd()) if is_inside else source).as_posix(),
            [os.path.relpath(path, source) for path in unreadable_paths],
        )
        if not overwrite:
            check_replacement(directory, record, staging_directory)
        names = (
            escape_control_characters(str(path)).replace("\n", "\\n") for path in skipped_paths
        )
        _write_lines(staging_directory / layout.SKIPPED_FILENAME, names)
        _publish_shards(staging_directory, directory)
        record.write(directory)
    finally:
        shutil.rmtree(staging_directory)


def _list_parents(path: Path, source: Path) -> list[Path]:
    return list(path.relative_to(source).parents)


def _read_source(
    files: list[InputFile], listing_errors: list[OSError], options: InputOptions
) -> Iterator[Record | InputError]:
    for record in read_records(files, options):
        try:
            # Only before sharding can an error in CoNLL-U be given its line.
            if isinstance(record, Record) and record.format == "conllu":
                parse_record(record, replace(options, check_language=False))
        except InputError as error:
            yield error
        else:
            yield record
    for cause in listing_errors:
        listing_error = InputError(cause.filename, None, str(cause.strerror))
        listing_error.__context__ = cause
        yield listing_error


def _stage_shards(
    records: Iterator[Record | InputError], shard_count: int, staging_directory: Path
) -> list[Path | str]:
    """Write the shards and the errors. Return the paths that the system failed to read."""
    spool, unreadable_paths = _ShardSpool(staging_directory, shard_count), []
    with (staging_directory / layout.ERRORS_FILENAME).open("w", encoding="utf-8") as errors:
        errors.write(HEADER)
        for record in records:
            if isinstance(record, InputError):
                errors.write(format_error_row(record.source, record.line, "", record.cause))
                if getattr(record.__context__, "errno", None):
                    unreadable_paths.append(record.source)
            else:
                spool.add_record(record)
        spool.flush()
        for spool_path in sorted(staging_directory.glob("*.spool")):
            _write_shard(spool_path, errors)
    return unreadable_paths


class _ShardSpool:
    """Appends records to a file for each shard, with one file open at a time."""

    def __init__(self, directory: Path, shard_count: int) -> None:
        self.directory, self.shard_count, self.buffered_bytes = directory, shard_count, 0
        self.buffers: dict[str, list[str]] = defaultdict(list)

    def add_record(self, record: Record) -> None:
        location = json.dumps([record.doc, str(record.origin), record.line])
        lines = f"{location}\n{record.to_json()}\n"
        self.buffers[get_shard_name(record.doc, self.shard_count)].append(lines)
        self.buffered_bytes += len(lines)
        if self.buffered_bytes > BUFFER_BYTES:
            self.flush()

    def flush(self) -> None:
        for name, lines in self.buffers.items():
            with (self.directory / f"{name}.spool").open("a", encoding="ascii") as file:
                file.writelines(lines)
        self.buffers.clear()
        self.buffered_bytes = 0


def _write_shard(spool_path: Path, errors: TextIO) -> None:
    """Drop repeated ids. Equal ids are in the same shard, so only its ids are held in memory."""
    shard_directory, first_locations = spool_path.with_suffix(""), dict[str, str]()
    shard_directory.mkdir()
    with (
        spool_path.open(encoding="ascii") as lines,
        (shard_directory / layout.TEXTS_FILENAME).open("w", encoding="ascii") as texts,
        (shard_directory / layout.LOCATIONS_FILENAME).open("w", encoding="ascii") as locations,
    ):
        for location, record in zip(lines, lines, strict=True):
            doc, file, line = json.loads(location)
            if doc in first_locations:
                cause = f"the id '{doc}' was already used in {first_locations[doc]}; rename one"
                errors.write(format_error_row(file, line, doc, cause))
            else:
                first_locations[doc] = f"{file}:{line}" if line else file
                texts.write(record)
                locations.write(location)
    spool_path.unlink()


def _check_not_empty(source: Path, staging_directory: Path) -> None:
    """An unmounted disk looks like an empty directory, and must not delete earlier results."""
    if not any(path.is_dir() for path in staging_directory.iterdir()):
        heading = f"{source} has no readable document, so nothing was changed"
        message = summarise_errors(heading, staging_directory / layout.ERRORS_FILENAME)
        suffixes = ", ".join(sorted(get_formats_by_suffix()))
        advice = f". Files must end in {suffixes}, unless collection.format is set"
        raise GivennessError(heading + advice if message == heading else message)


def _publish_shards(staging_directory: Path, directory: Path) -> None:
    shards_directory = directory / layout.SHARDS_DIRECTORY_NAME
    names = sorted(path.name for path in staging_directory.iterdir() if path.is_dir())
    for name in names:
        (shards_directory / name).mkdir(parents=True, exist_ok=True)
        for path in (staging_directory / name).iterdir():
            target = shards_directory / name / path.name
            if not (target.is_file() and filecmp.cmp(path, target, shallow=False)):
                path.replace(target)
    for shard_directory in layout.list_shard_directories(directory):
        if shard_directory.name not in names:
            shutil.rmtree(shard_directory)
    for filename in (layout.ERRORS_FILENAME, layout.SKIPPED_FILENAME):
        (staging_directory / filename).replace(shards_directory / filename)
    _write_lines(shards_directory / layout.NAMES_FILENAME, names)


def _write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
