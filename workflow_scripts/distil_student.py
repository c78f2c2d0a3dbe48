from pathlib import Path

from givenness.neural.model_file import read_model, write_model
from givenness.neural.training.examples import ExampleTable
from givenness.neural.training.hyperparameters import Architecture, select_fields
from givenness.neural.training.stages import create_training_model, distil_model
from givenness.workflow.job import start_job
from givenness.workflow.training_job import open_training_run

start_job(snakemake)
inputs = snakemake.input
with open_training_run(snakemake, "distillation", Path(__file__)) as run:
    student = create_training_model(
        select_fields(Architecture, snakemake.params.settings), run.config.seed
    )
    teacher = read_model(Path(inputs.teacher))
    model = distil_model(student, run, ExampleTable(inputs.examples), teacher)
    write_model(Path(snakemake.output.model), model)
