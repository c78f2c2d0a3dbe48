"""The 18 rules of Rahman and Ng's Table 2. A string that a rule returns is its evidence."""

from collections.abc import Callable, Sequence

from givenness.errors import GivennessError
from givenness.features.phrase_context import Context, RuleMatch
from givenness.phrases.phrase import Phrase
from givenness.tasks import SUBTYPES
from givenness.wordlists import word_list

PARTICIPANTS = word_list("participants")
GENERIC_INDEFINITES = word_list("generic_indefinites")
SET_OPENERS = tuple(f"{opener} " for opener in word_list("set_openers"))
SET_INFIXES = word_list("set_infixes")
GENITIVES = ("'s", "my", "your", "his", "her", "its", "our", "their", "whose")
NUMERIC_ENTITIES = ("CARDINAL", "ORDINAL", "QUANTITY", "PERCENT", "MONEY")

type Condition = Callable[[Phrase, Context], bool | str]
MOST_FREQUENT_SUBTYPE = "the most frequent subtype of the string"
RULES: dict[str, tuple[int, str, Condition]] = {}


def rule(number: int, subtype: str) -> Callable[[Condition], Condition]:
    """Register a condition as rule `number`, which predicts `subtype`."""
    if subtype not in (*SUBTYPES, MOST_FREQUENT_SUBTYPE):
        raise GivennessError(f"rule {number}: subtype must be one of {SUBTYPES}, got '{subtype}'")

    def register(condition: Condition) -> Condition:
        RULES[condition.__name__] = number, subtype, condition
        return condition

    return register


@rule(1, "old/general")
def participant(np: Phrase, context: Context) -> bool:
    return np.string in PARTICIPANTS and not context.in_chain


@rule(2, "old/ident_generic")
def anaphoric_you_or_they(np: Phrase, context: Context) -> bool | str:
    return np.string in ("you", "they") and context.antecedent


@rule(3, "old/generic")
def you_or_they(np: Phrase, context: Context) -> bool:
    return np.string in ("you", "they")


@rule(4, "old/generic")
def indefinite_pronoun(np: Phrase, context: Context) -> bool:
    return context.use_cue_words and np.string in GENERIC_INDEFINITES


@rule(5, "old/identity")
def anaphoric_or_repeated(np: Phrase, context: Context) -> bool | str:
    if np.string == "that":
        return False
    return (np.form == "pronoun" and context.antecedent) or (
        context.same_string is not None and np.text
    )


@rule(6, "old/relative")
def relative_that(np: Phrase, context: Context) -> bool | str:
    return np.string == "that" and context.follows_antecedent and context.antecedent


@rule(7, "old/event")
def it_this_or_that(np: Phrase, context: Context) -> bool:
    return np.string in ("it", "this", "that") and not context.antecedent


@rule(8, "med/bound")
def unresolved_pronoun(np: Phrase, context: Context) -> bool:
    return np.form == "pronoun" and len(np.words) == 1 and not context.antecedent


@rule(9, "med/aggregation")
def coordination(np: Phrase, context: Context) -> bool:
    return "and" in np.words or "or" in np.words


@rule(10, "med/set")
def set_cue_or_same_head(np: Phrase, context: Context) -> bool | str:
    if len(np.words) == 1:
        return False
    has_cue = f"{np.string} ".startswith(SET_OPENERS) or not SET_INFIXES.isdisjoint(np.words[1:-1])
    same_head = context.same_head is not None
    return (context.use_cue_words and has_cue) or (same_head and f"an earlier {np.head_lemma}")


@rule(11, "med/func_value")
def value(np: Phrase, context: Context) -> str:
    return context.value_word


@rule(12, "med/part")
def part_of_a_whole(np: Phrase, context: Context) -> str:
    return context.whole


@rule(13, "med/poss")
def possessed(np: Phrase, context: Context) -> bool:
    return np.form == "possessive" or np.determiner in GENITIVES


@rule(14, "med/situation")
def frame_argument(np: Phrase, context: Context) -> str:
    return context.frame


@rule(15, "med/event")
def related_to_a_verb(np: Phrase, context: Context) -> str:
    return context.shared_hypernym


@rule(16, "med/general")
def named_or_definite(np: Phrase, context: Context) -> bool | str:
    return (np.ner not in NUMERIC_ENTITIES and np.ner) or np.words[0] == "the"


@rule(17, MOST_FREQUENT_SUBTYPE)
def seen_in_training(np: Phrase, context: Context) -> bool:
    return bool(context.remembered)


@rule(18, "new")
def otherwise(np: Phrase, context: Context) -> bool:
    return True


def find_first_match(order: Sequence[str], np: Phrase, context: Context) -> RuleMatch:
    """Return the first rule named in `order` whose condition holds, or else rule 18."""
    for name in (*order, "otherwise"):
        number, subtype, condition = RULES[name]
        if evidence := condition(np, context):
            break
    label = context.remembered if subtype == MOST_FREQUENT_SUBTYPE else subtype
    return RuleMatch(f"{number} {name}", label, evidence if isinstance(evidence, str) else "")
