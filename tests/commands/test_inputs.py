import json
from pathlib import Path

import pytest

from givenness.corpora.input.parsing import MAX_CHARACTERS

STORY = "Ann bought a flat. The kitchen was tiny.\nAnn loved the flat.\n"
CONLLU = "# newdoc id = one\n1\tAnn\t_\t_\t_\t_\t_\t_\t_\t_\n"


def test_rows_have_antecedents_and_anchors(cli):
    rows = cli("annotate", "my story.txt", files={"my story.txt": STORY}).rows
    assert [(r["text"], r["entity"], r["antecedent_text"], r["anchor_text"]) for r in rows] == [
        ("Ann", 1, None, None),
        ("a flat", 2, None, None),
        ("The kitchen", 3, None, "a flat"),
        ("Ann", 1, "Ann", None),
        ("the flat", 2, "a flat", None),
    ]
    assert [rows[2][key] for key in ("doc", "sentence", "start", "end")] == ["my story", 1, 5, 7]


@pytest.mark.parametrize("output_format", ["text", "jsonl", "tsv", "conllu", "html", "parquet"])
@pytest.mark.parametrize("content", ["", " \n\n", "hello", "it rains."])
def test_text_without_mentions_succeeds(cli, output_format, content):
    run = cli("annotate", "a.txt", "-f", output_format, "-o", "out", files={"a.txt": content})
    assert (run.status, run.err.count("\n"), Path("out").is_file()) == (0, 1, True)


def test_offsets_survive_bom_crlf_and_emoji(cli):
    source = "👩‍👩‍👧 “Zoë”   saw the\r\ncafe\u0301.\r\n\r\nÉmile left."
    rows = cli("annotate", "a.txt", files={"a.txt": "\ufeff" + source}).rows
    expected = ["Zoë", "the\r\ncafe\u0301", "Émile"]
    assert [row["text"] for row in rows] == expected
    assert [source[row["start_char"] : row["end_char"]] for row in rows] == expected


def test_legacy_encoding_requires_the_option(cli):
    run = cli("annotate", "a.txt", files={"a.txt": "ok\nZoë".encode("cp1252")})
    assert run.status == 1
    assert "a.txt:2" in run.err and "--encoding" in run.err
    assert cli("annotate", "a.txt", "--encoding", "cp1252").rows[0]["text"] == "Zoë"


def test_invalid_files_are_reported_and_the_others_labelled(cli):
    files = {"a.txt": STORY, "b.txt": b"\0\1", "c.txt": STORY}
    run = cli("annotate", *files, "absent.txt", files=files)
    assert (run.status, run.docs) == (1, ["a", "c"])
    assert "b.txt: this is a binary file" in run.err and "absent.txt: No such file" in run.err


def test_files_with_equal_stems_get_different_ids(cli):
    files = dict.fromkeys(["in/x/a.txt", "in/y/a.txt", "in/y/a.md", "in/b.txt"], STORY)
    run = cli("annotate", "in", "in/b.txt", files=files)
    assert (run.status, run.docs) == (0, ["b", "x/a", "a.md", "a.txt"])


def test_skipped_files_of_a_directory_are_listed(cli):
    run = cli("annotate", "in", files={"in/a.txt": STORY, "in/b.pdf": "x", "in/.git/c.txt": STORY})
    assert (run.status, run.docs) == (0, ["a"])
    assert "b.pdf: not read" in run.err
    assert "found no file" in cli("annotate", "other", files={"other/b.pdf": "x"}).err


@pytest.mark.parametrize(
    ("content", "doc"), [("Ann", "stdin"), ('{"id": 7, "text": "Ann"}', "7"), (CONLLU, "one")]
)
def test_standard_input_format_is_detected_from_content(cli, content, doc):
    rows = cli("annotate", stdin=content.encode()).rows
    assert [(row["doc"], row["text"]) for row in rows] == [(doc, "Ann")]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{", "not a line of JSON"),
        ("[" * 100_000, "too deep"),
        ('{"body": "Ann"}', "expected an object"),
        ('{"id": [], "text": "Ann"}', "the id must be"),
        ('{"id": "a", "text": "Ann"}', "already used"),
        ('{"text": "\\ud83d"}', "unpaired surrogate"),
        ('{"text": "Ann", "infstat": "new", "start_char": 0}', "labelled mention"),
    ],
    ids=lambda value: value[:20],
)
def test_invalid_json_line_does_not_stop_the_next(cli, line, cause):
    lines = [json.dumps({"id": "a", "text": STORY}), line, json.dumps({"text": STORY})]
    run = cli("annotate", "in.jsonl", files={"in.jsonl": "\n".join(lines)})
    assert (run.status, run.docs) == (1, ["a", "in-3"])
    assert "in.jsonl:2: " in run.err and cause in run.err


