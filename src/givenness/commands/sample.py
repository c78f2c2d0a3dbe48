"""Draw mentions to check, as a table or as a page for a browser."""

from argparse import ArgumentParser, Namespace

from givenness.commands._arguments import parse_positive_integer
from givenness.commands._inputs import ErrorLog
from givenness.commands._outputs import add_output_arguments, open_command_output
from givenness.commands._process import configure_process
from givenness.commands._selection import (
    add_selection_arguments,
    find_mention_files,
    has_labels,
    read_mentions,
)
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError
from givenness.terminal import print_message

PAGE_SUFFIXES = (".html", ".htm")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-n", "--size", type=parse_positive_integer, default=100, metavar="N", help="default: 100")
    add(
        "--task",
        metavar="TASK",
        help="the label to check: type (the default), subtype, infstat, discourse_new and so on",
    )
    add(
        "--least-confident",
        nargs="?",
        const="",
        metavar="TASK",
        help="take the least probable labels of TASK (default: --task), instead of random rows",
    )
    add("--blind", action="store_true", help="empty all labels, chains and probabilities")
    add("--seed", type=parse_positive_integer, default=1, metavar="N", help="default: 1")
    add_output_arguments(parser)
    add_selection_arguments(parser)


def run_command(options: Namespace) -> int:
    configure_process()
    from givenness.analysis.filters import parse_condition
    from givenness.analysis.review.sampling import build_sample_table, draw_sample, write_sample
    from givenness.analysis.selection import select_mentions
    from givenness.analysis.table_output import choose_table_format
    from givenness.annotator.output_files import check_output_paths

    task = _resolve_task(options.task or options.least_confident or "type")
    confidence_task = None
    if options.least_confident is not None:
        confidence_task = _resolve_task(options.least_confident or task)
    conditions = list(map(parse_condition, options.where))
    files, errors = find_mention_files(options, options.metadata), ErrorLog()
    input_paths = [*(file.path for file in files), *options.metadata]
    check_output_paths([options.output], input_paths, options.overwrite)
    is_page = options.output and options.output.suffix.lower() in PAGE_SUFFIXES
    format_name = "html" if is_page else choose_table_format(options.output)
    table = read_mentions(files, None, options, errors)
    if errors.error_count:  # A sample of the other inputs would stand for the wrong mentions.
        return errors.exit_status
    metadata_files = [InputFile(path, options.encoding) for path in options.metadata]
    selection = select_mentions(table, [], conditions, metadata_files)
    sample = draw_sample(selection, options.size, options.seed, confidence_task, options.blind)
    rows = build_sample_table(table, sample, task)
    copied_paths = [file.path for file in files if has_labels(file, options)]
    with open_command_output(
        options.output, input_paths, errors, options.overwrite, copied_paths
    ) as stream:
        if is_page:
            from givenness.analysis.review.checking_page import write_page

            write_page(rows, table.documents, task, f"{options.output.stem}.csv", stream)
            instruction = f"open {options.output} in a browser to check their `{task}`"
        else:
            write_sample(rows, stream, format_name)
            instruction = f"they are the first rows: check `{task}`, and put x under `checked`"
    design = sample.design
    print_message(f"drew {design.size:,} of {design.population_size:,} mentions; {instruction}")
    return 0


def _resolve_task(name: str) -> str:
    from givenness.analysis.mention_table import TASK_LABELS

    if name not in TASK_LABELS:
        tasks = ", ".join(TASK_LABELS)
        raise GivennessError(f"--task and --least-confident must be one of {tasks}, got '{name}'")
    return "infstat" if name == "infstat_class" else name  # Tables have no cell for the class.
