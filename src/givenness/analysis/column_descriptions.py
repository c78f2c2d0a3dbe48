"""Columns and labels in words, for figures and for the page on which a sample is checked."""

from typing import Literal, NamedTuple

COLUMN_TITLES = {
    "doc": "Document",
    "type": "Information status",
    "infstat": "Information status",
    "infstat_class": "Information status",
    "subtype": "Subtype of information status",
    "discourse_new": "Discourse status",
    "unique": "Uniqueness",
    "form": "Form of the phrase",
    "role": "Grammatical role",
    "argument": "Argument role",
    "word_count": "Length in words",
    "chain_position": "Position in the chain",
    "antecedent_role": "Role of the antecedent",
    "antecedent_distance_sentences": "Distance to the antecedent in sentences",
    "antecedent_distance_words": "Distance to the antecedent in words",
    "persistence": "Persistence over the next ten sentences",
}


class LabelDescription(NamedTuple):
    title: str
    definition: str = ""
    example: str = ""  # With the mention in brackets.
    link: Literal["antecedent", "anchor", ""] = ""  # The earlier mention that it can point to.


_NEW = LabelDescription(
    "New", "A first mention that fits no other label.", "She adopted [a greyhound]."
)
_INFERABLE_EXAMPLE = "I bought a bike, but [the chain] is rusty."
_GIVEN_EXAMPLE = "A parcel came. I opened [it]."
_LABELS: dict[str, dict[str, tuple]] = {
    "type": {
        "old": (
            "Old",
            "Already mentioned, a participant in the talk, or a generic or relative pronoun.",
            _GIVEN_EXAMPLE,
            "antecedent",
        ),
        "med": (
            "Mediated",
            "Not mentioned, but generally known, or inferable from something that was.",
            _INFERABLE_EXAMPLE,
            "anchor",
        ),
        "new": _NEW,
    },
    "infstat_class": {"given": ("Given",), "accessible": ("Accessible",), "new": _NEW},
    "infstat": {
        "giv:act": (
            "Given, active",
            "Mentioned in this sentence or the last.",
            _GIVEN_EXAMPLE,
            "antecedent",
        ),
        "giv:inact": (
            "Given, inactive",
            "Mentioned further back.",
            "A parcel came. Lunch was late. Then I opened [the parcel].",
            "antecedent",
        ),
        "acc:inf": (
            "Accessible by inference",
            "A first mention, understood through something else that was mentioned.",
            _INFERABLE_EXAMPLE,
            "anchor",
        ),
        "acc:com": (
            "Accessible from common ground",
            "A first mention of something in the situation, or common to everyone.",
            "[I] can see [the moon].",
        ),
        "acc:aggr": (
            "Accessible as a group",
            "A first mention of a group whose members were mentioned apart.",
            "Ida rang Tom, and [they] met for tea.",
        ),
        "new": _NEW,
    },
    "subtype": {
        "old/identity": ("Old, identity", "Already mentioned.", _GIVEN_EXAMPLE, "antecedent"),
        "old/event": (
            "Old, event",
            "Last expressed by a verb or a clause.",
            "The train broke down. [That] cost an hour.",
            "antecedent",
        ),
        "old/general": (
            "Old, participant",
            "The speaker or the hearer.",
            "Shall [I] drive?",
            "antecedent",
        ),
        "old/generic": (
            "Old, generic",
            "A lone generic or indefinite pronoun.",
            "[They] are digging up the road again.",
        ),
        "old/ident_generic": (
            "Old, repeated generic",
            "A generic pronoun in a chain.",
            "[You] sow in May and [you] reap in August.",
            "antecedent",
        ),
        "old/relative": (
            "Old, relative",
            "A relative pronoun.",
            "the nurse [who] rang",
            "antecedent",
        ),
        "med/general": ("Mediated, general", "Generally known.", "She grew up in [Kenya]."),
        "med/bound": (
            "Mediated, bound",
            "A pronoun bound by a quantifier.",
            "No pupil forgot [his] lines.",
            "antecedent",
        ),
        "med/part": (
            "Mediated, part",
            "A part of something mentioned.",
            _INFERABLE_EXAMPLE,
            "anchor",
        ),
        "med/situation": (
            "Mediated, situation",
            "Part of a situation that was set up.",
            "We went to a wedding. [The bride] was late.",
            "anchor",
        ),
        "med/event": (
            "Mediated, event",
            "Inferable from a verb phrase.",
            "They were fishing, and [the bait] ran out.",
            "anchor",
        ),
        "med/set": (
            "Mediated, set",
            "A member, subset or superset of something mentioned.",
            "I baked ten rolls and burnt [two].",
            "anchor",
        ),
        "med/poss": (
            "Mediated, possessed",
            "Possessed by something old or mediated.",
            "Have you met [my aunt]?",
        ),
        "med/func_value": (
            "Mediated, value",
            "A value on a scale that was mentioned.",
            "His score fell to [12 points].",
        ),
        "med/aggregation": (
            "Mediated, aggregation",
            "A coordination with a known member.",
            "[You and a friend] can come.",
        ),
        "new": _NEW,
    },
    "discourse_new": {
        "true": ("Discourse-new", "No earlier mention refers to it.", _NEW.example),
        "false": (
            "Discourse-old",
            "An earlier mention refers to the same thing.",
            _GIVEN_EXAMPLE,
            "antecedent",
        ),
    },
    "unique": {
        "true": ("Unique", "Its own words identify its referent.", "[The mayor of Oslo] spoke."),
        "false": ("Not unique", "Its own words do not identify it.", "[A woman] spoke."),
    },
    "bridging": {
        "true": (
            "Bridging",
            "A first mention, understood through something else that was mentioned.",
            _INFERABLE_EXAMPLE,
            "anchor",
        ),
        "false": ("Not bridging", "Any other mention.", _NEW.example),
    },
}


def describe_column(name: str) -> str:
    return COLUMN_TITLES.get(name) or name.replace("_", " ").capitalize()


def describe_label(column: str, label: str) -> LabelDescription:
    return LabelDescription(*_LABELS.get(column, {}).get(label, (label,)))
