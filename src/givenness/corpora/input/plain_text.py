"""Segment plain text, which may be prose or a transcript."""

from collections.abc import Collection
from dataclasses import dataclass, field
from itertools import pairwise

from givenness.corpora.input_summary import InputSummary
from givenness.corpora.segmentation.line_wrapping import Line, find_lines, has_punctuation
from givenness.corpora.segmentation.masking import (
    MASK,
    blank_spans,
    mask_emphasis,
    mask_front_matter,
)
from givenness.corpora.segmentation.passages import Passage, segment_passages
from givenness.corpora.source_text import Cue, SourceText
from givenness.corpora.transcripts.line_numbers import find_line_numbers
from givenness.corpora.transcripts.narration import find_narration
from givenness.corpora.transcripts.notices import find_notices
from givenness.corpora.transcripts.speaker_turns import find_turn_headers
from givenness.corpora.transcripts.timestamps import BARE_TIME, parse_timestamp
from givenness.corpora.transcripts.transcription_marks import CLOSING_TAG, mask_transcription_marks
from givenness.corpora.transcripts.turn_headers import MASKED_SPACE, TurnHeader, match_prefix
from givenness.corpora.transcripts.utterances import continues_sentence

MIN_TIMED_LINE_SHARE = 1 / 3  # For a transcript that has timestamps but no speakers.

type TableTurns = dict[int, tuple[str, str]]  # The speaker and timestamp, by a line's offset.


@dataclass(slots=True)
class _Layout:
    """The lines of a text, with the turn headers among them."""

    text: str
    lines: list[Line]
    raw_lines: list[str]  # With their original length and whitespace.
    headers: dict[int, TurnHeader]
    summary: InputSummary = field(default_factory=InputSummary)
    is_numbered: bool = False


def segment_text(
    source: str,
    doc: str,
    transcript: bool | None = None,
    speakers: Collection[str] = (),
    masked: str | None = None,
    table_turns: TableTurns | None = None,
) -> SourceText:
    """Split `source` into words and sentences, leaving out speaker labels, times and markup.

    `transcript` says whether `source` has speaker labels; None infers it. `speakers` lists the
    labels. `masked` is `source` with the markup of its format already masked, and
    `table_turns` has the labels that were masked with it.
    """
    summary = InputSummary()
    body = mask_front_matter(source) if masked is None else masked
    summary.add_skipped(
        "front matter" if masked is None else "markup", source, body.replace(MASK, "")
    )
    masked = mask_emphasis(body)
    if transcript is False:
        layout = _Layout(masked, find_lines(masked), [], {})
    else:
        layout = _infer_layout(masked, bool(transcript), speakers, table_turns or {})
    prefixes = [match_prefix(line) for line in layout.raw_lines]
    timed_count = sum(bool(prefix["time"]) for prefix in prefixes)
    is_timed = timed_count >= max(2, MIN_TIMED_LINE_SHARE * len(prefixes))
    if not layout.headers and not is_timed:
        text = segment_passages(doc, source, masked, _group_paragraphs(layout.lines))
        text.summary = summary
        return text
    label_spans, timestamps = [], []
    for index, (line, prefix) in enumerate(zip(layout.lines, prefixes, strict=True)):
        header = layout.headers.get(index)
        time = prefix["time"] or ""
        if not is_timed and BARE_TIME.fullmatch(time) and line.text != time:
            time = ""  # It is spoken, as in `10:30 suits me`.
        label_length = header.end if header else prefix.end() if time else 0
        label_spans.append((line.start, line.start + label_length))
        timestamps.append(header.timestamp if header else time)
    body = blank_spans(layout.text, label_spans)
    turns = blank_spans(body, find_notices(source, layout.lines, layout.headers, timestamps))
    speech = mask_transcription_marks(turns, set(CLOSING_TAG.findall(turns)))
    summary.update(layout.summary)
    summary.add_skipped("notices", body, turns)
    summary.add_skipped("marks", turns.replace(MASK, ""), speech.replace(MASK, ""))
    may_be_article = not (transcript or layout.is_numbered or any(timestamps))
    narration = find_narration(layout.lines, layout.headers) if may_be_article else []
    if table_turns and len(table_turns) >= len(layout.headers):
        narration = [index for index in range(len(layout.lines)) if index not in layout.headers]
    elif narration:
        summary.choices.append(
            f"paragraphs of an article's prose: {len(narration)} "
            "(--input-format transcript gives them to the preceding speaker)"
        )
    passages = _group_turns(layout, speech, timestamps, set(narration))
    text = segment_passages(doc, source, speech, passages, _build_cues(layout, timestamps))
    text.summary = summary
    return text


