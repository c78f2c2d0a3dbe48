"""Penn Treebank files. The noun phrases are the mentions; there are no chains and no labels."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.corpora.document import (
    MAX_NESTING,
    Annotated,
    Annotation,
    Document,
    Span,
    attach_annotations,
)
from givenness.corpora.formats.treebank import (
    UNINTELLIGIBLE,
    add_sentence,
    format_leaf,
    get_category,
    parse_tree,
)
from givenness.corpora.input_file import InputFile
from givenness.errors import InputError
from givenness.files import split_lines

if TYPE_CHECKING:
    from nltk import Tree

PATTERN = "*.[mp][rt][gb]"  # .mrg and .ptb

TOKEN = re.compile(r"[()]|[^\s()]+")
COMMENT = "*x*"  # The banner at the top of the LDC's files.
NON_WORD_LABELS = ("-NONE-", "-DFL-", "CODE")  # Traces, disfluency marks and turn codes.
CONJUNCTION_LABELS = ("CC", "CONJP")


def read(path: Path) -> Iterator[Annotated]:
    file = InputFile(path)
    document, annotations = Document(file.doc), []
    for line, brackets in _split_trees(file):
        tokens: list[str] = []
        spans: list[Span] = []
        try:
            tree = _convert_node(parse_tree(brackets), tokens, spans)
        except ValueError as error:
            raise InputError(path, line, str(error)) from None
        if tokens:
            offset = len(document.words)
            annotations += [
                Annotation(document.id, offset + start, offset + end) for start, end in spans
            ]
            add_sentence(document, tokens, tree=tree)
    yield attach_annotations(document, annotations)


def _split_trees(file: InputFile) -> Iterator[tuple[int, str]]:
    """Yield the first line number and the brackets of each tree."""
    path, depth, first_line = file.path, 0, 0
    tokens: list[str] = []
    for number, line in enumerate(split_lines(file.read_text()), 1):
        for token in [] if line.lstrip().startswith(COMMENT) else TOKEN.findall(line):
            if not depth:
                if token != "(":
                    raise InputError(path, number, f"'{token[:20]}' is outside any tree")
                first_line, tokens = number, []
            tokens.append(token)
            depth += (token == "(") - (token == ")")
            if depth > MAX_NESTING:
                cause = f"this tree is more than {MAX_NESTING} deep; is a bracket missing?"
                raise InputError(path, first_line, cause)
            if not depth:
                yield first_line, " ".join(tokens)
    if depth:
        raise InputError(path, first_line, "this tree is never closed")


def _convert_node(node: Tree, tokens: list[str], spans: list[Span]) -> str:
    """Return `node` without traces. Append its words to `tokens`, and its NPs to `spans`."""
    label, start = node.label(), len(tokens)
    if label in NON_WORD_LABELS:
        return ""
    if words := [child for child in node if isinstance(child, str)]:
        if len(node) > 1 or not label:
            raise ValueError(f"'{words[0]}' has no tag of its own; write (TAG word)")
        if words == [UNINTELLIGIBLE]:
            return ""
        tokens += words
        if label == "PRP$":
            spans.append((start, start + 1))
        return format_leaf(label, words[0])
    parts = []
    for child in node:
        child_start = len(tokens)
        parts.append(_convert_node(child, tokens, spans))
        if parts[-1] and child_start == start and _is_head_phrase(child, node):
            spans.pop()
    if len(tokens) == start:
        return ""
    if get_category(label) == "NP":
        spans.append((start, len(tokens)))
    return f"({label or 'ROOT'} {' '.join(filter(None, parts))})"


def _is_head_phrase(first: Tree, parent: Tree) -> bool:
    """In [[the roof] of the house], `first` has the same referent as `parent`."""
    return (
        get_category(first.label()) == get_category(parent.label()) == "NP"
        and not isinstance(first[-1], str)
        and first[-1].label() != "POS"
        and not any(
            child.label() in CONJUNCTION_LABELS for child in parent if not isinstance(child, str)
        )
    )