def test_repeated_conllu_id_does_not_stop_the_next(cli):
    content = "\n".join([CONLLU, CONLLU, CONLLU.replace("one", "two")])
    run = cli("annotate", "a.conllu", files={"a.conllu": content})
    assert (run.status, run.docs) == (1, ["one", "two"])
    assert "a.conllu:4: the id 'one'" in run.err


@pytest.mark.parametrize("files", [{"a.txt": STORY}, {"a.conllu": CONLLU}])
def test_given_mentions_require_spans(cli, files):
    run = cli("annotate", *files, "--mentions", "given", files=files)
    assert run.status == 1 and "needs CoNLL-U with `Entity=`" in run.err


def test_input_format_overrides_speaker_inference(cli):
    files = {"one.txt": "Ann: a cat", "two.txt": "Ann: a cat\nBo: a dog"}
    turn = cli("annotate", "one.txt", "--input-format", "transcript", files=files).rows
    assert [row["speaker"] for row in turn] == ["Ann"]
    prose = cli("annotate", "two.txt", "--input-format", "prose").rows
    assert [row["text"] for row in prose] == ["Ann", "a cat", "Bo", "a dog"]


def test_document_over_the_limit_is_rejected(cli):
    run = cli("annotate", stdin=b"a " * (MAX_CHARACTERS // 2 + 1))
    assert run.status == 1 and "10,000,000 characters" in run.err


def test_inferred_speakers_are_printed_and_can_be_overridden(cli):
    files = {"a.txt": "Ann: I sold a van.\nYu, Bo: You sold a car.\nAnn: I kept a bike."}
    assert "a: speakers: Ann; Yu, Bo" in cli("annotate", "a.txt", files=files).err
    result = cli("annotate", "a.txt", "--speakers", "Ann")
    assert {row["speaker"] for row in result.rows} == {"Ann"}
    result = cli("annotate", "a.txt", "--speakers", "Ann; Yu, Bo")
    assert {row["speaker"] for row in result.rows} == {"Ann", "Yu, Bo"}


def test_columns_option_gives_speakers_and_times(cli):
    files = {"a.csv": "Person,From,Said\nAnn,1:02,sold a van\n"}
    (row,) = cli(
        "annotate", *files, "--columns", "speaker=Person,start=From,text=Said", files=files
    ).rows
    assert (row["speaker"], row["start_time"], row["text"]) == ("Ann", 62, "a van")


def test_language_check_can_be_disabled(cli):
    files = {"a.txt": "Nous avons vendu la voiture. Le moteur était mort."}
    result = cli("annotate", "a.txt", files=files)
    assert result.status == 1 and "--no-language-check" in result.err
    assert cli("annotate", "a.txt", "--no-language-check").status == 0


def test_label_table_saved_as_text_keeps_its_mentions(cli):
    expected = cli("annotate", "a.txt", files={"a.txt": STORY}).rows
    cli("annotate", "a.txt", "-f", "tsv", "-o", "labels.txt")
    actual = cli("annotate", "labels.txt", "--mentions", "given").rows
    assert [(r["doc"], r["text"]) for r in actual] == [(r["doc"], r["text"]) for r in expected]


def test_each_file_has_one_summary_line(cli):
    files = {"a.csv": "doc,who,text,act\n1,Ann,Hi [laughs].,greet\n2,Bo,Go.,order", "b.txt": "Hi."}
    assert cli("annotate", *files, files=files).err.splitlines() == [
        "givenness: a: speakers: Ann; Bo | format: turns | columns: text=text, speaker=who, doc=doc"
        " | documents: 2 | tokens: 4 | skipped words: 1 in marks; 2 in column act",
        "givenness: b: format: text | tokens: 2 | skipped words: 0",
    ]
