"""A document together with the text, the times and the file content that it came from."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import accumulate, pairwise
from pathlib import Path

from givenness.corpora.document import Document, Span, Word, join_words
from givenness.corpora.input_summary import InputSummary


@dataclass(slots=True)
class Cue:
    """A timed run of words: a subtitle, an interval of a tier, or a row of a table."""

    start: int  # Word indices.
    end: int
    start_time: float | None  # Seconds.
    end_time: float | None
    tier: str = ""
    annotation_id: str = ""  # ELAN's `ANNOTATION_ID`.


@dataclass(slots=True)
class MultiwordToken:
    """A token that is not spelled as the concatenation of its words: *won't* for *will not*."""

    start: int  # Word indices.
    end: int
    form: str


@dataclass
class DocumentBlock:
    """The lines of one CoNLL-U document, which the CoNLL-U writer preserves."""

    source: Path | str
    id: str
    first_line: int
    layout: str  # The fields of `Entity=`.
    lines: list[str]


@dataclass
class SourceText:
    """`document.words[i]` has the character span `offsets[i]` in `source`."""

    document: Document
    source: str
    offsets: list[Span]
    cues: list[Cue] = field(default_factory=list)  # Disjoint, in word order.
    block: DocumentBlock | None = None  # For CoNLL-U input.
    eaf: str | None = None  # For ELAN input: the XML of the file.
    summary: InputSummary = field(default_factory=InputSummary)

    def get_character_span(self, start: int, end: int) -> Span:
        return self.offsets[start][0], self.offsets[end - 1][1]

    def get_source_text(self, start: int, end: int) -> str:
        return self.source[slice(*self.get_character_span(start, end))]

    def get_cue(self, word_index: int) -> Cue | None:
        index = bisect_right(self.cues, word_index, key=lambda cue: cue.start) - 1
        return self.cues[index] if index >= 0 and word_index < self.cues[index].end else None

    def get_times(self, start: int, end: int) -> tuple[float | None, float | None]:
        """Return the start time of the first word's cue, and the end time of the last word's."""
        first, last = self.get_cue(start), self.get_cue(end - 1)
        return first.start_time if first else None, last.end_time if last else None

    def get_turn_indices(self) -> list[int | None]:
        """Return the turn of each sentence. A turn is a maximal run of one speaker's sentences.

        If the document has no speakers, every value is None.
        """
        speakers = [sentence.speaker for sentence in self.document.sentences]
        if not any(speakers):
            return [None] * len(speakers)
        return list(accumulate((a != b for a, b in pairwise(speakers)), initial=0))

    def list_speakers(self) -> list[str]:
        """Return the speakers in order of their first turn."""
        return list(dict.fromkeys(s.speaker for s in self.document.sentences if s.speaker))


def detokenize_document(
    document: Document, multiword_tokens: Iterable[MultiwordToken] = ()
) -> SourceText:
    """Build a source with one sentence a line.

    Each word of one of `multiword_tokens` has the character span of the whole token.
    """
    words = list(document.words)
    aliases = []
    for token in multiword_tokens:
        words[token.start : token.end] = [
            *[Word("", space_after=False)] * (token.end - token.start - 1),
            Word(token.form, words[token.end - 1].space_after),
        ]
        aliases += [(index, token.end - 1) for index in range(token.start, token.end - 1)]
    lines, offsets, position = [], [], 0
    for sentence in document.sentences:
        sentence_words = words[sentence.start : sentence.end]
        for word in sentence_words:
            offsets.append((position, end := position + len(word.form)))
            position = end + word.space_after
        lines.append(join_words(sentence_words).removesuffix(" ") + "\n")
        position = offsets[-1][1] + 1
    for index, token_index in aliases:
        offsets[index] = offsets[token_index]
    return SourceText(document, "".join(lines), offsets)
