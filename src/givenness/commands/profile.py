"""Compare the shares of a label, or a mean, across documents, speakers, roles or groups."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.commands._inputs import ErrorLog
from givenness.commands._outputs import add_output_arguments, open_command_output
from givenness.commands._process import configure_process
from givenness.commands._selection import add_selection_arguments, find_mention_files, read_mentions
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError
from givenness.terminal import print_message

if TYPE_CHECKING:
    import pandas as pd

    from givenness.analysis.profile.error_correction import Correction
    from givenness.analysis.profile.grouping import Profile
    from givenness.analysis.profile.study import Study

ESTIMATE_COLUMNS = ("uncorrected", "share", "mean", "difference", "low", "high")
TEST_FORMATS = {"df": ".1f", "p": ".2g", "p_holm": ".2g"}
MAX_PRINTED_DIFFERENCES = 60


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--by",
        action="append",
        metavar="COLUMN",
        help="document (the default), speaker, role or any column; repeat it to cross columns",
    )
    add_outcome = parser.add_mutually_exclusive_group().add_argument
    add_outcome(
        "--task",
        metavar="COLUMN",
        help="type (the default), subtype, infstat, infstat_class, discourse_new or any column",
    )
    add_outcome("--mean", metavar="COLUMN", help="average a numeric column, such as word_count")
    add(
        "--checked",
        type=Path,
        metavar="TABLE",
        help="a checked random sample, with which to correct the shares for the model's errors",
    )
    add(
        "--cluster",
        action="append",
        metavar="COLUMN",
        help="the independent unit; default: document, or speaker for groups of speakers",
    )
    add_output_arguments(parser)
    add("--tests", type=Path, metavar="PATH", help="a table for the tests; default: standard error")
    add("--plot", type=Path, metavar="PATH", help="a .png, .svg or .pdf to draw")
    add_selection_arguments(parser)


def run_command(options: Namespace) -> int:
    configure_process()
    from givenness.analysis.profile.differences import build_difference_table
    from givenness.analysis.profile.estimates import build_estimate_table
    from givenness.analysis.table_output import (
        choose_table_format,
        format_aligned,
        write_frame_table,
    )
    from givenness.annotator.output_files import check_output_paths
    from givenness.terminal import write_lines

    study = _parse_study(options)
    other_inputs = [*options.metadata, *filter(None, [options.checked])]
    files, errors = find_mention_files(options, other_inputs), ErrorLog()
    input_paths = [*(file.path for file in files), *other_inputs]
    check_output_paths(
        [options.output, options.tests, options.plot], input_paths, options.overwrite
    )
    output_format, tests_format = map(choose_table_format, [options.output, options.tests])
    if options.plot:
        from givenness.analysis.profile.plot import get_plot_format, write_plot

        plot_format = get_plot_format(options.plot)

    if not (result := _read_profile(files, study, options, errors)):
        return errors.exit_status
    estimates = build_estimate_table(*result)
    with open_command_output(options.output, input_paths, errors, options.overwrite) as stream:
        if stream.isatty():
            formats = dict.fromkeys(ESTIMATE_COLUMNS, ".2f" if study.is_mean else ".1%")
            lines = format_aligned(_rename_doc(estimates), formats)
            write_lines((f"{line}\n" for line in lines), stream)
        else:
            write_frame_table(_rename_doc(estimates).round(4), stream, output_format)
    if options.plot:
        with open_command_output(options.plot, input_paths, errors, options.overwrite) as stream:
            write_plot(estimates, list(study.by), study.column, stream, plot_format)
    if options.tests:
        with open_command_output(options.tests, input_paths, errors, options.overwrite) as stream:
            write_frame_table(_rename_doc(build_difference_table(*result)), stream, tests_format)
    else:
        _print_differences(*result)
    return errors.exit_status


def _parse_study(options: Namespace) -> Study:
    """Resolve the options that name columns. `cluster_by` is empty unless it is given."""
    from givenness.analysis.mention_table import TASK_LABELS, resolve_column_name
    from givenness.analysis.profile.differences import DIFFERENCE_COLUMNS
    from givenness.analysis.profile.estimates import CORRECTED_COLUMNS, MEAN_COLUMNS
    from givenness.analysis.profile.study import Study

    by, cluster_by = (
        list(dict.fromkeys(resolve_column_name(n) for name in names for n in name.split(",")))
        for names in (options.by or ["doc"], options.cluster or [])
    )
    column = resolve_column_name(options.mean or options.task or "type")
    if column in by:
        option = "--mean" if options.mean else "--task"
        raise GivennessError(f"'{column}' is both --by and {option}; give another {option}")
    for name in {*by, column} & {*CORRECTED_COLUMNS, *MEAN_COLUMNS, *DIFFERENCE_COLUMNS}:
        raise GivennessError(f"the output has its own column '{name}'; rename it in the input")
    if options.checked and (options.mean or column not in TASK_LABELS):
        raise GivennessError(f"--checked needs a --task of {', '.join(TASK_LABELS)}")
    return Study(by, column, cluster_by, bool(options.mean))


def _read_profile(
    files: list[InputFile], study: Study, options: Namespace, errors: ErrorLog
) -> tuple[Profile, Correction | None] | None:
    """Return None if no input was readable."""
    from givenness.analysis.filters import parse_condition
    from givenness.analysis.profile.class_probabilities import PROBABILITY_COLUMNS
    from givenness.analysis.profile.error_correction import MIN_SAMPLE_SIZE
    from givenness.analysis.profile.study import build_profile
    from givenness.analysis.review.checked_sample import join_checked_labels, read_checked_sample
    from givenness.analysis.selection import select_mentions

    conditions = list(map(parse_condition, options.where))
    columns = [*study.by, study.column, *study.cluster_by]
    optional_columns = [condition.column for condition in conditions]
    if sample := options.checked and read_checked_sample(InputFile(options.checked), study.column):
        columns += [condition.column for condition in sample.design.conditions]
        optional_columns += PROBABILITY_COLUMNS
    table = read_mentions(files, {*columns, *optional_columns}, options, errors)
    if errors.error_count and table.mentions.empty:
        return None
    metadata_files = [InputFile(path, options.encoding) for path in options.metadata]
    selection = select_mentions(table, columns, conditions, metadata_files)
    if not study.cluster_by:
        study = study._replace(cluster_by=selection.choose_cluster_columns(study.by))
        if study.cluster_by != ["doc"]:
            print_message("the groups are of speakers, so the speaker is the unit; see --cluster")
    checked_labels = join_checked_labels(sample, selection) if sample else None
    profile, correction = build_profile(selection, study, checked_labels)
    if correction and (count := len(profile.totals) - len(correction.totals)):
        print_message(
            f"{count:,} of {len(profile.totals):,} groups have under {MIN_SAMPLE_SIZE} checked "
            "mentions, and so no corrected share"
        )
    return profile, correction


def _print_differences(profile: Profile, correction: Correction | None) -> None:
    from givenness.analysis.profile.differences import (
        TooManyContrastsError,
        build_difference_table,
    )
    from givenness.analysis.table_output import format_aligned

    try:
        differences = build_difference_table(profile, correction)
    except TooManyContrastsError as error:
        print_message(error)
        return
    if len(differences) > MAX_PRINTED_DIFFERENCES:
        print_message(f"give --tests PATH for the {len(differences)} tests of differences")
    elif len(differences):
        formats = dict.fromkeys(ESTIMATE_COLUMNS, "+.1%" if profile.labels else "+.2f")
        lines = format_aligned(_rename_doc(differences), formats | TEST_FORMATS)
        print("", *lines, sep="\n", file=sys.stderr)
    elif profile.grouping.by != ["doc"] and len((correction or profile).totals) > 1:
        print_message("no difference is tested: each group needs two or more units of --cluster")


def _rename_doc(table: pd.DataFrame) -> pd.DataFrame:
    return table.rename(columns={"doc": "document"})
