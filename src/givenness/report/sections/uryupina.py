"""The experiments of Uryupina (2003): her findings, our learner, and the learned rules."""

from collections.abc import Iterator

from givenness.models.uryupina.classifier import IF_NOT_UNIQUE, IF_UNIQUE
from givenness.report.blocks import Block, Cell, Paragraph, Plot, Row, Table
from givenness.report.figures import CurvePoint, draw_precision_recall_plot
from givenness.report.papers import uryupina as paper
from givenness.report.papers.uryupina import Setting
from givenness.report.report_context import ReportContext
from givenness.report.sections.uryupina_scores import build_score_tables

STAGE_TITLES = {
    "discourse_new": "Discourse-new",
    "unique": "±unique",
    IF_UNIQUE: "Discourse-new among uniques",
    IF_NOT_UNIQUE: "Discourse-new among non-uniques",
}
TRAINING_SETS = {"leave_one_out": "the leave-one-out documents", "train": "all of train"}


def build_blocks(context: ReportContext) -> Iterator[Block]:
    settings = paper.list_settings(context)
    if settings:
        yield from _introduce(context)
    for row in context.metrics.select("uryupina_skipped", "skipped"):
        yield Paragraph(f"Skipped {row.label}.", is_warning=True)
    decisive = paper.select_decisive_settings(settings)
    findings: list[Row] = [
        [setting.title, *finding.build_cells()]
        for setting in decisive
        for finding in paper.check_findings(setting)
    ]
    columns = ["Setting", "The paper finds", "Here", "Change", "In the paper"]
    yield Table(
        "uryupina_findings", "Which findings hold here", columns, findings, has_row_groups=True
    )
    answers: list[Row] = [
        [setting.title, *finding.build_cells("yes", "no clear gain")]
        for setting in decisive
        for finding in paper.answer_open_questions(setting)
    ]
    columns = ["Setting", "Question", "Here", "Change", "In the paper"]
    title = "The paper's open questions"
    yield Table("uryupina_open_questions", title, columns, answers, has_row_groups=True)
    yield from build_score_tables(context, settings)
    for setting in settings:
        if (setting.protocol, setting.view) == ("leave_one_out", "main"):
            yield from _build_curve(context, setting)
    yield _build_coverage_table(context)
    yield from (_build_rule_table(context, protocol) for protocol in TRAINING_SETS)


def _introduce(context: ReportContext) -> Iterator[Paragraph]:
    gum_note = " The ±unique labels are model-labelled, and cover the news texts and some others."
    yield Paragraph(
        "Uryupina learns rules with RIPPER for two questions: is a noun phrase discourse-new, the "
        "first of its chain, and is it unique, identified by its own words alone? Her 32 features "
        "are not listed in the paper, so ours are a reconstruction."
        + gum_note
        * (context.run.corpus_format == "gum")
    )
    yield Paragraph(
        "“Parser NPs” is her set-up: leave one document out, among the train documents of one "
        "genre, on the noun phrases of spaCy's parse. Possessive pronouns and other markables that "
        "are no NP are excluded, and a phrase that matches no gold mention is discourse-new. “Gold "
        "spans” is the same protocol on all of the corpus's mentions. “Dev” and “Test” are fitted "
        "on the gold spans of all of train. Parameters are selected by inner cross-validation, "
        "except for the corpora in `uryupina.untuned`."
    )
    yield Paragraph(
        "The paper's figures, in italics, come from 20 MUC-7 texts in which 71% of the noun "
        "phrases are discourse-new, so on another corpus they are context, not a comparison. Bold "
        "marks a significant gain by her weighted t-test, uncorrected for the number of tests. A "
        "change helps if precision, recall or F rises significantly and none falls significantly."
    )


def _build_curve(context: ReportContext, setting: Setting) -> Iterator[Plot]:
    systems = context.metrics.list_distinct("system", "scores", "f", protocol=setting.protocol)
    curves: dict[str, list[CurvePoint]] = {}
    for name, prefix in (("single", "ripper:loss_"), ("sequential", "ripper_sequential:loss_")):
        ratios = sorted(
            (s.removeprefix(prefix) for s in systems if s.startswith(prefix)), key=float
        )
        points = [
            (ratio, recall, setting.get_score("precision", prefix + ratio))
            for ratio in ratios
            if (recall := setting.get_score("recall", prefix + ratio)) > 0
        ]
        curves |= {name: points} if points else {}
    precision, recall, _ = paper.FIGURES["discourse_new", "ripper_sequential:paper", "all"]
    references = {
        "the paper, on MUC-7": (recall, precision),
        "all new": (100.0, setting.get_score("precision", "all_new")),
    }
    if curves:
        yield Plot(
            "uryupina_precision_recall",
            "Precision against recall for discourse-new",
            draw_precision_recall_plot(curves, references),
            "With all groups, on gold spans, leaving one document out. Labels are loss ratios.",
        )


def _build_coverage_table(context: ReportContext) -> Table:
    metrics = context.metrics
    rows: list[Row] = [
        [
            ratio,
            *(
                metrics.get_value("uryupina_counts", "coverage", label=ratio, subset=subset)
                for subset in ("names", "common")
            ),
        ]
        for ratio in metrics.list_distinct("label", "uryupina_counts", "coverage")
    ]
    note = "The share of train phrases that have each ratio. Pronouns and clauses have none."
    columns = ["Ratio", "Names", "Other NPs"]
    return Table("uryupina_count_coverage", "Coverage of the counts", columns, rows, note)


def _build_rule_table(context: ReportContext, protocol: str) -> Table:
    correct, errors = (
        context.metrics.select("uryupina_rules", name, protocol=protocol)
        for name in ("right", "wrong")
    )
    rows: list[Row] = [
        [
            STAGE_TITLES[rule.system],
            Cell(rule.value, "count"),
            Cell(error.value, "count"),
            rule.label,
        ]
        for rule, error in zip(correct, errors, strict=True)
    ]
    return Table(
        f"uryupina_rules_{protocol}",
        f"The rules learned from {TRAINING_SETS[protocol]}",
        ["Classifier", "Right", "Wrong", "Rule"],
        rows,
        "The first rule that a phrase satisfies decides. The counts are of training phrases. Below "
        "a loss ratio of 1, a rule for “old” can be kept although it is often wrong.",
        is_collapsed=True,
        has_row_groups=True,
    )
