"""Mask the transcriber's marks, such as `[laughs]`, `<UNIN/>` and `(0.5)`, which are not speech."""

import re
from collections.abc import Collection

from givenness.corpora.segmentation.masking import MASK, mask_match
from givenness.wordlists import word_list

NON_SPEECH_WORDS = word_list("non_speech_words")
SOUND_NOUNS = {"applause", "audio", "background", "cough", "music", "noise", "ring", "throat"}
PERSONAL_PRONOUNS = word_list("speaker_forms") | word_list("hearer_forms")
CLOSING_TAG = re.compile(r"</([\w-]{1,31})\s*>")
TAG = re.compile(r"""</?([A-Za-z][\w-]{0,30})(?:\s+[\w:-]+=(?:"[^"<]*"|'[^'<]*'))*\s*/?>|[♪♫]+""")
BRACKETED = re.compile(
    r"\(\([^()]{0,200}\)\)|\([^()]{0,80}\)|\[[^][]{0,200}\]|\{[^{}]{0,80}\}|<[^<>]{1,80}>"
)
STARRED_ACTION = re.compile(rf"[*{MASK}](?i:laugh|chuckle|giggle|sigh|cough)s[*{MASK}]")
PHRASE_OPENER = re.compile(r"an?|and|but|it|like|that|the|this|which|who|with")
LETTERS = re.compile(r"[^\W\d_]+")
PAUSE_OR_TIME = re.compile(
    r"[\s.?…*xX]*|\d*\.\d+ ?s?|\d+(?::\d\d)+(?:[.,]\d+)?|[A-Z]{2}(?<=NS|LG|BR|CG|LS)"
)
# Conversation analysis: pitch, volume, latching, lengthening, and unpaired overlap brackets.
PROSODY = re.compile(r"[↑↓°⌈⌉⌊⌋]|:(?<=[a-z]:)(?::+|(?=[a-z]))|=(?<=[^\W\d]=)(?!\w)|(?<!\S)=(?=\w)")
SEPARATOR = re.compile(r"[][]|>>+|(?<!\w)xxx(?!\w)")
MAX_DESCRIPTION_WORDS = 6


def mask_transcription_marks(
    text: str, paired_tags: Collection[str], is_caption: bool = False
) -> str:
    """Blank the marks in `text`, and keep the words in overlap or uncertainty brackets.

    A bare tag is markup if it is in `paired_tags`, and otherwise a placeholder, as `<NAME>` is.
    In a caption (`is_caption`), square brackets always hold a description of a sound, and so do
    parentheses around a whole line that has no sentence punctuation.
    """

    def mask_bracketed(match: re.Match[str]) -> str:
        bracketed = match[0]
        width = 2 if bracketed.startswith("((") else 1
        content = bracketed[width:-width]
        is_whole_line = bracketed == text.strip() and content[-1:].isalpha()
        if is_non_speech(content) or (is_caption and (bracketed[0] == "[" or is_whole_line)):
            return _blank_match(match)
        is_punctuation = bracketed[0] == "(" and width == 1
        return bracketed if is_punctuation else f"{MASK * width}{content}{MASK * width}"

    def mask_tag(match: re.Match[str]) -> str:
        is_placeholder = match[0] == f"<{match[1]}>" and match[1] not in paired_tags
        return match[0] if is_placeholder else _blank_match(match)

    text = BRACKETED.sub(mask_bracketed, TAG.sub(mask_tag, STARRED_ACTION.sub(_blank_match, text)))
    return SEPARATOR.sub(_blank_match, PROSODY.sub(mask_match, text))


def is_non_speech(content: str) -> bool:
    """Return whether the `content` of a bracket is a pause, a time or a description of a sound."""
    words = LETTERS.findall(content.lower())
    if len(words) > MAX_DESCRIPTION_WORDS or not PERSONAL_PRONOUNS.isdisjoint(words):
        return False
    if words and PHRASE_OPENER.fullmatch(words[0]):  # Overlapping speech, such as `[the music]`.
        return False
    # A noun that only modifies another, as in `[background check]`, describes no sound.
    has_noun_head = bool(words[1:]) and not words[-1].endswith(("ing", "ly", "ed"))
    modifiers = [w for w in words[:-1] if has_noun_head and w in SOUND_NOUNS]
    sounds = [word for word in words if _is_non_speech_word(word)]
    return bool(PAUSE_OR_TIME.fullmatch(content)) or sounds != modifiers


def _is_non_speech_word(word: str) -> bool:
    stems = {word, word.removesuffix("s"), word.removesuffix("es")}
    if word.endswith("ing"):
        stems |= {word[:-3], word[:-3] + "e", word[:-4]}
    return not NON_SPEECH_WORDS.isdisjoint(stems)


def _blank_match(match: re.Match[str]) -> str:
    """A mark separates two words, but leaves no space before punctuation."""
    is_before_word = match.string[match.end() : match.end() + 1].isalnum()
    return (" " if is_before_word else MASK) * len(match[0])
