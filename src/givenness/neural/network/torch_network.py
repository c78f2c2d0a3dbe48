"""The whole network on PyTorch."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from givenness.neural.inputs.candidates import PAD_INDEX
from givenness.neural.inputs.mention_arrays import MentionArrays
from givenness.neural.inputs.pair_features import compute_mention_features, compute_pair_features
from givenness.neural.inputs.windows import Window
from givenness.neural.model_file import Model, check_trainable
from givenness.neural.network.detector import MentionDetector
from givenness.neural.network.encoder import Encoder, PackedWindows, pack_windows
from givenness.neural.network.linker import LinkerOutput, MentionLinker
from givenness.neural.outputs import RELATIONS
from givenness.neural.pretrained import locate_encoder
from givenness.neural.scoring import WORD_SIZE, DetectorOutput, LinkerInput


class NetworkInput(NamedTuple):
    """Documents laid end to end: NumPy arrays, or tensors once they are on the device."""

    windows: PackedWindows
    spans: Any
    mentions: MentionArrays
    mention_words: Any
    candidates: Any


class TorchNetwork(nn.Module):
    """`forward` serves training. The other public methods implement `scoring.Network`."""

    def __init__(self, encoder: Encoder, linker_width: int = 1) -> None:
        super().__init__()
        self.encoder = encoder
        self.detector = MentionDetector(encoder.hidden_size)
        self.linker = MentionLinker(linker_width)
        self.relation_classifier = nn.Linear(WORD_SIZE, len(RELATIONS))

    @property
    def device(self) -> torch.device:
        return self.encoder.token_features.device

    def forward(self, batch: NetworkInput) -> tuple[DetectorOutput[Tensor], LinkerOutput, Tensor]:
        rows = torch.arange(len(batch.candidates), device=self.device)
        pair_features = compute_pair_features(batch.mentions, rows, batch.candidates, torch)
        pair_features *= batch.candidates != PAD_INDEX
        mention_features = compute_mention_features(batch.mentions, torch)
        with self.autocast():
            detected = self._run_detector(batch.windows, batch.spans)
            linked = self.linker(
                detected.word_vectors,
                batch.mention_words,
                mention_features,
                batch.candidates,
                pair_features,
            )
            return detected, linked, self.relation_classifier(detected.word_vectors).float()

    def load_head(self, model: Model, name: str) -> None:
        weights = {key: torch.from_numpy(w) for key, w in model.get_weights(f"{name}.").items()}
        head = self.get_submodule(name)
        head.load_state_dict(head.state_dict() | weights)  # Format 2 has no layers for arguments.

    def autocast(self) -> torch.autocast:
        return torch.autocast(self.device.type, torch.bfloat16, has_native_bfloat16(self.device))

    @torch.inference_mode()
    def detect_mentions(
        self, windows: list[Window], spans: list[np.ndarray], map_function: Callable
    ) -> list[DetectorOutput[np.ndarray]]:
        if not windows:
            return []
        word_offsets = np.cumsum([0, *(window.end - window.start for window in windows)])
        all_spans = np.concatenate([s + n for s, n in zip(spans, word_offsets, strict=False)])
        with self.autocast():
            output = self._run_detector(
                *move_to_device((pack_windows(windows), all_spans), self.device)
            )
        span_offsets = np.cumsum([0, *map(len, spans)])
        columns = [
            np.split(
                tensor.numpy(force=True),
                (span_offsets if name == "span_logits" else word_offsets)[1:-1],
            )
            for name, tensor in output._asdict().items()
        ]
        return [DetectorOutput(*row) for row in zip(*columns, strict=True)]

    @torch.inference_mode()
    def link_mentions(self, inputs: LinkerInput[np.ndarray]) -> list[np.ndarray]:
        output = self.linker(*move_to_device(inputs, self.device))
        return [tensor.numpy(force=True) for tensor in output[:3]]

    def _run_detector(
        self, windows: PackedWindows[Tensor], spans: Tensor
    ) -> DetectorOutput[Tensor]:
        states = self.encoder(windows)
        return self.detector(states, windows.word_tokens, spans, windows.is_window_start)


def load_network(model: Model, encoder_directory: Path | None = None) -> TorchNetwork:
    """Rebuild the network of `model`."""
    check_trainable(model)
    metadata = model.metadata
    directory = locate_encoder(encoder_directory or metadata.encoder, metadata.encoder_revision)
    encoder = Encoder(directory, metadata.layer_count, metadata.frozen_layer_count)
    encoder.load_updates(model.get_weights("encoder."))
    network = TorchNetwork(encoder, metadata.linker_width)
    for name in ("detector", "linker", "relation_classifier"):
        network.load_head(model, name)
    return network.eval()


def has_native_bfloat16(device: torch.device) -> bool:
    if device.type == "cuda":
        return torch.cuda.is_bf16_supported()
    return any(has for name, has in torch.cpu.get_capabilities().items() if "bf16" in name)


def move_to_device(value: Any, device: torch.device) -> Any:
    """Convert the arrays in `value`, which can be a nested tuple, to tensors on `device`."""
    if not isinstance(value, tuple):
        return torch.as_tensor(value).to(device, non_blocking=True)
    moved = [move_to_device(item, device) for item in value]
    return value._make(moved) if hasattr(value, "_make") else tuple(moved)
