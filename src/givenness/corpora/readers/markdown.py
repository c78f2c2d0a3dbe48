"""Markdown, one document a file. Character offsets index the file, markup included."""

import re
from collections.abc import Iterator
from itertools import accumulate, groupby
from typing import TYPE_CHECKING

from givenness.corpora.formats.spreadsheet import normalize_column_name
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.plain_text import TableTurns, segment_text
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.segmentation.line_wrapping import PARAGRAPH_SEPARATOR
from givenness.corpora.segmentation.masking import (
    MASK,
    NOT_LINE_BREAK,
    mask_front_matter,
    mask_match,
)
from givenness.corpora.source_text import SourceText
from givenness.corpora.transcripts.turn_tables import find_columns

if TYPE_CHECKING:
    from markdown_it.token import Token

SUFFIXES = (".md", ".markdown")
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n|\Z)")
VISIBLE_CHARACTER = re.compile(r"\S")
_TARGET = r"\](?:\((?:[^()]|\([^()]*\))*+\)|\[[^][]*\])?"
LINK_END = re.compile(rf"{_TARGET}|>")
IMAGE = re.compile(rf"!\[[^]]*{_TARGET}")
FOOTNOTE_LABEL = re.compile(r"\[\^[\w-]+\]:?")
# `[Ann]: Yes.` has the form of a link definition, but has no address.
BRACKETED_LABEL = re.compile(r"(?<![^\r\n])( *)\[([^][\r\n]+)\](?=:(?!\s*\S*(?:[/#@]|\.\w)))")
PLACEHOLDER = re.compile(r"<(?!BR>)([A-Z][A-Z\d_ -]+)>")


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    yield Record(file.doc, "markdown", file.read_text(), file.origin)


def parse_record(record: Record, options: InputOptions) -> SourceText:
    source, turns = str(record.content), dict[int, tuple[str, str]]()
    masked = mask_markdown(source, None if options.transcript is False else turns)
    return segment_text(source, record.doc, options.transcript, options.speakers, masked, turns)


def mask_markdown(source: str, turns: TableTurns | None = None) -> str:
    """Return `source` with markup, fenced code, images, data tables and front matter masked.

    If `turns` is given, the labels of a table of turns are masked too, and added to it.
    """
    from markdown_it import MarkdownIt  # Slow to import, and rarely needed.

    text = FOOTNOTE_LABEL.sub(mask_match, mask_front_matter(source))
    text = BRACKETED_LABEL.sub(rf"\1{MASK}\2{MASK}", text)
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    tokens = _select_prose(parser.disable(["code", "text_join"]).parse(text), turns is not None)
    line_starts = [0, *accumulate(map(len, LINE.findall(text)))]
    characters = list(VISIBLE_CHARACTER.sub(MASK, text))
    for lines, cells in groupby(tokens, lambda token: token.map or [0, 0]):
        start, end = line_starts[lines[0]], line_starts[lines[1]]
        if start:  # A list item or a heading need not follow a blank line.
            characters[start - 1] = PARAGRAPH_SEPARATOR
        for index, cell in enumerate(cells):  # Only a table row has several.
            first_line = cell.content.partition("\n")[0].rstrip()
            start = max(start, text.find(first_line, start, end))
            if "turn" in cell.meta and turns is not None:
                turns[line_starts[lines[0]]] = cell.meta["turn"]
            if cell.meta.get("is_label"):
                start += len(first_line)
                continue
            if index and first_line:
                characters[start - 1] = "\t"
            for offset, content in _locate_inline(cell.children or [], text, start, end):
                characters[offset : (start := offset + len(content))] = content
    return "".join(characters)


def _select_prose(tokens: list[Token], finds_turns: bool) -> Iterator[Token]:
    """Yield the inline tokens. A table counts if it has turns, or if most rows have a sentence."""
    rows: list[list[Token]] = []
    for token in tokens:
        if token.type == "tr_open":
            rows.append([])
        elif token.type == "inline" and rows:
            rows[-1].append(token)
        elif token.type == "inline":
            yield token
        elif token.type == "table_close":
            (header, *body), rows = rows, []
            count = sum(any(cell.content.endswith((".", "?", "!")) for cell in row) for row in body)
            if (finds_turns and _mark_turns(header, body)) or 2 * count > len(body):
                yield from (cell for row in body for cell in row)


def _mark_turns(header: list[Token], body: list[list[Token]]) -> bool:
    """If `header` is that of a table of turns, note each row's speaker and time in its tokens."""
    names, speaker = [normalize_column_name(cell.content) for cell in header], ""
    if not {"speaker", "text"} <= set(columns := find_columns(names, {})):
        return False
    for row in body:
        cells = {name: cell.content.strip("*_`: ") for name, cell in zip(names, row, strict=True)}
        speaker = cells[columns["speaker"]] or speaker
        times = [cells[columns[role]] for role in ("start", "end") if role in columns]
        row[0].meta["turn"] = speaker, "-".join(filter(None, times))
        for name, cell in zip(names, row, strict=True):
            cell.meta["is_label"] = name != columns["text"]
    return True


def _locate_inline(
    tokens: list[Token], text: str, start: int, end: int
) -> Iterator[tuple[int, str]]:
    """Yield (offset in `text`, replacement) for the words of `tokens`, which have no offsets."""
    for token in tokens:
        if token.type in ("link_close", "image"):
            if match := (IMAGE if token.type == "image" else LINK_END).search(text, start, end):
                start = match.end()
                yield match.start(), NOT_LINE_BREAK.sub(MASK, match[0])
        elif token.type in ("text", "text_special", "code_inline", "html_inline"):
            is_special = token.type == "text_special"  # An escape or a character reference.
            for literal in [token.markup] if is_special else token.content.split():
                if (offset := text.find(literal, start, end)) >= 0:
                    start = offset + len(literal)
                    if is_special:
                        yield offset, token.content.rjust(len(literal), MASK)
                    elif token.type != "html_inline" or _is_placeholder(token.content, text):
                        yield offset, literal
                    elif literal.lower().startswith("<br"):
                        yield offset, " "


def _is_placeholder(tag: str, text: str) -> bool:
    return bool(PLACEHOLDER.fullmatch(tag)) and f"</{tag[1:]}" not in text
