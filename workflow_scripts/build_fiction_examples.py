from pathlib import Path

from givenness.neural.predictor import Predictor
from givenness.neural.training.chain_examples import build_chain_examples
from givenness.neural.training.examples import write_examples
from givenness.neural.training.fiction import read_training_texts
from givenness.workflow.job import start_job

start_job(snakemake)
params = snakemake.params
scorer = Predictor(params.model, params.encoder, threads=1).scorer
examples = build_chain_examples(scorer, read_training_texts(params.source))
write_examples(Path(snakemake.output.examples), examples)
