"""Select the speech tiers of a TextGrid or ELAN file, and merge them by time."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import combinations

from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary, count_words, join_names
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.transcription_marks import LETTERS
from givenness.corpora.transcripts.word_times import align_tier
from givenness.errors import InputError
from givenness.wordlists import word_list

ANNOTATION_TIER_WORDS = word_list("annotation_tier_words")
SPEECH_TIER_WORDS = word_list("speech_tier_words")
WORD_TIER_WORDS = {"word", "wd", "token"}
NAME_PART = re.compile(r"txt-.*|[^\W_]+")  # FLEx ends the name with the language.
CAMEL_CASE_WORD = re.compile(r"[^\W\d_][^\W\d_A-Z]+|[A-Z]+(?![a-z])")
IDENTIFIER = re.compile(r"[\W\d_]*|\S*\d|silent|sounding")  # Also Praat's labels for silences.
PAUSE_LABELS = {"", "sil", "sp", "spn", "#", "_", "<p:>", "<eps>"}  # Of forced aligners.
MIN_SHARED_START_SHARE = 0.8
MAX_TIERS = 200  # Each pair is compared.


@dataclass(slots=True, eq=False)
class Tier:
    name: str
    utterances: list[Utterance]
    participant: str = ""
    parent: str | None = None
    type_name: str = ""  # ELAN's linguistic type.
    is_annotation: bool = False  # The format says so, as of points or a controlled vocabulary.


def build_tier_record(
    file: InputFile, format_name: str, tiers: list[Tier], patterns: Sequence[str]
) -> Record:
    """Merge the tiers that match `patterns`, or else the speech tiers, into one record."""
    for tier in tiers:
        tier.utterances = [u for u in tier.utterances if u.text.strip() not in PAUSE_LABELS]
    names = [tier.name for tier in tiers]
    tiers = [tier for tier in tiers if tier.utterances]
    if len(tiers) > MAX_TIERS:
        raise InputError(file.origin, None, f"over {MAX_TIERS} tiers have text; split the file")
    candidates = [tier for tier in tiers if not _is_annotation_tier(tier)]
    if patterns:
        matches = match_names(file, "tier", names, patterns)
        selected = [tier for tier in tiers if tier.name in matches]
    else:
        selected = _drop_dependent_tiers(candidates, tiers)
    match_counts = _apply_word_times(selected, candidates)
    timing_tiers = [tier for tier, n in match_counts.items() if 2 * n > len(tier.utterances)]
    if not patterns:
        selected = _drop_parallel_tiers(file, [t for t in selected if t not in timing_tiers])
        if tiers and not selected:
            raise InputError(file.origin, None, f"found no speech tier; choose --tiers of {names}")
    summary, utterances = InputSummary(), []
    for role, group in (("tiers", selected), ("word times", timing_tiers)):
        if group:
            summary.choices.append(f"{role}: {join_names([tier.name for tier in group])}")
    for tier in tiers:
        if tier in selected:
            speaker = _name_speaker(tier) or (tier.name if len(selected) > 1 else "")
            utterances += [replace(u, speaker=speaker, tier=tier.name) for u in tier.utterances]
        else:
            word_count = count_words(" ".join(u.text for u in tier.utterances))
            summary.skipped += Counter({f"tier {tier.name}": word_count - match_counts[tier]})
    return Record(file.doc, format_name, sort_utterances(utterances), file.origin, summary=summary)


def match_names(file: InputFile, kind: str, names: list[str], patterns: Sequence[str]) -> list[str]:
    """Return the `names` that equal or match any of the glob `patterns`, ignoring case."""
    names, folded = list(dict.fromkeys(names)), [pattern.casefold() for pattern in patterns]
    matches = [
        name
        for name in names
        if any(name.casefold() == p or fnmatchcase(name.casefold(), p) for p in folded)
    ]
    if not matches:
        raise InputError(file.origin, None, f"no {kind} matches {list(patterns)}; it has {names}")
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


def _is_annotation_tier(tier: Tier) -> bool:
    if tier.is_annotation or all(IDENTIFIER.fullmatch(u.text.strip()) for u in tier.utterances):
        return True
    # `po` and `MAU` are codes, but `Po` and `Mau` are people.
    words = [
        w
        for w in CAMEL_CASE_WORD.findall(f"{tier.name} {tier.type_name}")
        if w[3:] or not w.istitle()
    ]
    return any(_normalize_word(word) in ANNOTATION_TIER_WORDS for word in words)


def _drop_dependent_tiers(candidates: list[Tier], tiers: list[Tier]) -> list[Tier]:
    """Drop the `candidates` that descend from another, as they annotate its speech."""
    descendants: set[str] = set()
    parents = {tier.name for tier in candidates}
    while parents := {tier.name for tier in tiers if tier.parent in parents} - descendants:
        descendants |= parents
    return [tier for tier in candidates if tier.name not in descendants]


def _apply_word_times(selected: list[Tier], candidates: list[Tier]) -> Counter[Tier]:
    """Time the words of each `selected` tier by a tier that repeats them.

    Return the number of words that each such tier has in common with the selected ones.
    """
    named = {t for t in candidates if not WORD_TIER_WORDS.isdisjoint(_list_name_words(t))}
    word_tiers = [tier for tier in candidates if tier in named or _is_tokenized(tier)]
    match_counts = Counter[Tier]()
    for tier in selected:
        for other in [] if tier in named else word_tiers:
            is_finer = tier not in word_tiers or other in named
            is_aligned = 2 * len(_get_starts(other)) > len(other.utterances)
            if is_finer and is_aligned and (count := align_tier(tier.utterances, other.utterances)):
                match_counts[other] += count
                break
    return match_counts


def _is_tokenized(tier: Tier) -> bool:
    count = len(tier.utterances)
    return count > 3 and sum(len(u.text.split()) for u in tier.utterances) < 1.05 * count


def _drop_parallel_tiers(file: InputFile, tiers: list[Tier]) -> list[Tier]:
    """Of two tiers that describe the same stretch of speech, keep that named as a transcription."""
    starts = {tier: _get_starts(tier) for tier in tiers}
    is_named = {
        tier: not (SPEECH_TIER_WORDS - WORD_TIER_WORDS).isdisjoint(_list_name_words(tier))
        for tier in tiers
    }
    dropped = set[Tier]()
    for first, second in combinations(sorted(tiers, key=lambda tier: not is_named[tier]), 2):
        shared_count = len(starts[first] & starts[second])  # Two speakers may start together once.
        min_count = max(2, MIN_SHARED_START_SHARE * min(len(starts[first]), len(starts[second])))
        is_parallel = shared_count >= min_count
        if _name_speaker(first) == _name_speaker(second):  # Nobody says two things at once.
            duration = min(measure_overlap(t.utterances, t.utterances) for t in (first, second))
            is_parallel |= 2 * measure_overlap(first.utterances, second.utterances) > duration
        if is_parallel and not {first, second} & dropped:
            if is_named[first] == is_named[second]:
                cause = f"the tiers '{first.name}' and '{second.name}' have the same intervals"
                raise InputError(file.origin, None, f"{cause}; choose with --tiers")
            dropped.add(second)
    return [tier for tier in tiers if tier not in dropped]


def _get_starts(tier: Tier) -> set[float | None]:
    return {utterance.start_time for utterance in tier.utterances} - {None}


def _list_name_words(tier: Tier) -> list[str]:
    return list(map(_normalize_word, LETTERS.findall(tier.name)))


def _normalize_word(word: str) -> str:
    return word.lower().partition("-")[0].removesuffix("s")


def _name_speaker(tier: Tier) -> str:
    """Return the tier's participant, or else its name without words such as `utterances`."""
    name = NAME_PART.sub(
        lambda m: m[0] * (_normalize_word(m[0]) not in SPEECH_TIER_WORDS), tier.name
    )
    name = tier.name if name == tier.name else name.strip(" -_@./:[]()")
    return tier.participant.strip() or name.strip()
