"""Builds and renders results for the tests of writers."""

import io

from toy_predictor import ToyPredictor

from givenness.annotator.labelling import label_texts
from givenness.annotator.result import Result
from givenness.annotator.writers import load_writer
from givenness.corpora.document import MentionSpan
from givenness.corpora.input.parsing import parse_text


def label_spans(source, spans, doc="text"):
    """Label the given (start, end) word spans of `source` with the toy predictor."""
    text = parse_text(source, doc)
    ordered_spans = sorted(spans, key=lambda span: (span[0], -span[1]))
    text.document.mentions = [MentionSpan(*span) for span in ordered_spans]
    (result,) = label_texts([text], ToyPredictor(), use_gold_spans=True)
    return Result(result.text, result.mentions)


def render_results(results, format_name):
    stream = io.BytesIO()
    load_writer(format_name).write_results(results, stream)
    return stream.getvalue().decode()
