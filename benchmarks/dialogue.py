"""The cost of a turn in `Dialogue`, and its accuracy beside that of labelling the whole text.

python benchmarks/dialogue.py DATA
"""

import argparse
import time
from itertools import batched, cycle, islice
from pathlib import Path
from statistics import median

from raw_gum import (
    RawDocument,
    compute_span_f,
    is_dialogue,
    list_predicted_spans,
    read_raw_documents,
)

import givenness
from givenness.neural.shipped_models import DEFAULT_MODEL

TURN_WORD_COUNT, HISTORY_WORD_COUNTS, TIMED_TURN_COUNT = 20, (100, 10_000), 25


def list_turns(document: RawDocument) -> list[tuple[str, str]]:
    speakers = {f"{s.speaker}: ": s.speaker for s in document.gold.document.sentences}
    return [
        (speakers[label], line.removeprefix(label))
        for line in document.source.split("\n")
        for label in [max(filter(line.startswith, speakers), key=len)]
    ]


def report_accuracy(documents: list[RawDocument], model: str) -> None:
    spans: dict[str, list] = {"Whole text": [], "Turn by turn": []}
    for document in documents:
        turns = list_turns(document)
        result = givenness.annotate(turns, doc=document.doc, model=model, threads=1)
        dialogue = givenness.Dialogue(doc=document.doc, model=model, threads=1)
        for turn in turns:
            dialogue.add_turn(*turn)
        if not dialogue.source == result.text.source == document.source + "\n":
            raise ValueError(
                f"{document.doc}: the character offsets are not those of the gold text"
            )
        spans["Whole text"] += list_predicted_spans(result)
        spans["Turn by turn"] += list_predicted_spans(dialogue.mentions)
    print(f"| F on {len(documents)} dialogues | Span | + three-way `infstat` | + `discourse_new` |")
    print("|---|---|---|---|")
    for name, predicted in spans.items():
        labels = None, "infstat", "discourse_new"
        scores = (f"{compute_span_f(documents, predicted, label):.1f}" for label in labels)
        print(f"| {name} | {' | '.join(scores)} |")


def report_turn_cost(documents: list[RawDocument], model: str, history_word_count: int) -> None:
    """Time the same turns, of exactly `TURN_WORD_COUNT` of GUM's words, after any history."""
    forms = [word.form for document in documents for word in document.gold.document.words]
    texts = [" ".join(batch) for batch in batched(forms, TURN_WORD_COUNT, strict=False)]
    timed_texts, history = texts[:TIMED_TURN_COUNT], cycle(texts[TIMED_TURN_COUNT:-1])
    dialogue, speakers = givenness.Dialogue(model=model, threads=1), cycle(["Ann", "Bo"])
    for text in islice(history, history_word_count // TURN_WORD_COUNT):
        dialogue.add_turn(next(speakers), text)
    durations_ms = []
    for text in timed_texts:
        start_time = time.process_time()
        dialogue.add_turn(next(speakers), text)
        durations_ms.append(1000 * (time.process_time() - start_time))
    print(f"| {history_word_count:,} | {median(durations_ms):.0f} | {max(durations_ms):.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gum/")
    parser.add_argument("--split", default="test")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--documents", type=int, help="use only the first N dialogues")
    parser.add_argument("--history", type=int, nargs="+", default=HISTORY_WORD_COUNTS)
    options = parser.parse_args()
    all_documents = read_raw_documents(options.data, options.split, one_line_per_turn=True)
    dialogues = (document for document in all_documents if is_dialogue(document.gold.document))
    documents = list(islice(dialogues, options.documents))
    report_accuracy(documents, options.model)
    print(
        f"\n| Words before | CPU ms for {TURN_WORD_COUNT} words: median | Maximum |\n|---|---|---|"
    )
    for history_word_count in options.history:
        report_turn_cost(documents, options.model, history_word_count)


if __name__ == "__main__":
    main()
