"""CoNLL-U, with mentions and chains in CorefUD's notation."""

import re
from collections.abc import Iterator
from pathlib import Path

from givenness.corpora.document import (
    NO_HEAD,
    Annotated,
    Document,
    Sentence,
    Word,
    attach_annotations,
)
from givenness.corpora.formats.corefud import DEFAULT_FIELDS, Bracketed, EntityParser
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import check_length
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record
from givenness.corpora.source_text import (
    DocumentBlock,
    MultiwordToken,
    SourceText,
    detokenize_document,
)
from givenness.errors import InputError
from givenness.files import split_lines

PATTERN = "*.conllu"
SUFFIXES = (".conllu",)

OPENING = re.compile(r"(?:\s*+#[^\r\n]*+)*+\s*+1(?:-\d+)?(?:\t[^\t\n]*+){9}")
NEWDOC_PATTERN = re.compile(r"#\s*newdoc(?:\s+id\s*=\s*(.*))?")
ENTITY_LAYOUT_PATTERN = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
WORD_ID = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9})|(\.[0-9]+))?")
COLUMN_COUNT = 10


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read(path: Path) -> Iterator[Annotated]:
    file, ids = InputFile(path), set()
    for block in split_blocks(file.read_text(), path, file.doc):
        if block.id in ids:
            raise InputError(path, block.first_line, f"a second document has the id '{block.id}'")
        ids.add(block.id)
        yield parse_block(block)


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    text = file.read_text()
    if options.use_gold_spans and text.strip() and "Entity" not in text:
        raise InputError(
            file.origin, None, "--mentions given needs CoNLL-U with `Entity=` brackets"
        )
    for block in split_blocks(text, file.origin, file.doc):
        content = "\n".join(block.lines).rstrip()
        yield Record(block.id, "conllu", content, file.origin, block.first_line, block.layout)


def parse_record(record: Record, options: InputOptions) -> SourceText:
    """Parse without labels. The source is rebuilt from the tokens, with one sentence a line."""
    origin, lines = record.origin or record.doc, str(record.content).split("\n")
    block = DocumentBlock(origin, record.doc, record.line or 1, record.file_context, lines)
    parser = _BlockParser(block, with_labels=False)
    text = detokenize_document(parser.parse().document, parser.multiword_tokens)
    check_length(record, len(text.source))
    text.block = block
    return text


def split_blocks(text: str, source: Path | str, default_id: str) -> Iterator[DocumentBlock]:
    """Yield the documents of `text`. One without an id is `default_id`, then `default_id-2`."""
    lines = list(map(str.strip, split_lines(text)))
    doc, layout, start, block_count = default_id, DEFAULT_FIELDS, 0, 1
    has_words, previous_index, comments_start, previous_layout = False, -1, 0, layout
    for index in [index for index, line in enumerate(lines) if line[:1] == "#"]:
        if index > previous_index + 1:
            has_words = has_words or any(lines[previous_index + 1 : index])
            comments_start, previous_layout = index, layout
        previous_index = index
        if newdoc := NEWDOC_PATTERN.fullmatch(lines[index]):
            if has_words:  # The comments just before `# newdoc` belong to the new document.
                yield DocumentBlock(
                    source, doc, start + 1, previous_layout, lines[start:comments_start]
                )
                start, block_count, has_words = comments_start, block_count + 1, False
                doc = f"{default_id}-{block_count}"
            doc = newdoc[1] or doc
        elif declaration := ENTITY_LAYOUT_PATTERN.fullmatch(lines[index]):
            layout = declaration[1]
    yield DocumentBlock(source, doc, start + 1, layout, lines[start:])


def parse_block(block: DocumentBlock, with_labels: bool = True) -> Annotated:
    return _BlockParser(block, with_labels).parse()


def parse_brackets(block: DocumentBlock) -> list[Bracketed]:
    """Return the mentions of `block` with their fields and parts, as they are written."""
    parser = _BlockParser(block, with_labels=False)
    parser.parse()
    return parser.entities.mentions


def split_columns(line: str) -> list[str]:
    cells = line.split("\t")
    return [cell.strip(" ") for cell in cells] if " " in line else cells


