import pytest

from givenness.neural.decoding.personal_names import have_conflict, is_short_form, parse_name


def parse_text(text):
    return parse_name(text.split(), 0)


@pytest.mark.parametrize(
    ("short", "full", "expected"),
    [
        ("Okafor", "Dr. Ngozi Okafor", True),
        ("Peggy", "Margaret Lund", True),
        ("Sam", "Samuel Reyes", True),
        ("J. Lund", "Jonas Lund", True),
        ("Mr. King", "Otto King", True),
        ("Louis", "Louisa Park", False),
        ("Colonel Morgan", "Morgan Hale", False),
        ("Lund Jonas", "Jonas Lund", False),
    ],
)
def test_short_form_has_parts_of_full_name(short, full, expected):
    assert is_short_form(parse_text(short), parse_text(full)) == expected


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("Mr. Lund", "Mrs. Lund", True),
        ("Miss Lund", "Mrs. Lund", True),
        ("Jonas Lund", "Erik Lund", True),
        ("Bill Lund", "William Lund", False),
        ("Dr. Lund", "Mr. Lund", False),
        ("Miss Hale", "Mrs. Lund", False),
        ("Vera Hale", "Vera Lund", False),
    ],
)
def test_names_of_relatives_conflict(first, second, expected):
    assert have_conflict(parse_text(first), parse_text(second)) == expected


@pytest.mark.parametrize("text", ["Captain", "Mother", "the baker"])
def test_title_or_noun_alone_is_no_name(text):
    assert parse_text(text) is None
