"""Small building blocks of the networks above the encoder."""

from torch import Tensor, nn
from torch.nn import functional

MASK_LOGIT = -1e4


def build_feed_forward(input_size: int, hidden_size: int, output_size: int) -> nn.Module:
    return nn.Sequential(
        nn.Linear(input_size, hidden_size),
        nn.GELU(),
        nn.Dropout(),
        nn.Linear(hidden_size, output_size),
    )


def gather_rows(table: Tensor, indices: Tensor) -> Tensor:
    """Return `table[indices]`, with a faster gradient."""
    return functional.embedding(indices, table)


def prepend_null(logits: Tensor) -> Tensor:
    """Add a first column of zeros, for the choice of no candidate."""
    return functional.pad(logits, (1, 0))
