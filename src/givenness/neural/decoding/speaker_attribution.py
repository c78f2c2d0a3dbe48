"""Gives each quotation a speaker and an addressee, by a log-linear model of its cues."""

from collections import defaultdict
from collections.abc import Callable
from math import exp
from typing import NamedTuple

from givenness.neural.decoding.attribution_weights import WEIGHTS
from givenness.neural.decoding.quotation_cues import MAX_NARRATION_WORDS, Cues, Speech

PAST_TURN_COUNT, FUTURE_TURN_COUNT = 8, 4
MAX_CONTEXT_SPEECHES = 24
MIN_PROBABILITY = 0.3  # Below it, the network's links decide.


class Choice(NamedTuple):
    entity: int | None  # None if no candidate is likely.
    probability: float


# Takes `speaker` or `addressee`, the index of the speech, and the cues of its candidates.
type Chooser = Callable[[str, int, Cues], Choice]


def choose_entity(role: str, index: int, cues: Cues) -> Choice:
    weights = WEIGHTS[role]
    odds = {
        entity: exp(sum(weights.get(name, 0) * value for name, value in values.items()))
        for entity, values in cues.items()
    }
    best = max(odds, key=odds.__getitem__, default=None)
    probability = 0 if best is None else odds[best] / (exp(weights["none"]) + sum(odds.values()))
    return Choice(best if probability >= MIN_PROBABILITY else None, probability)


def attribute_speeches(
    speeches: list[Speech], choose: Chooser = choose_entity
) -> list[tuple[Choice, Choice]]:
    """Return the speaker and the addressee of each of `speeches`.

    Speakers are chosen in order, so that untagged turns can alternate. Addressees are chosen
    afterwards, because the next speaker is usually the one who was addressed.
    """
    speakers = [speech.tagged for speech in speeches]
    choices = []
    for index in range(len(speeches)):
        choices.append(choose("speaker", index, _collect_turn_cues(speeches, speakers, index)))
        speakers[index] = choices[-1].entity
    pairs = []
    for index, choice in enumerate(choices):
        cues = _collect_turn_cues(speeches, speakers, index)
        cues.pop(choice.entity, None)  # type: ignore[arg-type]
        pairs.append((choice, choose("addressee", index, cues)))
    return pairs


def _collect_turn_cues(speeches: list[Speech], speakers: list[int | None], index: int) -> Cues:
    """Return the cues of `speeches[index]`, and those from the turns around it."""
    speech = speeches[index]
    cues: Cues = defaultdict(dict, {entity: dict(own) for entity, own in speech.cues.items()})
    for side, step, turn_count in ("past", -1, PAST_TURN_COUNT), ("future", 1, FUTURE_TURN_COUNT):
        others: list[int | None] = []  # Distinct speakers of other turns, the nearest first.
        longest_gap = 0
        for position in range(index + step, index + step * MAX_CONTEXT_SPEECHES, step):
            if not 0 <= position < len(speeches):
                break
            other, speaker = speeches[position], speakers[position]
            if (distance := abs(other.turn - speech.turn)) > turn_count:
                break
            longest_gap = max(longest_gap, speeches[max(position, position - step)].gap)
            # Turns alternate most regularly where nothing stands between them.
            pace = "rapid" if longest_gap <= 12 else "slow"
            pace = "distant" if longest_gap > MAX_NARRATION_WORDS else pace
            for entity in other.vocatives if distance <= 2 else ():
                cues[entity][f"vocative_{side}_{distance}"] = 1.0
            if speaker is None:
                continue
            own = cues[speaker]
            own[f"{side}_share"] = own.get(f"{side}_share", 0) + 1 / MAX_CONTEXT_SPEECHES
            if distance <= 4:
                own[f"{side}_{distance}_{pace}"] = 1.0
            if distance and speaker not in others and len(others) < 3:
                others.append(speaker)
                own[f"{side}_speaker_{len(others)}"] = 1.0
    return cues
