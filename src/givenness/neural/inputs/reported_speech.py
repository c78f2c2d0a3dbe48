"""Finds quoted and reported speech, in which *I* and *you* need not be the participants."""

import numpy as np

from givenness.wordlists import word_list

MAX_QUOTATION_WORDS = 300

_QUOTATIVES = word_list("neural_quotatives")
_QUOTATIVES_BEFORE_COMMA = frozenset(["go", "goes", "went", "think", "thinking", "thought"])
_FORMS_OF_BE = frozenset(["am", "'m", "is", "'s", "are", "'re", "was", "were", "be", "just", "all"])
_CLAUSE_PUNCTUATION = frozenset([",", ":", ".", "!", "?", "...", "…", "—"])


def number_quotations(forms: list[str], sentence: np.ndarray, turn: np.ndarray) -> np.ndarray:
    """Return the number of the quotation that contains each word, from 1; 0 outside quotations.

    `forms` have straight quotation marks. `sentence` and `turn` hold an index for each word.
    """
    numbers, count = np.zeros(len(forms), np.int32), 0
    start: int | None = None

    def close_quotation(first: int, last: int | None = None) -> int:
        """An unmatched mark, such as an inch sign, only quotes the rest of its sentence."""
        numbers[first : last or sentence.searchsorted(sentence[first], "right")] = count + 1
        return count + 1

    for index, form in enumerate(forms):
        if form != '"' and form != "'":
            continue
        is_initial = index == 0 or sentence[index - 1] != sentence[index]
        is_final = index + 1 == len(forms) or sentence[index + 1] != sentence[index]
        # A single mark elsewhere is an apostrophe.
        if form == "'" and not is_initial and forms[index - 1] not in _CLAUSE_PUNCTUATION:
            continue
        if start is not None and (
            index - start > MAX_QUOTATION_WORDS or turn[index] != turn[start]
        ):
            count, start = close_quotation(start), None
        if start is None:
            start = None if is_final else index
        elif form == forms[start]:
            count = close_quotation(start, index)
            # Each paragraph of a long quotation repeats the opening mark.
            start = index if is_initial and not is_final else None
    if start is not None:
        close_quotation(start)
    return numbers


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
