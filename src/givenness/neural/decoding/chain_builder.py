"""Builds entities from antecedent scores, one mention at a time."""

from collections import defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from givenness.neural.decoding.constraints import EntityTraits, MentionTraits
from givenness.neural.inputs.candidates import PAD_INDEX

MAX_P_NEW = 0.49  # For a mention that has an antecedent.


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
        self.traits: dict[int, EntityTraits] = defaultdict(EntityTraits)  # By entity.
        self._latest_rows: dict[Hashable, int] = {}  # By identity.

    def add_mention(
        self, traits: MentionTraits, p_new: float, antecedents: list[int], weights: list[float]
    ) -> ChainDecision:
        """Join the entity of the mention's identity, or that with the most weight, or start one.

        `weights` are the probabilities of the rows in `antecedents`, given that there is one.
        """
        row = len(self.entities)
        if (latest_row := self._latest_rows.get(traits.identity)) is None:
            decision = self._follow_links(traits, p_new, antecedents, weights)
        else:
            p_new = min(p_new, 1 - traits.p_identity, MAX_P_NEW)
            decision = ChainDecision(
                self.entities[latest_row],
                p_new,
                min(traits.p_identity, 1 - p_new),
                [latest_row, *antecedents[1:]],
                [1.0] + [0.0] * (len(weights) - 1),
            )
        self.entities.append(decision.entity)
        self.traits[decision.entity].add_mention(traits)
        if traits.identity is not None:
            self._latest_rows[traits.identity] = row
        return decision

    def _follow_links(
        self, traits: MentionTraits, p_new: float, antecedents: list[int], weights: list[float]
    ) -> ChainDecision:
        factors = {
            entity: self.traits[entity].weigh_mention(traits)
            for entity in self.sum_by_entity(antecedents, weights)
        }
        for identity in traits.excluded_identities:
            if identity in self._latest_rows:
                factors[self.entities[self._latest_rows[identity]]] = 0.0
        row = len(self.entities)
        weights = [
            weight * factors[self.entities[antecedent]] if PAD_INDEX < antecedent < row else 0.0
            for antecedent, weight in zip(antecedents, weights, strict=True)
        ]
        if permitted_weight := sum(weights):
            p_new /= p_new + (1 - p_new) * permitted_weight
            weights = [weight / permitted_weight for weight in weights]
        else:
            p_new = 1.0
        if p_new >= 0.5:
            return ChainDecision(row, p_new, p_new, antecedents, weights)
        votes = self.sum_by_entity(antecedents, weights)
        entity = max(votes, key=votes.__getitem__)
        return ChainDecision(entity, p_new, (1 - p_new) * votes[entity], antecedents, weights)

    def sum_by_entity(self, rows: list[int], weights: list[float]) -> dict[int, float]:
        """Sum the `weights` of those `rows` that have been added."""
        votes: dict[int, float] = {}
        for row, weight in zip(rows, weights, strict=True):
            if PAD_INDEX < row < len(self.entities):
                entity = self.entities[row]
                votes[entity] = votes.get(entity, 0.0) + weight
        return votes
