import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from uryupina_fixtures import GROUPS, parse_sentences

from givenness.errors import GivennessError, InputError
from givenness.evaluation.uryupina.stored_classifiers import fit_main_classifiers
from givenness.knowledge.counts.counter import PhraseCounter
from givenness.models.ripper.rule_lists import Condition, Rule
from givenness.models.storage import Provenance
from givenness.models.uryupina.classifier import Classifier
from givenness.models.uryupina.labeller import label_documents
from givenness.models.uryupina.model import RipperModel, load_ripper, save_ripper
from givenness.models.uryupina.tuning import LearnerConfig

PROVENANCE = Provenance.create("mine", ["text0"], {"groups": list(GROUPS)})
CONDITIONS = st.one_of(
    st.builds(Condition, st.just("a.b"), st.sampled_from("=≠"), st.text()),
    st.builds(Condition, st.just("a.b"), st.sampled_from("≤>"), st.floats(allow_nan=False)),
    st.builds(Condition, st.just("a.b"), st.sampled_from(["is missing", "is known"])),
)


def build_model(*conditions):
    rules = [Rule(conditions, False, 3, 1), Rule((), True, 5, 0)]
    return RipperModel(
        [Classifier("ripper", "discourse_new", {"discourse_new": rules})], PROVENANCE
    )


def test_loaded_model_predicts_like_the_fitted_one_and_is_readable(table, tmp_path):
    model = RipperModel(fit_main_classifiers(table, GROUPS, LearnerConfig(), []), PROVENANCE)
    save_ripper(tmp_path / "ripper.json", model)
    loaded = load_ripper(tmp_path / "ripper.json")
    assert loaded == model
    for task in ("discourse_new", "unique"):
        assert (loaded.predict(table)[task] == table[task]).all()
    assert '"syntactic.form = name"' in (tmp_path / "ripper.json").read_text("utf-8")
    assert "IF syntactic.form = name THEN True (" in (tmp_path / "ripper.txt").read_text("utf-8")


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(CONDITIONS, min_size=1, max_size=3))
def test_conditions_survive_a_round_trip(tmp_path, conditions):
    save_ripper(tmp_path / "ripper.json", build_model(*conditions))
    assert load_ripper(tmp_path / "ripper.json") == build_model(*conditions)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("≤ 2.0", "≤ two"),
        ("≤ 2.0", "< 2.0"),
        ('"then": false', '"then": "old"'),
        ('"if": []', '"if": ["a.b = c"]'),
        ('"stages"', '"steps"'),
        ('"discourse_new": [', '"other": ['),
    ],
)
def test_load_ripper_rejects_an_invalid_file(tmp_path, old, new):
    save_ripper(path := tmp_path / "ripper.json", build_model(Condition("a.b", "≤", 2.0)))
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(InputError, match=r"ripper\.json: invalid RIPPER model"):
        load_ripper(path)


def test_label_documents_applies_the_stored_rules(tmp_path):
    save_ripper(
        path := tmp_path / "ripper.json", build_model(Condition("context.same_head_nps", "≤", 1.0))
    )
    parsed = parse_sentences(*["[the/DT/2/det boat/NN/0/root]"] * 2)
    labels = label_documents(path, [parsed], PhraseCounter())
    assert labels.to_numpy().tolist() == [["text", 0, 2, True], ["text", 2, 4, False]]


def test_model_fitted_without_chains_refuses_to_predict(table):
    with pytest.raises(GivennessError, match="'mine' has no coreference chains"):
        RipperModel([], PROVENANCE).predict(table)
