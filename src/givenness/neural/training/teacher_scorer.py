"""Loads the teachers, and reads the text that they label. Only a GPU requires PyTorch."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from givenness.corpora.document import Document
from givenness.corpora.input.loading import find_input_files, read_records
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_record
from givenness.errors import InputError
from givenness.neural.model_file import check_trainable, read_model
from givenness.neural.predictor import Predictor
from givenness.neural.scoring import DocumentScorer
from givenness.neural.training.ensemble import EnsembleNetwork


def load_teacher_scorer(paths: list[Path], device: str) -> DocumentScorer:
    """Return a scorer that averages the models in `paths`, with the first one's calibration."""
    scorers = [_load_scorer(path, device) for path in paths]
    return replace(scorers[0], network=EnsembleNetwork([scorer.network for scorer in scorers]))


def _load_scorer(path: Path, device: str) -> DocumentScorer:
    """On a CPU the 8-bit graphs label the text, because they are faster than PyTorch."""
    check_trainable(read_model(path, with_tensors=False))
    if device == "cpu":
        return Predictor(path).scorer
    import torch

    from givenness.neural.training.stages import build_scorer, load_training_model

    torch.set_num_threads(1)
    return build_scorer(load_training_model(read_model(path)), device)


def read_shard(source: Path, shard_index: int, shard_count: int) -> Iterator[Document]:
    """Yield every `shard_count`-th document of the file or directory `source`."""
    options = InputOptions(check_language=False)
    files, _ = find_input_files([source], options)
    for index, record in enumerate(read_records(files, options)):
        if isinstance(record, InputError):
            raise record
        if index % shard_count == shard_index:
            yield parse_record(record, options).document
