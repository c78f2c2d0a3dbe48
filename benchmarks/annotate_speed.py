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
from collections.abc import Callable, Sequence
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


def measure_duration(function: Callable[[], object], repeat_count: int = 1) -> Duration:
    """Return the median of `repeat_count` calls."""
    durations = []
    for _ in range(repeat_count):
        start = read_clocks()
        function()
        durations.append(
            [after - before for before, after in zip(start, read_clocks(), strict=True)]
        )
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
    results = []
    texts = {document.doc: document.source}
    duration = measure_duration(
        lambda: results.extend(givenness.annotate_many(texts, model=model, threads=1))
    )
    return DocumentRun(document, duration.cpu_seconds, list_predicted_spans(results[0]))


def run_xrenner(document: RawDocument, process: subprocess.Popen) -> DocumentRun | None:
    """xrenner reads GUM's parse. Return None if it fails."""
    print(document.path, file=process.stdin, flush=True)
    if output := json.loads(process.stdout.readline()):
        spans = [document.locate_span(*mention) for mention in output["mentions"]]
        return DocumentRun(document, output["seconds"], spans)
    return None


def summarize_runs(runs: Sequence[DocumentRun]) -> Figures:
    documents = [run.document for run in runs]
    spans = [span for run in runs for span in run.spans]
    return {
        "document_count": len(documents),
        "words_per_second": count_words(documents) / sum(run.cpu_seconds for run in runs),
        "span_f": compute_span_f(documents, spans),
        "raw_f": compute_span_f(documents, spans, "infstat"),
    }


def compare_with_xrenner(documents: list[RawDocument], model: str, python: str | None) -> dict:
    """The two take turns on each document, so that a drift in the machine's speed affects both."""
    givenness.annotate(SENTENCE, model=model, threads=1)  # Loads the model.
    if python is None:
        return {"givenness": summarize_runs([run_givenness(d, model) for d in documents])}
    command = [python, Path(__file__).with_name("xrenner_run.py")]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as process:
        pairs = [(run_xrenner(d, process), run_givenness(d, model)) for d in documents]
    theirs, ours = map(summarize_runs, zip(*filter(all, pairs), strict=True))
    ours["speed_ratio"] = ours["words_per_second"] / theirs["words_per_second"]
    return {"givenness": ours, "xrenner": theirs}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gum/")
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--documents", type=int, help="use only the first N")
    parser.add_argument("--interval", type=int, default=1, help="time interfaces on every Nth only")
    parser.add_argument("--xrenner", help="the Python of an environment that has xrenner")
    parser.add_argument("--output", type=Path, default="results/benchmarks/annotate_speed.json")
    options = parser.parse_args()
    documents = list(islice(read_raw_documents(options.data, options.split), options.documents))
    report = {"model": options.model, "split": options.split}
    report |= compare_with_xrenner(documents, options.model, options.xrenner)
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
