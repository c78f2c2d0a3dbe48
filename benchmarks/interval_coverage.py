"""How often the intervals of `profile` and `agree` hold the truth, on simulated documents.

python benchmarks/interval_coverage.py [--runs 2000]

The targets are a coverage of 93 to 97%, about 5% of true null hypotheses rejected, and tests that
take time linear in the number of documents.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
import pandas as pd

from givenness.analysis.mention_table import MentionTable
from givenness.analysis.profile.differences import build_difference_table, estimate_contrast
from givenness.analysis.profile.estimates import compute_mean_interval, compute_share_interval
from givenness.analysis.profile.grouping import (
    ClusterTotals,
    compute_label_variances,
    sum_by_cluster,
)
from givenness.analysis.profile.study import Study, build_profile
from givenness.analysis.review.kappa import compute_kappa_interval
from givenness.analysis.selection import select_mentions
from givenness.evaluation.agreement import compute_kappa

RANDOM = np.random.default_rng(1)
LENGTHS: dict[str, Callable[[int], np.ndarray]] = {
    "similar": lambda count: RANDOM.integers(50, 200, count),
    "lognormal": lambda count: np.ceil(RANDOM.lognormal(4.5, 1, count)).astype(int),
    "one 30 times the others": lambda count: np.array([3000, *[100] * (count - 1)]),
}
# The mean share, and the concentration of the beta distribution of the documents' shares.
SHARES = [(0.3, 10), (0.5, 50), (0.07, 50)]


def simulate_totals(
    sizes: np.ndarray, share: float, concentration: float, first_cluster: int = 0
) -> ClusterTotals:
    shares = RANDOM.beta(share * concentration, (1 - share) * concentration, len(sizes))
    counts = RANDOM.binomial(sizes, shares)[:, None]
    variances = compute_label_variances(counts.sum(0), sizes.sum())
    return ClusterTotals(first_cluster + np.arange(len(sizes)), sizes, counts, variances)


def simulate_word_counts(sizes: np.ndarray) -> ClusterTotals:
    """Return geometric lengths whose mean is 3, and differs between documents."""
    clusters = np.repeat(np.arange(len(sizes)), sizes)
    values = RANDOM.geometric(1 / (1 + RANDOM.gamma(20, 0.1, len(sizes)))[clusters])[:, None]
    return ClusterTotals(*sum_by_cluster(clusters, values), values.var(0))


def measure_coverage(intervals: list, truth: float) -> str:
    low, high = np.reshape(intervals, (-1, 2)).T
    return f"{((low <= truth) & (truth <= high))[~np.isnan(low)].mean():.1%}"


def print_share_coverage(run_count: int) -> None:
    print(f"Coverage for the shares {[share for share, _ in SHARES]}, and for a mean")
    for name, draw_lengths in LENGTHS.items():
        for count in (5, 10, 30):
            # Reusing lengths saves most simulations of the critical value.
            all_sizes = [s for _ in range(run_count // 10) for s in [draw_lengths(count)] * 10]
            cells = [
                measure_coverage(
                    [compute_share_interval(simulate_totals(s, *share)) for s in all_sizes],
                    share[0],
                )
                for share in SHARES
            ]
            means = [compute_mean_interval(simulate_word_counts(sizes)) for sizes in all_sizes]
            print(f"  {count:2} documents, {name:24}", *cells, measure_coverage(means, 3))


def print_false_positive_rates(run_count: int) -> None:
    print("True null hypotheses rejected, between two groups of documents")
    for name, draw_lengths in LENGTHS.items():
        for count in (5, 10):
            p_values = [
                estimate_contrast(
                    [simulate_totals(draw_lengths(count), *SHARES[0], i * count) for i in (0, 1)],
                    [1, -1],
                ).p
                for _ in range(run_count)
            ]
            print(f"  {count:2} documents, {name:24} {np.mean(np.array(p_values) < 0.05):.1%}")


def print_speaker_false_positive_rates(run_count: int) -> None:
    print("The same for three speakers a group, with five documents each")
    docs = np.repeat(np.arange(30), 60)
    speakers = docs // 5
    mentions = pd.DataFrame({"doc": docs, "speaker": speakers, "group": speakers // 3}).astype(str)
    for cluster_column in ("speaker", "doc"):
        p_values = []
        for _ in range(run_count // 4):
            labels = RANDOM.random(len(docs)) < RANDOM.beta(10, 10, 6)[speakers]
            p_values.append(compare_groups(mentions.assign(unique=labels), cluster_column))
        print(f"  unit {cluster_column:8} {np.mean(np.array(p_values) < 0.05):.1%}")


def compare_groups(mentions: pd.DataFrame, cluster_column: str) -> float:
    selection = select_mentions(MentionTable(mentions), [], [], [])
    profile, _ = build_profile(selection, Study(["group"], "unique", [cluster_column]))
    return build_difference_table(profile)["p"][0]


def print_kappa_coverage(run_count: int) -> None:
    print("Coverage of kappa for 50 mentions, from 10, 25 and 50 documents")
    for shares, error_rate in [
        ([0.5, 0.1, 0.4], 0.1),
        ([0.5, 0.1, 0.4], 0.3),
        ([0.35, 0.15, 0.07, 0.03, 0.01, 0.39], 0.25),
        ([0.93, 0.07], 0.4),
    ]:
        # With the probability `error_rate`, the second label is independent of the first.
        joint = (1 - error_rate) * np.diag(shares) + error_rate * np.outer(shares, shares)
        cells = []
        for count in (10, 25, 50):
            tables = RANDOM.multinomial(50 // count, joint.ravel(), (run_count, count))
            intervals = map(compute_kappa_interval, tables.reshape(run_count, count, *joint.shape))
            cells.append(measure_coverage(list(intervals), compute_kappa(joint)))
        print(f"  {len(shares)} labels, kappa {compute_kappa(joint):.2f}", *cells)


def print_test_times() -> None:
    print("CPU seconds to group 20 mentions a document, and to test two groups")
    for count in (1_000, 10_000, 100_000):
        docs = np.repeat(np.arange(count), 20)
        labels = RANDOM.random(len(docs)) < 0.5
        mentions = pd.DataFrame({"doc": docs, "group": docs % 2, "unique": labels})
        start = time.process_time()
        compare_groups(mentions, "doc")
        print(f"  {count:7,} documents {time.process_time() - start:.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=2000)
    run_count = parser.parse_args().runs
    print_share_coverage(run_count)
    print_false_positive_rates(run_count)
    print_speaker_false_positive_rates(run_count)
    print_kappa_coverage(run_count)
    print_test_times()


if __name__ == "__main__":
    main()
