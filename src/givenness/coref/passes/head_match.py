"""Links between phrases with the same string or the same head."""

from collections.abc import Iterator
from itertools import islice
from math import log2

from givenness.coref.candidate_scoring import Candidates, PairFeatures
from givenness.coref.sieve_markable import Entity, Markable
from givenness.coref.sieve_state import SieveState
from givenness.wordlists import word_list

VAGUE_NOUNS = word_list("vague_nouns")
QUANTIFIERS = {"another", "no", "any", "each", "every", "some"}
CONTRASTIVE_MODIFIERS = {"other", "different", "next", "new"}
MAX_HEAD_MATCHES = 6


def match_exact_string(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[the old bridge] … [the old bridge], but not [two days] … [two days]"""
    form = anaphor.phrase.form
    if anaphor.modifiers and (
        form in ("name", "definite") or (form == "bare" and not anaphor.is_amount)
    ):
        yield from state.iterate_matches(_get_string_keys, anaphor.phrase.string, anaphor)


def generate_head_candidates(state: SieveState, anaphor: Markable) -> Candidates:
    """[a stone bridge] … [the bridge]: the strict and relaxed matches of head and string."""
    if not anaphor.pronoun and not anaphor.phrase.head_pos.startswith("W"):
        candidates = state.iterate_matches(_get_head_keys, anaphor.phrase.head_lemma, anaphor)
        anaphor_features = _extract_anaphor_features(anaphor)
        for rank, candidate in enumerate(islice(candidates, MAX_HEAD_MATCHES)):
            if not candidate.pronoun and not candidate.contains(anaphor):
                features = anaphor_features | _extract_lexical_features(state, anaphor, candidate)
                yield candidate, features | _extract_context_features(anaphor, candidate, rank)


def _extract_anaphor_features(anaphor: Markable) -> PairFeatures:
    phrase = anaphor.phrase
    return {
        "bias": 1,
        "anaphor_is_definite": phrase.form == "definite",
        "anaphor_is_demonstrative": phrase.form == "demonstrative",
        "anaphor_is_indefinite_pronoun": phrase.form == "pronoun",
        "anaphor_is_quantified": phrase.determiner in QUANTIFIERS,
        "anaphor_is_vague_noun": phrase.head_lemma in VAGUE_NOUNS,
        "anaphor_is_plural": bool(anaphor.agreement.plural),
        "anaphor_is_compound_modifier": phrase.role == "compound",
        "anaphor_is_year": len(phrase.head_word) == 4 and phrase.head_word.isdecimal(),
    }


def _extract_lexical_features(
    state: SieveState, anaphor: Markable, candidate: Markable
) -> PairFeatures:
    added = anaphor.modifiers - candidate.modifiers
    dropped = candidate.modifiers - anaphor.modifiers
    form, possessor = anaphor.phrase.form, _find_possessor(state, anaphor)
    is_specific = form in ("definite", "demonstrative", "possessive", "name")
    return {
        "string_match": anaphor.phrase.words == candidate.phrase.words,
        "shared_modifier": bool(anaphor.modifiers & candidate.modifiers),
        "added_modifier": bool(added),
        "replaced_modifier": bool(added and dropped),
        "contrastive_modifier": bool(CONTRASTIVE_MODIFIERS & added),
        "nonspecific_drops_modifier": bool(dropped and not is_specific),
        "same_possessor": possessor is not None and possessor is _find_possessor(state, candidate),
        "unmodified_definite": not anaphor.modifiers and form == "definite",
        "same_form": form == candidate.phrase.form,
    }


def _extract_context_features(anaphor: Markable, candidate: Markable, rank: int) -> PairFeatures:
    distance = anaphor.get_sentence_distance(candidate)
    number_mismatch = anaphor.agreement.plural != candidate.agreement.plural
    in_compound = "compound" in (anaphor.phrase.role, candidate.phrase.role)
    return {
        "number_mismatch": number_mismatch,
        "number_mismatch_in_compound": number_mismatch and in_compound,
        "log_sentence_distance": log2(1 + distance),
        "same_sentence": distance == 0,
        "distant_demonstrative": anaphor.phrase.form == "demonstrative" and distance > 3,
        "log_candidate_rank": log2(1 + rank),
    }


def _find_possessor(state: SieveState, markable: Markable) -> Entity | None:
    possessors = state.iterate_arguments(markable.phrase.head, "nmod:poss")
    return next((possessor.entity for possessor in possessors), None)


def _get_string_keys(markable: Markable) -> list[str]:
    return [markable.phrase.string]


def _get_head_keys(markable: Markable) -> list[str]:
    return [markable.phrase.head_lemma]
