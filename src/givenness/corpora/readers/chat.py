"""CHAT transcripts of CHILDES and TalkBank: the main tiers, as they were spoken."""

import re
from collections.abc import Iterator

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record, Utterance
from givenness.corpora.transcripts.tiers import match_names
from givenness.errors import InputError
from givenness.files import split_lines

SUFFIXES = (".cha",)
OPENING = re.compile(r"\s*@(?:UTF8|Begin)\s")
LINE_START = re.compile(r"\*(?P<speaker>[^\s:]+):|%(?P<tier>[^\s:]*)|@|\s|$")
TIME_MARK = re.compile(r"\x15[^\x15]{0,200}?(\d{1,12})_(\d{1,12})-?\x15")
INTERPOSED_WORD = re.compile(
    r"&\*([^\s:]{1,99}):([^\s>]+)"
)  # Another speaker's, as in `&*MOT:mhm`.
REPETITION = re.compile(r"(<[^<>]+>|(?<!\S)[^\s\]]++) \[x (\d\d?)\]")
# The CHAT manual's codes, each with its replacement, in the order in which they apply.
CODES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\x15[^\x15]*\x15|\[[^][]*\]|\([\d:.]+\)", " "),  # Time marks, annotations and pauses.
        (r"&[=*{}][^\s>]*|∙h+\b", " "),  # Events, and inhalation.
        (r"↫[^↫]*↫|[⌈⌉⌊⌋]\d?|[\x01-\x08]", ""),  # Stutter, overlap, underline.
        (r"[⁇§⁎°∆∇∬∮▁▔◉☺♋Ϋ⁑↑↓↻≠∙∾⤆⤇Ἡˈˌ‹›〔〕()]", ""),  # Prosody, groups and shortenings.
        (
            r"(?<!\S)\+[\"/!.]*([.?])(?!\S)|(?<!\S)\+[\"^<,+≈≋](?!\S)",
            r"\1",
        ),  # Terminators, linkers.
        (r"(?<=\w)(?:@[\w:+&$]+|\$[\w:]+|[:^~]+)|&[-+~]?(?=\w)", ""),  # Word markers and affixes.
        (r"[<>←→↖↗↘↙⇗⇘∞≡≈≋]|(?<=\w)[+_](?=\w)", " "),
        (
            r"(?<![^\s“])(?:0(?:[^\W\d][\w'-]*)?|xxx|yyy|www|#+)(?![\w'-])",
            "",
        ),  # Not spoken, or lost.
        (r"[‡„]", ","),
        (r"(?<!\s)\s+(?=[,;:.?!](?:\s|$))", ""),
    ]
]


def recognize(file: InputFile, opening: str) -> bool:
    return bool(OPENING.match(opening))


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    entries: list[tuple[re.Match[str], list[str]]] = []
    for number, line in enumerate(split_lines(file.read_text()), 1):
        if not (start := LINE_START.match(line)):
            cause = "a CHAT line must start with @, %, a speaker such as *CHI:, or a tab"
            raise InputError(file.origin, number, cause)
        if start[0].strip() or not entries:
            entries.append((start, []))
        entries[-1][1].append(line[start.end() :])
    summary, utterances = InputSummary(), []
    for start, lines in entries:
        content = " ".join(" ".join(lines).split())
        if start["tier"]:
            summary.add_skipped("dependent tiers", content)
        elif start["speaker"]:
            parts = _parse_main_tier(start["speaker"], content)
            kept_text = " ".join(part.text for part in parts)
            summary.add_skipped("CHAT codes", TIME_MARK.sub("", content), kept_text)
            utterances += [part for part in parts if any(map(str.isalnum, part.text))]
    if options.tiers:
        selected = match_names(file, "tier", [u.speaker for u in utterances], options.tiers)
        for utterance in utterances:
            if utterance.speaker not in selected:
                summary.add_skipped(f"tier {utterance.speaker}", utterance.text)
        utterances = [utterance for utterance in utterances if utterance.speaker in selected]
    yield Record(file.doc, "chat", utterances, file.origin, summary=summary)


def _parse_main_tier(speaker: str, content: str) -> list[Utterance]:
    marks = [int(time) / 1000 for mark in TIME_MARK.findall(content) for time in mark]
    start, end = (marks[0], marks[-1]) if marks else (None, None)
    content = REPETITION.sub(lambda match: f"{match[1]} " * int(match[2]), content)
    utterances = []
    for name, text in [(speaker, content), *INTERPOSED_WORD.findall(content)]:
        for pattern, replacement in CODES:
            text = pattern.sub(replacement, text)
        utterances.append(Utterance(text, name, start, end, is_continuation=False))
    return utterances
