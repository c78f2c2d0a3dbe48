"""Detect noun phrases in a dependency tree."""

from collections.abc import Iterable, Iterator

from givenness.corpora.document import NO_HEAD, Document, MentionSpan, Span, Word
from givenness.phrases.dependency_tree import find_relative_clause, get_base_relation
from givenness.phrases.phrase import list_dependents

NOMINAL_TAGS = {"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET"}
# A word in one of these relations is part of a larger phrase, or is not referential.
NON_PHRASE_RELATIONS = {
    "det",
    "nummod",
    "compound",
    "flat",
    "fixed",
    "goeswith",
    "amod",
    "advmod",
    "dep",
}
NON_PHRASE_RELATIONS |= {"case", "cc", "mark", "punct", "expl", "discourse", "reparandum"}
PREMODIFIER_RELATIONS = {"det", "amod", "compound", "nummod", "nmod", "flat", "dep", "advmod"}
POSTMODIFIER_RELATIONS = {"nmod", "acl", "amod", "flat", "nummod", "compound", "goeswith", "det"}
CLOSING_MARKS = {"(": ")", "[": "]", "“": "”", '"': '"', "‘": "’"}
MAX_WORDS = 100  # The limit on phrase length keeps time linear in a run-on sentence.


def detect_noun_phrases(document: Document) -> list[MentionSpan]:
    """Return the maximal noun phrases of `document` with GUM's boundaries, in reading order.

    No two spans cross. Conjuncts and appositions are separate phrases, and relative pronouns
    are marked as `added`.
    """
    words, children = document.words, list_dependents(document.words)
    extents = _compute_extents(words, children)
    is_relative_by_span: dict[Span, bool] = {}
    for head, word in enumerate(words):
        if _is_phrase_head(words, word):
            is_relative = find_relative_clause(words, head) is not None
            if is_relative or not word.xpos.startswith("W"):
                is_relative_by_span |= dict.fromkeys(
                    _generate_spans(words, head, children[head], extents), is_relative
                )
    ordered = sorted(is_relative_by_span, key=lambda span: (span[0], -span[1]))
    return [MentionSpan(*span, added=is_relative_by_span[span]) for span in ordered]


def _is_phrase_head(words: list[Word], word: Word) -> bool:
    if word.deprel == "compound" and word.head != NO_HEAD:  # [Texas] farmers
        return word.upos == "PROPN" and words[word.head].upos == "NOUN"
    is_title = word.deprel == "nmod:desc"
    return (
        word.upos in NOMINAL_TAGS
        and get_base_relation(word) not in NON_PHRASE_RELATIONS
        and not is_title
    )


def _generate_spans(
    words: list[Word], head: int, children: list[int], extents: list[Span]
) -> Iterator[Span]:
    """Yield the phrase of `head`, then the coordination whose first conjunct it is, if any."""
    # A predicate also governs the words of its clause, which lie beyond the copula.
    copula = max((c for c in children if c < head and words[c].deprel == "cop"), default=-1)
    before = [c for c in children if copula < c < head and _is_premodifier(words[c], copula >= 0)]
    after = [c for c in children if c > head and _is_postmodifier(words[c])]
    conjuncts = [c for c in children if words[c].deprel == "conj" and words[c].upos in NOMINAL_TAGS]
    punctuation = [c for c in children if words[c].deprel == "punct"]
    phrase_span = _expand_span(head, sorted(before + after + punctuation), extents)
    yield _trim_punctuation(words, head, *phrase_span)
    if conjuncts:
        coordination_span = _expand_span(
            head, sorted(before + after + punctuation + conjuncts), extents
        )
        yield _trim_punctuation(words, head, *coordination_span)


def _is_premodifier(word: Word, in_predicate: bool) -> bool:
    return get_base_relation(word) in PREMODIFIER_RELATIONS and not (
        in_predicate and get_base_relation(word) == "advmod"
    )


def _is_postmodifier(word: Word) -> bool:
    return get_base_relation(word) in POSTMODIFIER_RELATIONS or word.xpos == "POS"


def _compute_extents(words: list[Word], children: list[list[int]]) -> list[Span]:
    """Return the contiguous span that each word governs."""
    top_down = [index for index, word in enumerate(words) if word.head == NO_HEAD]
    for index in top_down:
        top_down += children[index]
    extents = [(index, index + 1) for index in range(len(words))]
    for index in reversed(top_down):
        extents[index] = _expand_span(index, children[index], extents)
    return extents


def _expand_span(head: int, children: Iterable[int], extents: list[Span]) -> Span:
    """Extend the span of `head` in both directions by the adjacent extents of `children`."""
    start, end = head, head + 1
    spans = [extents[child] for child in children]
    for left, right in reversed(spans):
        if right == start and end - left <= MAX_WORDS:
            start = left
    for left, right in spans:
        if left == end and right - start <= MAX_WORDS:
            end = right
    return start, end


def _trim_punctuation(words: list[Word], head: int, start: int, end: int) -> Span:
    """Remove leading and trailing punctuation, unless it pairs with a mark inside the span."""
    first, last = start, end
    while first < head and words[first].upos == "PUNCT":
        first += 1
    while last - 1 > head and words[last - 1].upos == "PUNCT":
        last -= 1
    forms = [word.form for word in words[first:last]]
    if first > start and CLOSING_MARKS.get(words[first - 1].form) in forms:
        first -= 1
    if last < end and any(CLOSING_MARKS.get(form) == words[last].form for form in forms):
        last += 1
    return first, last
