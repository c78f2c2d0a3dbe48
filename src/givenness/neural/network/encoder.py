"""The pretrained encoder on transformers, tuned whole or through LoRA adapters."""

from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from torch import Tensor, nn
from torch.nn import functional
from transformers import AttentionInterface, AutoModel
from transformers.utils import logging as transformers_logging

from givenness.neural.inputs.token_features import TOKEN_FEATURE_COUNT
from givenness.neural.inputs.windows import Window
from givenness.neural.network.layers import gather_rows
from givenness.neural.pretrained import Weights

ADAPTED_MODULES = ["query", "key", "value", "dense"]
PADDING_WINDOW = -1
ATTENTION_NAME = "givenness_packed"


class PackedWindows[Array](NamedTuple):
    """Windows laid end to end. Only attention sees them in rows of equal length, with padding."""

    token_ids: Array  # (tokens,)
    token_features: Array  # (tokens, TOKEN_FEATURE_COUNT)
    positions: Array  # (tokens,)
    token_slots: Array  # (tokens,): indices into the flattened rows.
    slot_tokens: Array  # (rows, row_length): token indices, and 0 for padding.
    slot_windows: Array  # (rows, row_length): window indices, and PADDING_WINDOW.
    word_tokens: Array  # (words, 2): token indices.
    is_window_start: Array  # (words,)


def pack_windows(windows: list[Window]) -> PackedWindows[np.ndarray]:
    """Pack by first fit, longest first, so that little is padding."""
    lengths = [len(window.token_ids) for window in windows]
    row_length = -(-max(lengths) // 8) * 8
    row_ends, offsets = np.zeros(len(windows), int), [0] * len(windows)
    for index in np.argsort(lengths, kind="stable")[::-1]:
        row = (row_ends + lengths[index] <= row_length).argmax()
        offsets[index] = row * row_length + row_ends[row]
        row_ends[row] += lengths[index]
    token_windows = np.arange(len(windows)).repeat(lengths)
    positions = np.concatenate([np.arange(length) for length in lengths])
    token_slots = np.repeat(offsets, lengths) + positions
    shape = (np.count_nonzero(row_ends), row_length)
    slot_tokens, slot_windows = np.zeros(shape, int), np.full(shape, PADDING_WINDOW)
    slot_tokens.put(token_slots, np.arange(len(token_slots)))
    slot_windows.put(token_slots, token_windows)
    starts = np.flatnonzero(positions == 0)
    word_tokens = np.concatenate([w.word_tokens + n for w, n in zip(windows, starts, strict=True)])
    return PackedWindows(
        np.concatenate([window.token_ids for window in windows]),
        np.concatenate([window.token_features for window in windows]),
        positions,
        token_slots,
        slot_tokens,
        slot_windows,
        word_tokens,
        np.diff(token_windows[word_tokens[:, 0]], prepend=PADDING_WINDOW) != 0,
    )


def _attend_within_windows(
    module: nn.Module,
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attention_mask: tuple[PackedWindows[Tensor], Tensor],
    **options: Any,
) -> tuple[Tensor, None]:
    """The inputs are (1, heads, tokens, size). Dropout is omitted: it rules out the fast kernel."""
    windows, mask = attention_mask
    head_shape = (query.shape[1], query.shape[3])

    def arrange_rows(states: Tensor) -> Tensor:
        rows = gather_rows(states[0].transpose(0, 1).flatten(1), windows.slot_tokens)
        return rows.unflatten(2, head_shape).transpose(1, 2)

    query, key, value = map(arrange_rows, (query, key, value))
    output = functional.scaled_dot_product_attention(query, key, value, mask)
    slots = output.transpose(1, 2).flatten(2).flatten(0, 1)
    return gather_rows(slots, windows.token_slots).unflatten(1, head_shape)[None], None


AttentionInterface.register(ATTENTION_NAME, _attend_within_windows)


class Encoder(nn.Module):
    """The first `layer_count` layers of the encoder in `directory`, all frozen at first."""

    def __init__(self, directory: Path, layer_count: int, frozen_layer_count: int) -> None:
        super().__init__()
        transformers_logging.set_verbosity_error()  # It lists every layer that is left out.
        transformers_logging.disable_progress_bar()
        model = AutoModel.from_pretrained(
            directory,
            num_hidden_layers=layer_count,
            add_pooling_layer=False,
            dtype=torch.float32,
            attn_implementation=ATTENTION_NAME,
        ).requires_grad_(False)
        config = model.config
        self.embeddings, self.layer = model.embeddings, model.encoder.layer
        self.hidden_size: int = config.hidden_size
        self.first_position = config.pad_token_id + 1 if config.model_type == "roberta" else 0
        self.frozen_layer_count, self._has_adapters = frozen_layer_count, False
        self.token_features = nn.Parameter(torch.zeros(TOKEN_FEATURE_COUNT, self.hidden_size))

    def unfreeze_layers(self, lora_rank: int | None) -> None:
        """Train adapters of `lora_rank` in the upper layers, or with None all their weights.

        An encoder that already has adapters goes on training those.
        """
        if self._has_adapters:
            return
        for layer in self.layer[self.frozen_layer_count :]:
            if lora_rank is None:
                layer.requires_grad_(True)
                continue
            config = LoraConfig(r=lora_rank, lora_alpha=lora_rank, target_modules=ADAPTED_MODULES)
            inject_adapter_in_model(config, layer)
            for module in layer.modules():
                if hasattr(module, "cast_input_dtype_enabled"):
                    module.cast_input_dtype_enabled = False  # Autocast does that.
        self._has_adapters = lora_rank is not None

    def forward(self, windows: PackedWindows[Tensor]) -> Tensor:
        """Return the states (tokens, hidden_size)."""
        states = self.embeddings(
            input_ids=windows.token_ids[None],
            position_ids=windows.positions[None] + self.first_position,
            token_type_ids=torch.zeros_like(windows.token_ids[None]),
        )
        mask = windows.slot_windows[:, None, :, None] == windows.slot_windows[:, None, None, :]
        for index, layer in enumerate(self.layer):
            if index == self.frozen_layer_count:
                states = states + windows.token_features.float() @ self.token_features
            states = layer(states, attention_mask=(windows, mask))
        return states[0]

    def train(self, mode: bool = True) -> Self:
        """Frozen layers have no dropout."""
        super().train(mode)
        self.embeddings.eval()
        self.layer[: self.frozen_layer_count].eval()
        return self

    def get_layer_parameters(self) -> dict[str, nn.Parameter]:
        """Return the parameters of the layers under the names of a model file."""
        parameters = {}
        for name, parameter in self.layer.named_parameters(prefix="layer"):
            name = name.replace(".base_layer", "").replace(".default.weight", "")
            parameters[name.replace("lora_A", "lora_a").replace("lora_B", "lora_b")] = parameter
        return parameters

    def load_updates(self, updates: Weights) -> None:
        """Apply the `encoder.` weights of a model file to the pretrained ones."""
        if ranks := {len(update) for name, update in updates.items() if name.endswith("lora_a")}:
            self.unfreeze_layers(ranks.pop())
        self.token_features.data = torch.from_numpy(updates["token_features"])
        for name, parameter in self.get_layer_parameters().items():
            if name in updates:
                parameter.data = torch.from_numpy(updates[name])
            elif f"{name}.delta" in updates:
                parameter.data = parameter.data + torch.from_numpy(updates[f"{name}.delta"])
