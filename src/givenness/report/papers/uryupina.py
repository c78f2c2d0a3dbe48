"""The figures, findings and open questions of Uryupina (2003)."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from givenness.evaluation.uryupina.comparisons import BASELINES, SCORED_LABELS
from givenness.report.blocks import format_number
from givenness.report.papers.finding import Finding
from givenness.report.report_context import ReportContext

# Precision, recall and F, by task, system and subset. Our copy of the paper lacks two figures.
FIGURES = {
    ("discourse_new", "all_new", "all"): (70.8, 100.0, 82.9),
    ("discourse_new", "ripper:paper", "all"): (88.5, 84.3, 86.3),
    ("discourse_new", "ripper:syntax_context", "all"): (87.9, 86.0, 86.9),
    ("discourse_new", "ripper:paper", "definite"): (math.nan, 82.3, math.nan),
    ("discourse_new", "ripper:syntax_context", "definite"): (82.5, 79.3, 80.8),
    ("unique", "none_unique", "all"): (71.5, 100.0, 83.4),
    ("unique", "ripper:paper_best_precision", "all"): (95.0, 83.5, 88.9),
    ("unique", "ripper:syntax_context_best_precision", "all"): (94.0, 84.0, 88.7),
    ("unique", "ripper:paper_best_recall", "all"): (87.2, 97.0, 91.8),
    ("unique", "ripper:syntax_context_best_recall", "all"): (86.7, 96.0, 91.1),
    ("unique", "ripper:paper", "all"): (87.8, 96.6, 92.0),
    ("unique", "ripper:syntax_context", "all"): (87.7, 95.6, 91.5),
    ("discourse_new", "ripper_sequential:paper", "unique"): (85.2, 68.8, 76.1),
    ("discourse_new", "ripper_sequential:paper", "non_unique"): (90.4, 88.9, 89.6),
    ("discourse_new", "ripper_sequential:paper", "all"): (88.9, 84.6, 86.7),
}
SCORE_TITLES = {"precision": "precision", "recall": "recall", "f": "F"}
# The title, protocol and view of each setting. The first is the paper's.
SETTINGS = (
    ("Parser NPs", "leave_one_out", "parser"),
    ("Gold spans", "leave_one_out", "main"),
    ("Dev", "dev", "main"),
    ("Test", "test", "main"),
)


@dataclass(frozen=True)
class Setting:
    """Looks up the scores of the paper's classes under one protocol and view."""

    context: ReportContext
    title: str
    protocol: str
    view: str

    def get_score(
        self, metric: str, system: str, task: str = "discourse_new", subset: str = "all"
    ) -> float:
        where = self._build_filter(system, task, subset)
        return self.context.metrics.get_value("scores", metric, **where)

    def get_test(
        self, metric: str, system: str, task: str = "discourse_new", subset: str = "all"
    ) -> tuple[float, float]:
        """Return the difference from the baseline of `system`, and its p-value."""
        where, get_value = self._build_filter(system, task, subset), self.context.metrics.get_value
        difference = get_value("uryupina", f"{metric}_difference", **where)
        return difference, get_value("uryupina", f"{metric}_p", **where)

    def check_gain(self, claim: str, system: str, **where: str) -> Iterator[Finding]:
        """The claim holds if a score of `system` rises significantly and none falls so."""
        descriptions, significant = [], []
        for metric, title in SCORE_TITLES.items():
            difference, p = self.get_test(metric, system, **where)
            if math.isnan(difference):
                return
            is_significant = p < self.context.run.alpha
            marker = " (significant)" * is_significant
            descriptions.append(f"{title} {format_number(difference, 'signed')}{marker}")
            significant += [difference] * is_significant
        published = _describe_published_gain(system, **where)
        yield Finding(claim, min(significant, default=0) > 0, ", ".join(descriptions), published)

    def _build_filter(self, system: str, task: str, subset: str) -> dict[str, str]:
        setting = {"protocol": self.protocol, "view": self.view, "label": SCORED_LABELS[task]}
        return setting | {"system": system, "task": task, "subset": subset}


def _describe_published_gain(system: str, task: str = "discourse_new", subset: str = "all") -> str:
    """Return the paper's differences between `system` and its baseline, where it has both."""
    scores, baseline = (
        FIGURES.get((task, name, subset), ()) for name in (system, BASELINES[system])
    )
    return ", ".join(
        f"{title} {format_number(after - before, 'signed')}"
        for title, after, before in zip(SCORE_TITLES.values(), scores, baseline, strict=False)
        if not math.isnan(after - before)
    )


def list_settings(context: ReportContext) -> list[Setting]:
    """Return the settings in which RIPPER was scored."""
    settings = (Setting(context, *fields) for fields in SETTINGS)
    return [setting for setting in settings if not math.isnan(setting.get_score("f", "all_new"))]


def select_decisive_settings(settings: list[Setting]) -> list[Setting]:
    """Return those on which conclusions rest: the paper's protocol, or else test."""
    leave_one_out = [setting for setting in settings if setting.protocol == "leave_one_out"]
    return leave_one_out or [setting for setting in settings if setting.protocol == "test"]


def check_findings(setting: Setting) -> Iterator[Finding]:
    claim = "Definite probability helps to find discourse-new definites."
    yield from setting.check_gain(claim, "ripper:paper", subset="definite")
    yield from setting.check_gain("It helps to find non-uniques.", "ripper:paper", task="unique")
    claim = "The sequential classifier beats the single one."
    yield from setting.check_gain(claim, "ripper_sequential:paper")
    uniques, others = (
        setting.get_score("f", "ripper_sequential:paper", subset=subset)
        for subset in ("unique", "non_unique")
    )
    if not math.isnan(uniques - others):
        template = "F {:.1f} for uniques, {:.1f} for the rest"
        published = (
            FIGURES["discourse_new", "ripper_sequential:paper", subset][-1]
            for subset in ("unique", "non_unique")
        )
        yield Finding(
            "Uniques are harder than non-uniques.",
            uniques < others,
            template.format(uniques, others),
            template.format(*published),
        )


def answer_open_questions(setting: Setting) -> Iterator[Finding]:
    system = "ripper_sequential:paper_names"
    yield from setting.check_gain("Does name matching help?", system)
    yield from setting.check_gain("Does it help with uniques?", system, subset="unique")
    for variant, question in {
        "time_not_unique": "Are time expressions better taken as −unique?",
        "unique_best_precision": "Is ±unique better tuned for precision than for accuracy?",
        "unique_best_recall": "Is it better tuned for recall?",
    }.items():
        yield from setting.check_gain(question, f"ripper_sequential:{variant}")
