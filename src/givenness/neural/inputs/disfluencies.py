"""Finds the words that a speaker abandons and then says again."""

import numpy as np

MAX_REPEATED_WORDS = 6

_FILLERS = frozenset(["um", "uh", "er", "erm", "ah", "eh", "hm", "mm", "uhm"])
_PAUSE_MARKS = frozenset([",", "-", "--", "—", "–", "...", "…"])
# As in *gave her her key* and *said that that was all*.
_GRAMMATICAL_DOUBLES = frozenset(["her", "that"])


def find_repeated_words(lowercase_forms: list[str], sentence: np.ndarray) -> np.ndarray:
    """Return whether each word is in the first of two copies that only a hesitation separates.

    With only a comma between them, the repetition is as often rhetorical.
    """
    is_repeated = np.zeros(len(lowercase_forms), bool)
    indices = [
        index
        for index, form in enumerate(lowercase_forms)
        if form not in _FILLERS and form not in _PAUSE_MARKS
    ]
    forms, latest_positions = [lowercase_forms[index] for index in indices], dict[str, int]()
    for position, form in enumerate(forms):
        first = latest_positions.get(form, -MAX_REPEATED_WORDS - 1)
        latest_positions[form] = position
        if (length := position - first) > MAX_REPEATED_WORDS:
            continue
        start, end = indices[first], indices[position]
        if (
            forms[first:position] == forms[position : position + length]
            and sentence[start] == sentence[indices[position + length - 1]]
            and lowercase_forms[indices[position - 1] + 1 : end] != [","]
            and not form[0].isdigit()
            and not (end == start + 1 and form in _GRAMMATICAL_DOUBLES)
        ):
            is_repeated[start:end] = True
    return is_repeated
