"""Whatever the network's scores, the output keeps its invariants."""

from itertools import combinations

import numpy as np
from document_builder import build_document
from hypothesis import given, settings
from hypothesis import strategies as st

from givenness.neural.decoding.decoder import Decoder
from givenness.neural.inputs.word_table import build_word_table
from givenness.neural.model_file import ModelMetadata
from givenness.neural.outputs import LOGIT_COUNT, TASK_LABELS
from givenness.neural.scoring import DetectedMentions, DocumentScorer
from givenness.tasks import ARGUMENTS, LABELS, SUBTYPES, get_given_infstat

FIRST_PERSON, PARTICIPANTS = {"I", "my"}, {"I", "my", "you", "we"}
TURNS = st.lists(
    st.tuples(
        st.sampled_from(["Ann", "Bo", "Cy"]),
        st.lists(
            st.sampled_from([*sorted(PARTICIPANTS), "he", "she", "they", "tea", "Al", "Eve"]),
            min_size=2,
            max_size=5,
        ),
    ),
    min_size=1,
    max_size=6,
)


class RandomNetwork:
    def __init__(self, random):
        self.random = random

    def link_mentions(self, inputs):
        count, width = inputs.candidates.shape
        antecedents = self.random.normal(0, 4, (count, 1 + width))
        return [self.random.normal(0, 4, (count, LOGIT_COUNT)), antecedents, antecedents[:, :0:-1]]


def decode_random_scores(document, seed, is_trained):
    """Every word is a mention, and so is every sentence."""
    random, words = np.random.default_rng(seed), build_word_table(document)
    spans = [(n, n + 1) for n in range(len(words.forms))]
    spans = sorted(
        spans + [(s.start, s.end) for s in document.sentences], key=lambda s: (s[0], -s[1])
    )
    spans, logits, word_count = np.array(spans), random.normal(size=len(spans)), len(words.forms)
    detected = DetectedMentions(
        *(spans, logits) * 2,
        word_vectors=np.zeros((word_count, 1)),
        head_scores=random.normal(size=word_count),
        relative_logits=np.where(np.equal(words.forms, "tea"), random.normal(size=word_count), -1),
        relative_subtype_logits=random.normal(0, 4, (word_count, len(SUBTYPES))),
        arguments=random.integers(len(ARGUMENTS), size=word_count),
        verb_offsets=np.zeros(word_count, int),
    )
    learned = {task: list(labels) * is_trained for task, labels in TASK_LABELS.items()}
    metadata = ModelMetadata("", None, "", 1, 0, 256, 0, learned)
    scores = DocumentScorer(RandomNetwork(random), None, metadata).link_mentions(words, detected)
    return Decoder(metadata).decode(scores), detected.is_relative


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TURNS, st.integers(0, 2**32 - 1), st.booleans())
def test_any_scores_decode_to_output_with_invariants(turns, seed, is_trained):
    document = build_document(*(f"{speaker}: {' '.join(forms)}" for speaker, forms in turns))
    mentions, is_relative = decode_random_scores(document, seed, is_trained)
    sentence = document.get_sentence_indices()
    for index, mention in enumerate(mentions):
        chain = [n for n in range(index) if mentions[n].entity == mention.entity]
        assert mention.entity == [*chain, index][0]
        assert mention.antecedent == (chain[-1] if chain else None)
        assert mention.discourse_new == (not chain) == (mention.p_discourse_new >= 0.5)
        assert (mention.p_antecedent is None) == (not chain)
        assert mention.subtype.split("/")[0] == mention.type
        assert chain or not (
            mention.infstat.startswith("giv:") or mention.subtype == "old/identity"
        )
        assert all(0 <= getattr(mention, f"p_{task}") <= 1 + 1e-9 for task in LABELS)
        assert mention.p_infstat >= 0.125 - 1e-9  # Half the mass, among four labels.
        assert mention.p_type >= mention.p_subtype - 1e-9
        assert mention.subtype != "old/general" or document.words[mention.head].form in PARTICIPANTS
        assert not (mention.bridging and chain)
        assert bool(mention.bridging) == (mention.infstat == "acc:inf")
        assert mention.entity_type == mentions[mention.entity].entity_type
        if not is_relative[index] and mention.infstat.startswith("giv:"):
            previous = mentions[[n for n in chain if not is_relative[n]][-1]]
            distance = sentence[mention.start] - sentence[previous.start]
            assert mention.infstat == get_given_infstat(distance)
        if mention.anchor is not None:
            anchor = mentions[mention.anchor]
            assert anchor.start < mention.start and anchor.entity != mention.entity
    pronouns = [
        (document.words[m.start].form, document.sentences[sentence[m.start]].speaker, m.entity)
        for m in mentions
        if m.end - m.start == 1
    ]
    for (form, speaker, entity), (other_form, other_speaker, other_entity) in combinations(
        pronouns, 2
    ):
        forms = {form, other_form}
        if forms <= FIRST_PERSON:
            assert (entity == other_entity) == (speaker == other_speaker)
        elif (forms & FIRST_PERSON and forms <= PARTICIPANTS and speaker == other_speaker) or len(
            forms & {"he", "she"}
        ) == 2:
            assert entity != other_entity
