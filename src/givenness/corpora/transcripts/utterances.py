"""Segment a sequence of utterances: subtitle cues, tier intervals, table rows or turns."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace

from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Times, Utterance
from givenness.corpora.segmentation.line_wrapping import (
    FINAL_PUNCTUATION,
    SENTENCE_PUNCTUATION,
    ends_with_dangling_word,
    has_punctuation,
    is_mid_sentence,
)
from givenness.corpora.segmentation.masking import MASK, mask_emphasis, mask_invisible
from givenness.corpora.segmentation.passages import Passage, segment_passages
from givenness.corpora.segmentation.sentences import SENTENCE_OPENERS
from givenness.corpora.source_text import Cue, SourceText
from givenness.corpora.transcripts.speaker_turns import (
    DIALOGUE_WORDS,
    find_turn_headers,
    is_name,
)
from givenness.corpora.transcripts.transcription_marks import (
    CLOSING_TAG,
    LETTERS,
    mask_transcription_marks,
)
from givenness.corpora.transcripts.turn_headers import parse_headers

MAX_PAUSE_SECONDS = 0.5  # Within a sentence, when punctuation does not mark its end.
MAX_UNPUNCTUATED_WORDS = 40  # After this many, a sentence ends with the next utterance.
MAX_PUNCTUATED_WORDS = 100  # The same where punctuation lapses, as in recognized speech.
# A meeting's transcript labels nearly every cue, and its brackets are not those of captions.
MIN_MEETING_LABEL_SHARE = 0.8
ELLIPSES = ("...", "…")  # Subtitles put one on each side of a break in a sentence.


@dataclass(slots=True)
class _Group:
    """Utterances of one speaker that a sentence may run across, with the masked text of each."""

    utterances: list[Utterance] = field(default_factory=list)
    masked_texts: list[str] = field(default_factory=list)
    last_speech: str = ""
    word_count: int = 0


def segment_utterances(
    utterances: list[Utterance], doc: str, speakers: Collection[str] = ()
) -> SourceText:
    """Build a transcript with a line `Speaker: text` for each passage, and segment it.

    Without speakers, or with a single tier, labels in the text are used: `speakers`, or inferred.
    """
    utterances = [replace(u, text=" ".join(u.text.split())) for u in utterances if u.text.strip()]
    names = {utterance.speaker for utterance in utterances}
    summary = InputSummary()
    if names == {""} or (len(names) == 1 and utterances[0].tier):
        _extract_speaker_labels(utterances, speakers, summary)
    source_lines, masked_lines, passages, cues, offset = [], [], [], [], 0
    for group in _group_utterances(utterances):
        speaker = " ".join(group.utterances[0].speaker.split())
        label = f"{speaker}: " if speaker else ""
        start = offset = offset + len(label)
        for utterance in group.utterances:
            for part, times in _split_timed_parts(utterance):
                end = offset + len(part)
                if times[0] is not None or utterance.tier:
                    cues.append(Cue(offset, end, *times, utterance.tier, utterance.annotation_id))
                offset = end + 1
        passages.append(Passage(start, offset - 1, speaker))
        source_lines.append(f"{label}{' '.join(u.text for u in group.utterances)}\n")
        masked_lines.append(f"{label}{' '.join(group.masked_texts)}\n")
    source, masked = "".join(source_lines), "".join(masked_lines)
    text = segment_passages(doc, source, masked, passages, cues)
    summary.add_skipped("marks", source, masked.replace(MASK, ""))
    text.summary = summary
    return text


def continues_sentence(text: str, next_text: str, is_punctuated: bool) -> bool:
    """Return whether the words show that `next_text` continues the last sentence of `text`."""
    if not is_punctuated:
        return ends_with_dangling_word(text)
    if is_mid_sentence(text, next_text) or (
        text.endswith(ELLIPSES) and next_text.startswith(ELLIPSES)
    ):
        return True
    # A capitalized word that rarely starts a sentence is a name: `We went to see / Ann.`
    first_word = "".join(LETTERS.findall(next_text[:20])[:1]).lower()
    starts_sentence = first_word in SENTENCE_OPENERS or first_word in DIALOGUE_WORDS
    return text[-1].isalnum() and (text.isupper() or not starts_sentence)


def _split_timed_parts(utterance: Utterance) -> Iterable[tuple[str, Times]]:
    if not (utterance.word_times and (words := utterance.text.split())):
        return [(utterance.text, (utterance.start_time, utterance.end_time))]
    return zip(words, utterance.word_times[-len(words) :], strict=True)  # Less any speaker label.


def _extract_speaker_labels(
    utterances: list[Utterance], speakers: Collection[str], summary: InputSummary
) -> None:
    texts = [mask_invisible(utterance.text).replace(MASK, " ") for utterance in utterances]
    continuations = [False, *(not FINAL_PUNCTUATION.search(text[-5:]) for text in texts[:-1])]
    cue_starts = {index for index, u in enumerate(utterances) if not u.is_continuation}
    headers = find_turn_headers(texts, continuations, summary, speakers, cue_starts=cue_starts)
    if not headers and not speakers and utterances[0].is_caption and not "".join(texts).isupper():
        # Captions label only some turns, and do so in uppercase.
        labels = parse_headers(texts)["colon"]
        headers = {h.line_index: h for h in labels if h.name.isupper() and is_name(h.name)}
    is_meeting = len(headers) > 1 and len(headers) >= MIN_MEETING_LABEL_SHARE * len(cue_starts)
    speaker = utterances[0].speaker
    for index, utterance in enumerate(utterances):
        if header := headers.get(index):
            if header.name != speaker or utterance.is_continuation:
                utterance.is_continuation = False
            speaker, utterance.text = header.name, utterance.text[header.end :].strip()
        elif utterance.is_caption and utterance.is_continuation is False:
            speaker = ""  # A dash marks a change to an unnamed speaker.
        utterance.speaker = speaker
        utterance.is_caption &= not is_meeting


def _group_utterances(utterances: list[Utterance]) -> list[_Group]:
    tags = {tag for utterance in utterances for tag in CLOSING_TAG.findall(utterance.text)}
    masked_texts = [
        mask_emphasis(mask_transcription_marks(mask_invisible(u.text), tags, u.is_caption))
        for u in utterances
    ]
    is_punctuated = has_punctuation(" ".join(masked_texts))
    groups: list[_Group] = []
    last_groups: dict[str, _Group] = {}
    previous_speaker = ""
    for utterance, masked in zip(utterances, masked_texts, strict=True):
        words = masked.replace(MASK, "").split()
        group = last_groups.get(utterance.speaker)
        is_interrupted = previous_speaker != utterance.speaker
        if not group or not _extends_group(group, utterance, words, is_punctuated, is_interrupted):
            groups.append(group := _Group())
            last_groups[utterance.speaker] = group
        group.utterances.append(utterance)
        group.masked_texts.append(masked)
        group.last_speech = " ".join(words) or group.last_speech
        has_sentence_end = SENTENCE_PUNCTUATION.search(masked)
        group.word_count = 0 if has_sentence_end else group.word_count + len(words)
        previous_speaker = utterance.speaker
    return groups


def _extends_group(
    group: _Group, utterance: Utterance, words: list[str], is_punctuated: bool, is_interrupted: bool
) -> bool:
    if utterance.is_continuation is not None:
        return utterance.is_continuation
    previous_end = group.utterances[-1].end_time
    has_no_pause = (
        previous_end is not None
        and utterance.start_time is not None
        and utterance.start_time - previous_end <= MAX_PAUSE_SECONDS
    )
    if not group.last_speech or (is_interrupted and not has_no_pause):
        return False
    if group.word_count >= MAX_PUNCTUATED_WORDS:
        return False
    if ends_with_dangling_word(group.last_speech):
        return True
    if not words or (has_no_pause and not is_punctuated):
        return has_no_pause and group.word_count < MAX_UNPUNCTUATED_WORDS
    if has_no_pause and words[0].partition("'")[0] == "I" and group.last_speech[-1].isalnum():
        return True
    return continues_sentence(group.last_speech, " ".join(words), is_punctuated)
