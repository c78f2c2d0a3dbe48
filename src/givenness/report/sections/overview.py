"""The main systems on each task, and the tests between them."""

from collections.abc import Iterator

from givenness.evaluation.uryupina.comparisons import SCORED_LABELS
from givenness.report.blocks import Block, Cell, Column, Paragraph, Plot, Row, Table, build_columns
from givenness.report.figures import draw_accuracy_plot
from givenness.report.report_context import COREFS, ReportContext, build_test_columns

VIEW_TITLES = {"main": "", "model": " on the model-labelled dialogues"}
CLASS_TITLES = {"discourse_new": "discourse-new", "unique": "not unique"}


def build_blocks(context: ReportContext) -> Iterator[Block]:
    if context.tasks:
        if context.split == "test":
            title = "Accuracy of each system, with its interval"
            yield Plot("accuracy", title, draw_accuracy_plot(context))
        yield Paragraph(
            "`chains_only` calls a mention given if it has an antecedent, and new otherwise: read "
            "every result against it. `svm:paper` has the paper's feature groups, `svm` adds ours, "
            "and `svm:auto_syntax` is `svm` on spaCy's parse. The chains are the sieve's (auto), "
            "the neural model's, or the corpus's (gold). `neural` is the annotator's model: it was "
            "trained beforehand, uses no syntax, and predicts its own chains."
        )
    for task in (*context.tasks, *SCORED_LABELS):
        where = {"task": task, "protocol": context.split}
        for view in context.metrics.list_distinct("view", "scores", "accuracy", **where):
            yield _build_score_table(context, task, view)
            yield _build_comparison_table(context, task, view)


def _build_score_table(context: ReportContext, task: str, view: str) -> Table:
    columns: list[Column | str] = [
        "System",
        "Chains",
        *build_columns(["Accuracy", "Macro F"], ["Score", "Low", "High"]),
    ]
    columns += ["Three-way", *build_columns([CLASS_TITLES.get(task, "")], "PRF"), "Dev accuracy"]
    rows: list[Row] = []
    for coref in COREFS:
        for system in context.list_systems(task, coref, view):
            run = task, system, coref
            row: Row = [system, coref]
            for name in ("accuracy", "macro_f"):
                row.append(context.get_score(name, *run, view=view))
                for end in ("low", "high"):
                    bound = context.get_score(f"{name}_{end}", *run, view=view)
                    row.append(Cell(bound, style="muted"))
            row.append(context.get_score("three_way", *run, view=view))
            row += context.get_class_scores(*run, SCORED_LABELS.get(task, ""), view=view)
            on_dev = context.get_score("accuracy", *run, view=view, protocol="dev")
            rows.append([*row, "" if context.split == "dev" else on_dev])
    title = f"`{task}`{VIEW_TITLES.get(view, '')}, on {context.split}"
    return Table(_build_name("scores", task, view), title, columns, rows)


def _build_comparison_table(context: ReportContext, task: str, view: str) -> Table:
    rows: list[Row] = []
    for experiment in ("rivals", "chains"):
        where = {"task": task, "protocol": context.split, "view": view}
        for row in context.metrics.select(experiment, "difference", **where):
            run = {"system": row.system, "coref": row.coref, "against": row.against}
            baseline = f"{row.against}, {row.coref if experiment == 'rivals' else 'auto'}"
            cells = context.build_test_cells(experiment, **where, **run)
            rows.append([f"{row.system}, {row.coref}", baseline, *cells])
    return Table(
        _build_name("differences", task, view),
        f"Differences in accuracy on `{task}`{VIEW_TITLES.get(view, '')}",
        ["System, chains", "Baseline, chains", *build_test_columns()],
        rows,
        "A significant difference is bold.",
        is_collapsed=True,
    )


def _build_name(prefix: str, task: str, view: str) -> str:
    return f"{prefix}_{task}" + f"_{view}" * (view != "main")
