"""CoNLL-U. From CoNLL-U input, all is kept but the chains and the labels that we predict."""

from collections.abc import Iterable, Iterator
from itertools import count
from tempfile import TemporaryFile
from typing import BinaryIO

from givenness.annotator.entity_brackets import EntityEncoder
from givenness.corpora.document import Document
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.readers.conllu import ENTITY_LAYOUT_PATTERN, NEWDOC_PATTERN, split_columns
from givenness.terminal import escape_control_characters, write_lines

SUFFIXES = (".conllu",)
COPIES_INPUT = True
REPLACED_ATTRIBUTES = ("Entity", "Bridge", "SplitAnte", "Split", "_")
LAYOUT_PLACEHOLDER = "# global.Entity = ?\n"


def write_results(results: Iterable[LabelledText], stream: BinaryIO) -> None:
    """Spool the documents: a file has one `global.Entity`, and any of them can add a field."""
    encoder = EntityEncoder()
    sentence_ids: set[str] = set()
    with TemporaryFile("w+", encoding="utf-8", newline="\n") as spool:
        for result in results:
            if result.text.document.words:
                lines = _render_document(result, encoder.encode_document(result), sentence_ids)
                spool.write(escape_control_characters("\n".join(lines) + "\n", keep_bidi=True))
        spool.seek(0)
        layout = LAYOUT_PLACEHOLDER.replace("?", "-".join(encoder.layout))
        layout = escape_control_characters(layout)
        write_lines((layout if line == LAYOUT_PLACEHOLDER else line for line in spool), stream)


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
            columns = split_columns(line) if block else line.split("\t")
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
