import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.analysis.filters import match_conditions, parse_condition, parse_numbers
from givenness.errors import GivennessError


def select_values(values, *conditions):
    mentions = pd.DataFrame({"n": pd.array(values, "str")})
    mask = match_conditions(mentions, list(map(parse_condition, conditions)))
    return mentions["n"][mask].tolist()


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (["70+", "34"], r"'70\+' is not a number"),
        (["48,000", "900"], "'48,000' is ambiguous: write 48000 or 48.000"),
        (["1,250,000", "0,5"], "'1,250,000' is not a number"),
        (["inf"], "'inf' is not a number"),
    ],
)
def test_comparison_rejects_value_that_is_not_one_number(values, message):
    with pytest.raises(GivennessError, match=message):
        select_values(values, "n>50")


def test_decimal_commas_and_missing_values_are_read():
    assert select_values(["1,125", "0,5", "2", None, "NA"], "n>0,75") == ["1,125", "2"]


def test_other_condition_can_exclude_value_that_is_not_a_number():
    assert select_values(["70+", "66", "34"], "n>=65", "n!=70+") == ["66"]


def test_ambiguous_operand_is_rejected():
    with pytest.raises(GivennessError, match="'48,000' is ambiguous"):
        parse_condition("income>48,000")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text("0123456789,.+-e ", min_size=1, max_size=7))
def test_any_cell_is_its_number_or_an_error(cell):
    try:
        (number,) = parse_numbers(pd.Series([cell]))
    except GivennessError as error:
        assert f"'{cell}'" in str(error)
    else:
        assert number == float(cell.replace(",", "."))
