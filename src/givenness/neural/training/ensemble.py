"""Averages the scores of several teachers."""

from collections.abc import Callable

import numpy as np

from givenness.neural.inputs.windows import Window
from givenness.neural.scoring import DetectorOutput, LinkerInput, Network


class EnsembleNetwork:
    """The members share a tokenizer. A word's vector is theirs end to end, in their order."""

    def __init__(self, members: list[Network]) -> None:
        self._members = members

    def detect_mentions(
        self, windows: list[Window], spans: list[np.ndarray], map_function: Callable
    ) -> list[DetectorOutput[np.ndarray]]:
        outputs = [member.detect_mentions(windows, spans, map_function) for member in self._members]
        return [_merge_detections(*group) for group in zip(*outputs, strict=True)]

    def link_mentions(self, inputs: LinkerInput[np.ndarray]) -> list[np.ndarray]:
        all_vectors = np.hsplit(inputs.word_vectors, len(self._members))
        outputs = [
            member.link_mentions(inputs._replace(word_vectors=np.ascontiguousarray(vectors)))
            for member, vectors in zip(self._members, all_vectors, strict=True)
        ]
        return [np.mean(logits, 0) for logits in zip(*outputs, strict=True)]


def _merge_detections(*outputs: DetectorOutput[np.ndarray]) -> DetectorOutput[np.ndarray]:
    vectors, *logits = zip(*outputs, strict=True)
    return DetectorOutput(np.hstack(vectors), *(np.mean(arrays, 0) for arrays in logits))
