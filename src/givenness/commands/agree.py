"""Compare two annotations of the same texts."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from givenness.commands._arguments import parse_positive_integer
from givenness.commands._process import configure_process
from givenness.corpora.input_file import InputFile
from givenness.errors import GivennessError
from givenness.files import walk_directory
from givenness.terminal import escape_control_characters, print_message


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("first", type=Path, metavar="A", help="a label table, CoNLL-U, or a directory of these")
    add("second", type=Path, metavar="B", help="the same texts, by another person or the model")
    add("--task", action="append", metavar="TASK", help="repeatable; default: all that both have")
    add("--all-rows", action="store_true", help="also count rows that are not marked `checked`")
    add(
        "--show",
        type=parse_positive_integer,
        default=20,
        metavar="N",
        help="the number of disagreements to print; default: 20",
    )
    add("-o", "--output", type=Path, metavar="PATH", help="a .csv, .tsv or .xlsx for the scores")
    add("--disagreements", type=Path, metavar="PATH", help="a table for all the disagreements")
    add("--overwrite", action="store_true", help="replace an output that may hold corrections")


def run_command(options: Namespace) -> int:
    configure_process()
    from givenness.analysis.filters import format_values
    from givenness.analysis.mention_sources import read_mention_table
    from givenness.analysis.mention_table import TASK_LABELS, concatenate_tables
    from givenness.analysis.review.agreement import (
        COMPARED_COLUMNS,
        compare_labels,
        list_disagreements,
        select_reviewed_rows,
    )
    from givenness.analysis.review.alignment import align_mentions
    from givenness.analysis.review.report import build_score_table, format_report
    from givenness.analysis.review.scope import find_scope, restrict_to_scope
    from givenness.analysis.table_output import choose_table_format, write_frame_table
    from givenness.annotator.output_files import check_output_paths, open_output
    from givenness.terminal import write_lines

    for task in set(options.task or ()) - set(TASK_LABELS):
        raise GivennessError(f"--task must be one of {', '.join(TASK_LABELS)}, got '{task}'")
    files = [_find_label_files(path) for path in (options.first, options.second)]
    outputs = [options.output, options.disagreements]
    check_output_paths(outputs, [file.path for side in files for file in side], options.overwrite)
    output_formats = list(map(choose_table_format, outputs))
    tables = [
        concatenate_tables([read_mention_table(file, COMPARED_COLUMNS) for file in side])
        for side in files
    ]
    reviewed_tables = select_reviewed_rows(tables, options.all_rows)
    aligned, scope = align_mentions(*reviewed_tables), find_scope(reviewed_tables)
    for name, table in zip("AB", tables, strict=True):
        if unpaired := table.document_ids - set(aligned.documents):
            print_message(f"only {name} has these documents: {format_values(unpaired)}")
    tasks = list(dict.fromkeys(options.task or TASK_LABELS))
    agreements = [agreement for task in tasks if (agreement := compare_labels(aligned, task))]
    if not agreements and (options.task or not aligned.complete_documents):
        raise GivennessError(f"no compared span has a label for {', '.join(tasks)} in both A and B")
    agreements = restrict_to_scope(agreements, scope, keeps_all_tasks=bool(options.task))
    scores = build_score_table(aligned, agreements, scope)
    disagreements = list_disagreements(aligned, tasks, [table.documents for table in tables])
    for path, frame, format_name in zip(
        outputs, [scores, disagreements], output_formats, strict=True
    ):
        if path:
            with open_output(path) as stream:
                write_frame_table(frame, stream, format_name)
    report = format_report(aligned, agreements, scope, scores, disagreements, options.show)
    with open_output(None) as stream:
        write_lines((f"{escape_control_characters(line)}\n" for line in report), stream)
    return 0


def _find_label_files(path: Path) -> list[InputFile]:
    from givenness.analysis.mention_sources import LABELLED_SUFFIXES

    if not path.is_dir():
        return [InputFile(path)]
    files = [InputFile(file) for file in walk_directory(path)]
    for file in files:
        if file.suffix not in LABELLED_SUFFIXES:
            print_message(f"{file.path}: not read; expected {', '.join(LABELLED_SUFFIXES)}")
    return [file for file in files if file.suffix in LABELLED_SUFFIXES]
