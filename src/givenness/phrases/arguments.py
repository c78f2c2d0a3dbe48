"""The core arguments of verbs, from a dependency tree."""

from typing import NamedTuple

from givenness.corpora.document import NO_HEAD, Word
from givenness.phrases.syntax import get_base_relation
from givenness.wordlists import word_list

DATIVE_VERBS = word_list("dative_verbs")
_COMPLEMENT_RELATIONS = frozenset(["obj", "iobj", "ccomp"])


class Argument(NamedTuple):
    label: str = "none"  # One of `tasks.ARGUMENTS`.
    verb: int | None = None  # A word index. In a copular clause, that of the copula.


def find_argument(words: list[Word], dependents: list[list[int]], index: int) -> Argument:
    """Return the argument that `words[index]` heads. `dependents` has those of each word."""
    relation, governor = get_base_relation(words[index]), words[index].head
    if governor == NO_HEAD:
        return Argument()
    if relation in ("obj", "iobj"):
        return Argument("O" if relation == "obj" else "recipient", governor)
    if relation in ("nsubj", "csubj"):
        copulas = [child for child in dependents[governor] if words[child].deprel == "cop"]
        if copulas:
            is_outer = words[index].deprel.endswith(":outer")
            return Argument("S", copulas[0 if is_outer else -1])
        if words[governor].upos not in ("VERB", "AUX"):
            return Argument()
        is_agent = not words[index].deprel.endswith(":pass")
        return Argument(
            "A" if is_agent and _is_transitive(words, dependents, governor) else "S", governor
        )
    if relation == "obl" and words[governor].lemma.lower() in DATIVE_VERBS:
        markers = [words[child].form.lower() for child in dependents[index] if child < index]
        has_theme = _is_transitive(words, dependents, governor) or words[governor].xpos == "VBN"
        if markers[:1] == ["to"] and has_theme:
            return Argument("recipient", governor)
    return Argument()


def _is_transitive(words: list[Word], dependents: list[list[int]], verb: int) -> bool:
    children = [words[child] for child in dependents[verb]]
    if any(get_base_relation(child) in _COMPLEMENT_RELATIONS for child in children):
        return True
    # In *the book I read*, the object is the gap, unless a preposition or a complement has that.
    return words[verb].deprel == "acl:relcl" and not any(
        child.xpos.startswith("W") or child.deprel in ("mark", "xcomp") or child.upos == "ADP"
        for child in children
        if child.deprel != "compound:prt"
    )
