"""Makes training documents resemble the text that users bring."""

from dataclasses import replace
from typing import Any

import numpy as np

from givenness.corpora.document import Sentence, Word
from givenness.neural.inputs.word_table import convert_to_sentence_case
from givenness.neural.training.examples import MENTION_ARRAYS, UNKNOWN, Example

_SPEAKER_LABELS = ("{letter}", "Speaker {number}", "S{number}", "SPEAKER_0{number}")


def augment_example(example: Example, random: np.random.Generator) -> Example:
    for change, probability in (
        (_remove_speakers, 0.08),
        (_rename_speakers, 0.12),
        (_truncate_document, 0.08),
        (_remove_capitals, 0.04),
        (_imitate_speech_recognition, 0.05),
    ):
        if random.random() < probability:
            example = change(example, random)
    return example


def _replace_document(example: Example, **changes: Any) -> Example:
    return replace(example, document=replace(example.document, **changes))


def _remove_speakers(example: Example, random: np.random.Generator) -> Example:
    sentences = [Sentence(s.start, s.end) for s in example.document.sentences]
    return _replace_document(example, sentences=sentences)


def _rename_speakers(example: Example, random: np.random.Generator) -> Example:
    pattern, labels = random.choice(_SPEAKER_LABELS), {"": ""}
    sentences = []
    for sentence in example.document.sentences:
        label = pattern.format(letter=chr(ord("@") + len(labels)), number=len(labels))
        speaker = labels.setdefault(sentence.speaker, label)
        sentences.append(Sentence(sentence.start, sentence.end, speaker))
    return _replace_document(example, sentences=sentences)


def _truncate_document(example: Example, random: np.random.Generator) -> Example:
    """Keep some first sentences. No label depends on later ones."""
    sentences = example.document.sentences
    sentences = sentences[: 1 + int(len(sentences) * random.random() ** 2)]
    end = sentences[-1].end
    row_count = np.count_nonzero(example.spans[:, 0] < end)
    if not row_count or example.spans[:row_count].max() > end:
        return example
    is_detected, is_relative = example.detection_spans[:, 1] <= end, example.relatives < end
    return replace(
        _replace_document(example, words=example.document.words[:end], sentences=sentences),
        relations=example.relations[:end],
        arguments=example.arguments[:end],
        verbs=example.verbs[:end],
        word_vectors=example.word_vectors[:end],
        detection_spans=example.detection_spans[is_detected],
        detection_probabilities=example.detection_probabilities[is_detected],
        relatives=example.relatives[is_relative],
        relative_subtypes=example.relative_subtypes[is_relative],
        **{name: getattr(example, name)[:row_count] for name in MENTION_ARRAYS},
    )


def _remove_capitals(example: Example, random: np.random.Generator) -> Example:
    """Text in capitals reaches the model in sentence case, with names in lower case."""
    forms = [word.form.lower() for word in example.document.words]
    words = [
        Word(form)
        for sentence in example.document.sentences
        for form in convert_to_sentence_case(forms[sentence.start : sentence.end])
    ]
    return _replace_document(example, words=words)


def _imitate_speech_recognition(example: Example, random: np.random.Generator) -> Example:
    """Lower the case, remove punctuation, and join some of a speaker's sentences."""
    document = example.document
    is_kept = np.array([any(map(str.isalnum, word.form)) for word in document.words])
    for indices in (example.spans[:, 0], example.spans[:, 1] - 1, example.heads, example.relatives):
        is_kept[indices] = True
    position = np.concatenate([[0], is_kept.cumsum()])
    words = [Word(document.words[index].form.lower()) for index in np.flatnonzero(is_kept)]
    sentences: list[Sentence] = []
    for sentence in document.sentences:
        start, end = position[[sentence.start, sentence.end]].tolist()
        if sentences and sentences[-1].speaker == sentence.speaker and random.random() < 0.3:
            sentences[-1].end = end
        elif start < end:
            sentences.append(Sentence(start, end, sentence.speaker))
    return replace(
        _replace_document(example, words=words, sentences=sentences),
        relations=example.relations[is_kept],
        arguments=example.arguments[is_kept],
        verbs=np.where(example.verbs == UNKNOWN, UNKNOWN, position[example.verbs])[is_kept],
        word_vectors=example.word_vectors[is_kept[: len(example.word_vectors)]],
        **{
            name: position[getattr(example, name)]
            for name in ("detection_spans", "relatives", "spans", "heads")
        },
    )
