import csv
import io
import os
import pty
import subprocess
import sys
from pathlib import Path

import openpyxl
import pyarrow.parquet as pq
import pytest
import toy_predictor
from label_tables import edit_csv

from givenness.annotator import writers
from givenness.corpora.mention import COLUMNS, Mention
from givenness.errors import GivennessError
from givenness.tables import get_schema

FILES = {"a.txt": "Ann bought a flat. It rained. The kitchen pleased Ann.\n"}
TOY_PROGRAM = """
import sys, toy_predictor, givenness.annotator.labelling as labelling, givenness.cli as cli
labelling.create_predictor = toy_predictor.ToyPredictor
status = cli.main()
"""


def start_process(*arguments, epilogue="sys.exit(status)", **streams):
    search_path = os.pathsep.join([str(Path(toy_predictor.__file__).parent), *sys.path])
    environment = os.environ | {"PYTHONPATH": search_path, "NO_COLOR": ""}
    command = [sys.executable, "-c", TOY_PROGRAM + epilogue, "annotate", *map(str, arguments)]
    return subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, **streams)


def test_all_table_formats_have_equal_rows(cli):
    expected = cli("annotate", "a.txt", files=FILES).rows
    cli("annotate", "a.txt", "-o", "out.parquet")
    table = pq.read_table("out.parquet")
    assert (table.to_pylist(), table.schema) == (expected, get_schema(Mention))

    cli("annotate", "a.txt", "-o", "out.xlsx")
    header, *rows = openpyxl.load_workbook("out.xlsx").active.values
    assert [[row[header.index(column)] for column in COLUMNS] for row in rows] == [
        [None if value == "" else value for value in row.values()] for row in expected
    ]

    for format_name, delimiter in ("tsv", "\t"), ("csv", ","):
        content = cli("annotate", "a.txt", "-f", format_name).out
        rows = csv.DictReader(io.StringIO(content), delimiter=delimiter)
        assert [[row[column].lower() for column in COLUMNS] for row in rows] == [
            ["" if value is None else str(value).lower() for value in row.values()]
            for row in expected
        ]


@pytest.mark.parametrize(
    ("name", "prefix"),
    [
        ("o.jsonl", '{"doc"'),
        ("o", '{"doc"'),
        ("o.TSV", "doc\t"),
        ("o.csv", "doc,"),
        ("new/o.html", "<!doctype"),
        ("o.conllu", "# newdoc id = a"),
        ("o.txt", "[Ann|new] bought [a flat|new]."),
    ],
)
def test_output_suffix_selects_format(cli, name, prefix):
    assert cli("annotate", "a.txt", "-o", name, files=FILES).out == ""
    assert Path(name).read_text().startswith(prefix)


def test_unknown_output_suffix_is_an_error(cli):
    assert "give --format" in cli("annotate", "a.txt", "-o", "o.ods", files=FILES).err


def test_new_writer_module_is_discovered(cli, tmp_path, monkeypatch):
    source = """
SUFFIXES = (".count",)
def write_results(results, stream):
    stream.write(b"%d" % sum(len(result.mentions) for result in results))
"""
    monkeypatch.setattr(writers, "__path__", [*writers.__path__, str(tmp_path / "plugins")])
    cli("annotate", "a.txt", "-o", "o.count", files=FILES | {"plugins/count.py": source})
    assert Path("o.count").read_text() == cli("annotate", "a.txt", "-f", "count").out == "5"


@pytest.mark.parametrize(
    "arguments",
    [["a.txt", "-o", "./a.txt"], ["a.txt", "-o", "link.txt"], [".", "-o", "a.txt", "--overwrite"]],
)
def test_input_is_never_overwritten(cli, arguments):
    Path("link.txt").symlink_to("a.txt")
    result = cli("annotate", *arguments, files=FILES)
    assert result.status == 1 and "is also an input" in result.err
    assert Path("a.txt").read_text() == FILES["a.txt"]


