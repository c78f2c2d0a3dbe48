"""Finds reported speech, in which *I* and *you* need not be the participants."""

import numpy as np

from givenness.wordlists import word_list

_QUOTATIVES = word_list("neural_quotatives")
_QUOTATIVES_BEFORE_COMMA = frozenset(["go", "goes", "went", "think", "thinking", "thought"])
_FORMS_OF_BE = frozenset(["am", "'m", "is", "'s", "are", "'re", "was", "were", "be", "just", "all"])


def find_reported_speech(lowercase_forms: list[str], sentence: np.ndarray) -> np.ndarray:
    """Return whether each word follows a quotative, such as *said* or *was like*, in a sentence."""
    is_reported = np.zeros(len(lowercase_forms), bool)
    padded = ["", *lowercase_forms, ""]
    for index, (before, form, after) in enumerate(
        zip(padded, padded[1:], padded[2:], strict=False)
    ):
        if (
            (form in _QUOTATIVES and after not in ("that", "if", "whether"))
            or (form == "like" and before in _FORMS_OF_BE)
            or (after == "," and form in _QUOTATIVES_BEFORE_COMMA)
        ):
            is_reported[index : sentence.searchsorted(sentence[index], "right")] = True
    return is_reported
