"""Links that the syntax of a single sentence determines."""

from collections.abc import Iterator

from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState
from givenness.corpora.document import NO_HEAD
from givenness.phrases.dependency_tree import find_relative_clause

SUBJECT_RELATIONS = ("nsubj:outer", "nsubj", "nsubj:pass", "csubj")
NEGATIONS = {"not", "n't", "n’t", "never", "no"}
LINKING_VERBS = {"be", "become", "remain", "call", "name", "consider", "term", "dub", "elect"}
ROLE_VERBS = {"know", "serve", "refer", "describe", "define", "work", "identify", "regard"}


def match_relative_pronoun(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[the woman [who] rang]"""
    clause = find_relative_clause(state.words, anaphor.phrase.head)
    if clause is not None:
        noun = state.words[clause].head
        for candidate in state.iterate_recent(anaphor, 0):
            if candidate.phrase.start <= noun and candidate.contains(anaphor):
                yield candidate
        yield from state.get_markables_by_head(noun)  # The span may leave the clause out.


def match_apposition(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[Sonia], [our retriever], but not an age or a footnote: [Sonia], [12]"""
    phrase = anaphor.phrase
    if phrase.role == "appos" and not anaphor.is_first_conjunct:
        for noun in reversed(state.get_markables_by_head(state.words[phrase.head].head)):
            if phrase.head_pos != "CD" or noun.is_amount:
                yield noun


def match_predicate_nominal(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[She] is [an architect]; [the trouble] is [that it leaks]."""
    phrase, head = anaphor.phrase, anaphor.phrase.head
    has_copula = any(copula < phrase.start for copula in state.list_dependents(head, "cop"))
    has_preposition = any(case < phrase.start for case in state.list_dependents(head, "case"))
    is_property = phrase.head_pos in ("WP", "JJ", "RB", "CD") and len(phrase.words) < 3
    if has_preposition or is_property or anaphor.is_first_conjunct:
        return
    if has_copula and (phrase.form == "clause" or _is_asserted(state, head)):
        yield from state.iterate_arguments(head, *SUBJECT_RELATIONS, "expl")


def match_predicative_complement(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[York] became [a city]; they call [him] [the Birdman]; [he] served as [mayor]."""
    head, role = anaphor.phrase.head, anaphor.phrase.role
    if (verb := state.words[head].head) == NO_HEAD or anaphor.is_first_conjunct:
        return
    word = state.words[verb]
    follows_as = any(
        state.words[case].lemma == "as" for case in state.list_dependents(head, "case")
    )
    is_linked = role in ("xcomp", "ccomp") and word.lemma in LINKING_VERBS
    if (is_linked or (follows_as and word.lemma in ROLE_VERBS)) and _is_asserted(state, verb):
        yield from state.iterate_arguments(verb, "obj", *SUBJECT_RELATIONS)
        if word.deprel in ("conj", "xcomp"):  # It shares the subject of the verb above it.
            yield from state.iterate_arguments(word.head, *SUBJECT_RELATIONS)
        elif word.deprel == "acl":
            yield from state.get_markables_by_head(word.head)


def match_extraposition(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[It] is rude [to stare]."""
    phrase = anaphor.phrase
    predicate = state.words[phrase.head].head
    if phrase.form == "clause":
        yield from state.iterate_arguments(predicate, "expl")
        if phrase.role in ("csubj", "ccomp", "xcomp") and state.list_dependents(predicate, "cop"):
            yield from (
                subject
                for subject in state.iterate_arguments(predicate, "nsubj")
                if subject.pronoun == "it"
            )


def _is_asserted(state: SieveState, head: int) -> bool:
    modifiers = state.list_dependents(head, "advmod", "det")
    return not any(state.words[word].form.lower() in NEGATIONS for word in modifiers)
