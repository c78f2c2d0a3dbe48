"""Interpret the user's edits of a label table. Each takes effect, or is an error for its cell.

Some columns are derived from others. A stale derived cell is ignored, but an edited one must
agree with the cells that it is derived from: otherwise the edit would be lost.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from givenness.corpora.document import Annotation, Document, Span
from givenness.corpora.formats.cell_conversions import (
    QUOTATION_MARKS,
    is_unedited,
    is_value,
    strip_to_ascii,
)
from givenness.corpora.formats.corefud import BOOLEANS, parse_label, set_labels
from givenness.corpora.formats.excerpts import MARGIN_WORDS, ExcerptPrefix
from givenness.corpora.formats.spreadsheet import Row
from givenness.errors import InputError
from givenness.tasks import BRIDGING_SUBTYPES, TYPES, get_type
from givenness.wordlists import word_list

PRONOUNS = word_list("speaker_forms") | word_list("hearer_forms") | word_list("they_forms")
PRONOUNS |= {"it", "one", "that", "this", "which", "who", "whom", "whose"}
INTEGER = re.compile(r"([0-9]{1,9})(?:[.,]0+)?")
GROUPED_INTEGER = re.compile(r"[0-9]{1,3}(?:[,. \u00a0\u202f'][0-9]{3}){1,2}")
CONTRACTION = re.compile(r"\w+['’]\w+")  # *won't* is the slice of the word *will*.
DISTANCE_COLUMN = "antecedent_distance_words"  # It records where the predicted antecedent was.
CHECKED_VALUES = {"x", "1", "y", "yes", "true", "ok", "✓", "✔"}
UNCHECKED_VALUES = {"", "0", "n", "no", "false"}


@dataclass(slots=True)
class TableRow:
    line: int
    cells: Row
    annotation: Annotation


@contextmanager
def locate_errors(origin: Path | str, line: int) -> Iterator[None]:
    """Raise a `ValueError` of the block as an `InputError` at `line`."""
    try:
        yield
    except ValueError as error:
        raise InputError(origin, line, str(error)) from None


def is_checked(cell: str) -> bool:
    value = cell.lower()
    if value not in CHECKED_VALUES and value not in UNCHECKED_VALUES:
        raise ValueError(f"checked must be x, 1, yes, true or empty, got '{cell}'")
    return value in CHECKED_VALUES


def build_annotation(
    doc: str, row: Row, prefix: ExcerptPrefix | None, document: Document | None, requires_mark: bool
) -> Annotation:
    """Convert `row`. Its span is checked against `document`, if the text is complete."""
    start, end = _resolve_span(row, document) if document else _parse_span(row, "", None)
    checked = not requires_mark or is_checked(row.get("checked", ""))
    annotation = Annotation(doc, start, end, checked=checked)
    set_labels(annotation, row)
    entity = row.get("entity", "")
    annotation.entity = (match[1] if (match := INTEGER.fullmatch(entity)) else entity) or None
    annotation.entity_type = row.get("entity_type", "")
    _apply_type(annotation, row, prefix)
    _apply_anchor(annotation, row, document)
    return annotation


def apply_speakers(origin: Path | str, document: Document, rows: list[TableRow]) -> None:
    """Apply edits of `speaker` to their sentences, and set each row's cell to the result.

    If all rows of a speaker have one new name, the sentences without rows are renamed too.
    """
    sentence_indices = document.get_sentence_indices()
    names: dict[int, str] = {}
    for row in rows:
        cell = row.cells.get("speaker")
        if cell or (cell == "" and row.cells.get("p_mention")):  # An added row may omit it.
            index = sentence_indices[row.annotation.start]
            original = document.sentences[index].speaker
            name = original if is_unedited(cell, original) else cell
            if names.setdefault(index, name) != name:
                cause = (
                    f"speaker is '{name}', but '{names[index]}' in another row of sentence "
                    f"{index}; give all its rows the same speaker"
                )
                raise InputError(origin, row.line, cause)
    new_names = defaultdict(set)
    for index, name in names.items():
        new_names[document.sentences[index].speaker].add(name)
    for index, sentence in enumerate(document.sentences):
        renames = new_names[sentence.speaker] if sentence.speaker else set()
        sentence.speaker = names.get(index, min(renames) if len(renames) == 1 else sentence.speaker)
    for row in rows:
        row.cells["speaker"] = document.sentences[sentence_indices[row.annotation.start]].speaker


def apply_antecedents(origin: Path | str, document: Document | None, rows: list[TableRow]) -> None:
    """Put a row that has no `entity` in the chain of its antecedent. Check any other edited link.

    `rows` are those of one document, in reading order.
    """
    by_span = {(row.annotation.start, row.annotation.end): row for row in rows}
    by_start: dict[int | None, list[TableRow]] = defaultdict(list)
    for row in rows:
        by_start[row.annotation.start].append(row)
    for row in rows:
        annotation, cells = row.annotation, row.cells
        with locate_errors(origin, row.line):
            span = _resolve_link(cells, "antecedent_", annotation.start, document)
            predicted_start = _find_predicted_antecedent(row, span, document)
            if span:
                antecedent, is_nested = by_span.get(span), len(by_start[span[0]]) > 1
                if span[0] != predicted_start or (
                    is_nested and _skips_chain_position(row, antecedent)
                ):
                    _link_antecedent(row, span, antecedent)
            elif annotation.entity and any(
                other.annotation.entity == annotation.entity
                and not _skips_chain_position(row, other)
                for other in by_start[predicted_start]
            ):
                raise ValueError(
                    f"antecedent_start is empty, but entity {annotation.entity} has an earlier "
                    "mention; give this row a new entity too"
                )


def check_discourse_new(origin: Path | str, rows: list[TableRow]) -> None:
    """Reject an edit of `discourse_new` that the chains contradict. `rows` are in reading order."""
    seen_entities = set()
    for row in rows:
        cells, entity = row.cells, row.annotation.entity
        value = BOOLEANS.get(cells.get("discourse_new", "").lower())
        predicted_link = cells.get(DISTANCE_COLUMN, cells.get("antecedent_start"))
        is_edited = (
            predicted_link is not None
            and cells.get("p_discourse_new")
            and value == bool(predicted_link)
        )
        if is_edited and entity is not None and value == (entity in seen_entities):
            cause = (
                f"discourse_new is {str(value).lower()}, but this is {'not ' * bool(value)}the "
                f"first mention of entity {entity}; edit the entity too"
            )
            raise InputError(origin, row.line, cause)
        seen_entities.add(entity)


def _link_antecedent(row: TableRow, span: Span, antecedent: TableRow | None) -> None:
    location = f"antecedent_start={span[0]}, antecedent_end={span[1]}"
    annotation = row.annotation
    if antecedent is None or (span[0], -span[1]) >= (annotation.start, -annotation.end):
        raise ValueError(f"{location} is not an earlier mention; give the span of one's row")
    target = antecedent.annotation
    if target.entity is None:
        target.entity = annotation.entity or f"w{span[0]}-{span[1]}"
    if annotation.entity is None:
        annotation.entity = target.entity
    elif annotation.entity != target.entity:
        raise ValueError(
            f"{location} is a mention of entity {target.entity}, but this row has entity "
            f"{annotation.entity}; edit the entity too"
        )


def _skips_chain_position(row: TableRow, antecedent: TableRow | None) -> bool:
    """Return whether `antecedent` was not just before `row` in a predicted chain."""
    column = "chain_position"
    if not (antecedent and row.cells.get(column) and antecedent.cells.get(column)):
        return False
    return parse_integer(row.cells, column) != parse_integer(antecedent.cells, column) + 1


def _find_predicted_antecedent(
    row: TableRow, span: Span | None, document: Document | None
) -> int | None:
    """Return `antecedent_start` as it was written. `span` is the antecedent that `row` has now."""
    cells = row.cells
    if not cells.get("p_mention"):  # An added row, or a blind sample.
        return None
    if DISTANCE_COLUMN not in cells or "antecedent_start" not in cells:
        return span[0] if span and cells.get("antecedent_start") else None
    if not cells[DISTANCE_COLUMN]:
        return None
    distance, context = parse_integer(cells, DISTANCE_COLUMN), cells.get("context", "")
    # If the row's own span was edited, `context` still marks the word that the distance led to.
    if span and document and (not cells["start"] or not _is_in_context(cells)):
        first_words = document.words[span[0] + distance : span[0] + distance + 1]
        if any(f"[{word.form}" in context for word in first_words):
            return span[0]
    return row.annotation.start - distance


def _apply_anchor(annotation: Annotation, row: Row, document: Document | None) -> None:
    is_bridging = BOOLEANS.get(parse_label(row, "bridging", tuple(BOOLEANS)) or "")
    is_predicted = row.get("p_anchor") or (row.get("p_subtype") and not row.get("p_bridging"))
    needs_anchor = is_bridging or annotation.subtype in BRIDGING_SUBTYPES
    if is_predicted and not needs_anchor:
        return  # The labels were edited, and the anchor is stale.
    if span := _resolve_link(row, "anchor_", annotation.start, document):
        if is_bridging is False and not needs_anchor and "p_anchor" in row:
            raise ValueError("anchor_start is given, but bridging is false; edit bridging too")
        if needs_anchor or is_bridging is None:
            annotation.anchor_start, annotation.anchor_end = span
            annotation.bridging_type = "" if is_bridging is False else row.get("bridging_type", "")


def _resolve_link(row: Row, prefix: str, start: int, document: Document | None) -> Span | None:
    """Return the span in the columns that start with `prefix`, for the mention at `start`."""
    text = row.get(f"{prefix}text", "")
    if row.get(f"{prefix}start") or row.get(f"{prefix}end"):
        span = _parse_span(row, prefix, document)
        if text and document and not _is_link_text(text, document, *span):
            raise _build_text_error(f"{prefix}text", text, prefix, document.get_text(*span))
        return span
    if not text or not document or f"{prefix}start" not in row:
        return None
    if row.get("p_mention") and row.get(f"p_{prefix.removesuffix('_')}") != "":
        return None  # The predicted link was removed, and its text is stale.
    spans = _find_text(document, range(start), text)
    if len(spans) != 1:
        raise ValueError(
            f"{prefix}text '{text}' occurs {len(spans)} times before the mention; "
            f"give {prefix}start and {prefix}end"
        )
    return spans[0]


def _is_link_text(text: str, document: Document, start: int, end: int) -> bool:
    """Return whether `text` can be the source's slice of the span, with any markup in it."""
    span_text = document.get_text(start, end)
    if _is_same_text(text, span_text) or (end == start + 1 and CONTRACTION.fullmatch(text)):
        return True
    characters = iter(strip_to_ascii(text))
    has_all_words = all(character in characters for character in strip_to_ascii(span_text))
    nearby = range(max(0, start - MARGIN_WORDS), min(len(document.words), end + MARGIN_WORDS))
    return has_all_words and not _find_text(document, nearby, text)


