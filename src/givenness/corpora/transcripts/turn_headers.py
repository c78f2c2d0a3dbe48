"""The layouts in which a line can name its speaker, and the parser of each."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from givenness.corpora.transcripts.timestamps import BARE_TIME, TIMESTAMP

_EMOJI = r"\u200d\u2600-\u27bf\ufe0f\U0001f1e6-\U0001faff"
_WORD = rf"[\w#@{_EMOJI}][\w\u0300-\u036f.'’&/#{_EMOJI}-]{{0,30}}"
_PHONE_NUMBER = r"\+\d{1,3}(?: \(\d{3}\))?(?:[ -]?\d){5,14}?"
NAME = rf"{_PHONE_NUMBER}|(?!\d+\.? \w|[{_EMOJI}]){_WORD}(?:(?:, ?| \| | ){_WORD}){{0,4}}?"
# A name before a period is `Q`, `A` or uppercase, as in `Mr. SMITH.`; any word could be one.
NAME_BEFORE_PERIOD = r"[QA]|(?:[A-Z][A-Za-z]{1,8}\.? ){0,2}[A-Z][A-Z'’-]{1,20}"
_REMARK = r"\s*+\([^()]{1,40}\)"
_NOTE = rf"(?:\s*+(?P<time>{TIMESTAMP})|{_REMARK}|\s*+\[[^][]{{1,40}}\])?"
# In order of precedence. `<NAME>` is replaced by the pattern for the name.
LAYOUTS = {
    "colon": rf"[\[<]?<NAME>[\]>]?{_NOTE}\s*+[:：](?=\s|$|[^\W\d]|[\"“\[(])",
    "timestamp": rf"\[?<NAME>\]?(?:{_REMARK})??\s*+[-–|]?\s*+(?P<time>{TIMESTAMP})"
    r"(?:(?<=[\])])|(?=\t)|\s*$)",
    "tab": rf"<NAME> ?\t(?:\s*+(?P<time>{TIMESTAMP})\t)?",
    "brackets": r"[\[<]<NAME>[\]>](?=\s|$)",
    "period": r"<NAME>\.(?=\s|$)",
    "spaces": r"<NAME>(?<![.,])\s{2,}+(?=\S)",
    "dash": r"<NAME> (?:--?|[–—])(?= )",
    "heading": rf"<NAME>(?<![.,])(?:(?<=[A-Z]{{2}}){_REMARK})?\s*$",
}
PREFIX = re.compile(
    rf"\s*+(?:(?P<time>{TIMESTAMP})(?=[\s:]|$|(?<=\])))?(?P<bullet>\s*+(?:>>|[-–|•*~])\s)?\s*+"
)


@dataclass(slots=True)
class TurnHeader:
    """A possible speaker label at the start of a line."""

    line_index: int
    layout: str
    name: str
    end: int  # The offset in the line at which speech begins.
    has_speech: bool  # On the same line.
    timestamp: str
    is_list_item: bool
    is_citation: bool  # The name and the timestamp are written as in `John 3:16`.

    @property
    def has_explicit_time(self) -> bool:
        return bool(self.timestamp) and not BARE_TIME.fullmatch(self.timestamp)


def parse_headers(lines: list[str], names: Collection[str] = ()) -> dict[str, list[TurnHeader]]:
    """Return the candidate headers of `lines` in each layout, for `names` or else for any name."""
    patterns = _compile_layouts(tuple(names))
    headers: dict[str, list[TurnHeader]] = {layout: [] for layout in patterns}
    for index, line in enumerate(lines):
        prefix = match_prefix(line)
        for layout, pattern in patterns.items():
            if match := pattern.match(line, prefix.end()):
                timestamp = prefix["time"] or match.groupdict().get("time") or ""
                is_list_item = bool(prefix["bullet"]) and not timestamp
                name, end = match["name"], match.end()
                is_bare = bool(BARE_TIME.fullmatch(timestamp))
                is_citation = is_bare and f"{name} {timestamp}" in match[0]
                has_speech = bool(line[end:].strip())
                headers[layout].append(
                    TurnHeader(
                        index, layout, name, end, has_speech, timestamp, is_list_item, is_citation
                    )
                )
    return headers


def match_prefix(line: str) -> re.Match[str]:
    """Match the indentation, timestamp and bullet that may precede a name."""
    prefix = PREFIX.match(line)
    assert prefix  # Every part of the pattern is optional.
    return prefix


@cache
def _compile_layouts(names: tuple[str, ...]) -> dict[str, re.Pattern[str]]:
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    patterns = {}
    for layout, template in LAYOUTS.items():
        name = f"(?i:{listed})" if names else NAME_BEFORE_PERIOD if layout == "period" else NAME
        patterns[layout] = re.compile(template.replace("<NAME>", f"(?P<name>{name})"))
    return patterns
