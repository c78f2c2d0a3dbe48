"""The stages of training: the teacher, its labels, distillation, and tuning on gold labels."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from givenness.errors import GivennessError
from givenness.neural.inputs.windows import WindowBuilder
from givenness.neural.inputs.word_table import build_word_table
from givenness.neural.model_file import FORMAT_VERSION, Model, ModelMetadata, TrainingRecord
from givenness.neural.network.encoder import Encoder
from givenness.neural.network.torch_network import TorchNetwork, load_network
from givenness.neural.outputs import TASK_COLUMNS, TASK_LABELS
from givenness.neural.pretrained import (
    PretrainedEncoder,
    locate_encoder,
    read_encoder,
    read_model_encoder,
)
from givenness.neural.provenance import fingerprint_document
from givenness.neural.scoring import DocumentScorer
from givenness.neural.training.batches import Source
from givenness.neural.training.calibration import calibrate_model
from givenness.neural.training.checkpoint import Checkpoint
from givenness.neural.training.examples import Example, count_words, hash_words
from givenness.neural.training.hyperparameters import Architecture, TrainingConfig
from givenness.neural.training.loop import fit_network
from givenness.neural.training.model_export import export_network, measure_input_ranges
from givenness.tasks import ARGUMENTS

RANGE_SAMPLE_SIZE = 40  # Documents.
DEV_INTERVAL = 10  # Without a dev split, one training document in so many serves for calibration.


@dataclass
class TrainingRun:
    """What every stage needs. `generated` holds the examples of `build_generated_examples`."""

    stage: str
    config: TrainingConfig
    generated: Sequence[Example]
    code_version: str
    checkpoint: Checkpoint | None = None
    commit: str | None = None
    fiction: Sequence[Example] = ()  # From `build_chain_examples`.


@dataclass
class TrainingModel:
    """A network in training, with what its model file needs."""

    network: TorchNetwork
    metadata: ModelMetadata
    pretrained: PretrainedEncoder


def create_training_model(architecture: Architecture, seed: int) -> TrainingModel:
    directory = locate_encoder(architecture.encoder)
    pretrained = read_encoder(directory, architecture.layers)
    is_downloaded = directory.parent.name == "snapshots" and not Path(architecture.encoder).is_dir()
    metadata = ModelMetadata(
        encoder=architecture.encoder if is_downloaded else str(directory.resolve()),
        encoder_revision=directory.name if is_downloaded else None,
        encoder_digest=pretrained.compute_digest(),
        layer_count=architecture.layers,
        frozen_layer_count=architecture.frozen_layers,
        window_size=architecture.window_size,
        context_size=architecture.context_size,
        learned_labels={task: [] for task in TASK_LABELS},
        linker_width=architecture.linker_width,
    )
    torch.manual_seed(seed)
    encoder = Encoder(directory, architecture.layers, architecture.frozen_layers)
    return TrainingModel(TorchNetwork(encoder, architecture.linker_width), metadata, pretrained)


def load_training_model(model: Model, encoder_directory: Path | None = None) -> TrainingModel:
    metadata = model.metadata
    directory = locate_encoder(encoder_directory or metadata.encoder, metadata.encoder_revision)
    pretrained = read_model_encoder(directory, metadata)
    return TrainingModel(load_network(model, directory), metadata, pretrained)


def build_scorer(model: TrainingModel, device: str) -> DocumentScorer:
    network = model.network.to(_prepare_device(device)).eval()
    return DocumentScorer(network, WindowBuilder(model.pretrained.tokenizer), model.metadata)


def train_on_gold(
    model: TrainingModel,
    run: TrainingRun,
    train: Sequence[Example],
    dev: Sequence[Example],
    replay: Sequence[Example] = (),
) -> Model:
    """Fit on `train`, calibrate on `dev`, and export the model."""
    train, dev = list(train), list(dev)
    if not dev:
        train, dev = [e for n, e in enumerate(train) if n % DEV_INTERVAL], train[::DEV_INTERVAL]
    if not train:
        raise GivennessError("training requires at least two documents with mentions")
    fit_on_gold(model, run, train, replay)
    calibration = calibrate_model(build_scorer(model, run.config.device), dev)
    model.metadata = replace(model.metadata, calibration=calibration)
    return export_training_model(model, _measure_ranges(model, train, replay, run.generated))


def fit_on_gold(
    model: TrainingModel,
    run: TrainingRun,
    train: Sequence[Example],
    replay: Sequence[Example] = (),
) -> None:
    """Fit on `train`, mixed with generated examples and the teacher's examples in `replay`."""
    counts = np.sum([example.label_probabilities.astype(float).sum(0) for example in train], 0)
    metadata = model.metadata
    learned = metadata.learned_labels | {
        task: [
            label
            for label, count in zip(labels, counts[TASK_COLUMNS[task]], strict=True)
            if count > 0.5 or label in metadata.learned_labels[task]
        ]
        for task, labels in TASK_LABELS.items()
    }
    if any((example.arguments > 0).any() for example in train):
        learned["argument"] = list(ARGUMENTS)
    documents = [example.document for example in chain(train, run.fiction)]
    model.metadata = replace(
        metadata,
        learned_labels=learned,
        training_documents=metadata.training_documents
        | {fingerprint_document(document): document.id for document in documents},
    )
    _fit_model(model, run, train, replay)


