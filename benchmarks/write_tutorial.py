"""Runs docs/guides/tutorial.md with the default model, and rewrites its table and its figure.

PYTHONPATH=tests/support python benchmarks/write_tutorial.py
"""

import os
import re
import shutil
import sys
import tempfile

import pandas as pd
from tutorial_runner import TUTORIAL_PATH, run_tutorial

from givenness.cli import main as run_givenness

TABLE_PATTERN = re.compile(r"(?m)(^\| `argument` \|.*\n\|[-|]+\n)(?:\|.*\n)*")


def run_command(arguments: list[str]) -> None:
    if arguments[0] != "adapt" and run_givenness(arguments):
        sys.exit(f"givenness {arguments[0]} failed")


def format_rows() -> str:
    shares = pd.read_csv("shares.csv").query("infstat_class == 'new' and argument != '(all)'")
    tests = pd.read_csv("tests.csv").query("infstat_class == 'new' and argument == 'A - O'")
    table = pd.concat([shares, tests.rename(columns={"difference": "share"})])
    return "".join(
        f"| `{row.argument}` | {row.uncorrected:.0%} | {row.share:.0%} "
        f"| {row.low:.0%} | {row.high:.0%} |\n"
        for row in table.itertuples()
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        run_tutorial(run_command)
        page = TUTORIAL_PATH.read_text(encoding="utf-8")
        TUTORIAL_PATH.write_text(TABLE_PATTERN.sub(rf"\1{format_rows()}", page), encoding="utf-8")
        shutil.copyfile("figure.svg", TUTORIAL_PATH.with_suffix(".svg"))


if __name__ == "__main__":
    main()
