"""Pairs the mentions of two annotations of the same documents."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from givenness.analysis.mention_table import MentionTable
from givenness.analysis.review.span_keys import compute_span_keys
from givenness.errors import GivennessError

KEY = ["doc", "left", "right"]  # A span in units that both annotations share.


@dataclass(frozen=True)
class AlignedMentions:
    """The mentions of the documents that both annotations have, with the columns `KEY`."""

    first: pd.DataFrame
    second: pd.DataFrame
    pairs: pd.DataFrame  # Spans that count in both. Other columns end in `_a` and `_b`.
    documents: list[str]
    complete_documents: list[str]  # Those that have mentions, all of which count.


def align_mentions(first: MentionTable, second: MentionTable) -> AlignedMentions:
    """Match spans by their characters. Only mentions whose `checked` is true count."""
    documents = sorted(first.document_ids & second.document_ids)
    if not documents:
        examples = [min(table.document_ids, default="none") for table in (first, second)]
        raise GivennessError(
            f"A and B share no document id: A has '{examples[0]}', B '{examples[1]}'"
        )
    mentions_a, mentions_b = _add_keys([first, second], documents)
    pairs = mentions_a.merge(mentions_b, on=KEY, suffixes=("_a", "_b"))
    incomplete = {
        doc
        for table, mentions in ((first, mentions_a), (second, mentions_b))
        for doc in [*mentions["doc"][~mentions["checked"]].unique(), *table.filtered_documents]
    }
    return AlignedMentions(
        mentions_a,
        mentions_b,
        pairs[pairs["checked_a"] & pairs["checked_b"]],
        documents,
        sorted({*mentions_a["doc"].unique(), *mentions_b["doc"].unique()} - incomplete),
    )


def _add_keys(tables: list[MentionTable], documents: list[str]) -> list[pd.DataFrame]:
    frames = [t.mentions[t.mentions["doc"].isin(documents)] for t in tables]
    positions = [frame.groupby("doc").indices for frame in frames]
    keys = [np.zeros((len(frame), 2), int) for frame in frames]
    for doc in documents:
        rows = [indices.get(doc, []) for indices in positions]
        sides = [(frames[i].iloc[rows[i]], tables[i].documents.get(doc)) for i in (0, 1)]
        keys[0][rows[0]], keys[1][rows[1]] = compute_span_keys(doc, *sides)
    return [
        frame.assign(left=spans[:, 0], right=spans[:, 1])
        .drop_duplicates(KEY)
        .sort_values(KEY, ascending=[True, True, False])
        for frame, spans in zip(frames, keys, strict=True)
    ]
