"""Draw the rows of a label table to check."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from givenness.commands._arguments import parse_positive_integer
from givenness.commands._outputs import add_output_arguments
from givenness.commands._process import configure_process
from givenness.commands._selection import add_selection_arguments
from givenness.errors import GivennessError, InputError


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("table", type=Path, metavar="TABLE", help="a .csv, .tsv or .xlsx from `annotate`")
    add("-n", "--size", type=parse_positive_integer, default=100, metavar="N", help="default: 100")
    add(
        "--least-confident",
        nargs="?",
        const="type",
        metavar="TASK",
        help="take the least probable labels of TASK (default: type), instead of random rows",
    )
    add("--blind", action="store_true", help="empty all labels, chains and probabilities")
    add("--seed", type=parse_positive_integer, default=1, metavar="N", help="default: 1")
    add_selection_arguments(parser)
    add_output_arguments(parser)


def run_command(options: Namespace) -> int:
    configure_process()
    from givenness.analysis.filters import parse_condition
    from givenness.analysis.mention_sources import convert_label_table
    from givenness.analysis.review.sampling import (
        CONFIDENCE_TASKS,
        build_sample_rows,
        draw_sample,
    )
    from givenness.analysis.selection import select_mentions
    from givenness.analysis.table_output import choose_table_format
    from givenness.annotator.output_files import check_output_paths, open_output
    from givenness.corpora.formats.label_table import is_label_table, read_label_table
    from givenness.corpora.formats.spreadsheet import write_table
    from givenness.corpora.input_file import InputFile
    from givenness.terminal import print_message

    task = options.least_confident
    if task not in (None, *CONFIDENCE_TASKS):
        tasks = ", ".join(CONFIDENCE_TASKS)
        raise GivennessError(f"--least-confident must be one of {tasks}, got '{task}'")
    conditions = list(map(parse_condition, options.where))
    check_output_paths([options.output], [options.table, *options.metadata], options.overwrite)
    format_name = choose_table_format(options.output)
    file = InputFile(options.table)
    if not is_label_table(file, file.read_opening()):
        cause = "expected a label table; write one with `givenness annotate … -o labels.csv`"
        raise InputError(file.origin, None, cause)
    table = read_label_table(file)
    columns = [f"p_{task}", *(condition.column for condition in conditions)]
    mention_table = convert_label_table(table, columns)
    mentions = select_mentions(
        mention_table, [], conditions, list(map(InputFile, options.metadata))
    )
    if mention_table.requires_marks and not options.blind:
        mentions = mentions[mentions["checked"] != "true"]
    if mentions.empty:
        raise InputError(file.origin, None, "no selected mention is left to check")
    sample = draw_sample(mentions, options.size, options.seed, task)
    rows = build_sample_rows(table, sample, options.blind)
    with open_output(options.output, copied_inputs=[options.table]) as stream:
        write_table(next(rows), rows, stream, format_name)
    print_message(
        f"drew {len(sample):,} of {len(mentions):,} mentions, as the first rows; "
        "review each, and put x under `checked`"
    )
    return 0
