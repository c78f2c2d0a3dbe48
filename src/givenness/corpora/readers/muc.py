"""The coreference keys of MUC-6 and MUC-7, with the user's ±unique labels in a second file."""

from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from givenness.corpora.document import Annotated, Annotation, Document, Sentence, attach_annotations
from givenness.corpora.formats.corefud import BOOLEANS
from givenness.corpora.formats.corrections import parse_integer
from givenness.corpora.formats.links import find_entities
from givenness.corpora.formats.sgml import Coref, Story, read_stories
from givenness.corpora.formats.spreadsheet import read_sheet
from givenness.corpora.input_file import InputFile, strip_compression_suffix
from givenness.corpora.segmentation.sentences import find_sentence_ends
from givenness.corpora.segmentation.span_alignment import tokenize_with_spans
from givenness.errors import InputError

PATTERN = "*.sgm*"

REQUIRED_COLUMNS = ("doc", "start", "end", "unique")


def companions(path: Path) -> list[Path]:
    label_path = strip_compression_suffix(path).with_suffix(".tsv")
    return [label_path] if label_path.is_file() else []


def read(path: Path) -> Iterator[Annotated]:
    documents: dict[str, Annotated] = {}
    for story in read_stories(path):
        doc = story.id or f"{InputFile(path).doc}-{len(documents) + 1}"
        if doc in documents:
            raise InputError(path, story.line, f"a second document has the id '{doc}'")
        documents[doc] = _convert_story(Document(doc, genre="news"), story, path)
    for label_path in companions(path):
        _add_labels(documents, label_path)
    return (attach_annotations(a.document, a.annotations) for a in documents.values())


def _convert_story(document: Document, story: Story, path: Path) -> Annotated:
    entities = _resolve_chains([coref for block in story.blocks for coref in block.corefs], path)
    annotations = []
    for block in story.blocks:
        offset = len(document.words)
        words, spans = tokenize_with_spans(block.text, [(c.start, c.end) for c in block.corefs])
        document.words += words
        for start, end in pairwise([0, *find_sentence_ends(words)]):
            document.sentences.append(Sentence(offset + start, offset + end))
        for coref, (start, end) in zip(block.corefs, spans, strict=True):
            if start == end:
                raise InputError(path, coref.line, f"the COREF {coref.id} has no words")
            entity = entities[coref.id]
            annotations.append(Annotation(document.id, offset + start, offset + end, entity))
    return attach_annotations(document, annotations)


def _resolve_chains(corefs: list[Coref], path: Path) -> dict[str, str]:
    by_id: dict[str, Coref] = {}
    for coref in corefs:
        if by_id.setdefault(coref.id, coref) is not coref:
            raise InputError(path, coref.line, f"a second COREF has the ID {coref.id}")
    for coref in corefs:
        if unknown := [ref for ref in coref.refs if ref not in by_id]:
            raise InputError(path, coref.line, f"no COREF of this DOC has the ID {unknown[0]}")
    return find_entities(by_id, [(coref.id, ref) for coref in corefs for ref in coref.refs])


def _add_labels(documents: dict[str, Annotated], path: Path) -> None:
    """Apply the labels at `path`. A labelled span that MUC does not mark becomes a singleton."""
    by_span = {(a.doc, a.start, a.end): a for item in documents.values() for a in item.annotations}
    for line, label in _read_labels(path):
        doc, start, end = label.doc, label.start, label.end
        if doc not in documents:
            raise InputError(path, line, f"the SGML file has no document '{doc}'")
        if not start < end <= (length := len(documents[doc].document.words)):
            raise InputError(path, line, f"{start} to {end} is no span of {doc}'s {length} words")
        annotation = by_span.setdefault((doc, start, end), label)
        if annotation is label:
            label.entity = f"{start} {end}"
            documents[doc].annotations.append(label)
        elif annotation.unique is not None:
            raise InputError(path, line, "an earlier line labels the same span")
        annotation.unique, annotation.time = label.unique, label.time


def _read_labels(path: Path) -> Iterator[tuple[int, Annotation]]:
    for line, row in read_sheet(InputFile(path), REQUIRED_COLUMNS).rows:
        labels = {
            task: BOOLEANS.get(row[task].lower()) for task in ("unique", "time") if task in row
        }
        try:
            if invalid := [task for task, label in labels.items() if label is None]:
                raise ValueError(f"{invalid[0]} must be true or false, got '{row[invalid[0]]}'")
            span = parse_integer(row, "start"), parse_integer(row, "end")
        except ValueError as error:
            raise InputError(path, line, str(error)) from None
        yield line, Annotation(row["doc"], *span, unique=labels["unique"], time=labels.get("time"))
