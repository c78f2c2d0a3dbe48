"""GUMBridge, and the standoff files that this project adds to GUM."""

import re

import pandas as pd
import pytest

from givenness.corpora.document import Document, Word
from givenness.errors import InputError
from givenness.files import RESOURCE_DIRECTORY
from givenness.labels import gum
from givenness.labels.gumbridge import AnnotatedBridge, read_bridges
from givenness.labels.standoff import read_standoff
from givenness.tables import MENTION_KEY
from givenness.tasks import BINARY, SUBTYPES

# Address, word, mentions, link types and link targets. A link stands on its antecedent.
ROWS = """1-1 A place[1] coref|bridge:entity-meronomy 2-3[0_1]|2-1[2_1]
1-2 flat place[1] _ _
1-3 rooms place bridge:set-member 2-3
2-1 The place[2] _ _
2-2 kitchen place[2] _ _
2-3 one place bridge 2-1[2_0]
"""
TEXT = "A flat rooms The kitchen one"


SPAN_LAYER = "#T_SP=webanno.custom.Referent|entity|infstat|salience|identity"
LINK_LAYER = "#T_RL=webanno.custom.Coref|type|BT_webanno.custom.Referent"


def write_bridges(path, rows=ROWS, layers=(), order=range(9)):
    lines = ["#FORMAT=WebAnno TSV 3.2", *layers, ""]
    for address, word, mentions, kinds, targets in map(str.split, rows.splitlines()):
        cells = [address, "0-0", word, mentions, "_", "_", "_", kinds, targets]
        lines.append("".join(f"{cells[index]}\t" for index in order))
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines))
    return path


@pytest.mark.parametrize(
    ("text", "flat", "kitchen", "member"),
    [
        (TEXT, (0, 2), (3, 5), {(5, 6): AnnotatedBridge((2, 3), "set-member")}),
        (
            TEXT.replace("flat", "FLAT"),
            (0, 2),
            (3, 5),
            {(5, 6): AnnotatedBridge((2, 3), "set-member")},
        ),
        (
            "So A big flat rooms The kitchen one",
            (1, 4),
            (5, 7),
            {(7, 8): AnnotatedBridge((4, 5), "set-member")},
        ),
        ("A flat The kitchen one", (0, 2), (2, 4), {}),
    ],
    ids=["same", "respelt", "words added", "anchor removed"],
)
def test_read_bridges_aligns_word_indices(tmp_path, text, flat, kitchen, member):
    document = Document("d", [Word(form) for form in text.split()])
    bridges = read_bridges(write_bridges(tmp_path / "a.tsv"), document)
    assert bridges == {kitchen: AnnotatedBridge(flat, "entity-meronomy"), **member}


def test_read_bridges_reports_line_number(tmp_path):
    path = write_bridges(tmp_path / "a.tsv", ROWS.replace("[2_1]", "[9_1]"))
    with pytest.raises(InputError, match=r"a.tsv:3: the link '2-1\[9_1\]' refers to no mention"):
        read_bridges(path, Document("d"))
    path.write_text("")
    with pytest.raises(InputError, match="contains no words"):
        read_bridges(path, Document("d"))
    path.write_text("#Text=A\n1-1\t0-1\tA\n")
    with pytest.raises(InputError, match=r"a\.tsv:2: expected 9 columns"):
        read_bridges(path, Document("d"))


@pytest.mark.parametrize(
    ("layers", "order"),
    [
        ([LINK_LAYER, SPAN_LAYER], [0, 1, 2, 7, 8, 3, 4, 5, 6]),
        (["#T_SP=webanno.custom.Referent|infstat|entity", LINK_LAYER], [0, 1, 2, 4, 3, 7, 8]),
        (["#T_SP=webanno.custom.Note|", SPAN_LAYER, LINK_LAYER], [0, 1, 2, 4, 3, 4, 5, 6, 7, 8]),
    ],
    ids=["layers reordered", "features reordered", "layer added"],
)
def test_read_bridges_finds_columns_from_header(tmp_path, layers, order):
    document = Document("d", [Word(form) for form in TEXT.split()])
    expected = read_bridges(write_bridges(tmp_path / "a.tsv"), document)
    bridges = read_bridges(write_bridges(tmp_path / "b.tsv", ROWS, layers, order), document)
    assert bridges == expected and len(bridges) == 2


