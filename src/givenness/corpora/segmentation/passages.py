"""Split passages, which no sentence crosses, into the words and sentences of a document."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass, replace

from givenness.corpora.document import Document, Sentence
from givenness.corpora.segmentation.hyphenation import mask_hyphenation
from givenness.corpora.segmentation.masking import remove_masked
from givenness.corpora.segmentation.sentences import find_sentence_ends
from givenness.corpora.segmentation.tokenizer import (
    build_word,
    find_word_spans,
    normalize_apostrophes,
)
from givenness.corpora.source_text import Cue, SourceText


@dataclass(slots=True)
class Passage:
    start: int  # Character offsets.
    end: int
    speaker: str = ""


def segment_passages(
    doc: str, source: str, masked: str, passages: Iterable[Passage], cues: Iterable[Cue] = ()
) -> SourceText:
    """Tokenize the `passages` of `masked`, which is `source` with its markup masked.

    The spans of `cues` are character offsets, and become word indices in the result.
    """
    text = SourceText(Document(doc), source, [])
    document, masked = text.document, normalize_apostrophes(masked)
    for passage in passages:
        content, offsets = remove_masked(mask_hyphenation(masked[passage.start : passage.end]))
        spans = find_word_spans(content)
        words = [build_word(content, start, end) for start, end in spans]
        first = start = len(document.words)
        for end in find_sentence_ends(words):
            document.sentences.append(
                Sentence(start, first + end, passage.speaker, starts_paragraph=start == first)
            )
            start = first + end
        document.words += words
        text.offsets += [
            (passage.start + offsets[start], passage.start + offsets[end - 1] + 1)
            for start, end in spans
        ]
    starts = [start for start, _ in text.offsets] if cues else []
    for cue in cues:
        start, end = bisect_left(starts, cue.start), bisect_left(starts, cue.end)
        if start < end:
            text.cues.append(replace(cue, start=start, end=end))
    return text
