"""Queries on a dependency tree."""

from givenness.corpora.document import NO_HEAD, Word

RELATIVE_TAGS = {"WDT", "WP", "WP$"}
MAX_CLAUSE_DEPTH = 6  # Arcs from a relative pronoun to its clause: "some of whose friends' cars".


def get_base_relation(word: Word) -> str:
    """Return the relation of `word` without its subtype: nmod for nmod:poss."""
    return word.deprel.partition(":")[0]


def find_relative_clause(words: list[Word], index: int) -> int | None:
    """Return the index of the head of the relative clause whose pronoun is `words[index]`."""
    word = words[index]
    is_mistagged = word.xpos == "IN" and word.form == "that" and word.deprel != "mark"
    if word.xpos not in RELATIVE_TAGS and "PronType=Rel" not in word.feats and not is_mistagged:
        return None
    for _ in range(MAX_CLAUSE_DEPTH):
        if words[index].head == NO_HEAD:
            break
        if words[index].deprel.endswith("relcl"):
            return index
        index = words[index].head
    return None
