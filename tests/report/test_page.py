import html
import re
import shutil

import pandas as pd
import pytest
from document_builder import build_document
from evaluation_helpers import GOLD, MENTIONS, SIZE, build_binary_labels, simulate_system
from playwright.sync_api import sync_playwright
from uryupina_fixtures import GROUPS

from givenness.evaluation.comparisons import list_comparisons, run_comparisons
from givenness.evaluation.label_quality import compute_label_metrics
from givenness.evaluation.metric import Metric
from givenness.evaluation.saved_runs import compare_with_saved_runs
from givenness.evaluation.scores import score_run
from givenness.evaluation.system_runs import EvaluationSet
from givenness.evaluation.uryupina.comparisons import list_uryupina_comparisons
from givenness.evaluation.uryupina.held_out import predict_held_out
from givenness.evaluation.uryupina.leave_one_out import cross_validate_gold_spans
from givenness.evaluation.uryupina.stored_classifiers import (
    fit_comparison_classifiers,
    fit_main_classifiers,
)
from givenness.models.uryupina.tuning import LearnerConfig
from givenness.report.browser import MentionCatalog
from givenness.report.metric_index import MetricIndex
from givenness.report.page import build_sections, write_page
from givenness.report.report_context import ReportContext
from givenness.report.run_description import RunDescription

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
RUN = RunDescription("mine", "mine", {"mine": "nxt"}, "gold", 0.05, [], {"svm": {"c": [0.1]}})
MARKUP = "</script><b>"
TABLES = {"1", "2", "3"}


def compute_metrics(predictions, labels, mentions, saved_runs=()):
    evaluation_set = EvaluationSet(labels, mentions)
    runs = evaluation_set.build_runs(predictions)
    return [
        *(metric for run in runs.values() for metric in score_run(run, 20, 0.05)),
        *run_comparisons([*list_comparisons(runs), *list_uryupina_comparisons(runs)]),
        *compare_with_saved_runs(runs, dict(saved_runs), evaluation_set, 20, 0.05),
        *compute_label_metrics(labels, mentions),
    ]


def render_page(directory, metrics, **fields):
    context = ReportContext(MetricIndex(metrics), RUN, {"givenness": "9.9"}, **fields)
    write_page(directory / "page.html", context, build_sections(context))
    return (directory / "page.html").read_text("utf-8")


def test_report_opens_with_computed_findings_and_states_its_provenance(tmp_path):
    systems = {"chains_only": 0.3, "svm": 0.9, "neural": 0.6, "mine": 0.5, "mine:variant": 0.4}
    frames = {
        name: simulate_system(name, skill, protocol="test") for name, skill in systems.items()
    }
    metrics = compute_metrics(pd.concat(frames.values()), GOLD, MENTIONS.assign(split="test"))
    page = render_page(tmp_path, metrics)
    summary = page.partition("</section>")[0]
    accuracy = 100 * (frames["svm"].gold == frames["svm"].predicted).mean()
    assert f"is <code>svm</code>. Its test accuracy is {accuracy:.1f}" in summary
    assert "The test set is tiny: 600 mentions in 12 documents" in summary
    assert "givenness: 9.9" in summary and "c: [0.1]" in page and "Calhoun" in page
    assert all(f">{system}</td>" in page for system in systems)


def test_corpus_with_only_chains_shows_neural(table, tmp_path):
    labels = build_binary_labels(table).query("task == 'discourse_new'")
    rows = labels.assign(system="neural", coref="auto", protocol="test", predicted="true", rule="")
    page = render_page(tmp_path, compute_metrics(rows, labels, table))
    assert (
        ">neural</td>" in page.partition('id="table-scores_discourse_new"')[2].split("</table>")[0]
    )


def hide_labels(table, column, splits=("train", "dev", "test")):
    return table.assign(**{column: table[column].mask(table["split"].isin(splits))})


@pytest.mark.parametrize(
    ("reduce", "tables", "skipped"),
    [
        pytest.param(lambda table: table, TABLES, [], id="complete"),
        pytest.param(
            lambda table: hide_labels(table, "unique"),
            {"1"},
            ["Tables 2 and 3 in leave-one-out", "Tables 2 and 3 on dev and test"],
            id="no unique labels",
        ),
        pytest.param(
            lambda table: hide_labels(table, "unique", ["test"]),
            TABLES,
            ["Table 2 on test"],
            id="none in test",
        ),
        pytest.param(
            lambda table: hide_labels(table, "discourse_new"),
            set(),
            ["leave-one-out", "scores on dev and test"],
            id="no chains",
        ),
        pytest.param(
            lambda table: table.query("split != 'dev'"), TABLES, ["scores on dev"], id="no dev"
        ),
        pytest.param(
            lambda table: table[-300:],
            TABLES,
            ["leave-one-out", "the comparison of learners"],
            id="one train document",
        ),
    ],
)
def test_uryupina_section_shows_what_the_labels_allow_and_names_the_rest(
    table, tmp_path, reduce, tables, skipped
):
    table, learner = reduce(table[-500:]), LearnerConfig()
    classifiers = fit_main_classifiers(table, GROUPS, learner, [])
    classifiers += fit_comparison_classifiers(table, GROUPS, learner, "news")
    results = [
        cross_validate_gold_spans(table, GROUPS, learner, "news", []),
        predict_held_out(table, classifiers),
    ]
    metrics = [metric for result in results for metric in result.metrics]
    if frames := [frame for result in results for frame in result.predictions]:
        metrics += compute_metrics(pd.concat(frames), build_binary_labels(table), table)
    page = html.unescape(render_page(tmp_path, metrics))
    assert set(re.findall(r'id="table-uryupina_table_(\d)"', page)) == tables
    assert re.findall(r">Skipped ((?!for lack)[^:<]+):", page) == skipped


@pytest.fixture
def comparison(tmp_path):
    """A page that compares a run with a saved one, and the two runs."""
    now, before = simulate_system("svm", 0.9), simulate_system("svm", 0.5)
    saved_runs = {MARKUP: before}
    metrics = compute_metrics(now, GOLD, MENTIONS, saved_runs)
    metrics.append(Metric("scores", "accuracy", 12.3456, "infstat", "svm", "auto", "test"))
    documents = [build_document(" ".join(["<b>"] * SIZE), doc=doc) for doc in set(MENTIONS.doc)]
    fields = {"mentions": MentionCatalog(documents, now), "saved_runs": saved_runs}
    return render_page(tmp_path, metrics, split="dev", **fields), now, before


def test_comparison_shows_macro_f_and_classes_but_no_test_score(comparison):
    page, _, _ = comparison
    changes = page.partition('id="kept"')[2].partition("</section>")[0]
    assert "Macro F" in changes and ">giv:inact</td>" in changes
    assert ">12.3<" not in page and "on test</h3>" not in page


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_browsers_list_flipped_mentions_and_errors_as_plain_text(comparison):
    content, now, before = comparison
    is_correct, was_correct = now.gold == now.predicted, before.gold == before.predicted
    changed_count = (now.predicted != before.predicted).sum()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        page.set_content(content)
        assert page.inner_text("#errors [aria-live]") == f"{(~is_correct).sum()} of {SIZE} mentions"
        page.select_option("#kept [name=Outcome]", "broken")
        expected = f"{(was_correct & ~is_correct).sum()} of {changed_count} mentions"
        assert page.inner_text("#kept [aria-live]") == expected
        assert page.inner_text("#kept mark") == "<b>"
        assert page.inner_text("#kept option") == MARKUP and page.locator("b").count() == 0
