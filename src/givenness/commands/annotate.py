"""Label the noun phrases of your text."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

from givenness.annotator import writers
from givenness.annotator.output_files import check_output_paths, is_unedited_output, open_output
from givenness.commands._inputs import ErrorLog, add_input_arguments, find_input_files
from givenness.commands._labelling import add_model_arguments, label_files
from givenness.commands._outputs import add_output_arguments, open_command_output
from givenness.corpora.input_file import InputFile
from givenness.corpora.labelled_text import LabelledText
from givenness.errors import GivennessError
from givenness.files import compute_sha256
from givenness.neural.shipped_models import resolve_model_path

UNSAFE_NAME_PATTERN = re.compile(r"^\.|[^\w .-]")
MAX_NAME_LENGTH = 50  # In characters, of up to 4 bytes each; file systems allow 255 bytes.


def add_arguments(parser: ArgumentParser) -> None:
    add_input_arguments(parser)
    add_output_arguments(parser)
    parser.add_argument(
        "-f",
        "--format",
        choices=writers.list_formats(),
        help="default: from the suffix of --output; else text in a terminal, and jsonl in a pipe",
    )
    add_model_arguments(parser)


def run_command(options: Namespace) -> int:
    writer = writers.load_writer(options.format or _choose_format(options.output))
    files, errors = _find_files_except_output(options), ErrorLog()
    inputs = [file.path for file in files] + [resolve_model_path(options.model)]
    copied_suffixes = writer.SUFFIXES if getattr(writer, "COPIES_INPUT", False) else ()
    copied_inputs = [file.path for file in files if file.suffix in copied_suffixes]
    holds_one_document = hasattr(writer, "write_document")
    directory = options.output if holds_one_document and _is_directory(options.output) else None
    if not directory:
        check_output_paths([options.output], inputs, options.overwrite)
    results = label_files(files, options, errors)
    first_results = list(islice(results, 1))
    if errors.error_count and not first_results:
        return errors.exit_status
    results = chain(first_results, results)
    if directory:
        for path, result in _assign_paths(results, directory, writer.SUFFIXES[0]):
            check_output_paths([path], inputs, options.overwrite)
            with open_output(path, copied_inputs=copied_inputs) as stream:
                writer.write_document(result, stream)
    else:
        with open_command_output(
            options.output, inputs, errors, options.overwrite, copied_inputs
        ) as stream:
            if holds_one_document:
                writer.write_document(_get_only_result(results), stream)
            else:
                writer.write_results(results, stream)
        if options.output and options.output.is_file():
            directory = options.output.resolve().parent
    if directory and hasattr(writer, "build_companion_files"):
        for name, content in writer.build_companion_files().items():
            _write_companion_file(directory / name, content, inputs, options.overwrite)
    return errors.exit_status


def _find_files_except_output(options: Namespace) -> list[InputFile]:
    """An earlier, unedited `--output` inside an input directory is not an input."""
    files, output = find_input_files(options), options.output
    if not (output and output.is_file()):
        return files
    other_paths = [file.path for file in files if file.path.resolve() != output.resolve()]
    is_named = output.resolve() in map(Path.resolve, options.files)
    if is_named or len(other_paths) in (0, len(files)) or not is_unedited_output(output):
        return files
    # Search again, because document ids depend on which file names are present.
    return find_input_files(Namespace(**vars(options) | {"files": other_paths}))


def _choose_format(path: Path | None) -> str:
    if path is None:
        return "text" if sys.stdout.isatty() else "jsonl"
    return writers.find_format(path) if path.suffix else "jsonl"


def _is_directory(path: Path | None) -> bool:
    """Whether `path` is a directory, or is a new name without a suffix."""
    return path is not None and (path.is_dir() or not (path.suffix or path.exists()))


def _get_only_result(results: Iterator[LabelledText]) -> LabelledText:
    first_two = list(islice(results, 2))
    if len(first_two) != 1:
        raise GivennessError(
            "a file in this format holds exactly one document; give --format, and a directory as "
            "--output"
        )
    return first_two[0]


def _assign_paths(
    results: Iterator[LabelledText], directory: Path, suffix: str
) -> Iterator[tuple[Path, LabelledText]]:
    """Name a file after each document. Names differ even on a case-insensitive file system."""
    used_names: set[str] = set()
    for result in results:
        name = stem = UNSAFE_NAME_PATTERN.sub("_", result.doc)[:MAX_NAME_LENGTH]
        if name.casefold() in used_names:
            name = f"{stem}-{compute_sha256(result.doc.encode())[:8]}"
        used_names.add(name.casefold())
        yield directory / (name + suffix), result


def _write_companion_file(path: Path, content: bytes, inputs: list[Path], overwrite: bool) -> None:
    if not (path.is_file() and path.read_bytes() == content):
        check_output_paths([path], inputs, overwrite)
        with open_output(path) as stream:
            stream.write(content)
