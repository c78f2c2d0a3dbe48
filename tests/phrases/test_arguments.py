import pytest
from document_builder import build_document

from givenness.phrases.attributes import compute_attributes


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "[Al/NNP/2/nsubj] gave/VBD/0/root [Bo/NNP/2/iobj] [tea/NN/2/obj]",
            [("A", "gave"), ("recipient", "gave"), ("O", "gave")],
        ),
        (
            "gave/VBD/0/root [tea/NN/1/obj] to/IN/4/case [Bo/NNP/1/obl]",
            [("O", "gave"), ("recipient", "gave")],
        ),
        (
            "[Al/NNP/2/nsubj] went/VBD/0/root to/IN/4/case [Oslo/NNP/2/obl]",
            [("S", "went"), ("none", None)],
        ),
        ("[Al/NNP/3/nsubj] is/VBZ/3/cop [boss/NN/0/root]", [("S", "is"), ("none", None)]),
        (
            "[Al/NNP/3/nsubj:pass] was/VBD/3/aux:pass given/VBN/0/root [tea/NN/3/obj]",
            [("S", "given"), ("O", "given")],
        ),
        ("tea/NN/0/root [Al/NNP/3/nsubj] made/VBD/1/acl:relcl", [("A", "made")]),
    ],
)
def test_argument_and_verb_follow_from_dependencies(sentence, expected):
    document = build_document(sentence, lemmas={"gave": "give"})
    spans = [(mention.start, mention.end) for mention in document.mentions]
    assert [
        (row.argument, None if row.verb is None else document.words[row.verb].form)
        for row in compute_attributes(document, spans)
    ] == expected
