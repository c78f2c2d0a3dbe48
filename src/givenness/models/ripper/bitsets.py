"""Training data as bitsets. A set of rows is a Python integer with one bit for each row."""

from typing import Any

import numpy as np

from givenness.models.ripper import kernels
from givenness.models.ripper.binning import bin_column
from givenness.models.ripper.columns import FeatureColumns
from givenness.models.ripper.rule_lists import Condition

type Rows = int
type RuleBody = tuple[int, ...]  # Indices of the conditions of a `CandidateSet`.


def pack_rows(mask: np.ndarray) -> Rows:
    return int.from_bytes(np.packbits(mask, bitorder="little"), "little")


class TrainingSet:
    """Binned features and their labels. Fits with different settings can share one instance."""

    def __init__(self, features: FeatureColumns, y: np.ndarray, max_thresholds: int = 32) -> None:
        self.classes, class_indices = np.unique(y, return_inverse=True)
        # With its rows contiguous, a class is counted without reading the words of the others.
        order = np.argsort(class_indices, kind="stable")
        self.features, self.y = features.select_rows(order), y[order]
        self.class_rows = [pack_rows(self.y == label) for label in self.classes]
        self.all_rows: Rows = (1 << len(y)) - 1
        self.word_count = -(-len(y) // 64)

        columns = [bin_column(column, max_thresholds) for column in self.features.columns.values()]
        offsets = np.cumsum([0, *(column.bin_count for column in columns)])
        self.candidates: list[tuple[str, str, Any]] = []
        bin_ranges = []
        bitsets = np.zeros((offsets[-1], 8 * self.word_count), np.uint8)
        self.row_bins = np.empty((len(y), len(columns)), np.uint32)  # (row, column)
        for index, (name, column) in enumerate(zip(self.features.columns, columns, strict=True)):
            offset = int(offsets[index])
            for operator, operand, bin_range in column.list_candidates():
                self.candidates.append((name, operator, operand))
                bin_ranges.append([offset + bound for bound in bin_range])
            self.row_bins[:, index] = offset + column.bins
            is_in_bin = column.bins == np.arange(column.bin_count, dtype=np.uint32)[:, None]
            packed = np.packbits(is_in_bin, axis=1, bitorder="little")
            bitsets[offset : offset + column.bin_count, : packed.shape[1]] = packed
        self.bin_ranges = np.array(bin_ranges, np.uint32).reshape(-1, 4)  # (candidate, 4)
        words = bitsets.view(np.uint64)
        # Word-major order lets the compiler vectorise the count over bins.
        self.bin_bitsets = np.ascontiguousarray(words.T)  # (word, bin)
        # The rows of a range of bins are the XOR of two prefixes: (bin + 1, word).
        self.prefix_bitsets = np.bitwise_xor.accumulate(np.pad(words, ((1, 0), (0, 0))))
        self.is_negation = np.array([entry[1] == "≠" for entry in self.candidates], bool)
        self._candidate_rows: dict[int, Rows] = {}

    def get_candidate_rows(self, index: int) -> Rows:
        """Return the rows that satisfy `candidates[index]`."""
        if (rows := self._candidate_rows.get(index)) is None:
            words = np.bitwise_xor.reduce(self.prefix_bitsets[self.bin_ranges[index]])
            rows = self._candidate_rows[index] = int.from_bytes(words, "little")
        return rows

    def to_words(self, rows: Rows) -> np.ndarray:
        return np.frombuffer(rows.to_bytes(8 * self.word_count, "little"), np.uint64)


class CandidateSet:
    """The conditions that a rule may use, with the rows of `data` that satisfy each."""

    def __init__(self, data: TrainingSet, negation: bool) -> None:
        self.data = data
        indices = np.flatnonzero(negation | ~data.is_negation)
        self._indices, self._bin_ranges = indices.tolist(), data.bin_ranges[indices]
        self._body_buffer = np.empty(len(self), np.int64)  # No rule repeats a condition.

    def __len__(self) -> int:
        return len(self._indices)

    def get_condition(self, index: int) -> Condition:
        return Condition(*self.data.candidates[self._indices[index]])

    def filter_rows(self, body: RuleBody, rows: Rows) -> Rows:
        """Return the subset of `rows` that satisfies every condition of `body`."""
        for index in body:
            rows &= self.data.get_candidate_rows(self._indices[index])
        return rows

    def grow_and_prune(
        self,
        prefix: RuleBody,
        class_rows: np.ndarray,
        rows: Rows,
        seed: int,
        cost: float,
        min_coverage: int,
        prune_by_accuracy: bool,
    ) -> RuleBody:
        """Return `prefix` extended and pruned on `rows`. See `kernels.grow_and_prune`."""
        data, body = self.data, self._body_buffer
        if prefix:
            body[: len(prefix)] = prefix
        length = kernels.grow_and_prune(
            data.bin_bitsets,
            data.prefix_bitsets,
            data.row_bins,
            self._bin_ranges,
            class_rows,
            data.to_words(rows),
            body,
            len(prefix),
            seed,
            cost,
            min_coverage,
            prune_by_accuracy,
        )
        return tuple(body[:length].tolist())
