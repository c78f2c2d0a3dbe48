"""Infer whether lines are a transcript, in which layout, and who its speakers are.

Each layout is tested on the whole text. In a layout, a label is a speaker if it behaves like one:
it alternates with others, answers a question, or introduces text like that of the other turns.
Word lists only decide how much of this evidence a label needs; they veto no name.
"""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean

from givenness.corpora.segmentation.line_wrapping import FINAL_PUNCTUATION
from givenness.corpora.segmentation.sentences import SENTENCE_OPENERS
from givenness.corpora.transcripts.timestamps import parse_timestamp
from givenness.corpora.transcripts.transcription_marks import LETTERS, is_non_speech
from givenness.corpora.transcripts.turn_headers import TurnHeader, parse_headers
from givenness.wordlists import word_list

SPEAKER_ROLES = word_list("speaker_roles")
PERSON_NOUNS = word_list("person_nouns") | word_list("female_nouns") | word_list("male_nouns")
DIALOGUE_WORDS = word_list("dialogue_words")
HEADING_WORDS = word_list("heading_words")
CLAUSE_WORDS = SENTENCE_OPENERS | DIALOGUE_WORDS | word_list("dangling_words")
SPEECH_VERBS = {"said", "says", "asked", "wrote", "writes", "replied"}
NAME_PARTICLES = {"al", "bin", "da", "de", "del", "der", "di", "la", "le", "of", "van", "von"}
INITIALS = re.compile(r"[A-Z]{1,3}\d*")
# Other layouts also match ordinary prose, so they need a name that recurs.
EXPLICIT_LAYOUTS = ("colon", "timestamp", "tab")

MIN_TURN_SHARE = 0.5  # Of paragraphs that start a turn, if no speaker recurs.
MIN_RECURRING_TURN_SHARE = 0.2
MIN_STYLE_SHARE = 0.8  # Of turns that must have a property for it to be required of the others.
MAX_PREAMBLE_LINES = 10
MAX_UNMARKED_TURNS = 3  # A longer list of distinct labels without dialogue words is a glossary.


@dataclass(slots=True)
class _Turn:
    header: TurnHeader
    name: str  # Case-folded.
    opening: str  # The first paragraph of speech.
    follows_question: bool


def find_turn_headers(
    lines: list[str],
    continuations: list[bool],
    *,
    speakers: Collection[str] = (),
    is_transcript: bool = False,
    layouts: Collection[str] | None = None,
) -> dict[int, TurnHeader]:
    """Return the header of each line that starts a turn, by line index.

    `continuations` marks the `lines` that follow a soft line break. `speakers` replaces the
    inference by a list of names. `is_transcript` skips the test of the text as a whole.
    `layouts` restricts the layouts that are tried.
    """
    candidates = parse_headers(lines, speakers)
    if speakers:
        headers = [header for layout in reversed(candidates.values()) for header in layout]
        return _index_headers(headers, speakers)
    best: list[TurnHeader] = []
    for layout, headers in candidates.items():
        if layouts is None or layout in layouts:
            labels = headers if is_transcript else _drop_citations(headers)
            turns = _select_turns(_drop_form_fields(_build_turns(labels, lines, continuations)))
            is_explicit = is_transcript and layout in EXPLICIT_LAYOUTS
            if len(turns) > len(best) and (is_explicit or _is_dialogue(turns, continuations)):
                best = [turn.header for turn in turns]
    if best and best[0].layout != "colon":
        # Court transcripts name the judge and counsel, as in `THE COURT:`, among `Q.` and `A.`.
        is_examination = {"Q", "A"} <= {header.name for header in best}
        best += [
            header for header in candidates["colon"] if is_examination and header.name.isupper()
        ]
    return _index_headers(best, [header.name for header in best])


def _index_headers(headers: list[TurnHeader], names: Collection[str]) -> dict[int, TurnHeader]:
    """Spell each name as in its first occurrence in `names`, so that `ANN` and `Ann` are equal."""
    spellings = {name.casefold(): name for name in reversed(list(names))}
    for header in headers:
        header.name = spellings.get(header.name.casefold(), header.name)
    return {header.line_index: header for header in headers}


def _drop_citations(headers: list[TurnHeader]) -> list[TurnHeader]:
    """Drop headers such as `John 3:16`, unless their numbers behave as the times of turns."""
    timed = [header for header in headers if header.timestamp]
    if not all(header.is_citation for header in timed):
        return headers
    times = [parse_timestamp(header.timestamp)[0] or 0 for header in timed]
    counts = Counter(header.name for header in timed)
    has_speakers = all(map(_has_role, counts)) or _count_recurring(counts) > 1
    if has_speakers and times == sorted(times):
        return headers
    return [header for header in headers if not header.timestamp]


