"""What a section is built from: the metrics, and a description of the run."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pandas as pd

from givenness.corpora.document import Document
from givenness.evaluation.metric import Metric
from givenness.evaluation.saved_runs import read_saved_runs
from givenness.report.blocks import Cell, Column, format_number
from givenness.report.browser import MentionCatalog
from givenness.report.metric_index import MetricIndex
from givenness.report.run_description import RunDescription
from givenness.tables import Paths, read_frame, read_rows
from givenness.tasks import LABELS

STATUS_TASKS = ("infstat", "subtype", "type")
COREFS = ("auto", "neural", "gold")
MAIN_SYSTEMS = (
    "majority",
    "memorisation",
    "chains_only",
    "rules",
    "svm:paper",
    "svm:auto_syntax",
    "svm",
    "neural",
)


@dataclass(frozen=True)
class ReportContext:
    metrics: MetricIndex
    run: RunDescription
    versions: dict[str, str] = field(default_factory=dict)
    split: str = "test"  # The split that the scores of Rahman and Ng's tasks are shown for.
    mentions: MentionCatalog = field(default_factory=MentionCatalog)
    saved_runs: dict[str, pd.DataFrame] = field(default_factory=dict)

    @cached_property
    def tasks(self) -> list[str]:
        """The `STATUS_TASKS` that were scored on `split`."""
        scored = self.metrics.list_distinct("task", "scores", "accuracy", protocol=self.split)
        return [task for task in STATUS_TASKS if task in scored]

    def list_systems(self, task: str, coref: str = "auto", view: str = "main") -> list[str]:
        """Return the systems scored on `task`: `MAIN_SYSTEMS`, then others that are no variant."""
        where = {"task": task, "coref": coref, "protocol": self.split, "view": view}
        scored = self.metrics.list_distinct("system", "scores", "accuracy", **where)
        others = [system for system in scored if system not in MAIN_SYSTEMS and ":" not in system]
        return [system for system in MAIN_SYSTEMS if system in scored] + others

    def list_subsets(self, task: str, prefix: str) -> list[str]:
        where = {"task": task, "protocol": self.split, "view": "main"}
        subsets = self.metrics.list_distinct("subset", "scores", "accuracy", **where)
        return [subset for subset in subsets if subset.startswith(prefix)]

    def get_score(
        self, metric: str, task: str, system: str, coref: str = "auto", **where: str
    ) -> float:
        where = {"protocol": self.split} | where
        return self.metrics.get_value(
            "scores", metric, task=task, system=system, coref=coref, **where
        )

    def get_class_scores(
        self, task: str, system: str, coref: str, label: str, **where: str
    ) -> list[float]:
        """Return precision, recall and F."""
        names = ("precision", "recall", "f")
        return [self.get_score(name, task, system, coref, label=label, **where) for name in names]

    def get_support(self, task: str, **where: str) -> Cell:
        """Return the number of gold mentions, as the first system was scored on them."""
        system = next(iter(self.list_systems(task)), "")
        return Cell(self.get_score("support", task, system, **where), "count")

    def build_test_cells(self, experiment: str, **where: str) -> list[Cell]:
        """Return the cells of `build_test_columns`. A significant difference is bold."""
        difference, p, p_holm = (
            self.metrics.get_value(experiment, name, **{"protocol": self.split} | where)
            for name in ("difference", "p", "p_holm")
        )
        style: Any = "bold" if p < self.run.alpha else ""
        return [Cell(difference, "signed", style), Cell(p, "p"), Cell(p_holm, "p")]

    def describe_difference(self, difference: float, p: float) -> str:
        significance = "significant" if p < self.run.alpha else "not significant"
        return f"{format_number(difference, 'signed')} points ({significance})"

    def list_labelled_tasks(self, split: str) -> list[str]:
        tasks = self.metrics.list_distinct("task", "distribution", "count", protocol=split)
        return [task for task in LABELS if task in tasks]


def read_context(
    metric_paths: Paths,
    prediction_paths: Paths,
    document_paths: Paths,
    saved_run_paths: Iterable[str | Path],
    run: RunDescription,
    versions: dict[str, str],
    split: str = "test",
) -> ReportContext:
    """Read the tables of a report. Predictions and documents are for the mention browsers."""
    metrics = MetricIndex(read_rows(metric_paths, Metric))
    mentions = MentionCatalog(read_rows(document_paths, Document), read_frame(prediction_paths))
    return ReportContext(metrics, run, versions, split, mentions, read_saved_runs(saved_run_paths))


def build_test_columns(group: str = "") -> list[Column]:
    return [Column(title, group) for title in ("Difference", "p", "Holm")]
