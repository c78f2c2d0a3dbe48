"""Third-person and demonstrative pronouns, resolved by agreement, salience and position."""

from math import log2

from givenness.coref.candidate_scoring import Candidates, PairFeatures
from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState
from givenness.corpora.document import NO_HEAD
from givenness.wordlists import word_list

GROUP_NOUNS = word_list("group_nouns")
PARTICIPANT_PRONOUNS = ("i", "you", "we")
MAX_SENTENCE_DISTANCE = {"he": 12, "she": 12, "it": 4, "they": 4, "this": 3, "these": 3}


def generate_pronoun_candidates(state: SieveState, anaphor: Markable) -> Candidates:
    """[Ann] left as [she] was tired; [it rained], and [that] spoilt the day."""
    if anaphor.pronoun not in MAX_SENTENCE_DISTANCE or anaphor.phrase.role == "expl":
        return
    for candidate in state.iterate_recent(anaphor, MAX_SENTENCE_DISTANCE[anaphor.pronoun]):
        if candidate.pronoun not in PARTICIPANT_PRONOUNS:
            features = _extract_agreement_features(anaphor, candidate)
            features |= _extract_salience_features(anaphor, candidate)
            yield candidate, features | _extract_position_features(state, anaphor, candidate)


def _extract_agreement_features(anaphor: Markable, candidate: Markable) -> PairFeatures:
    required, actual = anaphor.agreement, candidate.agreement | candidate.entity.agreement
    pronoun, phrase = anaphor.pronoun, candidate.phrase
    number_mismatch = actual.plural is not None and required.plural != actual.plural
    is_group = phrase.head_lemma in GROUP_NOUNS or phrase.ner == "ORG"
    has_gender = required.female is not None and actual.female is not None
    return {
        "bias": 1,
        "anaphor_is_this": anaphor.phrase.head_word == "this",
        "number_mismatch": number_mismatch,
        "number_unknown": actual.plural is None,
        "they_for_group": pronoun == "they" and number_mismatch and is_group,
        "they_for_animate": pronoun == "they" and not number_mismatch and bool(actual.animate),
        "gender_match": has_gender and required.female == actual.female,
        "gender_mismatch": has_gender and required.female != actual.female,
        "animate_for_inanimate": bool(required.animate and not actual.animate),
        "animate_for_name": bool(required.animate and phrase.form == "name"),
        "inanimate_for_animate": bool(pronoun in ("it", "this") and actual.animate),
        "pronoun_match": pronoun == candidate.pronoun,
        "pronoun_mismatch": candidate.pronoun not in ("", pronoun),
    }


def _extract_salience_features(anaphor: Markable, candidate: Markable) -> PairFeatures:
    role, is_demonstrative = candidate.phrase.role, anaphor.pronoun in ("this", "these")
    return {
        "subject": role.startswith("nsubj") and not is_demonstrative,
        "object_or_predicate": role in ("obj", "root"),
        "modifier_or_conjunct": role in ("nmod", "conj"),
        "compound_modifier": role == "compound",
        "same_role": role == anaphor.phrase.role,
        "log_chain_length": log2(min(len(candidate.entity.members), 16)),
        "time_or_amount": candidate.is_amount,
        "unlinked_clause": candidate.is_unlinked_clause,
        "demonstrative_for_clause": candidate.is_unlinked_clause and is_demonstrative,
        "possessor": role == "nmod:poss",
        "demonstrative": candidate.phrase.form == "demonstrative",
        "anaphor_is_linked": len(anaphor.entity.members) > 1,
        "expletive": role == "expl",
        "participant": bool(candidate.participant),
        "first_conjunct": candidate.is_first_conjunct,
    }


def _extract_position_features(
    state: SieveState, anaphor: Markable, candidate: Markable
) -> PairFeatures:
    words, distance = state.words, anaphor.get_sentence_distance(candidate)
    governor, candidate_governor = (
        words[anaphor.phrase.head].head,
        words[candidate.phrase.head].head,
    )
    is_reflexive = anaphor.phrase.head_word.endswith(("self", "selves"))
    is_bindable = is_reflexive or anaphor.phrase.role == "nmod:poss"
    repeats_governor = (
        governor != candidate_governor
        and NO_HEAD not in (governor, candidate_governor)
        and words[governor].lemma == words[candidate_governor].lemma
    )
    return {
        "sentence_distance": 0 if anaphor.agreement.animate else distance,
        "sentence_distance_animate": distance if anaphor.agreement.animate else 0,
        "same_sentence": distance == 0 and anaphor.pronoun != "this",
        "bound_in_sentence": distance == 0 and is_bindable,
        "coargument": governor == candidate_governor and not is_bindable,
        "i_within_i": candidate.contains(anaphor),
        "log_word_distance": log2(1 + max(0, anaphor.phrase.start - candidate.phrase.end)),
        "same_governor_lemma": repeats_governor,
        "speaker_mismatch": anaphor.phrase.speaker != candidate.phrase.speaker,
    }
