"""The paths and params of the rules in collection.smk. Nothing here reads a document."""

import os
import re
import uuid
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from givenness.annotator.collection.layout import SourceRecord
from givenness.config import CollectionSettings
from givenness.corpora.input.detection import list_formats, load_reader
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import strip_compression_suffix
from givenness.errors import GivennessError
from givenness.files import compute_sha256, walk_directory
from givenness.workflow.digests import compute_module_digest
from givenness.workflow.plan import exit_on_error

PARSING_OPTIONS = {"format", "speakers", "check_language"}
READING_OPTIONS = PARSING_OPTIONS | {"encoding", "tiers", "sheets", "columns", "merge_files"}


def get_collection_name(settings: CollectionSettings) -> str:
    """Return `settings.name`, or else the name of a source directory, or a source file's stem."""
    if settings.name or not (source := settings.source):
        return settings.name or "unnamed"
    is_directory = os.path.isdir(source)  # noqa: PTH112 (it never raises)
    name = source.name if is_directory else strip_compression_suffix(source).stem
    return re.sub(r"[^\w-]+", "_", name) or "unnamed"


def get_input_options(settings: CollectionSettings, names: set[str]) -> InputOptions:
    return InputOptions(**settings.model_dump(include=names))


def compute_parser_digest() -> str:
    """Return the code digest of the readers that take part in parsing a shard's records."""
    readers = map(load_reader, list_formats())
    return compute_module_digest(*(r.__name__ for r in readers if hasattr(r, "parse_record")))


def list_shard_files(checkpoint_job: Any, filename: str) -> list[Path]:
    """Return the file `filename` of each shard that the finished `checkpoint_job` made."""
    names_path = Path(checkpoint_job.output.names)
    return [names_path.parent / name / filename for name in names_path.read_text().split()]


@cache
@exit_on_error()
def compute_source_fingerprint(source: Path | None, directory: Path) -> str:
    """Return a value that changes whenever `source` may differ from the results in `directory`."""
    if source is None:
        raise GivennessError("collection.source: name a file or a directory")
    if not os.path.exists(source):  # noqa: PTH110 (it never raises)
        raise GivennessError(f"collection.source: {source} does not exist")
    if directory.resolve().is_relative_to(source) or source.is_relative_to(directory.resolve()):
        raise GivennessError(f"collection.source: {source} overlaps {directory}; run elsewhere")
    record = SourceRecord.read(directory)
    if record and record.unreadable_paths:  # They may be readable now, with the same status.
        return uuid.uuid4().hex
    return compute_sha256(_stat_files(source))[:16]


def _stat_files(source: Path) -> Iterator[bytes]:
    errors: list[OSError] = []
    paths = list(walk_directory(source, errors.append)) if source.is_dir() else [source]
    for path in paths:
        yield os.fsencode(path)
        try:
            status = path.stat()
        except OSError:  # Reading the file reports this.
            continue
        # The ctime reveals a change of permissions, and a copy that preserves the mtime.
        yield b" %d %d %d\0" % (status.st_size, status.st_mtime_ns, status.st_ctime_ns)
    yield from (os.fsencode(error.filename) for error in errors)
    yield b"%d" % source.stat().st_mode
