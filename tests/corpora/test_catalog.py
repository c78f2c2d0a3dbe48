from dataclasses import replace
from pathlib import Path

import pytest

from givenness.corpora.catalog import Catalog
from givenness.corpora.splits import split_randomly
from givenness.errors import GivennessError


@pytest.fixture
def build_catalog(tmp_path):
    def build(names, splits=None, shards=1):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text("Rain fell.")
        return Catalog("typed", str(tmp_path), splits, shards)

    return build


def list_stems(catalog):
    return {
        split: [p.stem for p in paths] for split, paths in catalog.list_files_by_split().items()
    }


def test_subdirectories_are_splits_without_hidden_files(build_catalog):
    hidden = ["test/._b.txt", "train/.ipynb_checkpoints/a-checkpoint.txt"]
    catalog = build_catalog(["train/news/a.txt", "test/b.txt", "test/notes.md", *hidden])
    assert list_stems(catalog) == {"train": ["a"], "test": ["b"]}
    assert [(e.document.id, e.document.split) for e in catalog.read("test-0")] == [("b", "test")]
    assert list(catalog.read("dev-0")) == []


def test_patterns_match_paths_and_names(build_catalog):
    splits = {"train": ["x/*", "a"], "dev": ["c.1"], "test": ["c.2.txt", "d"]}
    catalog = build_catalog(
        ["x/a.txt", "x/b.txt", "c.1.txt", "c.2.txt", "d.v2.txt", "e.txt"], splits
    )
    assert list_stems(catalog) == {"train": ["a", "b"], "dev": ["c.1"], "test": ["c.2", "d.v2"]}


def test_random_split_has_the_papers_sizes_in_any_order(build_catalog):
    split = build_catalog([f"{number}.txt" for number in range(147)]).list_files_by_split()
    assert (len(split["train"]), len(split["test"])) == (117, 30)
    assert len({*split["train"], *split["test"]}) == 147
    assert split_randomly(split["test"][::-1] + split["train"]) == split


def test_single_file_is_split_by_document(tmp_path):
    sentence = "1\tRain\t_\t_\t_\t_\t_\t_\t_\t_\n\n"
    (tmp_path / "all.conllu").write_text(
        "".join(f"# newdoc id = {n}\n{sentence}" for n in range(10))
    )
    catalog = Catalog("conllu", str(tmp_path), None, 1)
    train, test = ({e.document.id for e in catalog.read(shard)} for shard in ("train-0", "test-0"))
    assert (len(train), len(test), len(train | test)) == (8, 2, 10)


def test_only_scored_corpus_is_all_test(build_catalog):
    assert list_stems(replace(build_catalog(["a.txt", "b.txt"]), only_scored=True)) == {
        "test": ["a", "b"]
    }


@pytest.mark.parametrize("shards", [1, 3, 9])
def test_added_file_moves_no_other_between_shards(build_catalog, shards):
    names = [f"{split}/{split}{number}.txt" for split in ("train", "test") for number in range(20)]

    def list_assignments(catalog):
        return [
            (p.stem, shard) for shard in catalog.list_shards() for p in catalog.list_files(shard)
        ]

    before = list_assignments(build_catalog(names, shards=shards))
    assert len(before) == len(dict(before)) == len(names)
    assert set(before) < set(list_assignments(build_catalog(["train/added.txt"], shards=shards)))


@pytest.mark.parametrize(
    ("names", "splits", "message"),
    [
        (["a.conllu"], None, r"no file under .* matches \*\.txt"),
        (["a.txt"], {"train": ["b*"]}, r"'b\*' in the train split matches no file"),
        (["a.txt", "b.txt"], {"train": ["*"], "test": ["b"]}, "b.txt is in more than one split"),
        (["a.txt"], None, "one document is too few to train and test on; set train_on"),
    ],
)
def test_invalid_corpus_is_an_error(build_catalog, names, splits, message):
    with pytest.raises(GivennessError, match=message):
        list(build_catalog(names, splits).read("train-0"))


def test_missing_directory_is_an_error(tmp_path):
    with pytest.raises(GivennessError, match="absent does not exist"):
        Catalog("typed", str(tmp_path / "absent"), None, 1).list_files_by_split()


def test_suffix_case_and_split_aliases_skip_no_file(build_catalog):
    catalog = build_catalog(
        ["Train/A.TXT", "valid/b.txt", "test/c.txt", "README.txt", "test/d.pdf"]
    )
    assert list_stems(catalog) == {"train": ["A"], "dev": ["b"], "test": ["c"]}
    assert [path.name for path in catalog.list_skipped_files()] == ["d.pdf"]


@pytest.mark.parametrize("name", ["loose.txt", "extra/b.txt"])
def test_file_outside_the_split_directories_is_an_error(build_catalog, name):
    with pytest.raises(GivennessError, match=f"{name} is in none of the directories"):
        build_catalog(["train/a.txt", "test/c.txt", name]).list_files_by_split()


def test_table_is_found_by_content(tmp_path):
    content = (Path(__file__).parents[1] / "fixtures/format1/corrected.tsv").read_text()
    (tmp_path / "saved.txt").write_text(content, "utf-16")
    (tmp_path / "b.CSV").write_text(content.replace("007", "b"))
    (tmp_path / "notes.txt").write_text("Checked on Monday.")
    catalog = Catalog("table", str(tmp_path), None, 1, only_scored=True)
    assert [annotated.document.id for annotated in catalog.read("test-0")] == ["b", "007"]
    assert catalog.list_skipped_files() == [tmp_path / "notes.txt"]


def test_equal_stems_get_different_ids_across_splits(build_catalog, tmp_path):
    catalog = build_catalog(["train/a.txt", "test/a.txt", "test/b.txt"])
    (tmp_path / "test/a.txt").write_text("# labels: entity\n[Rain|r] fell.")
    first, second = catalog.read("test-0")
    assert (first.document.id, first.annotations[0].doc, second.document.id) == (
        "test/a",
        "test/a",
        "b",
    )


def test_transcript_format_is_an_unlabelled_corpus(tmp_path):
    (tmp_path / "a.vtt").write_text("WEBVTT\n\n00:01.000 --> 00:02.000\n<v Ann>We left.\n")
    (annotated,) = Catalog("vtt", str(tmp_path), None, 1).read("test-0")
    assert (annotated.document.sentences[0].speaker, annotated.annotations) == ("Ann", [])
