"""Training examples, and the Parquet table that stores them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import batched, pairwise
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from givenness.corpora.document import Document, Sentence, Word
from givenness.files import compute_sha256, write_atomically
from givenness.neural.outputs import LOGIT_COUNT
from givenness.neural.scoring import TOP_K, WORD_SIZE

UNKNOWN = -1  # An index that the source of an example does not give.


@dataclass
class Example:
    """A document with targets, which are probabilities so that a teacher's can be soft.

    The arrays from `spans` to `label_probabilities` have a row for each mention, in reading order.
    Relative pronouns are kept apart.
    """

    document: Document
    relations: np.ndarray  # (words,): indices into RELATIONS.
    arguments: np.ndarray  # (words,): indices into ARGUMENTS.
    verbs: np.ndarray  # (words,): word indices.
    word_vectors: np.ndarray  # (words, WORD_SIZE): a teacher's. Other examples have no rows.
    detection_spans: np.ndarray  # (spans, 2). Any other span is no mention.
    detection_probabilities: np.ndarray
    relatives: np.ndarray  # Word indices.
    relative_subtypes: np.ndarray
    spans: np.ndarray
    heads: np.ndarray  # Word indices.
    entities: np.ndarray  # The row of each entity's first mention. UNKNOWN rows have no links.
    p_antecedent: np.ndarray  # That the mention has an antecedent.
    antecedents: np.ndarray  # (mentions, TOP_K): rows, the likeliest first.
    antecedent_weights: np.ndarray
    p_anchor: np.ndarray  # That the mention has an anchor.
    anchors: np.ndarray
    anchor_weights: np.ndarray
    label_probabilities: np.ndarray  # (mentions, LOGIT_COUNT); zero for a task with no label.
    has_all_spans: bool = True  # If not, `detection_spans` are no targets.


# The type and the shape of a row, for each array of an example.
_ARRAYS: dict[str, tuple[type, tuple[int, ...]]] = {
    "relations": (np.int32, ()),
    "arguments": (np.int8, ()),
    "verbs": (np.int32, ()),
    "word_vectors": (np.float16, (WORD_SIZE,)),
    "detection_spans": (np.int32, (2,)),
    "detection_probabilities": (np.float16, ()),
    "relatives": (np.int32, ()),
    "relative_subtypes": (np.int32, ()),
    "spans": (np.int32, (2,)),
    "heads": (np.int32, ()),
    "entities": (np.int32, ()),
    "p_antecedent": (np.float16, ()),
    "antecedents": (np.int32, (TOP_K,)),
    "antecedent_weights": (np.float16, (TOP_K,)),
    "p_anchor": (np.float16, ()),
    "anchors": (np.int32, (TOP_K,)),
    "anchor_weights": (np.float16, (TOP_K,)),
    "label_probabilities": (np.float16, (LOGIT_COUNT,)),
}
MENTION_ARRAYS = tuple(_ARRAYS)[tuple(_ARRAYS).index("spans") :]
_SCHEMA = pa.schema(
    {
        "doc": pa.string(),
        "forms": pa.list_(pa.string()),
        "sentence_ends": pa.list_(pa.int32()),
        "speakers": pa.list_(pa.string()),
        "has_all_spans": pa.bool_(),
        **{name: pa.list_(pa.from_numpy_dtype(dtype)) for name, (dtype, _) in _ARRAYS.items()},
    }
)
_ROW_GROUP_SIZE = 200


def write_examples(path: Path, examples: Iterable[Example]) -> None:
    # Dictionary encoding would make the word vectors five times as slow to read.
    with (
        write_atomically(path) as temporary_path,
        pq.ParquetWriter(
            temporary_path, _SCHEMA, compression="zstd", use_dictionary=False
        ) as writer,
    ):
        for group in batched(map(_convert_to_row, examples), _ROW_GROUP_SIZE):  # noqa: B911
            writer.write_table(pa.Table.from_pylist(list(group), _SCHEMA))


def _convert_to_row(example: Example) -> dict[str, object]:
    document = example.document
    return {
        "doc": document.id,
        "forms": [word.form for word in document.words],
        "sentence_ends": [sentence.end for sentence in document.sentences],
        "speakers": [sentence.speaker for sentence in document.sentences],
        "has_all_spans": example.has_all_spans,
        **{
            name: getattr(example, name).astype(dtype).ravel()
            for name, (dtype, _) in _ARRAYS.items()
        },
    }


class ExampleTable(Sequence[Example]):
    """Builds each example on demand, so that loader processes share one copy of the data."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.table = pa.concat_tables([_SCHEMA.empty_table(), *map(pq.read_table, paths)])

    def __len__(self) -> int:
        return len(self.table)

    def __getitem__(self, index: int) -> Example:  # type: ignore[override]
        row = {name: self.table[name][index] for name in _SCHEMA.names}
        bounds = pairwise([0, *row["sentence_ends"].as_py()])
        speakers = row["speakers"].as_py()
        document = Document(
            row["doc"].as_py(),
            list(map(Word, row["forms"].values.to_numpy(zero_copy_only=False))),
            [Sentence(*span, speaker) for span, speaker in zip(bounds, speakers, strict=True)],
        )
        arrays = {
            name: row[name].values.to_numpy().reshape(-1, *shape)
            for name, (_, shape) in _ARRAYS.items()
        }
        return Example(document, **arrays, has_all_spans=row["has_all_spans"].as_py())


def hash_words(examples: Sequence[Example]) -> str:
    """Return the SHA-256 of `examples` as text: a line of space-separated words for each."""
    if isinstance(examples, ExampleTable):
        lines = pc.binary_join(examples.table["forms"], " ").to_pylist()
    else:
        lines = [" ".join(word.form for word in example.document.words) for example in examples]
    return compute_sha256(f"{line}\n".encode() for line in lines)


def count_words(examples: Sequence[Example]) -> np.ndarray:
    """Return the number of words in each of `examples`."""
    if isinstance(examples, ExampleTable):
        return pc.list_value_length(examples.table["forms"]).to_numpy()
    return np.array([len(example.document.words) for example in examples], int)
