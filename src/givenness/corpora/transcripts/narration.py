"""Distinguish the prose of an article from the turns of an interview that it contains."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

from givenness.corpora.segmentation.line_wrapping import Line
from givenness.corpora.transcripts.speaker_turns import DIALOGUE_WORDS
from givenness.corpora.transcripts.transcription_marks import LETTERS
from givenness.corpora.transcripts.turn_headers import TurnHeader

QUOTATION = re.compile(r'"[^"]*"|“[^“”]*”')
MIN_INTRODUCTION_WORDS = 5  # In paragraphs that end with a period, unlike titles and fields.
MIN_LONG_TURN_SHARE = 0.2  # Of turns with several paragraphs, for this to be the text's style.


@dataclass(slots=True)
class _Paragraph:
    line_index: int
    lines: list[str]

    def find_dialogue_words(self) -> set[str]:
        text = QUOTATION.sub(" ", " ".join(self.lines))
        return set(LETTERS.findall(text.lower())) & DIALOGUE_WORDS


def find_narration(lines: list[Line], headers: Mapping[int, TurnHeader]) -> list[int]:
    """Return the first line index of each paragraph after the first turn that has no speaker.

    Only a text that opens with prose has any. A paragraph counts as speech if it has a dialogue
    word, such as *I*, that this introduction lacks.
    """
    introduction, *turns = _group_paragraphs(lines, headers)
    prose = [
        line for p in introduction if p.lines[-1].rstrip("\"'”’)").endswith(".") for line in p.lines
    ]
    speaker_count = len({header.name for header in headers.values()})
    if len(" ".join(prose).split()) < MIN_INTRODUCTION_WORDS or speaker_count < 2:
        return []
    narrator_words = {word for p in introduction for word in p.find_dialogue_words()}

    def is_speech(paragraph: _Paragraph) -> bool:
        return not paragraph.find_dialogue_words() <= narrator_words

    *inner_runs, ending = [turn[1:] for turn in turns]
    inner_runs = [run for run in inner_runs if run]
    are_frequent = len(inner_runs) >= max(2, MIN_LONG_TURN_SHARE * len(turns))
    if are_frequent or any(is_speech(run[0]) for run in inner_runs):
        inner_runs = []  # They are further paragraphs of their turns.
    # The last turn ends where its speech outnumbers its other paragraphs the most.
    scores = list(accumulate((1 if is_speech(p) else -1 for p in ending), initial=0))
    runs = [*inner_runs, ending[scores.index(max(scores)) :]]
    return [paragraph.line_index for run in runs for paragraph in run]


def _group_paragraphs(
    lines: list[Line], headers: Mapping[int, TurnHeader]
) -> list[list[_Paragraph]]:
    """Return the paragraphs before the first header, and then those of each turn."""
    sections: list[list[_Paragraph]] = [[]]
    for index, line in enumerate(lines):
        if header := headers.get(index):
            sections.append([])
            if not header.has_speech:
                continue
        if line.is_continuation and sections[-1]:
            sections[-1][-1].lines.append(line.text)
        else:
            sections[-1].append(_Paragraph(index, [line.text]))
    return sections
