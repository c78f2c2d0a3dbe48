"""Gold labels of the task `bridging`: the type of each mention's link, and its anchor."""

from collections.abc import Iterator, Sequence

from givenness.corpora.document import Annotation
from givenness.labels.label import Label

NO_LINK = "none"
UNTYPED_LINK = "other"


def extract_bridging_labels(annotations: Sequence[Annotation], basis: str) -> Iterator[Label]:
    """Yield the bridging labels in `annotations`; none if they contain no link at all.

    A link with several types, such as `set-member;comparison-sense`, is labelled with the first.
    """
    if not any(map(_has_link, annotations)):
        return
    for row in annotations:
        if row.checked and not row.added:
            link_type = (
                (row.bridging_type.partition(";")[0] or UNTYPED_LINK) if _has_link(row) else NO_LINK
            )
            label = Label(row.doc, row.start, row.end, "bridging", link_type, basis)
            label.anchor_start, label.anchor_end = row.anchor_start, row.anchor_end
            yield label


def _has_link(annotation: Annotation) -> bool:
    return bool(annotation.bridging_type) or annotation.anchor_start is not None
