"""The output options that subcommands share."""

from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from givenness.annotator.output_files import check_output_paths, choose_partial_path, open_output
from givenness.terminal import print_message

if TYPE_CHECKING:
    from givenness.commands._inputs import ErrorLog  # Imports the text readers.


def add_output_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=_parse_output_path, metavar="PATH", help="default: standard output")
    add("--overwrite", action="store_true", help="replace a file that may hold your work")


def open_command_output(
    path: Path | None,
    inputs: Sequence[Path],
    errors: ErrorLog,
    overwrite: bool,
    copied_inputs: Sequence[Path] = (),
) -> AbstractContextManager[BinaryIO]:
    """Open `path`. If any input was unreadable, the incomplete result replaces no earlier file."""

    def choose_destination(path: Path) -> Path:
        if not (errors.error_count and path.is_file()):
            check_output_paths([path], inputs, overwrite)  # It may have changed during the run.
            return path
        partial_path = choose_partial_path(path, inputs)
        print_message(f"{path} is unchanged; the results of the other inputs are in {partial_path}")
        return partial_path

    return open_output(path, choose_destination, copied_inputs)


def _parse_output_path(name: str) -> Path | None:
    return None if name == "-" else Path(name)
