"""The shipped models. Their pretrained encoders are downloaded on first use."""

import os
import subprocess
import sys
from functools import cache

import numpy as np
import pytest
from document_builder import build_document

from givenness.corpora.readers import typed
from givenness.downloads import read_sources
from givenness.errors import GivennessError
from givenness.files import RESOURCE_DIRECTORY, get_cache_directory
from givenness.neural import scoring
from givenness.neural.incremental import IncrementalPredictor
from givenness.neural.model_file import read_model
from givenness.neural.predictor import Predictor
from givenness.neural.shipped_models import SHIPPED_MODELS, resolve_model_path
from givenness.neural.thresholds import find_threshold
from givenness.neural.training import fiction

STORY = ["Maria bought a car that was very old .", "She loved the car , but the engine was loud ."]
# Span F, and accuracy of infstat and subtype on the spans found, against the sample's labels.
FLOORS = {"accurate": (0.94, 0.8, 0.845), "fast": (0.95, 0.785, 0.845)}


@cache
def load_predictor(model):
    return Predictor(model, threads=1)


@pytest.fixture(params=SHIPPED_MODELS)
def model(request):
    return request.param


def predict_mentions(model, *sentences):
    document = build_document(*sentences)
    return next(load_predictor(model).predict([document], bool(document.mentions)))[1]


def read_sample(split):
    return [
        a for path in sorted(RESOURCE_DIRECTORY.glob(f"sample/{split}/*")) for a in typed.read(path)
    ]


def test_model_file_is_small_pinned_and_records_its_training(model):
    path = resolve_model_path(model)
    metadata = read_model(path).metadata
    (source,) = (s for s in read_sources().values() if s.source == metadata.encoder)
    assert path.stat().st_size <= 25e6
    assert metadata.encoder_revision == source.version
    assert metadata.encoder_digest == source.sha256
    names = metadata.training_documents.values()
    assert any(name.startswith("GUM_") for name in names)
    assert not any(name.startswith(tuple(fiction.NOVEL_SPLITS)) for name in names)
    last = metadata.history[-1]
    assert (len(last.commit), len(last.text_digest), len(last.encoder_digest)) == (40, 64, 64)
    assert all("seed" in record.settings and record.code_version for record in metadata.history)


def test_accuracy_on_sample_corpus_is_above_floor(model):
    pairs, span_count = [], 0
    for annotated in read_sample("dev") + read_sample("test"):
        ((_, mentions),) = load_predictor(model).predict([annotated.document])
        gold = {
            (annotation.start, annotation.end): annotation for annotation in annotated.annotations
        }
        pairs += [(m, gold[m.start, m.end]) for m in mentions if (m.start, m.end) in gold]
        span_count += len(mentions) + len(gold)
    scores = [2 * len(pairs) / span_count]
    scores += [
        np.mean([getattr(m, t) == getattr(g, t) for m, g in pairs]) for t in ("infstat", "subtype")
    ]
    assert all(np.greater(scores, FLOORS[model])), scores


def test_quantized_graphs_agree_with_transformers(model):
    pytest.importorskip("torch")
    from givenness.neural.training.stages import build_scorer, load_training_model

    documents = [annotated.document for annotated in read_sample("test")[:1]]
    reference = build_scorer(load_training_model(read_model(resolve_model_path(model))), "cpu")
    for actual, expected in zip(
        load_predictor(model).scorer.score_documents(documents, True),
        reference.score_documents(documents, True),
        strict=True,
    ):
        for first, second in (
            (actual.detected.word_vectors, expected.detected.word_vectors),
            (actual.links.label_logits, expected.links.label_logits),
        ):
            assert np.corrcoef(first.ravel(), second.ravel())[0, 1] > 0.98


def test_story_has_chains_relative_pronoun_anchor_and_attributes(model):
    maria, car, that, she, same_car, engine = mentions = predict_mentions(model, *STORY)
    spans = [(0, 1), (2, 8), (4, 5), (9, 10), (11, 13), (15, 17)]
    assert [(mention.start, mention.end) for mention in mentions] == spans
    assert (that.subtype, she.entity, that.entity, same_car.entity) == ("old/relative", 0, 1, 1)
    assert (maria.role, car.subtype, same_car.subtype) == ("subject", "new", "old/identity")
    assert (engine.bridging, engine.type, mentions[engine.anchor].entity) == (True, "med", 1)
    assert (car.head, car.form, car.role) == (3, "indefinite", "object")
    assert [(m.argument, m.verb) for m in (maria, car, that)] == [("A", 1), ("O", 1), ("S", 5)]
    assert that.role == "subject"
    assert car.entity_type == same_car.entity_type == "object"


def test_repair_of_abandoned_phrase_is_new(model):
    mentions = predict_mentions(model, "A letter , uh , a letter arrived .")
    assert [(m.start, m.end, m.infstat) for m in mentions] == [(5, 7, "new")]


