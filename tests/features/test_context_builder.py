import random

import pytest

from givenness.corpora.document import Document, MentionSpan, Sentence, Word
from givenness.features.context_builder import build_contexts
from givenness.features.rules import RULES, find_first_match
from givenness.knowledge.entry import LexiconEntry
from givenness.phrases.describe import describe_phrases


def summarise_chains(pairs):
    return [(phrase.text, context.in_chain, context.antecedent) for phrase, context in pairs]


def test_paper_chains_exclude_participants_but_not_their_possessives(list_contexts):
    pairs = list_contexts(
        "# speakers: A, B\nA: [I|a] saw [you|b].\nB: [You|a] lost [[your|a] hat]."
    )
    assert summarise_chains(pairs) == [
        ("I", False, ""),
        ("you", False, ""),
        ("You", False, ""),
        ("your hat", False, ""),
        ("your", True, "You"),
    ]
    assert (pairs[2][1].previous, pairs[2][1].distance) == (0, 1)


def test_less_frequent_chain_of_you_is_generic(list_contexts):
    text = "[You|a] know [you|a] can, [you|a] see.\n[You|b] pay and [you|b] wait."
    assert summarise_chains(list_contexts(text))[2:] == [
        ("you", False, ""),
        ("You", True, ""),
        ("you", True, "You"),
    ]


def test_only_chain_of_you_is_generic_if_chains_do_not_link_the_hearer(list_contexts):
    text = "Do [you] vote?\n[You|a] pay and [you|a] wait."
    pairs = list_contexts(text, links_hearer=False)
    assert [find_first_match(list(RULES), *pair).subtype for pair in pairs] == [
        "old/general",
        "old/generic",
        "old/ident_generic",
    ]
    assert not any(context.in_chain for _, context in list_contexts(text))


def test_paper_chains_exclude_clausal_antecedents(list_contexts):
    pairs = list_contexts("[We moved house|a].\n[That|a] was hard.\nI hated [it|a].")
    assert [context.antecedent for _, context in pairs] == ["", "", "That"]
    assert [context.distance for _, context in pairs] == [None, 1, 1]


def test_match_distances_count_sentences(list_contexts):
    pairs = list_contexts(
        "[The dog] barked.\nIt rained.\n[A wet dog] met [the dog].\n[The dog] left."
    )
    assert [(context.same_string, context.same_head, context.repeats) for _, context in pairs] == [
        (None, None, 0),
        (None, 2, 0),
        (2, 0, 1),
        (1, 1, 2),
    ]
    assert (pairs[1][1].seen_nouns, pairs[1][1].unseen_words) == (1, 1)


def test_first_conjunct_does_not_match_its_coordination(list_contexts):
    pairs = list_contexts("I fed [[the cats] and [the dogs]].\n[[Some cats] and [I]] slept.")
    assert [context.same_head for _, context in pairs] == [None, None, None, 1, 1, None]


def test_inner_phrases_record_role_and_givenness(list_contexts):
    pairs = list_contexts("[Ann|a] saw [the roof of [[her|a] van]].")
    assert [context.inner for _, context in pairs] == [
        [],
        ["nmod of: possessive"],
        ["nmod:poss: given"],
        [],
    ]


@pytest.mark.parametrize("window", [0, 1, 3, None])
def test_knowledge_fields_equal_brute_force_search(window):
    rng = random.Random(window or 0)
    lexicon = {}
    for lemma in "abcdefgh":
        for pos in "nv":
            hypernyms, evoked_frames, filled_frames = (
                rng.sample("PQRSTU", rng.randrange(2)) for _ in range(3)
            )
            key, whole_ids = f"{lemma}.{pos}", rng.sample("abcdefgh", 2)
            lexicon[key] = LexiconEntry(
                key, False, hypernyms, "", evoked_frames, filled_frames, lemma, whole_ids
            )
    keys = rng.choices(list(lexicon), k=400)
    words = [Word(k[0], True, k[0], "NOUN" if k[2] == "n" else "VERB") for k in keys]
    nouns = [index for index, key in enumerate(keys) if key[2] == "n"]
    sentences = [Sentence(start, start + 4) for start in range(0, 400, 4)]
    parsed = describe_phrases(
        Document("d", words, sentences, [MentionSpan(n, n + 1) for n in nouns])
    )

    def list_preceding(noun, max_distance):
        indices = [
            i for i in range(noun) if max_distance is None or noun // 4 - i // 4 <= max_distance
        ]
        return [lexicon[keys[index]] for index in indices if keys[index] != keys[noun]]

    expected = [
        (
            any(
                other.key[2] == "n" and other.whole_id in entry.whole_ids
                for other in list_preceding(noun, window)
            ),
            any(
                {*other.evoked_frames} & {*entry.filled_frames}
                for other in list_preceding(noun, window)
            ),
            any(
                other.key[2] == "v" and {*other.hypernyms} & {*entry.hypernyms}
                for other in list_preceding(noun, 0)
            ),
        )
        for noun in nouns
        for entry in [lexicon[keys[noun]]]
    ]
    contexts = build_contexts(parsed, list(range(len(nouns))), lexicon, window)
    assert [
        (bool(context.whole), bool(context.frame), bool(context.shared_hypernym))
        for context in contexts
    ] == expected
    assert all(map(any, zip(*expected, strict=True)))
