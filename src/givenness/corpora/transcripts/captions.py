"""Convert WebVTT and SubRip captions into utterances."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record, Utterance
from givenness.corpora.segmentation.masking import INVISIBLE
from givenness.corpora.transcripts.timestamps import parse_seconds
from givenness.corpora.transcripts.utterances import MIN_MEETING_LABEL_SHARE
from givenness.errors import InputError
from givenness.files import split_lines

_TIME = r"((?:\d{1,3}:)?\d{1,2}:\d\d?(?:[.,]\d{1,9})?)"
TIMINGS = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}(?!\S)")
DAMAGED_TIMINGS = re.compile(
    r"\S{0,40}\s*-->\s*\d|\d\S{0,40}\s*-->|\d\d?:\d\d:[\d.,]++\W+\d+:\d\d:"
)
METADATA = re.compile(r"(?:WEBVTT|NOTE|STYLE|REGION)(?!\S)")
VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
# Only the formats' own tags: `<NAME>` is a placeholder for words.
TAG = re.compile(
    r"</?(?i:[bciuv]|font|lang|rt|ruby|span)(?:[.\s][^<>]*)?>|<\d[\d:.]*>|\{\\[^{}]*\}"
)
# Not a colour for a whole line, which marks its speaker.
HIGHLIGHT = re.compile(r"<u>|[^\s>] <(?:b>|font)|</(?:b|font)> [^\s<]")
SPEAKER_CHANGE = re.compile(r"(?:>>+|[-–—](?!-))\s*")
MAX_GAP_SECONDS = 0.05  # Between cues that show the same words without a break.


@dataclass(slots=True)
class _Caption:
    start_time: float
    end_time: float
    lines: list[str] = field(default_factory=list)  # With tags, and with blank lines.

    def strip_tags(self) -> list[str]:
        return [" ".join(INVISIBLE.sub("", TAG.sub("", line)).split()) for line in self.lines]


def read_captions(file: InputFile, format_name: str) -> Iterator[Record]:
    """Yield the one record of `file`. `format_name` is `vtt` or `srt`."""
    captions, summary = _parse_captions(file, format_name == "vtt"), InputSummary()
    all_text = " ".join(line for caption in captions for line in caption.strip_tags())
    captions = _drop_rolled_lines(_merge_highlights(captions))
    kept_text = " ".join(line for caption in captions for line in caption.strip_tags())
    summary.add_skipped("repeated lines", all_text, kept_text)
    utterances: list[Utterance] = []
    for caption in captions:
        utterances += _split_caption(caption, utterances[-1].speaker if utterances else "")
    voice_count = sum(any(map(VOICE.search, caption.lines)) for caption in captions)
    if voice_count >= MIN_MEETING_LABEL_SHARE * len(captions):
        utterances = [replace(utterance, is_caption=False) for utterance in utterances]
    yield Record(file.doc, format_name, utterances, file.origin, summary=summary)


def _parse_captions(file: InputFile, is_vtt: bool) -> list[_Caption]:
    lines = ["", *split_lines(file.read_text().rstrip()), ""]
    captions: list[_Caption] = []
    block: list[str] | None = None  # The list that receives the current line.
    for number in range(1, len(lines) - 1):
        previous, line, following = lines[number - 1], lines[number].strip(), lines[number + 1]
        is_index = line.isdecimal() and not previous
        is_id = line.isdecimal() or (is_vtt and not previous.strip())
        if match := TIMINGS.match(line):
            captions.append(
                _Caption(parse_seconds(match[1]) or 0.0, parse_seconds(match[2]) or 0.0)
            )
            block = captions[-1].lines
        elif is_vtt and not (previous and block is not None) and METADATA.match(line):
            block = []
        elif is_index or (is_id and TIMINGS.match(following)):
            block = None
        elif DAMAGED_TIMINGS.match(line) or (line and block is None):
            cause = f"expected timings such as 00:01:02.000 --> 00:01:04.500, got '{line[:50]}'"
            raise InputError(file.origin, number, cause)
        elif block is not None and lines[number]:
            block.append(line)
    return captions


def _merge_highlights(captions: list[_Caption]) -> list[_Caption]:
    """Merge consecutive copies of a caption that each highlight another word."""
    merged: list[_Caption] = []
    seen: list[list[str]] = []
    for caption in captions:
        plain_lines = caption.strip_tags()
        if (
            merged
            and caption.start_time - merged[-1].end_time <= MAX_GAP_SECONDS
            and plain_lines == merged[-1].strip_tags()
            and HIGHLIGHT.search(" ".join(seen[-1] + caption.lines))
            and caption.lines not in (seen[-1:] if caption.lines == plain_lines else seen[-100:])
        ):
            merged[-1].end_time = caption.end_time
        else:
            merged.append(caption)
            seen = []
        seen.append(caption.lines)
    return merged


def _drop_rolled_lines(captions: list[_Caption]) -> list[_Caption]:
    """If captions scroll, as automatic ones do, drop the lines that stay from the previous one."""
    counts = []
    for previous, caption in pairwise(captions):
        shown, lines = list(filter(None, previous.strip_tags())), caption.strip_tags()
        sizes = range(1, min(max(2, len(lines)), 5))
        counts.append(max((size for size in sizes if shown[-size:] == lines[:size]), default=0))
    has_new_line = any(0 < n < len(c.lines) for n, c in zip(counts, captions[1:], strict=True))
    if has_new_line and 2 * sum(map(bool, counts)) >= len(counts):
        for count, (previous, caption) in zip(counts, pairwise(captions), strict=True):
            del caption.lines[:count]
            if not any(caption.lines):
                previous.end_time = caption.end_time
    return captions


def _split_caption(caption: _Caption, speaker: str) -> Iterator[Utterance]:
    """Yield an utterance for each line and voice. A speaker lasts until the next voice."""
    times, is_continuation = (caption.start_time, caption.end_time), None
    for line in caption.lines:
        first, *voices = VOICE.split(line)
        for voice, content in [(None, first), *zip(voices[::2], voices[1::2], strict=True)]:
            if voice is not None:
                speaker, is_continuation = html.unescape(voice).strip(), None
            text = html.unescape(TAG.sub("", content)).strip()
            if change := SPEAKER_CHANGE.match(text):
                text, is_continuation = text[change.end() :], False
            if text:
                yield Utterance(text, speaker, *times, is_continuation, is_caption=True)
                is_continuation = True
