"""Builds the ONNX graphs of the mention detector and the linker from a model file."""

from collections.abc import Iterator

import onnx
from google.protobuf.message import DecodeError, Message
from onnx import numpy_helper

from givenness.errors import GivennessError
from givenness.neural.model_file import Model


def build_head_graph(model: Model, head: str) -> onnx.ModelProto:
    """Bind the weights of `head`, which is `detector` or `linker`, to its stored graph."""
    try:
        proto = onnx.load_from_string(model.tensors[f"graphs.{head}"].tobytes())
    except (DecodeError, KeyError) as error:
        raise GivennessError(f"the model's {head} graph is damaged") from error
    if any(map(_can_read_files, _walk_messages(proto))):
        raise GivennessError(f"the model's {head} graph refers to external data or operators")
    weights = model.get_weights(f"{head}.")
    for value in list(proto.graph.input):
        if value.name in weights:
            proto.graph.initializer.append(numpy_helper.from_array(weights[value.name], value.name))
            proto.graph.input.remove(value)
    return proto


def _can_read_files(message: Message) -> bool:
    if isinstance(message, onnx.TensorProto):
        return message.data_location == onnx.TensorProto.EXTERNAL or bool(message.external_data)
    return isinstance(message, onnx.NodeProto) and bool(message.domain)


def _walk_messages(message: Message) -> Iterator[Message]:
    yield message
    for field, value in message.ListFields():
        if field.message_type:
            for child in [value] if isinstance(value, Message) else value:
                yield from _walk_messages(child)
