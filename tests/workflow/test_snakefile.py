"""The workflow on the sample corpus. These tests share one build, so they are in one file."""

import random
import re
import shutil

import pandas as pd
import pytest
import yaml
from workflow_sandbox import REPOSITORY, WorkflowSandbox

from givenness.tasks import LABELS

KEY = ["doc", "start", "end", "task", "system", "coref", "protocol"]
GROUP_TABLE = "results/sample/features/groups/{}.parquet"
FEATURE_EDIT = ("src/givenness/features/groups/syntax.py", "phrase.words[0]", "phrase.words[-1]")
ANNOTATION_PATTERN = re.compile(r"(?<=\|)[^\[\]|]*(?=\])")  # The entity and labels of a mention.


@pytest.fixture(scope="module")
def sandbox(tmp_path_factory):
    directory = tmp_path_factory.mktemp("with space ") / "study"
    sandbox = WorkflowSandbox.copy_repository(directory, fork_jobs=True)
    sandbox.run()
    return sandbox


def copy_sandbox(sandbox, directory, copy_function):
    ignore = shutil.ignore_patterns(".snakemake")
    shutil.copytree(sandbox.directory, directory, ignore=ignore, copy_function=copy_function)
    return WorkflowSandbox(directory, fork_jobs=True)


@pytest.fixture
def sandbox_copy(sandbox, tmp_path):
    """For tests that run jobs. It keeps mtimes, on which bytecode and Numba's cache depend."""
    return copy_sandbox(sandbox, tmp_path / "copy", shutil.copy2)


def read_result(sandbox, name):
    return pd.read_parquet(sandbox.directory / "results" / name)


def test_predictions_cover_every_task_and_system_under_a_unique_key(sandbox):
    rows = read_result(sandbox, "sample/predictions")
    assert not rows.duplicated(KEY).any()
    assert {"rules", "svm", "ripper", "ripper_sequential", "neural"} <= set(rows.system)
    assert set(rows.protocol) == {"dev", "test", "leave_one_out"}
    for task in ("type", "subtype", "infstat", "discourse_new", "unique"):
        task_rows = rows[rows.task == task]
        assert len(task_rows) and {*task_rows.gold, *task_rows.predicted} <= set(LABELS[task])
    assert (rows[rows.system == "rules"].rule != "").all()


def test_report_shows_accuracy_of_predictions(sandbox):
    query = "system == 'svm' and task == 'subtype' and coref == 'auto' and protocol == 'test'"
    rows = read_result(sandbox, "sample/predictions").query(query)
    accuracy = 100 * (rows.gold == rows.predicted).mean()
    scores = read_result(sandbox, "sample/metrics.parquet").query(
        f"{query} and experiment == 'scores' and metric == 'accuracy' and subset == 'all'"
    )
    assert scores.value.item() == pytest.approx(accuracy)
    page = (sandbox.directory / "results/sample/report.html").read_text()
    assert f">{accuracy:.1f}</td>" in page and "demonstration" in page
    assert not re.search(r'src="(?!data:)|<link [^>]*href="(?!data:)', page)


def test_copied_study_with_moved_corpus_and_edited_comment_recomputes_nothing(sandbox, tmp_path):
    sandbox_copy = copy_sandbox(sandbox, tmp_path / "copy", shutil.copy)  # With new mtimes.
    (sandbox_copy.directory / "resources/sample").rename(sandbox_copy.directory / "moved")
    edit = ("src/givenness/tables.py", '"""', '# A comment.\n"""Edited. ')
    with sandbox_copy.edit_files(edit):
        planned = sandbox_copy.plan_jobs("--config", "corpora={sample: {folder: moved}}")
    assert planned == {"render_report": 1}  # The report lists the settings, and `folder` was null.


