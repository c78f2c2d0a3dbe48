"""The precedence of the guidelines, and the labels that follow from a corpus's own."""

import pytest

from givenness.corpora.document import Annotation
from givenness.labels.derive import DerivedLabel, SubtypeDeriver
from givenness.labels.gold import add_type_labels, extract_corpus_labels

PART, MEMBER, ASSOCIATED = "entity-meronomy", "set-member", "entity-associative"


@pytest.fixture
def derive_label(parse_text):
    """Derive the label of the last `phrase`. `bridge` links it to the first mention."""

    def derive(text, phrase, bridge=None, generic=None, genre="", **gold):
        source = parse_text(text)
        source.document.genre = genre
        spans = [(row.start, row.end) for row in source.annotations]
        index = max(i for i, span in enumerate(spans) if source.document.get_text(*span) == phrase)
        for name, value in gold.items():
            setattr(source.annotations[index], name, value)
        if bridge:
            anaphor = source.annotations[index]
            anaphor.bridging_type, (anaphor.anchor_start, anaphor.anchor_end) = bridge, spans[0]
        generic_labels = {} if generic is None else {spans[index]: generic}
        return SubtypeDeriver(source, generic_labels).derive_subtype(index)

    return derive


FLAT = "We saw [a flat].\n[The kitchen] was tiny."
MINE = "[I|a] saw [a flat].\n[[My|a] kitchen] was tiny."


@pytest.mark.parametrize(
    ("text", "phrase", "gold", "expected"),
    [
        ("I sold [the car [that|a] broke|a].", "that", {}, "old/relative syntax"),
        ("[You|a] pay and [you|a] wait.", "You", {}, "old/ident_generic heuristic"),
        ("[They] say it will rain.", "They", {}, "old/generic heuristic"),
        ("Did [you] pay?", "you", {}, "old/general syntax"),
        ("Then [you] pay.", "you", {"genre": "whow"}, "old/general syntax"),
        ("Did [you] pay?", "you", {"generic": True}, "old/generic model"),
        ("Then [you] pay.", "you", {"generic": False}, "old/general syntax"),
        ("[I|a] think [I|a] can.", "I", {}, "old/general syntax"),
        ("[[My|a] dog] bit [me|a].", "My", {}, "old/general syntax"),
        ("[I|a] lost [[my|a] key].", "my", {}, "old/identity human"),
        ("[Every cat|a] ate [[its|a] dinner].", "its", {}, "med/bound heuristic"),
        ("[Every cat|a] ate.\n[It|a] slept.", "It", {}, "old/identity human"),
        ("[We moved house|a].\n[That|a] was hard.", "That", {}, "old/event human"),
        ("[We moved house|a].\n[That|a] was hard.", "We moved house", {}, "new human"),
        ("[Peru|a] is far.\nI like [Peru|a].", "Peru", {"identity": "Peru"}, "old/identity human"),
        ("Did [anybody] call?", "anybody", {}, "old/generic heuristic"),
        ("I saw [[a cat] and [me]].", "a cat and me", {}, "med/aggregation syntax"),
        ("I saw [[a cat] and [a dog]].", "a cat and a dog", {}, "new human"),
        (FLAT, "The kitchen", {"identity": "X", "bridge": PART}, "med/general human"),
        ("I left in [1998].", "1998", {"entity_type": "time"}, "med/general heuristic"),
        (FLAT, "The kitchen", {"infstat": "acc:com"}, "med/general human"),
        (FLAT, "The kitchen", {"infstat": "acc:com", "bridge": PART}, "med/part human"),
        ("[The rent] rose to [900 euros].", "900 euros", {}, "med/func_value heuristic"),
        ("I found [900 euros].", "900 euros", {}, "new human"),
        (FLAT, "The kitchen", {"bridge": f"{PART};comparison-sense"}, "med/set human"),
        ("[Dogs|a] ran.\n[Two of [them|a]] fell.", "Two of them", {}, "med/set heuristic"),
        ("I want [another room].", "another room", {}, "med/set heuristic"),
        (MINE, "My kitchen", {"bridge": MEMBER}, "med/set human"),
        (MINE, "My kitchen", {"bridge": PART}, "med/part human"),
        (MINE, "My kitchen", {"bridge": ASSOCIATED}, "med/poss syntax"),
        ("I saw [a photo of [me]].", "a photo of me", {}, "med/poss syntax"),
        ("I saw [[a friend's] boat].", "a friend's boat", {}, "new human"),
        (FLAT, "The kitchen", {"bridge": ASSOCIATED}, "med/situation human"),
        (FLAT, "The kitchen", {}, "med/situation heuristic"),
        ("[We flew].\n[The pilot] sang.", "The pilot", {"bridge": ASSOCIATED}, "med/event human"),
    ],
)
def test_derive_subtype_follows_precedence(derive_label, text, phrase, gold, expected):
    derived = derive_label(text, phrase, **gold)
    assert f"{derived.subtype} {derived.basis}" == expected


def test_derive_subtype_records_bridging_anchor(derive_label):
    assert derive_label(FLAT, "The kitchen", bridge=PART) == DerivedLabel(
        "med/part", "human", (2, 4)
    )


def test_extract_corpus_labels_adds_type_and_discourse_new():
    annotations = [
        Annotation("a", 0, 1, "e", added=True),
        Annotation("a", 1, 2, "e", subtype="med/part", unique=False, anchor_start=0, anchor_end=1),
        Annotation("a", 2, 3, "e"),
        Annotation("a", 3, 4, infstat="new"),
        Annotation("b", 4, 5, "e"),
    ]
    labels = list(add_type_labels(extract_corpus_labels(annotations, "model")))
    assert [(row.start, row.task, row.label) for row in labels] == [
        (1, "subtype", "med/part"),
        (1, "type", "med"),
        (1, "unique", "false"),
        (1, "discourse_new", "true"),
        (2, "discourse_new", "false"),
        (3, "infstat", "new"),
        (4, "discourse_new", "true"),
    ]
    assert (labels[0].anchor_start, labels[0].anchor_end, labels[0].basis) == (0, 1, "model")


def test_unchecked_annotation_has_no_labels_but_introduces_its_entity():
    annotations = [
        Annotation("a", 0, 1, "e", subtype="new", checked=False),
        Annotation("a", 1, 2, "e", type="old", checked=True),
    ]
    labels = add_type_labels(extract_corpus_labels(annotations, "human"))
    assert [(row.start, row.task, row.label) for row in labels] == [
        (1, "type", "old"),
        (1, "discourse_new", "false"),
    ]
