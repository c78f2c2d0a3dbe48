"""The linker, which scores antecedents, anchors and labels. It is exported to ONNX as it stands."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from givenness.neural.inputs.candidates import LATER_COUNT
from givenness.neural.inputs.pair_features import MENTION_FEATURE_COUNT, PAIR_FEATURE_COUNT
from givenness.neural.network.layers import (
    MASK_LOGIT,
    build_feed_forward,
    gather_rows,
    prepend_null,
)
from givenness.neural.outputs import LOGIT_COUNT
from givenness.neural.scoring import WORD_SIZE

MENTION_SIZE, PAIR_SIZE, FEATURE_SIZE = 256, 128, 32
ATTENTION_HEAD_COUNT = 4
ANTECEDENT_TOP_KS, ANCHOR_TOP_K = (8, 12), 8  # For each round of antecedent scoring.


class Pairs(NamedTuple):
    candidates: Tensor  # (mentions, candidates)
    features: Tensor  # (mentions, candidates, FEATURE_SIZE)
    padding_mask: Tensor  # MASK_LOGIT where there is no candidate.
    later_mask: Tensor  # MASK_LOGIT in the columns of later mentions.


class CoarseScorer(nn.Module):
    """Scores every candidate by a product of states, plus features that the mention weighs."""

    def __init__(self, size: int, head_count: int, head_size: int) -> None:
        super().__init__()
        self.head_count, self.head_size = head_count, head_size
        self.query = nn.Linear(size, head_count * head_size)
        self.key = nn.Linear(size, head_count * head_size)
        self.feature_weights = nn.Linear(size, head_count * FEATURE_SIZE)

    def forward(self, states: Tensor, pairs: Pairs) -> Tensor:
        """Return logits (mentions, heads, candidates)."""
        query = self.query(states).view(-1, self.head_count, self.head_size).transpose(0, 1)
        key = self.key(states).view(-1, self.head_count, self.head_size).permute(1, 2, 0)
        products = (query @ key).gather(2, pairs.candidates.expand(self.head_count, -1, -1))
        weights = self.feature_weights(states).view(-1, self.head_count, FEATURE_SIZE)
        logits = products.transpose(0, 1).float() * self.head_size**-0.5
        return logits + weights @ pairs.features.transpose(1, 2) + pairs.padding_mask[:, None]


class CandidateAttention(nn.Module):
    """Each mention attends to its candidates: those nested in it, beside it and like it."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(size)
        self.scorer = CoarseScorer(size, ATTENTION_HEAD_COUNT, size // 8)
        self.value = nn.Linear(size, size)
        input_size = 2 * size + ATTENTION_HEAD_COUNT * FEATURE_SIZE
        self.update = build_feed_forward(input_size, size, size)

    def forward(self, states: Tensor, pairs: Pairs) -> Tensor:
        normed, count = self.norm(states), states.shape[0]
        values = self.value(normed).view(count, ATTENTION_HEAD_COUNT, -1).transpose(0, 1)
        weights = prepend_null(self.scorer(normed, pairs)).softmax(-1)[..., 1:].to(values.dtype)
        dense_weights = weights.new_zeros(ATTENTION_HEAD_COUNT, count, count).scatter_add(
            2, pairs.candidates.expand(ATTENTION_HEAD_COUNT, -1, -1), weights.transpose(0, 1)
        )
        context = (dense_weights @ values).transpose(0, 1).flatten(1)
        features = (weights @ pairs.features).flatten(1)
        return states + self.update(torch.cat([normed, context, features], 1))


class AntecedentScorer(nn.Module):
    """Scores the earlier candidates, rescores the `top_k`, then updates the mention states."""

    def __init__(self, size: int, pair_size: int, top_k: int) -> None:
        super().__init__()
        self.pair_size, self.top_k = pair_size, top_k
        self.norm = nn.LayerNorm(size)
        self.coarse_scorer = CoarseScorer(size, 1, size // 2)
        self.null_scorer = nn.Linear(size, 1)
        self.mention_encoder = nn.Linear(size, 2 * pair_size)
        self.candidate_encoder = nn.Linear(size, 2 * pair_size)
        self.pair_encoder = nn.Linear(pair_size + FEATURE_SIZE, pair_size)
        self.fine_scorer = nn.Linear(pair_size, 1)
        input_size = 2 * size + pair_size + FEATURE_SIZE + 2
        self.update = build_feed_forward(input_size, size, size)

    def forward(self, states: Tensor, pairs: Pairs) -> tuple[Tensor, Tensor, Tensor]:
        """Return new states, then coarse and fine logits (mentions, candidates). The null has 0."""
        normed = self.norm(states)
        coarse = (
            self.coarse_scorer(normed, pairs)[:, 0] + pairs.later_mask - self.null_scorer(normed)
        )
        top_logits, columns = coarse.topk(self.top_k)
        top_candidates = pairs.candidates.gather(1, columns)
        offsets = torch.arange(columns.shape[0], device=columns.device)[:, None] * coarse.shape[1]
        features = gather_rows(pairs.features.flatten(0, 1), columns + offsets)
        mention, mention_factor = self.mention_encoder(normed)[:, None].split(self.pair_size, 2)
        other, other_factor = (
            gather_rows(part, top_candidates)
            for part in self.candidate_encoder(normed).split(self.pair_size, 1)
        )
        pair = self.pair_encoder(torch.cat([mention_factor * other_factor, features], 2))
        hidden = functional.gelu(mention + other + pair)
        fine = top_logits + self.fine_scorer(hidden)[..., 0]
        weights = prepend_null(fine).softmax(1)
        parts = gather_rows(normed, top_candidates), hidden, features
        context = [(weights[:, None, 1:] @ part)[:, 0] for part in parts]
        confidence = fine.logsumexp(1, keepdim=True).clamp(-10, 10) / 3
        states = states + self.update(torch.cat([normed, *context, weights[:, :1], confidence], 1))
        return states, coarse, coarse.scatter(1, columns, fine)


class LinkerOutput(NamedTuple):
    label_logits: Tensor  # (mentions, LOGIT_COUNT)
    antecedent_logits: Tensor  # (mentions, 1 + candidates), after a null column.
    anchor_logits: Tensor  # (mentions, candidates)
    # Logits from before the last rescoring, which only training uses.
    intermediate_antecedent_logits: Tensor
    coarse_anchor_logits: Tensor


class MentionLinker(nn.Module):
    """Antecedents are scored twice.

    By the second round a candidate's state includes its own antecedents, so *she* is compared with
    an entity rather than with another pronoun.
    """

    def __init__(self, width: int = 1) -> None:
        super().__init__()
        size, pair_size = MENTION_SIZE * width, PAIR_SIZE * width**2
        self.width = width
        self.dropout = nn.Dropout()
        self.mention_encoder = nn.Linear(4 * WORD_SIZE, size)
        feature_count = MENTION_FEATURE_COUNT + PAIR_FEATURE_COUNT
        self.feature_encoder = build_feed_forward(feature_count, pair_size, size)
        self.pair_encoder = nn.Linear(PAIR_FEATURE_COUNT + 2, FEATURE_SIZE)
        self.attentions = nn.ModuleList(CandidateAttention(size) for _ in ANTECEDENT_TOP_KS)
        self.antecedent_scorers = nn.ModuleList(
            AntecedentScorer(size, pair_size, top_k) for top_k in ANTECEDENT_TOP_KS
        )
        self.anchor_scorer = AntecedentScorer(size, pair_size, ANCHOR_TOP_K)
        self.norm = nn.LayerNorm(size)
        self.classifier = build_feed_forward(size, size, LOGIT_COUNT)

    def forward(
        self,
        word_vectors: Tensor,
        mention_words: Tensor,
        mention_features: Tensor,
        candidates: Tensor,
        pair_features: Tensor,
    ) -> LinkerOutput:
        """The arguments are the fields of `LinkerInput`."""
        first, last, head = (gather_rows(word_vectors, mention_words[:, n]) for n in range(3))
        mean = gather_rows(word_vectors, mention_words[:, 3:]).mean(1)
        states = self.mention_encoder(self.dropout(torch.cat([first, last, head, mean], 1)))
        strongest = pair_features[:, :, LATER_COUNT:].amax(2).T
        states = states.float() + self.feature_encoder(torch.cat([mention_features, strongest], 1))
        pairs = self._encode_pairs(candidates, pair_features, head, mean)
        logits = []
        for attention, scorer in zip(self.attentions, self.antecedent_scorers, strict=True):
            states, *round_logits = scorer(attention(states, pairs), pairs)
            logits += round_logits
        states, coarse_anchor_logits, anchor_logits = self.anchor_scorer(states, pairs)
        return LinkerOutput(
            self.classifier(self.norm(states)).float(),
            prepend_null(logits[-1]),
            anchor_logits,
            torch.stack(logits[:-1]),
            coarse_anchor_logits,
        )

    def _encode_pairs(self, candidates: Tensor, features: Tensor, *vectors: Tensor) -> Pairs:
        indices = candidates.clamp(min=0)
        units = [functional.normalize(vector, dim=1) for vector in vectors]
        similarities = torch.stack([(unit @ unit.T).gather(1, indices) for unit in units]) * 2
        hidden = self.pair_encoder(torch.cat([features, similarities.float()]).flatten(1).T).relu()
        is_later = torch.arange(candidates.shape[1], device=candidates.device) < LATER_COUNT
        return Pairs(
            indices,
            hidden.view(*indices.shape, FEATURE_SIZE),
            (candidates < 0).float() * MASK_LOGIT,
            is_later.float() * MASK_LOGIT,
        )
