"""Every system that was scored, so that none is only in `metrics.parquet`."""

from collections.abc import Iterator
from functools import partial

from givenness.report.blocks import Block, Column, Row, Table, build_columns
from givenness.report.report_context import ReportContext
from givenness.tasks import LABELS

PROTOCOL_TITLES = {"leave_one_out": "Leave one out", "dev": "Dev", "test": "Test"}


def build_blocks(context: ReportContext) -> Iterator[Block]:
    columns: list[Column | str] = [
        "System",
        "Chains",
        *build_columns(PROTOCOL_TITLES.values(), ["Accuracy", "Macro F"]),
    ]
    for task in LABELS:
        metrics = context.metrics.select("scores", "accuracy", task=task, view="main")
        rows: list[Row] = []
        for system, coref in sorted({(metric.system, metric.coref) for metric in metrics}):
            get_score = partial(context.get_score, task=task, system=system, coref=coref)
            scores = (
                get_score(name, protocol=protocol)
                for protocol in PROTOCOL_TITLES
                for name in ("accuracy", "macro_f")
            )
            rows.append([system, coref, *scores])
        title = f"Every system and variant on `{task}`"
        yield Table(f"all_systems_{task}", title, columns, rows, is_collapsed=True)
