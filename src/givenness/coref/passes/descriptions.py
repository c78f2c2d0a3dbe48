"""Definite and demonstrative phrases whose antecedent has a different head."""

from math import log2

from givenness.coref.candidate_scoring import Candidates, PairFeatures
from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState
from givenness.wordlists import word_list

NOUNS_BY_ENTITY_TYPE = {"GPE": word_list("place_nouns"), "ORG": word_list("group_nouns")}
MAX_SENTENCE_DISTANCE = 3
MAX_MODIFIERS = 2  # A longer description usually introduces its referent.
STEM_LENGTH = 5


def generate_description_candidates(state: SieveState, anaphor: Markable) -> Candidates:
    """[Leeds] … [the city]; [they ruled against her] … [this decision]"""
    is_definite = anaphor.phrase.form in ("definite", "demonstrative")
    if is_definite and len(anaphor.modifiers) <= MAX_MODIFIERS:
        for candidate in state.iterate_recent(anaphor, MAX_SENTENCE_DISTANCE):
            if not candidate.participant and not candidate.contains(anaphor):
                features = _extract_semantic_features(anaphor, candidate)
                yield candidate, features | _extract_form_features(anaphor, candidate)


def _extract_semantic_features(anaphor: Markable, candidate: Markable) -> PairFeatures:
    head, candidate_head = anaphor.phrase.head_lemma, candidate.phrase.head_lemma
    required, actual = anaphor.agreement, candidate.agreement | candidate.entity.agreement
    return {
        "head_matches_entity_type": head in NOUNS_BY_ENTITY_TYPE.get(candidate.phrase.ner, ()),
        "head_matches_modifier": head in candidate.modifiers,
        "stem_match": head != candidate_head and head[:STEM_LENGTH] == candidate_head[:STEM_LENGTH],
        "word_overlap": bool(anaphor.modifiers & {*candidate.modifiers, candidate_head}),
        "both_animate": bool(required.animate and actual.animate),
        "animacy_mismatch": bool(required.animate) != bool(actual.animate),
        "anaphor_is_date": anaphor.phrase.ner == "DATE",
        "both_dates": anaphor.phrase.ner == candidate.phrase.ner == "DATE",
        "number_mismatch": required.plural != actual.plural,
        "plural_for_coordination": bool(required.plural and candidate.is_coordination),
    }


def _extract_form_features(anaphor: Markable, candidate: Markable) -> PairFeatures:
    is_demonstrative = anaphor.phrase.form == "demonstrative"
    distance = anaphor.get_sentence_distance(candidate)
    return {
        "bias": 1,
        "anaphor_is_demonstrative": is_demonstrative,
        "anaphor_is_subject": anaphor.phrase.role.startswith("nsubj"),
        "modifier_count": len(anaphor.modifiers),
        "unlinked_clause": candidate.is_unlinked_clause,
        "demonstrative_for_clause": candidate.is_unlinked_clause and is_demonstrative,
        "log_chain_length": log2(min(len(candidate.entity.members), 16)),
        "sentence_distance": distance,
        "same_sentence": distance == 0,
    }