def _is_same_text(cell: str, text: str) -> bool:
    if cell == text or _normalize_text(cell) == _normalize_text(text) or is_unedited(cell, text):
        return True
    # Any date or amount may be a conversion, because a mention cannot be rewritten as one.
    return is_value(cell) and is_value(text) and not cell.isdecimal()


def _build_text_error(column: str, cell: str, prefix: str, span_text: str) -> ValueError:
    return ValueError(
        f"{column} is '{cell}', but {prefix}start and {prefix}end give '{span_text}'; "
        f"correct them, or empty {column}"
    )


def _apply_type(annotation: Annotation, row: Row, prefix: ExcerptPrefix | None) -> None:
    type_label = parse_label(row, "type", TYPES)
    if type_label is None or (annotation.subtype and get_type(annotation.subtype) == type_label):
        return
    if row.get("p_type") and _is_predicted_type(type_label, row, prefix):
        return  # The subtype was edited or emptied, and the type is stale.
    if annotation.subtype:
        raise ValueError(
            f"type is '{type_label}' but subtype is '{annotation.subtype}'; "
            "edit the subtype too, or empty one of them"
        )
    if type_label == "new":
        annotation.subtype = "new"
    else:
        annotation.type = type_label


def _is_predicted_type(type_label: str, row: Row, prefix: ExcerptPrefix | None) -> bool:
    if prefix and prefix.type_checksum is not None:
        return prefix.matches_type(type_label)
    # Format 1 has no checksum, but its other cells follow from the predicted type.
    if row.get("antecedent_start"):
        return type_label == "old"
    if row["p_type"] == row.get("p_subtype"):  # `new` is the only type with a single subtype.
        return type_label == "new" or row["p_type"].startswith(("1", "0.99", "0,99"))
    if row.get("text", "").lower() not in PRONOUNS:  # Only these are old without an antecedent.
        return type_label == "med"
    return type_label == "old" or (type_label == "med" and "old/" not in row.get("subtype", ""))


