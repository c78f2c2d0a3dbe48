"""Decodes the scores of one document, whole or turn by turn."""

from typing import NamedTuple

import numpy as np

from givenness.neural.decoding.chain_builder import ChainDecision
from givenness.neural.decoding.entity_resolver import EntityResolver, LinkEvidence
from givenness.neural.decoding.label_choice import (
    LATER_ONLY_SUBTYPES,
    choose_labels,
    mark_personal_names_unique,
    set_inferable_share,
)
from givenness.neural.decoding.probabilities import (
    IS_GIVEN,
    calibrate_weights,
    collect_bridging_logits,
    collect_new_logits,
    compute_distribution,
    sigmoid,
    softmax,
)
from givenness.neural.inputs.candidates import PAD_INDEX
from givenness.neural.inputs.mention_arrays import MentionArrays
from givenness.neural.inputs.word_table import WordTable
from givenness.neural.mention_prediction import MentionPrediction
from givenness.neural.model_file import ModelMetadata
from givenness.neural.outputs import ATTRIBUTE_TASKS, TASK_LABELS
from givenness.neural.scoring import DocumentScores, LinkScores
from givenness.tasks import (
    ARGUMENTS,
    BRIDGING_SUBTYPES,
    INFSTATS,
    SUBTYPES,
    TYPES,
    get_given_infstat,
    get_type,
)
from givenness.wordlists import word_list

MIN_ANCHOR_PROBABILITY = 0.2
RELATIVE_SEARCH_DEPTH = 20  # The mentions searched for the one that a relative pronoun continues.

_PARTICIPANT_FORMS = word_list("speaker_forms") | word_list("hearer_forms")
_ROLE_BY_ARGUMENT = {"A": "subject", "S": "subject", "O": "object"}
_SUBTYPE_TO_TYPE = np.array([[get_type(subtype) == name for name in TYPES] for subtype in SUBTYPES])
_IS_LATER_ONLY = np.isin(SUBTYPES, LATER_ONLY_SUBTYPES)


class Offset(NamedTuple):
    """Where the scored words begin in the document."""

    word: int = 0
    sentence: int = 0


_NO_OFFSET = Offset()


