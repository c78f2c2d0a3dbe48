"""The Penn Treebank's conventions, which CoNLL-2012 and Switchboard share."""

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from givenness.corpora.document import Document, Sentence, Word

if TYPE_CHECKING:
    from nltk import Tree

UNESCAPED_FORMS = {
    "-LRB-": "(",
    "-RRB-": ")",
    "-LSB-": "[",
    "-RSB-": "]",
    "-LCB-": "{",
    "-RCB-": "}",
}
UNESCAPED_FORMS |= {"``": "“", "''": "”", "\\/": "/", "\\*": "*"}
ESCAPE = re.compile("|".join(map(re.escape, UNESCAPED_FORMS)))
NO_SPACE_BEFORE = re.compile(r"[.,;:!?%)\]}”]+|n['’]t|['’](s|m|d|ll|re|ve)?", re.IGNORECASE)
NO_SPACE_AFTER = {"(", "[", "{", "“", "$"}
UNINTELLIGIBLE = "MUMBLEx"  # Switchboard's placeholder for speech that was not understood.


def build_words(tokens: list[str]) -> list[Word]:
    """Unescape treebank `tokens`, and restore the spacing around punctuation and clitics."""
    words = [Word(ESCAPE.sub(lambda match: UNESCAPED_FORMS[match[0]], token)) for token in tokens]
    for word, next_word in pairwise(words):
        word.space_after = not (
            word.form in NO_SPACE_AFTER or NO_SPACE_BEFORE.fullmatch(next_word.form)
        )
    return words


def add_sentence(document: Document, tokens: list[str], speaker: str = "", tree: str = "") -> None:
    start = len(document.words)
    document.words += build_words(tokens)
    document.sentences.append(Sentence(start, len(document.words), speaker, tree=tree))


def escape_token(token: str) -> str:
    """Escape the parentheses and spaces in a word or a label."""
    return "_".join(token.replace("(", "-LRB-").replace(")", "-RRB-").split())


def format_leaf(tag: str, token: str) -> str:
    return f"({escape_token(tag)} {escape_token(token)})"


def parse_tree(brackets: str) -> Tree:
    from nltk import Tree  # Slow to import.

    # A treebank has no backslash escapes for brackets, which nltk's own patterns allow.
    return Tree.fromstring(brackets, node_pattern=r"[^\s()]+", leaf_pattern=r"[^\s()]+")


def get_category(label: str) -> str:
    """Return NP for NP-SBJ-1 or NP=2. A tag such as -LRB- is returned unchanged."""
    return re.split(r"[-=]", label)[0] or label
