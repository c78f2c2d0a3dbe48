"""Find what WhatsApp, Teams or Zoom, and not the speakers, wrote into an exported transcript."""

import re
from collections.abc import Iterator, Mapping

from givenness.corpora.document import Span
from givenness.corpora.segmentation.line_wrapping import Line
from givenness.corpora.transcripts.timestamps import DATE
from givenness.corpora.transcripts.turn_headers import TurnHeader

MEETING_NOTICE = re.compile(
    r"[^.?!]{1,80} (?:(?P<start>started)|stopped) (?:transcription|recording)"
    r"|[^.?!]{1,80} (?:joined|left) the meeting"
)
# On iOS, a left-to-right mark precedes each notice.
MESSAGE_NOTICE = re.compile(
    r"\u200e.*|<(?:Media omitted|This message was edited|attached: [^>]*)>"
    r"|(?<=: )(?:(?:This message was|You) deleted(?: this message)?\.?|null"
    r"|Missed (?:voice|video) call|.{1,100} \(file attached\)"
    r"|Messages and calls are end-to-end encrypted.*)\s*$"
)


def find_notices(
    source: str, lines: list[Line], headers: Mapping[int, TurnHeader], timestamps: list[str]
) -> Iterator[Span]:
    """Yield the character spans of the notices, in order. Only exports with times have any."""
    if not headers or not any(timestamps):
        return
    position = 0
    for index, line in enumerate(lines):
        header, is_dated = headers.get(index), DATE.search(timestamps[index])
        notice = None if header else MEETING_NOTICE.fullmatch(line.text)
        is_cue_index = line.text.isdecimal() and "-->" in "".join(timestamps[index + 1 : index + 2])
        if notice and notice["start"] and index < min(headers):
            yield position, line.end  # With the recording's title, date and duration.
        elif notice or is_cue_index or (is_dated and not header):
            yield line.start, line.end
        elif header and is_dated:
            if not (match := MESSAGE_NOTICE.search(source, line.start + header.end, line.end)):
                continue
            yield match.span()
        else:
            continue
        position = line.end