@pytest.mark.parametrize(
    ("layers", "order", "message"),
    [
        ([SPAN_LAYER, LINK_LAYER], [0, 1, 2, 3, 4, 5, 6, 8, 7], "5: expected the link types in"),
        ([], [0, 1, 2, 7, 8, 3, 4, 5, 6], "3: expected the link types in column 8, got '_'"),
        ([], [0, 1, 2, 3, 4, 5, 8, 7, 6], "3: the link '_' refers to no mention"),
        ([SPAN_LAYER], range(9), "2: the header declares no layer 'Coref'"),
    ],
)
def test_read_bridges_rejects_columns_that_differ_from_header(tmp_path, layers, order, message):
    with pytest.raises(InputError, match=f"a.tsv:{message}"):
        read_bridges(write_bridges(tmp_path / "a.tsv", ROWS, layers, order), Document("d"))


def test_build_gum_labels_adds_only_aligned_standoff(parse_text, tmp_path, monkeypatch):
    source = parse_text("[A flat] rooms\n[The kitchen] [you]")
    write_bridges(tmp_path / "data/dev/text.tsv")
    (tmp_path / "labels").mkdir()
    rows = {"gum_generic": "text\t5\t6\ttrue", "gum_subtype": "text\t3\t5\tnew"}
    for name in gum.STANDOFF_VIEWS:
        header = f"doc\tstart\tend\t{name.split('_')[1]}"
        (tmp_path / "labels" / f"{name}.tsv").write_text(f"{header}\n{rows.get(name, '')}")
    monkeypatch.setattr(gum, "RESOURCE_DIRECTORY", tmp_path)
    labels = gum.build_gum_labels([source.document], source.annotations, tmp_path)
    assert [
        (label.start, label.label, label.basis, label.view, label.anchor_end) for label in labels
    ] == [
        (3, "new", "model", "model", None),
        (0, "none", "human", "main", None),
        (3, "entity-meronomy", "human", "main", 2),
        (5, "set-member", "human", "main", 3),
        (0, "new", "human", "main", None),
        (3, "med/part", "human", "main", 2),
        (5, "old/generic", "model", "main", None),
    ]

    with (tmp_path / "labels/gum_subtype.tsv").open("a") as file:
        file.write("\ntext\t1\t2\tnew")  # Not a mention, so the indices may have shifted.
    with pytest.warns(UserWarning, match="text differs from GUM V11.1"):
        labels = list(gum.build_gum_labels([source.document], source.annotations, tmp_path))
    assert {label.basis for label in labels} == {"human", "heuristic"}


def read_standoff_frame(name):
    return pd.read_csv(RESOURCE_DIRECTORY / "labels" / f"{name}.tsv", sep="\t", dtype=str)


def test_every_standoff_file_has_a_view():
    assert {path.stem for path in (RESOURCE_DIRECTORY / "labels").glob("*.tsv")} == set(
        gum.STANDOFF_VIEWS
    )


@pytest.mark.parametrize("name", gum.STANDOFF_VIEWS)
def test_standoff_contains_only_valid_spans_and_labels(name):
    manifest = (RESOURCE_DIRECTORY / "manifests" / "gum.sha256").read_text()
    documents = set(re.findall(r"dep/(GUM_\w+)\.conllu", manifest))
    allowed = {"subtype": SUBTYPES, "generic": BINARY, "unique": BINARY, "time": BINARY}
    labels = list(read_standoff(RESOURCE_DIRECTORY / "labels" / f"{name}.tsv"))
    for label in labels:
        assert label.doc in documents and 0 <= label.start < label.end
        assert label.label in allowed[label.task] and label.basis == "model"
    assert (
        len({(label.doc, label.start, label.end, label.task) for label in labels})
        == len(labels)
        > 0
    )


def test_second_pass_is_subset_of_first():
    first, second = read_standoff_frame("gum_subtype"), read_standoff_frame("gum_subtype_repeat")
    assert len(first) >= 2500
    assert len(second.merge(first, on=MENTION_KEY)) == len(second) >= 500
