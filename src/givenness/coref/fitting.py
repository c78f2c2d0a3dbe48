"""Fit the weights and offsets of the weighted passes. The current values have no influence."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from givenness.coref.candidate_scoring import PairFeatures, WeightedPass
from givenness.coref.chains import Chains
from givenness.coref.sieve import Pass, resolve
from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState
from givenness.phrases.phrase import ParsedDocument

type Corpus = Sequence[tuple[ParsedDocument, Chains]]
type Example = list[tuple[PairFeatures, bool]]  # Each candidate, and whether it is coreferent.

ROUND_COUNT = 2  # Some features depend on the pass's own links, which the first round lacks.
L2_PENALTY = 0.5
DECIMALS = 2
OFFSET_GRID = (0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5)


def fit_passes(
    passes: Sequence[Pass], train: Corpus, score_on_dev: Callable[[Sequence[Pass]], float]
) -> list[Pass]:
    """Return `passes` with the weights fitted on `train`, and then the offsets chosen on dev.

    Each weighted pass is fitted in turn, on the state that the passes before it produce.
    """
    fitted = [_reset_pass(sieve_pass) for sieve_pass in passes]
    for index, current in enumerate(fitted):
        for _ in range(ROUND_COUNT):
            if isinstance(current, WeightedPass):
                examples = _collect_examples(train, fitted[:index], current)
                fitted[index] = current = replace(current, weights=fit_weights(examples))
    for index, current in enumerate(fitted):
        if isinstance(current, WeightedPass):
            fitted[index] = max(
                (replace(current, offset=offset) for offset in OFFSET_GRID),
                key=lambda trial: score_on_dev([*fitted[:index], trial, *fitted[index + 1 :]]),
            )
    return fitted


def fit_weights(examples: Sequence[Example]) -> dict[str, float]:
    """Maximise the marginal likelihood of the coreferent candidates of each of `examples`.

    The model is a softmax over the candidates and "no antecedent", whose score is 0.
    """
    if not examples:
        return {}
    names = list(examples[0][0][0])
    pairs = [pair for example in examples for pair in example]
    values = np.array([[features[name] for name in names] for features, _ in pairs], float)
    is_coreferent = np.array([label for _, label in pairs])
    example_ids = np.repeat(np.arange(len(examples)), [len(example) for example in examples])
    has_no_antecedent = np.bincount(example_ids, is_coreferent) == 0

    def compute_loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = np.exp(np.clip(values @ weights, -40, 40))
        total = np.bincount(example_ids, odds) + 1
        correct = np.bincount(example_ids, odds * is_coreferent) + has_no_antecedent
        residuals = odds / total[example_ids] - odds * is_coreferent / correct[example_ids]
        loss = np.log(total / correct).sum() + L2_PENALTY * weights @ weights
        return loss, residuals @ values + 2 * L2_PENALTY * weights

    options = {"ftol": 1e-13}  # Converge far below the rounding, so that platforms agree.
    result = minimize(
        compute_loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", options=options
    )
    return dict(zip(names, (result.x.round(DECIMALS) + 0).tolist(), strict=True))


def _reset_pass(sieve_pass: Pass) -> Pass:
    if isinstance(sieve_pass, WeightedPass):
        return replace(sieve_pass, weights={}, offset=0)
    return sieve_pass


def _collect_examples(
    corpus: Corpus, earlier_passes: Sequence[Pass], weighted_pass: WeightedPass
) -> list[Example]:
    examples = []
    for parsed, gold in corpus:

        def record(state: SieveState, anaphor: Markable, gold: Chains = gold) -> Iterator[Markable]:
            examples.append(
                [
                    (features, gold[candidate.index] == gold[anaphor.index])
                    for candidate, features in weighted_pass.generate_candidates(state, anaphor)
                ]
            )
            return weighted_pass(state, anaphor)

        resolve(parsed, passes=[*earlier_passes, record])
    return [example for example in examples if example]
