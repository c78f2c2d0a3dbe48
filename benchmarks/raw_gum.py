"""GUM as plain text, with `Speaker:` before each turn, and the scoring of labels on that text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from givenness.corpora.document import Annotated, Document, Span
from givenness.corpora.mention import Mention
from givenness.corpora.readers import conllu, gum
from givenness.evaluation.agreement import score_matches
from givenness.files import read_text


class LabelledSpan(NamedTuple):
    doc: str
    start_char: int
    end_char: int
    infstat: str  # Its three-way class: giv, acc or new.
    discourse_new: bool | None = None


@dataclass
class RawDocument:
    path: Path
    gold: Annotated
    source: str
    offsets: list[Span]  # Of each of GUM's words in `source`.

    @property
    def doc(self) -> str:
        return self.gold.document.id

    def locate_span(
        self, start: int, end: int, infstat: str, discourse_new: bool | None = None
    ) -> LabelledSpan:
        """`start` and `end` are indices of GUM's words."""
        characters = self.offsets[start][0], self.offsets[end - 1][1]
        return LabelledSpan(self.doc, *characters, infstat[:3], discourse_new)

    def list_gold_spans(self) -> list[LabelledSpan]:
        spans, entities = [], set()
        for mention in self.gold.annotations:
            is_new = mention.entity not in entities
            spans.append(
                self.locate_span(mention.start, mention.end, mention.infstat or "", is_new)
            )
            entities.add(mention.entity)
        return spans


def is_dialogue(document: Document) -> bool:
    speakers = {sentence.speaker for sentence in document.sentences}
    return len(speakers) > 1 and all(speakers)


def read_raw_documents(
    data_directory: Path, split: str, one_line_per_turn: bool = False
) -> Iterator[RawDocument]:
    for path in gum.splits(data_directory / "gum")[split]:
        (gold,) = conllu.read(path)
        document, source, offsets, speaker = gold.document, "", [], ""
        has_turns, blocks = is_dialogue(document), read_text(path).strip().split("\n\n")
        for sentence, block in zip(document.sentences, blocks, strict=True):
            starts_turn = has_turns and sentence.speaker != speaker
            if one_line_per_turn:
                separator = "\n" if starts_turn else " "
            else:
                separator = "\n\n" if starts_turn or "# newpar\n" in block else " "
            source += separator * bool(source) + f"{sentence.speaker}: " * starts_turn
            for word in document.words[sentence.start : sentence.end]:
                offsets.append((len(source), len(source) + len(word.form)))
                source += word.form + " " * word.space_after
            source, speaker = source.rstrip(), sentence.speaker
        yield RawDocument(path, gold, source, offsets)


def list_predicted_spans(mentions: Iterable[Mention]) -> list[LabelledSpan]:
    """Relative pronouns are left out, because GUM marks none."""
    return [
        LabelledSpan(m.doc, m.start_char, m.end_char, m.infstat[:3], m.discourse_new)
        for m in mentions
        if m.subtype != "old/relative"
    ]


def compute_span_f(
    documents: Iterable[RawDocument], predicted: list[LabelledSpan], label: str | None = None
) -> float:
    """Return F on `documents` for the span alone, or for the span and its field `label`."""
    gold = [span for document in documents for span in document.list_gold_spans()]
    docs = {span.doc for span in gold}
    gold_keys, predicted_keys = (
        [(*span[:3], label and getattr(span, label)) for span in spans if span.doc in docs]
        for spans in (gold, predicted)
    )
    return score_matches(gold_keys, predicted_keys).f
