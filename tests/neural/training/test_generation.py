import re
from random import Random

import pytest

from givenness.corpora.segmentation.tokenizer import find_word_spans
from givenness.neural.training.generation.expansion import Template, inflect_verb, load_templates
from givenness.neural.training.generation.generator import generate_documents, render_document
from givenness.neural.training.generation.span_attributes import PRONOUN_FORMS
from givenness.tasks import INFSTATS, SUBTYPES


@pytest.fixture(scope="module")
def documents():
    random = Random(0)
    single_scenes = [render_document([t], "single", random) for t in load_templates() * 2]
    return [*filter(None, single_scenes), *generate_documents(500, seed=0)]


def get_text(generated, mention):
    return generated.document.get_text(mention.start, mention.end).lower()


def render_labels(text):
    generated = render_document([Template("test", text, True, False)], "test", Random(1))
    return [(get_text(generated, m), m.entity, m.subtype, m.infstat) for m in generated.mentions]


def test_documents_depend_only_on_seed():
    documents = list(generate_documents(50, seed=1))
    assert documents == list(generate_documents(50, seed=1))
    assert len({generated.document.id for generated in documents}) == 50
    assert documents[0].document.words != next(generate_documents(1, seed=2)).document.words


def test_every_template_expands():
    random = Random(1)
    assert [t.text for t in load_templates() if not render_document([t], "test", random)] == []


def test_text_has_no_markup_and_matches_tokenizer(documents):
    for generated in documents:
        words = generated.document.words
        text = generated.document.get_text(0, len(words))
        assert not re.search(r"[][{}<>|@*+=#_~^;]", text), text
        if not text.islower():  # The tokenizer knows some abbreviations only in capitals.
            assert [text[start:end] for start, end in find_word_spans(text)] == [
                w.form for w in words
            ]


def test_mentions_are_ordered_and_inside_one_sentence(documents):
    for generated in documents:
        keys = [(mention.start, -mention.end) for mention in generated.mentions]
        assert keys == sorted(set(keys))
        sentence_indices = generated.document.get_sentence_indices()
        assert len(sentence_indices) == len(generated.document.words)
        for mention in generated.mentions:
            assert mention.start <= mention.head < mention.end
            assert sentence_indices[mention.start] == sentence_indices[mention.end - 1]


def test_every_pronoun_except_expletive_it_is_a_mention(documents):
    for generated in documents:
        starts = {mention.start for mention in generated.mentions}
        for index, word in enumerate(generated.document.words):
            assert index in starts or word.form.lower() not in PRONOUN_FORMS - {"it", "'s"}


def test_labels_keep_output_invariants(documents):
    for generated in documents:
        seen_entities = set()
        for mention in generated.mentions:
            is_given = mention.entity in seen_entities
            if mention.infstat in ("giv:act", "giv:inact") or mention.subtype == "old/identity":
                assert is_given
            if mention.infstat == "new" or mention.subtype == "new":
                assert not is_given
            if mention.subtype == "old/general":
                assert re.fullmatch(r"i|me|my\w*|we|us|our\w*|you\w*", get_text(generated, mention))
            assert (mention.anchor is not None) == bool(mention.bridging)
            if mention.anchor is not None:
                anchor = generated.mentions[mention.anchor]
                assert anchor.start < mention.start
                assert anchor.entity != mention.entity
            seen_entities.add(mention.entity)


def test_first_person_outside_quotations_follows_speaker(documents):
    for generated in documents:
        document = generated.document
        if any(word.form in '"“' for word in document.words):
            continue
        sentence_indices = document.get_sentence_indices()
        pairs = {
            (document.sentences[sentence_indices[mention.start]].speaker, mention.entity)
            for mention in generated.mentions
            if get_text(generated, mention) in ("i", "me", "my")
        }
        assert len(pairs) == len(dict(pairs)) == len({entity for _, entity in pairs})


def test_every_label_occurs(documents):
    mentions = [mention for generated in documents for mention in generated.mentions]
    assert {mention.subtype for mention in mentions} == {*SUBTYPES, None}
    assert {mention.infstat for mention in mentions} == {*INFSTATS, None}


def test_quoted_pronouns_resolve_to_quoted_participants():
    assert render_labels("[A: Uma] told me, “AS I like [your hat].”") == [
        ("uma", 0, "new", "new"),
        ("me", 1, "old/general", "acc:com"),
        ("i", 0, "old/general", "giv:act"),
        ("your hat", 2, "med/poss", "new"),
        ("your", 1, "old/identity", "giv:act"),
    ]


def test_infstat_follows_sentence_distance():
    assert render_labels("[A: Uma] left. it snowed. [A: she] ran. [A: she] fell.")[1:] == [
        ("she", 0, "old/identity", "giv:inact"),
        ("she", 0, "old/identity", "giv:act"),
    ]


@pytest.mark.parametrize(
    ("phrase", "inflection", "expected"),
    [("hurry in", "s", "hurries in"), ("go", "ed", "went"), ("smile", "ing", "smiling")],
)
def test_inflect_verb(phrase, inflection, expected):
    assert inflect_verb(phrase, inflection) == expected


@pytest.mark.parametrize(
    ("text", "is_mention"),
    [
        ("[X: [Uma] and [Otto]] left.", False),
        ("[X: [Uma] and [Otto]] left. [X: they] ran.", True),
        ("[X: [Uma] and I] left.", True),
    ],
)
def test_coordination_is_mention_only_if_antecedent_or_aggregation(text, is_mention):
    assert (" and " in render_labels(text)[0][0]) == is_mention


def test_attributes_follow_from_markup():
    text = "[A: Tom] greeted [B: [A: his] aunt] in [K: Peru]. [[A: he] and [a dog]] left."
    generated = render_document([Template("test", text, True, False)], "test", Random(1))
    attributes = {get_text(generated, m): tuple(m.attributes.values()) for m in generated.mentions}
    assert attributes == {
        "tom": ("name", "subject", "person", "true"),
        "his aunt": ("possessive", "object", "person", "false"),
        "his": ("pronoun", "possessor", "person", "false"),
        "peru": ("name", "oblique", "place", "true"),
        "he and a dog": ("pronoun", "subject", None, None),
        "he": ("pronoun", "subject", "person", "false"),
        "a dog": ("indefinite", "conjunct", "animal", "false"),
    }


@pytest.mark.parametrize(
    ("noun", "expected_type"), [("lamp", "object"), ("concert", "event"), ("delay", None)]
)
def test_chain_has_entity_type_of_its_noun(noun, expected_type):
    text = f"[T: the {noun}] was nice. [T: it] was new."
    generated = render_document([Template("test", text, True, False)], "test", Random(1))
    assert [m.attributes["entity_type"] for m in generated.mentions] == [expected_type] * 2
