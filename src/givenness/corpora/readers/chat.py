"""CHAT transcripts of CHILDES and TalkBank: the main tiers, as they were spoken."""

import re
from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import match_tier_names
from givenness.errors import InputError
from givenness.files import split_lines

SUFFIXES = (".cha",)
OPENING = re.compile(r"\s*@(?:UTF8|Begin)\s")
MAIN_TIER = re.compile(r"\*[^\s:]+:")
# Events such as `&=laughs`, unintelligible or untranscribed speech, linkers, interposed words.
NON_WORD = re.compile(r"(?<!\S)(?:&=\S+|&?\*\S+|xxx|yyy|www|\+[\"^<,+≈≋])(?!\S)")
# The library takes these for words: `&{l=laughs … &}l=laughs`, and symbols for prosody.
VOICE_MARK = re.compile(r"&[{}][ln]=\S+|∙h+|[↗↘→⇗⇘∆∇☺⁎⁇∬∮▁▔◉§∞≡≈≋]|(?<!\S)#+(?!\S)")
INTERPOSED_WORD = re.compile(r"&\*([^\s:]+):(\S+)")  # Another speaker's, as in `&*MOT:mhm`.
TIME_MARK = re.compile(r"\x15[^\x15]*?(\d+)_(\d+)\x15")
TERMINATOR = re.compile(r"\+[\"/!.]*([.?])")
WORD_JOINER = re.compile(r"(?<=\w)[+_](?=\w)")
SPACE_BEFORE_PUNCTUATION = re.compile(r"\s+(?=[,.?!](?:\s|$))")


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    from rustling.chat import CHAT

    lines = split_lines(file.read_text())
    for number, line in enumerate(lines, 1):  # The library skips such a line silently.
        if line[:1].strip() and not (line[0] in "@%" or MAIN_TIER.match(line)):
            cause = "a CHAT line must start with @, %, a speaker such as *CHI:, or a tab"
            raise InputError(file.origin, number, cause)
    source = VOICE_MARK.sub("", "\n".join(lines))
    chat = CHAT.from_strs([source], None, False, False, mor_tier=None, gra_tier=None)
    utterances = []
    for item in chat.utterances():
        if not item.participant:
            continue
        main_tier = (item.tiers or {})[item.participant]
        # `item.time_marks` has only the first of an utterance's marks.
        marks = [int(time) / 1000 for mark in TIME_MARK.findall(main_tier) for time in mark]
        start, end = (marks[0], marks[-1]) if marks else (None, None)
        turns = [(item.participant, item.audible or ""), *INTERPOSED_WORD.findall(main_tier)]
        for speaker, speech in turns:
            if text := _clean_speech(speech):
                utterances.append(Utterance(text, speaker, start, end, is_continuation=False))
    if options.tiers:
        speakers = list(dict.fromkeys(utterance.speaker for utterance in utterances))
        selected = match_tier_names(file, speakers, options.tiers)
        utterances = [utterance for utterance in utterances if utterance.speaker in selected]
    yield Record(file.doc, "chat", utterances, file.origin)


def _clean_speech(text: str) -> str:
    """Remove the CHAT codes that the library keeps. Return "" if no word is left."""
    text = WORD_JOINER.sub(" ", TERMINATOR.sub(r"\1", NON_WORD.sub("", text)))
    text = SPACE_BEFORE_PUNCTUATION.sub("", text.replace("‡", ",").replace("„", ","))
    return text if any(map(str.isalnum, text)) else ""