def test_personal_name_is_unique(model):
    assert [m.unique for m in predict_mentions(model, "We met John at a fair .")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("sentences", "expected_entities"),
    [
        (["Uma: [I] cook .", "Raj: [I] clean ."], [0, 1]),
        (["Uma: Can [you] swim ?", "Raj: [I] can ."], [0, 0]),
        (["[Mrs. Okafor] left early .", "[He] stayed ."], [0, 1]),
        (["[The king] praised [the queen] .", "[She] smiled at [him] ."], [0, 1, 1, 0]),
        (["[Simon] cut [himself] ."], [0, 0]),
        (["[Simon] phoned [him] ."], [0, 1]),
        (["[[Rosa] and [Ken]] arrived .", "[They] ate ."], [0, 1, 2, 0]),
        (['" [I] am cold , " whispered [Nadia] .'], [0, 0]),
        (["[Kim] owns [a dog] .", "[Lee] owns [a dog] as well ."], [0, 1, 2, 3]),
    ],
)
def test_elementary_coreference(model, sentences, expected_entities):
    assert [mention.entity for mention in predict_mentions(model, *sentences)] == expected_entities


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ("\" Kim 's dog is n't here , \" she said .", "“ Kim ’s dog is n´t here , ” she said ."),
        ("Zoé found a café .", "Zoe\u0301 found a cafe\u0301 ."),
        ("The van is old , but I like it .", "THE VAN IS OLD , BUT I LIKE IT ."),
    ],
)
def test_typography_changes_no_prediction(text, variant):
    assert predict_mentions("fast", text) == predict_mentions("fast", variant)


def test_batching_and_threads_change_no_prediction():
    texts = [STORY, [], [STORY[0].replace("Maria", "Anna"), STORY[1]], ["Hello"], STORY * 30]
    documents = [build_document(*sentences) for sentences in texts]
    together = [mentions for _, mentions in Predictor("fast", threads=2).predict(documents)]
    assert together == [predict_mentions("fast", *sentences) for sentences in texts]


def test_long_sentence_of_odd_words_is_labelled_to_its_end(model):
    text = "the cat saw <s> 👩‍👩‍👧 and " * 80 + "x" * 5000 + " and then she left"
    mentions, forms = predict_mentions(model, text), text.split()
    assert mentions[-1].start == len(forms) - 2
    assert "👩‍👩‍👧" not in {forms[index] for m in mentions for index in (m.start, m.end - 1)}


def test_name_is_remembered_across_blocks(model, monkeypatch):
    monkeypatch.setattr(scoring, "BLOCK_SIZE", 50)
    filler = ["It rained and we took the bus ."] * 60
    mentions = predict_mentions(
        model, "Ottoline Marsh left .", *filler, "Ottoline Marsh returned ."
    )
    assert (mentions[-1].entity, mentions[-1].infstat) == (0, "giv:inact")


def test_incremental_prediction_links_distant_name_and_speaker():
    predictor = IncrementalPredictor(load_predictor("fast"))
    turns = ["Uma: I met Ottoline Marsh .", *["Raj: The bus was late again today ."] * 40]
    turns.append("Uma: Ottoline Marsh likes me .")
    first, *_, last = [predictor.predict_turn(build_document(turn)) for turn in turns]
    assert [(m.entity, m.infstat) for m in last] == [(1, "giv:inact"), (0, "giv:inact")]
    assert (len(first), last[0].start, last[0].antecedent) == (2, 5 + 40 * 7, 1)


def test_span_outside_text_is_refused():
    document = build_document("Two words", mentions=[(1, 3)])
    with pytest.raises(GivennessError, match="outside the 2 words"):
        list(load_predictor("fast").predict([document], use_gold_spans=True))


def test_higher_precision_requires_higher_threshold(model):
    curve = load_predictor(model).metadata.calibration.precision_curve
    low, middle, high = (find_threshold(curve, precision) for precision in (0.85, 0.95, 0.98))
    assert 0 < low < middle < high < 1


def run_python(code, **environment):
    code = (
        f"import sys; from givenness.neural.predictor import Predictor; Predictor('fast'); {code}"
    )
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("ORT_", "XDG_"))}
    return subprocess.run(
        [sys.executable, "-c", code], env=inherited | environment, capture_output=True, text=True
    )


def test_cached_model_imports_no_heavy_library_and_writes_no_telemetry(tmp_path):
    load_predictor("fast")
    result = run_python(
        "print(*sys.modules)", HOME=str(tmp_path), GIVENNESS_CACHE=str(get_cache_directory()), CI=""
    )
    modules = set(result.stdout.split())
    assert "onnxruntime" in modules
    assert not modules & {"torch", "pandas", "pyarrow", "huggingface_hub", "onnx", "scipy"}
    assert not list(tmp_path.iterdir())


def test_offline_error_names_files_to_copy(tmp_path):
    empty = str(tmp_path)
    error = run_python("", GIVENNESS_CACHE=empty, HF_HUB_CACHE=empty, HF_HUB_OFFLINE="1").stderr
    assert "https://huggingface.co/sentence-transformers/all-MiniLM-L12-v2/tree/" in error
