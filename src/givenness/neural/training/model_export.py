"""Converts a trained network to the tensors of a model file."""

import io
import warnings
from collections.abc import Iterable

import numpy as np
import onnx
import torch
from torch import Tensor, nn

from givenness.neural.inputs.pair_features import MENTION_FEATURE_COUNT, PAIR_FEATURE_COUNT
from givenness.neural.inputs.windows import Window
from givenness.neural.model_file import quantize_rows
from givenness.neural.network.detector import MentionDetector
from givenness.neural.network.encoder import pack_windows
from givenness.neural.network.linker import LinkerOutput, MentionLinker
from givenness.neural.network.torch_network import TorchNetwork, move_to_device
from givenness.neural.pretrained import Weights
from givenness.neural.runtime.encoder_graph import OPSET
from givenness.neural.scoring import WORD_SIZE, DetectorOutput, LinkerInput


def export_network(network: TorchNetwork, pretrained: Weights) -> dict[str, np.ndarray]:
    """Return what differs from the `pretrained` weights, and the graphs of the two heads."""
    tensors = export_graphs(network.encoder.hidden_size, network.linker.width)
    for name, parameter in network.encoder.get_layer_parameters().items():
        weight = parameter.numpy(force=True)
        if name in pretrained:
            name, weight = f"{name}.delta", weight - pretrained[name]
        if weight.any() or "lora_" in name:
            tensors |= _store_tensor(f"encoder.{name}", weight)
    for name, tensor in network.state_dict().items():
        if not name.startswith(("encoder.layer.", "encoder.embeddings.")):
            tensors |= _store_tensor(name, tensor.numpy(force=True))
    return tensors


def _store_tensor(name: str, weight: np.ndarray) -> dict[str, np.ndarray]:
    return quantize_rows(name, weight) if weight.ndim == 2 else {name: weight}


@torch.inference_mode()
def measure_input_ranges(
    network: TorchNetwork, sample: Iterable[list[Window]]
) -> dict[str, np.ndarray]:
    """Return the minimum and maximum of each channel of each matrix's input on `sample`.

    The 8-bit encoder takes its scales from these.
    """
    extremes: dict[nn.Module, list[Tensor]] = {}

    def record_input(module: nn.Module, inputs: tuple[Tensor]) -> None:
        tokens = inputs[0][0]
        extremes.setdefault(module, []).extend(tokens.float().aminmax(dim=0))

    # Key and value have the input of the query.
    modules = {
        f"encoder.{name}.input_range": module
        for name, module in network.encoder.named_modules()
        if name.endswith(("query", "dense"))
    }
    hooks = [module.register_forward_pre_hook(record_input) for module in modules.values()]
    for windows in sample:
        packed = move_to_device(pack_windows(windows), network.device)
        with network.autocast():
            network.encoder(packed)
    for hook in hooks:
        hook.remove()
    return {
        name: torch.stack(torch.stack(extremes[module]).aminmax(dim=0)).half().numpy(force=True)
        for name, module in modules.items()
    }


def export_graphs(hidden_size: int, linker_width: int) -> dict[str, np.ndarray]:
    """Return the bytes of the heads' ONNX graphs, in which every weight is a named input."""
    indices = torch.zeros(5, 20, dtype=torch.long)
    detector_inputs = {
        "states": torch.zeros(7, hidden_size),
        "word_tokens": indices[:, :2],
        "spans": torch.tensor([[0, 1], [1, 3]]),
    }
    linker_inputs = LinkerInput(
        torch.zeros(7, WORD_SIZE),
        indices[:, :9],
        torch.zeros(5, MENTION_FEATURE_COUNT),
        indices,
        torch.zeros(PAIR_FEATURE_COUNT, *indices.shape),
    )
    detector, linker = MentionDetector(hidden_size), MentionLinker(linker_width)
    return {
        "graphs.detector": _export_graph(detector, detector_inputs, DetectorOutput._fields),
        "graphs.linker": _export_graph(linker, linker_inputs._asdict(), LinkerOutput._fields[:3]),
    }


def _export_graph(
    module: nn.Module, inputs: dict[str, Tensor], outputs: tuple[str, ...]
) -> np.ndarray:
    axes = {name: [0] for name in inputs} | {"candidates": [0, 1], "pair_features": [1, 2]}
    buffer = io.BytesIO()
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            module.eval(),
            tuple(inputs.values()),
            buffer,  # type: ignore[arg-type]
            export_params=False,
            do_constant_folding=False,
            keep_initializers_as_inputs=True,  # Or weights with equal initial values are merged.
            input_names=list(inputs),
            output_names=[f"{name}_output" for name in outputs],
            dynamic_axes={name: axes[name] for name in inputs},
            opset_version=OPSET,
            dynamo=False,
        )
    model = onnx.load_from_string(buffer.getvalue())
    del model.graph.output[len(outputs) :]
    for output in model.graph.output:
        output.type.tensor_type.ClearField("shape")
    return np.frombuffer(model.SerializeToString(), np.uint8)
