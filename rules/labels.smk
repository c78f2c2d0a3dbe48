from givenness.labels.gum import STANDOFF_DIRECTORY


rule extract_gold_labels:
    """The labels of each task: those of the corpus and, on GUM, derived and model-labelled ones."""
    input:
        documents=f"{SHARD}/documents.parquet",
        annotations=f"{SHARD}/annotations.parquet",
    output:
        labels=f"{SHARD}/labels.parquet",
    log:
        "results/{corpus}/logs/extract_gold_labels.{shard}.log",
    benchmark:
        "results/{corpus}/benchmarks/extract_gold_labels.{shard}.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=600, minutes=5),
    params:
        basis=lambda wildcards: settings.corpora[wildcards.corpus].labels_by,
        standoff_files=lambda wildcards: (
            sorted(STANDOFF_DIRECTORY.glob("*.tsv")) if plan.is_gum(wildcards.corpus) else []
        ),
    script:
        "../workflow_scripts/extract_gold_labels.py"
