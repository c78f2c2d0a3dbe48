import pytest

from givenness.errors import InputError


def build_srt(*texts, step=2):
    return "".join(
        f"{n + 1}\n00:00:{n * step:02},000 --> 00:00:{n * step + 2:02},000\n{text}\n\n"
        for n, text in enumerate(texts)
    )


def build_vtt(*texts):
    return "WEBVTT\n\nNOTE not speech\n\n" + build_srt(*texts).replace(",000", ".000")


@pytest.mark.parametrize(
    ("name", "build"), [("a.srt", build_srt), ("a.vtt", build_vtt), ("a.txt", build_srt)]
)
def test_phrase_runs_across_cues(read_files, name, build):
    (text,) = read_files(
        {name: build("<i>We sold the old</i>", "van to\nAnn", "Lee. It [engine dies] broke.")}
    )
    assert text.source == "We sold the old van to Ann Lee. It [engine dies] broke.\n"
    assert [text.document.get_text(s.start, s.end) for s in text.document.sentences] == [
        "We sold the old van to Ann Lee.",
        "It broke.",
    ]
    assert text.get_times(2, 5) == (0, 4)


def test_voices_are_speakers(read_turns):
    content = build_vtt("<v.loud Ann Lee>Tom &amp; I left.</v> <v Bo>Why?</v>", "Tell me.")
    assert read_turns("a.vtt", content) == [
        ("Ann Lee", "Tom & I left.", 0, 2),
        ("Bo", "Why?", 0, 2),
        ("Bo", "Tell me.", 2, 4),
    ]


def test_labels_in_the_text_are_speakers(read_turns):
    content = build_srt("Ann: I sold it\nlast week.", "Bo: Why?\nAnn: Rust.")
    assert [turn[:2] for turn in read_turns("a.srt", content)] == [
        ("Ann", "I sold it last week."),
        ("Bo", "Why?"),
        ("Ann", "Rust."),
    ]


def test_dash_starts_a_sentence_of_an_unnamed_speaker(read_turns):
    content = build_srt("ANN: Who sold the", "- van\n- not me")
    assert [turn[:2] for turn in read_turns("a.srt", content)] == [
        ("ANN", "Who sold the"),
        ("", "van"),
        ("", "not me"),
    ]


def test_unpunctuated_captions_split_at_pauses(read_turns):
    texts = "we sold the", "red van", "it broke"
    assert [turn[1] for turn in read_turns("a.srt", build_srt(*texts))] == [" ".join(texts)]
    assert [turn[1] for turn in read_turns("a.srt", build_srt(*texts, step=4))] == [
        "we sold the red van",
        "it broke",
    ]


def test_rolling_captions_are_not_repeated(read_turns):
    content = build_vtt(
        " \nwe<00:00:00.500><c> sold</c>", "we sold\n ", "we sold\nthe<00:00:04.500><c> van</c>"
    )
    assert read_turns("a.vtt", content) == [("", "we sold the van", 0, 6)]


@pytest.mark.parametrize(("name", "build"), [("a.srt", build_srt), ("a.vtt", build_vtt)])
def test_invalid_timing_is_an_error_with_its_line(read_files, name, build):
    content = build("We left.", "It rained.").replace("00:00:04", "oops")
    with pytest.raises(InputError, match=rf"{name}:\d+: "):
        read_files({name: content})


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["I sold the...", "...red van."], ["I sold the... ...red van."]),
        (["(door creaks)\nIt is me.", "(Go away.)"], ["It is me.", "(Go away.)"]),
    ],
    ids=["ellipses", "parentheses"],
)
def test_subtitle_conventions_are_recognized(read_turns, texts, expected):
    assert [turn[1] for turn in read_turns("a.srt", build_srt(*texts))] == expected


def test_words_between_comparison_signs_are_kept(read_turns):
    assert "cost and price" in read_turns("a.srt", build_srt("So 5 < cost and price > 3."))[0][1]


def test_rolling_captions_without_word_tags_are_read_once(read_files):
    content = build_srt("the tide", "the\u00a0tide\ncame in", "came in\ncame in", "came in\nfast")
    (text,) = read_files({"a.srt": content})
    assert text.source == "the tide came in came in fast\n"
    assert text.summary.skipped == {"repeated lines": 6}


def test_spoken_repetition_is_kept(read_turns):
    texts = ["Stop.", "Stop.", "Stop.", "Why?"]
    assert [turn[1] for turn in read_turns("a.srt", build_srt(*texts))] == texts


def test_highlighted_copies_of_a_cue_are_read_once(read_turns):
    copies = ["<u>Go</u> on.", "Go on.", "Go <u>on.</u>"]
    assert read_turns("a.srt", build_srt(*copies * 2)) == [
        ("", "Go on.", 0, 6),
        ("", "Go on.", 6, 12),
    ]


def test_cues_need_no_index_and_may_hold_a_blank_line(read_turns):
    content = "00:00:01,000 --> 00:00:02,000\nGo.\n\nNow.\n \n00:00:03,000 --> 00:00:04,000\n42\n"
    assert read_turns("a.srt", content) == [("", "Go.", 1, 2), ("", "Now.", 1, 2), ("", "42", 3, 4)]


def test_stray_period_does_not_join_unpunctuated_cues(read_turns):
    texts = ["so the tide came in again and again"] * 7
    content = build_srt(*texts, "in the u.s. too", *texts, step=3)
    assert len(read_turns("a.srt", content)) == 15


def test_each_label_of_a_meeting_transcript_is_a_speaker(read_turns):
    names = ["Ann Lee", "Bo Kim | R&D - Leeds", "Ann Lee", "iPad of jo", "Price", "So Young"]
    content = build_vtt(*(f"{name}: and I met <NAME> at [CLINIC]." for name in names))
    expected = [(name, "and I met NAME at CLINIC.") for name in names]
    assert [turn[:2] for turn in read_turns("a.vtt", content)] == expected


def test_placeholder_is_kept_where_each_cue_has_a_voice(read_turns):
    content = build_vtt("<v Ann>I met [NAME].", "<v Bo>Did you? [laughs]")
    assert [turn[1] for turn in read_turns("a.vtt", content)] == ["I met NAME.", "Did you?"]


def test_whisper_cpp_labels_are_speakers(read_turns):
    content = build_srt("(speaker 1) Who rang?", "(speaker 0) Mum.")
    assert [turn[0] for turn in read_turns("a.srt", content)] == ["speaker 1", "speaker 0"]
