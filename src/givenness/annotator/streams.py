"""Helpers for writing to a binary stream that may be a terminal."""

from collections.abc import Iterable
from typing import BinaryIO

from givenness.errors import GivennessError
from givenness.terminal import escape_control_characters


def write_lines(lines: Iterable[str], stream: BinaryIO) -> None:
    """Write `lines`, which include their line ends, as UTF-8."""
    if stream.isatty():
        lines = map(escape_control_characters, lines)
    stream.writelines(map(str.encode, lines))


def refuse_terminal(stream: BinaryIO, format_name: str) -> None:
    if stream.isatty():
        raise GivennessError(f"{format_name} is a binary format; give --output")
