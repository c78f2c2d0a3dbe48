"""Derive the attribute labels of marked spans. None means that the markup does not decide one.

Without these labels, the attribute heads drift on short plain text, which only the generator has.
"""

from functools import cache

from givenness.neural.training.generation.expansion import load_lexicons
from givenness.neural.training.generation.template_markup import MarkedSpan
from givenness.tasks import format_boolean
from givenness.wordlists import word_list

POSSESSIVE_FORMS = frozenset(("my", "our", "your", "his", "her", "its", "their", "'s", "'"))
SUBJECT_FORMS = frozenset(("i", "we", "he", "she", "they"))
OBJECT_FORMS = frozenset(("me", "us", "him", "her", "them"))
PREPOSITIONS = frozenset(
    ("of", "in", "on", "at", "from", "with", "for", "about", "near", "to", "by")
)
PRONOUN_FORMS = (
    word_list("speaker_forms")
    | word_list("hearer_forms")
    | word_list("they_forms")
    | {"he", "him", "his", "himself", "she", "her", "hers", "herself", "it", "its", "itself"}
)
PRONOUN_HEADS = PRONOUN_FORMS | word_list("bare_indefinites") | {"this", "that"}
FORM_BY_DETERMINER = {
    "the": "definite",
    **dict.fromkeys(("this", "that", "these", "those"), "demonstrative"),
    **dict.fromkeys(("a", "an", "some", "every", "each", "another", "no", "any"), "indefinite"),
}
ENTITY_TYPE_BY_VARIABLE = {
    **dict.fromkeys([*"ABCDMFSHPQ", "SS", "HH"], "person"),
    **dict.fromkeys("ON", "organization"),
    **dict.fromkeys("KL", "place"),
    "V": "animal",
}
LEXICONS_BY_ENTITY_TYPE = {
    "object": ("thing", "things", "body"),
    "place": ("place",),
    "event": ("occasion",),
    "abstract": ("topic", "symptom"),
    "time": ("weekday",),
    "animal": ("animal",),
    "person": ("job", "people"),
}


def derive_attributes(
    span: MarkedSpan, chain: list[MarkedSpan], forms: list[str], is_sentence_start: bool
) -> dict[str, str | None]:
    """Return labels by task. `forms` are the document's words in lower case."""
    form = _classify_form(span, forms)
    is_unique = _is_unique(span, form)
    return {
        "form": form,
        "role": _classify_role(span, forms, is_sentence_start),
        "entity_type": _classify_entity(chain, forms),
        "unique": None if is_unique is None else format_boolean(is_unique),
    }


@cache
def _load_entity_type_by_noun() -> dict[str, str]:
    lexicons = load_lexicons()
    return {
        noun.lower(): entity_type
        for entity_type, names in LEXICONS_BY_ENTITY_TYPE.items()
        for name in names
        for noun in lexicons[name]
    }


def _classify_entity(chain: list[MarkedSpan], forms: list[str]) -> str | None:
    """Templates use `T`, `U` and `R` for anything that is no person, so a head noun decides."""
    if entity_type := ENTITY_TYPE_BY_VARIABLE.get(chain[0].entity.partition("@")[0]):
        return entity_type
    heads = (forms[span.head or 0] for span in chain if "clause" not in span.tags)
    return next(filter(None, map(_load_entity_type_by_noun().get, heads)), None)


def _classify_form(span: MarkedSpan, forms: list[str]) -> str | None:
    if "clause" in span.tags:
        return "clause"
    if span.is_coordination:
        return _classify_form(span.children[0], forms)
    if forms[span.head or 0] in PRONOUN_HEADS:
        return "pronoun"
    if span.is_name:
        return "name"
    if span.children and (first := span.children[0]).start == span.start:
        return "possessive" if forms[first.end - 1] in POSSESSIVE_FORMS else None
    if span.head == span.start:
        return "bare" if {*span.tags} & {"generic", "new"} or not span.tags else None
    return FORM_BY_DETERMINER.get(forms[span.start])


def _classify_role(span: MarkedSpan, forms: list[str], is_sentence_start: bool) -> str | None:
    text, parent = " ".join(forms[span.start : span.end]), span.parent
    if "clause" in span.tags:
        return None
    if parent and parent.is_coordination:
        is_first = span is parent.children[0]
        return _classify_role(parent, forms, is_sentence_start) if is_first else "conjunct"
    if parent and parent.start == span.start:
        return "possessor" if forms[span.end - 1] in POSSESSIVE_FORMS else None
    if text in SUBJECT_FORMS:
        return "subject"
    if is_sentence_start:
        following = forms[span.end : span.end + 1]
        has_verb = any(map(str.isalpha, following)) and "known" not in span.tags
        return "subject" if has_verb else None
    if forms[span.start - 1] in PREPOSITIONS:
        if parent is None:
            return "oblique"
        return "modifier" if parent.head == span.start - 2 else None
    # After a quotation, a subject can follow its verb.
    follows_verb = forms[span.start - 1].endswith("ed") and forms[span.start - 2] != "”"
    is_object = follows_verb and ("@" in span.entity or forms[span.start] in ("a", "an", "some"))
    return "object" if is_object or text in OBJECT_FORMS else None


def _is_unique(span: MarkedSpan, form: str | None) -> bool | None:
    """A definite description can be either, except for a plain one that is repeated or inferred."""
    if span.is_coordination or form is None:
        return None
    if form == "definite":
        is_plain = not span.children and not {*span.tags} & {"known", "com", "generic", "value"}
        return False if is_plain and ("@" in span.entity or span.anchor_entity) else None
    if form == "possessive":
        return False if span.children[0].end - span.start == 1 else None
    if form == "bare" and span.children:
        return None
    return form == "name"