def test_output_inside_input_directory_can_be_rewritten(cli):
    cli("annotate", ".", "-o", "a.tsv", files=FILES)
    expected = Path("a.tsv").read_text()
    assert cli("annotate", ".", "-o", "a.tsv").status == 0
    assert Path("a.tsv").read_text() == expected
    assert "is also an input" in cli("annotate", ".", "a.tsv", "-o", "a.tsv").err


def test_unreadable_input_preserves_existing_output(cli):
    arguments = ["a.txt", "absent", "-o", "o.jsonl", "--overwrite"]
    for _ in range(2):
        result = cli("annotate", *arguments, files=FILES | {"o.jsonl": "1"})
        assert (result.status, Path("o.jsonl").read_text()) == (1, "1")
        assert "o.partial.jsonl" in result.err
    assert Path("o.partial.jsonl").read_text() == cli("annotate", "a.txt").out


def test_partial_output_replaces_neither_input_nor_user_file(cli):
    files = {"a.txt": "old", "a.partial.txt": "Ann left.", "a.partial-2.txt": "notes"}
    result = cli(
        "annotate", "a.partial.txt", "absent.txt", "-o", "a.txt", "--overwrite", files=files
    )
    assert result.status == 1 and "a.partial-3.txt" in result.err
    expected = files | {"a.partial-3.txt": "[Ann|new] left.\n"}
    assert {path.name: path.read_text() for path in Path().iterdir()} == expected


def test_model_failure_preserves_existing_output(cli, monkeypatch):
    def predict(self, documents, use_gold_spans):
        yield next(documents), []
        raise GivennessError("the model failed")

    monkeypatch.setattr(toy_predictor.ToyPredictor, "predict", predict)
    result = cli("annotate", "a.txt", "-o", "o.tsv", "--overwrite", files=FILES | {"o.tsv": "old"})
    assert (result.status, result.err.splitlines()[1:]) == (1, ["givenness: the model failed"])
    assert {path.name: path.read_text() for path in Path().iterdir()} == FILES | {"o.tsv": "old"}


def test_output_keeps_file_mode(cli):
    path = Path("o.jsonl")
    path.touch(0o600)
    cli("annotate", "a.txt", "-o", "o.jsonl", files=FILES)
    assert path.stat().st_size and path.stat().st_mode & 0o777 == 0o600


def test_unwritable_directory_is_refused_before_reading(cli):
    result = cli("annotate", "absent.txt", "-o", "a.txt/new/o.jsonl", files=FILES)
    assert result.status == 1 and result.err.endswith("a.txt is not a writable directory\n")


def test_read_only_output_is_refused(cli):
    Path("o.jsonl").touch(0o444)
    result = cli("annotate", "a.txt", "-o", "o.jsonl", "--overwrite", files=FILES)
    assert (result.status, Path("o.jsonl").read_text()) == (1, "") and "read-only" in result.err


@pytest.mark.parametrize(
    ("name", "edit"),
    [
        ("o.tsv", lambda content: content.replace(b"med/part", b"med/set")),
        ("o.tsv", lambda content: content.decode().encode("utf-16")),
        ("o.csv", lambda content: b"".join(content.splitlines(keepends=True)[:-1])),
        ("o.conllu", lambda content: content.replace(b"acc:inf", b"new")),
        ("o.xlsx", lambda content: content + b" "),
        ("o.csv", lambda content: content.replace(b",words,", b",notes,")),
        ("o.jsonl", lambda content: content.replace(b"med/part", b"med/set")),
        ("o.txt", lambda content: b"My notes."),
    ],
)
def test_edited_output_is_replaced_only_with_overwrite(cli, name, edit):
    assert cli("annotate", "b.txt", "-o", name, files={"b.txt": "Bo left."}).status == 0
    assert cli("annotate", "a.txt", "-o", name, files=FILES).status == 0
    edited = edit(Path(name).read_bytes())
    result = cli("annotate", "a.txt", "-o", name, files={name: edited})
    assert (result.status, Path(name).read_bytes()) == (1, edited) and "--overwrite" in result.err
    assert cli("annotate", "a.txt", "-o", name, "--overwrite").status == 0
    assert Path(name).read_bytes() != edited