def _infer_layout(
    text: str, is_transcript: bool, speakers: Collection[str], table_turns: TableTurns
) -> _Layout:
    """Try the text with and without its line numbers, and keep the reading with more turns."""
    layout = _find_headers(text, is_transcript, speakers)
    for index, line in enumerate(layout.lines):
        if line.start in table_turns:
            speaker, timestamp = table_turns[line.start]
            layout.headers[index] = TurnHeader(index, "tab", speaker, 0, True, timestamp)
    if number_spans := find_line_numbers(text):
        numbered = _find_headers(blank_spans(text, number_spans), is_transcript, speakers)
        names = [header.name for header in numbered.headers.values()]
        is_list = len(set(names)) == len(names) and text[number_spans[0][1] - 1] in ".)"
        # `12<tab>Ann<tab>…` also parses as a turn of the speaker `12`.
        named_count = sum(not h.name[:1].isdecimal() for h in layout.headers.values())
        if len(names) >= max(named_count + 1, len(layout.headers)) and (speakers or not is_list):
            numbered.is_numbered = True
            return numbered
    return layout


def _find_headers(text: str, is_transcript: bool, speakers: Collection[str]) -> _Layout:
    lines, summary = find_lines(text), InputSummary()
    spaced = text.translate({ord(MASK): MASKED_SPACE, 0xA0: " "}) if not text.isascii() else text
    raw_lines = [spaced[line.start : line.end] for line in lines]
    continuations = [line.is_continuation for line in lines]
    headers = find_turn_headers(raw_lines, continuations, summary, speakers, is_transcript)
    return _Layout(text, lines, raw_lines, headers, summary)


def _group_paragraphs(lines: list[Line]) -> list[Passage]:
    passages: list[Passage] = []
    for line in lines:
        if line.is_continuation:
            passages[-1].end = line.end
        else:
            passages.append(Passage(line.start, line.end))
    return passages


def _group_turns(
    layout: _Layout, speech: str, timestamps: list[str], narration: set[int]
) -> list[Passage]:
    """Group the lines into passages. A turn lasts until the next header or line of `narration`."""
    is_punctuated = has_punctuation(speech)
    passages: list[Passage] = []
    speaker, previous_text, follows_timestamp = "", "", False
    for index, line in enumerate(layout.lines):
        follows_timestamp |= bool(timestamps[index])
        if header := layout.headers.get(index):
            # A header with a time may repeat the speaker in the middle of a sentence.
            if header.name != speaker or not follows_timestamp:
                previous_text = ""
            speaker = header.name
        elif index in narration:
            speaker = ""
        if not (text := " ".join(speech[line.start : line.end].replace(MASK, "").split())):
            continue
        if previous_text and (follows_timestamp or layout.is_numbered):
            is_continuation = continues_sentence(previous_text, text, is_punctuated)
        else:
            is_continuation = bool(previous_text) and line.is_continuation
        if is_continuation:
            passages[-1].end = line.end
        else:
            passages.append(Passage(line.start, line.end, speaker))
        previous_text, follows_timestamp = text, False
    return passages


def _build_cues(layout: _Layout, timestamps: list[str]) -> list[Cue]:
    """A timestamp applies until the next one, which is also its end unless it states one."""
    cues = [
        Cue(line.start, len(layout.text), *parse_timestamp(timestamp))
        for line, timestamp in zip(layout.lines, timestamps, strict=True)
        if timestamp
    ]
    for cue, next_cue in pairwise(cues):
        cue.end = next_cue.start
        if cue.end_time is None and (next_cue.start_time or 0) >= (cue.start_time or 0):
            cue.end_time = next_cue.start_time
    return [cue for cue in cues if cue.start_time is not None]
