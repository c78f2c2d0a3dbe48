"""Adapts a model to ten documents in OntoGUM's scheme, and scores it there and on GUM.

python benchmarks/adaptation.py DATA results/gum [--model accurate]

The ten are every third dev document. The scores are on the test documents of both schemes.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from givenness.corpora.document import Annotated, Document
from givenness.corpora.readers import conll2012, gum
from givenness.evaluation.agreement import score_matches
from givenness.labels.gold import extract_corpus_labels
from givenness.labels.label import Label
from givenness.neural.mention_rows import predict_mention_rows
from givenness.neural.predictor import Predictor
from givenness.neural.shipped_models import DEFAULT_MODEL
from givenness.tables import read_rows
from givenness.tasks import format_boolean


def compute_accuracies(predictor: Predictor, documents: list[Document], labels: list[Label]) -> str:
    rows = {
        (row.doc, row.start, row.end): row for row in predict_mention_rows(predictor, documents)
    }
    matches: dict[str, list[bool]] = {}
    for label in labels:
        if label.view == "main" and label.task in ("discourse_new", "infstat", "subtype"):
            value = getattr(rows[label.doc, label.start, label.end], label.task)
            predicted = format_boolean(value) if isinstance(value, bool) else value
            matches.setdefault(label.task, []).append(predicted == label.label)
    return ", ".join(f"{task} {sum(m) / len(m):.1%}" for task, m in matches.items())


def compute_span_f(predictor: Predictor, corpus: list[Annotated]) -> float:
    gold = {(a.doc, a.start, a.end) for annotated in corpus for a in annotated.annotations}
    results = predictor.predict(annotated.document for annotated in corpus)
    predicted = {(document.id, m.start, m.end) for document, mentions in results for m in mentions}
    return score_matches(gold, predicted).f


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that holds gum/")
    parser.add_argument("results", type=Path, help="that of a workflow run on GUM")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    directory = options.data / "gum" / "coref" / "ontogum" / "conll"
    dev, test = (
        [directory / f"{path.stem}.conll" for path in gum.splits(options.data / "gum")[split]]
        for split in ("dev", "test")
    )
    ontogum = [annotated for path in test for annotated in conll2012.read(path)]
    ontogum_labels = [r for a in ontogum for r in extract_corpus_labels(a.annotations, "human")]
    shards = sorted(options.results.glob("shards/test-*"))
    documents = read_rows([shard / "documents.parquet" for shard in shards], Document)
    labels = read_rows([shard / "labels.parquet" for shard in shards], Label)
    with tempfile.TemporaryDirectory() as temporary:
        adapted, started = Path(temporary, "adapted.safetensors"), time.perf_counter()
        arguments = ["--input-format=conll2012", f"--model={options.model}", f"--output={adapted}"]
        subprocess.run(
            [sys.executable, "-m", "givenness", "adapt", *dev[::3], *arguments], check=True
        )
        print(f"adapt took {time.perf_counter() - started:.0f} s")
        for name, model in (("Before", options.model), ("After", adapted)):
            predictor = Predictor(model)
            accuracies = compute_accuracies(
                predictor, [a.document for a in ontogum], ontogum_labels
            )
            print(f"{name}, OntoGUM: {accuracies}, span F {compute_span_f(predictor, ontogum):.1f}")
            print(f"{name}, GUM: {compute_accuracies(predictor, documents, labels)}")


if __name__ == "__main__":
    main()
