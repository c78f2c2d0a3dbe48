"""Labels one shard, in batches of a few documents."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.annotator.labelling import label_texts
from givenness.annotator.writers import parquet
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_record
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.record import Record
from givenness.errors import InputError
from givenness.files import write_atomically
from givenness.tables import write_rows

if TYPE_CHECKING:
    from givenness.neural.predictor import Predictor

BATCH_BYTES = 40_000


@dataclass(slots=True)
class DocumentOutcome:
    """A row of `documents/`. A document without mentions has no row in `mentions/`."""

    doc: str
    words: int = 0
    mentions: int = 0
    fault: str | None = None


def label_shard(
    texts_path: Path,
    options: InputOptions,
    predictor: Predictor,
    mentions_path: Path,
    documents_path: Path,
) -> None:
    """Label the records in `texts_path`, and write the shard's two tables."""
    outcomes: list[DocumentOutcome] = []
    with (
        texts_path.open("rb") as lines,
        write_atomically(mentions_path) as temporary_path,
        temporary_path.open("wb") as stream,
    ):
        results = (
            result
            for batch in _batch_lines(lines)
            for result in _label_batch(batch, options, predictor, outcomes)
        )
        parquet.write_results(results, stream)
    write_rows(documents_path, DocumentOutcome, outcomes)


def _batch_lines(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if size >= BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _label_batch(
    lines: list[bytes], options: InputOptions, predictor: Predictor, outcomes: list[DocumentOutcome]
) -> list[LabelledText]:
    """If the batch fails, retry its documents singly, so that only the failing one is lost."""
    try:
        texts = [parse_record(Record.from_json(line), options) for line in lines]
        results = list(label_texts(texts, predictor))
    except Exception as error:
        if _is_system_error(error):
            raise
        if len(lines) > 1:
            return [
                result
                for line in lines
                for result in _label_batch([line], options, predictor, outcomes)
            ]

        cause = (
            error.cause if isinstance(error, InputError) else f"the model failed on it: {error!r}"
        )
        outcomes.append(DocumentOutcome(Record.from_json(lines[0]).doc, fault=cause))
        return []
    outcomes += (
        DocumentOutcome(result.doc, len(result.text.document.words), len(result.mentions))
        for result in results
    )
    return results


def _is_system_error(error: Exception) -> bool:
    """Such an error must fail the job, to be retried. ONNX Runtime has no class for memory."""
    if isinstance(error, InputError):
        return False
    return isinstance(error, MemoryError | OSError) or "alloc" in str(error)
