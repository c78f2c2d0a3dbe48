import textwrap

import pytest
from document_builder import list_sentences
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora.input.plain_text import segment_text

PARAGRAPH = (
    "Mr. Okafor, a well-known part-time writer, flew to the U.S. on 3 May. He met Dr. J. Lind "
    "in New York for two reasons: money and fame. “Why now?” Lind asked. Okafor said: the rent "
    "was 1,200.50 dollars, and I couldn't pay it. The talks ended at 5 p.m. Nobody left happy."
)


def split_sentences(source):
    return [text for _, text in list_sentences(segment_text(source, "a").document)]


def test_sentences_end_at_punctuation_but_not_at_abbreviations():
    first_words = [text.split()[0] for text in split_sentences(PARAGRAPH)]
    assert first_words == ["Mr.", "He", "“Why", "Okafor", "The", "Nobody"]


def test_uppercase_text_has_the_same_words_and_sentences():
    expected, actual = (segment_text(s, "a") for s in (PARAGRAPH, PARAGRAPH.upper()))
    assert actual.offsets == expected.offsets
    assert actual.document.sentences == expected.document.sentences


@pytest.mark.parametrize("newline", ["\n", "\r\n", "  \n  "])
def test_wrapping_does_not_change_the_document(newline):
    expected = segment_text(PARAGRAPH, "a").document
    for width in range(20, 140):
        wrapped = newline.join(textwrap.wrap(PARAGRAPH, width))
        assert segment_text(wrapped, "a").document == expected, width


def test_wrapping_does_not_change_uppercase_text():
    for width in range(40, 140):
        wrapped = textwrap.fill(PARAGRAPH.upper(), width)
        assert split_sentences(wrapped) == split_sentences(PARAGRAPH.upper()), width


@pytest.mark.parametrize(
    "lines",
    [
        ["Flood in Leeds", "Water rose through the night and closed the roads."],
        ["Council approves the new budget for next year", "The vote was close."],
        ["# Flood", "water rose."],
        ["I went home", "A dog barked", "Sam slept"],
        ["so i went to the store", "yeah", "and the guy was nice", "was he"],
        ["We need:", "- eggs", "- flour and", "1. Mix them."],
        ["it rained.", "we left."],
    ],
)
def test_hard_line_break_ends_a_sentence(lines):
    assert split_sentences("\n".join(lines)) == lines


def test_sentence_length_is_not_limited():
    assert len(split_sentences("and then we went on " * 400)) == 1


def test_prose_keeps_its_brackets():
    assert split_sentences("The crowd [laughter] left (a pause).") == [
        "The crowd [laughter] left (a pause)."
    ]


FRAGMENTS = [
    "Ann: ",
    "Bo:",
    "[0:01] ",
    "1 ",
    "2 ",
    "<x/>",
    "(.)",
    "we",
    "-\n",
    "\t",
    "_",
    "**",
    "Q. ",
]
SOURCES = st.one_of(
    st.text(),
    st.text("aA1 \n\r.:-'\"[]?…\ufeff\u200d😀"),
    st.lists(st.sampled_from([*FRAGMENTS, "\n", "\n", " ", "."])).map("".join),
)


@settings(derandomize=True, deadline=None, max_examples=500)
@given(SOURCES, st.sampled_from([None, False, True]))
def test_sentences_partition_the_words_in_source_order(source, transcript):
    text = segment_text(source, "a", transcript)
    document = text.document
    assert all(word.form for word in document.words)
    boundaries = [offset for span in text.offsets for offset in span]
    assert boundaries == sorted(boundaries) and len(text.offsets) == len(document.words)
    indices = [index for s in document.sentences for index in range(s.start, s.end)]
    assert indices == list(range(len(document.words)))
    assert all(sentence.end > sentence.start for sentence in document.sentences)
    if transcript is False:
        covered = "".join(source[start:end] for start, end in text.offsets)
        assert list(filter(str.isalnum, covered)) == list(filter(str.isalnum, source))


def test_run_of_a_symbol_is_one_word_and_format_characters_are_none():
    words = segment_text(f"{'>' * 5000} \u2068Bo\u2069 left\u200d.", "a").document.words
    assert [word.form for word in words] == [">" * 5000, "Bo", "left", "."]
