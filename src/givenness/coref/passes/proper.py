"""Links between proper names, at any distance."""

from collections.abc import Iterator

from givenness.coref.names import Name, build_acronym, is_short_form_of
from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState


def match_name(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[Acme Corp.] … [Acme]"""
    if anaphor.name:
        for candidate in state.iterate_matches(_get_name_keys, anaphor.name, anaphor):
            if _can_corefer(anaphor, candidate):
                yield candidate


def match_acronym(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[World Health Organization] … [WHO], in either order."""
    if len(anaphor.name) > 1:
        candidates = state.iterate_matches(_get_name_keys, (build_acronym(anaphor.name),), anaphor)
        yield from filter(_is_upper_case, candidates)
    elif anaphor.name and _is_upper_case(anaphor):
        yield from state.iterate_matches(_get_acronym_keys, anaphor.name[0], anaphor)


def match_short_name(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """[Marie Curie] … [Curie], but not [New York Times] … [York]."""
    if not anaphor.name or anaphor.phrase.determiner:
        return
    for candidate in state.iterate_matches(_get_name_word_keys, anaphor.name[-1], anaphor):
        short, full = sorted((anaphor.name, candidate.name), key=len)
        if is_short_form_of(short, full) and _can_corefer(anaphor, candidate):
            longer = candidate if full is candidate.name else anaphor
            if longer.phrase.ner == "PERSON" and short[-1] in (full[0], full[-1]):
                yield candidate


def _can_corefer(anaphor: Markable, candidate: Markable) -> bool:
    """Exclude a coordination with its conjunct, and a phrase with its own modifier."""
    return anaphor.is_coordination == candidate.is_coordination and not candidate.contains(anaphor)


def _is_upper_case(markable: Markable) -> bool:
    return markable.phrase.text.split()[-1].removesuffix("'s").removesuffix("’s").isupper()


def _get_name_keys(markable: Markable) -> list[Name]:
    return [markable.name]


def _get_acronym_keys(markable: Markable) -> list[str]:
    return [build_acronym(markable.name)]


def _get_name_word_keys(markable: Markable) -> set[str]:
    return set(markable.name)
