"""Speed and raw-text accuracy of each interface on GUM, beside xrenner in the same run.

python3.11 -m venv peer  # xrenner does not start on later versions.
peer/bin/pip install --no-deps xrenner==2.2.1.1
peer/bin/pip install xmltodict six numpy scipy pandas scikit-learn
python benchmarks/annotate_speed.py DATA --xrenner peer/bin/python
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import median
from subprocess import PIPE
from typing import NamedTuple

import spacy
from raw_gum import (
    LabelledSpan,
    RawDocument,
    compute_span_f,
    list_predicted_spans,
    read_raw_documents,
)

import givenness
from givenness.neural.shipped_models import DEFAULT_MODEL

SENTENCE = "We bought a flat, and the kitchen was tiny."
CALL_REPEAT_COUNT, COMMAND_REPEAT_COUNT = 100, 5

# What xrenner reads of GUM's gold parses, by the name in the report.
XRENNER_INPUTS = {"xrenner": "full", "xrenner_plain": "plain"}

type Figures = dict[str, float]


class Duration(NamedTuple):
    cpu_seconds: float  # Child processes included.
    wall_seconds: float


class DocumentRun(NamedTuple):
    document: RawDocument
    cpu_seconds: float
    spans: list[LabelledSpan]


def read_clocks() -> Duration:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu_seconds = time.process_time() + children.ru_utime + children.ru_stime
    return Duration(cpu_seconds, time.perf_counter())


def compute_elapsed(start: Duration) -> Duration:
    return Duration(*(after - before for before, after in zip(start, read_clocks(), strict=True)))


def measure_duration(function: Callable[[], object], repeat_count: int = 1) -> Duration:
    """Return the median of `repeat_count` calls."""
    durations = []
    for _ in range(repeat_count):
        start = read_clocks()
        function()
        durations.append(compute_elapsed(start))
    return Duration(*map(median, zip(*durations, strict=True)))


def count_words(documents: list[RawDocument]) -> int:
    return sum(len(document.offsets) for document in documents)


def measure_command(documents: list[RawDocument], model: str) -> Figures:
    def run_annotate(*arguments: str, text: str = "") -> None:
        command = [sys.executable, "-m", "givenness", "annotate", f"--model={model}", "--threads=1"]
        process = subprocess.run([*command, *arguments], input=text.encode(), capture_output=True)
        if process.returncode:
            sys.exit(process.stderr.decode())

    run_annotate(text=SENTENCE)  # Fills the caches.
    start_up = measure_duration(lambda: run_annotate(text=SENTENCE), COMMAND_REPEAT_COUNT)
    with tempfile.TemporaryDirectory() as directory:
        for document in documents:
            Path(directory, f"{document.doc}.txt").write_text(document.source, encoding="utf-8")
        seconds = measure_duration(lambda: run_annotate(directory)).cpu_seconds
    return {
        "command_sentence_cpu_seconds": start_up.cpu_seconds,
        "command_sentence_wall_seconds": start_up.wall_seconds,
        "command_words_per_second": count_words(documents) / (seconds - start_up.cpu_seconds),
    }


def measure_python(documents: list[RawDocument], model: str) -> Figures:
    texts = {document.doc: document.source for document in documents}

    def label_documents(threads: int) -> Duration:
        givenness.annotate(SENTENCE, model=model, threads=threads)  # Loads the model.
        return measure_duration(
            lambda: list(givenness.annotate_many(texts, model=model, threads=threads))
        )

    two_threads, one_thread = label_documents(2), label_documents(1)
    sentence = measure_duration(
        lambda: givenness.annotate(SENTENCE, model=model, threads=1), CALL_REPEAT_COUNT
    )
    return {
        "python_words_per_second": count_words(documents) / one_thread.cpu_seconds,
        "sentence_cpu_ms": 1000 * sentence.cpu_seconds,
        "two_thread_speedup": one_thread.wall_seconds / two_threads.wall_seconds,
    }


def measure_spacy(documents: list[RawDocument], model: str) -> Figures:
    nlp = spacy.blank("en")
    nlp.add_pipe("givenness", config={"model": model, "threads": 1})
    sentence = measure_duration(lambda: nlp(SENTENCE), CALL_REPEAT_COUNT)
    corpus = measure_duration(lambda: list(nlp.pipe(document.source for document in documents)))
    return {
        "spacy_words_per_second": count_words(documents) / corpus.cpu_seconds,
        "spacy_sentence_cpu_ms": 1000 * sentence.cpu_seconds,
    }


def run_givenness(document: RawDocument, model: str) -> DocumentRun:
    start = read_clocks()
    (result,) = givenness.annotate_many({document.doc: document.source}, model=model, threads=1)
    return DocumentRun(document, compute_elapsed(start).cpu_seconds, list_predicted_spans(result))


def run_xrenner(document: RawDocument, process: subprocess.Popen) -> DocumentRun | None:
    """Return None if xrenner fails on `document`."""
    print(document.path, file=process.stdin, flush=True)
    if output := json.loads(process.stdout.readline()):
        spans = [document.locate_span(*mention) for mention in output["mentions"]]
        return DocumentRun(document, output["seconds"], spans)
    return None


def run_systems(
    documents: list[RawDocument], model: str, xrenner_python: str | None
) -> dict[str, list[DocumentRun]]:
    """Return each system's runs on the documents that all of them can label.

    The systems alternate on each document, so that a drift in the machine's speed affects all.
    """
    systems: dict[str, Callable] = {"givenness": partial(run_givenness, model=model)}
    with ExitStack() as stack:
        for name, input_kind in XRENNER_INPUTS.items() if xrenner_python else ():
            command = [xrenner_python, Path(__file__).with_name("xrenner_run.py"), input_kind]
            process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True)
            systems[name] = partial(run_xrenner, process=stack.enter_context(process))
        rows = [[run(document) for run in systems.values()] for document in documents]
    return dict(zip(systems, map(list, zip(*filter(all, rows), strict=True)), strict=True))


def compute_rate(runs: list[DocumentRun]) -> float:
    return count_words([run.document for run in runs]) / sum(run.cpu_seconds for run in runs)


def measure_systems(
    documents: list[RawDocument], model: str, xrenner_python: str | None, repeat_count: int
) -> dict[str, dict]:
    """Return each system's scores, and the median of its speed over `repeat_count` runs."""
    givenness.annotate(SENTENCE, model=model, threads=1)  # Loads the model.
    repeats = [run_systems(documents, model, xrenner_python) for _ in range(repeat_count)]
    report: dict[str, dict] = {}
    for name, runs in repeats[0].items():
        scored, spans = [run.document for run in runs], [s for run in runs for s in run.spans]
        rates = [compute_rate(repeat[name]) for repeat in repeats]
        report[name] = {
            "document_count": len(scored),
            "words_per_second": median(rates),
            "words_per_second_by_run": rates,
            "span_f": compute_span_f(scored, spans),
            "raw_f": compute_span_f(scored, spans, "infstat"),
        }
        if name != "givenness":
            ratios = (compute_rate(r["givenness"]) / compute_rate(r[name]) for r in repeats)
            report[name]["givenness_speed_ratio"] = median(ratios)
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gum/")
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--documents", type=int, help="use only the first N")
    parser.add_argument("--interval", type=int, default=1, help="time interfaces on every Nth only")
    parser.add_argument("--runs", type=int, default=3, help="report the median of N runs")
    parser.add_argument("--xrenner", help="the Python of an environment that has xrenner")
    parser.add_argument("--output", type=Path, default="results/benchmarks/annotate_speed.json")
    options = parser.parse_args()
    documents = list(islice(read_raw_documents(options.data, options.split), options.documents))
    report = {"model": options.model, "split": options.split}
    report |= measure_systems(documents, options.model, options.xrenner, options.runs)
    report["interfaces"] = {
        name: value
        for measure in (measure_python, measure_spacy, measure_command)
        for name, value in measure(documents[:: options.interval], options.model).items()
    }
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.output.write_text(content := json.dumps(report, indent=2) + "\n")
    print(content, end="")


if __name__ == "__main__":
    main()
