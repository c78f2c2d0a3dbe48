import pytest

from givenness.evaluation.metric import Metric
from givenness.report.metric_index import MetricIndex
from givenness.report.papers import rahman_ng
from givenness.report.papers.uryupina import Setting, answer_open_questions, check_findings
from givenness.report.report_context import ReportContext
from givenness.report.run_description import RunDescription

RUN = RunDescription("mine", "mine", {"mine": "typed"}, "gold", 0.05, [], {})


@pytest.mark.parametrize(
    ("recall_change", "f_change", "p", "expected"),
    [(1, 5, 0.01, True), (1, 5, 0.2, False), (1, -5, 0.01, False), (-9, 5, 0.01, False)],
)
def test_answer_is_yes_only_for_a_significant_gain_without_a_loss(
    recall_change, f_change, p, expected
):
    run = "discourse_new", "ripper_sequential:paper_names", "auto", "test"
    values = {"precision_difference": 0, "recall_difference": recall_change, "recall_p": p}
    values |= {"f_difference": f_change, "f_p": p}
    metrics = [
        Metric("uryupina", name, value, *run, label="true") for name, value in values.items()
    ]
    setting = Setting(ReportContext(MetricIndex(metrics), RUN), "Test", "test", "main")
    (answer,) = answer_open_questions(setting)
    assert (answer.claim, answer.holds) == ("Does name matching help?", expected)


def test_rahman_ng_finding_has_the_published_effect_beside_ours():
    run = "subtype", "rules", "gold", "test"
    metrics = [Metric("chains", "difference", 0.2, *run), Metric("chains", "p", 0.01, *run)]
    (finding,) = rahman_ng.check_findings(ReportContext(MetricIndex(metrics), RUN))
    assert [cell.text for cell in finding.build_cells()] == [
        "Gold chains help the rules.",
        "holds",
        "+0.2 points (significant)",
        "+8.6 points",
    ]


@pytest.mark.parametrize(
    ("system", "subset", "expected"),
    [
        ("ripper_sequential:paper", "all", "precision +0.4, recall +0.3, F +0.4"),
        ("ripper:paper", "definite", "recall +3.0"),
    ],
)
def test_uryupina_finding_has_the_published_differences(system, subset, expected):
    run = "discourse_new", system, "auto", "test"
    metrics = [
        Metric("uryupina", f"{name}_difference", 1, *run, label="true", subset=subset)
        for name in ("precision", "recall", "f")
    ]
    setting = Setting(ReportContext(MetricIndex(metrics), RUN), "Test", "test", "main")
    assert [finding.published_effect for finding in check_findings(setting)] == [expected]
