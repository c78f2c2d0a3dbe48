"""The typed model of the settings. config.yaml has their descriptions and defaults."""

import pkgutil
import re
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from givenness.config_file import merge_settings, read_config_file
from givenness.corpora.input.detection import list_input_formats
from givenness.corpora.input.options import COLUMN_ROLES
from givenness.errors import GivennessError
from givenness.features.group import GROUP_PARAMETERS, get_group_parameters
from givenness.features.rules import RULES
from givenness.files import PACKAGE_DIRECTORY, WORKFLOW_DIRECTORY, check_encoding
from givenness.neural.shipped_models import SHIPPED_MODELS


def check_known_name(name: str, options: Iterable[str]) -> str:
    if name not in (sorted_options := sorted(options)):
        nearest = get_close_matches(name.lower(), sorted_options, 1, 0)[0]
        raise ValueError(f"'{name}' is unknown; the nearest is '{nearest}'")
    return name


def _check_known_keys(values: Any, options: Iterable[str]) -> Any:
    for key in values if isinstance(values, dict) else ():
        check_known_name(str(key), options)
    return values


def _check_unique(names: list[str]) -> list[str]:
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"'{repeated[0]}' is listed twice")
    return names


def validate_name(options: Iterable[str]) -> AfterValidator:
    return AfterValidator(lambda name: check_known_name(name, options))


def validate_module_name(package: str) -> AfterValidator:
    modules = [module.name for module in pkgutil.iter_modules([str(PACKAGE_DIRECTORY / package)])]
    return validate_name(modules)


def _resolve_existing_path(path: Path) -> Path:
    if not path.expanduser().exists():
        raise ValueError(f"{path} does not exist")
    return path.expanduser().resolve()


def _check_group_signature(group: str) -> str:
    parameters = set(get_group_parameters(group))
    if not parameters or not parameters <= set(GROUP_PARAMETERS):
        raise ValueError(
            f"{group}.py needs a function `features` "
            f"with parameters among {', '.join(GROUP_PARAMETERS)}"
        )
    return group


def _check_name(name: str) -> str:
    if not re.fullmatch(r"[^\W_][\w.-]*", name):
        raise ValueError(
            f"{name!r} names a file, so it must start with a letter or digit, and contain only "
            "those, '_', '.' and '-'"
        )
    return name


Name = Annotated[str, AfterValidator(_check_name)]
ResolvedPath = Annotated[Path, AfterValidator(lambda path: path.expanduser().resolve())]
ExistingPath = Annotated[Path, AfterValidator(_resolve_existing_path)]
Group = Annotated[
    str, validate_module_name("features/groups"), AfterValidator(_check_group_signature)
]


class SettingsSection(BaseModel):
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _validate_keys(cls, values: Any) -> Any:
        return _check_known_keys(values, cls.model_fields)


class CorpusSettings(SettingsSection):
    format: Annotated[str, validate_module_name("corpora/readers")]
    folder: ResolvedPath | None = None
    splits: dict[Literal["train", "dev", "test"], list[str]] | None = None
    shards: Annotated[int, Field(ge=1, le=1000)] = 1
    labels_by: Literal["human", "model", "heuristic"] = "human"


class KnowledgeSettings(SettingsSection):
    reverb: ExistingPath | None
    part_whole: Literal["reachability", "clusters"]
    depth: Annotated[int, Field(ge=1, le=10)]
    window: Annotated[int, Field(ge=0)] | None


class FeatureSettings(SettingsSection):
    paper: Annotated[list[Group], Field(min_length=1)]
    extra: list[Group]
    baseline: Annotated[list[Group], Field(min_length=1), AfterValidator(_check_unique)]

    @model_validator(mode="after")
    def _check_distinct_groups(self) -> Self:
        _check_unique(self.paper + self.extra)
        return self


class SvmSettings(SettingsSection):
    solver: Literal["ovr", "crammer_singer"]
    balance: Annotated[float, Field(ge=0, le=1)]
    c: Annotated[list[PositiveFloat], Field(min_length=1)]


def _check_count_source(source: str) -> str:
    kind, _, path = source.partition(":")
    if path:
        return f"{check_known_name(kind, ('text', 'ngrams'))}:{_resolve_existing_path(Path(path))}"
    return check_known_name(source, ("web1t", "nltk", "infinigram", "text:PATH", "ngrams:PATH"))


Ratios = Annotated[list[PositiveFloat], Field(min_length=1)]


class InfiniGramSettings(SettingsSection):
    url: Annotated[str, Field(pattern="^https?://")]
    index: str
    queries_per_second: PositiveFloat
    timeout_seconds: PositiveFloat
    attempts: Annotated[PositiveInt, Field(le=100)]
    backoff_seconds: PositiveFloat


class CountSettings(SettingsSection):
    heads: Annotated[str, AfterValidator(_check_count_source)]
    phrases: Annotated[str, AfterValidator(_check_count_source)]
    infinigram: InfiniGramSettings


class GridSettings(SettingsSection):
    class_order: Annotated[list[Literal["rare_first", "frequent_first"]], Field(min_length=1)]
    negation: Annotated[list[bool], Field(min_length=1)]
    simplification: Ratios
    min_coverage: Annotated[list[PositiveInt], Field(min_length=1)]


