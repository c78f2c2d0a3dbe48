import json
from pathlib import Path

import pandas as pd
import pytest
from label_tables import edit_csv, parse_rows, read_csv

from givenness.corpora.formats.spreadsheet import read_sheet
from givenness.corpora.input_file import InputFile

FILES = {"a.txt": "Ann: a cat saw a cat.\nBo: a dog.", "b.txt": "Ann: a hen.\nBo: the egg."}
PARSED = """# global.Entity = eid-infstat
1\tAnn\t_\tPROPN\t_\t_\t2\tnsubj\t_\tEntity=(e1-giv:act)
2\tsaw\t_\tVERB\t_\t_\t0\troot\t_\t_
3\tBo\t_\tPROPN\t_\t_\t2\tobj\t_\tEntity=(e2-new)
"""
BY_SPEAKER = {
    ("Ann", "old"): "1/3",
    ("Ann", "new"): "2/3",
    ("Bo", "med"): "1/2",
    ("Bo", "new"): "1/2",
    ("(all)", "old"): "1/5",
    ("(all)", "med"): "1/5",
    ("(all)", "new"): "3/5",
}


def get_counts(run):
    assert run.status == 0, run.err
    return {
        tuple(row.values())[:-6]: f"{row['count']}/{row['mentions']}"
        for row in parse_rows(run.out)
        if row["count"] != "0"
    }


@pytest.fixture
def labels(cli):
    cli("annotate", *FILES, "-o", "labels.csv", files=FILES)
    return "labels.csv"


def test_profile_counts_by_speaker_and_writes_plot(cli):
    run = cli("profile", *FILES, "--by", "speaker", "--plot", "p.png", files=FILES)
    assert get_counts(run) == BY_SPEAKER
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


def test_profile_keeps_released_columns(cli, labels):
    header = cli("profile", labels).out.splitlines()[0]
    assert header == "document\ttype\tcount\tmentions\tdocuments\tshare\tlow\thigh"


@pytest.mark.parametrize("suffix", ["jsonl", "tsv", "csv", "xlsx", "parquet", "conllu"])
@pytest.mark.parametrize("task", ["type", "discourse_new", "infstat_class"])
def test_stored_labels_have_same_profile_as_text(cli, suffix, task):
    cli("annotate", *FILES, "-o", f"o.{suffix}", files=FILES)
    options = ["--task", task, "--by", "speaker", "--by", "document"]
    stored = cli("profile", f"o.{suffix}", "--labels", "given", *options)
    assert (stored.status, stored.out) == (0, cli("profile", *FILES, *options).out)


def test_profile_reads_piped_annotate_output(cli):
    output = cli("annotate", *FILES, files=FILES).out
    assert get_counts(cli("profile", stdin=output.encode()))["a", "old"] == "1/3"


def test_repeated_by_crosses_columns_and_keeps_speakers_apart(cli, labels):
    counts = get_counts(cli("profile", labels, "--by", "document", "--by", "speaker"))
    assert (counts["a", "Ann", "new"], counts["b", "Ann", "new"]) == ("1/2", "1/1")
    assert (counts["(all)", "Ann", "new"], counts["a", "(all)", "new"]) == ("2/3", "2/3")


def test_output_format_follows_suffix(cli, labels):
    for name in ("p.csv", "p.xlsx"):
        cli("profile", labels, "--by", "speaker", "-o", name)
    assert read_csv("p.csv")[0]["share"] == "0.3333"
    sheets = [read_sheet(InputFile(Path(name))) for name in ("p.csv", "p.xlsx")]
    assert [(len(sheet.rows), sheet.rows[0][1]["share"]) for sheet in sheets] == [(9, "0.3333")] * 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["-o", "p.svg", "--plot", "p.svg"], "named for two outputs"),
        (["-o", "p.svg"], "must end in .csv"),
        (["--tests", "labels.csv"], "is also an input"),
        (["--by", "speeker"], "no column 'speeker'; the nearest is 'speaker'"),
        (["--by", "type"], "both --by and --task"),
        (["--where", "speaker"], "expected COLUMN=VALUE"),
        (["--where", "start>x"], "> needs a number"),
        (["--where", "speaker=Al"], "its values are Ann, Bo"),
        (["a.txt"], "'a' is in two inputs"),
    ],
)
def test_invalid_options_fail_without_output(cli, labels, options, message):
    run = cli("profile", labels, *options)
    assert (run.status, run.out) == (1, "") and message in run.err
    assert not Path("p.svg").exists()


@pytest.mark.parametrize(
    ("conditions", "mention_count"),
    [
        (["speaker=ann"], 3),
        (["Speaker != Ann"], 2),
        (["type=old,med"], 2),
        (["discourse_new=TRUE", "document=a"], 2),
        (["p_discourse_new<0,5"], 1),
        (["antecedent_text="], 4),
    ],
)
def test_where_selects_mentions(cli, labels, conditions, mention_count):
    options = [f"--where={condition}" for condition in conditions]
    rows = parse_rows(cli("profile", labels, "--by", "checked", *options).out)
    assert int(rows[0]["mentions"]) == mention_count


def test_where_sets_order_of_groups(cli, labels):
    rows = parse_rows(cli("profile", labels, "--by", "speaker", "--where", "speaker=Bo,Ann").out)
    assert list(dict.fromkeys(row["speaker"] for row in rows)) == ["Bo", "Ann", "(all)"]


