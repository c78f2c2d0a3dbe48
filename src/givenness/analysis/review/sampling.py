"""Draws the mentions that a person should check, and builds the table in which to do so."""

import re
from typing import BinaryIO, NamedTuple

import numpy as np
import pandas as pd

from givenness.analysis.filters import parse_numbers
from givenness.analysis.mention_table import (
    TASK_LABELS,
    MentionTable,
    check_columns,
    format_context,
)
from givenness.analysis.review.design import (
    LEAST_CONFIDENT,
    RANDOM,
    RANDOM_UNCHECKED,
    SampleDesign,
    compute_population_digest,
)
from givenness.analysis.selection import Selection
from givenness.corpora.formats.excerpts import build_excerpts
from givenness.corpora.formats.spreadsheet import write_table
from givenness.errors import GivennessError
from givenness.tasks import BINARY

PRECEDING_WORDS, FOLLOWING_WORDS, CONTEXT_WORDS = 80, 8, 6
REVIEW_TASKS = [task for task in TASK_LABELS if task != "infstat_class"]
# The cells that hold a label, or from which one can be inferred.
LABEL_COLUMNS = {*TASK_LABELS, "entity", "entity_type", "bridging_type", "checked"}
LABEL_COLUMNS |= {"chain_position", "persistence"}
LABEL_PREFIXES = ("p_", "antecedent_", "anchor_")
TYPE_CHECKSUM = re.compile(r"^(w[0-9]+/[0-9]+/)[0-9a-f]*")  # In a cell under `words`.


class Sample(NamedTuple):
    rows: pd.Index  # Of the mention table, in the order in which to check them.
    design: SampleDesign
    is_blind: bool


def draw_sample(
    selection: Selection,
    size: int,
    seed: int,
    confidence_task: str | None = None,
    is_blind: bool = False,
) -> Sample:
    """Draw up to `size` mentions: those least probable for `confidence_task`, or random ones.

    Random ones stay in random order, so that the first rows alone are a random sample too.
    """
    candidates, method = selection.mentions, RANDOM
    if selection.requires_marks and not is_blind and candidates["checked"].any():
        candidates, method = candidates[~candidates["checked"]], RANDOM_UNCHECKED
    if candidates.empty:
        raise GivennessError("no selected mention is left to check")
    # The draw must not depend on the order of the input's rows.
    candidates = sort_in_reading_order(candidates)
    indices = np.random.default_rng(seed).permutation(len(candidates))
    if confidence_task:
        confidence = _compute_confidence(candidates, confidence_task)[indices]
        order = np.argsort(confidence, kind="stable")[: np.isfinite(confidence).sum()]
        indices, method = np.sort(indices[order][:size]), LEAST_CONFIDENT
    rows = candidates.index[indices[:size]]
    hidden = [c.column for c in selection.conditions if is_blind and reveals_label(c.column)]
    conditions = tuple(c for c in selection.conditions if c.column not in hidden)
    population = len(candidates), compute_population_digest(candidates)
    design = SampleDesign(method, len(rows), seed, *population, conditions, tuple(hidden))
    return Sample(rows, design, is_blind)


def build_sample_table(table: MentionTable, sample: Sample, task: str) -> pd.DataFrame:
    """Return a label table that has the rows of `sample` first, with `task` beside their text.

    The other rows keep the text and the chains whole, so the result can replace `table`.
    """
    mentions = sort_in_reading_order(table.mentions).drop(columns="infstat_class")
    is_marked = mentions["checked"].to_numpy(bool) & table.requires_marks
    mentions["checked"] = pd.Series("x", mentions.index).where(is_marked)
    if mentions["entity"].dropna().str.fullmatch("[1-9][0-9]{0,8}").all():
        mentions["entity"] = mentions["entity"].astype("Int64")  # A workbook sorts it by value.
    if sample.is_blind:
        mentions[list(filter(reveals_label, mentions))] = None
        if "words" in mentions:
            mentions["words"] = mentions["words"].str.replace(TYPE_CHECKSUM, r"\1", regex=True)
    mentions, text_rows = _encode_texts(mentions, table)
    spans = mentions.loc[sample.rows, ["doc", "start", "end"]].to_numpy().tolist()
    contexts = [
        format_context(table.documents[doc], start, end, PRECEDING_WORDS, FOLLOWING_WORDS)
        if doc in table.documents
        else None
        for doc, start, end in spans
    ]
    mentions = mentions.assign(
        sample=pd.Series(range(1, len(sample.rows) + 1), sample.rows, "Int64"),
        preceding_text=pd.Series(contexts, sample.rows, object),
        sample_design=pd.Series(sample.design.format_cell(), sample.rows),
    )
    first_columns = ["sample", "preceding_text", "text", task, "checked", *REVIEW_TASKS, "entity"]
    parts = [mentions.sort_values("sample", kind="stable").astype(object), text_rows]
    return pd.concat(parts, ignore_index=True)[list(dict.fromkeys([*first_columns, *mentions]))]


def write_sample(rows: pd.DataFrame, stream: BinaryIO, format_name: str) -> None:
    """Write `rows`, a table from `build_sample_table`."""
    cells = rows.astype(object).where(rows.notna(), None).to_numpy().tolist()
    write_table(list(rows.columns), cells, stream, format_name)


def sort_in_reading_order(mentions: pd.DataFrame) -> pd.DataFrame:
    return mentions.sort_values(["doc", "start", "end"], ascending=[True, True, False])


def reveals_label(column: str) -> bool:
    return column in LABEL_COLUMNS or column.startswith(LABEL_PREFIXES)


def _compute_confidence(mentions: pd.DataFrame, task: str) -> np.ndarray:
    check_columns(mentions, [f"p_{task}"])
    confidence = parse_numbers(mentions[f"p_{task}"]).to_numpy()
    if np.isnan(confidence).all():
        raise GivennessError(f"no selected row has a value for p_{task}")
    if TASK_LABELS[task] == BINARY:  # The column is the probability of true.
        return np.where(mentions[task].fillna(False), confidence, 1 - confidence)
    return confidence


def _encode_texts(mentions: pd.DataFrame, table: MentionTable) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Fill `text`, `context` and `words` from the known documents. Also return text-only rows."""
    if not table.documents:
        return mentions, pd.DataFrame()
    cells = mentions.reindex(columns=["text", "context", "words"]).to_numpy(object)
    starts, ends = mentions["start"].tolist(), mentions["end"].tolist()
    # The checksum marks a type as predicted, and one that has no subtype is the user's own.
    types = mentions["type"].where(mentions["subtype"].notna(), "").to_numpy()
    positions, text_rows = mentions.groupby("doc").indices, []
    for doc, document in table.documents.items():
        rows = list(positions.get(doc, []))
        for index, words in build_excerpts(document, [starts[r] for r in rows], list(types[rows])):
            if index is None:
                text_rows.append({"doc": doc, "words": words})
                continue
            row = rows[index]
            span, context = (starts[row], ends[row]), cells[row, 1]
            if pd.isna(context):
                context = format_context(document, *span, CONTEXT_WORDS, CONTEXT_WORDS)
            cells[row] = document.get_text(*span), context, words
    encoded = mentions.assign(text=cells[:, 0], context=cells[:, 1], words=cells[:, 2])
    return encoded, pd.DataFrame(text_rows, dtype=object)
