"""Which mentions the scores of two annotations speak for, given how the rows were chosen."""

from dataclasses import replace
from math import nan
from typing import NamedTuple

from givenness.analysis.mention_table import MentionTable
from givenness.analysis.review.agreement import TaskAgreement
from givenness.analysis.review.design import (
    LEAST_CONFIDENT,
    RANDOM,
    RANDOM_UNCHECKED,
    read_design,
)

ALL_ROWS, UNKNOWN = "all", "unknown"
METHODS = (ALL_ROWS, RANDOM, RANDOM_UNCHECKED, UNKNOWN, LEAST_CONFIDENT)  # From best to worst.
MIN_LABELLED_SHARE = 0.8


class Scope(NamedTuple):
    method: str  # One of `METHODS`.
    lines: list[str]  # For the report.


def find_scope(tables: list[MentionTable]) -> Scope:
    """Describe the checked rows of A and B. The less representative side decides the method."""
    scopes = [_find_table_scope(name, table) for name, table in zip("AB", tables, strict=True)]
    method = max((scope.method for scope in scopes), key=METHODS.index)
    return Scope(method, [line for scope in scopes for line in scope.lines])


def restrict_to_scope(
    agreements: list[TaskAgreement], scope: Scope, keeps_all_tasks: bool
) -> list[TaskAgreement]:
    """Remove the figures that would pass for estimates, but are not of random mentions."""
    if scope.method == LEAST_CONFIDENT:
        return [replace(agreement, interval=(nan, nan)) for agreement in agreements]
    if scope.method != RANDOM or keeps_all_tasks:
        return agreements
    # One label can imply another, as the `type` new does its `subtype`, in those rows alone.
    counts = [agreement.confusions.to_numpy().sum() for agreement in agreements]
    minimum = MIN_LABELLED_SHARE * max(counts, default=0)
    return [a for a, count in zip(agreements, counts, strict=True) if count >= minimum]


def _find_table_scope(name: str, table: MentionTable) -> Scope:
    mentions, design = table.mentions, read_design(table.mentions)
    is_checked = mentions["checked"]
    # A sample whose other rows were deleted is still a sample.
    if is_checked.all() and ("sample" not in mentions or mentions["sample"].isna().any()):
        return Scope(ALL_ROWS, [])
    if design and design.method == LEAST_CONFIDENT:
        lines = [
            f"{name} is a sample of the model's least confident labels, chosen to find errors.",
            "These scores are NOT the model's accuracy. For that, check a random, blind sample.",
        ]
        return Scope(LEAST_CONFIDENT, lines)
    if design and design.method in METHODS and mentions["sample"][is_checked].notna().all():
        source = design.describe_population()
        source += " that were not yet checked" * (design.method == RANDOM_UNCHECKED)
        return Scope(design.method, [f"{name} is a random sample of {source}."])
    lines = [
        f"The checked rows of {name} are not recorded as one random sample.",
        "Unless they are one, these scores do not estimate the model's accuracy.",
    ]
    return Scope(UNKNOWN, lines)
