"""Joins a checked sample to the mentions that it was drawn from, if it can stand for them."""

from dataclasses import dataclass

import pandas as pd

from givenness.analysis.filters import match_conditions
from givenness.analysis.mention_sources import read_mention_table
from givenness.analysis.mention_table import SPAN_COLUMNS
from givenness.analysis.review.design import (
    DESIGN_COLUMNS,
    RANDOM,
    SampleDesign,
    compute_population_digest,
    read_design,
)
from givenness.analysis.selection import Selection
from givenness.corpora.input_file import InputFile
from givenness.errors import InputError
from givenness.terminal import print_message

MAX_SKIPPED_SHARE = 0.2  # A checker skips the hard mentions, so the rest are no longer random.


@dataclass(frozen=True)
class CheckedSample:
    file: InputFile
    design: SampleDesign
    task: str
    labels: pd.DataFrame  # The checked rows: `SPAN_COLUMNS` and `task`.


def read_checked_sample(file: InputFile, task: str) -> CheckedSample:
    """Read the labels for `task` of the random sample in `file`."""
    mentions = read_mention_table(file, DESIGN_COLUMNS).mentions
    design = read_design(mentions)
    if design is None or design.method != RANDOM:
        problem = f"was drawn as {design.method}" if design else "does not record one random draw"
        cause = (
            f"only a random sample of all mentions can correct shares, and this {problem}; "
            "draw one with `givenness sample --blind`"
        )
        raise InputError(file.origin, None, cause)
    numbers = pd.to_numeric(mentions["sample"], errors="coerce")
    is_labelled = numbers.notna() & mentions["checked"] & mentions[task].notna()
    if not is_labelled.any():
        cause = f"no row of the sample has x under `checked` and a label for {task}; see --task"
        raise InputError(file.origin, None, cause)
    # Rows after the last labelled one are not skipped: the order of a sample is random.
    count, last_number = int(is_labelled.sum()), int(numbers[is_labelled].max())
    if count < (1 - MAX_SKIPPED_SHARE) * last_number:
        cause = (
            f"of rows 1 to {last_number} of the sample, only {count} are checked and have a label "
            f"for {task}, so they are not random; label the others, and put x under `checked`"
        )
        raise InputError(file.origin, None, cause)
    if count < design.size:
        print_message(f"{file.origin}: {count} of the {design.size} sampled rows have been checked")
    return CheckedSample(file, design, task, mentions.loc[is_labelled, [*SPAN_COLUMNS, task]])


def join_checked_labels(sample: CheckedSample, selection: Selection) -> pd.Series:
    """Return the checker's label for each selected mention, or a missing value."""
    design, mentions, origin = sample.design, selection.all_mentions, sample.file.origin
    hidden_conditions = [c for c in selection.conditions if c.column in design.hidden_columns]
    is_eligible = match_conditions(mentions, [*design.conditions, *hidden_conditions])
    if compute_population_digest(mentions[is_eligible]) != design.population_digest:
        cause = (
            f"it was drawn from {design.describe_population()}, which are not the "
            f"{is_eligible.sum():,} here; give `profile` the same inputs and --where as `sample`"
        )
        raise InputError(origin, None, cause)
    if outside_count := (~is_eligible[selection.mentions.index]).sum():
        cause = (
            f"it was drawn from {design.describe_population()}, and says nothing about "
            f"{outside_count:,} others that are selected; give `profile` that --where too"
        )
        raise InputError(origin, None, cause)
    joined = selection.mentions[SPAN_COLUMNS].merge(sample.labels, "left", SPAN_COLUMNS)
    labels = joined[sample.task].set_axis(selection.mentions.index)
    if labels.isna().all():
        raise InputError(origin, None, "no checked row is among the selected mentions")
    # Corrections of the sampled rows alone would hide the errors of all the others.
    if selection.requires_marks and selection.mentions["checked"][labels.notna()].any():
        cause = "its rows are checked in the input too; profile the model's uncorrected labels"
        raise InputError(origin, None, cause)
    return labels
