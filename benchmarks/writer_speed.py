"""The cost of each output format, beside the cost of labelling the same text.

python benchmarks/writer_speed.py DATA
"""

import argparse
import io
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from givenness.annotator import writers
from givenness.annotator.labelling import load_predictor
from givenness.annotator.mention_builder import MentionBuilder
from givenness.corpora.input.parsing import parse_turns
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.readers import conllu

WORD_COUNTS = (1500, 15_000)  # A ten-minute conversation, and ten times that.
REPEAT_COUNT = 3


def measure_cpu_seconds(function: Callable[[], object], repeat_count: int = REPEAT_COUNT) -> float:
    durations = []
    for _ in range(repeat_count):
        start_time = time.process_time()
        function()
        durations.append(time.process_time() - start_time)
    return min(durations)


def read_turns(data_directory: Path, word_count: int) -> list[tuple[str, str]]:
    """Return the first `word_count` words of GUM's conversations, one sentence a turn."""
    turns = []
    for path in sorted(data_directory.glob("gum/dep/GUM_conversation_*.conllu")):
        (annotated,) = conllu.read(path)
        document = annotated.document
        for sentence in document.sentences:
            turns.append((sentence.speaker, document.get_text(sentence.start, sentence.end)))
            if (word_count := word_count - (sentence.end - sentence.start)) <= 0:
                return turns
    return turns


def write_result(result: LabelledText, format_name: str) -> None:
    writer = writers.load_writer(format_name)
    if hasattr(writer, "write_document"):
        writer.write_document(result, io.BytesIO())
    else:
        writer.write_results([result], io.BytesIO())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gum/")
    parser.add_argument("--model")
    options = parser.parse_args()
    predictor = load_predictor(options.model, threads=1)
    for requested_count in WORD_COUNTS:
        text = parse_turns(read_turns(options.data, requested_count), "conversation")
        start_time = time.process_time()
        ((_, predictions),) = predictor.predict([text.document])
        labelling_seconds = time.process_time() - start_time
        build_mentions = partial(
            lambda *args: MentionBuilder().build_mentions(*args), text, predictions
        )
        result = LabelledText(text, build_mentions())
        seconds = {"labelling": labelling_seconds, "mentions": measure_cpu_seconds(build_mentions)}
        for format_name in writers.list_formats():
            seconds[format_name] = measure_cpu_seconds(partial(write_result, result, format_name))
        word_count = len(text.document.words)
        print(f"{word_count:,} words, {len(result.mentions):,} mentions")
        for name, value in seconds.items():
            share = value / labelling_seconds
            print(f"  {name:10} {1e6 * value / word_count:7.1f} CPU µs a word {share:7.1%}")


if __name__ == "__main__":
    main()
