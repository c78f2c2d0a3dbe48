"""Scores the verb of each word, and the argument that the word is of that verb."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from givenness.neural.network.layers import gather_rows
from givenness.neural.scoring import VERB_OFFSETS
from givenness.tasks import ARGUMENTS

HIDDEN_SIZE, KEY_SIZE = 192, 32


class ArgumentScorer(nn.Module):
    """Whether a subject is A or S shows at its verb, so the verb's logits are added to its own."""

    def __init__(self, input_size: int) -> None:
        super().__init__()
        self.sizes = [KEY_SIZE, len(VERB_OFFSETS), len(ARGUMENTS), KEY_SIZE + len(ARGUMENTS)]
        self.layers = nn.Sequential(
            nn.LayerNorm(input_size),
            nn.Dropout(),
            nn.Linear(input_size, HIDDEN_SIZE),
            nn.GELU(),
            nn.Linear(HIDDEN_SIZE, sum(self.sizes)),
        )

    def forward(self, states: Tensor) -> tuple[Tensor, Tensor]:
        """Map `states` (words, input_size) to the logits of arguments and of verb offsets."""
        queries, offset_logits, logits, as_verb = self.layers(states).split(self.sizes, 1)
        padded = functional.pad(as_verb, (0, 0, -int(VERB_OFFSETS[0]), int(VERB_OFFSETS[-1])))
        rows, columns = (torch.arange(n, device=states.device) for n in offset_logits.shape)
        candidates = gather_rows(padded, rows[:, None] + columns)
        keys, verb_votes = candidates.split([KEY_SIZE, len(ARGUMENTS)], 2)
        verb_logits = (keys @ queries[..., None])[..., 0].float() * KEY_SIZE**-0.5 + offset_logits
        votes = verb_logits.softmax(1)[:, None] @ verb_votes
        return (logits + votes[:, 0]).float(), verb_logits