def _drop_form_fields(turns: list[_Turn]) -> list[_Turn]:
    """Drop an opening form, where `Interviewer: Ann Lee` is a field like `Date: 4 May`."""
    fields = list(takewhile(lambda turn: not (_is_sentence(turn) or turn.header.timestamp), turns))
    others = turns[len(fields) :]
    names = {turn.name for turn in others}
    has_heading = any(_is_heading(turn.name) and turn.name not in names for turn in fields)
    is_form = has_heading and not any(turn.opening[:1].islower() for turn in fields)
    return others if is_form and others and _is_usual(others, _is_sentence) else turns


def _build_turns(
    headers: list[TurnHeader], lines: list[str], continuations: list[bool]
) -> list[_Turn]:
    counts = Counter(header.name for header in headers)
    headers = [header for header in headers if _is_name(header, counts[header.name] > 1)]
    limits = [*(header.line_index for header in headers[1:]), len(lines)]
    turns = []
    for header, limit in zip(headers, limits, strict=False):
        index = header.line_index
        parts = [lines[index][header.end :].strip()]
        for next_index in range(index + 1, limit):
            if parts[-1] and not continuations[next_index]:
                break
            parts.append(lines[next_index].strip())
        follows_question = index > 0 and lines[index - 1].rstrip().endswith("?")
        turns.append(
            _Turn(header, header.name.casefold(), " ".join(parts).strip(), follows_question)
        )
    return turns


def _is_name(header: TurnHeader, recurs: bool) -> bool:
    """Reject clauses such as `He said`, and bracketed descriptions such as `[Music]`."""
    first, *others = words = header.name.replace(",", "").split()
    if header.layout not in EXPLICIT_LAYOUTS:
        is_word = len(first) > 1 and first.lower() in CLAUSE_WORDS - {"the"}
        if (
            is_word
            or is_non_speech(header.name)
            or (header.layout != "brackets" and first.islower())
        ):
            return False
    if not others:
        return True
    if first.lower() in CLAUSE_WORDS - {"the"} and not _has_role(header.name):
        return False
    if not SPEECH_VERBS.isdisjoint(map(str.lower, others)):
        return False
    lowercase = [word for word in words if word.islower() and len(word) > 1]
    content_words = set(lowercase) - NAME_PARTICLES - SPEAKER_ROLES - PERSON_NOUNS
    return not content_words or (recurs and CLAUSE_WORDS.isdisjoint(content_words))


def _select_turns(turns: list[_Turn]) -> list[_Turn]:
    """Keep the turns whose label is a speaker, and not a heading or a word before a colon."""
    counts = Counter(turn.name for turn in turns)
    named = [turn for turn in turns if not _is_heading(turn.name) or turn.header.timestamp]
    if not named:
        return []
    recurring = [turn for turn in named if counts[turn.name] > 1]
    reference = recurring or [turn for turn in named if not turn.header.name.islower()] or named
    has_initials = any(INITIALS.fullmatch(turn.header.name) for turn in reference)
    is_uppercase = all(turn.header.name.isupper() for turn in reference)
    starts_uppercase = _is_usual(reference, lambda turn: not turn.opening[:1].islower())
    is_capitalized = _is_usual(reference, lambda turn: not turn.header.name[0].islower())
    is_sentential = _is_usual(reference, _is_sentence)
    speakers = set()
    for index, turn in enumerate(turns):
        header = turn.header
        is_preamble = header.line_index < reference[0].header.line_index
        if is_preamble and is_sentential and not _is_sentence(turn) and not header.timestamp:
            continue
        is_explicit = header.layout in EXPLICIT_LAYOUTS
        # Chat exports date each message, whatever its capitalization.
        is_message = bool(header.timestamp) and parse_timestamp(header.timestamp)[0] is None
        matches_style = (
            (bool(header.timestamp) or not _is_heading(turn.name))
            and not (starts_uppercase and turn.opening[:1].islower() and not is_message)
            and not (is_capitalized and header.name[0].islower())
            and (is_explicit or counts[turn.name] > 1 or (is_uppercase and header.name.isupper()))
        )
        is_initials = has_initials and INITIALS.fullmatch(header.name)
        if matches_style or is_initials or _has_role(turn.name) or _takes_turn(turns, index):
            speakers.add(turn.name)
    return [turn for turn in turns if turn.name in speakers]


def _takes_turn(turns: list[_Turn], index: int) -> bool:
    """Return whether `turns[index]` answers another label, or stands between two of its turns."""
    if index == 0 or (previous := turns[index - 1].name) == turns[index].name:
        return False
    is_answer = turns[index].follows_question and turns[index].header.layout in EXPLICIT_LAYOUTS
    return is_answer or any(turn.name == previous for turn in turns[index + 1 : index + 2])


