"""Renders a text with nested marks around its mentions, for the text and HTML formats."""

import re
from collections.abc import Callable, Iterator

from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention
from givenness.corpora.source_text import SourceText

TYPE_DESCRIPTIONS = {"old": "old", "med": "mediated (inferable)", "new": "new"}
LINE_BREAK_PATTERN = re.compile("[\r\n]")


def render_markup(
    result: LabelledText,
    render_text: Callable[[str, Mention | None], str],
    render_opening: Callable[[Mention], str],
    render_closing: Callable[[Mention], str],
) -> Iterator[str]:
    """`render_text` receives each run of text, and the innermost mention that contains it."""
    source, speakers = _unwrap_lines(result.text), _find_speaker_changes(result.text)
    mentions_by_start: dict[int, list[Mention]] = {}
    for mention in result.mentions:
        mentions_by_start.setdefault(mention.start_char, []).append(mention)
    end_offsets = {mention.end_char for mention in result.mentions}
    stack: list[Mention] = []
    previous_offset = 0
    for offset in sorted({*mentions_by_start, *speakers, *end_offsets, len(source)}):
        yield render_text(source[previous_offset:offset], stack[-1] if stack else None)
        # Gold mentions may cross: the inner one is then closed with the outer, and reopened.
        interrupted: list[Mention] = []
        while any(mention.end_char == offset for mention in stack):
            yield render_closing(mention := stack.pop())
            if mention.end_char > offset:
                interrupted.insert(0, mention)
        if offset in speakers:
            yield render_text(f"{speakers[offset]}: ", None)
        for mention in interrupted + mentions_by_start.get(offset, []):
            stack.append(mention)
            yield render_opening(mention)
        previous_offset = offset


def _unwrap_lines(text: SourceText) -> str:
    """Replace the line breaks inside sentences with spaces, which preserves offsets."""
    parts: list[str] = []
    previous_end = 0
    for sentence in text.document.sentences:
        start, end = text.get_character_span(sentence.start, sentence.end)
        parts.append(text.source[previous_end:start])
        parts.append(LINE_BREAK_PATTERN.sub(" ", text.source[start:end]))
        previous_end = end
    return "".join(parts) + text.source[previous_end:]


def _find_speaker_changes(text: SourceText) -> dict[int, str]:
    """Map offsets to the speakers that the source does not name, as with CoNLL-U input."""
    speakers, previous_speaker, previous_end = {}, "", 0
    for sentence in text.document.sentences:
        start, end = text.get_character_span(sentence.start, sentence.end)
        has_label = bool(text.source[previous_end:start].strip())
        if sentence.speaker not in (previous_speaker, "") and not has_label:
            speakers[start] = sentence.speaker
        previous_speaker, previous_end = sentence.speaker, end
    return speakers
