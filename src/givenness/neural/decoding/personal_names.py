"""Parses people's names, and decides whether two can denote one person."""

from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from givenness.neural.inputs.mention_arrays import NO_GENDER
from givenness.neural.inputs.word_table import HE, SHE
from givenness.wordlists import word_list

MAX_NAME_WORDS = 8
MIN_PREFIX_LENGTH = 3  # Of a short form, such as *Sam*.

# Relatives share a surname, and are told apart by these.
_COURTESY_TITLES = {
    **dict.fromkeys(["mr", "sir", "lord", "master"], HE),
    **dict.fromkeys(["mrs", "miss", "lady"], SHE),
}
_TITLE_GENDERS = _COURTESY_TITLES | {
    **dict.fromkeys(["mister", "monsieur", "uncle", "king", "prince", "father", "brother"], HE),
    **dict.fromkeys(["ms", "madame", "madam", "dame", "aunt", "queen", "princess", "sister"], SHE),
}
_TITLES = word_list("name_titles") | _TITLE_GENDERS.keys()
# After any other title, a single word is a surname.
_GIVEN_NAME_TITLES = frozenset(["", "sir", "lady", "miss", "master", "aunt", "uncle", "dame"])
_MILITARY_RANKS = frozenset(["captain", "capt", "colonel", "col", "general", "sergeant"])
_PARTICLES = frozenset(["-", "de", "van", "von", "der", "da", "di", "del", "la", "le", "bin", "al"])
_FULL_NAMES = defaultdict(set)  # By given name: the lines of the list that have it.
for _line in word_list("nicknames"):
    for _name in _line.split():
        _FULL_NAMES[_name].add(_line)


class PersonalName(NamedTuple):
    title: str  # In lower case, like `parts`. It is empty if there is none.
    parts: tuple[str, ...]

    @property
    def gender(self) -> int:
        return _TITLE_GENDERS.get(self.title, NO_GENDER)


def parse_name(forms: list[str], head: int) -> PersonalName | None:
    """Return the name that starts at `forms[head]`, in the mention `forms`."""
    following = forms[head : head + MAX_NAME_WORDS]
    run = takewhile(lambda form: form[0].isupper() or form in _PARTICLES, following)
    parts = [form.lower().rstrip(".") for form in run if form not in _PARTICLES]
    titles = [form.lower().rstrip(".") for form in forms[:head]]
    # A title can be a surname too, as in *Mr. King*.
    while parts and parts[0] in _TITLES and not (len(parts) == 1 and _TITLES & {*titles[-1:]}):
        titles.append(parts.pop(0))
    title = next((title for title in reversed(titles[-2:]) if title in _TITLES), "")
    return PersonalName(title, tuple(parts)) if parts else None


def is_short_form(short: PersonalName, full: PersonalName) -> bool:
    """Return whether the parts of `short` occur in `full` in order, perhaps as nicknames."""
    if len(short.parts) == 1 and short.title not in _GIVEN_NAME_TITLES:
        return short.parts[0] == full.parts[-1]
    last = len(full.parts) - 1
    has_nicknames = short.title == full.title or not (short.title or full.title in ("sir", "lady"))
    remaining = iter(enumerate(full.parts))
    return all(
        any(
            part == other or (has_nicknames and (index < last or not last) and _match_given_names(part, other))
            for index, other in remaining
        )
        for part in short.parts
    )


def have_conflict(first: PersonalName, second: PersonalName) -> bool:
    """Return whether the names themselves show that they are two people's.

    Names with nothing in common do not: one can be a pen name. Nor do two surnames of one given
    name, since people marry.
    """
    if NO_GENDER != first.gender != second.gender != NO_GENDER:
        return True
    titles = {first.title, second.title}
    if len(titles) == 2 and titles <= _COURTESY_TITLES.keys():
        return True
    if "mrs" in titles and not titles.isdisjoint(_MILITARY_RANKS):
        return True
    are_full = len(first.parts) > 1 and len(second.parts) > 1
    if not are_full or first.parts[-1] != second.parts[-1]:
        return False
    return not any(_match_given_names(a, b) for a in first.parts[:-1] for b in second.parts[:-1])


def get_index_keys(name: PersonalName) -> set[str]:
    """Two names share a key if one can be a short form of the other."""
    return {
        key for part in name.parts for key in (part[:MIN_PREFIX_LENGTH], *_FULL_NAMES.get(part, ()))
    }


def _match_given_names(first: str, second: str) -> bool:
    short, full = sorted((first, second), key=len)
    # *Louis* is not short for *Louisa*.
    is_prefix = full.startswith(short) and (
        len(short) == 1 or MIN_PREFIX_LENGTH <= len(short) <= len(full) - 3
    )
    are_listed = not _FULL_NAMES.get(first, set()).isdisjoint(_FULL_NAMES.get(second, ()))
    return first == second or is_prefix or are_listed
