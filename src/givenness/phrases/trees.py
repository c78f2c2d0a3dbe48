"""Convert Penn Treebank trees to Universal Dependencies."""

from nltk import Tree

from givenness.corpora.document import NO_HEAD, Document, Word
from givenness.corpora.formats.treebank import get_category, parse_tree
from givenness.phrases.constituents import (
    CONJUNCTIONS,
    EXISTENTIAL,
    NOUN_PHRASES,
    PARENTHETICALS,
    PUNCTUATION,
    VERBS,
    Constituent,
    find_head_child,
)
from givenness.phrases.relations import get_relation_to_head

TAGS_BY_UPOS = {
    "ADJ": "JJ JJR JJS AFX",
    "ADP": "IN RP",
    "ADV": "RB RBR RBS WRB",
    "AUX": "MD BES HVS",
    "CCONJ": "CC",
    "DET": "DT PDT WDT",
    "INTJ": "UH",
    "NOUN": "NN NNS",
    "NUM": "CD",
    "PART": "POS TO",
    "PRON": "PRP PRP$ WP WP$ EX",
    "PROPN": "NNP NNPS",
    "PUNCT": " ".join(sorted(PUNCTUATION)),
    "SYM": "$ # SYM",
    "VERB": "VB VBD VBG VBN VBP VBZ",
}
UPOS_BY_TAG = {tag: upos for upos, tags in TAGS_BY_UPOS.items() for tag in tags.split()}
UPOS_OVERRIDES = {
    ("VERB", "aux"): "AUX",
    ("VERB", "aux:pass"): "AUX",
    ("VERB", "cop"): "AUX",
    ("ADP", "mark"): "SCONJ",
    **{("DET", role): "PRON" for role in ("nsubj", "nsubj:pass", "obj", "obl", "nmod", "root")},
}


def add_dependencies(document: Document) -> None:
    """Set the tags, heads and relations of each sentence of `document` that has a tree."""
    words = document.words
    for sentence in document.sentences:
        if sentence.tree:
            root = _convert_node(parse_tree(sentence.tree), sentence.start, words).head
            root.head, root.deprel = NO_HEAD, "root"
            for word in words[sentence.start : sentence.end]:
                upos = UPOS_BY_TAG.get(word.xpos, "X")
                word.upos = UPOS_OVERRIDES.get((upos, word.deprel), upos)


def _convert_node(node: Tree, start: int, words: list[Word]) -> Constituent:
    label = node.label()
    if isinstance(node[0], str):
        words[start].xpos = label
        after_there = any(word.xpos == "EX" for word in words[max(start - 3, 0) : start])
        functions = (EXISTENTIAL,) if after_there and label in VERBS else ()
        return Constituent(label, functions, start, words[start], start + 1, [])
    children = []
    for child in node:
        children.append(_convert_node(child, start, words))
        start = children[-1].end
    return _build_constituent(get_category(label), tuple(label.split("-")[1:]), children)


def _build_constituent(
    label: str, functions: tuple[str, ...], children: list[Constituent]
) -> Constituent:
    """Attach `children` to their head child, and each conjunct to the first conjunct."""
    conjuncts = [_attach_to_head(label, conjunct) for conjunct in _split_conjuncts(label, children)]
    for conjunct in conjuncts[1:]:
        conjunct.attach(conjuncts[0], "conj")
    first = conjuncts[0]
    is_passive = first.is_passive or any(child.head.deprel == "aux:pass" for child in children)
    end = children[-1].end
    return Constituent(label, functions, first.index, first.head, end, children, is_passive)


def _attach_to_head(label: str, children: list[Constituent]) -> Constituent:
    head = find_head_child(label, children)
    for position, child in enumerate(children):
        if child is not head:
            next_sibling = children[position + 1] if position + 1 < len(children) else None
            child.attach(head, get_relation_to_head(label, head, child, next_sibling))
    return head


def _split_conjuncts(label: str, children: list[Constituent]) -> list[list[Constituent]]:
    """Split `children` before each conjunction, and before each comma of a coordination."""
    last_conjunction = max(
        (i for i, child in enumerate(children[:-1]) if child.label in CONJUNCTIONS), default=0
    )
    if not last_conjunction:
        return [children]
    after = children[last_conjunction + 1 :]
    if label in NOUN_PHRASES and _coordinates_modifiers(children[last_conjunction - 1], after):
        joined = _build_constituent(
            children[last_conjunction - 1].label,
            (),
            children[last_conjunction - 1 : last_conjunction + 2],
        )
        return [[*children[: last_conjunction - 1], joined, *after[1:]]]
    conjuncts: list[list[Constituent]] = [[]]
    has_content = False
    for position, child in enumerate(children):
        is_separator = child.label in CONJUNCTIONS or child.head.form in (",", ";")
        if has_content and is_separator and position <= last_conjunction:
            conjuncts.append([])
            has_content = False
        conjuncts[-1].append(child)
        has_content |= (
            not is_separator
            and child.label not in PUNCTUATION
            and child.label not in PARENTHETICALS
        )
    return conjuncts


def _coordinates_modifiers(before: Constituent, after: list[Constituent]) -> bool:
    """Return whether the conjunction joins premodifiers, as in "oil and gas prices"."""
    return (
        len(after) > 1
        and before.label == after[0].label
        and before.label in ("JJ", "NN", "CD", "VBN")
        and after[1].label.startswith(("NN", "JJ"))
    )
