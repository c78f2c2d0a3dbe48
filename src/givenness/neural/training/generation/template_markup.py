"""Parse expanded markup into a document and its nested mention spans."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

from givenness.corpora.document import Document, Sentence, Word
from givenness.corpora.segmentation.tokenizer import build_word, find_word_spans
from givenness.neural.training.generation.expansion import PARTICIPANTS

MARKUP = re.compile(
    r"""(?P<open>\[(?:[\w,^]+:\ )?\ *) | (?P<close>\]) | (?P<head>\*) | (?P<join>_\ )
      | (?P<quote>“[A-Z]{2}\ ) | (?P<unquote>”) | (?P<turn>\#[A-Z]\ ) | (?P<relative>\+\w+)
      | \b(?: (?P<speaker>I|me|my|mine|myself) | (?P<hearer>you|your|yours|yourself)
            | (?P<group>we|us|our|ourselves) )\b
      | (?P<text>=?\w+|.)""",
    re.VERBOSE,
)
COORDINATORS = frozenset(("and", "or", ",", "both"))
POSTMODIFIER_OPENERS = frozenset(
    (
        "of",
        "in",
        "on",
        "at",
        "from",
        "with",
        "for",
        "about",
        "near",
        "between",
        "by",
        "to",
        ",",
        "'s",
        "'",
    )
)
SILENT_CONSONANT = re.compile(r"hour|honest|heir")
INITIAL_VOWEL = re.compile(r"(?!uni|use|eu|one|uk)[aeiou]")


@dataclass(eq=False)
class MarkedSpan:
    """Offsets count characters until `build_document` converts them to word indices."""

    start: int
    entity: str
    tags: tuple[str, ...] = ()
    anchor_entity: str | None = None
    end: int = 0
    head: int | None = None
    is_coordination: bool = False
    is_name: bool = False
    parent: Self | None = None
    children: list[Self] = field(default_factory=list)


class MarkupParser:
    """Accumulates the scenes of one document."""

    def __init__(self) -> None:
        self.text = ""
        self.spans: list[MarkedSpan] = []
        self._stack: list[MarkedSpan] = []
        self._scene_index = 0
        self._turns: dict[int, str] = {}
        self._joins: set[int] = set()
        self._participants = [PARTICIPANTS]  # Speaker and hearer; a quotation pushes its own.

    def add_scene(self, markup: str) -> None:
        self._scene_index += 1
        for match in MARKUP.finditer(f"#S {markup}"):
            self._consume_token(match.lastgroup, match[0])
        if self._stack or len(self._participants) > 1:
            raise ValueError(f"unclosed mention or quotation in {markup!r}")
        self.text += " "

    def _consume_token(self, token_type: str | None, token: str) -> None:
        speaker, hearer = self._participants[-1]
        match token_type:
            case "text":
                self.text += token.removeprefix("=")
            case "open":
                self._open_span(token.strip("[: ").split(","))
            case "close":
                self._stack.pop().end = len(self.text)
            case "head":
                if self._stack and self._stack[-1].head is None:
                    self._stack[-1].head = len(self.text)
            case "join":
                self._joins.add(len(self.text))
            case "quote":
                self._participants.append((token[1], token[2]))
                self.text += "“"
            case "unquote":
                self._participants.pop()
                self.text += token
            case "turn":
                self._turns[len(self.text)] = token[1]
                self._participants = [(token[1], "H" if token[1] == "S" else "S")]
            case "relative":
                entity = self._stack[-1].entity
                self._add_pronoun(token[1:], ["relative"]).entity = entity
            case _:
                variables = {"speaker": speaker, "hearer": hearer, "group": f"{speaker}{speaker}"}
                self._add_pronoun(token, [variables[str(token_type)]])

    def _scope_variable(self, variable: str) -> str:
        return variable if variable[0] in PARTICIPANTS else f"{variable}@{self._scene_index}"

    def _open_span(self, header: list[str]) -> None:
        span = MarkedSpan(len(self.text), f"singleton{len(self.spans)}")
        for item in filter(None, header):
            if item.startswith("^"):
                span.anchor_entity = self._scope_variable(item[1:])
            elif item.islower():
                span.tags += (item,)
            else:
                span.entity = self._scope_variable(item)
        if self._stack:
            span.parent = self._stack[-1]
            span.parent.children.append(span)
        self._stack.append(span)
        self.spans.append(span)

    def _add_pronoun(self, form: str, header: list[str]) -> MarkedSpan:
        self._open_span(header)
        self.text += form
        span = self._stack.pop()
        span.end = len(self.text)
        return span

    def build_document(self, document_id: str, speaker_labels: dict[str, str]) -> Document:
        """Tokenize the text, and convert `spans` to word indices. Call this once."""
        offsets = find_word_spans(self.text)
        starts = [start for start, _ in offsets]
        words = [build_word(self.text, start, end) for start, end in offsets]
        for span in reversed(self.spans):
            span.start, span.end = bisect_left(starts, span.start), bisect_left(starts, span.end)
            marked_head = None if span.head is None else bisect_left(starts, span.head)
            _assign_head(span, marked_head, words)
            span.is_name = words[span.head or 0].form[0].isupper()  # Before `_fix_orthography`.
        turns = {bisect_left(starts, offset): name for offset, name in self._turns.items()}
        joins = {bisect_left(starts, offset) for offset in self._joins}
        boundaries = {*turns, len(words)} | (_find_sentence_ends(words) - joins)
        sentences, speaker = [], ""
        for start, end in pairwise(sorted(boundaries)):
            speaker = turns.get(start, speaker)
            sentences.append(Sentence(start, end, speaker_labels.get(speaker, "")))
            _fix_orthography(words[start:end])
        return Document(document_id, words, sentences)


def _assign_head(span: MarkedSpan, marked_head: int | None, words: list[Word]) -> None:
    nested = {index for child in span.children for index in range(child.start, child.end)}
    indices = [index for index in range(span.start, span.end) if index not in nested]
    span.is_coordination = bool(nested) and all(words[i].form in COORDINATORS for i in indices)
    if span.is_coordination:
        span.head = span.children[0].head
    elif marked_head is not None:
        span.head = marked_head
    else:
        span.head = indices[0]
        for index in indices[1:]:
            if index != span.head + 1 or words[index].form in POSTMODIFIER_OPENERS:
                break
            span.head = index


def _find_sentence_ends(words: list[Word]) -> set[int]:
    ends = {index + 1 for index, word in enumerate(words) if word.form in (".", "?", "!")}
    return {end + (end < len(words) and words[end].form == "”") for end in ends}


def _fix_orthography(sentence: list[Word]) -> None:
    """Choose `a` or `an`, and capitalize the sentence and its first quotation."""
    for word, following in pairwise(sentence):
        form = following.form.lower()
        if word.form == "a" and (INITIAL_VOWEL.match(form) or SILENT_CONSONANT.match(form)):
            word.form = "an"
    quoted = [following for word, following in pairwise(sentence) if word.form == "“"]
    for word in (sentence[0], *quoted[:1]):
        word.form = word.form[0].upper() + word.form[1:]
