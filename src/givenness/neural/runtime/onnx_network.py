"""Runs a model's three graphs on ONNX Runtime: the encoder, the detector and the linker."""

import os
from collections.abc import Callable
from itertools import batched, chain, groupby
from pathlib import Path

import numpy as np

from givenness.errors import GivennessError
from givenness.neural.inputs.windows import Window
from givenness.neural.runtime.graph_cache import EMBEDDINGS_FILE, GRAPH_FILES
from givenness.neural.scoring import DetectorOutput, LinkerInput

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read at import; the default reports to Microsoft.
import onnxruntime

BATCH_TOKENS = 512


class OnnxNetwork:
    """Each call uses one thread, and calls can run in parallel."""

    def __init__(self, directory: Path) -> None:
        onnxruntime.disable_telemetry_events()  # In case the caller imported it first.
        self._encoder, self._detector, self._linker = (
            _create_session(directory / name) for name in GRAPH_FILES
        )
        self._embeddings = np.load(directory / EMBEDDINGS_FILE, mmap_mode="r")
        # Inputs are bound by position, and a model reads as many features as it was trained with.
        self._detector_inputs = [value.name for value in self._detector.get_inputs()]
        linker_inputs = LinkerInput(*self._linker.get_inputs())
        self._linker_inputs = [value.name for value in linker_inputs]
        self._token_feature_count = self._encoder.get_inputs()[0].shape[2]
        self._mention_feature_count = linker_inputs.mention_features.shape[1]
        self._pair_feature_count = linker_inputs.pair_features.shape[0]

    def detect_mentions(
        self, windows: list[Window], spans: list[np.ndarray], map_function: Callable
    ) -> list[DetectorOutput[np.ndarray]]:
        def run_batch(indices: tuple[int, ...]) -> list[DetectorOutput[np.ndarray]]:
            states = self._encode_windows([windows[index] for index in indices])
            return [
                self._run_detector(window_states, windows[index].word_tokens, spans[index])
                for index, window_states in zip(indices, states, strict=True)
            ]

        # Only windows of equal length share a batch, so nothing is padded or masked.
        lengths = [len(window.token_ids) for window in windows]
        order = sorted(range(len(windows)), key=lengths.__getitem__, reverse=True)
        batches = [
            batch
            for length, indices in groupby(order, lengths.__getitem__)
            for batch in batched(indices, max(1, BATCH_TOKENS // length), strict=False)
        ]
        outputs = dict(
            zip(order, chain.from_iterable(map_function(run_batch, batches)), strict=True)
        )
        return [outputs[index] for index in range(len(windows))]

    def link_mentions(self, inputs: LinkerInput[np.ndarray]) -> list[np.ndarray]:
        inputs = inputs._replace(
            mention_features=inputs.mention_features[:, : self._mention_feature_count],
            pair_features=inputs.pair_features[: self._pair_feature_count],
        )
        return self._linker.run(None, dict(zip(self._linker_inputs, inputs, strict=True)))

    def _encode_windows(self, windows: list[Window]) -> np.ndarray:
        token_ids = np.stack([window.token_ids for window in windows])
        features = np.stack([window.token_features for window in windows])
        inputs = {
            "embeddings": self._embeddings[token_ids].astype(np.float32),
            "token_features": features[..., : self._token_feature_count].astype(np.float32),
        }
        return self._encoder.run(None, inputs)[0]

    def _run_detector(self, *inputs: np.ndarray) -> DetectorOutput[np.ndarray]:
        feeds = dict(zip(self._detector_inputs, inputs, strict=True))
        outputs = self._detector.run(None, feeds)
        # The graphs of formats 1 and 2 end before the outputs for arguments.
        missing_count = len(DetectorOutput._fields) - len(outputs)
        return DetectorOutput(*outputs, *[np.zeros((len(outputs[0]), 1))] * missing_count)


def _create_session(graph_path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # Shapes seldom repeat.
    try:
        return onnxruntime.InferenceSession(
            graph_path,
            options,
            ["CPUExecutionProvider"],
            disabled_optimizers=["SkipLayerNormFusion"],
        )
    except Exception as error:  # ONNX Runtime's errors have no common base class.
        raise GivennessError(f"the model's {graph_path.stem} graph is damaged: {error}") from None
