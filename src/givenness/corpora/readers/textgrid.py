"""Praat TextGrid, in the long or the short text format. Each speech tier is a speaker."""

import re
from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import Tier, build_tier_record
from givenness.errors import InputError
from givenness.files import split_lines

SUFFIXES = (".textgrid",)
STRING = re.compile(r'"[^"]*"')
INTERVAL_HEADER = re.compile(r"^[ \t]*intervals ?\[\d+\]", re.MULTILINE)
OPENING = re.compile(r'\s*File type\s*=\s*"ooTextFile')


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    from rustling.textgrid import IntervalTier, TextGrid

    # A label may contain line breaks, which the library does not accept.
    text = "\n".join(split_lines(file.read_text()))
    text = STRING.sub(lambda match: match[0].replace("\n", " "), text)
    try:
        (all_tiers,) = TextGrid.from_strs([text], ["TextGrid"], parallel=False).tiers()
    except ValueError as error:
        raise InputError(file.origin, None, f"not a valid TextGrid text file: {error}") from None
    tiers = [
        Tier(
            tier.name,
            [Utterance(i.text, "", round(i.xmin, 6), round(i.xmax, 6)) for i in tier.intervals],
        )
        for tier in all_tiers
        if isinstance(tier, IntervalTier)
    ]
    if len(INTERVAL_HEADER.findall(text)) > sum(len(tier.utterances) for tier in tiers):
        raise InputError(
            file.origin, None, "the file has more intervals than its `size` lines state"
        )
    yield build_tier_record(file, "textgrid", tiers, options.tiers)
