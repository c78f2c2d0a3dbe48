from pathlib import Path

from givenness.neural.model_file import read_model, write_model
from givenness.neural.training.examples import ExampleTable
from givenness.neural.training.stages import load_training_model, train_on_gold
from givenness.workflow.job import start_job
from givenness.workflow.training_job import open_training_run

start_job(snakemake)
inputs = snakemake.input
with open_training_run(snakemake, "tuning", Path(__file__)) as run:
    student = load_training_model(read_model(Path(inputs.model)))
    train, dev = ExampleTable([inputs.train]), ExampleTable([inputs.dev])
    replay = ExampleTable(inputs.examples if run.config.replay_share else [])
    model = train_on_gold(student, run, train, dev, replay)
    write_model(Path(snakemake.output.model), model)
