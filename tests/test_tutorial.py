"""Runs the commands of docs/guides/tutorial.md with the shipped model."""

import re
from importlib.util import find_spec
from pathlib import Path

from annotator_fixtures import cli  # noqa: F401
from label_tables import edit_csv, read_csv
from tutorial_runner import run_tutorial


def keep_first_checked_documents(path, document_count):
    """Unmark the checked rows of the other documents, and return how many remain."""
    with edit_csv(path) as rows:
        documents = sorted({row["doc"] for row in rows if row["checked"]})[:document_count]
        for row in rows:
            row["checked"] *= row["doc"] in documents
        return sum(bool(row["checked"]) for row in rows)


def test_tutorial_commands_produce_described_results(cli):  # noqa: F811
    outputs, checked_counts = {}, []

    def run_command(arguments):
        if arguments[0] == "adapt":
            if not find_spec("torch"):
                return
            # To keep the test short.
            checked_counts.append(keep_first_checked_documents(arguments[1], 2))
            arguments += ["--epochs=1", "--threads=1"]
        run = cli(*arguments)
        assert run.status == 0, run.err
        outputs[arguments[0]] = run.out

    run_tutorial(run_command)
    tests = {row["argument"]: row for row in read_csv("tests.csv") if row["infstat_class"] == "new"}
    assert float(tests["A - O"]["high"]) < 0 < float(tests["A - S"]["high"])
    assert "A is a random sample" in outputs["agree"]
    assert "Corrected with a checked sample" in Path("figure.svg").read_text(encoding="utf-8")
    if "adapt" in outputs:
        assert re.search(rf"^infstat +{checked_counts[0]} ", outputs["adapt"], re.MULTILINE)
        run = cli("annotate", "consultations/ankle.txt", "--model=mine.safetensors")
        assert run.status == 0 and "ankle" in run.out


def test_tutorial_does_not_replace_existing_directory(cli):  # noqa: F811
    run = cli("tutorial", "study", files={"study/settings.csv": "mine"})
    assert run.status == 1 and Path("study/settings.csv").read_text() == "mine"
