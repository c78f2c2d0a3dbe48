"""The targets that train a teacher and distil a student, on a toy encoder and corpus."""

import pytest
import yaml
from toy_training import TOY_ENCODER
from workflow_sandbox import WorkflowSandbox

from givenness.neural.model_file import read_model
from givenness.neural.training.examples import ExampleTable

pytest.importorskip("torch")

STORY = """# labels: entity subtype
[A {0}|a new] saw [a {1}|b new].
[The {1}|b old/identity] saw [the {0}|a old/identity].
"""


def test_train_student_runs_every_stage_and_reruns_only_what_changed(tmp_path):
    sandbox = WorkflowSandbox.copy_repository(tmp_path)
    nouns = ["cat", "dog", "hen", "fox", "owl", "elk"]
    for index, split in enumerate(["train", "train", "train", "dev", "test"]):
        (directory := tmp_path / "corpus" / split).mkdir(parents=True, exist_ok=True)
        (directory / f"story{index}.txt").write_text(STORY.format(*nouns[index:]))
    (tmp_path / "plain").mkdir()
    for noun in nouns:
        (tmp_path / "plain" / f"{noun}.txt").write_text(f"A {noun} saw a cat. The cat saw a dog.")
    architecture = {"encoder": str(TOY_ENCODER), "layers": 2, "frozen_layers": 1}
    settings = yaml.safe_load((tmp_path / "config.yaml").read_text())
    settings |= {"corpus": "toy", "corpora": {"toy": {"format": "typed", "folder": "corpus"}}}
    neural = settings["neural"]
    neural["generated_documents"] = 5
    neural["teacher"] |= architecture | {"rank": 2, "epochs": 40, "learning_rate": 0.003}
    neural["unlabelled"] |= {"source": "plain", "shards": 2}
    neural["student"] |= architecture | {"epochs": 1}
    neural["tuning"] |= {"epochs": 1, "replay_share": 1, "seed": 7}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(settings))

    sandbox.run("train_student")

    directory = tmp_path / "results" / "toy" / "neural"
    shards = [ExampleTable([directory / "examples" / f"teacher-{n}.parquet"]) for n in range(2)]
    labelled = [[example.document.id for example in shard] for shard in shards]
    assert labelled == [["cat", "elk", "hen"], ["dog", "fox", "owl"]]
    metadata = read_model(directory / "student.safetensors").metadata
    stages = [(record.stage, record.settings["seed"]) for record in metadata.history]
    assert stages == [("gold", 0), ("distillation", 0), ("tuning", 7)]
    assert sorted(metadata.training_documents.values()) == ["story0", "story1", "story2"]
    assert "Step" in (tmp_path / "results" / "toy" / "logs" / "fit_neural.teacher.log").read_text()
    with sandbox.edit_files(("config.yaml", "seed: 7", "seed: 8")):
        assert sandbox.plan_jobs("train_student") == {"tune_student": 1, "train_student": 1}