def _resolve_span(row: Row, document: Document) -> Span:
    text = row.get("text", "")
    if not row["start"] and not row["end"]:
        if (index := parse_integer(row, "sentence")) >= len(document.sentences):
            raise ValueError(f"'{document.id}' has no sentence {index}")
        sentence = document.sentences[index]
        spans = _find_text(document, range(sentence.start, sentence.end), text)
        if len(spans) != 1:
            raise ValueError(f"'{text}' is {len(spans)} times in its sentence; give start and end")
        return spans[0]
    start, end = _parse_span(row, "", document)
    span_text, plain_text = document.get_text(start, end), row.get("plain_text", "")
    is_as_written = _is_in_context(row)
    is_source_text = is_as_written and _may_be_source_text(row, document, start, end)
    if text and not is_source_text and not _is_same_text(text, span_text):
        raise _build_text_error("text", text, "", span_text)
    if is_as_written and plain_text and not _is_same_text(plain_text, span_text):
        raise _build_text_error("plain_text", plain_text, "", span_text)
    if is_as_written and row.get("sentence"):
        index = parse_integer(row, "sentence")
        if not any(s.start <= start < s.end for s in document.sentences[index : index + 1]):
            raise ValueError(f"sentence is {index}, but start={start} is in another; restore it")
    return start, end


