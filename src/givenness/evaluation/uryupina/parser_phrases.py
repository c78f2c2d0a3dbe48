"""The paper's set-up: a parser finds the noun phrases, and they inherit the corpus's labels."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd

from givenness.corpora.document import Document, Span
from givenness.evaluation.comparisons import run_comparisons
from givenness.evaluation.metric import Metric
from givenness.evaluation.scores import score_run
from givenness.evaluation.system_runs import EvaluationSet
from givenness.evaluation.uryupina.comparisons import list_uryupina_comparisons
from givenness.labels.label import Label
from givenness.phrases.describe import describe_phrases
from givenness.phrases.detect import detect_noun_phrases
from givenness.phrases.heads import find_head
from givenness.phrases.phrase import ParsedDocument, Phrase
from givenness.tables import get_schema, group_rows

VIEW = "parser"


def detect_phrases(document: Document, noun_phrases_only: bool) -> ParsedDocument:
    """Replace the mentions of a parsed `document` by those that its syntax yields.

    With `noun_phrases_only`, they follow section 3 of the paper, which excludes the markables
    that are no NP constituent: possessive pronouns, and names as modifiers ([Texas] farmers).
    """
    parsed = describe_phrases(replace(document, mentions=detect_noun_phrases(document)))
    if not noun_phrases_only:
        return parsed
    indices = [index for index, phrase in enumerate(parsed.phrases) if _is_noun_phrase(phrase)]
    mentions = [parsed.document.mentions[index] for index in indices]
    phrases = [parsed.phrases[index] for index in indices]
    return ParsedDocument(replace(document, mentions=mentions), phrases)


def _is_noun_phrase(phrase: Phrase) -> bool:
    is_possessive_pronoun = phrase.head_pos in ("PRP$", "WP$") and phrase.role == "nmod:poss"
    return not (phrase.added or is_possessive_pronoun or phrase.role == "compound")


def inherit_labels(documents: list[ParsedDocument], labels: list[Label]) -> pd.DataFrame:
    """Return `Label` rows for the phrases of `documents`, from the corpus's `labels`."""
    by_document = group_rows(labels, lambda label: label.doc)
    rows = [
        label
        for parsed in documents
        for label in _inherit_document_labels(parsed, by_document.get(parsed.document.id, []))
    ]
    return pd.DataFrame(rows, columns=get_schema(Label).names)


def _inherit_document_labels(parsed: ParsedDocument, labels: list[Label]) -> Iterator[Label]:
    """As in section 3 of the paper, a phrase that matches no gold mention is discourse-new."""
    by_span: dict[Span, list[Label]] = {}
    for label in labels:
        by_span.setdefault((label.start, label.end), []).append(label)
    gold_spans = {(label.start, label.end) for label in labels if label.task == "discourse_new"}
    for (start, end), gold_span in _match_spans(parsed, gold_spans).items():
        if gold_span:
            yield from (replace(label, start=start, end=end) for label in by_span[gold_span])
        elif gold_spans:
            yield Label(parsed.document.id, start, end, "discourse_new", "true", "heuristic")


def _match_spans(parsed: ParsedDocument, gold_spans: set[Span]) -> dict[Span, Span | None]:
    """Map each phrase to the same gold span, or else to an unmatched one with the same head."""
    heads = {(p.start, p.end): p.head for p in parsed.phrases if not p.added}
    unmatched: dict[int, list[Span]] = {}
    for span in sorted(gold_spans - set(heads), key=lambda span: (-span[0], span[1])):
        unmatched.setdefault(find_head(parsed.words, *span), []).append(span)
    return {
        span: span if span in gold_spans else unmatched[head].pop() if unmatched.get(head) else None
        for span, head in heads.items()
    }


def score_parser_phrases(
    predictions: list[pd.DataFrame],
    labels: pd.DataFrame,
    features: pd.DataFrame,
    resamples: int,
    alpha: float,
) -> Iterator[Metric]:
    """Score `predictions` against the inherited `labels`, which form the view `VIEW`."""
    if predictions:
        main_labels = labels[labels.view == "main"].assign(view=VIEW)
        runs = EvaluationSet(main_labels, features).build_runs(pd.concat(predictions))
        yield from (metric for run in runs.values() for metric in score_run(run, resamples, alpha))
        yield from run_comparisons(list_uryupina_comparisons(runs))
