"""Agreement scores and disagreements of two aligned annotations."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

import pandas as pd

from givenness.analysis.mention_table import (
    NONE,
    TASK_LABELS,
    MentionTable,
    format_context,
    format_levels,
)
from givenness.analysis.review.alignment import KEY, AlignedMentions
from givenness.analysis.review.design import DESIGN_COLUMNS
from givenness.analysis.review.kappa import compute_kappa_interval
from givenness.analysis.review.span_keys import OFFSET_COLUMNS
from givenness.corpora.document import Document
from givenness.errors import GivennessError
from givenness.evaluation.agreement import MatchScore, compute_kappa, score_matches
from givenness.evaluation.classification import count_document_confusions
from givenness.evaluation.coreference import CoreferenceScore, build_clusters, score_coreference

MIN_CLUSTER_DOCUMENTS = 10  # With fewer, sentences are the clusters.
CONTEXT_WORDS = 8
COMPARED_COLUMNS = [*DESIGN_COLUMNS, *OFFSET_COLUMNS]  # Besides those of every mention table.
DISAGREEMENT_COLUMNS = ["doc", "sentence", "start", "end", "text", "task", "a", "b", "context"]


@dataclass(frozen=True)
class TaskAgreement:
    task: str
    confusions: pd.DataFrame  # A's labels are the rows, and B's the columns.
    kappa: float
    interval: tuple[float, float]
    cluster_unit: str


def select_reviewed_rows(tables: list[MentionTable], use_all_rows: bool) -> list[MentionTable]:
    """Return `tables` with `checked` true on the rows that count.

    A table without any checked row is the model's output, and counts whole. If that holds for all
    tables, a reviewer may have forgotten the marks, so `use_all_rows` is required.
    """
    is_reviewed = [table.mentions["checked"].any() for table in tables]
    if not (use_all_rows or any(is_reviewed)) and any(t.requires_marks for t in tables):
        raise GivennessError(
            "no row is marked in the column `checked`; put x in each row that was reviewed, "
            "or give --all-rows to compare unreviewed rows too"
        )
    return [
        table
        if reviewed and not use_all_rows
        else replace(table, mentions=table.mentions.assign(checked=True))
        for table, reviewed in zip(tables, is_reviewed, strict=True)
    ]


def compare_labels(aligned: AlignedMentions, task: str) -> TaskAgreement | None:
    """Score the spans that have a label for `task` in both annotations, if there is any."""
    pairs = _select_labelled(aligned.pairs, task)
    if pairs.empty:
        return None
    unit = "document" if pairs["doc"].nunique() >= MIN_CLUSTER_DOCUMENTS else "sentence"
    clusters = pairs["doc"]
    if unit == "sentence":  # A table without `sentence` has independent mentions.
        sentences = pairs["sentence_a"].astype("str").fillna(pairs["sentence_b"].astype("str"))
        clusters = clusters + " " + sentences.fillna(pairs["left"].astype("str"))
    first, second = pairs["a"].tolist(), pairs["b"].tolist()
    used_labels = {*first, *second}
    labels = [label for label in TASK_LABELS[task] if label in used_labels]
    counts = count_document_confusions(first, second, clusters.tolist(), labels)
    total = counts.sum(0)
    confusions, kappa = pd.DataFrame(total, labels, labels), float(compute_kappa(total))
    return TaskAgreement(task, confusions, kappa, compute_kappa_interval(counts), unit)


def compare_spans(aligned: AlignedMentions) -> MatchScore:
    """Score the spans of the complete documents. Elsewhere, missing spans would go unnoticed."""
    first, second = (
        _list_keys(mentions[mentions["doc"].isin(aligned.complete_documents)])
        for mentions in (aligned.first, aligned.second)
    )
    return score_matches(first, second)


def compare_chains(aligned: AlignedMentions) -> CoreferenceScore | None:
    """Score the complete documents that have entities in both annotations, if there is any."""
    documents = _list_chained_documents(aligned)
    first, second = (_group_clusters(side, documents) for side in (aligned.first, aligned.second))
    scores = [score_coreference(first[doc], second[doc]) for doc in documents]
    total = sum(scores, CoreferenceScore())
    return total if total.muc.recall_denominator or total.muc.precision_denominator else None


def list_disagreements(
    aligned: AlignedMentions, tasks: list[str], documents: list[Mapping[str, Document]]
) -> pd.DataFrame:
    """Return `DISAGREEMENT_COLUMNS` in reading order. `documents` holds the texts of A and B."""
    parts, text_side = [], int(len(documents[1]) > len(documents[0]))
    for side, rows in _find_disagreements(aligned, tasks, text_side):
        contexts = [
            format_context(documents[side][doc], start, end, CONTEXT_WORDS, CONTEXT_WORDS)
            if doc in documents[side]
            else f"[{text}]"
            for doc, start, end, text in rows[["doc", "start", "end", "text"]]
            .fillna({"text": ""})
            .values
        ]
        parts.append(rows.assign(context=contexts)[[*KEY[1:], *DISAGREEMENT_COLUMNS]])
    table = pd.concat(parts).sort_values(KEY, ascending=[True, True, False], kind="stable")
    return table[DISAGREEMENT_COLUMNS]


def _find_disagreements(
    aligned: AlignedMentions, tasks: list[str], text_side: int
) -> Iterator[tuple[int, pd.DataFrame]]:
    """Yield rows with `task`, `a` and `b`, and the index of the annotation that locates them.

    For a span in both annotations, that is `text_side`.
    """
    for side, (table, other) in enumerate(
        [(aligned.first, aligned.second), (aligned.second, aligned.first)]
    ):
        other_keys = set(_list_keys(other))
        rows = table[table["doc"].isin(aligned.complete_documents)]
        rows = rows.loc[[key not in other_keys for key in _list_keys(rows)]]
        values = ("mention", NONE) if side == 0 else (NONE, "mention")
        yield side, rows.assign(task="span", a=values[0], b=values[1])
    for task in tasks:
        rows = _select_labelled(aligned.pairs, task).assign(task=task)
        yield _locate(rows[rows["a"] != rows["b"]], aligned, text_side)
    pairs = aligned.pairs[aligned.pairs["doc"].isin(_list_chained_documents(aligned))]
    first, second = (_find_antecedents(pairs, f"entity{suffix}") for suffix in ("_a", "_b"))
    rows = pairs.assign(task="antecedent", a=first, b=second)
    yield _locate(rows[rows["a"] != rows["b"]], aligned, text_side)


def _locate(rows: pd.DataFrame, aligned: AlignedMentions, side: int) -> tuple[int, pd.DataFrame]:
    columns = [*KEY, "sentence", "start", "end", "text"]
    mentions = aligned.second if side else aligned.first
    return side, rows[[*KEY, "task", "a", "b"]].merge(mentions[columns], on=KEY)


def _find_antecedents(pairs: pd.DataFrame, entity_column: str) -> pd.Series:
    """Describe the closest earlier mention of each row's entity, among the spans of `pairs`."""
    descriptions = pairs["text_a"].fillna("") + " (word " + pairs["start_a"].astype(str) + ")"
    antecedents = descriptions.groupby([pairs["doc"], pairs[entity_column]]).shift()
    return antecedents.fillna(NONE)


