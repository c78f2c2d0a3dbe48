"""The gold labels: their distribution, their basis, and the agreement of their views."""

from collections.abc import Iterator

from givenness.report.blocks import Block, Cell, Column, Paragraph, Row, Table, build_columns
from givenness.report.papers.rahman_ng import SUBTYPE_FIGURES
from givenness.report.report_context import ReportContext
from givenness.tasks import LABELS

SPLITS = ("train", "dev", "test")
SYSTEMS = ("chains_only", "rules", "svm", "neural")


def build_blocks(context: ReportContext) -> Iterator[Block]:
    for task in context.tasks:
        if task != "type":
            yield _build_distribution_table(context, task)
    if "subtype" in context.tasks:
        if context.run.corpus_format == "gum":
            yield _describe_gum_subtypes(context)
        yield _build_basis_table(context)
    if context.metrics.select("agreement", "agreement"):
        yield _build_agreement_table(context)
    yield _build_consistency_table(context)


def _build_distribution_table(context: ReportContext, task: str) -> Table:
    rows = []
    for label in (*LABELS[task], ""):
        row = [Cell(label or "Total")]
        for split in SPLITS:
            count, percent = (
                context.metrics.get_value(
                    "distribution", name, task=task, protocol=split, label=label
                )
                for name in ("count", "percent")
            )
            row += [Cell(count, "count"), Cell(percent if label else "", style="muted")]
        published = SUBTYPE_FIGURES[label][0] if task == "subtype" and label else ""
        rows.append([*row, Cell(published, style="paper")])
    columns: list[Column | str] = [
        "Label",
        *build_columns(SPLITS, ["Mentions", "%"]),
        Column("%", "Paper's test"),
    ]
    title = f"Distribution of `{task}`" + " (Rahman and Ng's Table 1)" * (task == "subtype")
    return Table(f"distribution_{task}", title, columns, rows)


def _describe_gum_subtypes(context: ReportContext) -> Paragraph:
    where = {"task": "subtype", "protocol": "test", "label": "med/set"}
    set_share = context.metrics.get_value("distribution", "percent", **where)
    return Paragraph(
        "GUM's subtypes are derived from its annotation. No human layer marks `old/generic`, "
        "`old/ident_generic`, `med/bound` or `med/func_value`: these come from heuristics or, for "
        "“you” and “they” in train, are model-labelled. Labels with the basis `syntax` follow from "
        "gold syntax or a word list, which the SVM also reads. A derived label that agrees with a "
        "similar rule proves nothing. With GUM's set and comparison links and partitives, "
        f"`med/set` is {set_share:.1f}% of test, against {SUBTYPE_FIGURES['med/set'][0]}% in the "
        "paper. What GUM leaves unmarked counts as `new`."
    )


def _build_basis_table(context: ReportContext) -> Table:
    systems = (*SYSTEMS, "svm:auto_syntax")
    rows: list[Row] = []
    scores = [("Recall", "recall", label) for label in LABELS["subtype"]]
    scores += [("Overall", "accuracy", ""), ("Overall", "macro_f", "")]
    for group, metric, label in scores:
        for subset in context.list_subsets("subtype", "basis:"):
            where = {"subset": subset, "label": label}
            if (support := context.get_support("subtype", **where)).value:
                values = (context.get_score(metric, "subtype", name, **where) for name in systems)
                title = label or {"accuracy": "Accuracy", "macro_f": "Macro F"}[metric]
                rows.append([group, title, subset.removeprefix("basis:"), support, *values])
    return Table(
        "subtype_by_basis",
        "Subtypes by the basis of their gold label",
        ["Score", "Subtype", "Basis", "Mentions", *systems],
        rows,
        "On test, with automatic chains.",
        has_row_groups=True,
    )


def _build_agreement_table(context: ReportContext) -> Table:
    def get_value(metric: str, split: str, label: str = "") -> float:
        where = {"task": "subtype", "protocol": split, "label": label}
        return context.metrics.get_value("agreement", metric, **where)

    rows: list[Row] = [[label] for label in LABELS["subtype"]]
    totals = []
    for split in SPLITS[1:]:
        for row, label in zip(rows, LABELS["subtype"], strict=True):
            row.append(Cell(get_value("support", split, label), "count"))
            row += [get_value(metric, split, label) for metric in ("precision", "recall", "f")]
        if get_value("support", split) > 0:
            agreement, kappa = get_value("agreement", split), get_value("kappa", split)
            totals.append(f"{agreement:.1f}% on {split} (κ {kappa:.2f})")
    return Table(
        "subtype_agreement",
        "Derived against model-labelled subtypes",
        ["Subtype", *build_columns(SPLITS[1:], ["Mentions", *"PRF"])],
        rows,
        "A language model labelled the dialogues by the guidelines, without sight of the derived "
        "labels. The derivation was improved on dev, and the scores are its own. The two agree on "
        f"{' and '.join(totals)}.",
    )


def _build_consistency_table(context: ReportContext) -> Table:
    rows: list[Row] = []
    for row in context.metrics.select("self_consistency", "kappa"):
        support, agreement = (
            context.metrics.get_value("self_consistency", name, task=row.task)
            for name in ("support", "agreement")
        )
        rows.append([row.task, Cell(support, "count"), agreement, Cell(row.value, "decimal")])
    return Table(
        "self_consistency",
        "Self-consistency of the model labels",
        ["Task", "Mentions", "Agreement", "κ"],
        rows,
        "The same model labelled a part again without sight of its first pass. This is not "
        "agreement between people.",
    )
