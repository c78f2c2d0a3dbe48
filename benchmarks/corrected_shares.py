"""The coverage and error of `profile --checked`, with GUM's gold labels as the checker's.

python benchmarks/corrected_shares.py data [--model fast] [--size 200] [--runs 2000]

The model labels the gold spans of GUM's dev and test documents. For coverage, each run draws the
documents with replacement and then a sample, and the truth is the gold share of all documents. The
target is 93 to 97%. The gain is the mean squared error of the sample alone over that of the
estimate, for fixed documents. It should be 3 for given, 1.5 for inferable, and never under 1.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from givenness.analysis.mention_sources import read_mention_table
from givenness.analysis.mention_table import SPAN_COLUMNS, TASK_LABELS
from givenness.analysis.profile.class_probabilities import compute_class_probabilities
from givenness.analysis.profile.differences import estimate_contrast
from givenness.analysis.profile.error_correction import UNCHECKED, correct_shares
from givenness.analysis.profile.estimates import compute_share_interval
from givenness.analysis.profile.grouping import ALL, Grouping
from givenness.cli import main as run_command
from givenness.corpora.input_file import InputFile
from givenness.corpora.readers import gum
from givenness.neural.shipped_models import DEFAULT_MODEL

RANDOM = np.random.default_rng(1)
ALL_GROUP, SUBJECTS, OTHERS = (ALL,), ("subject",), ("other",)


def read_mentions(data_directory: Path, labels_path: Path, model: str) -> pd.DataFrame:
    """Return the model's mentions, with the columns `gold_infstat` and `gold_infstat_class`."""
    splits = gum.splits(data_directory / "gum")
    paths = [*splits["dev"], *splits["test"]]
    if not labels_path.exists():
        options = ["--mentions", "given", "--model", model, "--output", str(labels_path)]
        run_command(["annotate", *map(str, paths), *options])
    gold = pd.DataFrame(
        [(a.doc, a.start, a.end, a.infstat) for p in paths for a in next(gum.read(p)).annotations],
        columns=[*SPAN_COLUMNS, "gold_infstat"],
    ).dropna()
    classes = {label[:3]: label for label in TASK_LABELS["infstat_class"]}
    gold["gold_infstat_class"] = gold["gold_infstat"].str[:3].map(classes)
    return read_mention_table(InputFile(labels_path), None).mentions.merge(gold, on=SPAN_COLUMNS)


def bias_probabilities(probabilities: np.ndarray, is_subject: np.ndarray) -> np.ndarray:
    """Move all the probability of 40% of the subjects, and 10% of the rest, to the last label."""
    is_moved = RANDOM.random(len(is_subject)) < np.where(is_subject, 0.4, 0.1)
    return np.where(is_moved[:, None], np.eye(probabilities.shape[1])[-1], probabilities)


def simulate_study(
    probabilities: np.ndarray, gold: np.ndarray, is_subject: np.ndarray, docs: np.ndarray, size: int
) -> tuple[dict, np.ndarray]:
    """Return the corrected totals of each group, and the shares in the sample alone."""
    sample = RANDOM.choice(len(gold), size, replace=False)
    codes = np.full(len(gold), UNCHECKED)
    codes[sample] = gold[sample]
    masks = {SUBJECTS: is_subject, OTHERS: ~is_subject, ALL_GROUP: np.ones(len(gold))}
    grouping = Grouping(["role"], {g: np.flatnonzero(m) for g, m in masks.items()}, docs, docs)
    sample_shares = np.bincount(gold[sample], minlength=probabilities.shape[1]) / size
    return correct_shares(grouping, probabilities, codes).totals, sample_shares


def measure_correction(
    mentions: pd.DataFrame, task: str, probabilities: np.ndarray, size: int, run_count: int
) -> pd.DataFrame:
    labels = list(TASK_LABELS[task])
    gold = pd.Index(labels).get_indexer(mentions[f"gold_{task}"])
    is_subject, docs = (mentions["role"] == "subject").to_numpy(), pd.factorize(mentions["doc"])[0]
    outcomes = np.eye(len(labels))[gold]
    shares = outcomes.mean(0)
    subject_shares = outcomes[is_subject].mean(0)
    differences = subject_shares - outcomes[~is_subject].mean(0)
    documents = list(mentions.groupby("doc").indices.values())
    results = []
    for _ in range(run_count):
        drawn = [documents[index] for index in RANDOM.integers(len(documents), size=len(documents))]
        rows, clusters = np.concatenate(drawn), np.repeat(range(len(drawn)), list(map(len, drawn)))
        totals, _ = simulate_study(
            probabilities[rows], gold[rows], is_subject[rows], clusters, size
        )
        low, high = compute_share_interval(totals[ALL_GROUP])
        subject_low, subject_high = compute_share_interval(totals[SUBJECTS])
        contrast = estimate_contrast([totals[SUBJECTS], totals[OTHERS]], [1, -1])
        totals, sample_shares = simulate_study(probabilities, gold, is_subject, docs, size)
        results.append(
            (
                (low <= shares) & (shares <= high),
                (subject_low <= subject_shares) & (subject_shares <= subject_high),
                (contrast.low <= differences) & (differences <= contrast.high),
                (sample_shares - shares) ** 2,
                (totals[ALL_GROUP].means - shares) ** 2,
            )
        )
    coverage, subject_coverage, difference_coverage, sample_error, error = np.mean(results, 0)
    columns = {
        "gold %": 100 * shares,
        "model %": 100 * probabilities.mean(0),
        "coverage %": 100 * coverage,
        "of subjects %": 100 * subject_coverage,
        "of subjects - others %": 100 * difference_coverage,
        "gain": sample_error / error,
    }
    return pd.DataFrame(columns, labels).round(2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the directory that contains gum/")
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--runs", type=int, default=2000)
    parser.add_argument(
        "--labels",
        type=Path,
        default=Path("results/gum_labels.parquet"),
        help="the model's labels, which are written if the file does not exist",
    )
    options = parser.parse_args()
    mentions = read_mentions(options.data, options.labels, options.model)
    print(f"{len(mentions):,} mentions in {mentions['doc'].nunique()} documents")
    is_subject = (mentions["role"] == "subject").to_numpy()
    for task, name in [
        ("infstat_class", "the model"),
        ("infstat_class", "a biased model"),
        ("infstat_class", "a random model"),
        ("infstat", "the model"),
    ]:
        probabilities = compute_class_probabilities(mentions, task)[list(TASK_LABELS[task])].values
        if name == "a biased model":
            probabilities = bias_probabilities(probabilities, is_subject)
        elif name == "a random model":
            probabilities = RANDOM.permutation(probabilities)
        table = measure_correction(mentions, task, probabilities, options.size, options.runs)
        print(f"\n{task}, {name}\n{table.to_string()}")


if __name__ == "__main__":
    main()
