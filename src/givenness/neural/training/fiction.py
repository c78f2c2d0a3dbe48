"""Reads LitBank and PDNC, two corpora of fiction, and reserves their dev and test texts."""

import ast
import csv
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from givenness.corpora.document import Annotated, Annotation, Document, attach_annotations
from givenness.corpora.input.plain_text import segment_text
from givenness.corpora.readers import conll2012
from givenness.files import read_text

NOVEL_SPLITS = {"WinnieThePooh": "dev", "HardTimes": "dev", "MansfieldPark": "test"}
# Project Gutenberg's numbers, evenly spaced among the texts that are not in PDNC.
RESERVED_LITBANK_TEXTS = frozenset([
    24, 44, 73, 78, 120, 171, 217, 345, 432, 514,
    550, 932, 1155, 1327, 2166, 2852, 3457, 5348, 9830, 15265,
])  # fmt: skip
MAX_NOVEL_WORDS = 40_000  # So that no author outweighs the others.
EXCERPT_WORDS = 1500
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]e|[Mm]y|[Mm]yself)\b")


@dataclass
class Story:
    """A text with partial chains, and the entity that speaks each quoted word, by word index."""

    annotated: Annotated
    speakers: dict[int, str]


def read_litbank(directory: Path, split: str) -> Iterator[Story]:
    """Yield the texts of `split`, which is `train` or `test`."""
    for path in sorted(directory.glob("coref/conll/*.conll")):
        if (int(path.name.partition("_")[0]) in RESERVED_LITBANK_TEXTS) == (split == "test"):
            (annotated,) = conll2012.read(path)
            quotations = read_text(directory / "quotations" / "tsv" / f"{path.stem}.ann")
            yield Story(annotated, _parse_litbank_speakers(quotations, annotated.document))


def _parse_litbank_speakers(text: str, document: Document) -> dict[int, str]:
    """The speakers' ids are not those of the chains."""
    rows = [line.split("\t") for line in text.splitlines()]
    names = {row[1]: row[2] for row in rows if row[0] == "ATTRIB"}
    speakers = {}
    for row in rows:
        if row[0] == "QUOTE" and row[1] in names:
            start, last = (document.sentences[int(row[n])].start + int(row[n + 1]) for n in (2, 4))
            speakers |= dict.fromkeys(range(start, last + 1), names[row[1]])
    return speakers


def read_novels(directory: Path, split: str) -> Iterator[Story]:
    """Yield PDNC's novels of `split`. Their chains cover names, and mentions inside quotations."""
    for path in sorted(directory.glob("*/novel_text.txt")):
        if NOVEL_SPLITS.get(path.parent.name, "train") == split:
            yield _read_novel(path)


def _read_novel(path: Path) -> Story:
    source = read_text(path)
    text = segment_text(source, path.parent.name, transcript=False)
    starts = [start for start, _ in text.offsets]
    characters = _read_aliases(path.with_name("character_info.csv"))
    pattern = "|".join(map(re.escape, sorted(characters, key=len, reverse=True)))
    referents = {
        match.span(): characters[" ".join(match[0].split())]
        for match in re.finditer(rf"\b(?:{pattern})\b".replace(r"\ ", r"\s+"), source)
    }
    speakers = {}
    for row in _read_table(path.with_name("quotation_info.csv")):
        speaker = characters.get(row["speaker"], row["speaker"])
        for start, end in ast.literal_eval(row["quoteByteSpans"]):
            indices = range(bisect_left(starts, start), bisect_left(starts, end))
            speakers |= dict.fromkeys(indices, speaker)
            referents |= {m.span(): speaker for m in _FIRST_PERSON.finditer(source, start, end)}
        spans, names = (
            chain.from_iterable(ast.literal_eval(row[column]))
            for column in ("mentionSpansList", "mentionEntitiesList")
        )
        for span, group in zip(spans, names, strict=False):
            if len(group) == 1 and group[0] in characters:
                referents[tuple(span)] = characters[group[0]]
    annotations = (
        Annotation(text.document.id, bisect_left(starts, start), bisect_left(starts, end), entity)
        for (start, end), entity in referents.items()
    )
    return Story(
        attach_annotations(text.document, (a for a in annotations if a.start < a.end)), speakers
    )


def _read_aliases(path: Path) -> dict[str, str]:
    """Return the character of each name that only one character has."""
    owners = defaultdict(set)
    for row in _read_table(path):
        for alias in {*ast.literal_eval(row["Aliases"]), row["Main Name"]}:
            owners[alias].add(row["Main Name"])
    return {
        alias: names.pop()
        for alias, names in owners.items()
        if len(names) == 1 and not alias.startswith(("_", "The "))
    }


def _read_table(path: Path) -> Iterator[dict[str, str]]:
    return csv.DictReader(read_text(path).splitlines(keepends=True))


def cut_excerpt(annotated: Annotated, first_sentence: int, min_words: int) -> Annotated:
    """Return the sentences from `first_sentence` to the first paragraph break after `min_words`."""
    document = annotated.document
    first, *rest = document.sentences[first_sentence:]
    start, sentences = first.start, [first]
    for sentence in rest:
        if sentence.starts_paragraph and sentence.start - start >= min_words:
            break
        sentences.append(sentence)
    end = sentences[-1].end
    excerpt = Document(
        f"{document.id}#{first_sentence}",
        document.words[start:end],
        [replace(s, start=s.start - start, end=s.end - start) for s in sentences],
    )
    annotations = (
        replace(row, doc=excerpt.id, start=row.start - start, end=row.end - start)
        for row in annotated.annotations
        if start <= row.start and row.end <= end
    )
    return attach_annotations(excerpt, annotations)


def read_training_texts(directory: Path) -> Iterator[Annotated]:
    """Yield the train texts under `directory`, which holds litbank/ and pdnc/, novels in parts."""
    yield from (story.annotated for story in read_litbank(directory / "litbank", "train"))
    for story in read_novels(directory / "pdnc", "train"):
        sentences, index = story.annotated.document.sentences, 0
        while index < len(sentences) and sentences[index].start < MAX_NOVEL_WORDS:
            yield (excerpt := cut_excerpt(story.annotated, index, EXCERPT_WORDS))
            index += len(excerpt.document.sentences)
