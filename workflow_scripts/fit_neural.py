from pathlib import Path

from givenness.neural.model_file import write_model
from givenness.neural.training.examples import ExampleTable
from givenness.neural.training.hyperparameters import Architecture, select_fields
from givenness.neural.training.stages import (
    create_training_model,
    train_on_gold,
)
from givenness.workflow.job import start_job
from givenness.workflow.training_job import open_training_run

start_job(snakemake)
inputs = snakemake.input
with open_training_run(snakemake, "gold", Path(__file__)) as run:
    trainable = create_training_model(
        select_fields(Architecture, snakemake.params.settings), run.config.seed
    )
    model = train_on_gold(trainable, run, ExampleTable([inputs.train]), ExampleTable([inputs.dev]))
    write_model(Path(snakemake.output.model), model)
