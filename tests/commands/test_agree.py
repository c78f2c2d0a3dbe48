import json
from pathlib import Path

import pytest
from label_tables import edit_csv, read_csv
from sklearn.metrics import cohen_kappa_score

FILES = {
    "a.txt": "Ann: a cat saw the tail. a cat ran.\nBo: a dog bit a cat. a dog hid.",
    "b.txt": "Ann: a hen laid the egg.\nBo: a hen sat. a fox came.",
}


def format_conllu(*words):
    lines = [f"{n}\t{form}\t_\t_\t_\t_\t_\t_\t_\t{misc}" for n, (form, misc) in enumerate(words, 1)]
    return "# newdoc id = d\n# global.Entity = eid-infstat\n" + "\n".join(lines) + "\n"


@pytest.fixture
def agree(cli):
    """Label `FILES` as model.csv, and return a function that gives a run and its scores."""
    cli("annotate", *FILES, "-o", "model.csv", files=FILES)

    def run_agree(*arguments, **files):
        run = cli("agree", *arguments, "-o", "scores.csv", "--disagreements", "d.csv", **files)
        assert run.status == 0, run.err
        return run, {(row["task"], row["metric"]): row for row in read_csv("scores.csv")}

    return run_agree


def test_only_checked_rows_count(agree):
    with edit_csv("model.csv", "mine.csv") as rows:
        rows[0]["checked"] = "x"
        rows[1] |= {"subtype": "new", "checked": "x"}
        rows[2]["subtype"] = "old/generic"
    run, scores = agree("mine.csv", "model.csv")
    agreement = scores["subtype", "agreement"]
    assert (agreement["value"], agreement["mentions"]) == ("50.0", "2")
    assert ("span", "f") not in scores and ("entity", "conll_f") not in scores
    assert "Ann: a cat saw [the tail]. a cat ran. Bo: a dog" in run.out
    assert "  subtype: A new, B med/part" in run.out


@pytest.mark.parametrize("deletes_column", [False, True])
def test_unmarked_corrections_need_all_rows(cli, agree, deletes_column):
    with edit_csv("model.csv", "mine.csv") as rows:
        rows[1]["subtype"] = "new"
        if deletes_column:
            del rows[0]["checked"]
    run = cli("agree", "mine.csv", "model.csv")
    assert run.status == 1 and "no row is marked" in run.err
    assert agree("mine.csv", "model.csv", "--all-rows")[1]["type", "agreement"]["value"] == "90.0"


def test_table_without_words_and_checked_columns_counts_whole(agree):
    files = {"mine.csv": "doc,start,end,text,subtype\na,0,2,a cat,new\na,3,5,the tail,new\n"}
    agreement = agree("mine.csv", "model.csv", files=files)[1]["subtype", "agreement"]
    assert (agreement["value"], agreement["mentions"]) == ("50.0", "2")


def test_scores_of_fully_checked_table(agree):
    with edit_csv("model.csv", "mine.csv") as rows:
        for row in rows:
            row["checked"] = "x"
        rows[1]["infstat"] = "new"
        rows[4] |= {"entity": "99", "infstat": "new", "subtype": "new"}
        del rows[-1]
    _, scores = agree("mine.csv", "model.csv")
    values = {key: float(row["value"] or "nan") for key, row in scores.items()}
    labels = [[row["infstat"] for row in table[:9]] for table in (rows, read_csv("model.csv"))]
    assert values["infstat", "kappa"] == pytest.approx(cohen_kappa_score(*labels), abs=1e-4)
    kappa = scores["infstat", "kappa"]
    assert float(kappa["low"]) < float(kappa["value"]) < float(kappa["high"])
    assert (values["span", "recall"], values["span", "precision"]) == (100, 90)
    assert values["entity", "muc_f"] == pytest.approx(100 * 6 / 7, abs=0.01)  # 3 links against 4.
    disagreements = {(row["text"], row["task"]): (row["a"], row["b"]) for row in read_csv("d.csv")}
    assert disagreements["a fox", "span"] == ("(none)", "mention")
    assert disagreements["a cat", "antecedent"] == ("(none)", "a cat (word 6)")


