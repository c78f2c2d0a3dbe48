"""Find the line or turn numbers in the margin of a transcript."""

import re
from itertools import pairwise

from givenness.corpora.document import Span

LINE_NUMBER = re.compile(r"^[ \t]*[(\[]?(\d{1,6})[.):\]]?(?=\s|$)", re.MULTILINE)


def find_line_numbers(text: str) -> list[Span]:
    """Return the character spans of line-initial numbers that count up.

    Gaps are allowed only if all numbers increase; otherwise some are speech.
    """
    matches = list(LINE_NUMBER.finditer(text.replace("\r", "\n")))
    numbers = [int(match[1]) for match in matches]
    if len(numbers) > 2 and all(a < b for a, b in pairwise(numbers)):
        return [match.span() for match in matches]
    spans, expected = [], None
    for index, (match, number) in enumerate(zip(matches, numbers, strict=True)):
        if number == expected or numbers[index + 1 : index + 2] == [number + 1]:
            spans.append(match.span())
            expected = number + 1
    return spans
