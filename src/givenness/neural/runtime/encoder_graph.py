"""Builds the 8-bit ONNX graph of a fine-tuned encoder."""

from typing import Any

import numpy as np
from onnx import ModelProto, NodeProto, TensorProto, helper, numpy_helper

from givenness.neural.model_file import Model
from givenness.neural.pretrained import (
    QKV_MODULES,
    PretrainedEncoder,
    Weights,
    apply_updates,
)

OPSET, IR_VERSION, CONTRIB_DOMAIN = 17, 8, "com.microsoft"
SMOOTHING_EXPONENT = 0.8
MAX_WEIGHT_LEVEL = 63  # With 127, sums of products overflow on x86 processors that lack VNNI.


class _GraphBuilder:
    def __init__(self, encoder: PretrainedEncoder, weights: Weights) -> None:
        self.encoder, self.weights = encoder, weights
        self.nodes: list[NodeProto] = []
        self.initializers: list[TensorProto] = []

    def add_node(self, operator: str, *inputs: Any, **attributes: Any) -> str:
        """`inputs` are names or constants. Return the name of the output."""
        names = [value if isinstance(value, str) else self._add_constant(value) for value in inputs]
        output = f"{operator}{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _add_constant(self, value: np.ndarray) -> str:
        name = f"constant{len(self.initializers)}"
        self.initializers.append(numpy_helper.from_array(np.asarray(value), name))
        return name

    def add_layer(self, states: str, prefix: str) -> str:
        qkv = self.add_linear(states, *(prefix + module for module in QKV_MODULES))
        head_count = self.encoder.attention_head_count
        context = self.add_node(
            "MultiHeadAttention", *qkv, num_heads=head_count, domain=CONTRIB_DOMAIN
        )
        (attention_output,) = self.add_linear(context, f"{prefix}attention.output.dense")
        states = self.add_residual_norm(states, attention_output, f"{prefix}attention.output")
        (hidden,) = self.add_linear(states, f"{prefix}intermediate.dense")
        hidden = self.add_node("Gelu", hidden, domain=CONTRIB_DOMAIN)
        (output,) = self.add_linear(hidden, f"{prefix}output.dense")
        return self.add_residual_norm(states, output, f"{prefix}output")

    def add_residual_norm(self, residual: str, update: str, module: str) -> str:
        return self.add_node(
            "LayerNormalization",
            self.add_node("Add", residual, update),
            self.weights[f"{module}.LayerNorm.weight"],
            self.weights[f"{module}.LayerNorm.bias"],
            epsilon=self.encoder.layer_norm_epsilon,
        )

    def add_linear(self, states: str, *modules: str) -> list[str]:
        """Add an 8-bit matrix product of `states` for each of `modules`.

        The scales are fixed in training, so a window's result does not depend on its batch. A few
        channels are far larger than the rest, and part of their range is moved into the weights,
        as in SmoothQuant (Xiao et al. 2023).
        """
        matrices = [self.weights[f"{module}.weight"].T for module in modules]
        low, high = self.weights[f"{modules[0]}.input_range"]
        weight_range = np.max([abs(matrix).max(1) for matrix in matrices], 0).clip(1e-3)
        smoothing = np.maximum(high - low, 1e-2) ** SMOOTHING_EXPONENT
        smoothing /= weight_range ** (1 - SMOOTHING_EXPONENT)
        low, high = min((low / smoothing).min(), 0), max((high / smoothing).max(), 0)
        scale = np.float32((high - low) / 255)
        zero_point = np.uint8(round(-low / scale))
        smoothed = self.add_node("Mul", states, 1 / smoothing)
        levels = self.add_node("QuantizeLinear", smoothed, scale, zero_point)
        outputs = []
        for module, matrix in zip(modules, matrices, strict=True):
            matrix = matrix * smoothing[:, None]
            scales = abs(matrix).max(0).clip(1e-8) / MAX_WEIGHT_LEVEL
            inputs = levels, np.rint(matrix / scales).astype(np.int8), scale, scales, zero_point
            bias = self.weights[f"{module}.bias"]
            outputs.append(
                self.add_node("MatMulIntegerToFloat", *inputs, "", bias, domain=CONTRIB_DOMAIN)
            )
        return outputs


def build_encoder_graph(encoder: PretrainedEncoder, model: Model) -> ModelProto:
    """Map `embeddings` and `token_features` (windows, tokens, width) to the last layer's states."""
    updates = model.get_weights("encoder.")
    weights = updates | apply_updates(encoder.weights, updates)
    builder = _GraphBuilder(encoder, weights)
    length = builder.add_node("Shape", "embeddings", start=1, end=2)
    positions = builder.add_node("Slice", weights["positions"], np.array([0]), length)
    states = builder.add_residual_norm("embeddings", positions, "embeddings")
    for layer in range(encoder.layer_count):
        if layer == model.metadata.frozen_layer_count:
            features = builder.add_node("MatMul", "token_features", weights["token_features"])
            states = builder.add_node("Add", states, features)
        states = builder.add_layer(states, f"layer.{layer}.")
    widths = zip(("token_features", "embeddings"), weights["token_features"].shape, strict=True)
    inputs = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["windows", "tokens", width])
        for name, width in widths
    ]
    outputs = [helper.make_tensor_value_info(states, TensorProto.FLOAT, None)]
    return helper.make_model(
        helper.make_graph(builder.nodes, "encoder", inputs, outputs, builder.initializers),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(CONTRIB_DOMAIN, 1)],
        ir_version=IR_VERSION,
    )
