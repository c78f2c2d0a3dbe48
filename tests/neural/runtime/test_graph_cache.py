import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import onnx
import pytest
from safetensors.numpy import load_file, save_file
from toy_training import FORMAT1_DIRECTORY, TOY_ENCODER, build_story

from givenness.errors import GivennessError, InputError
from givenness.neural import model_file
from givenness.neural.model_file import read_model
from givenness.neural.predictor import Predictor
from givenness.neural.runtime.graph_cache import EMBEDDINGS_FILE, GRAPH_FILES, prepare_graphs

MODEL = FORMAT1_DIRECTORY / "model.safetensors"


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GIVENNESS_CACHE", str(tmp_path / "cache"))


def predict_story(encoder=TOY_ENCODER):
    return list(Predictor(MODEL, encoder, 1).predict([build_story(1).document], True))


def test_concurrent_runs_share_cache_and_then_need_no_encoder(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(predict_story, [TOY_ENCODER] * 2)
    assert first == second == predict_story(tmp_path / "absent")


@pytest.mark.parametrize("name", [EMBEDDINGS_FILE, GRAPH_FILES[0]])
def test_damaged_cache_file_is_rebuilt(name):
    expected = predict_story()
    path = prepare_graphs(read_model(MODEL), TOY_ENCODER) / name
    content = path.read_bytes()
    path.write_bytes(content[:200] + bytes(4000) + content[4200:])
    assert predict_story() == expected
    assert path.read_bytes() == content


def test_changed_or_incomplete_encoder_is_refused(tmp_path):
    encoder = shutil.copytree(TOY_ENCODER, tmp_path / "encoder")
    weights = load_file(encoder / "model.safetensors")
    weights["encoder.layer.1.output.dense.bias"] += 1
    save_file(weights, encoder / "model.safetensors")
    with pytest.raises(GivennessError, match="not hold the encoder"):
        predict_story(encoder)
    (encoder / "model.safetensors").write_bytes(b"half a download")
    with pytest.raises(GivennessError, match="cannot read the encoder"):
        predict_story(encoder)
    (encoder / "tokenizer.json").unlink()
    with pytest.raises(GivennessError, match=r"lacks tokenizer\.json"):
        predict_story(encoder)


def test_graph_with_external_weights_is_refused():
    model = read_model(MODEL)
    proto = onnx.load_from_string(model.tensors["graphs.linker"].tobytes())
    onnx.external_data_helper.set_external_data(proto.graph.initializer[0], "weights.bin")
    model.tensors["graphs.linker"] = np.frombuffer(proto.SerializeToString(), np.uint8)
    with pytest.raises(GivennessError, match="external data"):
        prepare_graphs(model, TOY_ENCODER)


@pytest.mark.parametrize("seed", range(12))
def test_damaged_model_file_loads_or_gives_one_message(tmp_path, seed):
    content, random = bytearray(MODEL.read_bytes()), np.random.default_rng(seed)
    start = random.integers(3000 if seed % 2 else len(content))
    content[start : start + 2000] = random.bytes(len(content[start : start + 2000]))
    (path := tmp_path / "model.safetensors").write_bytes(content)
    try:
        assert Predictor(path, TOY_ENCODER, 1).metadata.format == 1
    except GivennessError as error:
        assert "damaged" in str(error)


def test_other_files_and_later_formats_are_refused(monkeypatch):
    for name in ("model.safetensors", "config.json"):
        with pytest.raises(InputError, match="not a model file"):
            read_model(TOY_ENCODER / name)
    with pytest.raises(InputError, match="must be fast, accurate or a path"):
        Predictor("acurate")
    monkeypatch.setattr(model_file, "FORMAT_VERSION", 0)
    with pytest.raises(InputError, match="later version"):
        read_model(MODEL)
