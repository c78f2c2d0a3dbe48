"""Infer whether lines are a transcript, in which layout, and who its speakers are.

Whether a text is a transcript is decided from the labels that look like names. Once it is one,
every label that recurs in its layout is a speaker, whatever its words.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from dataclasses import dataclass
from itertools import takewhile
from statistics import fmean

from givenness.corpora.input_summary import InputSummary, join_names
from givenness.corpora.segmentation.line_wrapping import FINAL_PUNCTUATION
from givenness.corpora.segmentation.sentences import SENTENCE_OPENERS
from givenness.corpora.transcripts.timestamps import DATE, parse_timestamp
from givenness.corpora.transcripts.transcription_marks import LETTERS, is_non_speech
from givenness.corpora.transcripts.turn_headers import TurnHeader, parse_headers
from givenness.wordlists import word_list

SPEAKER_ROLES = word_list("speaker_roles")
DIALOGUE_WORDS = word_list("dialogue_words")
HEADING_WORDS = word_list("heading_words")
FUNCTION_WORDS = SENTENCE_OPENERS | DIALOGUE_WORDS | word_list("dangling_words")
NAME_WORDS = SPEAKER_ROLES.union(
    word_list("person_nouns"),
    word_list("female_nouns"),
    word_list("male_nouns"),
    ["al", "bin", "da", "de", "del", "der", "di", "la", "le", "of", "the", "van", "von"],
)
# A finite verb, a pronoun, the end of a sentence, an open quotation, or a list item's number.
CLAUSE = re.compile(
    r" (?:is|are|was|were|ha[sd]|have|you|we|it|s?he|(?i:sa(?:id|ys)|asked|wrote|writes|replied))\b"
    r"| (?:at|by|if|in|on|to)$|[!?] |[a-z]{5}\. |^[^\"]*\"[^\"]*$|^\d+[.)]? |^\W*$|(?: \S+){8}"
)
SENTENCE_END = re.compile(rf"{FINAL_PUNCTUATION.pattern}|[.!?] +\[[^][]*\]$")
INITIALS = re.compile(r"[A-Z]{1,3}\d*")
# Other layouts also match ordinary prose, so they need a name that recurs.
EXPLICIT_LAYOUTS = ("colon", "timestamp", "tab")
CUE_LAYOUTS = ("colon", "brackets", "parentheses")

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
    is_timed: bool
    recurs: bool = False
    is_named: bool = False  # The label has the form of a name, and is not a heading.
    responds: bool = False  # It answers another label, or stands between two of its turns.


def find_turn_headers(
    lines: list[str],
    continuations: list[bool],
    summary: InputSummary,
    speakers: Collection[str] = (),
    is_transcript: bool = False,
    cue_starts: Collection[int] = (),
) -> dict[int, TurnHeader]:
    """Return the header of each line that starts a turn, by line index.

    `continuations` marks the `lines` that follow a soft line break. `speakers` replaces the
    inference by a list of names. `is_transcript` skips the test of the text as a whole.
    `cue_starts` has the lines that start a cue, if they are those of captions or of a tier.
    """
    candidates = parse_headers(lines, speakers)
    if speakers:
        headers = [header for layout in reversed(candidates.values()) for header in layout]
        return _index_headers(headers, speakers)
    best: list[_Turn] = []
    for layout in CUE_LAYOUTS if cue_starts else candidates:
        labels = candidates[layout] if is_transcript else _drop_citations(candidates[layout])
        turns = _select_turns(_build_turns(labels, lines, continuations), cue_starts, continuations)
        evidence = [t for t in turns if t.is_named or (t.responds and is_name(t.header.name))]
        is_declared = is_transcript and layout in EXPLICIT_LAYOUTS
        if len(evidence) > len(best) and (is_declared or _is_dialogue(evidence, continuations)):
            best = turns
    if not (headers := [turn.header for turn in best]):
        return {}
    names = {turn.name for turn in best}
    others = [h for h in candidates["colon"] if h.name.casefold() not in names and is_name(h.name)]
    if headers[0].layout != "colon" and {"q", "a"} <= names:
        headers += [header for header in others if header.name.isupper()]  # As `THE COURT:`.
    elif rejected := [h.name for h in others if h.line_index > headers[0].line_index]:
        summary.choices.append(f"not speakers (see --speakers): {join_names(rejected)}")
    return _index_headers(headers, [header.name for header in headers])


def has_role(name: str) -> bool:
    return not SPEAKER_ROLES.isdisjoint(LETTERS.findall(name.lower())) or name in ("q", "a")


def is_name(label: str) -> bool:
    """Return whether `label` has the form of a name: one word, capitalized words, or a role."""
    words = label.replace(",", "").split()
    lowercase = {word for word in words if word.islower() and word[1:]}
    return not CLAUSE.search(label) and (len(words) == 1 or lowercase <= NAME_WORDS)


def _index_headers(headers: list[TurnHeader], names: Collection[str]) -> dict[int, TurnHeader]:
    """Spell each name as in its first occurrence in `names`, so that `ANN` and `Ann` are equal.

    A remark is part of a name if it tells people apart: `Ann (Sales)` and `Ann (Legal)`.
    """
    spellings = {name.casefold(): name for name in reversed(list(names))}
    remarks = defaultdict(set)
    for header in headers:
        remarks[header.name.casefold()].add(header.remark)
    distinct = {
        name
        for name, group in remarks.items()
        if len(group) > 1 and all(remark and not remark.islower() for remark in group)
    }
    for header in headers:
        key = header.name.casefold()
        header.name = spellings.get(key, header.name) + f" {header.remark}" * (key in distinct)
    return {header.line_index: header for header in headers}


def _drop_citations(headers: list[TurnHeader]) -> list[TurnHeader]:
    """Drop headers such as `John 3:16`, unless their numbers behave as the times of turns."""
    headers = [header for header in headers if not header.is_citation or is_name(header.name)]
    timed = [header for header in headers if header.timestamp]
    if not all(header.is_citation for header in timed):
        return headers
    times = [parse_timestamp(header.timestamp)[0] or 0 for header in timed]
    counts = Counter(header.name for header in timed)
    if (all(map(has_role, counts)) or _count_recurring(counts) > 1) and times == sorted(times):
        return headers
    return [header for header in headers if not header.timestamp]


def _build_turns(
    headers: list[TurnHeader], lines: list[str], continuations: list[bool]
) -> list[_Turn]:
    """Return a turn for each of `headers` that stands where the layout puts speakers."""
    if not headers:
        return []
    if sum(bool(DATE.search(header.timestamp)) for header in headers) > len(headers) / 2:
        headers = [header for header in headers if header.timestamp]  # A chat dates each message.
    if headers[0].layout not in EXPLICIT_LAYOUTS:
        headers = [header for header in headers if _is_implicit_label(header)]
    indices = {header.line_index for header in headers}
    is_wrapped = any(
        is_soft and index not in indices for index, is_soft in enumerate(continuations)
    )
    if is_wrapped and 2 * sum(header.name.islower() for header in headers) < len(headers):
        # Wrapping may bring any word and its colon to the start of a line.
        starters = {
            h.name for h in headers if _is_timed(h, lines) or not continuations[h.line_index]
        }
        headers = [h for h in headers if h.name in starters or not h.name[0].islower()]
    turns = []
    for header, following in zip(headers, [*headers[1:], None], strict=False):
        index = header.line_index
        parts = [lines[index][header.end :].strip()]
        for next_index in range(index + 1, following.line_index if following else len(lines)):
            if parts[-1] and not continuations[next_index]:
                break
            parts.append(lines[next_index].strip())
        is_answer = index > 0 and lines[index - 1].rstrip().endswith("?")
        opening, is_timed = " ".join(parts).strip(), _is_timed(header, lines)
        turns.append(_Turn(header, header.name.casefold(), opening, is_answer, is_timed))
    turns = _drop_form_fields(turns)
    counts = Counter(turn.name for turn in turns)
    for index, turn in enumerate(turns):
        turn.recurs, label = counts[turn.name] > 1, turn.header.name
        is_label = is_name(label) or (turn.recurs and not CLAUSE.search(label))
        is_heading = _is_heading(turn) and not turn.header.timestamp
        turn.is_named = is_label and not is_heading and not _starts_clause(label)
        if index and (previous := turns[index - 1].name) != turn.name:
            is_answer = turn.follows_question and turn.header.layout in EXPLICIT_LAYOUTS
            turn.responds = is_answer or previous in (t.name for t in turns[index + 1 : index + 2])
    return turns


def _is_timed(header: TurnHeader, lines: list[str]) -> bool:
    """Captions that are pasted into a document have their timings on the previous line."""
    return bool(header.timestamp) or "-->" in lines[max(0, header.line_index - 1)]


def _is_implicit_label(header: TurnHeader) -> bool:
    """In these layouts a line of speech, such as `Yes` or `[Music]`, has the form of a label."""
    name, is_bracketed = header.name, header.layout in CUE_LAYOUTS
    if is_non_speech(name) or (name[1:] and name.lower() in FUNCTION_WORDS):
        return False
    return is_bracketed or not (name.split()[0].islower() or _starts_clause(name))


def _drop_form_fields(turns: list[_Turn]) -> list[_Turn]:
    """Drop an opening form, where `Interviewer: Ann Lee` is a field like `Date: 4 May`."""
    fields = list(takewhile(lambda turn: not (_is_sentence(turn) or turn.header.timestamp), turns))
    others = turns[len(fields) :]
    names = {turn.name for turn in others}
    has_heading = any(_is_heading(turn) and turn.name not in names for turn in fields)
    is_form = has_heading and not any(turn.opening[:1].islower() for turn in fields)
    return others if is_form and others and _is_usual(others, _is_sentence) else turns


def _select_turns(
    turns: list[_Turn], cue_starts: Collection[int], continuations: list[bool]
) -> list[_Turn]:
    """Keep the turns whose label recurs, or whose position or form shows it to be a speaker."""
    if not (named := [turn for turn in turns if turn.is_named]):
        return []
    reference = [turn for turn in named if turn.recurs] or named
    has_initials = any(INITIALS.fullmatch(turn.header.name) for turn in reference)
    is_uppercase = all(turn.header.name.isupper() for turn in reference)
    is_cased = _is_usual(reference, lambda turn: not turn.opening[:1].islower())
    is_capitalized = not _is_usual(reference, lambda turn: turn.header.name[0].islower())
    is_sentential = _is_usual(reference, _is_sentence)
    starts = cue_starts or {index for index, is_soft in enumerate(continuations) if not is_soft}
    is_dense = sum(t.header.line_index in starts for t in turns) >= MIN_STYLE_SHARE * len(starts)

    def is_speaker(turn: _Turn) -> bool:
        header, label = turn.header, turn.header.name
        if header.layout not in EXPLICIT_LAYOUTS:
            is_typical = turn.recurs or has_role(turn.name) or (is_uppercase and label.isupper())
            is_reply = turn.responds and bool(turn.opening) and (turn.recurs or turn.is_named)
            return is_reply or (is_typical and turn.is_named)
        if turn.recurs or CLAUSE.search(label):
            return turn.recurs
        if turn.is_timed or (is_dense and header.line_index in cue_starts):
            return True
        is_preamble = header.line_index < reference[0].header.line_index
        if _starts_clause(label) or (is_preamble and is_sentential and not _is_sentence(turn)):
            return False
        if turn.responds or (has_initials and INITIALS.fullmatch(label)):
            return True
        if not turn.is_named:
            return is_dense and turn.opening[:1].isupper() and not _is_heading(turn)
        is_lead_in = is_cased and turn.opening[:1].islower() and label.isalpha()  # `Frankly: it…`
        return has_role(turn.name) or not (is_lead_in or (is_capitalized and label[0].islower()))

    names = {turn.name for turn in turns if is_speaker(turn)}
    return [turn for turn in turns if turn.name in names]


def _is_dialogue(turns: list[_Turn], continuations: list[bool]) -> bool:
    """Return whether `turns` are frequent enough, and enough like speech, for a transcript."""
    indices = [turn.header.line_index for turn in turns]
    paragraphs = {index for index, is_soft in enumerate(continuations) if not is_soft} | {*indices}
    turn_share = len(turns) / len(paragraphs)
    layout, names = turns[0].header.layout, Counter(turn.name for turn in turns)
    has_dialogue_words, recurs = _is_majority(turns, _has_dialogue_word), len(names) < len(turns)
    # An interview inside an article is frequent only between its first and last turn.
    inner_share = len(turns) / sum(indices[0] <= index <= indices[-1] for index in paragraphs)
    is_embedded = indices[0] > 1 and inner_share >= MIN_TURN_SHARE and _count_recurring(names) > 1
    spans_text = indices[0] <= MAX_PREAMBLE_LINES and 2 * indices[-1] >= len(continuations)
    is_frequent = turn_share >= MIN_RECURRING_TURN_SHARE or (spans_text and len(turns) > 2)
    if not (is_frequent or (is_embedded and has_dialogue_words)):
        return False
    if not _is_majority(turns, lambda turn: bool(turn.opening)):
        return False
    has_roles = all(map(has_role, names)) and (len(names) > 1 or layout in CUE_LAYOUTS[1:])
    if layout not in EXPLICIT_LAYOUTS:
        return has_roles or (len(names) > 1 and recurs and has_dialogue_words)
    if layout == "timestamp" or _is_majority(turns, lambda turn: turn.header.has_explicit_time):
        return len(turns) > 1 or layout == "colon"
    labels_every_line = (
        layout == "colon"
        and sum(index >= indices[0] for index in paragraphs) == len(turns)
        and not _is_majority(turns, lambda t: t.opening[:1].isupper() and not _is_sentence(t))
    )
    if recurs or has_roles:
        is_exchange = has_dialogue_words or has_roles or any(turn.responds for turn in turns)
        is_speech = labels_every_line or (is_exchange and _is_majority(turns, _is_sentence))
        return is_speech and (len(names) > 1 or turn_share >= MIN_TURN_SHARE)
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


def _starts_clause(label: str) -> bool:
    """`So then` and `For example` do, but `So Young` and `My mother` do not."""
    first, *others = label.split()
    is_opener = first.lower().rstrip(",") in FUNCTION_WORDS - {"the"}
    return is_opener and any(map(str.islower, others)) and not has_role(label)


def _is_heading(turn: _Turn) -> bool:
    is_listed = [word in HEADING_WORDS for word in LETTERS.findall(turn.name)] or [False]
    is_function_word = len(turn.name) > 1 and turn.name in FUNCTION_WORDS
    is_heading = all(is_listed) if turn.recurs else is_function_word or any(is_listed)
    return is_heading and not has_role(turn.name)


def _has_dialogue_word(turn: _Turn) -> bool:
    words = LETTERS.findall(turn.opening.lower())
    return "?" in turn.opening or not DIALOGUE_WORDS.isdisjoint(words)


def _is_sentence(turn: _Turn) -> bool:
    return bool(SENTENCE_END.search(turn.opening[-100:])) or _has_dialogue_word(turn)
