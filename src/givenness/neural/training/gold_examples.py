"""Builds training examples from annotated corpora and from generated documents."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

import numpy as np

from givenness.corpora.document import NO_HEAD, Annotation, Document, Span, Word
from givenness.labels.bridging import NO_LINK
from givenness.labels.label import Label
from givenness.neural.outputs import LABEL_COLUMNS, LOGIT_COUNT, RELATIONS
from givenness.neural.scoring import TOP_K, WORD_SIZE
from givenness.neural.training.examples import UNKNOWN, Example
from givenness.neural.training.generation.generator import generate_documents
from givenness.phrases.arguments import find_argument
from givenness.phrases.attributes import compute_attributes
from givenness.phrases.phrase import list_dependents
from givenness.tasks import ARGUMENTS, SUBTYPES, format_boolean

_RELATION_INDICES = {relation: index for index, relation in enumerate(RELATIONS)}
_STATUS_TASKS = ("subtype", "infstat", "discourse_new", "bridging", "bridging_type")


@dataclass
class GoldMention:
    span: Span
    head: int
    entity: object | None
    anchor: Span | None = None
    labels: dict[str, str | None] = field(default_factory=dict)  # By task.
    is_added: bool = False


def build_corpus_examples(
    documents: Iterable[Document], annotations: Iterable[Annotation], labels: Iterable[Label]
) -> Iterator[Example]:
    """Yield an example for each of `documents` that has mentions."""
    annotation_by_key = {(a.doc, a.start, a.end): a for a in annotations}
    labels_by_key: dict[tuple, dict[str, Label]] = defaultdict(dict)
    for label in labels:
        if label.view == "main":
            labels_by_key[label.doc, label.start, label.end][label.task] = label
    for document in documents:
        spans = [(mention.start, mention.end) for mention in document.mentions]
        mentions = [
            _build_gold_mention(
                annotation_by_key[document.id, *span], labels_by_key[document.id, *span]
            )
            for span in spans
        ]
        if document.has_dependencies:
            for mention, attributes in zip(
                mentions, compute_attributes(document, spans), strict=True
            ):
                mention.head = attributes.head
                mention.labels |= {
                    task: getattr(attributes, task) for task in ("form", "role", "phrase_function")
                }
            mentions = _drop_abandoned_mentions(document.words, mentions)
        if len((example := build_example(document, mentions)).spans):
            yield example


def _drop_abandoned_mentions(words: list[Word], mentions: list[GoldMention]) -> list[GoldMention]:
    """Drop the mentions inside a reparandum. A repair inherits the status of what it replaces."""
    kept: list[GoldMention] = []
    abandoned: dict[object, GoldMention] = {}  # By entity: the first since its last kept mention.
    for mention in mentions:
        index = mention.head
        while index != NO_HEAD and words[index].deprel != "reparandum":
            index = words[index].head
        if index != NO_HEAD:
            abandoned.setdefault(mention.entity, mention)
            continue
        if mention.entity is not None and (replaced := abandoned.pop(mention.entity, None)):
            mention.anchor = replaced.anchor
            mention.labels |= {task: replaced.labels.get(task) for task in _STATUS_TASKS}
        kept.append(mention)
    return kept


def _build_gold_mention(annotation: Annotation, labels: dict[str, Label]) -> GoldMention:
    mention = GoldMention((annotation.start, annotation.end), annotation.end - 1, annotation.entity)
    mention.is_added = annotation.added
    mention.labels = {task: label.label for task, label in labels.items()}
    mention.labels |= {"entity_type": annotation.entity_type, "link": annotation.link}
    if bridging := labels.get("bridging"):
        mention.labels["bridging"] = format_boolean(bridging.label != NO_LINK)
        mention.labels["bridging_type"] = bridging.label
    for label in filter(None, (labels.get("subtype"), bridging)):
        if label.anchor_start is not None and label.anchor_end is not None:
            mention.anchor = label.anchor_start, label.anchor_end
    return mention


def build_generated_examples(count: int, seed: int) -> Iterator[Example]:
    for generated in generate_documents(count, seed):
        spans = [(mention.start, mention.end) for mention in generated.mentions]
        mentions, seen_entities = [], set()
        for span, mention in zip(spans, generated.mentions, strict=True):
            labels = mention.attributes | {
                "subtype": mention.subtype,
                "infstat": mention.infstat,
                "discourse_new": format_boolean(mention.entity not in seen_entities),
                "bridging": None if mention.bridging is None else format_boolean(mention.bridging),
                "bridging_type": mention.bridging_type,
            }
            anchor = None if mention.anchor is None else spans[mention.anchor]
            mentions.append(GoldMention(span, mention.head, mention.entity, anchor, labels))
            seen_entities.add(mention.entity)
        yield build_example(generated.document, mentions)


def build_example(document: Document, mentions: list[GoldMention]) -> Example:
    """`mentions` are in reading order. Labels that the network has no output for are ignored."""
    relatives = [m for m in mentions if m.is_added or m.labels.get("subtype") == "old/relative"]
    relative_spans = {mention.span for mention in relatives}
    relative_subtypes = [m.labels.get("subtype") or "old/relative" for m in relatives]
    # The head of a free relative, as in *what I want*, is only labelled if it is given.
    detection_spans = [
        m.span
        for m in mentions
        if not m.is_added or m.labels.get("subtype") in (None, "old/relative")
    ]
    mentions = [mention for mention in mentions if mention.span not in relative_spans]
    rows = {mention.span: row for row, mention in enumerate(mentions)}
    entities, p_antecedent = np.arange(len(mentions)), np.zeros(len(mentions))
    antecedents, anchors = np.full((2, len(mentions), TOP_K), UNKNOWN)
    label_probabilities = np.zeros((len(mentions), LOGIT_COUNT))
    latest_rows: dict[object, int] = {}
    for row, mention in enumerate(mentions):
        if (
            mention.entity is None
        ):  # A corpus without chains still says that there is an antecedent.
            is_given = (mention.labels.get("infstat") or "").startswith("giv:")
            p_antecedent[row] = is_given or mention.labels.get("subtype") == "old/identity"
        elif (previous := latest_rows.get(mention.entity)) is not None:
            p_antecedent[row], antecedents[row, 0], entities[row] = 1, previous, entities[previous]
        latest_rows[mention.entity] = row
        if mention.anchor in rows and rows[mention.anchor] < row:
            anchors[row, 0] = rows[mention.anchor]
        for task, label in mention.labels.items():
            if (column := LABEL_COLUMNS.get((task, label or ""))) is not None:
                label_probabilities[row, column] = 1
    arguments, verbs = _find_arguments(document)
    return Example(
        document,
        relations=np.array([_get_relation_index(word.deprel) for word in document.words], int),
        arguments=arguments,
        verbs=verbs,
        word_vectors=np.empty((0, WORD_SIZE)),
        detection_spans=np.array(detection_spans, int).reshape(-1, 2),
        detection_probabilities=np.ones(len(detection_spans)),
        relatives=np.array([mention.span[0] for mention in relatives], int),
        relative_subtypes=np.array(list(map(SUBTYPES.index, relative_subtypes)), int),
        spans=np.array(list(rows), int).reshape(-1, 2),
        heads=np.array([mention.head for mention in mentions], int),
        entities=entities,
        p_antecedent=p_antecedent,
        antecedents=antecedents,
        antecedent_weights=(antecedents != UNKNOWN).astype(float),
        p_anchor=(anchors[:, 0] != UNKNOWN).astype(float),
        anchors=anchors,
        anchor_weights=(anchors != UNKNOWN).astype(float),
        label_probabilities=label_probabilities,
    )


def _find_arguments(document: Document) -> np.ndarray:
    """Return (2, words): each word's index in ARGUMENTS, and that of its verb in the document."""
    targets = np.full((2, len(document.words)), UNKNOWN)
    if document.has_dependencies:
        dependents = list_dependents(document.words)
        for index in range(len(dependents)):
            label, verb = find_argument(document.words, dependents, index)
            targets[:, index] = ARGUMENTS.index(label), UNKNOWN if verb is None else verb
    return targets


def _get_relation_index(relation: str) -> int:
    return _RELATION_INDICES.get(relation, _RELATION_INDICES.get(relation.split(":")[0], UNKNOWN))
