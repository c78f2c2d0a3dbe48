"""The set-up that the training scripts share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import Any

import torch

from givenness.neural.training.checkpoint import Checkpoint
from givenness.neural.training.examples import ExampleTable
from givenness.neural.training.hyperparameters import TrainingConfig, select_fields
from givenness.neural.training.stages import TrainingRun
from givenness.workflow.digests import compute_code_digest, compute_path_digest


@contextmanager
def open_training_run(snakemake: Any, stage: str, script: Path) -> Iterator[TrainingRun]:
    """Yield the run of a job's `script`, and delete its checkpoint if the block succeeds."""
    logging.basicConfig(format="%(asctime)s %(message)s", filename=snakemake.log[0], level="INFO")
    torch.set_num_threads(snakemake.threads)
    settings = snakemake.params.settings
    code_version = f"{version('givenness')}+{compute_code_digest(script)}"
    input_digests = [compute_path_digest(Path(path)) for path in snakemake.input]
    # Not an output, because Snakemake deletes those when a job fails.
    path = Path(snakemake.output.model).with_suffix(".checkpoint.pt")
    checkpoint = Checkpoint(path, f"{code_version} {settings} {input_digests}")
    generated = ExampleTable([snakemake.input.generated])
    yield TrainingRun(
        stage, select_fields(TrainingConfig, settings), generated, code_version, checkpoint
    )
    path.unlink(missing_ok=True)
