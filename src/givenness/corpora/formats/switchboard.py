"""The words and trees of a Switchboard dialogue, from NXT's terminals and syntax layers."""

import re
from dataclasses import dataclass, field
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.corpora.document import MAX_NESTING, Document, Span
from givenness.corpora.formats.nite import NITE, get_key, read_layer, resolve_pointer
from givenness.corpora.formats.treebank import (
    UNINTELLIGIBLE,
    add_sentence,
    escape_token,
    format_leaf,
)
from givenness.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

SPEAKERS = ("A", "B")
SENTENCE_ID = re.compile(r"s([0-9]{1,9})(?:_\w+)?")


def get_layer_path(directory: Path, dialogue: str, speaker: str, layer: str) -> Path:
    return directory / layer / f"{dialogue}.{speaker}.{layer}.xml"


@dataclass
class Side:
    """The terminals of one speaker."""

    speaker: str
    syntax_path: Path
    terminals: list[tuple[str, Element]]
    indices: dict[str, int]
    used_indices: set[int] = field(default_factory=set)


class Transcript:
    """Both sides in order, without traces, silences or reparanda."""

    def __init__(self, directory: Path, dialogue: str) -> None:
        self.document = Document(dialogue, genre="conversation")
        self.spans: dict[str, Span] = {}  # Empty for a node that was left out.
        self._tokens: list[str] = []
        parses = [
            item for speaker in SPEAKERS for item in _read_parses(directory, dialogue, speaker)
        ]
        for _, side, parse in sorted(parses, key=itemgetter(0)):
            tree = self._convert_phrase(side, parse, depth=1, is_fluent=True)
            if self._tokens:
                add_sentence(self.document, self._tokens, side.speaker, tree)
            self._tokens = []

    def _count_words(self) -> int:
        return len(self.document.words) + len(self._tokens)

    def _convert_phrase(self, side: Side, node: Element, depth: int, is_fluent: bool) -> str:
        if depth > MAX_NESTING:
            raise InputError(side.syntax_path, None, f"a tree is more than {MAX_NESTING} deep")
        start, parts = self._count_words(), []
        is_fluent = is_fluent and node.get("cat") != "EDITED"
        for child in node:
            if child.tag == "nt":
                parts.append(self._convert_phrase(side, child, depth + 1, is_fluent))
            elif child.tag == f"{NITE}child":
                parts += [
                    self._convert_leaf(*terminal, is_fluent)
                    for terminal in _resolve_terminals(side, child)
                ]
        self.spans[get_key(node, side.syntax_path)] = start, self._count_words()
        if self._count_words() == start:
            return ""
        label = escape_token("-".join(filter(None, (node.get("cat"), node.get("subcat")))))
        return f"({label or 'ROOT'} {' '.join(filter(None, parts))})"

    def _convert_leaf(self, name: str, terminal: Element, is_fluent: bool) -> str:
        start, (token, tag) = self._count_words(), _parse_terminal(terminal)
        if is_fluent and token:
            self._tokens.append(token)
        self.spans[name] = start, self._count_words()
        return format_leaf(tag, token) if is_fluent and token else ""


def _read_parses(directory: Path, dialogue: str, speaker: str) -> list[tuple[int, Side, Element]]:
    """Return the parses of `speaker` with their numbers. Both speakers share one numbering."""
    terminals_path = get_layer_path(directory, dialogue, speaker, "terminals")
    syntax_path = get_layer_path(directory, dialogue, speaker, "syntax")
    terminals = [
        (get_key(terminal, terminals_path), terminal) for terminal in read_layer(terminals_path)
    ]
    side = Side(speaker, syntax_path, terminals, {name: n for n, (name, _) in enumerate(terminals)})
    parses = []
    for parse in read_layer(syntax_path).findall("parse"):
        if not (number := SENTENCE_ID.fullmatch(name := parse.get(f"{NITE}id", ""))):
            raise InputError(syntax_path, None, f"a parse has the id '{name}', not one such as s12")
        parses.append((int(number[1]), side, parse))
    return parses


def _resolve_terminals(side: Side, child: Element) -> list[tuple[str, Element]]:
    first, last = resolve_pointer(child, side.syntax_path)
    if side.indices.get(first, len(side.terminals)) > side.indices.get(last, -1):
        raise InputError(side.syntax_path, None, f"the terminals layer lacks {child.get('href')}")
    indices = range(side.indices[first], side.indices[last] + 1)
    if not side.used_indices.isdisjoint(indices):
        raise InputError(side.syntax_path, None, f"two phrases contain {child.get('href')}")
    side.used_indices.update(indices)
    return side.terminals[indices.start : indices.stop]


def _parse_terminal(terminal: Element) -> tuple[str, str]:
    if terminal.tag == "punc":
        mark = (terminal.text or "").strip()
        return mark, "." if mark in (".", "?", "!") else ","
    if terminal.tag == "word":  # The treebank puts ^ before the tag of a mistranscribed word.
        tag = terminal.get("pos", "").rpartition("^")[2].strip()
        token = terminal.get("orth", "").strip()
        return "" if token.lower() == UNINTELLIGIBLE.lower() else token, tag or "XX"
    return "", ""
