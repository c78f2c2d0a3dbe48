"""Builds profiles from plain rows, for the tests of the statistics."""

import numpy as np

from givenness.analysis.filters import parse_condition
from givenness.analysis.mention_table import MentionTable
from givenness.analysis.profile.grouping import ClusterTotals, compute_label_variances
from givenness.analysis.profile.study import Study, build_profile
from givenness.analysis.selection import select_mentions


def profile_frame(mentions, by, column="type", where=(), is_mean=False, checked_labels=None):
    selection = select_mentions(MentionTable(mentions), [], list(map(parse_condition, where)), [])
    return build_profile(selection, Study(by, column, ["doc"], is_mean), checked_labels)


def build_totals(counts, sizes, clusters=None):
    """Return the totals of one label that has `counts` of the `sizes` mentions of each cluster."""
    counts, sizes = np.asarray(counts)[:, None], np.asarray(sizes)
    clusters = np.asarray(range(len(sizes)) if clusters is None else clusters)
    variances = compute_label_variances(counts.sum(0), sizes.sum())
    return ClusterTotals(clusters, sizes, counts, variances)
