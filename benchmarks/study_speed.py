"""CPU time of `profile`, `sample` and `agree`, against `annotate` on the same text.

python benchmarks/study_speed.py [--copies 8 80] [--model fast]

The text is the tutorial's, repeated. Eight copies are as long as ten real consultations.
The target for each command is a fifth of the time of `annotate`.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pandas as pd

from givenness.files import RESOURCE_DIRECTORY
from givenness.neural.shipped_models import DEFAULT_MODEL, SHIPPED_MODELS

TUTORIAL = RESOURCE_DIRECTORY / "tutorial"
COMPARISON = "profile labels.csv --metadata settings.csv --by setting --by role --where person=3"
COMMANDS = {
    "profile": "profile labels.csv",
    "profile, crossed, with tests": COMPARISON,
    "profile, crossed, with tests and plot": f"{COMPARISON} --plot figure.pdf",
    "sample": "sample labels.csv -o sample.csv",
    "agree": "agree corrected.csv labels.csv --disagreements disagreements.csv",
}


def measure_cpu_seconds(command: str, directory: Path) -> float:
    before = os.times()
    arguments = [sys.executable, "-m", "givenness", *command.split()]
    subprocess.run(arguments, cwd=directory, capture_output=True, check=True)
    after = os.times()
    return sum(after[2:4]) - sum(before[2:4])  # The children's user and system time.


def write_texts(directory: Path, copy_count: int) -> int:
    """Write the transcripts and their metadata, and return the number of words."""
    (directory / "texts").mkdir()
    rows, word_count = [], 0
    for doc, setting in pd.read_csv(TUTORIAL / "settings.csv").to_numpy():
        text = (TUTORIAL / "consultations" / f"{doc}.txt").read_text(encoding="utf-8")
        for copy in range(copy_count):
            (directory / "texts" / f"{doc}{copy}.txt").write_text(text, encoding="utf-8")
            rows.append({"doc": f"{doc}{copy}", "setting": setting})
            word_count += len(text.split())
    pd.DataFrame(rows).to_csv(directory / "settings.csv", index=False)
    return word_count


def write_corrections(directory: Path) -> None:
    table = pd.read_csv(directory / "labels.csv", dtype=str, keep_default_na=False)
    table.loc[::5, ["subtype", "infstat"]] = "med/set", "acc:inf"
    table.assign(checked="x").to_csv(directory / "corrected.csv", index=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--copies", type=int, nargs="+", default=[8, 80])
    parser.add_argument("--model", choices=SHIPPED_MODELS, default=DEFAULT_MODEL)
    options = parser.parse_args()
    annotate = f"annotate --model {options.model}"
    for copy_count in options.copies:
        with tempfile.TemporaryDirectory() as name:
            directory = Path(name)
            word_count = write_texts(directory, copy_count)
            measure_cpu_seconds(f"{annotate} texts/ankle0.txt", directory)  # Fills the caches.
            baseline = measure_cpu_seconds(f"{annotate} texts --threads 1 -o labels.csv", directory)
            print(f"{word_count:,} words: {annotate} {baseline:.1f} CPU s")
            write_corrections(directory)
            for title, command in COMMANDS.items():
                seconds = measure_cpu_seconds(command, directory)
                print(f"  {title}: {seconds:.1f} CPU s, {seconds / baseline:.0%} of annotate")


if __name__ == "__main__":
    main()
