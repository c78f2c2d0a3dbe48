"""Pairs the mentions of two annotations of the same documents."""

from dataclasses import dataclass
from itertools import accumulate

import pandas as pd

from givenness.analysis.mention_table import MentionTable
from givenness.corpora.document import Document
from givenness.errors import GivennessError

KEY = ["doc", "left", "right"]  # A span in units that both annotations share.


@dataclass(frozen=True)
class AlignedMentions:
    """The mentions of the documents that both annotations have, with the columns `KEY`."""

    first: pd.DataFrame
    second: pd.DataFrame
    pairs: pd.DataFrame  # Spans that count in both. Other columns end in `_a` and `_b`.
    documents: list[str]
    complete_documents: list[str]  # Those that have mentions, all of which count.


def align_mentions(first: MentionTable, second: MentionTable) -> AlignedMentions:
    """Match spans by their words, or by their characters where both tables hold the text.

    Only mentions whose `checked` is "true" count.
    """
    documents = sorted(first.document_ids & second.document_ids)
    if not documents:
        examples = [min(table.document_ids, default="none") for table in (first, second)]
        raise GivennessError(
            f"A and B share no document id: A has '{examples[0]}', B '{examples[1]}'"
        )
    with_text = [doc for doc in documents if doc in first.documents and doc in second.documents]
    for doc in with_text:
        _check_same_text(first.documents[doc], second.documents[doc])
    mentions_a, mentions_b = (_add_keys(table, documents, with_text) for table in (first, second))
    pairs = mentions_a.merge(mentions_b, on=KEY, suffixes=("_a", "_b"))
    _check_same_spans(pairs[~pairs["doc"].isin(with_text)])
    incomplete = {
        doc
        for table, mentions in ((first, mentions_a), (second, mentions_b))
        for doc in [*mentions["doc"][mentions["checked"] != "true"], *table.filtered_documents]
    }
    return AlignedMentions(
        mentions_a,
        mentions_b,
        pairs[(pairs["checked_a"] == "true") & (pairs["checked_b"] == "true")],
        documents,
        sorted({*mentions_a["doc"].unique(), *mentions_b["doc"].unique()} - incomplete),
    )


def _add_keys(table: MentionTable, documents: list[str], with_text: list[str]) -> pd.DataFrame:
    mentions = table.mentions[table.mentions["doc"].isin(documents)]
    offsets = {
        doc: list(accumulate(map(len, _list_forms(table.documents[doc])), initial=0))
        for doc in with_text
    }
    docs = mentions["doc"].tolist()
    left, right = (
        [
            offsets[doc][index] if doc in offsets else index
            for doc, index in zip(docs, map(int, mentions[column].tolist()), strict=True)
        ]
        for column in ("start", "end")
    )
    keyed = mentions.assign(left=left, right=right).drop_duplicates(KEY)
    return keyed.sort_values(KEY, ascending=[True, True, False])


def _list_forms(document: Document) -> list[str]:
    return ["".join(word.form.split()) for word in document.words]


def _check_same_text(first: Document, second: Document) -> None:
    texts = ["".join(_list_forms(document)) for document in (first, second)]
    if texts[0] != texts[1]:
        differing = (index for index, (a, b) in enumerate(zip(*texts, strict=False)) if a != b)
        start = max(0, next(differing, min(map(len, texts))) - 10)
        raise GivennessError(
            f"the text of '{first.id}' differs; without spaces, "
            f"A has '{texts[0][start : start + 30]}' and B '{texts[1][start : start + 30]}'"
        )


def _check_same_spans(pairs: pd.DataFrame) -> None:
    """Spreadsheets alter the odd cell, so only a majority of different texts is an error."""
    texts = [pairs[name].str.replace(r"\W", "", regex=True) for name in ("text_a", "text_b")]
    differs = (texts[0] != texts[1])[(texts[0] != "") & (texts[1] != "")]  # `text` is optional.
    differing_shares = differs.groupby(pairs["doc"]).mean()
    for doc in differing_shares.index[differing_shares > 0.5]:
        raise GivennessError(f"in '{doc}', equal start and end give different words in A and B")
