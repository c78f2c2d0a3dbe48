"""Builds entities from antecedent scores, one mention at a time."""

from collections import defaultdict
from typing import NamedTuple

from givenness.neural.decoding.constraints import EntityTraits, MentionTraits
from givenness.neural.inputs.candidates import PAD_INDEX
from givenness.neural.inputs.word_table import FIRST_SINGULAR

_NO_TRAITS = MentionTraits()


class ChainDecision(NamedTuple):
    """Every probability is conditional on the constraints."""

    entity: int  # The row of the entity's first mention.
    p_new: float
    p_entity: float  # That the mention belongs to `entity`.
    antecedents: list[int]
    weights: list[float]


class ChainBuilder:
    """A row is the index of a mention among those that were added."""

    def __init__(self) -> None:
        self.entities: list[int] = []  # By row.
        self._traits: dict[int, EntityTraits] = defaultdict(EntityTraits)
        self._latest_speaker_rows: dict[str, int] = {}

    def add_mention(
        self, traits: MentionTraits, p_new: float, antecedents: list[int], weights: list[float]
    ) -> ChainDecision:
        """Join the mention to the permitted entity with the most weight, or start an entity.

        `weights` are the probabilities of the rows in `antecedents`, given that there is one.
        """
        row = len(self.entities)
        speaker = traits.speaker if traits.pronoun == FIRST_SINGULAR else None
        if speaker in self._latest_speaker_rows:
            antecedents = [self._latest_speaker_rows[speaker], *antecedents[1:]]
            p_new, weights = 0.0, [1.0] + [0.0] * (len(weights) - 1)
        else:
            weights = [
                weight if self._is_permitted(antecedent, traits) else 0.0
                for antecedent, weight in zip(antecedents, weights, strict=True)
            ]
        if permitted_weight := sum(weights):
            p_new /= p_new + (1 - p_new) * permitted_weight
            weights = [weight / permitted_weight for weight in weights]
        else:
            p_new = 1.0
        entity, p_entity = row, p_new
        if p_new < 0.5:
            votes = self.sum_by_entity(antecedents, weights)
            entity = max(votes, key=votes.__getitem__)
            p_entity = (1 - p_new) * votes[entity]
        self.entities.append(entity)
        if traits != _NO_TRAITS:
            self._traits[entity].add_mention(traits)
        if speaker is not None:
            self._latest_speaker_rows[speaker] = row
        return ChainDecision(entity, p_new, p_entity, antecedents, weights)

    def sum_by_entity(self, rows: list[int], weights: list[float]) -> dict[int, float]:
        """Sum the `weights` of those `rows` that have been added."""
        votes: dict[int, float] = {}
        for row, weight in zip(rows, weights, strict=True):
            if PAD_INDEX < row < len(self.entities):
                entity = self.entities[row]
                votes[entity] = votes.get(entity, 0.0) + weight
        return votes

    def _is_permitted(self, antecedent: int, traits: MentionTraits) -> bool:
        if not PAD_INDEX < antecedent < len(self.entities):
            return False
        entity_traits = self._traits.get(self.entities[antecedent])
        return entity_traits is None or entity_traits.accepts_mention(traits)
