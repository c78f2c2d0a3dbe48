import json

import pytest
from toy_training import FORMAT1_DIRECTORY, TOY_ENCODER

import givenness
from givenness.neural.model_file import read_model

FORMAT2_DIRECTORY = FORMAT1_DIRECTORY.parents[1] / "format2" / "model"


@pytest.mark.parametrize("directory", [FORMAT1_DIRECTORY, FORMAT2_DIRECTORY])
def test_stored_model_labels_as_its_release_did(directory, tmp_path, monkeypatch):
    monkeypatch.setenv("GIVENNESS_CACHE", str(tmp_path))
    lines = (directory / "expected.jsonl").read_text().splitlines()
    result = givenness.annotate(
        (directory / "text.txt").read_text(),
        model=directory / "model.safetensors",
        encoder=TOY_ENCODER,
    )
    assert len(result) > 5
    for mention, expected in zip(result, map(json.loads, lines), strict=True):
        columns = ["text", "start", "entity", "subtype", "infstat", "unique", "antecedent_start"]
        assert [getattr(mention, name) for name in columns] == [expected[name] for name in columns]
        # For *I*, the constraints on speakers replace the model's probability.
        for name in ["p_unique", "p_mention"] + ["p_discourse_new"] * (mention.person != 1):
            assert getattr(mention, name) == pytest.approx(expected[name], abs=0.02)
        assert (mention.bridging, mention.argument, mention.verb) == (None, None, None)


def test_format2_model_keeps_its_history_and_bridging_threshold():
    metadata = read_model(FORMAT2_DIRECTORY / "model.safetensors").metadata
    assert [(record.stage, record.commit) for record in metadata.history] == [("gold", None)]
    assert metadata.calibration.label_offsets["acc:inf"] == 0  # The logit of 0.5.
