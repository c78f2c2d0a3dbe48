"""The table of a model's predictions for the gold spans of a corpus."""

from collections.abc import Iterator
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING

from givenness.corpora.document import Document, MentionSpan
from givenness.neural.provenance import check_held_out

if TYPE_CHECKING:
    from givenness.neural.predictor import Predictor


@dataclass(slots=True)
class PredictionRow:
    """The fields from `entity` on are those of `MentionPrediction`."""

    doc: str
    start: int
    end: int
    split: str
    anchor_start: int | None
    anchor_end: int | None
    entity: int
    type: str
    subtype: str
    infstat: str
    discourse_new: bool
    unique: bool
    bridging: bool | None
    bridging_type: str | None
    p_type: float
    p_subtype: float
    p_infstat: float
    p_discourse_new: float
    p_unique: float


def predict_mention_rows(
    predictor: Predictor, documents: list[Document]
) -> Iterator[PredictionRow]:
    """Yield a row for each mention of `documents`, which must be held out from training."""
    check_held_out(documents, predictor.metadata)
    names = [field.name for field in fields(PredictionRow)]
    names = names[names.index("entity") :]
    for document, mentions in predictor.predict(map(keep_spans_only, documents), True):
        for mention in mentions:
            anchor = None if mention.anchor is None else mentions[mention.anchor]
            yield PredictionRow(
                document.id,
                mention.start,
                mention.end,
                document.split,
                anchor.start if anchor else None,
                anchor.end if anchor else None,
                *(getattr(mention, name) for name in names),
            )


def keep_spans_only(document: Document) -> Document:
    """The flag `added` comes from gold syntax, and nearly gives `old/relative` away."""
    return replace(document, mentions=[MentionSpan(m.start, m.end) for m in document.mentions])
