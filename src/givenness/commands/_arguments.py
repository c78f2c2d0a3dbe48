"""The argument types that subcommands share."""

from argparse import ArgumentTypeError


def parse_positive_integer(value: str) -> int:
    if not value.isdecimal() or not int(value):
        raise ArgumentTypeError(f"must be a positive integer, got '{value}'")
    return int(value)
