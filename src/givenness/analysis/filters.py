"""Row filters such as `role=subject,object` and `chain_position>1`."""

import operator
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype

from givenness.analysis.mention_table import NONE, format_levels, resolve_column_name
from givenness.errors import GivennessError
from givenness.terminal import print_message

CONDITION_PATTERN = re.compile(r"([^=!<>]+)(==|!=|<=|>=|=|<|>)(.*)", re.DOTALL)
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
NUMBER = re.compile(r"[-+]?(?:[0-9]+(?:[.,][0-9]*)?|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,2})?")
AMBIGUOUS_NUMBER = re.compile(r"[-+]?[1-9][0-9]{0,2},[0-9]{3}")  # Thousands, or three decimals.
MISSING_NUMBERS = (NONE, "NA")  # R writes NA.
MAX_LISTED_VALUES = 12


@dataclass(frozen=True)
class RowCondition:
    column: str
    operator: str
    operand: str

    def __str__(self) -> str:
        return f"{self.column}{self.operator}{self.operand}"


def parse_condition(text: str) -> RowCondition:
    if not (match := CONDITION_PATTERN.fullmatch(text)):
        raise GivennessError(f"--where '{text}': expected COLUMN=VALUE, or !=, <, <=, >, >=")
    condition = RowCondition(
        resolve_column_name(match[1]), match[2].replace("==", "="), match[3].strip()
    )
    if condition.operator in COMPARISONS and (cause := _find_number_error(condition.operand)):
        raise GivennessError(f"--where '{text}': {condition.operator} needs a number; {cause}")
    return condition


def match_conditions(mentions: pd.DataFrame, conditions: Sequence[RowCondition]) -> pd.Series:
    """Return the mask of the rows that meet all `conditions`. An empty selection is an error."""
    mask = pd.Series(True, mentions.index)
    # Comparisons come last, so that `age!=70+` can exclude a value that is not a number.
    for condition in sorted(conditions, key=lambda condition: condition.operator in COMPARISONS):
        values = mentions[condition.column]
        if compare := COMPARISONS.get(condition.operator):
            matches = compare(parse_numbers(values.where(mask)), _parse_number(condition.operand))
        else:
            levels = format_levels(values)
            matches = levels.isin(find_levels(values, condition)) ^ (condition.operator == "!=")
            _report_absent_levels(levels.unique().tolist(), condition)
        cause = "" if mask.all() else " and the other conditions"
        if not (mask := mask & matches).any():
            raise GivennessError(f"no mention meets --where '{condition}'{cause}")
    return mask


def find_levels(values: pd.Series, condition: RowCondition) -> list[str]:
    """Return the levels of `values` that `condition` lists, in its order. Case is ignored."""
    levels = format_levels(values.drop_duplicates()).tolist()
    keys = {key: index for index, key in enumerate(_split_operand(levels, condition))}
    listed_levels = [level for level in levels if _get_key(level) in keys]
    return sorted(listed_levels, key=lambda level: keys[_get_key(level)])


def parse_numbers(values: pd.Series) -> pd.Series:
    """Return the column `values` as floats. Text that is not one definite number is an error."""
    if is_any_real_numeric_dtype(values):
        return values.astype(float)
    levels = format_levels(values)
    texts = [text for text in levels.unique() if text not in MISSING_NUMBERS]
    errors = {text: _find_number_error(text) for text in texts}
    has_decimal_comma = any("," in text and not cause for text, cause in errors.items())
    for text in sorted(texts, key=lambda text: bool(NUMBER.fullmatch(text))):
        if errors[text] and not (has_decimal_comma and NUMBER.fullmatch(text)):
            raise GivennessError(f"the column '{values.name}' must hold numbers; {errors[text]}")
    return levels.map({text: _parse_number(text) for text in texts}).astype(float)


def format_values(values: Iterable[str]) -> str:
    """Return the first few distinct `values` as a list for a message."""
    levels = sorted(value or NONE for value in set(values))
    return ", ".join(levels[:MAX_LISTED_VALUES]) + ", …" * (len(levels) > MAX_LISTED_VALUES)


def _parse_number(text: str) -> float:
    return float(text.replace(",", "."))


def _find_number_error(text: str) -> str | None:
    if AMBIGUOUS_NUMBER.fullmatch(text):
        return f"'{text}' is ambiguous: write {text.replace(',', '')} or {text.replace(',', '.')}"
    return None if NUMBER.fullmatch(text) else f"'{text}' is not a number"


def _split_operand(levels: list[str], condition: RowCondition) -> list[str]:
    whole = _get_key(condition.operand)
    if whole in map(_get_key, levels):  # A value with a comma, such as `Smith, J.`
        return [whole]
    return [_get_key(value) for value in condition.operand.split(",")]


def _report_absent_levels(levels: list[str], condition: RowCondition) -> None:
    if absent := set(_split_operand(levels, condition)) - set(map(_get_key, levels)):
        print_message(
            f"no mention has {condition.column}={format_values(absent)}; "
            f"its values are {format_values(levels)}"
        )


def _get_key(value: str) -> str:
    return re.sub(r"^([0-9]+)\.0$", r"\1", value.strip().casefold()) or NONE
