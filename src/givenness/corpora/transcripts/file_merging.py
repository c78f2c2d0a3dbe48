"""Merge the files of one recording, one for each speaker, into one document by time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.speaker_turns import has_role
from givenness.corpora.transcripts.tiers import measure_overlap, sort_utterances
from givenness.errors import GivennessError, InputError

# `visit3_doctor` is the recording `visit3` and the speaker `doctor`.
SPEAKER_SUFFIX = re.compile(r"(?:(?P<recording>.*)[-_. /])?(?P<speaker>[^-_. /]+)")
TIMED_SUFFIXES = (".textgrid", ".eaf", ".vtt", ".srt", ".json")
MAX_SPEAKER_FILES = 8
MAX_OVERLAP_RATIO = 0.5  # Of the overlap that independent recordings would have by chance.
MIN_SPEAKER_CHANGES = 2
CONCLUSIVE_CHANGES = 20


def group_speaker_files(files: Iterable[InputFile], merge: bool | None) -> list[list[InputFile]]:
    """Group the files of a directory whose names differ only in their last part.

    Unless `merge` is True, only timed formats are grouped, and not if that part is a number.
    """
    groups: dict[object, list[InputFile]] = {}
    for file in files:
        recording, speaker = _split_name(file.doc)
        is_candidate = merge or (
            merge is None and file.suffix in TIMED_SUFFIXES and not speaker.isdecimal()
        )
        key = (file.path.parent, recording, file.suffix) if is_candidate else file
        groups.setdefault(key, []).append(file)
    if merge and len(groups) > 1 and all(len(group) == 1 for group in groups.values()):
        raise GivennessError("found no files to merge; name them as in visit3_doctor.TextGrid")
    return [
        part
        for group in groups.values()
        for part in ([group] if merge or len(group) <= MAX_SPEAKER_FILES else [[f] for f in group])
    ]


def merge_speaker_records(
    items: Iterable[Record | InputError], merge: bool | None
) -> Iterator[Record | InputError]:
    """Merge one group's records if `merge` is True, or if their times show one conversation."""
    items = list(items)
    records = [item for item in items if isinstance(item, Record)]
    tracks = [r.content for r in records if isinstance(r.content, list) and _is_timed(r.content)]
    if merge and len(tracks) < len(items):
        yield from (item for item in items if isinstance(item, InputError))
        yield from (r.build_error("not merged: every file needs to have times") for r in records)
    elif not merge and not (len(tracks) == len(items) and _do_alternate(tracks)):
        yield from items
    elif merge or _are_distinct_speakers(records, tracks):
        yield _merge_tracks(records, tracks)
    else:
        yield records[0].build_error(
            f"{_join_file_names(records)} may be the speakers of one recording, or separate "
            "recordings; give --merge-files or --no-merge-files"
        )


def _merge_tracks(records: list[Record], tracks: list[list[Utterance]]) -> Record:
    utterances, has_distinct_names = [], _have_distinct_names(tracks)
    doc = _split_name(records[0].doc)[0] or Path(records[0].origin).absolute().parent.name
    summary = InputSummary(doc, choices=[f"merged by time: {_join_file_names(records)}"])
    for record, track in zip(records, tracks, strict=True):
        is_named = has_distinct_names or len({utterance.speaker for utterance in track}) > 1
        file_speaker = "" if is_named else _split_name(record.doc)[1]
        utterances += [replace(u, speaker=file_speaker or u.speaker) for u in track]
        summary.update(record.summary)
    return Record(doc, "turns", sort_utterances(utterances), records[0].origin, summary=summary)


def _do_alternate(tracks: list[list[Utterance]]) -> bool:
    """Return whether single speakers alternate, and overlap far less than by chance."""
    if any(len({utterance.speaker for utterance in track}) > 1 for track in tracks):
        return False
    if any(utterance.end_time is None for track in tracks for utterance in track):
        return False
    for first, second in combinations(tracks, 2):
        if _count_changes([first, second]) < MIN_SPEAKER_CHANGES:
            return False
        times = [time or 0.0 for u in first + second for time in (u.start_time, u.end_time)]
        expected = measure_overlap(first, first) * measure_overlap(second, second)
        observed = measure_overlap(first, second) * (max(times) - min(times))
        if observed >= MAX_OVERLAP_RATIO * expected:
            return False
    return True


def _are_distinct_speakers(records: list[Record], tracks: list[list[Utterance]]) -> bool:
    """A few utterances can alternate by chance, so short files must name their speakers."""
    has_roles = all(has_role(_split_name(record.doc)[1]) for record in records)
    return has_roles or _have_distinct_names(tracks) or _count_changes(tracks) >= CONCLUSIVE_CHANGES


def _have_distinct_names(tracks: list[list[Utterance]]) -> bool:
    names = [{utterance.speaker for utterance in track} for track in tracks]
    return sum(map(len, names)) == len(set().union(*names) - {""})


def _count_changes(tracks: list[list[Utterance]]) -> int:
    starts = sorted((u.start_time, index) for index, track in enumerate(tracks) for u in track)
    return sum(a[1] != b[1] for a, b in pairwise(starts))


def _join_file_names(records: list[Record]) -> str:
    return ", ".join(Path(record.origin).name for record in records)


def _is_timed(utterances: list[Utterance]) -> bool:
    return all(utterance.start_time is not None for utterance in utterances)


def _split_name(doc: str) -> tuple[str, str]:
    match = SPEAKER_SUFFIX.fullmatch(doc)
    return (match["recording"] or "", match["speaker"]) if match else (doc, doc)
