"""First- and second-person pronouns, resolved by speaker and addressee."""

from collections.abc import Iterator

from givenness.coref.sieve_markable import Markable
from givenness.coref.sieve_state import SieveState


def match_participant(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """A: Can [I] help? B: [You] can, [Ann]."""
    if anaphor.participant:
        yield from state.iterate_matches(_get_participant_keys, anaphor.participant, anaphor)


def match_quoted_speaker(state: SieveState, anaphor: Markable) -> Iterator[Markable]:
    """“[I] agree,” said [Ann]."""
    if anaphor.pronoun == "i" and anaphor.phrase.head in state.quoted_speakers:
        yield from state.get_markables_by_head(state.quoted_speakers[anaphor.phrase.head])


def _get_participant_keys(markable: Markable) -> list[str]:
    return [markable.participant]
