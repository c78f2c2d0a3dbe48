"""The versions, settings and references that a result rests on."""

from collections.abc import Iterator

import yaml

from givenness.report.blocks import Block, BulletList, Cell, Listing, Row, Table
from givenness.report.papers.references import CORPORA, METHODS
from givenness.report.report_context import ReportContext


def build_blocks(context: ReportContext) -> Iterator[Block]:
    run, metrics = context.run, context.metrics
    yield Table("versions", "Versions", ["Component", "Version"], context.versions.items())
    rows: list[Row] = [
        [
            row.protocol,
            Cell(row.value, "count"),
            Cell(metrics.get_value("corpus", "mentions", protocol=row.protocol), "count"),
        ]
        for split in ("train", "dev", "test")
        for row in metrics.select("corpus", "documents", protocol=split)
    ]
    note = "Mentions include any relative pronouns that were added for `subtype` and `type`."
    yield Table("corpus", "The corpus", ["Split", "Documents", "Mentions"], rows, note)
    settings = yaml.safe_dump(run.settings, sort_keys=False, default_flow_style=None)
    yield Listing("Settings", settings)
    corpora = (
        text for name in sorted(set(run.corpus_formats.values())) for text in CORPORA.get(name, ())
    )
    yield BulletList("References", [*METHODS, *corpora])
