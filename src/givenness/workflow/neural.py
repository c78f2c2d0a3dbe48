"""The inputs and parameters of the neural rules."""

from pathlib import Path
from typing import Any

from givenness.config import NeuralSettings, ScheduleSettings
from givenness.errors import GivennessError
from givenness.neural.model_file import read_model
from givenness.neural.shipped_models import resolve_model_path

# The section of `neural` that trains each model file.
SECTION_BY_MODEL = {"model": "training", "teacher": "teacher"}


def get_encoder_source(settings: NeuralSettings, use: str) -> dict[str, Any]:
    """Return the arguments of `locate_encoder`. `use` is `labelling` or a section of `settings`."""
    if use == "labelling":
        return _get_model_encoder(settings.model, settings.encoder)
    if use != "unlabelled":
        return {"encoder": getattr(settings, use).encoder}
    if settings.unlabelled.teacher:
        return _get_model_encoder(settings.unlabelled.teacher, None)
    return {"encoder": settings.teacher.encoder}


def _get_model_encoder(model: str | Path | None, directory: Path | None) -> dict[str, Any]:
    metadata = read_model(resolve_model_path(model), with_tensors=False).metadata
    return {"encoder": directory or metadata.encoder, "revision": metadata.encoder_revision}


def get_unlabelled_source(settings: NeuralSettings) -> Path:
    if settings.unlabelled.source is None:
        raise GivennessError("set neural.unlabelled.source to a file or directory of text")
    return settings.unlabelled.source


def count_gpus(settings: ScheduleSettings) -> int:
    return int(settings.device != "cpu")
