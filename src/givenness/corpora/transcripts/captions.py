"""Convert WebVTT and SubRip captions into utterances."""

import html
import re
from collections.abc import Iterator
from typing import Any

from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.errors import InputError
from givenness.files import split_lines

VOICE = re.compile(r"<v(?:\.[^\s<>]*)?\s+([^<>]*)>")
TAG = re.compile(r"<(?=\S)[^<>]*>")  # Not the text between the signs of `5 < 6 and 7 > 3`.
WORD_TIMESTAMP = re.compile(r"<\d[\d:.]+><c>")
SPEAKER_CHANGE = re.compile(r"(?:>>+|[-–—](?!-))\s*")
TIMINGS = re.compile(r"[\d:.,]+\s*-->")


def read_captions(file: InputFile, format_name: str) -> Iterator[Record]:
    """Yield the one record of `file`. `format_name` is `vtt` or `srt`."""
    from webvtt import WebVTT, errors

    text = "\n".join(line.strip() for line in split_lines(file.read_text()))
    is_rolling = bool(WORD_TIMESTAMP.search(text))
    if is_rolling:  # YouTube starts a cue with a line of one space, which must not end the cue.
        text = re.sub(r"(-->.*)\n\n(?=.*<c>)", r"\1\n", text)
    skipped_lines = len(text) - len(text := text.lstrip("\n"))
    try:
        captions = WebVTT.from_string(text, format=format_name) if text else WebVTT()
    except (errors.MalformedFileError, errors.MalformedCaptionError) as error:
        raise InputError(file.origin, None, f"not a valid .{format_name} file: {error}") from None
    for issue in captions.parse_issues:
        # The library skips an invalid block, which would lose its words.
        if any(not TIMINGS.match(line) and re.search(r"[^\W\d]", line) for line in issue.lines):
            raise InputError(file.origin, issue.line + skipped_lines, issue.message)
    utterances: list[Utterance] = []
    for caption in captions.captions:
        lines = list(_split_caption(caption, utterances[-1].speaker if utterances else ""))
        # Automatic captions repeat the previous line at the top of each cue.
        is_repeat = is_rolling and lines and utterances and lines[0].text == utterances[-1].text
        utterances += lines[1:] if is_repeat else lines
    yield Record(file.doc, format_name, utterances, file.origin)


def _split_caption(caption: Any, speaker: str) -> Iterator[Utterance]:
    """Yield an utterance for each line and voice. A speaker lasts until the next voice."""
    times = caption.start_in_milliseconds / 1000, caption.end_in_milliseconds / 1000
    is_continuation = None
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
