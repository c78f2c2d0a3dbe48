import re
from pathlib import Path

import pytest
from label_tables import edit_csv, read_csv

from givenness.corpora.readers import table

FILES = {
    "a.txt": "Ann: a cat saw the tail. a cat ran.\nBo: a dog bit a cat. a dog hid.",
    "b.txt": "Ann: a hen laid the egg.\nBo: a hen sat. a fox came.",
    "no_mentions.txt": "it rained and it snowed.",
}


@pytest.fixture
def draw(cli):
    """Label `FILES`, and return a function that writes sample.csv and gives its sampled rows."""
    cli("annotate", *FILES, "-o", "labels.csv", files=FILES)

    def draw_rows(*options):
        run = cli("sample", "labels.csv", "-o", "sample.csv", *options)
        assert run.status == 0, run.err
        return [row for row in read_csv("sample.csv") if row["sample"]]

    return draw_rows


def test_sample_comes_first_and_depends_only_on_seed(draw):
    rows = draw("-n", "3")
    assert [row["sample"] for row in read_csv("sample.csv")[:4]] == ["1", "2", "3", ""]
    assert rows == draw("-n", "3") != draw("-n", "3", "--seed", "2")


@pytest.mark.parametrize("name", ["s.csv", "s.xlsx"])
def test_sample_keeps_all_text_and_labels(cli, draw, name):
    cli("sample", "labels.csv", "-n", "2", "-o", name)
    assert list(table.read(Path(name))) == list(table.read(Path("labels.csv")))


def test_sample_skips_checked_rows_and_keeps_their_marks(draw):
    with edit_csv("labels.csv") as rows:
        for row in rows[1:]:
            row["checked"] = "x"
    assert [(row["doc"], row["start"]) for row in draw()] == [("a", "0")]
    assert sum(row["checked"] == "x" for row in read_csv("sample.csv")) == 9


def test_least_confident_uses_probability_of_chosen_label(draw):
    # `the X` is discourse-new at 0.7. Repeats are not, at 1 - 0.1.
    rows = draw("-n", "2", "--least-confident", "discourse_new")
    assert [row["text"] for row in rows] == ["the tail", "the egg"]


def test_where_restricts_sample_and_shows_preceding_text(draw):
    (row,) = draw("--where", "doc=b", "--where", "type=old")
    assert row["preceding_text"] == "Ann: a hen laid the egg. Bo: [a hen] sat. a fox came."


def test_blind_sample_is_independent_of_labels(draw):
    draw("-n", "4", "--blind")
    before = read_csv("sample.csv")
    with edit_csv("labels.csv") as rows:
        rows[1] |= {"subtype": "new", "infstat": "new", "p_type": "0.1", "anchor_text": ""}
        rows[2] |= {"entity": "77", "chain_position": "1", "unique": "true", "checked": "x"}
    draw("-n", "4", "--blind")
    assert read_csv("sample.csv") == before
    assert {row[name] for row in before for name in ("type", "antecedent_text")} == {""}


def test_filled_blind_sample_is_compared_with_model(cli, draw):
    draw("-n", "2", "--blind", "--where", "type=med")
    with edit_csv("sample.csv") as rows:
        rows[0] |= {"type": "med", "checked": "x"}
        rows[1] |= {"type": "old", "checked": "x"}
    cli("agree", "sample.csv", "labels.csv", "-o", "scores.csv")
    scores = [(row["task"], row["value"], row["mentions"]) for row in read_csv("scores.csv")]
    assert scores == [("type", "50.0", "2"), ("type", "0.0", "2")]


def test_sample_protects_corrections(cli, draw):
    draw()
    with edit_csv("sample.csv") as rows:
        rows[0]["checked"] = "x"
    assert "may hold corrections" in cli("sample", "labels.csv", "-o", "sample.csv").err


def test_cells_to_fill_are_beside_mention_and_draw_is_recorded(draw):
    row = draw("-n", "2", "--task", "infstat_class", "--where", "speaker=Ann")[0]
    assert list(row)[:5] == ["sample", "preceding_text", "text", "infstat", "checked"]
    assert re.fullmatch(
        r"random size=2 seed=1 population=5 digest=\w+ where=speaker=Ann", row["sample_design"]
    )


@pytest.mark.parametrize("name", ["", "o.jsonl", "o.parquet", "o.conllu"])
def test_texts_and_other_formats_give_same_sample(cli, draw, name):
    expected = [(row["doc"], row["text"], row["subtype"]) for row in draw("-n", "4")]
    inputs = [name, "--labels", "given"] if name else FILES
    if name:
        cli("annotate", *FILES, "-o", name)
    assert cli("sample", *inputs, "-n", "4", "-o", "s.csv").status == 0
    assert [(row["doc"], row["text"], row["subtype"]) for row in read_csv("s.csv")[:4]] == expected
    assert "10 compared" in cli("agree", "s.csv", "labels.csv", "--all-rows").out


def test_blind_sample_hides_condition_on_label(draw):
    assert draw("--blind", "--where", "type=med")[0]["sample_design"].endswith(" hidden=type")


@pytest.mark.parametrize(
    ("options", "method", "statement"),
    [
        ([], "random", "A is a random sample of 10 mentions."),
        (["--least-confident"], "least_confident", "NOT the model's accuracy"),
    ],
)
def test_agree_says_how_sample_was_drawn(cli, draw, options, method, statement):
    draw("-n", "6", *options)
    with edit_csv("sample.csv") as rows:
        for row in rows[:6]:
            row["checked"] = "x"
    assert statement in cli("agree", "sample.csv", "labels.csv", "-o", "scores.csv").out
    kappa = read_csv("scores.csv")[1]
    assert (kappa["sample"], bool(kappa["low"])) == (method, method == "random")


def test_checked_row_outside_sample_makes_it_not_random(cli, draw):
    draw("-n", "2")
    with edit_csv("sample.csv") as rows:
        rows[0]["checked"] = rows[5]["checked"] = "x"
    assert "not recorded as one random sample" in cli("agree", "sample.csv", "labels.csv").out
