"""One offline page on which a person checks a sample, and saves it as the sample's table."""

import base64
import gzip
import hashlib
import io
import json
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import Any, BinaryIO

import pandas as pd

from givenness.analysis.column_descriptions import describe_label
from givenness.analysis.mention_table import TASK_LABELS
from givenness.analysis.review.sampling import reveals_label, sort_in_reading_order, write_sample
from givenness.corpora.document import Document
from givenness.errors import GivennessError
from givenness.tasks import format_boolean
from givenness.terminal import escape_control_characters

TEMPLATE_DIRECTORY = Path(__file__).with_name("templates")
SCRIPTS = ("csv.js", "answers.js", "text_view.js", "page.js")
LABEL_KEYS = "1234567890qwerty"


def write_page(
    rows: pd.DataFrame,
    documents: Mapping[str, Document],
    task: str,
    table_name: str,
    stream: BinaryIO,
) -> None:
    """Write the page for `rows`, a table from `build_sample_table`, which saves `table_name`.

    Users' text is only in the encoded data, which the script inserts as text nodes.
    """
    sampled_docs = set(rows["doc"][rows["sample"].notna()])
    if missing := sampled_docs - documents.keys():
        raise GivennessError(
            f"a page shows whole texts, but the input lacks words of '{min(missing)}'; "
            "give the texts, CoNLL-U, or an unfiltered .csv, .tsv or .xlsx from `annotate`"
        )
    write_sample(rows, table := io.BytesIO(), "csv")
    mentions = sort_in_reading_order(rows[rows["doc"].isin(sampled_docs) & rows["start"].notna()])
    data = {
        "table": table.getvalue().decode(),
        "tableName": table_name,
        "task": task,
        "labels": _describe_labels(task),
        "labelColumns": list(filter(reveals_label, rows)),
        "documents": [_describe_document(documents[str(d)], m) for d, m in mentions.groupby("doc")],
    }
    encoded = base64.b64encode(gzip.compress(json.dumps(data).encode(), 6, mtime=0)).decode()
    script = "".join(_read_template(name) for name in SCRIPTS)
    style = _read_template("page.css")
    page = Template(_read_template("page.html")).substitute(
        data=encoded,
        data_digest=_compute_digest(encoded),
        script=script,
        script_digest=_compute_digest(script),
        style=style,
        style_digest=_compute_digest(style),
    )
    stream.write(page.encode())


def _describe_labels(task: str) -> list[dict[str, Any]]:
    labels = []
    for key, label in zip(LABEL_KEYS, TASK_LABELS[task], strict=False):
        cells = {task: label}
        if task == "infstat":  # GUM's scheme decides these two for every mention.
            cells["discourse_new"] = format_boolean(not label.startswith("giv"))
            cells["bridging"] = format_boolean(label == "acc:inf")
        description = describe_label(task, label)._asdict()
        labels.append({"name": label, "key": key, "cells": cells, **description})
    return labels


def _describe_document(document: Document, mentions: pd.DataFrame) -> dict[str, Any]:
    """`mentions` are in reading order, and their index is the row of the table."""
    heads = pd.to_numeric(mentions.get("head", mentions["end"]), errors="coerce")
    heads = heads.where(heads.between(mentions["start"], mentions["end"] - 1), mentions["end"] - 1)
    return {
        "id": escape_control_characters(document.id),
        "words": [
            escape_control_characters(word.form, keep_bidi=True) + " " * word.space_after
            for word in document.words
        ],
        "sentences": [(s.start, s.end, s.speaker) for s in document.sentences],
        "mentions": mentions[["start", "end"]]
        .assign(head=heads)
        .astype(int)
        .reset_index(names="row")
        .to_dict("records"),
    }


def _read_template(name: str) -> str:
    """Line ends become line feeds, as they do in the browser before it checks a digest."""
    return (TEMPLATE_DIRECTORY / name).read_text(encoding="utf-8")


def _compute_digest(text: str) -> str:
    return base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()
