"""Rule-based word tokenizer that follows GUM's conventions."""

import re
import unicodedata

from givenness.corpora.document import Span, Word
from givenness.wordlists import word_list

TITLES = word_list("abbreviated_titles")
ABBREVIATIONS = word_list("abbreviations")

_LETTER = r"[\w\u0300-\u036f]"
_CLITIC = r"(?:n['’]t|['’](?:s|m|d|ll|re|ve))"
_ABBREVIATION = "|".join(sorted({*ABBREVIATIONS, *map(str.capitalize, TITLES | ABBREVIATIONS)}))
_UPPERCASE_ABBREVIATION = "|".join(sorted(map(str.upper, TITLES | ABBREVIATIONS)))
_PREFIX = "|".join(sorted(word_list("hyphenated_prefixes")))
# Variation selectors, keycap, skin tones, subdivision tags, and zero-width joiner sequences.
_EMOJI_SUFFIX = r"(?:[\ufe0e\ufe0f\u20e3\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]|\u200d[^\s\w])"
WORD_PATTERN = re.compile(
    rf"""
    (?=\S)(?:
      [A-Za-z]++(?=[ ,;!?]|\Z)(?<!nna)(?<!tta)(?<!nnot)(?<!NNA)(?<!TTA)(?<!NNOT)  # Fast path.
    | [\w#*]{_EMOJI_SUFFIX}+
    | (?:https?://|www\.)[^\s<>"]*[\w/]
    | \b[\w.+-]{{1,64}}@[\w-]{{1,64}}(?:\.[\w-]+)+
    | \b\w{{1,64}}\.(?:com|org|net|edu|gov)\b
    | [@\#][A-Za-z]\w+
    | \b(?:Ph\.D|[BM]\.Sc|{_ABBREVIATION}|[A-HJ-Z](?!\.[A-Za-z]\b))\.(?!\.\.)
    | \b(?:PH\.D|{_UPPERCASE_ABBREVIATION})\.(?=,?\s+(?:\d|[A-Z]['’]?[A-Z.]))
    | \b[Nn][Oo]\.(?=\s*\d)
    | [A-Za-z](?:\.[A-Za-z]\b)+(?:\.(?!\.\.))?
    | \b[A-Z]{{1,2}}&[A-Z]{{1,2}}\b
    | \d+(?:[.,:/]\d+)+\w*
    | (?i: \bcan(?=not\b) | \b(?:gon|wan)(?=na\b) | \b[gl]ot(?=ta\b) | {_CLITIC}\b )
    | (?i: \b(?:{_PREFIX})-(?=\w) )?
      (?i: {_LETTER}+?(?=n['’]t\b) | {_LETTER}+(?:(?!{_CLITIC}\b)['’]{_LETTER}+)* )
      (?:(?<=[^\W\d])-(?=\s|\Z))?                        # A truncated word: `th-`.
    | \.{{2,}} | -{{2,}} | [!?]+
    | [\U0001f1e6-\U0001f1ff]{{2}}                       # A flag.
    | (?P<symbol>[!-/:-@\[-`{{-~\u2010-\u25ff])(?P=symbol){{3,}}  # A rule, or e-mail quote marks.
    | [^\ufeff\u200b-\u200f]{_EMOJI_SUFFIX}*
    )""",
    re.VERBOSE,
)
APOSTROPHE_VARIANT = re.compile(r"[´ʼ]|[`‘′](?<=[^\W\d_].)(?=[^\W\d_])")
LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}


def find_word_spans(text: str) -> list[Span]:
    """Return the character span of each word of `text`."""
    return [match.span() for match in WORD_PATTERN.finditer(text)]


def normalize_apostrophes(text: str) -> str:
    """Replace accents that are typed as apostrophes, as in I´m. The length does not change."""
    return APOSTROPHE_VARIANT.sub("'", text)


def build_word(text: str, start: int, end: int) -> Word:
    """Build the word at `text[start:end]`, with its form in NFC and without ligatures."""
    form = text[start:end]
    if not form.isascii():
        form = unicodedata.normalize("NFC", form.translate(LIGATURES))
    return Word(form, end == len(text) or text[end].isspace())
