"""A multi-pass sieve after Lee et al. (2011): passes run in order of decreasing precision."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass

from givenness.coref.candidate_scoring import Candidates, WeightedPass
from givenness.coref.chains import Chains
from givenness.coref.passes import constructs, descriptions, head_match, pronouns, proper, speakers
from givenness.coref.passes.weights import OFFSETS, WEIGHTS
from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState
from givenness.phrases.phrase import ParsedDocument

type Pass = Callable[[SieveState, Markable], Iterator[Markable]]


def _build_weighted_pass(name: str, generate: Callable[[SieveState, Markable], Candidates]) -> Pass:
    return WeightedPass(name, generate, WEIGHTS.get(name, {}), OFFSETS.get(name, 0))


PASSES: tuple[Pass, ...] = (
    speakers.match_participant,
    constructs.match_relative_pronoun,
    constructs.match_extraposition,
    constructs.match_apposition,
    constructs.match_predicate_nominal,
    constructs.match_predicative_complement,
    head_match.match_exact_string,
    proper.match_name,
    proper.match_acronym,
    proper.match_short_name,
    _build_weighted_pass("head", head_match.generate_head_candidates),
    _build_weighted_pass("pronoun", pronouns.generate_pronoun_candidates),
    _build_weighted_pass("description", descriptions.generate_description_candidates),
    speakers.match_quoted_speaker,
)


@dataclass(frozen=True, slots=True)
class Resolution:
    chains: Chains
    pairs_compared: int


def resolve(
    parsed: ParsedDocument, skip: Collection[int] = (), passes: Sequence[Pass] = PASSES
) -> Resolution:
    """Link the phrases of `parsed`. A phrase whose index is in `skip` is first in its chain."""
    state = SieveState(parsed, frozenset(skip))
    for find_antecedents in passes:
        for anaphor in state.iterate_unresolved():
            state.link_first(anaphor, find_antecedents(state, anaphor))
    chains = [markable.entity.first_index for markable in state.markables]
    return Resolution(chains, state.pairs_compared)
