"""Interpret the cells of one row of a label table. An invalid cell raises `ValueError`.

Some columns are derived from others. A stale derived cell is ignored, but an edited one must
agree with the rest of its row: otherwise the edit would be lost.
"""

import re

from givenness.corpora.document import Annotation, Document, Span
from givenness.corpora.formats.corefud import BOOLEANS, parse_label, set_labels
from givenness.corpora.formats.excerpts import ExcerptPrefix
from givenness.corpora.formats.spreadsheet import Row
from givenness.tasks import BRIDGING_SUBTYPES, TYPES, get_type
from givenness.wordlists import word_list

PRONOUNS = word_list("speaker_forms") | word_list("hearer_forms") | word_list("they_forms")
PRONOUNS |= {"it", "one", "that", "this", "which", "who", "whom", "whose"}
INTEGER = re.compile(r"([0-9]{1,9})(?:[.,]0+)?")
GROUPED_INTEGER = re.compile(r"[0-9]{1,3}(?:[,. \u00a0\u202f'][0-9]{3}){1,2}")
NOT_ASCII_ALPHANUMERIC = re.compile(r"[^a-z0-9]+")
# What a spreadsheet makes of text: dates, numbers, formula errors, or another code page.
CONVERTED_VALUE = re.compile(
    r"#[A-Z/0]+[!?]?|Err:\d+|[-+$€£\d\s.,:/%E]*(?:[A-Za-z]{2,3}[-\d\s.,:/]*)?"
)
CHECKED_VALUES = {"x", "1", "y", "yes", "true", "ok", "✓", "✔"}
UNCHECKED_VALUES = {"", "0", "n", "no", "false"}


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
    is_bridging = BOOLEANS.get(parse_label(row, "bridging", tuple(BOOLEANS)) or "")
    has_anchor = row.get("anchor_start") or row.get("anchor_end")
    if has_anchor and (is_bridging or annotation.subtype in BRIDGING_SUBTYPES):
        annotation.anchor_start, annotation.anchor_end = _parse_span(row, "anchor_", document)
        annotation.bridging_type = row.get("bridging_type", "") if is_bridging else ""
    return annotation


def is_unedited(cell: str, original: str) -> bool:
    """Return whether `cell` is `original`, possibly after a spreadsheet converted it."""
    if cell == original or _normalize_text(cell) == _normalize_text(original):
        return True
    if not original.isascii() and re.search("[\ufffd?ÃÂâð]", cell):
        return _strip_to_ascii(cell) == _strip_to_ascii(original)
    is_convertible = bool(re.search(r"\d", original)) or original[:1] in "=+-@"
    has_value = bool(re.search(r"[\d#]", cell) and CONVERTED_VALUE.fullmatch(cell))
    if cell.isdecimal() and original.isdecimal():
        return cell.lstrip("0") == original.lstrip("0")
    return is_convertible and has_value and not re.search(r"[^\W\d]{10}|[^\W\d] [^\W\d]", original)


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
        spans = _find_text(document, parse_integer(row, "sentence"), text)
        if len(spans) != 1:
            raise ValueError(f"'{text}' is {len(spans)} times in its sentence; give start and end")
        return spans[0]
    start, end = _parse_span(row, "", document)
    span_text = document.get_text(start, end)
    if text and not is_unedited(text, span_text) and not _is_source_text(row, document, start, end):
        raise ValueError(
            f"text is '{text}', but start and end give '{span_text}'; "
            "empty either the text, or start and end"
        )
    return start, end


def _is_source_text(row: Row, document: Document, start: int, end: int) -> bool:
    """Return whether `text` is the span as in the source, with markup or marks between words."""
    text = _strip_to_ascii(row["text"])
    first, last = (_strip_to_ascii(document.words[index].form) for index in (start, end - 1))
    is_in_context = f"[{row['text'].removeprefix("'")}]" in row.get("context", "")
    is_contraction = end == start + 1 and len(row["text"].split()) == 1  # *will* of *won't*.
    return is_in_context and (is_contraction or (text.startswith(first) and text.endswith(last)))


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
    """Remove whitespace, and quotation marks, which spreadsheets add, strip and curl."""
    return re.sub(r"""[\s'’‘´`"“”]+""", "", text).casefold()


def _strip_to_ascii(text: str) -> str:
    return NOT_ASCII_ALPHANUMERIC.sub("", text.lower())


def _find_text(document: Document, sentence_index: int, text: str) -> list[Span]:
    if sentence_index >= len(document.sentences):
        raise ValueError(f"'{document.id}' has no sentence {sentence_index}")
    sentence, expected, spans = document.sentences[sentence_index], _normalize_text(text), []
    for start in range(sentence.start, sentence.end):
        joined = ""
        for end in range(start + 1, sentence.end + 1):
            joined += _normalize_text(document.words[end - 1].form)
            if not joined or not expected.startswith(joined):
                break
            if joined == expected:
                spans.append((start, end))
                break
    return spans
