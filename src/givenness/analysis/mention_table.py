"""The typed table of mentions that `profile`, `sample` and `agree` share."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from operator import attrgetter
from typing import Any, get_args, get_type_hints

import numpy as np
import pandas as pd

from givenness.corpora.document import Document
from givenness.corpora.formats.spreadsheet import normalize_column_name
from givenness.corpora.mention import Mention
from givenness.errors import GivennessError
from givenness.tasks import BINARY, LABELS, format_boolean

NONE = "(none)"  # How a missing value is shown.
INFSTAT_CLASSES = {"giv": "given", "acc": "accessible", "new": "new"}
TASK_LABELS = {
    "type": LABELS["type"],
    "infstat_class": tuple(INFSTAT_CLASSES.values()),
    **LABELS,
    "bridging": BINARY,
}
SPAN_COLUMNS = ["doc", "start", "end"]
BASE_COLUMNS = (*SPAN_COLUMNS, "sentence", "speaker", "text", "entity", "checked", *TASK_LABELS)
DTYPES: dict[type, Any] = {int: "Int64", float: "float64", bool: "boolean", str: "str"}
COLUMN_TYPES: dict[str, type] = {
    name: (get_args(hint) or [hint])[0] for name, hint in get_type_hints(Mention).items()
} | {"entity": str, "checked": bool, "sample": int}  # A corpus can name its entities.


@dataclass
class MentionTable:
    """`mentions` has at least `BASE_COLUMNS`, with the types of `COLUMN_TYPES`.

    Any other column is text, and so is one in which a user typed a value of another type.
    """

    mentions: pd.DataFrame
    documents: dict[str, Document] = field(default_factory=dict)  # Those whose words are known.
    filtered_documents: set[str] = field(default_factory=set)  # Those known to lack rows.
    requires_marks: bool = False  # Whether a reviewer had to mark rows under `checked`.

    def __post_init__(self) -> None:
        for name in BASE_COLUMNS:
            if name not in self.mentions:
                self.mentions[name] = build_column(name, [None] * len(self.mentions))

    @property
    def document_ids(self) -> set[str]:
        return {*self.mentions["doc"].unique(), *self.documents}


def build_column(name: str, values: Sequence[Any]) -> Any:
    """Return `values` as an array of the column's type. None and "" are missing values."""
    if (column_type := COLUMN_TYPES.get(name, str)) is str:
        values = [None if value == "" else value for value in values]
    return pd.array(values, DTYPES[column_type])


def concatenate_tables(tables: Sequence[MentionTable]) -> MentionTable:
    """Join `tables`, which must have no document in common."""
    document_ids: set[str] = set()
    for table in tables:
        if repeated := document_ids & table.document_ids:
            raise GivennessError(f"the document '{min(repeated)}' is in two inputs; leave one out")
        document_ids |= table.document_ids
    frames = [table.mentions for table in tables] or [pd.DataFrame()]
    return MentionTable(
        pd.concat(frames, ignore_index=True),
        {doc: document for table in tables for doc, document in table.documents.items()},
        {doc for table in tables for doc in table.filtered_documents},
        any(table.requires_marks for table in tables),
    )


def resolve_column_name(name: str) -> str:
    """Return the column that a user means by `name`, such as `doc` for `Document`."""
    column = normalize_column_name(name)
    return "doc" if column == "document" else column


def check_columns(mentions: pd.DataFrame, names: Iterable[str]) -> None:
    """Raise an error if a column of `names` is missing from `mentions`."""
    for name in names:
        if name not in mentions:
            nearest = get_close_matches(name, list(mentions), 1)
            hint = f"the nearest is '{nearest[0]}'" if nearest else "give --metadata to add one"
            raise GivennessError(f"the mentions have no column '{name}'; {hint}")


def format_levels(values: pd.Series) -> pd.Series:
    """Return the names by which users know `values`, such as `true`, `3` and `NONE`."""
    codes, levels = pd.factorize(values)
    names = np.array([*map(_format_level, levels.tolist()), NONE], object)
    return pd.Series(names[codes], values.index, object)


def _format_level(value: object) -> str:
    if isinstance(value, bool):
        return format_boolean(value)
    return str(value).removesuffix(".0") if isinstance(value, float) else str(value)


def format_context(document: Document, start: int, end: int, before: int, after: int) -> str:
    """Return the span in brackets, with `before` and `after` words, and the changes of speaker."""
    first, last = max(0, start - before), min(len(document.words), end + after)
    pieces = [
        "[" * (index == start) + word.form + "]" * (index + 1 == end) + " " * word.space_after
        for index, word in enumerate(document.words[first:last], first)
    ]
    sentences, speaker = document.sentences, ""
    for index in range(bisect_right(sentences, first, key=attrgetter("end")), len(sentences)):
        if (sentence := sentences[index]).start >= last:
            break
        if sentence.speaker and sentence.speaker != speaker:
            position = max(0, sentence.start - first)
            ellipsis = "… " * (sentence.start < first)
            pieces[position] = f"{sentence.speaker}: {ellipsis}{pieces[position]}"
        speaker = sentence.speaker
    return "".join(pieces).strip()
