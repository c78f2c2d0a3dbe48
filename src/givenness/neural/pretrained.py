"""Downloads and reads a pretrained BERT or RoBERTa."""

import json
import os
from dataclasses import dataclass
from itertools import chain
from pathlib import Path

import numpy as np
from safetensors import safe_open
from tokenizers import Tokenizer

from givenness.errors import GivennessError
from givenness.files import compute_sha256
from givenness.neural.model_file import ModelMetadata

ENCODER_FILES = ("config.json", "tokenizer.json", "model.safetensors")
MAX_TIMEOUT_SECONDS = 86_400
QKV_MODULES = ("attention.self.query", "attention.self.key", "attention.self.value")
# The order in which a layer is hashed. Every model file's `encoder_digest` depends on it.
_LAYER_MODULES = (
    QKV_MODULES,
    ("attention.output.LayerNorm",),
    ("output.dense",),
    ("output.LayerNorm",),
    ("attention.output.dense",),
    ("intermediate.dense",),
)

type Weights = dict[str, np.ndarray]


@dataclass
class PretrainedEncoder:
    """`weights` has the names of transformers, such as `layer.0.output.dense.bias`."""

    tokenizer: Tokenizer
    attention_head_count: int
    layer_norm_epsilon: float
    layer_count: int
    weights: Weights

    def compute_digest(self) -> str:
        """Hash the vocabulary and the weights in use, however their files were saved."""
        vocabulary = json.dumps(self.tokenizer.get_vocab(), sort_keys=True).encode()
        return compute_sha256(chain([vocabulary], map(np.ndarray.tobytes, self.weights.values())))


def locate_encoder(encoder: str | Path, revision: str | None = None) -> Path:
    """Return the directory of `encoder`, which is a directory or a name on huggingface.co.

    Without `revision`, a download is pinned by resources/sources.tsv if that lists the name.
    """
    if isinstance(encoder, Path) or Path(encoder).is_dir():
        if missing := [name for name in ENCODER_FILES if not Path(encoder, name).is_file()]:
            raise GivennessError(f"the encoder directory {encoder} lacks {', '.join(missing)}")
        return Path(encoder)
    return _download_encoder(encoder, revision)


def _download_encoder(name: str, revision: str | None) -> Path:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache

    from givenness.downloads import describe_failure, read_sources

    # Mirrors set a huge timeout to mean none, and the HTTP client overflows above 24 days.
    constants.HF_HUB_ETAG_TIMEOUT = min(constants.HF_HUB_ETAG_TIMEOUT, MAX_TIMEOUT_SECONDS)
    pinned_revisions = {source.source: source.version for source in read_sources().values()}
    revision = revision or pinned_revisions.get(name)

    def download_file(filename: str) -> Path:
        cached = try_to_load_from_cache(name, filename, revision=revision)
        if isinstance(cached, str):
            return Path(cached)
        return Path(hf_hub_download(name, filename, revision=revision))

    try:
        paths = [download_file(filename) for filename in ENCODER_FILES]
    except Exception as error:  # The client raises the errors of several libraries.
        raise GivennessError(
            f"cannot download the encoder {name} ({describe_failure(error)}). Copy "
            f"{', '.join(ENCODER_FILES)} from https://huggingface.co/{name}/tree/"
            f"{revision or 'main'} into a directory, and pass it as --encoder DIR, "
            "or as neural.encoder in config.yaml"
        ) from None
    return paths[0].parent


def read_encoder(directory: Path, layer_count: int) -> PretrainedEncoder:
    """Read the embeddings and the first `layer_count` layers."""
    try:
        config = json.loads((directory / "config.json").read_bytes())
        if config.get("model_type") not in ("bert", "roberta") or config["hidden_act"] != "gelu":
            raise ValueError("it is neither a BERT nor a RoBERTa")
        if config["num_hidden_layers"] < layer_count:
            raise ValueError(f"it has fewer than {layer_count} layers")
        return PretrainedEncoder(
            Tokenizer.from_file(str(directory / "tokenizer.json")),
            config["num_attention_heads"],
            config["layer_norm_eps"],
            layer_count,
            _read_weights(directory / "model.safetensors", config, layer_count),
        )
    except Exception as error:  # `tokenizers` raises nothing more specific.
        raise GivennessError(f"cannot read the encoder in {directory}: {error}") from None


def read_model_encoder(directory: Path, metadata: ModelMetadata) -> PretrainedEncoder:
    """Read the encoder in `directory`, which must be the one that `metadata` records."""
    encoder = read_encoder(directory, metadata.layer_count)
    if encoder.compute_digest() != metadata.encoder_digest:
        raise GivennessError(
            f"{directory} does not hold the encoder that this model was trained on; "
            f"use an unchanged copy of {metadata.encoder}"
        )
    return encoder


def _read_weights(path: Path, config: dict, layer_count: int) -> Weights:
    with safe_open(path, "numpy") as file:
        names = {_normalize_name(name, config["model_type"]): name for name in file.keys()}  # noqa: SIM118

        def read_tensor(name: str) -> np.ndarray:
            return file.get_tensor(names[name]).astype(np.float32, copy=False)

        first_position = config["pad_token_id"] + 1 if config["model_type"] == "roberta" else 0
        positions = read_tensor("embeddings.position_embeddings.weight")[first_position:]
        weights = {
            "embeddings.LayerNorm.bias": read_tensor("embeddings.LayerNorm.bias"),
            "positions": positions + read_tensor("embeddings.token_type_embeddings.weight")[0],
            "embeddings.LayerNorm.weight": read_tensor("embeddings.LayerNorm.weight"),
            "word_embeddings": read_tensor("embeddings.word_embeddings.weight"),
        }
        layer_names = (
            f"layer.{layer}.{module}.{parameter}"
            for layer in range(layer_count)
            for modules in _LAYER_MODULES
            for parameter in ("bias", "weight")
            for module in modules
        )
        return weights | {name: read_tensor(f"encoder.{name}") for name in layer_names}


def _normalize_name(name: str, model_type: str) -> str:
    name = name.removeprefix(f"{model_type}.")
    return name.replace(".gamma", ".weight").replace(".beta", ".bias")


def apply_updates(weights: Weights, updates: Weights) -> Weights:
    """Return `weights` plus the trained `updates`: `*.delta` tensors and LoRA adapters."""
    merged = dict(weights)
    for name, update in updates.items():
        module, _, kind = name.rpartition(".")
        if kind == "delta":
            merged[module] = merged[module] + update
        elif kind == "lora_b":
            # In 32 bits, the last digit of this product would depend on the number of threads.
            product = update.astype(np.float64) @ updates[f"{module}.lora_a"]
            merged[f"{module}.weight"] = merged[f"{module}.weight"] + product.astype(np.float32)
    return merged
