"""TextGrid and ELAN, on files written by praatio and pympi."""

import re

import pytest
from praatio import textgrid
from pympi import Eaf

from givenness.errors import GivennessError, InputError

ANN = [(0, 2, 'I sold the "old"'), (2.2, 3, "van."), (6, 7, "<UNIN/> Rust.")]
BO = [(1.5, 1.8, "Mm."), (4, 5, "Why?")]
EXPECTED = [
    ("Ann", 'I sold the "old" van.', 0, 3),
    ("Bo", "Mm.", 1.5, 1.8),
    ("Bo", "Why?", 4, 5),
    ("Ann", "Rust.", 6, 7),
]


@pytest.fixture
def build_textgrid(tmp_path):
    def build(tiers, layout="long_textgrid"):
        grid = textgrid.Textgrid()
        for name, intervals in tiers.items():
            grid.addTier(textgrid.IntervalTier(name, intervals, 0, 9))
        grid.addTier(textgrid.PointTier("peaks", [(1, "H*")], 0, 9))
        grid.save(str(tmp_path / "grid"), layout, includeBlankSpaces=True)
        return (tmp_path / "grid").read_text()

    return build


@pytest.fixture
def eaf(tmp_path):
    document = Eaf()
    document.add_linguistic_type("child", "Symbolic_Association", timealignable=False)
    for name, participant, intervals in [("A", "Ann", ANN), ("B", "Bo", BO)]:
        document.add_tier(f"ref@{name}", part=participant)
        document.add_tier(f"tx@{name}", "child", f"ref@{name}", part=participant)
        document.add_tier(f"act@{name}", "child", f"ref@{name}", part=participant)
        for start, end, text in intervals:
            document.add_annotation(f"ref@{name}", int(start * 1000), int(end * 1000), "001")
            for tier, value in [("tx", text), ("act", "statement")]:
                document.add_ref_annotation(
                    f"{tier}@{name}", f"ref@{name}", start * 1000 + 1, value
                )
    document.to_file(tmp_path / "file.eaf")
    return (tmp_path / "file.eaf").read_text()


