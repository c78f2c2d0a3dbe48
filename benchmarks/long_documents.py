"""Memory, recall of distant names, and CPU time a word on a novel: whole, and in ten parts.

OMP_NUM_THREADS=1 python benchmarks/long_documents.py [NOVEL.txt]

Without a file it uses Moby Dick, for which it downloads conda-forge's nltk_data once.
"""

import argparse
import json
import re
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from givenness.annotator import labelling
from givenness.coref.sieve import resolve
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_text
from givenness.downloads import EXTRACTED_PATHS, fetch_source, read_sources
from givenness.features.context_builder import build_contexts
from givenness.features.rules import RULES, find_first_match
from givenness.files import RESOURCE_DIRECTORY, read_text
from givenness.knowledge import cache
from givenness.knowledge.lexicon import look_up_words
from givenness.knowledge.part_whole import Reachability
from givenness.knowledge.wordnet import list_meronyms
from givenness.neural.shipped_models import DEFAULT_MODEL
from givenness.phrases.describe import describe_phrases
from givenness.phrases.detect import detect_noun_phrases
from givenness.phrases.parse import parse_documents

PART_COUNT, MIN_LONG_DISTANCE = 10, 50_000
# Each name is inserted into the first part, and once more into a later one.
SECOND_PART_BY_NAME = {"Orla Fenwick": 3, "Tobias": 4, "Mrs. Quarles": 6, "Zanesville": 9}


def fetch_moby_dick() -> Path:
    EXTRACTED_PATHS["novel"] = re.compile(
        r".*nltk_data/corpora/gutenberg/(melville-moby_dick\.txt)"
    )
    source = replace(read_sources()["nltk_data"], name="novel")
    return fetch_source(source, RESOURCE_DIRECTORY / "manifests") / "melville-moby_dick.txt"


def split_novel(novel: str, word_count: int) -> list[str]:
    starts = [match.start() for match in re.finditer(r"\S+", novel)]
    if len(starts) <= word_count:
        sys.exit(f"the novel has only {len(starts):,} words; lower --words")
    boundaries = starts[: word_count + 1 : word_count // PART_COUNT]
    parts = [
        novel[boundaries[index] : boundaries[index + 1]] + "\n\n" for index in range(PART_COUNT)
    ]
    for name, part_index in SECOND_PART_BY_NAME.items():
        parts[0] += f"That winter we visited {name}.\n\n"
        parts[part_index] += f"By then {name} had changed.\n\n"
    return parts


def report_distant_names(text: str, model: str) -> None:
    command = [sys.executable, "-m", "givenness", "annotate", f"--model={model}", "--threads=1"]
    output = subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    rows = [json.loads(line) for line in output.splitlines()]
    coverage = max(row["end_char"] for row in rows) / len(text)
    print(
        f"annotate: {len(rows):,} mentions, to {coverage:.1%} of the text; peak {peak_mb:,.0f} MB"
    )
    last_row_by_text, are_old = {}, []
    for row in rows:
        if (earlier := last_row_by_text.get(row["text"])) and row["text"].istitle():
            distance = row["start"] - earlier["start"]
            if row["text"] in SECOND_PART_BY_NAME:
                print(
                    f"  {row['text']}, after {distance:,} words: {row['subtype']}, {row['infstat']}"
                )
            elif distance >= MIN_LONG_DISTANCE and " " not in row["text"]:
                are_old.append(row["type"] == "old")
        last_row_by_text[row["text"]] = row
    print(f"  repeated after {MIN_LONG_DISTANCE:,} words: {sum(are_old)} of {len(are_old)} old")


def measure_stage_seconds(
    source: str, part_whole: Reachability, model: str, show_names: bool = False
) -> Counter[str]:
    seconds: Counter[str] = Counter()

    @contextmanager
    def time_stage(stage: str) -> Iterator[None]:
        start_time = time.process_time()
        yield
        seconds[stage] += time.process_time() - start_time

    with time_stage("model"):
        text = parse_text(source, "novel", InputOptions("prose"))
        list(labelling.label_texts([text], labelling.load_predictor(model, threads=1)))
    with time_stage("parser"):
        parse_documents([text.document])
        text.document.mentions = detect_noun_phrases(text.document)
        parsed = describe_phrases(text.document)
    with time_stage("sieve"):
        chains = resolve(parsed).chains
    # Each document starts with no answers cached.
    with tempfile.TemporaryDirectory() as cache_directory, time_stage("knowledge"):  # noqa: SIM117
        with patch.object(cache, "get_cache_directory", lambda: Path(cache_directory)):
            lexicon = {entry.key: entry for entry in look_up_words([text.document], part_whole)}
    with time_stage("rules"):
        contexts, order = build_contexts(parsed, chains, lexicon, window=1), list(RULES)
        matches = [
            find_first_match(order, *pair) for pair in zip(parsed.phrases, contexts, strict=True)
        ]
    for name in SECOND_PART_BY_NAME if show_names else ():
        last = max(index for index, phrase in enumerate(parsed.phrases) if name in phrase.text)
        print(
            f"  {name}: linked by the sieve: {chains[last] < last}; rules: {matches[last].subtype}"
        )
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("novel", type=Path, nargs="?")
    parser.add_argument("--words", type=int, default=200_000, help="counted between spaces")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    options = parser.parse_args()
    parts = split_novel(read_text(options.novel or fetch_moby_dick()), options.words)
    report_distant_names("".join(parts), options.model)
    part_whole = Reachability(list_meronyms(), depth=1)
    measure_stage_seconds(parts[0][:2000], part_whole, options.model)  # Loads the models.
    # Half of the parts come before the whole and half after, in case the machine drifts.
    part_seconds = sum(
        (measure_stage_seconds(part, part_whole, options.model) for part in parts[::2]), Counter()
    )
    whole_seconds = measure_stage_seconds(
        "".join(parts), part_whole, options.model, show_names=True
    )
    part_seconds += sum(
        (measure_stage_seconds(part, part_whole, options.model) for part in parts[1::2]), Counter()
    )
    print(f"CPU µs a word, at {options.words // PART_COUNT:,} words and at {options.words:,}")
    for stage in whole_seconds:
        before, after = (
            1e6 * seconds[stage] / options.words for seconds in (part_seconds, whole_seconds)
        )
        print(f"  {stage:10} {before:7.1f} {after:7.1f} {after / before - 1:+6.0%}")


if __name__ == "__main__":
    main()
