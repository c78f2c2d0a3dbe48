"""Fits the weights that give each quotation a speaker and an addressee, and scores them.

python benchmarks/fit_attribution.py DATA [--model PATH] [--write]

DATA holds litbank/ and pdnc/. The novels' excerpts start after the words that the network was
trained on, so that its links are as reliable here as on a user's text.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from pprint import pformat

import numpy as np
from scipy.optimize import minimize
from sklearn.feature_extraction import DictVectorizer

from givenness.neural.decoding import attribution_weights
from givenness.neural.decoding.decoder import Decoder
from givenness.neural.decoding.entity_resolver import EntityResolver
from givenness.neural.decoding.speaker_attribution import choose_entity
from givenness.neural.inputs.word_table import FIRST_SINGULAR, SECOND
from givenness.neural.predictor import Predictor
from givenness.neural.training import fiction
from givenness.neural.training.chain_examples import align_entities

FIRST_TRAIN_WORD, TRAIN_WORDS, DEV_WORDS = fiction.MAX_NOVEL_WORDS + 2000, 25_000, 45_000
ROUND_COUNT = 3  # Cues depend on the earlier choices, and so on the weights.
L2_PENALTY = 1.0


def collect_choices(story, scores, metadata):
    """Yield the role, each candidate's cues, which are right, and whether the chosen one is."""
    calls = []

    def record_choice(role, index, cues):
        calls.append((role, index, cues, choice := choose_entity(role, index, cues)))
        return choice

    resolver = EntityResolver(record_choice)
    Decoder(metadata, resolver).decode(scores)
    mentions, gold = scores.mentions, align_entities(story.annotated, scores)
    is_participant = np.isin(mentions.pronoun, (FIRST_SINGULAR, SECOND)) & (mentions.quotation > 0)
    characters, speakers = defaultdict(Counter), defaultdict(Counter)
    for row, entity in enumerate(resolver.provisional_entities):
        if gold[row] and not is_participant[row]:
            characters[entity][gold[row]] += 1
        elif gold[row] and mentions.pronoun[row] == FIRST_SINGULAR:
            speakers[story.speakers.get(mentions.start[row])][gold[row]] += 1
    for role, index, cues, choice in calls:
        speech = resolver.speeches[index]
        if role == "speaker":
            name = story.speakers.get(speech.quotation.end - 1)
            expected = name and (get_majority(speakers[name]) or name)
        else:
            rows = (row for row in speech.rows if mentions.pronoun[row] == SECOND)
            expected = get_majority(Counter(filter(None, map(gold.__getitem__, rows))))
        if expected:
            is_right = {entity: get_majority(characters[entity]) == expected for entity in cues}
            yield (
                role,
                [{"none": 1}, *cues.values()],
                [not any(is_right.values()), *is_right.values()],
                is_right.get(choice.entity, False),
            )


def get_majority(counts):
    return max(counts, key=counts.get, default=None)


def fit_weights(choices):
    vectorizer = DictVectorizer()
    features = vectorizer.fit_transform([cues for _, group, _, _ in choices for cues in group])
    is_right = np.concatenate([choice[2] for choice in choices])
    groups = np.arange(len(choices)).repeat([len(choice[1]) for choice in choices])

    def compute_loss(weights):
        odds = np.exp(features @ weights)
        total, right = np.bincount(groups, odds), np.bincount(groups, odds * is_right)
        errors = odds / total[groups] - odds * is_right / right[groups]
        loss = np.log(total / right).sum() + L2_PENALTY * weights @ weights
        return loss, features.T @ errors + 2 * L2_PENALTY * weights

    weights = minimize(compute_loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x
    return dict(zip(vectorizer.feature_names_, weights.round(2).tolist(), strict=True))


def fit_attribution(train, dev, metadata):
    """Set the weights in place. `train` and `dev` hold pairs of a story and its scores."""
    weights = attribution_weights.WEIGHTS
    for _ in range(ROUND_COUNT):
        choices = [choice for pair in train for choice in collect_choices(*pair, metadata)]
        weights |= {role: fit_weights([c for c in choices if c[0] == role]) for role in weights}
    choices = [choice for pair in dev for choice in collect_choices(*pair, metadata)]
    for role in weights:
        outcomes = [choice[3] for choice in choices if choice[0] == role]
        print(f"{role}: {100 * np.mean(outcomes):.1f}% of {len(outcomes)} on dev")


def write_weights():
    Path(attribution_weights.__file__).write_text(
        '"""The weight of each cue, as benchmarks/fit_attribution.py writes it."""\n\n'
        f"WEIGHTS: dict[str, dict[str, float]] = {pformat(attribution_weights.WEIGHTS)}\n"
    )


def score_stories(predictor: Predictor, stories: Iterable[fiction.Story | None]) -> list:
    return [
        (story, *predictor.scorer.score_documents([story.annotated.document], False))
        for story in filter(None, stories)
    ]


def cut_story(story: fiction.Story, first_word: int, word_count: int) -> fiction.Story | None:
    for index, sentence in enumerate(story.annotated.document.sentences):
        if sentence.start >= first_word and sentence.starts_paragraph:
            speakers = {word - sentence.start: name for word, name in story.speakers.items()}
            return fiction.Story(fiction.cut_excerpt(story.annotated, index, word_count), speakers)
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", help="fast, accurate or a path")
    parser.add_argument("--write", action="store_true", help="replace the weights in the source")
    options = parser.parse_args()
    predictor, novels = Predictor(options.model), options.data / "pdnc"
    train = [
        *(cut_story(s, FIRST_TRAIN_WORD, TRAIN_WORDS) for s in fiction.read_novels(novels, "train")),
        *(s for s in fiction.read_litbank(options.data / "litbank", "train") if len(s.speakers) > 400),
    ]
    dev = [cut_story(story, 0, DEV_WORDS) for story in fiction.read_novels(novels, "dev")]
    fit_attribution(score_stories(predictor, train), score_stories(predictor, dev), predictor.metadata)
    if options.write:
        write_weights()


if __name__ == "__main__":
    main()