@pytest.mark.parametrize("name", ["o.jsonl", "o.parquet", "o.conllu", "o.xlsx"])
def test_formats_of_one_annotation_agree(cli, agree, name):
    cli("annotate", *FILES, "-o", name)
    _, scores = agree(name, "model.csv", "--all-rows")
    for key in ("span", "f"), ("entity", "conll_f"), ("subtype", "agreement"):
        assert scores[key]["value"] == "100.0"
    assert read_csv("d.csv") == []


def test_spans_match_across_tokenizations(agree):
    cats = "cats", "Entity=(e1-new)"
    files = {
        "one.conllu": format_conllu(("well-fed", "_"), cats),
        "two.conllu": format_conllu(("well", "Entity=(e2-new)"), ("-", "_"), ("fed", "_"), cats),
    }
    _, scores = agree(*files, files=files)
    assert (scores["span", "recall"]["value"], scores["span", "precision"]["value"]) == (
        "100.0",
        "50.0",
    )


def test_different_texts_are_rejected(cli):
    files = {f"{form}.conllu": format_conllu((form, "Entity=(e1-new)")) for form in ("cat", "dog")}
    run = cli("agree", *files, files=files)
    assert run.status == 1 and "A has 'cat' and B 'dog'" in run.err


def test_unpaired_documents_are_named_and_left_out(cli, agree):
    cli("annotate", "a.txt", "-o", "mine/a.conllu")
    run, scores = agree("mine", "model.csv")
    assert "only B has these documents: b" in run.err and scores["span", "f"]["value"] == "100.0"


def test_agree_rejects_plain_text_and_input_as_output(cli, agree):
    assert "a.txt: expected labels" in cli("agree", "a.txt", "model.csv").err
    before = Path("model.csv").read_bytes()
    assert cli("agree", "model.csv", "model.csv", "--all-rows", "-o", "model.csv").status == 1
    assert Path("model.csv").read_bytes() == before


def test_texts_are_compared_only_if_both_tables_have_them(cli):
    files = {
        "ann.csv": "doc,start,end,text,infstat\nd,0,1,Ann,new\n",
        "bo.csv": "doc,start,end,text,infstat\nd,0,1,Bo,new\n",
        "bare.csv": "doc,start,end,infstat\nd,0,1,new\n",
    }
    assert "1 compared" in cli("agree", "ann.csv", "bare.csv", files=files).out
    assert "give different words" in cli("agree", "ann.csv", "bo.csv").err


def test_blank_texts_do_not_hide_different_words(cli):
    rows = "doc,start,end,text,infstat\nd,0,1,{},new\nd,1,2,,new\nd,2,3,,new\n"
    files = {"ann.csv": rows.format("Ann"), "bo.csv": rows.format("Bo")}
    assert "give different words" in cli("agree", "ann.csv", "bo.csv", files=files).err


def format_json_lines(*mentions):
    keys = "start", "end", "start_char", "end_char", "text"
    rows = [dict(zip(keys, m, strict=True), doc="d", infstat="new") for m in mentions]
    return "".join(f"{json.dumps(row)}\n" for row in rows)


@pytest.mark.parametrize("name", ["whole.conllu", "whole.jsonl"])
def test_json_lines_are_matched_by_characters(agree, name):
    # The text is "well-fed cats like it with it", and the first word can be three tokens.
    cats, it = ("cats", "Entity=(e1-new)"), ("it", "Entity=(e2-new)")
    words = ("well-fed", "_"), cats, ("like", "_"), ("it", "_"), ("with", "_"), it
    files = {
        "split.jsonl": format_json_lines((3, 4, 9, 13, "cats"), (7, 8, 27, 29, "it")),
        "whole.jsonl": format_json_lines((1, 2, 9, 13, "cats"), (5, 6, 27, 29, "it")),
        "whole.conllu": format_conllu(*words),
    }
    assert agree("split.jsonl", name, files=files)[1]["span", "f"]["value"] == "100.0"


def test_json_lines_of_another_text_are_rejected(cli):
    files = {
        "a.jsonl": format_json_lines((0, 1, 0, 3, "dog")),
        "b.conllu": format_conllu(("cat", "Entity=(e1-new)")),
    }
    assert "only one has 'dog'" in cli("agree", *files, files=files).err
