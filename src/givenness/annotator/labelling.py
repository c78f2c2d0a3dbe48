"""Runs the neural model on source texts."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.annotator.mention_builder import MentionBuilder
from givenness.corpora.document import Document
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.source_text import SourceText
from givenness.errors import GivennessError
from givenness.neural.shipped_models import SHIPPED_MODELS, resolve_model_path

if TYPE_CHECKING:
    from givenness.neural.predictor import Predictor

type OptionalPath = str | Path | None


def load_predictor(
    model: OptionalPath = None, encoder: OptionalPath = None, threads: int | None = None
) -> Predictor:
    """Return a cached predictor. `threads=None` uses every core that this process may run on."""
    if threads is not None and not (isinstance(threads, int) and threads > 0):
        raise GivennessError(f"threads must be a positive integer or None, got {threads!r}")
    model_path = resolve_model_path(model)
    if not model_path.is_file():
        names = ", ".join(SHIPPED_MODELS)
        raise GivennessError(f"model must be {names} or the path of a model file, got '{model}'")
    status = model_path.stat()
    return _load_cached_predictor(
        model_path.absolute(),
        Path(encoder).absolute() if encoder else None,
        threads or os.process_cpu_count() or 1,
        (status.st_ino, status.st_size, status.st_mtime_ns),
    )


def label_texts(
    texts: Iterable[SourceText], predictor: Predictor, use_gold_spans: bool = False
) -> Iterator[LabelledText]:
    """Label `texts` in order, reading only as far ahead as the predictor's batch."""
    pending_texts: deque[SourceText] = deque()

    def iterate_documents() -> Iterator[Document]:
        for text in texts:
            pending_texts.append(text)
            yield text.document

    for _, predictions in predictor.predict(iterate_documents(), use_gold_spans):
        text = pending_texts.popleft()
        yield LabelledText(
            text, MentionBuilder(is_whole_document=True).build_mentions(text, predictions)
        )


def create_predictor(model: Path, encoder: Path | None, threads: int) -> Predictor:
    from givenness.neural.predictor import Predictor  # Imports ONNX Runtime.

    return Predictor(model, encoder, threads)


@lru_cache(maxsize=2)
def _load_cached_predictor(
    model: Path, encoder: Path | None, threads: int, file_version: object
) -> Predictor:
    """`file_version` is part of the cache key, so that a retrained model file is reloaded."""
    return create_predictor(model, encoder, threads)
