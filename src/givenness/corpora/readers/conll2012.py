"""CoNLL-2012 (OntoNotes), and its three-column form in OntoGUM."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path
from typing import NamedTuple

from givenness.corpora.document import (
    MAX_NESTING,
    Annotated,
    Annotation,
    Document,
    attach_annotations,
)
from givenness.corpora.formats.treebank import add_sentence, build_words, format_leaf
from givenness.corpora.input_file import InputFile
from givenness.corpora.segmentation.sentences import find_sentence_ends
from givenness.errors import InputError
from givenness.files import split_lines

PATTERN = "*conll"  # OntoNotes has names such as wsj_0001.v4_gold_conll.

BEGIN = re.compile(r"#\s*begin document\b(.*)", re.IGNORECASE)
END = re.compile(r"#\s*end document\b.*", re.IGNORECASE)
PART = re.compile(r";\s*part\s+(\w+)$", re.IGNORECASE)
BRACKET = re.compile(r"\((?P<opens>\w+)(?P<single>\))?|(?P<closes>\w+)\)|\||(?P<stray>.)")
PARSE_BIT = re.compile(r"(\([^()*]+)*\*\)*")
EMPTY_CELLS = ("-", "_")
MIN_COLUMN_COUNT = 12


class Row(NamedTuple):
    line: int
    token: str
    coreference: str
    tag: str = ""
    parse_bit: str = ""
    speaker: str = ""


def read(path: Path) -> Iterator[Annotated]:
    ids: set[str] = set()
    stem = InputFile(path).doc
    for name, first_line, lines in _split_parts(path):
        document = Document(name or (f"{stem}-{len(ids) + 1}" if ids else stem))
        if document.id in ids:
            raise InputError(path, first_line, f"a second document has the id '{document.id}'")
        ids.add(document.id)
        document.genre = name.partition("/")[0] if "/" in name else ""
        sentences = _split_sentences(lines, path)
        for rows in sentences:
            add_sentence(
                document, [row.token for row in rows], rows[0].speaker, _build_tree(rows, path)
            )
        yield attach_annotations(document, _parse_mentions(document.id, sentences, path))


def _split_parts(path: Path) -> Iterator[tuple[str, int, list[tuple[int, str]]]]:
    """Yield the name, the first line number and the numbered lines of each part."""
    name, first_line = "", 0
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(map(str.strip, split_lines(InputFile(path).read_text())), 1):
        if begin := BEGIN.fullmatch(line):
            if first_line:
                break
            name, first_line, lines = _parse_name(begin[1].strip()), number, []
        elif END.fullmatch(line) and first_line:
            yield name, first_line, lines
            first_line = 0
        elif not line.startswith("#"):
            if line and not first_line:
                raise InputError(path, number, "expected '#begin document' before this line")
            lines.append((number, line))
    if first_line:
        raise InputError(path, first_line, "this document has no '#end document'")


def _parse_name(title: str) -> str:
    part = PART.search(title)
    name = title[: part.start() if part else None].strip("(); ")
    return f"{name}_{part[1]}" if name and part else name


def _split_sentences(lines: list[tuple[int, str]], path: Path) -> list[list[Row]]:
    blocks = [
        [_parse_row(number, line, path) for number, line in block]
        for has_text, block in groupby(lines, lambda numbered: bool(numbered[1]))
        if has_text
    ]
    if len(blocks) != 1 or blocks[0][0].parse_bit:
        return blocks
    ends = find_sentence_ends(build_words([row.token for row in blocks[0]]))  # OntoGUM marks none.
    return [blocks[0][start:end] for start, end in pairwise([0, *ends])]


def _parse_row(number: int, line: str, path: Path) -> Row:
    cells = line.replace("\t\t", "\t_\t").split()  # OntoGUM leaves one word empty.
    if len(cells) == 3 and cells[0].isdecimal():
        return Row(number, cells[1], cells[2])
    if len(cells) < MIN_COLUMN_COUNT:
        cause = f"expected number, word and chains, or {MIN_COLUMN_COUNT} or more columns"
        raise InputError(path, number, f"{cause}; found {len(cells)}")
    token = cells[3][1:] if cells[3] in ("/.", "/?", "/-") else cells[3]  # Marks in transcripts.
    parse_bit, speaker = (
        "" if cells[column] in EMPTY_CELLS else cells[column] for column in (5, 9)
    )
    return Row(number, token, cells[-1], cells[4], parse_bit, speaker)


def _build_tree(rows: list[Row], path: Path) -> str:
    if all(row.parse_bit in ("", "*") for row in rows):
        return ""
    depth = 0
    for row in rows:
        if not PARSE_BIT.fullmatch(row.parse_bit):
            raise InputError(path, row.line, f"'{row.parse_bit}' is not a parse bit like (NP*)")
        depth += row.parse_bit.count("(")
        if depth > MAX_NESTING:
            raise InputError(path, row.line, f"the tree is more than {MAX_NESTING} deep")
        depth -= row.parse_bit.count(")")
        if depth < 0 or (depth == 0) != (row is rows[-1]):
            raise InputError(path, row.line, "the tree does not close where the sentence ends")
    bits = (row.parse_bit.replace("(", " (").partition("*") for row in rows)
    return "".join(
        f"{opening} {format_leaf(row.tag, row.token)}{closing}"
        for row, (opening, _, closing) in zip(rows, bits, strict=True)
    ).strip()


def _parse_mentions(doc: str, sentences: list[list[Row]], path: Path) -> Iterator[Annotation]:
    open_brackets: dict[str, list[tuple[int, int]]] = defaultdict(list)
    depth = 0
    for index, row in enumerate(row for rows in sentences for row in rows):
        for bracket in BRACKET.finditer("" if row.coreference in EMPTY_CELLS else row.coreference):
            entity = bracket["opens"] or bracket["closes"]
            if bracket["stray"]:
                raise InputError(path, row.line, f"cannot read the chains '{row.coreference}'")
            if bracket["opens"]:
                open_brackets[entity].append((index, row.line))
                if (depth := depth + 1) > MAX_NESTING:
                    raise InputError(path, row.line, f"mentions nest more than {MAX_NESTING} deep")
            if bracket["single"] or bracket["closes"]:
                if not open_brackets[entity]:
                    raise InputError(path, row.line, f"entity {entity} is closed but not opened")
                depth -= 1
                yield Annotation(doc, open_brackets[entity].pop()[0], index + 1, entity)
    for entity, stack in open_brackets.items():
        if stack:
            raise InputError(path, stack[0][1], f"entity {entity} is never closed")
