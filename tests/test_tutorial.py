"""Runs the commands of docs/guides/tutorial.md with the shipped model."""

import os
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

from annotator_fixtures import cli  # noqa: F401
from label_tables import edit_csv, read_csv

from givenness.files import WORKFLOW_DIRECTORY


def list_commands():
    page = (WORKFLOW_DIRECTORY / "docs/guides/tutorial.md").read_text(encoding="utf-8")
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.DOTALL)).replace("\\\n", "")
    return [shlex.split(line, comments=True) for line in script.splitlines()]


def review_sample(path):
    """Stand in for the reader: label a blind row by its first word, and accept any other."""
    with edit_csv(path) as rows:
        for row in rows:
            if row["sample"]:
                is_pronoun = row["text"].lower() in ("it", "he", "she", "they", "them", "him")
                row["infstat"] = row["infstat"] or ("giv:act" if is_pronoun else "new")
                row["checked"] = "x"


def keep_first_checked_documents(path, document_count):
    """Unmark the checked rows of the other documents, and return how many remain."""
    with edit_csv(path) as rows:
        documents = sorted({row["doc"] for row in rows if row["checked"]})[:document_count]
        for row in rows:
            row["checked"] *= row["doc"] in documents
        return sum(bool(row["checked"]) for row in rows)


def test_tutorial_commands_produce_described_results(cli):  # noqa: F811
    outputs = {}
    for program, *arguments in list_commands():
        if program == "cd":
            os.chdir(*arguments)
            continue
        if arguments[0] == "adapt":
            if not find_spec("torch"):
                continue
            # To keep the test short.
            checked_count = keep_first_checked_documents(arguments[1], 2)
            arguments += ["--epochs=1", "--threads=1"]
        run = cli(*arguments)
        assert (program, run.status) == ("givenness", 0), run.err
        outputs[arguments[0]] = run.out
        if arguments[0] == "sample":
            review_sample(arguments[-1])
    tests = {
        (row["setting"], row["role"]): (float(row["difference"]), float(row["p_holm"]))
        for row in read_csv("tests.csv")
        if row["infstat_class"] == "given"
    }
    difference, p_value = tests["(all)", "subject - object"]
    assert difference > 0.1 and p_value < 0.05
    assert tests["surgery - telephone", "(all)"][1] > 0.05
    assert tests["surgery - telephone", "subject - object"][1] > 0.05
    assert "50 compared" in outputs["agree"]
    if "adapt" in outputs:
        assert re.search(rf"^infstat +{checked_count} ", outputs["adapt"], re.MULTILINE)
        run = cli("annotate", "consultations/ankle.txt", "--model=mine.safetensors")
        assert run.status == 0 and "ankle" in run.out
    assert "telephone" in Path("figure.svg").read_text(encoding="utf-8")


def test_tutorial_does_not_replace_existing_directory(cli):  # noqa: F811
    run = cli("tutorial", "study", files={"study/settings.csv": "mine"})
    assert run.status == 1 and Path("study/settings.csv").read_text() == "mine"
