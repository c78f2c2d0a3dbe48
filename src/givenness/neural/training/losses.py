"""The training losses, each summed over a batch."""

import torch
from torch import Tensor
from torch.nn import functional

from givenness.neural.inputs.candidates import LATER_COUNT
from givenness.neural.inputs.spans import MAX_SPAN_WIDTH
from givenness.neural.network.layers import MASK_LOGIT, gather_rows
from givenness.neural.network.linker import LinkerOutput
from givenness.neural.outputs import TASK_COLUMNS
from givenness.neural.scoring import DetectorOutput
from givenness.neural.training.batches import Batch, Targets
from givenness.neural.training.examples import UNKNOWN

LOSS_WEIGHTS = {
    "span": 1.0, "relative": 1.0, "head": 0.3, "relation": 0.1, "word_vector": 2.0,
    "argument": 0.4, "verb": 0.2,
    "antecedent": 1.0, "intermediate_antecedent": 0.5, "anchor": 0.4, "coarse_anchor": 0.15,
    "subtype": 0.7, "infstat": 0.7, "discourse_new": 0.3, "unique": 0.5,
    "bridging": 0.5, "bridging_type": 0.3,
    "form": 0.15, "role": 0.25, "phrase_function": 0.2, "entity_type": 0.4, "link": 0.2,
}  # fmt: skip
# The loss of the listed candidates themselves, beside that of any mention of their entity.
EXACT_CANDIDATE_WEIGHT = 0.3


def compute_loss(
    batch: Batch,
    detected: DetectorOutput[Tensor],
    linked: LinkerOutput,
    relation_logits: Tensor,
    smoothing: float,
) -> Tensor:
    """`smoothing` is the share of each target of links and labels that is spread evenly."""
    targets = batch.targets
    losses = {
        "relation": _compute_cross_entropy(relation_logits, targets.relations),
        "argument": _compute_cross_entropy(detected.argument_logits, targets.arguments),
        "verb": _compute_cross_entropy(detected.verb_logits, targets.verb_columns),
        "word_vector": _compute_vector_loss(detected.word_vectors, targets),
        **_compute_detection_losses(detected, targets),
        **_compute_link_losses(linked, batch.inputs.candidates, targets, smoothing),
    }
    for task, columns in TASK_COLUMNS.items():
        log_probabilities = linked.label_logits[:, columns].log_softmax(1)
        expected = targets.label_probabilities[:, columns]
        expected = expected.lerp(expected.mean(1, keepdim=True), smoothing)
        losses[task] = -(log_probabilities * expected).sum()
    return torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in losses.items()]).sum()


def _compute_vector_loss(word_vectors: Tensor, targets: Targets) -> Tensor:
    """The squared error of each word's vector, relative to the teacher's mean squared norm."""
    expected = targets.word_vectors.float()
    error = (gather_rows(word_vectors, targets.vector_words) - expected).square().sum()
    return error * len(expected) / expected.square().sum().clamp(min=1e-6)


def _compute_detection_losses(
    detected: DetectorOutput[Tensor], targets: Targets
) -> dict[str, Tensor]:
    start, end = targets.spans[:, :1], targets.spans[:, 1:]
    inside = start + torch.arange(MAX_SPAN_WIDTH, device=start.device)
    head_logits = detected.head_scores[inside.minimum(end - 1)].masked_fill(
        inside >= end, MASK_LOGIT
    )
    head_offsets = (targets.heads - start[:, 0]).clamp(max=MAX_SPAN_WIDTH - 1)
    relatives = targets.relatives
    span_losses = _compute_bce_loss(detected.span_logits, targets.span_probabilities)
    return {
        "span": (span_losses * (targets.span_probabilities != UNKNOWN)).sum(),
        "head": _compute_cross_entropy(head_logits, head_offsets),
        "relative": (
            functional.softplus(detected.relative_logits[start]) * (end - start == 1)
        ).sum()
        + functional.softplus(-detected.relative_logits[relatives]).sum()
        + _compute_cross_entropy(
            detected.relative_subtype_logits[relatives], targets.relative_subtypes
        ),
    }


