"""The training loop."""

import logging
import time

import numpy as np
import torch
from torch import nn
from torch.utils.data import DataLoader

from givenness.neural.inputs.windows import WindowBuilder
from givenness.neural.model_file import ModelMetadata
from givenness.neural.network.torch_network import TorchNetwork, move_to_device
from givenness.neural.training.batches import BatchBuilder, Source, plan_batches
from givenness.neural.training.checkpoint import Checkpoint
from givenness.neural.training.hyperparameters import TrainingConfig
from givenness.neural.training.losses import compute_loss
from givenness.neural.training.optimizer import Optimizer

LOG_COUNT = 20

logger = logging.getLogger(__name__)


def fit_network(
    network: TorchNetwork,
    sources: list[Source],
    window_builder: WindowBuilder,
    metadata: ModelMetadata,
    config: TrainingConfig,
    checkpoint: Checkpoint | None,
) -> None:
    """Each step has its own seed, so a resumed run on a CPU equals an uninterrupted one."""
    random = np.random.default_rng(config.seed)
    plan = [
        batch
        for _ in range(config.epochs)
        for batch in plan_batches(sources, config.batch_words, random)
    ]
    batches = BatchBuilder(
        sources,
        plan,
        window_builder,
        metadata.window_size,
        metadata.context_size,
        config.seed,
        config.token_dropout,
    )
    head_dropout = config.dropout if config.head_dropout is None else config.head_dropout
    for name, module in network.train().named_modules():
        if isinstance(module, nn.Dropout):
            module.p = config.dropout if name.startswith("encoder.") else head_dropout
    optimizer = Optimizer(network, config.learning_rate, config.encoder_rate_factor)
    steps = range(checkpoint.restore_state(optimizer) if checkpoint else 0, len(plan))
    saved_at, losses = time.monotonic(), []
    for step, batch in zip(steps, _load_batches(batches, steps, network.device), strict=True):
        if not len(batch.inputs.candidates):  # The linker requires a mention.
            continue
        torch.manual_seed(config.seed * len(plan) + step)
        batch = move_to_device(batch, network.device)
        loss = (
            compute_loss(batch, *network(batch.inputs), config.label_smoothing) / config.batch_words
        )
        loss.backward()
        optimizer.step((step + 0.5) / len(plan))
        losses.append(loss.detach())
        if checkpoint and time.monotonic() - saved_at >= checkpoint.interval_seconds:
            checkpoint.save_state(step + 1, optimizer)
            saved_at = time.monotonic()
        if len(losses) >= len(plan) / LOG_COUNT:
            logger.info("Step %d of %d: loss %.4f", step + 1, len(plan), torch.stack(losses).mean())
            losses.clear()
    network.eval()


def _load_batches(batches: BatchBuilder, steps: range, device: torch.device) -> DataLoader:
    """With a GPU, the job's other threads prepare batches."""
    worker_count = 0 if device.type == "cpu" else torch.get_num_threads() - 1
    return DataLoader(
        batches,  # type: ignore[arg-type]
        batch_size=None,
        sampler=steps,
        num_workers=worker_count,
        multiprocessing_context="fork" if worker_count else None,
        pin_memory=worker_count > 0,
    )
