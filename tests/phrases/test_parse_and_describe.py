from copy import deepcopy
from dataclasses import replace

import pytest

from givenness.corpora.document import NO_HEAD, Document, MentionSpan, Sentence, Word
from givenness.corpora.readers import typed
from givenness.files import RESOURCE_DIRECTORY
from givenness.phrases.describe import describe_phrases
from givenness.phrases.parse import parse_documents


@pytest.mark.parametrize(
    ("text", "arcs"),
    [
        ("The roof of my van fell on Ann.", "van<nmod<roof of<case<van Ann<obl<fell"),
        ("Kim is a doctor.", "doctor<root< Kim<nsubj<doctor is<cop<doctor"),
        ("There is a problem.", "is<root< problem<nsubj<is"),
        ("We sell tea, milk and bread.", "tea<obj<sell bread<conj<tea and<cc<bread"),
        ("She left after reading it.", "reading<advcl<left after<mark<reading"),
        ("The car that I sold was hit by Bob.", "sold<acl:relcl<car car<nsubj:pass<hit"),
    ],
)
def test_parse_converts_to_universal_dependencies(parse_text, text, arcs):
    words = parse_text(text).document.words
    actual_arcs = {
        f"{w.form}<{w.deprel}<{'' if w.head == NO_HEAD else words[w.head].form}" for w in words
    }
    assert set(arcs.split()) <= actual_arcs


def test_parse_builds_one_tree_per_sentence_across_passages(monkeypatch):
    paths = sorted((RESOURCE_DIRECTORY / "sample" / "dev").glob("*.txt"))
    documents = [source.document for path in paths for source in typed.read(path)]
    monkeypatch.setattr("givenness.phrases.parse.MAX_PASSAGE_WORDS", 40)
    parse_documents(documents)
    for document in documents:
        words = document.words
        for sentence in document.sentences:
            indices = range(sentence.start, sentence.end)
            assert [words[i].deprel for i in indices if words[i].head not in indices] == ["root"]
            ancestors = set(indices)
            for _ in indices:
                ancestors = {words[index].head for index in ancestors} - {NO_HEAD}
            assert ancestors == set(), "a cycle"
        assert all(p.start <= p.head < p.end for p in describe_phrases(document).phrases)


def test_keep_syntax_retains_trees_but_predicts_entities():
    forms = ["China", "grew", "quickly"]
    words = [Word(form, True, "x", "X", "FW", "A=B", 0, "flat", "GOLD") for form in forms]
    words[0].head = NO_HEAD
    retained = Document("d", words, [Sentence(0, 3, tree="(X)")])
    replaced, untagged, gold = deepcopy(retained), deepcopy(retained), deepcopy(words)
    for word in untagged.words:
        word.upos = ""
    parse_documents([retained, untagged], keep_syntax=True)
    parse_documents([replaced])
    assert retained.words == [replace(w, ner=n) for w, n in zip(gold, ["GPE", "", ""], strict=True)]
    assert (untagged.words[0].upos, untagged.words[0].deprel) == ("PROPN", "flat")
    assert (replaced.words[0].deprel, replaced.words[1].lemma) == ("nsubj", "grow")
    assert (retained.sentences[0].tree, replaced.sentences[0].tree) == ("(X)", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I saw [the old roof of a van].", ("roof", "the", "definite", ["old"], ["nmod"])),
        ("I saw [Ann's dogs].", ("dog", "'s", "possessive", [], [])),
        ("I saw [her two dogs].", ("dog", "her", "possessive", ["two"], [])),
        (
            "I saw [those dogs that Ann feeds].",
            ("dog", "those", "demonstrative", [], ["acl:relcl"]),
        ),
        ("I saw [a cat and a dog].", ("cat", "a", "indefinite", [], ["conj"])),
        ("I drink [tap water].", ("water", "", "bare", ["tap"], [])),
        ("I saw [Peru].", ("peru", "", "name", [], [])),
        ("I saw [this].", ("this", "", "pronoun", [], [])),
        ("[Kim is a doctor].", ("doctor", "a", "clause", [], [])),
    ],
)
def test_describe_phrases_extracts_attributes(parse_text, text, expected):
    (p,) = describe_phrases(parse_text(text).document).phrases
    assert (p.head_lemma, p.determiner, p.form, p.premodifiers, p.postmodifiers) == expected


def test_head_of_non_constituent_span_is_its_noun():
    tagged = [("DET", 3, "det"), ("NOUN", 3, "compound"), ("NOUN", 3, "obj"), ("VERB", -1, "root")]
    words = [Word("w", upos=upos, head=head, deprel=deprel) for upos, head, deprel in tagged]
    document = Document("d", words, [Sentence(0, 4)], [MentionSpan(0, 3)])
    assert describe_phrases(document).phrases[0].head == 2