def _compute_link_losses(
    linked: LinkerOutput, candidates: Tensor, targets: Targets, smoothing: float
) -> dict[str, Tensor]:
    candidates = candidates[:, LATER_COUNT:]
    antecedents = _match_candidates(
        candidates, targets.antecedents, targets.antecedent_weights, targets.entities
    )
    anchors = _match_candidates(
        candidates, targets.anchors, targets.anchor_weights, targets.entities
    )
    bridging = targets.label_probabilities[:, TASK_COLUMNS["bridging"]]
    is_known = targets.entities != UNKNOWN
    p_antecedent = targets.p_antecedent * (1 - smoothing) + smoothing / 2

    def compute_antecedent_loss(logits: Tensor) -> Tensor:
        # A candidate whose entity is unknown is neither right nor wrong.
        logits = logits[..., LATER_COUNT:] + MASK_LOGIT * ~is_known[candidates]
        choice_loss = targets.p_antecedent * _compute_choice_loss(logits, *antecedents)
        return ((_compute_null_loss(logits, p_antecedent) + choice_loss) * is_known).sum()

    def compute_anchor_loss(logits: Tensor) -> Tensor:
        logits = logits[..., LATER_COUNT:]
        null_loss = _compute_null_loss(logits, bridging[:, 0]) * bridging.sum(1)
        return (null_loss + targets.p_anchor * _compute_choice_loss(logits, *anchors)).sum()

    intermediate = linked.intermediate_antecedent_logits
    return {
        "antecedent": compute_antecedent_loss(linked.antecedent_logits[:, 1:]),
        "intermediate_antecedent": compute_antecedent_loss(intermediate) / len(intermediate),
        "anchor": compute_anchor_loss(linked.anchor_logits),
        "coarse_anchor": compute_anchor_loss(linked.coarse_anchor_logits),
    }


def _match_candidates(
    candidates: Tensor, rows: Tensor, weights: Tensor, entities: Tensor
) -> tuple[Tensor, Tensor]:
    """Return `weights` as (mentions, TOP_K, candidates): on `rows`, and on their entities."""
    candidates, rows, weights = candidates[:, None], rows[..., None], weights[..., None]
    is_valid = (candidates >= 0) & (rows >= 0)
    is_same_entity = is_valid & (entities[candidates] == entities[rows])
    return weights * (is_valid & (candidates == rows)), weights * is_same_entity


def _compute_choice_loss(logits: Tensor, exact_weights: Tensor, entity_weights: Tensor) -> Tensor:
    """The loss of choosing among the candidates, given that the answer is one of them."""
    log_probabilities = logits.log_softmax(-1)
    entity_probabilities = (log_probabilities.exp()[..., None, :] * (entity_weights > 0)).sum(-1)
    marginal = (entity_probabilities + 1e-20).log() * entity_weights.amax(-1)
    exact = log_probabilities * exact_weights.sum(1)
    return -marginal.sum(-1) - EXACT_CANDIDATE_WEIGHT * exact.sum(-1)


def _compute_null_loss(logits: Tensor, probabilities: Tensor) -> Tensor:
    """The loss of choosing any candidate over the null. It is zero where there is no candidate."""
    any_logit = logits.logsumexp(-1)
    return _compute_bce_loss(any_logit, probabilities) * (any_logit > MASK_LOGIT / 2)


def _compute_bce_loss(logits: Tensor, probabilities: Tensor) -> Tensor:
    return functional.softplus(logits) - logits * probabilities


def _compute_cross_entropy(logits: Tensor, targets: Tensor) -> Tensor:
    return functional.cross_entropy(logits, targets, reduction="sum", ignore_index=UNKNOWN)
