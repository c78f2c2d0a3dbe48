"""CoNLL-U, in both directions. `corefud` has the notation of its mentions and chains."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from givenness.corpora.document import (
    NO_HEAD,
    Annotated,
    Document,
    Sentence,
    Word,
    attach_annotations,
)
from givenness.corpora.formats.corefud import DEFAULT_FIELDS, EntityEncoder, EntityParser
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.source_text import (
    DocumentBlock,
    MultiwordToken,
    SourceText,
    detokenize_document,
)
from givenness.errors import InputError
from givenness.files import split_lines
from givenness.terminal import escape_control_characters, write_lines

NEWDOC_PATTERN = re.compile(r"#\s*newdoc(?:\s+id\s*=\s*(.*))?")
ENTITY_LAYOUT_PATTERN = re.compile(r"#\s*global\.Entity\s*=\s*(\S+)")
WORD_ID = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9})|(\.[0-9]+))?")
COLUMN_COUNT = 10
REPLACED_ATTRIBUTES = ("Entity", "Bridge", "SplitAnte", "Split", "_")
LAYOUT_PLACEHOLDER = "# global.Entity = ?\n"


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


def parse_source_text(block: DocumentBlock) -> SourceText:
    """Parse `block` without labels. The source is rebuilt from the tokens, one sentence a line."""
    parser = _BlockParser(block, with_labels=False)
    text = detokenize_document(parser.parse().document, parser.multiword_tokens)
    text.block = block
    return text


def _split_columns(line: str) -> list[str]:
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
                    sentence = Sentence(start, end, speaker, addressee)
                    sentence.starts_paragraph = "newpar" in comments or "newpar id" in comments
                    document.sentences.append(sentence)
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
                cells = _split_columns(line)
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


def write_conllu(results: Iterable[LabelledText], stream: BinaryIO) -> None:
    """Spool the documents: a file has one `global.Entity`, and any of them can add a field."""
    encoder = EntityEncoder()
    sentence_ids: set[str] = set()
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        for result in results:
            if result.text.document.words:
                lines = _render_document(result, _encode_entities(result, encoder), sentence_ids)
                spool.write(escape_control_characters("\n".join(lines) + "\n", keep_bidi=True))
        spool.seek(0)
        layout = LAYOUT_PLACEHOLDER.replace("?", "-".join(encoder.layout))
        layout = escape_control_characters(layout)
        write_lines((layout if line == LAYOUT_PLACEHOLDER else line for line in spool), stream)


def _encode_entities(result: LabelledText, encoder: EntityEncoder) -> dict[int, list[str]]:
    if not (block := result.text.block):
        return encoder.encode_document(result, [], Counter())
    parser = _BlockParser(block, with_labels=False)
    parser.parse()
    return encoder.encode_document(
        result, parser.entities.brackets, _count_empty_nodes(block.lines)
    )


def _count_empty_nodes(lines: list[str]) -> Counter[int]:
    """Count the empty nodes that precede each word index."""
    counts: Counter[int] = Counter()
    word_count = 0
    for line in lines:
        node_id = line.partition("\t")[0].strip()
        if node_id.isdecimal():
            word_count += 1
        elif "." in node_id and not node_id.startswith("#"):
            counts[word_count] += 1
    return counts


def _render_document(
    result: LabelledText, attributes_by_word: dict[int, list[str]], sentence_ids: set[str]
) -> Iterator[str]:
    block = result.text.block
    lines = [*block.lines, ""] if block else list(_generate_lines(result.text.document))
    newdoc = f"# newdoc id = {' '.join(result.doc.split())}"
    yield next(filter(NEWDOC_PATTERN.fullmatch, reversed(lines)), newdoc)
    yield LAYOUT_PLACEHOLDER.rstrip()
    word_indices, is_in_sentence = count(), False
    for line in lines:
        if line.startswith("#"):
            if not NEWDOC_PATTERN.fullmatch(line) and not ENTITY_LAYOUT_PATTERN.fullmatch(line):
                yield _make_sentence_id_unique(line, result.doc, sentence_ids)
        elif line:
            columns = _split_columns(line) if block else line.split("\t")
            is_word = columns[0].isdecimal()
            attributes = attributes_by_word.get(next(word_indices), []) if is_word else []
            if attributes or block:
                columns[-1] = _merge_misc(columns[-1], attributes)
            yield "\t".join(columns)
            is_in_sentence = True
        elif is_in_sentence:
            yield ""
            is_in_sentence = False


def _make_sentence_id_unique(comment: str, doc: str, sentence_ids: set[str]) -> str:
    """Inputs that are valid separately can share a `sent_id`, which one file must not repeat."""
    key, _, sentence_id = map(str.strip, comment[1:].partition("="))
    if key != "sent_id":
        return comment
    while sentence_id in sentence_ids:
        sentence_id = f"{_format_id_prefix(doc)}-{sentence_id}"
        comment = f"# sent_id = {sentence_id}"
    sentence_ids.add(sentence_id)
    return comment


def _merge_misc(misc: str, attributes: list[str]) -> str:
    """Insert `attributes` among the others of the MISC column, in alphabetical order."""
    items = [item for item in misc.split("|") if item.partition("=")[0] not in REPLACED_ATTRIBUTES]
    for attribute in attributes:
        later_indices = (index for index, item in enumerate(items) if item > attribute)
        items.insert(next(later_indices, len(items)), attribute)
    return "|".join(items) or "_"


def _format_id_prefix(doc: str) -> str:
    return "_".join(doc.replace("/", " ").split())  # In a `sent_id`, a slash names a zone.


def _generate_lines(document: Document) -> Iterator[str]:
    prefix, empty_columns = _format_id_prefix(document.id), "\t_" * 7
    for number, sentence in enumerate(document.sentences, 1):
        yield f"# sent_id = {prefix}-{number}"
        if sentence.speaker:
            yield f"# speaker = {' '.join(sentence.speaker.split())}"
        yield f"# text = {document.get_text(sentence.start, sentence.end)}"
        for word_id, word in enumerate(document.words[sentence.start : sentence.end], 1):
            misc = "_" if word.space_after else "SpaceAfter=No"
            yield f"{word_id}\t{word.form}{empty_columns}\t{misc}"
        yield ""
