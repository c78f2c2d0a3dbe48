import json

import pytest
from toy_training import FORMAT1_DIRECTORY, TOY_ENCODER

import givenness


def test_format1_model_labels_as_its_release_did(tmp_path, monkeypatch):
    monkeypatch.setenv("GIVENNESS_CACHE", str(tmp_path))
    lines = (FORMAT1_DIRECTORY / "expected.jsonl").read_text().splitlines()
    result = givenness.annotate(
        (FORMAT1_DIRECTORY / "text.txt").read_text(),
        model=FORMAT1_DIRECTORY / "model.safetensors",
        encoder=TOY_ENCODER,
    )
    assert len(result) > 10
    for mention, expected in zip(result, map(json.loads, lines), strict=True):
        columns = ["text", "start", "entity", "subtype", "infstat", "unique", "antecedent_start"]
        assert [getattr(mention, name) for name in columns] == [expected[name] for name in columns]
        # The constraints on speakers now decide whether *I* is new.
        for name in ["p_unique", "p_mention"] + ["p_discourse_new"] * (mention.person != 1):
            assert getattr(mention, name) == pytest.approx(expected[name], abs=0.02)
        assert mention.bridging is None
