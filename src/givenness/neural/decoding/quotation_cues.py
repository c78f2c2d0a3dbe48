"""Collects the cues to who speaks each quotation, and to whom."""

from bisect import bisect_left
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from math import log1p

from givenness.corpora.segmentation.quotations import Quotation
from givenness.neural.decoding.constraints import MentionTraits
from givenness.neural.inputs.mention_arrays import MentionArrays
from givenness.neural.inputs.word_table import (
    FIRST_PLURAL,
    FIRST_SINGULAR,
    SECOND,
    THEY,
    WordTable,
    get_stem,
)
from givenness.wordlists import word_list

# Distances in words, from a quotation to the mentions that can be its speaker.
MAX_WORDS_BEFORE, MAX_WORDS_AFTER, MAX_TAG_DISTANCE = 250, 60, 4
MAX_NARRATION_WORDS = 150  # More between two quotations ends a conversation.

_SPEECH_STEMS = frozenset(map(get_stem, word_list("speech_verbs") | word_list("neural_quotatives")))
_FINAL_PUNCTUATION = frozenset([",", ";", ".", "!", "?", "...", "…", "—", "--", "-"])

type Cues = dict[int, dict[str, float]]  # By entity, then by the name of the cue.


@dataclass
class Speech:
    """A quotation that is speech. Entities are those of the provisional chains."""

    quotation: Quotation
    rows: range  # Its mentions.
    turn: int = 0  # The quotations of a paragraph are one turn.
    gap: int = 0  # The words since the previous speech.
    cues: Cues = field(default_factory=lambda: defaultdict(dict))
    nearest_rows: dict[int, int] = field(default_factory=dict)  # By entity, in the narration.
    tagged: int | None = None  # The entity in a clause such as *said Ann*.
    vocatives: set[int] = field(default_factory=set)


