"""Time each reader, with segmentation, at two sizes: `python benchmarks/reader_speed.py`.

The text is the bundled sample's dialogue. Labelling costs about 300 CPU microseconds a word, and
the target for a reader is a fifth of that. The exit status is 1 if a reader misses it.
"""

import argparse
import csv
import io
import json
import lzma
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

import docx
import openpyxl
from praatio import textgrid
from pympi import Eaf

from givenness.corpora.catalog import Catalog
from givenness.corpora.formats.excerpts import build_excerpts
from givenness.corpora.formats.label_table import HEADER
from givenness.corpora.input.loading import find_input_files, read_texts
from givenness.corpora.input.parsing import parse_turns
from givenness.errors import InputError
from givenness.files import RESOURCE_DIRECTORY

TARGET_MICROSECONDS = 60
SECONDS_PER_TURN = 4
WORDS_PER_MENTION = 3.5


class Turn(NamedTuple):
    speaker: str
    start: int
    end: int
    text: str


def build_turns(word_count: int) -> list[Turn]:
    catalog = Catalog("typed", str(RESOURCE_DIRECTORY / "sample"), None, 1)
    documents = [annotated.document for annotated in catalog.read("train-0")]
    sentences = [(d, s) for d in documents if d.genre == "dialogue" for s in d.sentences]
    turns: list[Turn] = []
    for speaker, (document, sentence) in zip(cycle(["ANN", "BOB"]), cycle(sentences)):
        start, text = len(turns) * SECONDS_PER_TURN, document.get_text(sentence.start, sentence.end)
        turns.append(Turn(speaker, start, start + SECONDS_PER_TURN - 1, text))
        if (word_count := word_count - (sentence.end - sentence.start)) <= 0:
            break
    return turns


def format_clock(seconds: int) -> str:
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}.000"


def format_captions(turns: list[Turn], template: str) -> str:
    return "".join(
        f"{number}\n{format_clock(turn.start)} --> {format_clock(turn.end)}\n"
        f"{template.format(**turn._asdict())}\n\n"
        for number, turn in enumerate(turns, 1)
    )


def format_csv(rows: list, delimiter: str = ",") -> str:
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter).writerows(rows)
    return stream.getvalue()


def format_conllu(turns: list[Turn]) -> str:
    document = parse_turns([(turn.speaker, turn.text) for turn in turns], "a").document
    lines = []
    for sentence in document.sentences:
        words = enumerate(document.words[sentence.start : sentence.end], 1)
        lines.append(f"# speaker = {sentence.speaker}")
        lines += [f"{n}\t{word.form}\t_\tX\t_\t_\t{n - 1}\tdep\t_\t_" for n, word in words] + [""]
    return "\n".join(lines)


def build_label_rows(turns: list[Turn]) -> list[list]:
    document = parse_turns([(turn.speaker, turn.text) for turn in turns], "a").document
    starts = [
        int(n * WORDS_PER_MENTION) for n in range(int(len(document.words) / WORDS_PER_MENTION))
    ]
    rows = [list(HEADER)]
    for start, (_, words) in zip(
        starts, build_excerpts(document, starts, ["new"] * len(starts)), strict=True
    ):
        cells = dict.fromkeys(("type", "subtype", "infstat"), "new") | {"doc": "a", "words": words}
        cells |= {
            "start": start,
            "end": start + 1,
            "entity": start,
            "text": document.words[start].form,
        }
        rows.append([cells.get(name, 0.5 if name.startswith("p_") else "") for name in HEADER])
    return rows


def write_textgrid(turns: list[Turn], path: Path) -> None:
    grid = textgrid.Textgrid()
    for speaker in ("ANN", "BOB"):
        intervals = [turn[1:] for turn in turns if turn.speaker == speaker]
        grid.addTier(textgrid.IntervalTier(speaker, intervals, 0, turns[-1].end))
    grid.save(str(path), "long_textgrid", includeBlankSpaces=True)


