"""Linear scoring of antecedent candidates, after Lappin and Leass (1994)."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from operator import itemgetter

from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState

type PairFeatures = dict[str, float]
type Candidates = Iterator[tuple[Markable, PairFeatures]]


@dataclass(frozen=True)
class WeightedPass:
    """A pass that links the highest-scoring candidate, if its score plus `offset` is positive.

    Attributes:
        name: The key of this pass in `coref/passes/weights.py`.
        generate_candidates: Yields each candidate for an anaphor, with the features of the pair.
        weights: The log-odds of each feature. A feature that is absent has the weight 0.
        offset: Trades precision for recall.
    """

    name: str
    generate_candidates: Callable[[SieveState, Markable], Candidates]
    weights: Mapping[str, float]
    offset: float

    def __call__(self, state: SieveState, anaphor: Markable) -> Iterator[Markable]:
        scores = [
            (self.compute_score(features), candidate)
            for candidate, features in self.generate_candidates(state, anaphor)
        ]
        if scores:
            best_score, best_candidate = max(scores, key=itemgetter(0))
            if best_score + self.offset > 0:
                yield best_candidate

    def compute_score(self, features: PairFeatures) -> float:
        return sum(self.weights.get(name, 0) * value for name, value in features.items() if value)
