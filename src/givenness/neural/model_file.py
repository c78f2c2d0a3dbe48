"""The model file: a safetensors file of trained weights, with its metadata in JSON."""

import json
import math
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from givenness.errors import GivennessError, InputError
from givenness.files import compute_sha256, write_atomically
from givenness.neural.format1 import migrate_header, migrate_tensors
from givenness.neural.shipped_models import SHIPPED_MODELS

FORMAT_VERSION = 3
_HEADER_KEY = "givenness"
_SCALE_SUFFIX = ".scale"


@dataclass
class Calibration:
    """Fitted on the dev split. The defaults change nothing."""

    temperatures: dict[str, float] = field(default_factory=dict)  # By task.
    # For the logits of `probabilities.collect_new_logits` and `collect_bridging_logits`.
    discourse_new_weights: list[float] = field(default_factory=lambda: [1 / 3, 1 / 3, 1 / 3, 0.0])
    bridging_weights: list[float] = field(default_factory=lambda: [0.5, 0.5, 0.0])
    label_offsets: dict[str, float] = field(default_factory=dict)  # Logits added before choosing.
    precision_curve: list[tuple[float, float]] = field(default_factory=list)


@dataclass
class TrainingRecord:
    """The provenance of one stage of training."""

    stage: str
    settings: dict[str, Any]  # These include the seed.
    code_version: str
    word_count: int
    # Formats 1 and 2 did not record these three.
    commit: str | None = None  # Also None outside a Git checkout.
    encoder_digest: str | None = None  # Of the weights that this stage loaded.
    text_digest: str | None = None  # Of the words of its examples, labelled or not.


@dataclass
class ModelMetadata:
    encoder: str  # A name on huggingface.co, or a directory.
    encoder_revision: str | None
    encoder_digest: str  # Of the encoder that the model runs with. See also `history`.
    layer_count: int
    frozen_layer_count: int
    window_size: int
    context_size: int
    learned_labels: dict[str, list[str]]  # The labels of each task that occurred in training.
    calibration: Calibration = field(default_factory=Calibration)
    history: list[TrainingRecord] = field(default_factory=list)
    # The id of each document whose labels the model or its teacher saw, by `fingerprint_document`.
    training_documents: dict[str, str] = field(default_factory=dict)
    linker_width: int = 1  # A multiple of the default sizes.
    format: int = FORMAT_VERSION


@dataclass
class Model:
    """The names in `tensors` start with `encoder.`, `detector.`, `linker.` or `graphs.`."""

    metadata: ModelMetadata
    tensors: dict[str, np.ndarray]

    def get_weights(self, prefix: str) -> dict[str, np.ndarray]:
        """Return the float32 tensors under `prefix`, without it, undoing `quantize_rows`."""
        weights = {}
        for name, tensor in self.tensors.items():
            if name.startswith(prefix) and not name.endswith(_SCALE_SUFFIX):
                scale = self.tensors.get(name + _SCALE_SUFFIX, np.float32(1))
                weights[name.removeprefix(prefix)] = tensor.astype(np.float32) * scale
        return weights


def quantize_rows(name: str, matrix: np.ndarray) -> dict[str, np.ndarray]:
    """Return the tensors that store `matrix` under `name` in 8 bits, with a scale for each row."""
    scale = abs(matrix).max(1, keepdims=True).clip(1e-12) / np.float32(127)
    return {name: np.rint(matrix / scale).astype(np.int8), name + _SCALE_SUFFIX: scale}


def _migrate_fields(header: dict[str, Any]) -> None:
    """Translate the fields that earlier files store in another way."""
    calibration = header["calibration"]
    if threshold := calibration.pop("bridging_threshold", None):
        calibration["label_offsets"]["acc:inf"] = math.log(1 / threshold - 1)
    for by_task in header["learned_labels"], calibration["temperatures"]:
        if "function" in by_task:
            by_task["phrase_function"] = by_task.pop("function")


def check_trainable(model: Model) -> None:
    if model.metadata.format == 1:
        raise GivennessError("a format 1 model cannot be trained further or serve as a teacher")


def write_model(path: Path, model: Model) -> None:
    # safetensors writes an array's buffer as it lies in memory.
    tensors = {name: np.ascontiguousarray(tensor) for name, tensor in model.tensors.items()}
    header = json.dumps(asdict(model.metadata) | {"checksum": hash_tensors(tensors)})
    with write_atomically(path) as temporary_path:
        temporary_path.write_bytes(save(tensors, {_HEADER_KEY: header}))


def hash_tensors(tensors: dict[str, np.ndarray]) -> str:
    return compute_sha256(tensors[name].tobytes() for name in sorted(tensors))


def read_model(path: Path, with_tensors: bool = True) -> Model:
    """Read a model file of any format. Without `with_tensors`, only the metadata is read."""
    if not path.is_file():
        names = ", ".join(SHIPPED_MODELS)
        raise InputError(path, None, f"no such model file; the model must be {names} or a path")
    try:
        with safe_open(path, "numpy") as file:
            header = json.loads(file.metadata()[_HEADER_KEY])
            if header["format"] > FORMAT_VERSION:
                cause = f"model format {header['format']} requires a later version of givenness"
                raise InputError(path, None, cause)
            tensors = file.get_tensors() if with_tensors else {}
        if header["format"] == 1:
            header, tensors = migrate_header(header), migrate_tensors(tensors)
        elif header.pop("checksum") != hash_tensors(tensors) and with_tensors:
            raise ValueError("its weights do not match its checksum")
        _migrate_fields(header)
        header["calibration"] = Calibration(**header["calibration"])
        header["history"] = [TrainingRecord(**record) for record in header.get("history", [])]
        return Model(ModelMetadata(**header), tensors)
    except (SafetensorError, OSError, ValueError, KeyError, TypeError) as error:
        cause = f"not a model file that givenness wrote, or a damaged one ({error})"
        raise InputError(path, None, cause) from None
