"""Groups the names of a document by person, before any chain is built."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

import numpy as np

from givenness.neural.decoding.personal_names import (
    PersonalName,
    get_index_keys,
    have_conflict,
    is_short_form,
    parse_name,
)
from givenness.neural.inputs.mention_arrays import NO_GENDER, MentionArrays
from givenness.neural.inputs.word_table import HE, SHE, WordTable

MIN_PERSON_PROBABILITY = 0.15  # For one mention of a name that is mostly a person's.
MIN_GENDER_VOTES, MIN_GENDER_SHARE = 2, 0.75
MIN_VOTE_SHARE = 0.6  # For a name that fits several people to be one person's throughout.
MIN_CONTRAST_COUNT, MIN_CONTRAST_SHARE = 2, 0.04
MAX_CANDIDATES = 50  # The latest people that a new name is compared with, for each of its keys.

# After these, a known name is another person's.
_CONTRASTING_WORDS = frozenset(["a", "an", "another", "other", "different", "second", "two"])
_CONJUNCTIONS = frozenset(["and", "or", "&"])


@dataclass(eq=False)
class Person:
    names: list[PersonalName] = field(default_factory=list)
    gender: int = NO_GENDER
    mention_count: int = 0

    def has_conflict(self, name: PersonalName, gender: int) -> bool:
        return NO_GENDER != self.gender != gender != NO_GENDER or any(
            have_conflict(name, other) for other in self.names
        )

    def has_form(self, name: PersonalName) -> bool:
        return any(is_short_form(name, other) or is_short_form(other, name) for other in self.names)


class NameClusters:
    """Holds the people of a document so far."""

    def __init__(self) -> None:
        self._owners: dict[PersonalName, tuple[Person, ...]] = {}
        self._index: dict[str, dict[Person, None]] = defaultdict(dict)
        self._name_scores: dict[PersonalName, float] = defaultdict(float)

    def assign_people(
        self,
        words: WordTable,
        mentions: MentionArrays,
        p_person: np.ndarray,
        p_name: np.ndarray,
        links: list[list[tuple[int, float]]],
    ) -> list[tuple[Person, ...]]:
        """Return the people that each mention can name: none, one, or several with one name.

        `links` has each mention's antecedents, as rows of `mentions` with their probabilities.
        """
        names = self._find_names(words, mentions, p_person.tolist(), p_name.tolist())
        counts = Counter(names.values())
        votes: dict[PersonalName, Counter] = defaultdict(Counter)  # Of pronouns and other names.
        for row, pronoun in enumerate(mentions.pronoun.tolist()):
            for antecedent, weight in links[row]:
                if (name := names.get(antecedent)) and row in names:
                    votes[name][names[row]] += weight
                    votes[names[row]][name] += weight
                elif name and pronoun in (HE, SHE):
                    votes[name][pronoun] += weight
        # A sentence seldom calls one person by two names.
        clauses: dict[PersonalName, set[tuple[int, int]]] = defaultdict(set)
        for row, name in names.items():
            clauses[name].add((mentions.sentence[row], mentions.quotation[row]))
        # Full names come first, so that a short one meets everyone whom it fits.
        for name in sorted(counts, key=lambda n: (-len(n.parts), bool(n.title), n.title == "mrs", -counts[n])):
            if name not in self._owners:
                self._add_name(name, votes[name], clauses)
            if len(owners := self._owners[name]) == 1:
                owners[0].mention_count += counts[name]
        return [self._owners[names[row]] if row in names else () for row in range(len(links))]

    def _find_names(
        self, words: WordTable, mentions: MentionArrays, p_person: list[float], p_name: list[float]
    ) -> dict[int, PersonalName]:
        names, rows_by_head = {}, {}
        for row in np.flatnonzero(mentions.is_capitalized & (mentions.pronoun < 0)).tolist():
            rows_by_head[int(mentions.head[row])] = row  # The innermost, so not a coordination.
        for head, row in rows_by_head.items():
            start, end = int(mentions.start[row]), int(mentions.end[row])
            name = parse_name(words.forms[start:end], head - start)
            if (
                name
                and _CONTRASTING_WORDS.isdisjoint(words.lowercase_forms[start:head][-2:])
                and _CONJUNCTIONS.isdisjoint(words.lowercase_forms[head:end][: len(name.parts) + 2])
            ):
                names[row] = name
                self._name_scores[name] += p_person[row] * p_name[row] - 0.5
        return {
            row: name
            for row, name in names.items()
            if self._name_scores[name] > 0 and p_person[row] > MIN_PERSON_PROBABILITY
        }

    def _add_name(self, name: PersonalName, votes: Counter, clauses: dict[PersonalName, set]) -> None:
        gender = _infer_gender(votes) if name.gender == NO_GENDER else name.gender
        keys = sorted(get_index_keys(name))
        candidates = {p: None for key in keys for p in list(self._index[key])[-MAX_CANDIDATES:]}
        owners = [p for p in candidates if p.has_form(name) and not p.has_conflict(name, gender)]
        owners = [p for p in owners if not _is_contrasted(name, p, clauses)]
        totals = [sum(votes[other] for other in person.names) for person in owners]
        if len(owners) > 1 and max(totals) > MIN_VOTE_SHARE * sum(totals):
            owners = [owners[totals.index(max(totals))]]
        self._owners[name] = tuple(owners) or (Person(),)
        if len(owners) <= 1:
            (person,) = self._owners[name]
            person.names.append(name)
            person.gender = person.gender if gender == NO_GENDER else gender
            for key in keys:
                self._index[key][person] = None


def _is_contrasted(name: PersonalName, person: Person, clauses: dict[PersonalName, set]) -> bool:
    """Return whether `name` often shares a sentence with a name of `person` that it is not in."""
    for other in person.names:
        shared_count = len(clauses[name] & clauses[other])
        rarer_count = min(len(clauses[name]), len(clauses[other]))
        is_frequent = shared_count >= max(MIN_CONTRAST_COUNT, MIN_CONTRAST_SHARE * rarer_count)
        if is_frequent and set(name.parts).isdisjoint(other.parts):
            return True
    return False


def _infer_gender(votes: Counter) -> int:
    gender = max((HE, SHE), key=votes.__getitem__)
    is_clear = votes[gender] >= max(MIN_GENDER_VOTES, MIN_GENDER_SHARE * (votes[HE] + votes[SHE]))
    return gender if is_clear else NO_GENDER
