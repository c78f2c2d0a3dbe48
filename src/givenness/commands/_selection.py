"""The options with which `profile` and `sample` read and select mentions."""

from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.commands._inputs import ErrorLog, add_input_arguments, find_input_files
from givenness.commands._labelling import add_model_arguments, label_files
from givenness.corpora.input_file import InputFile
from givenness.errors import InputError

if TYPE_CHECKING:
    from givenness.analysis.mention_table import MentionTable


def add_selection_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--where",
        action="append",
        default=[],
        metavar="CONDITION",
        help="such as person=3, role=subject,object, form!=pronoun or 'turn>2'; repeatable",
    )
    add(
        "--metadata",
        type=Path,
        action="append",
        default=[],
        metavar="TABLE",
        help="more columns, keyed by `doc`, `speaker` or both; repeatable",
    )
    add(
        "--labels",
        choices=["predicted", "given"],
        default="predicted",
        help="`given` uses the labels that CoNLL-U files already have",
    )
    add_input_arguments(parser)
    add_model_arguments(parser)


def find_mention_files(options: Namespace, other_inputs: Sequence[Path]) -> list[InputFile]:
    """Return the input files without `other_inputs`, which may lie among the texts."""
    other_paths = {path.resolve() for path in other_inputs}
    other_paths -= {path.resolve() for path in options.files}
    files = find_input_files(options, [".parquet"])
    return [file for file in files if file.path.resolve() not in other_paths]


def has_labels(file: InputFile, options: Namespace) -> bool:
    """Return whether to use the labels in `file`, and not to label its text."""
    from givenness.analysis.mention_sources import is_annotate_output

    return options.labels == "given" or is_annotate_output(file)


def read_mentions(
    files: list[InputFile], columns: Collection[str] | None, options: Namespace, errors: ErrorLog
) -> MentionTable:
    """Read the files that hold labels, and label the others. `columns` of None means all."""
    from givenness.analysis.mention_sources import (
        convert_results,
        read_mention_table,
    )
    from givenness.analysis.mention_table import concatenate_tables

    tables, unlabelled_files = [], []
    for file in files:
        try:
            if has_labels(file, options):
                tables.append(read_mention_table(file, columns))
            else:
                unlabelled_files.append(file)
        except InputError as error:
            errors.report_error(error)
    if unlabelled_files:
        tables.append(convert_results(label_files(unlabelled_files, options, errors), columns))
    return concatenate_tables(tables)
