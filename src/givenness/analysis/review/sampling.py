"""Draws the rows of a label table that a person should check."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from operator import itemgetter
from typing import get_args, get_type_hints

import numpy as np
import pandas as pd

from givenness.analysis.filters import parse_numbers
from givenness.analysis.mention_table import TASK_LABELS, check_columns, format_context
from givenness.corpora.formats.label_table import LabelTable
from givenness.corpora.formats.spreadsheet import Row
from givenness.corpora.mention import Mention
from givenness.errors import GivennessError
from givenness.tasks import BINARY

SAMPLE_COLUMNS = ["sample", "checked", "preceding_text"]
PRECEDING_WORDS, FOLLOWING_WORDS = 80, 8
# The cells that hold a label, or from which one can be inferred.
LABEL_COLUMNS = {*TASK_LABELS, "entity", "bridging_type", "chain_position", "checked"}
LABEL_PREFIXES = ("p_", "antecedent_", "anchor_")
CONFIDENCE_TASKS = [task for task in TASK_LABELS if task != "infstat_class"]
NUMBER_TYPES = {
    name: number_type
    for name, hint in get_type_hints(Mention).items()
    for number_type in {hint, *get_args(hint)} & {int, float}
}

type MentionKey = tuple[str, int, int]


def draw_sample(
    candidates: pd.DataFrame, size: int, seed: int, confidence_task: str | None = None
) -> list[MentionKey]:
    """Return up to `size` of `candidates`, in their order.

    They are drawn at random or, with `confidence_task`, are those whose label for that task is
    least probable.
    """
    indices = np.random.default_rng(seed).permutation(len(candidates))
    if confidence_task:
        check_columns(candidates, [f"p_{confidence_task}"])
        confidence = parse_numbers(candidates[f"p_{confidence_task}"]).to_numpy()[indices]
        if TASK_LABELS[confidence_task] == BINARY:  # The column is the probability of true.
            is_true = (candidates[confidence_task] == "true").to_numpy()[indices]
            confidence = np.where(is_true, confidence, 1 - confidence)
        if not (known_count := np.isfinite(confidence).sum()):
            raise GivennessError(f"no selected row has a value for p_{confidence_task}")
        indices = indices[np.argsort(confidence, kind="stable")[:known_count]]
    rows = candidates.iloc[np.sort(indices[:size])]
    return [(doc, int(start), int(end)) for doc, start, end in rows[["doc", "start", "end"]].values]


def build_sample_rows(
    table: LabelTable, sample: Sequence[MentionKey], blind: bool
) -> Iterator[Sequence[object]]:
    """Yield the header, the rows of `sample`, and then all other rows of `table`.

    The other rows keep the text and the chains whole, so the result can replace `table`.
    """
    names = [*SAMPLE_COLUMNS, *(n for n in table.columns if n and n not in SAMPLE_COLUMNS)]
    yield names
    numbers = {key: number for number, key in enumerate(sample, 1)}
    defaults = dict.fromkeys(set(SAMPLE_COLUMNS) - set(table.columns), "")
    rows: list[tuple[int, int, Row]] = [
        (len(sample) + 1, line, cells | defaults | {"sample": ""})
        for line, cells in table.text_rows
    ]
    for row in table.rows:
        annotation = row.annotation
        key = doc, start, end = annotation.doc, annotation.start, annotation.end
        cells = row.cells | {**defaults, "doc": doc, "sample": "", "preceding_text": ""}
        if key in numbers:
            cells["sample"] = str(numbers[key])
            if document := table.documents.get(doc):
                context = format_context(document, start, end, PRECEDING_WORDS, FOLLOWING_WORDS)
                cells["preceding_text"] = context
        rows.append((numbers.get(key, len(sample) + 1), row.line, cells))
    rows.sort(key=itemgetter(0, 1))
    get_cells = itemgetter(*names)
    columns = zip(*(get_cells(cells) for _, _, cells in rows), strict=True)
    converted_columns = [
        [None] * len(rows) if blind and _reveals_label(name) else _restore_types(name, column)
        for name, column in zip(names, columns, strict=True)
    ]
    yield from zip(*converted_columns, strict=True)


def _reveals_label(column: str) -> bool:
    return column in LABEL_COLUMNS or column.startswith(LABEL_PREFIXES)


def _restore_types(name: str, cells: Sequence[str]) -> list[object]:
    """Convert the `cells` of a numeric column, so that a workbook sorts them as numbers."""
    if number_type := int if name == "sample" else NUMBER_TYPES.get(name):
        return list(map(cache(partial(_parse_number, number_type)), cells))
    return [cell or None for cell in cells]


def _parse_number(number_type: type, cell: str) -> object:
    with suppress(ValueError):
        return number_type(cell.replace(",", ".") if number_type is float else cell)
    return cell or None
