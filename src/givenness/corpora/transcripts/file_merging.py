"""Merge the files of one recording, one for each speaker, into one document by time."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path

from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import measure_overlap, sort_utterances
from givenness.errors import GivennessError, InputError

# `visit3_doctor` is the recording `visit3` and the speaker `doctor`.
SPEAKER_SUFFIX = re.compile(r"(?:(?P<recording>.*)[-_. /])?(?P<speaker>[^-_. /]+)")
TIMED_SUFFIXES = (".textgrid", ".eaf", ".vtt", ".srt", ".json")
MAX_SPEAKER_FILES = 8
MAX_OVERLAP_RATIO = 0.5  # Of the overlap that independent recordings would have by chance.
MIN_SPEAKER_CHANGES = 2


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
    elif merge or (len(tracks) == len(items) and _is_conversation(tracks)):
        yield _merge_tracks(records, tracks)
    else:
        yield from items


def _merge_tracks(records: list[Record], tracks: list[list[Utterance]]) -> Record:
    names = [{utterance.speaker for utterance in track} for track in tracks]
    has_distinct_names = sum(map(len, names)) == len(set().union(*names) - {""})
    utterances = []
    for record, track, speakers in zip(records, tracks, names, strict=True):
        is_named = has_distinct_names or len(speakers) > 1
        file_speaker = "" if is_named else _split_name(record.doc)[1]
        utterances += [replace(u, speaker=file_speaker or u.speaker) for u in track]
    first = records[0]
    doc = _split_name(first.doc)[0] or Path(first.origin).absolute().parent.name
    file_names = ", ".join(Path(record.origin).name for record in records)
    notes = [note for record in records for note in record.notes]
    notes.append(f"merged by time: {file_names}")
    return Record(doc, "turns", sort_utterances(utterances), first.origin, notes=notes)


def _is_conversation(tracks: list[list[Utterance]]) -> bool:
    """Return whether single speakers alternate, and overlap far less than by chance."""
    if any(len({utterance.speaker for utterance in track}) > 1 for track in tracks):
        return False
    if any(utterance.end_time is None for track in tracks for utterance in track):
        return False
    for first, second in combinations(tracks, 2):
        starts = [(u.start_time, side) for side, track in enumerate((first, second)) for u in track]
        change_count = sum(a[1] != b[1] for a, b in pairwise(sorted(starts)))
        times = [time or 0.0 for u in first + second for time in (u.start_time, u.end_time)]
        expected = measure_overlap(first, first) * measure_overlap(second, second)
        observed = measure_overlap(first, second) * (max(times) - min(times))
        if change_count < MIN_SPEAKER_CHANGES or observed >= MAX_OVERLAP_RATIO * expected:
            return False
    return True


def _is_timed(utterances: list[Utterance]) -> bool:
    return all(utterance.start_time is not None for utterance in utterances)


def _split_name(doc: str) -> tuple[str, str]:
    match = SPEAKER_SUFFIX.fullmatch(doc)
    return (match["recording"] or "", match["speaker"]) if match else (doc, doc)
