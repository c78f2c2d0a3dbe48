"""The model's prediction for one mention."""

from dataclasses import dataclass


@dataclass(slots=True)
class MentionPrediction:
    """Positions count words, end excluded. Indices point into the document's list of mentions.

    A field is None if it does not apply, or if the model has not learned it.
    """

    start: int
    end: int
    entity: int  # The index of the entity's first mention.
    antecedent: int | None  # The closest earlier mention of the same entity.
    anchor: int | None  # The earlier mention from which the referent is inferred.
    type: str
    subtype: str
    infstat: str
    discourse_new: bool
    unique: bool
    p_type: float  # These three are the probabilities of the labels above.
    p_subtype: float
    p_infstat: float
    p_discourse_new: float  # These three are the probabilities of true, whatever the label.
    p_unique: float
    p_mention: float
    bridging: bool | None = None
    p_bridging: float | None = None  # The probability of true.
    bridging_type: str | None = None
    p_antecedent: float | None = None  # That the mention belongs to its antecedent's entity.
    p_anchor: float | None = None  # That the anchor's entity is right, if there is an anchor.
    head: int | None = None  # A word index.
    form: str | None = None
    role: str | None = None
    phrase_function: str | None = None
    entity_type: str | None = None
    argument: str | None = None
    verb: int | None = None  # A word index.
