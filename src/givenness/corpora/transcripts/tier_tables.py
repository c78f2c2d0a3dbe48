"""ELAN's tab-delimited export, which has no header: a tier, a participant, times and text."""

import re
from collections.abc import Sequence

from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import Tier, build_tier_record
from givenness.corpora.transcripts.timestamps import parse_seconds
from givenness.errors import InputError
from givenness.files import split_lines

SAMPLE_SIZE = 5
_TIME = r"(?:\d+:)*\d+\.\d+"
# Each of the begin time, end time and duration may be written in several formats.
ROW = re.compile(
    rf"(?P<tier>(?!\d+\t|{_TIME}\t)[^\t]+)\t(?:(?P<participant>[^\t]*)\t)??"
    rf"(?P<times>{_TIME}\t(?:\d+\t)?{_TIME}\t(?:[\d:.]+\t)*)(?P<text>[^\t]*)"
)


def is_tier_table(opening: str) -> bool:
    lines = [line for line in split_lines(opening) if line.strip()][:SAMPLE_SIZE]
    return bool(lines) and all(map(ROW.fullmatch, lines))


def read_tier_table(file: InputFile, patterns: Sequence[str]) -> Record:
    """Merge the tiers that match `patterns`, or else the speech tiers."""
    tiers: dict[str, Tier] = {}
    for number, line in enumerate(split_lines(file.read_text()), 1):
        if not line.strip():
            continue
        if not (row := ROW.fullmatch(line)):
            cause = "expected a tier, begin and end times, and text, separated by tabs"
            raise InputError(file.origin, number, cause)
        times = re.findall(_TIME, row["times"])
        # The end time is the next cell in the format of the begin time.
        ends = [time for time in times[1:] if time.count(":") == times[0].count(":")]
        start, end = parse_seconds(times[0]), parse_seconds((ends or times[1:])[0])
        tier = tiers.setdefault(row["tier"], Tier(row["tier"], [], row["participant"] or ""))
        tier.utterances.append(Utterance(row["text"], "", start, end))
    return build_tier_record(file, "turns", list(tiers.values()), patterns)
