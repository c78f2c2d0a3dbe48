import pandas as pd
import pytest
from feature_tables import write_inputs

from givenness.features.phrase_context import Context
from givenness.knowledge.lexicon import look_up_words
from givenness.knowledge.part_whole import PartWholePair, Reachability
from givenness.models.rule_system import convert_to_infstat, predict_rules

TEXT = """[Somebody] saw [a house|a].
[It|a] had [a door].
We discussed [capital punishment].
There was [a reason].
I paid [a high price] to [a plumber]."""
LABEL_COUNTS = [("subtype", "a plumber", "d", "med/set", 1)]


def build_lexicon(document):
    part_whole = Reachability([PartWholePair("door", "house")], 1)
    return {entry.key: entry for entry in look_up_words([document], part_whole)}


@pytest.fixture
def pairs(list_contexts, shared_lookup_cache):
    return list_contexts(TEXT, build_lexicon)


def test_each_ablation_changes_exactly_the_mentions_that_its_source_decides(pairs, tmp_path):
    tables = write_inputs(tmp_path, pairs, LABEL_COUNTS, subtype="new", discourse_new="true")
    rows = pd.concat(predict_rules(*tables)).query("coref == 'gold' and task == 'subtype'")
    texts = [phrase.text for phrase, _ in pairs]
    labels = {
        system: set(zip(texts, part.predicted, strict=True))
        for system, part in rows.groupby("system")
    }
    full = labels.pop("rules")
    assert {system: full - ablated for system, ablated in labels.items()} == {
        "rules:no_cue_words": {("Somebody", "old/generic")},
        "rules:no_part_whole": {("a door", "med/part")},
        "rules:no_framenet": {("a reason", "med/situation")},
        "rules:no_wordnet": {("a high price", "med/func_value")},
        "rules:no_memorisation": {("a plumber", "med/set")},
    }


def test_predictions_record_gold_rule_and_evidence(pairs, tmp_path):
    tables = write_inputs(tmp_path, pairs, subtype="new new old/event", discourse_new="true")
    rows = pd.concat(predict_rules(*tables, ablations={})).query("coref == 'gold'")
    columns = ["task", "gold", "predicted", "rule", "evidence", "protocol"]
    assert rows.loc[2, columns].to_numpy().tolist() == [
        [task, gold, predicted, "5 anaphoric_or_repeated", "a house", "test"]
        for task, gold, predicted in [
            ("subtype", "old/event", "old/identity"),
            ("type", "old", "old"),
            ("infstat", "", "giv:act"),
        ]
    ]


def test_ablations_predict_infstat_without_subtype_labels(pairs, tmp_path):
    rows = pd.concat(predict_rules(*write_inputs(tmp_path, pairs, infstat="new")))
    assert "infstat" in set(rows[rows.system == "rules:no_wordnet"].task)
    assert set(rows.coref) == {"auto"}


@pytest.mark.parametrize(
    ("subtype", "fields", "expected"),
    [
        ("old/identity", {"distance": 1, "same_string": 5}, "giv:act"),
        ("old/general", {"distance": 2}, "giv:inact"),
        ("old/identity", {"same_string": 2}, "giv:inact"),
        ("old/event", {}, "giv:act"),
        ("old/general", {"same_string": 1}, "acc:com"),
        ("old/generic", {}, "acc:com"),
        ("med/part", {}, "acc:inf"),
        ("med/poss", {}, "new"),
        ("med/general", {"distance": 1}, "new"),
    ],
)
def test_convert_to_infstat(subtype, fields, expected):
    assert convert_to_infstat(subtype, Context("d", 0, 1, **fields)) == expected
