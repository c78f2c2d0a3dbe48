"""The scores of an agreement study, as a table and as a report to read."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from givenness.analysis.review.agreement import TaskAgreement, compare_chains, compare_spans
from givenness.analysis.review.alignment import AlignedMentions
from givenness.analysis.review.scope import Scope
from givenness.analysis.table_output import format_aligned
from givenness.evaluation.classification import compute_accuracy
from givenness.evaluation.coreference import METRICS

SCORE_COLUMNS = ["task", "metric", "value", "low", "high", "mentions", "sample"]


def build_score_table(
    aligned: AlignedMentions, agreements: list[TaskAgreement], scope: Scope
) -> pd.DataFrame:
    """Return `SCORE_COLUMNS`. Kappa is at most 1; the rest are percentages, with A as gold."""
    rows: list[tuple] = []
    no_interval = np.nan, np.nan
    if aligned.complete_documents:
        spans = compare_spans(aligned)
        span_count = spans.gold_count + spans.predicted_count - spans.matched_count
        for metric in ("precision", "recall", "f"):
            rows.append(("span", metric, getattr(spans, metric), *no_interval, span_count))
    for agreement in agreements:
        counts = agreement.confusions.to_numpy()
        task, size = agreement.task, counts.sum()
        rows.append((task, "agreement", float(compute_accuracy(counts)), *no_interval, size))
        rows.append((task, "kappa", agreement.kappa, *agreement.interval, size))
    if chains := compare_chains(aligned):
        f_scores = {name: getattr(chains, name).f for name in METRICS} | {"conll": chains.conll}
        rows += [("entity", f"{name}_f", f, *no_interval, None) for name, f in f_scores.items()]
    rows = [(*row, scope.method) for row in rows]
    return pd.DataFrame(rows, columns=SCORE_COLUMNS).astype({"mentions": "Int64"})


def format_report(
    aligned: AlignedMentions,
    agreements: list[TaskAgreement],
    scope: Scope,
    scores: pd.DataFrame,
    disagreements: pd.DataFrame,
    max_shown_mentions: int,
) -> Iterator[str]:
    """Yield the lines of the report, without line ends."""
    document_count, complete_count = len(aligned.documents), len(aligned.complete_documents)
    yield f"Documents in both: {document_count:,}, of which {complete_count:,} count in full."
    yield f"Mentions: {len(aligned.first):,} in A, {len(aligned.second):,} in B, " + (
        f"{len(aligned.pairs):,} compared."
    )
    yield from scope.lines
    values = scores.set_index(["task", "metric"])["value"]
    yield ""
    if complete_count:
        precision, recall, f = (
            values["span", "precision"],
            values["span", "recall"],
            values["span", "f"],
        )
        yield f"Span F: {f:.1f} (precision {precision:.1f}, recall {recall:.1f}, with A as gold)"
        if ("entity", "conll_f") in values:
            yield f"CoNLL F: {values['entity', 'conll_f']:.1f} (without singletons)"
    else:
        yield "Span F and CoNLL F need a document in which every row is checked."
    if agreements:
        yield ""
        yield from _format_agreements(agreements)
    for agreement in agreements:
        yield ""
        corner = f"{agreement.task}: A \\ B"
        yield from format_aligned(agreement.confusions.reset_index(names=corner))
    yield from _format_disagreements(disagreements, max_shown_mentions)


def _format_agreements(agreements: list[TaskAgreement]) -> Iterator[str]:
    rows = [
        (
            agreement.task,
            agreement.confusions.to_numpy().sum(),
            compute_accuracy(agreement.confusions.to_numpy()) / 100,
            agreement.kappa,
            *agreement.interval,
            "" if np.isnan(agreement.interval[0]) else f"{agreement.cluster_unit}s",
        )
        for agreement in agreements
    ]
    columns = ["task", "mentions", "agreement", "kappa", "low", "high", "clusters"]
    formats = {"agreement": ".1%", "kappa": ".2f", "low": ".2f", "high": ".2f"}
    return format_aligned(pd.DataFrame(rows, columns=columns), formats)


def _format_disagreements(disagreements: pd.DataFrame, max_shown_mentions: int) -> Iterator[str]:
    mentions = disagreements.groupby(
        ["doc", "sentence", "start", "end", "context"], sort=False, dropna=False
    )
    yield ""
    yield f"Mentions with a disagreement: {mentions.ngroups:,}." + (
        f" The first {max_shown_mentions} follow; --disagreements PATH writes them all."
        * (mentions.ngroups > max_shown_mentions)
    )
    shown = disagreements[mentions.ngroup() < max_shown_mentions]
    for key, rows in shown.groupby(mentions.keys, sort=False, dropna=False):
        doc, sentence, start, _, context = key
        location = f"word {start}" if pd.isna(sentence) else f"sentence {sentence}"
        yield ""
        yield f"{doc}, {location}: {' '.join(context.split())}"
        for row in rows.itertuples():
            yield f"  {row.task}: A {row.a}, B {row.b}"
