from result_helpers import label_spans

import givenness


def test_crossing_mention_is_rendered_in_two_parts():
    result = label_spans("the dog of Ann bit", [(0, 2), (1, 4)])
    assert repr(result) == "[the [dog|new]|new][ of Ann|new] bit"


def test_line_break_inside_sentence_becomes_space():
    result = givenness.annotate("Ann saw the\ndog.\n\nok")
    assert repr(result) == "[Ann|new] saw [the dog|med/part].\n\nok"
