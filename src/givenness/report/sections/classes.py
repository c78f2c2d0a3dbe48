"""Scores by class and by genre, and confusion matrices."""

from collections.abc import Iterator

from givenness.report.blocks import Block, Cell, Row, Table, build_columns
from givenness.report.report_context import COREFS, ReportContext
from givenness.tasks import LABELS

SYSTEMS = ("rules", "svm", "neural")


def build_blocks(context: ReportContext) -> Iterator[Block]:
    for task in context.tasks:
        yield _build_class_table(context, task)
        yield _build_genre_table(context, task)
        for system in SYSTEMS:
            for coref in COREFS:
                if system in context.list_systems(task, coref):
                    yield _build_confusion_table(context, task, system, coref)


def _build_class_table(context: ReportContext, task: str) -> Table:
    rows: list[Row] = [
        [
            label,
            context.get_support(task, label=label),
            *(score for s in SYSTEMS for score in context.get_class_scores(task, s, "auto", label)),
        ]
        for label in LABELS[task]
    ]
    title = f"Each class of `{task}` on {context.split}, with automatic chains"
    return Table(
        f"classes_{task}", title, ["Label", "Mentions", *build_columns(SYSTEMS, "PRF")], rows
    )


def _build_genre_table(context: ReportContext, task: str) -> Table:
    systems = ("chains_only", *SYSTEMS)
    rows: list[Row] = [
        [
            subset.removeprefix("genre:") or "(none)",
            context.get_support(task, subset=subset),
            *(context.get_score("accuracy", task, system, subset=subset) for system in systems),
        ]
        for subset in context.list_subsets(task, "genre:")
    ]
    title, columns = f"Accuracy on `{task}` by genre", ["Genre", "Mentions", *systems]
    return Table(f"genres_{task}", title, columns, rows, is_collapsed=True)


def _build_confusion_table(context: ReportContext, task: str, system: str, coref: str) -> Table:
    where = {"task": task, "system": system, "coref": coref, "protocol": context.split}
    metrics = context.metrics.select("confusion", "count", view="main", **where)
    counts = {(metric.label, metric.against): metric.value for metric in metrics}
    rows: list[Row] = []
    for gold in LABELS[task]:
        row = [counts.get((gold, predicted), 0) for predicted in LABELS[task]]
        cells = (
            Cell(n, "count", shade=n / sum(row)) if n else Cell(0, "count", "muted") for n in row
        )
        rows.append([gold, *cells])
    return Table(
        f"confusion_{task}_{system}_{coref}",
        f"Confusion matrix on `{task}`: `{system}`, {coref} chains",
        ["Gold", *build_columns(["Predicted"], LABELS[task])],
        rows,
        is_collapsed=True,
        is_matrix=True,
    )