def _select_labelled(pairs: pd.DataFrame, task: str) -> pd.DataFrame:
    """Return the `pairs` with both labels for `task`, whose names are added as `a` and `b`."""
    pairs = pairs.dropna(subset=[f"{task}_a", f"{task}_b"])
    return pairs.assign(a=format_levels(pairs[f"{task}_a"]), b=format_levels(pairs[f"{task}_b"]))


def _list_chained_documents(aligned: AlignedMentions) -> list[str]:
    first, second = (
        set(m["doc"][m["entity"].notna()].unique()) for m in (aligned.first, aligned.second)
    )
    return [doc for doc in aligned.complete_documents if doc in first and doc in second]


def _group_clusters(mentions: pd.DataFrame, documents: list[str]) -> dict[str, list]:
    mentions = mentions[mentions["entity"].notna() & mentions["doc"].isin(documents)]
    entities = zip(mentions["doc"].tolist(), mentions["entity"].tolist(), strict=True)
    clusters: dict[str, list] = {doc: [] for doc in documents}
    for cluster in build_clusters(_list_keys(mentions), entities):
        clusters[cluster[0][0]].append(cluster)
    return clusters


def _list_keys(mentions: pd.DataFrame) -> list[tuple]:
    return list(zip(*(mentions[column].tolist() for column in KEY), strict=True))
