"""The record of how a sample was drawn, which each of its rows has under `sample_design`."""

import hashlib
import shlex
from dataclasses import dataclass

import pandas as pd

from givenness.analysis.filters import RowCondition, parse_condition
from givenness.analysis.mention_table import SPAN_COLUMNS
from givenness.errors import GivennessError

DESIGN_COLUMNS = ["sample", "sample_design"]
RANDOM = "random"
RANDOM_UNCHECKED = "random_among_unchecked"  # Earlier checked rows could not be drawn.
LEAST_CONFIDENT = "least_confident"


@dataclass(frozen=True)
class SampleDesign:
    method: str
    size: int
    seed: int
    population_size: int
    population_digest: str  # Of the spans that could have been drawn.
    conditions: tuple[RowCondition, ...] = ()
    # A blind sample names only the column of a condition on a label.
    hidden_columns: tuple[str, ...] = ()

    def format_cell(self) -> str:
        fields = [
            f"size={self.size}",
            f"seed={self.seed}",
            f"population={self.population_size}",
            f"digest={self.population_digest}",
            *(f"where={condition}" for condition in self.conditions),
            *(f"hidden={column}" for column in self.hidden_columns),
        ]
        return shlex.join([self.method, *fields])

    def describe_population(self) -> str:
        conditions = [*map(str, self.conditions), *(f"{name}=…" for name in self.hidden_columns)]
        options = " ".join(f"--where {shlex.quote(condition)}" for condition in conditions)
        return f"{self.population_size:,} mentions" + f" with {options}" * bool(options)


def read_design(mentions: pd.DataFrame) -> SampleDesign | None:
    """Return the design of the sample in `mentions`, if they record exactly one."""
    if not set(DESIGN_COLUMNS) <= set(mentions):
        return None
    cells = mentions["sample_design"][mentions["sample"].notna()].dropna().unique()
    return _parse_design(cells[0]) if len(cells) == 1 else None


def compute_population_digest(mentions: pd.DataFrame) -> str:
    """Return a digest of the spans of `mentions`, whatever their order and labels."""
    spans = sorted(zip(*(mentions[name].tolist() for name in SPAN_COLUMNS), strict=True))
    return hashlib.sha256(ascii(spans).encode()).hexdigest()[:12]


def _parse_design(cell: str) -> SampleDesign:
    try:
        method, *items = shlex.split(cell)
        pairs = [item.partition("=")[::2] for item in items]
        values = dict(pairs)
        return SampleDesign(
            method,
            int(values["size"]),
            int(values["seed"]),
            int(values["population"]),
            values["digest"],
            tuple(parse_condition(value) for name, value in pairs if name == "where"),
            tuple(value for name, value in pairs if name == "hidden"),
        )
    except ValueError, KeyError:
        raise GivennessError(f"`sample_design` was changed to '{cell}'; restore it") from None