@pytest.mark.parametrize(
    ("edit", "first_jobs"),
    [
        (FEATURE_EDIT, [GROUP_TABLE.format("syntax")]),
        (
            ("src/givenness/wordlists/set_infixes.txt", "\n", "\nheaps of\n"),
            ["predict_rules", *map(GROUP_TABLE.format, ["rule_conditions", "rule_predictions"])],
        ),
        (("config.yaml", "  c: [", "  c: [0.5, "), ["fit_svm"]),
        (("config.yaml", "window: ", "window: 1"), ["build_contexts"]),
        (("src/givenness/report/templates/style.css", "{", "{ "), ["render_report"]),
        (
            ("resources/sample/dev/knee_clinic.txt", " old/general ", " old/generic "),
            ["results/sample/shards/dev-0/documents.parquet"],
        ),
    ],
    ids=["feature", "word list", "setting", "early setting", "template", "corpus file"],
)
def test_edit_reruns_its_jobs_and_their_dependants_only(sandbox, edit, first_jobs):
    expected = sandbox.plan_jobs("--forcerun", *first_jobs)
    with sandbox.edit_files(edit):
        assert sandbox.plan_jobs() == expected != {}


def test_auto_predictions_ignore_labels_and_chains_of_test_split(sandbox_copy):
    before = read_result(sandbox_copy, "sample/predictions").set_index(KEY).sort_index()
    generator = random.Random(0)
    for path in sorted(sandbox_copy.directory.glob("resources/sample/test/*.txt")):
        annotations = ANNOTATION_PATTERN.findall(path.read_text())
        generator.shuffle(annotations)
        path.write_text(ANNOTATION_PATTERN.sub(lambda _: annotations.pop(), path.read_text()))  # noqa: B023
    sandbox_copy.run("results/sample/predictions")
    after = read_result(sandbox_copy, "sample/predictions").set_index(KEY).sort_index()

    # Permuting moves the few missing labels, and a mention without a label has no row.
    common = before.index.intersection(after.index)
    assert len(common) > 0.95 * len(before)
    before, after = before.loc[common].reset_index(), after.loc[common].reset_index()
    is_oracle = before.system.str.endswith("gold_unique")  # Routed by the gold label, as named.
    is_auto, is_test = (before.coref != "gold") & ~is_oracle, before.protocol == "test"
    assert {"rules", "svm", "ripper", "neural"} <= set(before[is_auto & is_test].system)
    pd.testing.assert_frame_equal(
        before[is_auto].drop(columns="gold"), after[is_auto].drop(columns="gold")
    )
    assert (before.gold != after.gold)[is_test].mean() > 0.3
    assert (before.predicted != after.predicted)[is_test & (before.coref == "gold")].mean() > 0.1


def test_feature_edit_is_compared_with_kept_run_and_reverts_exactly(sandbox_copy):
    original = read_result(sandbox_copy, "sample/systems/svm.parquet")
    sandbox_copy.run("keep", "--config", "name=before")
    with sandbox_copy.edit_files(FEATURE_EDIT):
        sandbox_copy.run("headline")
    assert not read_result(sandbox_copy, "sample/systems/svm.parquet").equals(original)
    assert 'id="kept"' in (sandbox_copy.directory / "results/sample/headline.html").read_text()
    sandbox_copy.run("results/sample/systems/svm.parquet")
    assert read_result(sandbox_copy, "sample/systems/svm.parquet").equals(original)


def test_label_text_labels_new_text_without_refitting_svm(sandbox_copy):
    (sandbox_copy.directory / "texts").mkdir()
    text = "Ann: I bought a car.\nBo: Is the car big?\n"
    (sandbox_copy.directory / "texts/car.txt").write_text(text)
    corpora = "corpora={mine: {format: text, folder: texts}}"
    output = sandbox_copy.run("label_text", "--config", "corpus=mine", "train_on=sample", corpora)
    assert "fit_svm" not in output
    rows = read_result(sandbox_copy, "mine/labelled.parquet").set_index("text")
    assert rows.speaker.to_dict() == {"I": "Ann", "a car": "Ann", "the car": "Bo"}
    assert list(rows.rules_subtype) == ["old/general", "new", "med/set"]  # By rule 10.
    assert list(rows.svm_type) == ["old", "new", "old"]
    assert list(rows.ripper_discourse_new[1:]) == [True, False]


