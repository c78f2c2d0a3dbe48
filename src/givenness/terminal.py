"""Escaping of control characters, so that users' text cannot send commands to a terminal."""

import re
import sys
from collections.abc import Iterable
from typing import BinaryIO

from givenness.errors import GivennessError

CONTROL_RANGES = "\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff"
CONTROL_PATTERN = re.compile(f"[{CONTROL_RANGES}]")
# Bidirectional overrides can disguise a line on screen, but are valid text in a file.
CONTROL_OR_BIDI_PATTERN = re.compile(f"[{CONTROL_RANGES}\u202a-\u202e\u2066-\u2069]")


def escape_control_characters(text: str, keep_bidi: bool = False) -> str:
    r"""Replace each control character but tab and line feed with its `\uXXXX` escape."""
    pattern = CONTROL_PATTERN if keep_bidi else CONTROL_OR_BIDI_PATTERN
    return pattern.sub(format_unicode_escape, text)


def format_unicode_escape(match: re.Match[str]) -> str:
    return f"\\u{ord(match[0]):04x}"


def print_message(message: object) -> None:
    """Print `message` to standard error, after the program's name."""
    print(f"givenness: {escape_control_characters(str(message))}", file=sys.stderr)


def write_lines(lines: Iterable[str], stream: BinaryIO) -> None:
    """Write `lines`, which include their line ends, as UTF-8."""
    if stream.isatty():
        lines = map(escape_control_characters, lines)
    stream.writelines(map(str.encode, lines))


def refuse_terminal(stream: BinaryIO, format_name: str) -> None:
    if stream.isatty():
        raise GivennessError(f"{format_name} is a binary format; give --output")
