"""The `words` column of a label table: a run of words as ASCII that no spreadsheet alters.

`w12/40/9c1e:story <Ann> I left| . <Bo> Why| ?` has the words from index 12 of the document
`story`, which has 40. `9c1e` is a checksum of the row's predicted `type`. `<Ann>` starts a
sentence of Ann's, `|` means that no space follows, and `%` escapes other characters.
Format 1 has neither the word count nor the checksum.
"""

import re
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from urllib.parse import quote, unquote

from givenness.corpora.document import Document, Sentence, Word

PREFIX = re.compile(r"w([0-9]{1,9})(?:/([0-9]{1,9})/([0-9a-f]*))?:(\S*)")
ENCODED_WORD = re.compile(r"(?:<[^\s<>]*> +)?[^\s<>|]+\|?")
SAFE_CHARACTERS = "'.?!:()/-&$"
MARGIN_WORDS = 30
MAX_ROW_GAP = 400  # In words. A cell spans three gaps, and Excel allows it 32,767 characters.


@dataclass(slots=True)
class ExcerptPrefix:
    doc: str
    start: int
    word_count: int | None
    type_checksum: str | None

    def matches_type(self, type_label: str) -> bool:
        return self.type_checksum == _compute_type_checksum(self.start, type_label)


def build_excerpts(
    document: Document, starts: Sequence[int], types: Sequence[str]
) -> Iterator[tuple[int | None, str]]:
    """Yield (mention index, cell) for the mentions with the sorted `starts` and the `types`.

    The index is None for an extra row that only carries text. Excerpts overlap, so that deleting
    a row, even the first or the last, loses no word.
    """
    encoded_words, doc = _encode_words(document), quote(document.id, SAFE_CHARACTERS)
    word_count = len(encoded_words)
    rows = list(_find_row_starts(starts, word_count))
    boundaries = [0, 0, *(start for start, _ in rows), word_count, word_count]
    for position, (row_start, index) in enumerate(rows):
        previous_start = boundaries[position + 1] if position > 1 else 0
        start = max(0, min(previous_start, row_start - MARGIN_WORDS))
        end = max(boundaries[position + 4], row_start + MARGIN_WORDS)
        checksum = "" if index is None else _compute_type_checksum(start, types[index])
        prefix = f"w{start}/{word_count}/{checksum}:{doc}"
        yield index, " ".join([prefix, *encoded_words[start:end]])


def _find_row_starts(starts: Sequence[int], word_count: int) -> Iterator[tuple[int, int | None]]:
    if word_count and not starts:
        yield 0, None
    for index, (previous, start) in enumerate(pairwise([0, *starts, word_count])):
        for gap_start in range(previous + MAX_ROW_GAP, start, MAX_ROW_GAP):
            yield gap_start, None
        if index < len(starts):
            yield start, index


def _encode_words(document: Document) -> list[str]:
    words = [quote(w.form, SAFE_CHARACTERS) + "|" * (not w.space_after) for w in document.words]
    for sentence in document.sentences:
        speaker = quote(sentence.speaker, SAFE_CHARACTERS)
        words[sentence.start] = f"<{speaker}> {words[sentence.start]}"
    return words


def _compute_type_checksum(start: int, type_label: str) -> str:
    """Salted with `start`, so that a table with blanked labels does not reveal them."""
    return f"{zlib.crc32(f'{start} {type_label}'.encode()) & 0xFFFF:x}"


class ExcerptDecoder:
    """Rebuilds documents from excerpts in any order. Inconsistent cells raise `ValueError`."""

    def __init__(self) -> None:
        self.encoded_words: dict[str, dict[int, str]] = {}
        self.word_counts: dict[str, int] = {}
        self._last_excerpt: tuple[str, int, list[str]] = "", 0, []  # Document, start and words.

    def add_cell(self, cell: str) -> ExcerptPrefix:
        if not (match := PREFIX.match(cell)):
            raise ValueError("the cell under `words` was changed; restore it or empty it")
        word_count = int(match[2]) if match[2] else None
        prefix = ExcerptPrefix(unquote(match[4]), int(match[1]), word_count, match[3])
        known_words = self.encoded_words.setdefault(prefix.doc, {})
        overlap, offset = self._match_overlap(prefix, cell, match.end())
        words, start = ENCODED_WORD.findall(cell, offset), prefix.start + len(overlap)
        indices = range(start, start + len(words))
        if (stored := list(map(known_words.setdefault, indices, words, strict=True))) != words:
            index = next(i for i, a, b in zip(indices, stored, words, strict=True) if a != b)
            raise ValueError(f"under `words`, this row and another differ on word {index}")
        if word_count:
            self.word_counts[prefix.doc] = word_count
        self._last_excerpt = prefix.doc, prefix.start, overlap + words
        return prefix

    def _match_overlap(
        self, prefix: ExcerptPrefix, cell: str, offset: int
    ) -> tuple[list[str], int]:
        """Return the words at `offset` that repeat the last cell's end, and the offset after them.

        In an unsorted table that is nearly all of `cell`, which then needs no parsing.
        """
        doc, start, words = self._last_excerpt
        if doc == prefix.doc and start <= prefix.start:
            overlap = words[prefix.start - start :]
            text = " ".join(["", *overlap, ""])
            if f"{cell} ".startswith(text, offset):
                return overlap, offset + len(text)
        return [], offset

    def find_missing_words(self, doc: str) -> range | None:
        """Return the first run of word indices of `doc` that no cell has."""
        indices = sorted(self.encoded_words[doc])
        for previous, index in pairwise([-1, *indices, self.word_counts.get(doc, 0)]):
            if index > previous + 1:
                return range(previous + 1, index)
        return None

    def build_document(self, doc: str) -> Document:
        """Decode `doc`, which must have no missing words."""
        document = Document(doc)
        for index, encoded in sorted(self.encoded_words[doc].items()):
            speaker, separator, form = encoded.rpartition(" ")
            if separator or index == 0:
                document.sentences.append(Sentence(index, index, unquote(speaker.strip()[1:-1])))
            document.words.append(Word(unquote(form.removesuffix("|")), not form.endswith("|")))
            document.sentences[-1].end += 1
        return document