def _is_dialogue(turns: list[_Turn], continuations: list[bool]) -> bool:
    """Return whether `turns` are frequent enough, and enough like speech, for a transcript."""
    indices = [turn.header.line_index for turn in turns]
    paragraphs = {index for index, is_soft in enumerate(continuations) if not is_soft} | {*indices}
    turn_share = len(turns) / len(paragraphs)
    spans_text = indices[0] <= MAX_PREAMBLE_LINES and 2 * indices[-1] >= len(continuations)
    layout, names = turns[0].header.layout, Counter(turn.name for turn in turns)
    has_dialogue_words = _is_majority(turns, _has_dialogue_word)
    # An interview inside an article is frequent only between its first and last turn.
    inner_share = len(turns) / sum(indices[0] <= index <= indices[-1] for index in paragraphs)
    is_embedded = (
        indices[0] > 1
        and inner_share >= MIN_TURN_SHARE
        and _count_recurring(names) > 1
        and has_dialogue_words
    )
    is_frequent = (
        turn_share >= MIN_RECURRING_TURN_SHARE or (spans_text and len(turns) > 2) or is_embedded
    )
    if layout == "timestamp" and _is_majority(turns, lambda turn: not turn.opening):
        return False  # A timetable, or a list of race results.
    if layout in EXPLICIT_LAYOUTS and _is_majority(turns, _is_timed):
        return is_frequent and (len(turns) > 1 or layout == "colon")
    has_roles = len(names) > 1 and all(map(_has_role, names))
    recurs = len(names) < len(turns)
    if layout not in EXPLICIT_LAYOUTS:
        is_conversation = len(names) > 1 and recurs and has_dialogue_words
        return is_frequent and (has_roles or is_conversation)
    labels_every_line = (
        layout == "colon"
        and sum(index >= indices[0] for index in paragraphs) == len(turns)
        and not _is_majority(turns, _is_headline)
    )
    if len(names) == 1 and turn_share < MIN_TURN_SHARE:  # Such as `Photo:` in an article.
        return False
    is_interactive = has_dialogue_words or any(_takes_turn(turns, i) for i in range(len(turns)))
    if len(names) > 2 and not (is_interactive or has_roles or labels_every_line):
        return False  # Fields under each heading, such as `Decision:` and `Action:` in minutes.
    if recurs or has_roles:
        return is_frequent and (labels_every_line or _is_majority(turns, _is_sentence))
    if len(turns) < 2 or turn_share < MIN_TURN_SHARE or any(t.header.is_list_item for t in turns):
        return False
    is_answered = indices[1] == indices[0] + 1 and FINAL_PUNCTUATION.search(turns[0].opening[-5:])
    if continuations[indices[0]] and not is_answered:
        return False  # Wrapping brought a word and its colon to the start of a line.
    return has_dialogue_words or (labels_every_line and len(turns) <= MAX_UNMARKED_TURNS)


def _is_usual(turns: list[_Turn], predicate: Callable[[_Turn], bool]) -> bool:
    return fmean(map(predicate, turns)) >= MIN_STYLE_SHARE


def _is_majority(turns: list[_Turn], predicate: Callable[[_Turn], bool]) -> bool:
    return 2 * sum(map(predicate, turns)) >= len(turns)


def _count_recurring(name_counts: Counter[str]) -> int:
    return sum(count > 1 for count in name_counts.values())


def _is_timed(turn: _Turn) -> bool:
    """A bare time is weak evidence: a programme has `10:15 Keynote: Bees`."""
    return turn.header.layout == "timestamp" or turn.header.has_explicit_time


def _has_role(name: str) -> bool:
    return not SPEAKER_ROLES.isdisjoint(LETTERS.findall(name.lower())) or name in ("q", "a")


def _is_heading(name: str) -> bool:
    is_function_word = len(name) > 1 and name in CLAUSE_WORDS
    is_listed = not HEADING_WORDS.isdisjoint(name.replace(".", "").split())
    return (is_function_word or is_listed) and not _has_role(name)


def _has_dialogue_word(turn: _Turn) -> bool:
    return "?" in turn.opening or not DIALOGUE_WORDS.isdisjoint(
        LETTERS.findall(turn.opening.lower())
    )


def _is_sentence(turn: _Turn) -> bool:
    return bool(FINAL_PUNCTUATION.search(turn.opening[-5:])) or _has_dialogue_word(turn)


def _is_headline(turn: _Turn) -> bool:
    return turn.opening[:1].isupper() and not _is_sentence(turn)
