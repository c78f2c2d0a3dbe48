from pathlib import Path

from givenness.evaluation.comparisons import list_comparisons, run_comparisons
from givenness.evaluation.metric import Metric
from givenness.evaluation.saved_runs import compare_with_saved_runs, read_saved_runs
from givenness.evaluation.scores import score_run
from givenness.evaluation.svm_models import describe_trials, list_strongest_features
from givenness.evaluation.system_runs import MENTION_COLUMNS, PREDICTION_COLUMNS, EvaluationSet
from givenness.evaluation.uryupina.comparisons import list_uryupina_comparisons
from givenness.tables import read_frame, write_rows
from givenness.workflow.job import start_job

start_job(snakemake)
inputs, evaluation = snakemake.input, snakemake.params.evaluation
evaluation_set = EvaluationSet(
    read_frame(inputs.labels), read_frame(inputs.phrases, MENTION_COLUMNS)
)
runs = {}
for path in inputs.predictions:
    runs |= evaluation_set.build_runs(read_frame(path, PREDICTION_COLUMNS))
saved_runs = read_saved_runs(inputs.saved_runs)
metrics = [
    *(metric for run in runs.values() for metric in score_run(run, **evaluation)),
    *run_comparisons([*list_comparisons(runs), *list_uryupina_comparisons(runs)]),
    *compare_with_saved_runs(runs, saved_runs, evaluation_set, **evaluation),
    *describe_trials(inputs.svm_trials),
    *list_strongest_features(Path(inputs.svm_models)),
]
write_rows(snakemake.output.metrics, Metric, metrics)