@dataclass
class CueCollector:
    """The lists have an item for each of `mentions`."""

    words: WordTable
    mentions: MentionArrays
    traits: list[MentionTraits]
    entities: list[int]
    is_subject: list[bool]
    links: list[list[tuple[int, float]]]

    def __post_init__(self) -> None:
        self._starts, self._ends = self.mentions.start.tolist(), self.mentions.end.tolist()
        self._sentences = self.words.sentence.tolist()
        # Without paragraphs, nothing larger than a sentence is known to have one speaker.
        has_paragraphs = self.words.paragraph[-1] > 1
        self._paragraphs = self.words.paragraph.tolist() if has_paragraphs else self._sentences
        self._has_paragraphs = bool(has_paragraphs)

    def collect_speeches(self) -> list[Speech]:
        speeches = [
            speech
            for quotation in self.words.quotations
            if self._is_speech(speech := Speech(quotation, self._find_rows(*quotation[:2])))
        ]
        spoken_rows = {row for speech in speeches for row in speech.rows}
        narration = [
            row
            for row, traits in enumerate(self.traits)
            if row not in spoken_rows and traits.p_person > 0.3 and traits.pronoun != FIRST_PLURAL
        ]
        narration_starts = [self._starts[row] for row in narration]
        for previous, speech in zip([None, *speeches], speeches, strict=False):
            start, end, _ = speech.quotation
            first, middle, last = (
                bisect_left(narration_starts, index)
                for index in (start - MAX_WORDS_BEFORE, start, end + MAX_WORDS_AFTER)
            )
            speech.gap = start - previous.quotation.end if previous else MAX_NARRATION_WORDS
            if previous:
                is_same_turn = (
                    self._paragraphs[previous.quotation.end - 1] == self._paragraphs[start]
                )
                is_continued = speech.gap == 0 and not speech.quotation.is_message
                speech.turn = previous.turn + (not (is_same_turn or is_continued))
            self._add_narration_cues(speech, narration[first:middle][::-1], "before")
            self._add_narration_cues(speech, narration[middle:last], "after")
            self._add_content_cues(speech)
        return speeches

    def _find_rows(self, start: int, end: int) -> range:
        return range(bisect_left(self._starts, start), bisect_left(self._starts, end))

    def _is_speech(self, speech: Speech) -> bool:
        """A title or a term in quotation marks is not."""
        return (
            speech.quotation.is_message
            or self.words.forms[speech.quotation.end - 1] in _FINAL_PUNCTUATION
            or any(FIRST_SINGULAR <= self.traits[row].pronoun <= SECOND for row in speech.rows)
        )

    def _add_narration_cues(self, speech: Speech, rows: list[int], side: str) -> None:
        """`rows` are the people that the narration mentions on one `side`, the nearest first."""
        start, end, _ = speech.quotation
        edge, subject_count = start if side == "before" else end - 1, 0
        for row in rows:
            entity, first = self.entities[row], self._starts[row]
            distance = start - self._ends[row] if side == "before" else first - end
            is_same_sentence = self._sentences[first] == self._sentences[edge]
            is_same_paragraph = self._paragraphs[first] == self._paragraphs[edge]
            is_adjacent = abs(self._sentences[first] - self._sentences[edge]) <= 1
            is_first_subject = self.is_subject[row] and not subject_count
            has_verb = self._has_speech_verb(row)
            is_tag = is_same_sentence and (
                (row == rows[0] and distance <= MAX_TAG_DISTANCE)
                if side == "after"
                else is_first_subject
            )
            is_addressed = self.words.lowercase_forms[first - 1] in ("to", "at")
            cues = {
                "tag": is_tag and not is_addressed,
                "speech_verb_in_sentence": has_verb and is_same_sentence,
                "speech_verb_in_paragraph": has_verb and is_same_paragraph,
                "speech_verb_adjacent": has_verb and is_adjacent and distance <= MAX_TAG_DISTANCE,
                "first_subject": is_first_subject,
                "first_subject_in_paragraph": is_first_subject and is_same_paragraph,
                "first_subject_adjacent": is_first_subject and is_adjacent,
                "first_subject_in_gap": is_first_subject
                and side == "before"
                and distance < speech.gap,
                "subject_in_paragraph": self.is_subject[row] and is_same_paragraph,
                "in_paragraph": is_same_paragraph,
                "addressed_in_paragraph": is_addressed and is_same_paragraph,
                "proximity": 1 - log1p(max(distance, 0)) / log1p(MAX_WORDS_BEFORE),
            }
            own = speech.cues[entity]
            for name, value in cues.items():
                if value > own.get(f"{name}_{side}", 0):
                    own[f"{name}_{side}"] = float(value)
            own["plural"] = float(self.traits[row].pronoun == THEY)
            subject_count += self.is_subject[row]
            if cues["tag"] and (side == "after" or has_verb):
                speech.tagged, speech.nearest_rows[entity] = entity, row
            speech.nearest_rows.setdefault(entity, row)

    def _has_speech_verb(self, row: int) -> bool:
        forms, start, end = self.words.lowercase_forms, self._starts[row], self._ends[row]
        neighbours = forms[start - 1 : start] + forms[end : end + 2] * self.is_subject[row]
        return not _SPEECH_STEMS.isdisjoint(map(get_stem, neighbours))

    def _add_content_cues(self, speech: Speech) -> None:
        forms = self.words.forms
        for row in speech.rows:
            if self.traits[row].people:
                neighbours = forms[self._starts[row] - 1], *forms[self._ends[row] :][:1]
                is_isolated = not any(form[-1].isalnum() for form in neighbours)
                is_dear = forms[self._starts[row]].lower() in ("my", "dear")
                is_vocative = not self.is_subject[row] and (is_isolated or is_dear)
                speech.cues[self.entities[row]]["vocative" if is_vocative else "named"] = 1.0
                if is_vocative:
                    speech.vocatives.add(self.entities[row])
        # The network's own opinion of the first *I* and the first *you*.
        for pronoun, name in (FIRST_SINGULAR, "link_of_i"), (SECOND, "link_of_you"):
            first = next((row for row in speech.rows if self.traits[row].pronoun == pronoun), None)
            votes: Counter[int] = Counter()
            for antecedent, weight in self.links[first] if first is not None else ():
                votes[self.entities[antecedent]] += weight  # type: ignore[assignment]
            for entity in votes.keys() & speech.cues.keys():
                speech.cues[entity][name] = votes[entity]