def test_misspelt_setting_fails_before_any_job(sandbox):
    result = sandbox.try_run("--config", "svm={solvr: ovr}")
    assert result.status and result.output.count("\n") < 4
    assert "'solvr' is unknown; the nearest is 'solver'" in result.output


def test_malformed_corpus_file_reports_its_line(sandbox):
    for split, text in (("train", "Hello.\n"), ("test", "Hello.\n[It slept.\n")):
        (sandbox.directory / "bad" / split).mkdir(parents=True)
        (sandbox.directory / "bad" / split / f"{split}.txt").write_text(text)
    config = ["--config", "corpus=bad", "corpora={bad: {format: typed, folder: bad}}"]
    result = sandbox.try_run("results/bad/shards/test-0/documents.parquet", *config)
    assert result.status and "test.txt:2: " in result.output
    assert "Traceback" not in result.output


def test_list_target_rules_shows_only_documented_targets(sandbox):
    targets = dict(re.findall(r"^(\w+)( \(.+\))?$", sandbox.run("--list-target-rules"), re.M))
    documentation = (REPOSITORY / "docs/guides/experiments.md").read_text()
    assert {"all", "headline", "keep", "label_text", "train_neural", "collection"} <= set(targets)
    for name, description in targets.items():
        assert description and re.search(rf"^\| [^|]*`{name}`", documentation, re.MULTILINE), name


def test_slurm_groups_form_no_cycle(sandbox):
    assert "Group job" in sandbox.run("--dry-run", "--forceall", "--profile=profiles/slurm")


def test_slurm_profile_groups_only_rules_that_never_need_the_submitting_host():
    source = "\n".join(path.read_text() for path in REPOSITORY.glob("rules/*.smk"))
    rules = re.split(r"^(?:rule|checkpoint|use rule \w+ as) ", source, flags=re.MULTILINE)[1:]
    remote_rules = {re.match(r"\w+", rule)[0] for rule in rules if "localrule:" not in rule}
    profile = yaml.safe_load((REPOSITORY / "profiles/slurm/profile.yaml").read_text())
    assert set(profile["groups"]) <= remote_rules and "fetch_resource" not in remote_rules


def test_group_and_rule_of_extending_guide_reach_the_predictions(sandbox_copy):
    guide = (REPOSITORY / "docs/guides/extending.md").read_text()
    group_source, rule_source = re.findall(r"```python\n(.*?)```", guide, re.DOTALL)
    (sandbox_copy.directory / "src/givenness/features/groups/length.py").write_text(group_source)
    with sandbox_copy.edit_files(
        ("src/givenness/features/rules.py", "@rule(18", f"{rule_source}\n\n@rule(18"),
        ("config.yaml", "  - anaphoric_or", "  - relative_wh_pronoun\n  - anaphoric_or"),
        ("config.yaml", "extra: [", "extra: [length, "),
    ):
        names = ["rules", "svm", "svm_ablations"]
        sandbox_copy.run(*(f"results/sample/systems/{name}.parquet" for name in names))
    rules, _, ablations = (read_result(sandbox_copy, f"sample/systems/{n}.parquet") for n in names)
    matched = rules.query("rule == '19 relative_wh_pronoun' and task == 'subtype'")
    assert set(matched.predicted) == set(matched.gold) == {"old/relative"}
    assert {"svm:no_length", "svm:only_length"} <= set(ablations.system)
    weights = read_result(sandbox_copy, "sample/models/svm/gold/subtype.parquet")
    weights = weights.set_index(["group", "feature"])
    assert weights.loc[("rule_conditions", "19 relative_wh_pronoun"), "old/relative"] > 0
    assert weights.loc[("length", "pronoun of 1 words"), "new"] < 0


def test_edit_of_test_document_refits_no_svm(sandbox):
    with sandbox.edit_files(("resources/sample/test/vet_visit.txt", " old/general ", " new ")):
        planned_rules = set(sandbox.plan_jobs())
    assert "predict_svm" in planned_rules
    assert not planned_rules & {"fit_svm", "fit_svm_ablations", "build_feature_group"}
