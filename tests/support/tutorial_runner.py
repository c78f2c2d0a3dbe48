"""Runs the commands of the tutorial, and takes the place of its reader in checking the sample.

tests/fixtures/tutorial_labels.tsv has the reader's answers. They are model-labelled: a language
model read the consultations, and classed their third-person subjects and objects.
"""

import os
import re
import shlex
from pathlib import Path

from label_tables import edit_csv, parse_rows

ROOT = Path(__file__).resolve().parents[2]
TUTORIAL_PATH = ROOT / "docs/guides/tutorial.md"
ANSWERS_PATH = ROOT / "tests/fixtures/tutorial_labels.tsv"
# The tutorial counts classes, so any label of a class can stand for it.
INFSTATS = {"given": "giv:act", "accessible": "acc:inf", "new": "new"}


def run_tutorial(run_command):
    """Call `run_command` with the arguments of each `givenness` command."""
    page = TUTORIAL_PATH.read_text(encoding="utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("\\\n", "")
    for program, *arguments in map(shlex.split, script.splitlines()):
        if program == "cd":
            os.chdir(*arguments)
            continue
        run_command(arguments)
        if arguments[0] == "sample":  # The page saves the table that `sample` would write.
            table_name = arguments[-1].replace(".html", ".csv")
            run_command([*arguments[:-1], table_name])
            check_sample(table_name)


def check_sample(path):
    answers = {
        get_span(row): INFSTATS[row["infstat_class"]]
        for row in parse_rows(ANSWERS_PATH.read_text(encoding="utf-8"))
    }
    with edit_csv(path) as rows:
        for row in rows:
            if row["sample"] and get_span(row) in answers:
                row |= {"infstat": answers[get_span(row)], "checked": "x"}


def get_span(row):
    return row["doc"], row["start_char"], row["end_char"]
