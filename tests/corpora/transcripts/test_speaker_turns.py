import textwrap

import pytest
from document_builder import list_sentences

from givenness.corpora.input.plain_text import segment_text

SPEECH = ["Where is your van?", "I sold it.", "Did you get much?", "The buyer paid well."]
NAMES = [
    ("Ann", "Bo"),
    ("Interviewer", "Subject"),
    ("JS", "NB"),
    ("I", "R"),
    ("Interviewer", "042"),
    ("1", "2"),
    ("Dr. Ann Lee", "Yu, Bo"),
    ("Zoë", "Unknown speaker"),
    ("SPEAKER_00", "SPEAKER_01"),
    ("THE COURT", "MR. O'NEIL"),
    ("P1", "P2"),
    ("Ann", "+44 7700 900123"),
    ("Ann", "Second bystander"),
    ("Mum ❤️", "Bo 🌻"),
    ("@ann", "Bo Kim | Leeds"),
    ("He Wei", "So Young"),
    ("Ann", "Man at the back of the hall"),
    ("Ann", "Bo Kim - Leeds City Council"),
    ("Ann", "Note"),
]
LAYOUTS = [
    "{name}: {text}\n",
    "{name}:\t{text}\r\n\r\n",
    "{name} : {text}\n",
    "{name}:\n{text}\n\n",
    "[{name}]: {text}\n",
    "[{name}] {text}\n",
    "**{name}:** {text}\n\n",
    "- {name}: {text}\n",
    ">> {name}: {text}\n",
    "{name}\t{text}\n",
    "{name} (laughing): {text}\n",
    "[00:0{n}] {name}: {text}\n",
    "00:00:0{n}.5 - {name}: {text}\n",
    "12/03/2024, 10:1{n} - {name}: {text}\n",
    "{name} (00:0{n}):\n{text}\n\n",
    "{name} [00:00:0{n}] {text}\n",
    "{name}   0:0{n}\n{text}\n\n",
    "{name} (Guest)   0:0{n}\n{text}\n\n",
    "[3/12/24, 10:1{n}:00 AM] ~ {name}: {text}\n",
    "00:00:0{n}.000 --> 00:00:0{n}.900\n{name}: {text}\n\n",
    "{n} {name}: {text}\n",
    "{n}.\t{name}:\t{text}\n",
    "({n}) {name}: {text}\n",
    "{n}5\t{name}: {text}\n",
    "0{n}\t{name}\t{text}\n",
]


def split_turns(source, **options):
    return list_sentences(segment_text(source, "a", **options).document)


def build_transcript(layout, names):
    turns = list(zip(names * 2, SPEECH, strict=True))
    lines = [layout.format(n=n, name=name, text=text) for n, (name, text) in enumerate(turns, 1)]
    return "".join(lines), turns


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_name_is_found_in_an_explicit_layout(layout):
    for names in NAMES:
        source, expected = build_transcript(layout, names)
        assert split_turns(source) == expected, source


