"""Distinguish soft line breaks, which only wrap a paragraph, from hard ones."""

import re
from dataclasses import dataclass
from itertools import compress, groupby, pairwise

from givenness.corpora.segmentation.masking import MASK
from givenness.corpora.segmentation.sentences import SENTENCE_OPENERS
from givenness.corpora.segmentation.tokenizer import TITLES
from givenness.wordlists import word_list

DANGLING_WORDS = word_list("dangling_words") | {f"{title.capitalize()}." for title in TITLES}
UPPERCASE_DANGLING_WORDS = frozenset(map(str.upper, DANGLING_WORDS))
PARAGRAPH_SEPARATOR = "\u2029"
LINE = re.compile(r"([^\r\n\f\u2028\u2029]*)(?:\r\n|.|\Z)", re.DOTALL)
LIST_ITEM = re.compile(r"(?:[-*•–—]|\d{1,2}[.)])\s")
HEADING = re.compile(r"#{1,6}\s|[-=*_]{3,}$")
FINAL_PUNCTUATION = re.compile(r"[.!?…:][\"'”’)\]]{0,4}$")
SENTENCE_PUNCTUATION = re.compile(r"[.!?][\"'”’)]?(?![^\s\ufeff])")
FINAL_HYPHEN = re.compile(r"[A-Z]\w+-")
MAX_MEAN_SENTENCE_WORDS = 80
MIN_WRAP_WIDTH = 40  # Narrower lines count as wrapped only if a break is inside a sentence.
MIN_UPPERCASE_WIDTH = 25
MIN_FILL_RATIO = 0.8  # The share of the width that a wrapped line and the next word fill.


@dataclass(slots=True)
class Line:
    start: int  # Character offsets.
    end: int
    text: str  # With normalized whitespace, and without masked characters.
    is_continuation: bool = False  # The preceding line break is soft.


def find_lines(text: str) -> list[Line]:
    """Return the non-blank lines of `text`."""
    lines = []
    for match in LINE.finditer(text):
        lines.append(Line(*match.span(1), " ".join(match[1].replace(MASK, "").split())))
        if match[0].endswith(PARAGRAPH_SEPARATOR):
            lines.append(Line(match.end(), match.end(), ""))
    runs = groupby(lines, lambda line: bool(line.text))
    paragraphs = [list(run) for has_text, run in runs if has_text]
    is_punctuated = has_punctuation(text)
    soft_breaks = [
        [is_punctuated and is_mid_sentence(a.text, b.text) for a, b in pairwise(paragraph)]
        for paragraph in paragraphs
    ]
    # Paragraphs with a break inside a sentence give the wrap width for all others.
    wrapped_paragraphs = compress(paragraphs, map(any, soft_breaks))
    wrap_width = max(map(_measure_width, wrapped_paragraphs), default=len(text))
    for paragraph, paragraph_breaks in zip(paragraphs, soft_breaks, strict=True):
        _mark_continuations(paragraph, paragraph_breaks, wrap_width, is_punctuated)
    return [line for line in lines if line.text]


def has_punctuation(text: str) -> bool:
    """Return whether `text` marks its sentence ends; a stray period does not count."""
    return MAX_MEAN_SENTENCE_WORDS * len(SENTENCE_PUNCTUATION.findall(text)) > len(text.split())


def ends_with_dangling_word(text: str) -> bool:
    """Return whether `text` ends with a word that requires a continuation, such as *the*."""
    last_word = text.rpartition(" ")[2]
    return last_word in (UPPERCASE_DANGLING_WORDS if text.isupper() else DANGLING_WORDS)


def is_mid_sentence(text: str, next_text: str) -> bool:
    """Return whether the words around a line break show that a sentence continues."""
    if ends_with_dangling_word(text):
        return True
    if FINAL_PUNCTUATION.search(text[-5:]):
        return False
    # In uppercase text, the case of the next word is no evidence.
    is_uppercase = len(text) >= MIN_UPPERCASE_WIDTH and text.isupper() and next_text.isupper()
    is_hyphenated_name = bool(FINAL_HYPHEN.fullmatch(text.rpartition(" ")[2]))
    return next_text[0].islower() or text[-1] == "," or is_uppercase or is_hyphenated_name


def _measure_width(lines: list[Line]) -> int:
    return max((len(line.text) for line in lines if " " in line.text), default=0)


def _mark_continuations(
    lines: list[Line], soft_breaks: list[bool], wrap_width: int, is_punctuated: bool
) -> None:
    pairs, width = list(pairwise(lines)), _measure_width(lines)
    lengths = [len(a.text) + 1 + len(b.text.partition(" ")[0]) for a, b in pairs]
    # Without punctuation, only lines that are filled to the full width count as wrapped.
    full_lines = [length > width * (MIN_FILL_RATIO if is_punctuated else 1) for length in lengths]
    is_regular = width >= MIN_WRAP_WIDTH and sum(full_lines) >= MIN_FILL_RATIO * len(full_lines)
    is_wrapped = any(soft_breaks) or is_regular or min(lengths, default=0) > wrap_width
    for (line, next_line), is_soft, is_full in zip(pairs, soft_breaks, full_lines, strict=True):
        if is_soft or (is_wrapped and is_full):
            next_line.is_continuation = not _is_hard_break(line.text, next_line.text, is_full)


def _is_hard_break(text: str, next_text: str, is_full: bool) -> bool:
    if HEADING.match(text) or HEADING.match(next_text):
        return True
    if LIST_ITEM.match(next_text):
        return not is_full or bool(LIST_ITEM.match(text) or FINAL_PUNCTUATION.search(text[-5:]))
    first_word, _, rest = next_text.partition(" ")
    is_opener = first_word.istitle() and first_word.lower() in SENTENCE_OPENERS
    starts_sentence = is_opener and rest[:1].islower()
    return starts_sentence and text[-1].isalnum() and not is_mid_sentence(text, next_text)