class Decoder:
    """Holds the mentions and entities of a document so far."""

    def __init__(self, metadata: ModelMetadata, resolver: EntityResolver | None = None) -> None:
        self.mentions: list[MentionPrediction] = []
        # These two describe the mentions of the last call, without its relative pronouns.
        self.decisions: list[ChainDecision] = []
        self.distributions: dict[str, np.ndarray] = {}  # By task: (mentions, labels).
        self._metadata = metadata
        self._resolver = resolver or EntityResolver()
        self._chains = self._resolver.chains
        self._indices: list[int] = []  # For each row of `_chains`, the index in `mentions`.
        self._latest_mentions: dict[int, int] = {}  # By entity.
        self._latest_sentences: dict[int, int] = {}
        self._entity_type_scores: dict[int, np.ndarray] = {}

    def decode(
        self, scores: DocumentScores | None, offset: Offset = _NO_OFFSET
    ) -> list[MentionPrediction]:
        """Append the mentions of `scores` to `mentions`, and return them."""
        if scores is None:
            return []
        first_index, detected = len(self.mentions), scores.detected
        is_relative = detected.is_relative
        self._indices += (first_index + np.flatnonzero(~is_relative)).tolist()
        linked = []
        if scores.links is not None and scores.mentions is not None:
            linked = self._decode_links(scores.words, scores.mentions, scores.links, offset)
        remaining = iter(linked)
        temperature = self._metadata.calibration.temperatures.get("mention", 1)
        probabilities = sigmoid(detected.span_logits / temperature).tolist()
        for index, start in enumerate(detected.spans[:, 0].tolist()):
            if is_relative[index]:
                subtypes = softmax(detected.relative_subtype_logits[start].astype(float))
                mention = self._decode_relative(start + offset.word, subtypes)
            else:
                mention = next(remaining)
            mention.p_mention = probabilities[index]
            if self._metadata.learned_labels.get("argument"):
                _set_argument(mention, scores, offset, is_relative[index])
            mention.antecedent = self._latest_mentions.get(mention.entity)
            self._latest_mentions[mention.entity] = len(self.mentions)
            self.mentions.append(mention)
        return self.mentions[first_index:]

    def _decode_links(
        self, words: WordTable, table: MentionArrays, links: LinkScores, offset: Offset
    ) -> list[MentionPrediction]:
        metadata, first_row = self._metadata, len(self._chains.entities)
        self.distributions = distributions = {
            task: compute_distribution(links, task, metadata) for task in TASK_LABELS
        }
        self.decisions = decisions = self._extend_chains(words, table, links, offset)
        p_new = np.array([decision.p_new for decision in decisions])
        distributions["discourse_new"] = np.column_stack([p_new, 1 - p_new])
        forms = words.lowercase_forms
        is_participant = [
            not _PARTICIPANT_FORMS.isdisjoint([forms[head], " ".join(forms[start:end])])
            for start, end, head in np.column_stack([table.start, table.end, table.head]).tolist()
        ]
        distributions["subtype"][:, SUBTYPES.index("old/general")] *= is_participant
        if metadata.learned_labels.get("bridging"):
            p_bridging = sigmoid(
                collect_bridging_logits(links) @ metadata.calibration.bridging_weights
            )
            p_bridging *= links.anchors[:, 0] != PAD_INDEX
            distributions["infstat"] = set_inferable_share(
                distributions["infstat"], p_bridging, metadata
            )
        if all(map(metadata.learned_labels.get, ("unique", "form", "entity_type"))):
            distributions["unique"] = mark_personal_names_unique(distributions)
        choices = {}
        for task in ("subtype", "infstat"):
            choices[task], distributions[task] = choose_labels(
                distributions[task], task, p_new, metadata
            )
        p_types = (distributions["subtype"] @ _SUBTYPE_TO_TYPE).tolist()
        p_given = distributions["infstat"][:, IS_GIVEN].sum(1).tolist()
        p_unique = distributions["unique"][:, 0].tolist()
        mentions = []
        positions = np.column_stack([table.start, table.end, table.head]) + offset.word
        for row, (start, end, head) in enumerate(positions.tolist()):
            entity = self._indices[decisions[row].entity]
            is_first = decisions[row].entity == first_row + row
            subtype_index, infstat_index = choices["subtype"][row], choices["infstat"][row]
            subtype, infstat = SUBTYPES[subtype_index], INFSTATS[infstat_index]
            p_infstat = float(distributions["infstat"][row, infstat_index])
            sentence = int(table.sentence[row]) + offset.sentence
            if IS_GIVEN[infstat_index]:
                infstat = get_given_infstat(sentence - self._latest_sentences[entity])
                p_infstat = p_given[row]
            self._latest_sentences[entity] = sentence
            mentions.append(
                MentionPrediction(
                    start,
                    end,
                    entity=entity,
                    antecedent=None,
                    anchor=None,
                    type=(mention_type := get_type(subtype)),
                    subtype=subtype,
                    infstat=infstat,
                    discourse_new=is_first,
                    unique=p_unique[row] > 0.5,
                    p_type=p_types[row][TYPES.index(mention_type)],
                    p_subtype=float(distributions["subtype"][row, subtype_index]),
                    p_infstat=p_infstat,
                    p_discourse_new=decisions[row].p_new,
                    p_unique=p_unique[row],
                    p_mention=1.0,
                    p_antecedent=None if is_first else decisions[row].p_entity,
                    head=head,
                )
            )
        for task in filter(metadata.learned_labels.get, ATTRIBUTE_TASKS):
            scores = distributions[task]
            if task == "entity_type":
                scores = self._pool_entity_types([mention.entity for mention in mentions], scores)
            for mention, index in zip(mentions, scores.argmax(1).tolist(), strict=True):
                setattr(mention, task, TASK_LABELS[task][index])
        self._decode_bridging(mentions, links)
        return mentions

    def _pool_entity_types(self, entities: list[int], distribution: np.ndarray) -> np.ndarray:
        """Return for each row the sum of `distribution` over its entity's mentions so far."""
        totals = self._entity_type_scores
        for entity, probabilities in zip(entities, distribution, strict=True):
            totals[entity] = totals.get(entity, 0) + probabilities
        return np.array([totals[entity] for entity in entities])

    def _extend_chains(
        self, words: WordTable, table: MentionArrays, links: LinkScores, offset: Offset
    ) -> list[ChainDecision]:
        metadata = self._metadata
        p_new = sigmoid(collect_new_logits(links) @ metadata.calibration.discourse_new_weights)
        weights = calibrate_weights(links.antecedent_weights, "antecedent", metadata)
        evidence = LinkEvidence(
            words,
            table,
            offset.sentence,
            p_new.tolist(),
            links.antecedents.tolist(),
            weights.tolist(),
            self.distributions,
        )
        return self._resolver.resolve_mentions(evidence)

    def _decode_bridging(self, mentions: list[MentionPrediction], links: LinkScores) -> None:
        metadata = self._metadata
        if metadata.learned_labels.get("bridging"):
            p_bridging = self.distributions["infstat"][:, INFSTATS.index("acc:inf")]
            self.distributions["bridging"] = np.column_stack([p_bridging, 1 - p_bridging])
            types = self.distributions["bridging_type"].argmax(1).tolist()
            for mention, probability, index in zip(
                mentions, p_bridging.tolist(), types, strict=True
            ):
                mention.p_bridging, mention.bridging = probability, mention.infstat == "acc:inf"
                if mention.bridging and metadata.learned_labels["bridging_type"]:
                    mention.bridging_type = TASK_LABELS["bridging_type"][index]
        weights = calibrate_weights(links.anchor_weights, "anchor", metadata)
        for row, mention in enumerate(mentions):
            if mention.subtype in BRIDGING_SUBTYPES or mention.infstat == "acc:inf":
                self._choose_anchor(mention, links.anchors[row].tolist(), weights[row].tolist())

    def _choose_anchor(
        self, mention: MentionPrediction, rows: list[int], weights: list[float]
    ) -> None:
        """Choose the likeliest mention of the likeliest entity. `rows` are sorted by weight."""
        entities = self._chains.entities
        if votes := self._chains.sum_by_entity(rows, weights):
            entity = max(votes, key=votes.__getitem__)
            if votes[entity] < MIN_ANCHOR_PROBABILITY:
                return
            mention.anchor = self._indices[next(row for row in rows if entities[row] == entity)]
            mention.p_anchor = votes[entity]

    def _decode_relative(self, start: int, subtypes: np.ndarray) -> MentionPrediction:
        """A relative pronoun continues the mention that contains it, or else the one before it."""
        recent = self.mentions[: -RELATIVE_SEARCH_DEPTH - 1 : -1]
        recent = [mention for mention in recent if mention.start < start]  # Not *whose dog*.
        subtypes[SUBTYPES.index("old/general")] = 0
        p_new = float(subtypes[~_IS_LATER_ONLY].sum()) if recent else 1.0
        is_free, entity = p_new >= 0.5, len(self.mentions)
        if not is_free:
            entity = next((mention for mention in recent if mention.end > start), recent[0]).entity
        if not recent:
            subtypes = np.where(_IS_LATER_ONLY, 0, subtypes)
            subtypes /= subtypes.sum()
        index = int(np.where(is_free == _IS_LATER_ONLY, -1, subtypes).argmax())
        mention_type, learned = get_type(SUBTYPES[index]), self._metadata.learned_labels
        return MentionPrediction(
            start,
            start + 1,
            entity=entity,
            antecedent=None,
            anchor=None,
            type=mention_type,
            subtype=SUBTYPES[index],
            infstat="new" if is_free else "giv:act",
            discourse_new=is_free,
            unique=False,
            p_type=float((subtypes @ _SUBTYPE_TO_TYPE)[TYPES.index(mention_type)]),
            p_subtype=float(subtypes[index]),
            p_infstat=max(p_new, 1 - p_new),
            p_discourse_new=p_new,
            p_unique=0.0,
            p_mention=1.0,
            bridging=False if learned.get("bridging") else None,
            p_bridging=0.0 if learned.get("bridging") else None,
            p_antecedent=None if is_free else 1 - p_new,
            head=start,
            form="pronoun" if learned.get("form") else None,
            entity_type=None if is_free else self.mentions[entity].entity_type,
        )


def _set_argument(
    mention: MentionPrediction, scores: DocumentScores, offset: Offset, is_relative: bool
) -> None:
    """The linker gives a relative pronoun no role, so that follows from its argument."""
    assert mention.head is not None
    head = mention.head - offset.word
    verb_offset = int(scores.detected.verb_offsets[head])
    mention.argument = ARGUMENTS[scores.detected.arguments[head]] if verb_offset else "none"
    mention.verb = None if mention.argument == "none" else mention.head + verb_offset
    if is_relative:
        role = _ROLE_BY_ARGUMENT.get(mention.argument, "oblique")
        mention.role = "possessor" if scores.words.lowercase_forms[head] == "whose" else role
        mention.phrase_function = "none"
