"""Loads a teacher for labelling. Only a GPU requires PyTorch."""

from pathlib import Path

from givenness.neural.model_file import check_trainable, read_model
from givenness.neural.predictor import Predictor
from givenness.neural.scoring import DocumentScorer


def load_teacher_scorer(path: Path, device: str) -> DocumentScorer:
    """On a CPU the 8-bit graphs label the text, because they are faster than PyTorch."""
    check_trainable(read_model(path, with_tensors=False))
    if device == "cpu":
        return Predictor(path).scorer
    import torch

    from givenness.neural.training.stages import build_scorer, load_training_model

    torch.set_num_threads(1)
    return build_scorer(load_training_model(read_model(path)), device)
