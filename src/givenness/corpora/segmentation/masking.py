"""Hide markup from the tokenizer without changing any character offset."""

import re
from collections.abc import Iterable, Sequence

from givenness.corpora.document import Span

# A masked character does not separate words: `**fl**at` is one word. Use spaces to separate them.
MASK = "\ufeff"
NOT_LINE_BREAK = re.compile(r"[^\r\n]")
FRONT_MATTER = re.compile(r"\s*---[ \t]*\n+(?=[\w-]+:)(?:.+\n+){1,200}?(?:---|\.\.\.)[ \t]*(?!.)")
FIELD = re.compile(r"^([\w -]+):(.*\S)?", re.MULTILINE)
# Soft hyphen, word joiner, direction marks, a terminal's colour codes, and HTML emphasis.
INVISIBLE = re.compile(
    r"[\u00ad\u2060\u200e\u200f\u202a-\u202e\u2066-\u2069]|\x1b\[[0-9;]{0,30}m|</?(?:[biu]|em|strong)>"
)
HTML_SPACE = re.compile(r"&nbsp;|<br ?/?>|</?p>")
EDGE_UNDERSCORES = re.compile(r"_(?:(?<!\w_)_{0,2}+(?=[^\s_])|(?<=[^\s_]_)_{0,2}+(?!\w))")
PAIRED_ASTERISKS = re.compile(
    r"(\*(?<![\w*]\*)\*{0,2}+)(?=\S)((?:[^*\n]|\n(?!\s*\n)){1,500}+)(?<=\S)\1(?![\w*])"
)


def blank_spans(text: str, spans: Iterable[Span]) -> str:
    """Replace the characters in `spans`, which are sorted and disjoint, by spaces."""
    parts: list[str] = []
    position = 0
    for start, end in spans:
        parts += text[position:start], NOT_LINE_BREAK.sub(" ", text[start:end])
        position = end
    return "".join(parts) + text[position:]


def mask_match(match: re.Match[str]) -> str:
    return MASK * len(match[0])


def mask_front_matter(text: str) -> str:
    """Blank a YAML header at the start of `text`, but not turns between two rules."""
    match = FRONT_MATTER.match(text.replace("\r", "\n"))
    fields = FIELD.findall(match[0]) if match else []
    has_turns = any(key[0].isupper() and value.endswith(tuple(".?!")) for key, value in fields)
    is_mapping = len(dict(fields)) == len(fields) and not has_turns
    return blank_spans(text, [match.span()]) if match and is_mapping else text


def mask_invisible(text: str) -> str:
    """Mask format characters, colour codes and the remains of pasted HTML."""
    return HTML_SPACE.sub(lambda match: " " * len(match[0]), INVISIBLE.sub(mask_match, text))


def mask_emphasis(text: str) -> str:
    """Mask the delimiters of `_italics_` and `**bold**`, and whatever is invisible."""
    text = EDGE_UNDERSCORES.sub(mask_match, mask_invisible(text))
    return PAIRED_ASTERISKS.sub(lambda match: match[2].join([MASK * len(match[1])] * 2), text)


def remove_masked(text: str) -> tuple[str, Sequence[int]]:
    """Return the unmasked characters of `text`, and the offset in `text` of each."""
    if MASK not in text:
        return text, range(len(text))
    offsets = [offset for offset, character in enumerate(text) if character != MASK]
    return text.replace(MASK, ""), offsets
