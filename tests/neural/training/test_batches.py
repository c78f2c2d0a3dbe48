import numpy as np
import pytest
from document_builder import build_document
from tokenizers import Tokenizer
from toy_training import TOY_ENCODER

from givenness.neural.inputs.windows import WindowBuilder
from givenness.neural.training.augmentation import augment_example
from givenness.neural.training.examples import count_words
from givenness.neural.training.gold_examples import build_example, build_generated_examples

pytest.importorskip("torch")
from givenness.neural.training.batches import BatchBuilder, Source, plan_batches


def test_batch_indices_stay_in_range_under_augmentation():
    examples = [
        *build_generated_examples(399, seed=1),
        build_example(build_document("It snows"), []),
    ]
    sources = [Source(examples, count_words(examples))]
    plan = list(plan_batches(sources, 300, np.random.default_rng(0)))
    assert sorted(index for batch in plan for _, index in batch) == list(range(400))
    window_builder = WindowBuilder(Tokenizer.from_file(str(TOY_ENCODER / "tokenizer.json")))
    batches = BatchBuilder(sources, plan, window_builder, 32, 8, seed=0)
    for batch in map(batches.__getitem__, range(len(plan))):
        targets, rows = batch.targets, np.arange(len(batch.inputs.candidates))[:, None]
        assert (targets.antecedents < rows).all() and (targets.anchors < rows).all()
        assert (
            (targets.spans[:, 0] <= targets.heads) & (targets.heads < targets.spans[:, 1])
        ).all()
        assert (
            len(targets.relations) == len(batch.inputs.windows.word_tokens) >= targets.spans.max()
        )
        positive_spans = set(
            map(tuple, batch.inputs.spans[targets.span_probabilities > 0].tolist())
        )
        mention_spans = [*targets.spans.tolist(), *([n, n + 1] for n in targets.relatives.tolist())]
        assert positive_spans and positive_spans <= set(map(tuple, mention_spans))


def test_teacher_vectors_stay_with_their_words_under_augmentation():
    random = np.random.default_rng(0)
    for example in build_generated_examples(200, seed=2):
        forms = [word.form.lower() for word in example.document.words]
        example.word_vectors = np.arange(len(forms))[:, None]
        augmented = augment_example(example, random)
        expected = [word.form.lower() for word in augmented.document.words]
        assert [forms[index] for index in augmented.word_vectors[:, 0]] == expected