@pytest.mark.parametrize(
    ("layout", "names"),
    [
        ("{name}. {text}\n", ("Q", "A")),
        ("{name}    {text}\n", ("Q", "A")),
        ("{n}  {name}.  {text}\n\n", ("Q", "A")),
        ("{name}. {text}\n\n", ("HAMLET", "Mr. SMITH")),
        ("{name}\n{text}\n\n", ("Speaker 1", "Speaker 2")),
        ("{name}\n\n{text}\n\n", ("Ann Lee", "Bo")),
        ("0:0:{n}.0 --> 0:0:{n}.9\n{name}\n{text}\n", ("Ann Lee", "Bo Kim")),
        ("{name} 12:0{n}\n{text}\n\n", ("Ann Lee", "Bo")),
        ("{name} (V.O.)\n{text}\n\n", ("NORA", "TOM")),
        ("{name} - {text}\n", ("Ann", "Bo")),
        ("<{name}> {text}\n", ("ann_l", "bo99")),
        ("{name}: {text}\n", ("ann", "bo")),
    ],
)
def test_recurring_names_are_found_in_an_implicit_layout(layout, names):
    source, expected = build_transcript(layout, names)
    assert split_turns(source) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Ann: I won.\nBo: I lost.", ["Ann", "Bo"]),
        ("a: the dog\nb: the cat", ["a", "b"]),
        ("Interviewer: Where were you?\nSubject: At home.", ["Interviewer", "Subject"]),
        ("AB: Why?\nCD: Rain.\nAB: Oh.\nPS: Snow too.\nRE: True.", ["AB", "CD", "AB", "PS", "RE"]),
        ("Ann: Hi.\nAnn's daughter: Hi.\nBo: Sit.", ["Ann", "Ann's daughter", "Bo"]),
        ("ANN: Hi.\nBo: Hi.\nAnn: Bye.", ["ANN", "Bo", "ANN"]),
        (
            "Ann: Hi.\nBo: Hi.\nAnn: Go.\nFrankly: it is late.\nBo: No.",
            ["Ann", "Bo", "Ann", "Ann", "Bo"],
        ),
        (
            "Ann: Hi.\nBo: Hi.\nAnn: Go.\nNote: She waves.\nBo: No.",
            ["Ann", "Bo", "Ann", "Ann", "Bo"],
        ),
        (
            "Ann: Hi.\nBo: Hi.\nAnn: Go.\nThe thing is: Cy left.\nBo: No.",
            ["Ann", "Bo", "Ann", "Ann", "Bo"],
        ),
        (
            "Project: Housing\nDate: May\n\nAnn: Hi.\nBo: Hi.\nAnn: Bye.",
            ["", "", "Ann", "Bo", "Ann"],
        ),
        (
            "Recorded at the clinic on a Monday morning\nDoctor: Sit.\nIvan: Thanks.",
            ["", "Doctor", "Ivan"],
        ),
        ("Q. Who?\nA. Me.\nTHE COURT: Louder.\nA. Me.", ["Q", "A", "THE COURT", "A"]),
        (
            "Ann: Hi.\n\n" + "It rained.\n\n" * 20 + "Bo: Oh.\n\nAnn: Yes.",
            ["Ann"] * 21 + ["Bo", "Ann"],
        ),
        ("---\nguest: Bo\nshow: Bees\n---\nAnn: Hi.\nBo: Hello.", ["Ann", "Bo"]),
        (
            "Interviewer: Ann Lee\nDate: 4 May\n\nInterviewer: Why?\nP4: Rain.\nInterviewer: Oh.",
            ["", "", "Interviewer", "P4", "Interviewer"],
        ),
        ("March 4, 2024, 10:00AM\n\nAnn  0:03\nHi.\n\nBo  0:05\nHello.", ["", "Ann", "Bo"]),
        (
            "1/3/24, 9:10 - Ann: Hi.\n1/3/24, 9:11 - Ann: Go.\n1/3/24, 9:12 - Bo: no",
            ["Ann", "Ann", "Bo"],
        ),
    ],
    ids=lambda value: value[:24] if isinstance(value, str) else "",
)
def test_each_sentence_has_the_expected_speaker(source, expected):
    assert [speaker for speaker, _ in split_turns(source)] == expected


@pytest.mark.parametrize(
    "source",
    [
        "Note: the door sticks.",
        "The door sticks.\nNote: push it.\nWarning: it is wet.\nNote: be quick.",
        "Step 1: boil it.\nStep 2: eat it.",
        "Paris: a history\n\nThe city is old.",
        "We met at 10:30: it rained.\nWe left at 11:00",
        "He said: go.\nShe said: no.\nHe said: why?",
        "Peru: Miners end strike\n\nI saw them return.\n\nChile: Quake hits coast\n\nNobody died.",
        "Peru: Miners end strike\nChile: Quake hits coast\nPeru: Prices fall",
        "Soup\n\nYield: two bowls\nHeat: low\n\nI chop the leeks.",
        "Apple: a fruit.\nBeech: a tree.\nCod: a fish.\nDove: a bird.",
        "From: Ann\nTo: Bo\nSubject: Your van\n\nI found it.",
        "Problem: It leaks.\nSolution: I seal it.\nProblem: It drips.\nSolution: I wait.",
        "1. Speed: you save time.\n2. Safety: you live.",
        "Monday: I ran.\nTuesday: I swam.",
        "Photo: The dam.\n\nIt broke.\n\nPhoto: The town.\n\nIt flooded.\n\nAid came.",
        "Room\tSize\nKitchen\ttiny",
        "Chapter 1\n\nI was born.\n\nChapter 2\n\nI grew.",
        "Yes\nI went there\nRight\nyou know it\nYes\nI do",
        "John 3:16\n\nYou know it.\n\nActs 8:28\n\nDo we see?\n\nJohn 14:16,17\n\nI do.",
        "John 3:16: You are loved.\nJohn 3:17: You are free.",
        "Luke 4:18\n\nI go.\n\nMark 1:15\n\nI see.\n\nLuke 2:10\n\nI do.\n\nMark 9:24\n\nI ask.",
        "Mortar 1:10\n\nYou lay it.\n\nRender 1:12\n\nYou spread it.",
        "Ann Lee   21:04\n\nBo Kim   22:17\n\nCy Dorn   25:40\n\nThe course was wet.",
        "Roof\n\nReport: It leaks.\nDecision: Mend it.\nAction: Bo calls.\n\nTap\n\nAction: None.",
    ],
    ids=lambda source: source[:24],
)
def test_labels_in_prose_are_not_speakers(source):
    expected = [("", " ".join(line.split())) for line in source.split("\n") if line]
    assert split_turns(source) == expected


