"""The state of the sieve: the mentions of a document, indexes to them, and the links so far."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import takewhile

from givenness.coref.quotes import find_quoted_speakers
from givenness.coref.sieve_markable import Entity, Markable, build_markables
from givenness.phrases.phrase import ParsedDocument

type KeyFunction = Callable[[Markable], Iterable[Hashable]]

MAX_CANDIDATES = 60  # Per mention and pass. This bound keeps the time linear.


class SieveState:
    def __init__(self, parsed: ParsedDocument, skip: frozenset[int] = frozenset()) -> None:
        self.words, self.skip = parsed.words, skip
        self.quoted_speakers = find_quoted_speakers(parsed.document)
        self.markables = list(build_markables(parsed, self.quoted_speakers))
        self.pairs_compared = 0
        self._indexes: dict[KeyFunction, dict[Hashable, list[int]]] = {}
        self._by_head: dict[int, list[Markable]] = defaultdict(list)
        self._dependents: dict[tuple[int, str], list[int]] = defaultdict(list)
        for markable in self.markables:
            self._by_head[markable.phrase.head].append(markable)
        for index, word in enumerate(self.words):
            self._dependents[word.head, word.deprel].append(index)

    def iterate_unresolved(self) -> Iterator[Markable]:
        """Yield the first mention of each entity, and any name in the same sentence as it."""
        for markable in self.markables:
            first = self.markables[markable.entity.first_index]
            is_representative = markable is first or (
                markable.name and not first.name and markable.get_sentence_distance(first) == 0
            )
            if is_representative and markable.index not in self.skip:
                yield markable

    def link_first(self, anaphor: Markable, antecedents: Iterable[Markable]) -> None:
        """Link `anaphor` to the first of `antecedents` that keeps skipped phrases first."""
        for antecedent in antecedents:
            if antecedent.entity is not anaphor.entity:
                earlier, later = sorted(
                    (antecedent.entity, anaphor.entity), key=lambda entity: entity.first_index
                )
                if later.first_index not in self.skip:
                    _merge_entities(earlier, later)
                    return

    def list_dependents(self, word: int, *relations: str) -> list[int]:
        return [child for name in relations for child in self._dependents.get((word, name), ())]

    def get_markables_by_head(self, word: int) -> list[Markable]:
        """Return those headed by `word`, a coordination before its first conjunct."""
        markables = self._by_head.get(word, [])
        self.pairs_compared += len(markables)
        return markables

    def iterate_arguments(self, word: int, *relations: str) -> Iterator[Markable]:
        for child in self.list_dependents(word, *relations):
            yield from self.get_markables_by_head(child)[:1]

    def iterate_recent(self, anaphor: Markable, max_sentence_distance: int) -> Iterator[Markable]:
        """Yield the mentions before `anaphor` within `max_sentence_distance`, nearest first."""
        preceding = self._iterate_preceding(anaphor, range(len(self.markables)))
        return takewhile(
            lambda other: anaphor.get_sentence_distance(other) <= max_sentence_distance, preceding
        )

    def iterate_matches(
        self, get_keys: KeyFunction, key: Hashable, anaphor: Markable
    ) -> Iterator[Markable]:
        """Yield the mentions before `anaphor` for which `get_keys` has `key`, nearest first."""
        if get_keys not in self._indexes:
            index = self._indexes[get_keys] = defaultdict(list)
            for markable in self.markables:
                for markable_key in get_keys(markable):
                    index[markable_key].append(markable.index)
        return self._iterate_preceding(anaphor, self._indexes[get_keys].get(key, []))

    def _iterate_preceding(
        self, anaphor: Markable, markable_indices: Sequence[int]
    ) -> Iterator[Markable]:
        end = bisect_left(markable_indices, anaphor.index)
        for index in reversed(markable_indices[max(end - MAX_CANDIDATES, 0) : end]):
            candidate = self.markables[index]
            if not candidate.phrase.added and candidate.entity is not anaphor.entity:
                self.pairs_compared += 1
                yield candidate


def _merge_entities(earlier: Entity, later: Entity) -> None:
    smaller, larger = sorted((earlier, later), key=lambda entity: len(entity.members))
    larger.first_index, larger.agreement = earlier.first_index, earlier.agreement | later.agreement
    larger.members += smaller.members
    for markable in smaller.members:
        markable.entity = larger
