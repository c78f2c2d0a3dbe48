"""Compare the shares of a label across documents, speakers, roles or groups."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Collection
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.commands._inputs import ErrorLog, add_input_arguments, find_input_files
from givenness.commands._labelling import add_model_arguments, label_files
from givenness.commands._outputs import add_output_arguments, open_command_output
from givenness.commands._process import configure_process
from givenness.commands._selection import add_selection_arguments
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError, InputError
from givenness.terminal import print_message

if TYPE_CHECKING:
    import pandas as pd

    from givenness.analysis.mention_table import MentionTable
    from givenness.analysis.profile.counts import GroupCounts

SHARE_FORMATS = {"share": ".1%", "low": ".1%", "high": ".1%"}
DIFFERENCE_FORMATS = dict.fromkeys(["difference", "low", "high"], "+.1%")
DIFFERENCE_FORMATS |= {"df": ".1f", "p": ".2g", "p_holm": ".2g"}
MAX_PRINTED_DIFFERENCES = 60


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--by",
        action="append",
        metavar="COLUMN",
        help="document (the default), speaker, role or any column; repeat it to cross columns",
    )
    add(
        "--task",
        default="type",
        metavar="COLUMN",
        help="type (the default), subtype, infstat, infstat_class, discourse_new or any column",
    )
    add_selection_arguments(parser)
    add(
        "--cluster",
        action="append",
        metavar="COLUMN",
        help="the independent unit, for intervals and tests; default: document; repeatable",
    )
    add(
        "--labels",
        choices=["predicted", "given"],
        default="predicted",
        help="`given` counts the labels that CoNLL-U files already have",
    )
    add_output_arguments(parser)
    add("--tests", type=Path, metavar="PATH", help="a table for the tests; default: standard error")
    add("--plot", type=Path, metavar="PATH", help="a .png, .svg or .pdf to draw")
    add_input_arguments(parser)
    add_model_arguments(parser)


def run_command(options: Namespace) -> int:
    configure_process()
    from givenness.analysis.filters import find_levels, parse_condition
    from givenness.analysis.profile.counts import count_labels
    from givenness.analysis.profile.shares import compute_shares
    from givenness.analysis.selection import select_mentions
    from givenness.analysis.table_output import (
        choose_table_format,
        format_aligned,
        write_frame_table,
    )
    from givenness.annotator.output_files import check_output_paths
    from givenness.terminal import write_lines

    by, task, cluster_by = _resolve_columns(options)
    conditions = list(map(parse_condition, options.where))
    files, errors = find_input_files(options, [".parquet"]), ErrorLog()
    metadata_paths = {path.resolve() for path in options.metadata}  # They may lie among the texts.
    files = [file for file in files if file.path.resolve() not in metadata_paths]
    input_paths = [*(file.path for file in files), *options.metadata]
    check_output_paths(
        [options.output, options.tests, options.plot], input_paths, options.overwrite
    )
    output_format, tests_format = map(choose_table_format, [options.output, options.tests])
    if options.plot:
        from givenness.analysis.profile.plot import get_plot_format, write_plot

        plot_format = get_plot_format(options.plot)

    columns = [*by, task, *cluster_by]
    table = _read_inputs(files, {*columns, *(c.column for c in conditions)}, options, errors)
    if errors.error_count and table.mentions.empty:
        return errors.exit_status
    metadata_files = [InputFile(path, options.encoding) for path in options.metadata]
    mentions = select_mentions(table, columns, conditions, metadata_files)
    level_order = {
        c.column: find_levels(mentions[c.column], c) for c in conditions if c.operator == "="
    }
    counts = count_labels(mentions, by, task, cluster_by, level_order)
    shares = compute_shares(counts)

    with open_command_output(options.output, input_paths, errors, options.overwrite) as stream:
        if stream.isatty():
            lines = format_aligned(_rename_doc(shares), SHARE_FORMATS)
            write_lines((f"{line}\n" for line in lines), stream)
        else:
            write_frame_table(_rename_doc(shares).round(4), stream, output_format)
    if options.plot:
        with open_command_output(options.plot, input_paths, errors, options.overwrite) as stream:
            write_plot(shares, stream, plot_format)
    if options.tests:
        from givenness.analysis.profile.differences import compute_differences

        with open_command_output(options.tests, input_paths, errors, options.overwrite) as stream:
            write_frame_table(_rename_doc(compute_differences(counts)), stream, tests_format)
    else:
        _print_differences(counts)
    return errors.exit_status


def _resolve_columns(options: Namespace) -> tuple[list[str], str, list[str]]:
    """Return the column names of `--by`, `--task` and `--cluster`."""
    from givenness.analysis.mention_table import resolve_column_name
    from givenness.analysis.profile.differences import DIFFERENCE_COLUMNS
    from givenness.analysis.profile.shares import SHARE_COLUMNS

    by, cluster_by = (
        list(
            dict.fromkeys(
                resolve_column_name(n) for name in names or ["doc"] for n in name.split(",")
            )
        )
        for names in (options.by, options.cluster)
    )
    task = resolve_column_name(options.task)
    if task in by:
        raise GivennessError(f"'{task}' is both --by and --task; give another --task")
    for name in {*by, task} & {*SHARE_COLUMNS, *DIFFERENCE_COLUMNS}:
        raise GivennessError(f"the output has its own column '{name}'; rename it in the input")
    return by, task, cluster_by


def _read_inputs(
    files: list[InputFile], columns: Collection[str], options: Namespace, errors: ErrorLog
) -> MentionTable:
    """Read the files that hold labels, and label the others."""
    from givenness.analysis.mention_sources import (
        convert_results,
        is_annotate_output,
        read_mention_table,
    )
    from givenness.analysis.mention_table import concatenate_tables

    tables, unlabelled_files = [], []
    for file in files:
        try:
            if options.labels == "given" or is_annotate_output(file):
                tables.append(read_mention_table(file, columns))
            else:
                unlabelled_files.append(file)
        except InputError as error:
            errors.report_error(error)
    if unlabelled_files:
        tables.append(convert_results(label_files(unlabelled_files, options, errors), columns))
    return concatenate_tables(tables)


def _print_differences(counts: GroupCounts) -> None:
    from givenness.analysis.profile.differences import TooManyContrastsError, compute_differences
    from givenness.analysis.table_output import format_aligned

    try:
        differences = compute_differences(counts)
    except TooManyContrastsError as error:
        print_message(error)
        return
    if len(differences) > MAX_PRINTED_DIFFERENCES:
        print_message(f"give --tests PATH for the {len(differences)} tests of differences")
    elif len(differences):
        lines = format_aligned(_rename_doc(differences), DIFFERENCE_FORMATS)
        print("", *lines, sep="\n", file=sys.stderr)
    elif counts.by != ["doc"] and len(counts.documents) > 1:
        print_message("no difference is tested: each group needs two or more clusters (documents)")


def _rename_doc(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns={"doc": "document"})
