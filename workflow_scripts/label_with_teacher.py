from pathlib import Path

from givenness.neural.training.examples import write_examples
from givenness.neural.training.teacher_examples import build_teacher_examples
from givenness.neural.training.teacher_scorer import load_teacher_scorer, read_shard
from givenness.workflow.job import start_job

start_job(snakemake)
params = snakemake.params
scorer = load_teacher_scorer(list(map(Path, snakemake.input.teachers)), params.untracked_device)
documents = read_shard(params.source, int(snakemake.wildcards.part_index), params.shard_count)
write_examples(Path(snakemake.output.examples), build_teacher_examples(scorer, documents))
