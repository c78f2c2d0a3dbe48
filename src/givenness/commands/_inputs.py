"""The input options that subcommands share, and the reading of the files that they name."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, pairwise
from pathlib import Path

from givenness.corpora.input import loading
from givenness.corpora.input.detection import get_formats_by_suffix, list_input_formats
from givenness.corpora.input.options import COLUMN_ROLES, InputOptions
from givenness.corpora.input_file import STDIN, InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.source_text import SourceText
from givenness.errors import GivennessError, InputError
from givenness.files import check_encoding
from givenness.terminal import print_message


class ErrorLog:
    """Prints and counts the errors of unreadable inputs, so that the others can be processed."""

    def __init__(self) -> None:
        self.error_count = 0

    def report_error(self, error: InputError) -> None:
        self.error_count += 1
        print_message(error)

    @property
    def exit_status(self) -> int:
        return min(self.error_count, 1)


def add_input_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files", nargs="*", type=Path, metavar="FILE", help="files, directories, or - for stdin"
    )
    add = parser.add_argument_group("input").add_argument
    add(
        "--input-format",
        choices=list_input_formats(),
        metavar="FORMAT",
        help="one of %(choices)s; default: from the content and the suffix",
    )
    add("--encoding", type=_parse_encoding, default="utf-8", help="of the input; default: utf-8")
    add(
        "--mentions",
        choices=["found", "given"],
        default="found",
        help="`given` labels the spans of CoNLL-U or a label table, ignoring their labels",
    )
    add(
        "--speakers",
        type=_parse_names,
        action="extend",
        metavar="A,B",
        help="the speaker labels in the text; separate with ; if a name has a comma",
    )
    add(
        "--tiers",
        type=_parse_names,
        action="extend",
        metavar="A,B",
        help="the TextGrid, ELAN or CHAT tiers to read, as names or patterns such as 'tx@*'",
    )
    add(
        "--sheets",
        type=_parse_names,
        action="extend",
        metavar="A,B",
        help="the sheets of a workbook to read, as names or patterns such as '*'",
    )
    add(
        "--columns",
        type=_parse_columns,
        action="extend",
        metavar="ROLE=NAME,…",
        help=f"the columns of a table of turns; the roles are {', '.join(COLUMN_ROLES)}",
    )
    add(
        "--merge-files",
        action=BooleanOptionalAction,
        help="merge NAME_SPEAKER files by time; default: if their times show one conversation",
    )
    add(
        "--no-language-check",
        dest="check_language",
        action="store_false",
        help="label text that does not look like English",
    )


def build_input_options(options: Namespace) -> InputOptions:
    return InputOptions(
        options.input_format,
        options.encoding,
        use_gold_spans=options.mentions == "given",
        speakers=options.speakers or (),
        tiers=options.tiers or (),
        sheets=options.sheets or (),
        columns=dict(options.columns or ()),
        merge_files=options.merge_files,
        check_language=options.check_language,
    )


def find_input_files(options: Namespace, extra_suffixes: Collection[str] = ()) -> list[InputFile]:
    """Return the files that `options` names, and print those that are skipped."""
    if not options.files and sys.stdin.isatty():
        raise GivennessError("name a file or a directory, or pipe text in")
    files, skipped = loading.find_input_files(
        options.files or [STDIN], build_input_options(options), extra_suffixes=extra_suffixes
    )
    for path in skipped:
        print_message(f"{path}: not read; name the file itself, or give --input-format")
    if not files:
        suffixes = ", ".join(sorted({*get_formats_by_suffix(), *extra_suffixes}))
        raise GivennessError(f"found no file that ends in {suffixes}")
    return files


def read_texts(
    files: list[InputFile], options: Namespace, errors: ErrorLog
) -> Iterator[SourceText]:
    """Yield the readable documents of `files`, and print one summary for each file."""
    summary = InputSummary()
    items = loading.read_texts(files, build_input_options(options))
    for text, following in pairwise(chain(_drop_errors(items, errors), [None])):
        assert text
        summary.update(text.summary)
        if not following or following.summary.name != summary.name:
            print_message(str(summary))
            summary = InputSummary()
        yield text


def _drop_errors(
    items: Iterable[SourceText | InputError], errors: ErrorLog
) -> Iterator[SourceText]:
    for item in items:
        if isinstance(item, InputError):
            errors.report_error(item)
        else:
            yield item


def _parse_encoding(name: str) -> str:
    try:
        return check_encoding(name)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _parse_names(value: str) -> list[str]:
    names = [name.strip() for name in value.split(";" if ";" in value else ",") if name.strip()]
    if not names:
        raise ArgumentTypeError(f"expected one or more names, got '{value}'")
    return names


def _parse_columns(value: str) -> list[tuple[str, str]]:
    pairs = [item.partition("=") for item in _parse_names(value)]
    for role, separator, _ in pairs:
        if role.strip() not in COLUMN_ROLES or not separator:
            roles = ", ".join(COLUMN_ROLES)
            raise ArgumentTypeError(f"expected ROLE=NAME with a role of {roles}, got '{role}'")
    return [(role.strip(), name.strip()) for role, _, name in pairs]
