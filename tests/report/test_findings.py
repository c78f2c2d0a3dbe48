import pytest

from givenness.evaluation.metric import Metric
from givenness.report.metric_index import MetricIndex
from givenness.report.papers.uryupina import Setting, answer_open_questions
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