def test_bare_time_does_not_make_a_label_a_speaker():
    source = "9:30 Coffee\n10:15 Keynote: Bees\n12:00 Lunch"
    assert split_turns(source) == [("", "Coffee"), ("", "Keynote: Bees"), ("", "Lunch")]


def test_spoken_time_at_the_start_of_a_line_is_kept():
    source = "Ann: When?\nBo: Let me see.\n10:30 suits me.\nAnn: Good."
    assert split_turns(source)[2] == ("Bo", "10:30 suits me.")


INTRODUCTION = [("", "We met the baker in her shop.")]
INTERVIEW = [("Q", "Why bread?"), ("A", "I like it."), ("Q", "Is it hard?"), ("A", "Never.")]
PROSE = [("", 'Her sign says "I bake for you".'), ("", "We left at noon.")]


def build_article(paragraphs, layout="{}: {}"):
    """Label each paragraph whose speaker differs from that of the previous one."""
    previous_speakers = ["", *(speaker for speaker, _ in paragraphs)]
    return "\n\n".join(
        text if speaker in ("", previous) else layout.format(speaker, text)
        for (speaker, text), previous in zip(paragraphs, previous_speakers, strict=False)
    )


@pytest.mark.parametrize("layout", ["{}: {}", "**{}:**\n{}"])
@pytest.mark.parametrize(
    "paragraphs",
    [
        [*INTERVIEW, *PROSE],
        [*INTERVIEW, *PROSE, *INTERVIEW, *PROSE],
        [*PROSE * 8, *INTERVIEW, *PROSE * 8],
        [*INTERVIEW, ("A", "My oven helps."), *PROSE],
        [*INTERVIEW, ("A", "My oven helps."), ("A", "It is new."), *INTERVIEW, *PROSE],
        [*INTERVIEW, ("A", "It is fun."), *INTERVIEW, ("A", "It pays."), *INTERVIEW[:2]],
    ],
    ids=["ending", "two parts", "long article", "long last turn", "long turn", "many long turns"],
)
def test_prose_around_an_interview_has_no_speaker(paragraphs, layout):
    expected = [*INTRODUCTION, *paragraphs]
    assert split_turns(build_article(expected, layout)) == expected


def test_transcript_option_gives_unlabelled_paragraphs_to_the_preceding_speaker():
    source = build_article([*INTRODUCTION, *INTERVIEW, *PROSE])
    assert "prose: 2 (--input-format transcript" in str(segment_text(source, "a").summary)
    assert split_turns(source, transcript=True)[-2:] == [("A", text) for _, text in PROSE]


def test_wrapped_turn_is_one_sentence():
    source = "Ann: I left for two\nreasons: rain and cold.\n\nNote: it snowed.\nBo: Oh."
    assert split_turns(source) == [
        ("Ann", "I left for two reasons: rain and cold."),
        ("Ann", "Note: it snowed."),
        ("Bo", "Oh."),
    ]


def test_wrapping_does_not_change_the_speakers():
    speech = "The council has spent the whole of the budget for roads on a bridge to nowhere."
    turns = [(name, speech) for name in ("Green", "Lee", "Green")]
    source = "\n\n".join(textwrap.fill(f"{name}: {text}", 50) for name, text in turns)
    assert split_turns(source) == turns


def test_line_numbers_are_removed_from_continuation_lines():
    answer = "We counted them and 20 people came to the hall on that night in March."
    lines = ["Q. Who came?", *textwrap.wrap(f"A. {answer}", 24), "Q. Why?", "A. For food."]
    source = "".join(f"{number:>2}   {line}\n\n" for number, line in enumerate(lines, 8))
    assert split_turns(source) == [
        ("Q", "Who came?"),
        ("A", answer),
        ("Q", "Why?"),
        ("A", "For food."),
    ]


