"""The relation of a phrase to the text before it. An empty string means that there is no match."""

from dataclasses import dataclass, field


@dataclass(slots=True)
class Context:
    doc: str
    start: int
    end: int
    # From the unfiltered chains.
    previous: int | None = None  # The index of the closest earlier phrase in the chain.
    distance: int | None = None  # In sentences, to that phrase.
    inner: list[str] = field(default_factory=list)  # Role and givenness of the nested phrases.
    # From the paper's view of the chains: no participants and no verbal antecedents.
    in_chain: bool = False
    antecedent: str = ""
    follows_antecedent: bool = False
    # The distance in sentences to the closest earlier phrase that matches.
    same_string: int | None = None
    same_head: int | None = None
    repeats: int = 0  # The number of earlier phrases with the same string.
    seen_nouns: int = 0  # The number of its nouns that occur in the earlier text.
    unseen_words: int = 0  # The number of its content words that do not.
    # From the knowledge sources.
    value_word: str = ""
    whole: str = ""
    frame: str = ""
    shared_hypernym: str = ""
    category: str = ""
    # Set by the rule-based system.
    remembered: str = ""  # The most frequent subtype of the string in training.
    use_cue_words: bool = True


@dataclass(slots=True)
class RuleMatch:
    """The first rule whose condition holds for a phrase."""

    rule: str
    subtype: str
    evidence: str
