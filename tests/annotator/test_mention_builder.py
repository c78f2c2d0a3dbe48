from document_builder import build_document
from hypothesis import given, settings
from hypothesis import strategies as st
from toy_predictor import ToyPredictor

import givenness
from givenness.annotator.labelling import label_texts
from givenness.annotator.mention_builder import MentionBuilder
from givenness.corpora.input.parsing import parse_turns
from givenness.corpora.source_text import detokenize_document


def list_values(mentions, *columns):
    return [tuple(getattr(mention, column) for column in columns) for mention in mentions]


def test_chain_positions_and_antecedent_distances():
    result = givenness.annotate("Ann saw Bo. It rained. Bo saw Bo.")
    columns = "chain_position", "antecedent_distance_sentences", "antecedent_distance_words"
    mentions = [mention for mention in result if mention.text == "Bo"]
    assert list_values(mentions, *columns) == [(1, None, None), (2, 2, 5), (3, 0, 2)]


def test_persistence_counts_mentions_in_next_ten_sentences():
    result = givenness.annotate("I saw Bo with Bo. Bo left. " + "It rained. " * 9 + "Bo came.")
    mentions = [mention for mention in result if mention.text == "Bo"]
    expected = [(1, None), (1, "object"), (1, "object"), (0, "subject")]
    assert list_values(mentions, "persistence", "antecedent_role") == expected


def test_word_count_leaves_out_punctuation():
    document = build_document(
        "a/DT/4/det big/JJ/4/amod ,/,/4/punct dog/NN/0/root", mentions=[(0, 4)]
    )
    (result,) = label_texts([detokenize_document(document)], ToyPredictor(), use_gold_spans=True)
    assert result.mentions[0].word_count == 3


def test_attributes_come_from_the_model_for_raw_text():
    result = givenness.annotate("I saw a flat and the door.")
    columns = "head", "head_text", "person", "role", "bridging", "p_anchor"
    assert list_values(result, *columns) == [
        (0, "I", 1, "subject", False, None),
        (3, "flat", 3, "object", False, None),
        (6, "door", 3, "object", True, 0.55),
    ]


def test_attributes_come_from_the_syntax_of_the_input():
    sentence = "Here/RB/2/advmod sat/VBD/0/root the/DT/4/det man/NN/2/nsubj himself/PRP/4/nmod"
    text = detokenize_document(build_document(sentence, mentions=[(2, 5)]))
    (result,) = label_texts([text], ToyPredictor(), use_gold_spans=True)
    assert list_values(result.mentions, "head_text", "form", "role", "phrase_function") == [
        ("man", "definite", "subject", "none")
    ]


TEXTS = ["I saw a flat.", "The door? Ann knows.", "[laughs]", "", "Bo: I liked the flat"]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(["Ann", "Bo"]), st.sampled_from(TEXTS))))
def test_building_in_parts_equals_building_at_once(turns):
    text = parse_turns(turns, "talk")
    ((_, predictions),) = ToyPredictor().predict([text.document])
    builder, mentions, start = MentionBuilder(), [], 0
    for turn in turns:
        part = parse_turns([turn], "talk")
        end = start + len(part.document.words)
        mentions += builder.build_mentions(part, [p for p in predictions if start <= p.start < end])
        start = end
    assert mentions == MentionBuilder().build_mentions(text, predictions)
