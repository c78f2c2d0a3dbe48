"""Finds the author and the recipient of each e-mail message inside a text."""

from collections.abc import Iterator
from itertools import takewhile

import numpy as np

from givenness.neural.decoding.constraints import MentionTraits
from givenness.neural.inputs.mention_arrays import MentionArrays
from givenness.neural.inputs.word_table import WordTable

MAX_HEADER_WORDS = 100


def find_message_participants(
    words: WordTable, mentions: MentionArrays, traits: list[MentionTraits]
) -> Iterator[tuple[slice, int | None, int | None]]:
    """Yield the rows of each message, then those that name its author and its recipient.

    They stand after `From:` and `To:`, or before `wrote:`. Lines after `>` were written to the
    author of the message that quotes them.
    """
    forms, starts = words.lowercase_forms, mentions.start
    authors: dict[int, int | None] = {}  # By the number of `>`.
    recipient, previous_end = None, 0
    for start, end, is_message in words.quotations:
        if not is_message:
            continue
        depth = len(list(takewhile(">".__eq__, forms[start:end])))
        header = range(*starts.searchsorted([start - MAX_HEADER_WORDS, start]))
        names = [row for row in header if traits[row].people or traits[row].p_person > 0.5]
        if depth and "wrote" in forms[max(start - 3, 0) : start]:
            is_in_line = mentions.sentence[names] == words.sentence[start - 1]
            candidates = np.array(names, int)[is_in_line].tolist()
            authors[depth] = max(candidates, key=lambda r: bool(traits[r].people), default=None)
        elif not depth:
            fields = {
                tuple(forms[starts[row] - 2 : starts[row]]): row
                for row in names
                if starts[row] >= previous_end
            }
            if ("from", ":") in fields:
                authors[0], recipient = fields["from", ":"], fields.get(("to", ":"))
        previous_end = end
        rows = slice(*starts.searchsorted([start, end]).tolist())
        yield rows, authors.get(depth), authors.get(depth - 1) if depth else recipient
