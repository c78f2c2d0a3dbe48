"""The model options that subcommands share, and the labelling of their input files."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from givenness.annotator.labelling import label_texts, load_predictor
from givenness.commands._arguments import parse_positive_integer
from givenness.commands._inputs import ErrorLog, read_texts
from givenness.corpora.input_file import InputFile
from givenness.corpora.labelled_text import LabelledText
from givenness.neural.shipped_models import DEFAULT_MODEL, SHIPPED_MODELS


def add_model_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("model").add_argument
    add(
        "--model",
        metavar="|".join([*SHIPPED_MODELS, "PATH"]),
        help=f"a shipped model, or a file that you trained; default: {DEFAULT_MODEL}",
    )
    add("--encoder", type=Path, metavar="DIR", help="the pretrained encoder, instead of a download")
    add("--threads", type=parse_positive_integer, metavar="N", help="default: every usable core")


def label_files(
    files: list[InputFile], options: Namespace, errors: ErrorLog
) -> Iterator[LabelledText]:
    """Label the readable documents of `files`. If there is none, the model is not loaded."""
    texts = read_texts(files, options, errors)
    if (first_text := next(texts, None)) is None:
        return
    predictor = load_predictor(options.model, options.encoder, options.threads)
    results = label_texts(chain([first_text], texts), predictor, options.mentions == "given")
    if sys.stderr.isatty() and (options.output or not sys.stdout.isatty()):
        from tqdm import tqdm

        results = tqdm(results, unit=" documents", delay=2, leave=False)
    yield from results
