"""The grammatical role and function of a mention, from a dependency tree."""

from collections.abc import Iterable
from typing import NamedTuple

from givenness.corpora.document import NO_HEAD, Document, MentionSpan, Span
from givenness.phrases.arguments import find_argument
from givenness.phrases.describe import describe_phrases
from givenness.phrases.phrase import ParsedDocument, Phrase

_ROLE_BY_RELATION = {
    **dict.fromkeys(["nsubj", "csubj"], "subject"),
    **dict.fromkeys(["obj", "iobj"], "object"),
    **dict.fromkeys(["nmod", "compound"], "modifier"),
    "obl": "oblique",
    "nmod:poss": "possessor",
    "conj": "conjunct",
}
_DISCOURSE_MARKERS = {
    ("you", "know"),
    ("you", "see"),
    ("i", "mean"),
    ("i", "guess"),
    ("i", "think"),
}


class MentionAttributes(NamedTuple):
    head: int  # A word index.
    form: str  # See `Phrase.form`.
    role: str  # subject, object, oblique, possessor, modifier, conjunct or other
    phrase_function: str  # none, predicate, apposition, modifier or discourse_marker
    argument: str
    verb: int | None


def compute_attributes(document: Document, spans: Iterable[Span]) -> list[MentionAttributes]:
    """Return the attributes of each of `spans`. `document` must have dependencies."""
    parsed = describe_phrases(document, [MentionSpan(*span) for span in spans])
    return [
        MentionAttributes(
            phrase.head,
            phrase.form,
            get_role(phrase.role),
            _get_function(parsed, phrase),
            *find_argument(document.words, parsed.children, phrase.head),
        )
        for phrase in parsed.phrases
    ]


def get_role(relation: str) -> str:
    """Return the role of a word with the Universal Dependencies `relation`."""
    return _ROLE_BY_RELATION.get(relation) or _ROLE_BY_RELATION.get(relation.split(":")[0], "other")


def _get_function(parsed: ParsedDocument, phrase: Phrase) -> str:
    words, head = parsed.words, parsed.words[phrase.head]
    external_relations = {
        words[child].deprel
        for child in parsed.children[phrase.head]
        if not phrase.start <= child < phrase.end
    }
    # In *she is in the garden*, the prepositional phrase is the predicate, not *the garden*.
    is_predicative = "cop" in external_relations or head.deprel == "xcomp"
    if is_predicative and "case" not in external_relations and phrase.form != "clause":
        return "predicate"
    if head.deprel == "appos":
        return "apposition"
    if head.deprel in ("compound", "amod", "nmod:desc"):
        return "modifier"
    if head.deprel == "nsubj" and head.head != NO_HEAD:
        verb = words[head.head]
        has_complement = any(
            words[child].deprel in ("obj", "ccomp", "xcomp") for child in parsed.children[head.head]
        )
        is_marker = (phrase.string, verb.form.lower()) in _DISCOURSE_MARKERS
        if is_marker and verb.deprel in ("parataxis", "discourse") and not has_complement:
            return "discourse_marker"
    return "none"
