from dataclasses import replace

from givenness.corpora.input.detection import list_corpus_modules


rule read_corpus:
    """Reads a shard of files into a table of documents and a separate table of annotations."""
    input:
        lambda wildcards: plan.list_corpus_downloads(wildcards.corpus),
    output:
        documents=f"{SHARD}/documents.parquet",
        annotations=f"{SHARD}/annotations.parquet",
    log:
        "results/{corpus}/logs/read_corpus.{shard}.log",
    benchmark:
        "results/{corpus}/benchmarks/read_corpus.{shard}.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=600, minutes=5),
    params:
        reader=lambda wildcards: compute_module_digest(
            *list_corpus_modules(settings.corpora[wildcards.corpus].format)
        ),
        files=lambda wildcards: plan.list_shard_files(wildcards.corpus, wildcards.shard),
        default_ids=lambda wildcards: plan.list_default_ids(wildcards.corpus, wildcards.shard),
        layout=lambda wildcards: replace(plan.get_catalog(wildcards.corpus), folder=""),
        untracked_catalog=lambda wildcards: plan.get_catalog(wildcards.corpus),
    script:
        "../workflow_scripts/read_corpus.py"
