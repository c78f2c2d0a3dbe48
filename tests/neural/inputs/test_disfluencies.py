import pytest
from document_builder import build_document

from givenness.neural.inputs.disfluencies import find_repeated_words
from givenness.neural.inputs.word_table import build_word_table


@pytest.mark.parametrize(
    ("sentences", "expected"),
    [
        (["My knee , uh , my knee hurts"], "My knee , uh ,"),
        (["I I I fell"], "I I"),
        (["we went – we went home"], "we went –"),
        (["I fixed it , it works"], ""),
        (["we gave her her key"], ""),
        (["the scores are 2 2 3"], ""),
        (["Ann: the bus", "Bo: the bus"], ""),
        (["my knee , uh , my hip"], ""),
    ],
)
def test_first_copy_of_disfluent_repetition_is_found(sentences, expected):
    words = build_word_table(build_document(*sentences))
    is_repeated = find_repeated_words(words.lowercase_forms, words.sentence)
    assert [words.forms[index] for index in is_repeated.nonzero()[0]] == expected.split()
