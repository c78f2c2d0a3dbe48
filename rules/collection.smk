from givenness.annotator.collection import layout
from givenness.corpora.input.detection import list_reader_modules
from givenness.workflow.collection import (
    PARSING_OPTIONS,
    READING_OPTIONS,
    compute_parser_digest,
    compute_source_fingerprint,
    get_collection_name,
    get_input_options,
    list_shard_files,
)

COLLECTION_NAME = get_collection_name(settings.collection)
COLLECTION_DIRECTORY = Path("results", "collections", COLLECTION_NAME)
COLLECTION = "results/collections/{collection}"
COLLECTION_SHARDS = f"{COLLECTION}/{layout.SHARDS_DIRECTORY_NAME}"


wildcard_constraints:
    collection=re.escape(COLLECTION_NAME),
    part=r"\d{4}",


rule collection:
    """Labels the documents of `collection.source`, and writes results/collections/NAME/."""

    # It has no output, so that it fails on every run while a document does.
    input:
        errors=COLLECTION_DIRECTORY / "faults.tsv",
        skipped=COLLECTION_DIRECTORY / "passed_over.txt",
        tables=[COLLECTION_DIRECTORY / "mentions", COLLECTION_DIRECTORY / "documents"],
    log:
        COLLECTION_DIRECTORY / "logs/report_collection_outcome.log",
    retries: 0
    localrule: True
    conda:
        ENV
    resources:
        **request_resources(mem_mb=300, minutes=5),
    script:
        "../workflow_scripts/report_collection_outcome.py"


checkpoint split_collection:
    """Partitions the documents. The shards are not outputs, or any change would relabel them all."""
    input:
        ENCODER_RECORD.format(use="labelling"),
    output:
        names=f"{COLLECTION_SHARDS}/{layout.NAMES_FILENAME}",
        errors=f"{COLLECTION_SHARDS}/{layout.ERRORS_FILENAME}",
        skipped=f"{COLLECTION_SHARDS}/{layout.SKIPPED_FILENAME}",
    log:
        f"{COLLECTION}/logs/split_collection.log",
    benchmark:
        f"{COLLECTION}/benchmarks/split_collection.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=600, minutes=120),
    params:
        reader_code=lambda wildcards: compute_module_digest(*list_reader_modules()),
        options=get_input_options(settings.collection, READING_OPTIONS),
        shard_count=settings.collection.shards,
        fingerprint=lambda wildcards: compute_source_fingerprint(
            settings.collection.source, COLLECTION_DIRECTORY
        ),
        untracked_source=settings.collection.source,
        untracked_overwrite=settings.collection.overwrite,
    script:
        "../workflow_scripts/split_collection.py"


rule label_shard:
    """Labels one shard of a collection with the neural model."""
    input:
        texts=f"{COLLECTION_SHARDS}/{{part}}/{layout.TEXTS_FILENAME}",
    output:
        mentions=f"{COLLECTION_SHARDS}/{{part}}/mentions.parquet",
        documents=f"{COLLECTION_SHARDS}/{{part}}/documents.parquet",
    log:
        f"{COLLECTION_SHARDS}/{{part}}/log.txt",
    benchmark:
        f"{COLLECTION_SHARDS}/{{part}}/benchmark.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=1500, minutes=120),
    params:
        parser_code=lambda wildcards: compute_parser_digest(),
        options=get_input_options(settings.collection, PARSING_OPTIONS),
        model=NEURAL_MODEL,
        encoder=settings.neural.encoder,
    script:
        "../workflow_scripts/label_shard.py"


rule merge_collection:
    """Publishes the tables of mentions and documents, and the lists of errors and skipped files."""
    input:
        mentions=lambda wildcards: list_shard_files(
            checkpoints.split_collection.get(**wildcards), "mentions.parquet"
        ),
        documents=lambda wildcards: list_shard_files(
            checkpoints.split_collection.get(**wildcards), "documents.parquet"
        ),
        locations=lambda wildcards: list_shard_files(
            checkpoints.split_collection.get(**wildcards), layout.LOCATIONS_FILENAME
        ),
        errors=rules.split_collection.output.errors,
        skipped=rules.split_collection.output.skipped,
    output:
        mentions=directory(f"{COLLECTION}/mentions"),
        documents=directory(f"{COLLECTION}/documents"),
        errors=f"{COLLECTION}/faults.tsv",
        skipped=f"{COLLECTION}/passed_over.txt",
    log:
        f"{COLLECTION}/logs/merge_collection.log",
    localrule: True
    conda:
        ENV
    resources:
        **request_resources(mem_mb=300, minutes=10),
    script:
        "../workflow_scripts/merge_collection.py"
