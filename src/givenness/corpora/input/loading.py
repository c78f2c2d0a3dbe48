"""The input layer: find files and read their documents.

The readers yield an `InputError` instead of a document that cannot be read, and continue.
"""

import os
from collections.abc import Callable, Collection, Iterable, Iterator
from pathlib import Path

from givenness.corpora.input.detection import detect_format, get_formats_by_suffix, load_reader
from givenness.corpora.input.document_ids import assign_document_ids
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import DEFAULT_OPTIONS, parse_record, validate_record
from givenness.corpora.input_file import STDIN, InputFile
from givenness.corpora.record import Record
from givenness.corpora.source_text import SourceText
from givenness.corpora.transcripts.file_merging import group_speaker_files, merge_speaker_records
from givenness.errors import InputError
from givenness.files import walk_directory

ENCODING_ADVICE = ", or name its encoding, as in --encoding cp1252 (collection.encoding)"


def find_input_files(
    paths: Iterable[Path],
    options: InputOptions = DEFAULT_OPTIONS,
    on_error: Callable[[OSError], None] | None = None,
    *,
    ids_from_root: bool = False,
    extra_suffixes: Collection[str] = (),
) -> tuple[list[InputFile], list[Path]]:
    """Return the files to read, each once, and the paths in directories that are skipped.

    A regular file in a directory is read if its suffix has a reader or is in `extra_suffixes`, or
    if `options.format` is set. `on_error` is called for a directory that cannot be listed. With
    `ids_from_root`, ids are paths below the directory, so that adding a file renames no other.
    """
    suffixes = {*get_formats_by_suffix(), *extra_suffixes}
    selected: dict[str, Path] = {}
    skipped, root = [], None
    for path in paths:
        if path == STDIN or not os.path.isdir(path):  # noqa: PTH112 (it never raises)
            selected.setdefault(os.path.abspath(path), path)  # noqa: PTH100
            continue
        root = path if ids_from_root else None
        for file in sorted(walk_directory(path, on_error) if on_error else walk_directory(path)):
            # A broken link is selected, so that it is reported. Reading a pipe might never end.
            is_readable = file.is_file() or not file.exists()
            has_reader = bool(options.format) or InputFile(file).suffix in suffixes
            if is_readable and has_reader and not InputFile(file).is_lock_file:
                selected.setdefault(os.path.abspath(file), file)  # noqa: PTH100
            else:
                skipped.append(file)
    files = list(selected.values())
    ids = assign_document_ids(files, root)
    return [InputFile(f, options.encoding, doc) for f, doc in zip(files, ids, strict=True)], skipped


def read_texts(
    files: Iterable[InputFile], options: InputOptions = DEFAULT_OPTIONS
) -> Iterator[SourceText | InputError]:
    """Read and segment the documents of `files`. A repeated id is an error."""
    origins: dict[str, Path | str] = {}
    for record in read_records(files, options):
        if isinstance(record, InputError):
            yield record
        elif record.doc in origins:
            cause = f"the id '{record.doc}' was already used in {origins[record.doc]}; rename one"
            yield record.build_error(cause)
        else:
            try:
                text = parse_record(record, options)
            except InputError as error:
                yield error
            else:
                origins[record.doc] = record.origin
                yield text


def read_records(
    files: Iterable[InputFile], options: InputOptions = DEFAULT_OPTIONS
) -> Iterator[Record | InputError]:
    """Read the documents of `files` without segmenting them."""
    for group in group_speaker_files(files, options.merge_files):
        records = (record for file in group for record in _read_file(file, options))
        yield from merge_speaker_records(records, options.merge_files) if group[1:] else records


def read_file_records(
    file: InputFile, format_name: str, options: InputOptions
) -> Iterator[Record | InputError]:
    """Call the reader of `format_name`. One that has only `read` is a reader of corpora."""
    reader = load_reader(format_name)
    if hasattr(reader, "read_records"):
        yield from reader.read_records(file, options)
    else:
        for annotated in reader.read(file.path):
            document = annotated.document
            document.id = file.qualify_id(document.id)
            yield Record(document.id, format_name, document, file.origin)


def _read_file(file: InputFile, options: InputOptions) -> Iterator[Record | InputError]:
    try:
        format_name = detect_format(file, options.format)
        for record in read_file_records(file, format_name, options):
            try:
                if isinstance(record, InputError):
                    raise record
                if options.use_gold_spans and not _has_spans(record):
                    raise record.build_error(
                        "--mentions given needs CoNLL-U with `Entity=` brackets, or a label table"
                    )
                record.summary.name, record.summary.format = file.doc, format_name
                yield validate_record(record)
            except InputError as error:
                yield _add_encoding_advice(error)
    except InputError as error:
        yield _add_encoding_advice(error)


def _has_spans(record: Record) -> bool:
    if isinstance(record.content, str):
        return record.format == "conllu" or not record.content.strip()
    return not isinstance(record.content, list)


def _add_encoding_advice(error: InputError) -> InputError:
    if isinstance(error.__context__, UnicodeError) and "this is not" in error.cause:
        error.cause += ENCODING_ADVICE
    return error
