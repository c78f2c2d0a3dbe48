"""The time and memory of each rule."""

from collections.abc import Iterator

from givenness.report.blocks import Block, Cell, Row, Table
from givenness.report.report_context import ReportContext


def build_blocks(context: ReportContext) -> Iterator[Block]:
    metrics = context.metrics
    rows: list[Row] = [
        [
            rule.label,
            *(
                Cell(metrics.get_value("cost", name, label=rule.label), "count")
                for name in ("jobs", "seconds", "megabytes")
            ),
        ]
        for rule in sorted(metrics.select("cost", "seconds"), key=lambda rule: -rule.value)
    ]
    yield Table(
        "costs",
        "Each rule of the workflow",
        ["Rule", "Jobs", "Wall-clock seconds", "Peak memory (MB)"],
        rows,
        "From the latest run of each job before this page was made.",
        is_collapsed=True,
    )