class LearnerSettings(SettingsSection):
    name: Literal["ripper", "wittgenstein"]
    loss_ratio: PositiveFloat
    grid: GridSettings
    unique_loss_ratios: Ratios
    starts: PositiveInt


class UryupinaSettings(SettingsSection):
    groups: Annotated[
        list[Annotated[str, validate_module_name("features/uryupina")]], Field(min_length=1)
    ]
    genre: str
    counts: CountSettings
    learner: LearnerSettings
    untuned: list[Name]
    curve: Ratios


def _resolve_encoder(encoder: str) -> str:
    """A model records where its encoder is, and may be used from another directory."""
    directory = Path(encoder).expanduser()
    return str(directory.resolve()) if directory.is_dir() else encoder


def _resolve_model(model: str) -> str | Path:
    return model if model in SHIPPED_MODELS else _resolve_existing_path(Path(model))


ModelChoice = Annotated[str | Path, AfterValidator(_resolve_model)]
Device = Annotated[str, Field(pattern=r"^(cpu|cuda(:\d+)?)$")]
Fraction = Annotated[float, Field(ge=0, lt=1)]
Share = Annotated[float, Field(ge=0, le=10)]


class ArchitectureSettings(SettingsSection):
    encoder: Annotated[str, AfterValidator(_resolve_encoder)]
    layers: PositiveInt
    frozen_layers: NonNegativeInt
    window_size: Annotated[int, Field(ge=32, le=320)]
    context_size: NonNegativeInt
    linker_width: Annotated[int, Field(ge=1, le=4)]

    @model_validator(mode="after")
    def _check_frozen_layers(self) -> Self:
        if self.frozen_layers >= self.layers:
            raise ValueError("frozen_layers must be less than layers")
        return self


class ScheduleSettings(SettingsSection):
    rank: PositiveInt | None
    epochs: PositiveInt
    batch_words: PositiveInt
    learning_rate: PositiveFloat
    encoder_rate_factor: PositiveFloat
    dropout: Fraction
    head_dropout: Fraction | None
    token_dropout: Fraction
    label_smoothing: Fraction
    generated_share: Share
    fiction_share: Share
    seed: NonNegativeInt
    device: Device


class TrainingSettings(ArchitectureSettings, ScheduleSettings):
    pass


class TuningSettings(ScheduleSettings):
    replay_share: Share


class TeacherLabelSettings(SettingsSection):
    source: ExistingPath | None
    teacher: ModelChoice | None
    other_teachers: list[ModelChoice]
    shards: Annotated[int, Field(ge=1, le=10_000)]
    device: Device


class NeuralSettings(SettingsSection):
    model: ModelChoice | None
    encoder: ExistingPath | None
    generated_documents: NonNegativeInt
    fiction: ExistingPath | None
    training: TrainingSettings
    teacher: TrainingSettings
    unlabelled: TeacherLabelSettings
    student: TrainingSettings
    tuning: TuningSettings


class CollectionSettings(SettingsSection):
    source: ResolvedPath | None
    name: Name | None
    shards: Annotated[int, Field(ge=1, le=10_000)]
    overwrite: bool
    format: Annotated[str, validate_name(list_input_formats())] | None
    encoding: Annotated[str, AfterValidator(check_encoding)]
    speakers: list[str]
    tiers: list[str]
    sheets: list[str]
    columns: dict[Annotated[str, validate_name(COLUMN_ROLES)], str]
    merge_files: bool | None
    check_language: bool


class EvaluationSettings(SettingsSection):
    resamples: Annotated[PositiveInt, Field(le=100_000)]
    alpha: Annotated[float, Field(gt=0, lt=1)]


class Settings(SettingsSection):
    corpus: Name
    train_on: Name | None
    data_dir: ExistingPath | None
    corpora: dict[Name, CorpusSettings]
    syntax: Literal["gold", "auto"]
    knowledge: KnowledgeSettings
    rules: list[Annotated[str, AfterValidator(lambda name: check_known_name(name, RULES))]]
    features: FeatureSettings
    svm: SvmSettings
    uryupina: UryupinaSettings
    neural: NeuralSettings
    collection: CollectionSettings
    evaluation: EvaluationSettings
    name: Name | None

    @model_validator(mode="after")
    def _check_corpora(self) -> Self:
        for corpus in filter(None, (self.corpus, self.train_on)):
            check_known_name(corpus, self.corpora)
        for name, declared in self.corpora.items():
            if not declared.folder and name not in ("sample", "gum"):
                raise ValueError(f"corpora.{name}.folder is required")
        return self


def load_settings(overrides: dict[str, Any], local_path: Path = Path("config.yaml")) -> Settings:
    """Merge the defaults, the file `local_path` if it exists, and `overrides`, in that order."""
    values = read_config_file(WORKFLOW_DIRECTORY / "config.yaml")
    for layer in (read_config_file(local_path) if local_path.exists() else {}, overrides):
        values = merge_settings(values, layer)
    try:
        return Settings.model_validate(values)
    except ValidationError as error:
        messages = [
            f"{'.'.join(map(str, detail['loc'])) or 'settings'}: "
            + detail["msg"].removeprefix("Value error, ")
            for detail in error.errors()
        ]
        raise GivennessError("\n".join(messages)) from None
