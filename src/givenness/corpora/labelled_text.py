"""A text with its mentions: the input of every writer."""

from dataclasses import dataclass

from givenness.corpora.mention import Mention
from givenness.corpora.source_text import SourceText


@dataclass
class LabelledText:
    """`mentions` are in reading order, outer before inner."""

    text: SourceText
    mentions: list[Mention]

    @property
    def doc(self) -> str:
        return self.text.document.id

    def find_mention_indices(self) -> dict[tuple[int | None, int | None], int]:
        """Map each mention's (start, end) to its index, to resolve antecedents and anchors."""
        return {(mention.start, mention.end): index for index, mention in enumerate(self.mentions)}
