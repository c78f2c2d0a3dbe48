"""The return value of `givenness.annotate`."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, overload

from givenness.annotator.writers import html, parquet, text
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Chain:
    """The mentions of one entity, in reading order."""

    entity: int
    mentions: tuple[Mention, ...]

    def __len__(self) -> int:
        return len(self.mentions)

    def __iter__(self) -> Iterator[Mention]:
        return iter(self.mentions)

    def __getitem__(self, index: int) -> Mention:
        return self.mentions[index]

    def __repr__(self) -> str:
        return f"Chain({self.entity}, {[mention.text for mention in self]})"


@dataclass(frozen=True)
class Bridge:
    """A link from a bridging `anaphor` to the `anchor` that it is inferred from."""

    anaphor: Mention
    anchor: Mention

    @property
    def type(self) -> str | None:
        return self.anaphor.bridging_type

    def __repr__(self) -> str:
        return f"Bridge({self.anaphor.text!r}, anchor={self.anchor.text!r}, type={self.type!r})"


class Result(LabelledText, Sequence[Mention]):
    """The mentions of one document, in reading order, outer before inner."""

    @property
    def summary(self) -> InputSummary:
        """The format, the speakers, and what was chosen and skipped in reading this document."""
        return self.text.summary

    @cached_property
    def chains(self) -> list[Chain]:
        """One chain for each entity, singletons included: `chains[mention.entity - 1]`."""
        mentions_by_entity: dict[int, list[Mention]] = {}
        for mention in self.mentions:
            mentions_by_entity.setdefault(mention.entity, []).append(mention)
        return [Chain(entity, tuple(mentions)) for entity, mentions in mentions_by_entity.items()]

    @cached_property
    def bridges(self) -> list[Bridge]:
        """One link for each mention that has an anchor."""
        indices = self.find_mention_indices()
        return [
            Bridge(mention, self.mentions[indices[mention.anchor_start, mention.anchor_end]])
            for mention in self.mentions
            if mention.anchor_start is not None
        ]

    def to_frame(self) -> pd.DataFrame:
        """Return one row for each mention. Integer columns are nullable."""
        import pandas as pd
        import pyarrow as pa

        table = parquet.build_table(self.mentions)
        return table.to_pandas(types_mapper={pa.int64(): pd.Int64Dtype()}.get)

    def __len__(self) -> int:
        return len(self.mentions)

    def __iter__(self) -> Iterator[Mention]:
        return iter(self.mentions)

    @overload
    def __getitem__(self, index: int) -> Mention: ...
    @overload
    def __getitem__(self, index: slice) -> list[Mention]: ...
    def __getitem__(self, index: int | slice) -> Mention | list[Mention]:
        return self.mentions[index]

    def __repr__(self) -> str:
        return text.render_brackets(self, use_colour=False)

    def _repr_html_(self) -> str:
        return html.render_fragment(self)
