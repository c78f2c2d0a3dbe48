"""The params of the rules in report.smk."""

from pathlib import Path
from typing import Any

from givenness.features.rules import RULES
from givenness.report.run_description import RunDescription
from givenness.workflow.plan import Plan

# The settings that can change a score. The neural model is identified by its digest instead.
REPORTED_SETTINGS = (
    "corpus",
    "train_on",
    "corpora",
    "syntax",
    "knowledge",
    "rules",
    "features",
    "svm",
    "uryupina",
    "evaluation",
)


def describe_run(plan: Plan) -> RunDescription:
    settings = plan.settings
    corpora = dict.fromkeys((settings.corpus, plan.training_corpus))
    reported = settings.model_dump(include=set(REPORTED_SETTINGS))
    reported["corpora"] = {name: reported["corpora"][name] for name in corpora}
    counts = reported["uryupina"]["counts"]
    counts |= {kind: counts[kind].partition(":")[0] for kind in ("heads", "phrases")}
    return RunDescription(
        settings.corpus,
        plan.training_corpus,
        {name: settings.corpora[name].format for name in corpora},
        settings.syntax,
        settings.evaluation.alpha,
        [f"{RULES[name][0]} {name}" for name in settings.rules],
        _hide_paths(reported),
    )


def list_data_directories(plan: Plan) -> dict[str, Path]:
    """Return the directory of each corpus that the run reads, by name."""
    corpora = dict.fromkeys((plan.settings.corpus, plan.training_corpus))
    return {name: Path(plan.get_catalog(name).folder) for name in corpora}


def _hide_paths(value: Any) -> Any:
    """A report is shared, and must not change when a directory moves."""
    if isinstance(value, dict):
        return {key: _hide_paths(item) for key, item in value.items()}
    return "(a local path)" if isinstance(value, Path) else value
