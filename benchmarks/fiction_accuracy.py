"""Scores a neural model on the reserved fiction, from raw text.

python benchmarks/fiction_accuracy.py DATA [--model accurate] [--split dev] [--words 25000]

DATA holds litbank/ and pdnc/. Names are scored by B³. A singular pronoun inside a quotation is
right if the commonest name of its chain is that of the right character.
"""

import argparse
from collections import Counter
from pathlib import Path

from neural_accuracy import Scores, report_scores

from givenness.corpora.document import Annotated
from givenness.evaluation.coreference import CoreferenceScore, build_clusters, score_coreference
from givenness.neural.mention_prediction import MentionPrediction
from givenness.neural.mention_rows import keep_spans_only
from givenness.neural.predictor import Predictor
from givenness.neural.training import fiction

PRONOUNS = frozenset(["i", "me", "my", "you", "your", "he", "him", "his", "she", "her"])


def count_novel(annotated: Annotated, mentions: list[MentionPrediction]) -> Counter:
    words = annotated.document.words
    entities = {
        (m.start, m.end - (words[m.end - 1].form in ("'s", "’s"))): m.entity for m in mentions
    }
    pairs, pronouns = Counter(), []
    for row in annotated.annotations:
        entity = entities.get((row.start, row.end))
        forms = [word.form for word in words[row.start : row.end]]
        if " ".join(forms).lower() in PRONOUNS:
            pronouns.append((entity, row.entity))
        elif entity is not None and forms[0].istitle() and forms[-1].istitle():
            pairs[entity, row.entity] += 1
    chain_sizes, character_sizes, characters = Counter(), Counter(), {}
    for (entity, character), count in pairs.most_common():
        chain_sizes[entity] += count
        character_sizes[character] += count
        characters.setdefault(entity, character)
    return Counter(
        precision=sum(count**2 / chain_sizes[pair[0]] for pair, count in pairs.items()),
        recall=sum(count**2 / character_sizes[pair[1]] for pair, count in pairs.items()),
        names=pairs.total(),
        right_pronouns=sum(characters.get(entity) == character for entity, character in pronouns),
        pronouns=len(pronouns),
    )


def score_novels(predictor: Predictor, stories: list[fiction.Story]) -> Scores:
    counts = Counter()
    for story in stories:
        ((_, mentions),) = predictor.predict([story.annotated.document])
        counts += count_novel(story.annotated, mentions)
    precision, recall = (100 * counts[name] / counts["names"] for name in ("precision", "recall"))
    return {
        "novel names F": 2 * precision * recall / (precision + recall),
        "novel pronouns in quotations": 100 * counts["right_pronouns"] / counts["pronouns"],
    }


def score_litbank(predictor: Predictor, stories: list[fiction.Story]) -> Scores:
    total = CoreferenceScore()
    for story in stories:
        ((_, mentions),) = predictor.predict([keep_spans_only(story.annotated.document)], True)
        gold = {(row.start, row.end): row.entity for row in story.annotated.annotations}
        predicted = {(mention.start, mention.end): mention.entity for mention in mentions}
        total += score_coreference(
            build_clusters(gold, gold.values()), build_clusters(predicted, predicted.values())
        )
    return {"LitBank CoNLL F": total.conll}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", help="fast, accurate or a path")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--words", type=int, default=10**9, help="score only the first of a novel")
    parser.add_argument("--litbank", action="store_true", help="score its reserved texts too")
    parser.add_argument("--save", type=Path, help="add the scores to this JSON file")
    options = parser.parse_args()
    predictor = Predictor(options.model)
    novels = fiction.read_novels(options.data / "pdnc", options.split)
    scores = score_novels(predictor, [fiction.cut_story(n, 0, options.words) for n in novels])
    if options.litbank:
        texts = list(fiction.read_litbank(options.data / "litbank", "test"))
        scores |= score_litbank(predictor, texts)
    report_scores(scores, options.save)


if __name__ == "__main__":
    main()
