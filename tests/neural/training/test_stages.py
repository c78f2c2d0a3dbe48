from dataclasses import replace

import numpy as np
import pytest
from toy_training import TOY_ENCODER, build_examples, build_story

from givenness.errors import GivennessError
from givenness.neural.mention_rows import predict_mention_rows
from givenness.neural.model_file import read_model, write_model
from givenness.neural.predictor import Predictor
from givenness.neural.training.examples import ExampleTable, write_examples
from givenness.neural.training.hyperparameters import Architecture, TrainingConfig
from givenness.neural.training.teacher_examples import build_teacher_examples

torch = pytest.importorskip("torch")
from givenness.neural.training import stages  # noqa: E402
from givenness.neural.training.checkpoint import Checkpoint  # noqa: E402

ARCHITECTURE = Architecture(str(TOY_ENCODER), 2, 1, 256, 0)
SCHEDULE = TrainingConfig(4, 3, 60, 0.003, 1, dropout=0.1, generated_share=0, seed=0, device="cpu")


def build_run(stage, checkpoint=None, **changes):
    return stages.TrainingRun(
        stage, replace(SCHEDULE, **changes), ExampleTable([]), "v", checkpoint
    )


def train_model(stories, run):
    return stages.train_on_gold(
        stages.create_training_model(ARCHITECTURE, 0), run, build_examples(stories), []
    )


def assert_labels_story(path):
    story = build_story(999)
    ((_, mentions),) = Predictor(path, threads=1).predict([story.document])
    expected = [
        (annotation.start, annotation.end, annotation.subtype) for annotation in story.annotations
    ]
    assert [(mention.start, mention.end, mention.subtype) for mention in mentions] == expected
    nouns = [annotation.entity for annotation in story.annotations]
    assert [mention.entity for mention in mentions] == [nouns.index(noun) for noun in nouns]
    # The corpus has no other labels. `infstat` follows from the chains.
    assert {mention.infstat for mention in mentions if mention.discourse_new} == {"new"}
    assert {(mention.p_unique, mention.bridging, mention.role) for mention in mentions} == {
        (0.5, None, None)
    }


@pytest.fixture(scope="module")
def teacher_path(tmp_path_factory):
    torch.set_num_threads(1)
    path = tmp_path_factory.mktemp("teacher") / "teacher.safetensors"
    write_model(path, train_model([build_story(seed) for seed in range(30)], build_run("gold")))
    return path


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GIVENNESS_CACHE", str(tmp_path / "cache"))


def test_exported_model_detects_links_and_labels_what_it_was_taught(teacher_path):
    assert_labels_story(teacher_path)


def test_student_learns_from_teacher_labels_alone(teacher_path, tmp_path):
    teacher = stages.load_training_model(read_model(teacher_path))
    documents = [replace(build_story(seed).document, mentions=[]) for seed in range(100, 130)]
    examples_path, student_path = tmp_path / "examples.parquet", tmp_path / "student.safetensors"
    write_examples(
        examples_path, build_teacher_examples(stages.build_scorer(teacher, "cpu"), documents)
    )
    student, run = (
        stages.create_training_model(ARCHITECTURE, 1),
        build_run("distillation", rank=None),
    )
    write_model(
        student_path,
        stages.distil_model(student, run, ExampleTable([examples_path]), read_model(teacher_path)),
    )
    assert_labels_story(student_path)
    vectors = [
        next(Predictor(path).scorer.detect_documents(documents[:1], False))[1].word_vectors.ravel()
        for path in (teacher_path, student_path)
    ]
    assert np.corrcoef(vectors)[0, 1] > 0.8
    metadata = read_model(student_path).metadata
    records = [
        (record.stage, record.settings["rank"], record.code_version) for record in metadata.history
    ]
    assert records == [("gold", 4, "v"), ("distillation", None, "v")]
    assert "story1" in metadata.training_documents.values()


def test_model_is_not_scored_on_its_training_document_under_any_id(teacher_path):
    predictor = Predictor(teacher_path, threads=1)
    assert len(list(predict_mention_rows(predictor, [build_story(999).document]))) == 10
    with pytest.raises(GivennessError, match=r"trained on 1 of the documents.*'renamed'"):
        list(predict_mention_rows(predictor, [replace(build_story(1).document, id="renamed")]))


def test_resumed_run_equals_uninterrupted_run(tmp_path):
    class InterruptingCheckpoint(Checkpoint):
        def save_state(self, step_count, optimizer):
            super().save_state(step_count, optimizer)
            if step_count == 2:
                raise KeyboardInterrupt

    stories = [build_story(seed) for seed in range(4)]
    for annotation in (annotation for story in stories for annotation in story.annotations):
        annotation.entity = None  # Training must also work without chains.
    path = tmp_path / "checkpoint.pt"
    with pytest.raises(KeyboardInterrupt):
        train_model(stories, build_run("gold", InterruptingCheckpoint(path, "run", 0)))
    # This would interrupt again if it repeated the second step.
    resumed = train_model(stories, build_run("gold", InterruptingCheckpoint(path, "run", 0)))
    uninterrupted = train_model(stories, build_run("gold", Checkpoint(path, "another run")))
    np.testing.assert_equal(resumed.tensors, uninterrupted.tensors)