def distil_model(
    student: TrainingModel, run: TrainingRun, examples: Sequence[Example], teacher: Model
) -> Model:
    """Fit on the `examples` that `teacher` labelled. The student inherits its provenance.

    The student learns the teacher's word vectors too, so it starts from the teacher's linker.
    """
    if not examples:
        raise GivennessError("the teacher found no mention in the unlabelled corpus")
    student.metadata = replace(
        student.metadata,
        learned_labels=teacher.metadata.learned_labels,
        history=teacher.metadata.history,
        training_documents=teacher.metadata.training_documents,
    )
    if student.metadata.linker_width == teacher.metadata.linker_width:
        student.network.load_head(teacher, "linker")
    _fit_model(student, run, examples, ())
    return export_training_model(student, _measure_ranges(student, examples, run.generated))


def export_training_model(model: TrainingModel, input_ranges: dict[str, np.ndarray]) -> Model:
    tensors = export_network(model.network, model.pretrained.weights)
    return Model(model.metadata, tensors | input_ranges)


def _fit_model(
    model: TrainingModel,
    run: TrainingRun,
    examples: Sequence[Example],
    replay: Sequence[Example],
) -> None:
    config, word_counts = run.config, count_words(examples)
    word_count = int(word_counts.sum())
    sources = [Source(examples, word_counts)]
    for extra, share in (
        (replay, config.replay_share),
        (run.generated, config.generated_share),
        (run.fiction, config.fiction_share),
    ):
        sources.append(Source(extra, count_words(extra), int(share * word_count)))
    torch.manual_seed(config.seed)
    model.network.encoder.unfreeze_layers(config.rank)
    builder = build_scorer(model, config.device).window_builder
    fit_network(model.network, sources, builder, model.metadata, config, run.checkpoint)
    record = TrainingRecord(
        run.stage,
        asdict(config),
        run.code_version,
        word_count,
        run.commit,
        model.pretrained.compute_digest(),
        hash_words(examples),
    )
    model.metadata = replace(
        model.metadata, history=[*model.metadata.history, record], format=FORMAT_VERSION
    )


def _measure_ranges(model: TrainingModel, *collections: Sequence[Example]) -> dict[str, np.ndarray]:
    builder, metadata = WindowBuilder(model.pretrained.tokenizer), model.metadata
    sample = (
        builder.build_windows(
            build_word_table(examples[index].document), metadata.window_size, metadata.context_size
        )
        for examples in collections
        for index in range(0, len(examples), len(examples) // RANGE_SAMPLE_SIZE + 1)
    )
    return measure_input_ranges(model.network, sample)


def _prepare_device(device: str) -> str:
    if device != "cpu" and not torch.cuda.is_available():
        raise GivennessError(f"PyTorch finds no GPU for device={device}; set the device to cpu")
    # cuDNN compiles its attention kernel for each new shape, and no two batches share one.
    torch.backends.cuda.enable_cudnn_sdp(False)
    return device