class _BlockParser:
    def __init__(self, block: DocumentBlock, with_labels: bool) -> None:
        self.block, self.document = block, Document(block.id)
        self.entities = EntityParser(block.id, block.layout, with_labels)
        self.multiword_tokens: list[MultiwordToken] = []

    def parse(self) -> Annotated:
        document = self.document
        comments: dict[str, str] = {}
        rows: list[tuple[int, str]] = []
        for number, line in enumerate([*self.block.lines, ""], self.block.first_line):
            if line[:1] == "#":
                key, _, value = line[1:].partition("=")
                comments[key.strip()] = value.strip()
            elif line:
                rows.append((number, line))
            elif rows:
                start = len(document.words)
                self._add_words(rows)
                if (end := len(document.words)) > start:
                    speaker, addressee = comments.get("speaker", ""), comments.get("addressee", "")
                    document.sentences.append(Sentence(start, end, speaker, addressee))
                document.genre = comments.get("meta::genre", document.genre)
                comments, rows = {}, []
        if unclosed := self.entities.find_unclosed():
            entity, number = unclosed
            raise InputError(self.block.source, number, f"entity {entity} is never closed")
        return attach_annotations(document, self.entities.build_annotations(document))

    def _add_words(self, rows: list[tuple[int, str]]) -> None:
        """Parse the numbered lines of one sentence."""
        words = self.document.words
        start = len(words)
        word_lines: list[int] = []
        tokens: list[tuple[MultiwordToken, bool]] = []
        for number, line in rows:
            try:
                cells = split_columns(line)
                if len(cells) != COLUMN_COUNT:
                    raise ValueError(f"expected 10 columns separated by tabs, found {len(cells)}")
                misc = {} if cells[9] == "_" else _parse_attributes(cells[9])
                space_after, index = misc.get("SpaceAfter") != "No", len(words)
                if cells[0] == str(index - start + 1):
                    words.append(_parse_word(cells, start, space_after))
                    word_lines.append(number)
                elif not (word_id := WORD_ID.fullmatch(cells[0])):
                    raise ValueError(f"'{cells[0]}' is not a word number")
                elif word_id[2]:
                    token = MultiwordToken(index, start + int(word_id[2]), cells[1])
                    tokens.append((token, space_after))
                    continue
                elif not word_id[3]:
                    cause = f"expected word {index - start + 1}, found {cells[0]}"
                    raise ValueError(f"{cause}; is a line missing?")
                if misc:
                    self.entities.add_attributes(misc, index, len(words), number)
            except ValueError as error:
                raise InputError(self.block.source, number, str(error)) from None
        for token, space_after in tokens:
            self._add_token(token, space_after)
        heads = [word.head for word in words[start:]]
        if heads.count(NO_HEAD) < len(heads):
            _check_tree(heads, start, word_lines, self.block.source)

    def _add_token(self, token: MultiwordToken, space_after: bool) -> None:
        words = self.document.words[token.start : token.end]
        previous_end = self.multiword_tokens[-1].end if self.multiword_tokens else 0
        if not words or token.start < previous_end:
            return
        is_concatenation = token.form in ("", "_", "".join(word.form for word in words))
        for word in words:
            word.space_after = not is_concatenation
        words[-1].space_after = space_after
        if not is_concatenation:
            self.multiword_tokens.append(
                MultiwordToken(token.start, token.start + len(words), token.form)
            )


def _parse_attributes(cell: str) -> dict[str, str]:
    return dict(item.partition("=")[::2] for item in cell.split("|"))


def _parse_word(cells: list[str], sentence_start: int, space_after: bool) -> Word:
    if not cells[1]:
        raise ValueError("the word has no form")
    if cells[2:8].count("_") == 6:
        return Word(cells[1], space_after)
    lemma, upos, xpos, feats, head, deprel = ["" if cell == "_" else cell for cell in cells[2:8]]
    if head and not (head.isdecimal() and len(head) < 10):
        raise ValueError(f"the head '{head}' is not a word number")
    head_index = sentence_start + int(head) - 1 if head and int(head) else NO_HEAD
    return Word(cells[1], space_after, lemma, upos, xpos, feats, head_index, deprel)


def _check_tree(heads: list[int], start: int, lines: list[int], source: Path | str) -> None:
    """Raise `InputError` if `heads`, of the sentence at `start`, leave it or form a cycle."""
    first_visits: dict[int, int] = {}
    for origin in range(len(heads)):
        index = origin
        while index >= 0 and index not in first_visits:
            first_visits[index] = origin
            if heads[index] - start >= len(heads):
                raise InputError(source, lines[index], "the head lies outside the sentence")
            index = heads[index] - start
        if first_visits.get(index) == origin:
            raise InputError(source, lines[index], "the heads form a cycle")
