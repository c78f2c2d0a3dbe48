from pathlib import Path

from givenness.annotator.collection.sharding import split_collection
from givenness.workflow.job import start_job

start_job(snakemake)
params = snakemake.params
split_collection(
    params.untracked_source,
    params.options,
    params.shard_count,
    Path(snakemake.output.names).parents[1],
    params.untracked_overwrite,
)
