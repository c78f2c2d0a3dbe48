import pytest
from document_builder import list_sentences
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.corpora.readers.markdown import mask_markdown

SOURCE = """\
---
title: Our van
---
## Our van ##
We **sold** the [old *red*
van](https://a.org/v_(1).html "It"). `Ann` &amp; Bo\\* paid.[^1]

![The van](van.png)

- the wheels
- the <b>roof</b>

```sh
rm the van
```

| Part | Price |
|---|---|
| Door | 5 |

> It was ~~very~~ cheap,
> and we miss it.

<!-- A comment. -->
[ref]: https://a.org
"""


def test_only_prose_is_segmented(read_files):
    for source in (SOURCE, SOURCE.replace("\n", "\r\n"), SOURCE.replace("\n", "\r")):
        (text,) = read_files({"a.md": source})
        assert [sentence for _, sentence in list_sentences(text.document)] == [
            "Our van",
            "We sold the old red van.",
            "Ann & Bo* paid.",
            "the wheels",
            "the roof",
            "It was very cheap, and we miss it.",
        ]
        assert text.source == source
        assert text.get_source_text(4, 7) == "the [old *red"
        assert source[text.offsets[8][0] - 1 :].startswith("). ")


def test_speakers_in_bold_are_found(read_turns):
    turns = read_turns("a.md", "# Call\n\n**Ann:** I left.\n\n**Bo**: Why?\n\n**Ann:** Rain.")
    assert [turn[:2] for turn in turns] == [
        ("", "Call"),
        ("Ann", "I left."),
        ("Bo", "Why?"),
        ("Ann", "Rain."),
    ]


def test_table_of_sentences_is_prose(read_turns):
    turns = read_turns(
        "a.md", "| Who | Said |\n|--|--|\n| Ann | I left. |\n| Bo | Why? |\n| Ann | Rain. |"
    )
    assert [turn[:2] for turn in turns] == [("Ann", "I left."), ("Bo", "Why?"), ("Ann", "Rain.")]


@settings(derandomize=True, deadline=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*"[]()!*_`>#-|\\\n\r\t a.", "&amp;", "&nGt;", "\0", "<b>"])).map(
        "".join
    )
)
def test_masking_keeps_the_length(source):
    assert len(mask_markdown(source)) == len(source)


@pytest.mark.parametrize(
    "source",
    [
        "[Ann]: Who?\n\n[Bo]: <NAME>.\n\n[Ann]: Oh.",
        "    Ann: Who?\n\n\tBo: <NAME>.\n\n    Ann: Oh.",
        "|Text|Speaker|Act|\n|-|-|-|\n| Who? | Ann | q |\n| <NAME>. | Bo | a |\n| Oh. | Ann |",
    ],
    ids=["link definitions", "indented", "table"],
)
def test_turns_that_resemble_markup_are_read(read_turns, source):
    turns = [turn[:2] for turn in read_turns("a.md", source)]
    assert turns == [("Ann", "Who?"), ("Bo", "NAME."), ("Ann", "Oh.")]
