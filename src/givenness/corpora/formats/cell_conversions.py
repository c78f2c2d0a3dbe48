"""Tell a cell that a user edited from one that a spreadsheet or a statistics program converted."""

import re
from collections import Counter
from math import isclose

from givenness.terminal import escape_control_characters

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
MONTH = rf"(?:{'|'.join(MONTHS)})(?:uary|ruary|ch|il|e|y|ust|tember|t|ober|ember)?"
# A number, an amount, a date or a time.
VALUE = re.compile(rf"(?=.*\d)(?:[-+$€£()\d\s.,:/%]|{MONTH}|[ap]m|(?<=\d)[et])++", re.IGNORECASE)
SCIENTIFIC_NUMBER = re.compile(r"\d(?:[.,]\d+)?e\+\d\d", re.IGNORECASE)
FORMULA_ERROR = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+")
MISSING_VALUES = ("NA", "N/A", "n/a", "NaN", "nan", "None", "NULL", "null")  # R's and pandas's.
MISDECODED_CHARACTER = re.compile("[\ufffd?ÃÂâð]")
QUOTATION_MARKS = re.compile("""['’‘´`"“”]+""")  # Spreadsheets add, strip and curl them.


def is_unedited(cell: str, original: str) -> bool:
    """Return whether `cell` is `original`, or the same value as another program saves it."""
    if cell == original or (not cell and original in MISSING_VALUES):
        return True
    original = escape_control_characters(" ".join(original.split()), keep_bidi=True)
    cell, original = QUOTATION_MARKS.sub("", cell), QUOTATION_MARKS.sub("", original)
    if cell == original or cell.lower() == original.lower() in ("true", "false"):
        return True
    if not original.isascii() and MISDECODED_CHARACTER.search(cell):
        return strip_to_ascii(cell) == strip_to_ascii(original)
    if original.startswith(("=", "+", "-", "@")) and FORMULA_ERROR.fullmatch(cell):
        return True
    return is_value(cell) and is_value(original) and _has_same_value(cell, original)


def is_value(text: str) -> bool:
    """Return whether a spreadsheet may read `text` as a number, a date or a time."""
    return len(text) <= 40 and bool(VALUE.fullmatch(text))


def strip_to_ascii(text: str) -> str:
    return re.sub("[^a-z0-9]+", "", text.lower())


def _has_same_value(cell: str, original: str) -> bool:
    if original.isdecimal():
        if SCIENTIFIC_NUMBER.fullmatch(cell):
            return isclose(float(cell.replace(",", ".")), int(original), rel_tol=0.005)
        digits = re.sub(r"[.,]0{1,2}$|[,. ](?=\d{3})", "", cell)
        # Excel keeps 15 digits.
        return digits.isdecimal() and isclose(int(digits), int(original), rel_tol=1e-14)
    parts, original_parts = _list_date_parts(cell), _list_date_parts(original)
    if len(parts) > 2 or re.search(MONTH, cell, re.IGNORECASE):
        return Counter(filter(None, original_parts)) <= Counter(parts)
    return re.sub(r"\D", "", cell).strip("0") == re.sub(r"\D", "", original).strip("0")


def _list_date_parts(text: str) -> list[int]:
    """Return the numbers in `text`, with a month's name as its number and a year as two digits."""
    return [
        MONTHS.index(part[:3]) + 1 if part.isalpha() else int(part) % 100
        for part in re.findall(rf"\d+|{MONTH}", text.lower())
    ]
