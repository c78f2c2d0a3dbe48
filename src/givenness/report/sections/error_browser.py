"""The error browser."""

from collections.abc import Iterator

from givenness.report.blocks import Block, MentionBrowser, Paragraph
from givenness.report.report_context import ReportContext


def build_blocks(context: ReportContext) -> Iterator[Block]:
    if groups := context.mentions.group_predictions():
        yield Paragraph(
            f"Mentions of {context.mentions.split}, with automatic chains, and the rule that "
            "matched each. This quotes the corpus, whose licence governs who may see this page."
        )
        yield MentionBrowser(groups, "wrong")