def test_metadata_is_keyed_by_document_and_speaker(cli, labels):
    people = "Document;Speaker;Age group\nA.txt;ann;young\nb;Ann;old\na;Bo;\uff4fld\n"
    run = cli("profile", labels, "--metadata=m.csv", "--by=Age group", files={"m.csv": people})
    counts = get_counts(run)
    assert (counts["young", "old"], counts["old", "new"]) == ("1/2", "2/2")
    assert counts["(none)", "med"] == "1/1" and "has no row for b/Bo" in run.err


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("doc,group\na,x\na,y\n", "m.csv:3: an earlier row has other values for a"),
        ("doc,group\na,x,y\n", "m.csv:2: the row has more cells"),
        ("doc,group\na,old\nb,Old.\n", "m.csv:3: group is 'Old.' here and 'old' above"),
        ("doc,group\nz,x\n", "no row matches a doc among a, b"),
        ("name,group\na,x\n", "doc or speaker"),
        ("speaker,group,type\nAnn,x,y\n", "have a column 'type' too"),
    ],
)
def test_invalid_metadata_is_reported(cli, labels, content, message):
    run = cli("profile", labels, "--metadata=m.csv", "--by=group", files={"m.csv": content})
    assert run.status == 1 and message in run.err


def test_filtered_table_keeps_discourse_new(cli, labels):
    with edit_csv(labels) as rows:
        rows[:] = [row for row in rows if row["type"] == "old"]
        del rows[0]["words"]
    assert get_counts(cli("profile", labels, "--task", "discourse_new")) == {("a", "false"): "1/1"}


def test_corrections_change_derived_labels(cli, labels):
    with edit_csv(labels) as rows:
        rows[1] |= {"subtype": "med/set", "entity": "9"}
    assert get_counts(cli("profile", labels))["a", "med"] == "1/3"
    assert get_counts(cli("profile", labels, "--task", "discourse_new"))["a", "true"] == "3/3"


def test_differences_go_to_stderr_or_tests_file(cli, labels):
    assert "Ann - Bo  new" in cli("profile", labels, "--by", "speaker").err
    assert cli("profile", labels, "--by", "speaker", "--tests", "t.csv").err == ""
    differences = {row["type"]: row["difference"] for row in read_csv("t.csv")}
    assert differences == {"old": "0.3333", "med": "-0.5", "new": "0.1667"}


def test_cluster_option_sets_independent_unit(cli, labels):
    assert parse_rows(cli("profile", labels).out)[0]["low"] == ""
    assert parse_rows(cli("profile", labels, "--cluster", "speaker").out)[0]["low"] != ""


def test_roles_come_from_given_syntax(cli):
    options = ["profile", "a.conllu", "--labels", "given", "--by", "role"]
    counts = get_counts(cli(*options, "--task", "infstat", files={"a.conllu": PARSED}))
    assert (counts["subject", "giv:act"], counts["object", "new"]) == ("1/1", "1/1")
    assert "no selected mention has a value for type" in cli(*options).err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("x.parquet", "no", "x.parquet: cannot be read as Parquet"),
        ("x.jsonl", '{"start_char": 0, "infstat": "new"}\n[\n', "x.jsonl:2: expected one JSON"),
        ("x.jsonl", '{"start_char": 0, "infstat": "new"}\n', "valid `doc`"),
        (
            "x.jsonl",
            '{"doc": "x", "start": 0, "end": 1, "start_char": 0, "infstat": "odd"}',
            "'odd' is not a label of infstat",
        ),
    ],
)
def test_unreadable_file_fails_and_others_are_counted(cli, name, content, message):
    run = cli("profile", "a.txt", name, files=FILES | {name: content})
    assert run.status == 1 and message in run.err and len(parse_rows(run.out)) == 2


@pytest.mark.parametrize(
    ("keys", "cluster_count"), [("speaker", "4"), ("doc,speaker", "4"), ("doc", "8")]
)
def test_speaker_is_unit_if_metadata_groups_speakers(cli, keys, cluster_count):
    groups = {"Ann": "x", "Bo": "x", "Cy": "y", "Di": "y"}
    rows = [(f"{name}{n}", name, group) for name, group in groups.items() for n in (1, 2)]
    files = {f"t/{doc}.jsonl": json.dumps({"speaker": s, "text": "a cat"}) for doc, s, _ in rows}
    metadata = pd.DataFrame(rows, columns=["doc", "speaker", "group"])
    files["m.csv"] = metadata[[*keys.split(","), "group"]].to_csv(index=False)
    cli("profile", "t", "--metadata=m.csv", "--by=group", "--tests=t.csv", files=files)
    assert read_csv("t.csv")[0]["clusters"] == cluster_count


def test_mean_is_given_by_group_and_tested(cli, labels):
    options = ["--mean", "chain_position", "--by", "speaker", "--tests", "t.csv", "--plot", "p.svg"]
    rows = parse_rows(cli("profile", labels, *options).out)
    assert [row["mean"] for row in rows] == ["1.333", "1.0", "1.2"]
    assert read_csv("t.csv")[0]["difference"] == "0.3333"
    assert "Position in the chain by speaker" in Path("p.svg").read_text(encoding="utf-8")
    assert "'a cat' is not a number" in cli("profile", labels, "--mean", "text").err
