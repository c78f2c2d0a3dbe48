import pytest

from givenness.corpora.input.plain_text import segment_text


def tokenize(source):
    return [word.form for word in segment_text(source, "a").document.words]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("I can't, she’d gonna cannot", "I ca n't , she ’d gon na can not"),
        ("WE CAN'T, CANNOT, WANNA GO", "WE CA N'T , CAN NOT , WAN NA GO"),
        ("Mr. O'Neil's dogs' U.S. home.", "Mr. O'Neil 's dogs ' U.S. home ."),
        ("MRS. LEE AND ACME INC. WON.", "MRS. LEE AND ACME INC. WON ."),
        ("She has MS. It is mild", "She has MS . It is mild"),
        ("a well-known co-op, th- the", "a well - known co-op , th- the"),
        ("$1,200.50 at 9:30... No. 5?!", "$ 1,200.50 at 9:30 ... No. 5 ?!"),
        ("(see https://a.org/b_c?d=1), x@y.org", "( see https://a.org/b_c?d=1 ) , x@y.org"),
        ("I´m, it`s, sheʼd, the dogs´ `code`", "I 'm , it 's , she 'd , the dogs ' ` code `"),
        ("\ufeffcafe\u0301 ﬁne gov\u00adern", "café fine govern"),
        ("\x1b[1;32mmy\x1b[0m&nbsp;<b>old</b><br />van", "my old van"),
        ("_You_ and **my _old_ van**, a_b", "You and my old van , a_b"),
        ("2 * 3 * 4 ____ note*", "2 * 3 * 4 ____ note *"),
    ],
)
def test_tokenizer_splits_words(source, expected):
    assert tokenize(source) == expected.split()


@pytest.mark.parametrize(
    "emoji",
    [
        "👍🏽",
        "👩‍👩‍👧",
        "🇳🇴",
        "❤️",
        "1️⃣",
        "#️⃣",
        "ℹ️",
        "🏳️‍🌈",
        "🧑🏾‍🦱",
        "🏴\U000e0067\U000e0062\U000e007f",
    ],
)
def test_emoji_sequence_is_one_word(emoji):
    assert tokenize(f"my dog {emoji}{emoji}it") == ["my", "dog", emoji, emoji, "it"]
    assert tokenize(f"dog{emoji[-2:] if emoji[0] == '🇳' else '👍🏽'}")[0] == "dog"


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("govern", "ment", ["government"]),
        ("with", "out", ["without"]),
        ("GOVERN", "MENT", ["GOVERNMENT"]),
        ("archaeo", "botanist", ["archaeobotanist"]),
        ("abso", "absolutely", ["abso-", "absolutely"]),
        ("can", "not", ["can", "not"]),
        ("well", "known", ["well", "-", "known"]),
        ("mother", "in", ["mother", "-", "in"]),
        ("Okafor", "Lind", ["Okafor", "-", "Lind"]),
    ],
)
def test_hyphen_at_line_end_is_removed_only_inside_a_word(first, second, expected):
    source = f"{first}-\r\n  {second}."
    text = segment_text(source, "a")
    assert tokenize(source) == [*expected, "."]
    assert text.get_source_text(0, len(expected)) == source[:-1]
