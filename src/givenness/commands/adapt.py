"""Tune the model on corrected documents."""

import os
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path

from givenness.commands._arguments import parse_positive_integer
from givenness.commands._labelling import add_model_arguments
from givenness.corpora.document import Annotated
from givenness.corpora.input.detection import detect_format, load_reader
from givenness.corpora.input.loading import find_input_files
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError, InputError
from givenness.terminal import print_message

ANNOTATED_FORMATS = ("table", "conllu", "conll2012", "typed")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="label tables, CoNLL-U, or directories")
    add("-o", "--output", type=Path, metavar="PATH", required=True, help="the new model file")
    add("--overwrite", action="store_true", help="replace an existing model file")
    add(
        "--input-format", choices=ANNOTATED_FORMATS, help="default: from the content and the suffix"
    )
    add(
        "--folds",
        type=parse_positive_integer,
        default=3,
        metavar="N",
        help="of documents, for the scores before and after; 1 skips those; default: 3",
    )
    add("--epochs", type=parse_positive_integer, metavar="N", help="default: 2")
    add_model_arguments(parser)


def run_command(options: Namespace) -> int:
    from givenness.annotator.output_files import check_output_paths
    from givenness.corpora.input.options import InputOptions
    from givenness.neural.model_file import read_model, write_model
    from givenness.neural.shipped_models import resolve_model_path

    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise GivennessError("adapt requires PyTorch; install the extra: pip install '.[train]'")
    files, skipped = find_input_files(options.files, InputOptions(options.input_format))
    for path in skipped:
        print_message(f"{path}: not read; name the file itself, or give --input-format")
    model_path = resolve_model_path(options.model)
    check_output_paths(
        [options.output], [model_path, *(file.path for file in files)], overwrite=True
    )
    if options.output.exists() and not options.overwrite:
        raise GivennessError(f"{options.output} exists; write to another file, or give --overwrite")
    corpus, model = _read_corpus(files, options.input_format), read_model(model_path)

    from givenness.annotator.adaptation import adapt_model, format_scores

    threads = options.threads or os.process_cpu_count() or 1
    adaptation = adapt_model(
        model, corpus, options.encoder, options.folds, options.epochs, threads, print_message
    )
    write_model(options.output, adaptation.model)
    if adaptation.before:
        print(format_scores(adaptation))
    elif options.folds > 1:
        print_message("no scores: cross-validation requires checked labels in two documents")
    print_message(f"wrote {options.output}; use it with --model {options.output}")
    return 0


def _read_corpus(files: list[InputFile], requested_format: str | None) -> list[Annotated]:
    """A document that occurs twice would be on both sides of a fold, so it is refused."""
    from givenness.neural.provenance import fingerprint_document

    corpus = []
    origins: dict[str, Path | str] = {}
    for file in files:
        format_name = detect_format(file, requested_format)
        if format_name not in ANNOTATED_FORMATS:
            cause = "expected labels: a corrected table from `givenness annotate`, or CoNLL-U"
            raise InputError(file.origin, None, cause)
        for annotated in load_reader(format_name).read(file.path):
            if (fingerprint := fingerprint_document(annotated.document)) in origins:
                cause = f"the text of '{annotated.document.id}' is also in {origins[fingerprint]}"
                raise InputError(file.origin, None, cause)
            origins[fingerprint] = file.origin
            corpus.append(annotated)
    return corpus