def _is_in_context(row: Row) -> bool:
    """Return whether `context` marks `text`, which is then unedited."""
    text, context = row.get("text", ""), row.get("context", "")
    return f"[{text}]" in context or f"[{text.removeprefix("'")}]" in context


def _may_be_source_text(row: Row, document: Document, start: int, end: int) -> bool:
    """Return whether `text` can be the span as in the source, with markup or marks in it."""
    if row.get("plain_text"):  # It is compared instead.
        return True
    text = strip_to_ascii(row.get("text", ""))
    first, last = (strip_to_ascii(document.words[index].form) for index in (start, end - 1))
    is_contraction = end == start + 1 and len(row.get("text", "").split()) == 1
    return is_contraction or (text.startswith(first) and text.endswith(last))


def _parse_span(row: Row, prefix: str, document: Document | None) -> Span:
    start, end = parse_integer(row, f"{prefix}start"), parse_integer(row, f"{prefix}end")
    if start >= end or (document and end > len(document.words)):
        words = f"the {len(document.words)} words" if document else "words"
        raise ValueError(f"{prefix}start={start}, {prefix}end={end} is no span of {words}")
    return start, end


def parse_integer(row: Row, column: str) -> int:
    cell = row.get(column, "")
    if cell.isascii() and cell.isdecimal() and len(cell) <= 9:  # Faster than the patterns.
        return int(cell)
    if GROUPED_INTEGER.fullmatch(cell):
        return int(re.sub(r"\D", "", cell))
    if not (match := INTEGER.fullmatch(cell)):
        raise ValueError(f"{column} must be a whole number, got '{cell}'")
    return int(match[1])


def _normalize_text(text: str) -> str:
    return "".join(QUOTATION_MARKS.sub("", text).split()).casefold()


def _find_text(document: Document, word_indices: range, text: str) -> list[Span]:
    expected, spans = _normalize_text(text), []
    for start in word_indices:
        joined = ""
        for end in range(start + 1, word_indices.stop + 1):
            joined += _normalize_text(document.words[end - 1].form)
            if not joined or not expected.startswith(joined):
                break
            if joined == expected:
                spans.append((start, end))
                break
    return spans
