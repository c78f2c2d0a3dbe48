"""The tables of Rahman and Ng (2012), beside the published figures."""

from collections.abc import Iterator
from itertools import product

from givenness.evaluation.comparisons import ABLATIONS, TABLE_3_SYSTEMS
from givenness.report.blocks import (
    Block,
    Cell,
    Column,
    Paragraph,
    Row,
    Table,
    build_columns,
    format_number,
)
from givenness.report.papers import rahman_ng as paper
from givenness.report.report_context import COREFS, ReportContext, build_test_columns
from givenness.tasks import LABELS

PAPER_COREFS = ("gold", "auto")
ABLATION_TABLES = {
    "svm:paper_no_": ("4", "Table 4: each of the paper's feature groups left out"),
    "svm:no_": ("4_extended", "Table 4, with our groups added"),
    "svm:only_": ("5", "Table 5: each feature group alone"),
    "rules:": ("6", "Table 6: the rules without a source of knowledge"),
}


def build_blocks(context: ReportContext) -> Iterator[Block]:
    task = "subtype" if "subtype" in context.tasks else next(iter(context.tasks), "")
    if "rules" not in context.list_systems(task):
        return
    caveat = " Corpus and labels differ here, so they are context, not a comparison."
    yield Paragraph(
        "The paper's figures, in italics, come from Switchboard dialogues with Nissim's labels."
        + caveat * (context.run.corpus_format != "nxt")
    )
    findings = [finding.build_cells() for finding in paper.check_findings(context)]
    columns = ["The paper finds", "Here", "On test", "In the paper"]
    note = "A gain holds if it is significant, however much smaller it is than the paper's."
    yield Table("rahman_ng_findings", "Which findings hold here", columns, findings, note)
    yield _build_table_3(context, task)
    yield from (_build_ablation_table(context, task, prefix) for prefix in ABLATION_TABLES)
    if context.metrics.select("types", "difference"):
        yield _build_table_7(context)
    yield _build_rule_table(context, task)
    trials = context.metrics.select("tuning", "accuracy")
    rows: list[Row] = [[trial.task, trial.coref, trial.label, trial.value] for trial in trials]
    columns = ["Task", "Chains", "C", "Accuracy in tuning"]
    yield Table("svm_tuning", "The choice of C", columns, rows, is_collapsed=True)


def _build_table_3(context: ReportContext, task: str) -> Table:
    runs = list(product(TABLE_3_SYSTEMS, PAPER_COREFS))
    rows = []
    for label in ("", *LABELS[task]):
        if task != "subtype":
            published: tuple[float | str, ...] = ("",) * len(runs)
        elif label:
            published = paper.SUBTYPE_FIGURES[label][1:]
        else:
            published = paper.ACCURACY["rules"] + paper.ACCURACY["svm:paper"]
        row = [Cell(label or "Accuracy")]
        for (system, coref), figure in zip(runs, published, strict=True):
            precision, recall, f_score = context.get_class_scores(task, system, coref, label)
            score = f_score if label else context.get_score("accuracy", task, system, coref)
            where = {"task": task, "system": system, "coref": coref, "label": label}
            row += [Cell(precision), Cell(recall)] if label else [Cell(), Cell()]
            row += [_mark_best(context, score, where), Cell(figure, style="paper")]
        rows.append(row)
    groups = [f"{system}, {coref} chains" for system, coref in runs]
    return Table(
        "rahman_ng_table_3",
        f"Table 3: the rules against the paper's SVM, on `{task}`",
        ["Label", *build_columns(groups, [*"PRF", "Paper"])],
        rows,
        "Bold marks the best F or accuracy of a row, and any that a paired t-test cannot tell from "
        "it. A dagger marks those that join them after Holm's correction.",
    )


def _mark_best(context: ReportContext, score: float, where: dict[str, str]) -> Cell:
    p, p_holm = (
        context.metrics.get_value("best", name, protocol="test", **where)
        for name in ("p", "p_holm")
    )
    tooltip = f"p {format_number(p, 'p')}, Holm {format_number(p_holm, 'p')}"
    if p_holm < context.run.alpha:
        return Cell(score, tooltip=tooltip)
    return Cell(score, style="dagger" if p < context.run.alpha else "bold", tooltip=tooltip)


def _build_ablation_table(context: ReportContext, task: str, prefix: str) -> Table:
    (experiment, baseline), (suffix, title) = ABLATIONS[prefix], ABLATION_TABLES[prefix]
    variants = context.metrics.list_distinct("system", experiment, "difference", task=task)
    rows = []
    for system in [baseline, *variants] if variants else []:
        row = [Cell(system)]
        is_published = task == "subtype" and system in paper.ACCURACY
        published: tuple[float | str, ...] = paper.ACCURACY[system] if is_published else ("", "")
        for index, coref in enumerate(PAPER_COREFS):
            row.append(Cell(context.get_score("accuracy", task, system, coref)))
            tests = context.build_test_cells(experiment, task=task, system=system, coref=coref)
            row += [Cell()] * len(tests) if system == baseline else tests
            row.append(Cell(published[index], style="paper"))
        rows.append(row)
    columns: list[Column | str] = ["System"]
    for group in (f"{coref} chains" for coref in PAPER_COREFS):
        columns += [Column("Accuracy", group), *build_test_columns(group), Column("Paper", group)]
    return Table(f"rahman_ng_table_{suffix}", f"{title}, on `{task}`", columns, rows)


def _build_table_7(context: ReportContext) -> Table:
    runs = [("svm:lexico_syntactic", "auto")]
    runs += [(system, coref) for coref in ("auto", "gold") for system in ("svm:paper", "svm")]
    rows: list[Row] = []
    for system, coref in runs:
        published: tuple[float | str, ...] = paper.TYPE_FIGURES.get(
            system if coref == "auto" else "", ("",) * 4
        )
        row: Row = [system, coref]
        for label, figure in zip(LABELS["type"], published, strict=False):
            row += [*context.get_class_scores("type", system, coref, label)]
            row.append(Cell(figure, style="paper"))
        row += [context.get_score("accuracy", "type", system, coref)]
        row.append(Cell(published[-1], style="paper"))
        rows.append(
            row + context.build_test_cells("types", task="type", coref=coref, against=system)
        )
    return Table(
        "rahman_ng_table_7",
        "Table 7: three types",
        [
            "System",
            "Chains",
            *build_columns(LABELS["type"], [*"PRF", "Paper"]),
            *build_columns(["Accuracy"], ["Here", "Paper"]),
            *build_test_columns("Lexico-syntactic minus this"),
        ],
        rows,
        "The lexico-syntactic system is a reconstruction: Nissim's seven features, unigrams, and "
        "productions around the phrase in place of a tree kernel. The paper's F of 87.2 for `new` "
        "is as printed; its recall and precision give 77.2.",
    )


def _build_rule_table(context: ReportContext, task: str) -> Table:
    rows: list[Row] = [
        [
            rule,
            *(
                context.metrics.get_value(
                    "rules", name, task=task, coref=coref, protocol="test", label=rule
                )
                for coref, name in product(COREFS, ("coverage", "precision"))
            ),
        ]
        for rule in context.run.rules
    ]
    groups = [f"{coref} chains" for coref in COREFS]
    return Table(
        "rules",
        "Each rule on test",
        ["Rule", *build_columns(groups, ["Coverage", "Precision"])],
        rows,
        f"Coverage is the share of mentions that the rule decides. Precision is on `{task}`.",
    )
