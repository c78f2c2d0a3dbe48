"""Row filters such as `role=subject,object` and `chain_position>1`."""

import operator
import re
from collections.abc import Iterable
from dataclasses import dataclass

import pandas as pd

from givenness.analysis.mention_table import NONE, resolve_column_name
from givenness.errors import GivennessError
from givenness.terminal import print_message

CONDITION_PATTERN = re.compile(r"([^=!<>]+)(==|!=|<=|>=|=|<|>)(.*)", re.DOTALL)
COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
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
    if condition.operator in COMPARISONS and parse_numbers(pd.Series([match[3]])).isna().all():
        raise GivennessError(f"--where '{text}': {condition.operator} needs a number")
    return condition


def match_conditions(mentions: pd.DataFrame, conditions: Iterable[RowCondition]) -> pd.Series:
    """Return the mask of the rows that meet all `conditions`. An empty selection is an error."""
    mask = pd.Series(True, mentions.index)
    for condition in conditions:
        values = mentions[condition.column]
        if condition.operator in COMPARISONS:
            threshold = parse_numbers(pd.Series([condition.operand])).item()
            matches = COMPARISONS[condition.operator](parse_numbers(values), threshold)
        else:
            matches = values.isin(find_levels(values, condition)) ^ (condition.operator == "!=")
            _report_absent_values(values, condition)
        mask &= matches
        if not mask.any():
            cause = " and the conditions before it" if matches.any() else ""
            raise GivennessError(f"no mention meets --where '{condition}'{cause}")
    return mask


def find_levels(values: pd.Series, condition: RowCondition) -> list[str]:
    """Return the distinct `values` that `condition` lists, in its order. Case is ignored."""
    keys = {key: index for index, key in enumerate(_split_operand(values, condition))}
    levels = [level for level in values.unique() if _get_key(level) in keys]
    return sorted(levels, key=lambda level: keys[_get_key(level)])


def parse_numbers(values: pd.Series) -> pd.Series:
    """Return floats, and NaN for any other text. A decimal comma is accepted."""
    return pd.to_numeric(values.str.replace(",", "."), errors="coerce").astype(float)


def format_values(values: Iterable[str]) -> str:
    """Return the first few distinct `values` as a list for a message."""
    levels = sorted(value or NONE for value in set(values))
    return ", ".join(levels[:MAX_LISTED_VALUES]) + ", …" * (len(levels) > MAX_LISTED_VALUES)


def _split_operand(values: pd.Series, condition: RowCondition) -> list[str]:
    whole = _get_key(condition.operand)
    if whole in map(_get_key, values.unique()):  # A value with a comma, such as `Smith, J.`
        return [whole]
    return [_get_key(value) for value in condition.operand.split(",")]


def _report_absent_values(values: pd.Series, condition: RowCondition) -> None:
    if absent := set(_split_operand(values, condition)) - set(map(_get_key, values.unique())):
        print_message(
            f"no mention has {condition.column}={format_values(absent)}; "
            f"its values are {format_values(values.unique())}"
        )


def _get_key(value: str) -> str:
    return value.strip().casefold() or NONE
