from pathlib import Path

from givenness.annotator.collection.layout import inherit_permissions
from givenness.annotator.collection.shard_labelling import label_shard
from givenness.annotator.labelling import load_predictor
from givenness.workflow.job import start_job

start_job(snakemake)
params, texts_path = snakemake.params, Path(snakemake.input.texts)
inherit_permissions(texts_path.parent)
predictor = load_predictor(params.model, params.encoder, snakemake.threads)
label_shard(texts_path, params.options, predictor, *map(Path, snakemake.output))