def test_timestamp_applies_until_the_next():
    text = segment_text("[00:01] Ann: I sold a red\n[00:03] van.\n[1:00:09] Bo: Why?", "a")
    assert list_sentences(text.document) == [("Ann", "I sold a red van."), ("Bo", "Why?")]
    assert [text.get_times(*span) for span in [(0, 1), (2, 5), (6, 7)]] == [
        (1, 3),
        (1, 3609),
        (3609, None),
    ]


def test_timestamps_without_speakers_are_removed():
    assert split_turns("0:01\nWe sold the\n0:04\nvan.") == [("", "We sold the van.")]


def test_listed_speakers_replace_the_inference():
    source = "Note: I left.\nBo: Why?\nthe old man - Rain."
    assert split_turns(source, speakers=["note", "The old man"]) == [
        ("note", "I left."),
        ("note", "Bo: Why?"),
        ("The old man", "Rain."),
    ]


@pytest.mark.parametrize(
    ("speech", "expected"),
    [
        ("I [laughs] sold <UNIN/> the (0.5) van ((coughing)).", "I sold the van ."),
        ("I sold <UNSURE>the van</UNSURE> [inaudible 00:12] today", "I sold the van today"),
        ("I sold [the ring] to (my friend) [NAME]", "I sold the ring to (my friend) NAME"),
        ("I so::ld °the° van= (.) *sighs* today", "I sold the van today"),
        ("I met <NAME> <laughs> and XXX xxx today", "I met NAME and XXX today"),
        ("I had [noise trouble] [loud noise] [noise fading] today", "I had noise trouble today"),
        ("I left (I laughed) ((the van))", "I left (I laughed) the van"),
    ],
)
def test_transcription_marks_are_removed_and_words_are_kept(speech, expected):
    assert split_turns(f"Bo: Why?\nAnn: {speech}")[1:] == [("Ann", expected)]


def test_label_that_is_read_as_speech_is_reported():
    text = segment_text("Ann: Hi.\nBo: Hi.\nAnn: Go.\nNote: She waves.\nBo: No.", "a")
    assert text.summary.choices == ["not speakers (see --speakers): Note"]


def test_remark_that_tells_people_apart_is_part_of_the_name():
    names = ["Jo (Sales)", "Jo (Legal)", "Al (Acme) [External]", "Al (laughing)"]
    source, _ = build_transcript("{name}: {text}\n", names[:2])
    source += build_transcript("{name}: {text}\n", names[2:])[0]
    assert segment_text(source, "a").list_speakers() == ["Jo (Sales)", "Jo (Legal)", "Al"]


@pytest.mark.parametrize(
    "source",
    [
        "Van sale\n5m 2s\n\nAnn started transcription\n\nAnn  0:03\nWhy?\n\nCy joined the meeting"
        "\n\nBo  0:05\nRust.\n\nAnn stopped transcription",
        '1/3/24, 9:09 - Ann created group "Re: vans"\n1/3/24, 9:10 - Ann: Why?\n'
        "1/3/24, 9:11 - Cy: a.jpg (file attached)\n1/3/24, 9:11 - Cy: You deleted this message\n"
        "1/3/24, 9:12 - Bo: Rust. <This message was edited>\n1/3/24, 9:13 - Cy left",
        "[1/3/24, 9:10:00] Ann: Why?\r\n\u200e[1/3/24, 9:11:00] Cy: \u200eimage omitted\r\n"
        "[1/3/24, 9:12:00] Bo: Rust.",
        "1/3/24, 9:10:00 AM: Ann: Why?\n1/3/24, 9:12:00 AM: Bo: Rust.",
        "1\n0:00:01.0 --> 0:00:02.0\nAnn: Why?\n\n2\n0:00:03.0 --> 0:00:04.0\nBo: Rust.",
        "---\nAnn: Why?\nBo: Rust.\n---\n",
    ],
    ids=["Teams", "Android", "iOS", "old iOS", "pasted captions", "rules"],
)
def test_only_the_turns_of_an_export_are_read(source):
    turns = [turn for turn in split_turns(source) if turn[1] != "---"]
    assert turns == [("Ann", "Why?"), ("Bo", "Rust.")]


def test_label_after_cue_timings_is_a_speaker():
    names = ["Ann", "Bo", "Ann", "hr.desk", "Bo"]
    cues = [f"0:00:0{n}.0 --> 0:00:0{n}.9\n{name}: Yes.\n" for n, name in enumerate(names)]
    assert [speaker for speaker, _ in split_turns("\n".join(cues))] == names