def write_elan(turns: list[Turn], path: Path) -> None:
    document = Eaf()
    for speaker in ("ANN", "BOB"):
        document.add_tier(speaker)
    for turn in turns:
        document.add_annotation(turn.speaker, turn.start * 1000, turn.end * 1000, turn.text)
    document.to_file(path)


def write_docx(turns: list[Turn], path: Path) -> None:
    document = docx.Document()
    for turn in turns:
        document.add_paragraph(f"{turn.speaker}: {turn.text}")
    document.save(str(path))


def write_xlsx(rows: list, path: Path) -> None:
    workbook = openpyxl.Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in rows:
        sheet.append(row)
    workbook.save(path)


def list_writers(turns: list[Turn]) -> dict[str, Callable[[Path], object]]:
    """Return a function that writes `turns` for each file name."""
    objects, rows = [turn._asdict() for turn in turns], [Turn._fields, *turns]
    paragraphs = [" ".join(turn.text for turn in turns[n : n + 8]) for n in range(0, len(turns), 8)]
    chat_lines = "".join(f"*{turn.speaker}:\t{turn.text[:-1]} .\n" for turn in turns)
    texts = {
        "prose.txt": "\n\n".join(map(textwrap.fill, paragraphs)),
        "transcript.txt": "".join(
            f"[{format_clock(t.start)}] {t.speaker}: {t.text}\n" for t in turns
        ),
        "prose.md": "\n\n".join(paragraphs).replace(" the ", " *the* "),
        "turns.srt": format_captions(turns, "{speaker}: {text}"),
        "turns.vtt": "WEBVTT\n\n" + format_captions(turns, "<v {speaker}>{text}"),
        "turns.cha": f"@UTF8\n@Begin\n{chat_lines}@End\n",
        "turns.csv": format_csv(rows),
        "turns.jsonl": "\n".join(map(json.dumps, objects)),
        "whisper.json": json.dumps({"segments": objects}),
        "parsed.conllu": format_conllu(turns),
        "labels.tsv": format_csv(build_label_rows(turns), "\t"),
    }
    return {name: lambda path, text=text: path.write_text(text) for name, text in texts.items()} | {
        "parsed.conllu.xz": lambda p: p.write_bytes(lzma.compress(texts["parsed.conllu"].encode())),
        "turns.TextGrid": lambda path: write_textgrid(turns, path),
        "turns.eaf": lambda path: write_elan(turns, path),
        "turns.docx": lambda path: write_docx(turns, path),
        "turns.xlsx": lambda path: write_xlsx(rows, path),
        "labels.xlsx": lambda path: write_xlsx(build_label_rows(turns), path),
    }


def measure_reader(path: Path) -> float:
    """Return CPU microseconds a word: the best of three runs, so that imports do not count."""
    durations = []
    for _ in range(3):
        started = time.process_time()
        (text,) = read_texts(find_input_files([path])[0])
        durations.append(time.process_time() - started)
        if isinstance(text, InputError):
            raise text
    return 1e6 * min(durations) / len(text.document.words)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--words", type=int, default=5000, help="the usual size; default: 5000")
    sizes = [(word_count := parser.parse_args().words), 10 * word_count]
    costs: dict[str, list[float]] = {}
    for size in sizes:
        with tempfile.TemporaryDirectory() as directory:
            for name, write_file in list_writers(build_turns(size)).items():
                write_file(path := Path(directory, name))
                costs.setdefault(name, []).append(measure_reader(path))
    print(f"| File | µs a word at {sizes[0]:,} words | at {sizes[1]:,} |\n|---|---|---|")
    for name, (small, large) in costs.items():
        print(f"| `{name}` | {small:.1f} | {large:.1f} |")
    return int(max(map(max, costs.values())) > TARGET_MICROSECONDS)


if __name__ == "__main__":
    sys.exit(main())
