from pathlib import Path

from givenness.evaluation.uryupina.stored_classifiers import (
    fit_comparison_classifiers,
    fit_main_classifiers,
)
from givenness.models.dataset import load_dataset
from givenness.models.storage import Provenance
from givenness.models.uryupina.model import RipperModel, save_ripper
from givenness.models.uryupina.tuning import LearnerConfig
from givenness.workflow.digests import compute_code_digest
from givenness.workflow.job import start_job

start_job(snakemake)
params, wildcards = snakemake.params, snakemake.wildcards
table = load_dataset(snakemake.input.features, snakemake.input.labels)
learner = LearnerConfig(**params.learner)
if wildcards.ripper == "ripper":
    classifiers = fit_main_classifiers(table, params.groups, learner, params.loss_ratios)
else:
    classifiers = fit_comparison_classifiers(table, params.groups, learner, params.genre)
provenance = Provenance.create(
    wildcards.training_corpus,
    table.doc.tolist(),
    {"groups": params.groups, "counts": params.count_sources, "learner": params.learner},
    compute_code_digest(Path(__file__)),
)
save_ripper(snakemake.output.model, RipperModel(classifiers, provenance))
