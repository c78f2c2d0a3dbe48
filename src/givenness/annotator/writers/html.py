"""One self-contained page, without scripts."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from pathlib import Path
from typing import BinaryIO

from givenness.annotator.nested_marks import TYPE_DESCRIPTIONS, render_markup
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention
from givenness.files import read_text, split_lines
from givenness.terminal import escape_control_characters, write_lines

SUFFIXES = (".html", ".htm")
MAX_DIGITS = 7  # Of a mention number. page.css sums this many terms.
# A browser restyles only the blocks that are on screen, which keeps a novel responsive.
BLOCK_MENTIONS, BLOCK_BREAK = 100, '</div><div class="block">'
PAGE_START = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Information status</title>
{style}</head>
<body>
<main class="givenness">
<h1>Information status</h1>
{legend}"""
PAGE_END = "</main>\n</body>\n</html>\n"
LEGEND = (
    '<p class="legend">'
    + " ".join(f'<span class="{label}">{text}</span>' for label, text in TYPE_DESCRIPTIONS.items())
    + " <small>Point for labels; click or tab for the"
    ' <b class="chain">chain</b> and <b class="anchor">anchor</b>.</small></p>\n'
)


def write_results(results: Iterable[LabelledText], stream: BinaryIO) -> None:
    write_lines(_render_page(results), stream)


def render_fragment(result: LabelledText) -> str:
    """Return the HTML of one document, for a notebook."""
    classes = "givenness tex2jax_ignore mathjax_ignore"
    return f'{_read_style()}<div class="{classes}">{LEGEND}{_render_document(result)}</div>'


def _render_page(results: Iterable[LabelledText]) -> Iterator[str]:
    yield PAGE_START.format(style=_read_style(), legend=LEGEND)
    for result in results:
        yield f"<h2>{_escape_text(result.doc)}</h2>\n{_render_document(result)}\n"
    yield PAGE_END


@cache
def _read_style() -> str:
    """Return page.css, and the rules that copy the digits of the focused mention to its text.

    One rule for each entity would be simpler, but a browser scans the whole text for each `:has`.
    """
    rules = [
        f".givenness .text:has(.{name}{digit * 10**power}:focus) "
        f"{{ --{name}-{power}: {digit * 10**power}; }}\n"
        for name in ("chain", "anchor")
        for power in range(MAX_DIGITS)
        for digit in range(1, 10)
    ]
    return f"<style>\n{read_text(Path(__file__).with_name('page.css'))}{''.join(rules)}</style>\n"


def _list_digit_classes(name: str, number: int) -> list[str]:
    """Return one class for each nonzero digit: 205 gives `chain5` and `chain200`."""
    digits = enumerate(reversed(str(number)))
    return [f"{name}{digit}{'0' * power}" for power, digit in digits if digit != "0"]


def _render_document(result: LabelledText) -> str:
    indices = result.find_mention_indices()
    block_mention_count = 0

    def render_text(text: str, mention: Mention | None) -> str:
        nonlocal block_mention_count
        markup = _escape_text(text)
        if mention is None and block_mention_count >= BLOCK_MENTIONS and "\n" in markup:
            block_mention_count = 0
            return markup.replace("\n", BLOCK_BREAK, 1)
        return markup

    def render_opening(mention: Mention) -> str:
        nonlocal block_mention_count
        block_mention_count += 1
        classes = _list_digit_classes("chain", mention.entity)
        if mention.anchor_start is not None:
            anchor_number = indices[mention.anchor_start, mention.anchor_end] + 1
            classes += _list_digit_classes("anchor", anchor_number)
        return (
            f'<span class="mention {mention.type} {" ".join(classes)}" tabindex="0" '
            f'style="--entity:{mention.entity};--number:{indices[mention.start, mention.end] + 1}">'
            f'<span role="tooltip">{" · ".join(_list_details(mention))}</span>'
        )

    parts = render_markup(result, render_text, render_opening, lambda _: "</span>")
    return f'<div class="text"><div>{"".join(parts).strip()}</div></div>'


def _escape_text(text: str) -> str:
    if not text.isprintable():
        text = escape_control_characters("\n".join(split_lines(text)), keep_bidi=True)
    return escape(text)


def _list_details(mention: Mention) -> Iterator[str]:
    yield f"<b>{mention.subtype}</b> {mention.p_subtype:.0%}"
    yield f"infstat <b>{mention.infstat}</b> {mention.p_infstat:.0%}"
    yield f"entity {mention.entity}"
    yield "unique" if mention.unique else "not unique"
    attributes = filter(None, [mention.entity_type, mention.form, mention.role])
    yield from map(escape, attributes)
    if mention.antecedent_text:
        yield _format_link("antecedent", mention.antecedent_text, mention.p_antecedent)
    if mention.bridging:
        bridging_type = f" <b>{escape(mention.bridging_type)}</b>" if mention.bridging_type else ""
        yield f"bridging{bridging_type}{_format_probability(mention.p_bridging)}"
    if mention.anchor_text:
        yield _format_link("anchor", mention.anchor_text, mention.p_anchor)


def _format_link(name: str, text: str, probability: float | None) -> str:
    return f"{name} <q>{_escape_text(text)}</q>{_format_probability(probability)}"


def _format_probability(probability: float | None) -> str:
    return "" if probability is None else f" {probability:.0%}"
