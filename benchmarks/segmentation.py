"""Score the tokenizer and sentence splitter on GUM: `python benchmarks/segmentation.py DATA`."""

import argparse
import textwrap
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

from raw_gum import read_raw_documents

from givenness.corpora.document import Document
from givenness.corpora.input.plain_text import segment_text

WRAP_WIDTH = 72


def count_units(document: Document) -> dict[str, Counter]:
    """Locate words and sentences by alphanumeric characters, which segmentation preserves."""
    forms = [word.form for word in document.words]
    starts = [0, *accumulate(sum(map(str.isalnum, form)) for form in forms)]
    sentences = [(starts[s.start], starts[s.end], forms[s.end - 1]) for s in document.sentences]
    return {"words": Counter(zip(starts, forms, strict=False)), "sentences": Counter(sentences)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gum/")
    parser.add_argument("--split", default="dev")
    options = parser.parse_args()
    shared_counts, total_counts = Counter[str](), Counter[str]()
    seconds, word_count = 0.0, 0
    for raw in read_raw_documents(options.data, options.split):
        gold, source = raw.gold, raw.source
        started = time.process_time()
        document = segment_text(source, "").document
        seconds += time.process_time() - started
        word_count += len(document.words)
        lines = (textwrap.fill(x, WRAP_WIDTH, break_long_words=False) for x in source.split("\n"))
        wrapped = count_units(segment_text("\n".join(lines), "").document)
        predicted = count_units(document)
        for name, reference in {"GUM": count_units(gold.document), "wrapped": wrapped}.items():
            for unit, counts in reference.items():
                shared_counts[f"{unit}, {name}"] += (counts & predicted[unit]).total()
                total_counts[f"{unit}, {name}"] += counts.total() + predicted[unit].total()
    for name, total in total_counts.items():
        print(f"F for {name}: {200 * shared_counts[name] / total:.1f}")
    print(f"{word_count / seconds:,.0f} words a CPU-second")


if __name__ == "__main__":
    main()
