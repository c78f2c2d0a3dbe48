"""Joins the model's predictions with the source text, to give the public `Mention` records."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from givenness.annotator.person import find_person
from givenness.corpora.document import Document
from givenness.corpora.mention import Mention
from givenness.corpora.source_text import SourceText
from givenness.neural.mention_prediction import MentionPrediction

if TYPE_CHECKING:
    from givenness.phrases.attributes import MentionAttributes

PROBABILITY_DECIMALS = 4
PERSISTENCE_SENTENCES = 10  # Givón counts ten clauses.


class _Location(NamedTuple):
    start: int
    end: int
    text: str
    sentence: int
    role: str | None


class MentionBuilder:
    """Builds the mentions of one document, which may arrive in consecutive parts."""

    def __init__(self, is_whole_document: bool = False) -> None:
        self._is_whole_document = is_whole_document  # Only then is `persistence` known.
        self._locations: list[_Location] = []
        self._entity_numbers: dict[int, int] = {}
        self._chain_lengths: Counter[int] = Counter()
        # The sizes of the earlier parts.
        self._word_count = self._sentence_count = self._character_count = self._turn_count = 0
        self._last_speaker: str | None = None

    def build_mentions(
        self, text: SourceText, predictions: list[MentionPrediction]
    ) -> list[Mention]:
        """`text` is the next part. The indices in `predictions` count through the document."""
        document, first_word = text.document, self._word_count
        spans = [(p.start - first_word, p.end - first_word) for p in predictions]
        sentence_indices, turn_indices = document.get_sentence_indices(), self._number_turns(text)
        all_attributes = _find_attributes(document, spans, predictions)
        locations = [
            _Location(
                first_word + start,
                first_word + end,
                text.get_source_text(start, end),
                self._sentence_count + sentence_indices[start],
                attributes.role,
            )
            for (start, end), attributes in zip(spans, all_attributes, strict=True)
        ]
        self._locations += locations
        chain_sentences = defaultdict(list)
        for prediction, location in zip(predictions, locations, strict=True):
            chain_sentences[prediction.entity].append(location.sentence)
        mentions = []
        for prediction, location, (start, end), attributes in zip(
            predictions, locations, spans, all_attributes, strict=True
        ):
            entity = self._number_entity(prediction.entity)
            antecedent = self._get_location(prediction.antecedent)
            anchor = self._get_location(prediction.anchor)
            start_char, end_char = text.get_character_span(start, end)
            start_time, end_time = text.get_times(start, end)
            head = None if attributes.head is None else attributes.head - first_word
            verb = None if attributes.verb is None else attributes.verb - first_word
            head_form = None if head is None else document.words[head].form
            mention = Mention(
                doc=document.id,
                sentence=location.sentence,
                speaker=document.sentences[sentence_indices[start]].speaker,
                start=location.start,
                end=location.end,
                start_char=self._character_count + start_char,
                end_char=self._character_count + end_char,
                text=location.text,
                plain_text=document.get_text(start, end),
                entity=entity,
                type=prediction.type,
                subtype=prediction.subtype,
                infstat=prediction.infstat,
                discourse_new=prediction.discourse_new,
                unique=prediction.unique,
                antecedent_start=antecedent.start if antecedent else None,
                antecedent_end=antecedent.end if antecedent else None,
                antecedent_text=antecedent.text if antecedent else None,
                anchor_start=anchor.start if anchor else None,
                anchor_end=anchor.end if anchor else None,
                anchor_text=anchor.text if anchor else None,
                p_type=round(prediction.p_type, PROBABILITY_DECIMALS),
                p_subtype=round(prediction.p_subtype, PROBABILITY_DECIMALS),
                p_infstat=round(prediction.p_infstat, PROBABILITY_DECIMALS),
                p_discourse_new=round(prediction.p_discourse_new, PROBABILITY_DECIMALS),
                p_unique=round(prediction.p_unique, PROBABILITY_DECIMALS),
                p_mention=round(prediction.p_mention, PROBABILITY_DECIMALS),
                bridging=prediction.bridging,
                bridging_type=prediction.bridging_type,
                p_bridging=_round_optional(prediction.p_bridging),
                p_antecedent=_round_optional(prediction.p_antecedent),
                p_anchor=_round_optional(prediction.p_anchor),
                head=attributes.head,
                head_text=None if head is None else text.get_source_text(head, head + 1),
                form=attributes.form,
                person=find_person(document.words[start:end], head_form, attributes.form),
                role=attributes.role,
                phrase_function=attributes.phrase_function,
                entity_type=prediction.entity_type,
                argument=attributes.argument,
                verb=attributes.verb,
                verb_text=None if verb is None else text.get_source_text(verb, verb + 1),
                turn=turn_indices[sentence_indices[start]],
                start_time=start_time,
                end_time=end_time,
                chain_position=self._chain_lengths[entity],
                antecedent_distance_sentences=(
                    location.sentence - antecedent.sentence if antecedent else None
                ),
                antecedent_distance_words=location.start - antecedent.start if antecedent else None,
                word_count=_count_words(document, start, end),
                antecedent_role=antecedent.role if antecedent else None,
                persistence=(
                    _count_recurrences(chain_sentences[prediction.entity], location.sentence)
                    if self._is_whole_document
                    else None
                ),
            )
            mentions.append(mention)
        self._word_count += len(document.words)
        self._sentence_count += len(document.sentences)
        self._character_count += len(text.source)
        return mentions

    def _number_turns(self, text: SourceText) -> list[int | None]:
        """Return the turn of each sentence of `text`, which may continue the last part's turn."""
        sentences, turn_indices = text.document.sentences, text.get_turn_indices()
        if not sentences or (turn_indices[0] is None and self._last_speaker is None):
            return turn_indices
        first_turn = self._turn_count - (sentences[0].speaker == self._last_speaker)
        self._turn_count = first_turn + (turn_indices[-1] or 0) + 1
        self._last_speaker = sentences[-1].speaker
        return [first_turn + (index or 0) for index in turn_indices]

    def _number_entity(self, predicted_entity: int) -> int:
        entity = self._entity_numbers.setdefault(predicted_entity, len(self._entity_numbers) + 1)
        self._chain_lengths[entity] += 1
        return entity

    def _get_location(self, mention_index: int | None) -> _Location | None:
        return None if mention_index is None else self._locations[mention_index]


def _find_attributes(
    document: Document, spans: list[tuple[int, int]], predictions: list[MentionPrediction]
) -> Sequence[MentionAttributes | MentionPrediction]:
    """Take the grammatical attributes from the input's syntax if it has any, else the model."""
    if not (spans and document.has_dependencies):
        return predictions
    from givenness.phrases.attributes import compute_attributes  # Imports PyArrow.

    return compute_attributes(document, spans)


def _count_words(document: Document, start: int, end: int) -> int:
    return max(1, sum(any(map(str.isalnum, word.form)) for word in document.words[start:end]))


def _count_recurrences(chain_sentences: list[int], sentence: int) -> int:
    """Count the items of the sorted `chain_sentences` in the window that follows `sentence`."""
    end = bisect_right(chain_sentences, sentence + PERSISTENCE_SENTENCES)
    return end - bisect_right(chain_sentences, sentence)


def _round_optional(probability: float | None) -> float | None:
    return None if probability is None else round(probability, PROBABILITY_DECIMALS)
