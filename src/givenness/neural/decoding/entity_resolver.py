"""Decides on entities: names first, then the speakers of quotations, then every other link."""

from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from givenness.neural.decoding.chain_builder import ChainBuilder, ChainDecision
from givenness.neural.decoding.constraints import MentionTraits, build_mention_traits
from givenness.neural.decoding.name_clusters import NameClusters
from givenness.neural.decoding.quotation_cues import CueCollector, Speech
from givenness.neural.decoding.speaker_attribution import Chooser, attribute_speeches, choose_entity
from givenness.neural.inputs.mention_arrays import NO_GENDER, MentionArrays
from givenness.neural.inputs.word_table import FIRST_SINGULAR, HE, SECOND, SHE, WordTable
from givenness.neural.outputs import TASK_LABELS

P_SAME_NAME = 0.98  # That two mentions of a name are one person.
MIN_ATTRIBUTION_PROBABILITY = 0.3  # Below it, the network's links decide.

_PERSON, _ANIMAL = map(TASK_LABELS["entity_type"].index, ("person", "animal"))


@dataclass
class LinkEvidence:
    """The network's calibrated opinion of `mentions`. Rows count through the whole document."""

    words: WordTable
    mentions: MentionArrays
    first_sentence: int
    p_new: list[float]
    antecedents: list[list[int]]
    weights: list[list[float]]
    distributions: dict[str, np.ndarray]  # By task.


class EntityResolver:
    """Holds the entities of a document so far."""

    def __init__(self, choose: Chooser = choose_entity) -> None:
        self.chains = ChainBuilder()
        # These two describe the last call. The entities count from its first row.
        self.speeches: list[Speech] = []
        self.provisional_entities: list[int] = []
        self._choose = choose
        self._names = NameClusters()
        self._identities = count()

    def resolve_mentions(self, evidence: LinkEvidence) -> list[ChainDecision]:
        first_row = len(self.chains.entities)
        local_rows = (np.array(evidence.antecedents) - first_row).clip(-1).tolist()
        links = [
            [(row, (1 - p_new) * w) for row, w in zip(rows, weights, strict=True) if row >= 0]
            for p_new, rows, weights in zip(
                evidence.p_new, local_rows, evidence.weights, strict=True
            )
        ]
        traits = self._describe_mentions(evidence, links)
        quoted_pronouns = evidence.mentions.pronoun[evidence.mentions.quotation > 0]
        if np.isin(quoted_pronouns, (FIRST_SINGULAR, SECOND, HE, SHE)).any():
            # A speaker can be named after the quotation, so attribution needs chains of its own.
            provisional = ChainBuilder()
            _add_mentions(provisional, traits, replace(evidence, antecedents=local_rows))
            self._identify_participants(evidence, traits, links, provisional)
        return _add_mentions(self.chains, traits, evidence)

    def _describe_mentions(
        self, evidence: LinkEvidence, links: list[list[tuple[int, float]]]
    ) -> list[MentionTraits]:
        words, mentions = evidence.words, evidence.mentions
        types = evidence.distributions["entity_type"]
        all_traits = list(
            build_mention_traits(words, mentions, types[:, _PERSON], evidence.first_sentence)
        )
        p_name = evidence.distributions["form"][:, TASK_LABELS["form"].index("name")]
        p_animate = types[:, _PERSON] + types[:, _ANIMAL]
        all_people = self._names.assign_people(words, mentions, p_animate, p_name, links)
        for traits, people in zip(all_traits, all_people, strict=True):
            traits.people = people
            if len(people) == 1:
                traits.identity, traits.p_identity = people[0], P_SAME_NAME
                traits.gender = people[0].gender if traits.gender == NO_GENDER else traits.gender
            elif traits.pronoun in (HE, SHE) and traits.speaker is not None:
                traits.excluded_identities = (traits.speaker,)
        return all_traits

    def _identify_participants(
        self,
        evidence: LinkEvidence,
        traits: list[MentionTraits],
        links: list[list[tuple[int, float]]],
        provisional: ChainBuilder,
    ) -> None:
        """Set the identity of each quoted *I* and *you* in `traits`, and that of its tag."""
        is_subject = evidence.distributions["role"].argmax(1) == TASK_LABELS["role"].index(
            "subject"
        )
        self.provisional_entities = entities = provisional.entities
        collector = CueCollector(
            evidence.words, evidence.mentions, traits, entities, is_subject.tolist(), links
        )
        self.speeches = speeches = collector.collect_speeches()
        identities: dict[int, object] = {}
        for speech, choices in zip(
            speeches, attribute_speeches(speeches, self._choose), strict=True
        ):
            participants = {}
            for pronoun, (entity, probability) in zip(
                (FIRST_SINGULAR, SECOND), choices, strict=True
            ):
                if entity is None or probability < MIN_ATTRIBUTION_PROBABILITY:
                    continue
                if entity not in identities:
                    known = provisional.traits[entity]
                    identity = known.speaker if known.speaker is not None else known.person
                    identities[entity] = next(self._identities) if identity is None else identity
                participants[pronoun] = identities[entity], probability
                row = speech.nearest_rows.get(entity)
                if row is not None and _can_be_identified(traits[row]):
                    traits[row].identity, traits[row].p_identity = identities[entity], probability
            for row in speech.rows:
                if traits[row].pronoun in participants:
                    traits[row].identity, traits[row].p_identity = participants[traits[row].pronoun]
                elif traits[row].pronoun in (FIRST_SINGULAR, SECOND, HE, SHE):
                    traits[row].excluded_identities = tuple(i for i, _ in participants.values())


def _can_be_identified(traits: MentionTraits) -> bool:
    """A speaker's own *I* and *you* keep their constraints."""
    is_participant = FIRST_SINGULAR <= traits.pronoun <= SECOND
    return traits.identity is None and not is_participant


def _add_mentions(
    chains: ChainBuilder, traits: list[MentionTraits], evidence: LinkEvidence
) -> list[ChainDecision]:
    rows = zip(traits, evidence.p_new, evidence.antecedents, evidence.weights, strict=True)
    return [chains.add_mention(*row) for row in rows]
