"""The layouts in which a line can name its speaker, and the parser of each."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache

from givenness.corpora.transcripts.timestamps import BARE_TIME, TIMESTAMP

MASKED_SPACE = "\x1f"  # Replaces markup in a line: it is whitespace, but not a typed space.
_WORD = r"[\w#@][\w\u0300-\u036f.'’&/#-]{0,30}"
# Where a mark delimits it, a label may hold any characters. Elsewhere it is a few words.
ANY_NAME = r"[^\s:：\[<>(\"“‘`][^:：\t]{0,80}?(?<![\s,])"
PLAIN_NAME = rf"(?!\d+\.? \w){_WORD}(?:,? {_WORD}){{0,4}}?"
_REMARK = r"(?:\s*+(?:\([^()]{1,40}\)|\[[^][]{1,40}\])){0,3}?"
_NOTE = rf"(?P<remark>{_REMARK})(?:\s*+(?P<time>{TIMESTAMP}){_REMARK})?"
# In order of precedence: a template, and the pattern that replaces its `<NAME>`.
LAYOUTS = {
    "colon": (
        rf"(?=.{{1,200}}[:：])[\[<]?<NAME>[\]>]?{_NOTE}\s*+[:：](?=\s|$|[^\W\d]|[\"“\[(])",
        ANY_NAME,
    ),
    "timestamp": (
        rf"(?=.{{1,200}}\d[:.]\d)\[?<NAME>\]?(?P<remark>{_REMARK})\s*+[-–|]?\s*+"
        rf"(?P<time>{TIMESTAMP})(?:(?<=[\])])|(?=\t)|\s*$)",
        ANY_NAME,
    ),
    "tab": (rf"(?=.{{1,90}}\t)<NAME>[ \x1f]*\t(?:\s*+(?P<time>{TIMESTAMP})\t)?", ANY_NAME),
    "brackets": (r"[\[<]<NAME>[\]>](?=\s|$)", r"[^][<>]{1,80}"),
    "parentheses": (r"\(<NAME>\)", r"(?i:speaker) [\d?]+"),
    # `Q`, `A` or uppercase, as in `Mr. SMITH.`; otherwise any word could be a name.
    "period": (r"<NAME>\.(?=\s|$)", r"[QA]|(?:[A-Z][A-Za-z]{1,8}\.? ){0,2}[A-Z][A-Z'’-]{1,20}"),
    "spaces": (r"<NAME>(?<![.,])\x1f* {2}\s*+(?=\S)", PLAIN_NAME),
    "dash": (r"<NAME>\x1f* (?:--?|[–—])(?= )", PLAIN_NAME),
    "heading": (rf"<NAME>(?<![.,])(?:(?<=[A-Z]{{2}}){_REMARK})?\s*$", PLAIN_NAME),
}
PREFIX = re.compile(
    rf"\s*+(?:(?P<time>{TIMESTAMP})(?::(?=\s)|(?=[\s:]|$|(?<=\]))))?"
    r"(?P<bullet>\s*+(?:>>|[-–|•*~])\s){0,2}\s*+"
)


@dataclass(slots=True)
class TurnHeader:
    """A possible speaker label at the start of a line."""

    line_index: int
    layout: str
    name: str
    end: int  # The offset in the line at which speech begins.
    has_speech: bool  # On the same line.
    timestamp: str = ""
    remark: str = ""  # Such as `(Guest)` or `(laughing)`.
    is_list_item: bool = False
    is_citation: bool = False  # The name and the timestamp are written as in `John 3:16`.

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
                name, end = " ".join(match["name"].split()), match.end()
                header = TurnHeader(index, layout, name, end, bool(line[end:].strip()))
                header.timestamp = time = prefix["time"] or match.groupdict().get("time") or ""
                header.remark = match.groupdict().get("remark", "").strip()
                header.is_list_item = bool(prefix["bullet"]) and not time
                header.is_citation = f"{name} {time}" in match[0] and bool(
                    BARE_TIME.fullmatch(time)
                )
                if name:
                    headers[layout].append(header)
    return headers


def match_prefix(line: str) -> re.Match[str]:
    """Match the indentation, timestamp and bullet that may precede a name."""
    prefix = PREFIX.match(line)
    assert prefix  # Every part of the pattern is optional.
    return prefix


@cache
def _compile_layouts(names: tuple[str, ...]) -> dict[str, re.Pattern[str]]:
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    return {
        layout: re.compile(
            template.replace("<NAME>", f"(?P<name>(?i:{listed}))" if names else f"(?P<name>{name})")
        )
        for layout, (template, name) in LAYOUTS.items()
    }
