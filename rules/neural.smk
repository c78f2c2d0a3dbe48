from givenness.corpora.input.detection import list_reader_modules
from givenness.files import PACKAGE_DIRECTORY
from givenness.neural.shipped_models import resolve_model_path
from givenness.workflow.neural import (
    SECTION_BY_MODEL,
    count_gpus,
    get_encoder_source,
    get_unlabelled_source,
)

NEURAL_MODEL = resolve_model_path(settings.neural.model)
NEURAL_MENTIONS = f"{RESULTS}/systems/neural_mentions.parquet"
NEURAL_PREDICTIONS = [f"{RESULTS}/systems/neural.parquet"]
ENCODER_RECORD = f"{SHARED_DIRECTORY}/encoders/{{use}}.fetched"
TEACHER = (
    resolve_model_path(settings.neural.unlabelled.teacher)
    if settings.neural.unlabelled.teacher
    else f"{plan.results_directory}/neural/teacher.safetensors"
)
FICTION_EXAMPLES = [f"{RESULTS}/neural/examples/fiction.parquet"] if settings.neural.fiction else []
TEACHER_EXAMPLES = [
    f"{plan.results_directory}/neural/examples/teacher-{index}.parquet"
    for index in range(settings.neural.unlabelled.shards)
]


rule train_neural:
    """Trains a model for `annotate --model`, and writes neural/model.safetensors."""
    input:
        f"{plan.results_directory}/neural/model.safetensors",


rule train_teacher:
    """Trains a model on a large encoder, and writes neural/teacher.safetensors."""
    input:
        f"{plan.results_directory}/neural/teacher.safetensors",


rule label_unlabelled:
    """Labels `neural.unlabelled.source` with the teacher, and writes neural/examples/."""
    input:
        TEACHER_EXAMPLES,


rule train_student:
    """Distils and tunes a small model, and writes neural/student.safetensors."""
    input:
        f"{plan.results_directory}/neural/student.safetensors",


rule fetch_encoder:
    """Downloads a pretrained encoder. It runs on the submitting host."""
    output:
        touch(ENCODER_RECORD),
    log:
        f"{SHARED_DIRECTORY}/logs/fetch_encoder.{{use}}.log",
    benchmark:
        f"{SHARED_DIRECTORY}/benchmarks/fetch_encoder.{{use}}.tsv"
    localrule: True
    conda:
        ENV
    resources:
        **request_resources(mem_mb=500, minutes=30),
    params:
        source=lambda wildcards: get_encoder_source(settings.neural, wildcards.use),
    script:
        "../workflow_scripts/fetch_encoder.py"


rule predict_neural_mentions:
    """Runs the neural model on the gold spans of dev and test."""
    input:
        ENCODER_RECORD.format(use="labelling"),
        documents=plan.list_shard_tables("documents", "dev", "test"),
    output:
        mentions=NEURAL_MENTIONS,
    log:
        f"{RESULTS}/logs/predict_neural_mentions.log",
    benchmark:
        f"{RESULTS}/benchmarks/predict_neural_mentions.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=2500, minutes=10),
    params:
        model=NEURAL_MODEL,
        encoder=settings.neural.encoder,
    script:
        "../workflow_scripts/predict_neural_mentions.py"


rule predict_neural:
    """Writes the neural model's labels as predictions, beside the gold labels."""
    input:
        mentions=NEURAL_MENTIONS,
        labels=plan.list_shard_tables("labels", "dev", "test"),
    output:
        predictions=f"{RESULTS}/systems/neural.parquet",
    log:
        f"{RESULTS}/logs/predict_neural.log",
    benchmark:
        f"{RESULTS}/benchmarks/predict_neural.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=600, minutes=5),
    script:
        "../workflow_scripts/predict_neural.py"


rule build_examples:
    """Converts the train and dev splits to training examples."""
    input:
        documents=plan.list_shard_tables("parsed", "train", "dev"),
        annotations=plan.list_shard_tables("annotations", "train", "dev"),
        labels=plan.list_shard_tables("labels", "train", "dev"),
    output:
        train=f"{RESULTS}/neural/examples/train.parquet",
        dev=f"{RESULTS}/neural/examples/dev.parquet",
    log:
        f"{RESULTS}/logs/build_examples.log",
    benchmark:
        f"{RESULTS}/benchmarks/build_examples.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=1500, minutes=10),
    script:
        "../workflow_scripts/build_examples.py"


rule generate_examples:
    """Generates elementary English whose labels are known."""
    output:
        examples=f"{RESULTS}/neural/examples/generated.parquet",
    log:
        f"{RESULTS}/logs/generate_examples.log",
    benchmark:
        f"{RESULTS}/benchmarks/generate_examples.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=1000, minutes=10),
    params:
        document_count=settings.neural.generated_documents,
        templates=sorted(PACKAGE_DIRECTORY.glob("neural/training/generation/*/*.txt")),
    script:
        "../workflow_scripts/generate_examples.py"


