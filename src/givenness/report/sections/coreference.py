"""Chains, bridging links, and information status as a filter for the sieve."""

from collections.abc import Iterator
from functools import partial

from givenness.evaluation.chains import METRIC_TITLES
from givenness.report.blocks import Block, Cell, Column, Row, Table, build_columns
from givenness.report.report_context import ReportContext

FILTER_SUBSETS = {"gold_spans": "gold spans", "ontogum": "OntoGUM with predicted mentions"}
BRIDGING_CRITERIA = {
    "anaphor": "Anaphor",
    "anchor": "Anaphor and anchor's entity",
    "type": "Anaphor and link type",
}
SCORES = ("precision", "recall", "f")


def build_blocks(context: ReportContext) -> Iterator[Block]:
    yield _build_chain_table(context)
    yield _build_bridging_table(context)
    for subset in FILTER_SUBSETS:
        yield _build_filter_table(context, subset)


def _build_chain_table(context: ReportContext) -> Table:
    rows: list[Row] = []
    for row in context.metrics.select("coreference", "f", label="CoNLL"):
        get_value = partial(
            context.metrics.get_value, "coreference", system=row.system, protocol=row.protocol
        )
        scores = [
            get_value(name, label=title) for title in METRIC_TITLES.values() for name in SCORES
        ]
        difference, p = (get_value(name, label="CoNLL") for name in ("difference", "p"))
        tests = _build_difference_cells(context, difference, p)
        rows.append([row.protocol, row.system, *scores, row.value, *tests])
    columns: list[Column | str] = [
        "Split",
        "System",
        *build_columns(METRIC_TITLES.values(), "PRF"),
        *build_columns(["CoNLL"], ["F", "Minus the sieve's", "p"]),
    ]
    note = "On gold spans, without singletons. The sieve's are the automatic chains."
    return Table("coreference", "Chains", columns, rows, note)


def _build_bridging_table(context: ReportContext) -> Table:
    rows: list[Row] = []
    for row in context.metrics.select("bridging", "support"):
        where = {"system": row.system, "protocol": row.protocol, "label": row.label}
        scores = [context.metrics.get_value("bridging", name, **where) for name in SCORES]
        criterion = BRIDGING_CRITERIA[row.label]
        rows.append([row.protocol, row.system, criterion, Cell(row.value, "count"), *scores])
    columns = ["Split", "System", "Must match", "Gold links", *"PRF"]
    note = "On gold spans. Any mention of the gold anchor's entity is a correct anchor."
    return Table("bridging", "Bridging", columns, rows, note)


def _build_filter_table(context: ReportContext, subset: str) -> Table:
    rows: list[Row] = []
    for row in context.metrics.select("prefilter", "conll", subset=subset):
        get_value = partial(
            context.metrics.get_value, "prefilter", system=row.system, subset=subset
        )
        name = row.system.replace(":loss_", ", loss ratio ").replace("_filter", " filter")
        if row.system == "neural":
            name += f", probability ≥ {get_value('threshold'):g}"
        rows.append(
            [
                name,
                *map(get_value, SCORES[:2]),
                row.value,
                *_build_difference_cells(context, get_value("difference"), get_value("p")),
                Cell(get_value("pairs_compared"), "count"),
                *(Cell(get_value(f"{part}_seconds"), "decimal") for part in ("sieve", "filter")),
            ]
        )
    note = (
        "On test. The sieve seeks no antecedent for a mention that the filter calls discourse-new. "
        "The neural threshold is chosen on dev. RIPPER's time includes its "
        "features."
    )
    if subset == "ontogum":
        note += (
            " RIPPER is fitted on OntoGUM dev. The sieve and the neural model follow GUM's scheme, "
            "so only RIPPER learns to block links that OntoNotes does not make, such as those to "
            "predicates."
        )
    columns: list[Column | str] = [
        "Filter",
        *build_columns(["Discourse-new"], "PR"),
        *build_columns(["CoNLL"], ["F", "Difference", "p"]),
        "Pairs compared",
        *build_columns(["CPU seconds"], ["Sieve", "Filter"]),
    ]
    title = f"Does status help coreference? A pre-filter on {FILTER_SUBSETS[subset]}"
    return Table(f"prefilter_{subset}", title, columns, rows, note)


def _build_difference_cells(context: ReportContext, difference: float, p: float) -> list[Cell]:
    return [Cell(difference, "signed", "bold" if p < context.run.alpha else ""), Cell(p, "p")]
