"""Select the speech tiers of a TextGrid, ELAN or CHAT file, and merge them by time."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import permutations

from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.transcription_marks import LETTERS
from givenness.errors import InputError
from givenness.wordlists import word_list

ANNOTATION_TIER_WORDS = word_list("annotation_tier_words")
SPEECH_TIER_WORDS = word_list("speech_tier_words")
NAME_PART = re.compile(r"[^\W_]+")
WORD_TIER = re.compile(r"(?<![a-z])(?:words?|wd|tokens?)(?![a-z])", re.IGNORECASE)
PAUSE_LABELS = {"sil", "sp", "spn", "#", "_", "<p:>"}  # Of forced aligners.
SILENCE_LABELS = {"silent", "sounding"}  # Of Praat's `To TextGrid (silences)`.
MIN_SHARED_START_SHARE = 0.8


@dataclass(slots=True)
class Tier:
    name: str
    utterances: list[Utterance]
    participant: str = ""
    parent: str | None = None
    type_name: str = ""  # ELAN's linguistic type.


def build_tier_record(
    file: InputFile, format_name: str, tiers: list[Tier], patterns: Sequence[str]
) -> Record:
    """Merge the tiers that match `patterns`, or else the speech tiers, into one record."""
    for tier in tiers:
        tier.utterances = [u for u in tier.utterances if u.text.strip() not in {"", *PAUSE_LABELS}]
    names = list(dict.fromkeys(tier.name for tier in tiers))
    filled = [tier for tier in tiers if tier.utterances]
    if patterns:
        matches = match_tier_names(file, names, patterns)
        selected = [tier for tier in filled if tier.name in matches]
    else:
        selected = _drop_parallel_tiers(file, _find_speech_tiers(filled))
        if filled and not selected:
            raise InputError(file.origin, None, f"found no speech tier; choose --tiers of {names}")
    utterances = [
        replace(utterance, speaker=speaker, tier=tier.name)
        for tier, speaker in zip(selected, _name_speakers(selected), strict=True)
        for utterance in tier.utterances
    ]
    selected_names = {tier.name for tier in selected}
    skipped = [tier.name for tier in filled if tier.name not in selected_names and not patterns]
    notes = [f"tiers not read (choose with --tiers): {'; '.join(skipped)}"] if skipped else []
    return Record(file.doc, format_name, sort_utterances(utterances), file.origin, notes=notes)


def match_tier_names(file: InputFile, names: list[str], patterns: Sequence[str]) -> list[str]:
    """Return the `names` that equal or match any of the glob `patterns`, ignoring case."""
    folded = [pattern.casefold() for pattern in patterns]
    matches = [
        name
        for name in names
        if any(name.casefold() == p or fnmatchcase(name.casefold(), p) for p in folded)
    ]
    if not matches:
        raise InputError(file.origin, None, f"no tier matches {list(patterns)}; it has {names}")
    return matches


def sort_utterances(utterances: list[Utterance]) -> list[Utterance]:
    """Sort by start time. An utterance without one stays after its predecessor."""
    times, time = [], 0.0
    for utterance in utterances:
        times.append(time := time if utterance.start_time is None else utterance.start_time)
    return [utterances[index] for index in sorted(range(len(times)), key=times.__getitem__)]


def measure_overlap(first: list[Utterance], second: list[Utterance]) -> float:
    """Return the seconds during which both `first` and `second` have an utterance."""
    events = sorted(
        (time or 0.0, side, change)
        for side, utterances in enumerate((first, second))
        for utterance in utterances
        for time, change in ((utterance.start_time, 1), (utterance.end_time, -1))
    )
    overlap, previous_time, open_counts = 0.0, 0.0, [0, 0]
    for time, side, change in events:
        overlap += (time - previous_time) * (min(open_counts) > 0)
        open_counts[side] += change
        previous_time = time
    return overlap


def _find_speech_tiers(tiers: list[Tier]) -> list[Tier]:
    """Return the tiers that are not named as annotation and do not depend on a speech tier."""
    candidates = {tier.name for tier in tiers if not _is_annotation_tier(tier)}
    parents = {tier.name: tier.parent for tier in tiers}

    def has_speech_ancestor(tier: Tier) -> bool:
        name, visited = tier.parent, set()
        while name is not None and name not in candidates and name not in visited:
            visited.add(name)
            name = parents.get(name)
        return name in candidates

    return [tier for tier in tiers if tier.name in candidates and not has_speech_ancestor(tier)]


def _is_annotation_tier(tier: Tier) -> bool:
    labels = {utterance.text for utterance in tier.utterances} - SILENCE_LABELS
    if not any(map(LETTERS.search, labels)):  # Such as a tier of segment numbers.
        return True
    words = NAME_PART.findall(f"{tier.name} {tier.type_name}".lower())
    return any(word.removesuffix("s") in ANNOTATION_TIER_WORDS for word in words)


def _drop_parallel_tiers(file: InputFile, tiers: list[Tier]) -> list[Tier]:
    """Two tiers whose intervals start together describe the same speech, so only one is read."""
    starts = [{utterance.start_time for utterance in tier.utterances} - {None} for tier in tiers]
    speakers = [_name_speakers([tier])[0] for tier in tiers]
    dropped = set()
    for coarse, fine in permutations(range(len(tiers)), 2):
        shared_count = len(starts[coarse] & starts[fine])
        # Two speakers may start together once, as at time 0.
        min_count = 2 if len({speakers[coarse], speakers[fine]} - {""}) > 1 else 1
        is_parallel = shared_count >= max(min_count, MIN_SHARED_START_SHARE * len(starts[coarse]))
        ranks = [_rank_tier_name(tiers[index].name) for index in (coarse, fine)]
        if is_parallel and ranks[0] != ranks[1]:
            dropped.add(fine if ranks[0] > ranks[1] else coarse)
        elif is_parallel and shared_count > 1 and not {coarse, fine} & dropped:
            names = tiers[coarse].name, tiers[fine].name
            cause = "the tiers '{}' and '{}' have the same intervals; choose with --tiers"
            raise InputError(file.origin, None, cause.format(*names))
    return [tier for index, tier in enumerate(tiers) if index not in dropped]


def _rank_tier_name(name: str) -> int:
    """Prefer a tier named as a transcription, and an unmarked tier to one of single words."""
    if WORD_TIER.search(name):
        return 0
    return 1 + any(map(_is_speech_word, NAME_PART.findall(name)))


def _is_speech_word(word: str) -> bool:
    return word.lower().removesuffix("s") in SPEECH_TIER_WORDS


def _name_speakers(tiers: list[Tier]) -> list[str]:
    """Use each tier's participant, or else its name without words such as `utterances`."""
    speakers = []
    for tier in tiers:
        name = NAME_PART.sub(lambda match: "" if _is_speech_word(match[0]) else match[0], tier.name)
        speakers.append(tier.participant.strip() or name.strip(" -_@./:[]()"))
    return [
        speaker or (tier.name if len(tiers) > 1 else "")
        for speaker, tier in zip(speakers, tiers, strict=True)
    ]
