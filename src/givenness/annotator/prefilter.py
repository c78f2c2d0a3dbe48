"""Tells a coreference system which of its own mentions need no search for an antecedent."""

from collections.abc import Iterable, Sequence
from operator import index

from givenness.annotator.labelling import OptionalPath, load_predictor
from givenness.corpora.document import Document, MentionSpan, Sentence, Word
from givenness.errors import GivennessError
from givenness.neural.predictor import Predictor
from givenness.neural.thresholds import (
    PrecisionCurve,
    compute_precision_curve,
    find_threshold,
)

type Sentences = Sequence[Sequence[str]]
type Spans = Sequence[Sequence[int]]
type Speakers = Sequence[str]
type Example = (
    tuple[Sentences, Spans, Sequence[bool]] | tuple[Sentences, Spans, Sequence[bool], Speakers]
)


def prefilter(
    sentences: Sentences,
    spans: Spans,
    precision: float = 0.95,
    *,
    speakers: Speakers | None = None,
    calibration: PrecisionCurve | None = None,
    model: OptionalPath = None,
    encoder: OptionalPath = None,
    threads: int | None = None,
) -> list[bool]:
    """Return, for each of `spans`, whether it is discourse-new with at least `precision`.

    `sentences` are lists of tokens. A span is (start, end) in tokens through the document, end
    excluded. `speakers` has one name for each sentence. `precision` is as measured on GUM dev, or
    on the examples behind `calibration`, the return value of `calibrate`.
    """
    if not 0 < precision <= 1:
        raise GivennessError(f"precision must be in (0, 1], got {precision}")
    predictor = load_predictor(model, encoder, threads)
    if calibration is None:
        calibration = predictor.metadata.calibration.precision_curve
    threshold = find_threshold(calibration, precision)
    return [p >= threshold for p in _predict_discourse_new(predictor, sentences, spans, speakers)]


def calibrate(
    examples: Iterable[Example],
    *,
    model: OptionalPath = None,
    encoder: OptionalPath = None,
    threads: int | None = None,
) -> PrecisionCurve:
    """Measure precision at each threshold, for the `calibration` argument of `prefilter`.

    Each of `examples` is (sentences, spans, whether each span is discourse-new[, speakers]).
    """
    predictor = load_predictor(model, encoder, threads)
    probabilities: list[float] = []
    gold_labels: list[bool] = []
    for sentences, spans, labels, *speakers in examples:
        if len(spans) != len(labels):
            raise GivennessError(f"an example has {len(spans)} spans and {len(labels)} labels")
        probabilities += _predict_discourse_new(predictor, sentences, spans, *speakers)
        gold_labels += map(bool, labels)
    if not gold_labels:
        raise GivennessError("`examples` contains no span")
    return compute_precision_curve(probabilities, gold_labels)


def _predict_discourse_new(
    predictor: Predictor, sentences: Sentences, spans: Spans, speakers: Speakers | None = None
) -> list[float]:
    document = _build_document(sentences, speakers)
    mentions = [MentionSpan(index(start), index(end)) for start, end in spans]
    for mention in mentions:
        if not 0 <= mention.start < mention.end <= len(document.words):
            raise GivennessError(
                f"({mention.start}, {mention.end}) is not a span of {len(document.words)} tokens; "
                "count from 0 through the document, end excluded"
            )
    document.mentions = sorted(set(mentions), key=lambda mention: (mention.start, -mention.end))
    ((_, predictions),) = predictor.predict([document], use_gold_spans=True)
    probabilities = {
        MentionSpan(prediction.start, prediction.end): prediction.p_discourse_new
        for prediction in predictions
    }
    return [probabilities[mention] for mention in mentions]


def _build_document(sentences: Sentences, speakers: Speakers | None) -> Document:
    if any(isinstance(sentence, str) for sentence in sentences):
        raise GivennessError("`sentences` must be lists of tokens, such as [['It', 'rained']]")
    speakers = [""] * len(sentences) if speakers is None else speakers
    if len(speakers) != len(sentences):
        raise GivennessError(f"`speakers` has {len(speakers)} names for {len(sentences)} sentences")
    document = Document("")
    for tokens, speaker in zip(sentences, speakers, strict=True):
        start = len(document.words)
        document.words += map(Word, tokens)
        if len(document.words) > start:
            document.sentences.append(Sentence(start, len(document.words), speaker))
    return document
