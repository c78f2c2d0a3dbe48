import pytest

from givenness.errors import InputError

CHAT = """\
@UTF8
@Begin
@Participants:\tCHI Target_Child, MOT Mother
*MOT:\twhere is <the red> [//] the blue ball &-um (.) xxx ? \x151200_3400\x15
%mor:\tadv|where
@Comment:\tThe ball is hidden.
*CHI:\tI 0am goed [: went] [*] &=laughs to Mickey_Mouse
\tfor ice+cream +...
*CHI:\t0 [=! cries] .
*MOT:\tno , here [!] ! [+ bch]
@End
"""


def test_main_tiers_are_read_as_spoken(read_turns):
    assert read_turns("a.cha", CHAT) == [
        ("MOT", "where is the red the blue ball um?", 1.2, 3.4),
        ("CHI", "I goed to Mickey Mouse for ice cream.", None, None),
        ("MOT", "no, here!", None, None),
    ]


def test_tiers_option_selects_participants(read_turns):
    assert [turn[0] for turn in read_turns("a.cha", CHAT, tiers=["chi"])] == ["CHI"]


def test_line_without_a_tier_is_an_error(read_turns):
    with pytest.raises(InputError, match=r"a\.cha:10: a CHAT line must start with"):
        read_turns("a.cha", CHAT.replace("*MOT:\tno", "*MOT no"))


@pytest.mark.parametrize(
    ("speech", "expected"),
    [
        ("it is &{l=laughs my frog &}l=laughs .", [("CHI", "it is my frog.", None, None)]),
        ("∙hhh ∆my frog∆ ↗ # ☺jumps☺ .", [("CHI", "my frog jumps.", None, None)]),
        ("my frog \x151000_2000\x15 jumps . \x152500_3000\x15", [("CHI", "my frog jumps.", 1, 3)]),
        (
            "my frog &*MOT:mhm jumps . \x151000_2000\x15",
            [("CHI", "my frog jumps.", 1, 2), ("MOT", "mhm", 1, 2)],
        ),
    ],
    ids=["long event", "prosody", "two time marks", "interposed word"],
)
def test_codes_inside_an_utterance_are_not_words(read_turns, speech, expected):
    assert read_turns("a.cha", f"@UTF8\n@Begin\n*CHI:\t{speech}\n@End\n") == expected


@pytest.mark.parametrize(
    ("speech", "expected"),
    [
        ("(a)bout (h)er ca(r) , I ca(n't) .", "about her car, I can't."),
        ("+≋ ⌊3 my fro:g ⌋3 ju^mps +/?", "my frog jumps?"),
        ('+" <go on> [x 2] now [x 2] +"/.', "go on go on now now."),
        ("&+fr &~gaga ↫f-f↫frog@c hao3@s:zho$n (1:2.5) 0is here +!?", "fr gaga frog hao3 here?"),
        ("‹my frog› 〔jumps〕 ‡ \x02\x01does\x02\x02 it [% x] ?", "my frog jumps, does it?"),
        ("“0 my frog” [/] 10 frogs .", "“ my frog” 10 frogs."),
    ],
)
def test_word_codes_follow_the_chat_manual(read_turns, speech, expected):
    assert read_turns("a.cha", f"@Begin\n*CHI:\t{speech}\n@End\n")[0][1] == expected
