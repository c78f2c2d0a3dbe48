"""Caches the files that ONNX Runtime needs for a model, which take seconds to build."""

import logging
from pathlib import Path

import numpy as np

from givenness.errors import GivennessError
from givenness.files import compute_sha256, get_cache_directory, write_atomically
from givenness.neural.model_file import Model, hash_tensors
from givenness.neural.pretrained import locate_encoder, read_model_encoder

GRAPH_FILES = ("encoder.onnx", "detector.onnx", "linker.onnx")
EMBEDDINGS_FILE, TOKENIZER_FILE = "embeddings.npy", "tokenizer.json"
_CHECKSUM_FILE = "checksums.txt"
_BUILDER_MODULES = ("encoder_graph.py", "../pretrained.py", "head_graphs.py")


def prepare_graphs(model: Model, encoder: Path | None) -> Path:
    """Return the directory of the files above, building them if they are absent or damaged.

    `encoder` is a directory that holds the pretrained encoder, or None to download it.
    """
    directory = get_cache_directory() / "neural" / _compute_cache_key(model)
    if not _is_intact(directory):
        from filelock import FileLock

        try:
            directory.mkdir(parents=True, exist_ok=True)
            with FileLock(directory / "lock"):
                if not _is_intact(directory):
                    _write_files(model, encoder, directory)
        except OSError as error:
            raise GivennessError(
                f"cannot write to {directory} ({error.strerror}); "
                "set GIVENNESS_CACHE to another directory"
            ) from None
    return directory


def _compute_cache_key(model: Model) -> str:
    code = [(Path(__file__).parent / module).read_bytes() for module in _BUILDER_MODULES]
    digests = model.metadata.encoder_digest + hash_tensors(model.tensors)
    return compute_sha256([digests.encode(), *code])[:24]


def _compute_checksums(directory: Path) -> bytes:
    names = (*GRAPH_FILES, EMBEDDINGS_FILE, TOKENIZER_FILE)
    return "".join(f"{compute_sha256(directory / name)}  {name}\n" for name in names).encode()


def _is_intact(directory: Path) -> bool:
    try:
        return (directory / _CHECKSUM_FILE).read_bytes() == _compute_checksums(directory)
    except OSError:
        return False


def _write_files(model: Model, encoder_directory: Path | None, directory: Path) -> None:
    from givenness.neural.runtime.encoder_graph import build_encoder_graph
    from givenness.neural.runtime.head_graphs import build_head_graph

    metadata = model.metadata
    head_graphs = [build_head_graph(model, head) for head in ("detector", "linker")]
    logging.getLogger(__name__).info("Preparing %s; this happens once.", metadata.encoder)
    source = locate_encoder(encoder_directory or metadata.encoder, metadata.encoder_revision)
    encoder = read_model_encoder(source, metadata)
    with write_atomically(directory / TOKENIZER_FILE) as path:
        path.write_text(encoder.tokenizer.to_str(), "utf-8")
    with write_atomically(directory / EMBEDDINGS_FILE) as path, path.open("wb") as file:
        np.save(file, encoder.weights["word_embeddings"].astype(np.float16))
    graphs = [build_encoder_graph(encoder, model), *head_graphs]
    for name, graph in zip(GRAPH_FILES, graphs, strict=True):
        with write_atomically(directory / name) as path:
            path.write_bytes(graph.SerializeToString())
    with write_atomically(directory / _CHECKSUM_FILE) as path:
        path.write_bytes(_compute_checksums(directory))
