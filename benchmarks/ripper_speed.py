"""Our RIPPER against wittgenstein and Weka's JRip: CPU time and F on the same folds.

    python benchmarks/ripper_speed.py results/gum

It needs a JDK and Debian's `weka`. Every learner has its default settings.
"""

import argparse
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.io import arff
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.metrics import f1_score
from sklearn.model_selection import GroupKFold, StratifiedKFold

from givenness.models.dataset import load_dataset
from givenness.models.ripper.bitsets import TrainingSet
from givenness.models.ripper.columns import FeatureColumns
from givenness.models.ripper.learner import RipperLearner
from givenness.models.ripper.rule_lists import predict_labels
from givenness.models.ripper.wittgenstein import WittgensteinLearner
from givenness.models.uryupina.tuning import Learner

MIN_SPEEDUP = 10
MAX_F_LOSS = 0.5
FOLD_COUNT = 10

Folds = list[tuple[np.ndarray, np.ndarray]]
Fit = tuple[float, np.ndarray]  # CPU seconds, and the predictions for the held-out rows.


def load_data_sets(
    results: Path, examples: Path
) -> Iterator[tuple[str, pd.DataFrame, pd.Series, Folds]]:
    """Each has two classes, as wittgenstein requires."""
    labels = results.glob("shards/train-*/labels.parquet")
    table = load_dataset(results / "features/uryupina.parquet", labels)
    news = table[(table["split"] == "train") & (table["genre"] == "news")]
    folds = list(GroupKFold(FOLD_COUNT).split(news, groups=news["doc"]))
    yield "discourse_new", news.filter(like="."), news["discourse_new"].astype(bool), folds

    digits, digit = load_digits(return_X_y=True, as_frame=True)
    cancer, benign = load_breast_cancer(return_X_y=True, as_frame=True)
    others = {"digits (odd)": (digits, digit % 2 == 1), "breast cancer": (cancer, benign == 0)}
    for name, positive in [("credit-g", "bad"), ("segment-challenge", "window")]:
        frame = pd.DataFrame(arff.loadarff(examples / f"{name}.arff")[0])
        for column in frame.select_dtypes(object):
            frame[column] = frame[column].str.decode("utf-8").astype("category")
        others[f"{name} ({positive})"] = frame.iloc[:, :-1], frame.iloc[:, -1] == positive
    for name, (X, y) in others.items():
        yield (
            name,
            X,
            y,
            list(StratifiedKFold(FOLD_COUNT, shuffle=True, random_state=0).split(X, y)),
        )


def fit_in_python(learner: Learner, X: pd.DataFrame, y: pd.Series, folds: Folds) -> Iterator[Fit]:
    for train, test in folds:
        X_train, y_train = X.iloc[train], y.to_numpy()[train]
        start = time.process_time()
        rules = learner.learn_rules(TrainingSet(FeatureColumns.from_frame(X_train), y_train))
        seconds = time.process_time() - start
        yield seconds, predict_labels(rules, FeatureColumns.from_frame(X.iloc[test]))


def fit_in_weka(jar: Path, X: pd.DataFrame, y: pd.Series, folds: Folds) -> Iterator[Fit]:
    table, header = X.assign(target=pd.Categorical(y, [False, True])), "@relation data\n"
    for number, (name, column) in enumerate(list(table.items())):
        kind = "numeric"
        if column.dtype == "category":
            kind = "{" + ",".join(map(str, range(len(column.cat.categories)))) + "}"
            table[name] = column.cat.codes.astype("Int64").mask(column.isna())
        header += f"@attribute a{number} {kind}\n"
    with tempfile.TemporaryDirectory() as directory:
        files = []
        for rows in (rows for fold in folds for rows in fold):
            files.append(Path(directory, f"{len(files)}.arff"))
            data = table.iloc[rows].to_csv(header=False, index=False, na_rep="?")
            files[-1].write_text(f"{header}@data\n{data}")
        command = ["java", "-cp", jar, Path(__file__).with_name("JRipFolds.java"), *files]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    for seconds, *predicted in map(str.split, output.splitlines()):
        yield float(seconds), np.array(predicted) == "1"


def summarise_fits(fits: Iterator[Fit], y: pd.Series, folds: Folds) -> tuple[float, float]:
    """Return the median milliseconds of a fit, and the F of all held-out predictions."""
    seconds, predicted = zip(*fits, strict=True)
    gold = np.concatenate([y.to_numpy()[test] for _, test in folds])
    return 1000 * float(np.median(seconds)), 100 * f1_score(gold, np.concatenate(predicted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the results directory of a finished run")
    parser.add_argument("--jar", type=Path, default="/usr/share/java/weka.jar")
    parser.add_argument("--examples", type=Path, default="/usr/share/doc/weka/examples")
    arguments = parser.parse_args()
    print("| Data | Rows × features | Ours ms | F | JRip ms | F | wittgenstein ms | F | Target |")
    print("|---" * 9 + "|")
    for name, X, y, folds in load_data_sets(arguments.results, arguments.examples):
        ours, *rivals = (
            summarise_fits(fits, y, folds)
            for fits in (
                fit_in_python(RipperLearner(), X, y, folds),
                fit_in_weka(arguments.jar, X, y, folds),
                fit_in_python(WittgensteinLearner(), X, y, folds),
            )
        )
        met = all(ours[0] * MIN_SPEEDUP <= ms and ours[1] >= f - MAX_F_LOSS for ms, f in rivals)
        figures = " | ".join(f"{ms:.1f} | {f:.1f}" for ms, f in (ours, *rivals))
        print(f"| {name} | {len(X)} × {X.shape[1]} | {figures} | {'met' if met else 'missed'} |")


if __name__ == "__main__":
    main()
