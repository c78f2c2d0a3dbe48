"""The public record of one labelled mention."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any


@dataclass(slots=True, frozen=True)
class Mention:
    """One row of every output format. Indices count from 0, end excluded.

    The field order is the column order, so add new fields at the end. A field with a default is
    None where the input or the model does not provide it.
    """

    doc: str
    sentence: int
    speaker: str
    start: int  # Word index in the document.
    end: int
    start_char: int
    end_char: int
    text: str
    entity: int  # Counts from 1 in each document.
    type: str
    subtype: str
    infstat: str
    discourse_new: bool
    unique: bool
    antecedent_start: int | None  # The closest earlier mention of the same entity.
    antecedent_end: int | None
    antecedent_text: str | None
    anchor_start: int | None  # The mention that a bridging anaphor is inferred from.
    anchor_end: int | None
    anchor_text: str | None
    p_type: float  # These three are the probabilities of the labels above.
    p_subtype: float
    p_infstat: float
    p_discourse_new: float  # These three are the probabilities of true, whatever the label.
    p_unique: float
    p_mention: float
    bridging: bool | None = None
    bridging_type: str | None = None
    p_bridging: float | None = None
    p_antecedent: float | None = None
    p_anchor: float | None = None
    head: int | None = None  # Word index in the document.
    head_text: str | None = None
    form: str | None = None
    person: int | None = None
    role: str | None = None
    phrase_function: str | None = None  # Not `function`, which is a reserved word in R.
    entity_type: str | None = None
    turn: int | None = None
    start_time: float | None = None  # Seconds.
    end_time: float | None = None
    chain_position: int | None = None  # 1 for the first mention of an entity.
    antecedent_distance_sentences: int | None = None
    antecedent_distance_words: int | None = None  # From `antecedent_start` to `start`.
    plain_text: str | None = None  # `text` without the markup and the marks of the source.
    argument: str | None = None
    verb: int | None = None  # Word index in the document.
    verb_text: str | None = None
    word_count: int | None = None  # Without punctuation.
    antecedent_role: str | None = None
    persistence: int | None = None  # Mentions of the entity in the next ten sentences.

    def to_dict(self) -> dict[str, Any]:
        return dict(zip(COLUMNS, get_column_values(self), strict=True))


COLUMNS = tuple(field.name for field in fields(Mention))
get_column_values = attrgetter(*COLUMNS)