def test_sample_is_protected_only_if_it_carries_corrections(cli):
    cli("annotate", "a.txt", "-o", "labels.csv", files=FILES)
    with edit_csv("labels.csv", "checked.csv") as rows:
        rows[0]["checked"] = "x"
    assert cli("sample", "labels.csv", "-o", "x.csv").status == 0
    assert cli("annotate", "a.txt", "-o", "x.csv").status == 0
    for _ in range(2):
        assert cli("sample", "checked.csv", "-o", "x.csv").status == 0
    assert cli("sample", "x.csv", "-o", "y.csv").status == 0
    for name in ("x.csv", "y.csv"):
        expected, result = Path(name).read_bytes(), cli("annotate", "a.txt", "-o", name)
        assert (result.status, Path(name).read_bytes()) == (1, expected)
        assert "has a copy of annotations" in result.err


def test_output_that_copies_corrected_conllu_is_protected(cli):
    corrected = cli("annotate", "a.txt", "-f", "conllu", files=FILES).out
    for _ in range(2):
        result = cli("annotate", "a.conllu", "-o", "o.conllu", files={"a.conllu": corrected})
        assert result.status == 0
    assert "has a copy of annotations" in cli("annotate", "a.txt", "-o", "o.conllu").err


def test_output_edited_during_labelling_is_preserved(cli, monkeypatch):
    def predict(self, documents, use_gold_spans):
        Path("o.tsv").write_text("doc\twords\n")
        return [(document, []) for document in documents]

    monkeypatch.setattr(toy_predictor.ToyPredictor, "predict", predict)
    assert cli("annotate", "a.txt", "-o", "o.tsv", files=FILES).status == 1
    assert Path("o.tsv").read_text() == "doc\twords\n"


@pytest.mark.parametrize("format_name", ["text", "jsonl", "tsv", "csv", "conllu", "html"])
def test_output_file_has_no_control_characters(cli, format_name):
    files = {"\x1b[1m.txt": "Ann left the \x1b[2J room and the \x9b\x07 hall."}
    cli("annotate", *files, "-f", format_name, "-o", "out", files=files)
    content = Path("out").read_text()
    assert r"\u009b" in content and not set(content) & set("\x1b\x9b\x07")


def test_closed_pipe_prints_no_error(tmp_path):
    (tmp_path / "a.txt").write_text("Ann left. " * 3000)
    with start_process(tmp_path / "a.txt", stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read().splitlines()[1:], process.wait()) == ([], 0)


def test_terminal_receives_colours_but_no_escape_from_input(tmp_path):
    (tmp_path / "a.txt").write_text("Ann \x1b[2J\x9b left")
    master, terminal = pty.openpty()
    start_process(tmp_path / "a.txt", stdout=terminal).communicate()
    screen = os.read(master, 10_000)
    os.close(master), os.close(terminal)
    assert b"\x1b[32mAnn\x1b[0m" in screen
    assert rb"\u001b[2J\u009b" in screen and b"\x1b[2J" not in screen


def test_jsonl_output_imports_no_large_library(tmp_path):
    (tmp_path / "a.txt").write_text("Ann left.")
    libraries = "pandas pyarrow jinja2 spacy scipy torch snakemake lxml cassis"
    epilogue = f"cli.main(['annotate', sys.argv[2], '-o', '{tmp_path / 'absent.ods'}'])\n"
    epilogue += f"print({set(libraries.split())} & set(sys.modules))"
    process = start_process(tmp_path / "a.txt", epilogue=epilogue, stdout=subprocess.PIPE)
    mention, imported = process.communicate()[0].splitlines()
    assert b'"Ann"' in mention and imported == b"set()"
