import pytest
from document_builder import build_document
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora.segmentation import passages
from givenness.corpora.segmentation.quotations import find_quotations


def list_quotations(*paragraphs):
    source, spans, start = "\n".join(paragraphs), [], 0
    for paragraph in paragraphs:
        spans.append(passages.Passage(start, start + len(paragraph)))
        start += len(paragraph) + 1
    document = passages.segment_passages("test", source, source, spans).document
    return [document.get_text(start, end) for start, end, _ in find_quotations(document)]


@pytest.mark.parametrize(
    ("paragraphs", "expected"),
    [
        (['I cut a 5" plank. "Good," she said.'], ['"Good,']),
        (["‘Wait,’ said the boys’ aunt."], ["‘Wait,"]),
        (["“He said ‘no,’ twice.” I left."], ["“He said ‘no,’ twice."]),
        (['"One. Two.', '"Three."', "Four."], ['"One. Two.', '"Three.']),
        (['He said "wait. I left. She said "go" too.'], ['"wait.', '"go']),
        (["Bo wrote:", "> Come. Now.", "I will."], ["> Come. Now."]),
        (["From: Bo", "To: Al", 'Say "hi". Bye.'], ['Say "hi". Bye.']),
    ],
)
def test_quotations_cover_quoted_words(paragraphs, expected):
    assert list_quotations(*paragraphs) == expected


@settings(derandomize=True, deadline=None)
@given(st.lists(st.lists(st.sampled_from([*"\"“”'‘’>,.a", "From/IN :"]), min_size=1), min_size=1))
def test_any_marks_give_ordered_nonempty_quotations(sentences):
    document = build_document(*map(" ".join, sentences))
    end = 0
    for quotation in find_quotations(document):
        assert end <= quotation.start < quotation.end <= len(document.words)
        end = quotation.end
