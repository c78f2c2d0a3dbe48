"""The network is replaced by one that links every mention to the one before it."""

import numpy as np
import pytest
from document_builder import build_annotated

from givenness.neural.decoding.entity_resolver import EntityResolver, LinkEvidence
from givenness.neural.inputs.mention_arrays import build_mention_table
from givenness.neural.inputs.word_table import build_word_table
from givenness.neural.outputs import TASK_LABELS


def resolve_chains(paragraphs, p_new):
    """Return the predicted and the expected entity of each mention, as the index of its first."""
    annotated = build_annotated(*paragraphs)
    for sentence in annotated.document.sentences:
        sentence.starts_paragraph = True
    words = build_word_table(annotated.document)
    spans = np.array([(row.start, row.end) for row in annotated.annotations])
    labels = {"entity_type": "person", "form": "name", "role": "subject"}
    evidence = LinkEvidence(
        words,
        build_mention_table(words, spans, spans[:, 0]),
        first_sentence=0,
        p_new=[p_new] * len(spans),
        antecedents=[[row - 1] for row in range(len(spans))],
        weights=[[1.0]] * len(spans),
        distributions={
            task: np.tile(np.equal(TASK_LABELS[task], label), (len(spans), 1)).astype(float)
            for task, label in labels.items()
        },
    )
    expected = [row.entity for row in annotated.annotations]
    predicted = [decision.entity for decision in EntityResolver().resolve_mentions(evidence)]
    return predicted, list(map(expected.index, expected))


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["[Vera Lund|v] left .", "[Otto|o] left .", "[Lund|v] ran .", "[Otto|o] ran ."],
        ["[Mr. Lund|m] left .", "[Mrs. Lund|f] left .", "[She|f] ran .", "[Mr. Lund|m] ran ."],
        ["[Vera Hale|v] left .", "[She|v] ran .", "[It|i] was true ."],
        ["Uma: [I|u] left .", "Uma: [Mine|m] broke ."],
        ["Uma: [I|u] met a friend of [mine|u] ."],
    ],
)
def test_what_is_known_of_entity_overrules_likely_link(paragraphs):
    predicted, expected = resolve_chains(paragraphs, p_new=0.1)
    assert predicted == expected


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["[The ship|s] sailed .", "[It|s] was old .", "[She|s] sank ."],
        ["[Vera|v] left .", "[She|v] ran .", "[They|v] won ."],
        ["[Vera Hale|v] left .", "[She|v] married .", "[Vera Lund|v] returned ."],
        ["[Otto Lund|o] , alias [Max Falk|o] , left .", "[Falk|o] ran ."],
    ],
)
def test_certain_link_overrules_unusual_pronoun_or_new_name(paragraphs):
    predicted, expected = resolve_chains(paragraphs, p_new=0.001)
    assert predicted == expected


@pytest.mark.parametrize(
    "paragraphs",
    [
        ["[Margaret Lund|m] left .", "[Otto|o] ran .", "[Peggy|m] won .", "[Ms. Lund|m] smiled ."],
        ["[Vera Lund|v] met [Vera Hale|h] .", "[Vera|unclear] ran ."],
        [
            '" [I|v] am late , " said [Vera|v] .',
            '" [You|v] always are , " said [Otto|o] .',
            '" [I|v] overslept . "',
            '" [I|o] rang [you|v] twice . "',
        ],
        ['" [I|n] am late , " [I|n] said .', '" [You|n] are , " said [Otto|o] .', "[I|n] ran ."],
        ["[I|n] can .", "On Monday , [Otto Lund|o] wrote :", "> Can [you|n] help [me|o] ?"],
        [
            *("From/IN : [Vera Hale|v]", "To/IN : [Otto Lund|o]", "[I|v] can help [you|o] ."),
            *("From/IN : [Otto Lund|o]", "To/IN : [Vera Hale|v]", "Can [you|v] help [me|o] ?"),
        ],
    ],
)
def test_names_and_speakers_join_mentions_that_network_calls_new(paragraphs):
    predicted, expected = resolve_chains(paragraphs, p_new=0.9)
    assert predicted == expected
