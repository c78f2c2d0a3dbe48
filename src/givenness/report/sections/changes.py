"""The change from each run that the target `keep` has saved, on dev."""

from collections.abc import Iterator

from givenness.evaluation.metric import Metric
from givenness.report.blocks import (
    Block,
    Cell,
    Column,
    MentionBrowser,
    Paragraph,
    Row,
    Table,
    build_columns,
)
from givenness.report.report_context import ReportContext
from givenness.tasks import LABELS

CHANGE_TITLES = ("Before", "Now", "Change", "Low", "High")


def build_blocks(context: ReportContext) -> Iterator[Block]:
    yield Paragraph(
        "This page shows dev only, so that no choice rests on test. Each change is on the mentions "
        "that both runs have, under the current gold labels. Low and High bound its bootstrap "
        "interval over documents, and it is bold if that excludes zero."
    )
    for index, name in enumerate(context.saved_runs):
        runs = context.metrics.select("kept", "changed", against=name)
        changed = [run for run in runs if run.value]
        if unchanged := sorted({run.system for run in runs} - {run.system for run in changed}):
            systems = ", ".join(f"`{system}`" for system in unchanged)
            yield Paragraph(f"No prediction of {systems} differs from `{name}`.")
        if not runs:
            yield Paragraph(
                f"`{name}` has no dev mention in common with this run.", is_warning=True
            )
        yield _build_summary_table(context, f"kept_{index}", name, changed)
        yield _build_class_table(context, f"kept_{index}_classes", name, changed)
    if groups := context.mentions.group_changes(context.saved_runs):
        yield Paragraph("The mentions whose label changed:")
        yield MentionBrowser(groups, "any")


def _build_summary_table(context: ReportContext, stem: str, name: str, runs: list[Metric]) -> Table:
    columns: list[Column | str] = [
        "Task",
        "System",
        "Chains",
        *build_columns(["Accuracy"], [*CHANGE_TITLES, "p"]),
        *build_columns(["Macro F"], CHANGE_TITLES),
        *build_columns(["Mentions"], ["Fixed", "Broken"]),
    ]
    rows: list[Row] = [
        [
            run.task,
            run.system,
            run.coref,
            *_build_change_cells(context, run, "accuracy"),
            Cell(_get_value(context, run, "p"), "p"),
            *_build_change_cells(context, run, "macro_f"),
            *(Cell(_get_value(context, run, count), "count") for count in ("fixed", "broken")),
        ]
        for run in runs
    ]
    return Table(stem, f"Change from `{name}`", columns, rows, has_row_groups=True)


def _build_class_table(context: ReportContext, stem: str, name: str, runs: list[Metric]) -> Table:
    rows: list[Row] = [
        [
            f"{run.task}: {run.system}, {run.coref} chains",
            label,
            Cell(
                context.get_score("support", run.task, run.system, run.coref, label=label), "count"
            ),
            *_build_change_cells(context, run, "f", label),
        ]
        for run in sorted(runs, key=lambda run: run.coref != "auto")
        for label in LABELS[run.task]
    ]
    columns: list[Column | str] = [
        "Run",
        "Label",
        "Mentions",
        *(Column(title, "F") for title in CHANGE_TITLES),
    ]
    title = f"Change from `{name}` in each class"
    return Table(stem, title, columns, rows, has_row_groups=True, is_collapsed=True)


def _build_change_cells(
    context: ReportContext, run: Metric, score: str, label: str = ""
) -> list[Cell]:
    before, now, low, high = (
        _get_value(context, run, f"{score}_{suffix}", label)
        for suffix in ("before", "now", "change_low", "change_high")
    )
    change = Cell(now - before, "signed", "bold" if low > 0 or high < 0 else "")
    return [Cell(before), Cell(now), change, *(Cell(end, "signed", "muted") for end in (low, high))]


def _get_value(context: ReportContext, run: Metric, metric: str, label: str = "") -> float:
    where = {"task": run.task, "system": run.system, "coref": run.coref, "against": run.against}
    return context.metrics.get_value("kept", metric, label=label, **where)