@pytest.mark.parametrize("layout", ["long_textgrid", "short_textgrid"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_textgrid_tiers_merge_by_time(read_turns, build_textgrid, layout, encoding):
    content = build_textgrid({"Ann": ANN, "Bo": BO}, layout)
    assert read_turns("a.TextGrid", content.encode(encoding)) == EXPECTED


def test_annotation_tiers_are_skipped_and_counted(read_files, read_turns, build_textgrid):
    words = [(0, 1, "i"), (1, 2, "sold"), (2.2, 3, "van"), (6, 7, "rust")]
    tiers = {
        "Ann - utterances": ANN,
        "Ann - words": words,
        "Ann - phones": [(0, 1, "AY")],
        "Bo": BO,
    }
    assert read_turns("a.TextGrid", build_textgrid(tiers)) == EXPECTED
    (text,) = read_files({"a.TextGrid": build_textgrid(tiers)})
    assert text.summary.choices == ["tiers: Ann - utterances; Bo", "word times: Ann - words"]
    assert text.summary.skipped == {"tier Ann - phones": 1, "tier peaks": 1, "marks": 1}


def test_word_tiers_give_sentences_despite_overlap(read_turns, build_textgrid):
    tiers = {
        "Ann - words": [
            (0, 1, "my"),
            (1, 2, "van"),
            (2, 2.1, "sp"),
            (2.1, 3, "broke"),
            (5, 6, "so"),
        ],
        "Bo - words": [(0.5, 1.5, "yeah")],
    }
    assert read_turns("a.TextGrid", build_textgrid(tiers)) == [
        ("Ann", "my van broke", 0, 3),
        ("Bo", "yeah", 0.5, 1.5),
        ("Ann", "so", 5, 6),
    ]


def test_tiers_option_selects_tiers(read_turns, build_textgrid):
    content = build_textgrid({"Ann": ANN, "Bo": BO})
    assert read_turns("a.TextGrid", content, tiers=["b*"]) == EXPECTED[1:3]
    with pytest.raises(InputError, match=r"no tier matches \['Cy'\]; it has \['Ann', 'Bo', "):
        read_turns("a.TextGrid", content, tiers=["Cy"])


def test_parallel_tiers_need_a_choice(read_turns, build_textgrid):
    with pytest.raises(InputError, match="'Ann' and 'Spanish' have the same intervals"):
        read_turns("a.TextGrid", build_textgrid({"Ann": ANN, "Spanish": ANN}))


@pytest.mark.parametrize("names", [("v1_host", "v1_guest"), ("v1/host", "v1/guest")])
def test_speaker_files_merge_by_time(read_files, build_textgrid, names):
    files = {
        f"{name}.TextGrid": build_textgrid({"Speaker": intervals})
        for name, intervals in zip(names, (ANN, BO), strict=True)
    }
    (text,) = read_files(files)
    assert text.document.id == "v1"
    assert [s.speaker for s in text.document.sentences] == ["host", "guest", "guest", "host"]
    assert len(read_files(files, merge_files=False)) == 2


def test_merged_files_keep_distinct_tier_names(read_files, build_textgrid):
    files = {
        "v_l.TextGrid": build_textgrid({"Ann": ANN}),
        "v_r.TextGrid": build_textgrid({"Bo": BO}),
    }
    assert read_files(files)[0].list_speakers() == ["Ann", "Bo"]


def test_merge_request_without_matching_names_is_an_error(read_files, build_textgrid):
    files = dict.fromkeys(["ann_v.TextGrid", "bo_v.TextGrid"], build_textgrid({"Ann": ANN}))
    with pytest.raises(GivennessError, match="found no files to merge"):
        read_files(files, merge_files=True)


def test_independent_recordings_merge_only_on_request(read_files, build_textgrid):
    files = {f"story_{name}.TextGrid": build_textgrid({"text": ANN}) for name in ("ann", "bo")}
    assert [text.document.id for text in read_files(files)] == ["story_ann", "story_bo"]
    (text,) = read_files(files, merge_files=True)
    assert text.list_speakers() == ["ann", "bo"]


def test_elan_reads_the_text_tier_of_each_participant(read_files, read_turns, eaf):
    assert read_turns("a.eaf", eaf) == EXPECTED
    (text,) = read_files({"a.eaf": eaf})
    cue = text.get_cue(0)
    assert cue.tier == "tx@A" and f'ANNOTATION_ID="{cue.annotation_id}"' in text.eaf


@pytest.mark.parametrize("kept_share", [0.1, 0.5, 0.8])
def test_truncated_file_is_an_error(read_files, build_textgrid, eaf, kept_share):
    for name, content in {
        "a.eaf": eaf,
        "a.TextGrid": build_textgrid({"Ann": ANN, "Bo": BO}),
    }.items():
        with pytest.raises(InputError):
            read_files({name: content[: int(kept_share * len(content))]})


def test_textgrid_label_may_contain_a_line_break(read_turns, build_textgrid):
    content = build_textgrid({"Ann": ANN, "Bo": BO}).replace("I sold", "I\nsold")
    assert read_turns("a.TextGrid", content) == EXPECTED


def test_textgrid_with_a_wrong_size_is_an_error(read_turns, build_textgrid):
    content = build_textgrid({"Ann": ANN}).replace("intervals: size = 6", "intervals: size = 2")
    with pytest.raises(InputError):
        read_turns("a.TextGrid", content)


@pytest.mark.parametrize("labels", [("silent", "sounding"), ("1", "2")])
def test_tier_without_words_is_not_speech(read_turns, build_textgrid, labels):
    segments = [(0.5, 3, labels[0]), (3, 9, labels[1])]
    content = build_textgrid({"Ann": ANN, "Bo": BO, "segments": segments})
    assert read_turns("a.TextGrid", content) == EXPECTED


def test_speakers_may_start_together(read_files, build_textgrid):
    content = build_textgrid({"Ann": ANN, "Bo - transcript": [(0, 1, "Go on.")]})
    assert read_files({"a.TextGrid": content})[0].list_speakers() == ["Ann", "Bo"]


def test_unaligned_subdivisions_take_the_times_and_participant_of_their_parent(
    read_turns, tmp_path
):
    document = Eaf()
    document.add_linguistic_type("part", "Time_Subdivision")
    document.add_tier("ref", part="Ann")
    document.add_tier("tx", "part", "ref")
    document.add_annotation("ref", 1000, 4000, "001")
    for start, word in zip((1000, 2000, 3000), ("I", "sold", "it"), strict=True):
        document.add_annotation("tx", start, start + 1000, word)
    document.to_file(tmp_path / "file.eaf")
    content = re.sub(r' TIME_VALUE="[23]000"', "", (tmp_path / "file.eaf").read_text())
    assert read_turns("a.eaf", content) == [("Ann", "I sold it", 1, 4)]


@pytest.mark.parametrize(
    "layout",
    [
        "{name}\t\t00:00:0{start:.3f}\t{start:.1f}\t00:00:0{end:.3f}\t{end:.1f}\t0.5\t{text}\n",
        "tx@{name[0]}\t{name}\t{start:.2f}\t{end:.2f}\t{text}\r\n",
    ],
    ids=["two time formats", "participant"],
)
def test_tab_delimited_export_is_merged_by_time(read_turns, layout):
    content = "".join(
        layout.format(name=name, start=start, end=end, text=text)
        for name, intervals in {"Ann": ANN, "Bo": BO, "comments": BO}.items()
        for start, end, text in intervals
    ).replace("tx@c", "comments")
    assert read_turns("a.txt", content) == EXPECTED
    with pytest.raises(InputError, match=r"a\.txt:8: expected a tier"):
        read_turns("a.txt", content + "Ann\tNo times.\n")


def test_export_with_a_column_for_each_tier_is_an_error(read_turns):
    with pytest.raises(InputError, match="no header row has the columns text"):
        read_turns("a.txt", "Begin Time - ss.msec\tEnd Time - ss.msec\tAnn\n1.0\t2.0\tHi.\n")


def test_mentions_take_the_times_of_a_word_tier(read_files, build_textgrid):
    words = ["well", "known", "<unk>", "vans", "rust"]
    tiers = {
        "Ann": [(0, 9, "Well-known 4x4 vans [long pause] rust.")],
        "Ann - words": [(index + 1, index + 1.5, word) for index, word in enumerate(words)],
    }
    for options in ({}, {"tiers": ["Ann"]}):
        (text,) = read_files({"a.TextGrid": build_textgrid(tiers)}, **options)
        assert text.source == "Ann: Well-known 4x4 vans [long pause] rust.\n"
        spans = [(0, 3), (3, 4), (4, 5), (5, 7)]
        assert [text.get_times(*span) for span in spans] == [(1, 2.5), (2.5, 4), (4, 4.5), (5, 5.5)]


def test_echo_does_not_replace_another_speakers_word_tier(read_files, build_textgrid):
    words = [(index, index + 1, word) for index, word in enumerate(["so", "yes", "it", "broke"])]
    tiers = {"Ann - words": words, "Mau": [(1.2, 2, "Yes.")]}
    (text,) = read_files({"a.TextGrid": build_textgrid(tiers)})
    assert text.source == "Ann: so yes it broke\nMau: Yes.\n"


def test_textgrid_follows_praats_specification(read_turns):
    content = """File type = "ooTextFile short"\n"TextGrid" -1 9 <exists> 1 tier ! 2 "tiers"
    "IntervalTier" "Zoë" -1 9 1 interval\n-0.5 2.5e0 "She’s sold item [2]! Why?" """
    assert read_turns("a.TextGrid", content)[1] == ("Zoë", "Why?", -0.5, 2.5)
    with pytest.raises(InputError, match=r"a\.TextGrid:4: .*got the end of the file"):
        read_turns("a.TextGrid", content.replace("1 interval", "99999999999 intervals"))


def test_short_files_that_may_alternate_by_chance_need_a_choice(read_files, build_textgrid):
    def build_files(count):
        return {
            f"p1_{name}.TextGrid": build_textgrid(
                {"text": [(n / 2 + start, n / 2 + start + 0.2, "It ran.") for n in range(count)]}
            )
            for name, start in [("monday", 0), ("friday", 0.25)]
        }

    with pytest.raises(InputError, match="give --merge-files or --no-merge-files"):
        read_files(build_files(3))
    assert len(read_files(build_files(3), merge_files=False)) == 2
    assert len(read_files(build_files(12))) == 1


def test_elan_skips_coded_and_translated_tiers_and_orders_subdivisions(read_files, tmp_path):
    document = Eaf()
    document.add_linguistic_type("part", "Symbolic_Subdivision", timealignable=False)
    document.add_linguistic_type("item", "Symbolic_Association", timealignable=False)
    document.add_linguistic_type(
        "shape", param_dict={"LINGUISTIC_TYPE_ID": "shape", "CONTROLLED_VOCABULARY_REF": "shapes"}
    )
    document.add_tier("Head", "shape")
    document.add_annotation("Head", 0, 500, "shake")
    document.add_tier("B_phrase-segnum-en")
    document.add_annotation("B_phrase-segnum-en", 1000, 4000, "1.1")
    document.add_tier("B_phrase-gls-fr", "item", "B_phrase-segnum-en")
    document.add_ref_annotation("B_phrase-gls-fr", "B_phrase-segnum-en", 2000, "Il pleut")
    document.add_tier("B_word-txt-en", "part", "B_phrase-segnum-en")
    (parent,) = document.tiers["B_phrase-segnum-en"][0]
    document.tiers["B_word-txt-en"][1].update(
        w3=(parent, "raining", "w2", None),
        w1=(parent, "It", None, None),
        w2=(parent, "is", "w1", None),
    )
    document.to_file(tmp_path / "file.eaf")
    content = (tmp_path / "file.eaf").read_text()
    (text,) = read_files({"a.eaf": content})
    assert text.source == "B: It is raining\n"
    with pytest.raises(InputError, match="not linked in one sequence"):
        read_files({"a.eaf": content.replace('ANNOTATION="w1"', 'ANNOTATION="w3"')})
