"""The labels that this project adds to GUM."""

import csv
import warnings
from collections.abc import Iterator
from pathlib import Path

from givenness.corpora.document import Annotated, Annotation, Document
from givenness.files import RESOURCE_DIRECTORY, read_text
from givenness.labels.derive import SubtypeDeriver
from givenness.labels.label import Label
from givenness.tables import group_rows

STANDOFF_DIRECTORY = RESOURCE_DIRECTORY / "labels"
STANDOFF_VIEWS = {
    "gum_generic": "main",
    "gum_unique": "main",
    "gum_subtype": "model",
    "gum_subtype_repeat": "repeat",
}


def build_gum_labels(documents: list[Document], annotations: list[Annotation]) -> Iterator[Label]:
    """Yield the standoff labels and the derived subtypes."""
    standoff_labels = (
        label
        for name, view in STANDOFF_VIEWS.items()
        for label in read_standoff(STANDOFF_DIRECTORY / f"{name}.tsv", view)
    )
    labels_by_document = group_rows(standoff_labels, lambda label: label.doc)
    annotations_by_document = group_rows(annotations, lambda annotation: annotation.doc)
    for document in documents:
        source = Annotated(document, annotations_by_document.get(document.id, []))
        document_labels = _check_alignment(document, labels_by_document.get(document.id, []))
        yield from (label for label in document_labels if label.task != "generic")
        generic = {
            (label.start, label.end): label.label == "true"
            for label in document_labels
            if label.task == "generic"
        }
        deriver = SubtypeDeriver(source, generic)
        for index, mention in enumerate(document.mentions):
            derived = deriver.derive_subtype(index)
            label = Label(
                document.id, mention.start, mention.end, "subtype", derived.subtype, derived.basis
            )
            label.anchor_start, label.anchor_end = derived.anchor or (None, None)
            yield label


def read_standoff(path: Path, view: str = "main") -> Iterator[Label]:
    """Yield the labels in `path` under `view`. Each column after `end` is a task."""
    for row in csv.DictReader(read_text(path).splitlines(), delimiter="\t"):
        doc, start, end = row.pop("doc"), int(row.pop("start")), int(row.pop("end"))
        for task, label in row.items():
            yield Label(doc, start, end, task, label, "model", view)


def _check_alignment(document: Document, labels: list[Label]) -> list[Label]:
    """Return `labels`, or none of them if one is not on a mention of `document`.

    In another version of GUM the word indices may have shifted, and then a span that still
    matches a mention may match the wrong one.
    """
    spans = {(mention.start, mention.end) for mention in document.mentions}
    if all((label.start, label.end) in spans for label in labels):
        return labels
    warnings.warn(
        f"{document.id} differs from GUM V12.2, so it gets no standoff labels", stacklevel=2
    )
    return []
