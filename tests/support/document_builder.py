"""The one way to build a document in a test."""

import re

from givenness.corpora.document import (
    NO_HEAD,
    Annotation,
    Document,
    Sentence,
    Word,
    attach_annotations,
)
from givenness.corpora.formats.treebank import add_sentence, parse_tree
from givenness.phrases.trees import add_dependencies
from givenness.tasks import INFSTATS, SUBTYPES

UPOS_BY_TAG = {"NNP": "PROPN", "NN": "NOUN", "PRP": "PRON", "JJ": "ADJ", "VB": "VERB", "DT": "DET"}
SPEAKER = re.compile(r"(?:([\w ]+): )?(.*)", re.DOTALL)
TOKEN = re.compile(r"(?P<open>\[)|(?:\|(?P<labels>[^][]*))?(?P<close>\])|(?P<word>[^\s\[\]|]+)")


def build_annotated(*sentences, doc="test", split="", genre="", mentions=(), lemmas=(), ner=()):
    """Build a document and its annotations from one string for each sentence.

    A sentence may start with `Speaker: `. The rest is one of:
    - words separated by spaces, each `form`, `form/TAG` or `form/TAG/head/deprel`, where `head`
      counts from 1 in the sentence. Mentions are `[my van]`, or `[my van|van med/poss new +u]`
      with any of an entity, a subtype, an infstat and ±u. The first `new` is the subtype.
    - a Penn Treebank tree, which is converted to dependencies.

    `mentions` adds spans. `lemmas` and `ner` map forms to values; a tagged word is its own lemma.
    """
    document = Document(doc, split=split, genre=genre)
    annotations = [Annotation(doc, *span) for span in mentions]
    for sentence in sentences:
        speaker, content = SPEAKER.fullmatch(sentence).groups("")
        if re.match(r"\(\S", content):
            add_sentence(document, parse_tree(content).leaves(), speaker, content)
        else:
            annotations += _add_words(document, speaker, content)
    if any(sentence.tree for sentence in document.sentences):
        add_dependencies(document)
    for word in document.words:
        word.lemma = dict(lemmas).get(word.form, word.lemma or (word.form if word.xpos else ""))
        word.ner = dict(ner).get(word.form, "")
    return attach_annotations(document, annotations)


def build_document(*sentences, **options):
    """Return only the document of `build_annotated`."""
    return build_annotated(*sentences, **options).document


def list_sentences(document):
    """Return (speaker, text) for each sentence."""
    return [(s.speaker, document.get_text(s.start, s.end)) for s in document.sentences]


def list_chains(annotated):
    """Return the texts of the mentions, grouped by entity."""
    chains = {}
    for a in annotated.annotations:
        chains.setdefault(a.entity, []).append(annotated.document.get_text(a.start, a.end))
    return list(chains.values())


def _add_words(document, speaker, content):
    words, open_starts, annotations = document.words, [], []
    start = len(words)
    for token in TOKEN.finditer(content):
        if token["open"]:
            open_starts.append(len(words))
        elif token["close"]:
            annotation = Annotation(document.id, open_starts.pop(), len(words))
            annotations.append(_set_labels(annotation, (token["labels"] or "").split()))
        else:
            words.append(_parse_word(token["word"], start))
    if len(words) > start:
        document.sentences.append(Sentence(start, len(words), speaker))
    return annotations


def _parse_word(token, sentence_start):
    form, tag, head, deprel = [*token.split("/"), "", "", ""][:4]
    upos = next((upos for prefix, upos in UPOS_BY_TAG.items() if tag.startswith(prefix)), "X")
    head_index = sentence_start + int(head) - 1 if head and int(head) else NO_HEAD
    return Word(form, upos=upos if tag else "", xpos=tag, head=head_index, deprel=deprel)


def _set_labels(annotation, labels):
    annotation.entity = f"{annotation.start} {annotation.end}"
    for label in labels:
        if label in SUBTYPES and not annotation.subtype:
            annotation.subtype = label
        elif label in INFSTATS:
            annotation.infstat = label
        elif label in ("+u", "-u"):
            annotation.unique = label == "+u"
        else:
            annotation.entity = label
    return annotation
