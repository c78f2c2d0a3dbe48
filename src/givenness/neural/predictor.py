"""Labels documents with a trained model."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain
from pathlib import Path

from tokenizers import Tokenizer

from givenness.corpora.document import Document
from givenness.errors import GivennessError
from givenness.neural.catalog import resolve_model_path
from givenness.neural.decoding.decoder import Decoder
from givenness.neural.inputs.windows import WindowBuilder
from givenness.neural.model_file import read_model
from givenness.neural.prediction import MentionPrediction
from givenness.neural.runtime.graph_cache import TOKENIZER_FILE, prepare_graphs
from givenness.neural.runtime.onnx_network import OnnxNetwork
from givenness.neural.scoring import DocumentScorer, batch_documents

type DocumentPrediction = tuple[Document, list[MentionPrediction]]


class Predictor:
    """Runs a model on ONNX Runtime.

    `model` is `fast` (the default), `accurate` or a path. `encoder` is a directory that holds its
    pretrained encoder, which is otherwise downloaded. `threads` defaults to every usable core.
    """

    def __init__(
        self,
        model: str | Path | None = None,
        encoder: str | Path | None = None,
        threads: int | None = None,
    ) -> None:
        loaded = read_model(resolve_model_path(model))
        directory = prepare_graphs(loaded, Path(encoder) if encoder else None)
        tokenizer = Tokenizer.from_file(str(directory / TOKENIZER_FILE))
        self.metadata = loaded.metadata
        self.scorer = DocumentScorer(
            OnnxNetwork(directory), WindowBuilder(tokenizer), self.metadata
        )
        self.threads = threads or os.process_cpu_count() or 1

    def predict(
        self, documents: Iterable[Document], use_gold_spans: bool = False
    ) -> Iterator[DocumentPrediction]:
        """Yield each of `documents` with its mentions, in reading order, outer before inner.

        With `use_gold_spans`, the mentions are `document.mentions`. Detected ones never cross.
        """
        batches = batch_documents(map(_check_spans, documents) if use_gold_spans else documents)
        if self.threads == 1:
            for batch in batches:
                yield from self._predict_batch(batch, use_gold_spans, map)
            return
        # The network runs in one pool. The other prepares and decodes batches meanwhile.
        with ThreadPoolExecutor(self.threads) as network_pool, ThreadPoolExecutor(2) as batch_pool:
            predict_batch = partial(
                self._predict_batch, use_gold_spans=use_gold_spans, map_function=network_pool.map
            )
            try:
                yield from chain.from_iterable(batch_pool.map(predict_batch, batches, buffersize=2))
            finally:
                network_pool.shutdown(cancel_futures=True)  # Do not finish a novel after Ctrl-C.

    def _predict_batch(
        self, documents: list[Document], use_gold_spans: bool, map_function: Callable
    ) -> list[DocumentPrediction]:
        scores = self.scorer.score_documents(documents, use_gold_spans, map_function)
        return [
            (document, Decoder(self.metadata).decode(document_scores))
            for document, document_scores in zip(documents, scores, strict=True)
        ]


def _check_spans(document: Document) -> Document:
    for mention in document.mentions:
        if not 0 <= mention.start < mention.end <= len(document.words):
            raise GivennessError(
                f"{document.id}: the mention ({mention.start}, {mention.end}) is empty or "
                f"lies outside the {len(document.words)} words"
            )
    return document
