import numpy as np
import pytest
from document_builder import build_document

from givenness.neural.inputs.candidates import select_candidates
from givenness.neural.inputs.mention_arrays import build_mention_table
from givenness.neural.inputs.word_table import MAX_WORD_DISTANCE, build_word_table


@pytest.mark.parametrize(
    ("word", "gap", "is_candidate"),
    [("ferry", MAX_WORD_DISTANCE - 100, True), ("ferry", 20_000, False), ("Okonkwo", 20_000, True)],
)
def test_only_names_are_candidates_at_any_distance(word, gap, is_candidate):
    document = build_document(" ".join([word, *(f"w{n}" for n in range(gap)), word]))
    starts = np.r_[0 : gap + 1 : 5, gap + 1]
    spans = np.column_stack([starts, starts + 1])
    mentions = build_mention_table(build_word_table(document), spans, starts)
    assert (0 in select_candidates(mentions)[-1]) == is_candidate
