"""Escaping of users' text for the XML formats."""

import re

from givenness.tasks import format_boolean

# XML 1.0 cannot represent the C0 controls, even as character references; C1 can steer a terminal.
INVALID_PATTERN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
SPECIAL_PATTERN = re.compile('[&<>"\t\n\r]')


def escape_xml(text: str) -> str:
    """Escape `text` for an attribute or an element. A parser returns as many characters."""
    if not text.isprintable():
        text = INVALID_PATTERN.sub(" ", text)
    return SPECIAL_PATTERN.sub(_format_character_reference, text)


def format_xml_value(value: object) -> str:
    if isinstance(value, str):
        return escape_xml(value)
    return format_boolean(value) if isinstance(value, bool) else str(value)


def _format_character_reference(match: re.Match[str]) -> str:
    return f"&#{ord(match[0])};"
