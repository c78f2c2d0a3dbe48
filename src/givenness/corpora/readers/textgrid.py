"""Praat TextGrid, in the long or the short text format. Each speech tier is a speaker.

By Praat's specification, both formats are one sequence of strings and free-standing numbers, and
all other text is a comment.
"""

import re
from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import Tier, build_tier_record
from givenness.errors import InputError
from givenness.files import split_lines

SUFFIXES = (".textgrid",)
OPENING = re.compile(r'\s*File type\s*=\s*"ooTextFile')
VALUE = re.compile(
    r'"(?P<string>(?:[^"]++|"")*+)"|![^\r\n]*'
    r"|(?<![^\s=])(?P<number>[-+]?\d{1,12}(?:\.\d*+)?(?:[eE][-+]?\d\d?)?)(?![^\s!])"
)


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    text = file.read_text()
    values = (match for match in VALUE.finditer(text) if match.lastgroup)

    def build_error(cause: str, match: re.Match[str] | None) -> InputError:
        line = len(split_lines(text[: match.start() if match else None]))
        return InputError(file.origin, line, f"not a valid TextGrid text file: {cause}")

    def read_values(*kinds: str) -> list[str]:
        matches = [next(values, None) for _ in kinds]
        for kind, match in zip(kinds, matches, strict=True):
            if not match or match.lastgroup != kind:
                found = match[0][:40] if match else "the end of the file"
                raise build_error(f"expected a {kind}, got {found}; check each `size`", match)
        return [match[match.lastgroup].replace('""', '"') for match in matches]  # type: ignore

    *_, tier_count = read_values("string", "string", "number", "number", "number")
    tiers = []
    for _ in range(int(float(tier_count))):
        tier_class, name, *_, size = read_values("string", "string", "number", "number", "number")
        tiers.append(tier := Tier(name, []))
        for _ in range(int(float(size))):
            if tier_class == "IntervalTier":
                *times, label = read_values("number", "number", "string")
                start, end = (round(float(time), 6) for time in times)
                tier.utterances.append(Utterance(label, "", start, end))
            else:
                tier.is_annotation = True
                tier.utterances.append(Utterance(read_values("number", "string")[1]))
    if extra := next(values, None):
        raise build_error("it has more intervals or tiers than its `size` lines state", extra)
    yield build_tier_record(file, "textgrid", tiers, options.tiers)
