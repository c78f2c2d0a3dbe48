from pathlib import Path

from givenness.neural.training.examples import write_examples
from givenness.neural.training.teacher_examples import build_teacher_examples, read_shard
from givenness.neural.training.teacher_scorer import load_teacher_scorer
from givenness.workflow.job import start_job

start_job(snakemake)
params = snakemake.params
scorer = load_teacher_scorer(Path(snakemake.input.teacher), params.untracked_device)
documents = read_shard(params.source, int(snakemake.wildcards.part_index), params.shard_count)
write_examples(Path(snakemake.output.examples), build_teacher_examples(scorer, documents))
