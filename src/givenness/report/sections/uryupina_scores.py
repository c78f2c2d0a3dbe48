"""Uryupina's Tables 1 to 3 in each setting, beside the published figures."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from givenness.models.uryupina.variants import format_system_name
from givenness.report.blocks import Cell, Column, Row, Table, build_columns, format_number
from givenness.report.papers.uryupina import FIGURES, SCORE_TITLES, Setting
from givenness.report.report_context import ReportContext

FEATURE_SET_TITLES = {
    "syntax_context": "Syntax and context",
    "paper": "With definite probability: 32 features",
    "paper_names": "With name matching too",
    "": "All groups",
}
SEQUENTIAL_VARIANTS = {
    "time_not_unique": "Time expressions as −unique",
    "unique_best_precision": "±unique tuned for precision",
    "unique_best_recall": "±unique tuned for recall",
}


class RowSpecification(NamedTuple):
    group: str
    title: str
    system: str
    subset: str = "all"


def build_score_tables(context: ReportContext, settings: list[Setting]) -> Iterator[Table]:
    tables = [
        (
            "table_1",
            "Table 1: discourse-new",
            "One classifier for all NPs. Each feature set is tested against the one above.",
            _list_table_1_rows(context),
        ),
        (
            "table_2",
            "Table 2: −unique",
            "On the phrases with a ±unique label. The 32 features are tested against syntax and "
            "context, and when tuned for accuracy, each later set against the one above.",
            _list_table_2_rows(),
        ),
        (
            "table_3",
            "Table 3: the sequential classifier",
            "Discourse-new, with separate rules for the phrases that are predicted to be unique. "
            "The 32 features are tested against the single classifier of Table 1, each later set "
            "against the one above, and the variants against all groups.",
            _list_table_3_rows(),
        ),
        (
            "learners",
            "Our RIPPER and wittgenstein's",
            "Discourse-new, with default parameters, fitted once on the leave-one-out documents.",
            [
                RowSpecification("Learner", "Ours", "ripper:plain_ripper"),
                RowSpecification("Learner", "wittgenstein", "ripper:plain_wittgenstein"),
            ],
        ),
    ]
    titles = [setting.title for setting in settings]
    columns: list[Column | str] = ["Part", "System", *build_columns([*titles, "Paper"], "PRF")]
    for name, title, note, specifications in tables:
        task = "unique" if name == "table_2" else "discourse_new"
        rows = _build_rows(specifications, task, settings)
        yield Table(f"uryupina_{name}", title, columns, rows, note, has_row_groups=True)


def _list_table_1_rows(context: ReportContext) -> Iterator[RowSpecification]:
    for subset, group in (("all", "All NPs"), ("definite", "Definites")):
        yield RowSpecification(group, "Baseline: all new", "all_new", subset)
        for name, title in FEATURE_SET_TITLES.items():
            yield RowSpecification(group, title, format_system_name("ripper", name), subset)
    for system in context.metrics.list_distinct("system", "scores", "f", task="discourse_new"):
        if (name := system.removeprefix("ripper:no_")) != system:
            yield RowSpecification("All NPs, with one group left out", f"Without {name}", system)


def _list_table_2_rows() -> Iterator[RowSpecification]:
    yield RowSpecification("Baseline", "None is unique", "none_unique")
    for objective in ("precision", "recall", "accuracy"):
        suffix = "" if objective == "accuracy" else f"best_{objective}"
        for name, title in FEATURE_SET_TITLES.items():
            system = format_system_name("ripper", name, suffix)
            yield RowSpecification(f"Tuned for {objective}", title, system)


def _list_table_3_rows() -> Iterator[RowSpecification]:
    subsets = {"unique": "Uniques", "non_unique": "Non-uniques", "all": "All NPs"}
    subsets["labelled"] = "NPs with a ±unique label"
    for name, group in FEATURE_SET_TITLES.items():
        system = format_system_name("ripper_sequential", name)
        yield from (RowSpecification(group, title, system, key) for key, title in subsets.items())
        system = format_system_name("ripper_sequential", name, "gold_unique")
        yield RowSpecification(group, "The same, routed by those labels", system, "labelled")
    for name, title in SEQUENTIAL_VARIANTS.items():
        yield RowSpecification("Variants, on all NPs", title, f"ripper_sequential:{name}")


def _build_rows(
    specifications: Iterable[RowSpecification], task: str, settings: list[Setting]
) -> Iterator[Row]:
    for row in specifications:
        cells = [
            _build_cell(setting, metric, row, task)
            for setting in settings
            for metric in SCORE_TITLES
        ]
        if not all(cell.is_empty for cell in cells):
            published = FIGURES.get((task, row.system, row.subset), ("",) * 3)
            yield [
                row.group,
                row.title,
                *cells,
                *(Cell(value, style="paper") for value in published),
            ]


def _build_cell(setting: Setting, metric: str, row: RowSpecification, task: str) -> Cell:
    score = setting.get_score(metric, row.system, task, row.subset)
    difference, p = setting.get_test(metric, row.system, task, row.subset)
    is_gain = difference > 0 and p < setting.context.run.alpha
    tooltip = "" if math.isnan(p) else f"p {format_number(p, 'p')}"
    return Cell(score, style="bold" if is_gain else "", tooltip=tooltip)
