from dataclasses import replace

import numpy as np
import pytest
from toy_training import TOY_ENCODER, build_story

from givenness.neural.outputs import LABEL_COLUMNS, TASK_LABELS
from givenness.neural.training.adaptation_examples import build_adaptation_examples
from givenness.neural.training.examples import MENTION_ARRAYS
from givenness.neural.training.hyperparameters import Architecture

pytest.importorskip("torch")
from givenness.neural.training.stages import build_scorer, create_training_model

CHECKED_ROW = 9


@pytest.fixture(scope="module")
def scorer():
    trainable = create_training_model(Architecture(str(TOY_ENCODER), 2, 1, 256, 0), seed=0)
    trainable.network.detector.word_classifier.bias.data[1] = -9  # No word is a relative pronoun.
    learned = {task: list(labels) for task, labels in TASK_LABELS.items()}
    trainable.metadata = replace(trainable.metadata, learned_labels=learned)
    return build_scorer(trainable, "cpu")


def build_example(scorer, **unchecked_changes):
    story = build_story(0)
    story.annotations = [
        annotation
        if row == CHECKED_ROW
        else replace(annotation, checked=False, **unchecked_changes)
        for row, annotation in enumerate(story.annotations)
    ]
    example, _ = build_adaptation_examples(scorer, story)
    return example


def test_labels_of_unchecked_rows_change_no_target(scorer):
    first, second = build_example(scorer), build_example(scorer, subtype="med/part", unique=True)
    for name in MENTION_ARRAYS:
        np.testing.assert_array_equal(getattr(first, name), getattr(second, name))


@pytest.mark.parametrize("unchecked_changes", [{}, {"entity": None, "subtype": None}])
def test_checked_row_gives_hard_targets_even_in_blind_sample(scorer, unchecked_changes):
    example = build_example(scorer, **unchecked_changes)
    identity = example.label_probabilities[:, LABEL_COLUMNS["subtype", "old/identity"]]
    assert np.flatnonzero(identity == 1).tolist() == [CHECKED_ROW]
    assert example.p_antecedent[CHECKED_ROW] == 1
    assert example.label_probabilities[CHECKED_ROW, LABEL_COLUMNS["discourse_new", "false"]] == 1


def test_spans_that_only_model_finds_are_linked_but_are_no_detection_targets(scorer, monkeypatch):
    bias = scorer.network.detector.span_scorer.bias
    monkeypatch.setattr(bias, "data", bias.data + 9)
    example, extended = build_adaptation_examples(scorer, build_story(0))
    spans, extended_spans = ({*map(tuple, e.spans.tolist())} for e in (example, extended))
    assert spans < extended_spans
    assert {*map(tuple, extended.detection_spans.tolist())} == spans
    for span, antecedent in zip(example.spans, example.antecedents[:, 0], strict=True):
        row = extended.spans.tolist().index(span.tolist())
        assert extended.p_antecedent[row] == (antecedent >= 0)
        if antecedent >= 0:
            assert (extended.spans[extended.antecedents[row, 0]] == example.spans[antecedent]).all()
