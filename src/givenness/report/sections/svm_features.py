"""The features with the highest weight for each class of the stored SVMs."""

from collections.abc import Iterator

from givenness.report.blocks import Block, Cell, Paragraph, Row, Table
from givenness.report.report_context import STATUS_TASKS, ReportContext
from givenness.tasks import LABELS


def build_blocks(context: ReportContext) -> Iterator[Block]:
    if not context.metrics.select("svm_features", "weight"):
        return
    yield Paragraph(
        "The highest weights of `svm` with automatic chains. Features are binary, and correlated "
        "ones share their weight. They may quote words of the training corpus."
    )
    for task in STATUS_TASKS:
        rows: list[Row] = [
            [label, metric.against, metric.subset, Cell(metric.value, "decimal")]
            for label in LABELS[task]
            for metric in context.metrics.select("svm_features", "weight", task=task, label=label)
        ]
        yield Table(
            f"svm_features_{task}",
            f"The strongest features for each class of `{task}`",
            ["Label", "Feature", "Group", "Weight"],
            rows,
            is_collapsed=True,
            has_row_groups=True,
        )
