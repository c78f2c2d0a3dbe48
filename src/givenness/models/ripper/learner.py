"""Learn an ordered rule list for any number of classes."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from givenness.models.ripper.bitsets import CandidateSet, Rows, RuleBody, TrainingSet
from givenness.models.ripper.induction import RuleInducer
from givenness.models.ripper.rule_lists import Rule

CLASS_ORDERS = {"rare_first": 1, "frequent_first": -1}


@dataclass(frozen=True)
class RipperLearner:
    """The algorithm of `classifier.Ripper`, which documents the parameters."""

    loss_ratio: float = 1.0
    class_order: str = "rare_first"
    negation: bool = True
    simplification: float = 1.0
    min_coverage: int = 2
    passes: int = 2
    starts: int = 1
    random_state: int | None = 0

    def __post_init__(self) -> None:
        if self.class_order not in CLASS_ORDERS:
            raise ValueError(
                f"class_order must be one of {', '.join(CLASS_ORDERS)}, got {self.class_order!r}"
            )
        for name in ("loss_ratio", "simplification", "min_coverage", "starts"):
            if not getattr(self, name) > 0:
                raise ValueError(f"{name} must be positive, got {getattr(self, name)}")

    def learn_rules(self, data: TrainingSet) -> list[Rule]:
        """Return rules in order of application. The last has no condition."""
        candidates = CandidateSet(data, self.negation)
        rules, uncovered = [], data.all_rows
        for body, class_index in self._induce_bodies(candidates):
            covered = candidates.filter_rows(body, uncovered)
            uncovered ^= covered
            correct_count = (covered & data.class_rows[class_index]).bit_count()
            conditions = tuple(map(candidates.get_condition, body))
            label = data.classes[class_index]
            rules.append(
                Rule(conditions, label, correct_count, covered.bit_count() - correct_count)
            )
        return rules

    def _induce_bodies(self, candidates: CandidateSet) -> Iterator[tuple[RuleBody, int]]:
        class_rows, sign = candidates.data.class_rows, CLASS_ORDERS[self.class_order]
        *class_indices, default_index = sorted(
            range(len(class_rows)), key=lambda index: sign * class_rows[index].bit_count()
        )
        random, remaining = Random(self.random_state), candidates.data.all_rows
        for index in class_indices:
            positive, negative = remaining & class_rows[index], remaining & ~class_rows[index]
            if not positive:
                continue
            cost = self._compute_cost(index == len(class_rows) - 1, negative, class_rows[-1])
            inducer = RuleInducer(
                candidates, positive, negative, cost, self.simplification, self.min_coverage, random
            )
            for rule in inducer.learn_rules(self.passes, self.starts):
                yield rule.body, index
                remaining &= ~rule.covered
            remaining &= ~positive
        yield (), default_index

    def _compute_cost(self, is_last_class: bool, negative: Rows, last_class_rows: Rows) -> float:
        """Return the mean cost of a false positive, relative to that of a false negative."""
        if is_last_class:
            return 1 / self.loss_ratio
        share = (negative & last_class_rows).bit_count() / max(negative.bit_count(), 1)
        return 1 + share * (self.loss_ratio - 1)
