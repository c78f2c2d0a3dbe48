"""A rule-based substitute for the neural model, so that tests know which output to expect."""

from types import SimpleNamespace

from givenness.neural.mention_prediction import MentionPrediction
from givenness.tasks import get_type


class ToyPredictor:
    """Detects capitalised words and `a X` or `the X`, and chains them by their last word."""

    def __init__(self, *_):
        calibration = SimpleNamespace(precision_curve=[(0.6, 0.6), (0.95, 0.95)])
        self.metadata = SimpleNamespace(calibration=calibration)

    def predict(self, documents, use_gold_spans=False):
        for document in documents:
            gold_spans = [(mention.start, mention.end) for mention in document.mentions]
            spans = gold_spans if use_gold_spans else _detect_spans(document)
            yield document, _label_spans(document, spans)


def _detect_spans(document):
    for sentence in document.sentences:
        for index in range(sentence.start, sentence.end):
            form = document.words[index].form
            if form.lower() in ("a", "the") and index + 1 < sentence.end:
                yield index, index + 2
            elif form[0].isupper():
                yield index, index + 1


def _label_spans(document, spans):
    chains, predictions = {}, []
    sentence_starts = {sentence.start for sentence in document.sentences}
    for index, (start, end) in enumerate(spans):
        first_form, last_form = (document.words[i].form.lower() for i in (start, end - 1))
        chain = chains.setdefault(last_form, [])
        antecedent, anchor = chain[-1] if chain else None, None
        if chain:
            subtype, infstat, p_discourse_new = "old/identity", "giv:act", 0.1
        elif index and first_form == "the":
            subtype, infstat, p_discourse_new, anchor = "med/part", "acc:inf", 0.7, index - 1
        else:
            subtype, infstat, p_discourse_new = "new", "new", 0.99
        chain.append(index)
        is_bridging = anchor is not None
        prediction = MentionPrediction(
            *(start, end, chain[0], antecedent, anchor),
            *(get_type(subtype), subtype, infstat, antecedent is None, end == start + 1),
            *(0.9, 0.8, 0.75, p_discourse_new, 0.5, 1.0),
            bridging=is_bridging,
            p_bridging=0.65 if is_bridging else 0.05,
            bridging_type="entity-meronomy" if is_bridging else None,
            p_antecedent=None if antecedent is None else 0.85,
            p_anchor=0.55 if is_bridging else None,
            head=end - 1,
            form={"a": "indefinite", "the": "definite"}.get(first_form, "name"),
            role="subject" if start in sentence_starts else "object",
            phrase_function="none",
            entity_type="person" if end == start + 1 else "object",
        )
        predictions.append(prediction)
    return predictions
