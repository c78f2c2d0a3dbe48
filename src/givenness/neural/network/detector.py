"""The mention detector, which is exported to ONNX as it stands."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from givenness.neural.inputs.spans import MAX_SPAN_WIDTH
from givenness.neural.network.layers import gather_rows
from givenness.neural.scoring import VERB_OFFSETS, WORD_SIZE, DetectorOutput
from givenness.tasks import ARGUMENTS, SUBTYPES

SPAN_SIZE, BOUNDARY_KEY_SIZE, VERB_KEY_SIZE = 96, 48, 32


class MentionDetector(nn.Module):
    """Maps the states of tokens to vectors of words and logits of spans."""

    def __init__(self, hidden_size: int) -> None:
        super().__init__()
        self.word_encoder = nn.Sequential(
            nn.LayerNorm(hidden_size), nn.Dropout(), nn.Linear(hidden_size, 2 * WORD_SIZE)
        )
        self.word_classifier = nn.Linear(WORD_SIZE, 2 + len(SUBTYPES))
        self.start_encoder = nn.Linear(2 * WORD_SIZE, SPAN_SIZE + BOUNDARY_KEY_SIZE)
        self.end_encoder = nn.Linear(2 * WORD_SIZE, SPAN_SIZE + BOUNDARY_KEY_SIZE)
        self.content_encoder = nn.Linear(WORD_SIZE, SPAN_SIZE, bias=False)
        self.width_embeddings = nn.Parameter(torch.zeros(MAX_SPAN_WIDTH, SPAN_SIZE))
        self.span_scorer = nn.Linear(SPAN_SIZE, 1)
        self.argument_classifier = nn.Linear(WORD_SIZE, len(ARGUMENTS))
        self.verb_encoder = nn.Linear(WORD_SIZE, 2 * VERB_KEY_SIZE + len(VERB_OFFSETS))
        nn.init.constant_(self.span_scorer.bias, -4)

    def forward(
        self,
        states: Tensor,
        word_tokens: Tensor,
        spans: Tensor,
        is_window_start: Tensor | None = None,
    ) -> DetectorOutput[Tensor]:
        """Shapes: `states` (tokens, hidden), `word_tokens` (words, 2), `spans` (spans, 2).

        `is_window_start` (words,) is required if the words are those of several windows.
        """
        words = self.word_encoder(gather_rows(states, word_tokens).float().mean(1))
        word_vectors, syntax = words.split(WORD_SIZE, 1)
        syntax = functional.gelu(syntax)
        padded = functional.pad(syntax, (0, 0, 1, 1))
        previous, following = padded[:-2], padded[2:]
        if is_window_start is not None:
            previous = previous.masked_fill(is_window_start[:, None], 0)
            following = following.masked_fill(is_window_start.roll(-1)[:, None], 0)
        starts, start_keys = self.start_encoder(torch.cat([previous, syntax], 1)).split(
            SPAN_SIZE, 1
        )
        ends, end_keys = self.end_encoder(torch.cat([syntax, following], 1)).split(SPAN_SIZE, 1)
        first, last = spans[:, 0], spans[:, 1] - 1
        # A running sum lets a span count what it holds, such as brackets that it leaves open.
        content = self.content_encoder(syntax).float() / 8
        total = content.T.cumsum(1).T
        hidden = gather_rows(starts - total + content, first) + gather_rows(ends + total, last)
        hidden = functional.relu(hidden + gather_rows(self.width_embeddings, last - first))
        match = (gather_rows(start_keys, first) * gather_rows(end_keys, last)).sum(1)
        word_logits = self.word_classifier(syntax).float()
        return DetectorOutput(
            word_vectors.float(),
            word_logits[:, 0],
            word_logits[:, 1],
            word_logits[:, 2:],
            self.span_scorer(hidden)[:, 0].float() + match * BOUNDARY_KEY_SIZE**-0.5,
            self.argument_classifier(syntax).float(),
            self._score_verbs(syntax),
        )

    def _score_verbs(self, syntax: Tensor) -> Tensor:
        """Return the logits (words, verb offsets) that the word at an offset governs a word."""
        sizes = [VERB_KEY_SIZE, VERB_KEY_SIZE, len(VERB_OFFSETS)]
        queries, keys, offset_logits = self.verb_encoder(syntax).split(sizes, 1)
        keys = functional.pad(keys, (0, 0, -int(VERB_OFFSETS[0]), int(VERB_OFFSETS[-1])))
        rows, columns = (torch.arange(n, device=keys.device) for n in offset_logits.shape)
        products = gather_rows(keys, rows[:, None] + columns) @ queries[..., None]
        return products[..., 0].float() * VERB_KEY_SIZE**-0.5 + offset_logits
