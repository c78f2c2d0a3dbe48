import os
import tracemalloc

import pytest
from collection_fixtures import CONLLU, STORIES, format_json_lines

from givenness.annotator.collection import sharding
from givenness.annotator.collection.faults import report_outcome
from givenness.annotator.collection.sharding import get_shard_name
from givenness.errors import GivennessError


@pytest.mark.parametrize("doc", ["d0", "d7"])
@pytest.mark.parametrize("new_text", ["Another text.", None])
def test_changed_or_removed_document_touches_one_shard(collection, doc, new_text):
    collection.split({"all.jsonl": format_json_lines(STORIES)})
    texts = {name: text for name, text in (STORIES | {doc: new_text}).items() if text}
    assert collection.split({"all.jsonl": format_json_lines(texts)}) == {get_shard_name(doc, 4)}
    assert collection.read_texts() == texts
    assert collection.split() == set()


def test_new_file_with_existing_stem_renames_no_other(collection):
    collection.split({f"2023/{doc}.txt": text for doc, text in STORIES.items()})
    assert collection.split({"2024/d0.txt": "New."}) == {get_shard_name("2024/d0", 4)}
    assert {"2023/d0", "2024/d0"} < set(collection.read_texts())


def test_moved_conllu_document_touches_no_shard(collection):
    collection.split({"a.conllu": CONLLU.format("x") + CONLLU.format("y")}, shard_count=50)
    text = CONLLU.format("w") + CONLLU.format("x") + CONLLU.format("y")
    assert collection.split({"a.conllu": text}, shard_count=50) == {get_shard_name("w", 50)}


def test_obsolete_shards_are_removed(collection):
    collection.split({"all.jsonl": format_json_lines(STORIES)}, shard_count=8)
    collection.split(shard_count=2)
    assert list(collection.get_inodes()) == ["0000", "0001"] and collection.read_texts() == STORIES
    collection.split({"all.jsonl": format_json_lines({"d0": "Alone."})}, shard_count=2)
    assert list(collection.get_inodes()) == [get_shard_name("d0", 2)]


@pytest.mark.parametrize(("content", "detail"), [("", "must end in"), ("{", r"all\.jsonl:1: ")])
def test_source_without_readable_document_changes_nothing(collection, content, detail):
    collection.split({"all.jsonl": format_json_lines(STORIES)})
    with pytest.raises(GivennessError, match=f"(?s)no readable document.*{detail}"):
        collection.split({"all.jsonl": content}, overwrite=True)
    assert collection.read_texts() == STORIES


def test_each_error_is_listed_with_its_location(collection):
    (collection.source / "gone.txt").symlink_to("nowhere")
    os.mkfifo(collection.source / "pipe.txt")
    lines = [b'{"id": "a", "text": "First."}', b"{", b"", b'{"text": "caf\xe9"}']
    lines += [b'{"id": "a", "text": "Second."}', b'{"text": "\\ud800"}', b'{"text": "Last."}']
    files = {"all.jsonl": b"\xef\xbb\xbf" + b"\r\n".join(lines), "b.txt": b"\n\xff", "c.pdf": ""}
    collection.split(files | {"d.conllu": CONLLU.format("x") + CONLLU.format("y") + "7\tbad\n"})
    assert sorted(collection.read_texts()) == ["a", "all-7", "x"]
    assert collection.read_texts()["a"] == "First."
    causes = {
        (row["file"].rpartition("/")[2], row["line"]): row["cause"]
        for row in collection.read_errors()
    }
    expected = {
        ("all.jsonl", "2"): "JSON",
        ("all.jsonl", "4"): "not utf-8",
        ("all.jsonl", "5"): "all.jsonl:1; rename one",
        ("all.jsonl", "6"): "surrogate",
        ("b.txt", "2"): "collection.encoding",
        ("d.conllu", "9"): "columns",
        ("gone.txt", ""): "No such file",
    }
    assert causes.keys() == expected.keys()
    assert all(expected[location] in cause for location, cause in causes.items())
    skipped = collection.skipped_path.read_text().splitlines()
    assert [path.rpartition("/")[2] for path in skipped] == ["c.pdf", "pipe.txt"]
    with pytest.raises(GivennessError, match=r"(?s)not labelled: 7,.*all.jsonl:2: "):
        report_outcome(collection.read_errors_path, collection.skipped_path)


def test_format_and_encoding_options_apply(collection):
    files = {"dump": '{"id": "é", "text": "Café."}'.encode("cp1252")}
    collection.split(files, format="jsonl", encoding="cp1252")
    assert collection.read_texts() == {"é": "Café."}


def test_memory_is_independent_of_file_size(collection, monkeypatch):
    monkeypatch.setattr(sharding, "BUFFER_BYTES", 50_000)
    collection.split({"all.jsonl": format_json_lines(STORIES)})  # Imports the readers.
    path = collection.source / "all.jsonl"
    path.write_text(format_json_lines({str(index): "A word. " * 2500 for index in range(400)}))
    tracemalloc.start()
    collection.split()
    _, peak_bytes = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak_bytes < path.stat().st_size / 10 and len(collection.read_texts()) == 400


@pytest.mark.parametrize(
    ("name", "mode", "expected_bits"),
    [("a/b.txt", 0o644, 0o055), ("a/b.txt", 0o640, 0o050), ("a/b.txt", 0o600, 0), ("a", 0o700, 0)],
)
def test_results_are_no_more_accessible_than_source(collection, name, mode, expected_bits):
    collection.split({"a/b.txt": "First.", "c.txt": "Second."})
    (collection.source / name).chmod(mode)
    collection.split({"d.txt": "Third."})
    for path in (collection.directory, *collection.directory.rglob("*")):
        assert path.stat().st_mode & 0o077 == expected_bits & (0o077 if path.is_dir() else 0o066)
