"""`faults.tsv`: the documents that were not labelled, and why."""

import csv
from itertools import islice
from pathlib import Path

from givenness.corpora.formats.spreadsheet import format_row
from givenness.errors import GivennessError, InputError
from givenness.terminal import escape_control_characters, print_message

HEADER = format_row(["file", "line", "doc", "cause"])
MAX_CELL_LENGTH = 5000
MAX_PRINTED_ERRORS = 10


def format_error_row(file: Path | str, line: int | None, doc: str, cause: str) -> str:
    """Return a line of the table. `doc` is empty if the error prevented reading it."""
    cells = (file, line or "", doc, cause)
    return format_row(escape_control_characters(str(cell))[:MAX_CELL_LENGTH] for cell in cells)


def summarise_errors(heading: str, errors_path: Path) -> str:
    """Return `heading`, followed by the first errors in the table at `errors_path`."""
    with errors_path.open(encoding="utf-8", newline="") as stream:
        rows = islice(csv.reader(stream, "excel-tab"), 1, MAX_PRINTED_ERRORS + 1)
        errors = [
            InputError(file or doc, int(line) if line else None, cause)
            for file, line, doc, cause in rows
        ]
    return "\n  ".join(map(str, [heading, *errors]))


def report_outcome(errors_path: Path, skipped_path: Path) -> None:
    """Print the number of skipped files, and raise an error if any document was not labelled."""
    if skipped_count := _count_lines(skipped_path):
        print_message(f"files skipped for their type: {skipped_count:,}, listed in {skipped_path}")
    if error_count := _count_lines(errors_path) - 1:
        heading = (
            f"documents not labelled: {error_count:,}, listed in {errors_path}; the rest are done"
        )
        raise GivennessError(summarise_errors(heading, errors_path))


def _count_lines(path: Path) -> int:
    with path.open("rb") as lines:
        return sum(1 for _ in lines)
