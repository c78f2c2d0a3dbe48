"""The standoff files that this project adds to GUM."""

import re

import pandas as pd
import pytest

from givenness.files import RESOURCE_DIRECTORY
from givenness.labels import gum
from givenness.tables import MENTION_KEY
from givenness.tasks import BINARY, SUBTYPES


def test_build_gum_labels_adds_only_aligned_standoff(parse_text, tmp_path, monkeypatch):
    source = parse_text("[A flat] rooms\n[The kitchen] [you]")
    kitchen = source.annotations[1]
    kitchen.bridging_type, kitchen.anchor_start, kitchen.anchor_end = "entity-meronomy", 0, 2
    (tmp_path / "labels").mkdir()
    rows = {"gum_generic": "text\t5\t6\ttrue", "gum_subtype": "text\t3\t5\tnew"}
    for name in gum.STANDOFF_VIEWS:
        header = f"doc\tstart\tend\t{name.split('_')[1]}"
        (tmp_path / "labels" / f"{name}.tsv").write_text(f"{header}\n{rows.get(name, '')}")
    monkeypatch.setattr(gum, "STANDOFF_DIRECTORY", tmp_path / "labels")
    labels = gum.build_gum_labels([source.document], source.annotations)
    assert [
        (label.start, label.label, label.basis, label.view, label.anchor_end) for label in labels
    ] == [
        (3, "new", "model", "model", None),
        (0, "new", "human", "main", None),
        (3, "med/part", "human", "main", 2),
        (5, "old/generic", "model", "main", None),
    ]

    with (tmp_path / "labels/gum_subtype.tsv").open("a") as file:
        file.write("\ntext\t1\t2\tnew")  # Not a mention, so the indices may have shifted.
    with pytest.warns(UserWarning, match="text differs from GUM V12.2"):
        labels = list(gum.build_gum_labels([source.document], source.annotations))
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
    labels = list(gum.read_standoff(RESOURCE_DIRECTORY / "labels" / f"{name}.tsv"))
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
