from givenness.neural.pretrained import locate_encoder
from givenness.workflow.job import start_job

start_job(snakemake)
locate_encoder(**snakemake.params.source)
