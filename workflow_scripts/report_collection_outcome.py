from pathlib import Path

from givenness.annotator.collection.faults import report_outcome
from givenness.workflow.job import start_job

start_job(snakemake)
report_outcome(Path(snakemake.input.errors), Path(snakemake.input.skipped))