rule build_fiction_examples:
    """Joins the chains of LitBank and PDNC with the spans that `neural.model` finds."""
    input:
        ENCODER_RECORD.format(use="labelling"),
    output:
        examples=f"{RESULTS}/neural/examples/fiction.parquet",
    log:
        f"{RESULTS}/logs/build_fiction_examples.log",
    benchmark:
        f"{RESULTS}/benchmarks/build_fiction_examples.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=2500, minutes=60),
    params:
        source=settings.neural.fiction,
        model=NEURAL_MODEL,
        encoder=settings.neural.encoder,
    script:
        "../workflow_scripts/build_fiction_examples.py"


rule fit_neural:
    """Fits a model on gold labels. If it is stopped, it resumes from its checkpoint."""
    input:
        lambda wildcards: ENCODER_RECORD.format(use=SECTION_BY_MODEL[wildcards.model]),
        train=rules.build_examples.output.train,
        dev=rules.build_examples.output.dev,
        generated=rules.generate_examples.output.examples,
        fiction=FICTION_EXAMPLES,
    output:
        model=f"{RESULTS}/neural/{{model,model|teacher}}.safetensors",
    log:
        f"{RESULTS}/logs/fit_neural.{{model}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/fit_neural.{{model}}.tsv"
    conda:
        TRAINING_ENV
    threads: 8
    resources:
        **request_resources(mem_mb=16000, minutes=720),
        gpu=lambda wildcards: count_gpus(
            getattr(settings.neural, SECTION_BY_MODEL[wildcards.model])
        ),
    params:
        settings=lambda wildcards: getattr(
            settings.neural, SECTION_BY_MODEL[wildcards.model]
        ).model_dump(),
    script:
        "../workflow_scripts/fit_neural.py"


rule label_with_teacher:
    """Labels one shard of the unlabelled text."""
    input:
        ENCODER_RECORD.format(use="unlabelled"),
        teachers=[TEACHER, *map(resolve_model_path, settings.neural.unlabelled.other_teachers)],
    output:
        examples=f"{RESULTS}/neural/examples/teacher-{{part_index,\\d+}}.parquet",
    log:
        f"{RESULTS}/logs/label_with_teacher.{{part_index}}.log",
    benchmark:
        f"{RESULTS}/benchmarks/label_with_teacher.{{part_index}}.tsv"
    conda:
        TRAINING_ENV if count_gpus(settings.neural.unlabelled) else ENV
    resources:
        **request_resources(mem_mb=8000, minutes=240),
        gpu=count_gpus(settings.neural.unlabelled),
    params:
        source=lambda wildcards: get_unlabelled_source(settings.neural),
        reader_code=lambda wildcards: compute_module_digest(*list_reader_modules()),
        shard_count=settings.neural.unlabelled.shards,
        untracked_device=settings.neural.unlabelled.device,
    script:
        "../workflow_scripts/label_with_teacher.py"


rule distil_student:
    """Fits the student on the teacher's labels. It resumes like `fit_neural`."""
    input:
        ENCODER_RECORD.format(use="student"),
        teachers=rules.label_with_teacher.input.teachers,
        examples=TEACHER_EXAMPLES,
        generated=rules.generate_examples.output.examples,
        fiction=FICTION_EXAMPLES,
    output:
        model=f"{RESULTS}/neural/distilled.safetensors",
    log:
        f"{RESULTS}/logs/distil_student.log",
    benchmark:
        f"{RESULTS}/benchmarks/distil_student.tsv"
    conda:
        TRAINING_ENV
    threads: 16
    resources:
        **request_resources(mem_mb=24000, minutes=1440),
        gpu=count_gpus(settings.neural.student),
    params:
        settings=settings.neural.student.model_dump(),
    script:
        "../workflow_scripts/distil_student.py"


rule tune_student:
    """Tunes the distilled student on gold labels. It resumes like `fit_neural`."""
    input:
        model=rules.distil_student.output.model,
        examples=TEACHER_EXAMPLES if settings.neural.tuning.replay_share else [],
        train=rules.build_examples.output.train,
        dev=rules.build_examples.output.dev,
        generated=rules.generate_examples.output.examples,
        fiction=FICTION_EXAMPLES,
    output:
        model=f"{RESULTS}/neural/student.safetensors",
    log:
        f"{RESULTS}/logs/tune_student.log",
    benchmark:
        f"{RESULTS}/benchmarks/tune_student.tsv"
    conda:
        TRAINING_ENV
    threads: 8
    resources:
        **request_resources(mem_mb=8000, minutes=240),
        gpu=count_gpus(settings.neural.tuning),
    params:
        settings=settings.neural.tuning.model_dump(),
    script:
        "../workflow_scripts/tune_student.py"
