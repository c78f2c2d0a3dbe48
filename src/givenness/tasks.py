"""The tasks and their labels."""

SUBTYPES = (
    "old/identity",
    "old/event",
    "old/general",
    "old/generic",
    "old/ident_generic",
    "old/relative",
    "med/general",
    "med/bound",
    "med/part",
    "med/situation",
    "med/event",
    "med/set",
    "med/poss",
    "med/func_value",
    "med/aggregation",
    "new",
)
BRIDGING_SUBTYPES = ("med/part", "med/situation", "med/event", "med/set")
TYPES = ("old", "med", "new")
INFSTATS = ("new", "giv:act", "giv:inact", "acc:inf", "acc:com", "acc:aggr")
# The subject of a transitive and of an intransitive verb, and the direct object.
ARGUMENTS = ("none", "A", "S", "O", "recipient")
BINARY = ("true", "false")

LABELS = {
    "subtype": SUBTYPES,
    "type": TYPES,
    "infstat": INFSTATS,
    "discourse_new": BINARY,
    "unique": BINARY,
}


def get_type(subtype: str) -> str:
    return subtype.partition("/")[0]


def format_boolean(value: bool) -> str:
    return "true" if value else "false"


def get_given_infstat(sentence_distance: int) -> str:
    """GUM calls a referent active when this sentence or the last one mentioned it."""
    return "giv:act" if sentence_distance <= 1 else "giv:inact"
