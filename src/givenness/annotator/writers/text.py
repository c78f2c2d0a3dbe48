"""The text itself, with each mention as `[words|subtype]`."""

import os
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import BinaryIO

from givenness.annotator.nested_marks import TYPE_DESCRIPTIONS, render_markup
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention
from givenness.files import split_lines
from givenness.terminal import escape_control_characters

SUFFIXES = (".txt",)
ANSI_CODES = {"old": "94", "med": "33", "new": "32", "label": "2", "heading": "1"}


def write_results(results: Iterable[LabelledText], stream: BinaryIO) -> None:
    use_colour = stream.isatty() and not os.environ.get("NO_COLOR")
    stream.writelines(map(str.encode, _render_results(iter(results), use_colour)))


def render_brackets(result: LabelledText, use_colour: bool) -> str:
    def render_text(text: str, mention: Mention | None) -> str:
        text = escape_control_characters("\n".join(split_lines(text)))
        return _apply_style(text, mention.type, use_colour) if mention else text

    def render_opening(mention: Mention) -> str:
        return _apply_style("[", mention.type, use_colour)

    def render_closing(mention: Mention) -> str:
        label = _apply_style(f"|{mention.subtype}", "label", use_colour)
        return label + _apply_style("]", mention.type, use_colour)

    return "".join(render_markup(result, render_text, render_opening, render_closing)).strip()


def _render_results(results: Iterator[LabelledText], use_colour: bool) -> Iterator[str]:
    first_two = list(islice(results, 2))
    for index, result in enumerate(chain(first_two, results)):
        if len(first_two) > 1:
            heading = f"# {escape_control_characters(result.doc)}"
            yield "\n" * (index > 0) + _apply_style(heading, "heading", use_colour) + "\n"
        if body := render_brackets(result, use_colour):
            yield body + "\n"
    if use_colour and first_two:
        legend = (
            _apply_style(f"■ {description}", label, use_colour)
            for label, description in TYPE_DESCRIPTIONS.items()
        )
        yield "\n" + "  ".join(legend) + "\n"


def _apply_style(text: str, style: str, use_colour: bool) -> str:
    return f"\x1b[{ANSI_CODES[style]}m{text}\x1b[0m" if use_colour and text else text
