"""The warnings and the main findings, computed from the metrics."""

import math
from collections.abc import Iterator

from givenness.report.blocks import Block, BulletList, Paragraph, format_number
from givenness.report.papers import rahman_ng, uryupina
from givenness.report.report_context import ReportContext
from givenness.report.sections.coreference import FILTER_SUBSETS
from givenness.tasks import LABELS

MIN_TEST_DOCUMENTS, MIN_TEST_MENTIONS = 10, 1000


def build_blocks(context: ReportContext) -> Iterator[Block]:
    yield from (Paragraph(text, is_warning=True) for text in _list_warnings(context))
    findings = [
        *_describe_best_systems(context),
        *_describe_chains(context),
        *_describe_filter(context),
        *_describe_replication(context),
    ]
    if findings:
        yield BulletList("", findings)
    run = context.run
    yield Paragraph(
        f"Systems are fitted on the train split of `{run.training_corpus}`, tuned on dev and "
        f"scored on test, on gold spans, with {run.syntax} syntax where the corpus has it. Scores "
        f"are percentages. The {1 - run.alpha:.0%} intervals come from a bootstrap, and p-values "
        "from paired t-tests, both over documents. Holm's correction covers the tests of one table."
    )
    if context.saved_runs:
        yield Paragraph("The comparison with kept runs is on dev, in", link="headline.html")


def _list_warnings(context: ReportContext) -> Iterator[str]:
    if context.run.corpus == "sample":
        yield (
            "This is a demonstration. The sample corpus is a few model-written, model-labelled "
            "texts. For real results run `snakemake --cores 2 --config corpus=gum`."
        )
    document_count, mention_count = (
        context.metrics.get_value("corpus", name, protocol="test")
        for name in ("documents", "mentions")
    )
    if document_count < MIN_TEST_DOCUMENTS or mention_count < MIN_TEST_MENTIONS:
        yield (
            f"The test set is tiny: {mention_count:,.0f} mentions in {document_count:.0f} "
            f"document{'s' * (document_count != 1)}. Below {MIN_TEST_MENTIONS:,} mentions or "
            f"{MIN_TEST_DOCUMENTS} documents, scores are noisy, and their intervals and p-values "
            "are unreliable."
        )
    unlabelled = {
        task: split
        for split in ("test", "train")
        for task in LABELS
        if task not in context.list_labelled_tasks(split)
    }
    if unlabelled:
        tasks = ", ".join(f"`{task}` (none in {split})" for task, split in unlabelled.items())
        chains = " So are the runs with gold chains." * ("discourse_new" in unlabelled)
        yield f"Skipped for lack of labels: {tasks}.{chains}"


def _describe_best_systems(context: ReportContext) -> Iterator[str]:
    """The best system is selected on dev where there is one, and reported on test."""
    for task in [task for task in context.tasks if task != "type"] or context.tasks:
        runs = [
            (name, coref)
            for coref in ("auto", "neural")
            for name in context.list_systems(task, coref)
        ]
        on_dev = [context.get_score("accuracy", task, *run, protocol="dev") for run in runs]
        on_test = [context.get_score("accuracy", task, *run) for run in runs]
        split, scores = ("test", on_test) if any(map(math.isnan, on_dev)) else ("dev", on_dev)
        if not runs:
            continue
        system, coref = runs[scores.index(max(scores))]
        text = (
            f"On `{task}`, the best system on {split} without gold chains is `{system}`"
            f"{' with neural chains' * (coref == 'neural')}. Its test accuracy is "
            f"{format_number(context.get_score('accuracy', task, system, coref))}"
        )
        others = {"chains_only": "the sieve's chains alone", "svm:paper": "Rahman and Ng's SVM"}
        comparisons = [
            f"{format_number(context.get_score('accuracy', task, other))} for {description}"
            for other, description in others.items()
            if other != system and other in context.list_systems(task)
        ]
        yield text + (", against " if comparisons else "") + " and ".join(comparisons) + "."


def _describe_chains(context: ReportContext) -> Iterator[str]:
    get_value, changes = context.metrics.get_value, []
    for task in context.tasks[:1]:
        for coref in ("gold", "neural"):
            where = {"task": task, "system": "svm", "coref": coref, "protocol": "test"}
            if not math.isnan(difference := get_value("chains", "difference", **where)):
                change = context.describe_difference(difference, get_value("chains", "p", **where))
                changes.append(f"by {change} with {coref} chains")
        if changes:
            description = ", and ".join(changes)
            yield f"Relative to the sieve's chains, `svm` on `{task}` changes {description}."
    rows = context.metrics.select("coreference", "f", protocol="test", label="CoNLL")
    if scores := [f"{format_number(row.value)} for `{row.system}`" for row in rows]:
        yield f"Coreference on gold spans has CoNLL F {' and '.join(scores)}."


def _describe_filter(context: ReportContext) -> Iterator[str]:
    changes = []
    for row in context.metrics.select("prefilter", "difference", system="neural"):
        p = context.metrics.get_value("prefilter", "p", system="neural", subset=row.subset)
        changes.append(
            f"{context.describe_difference(row.value, p)} on {FILTER_SUBSETS[row.subset]}"
        )
    if changes:
        yield (
            "Filtering the sieve by the neural `discourse_new` probability changes its CoNLL F by "
            f"{', and by '.join(changes)}."
        )


def _describe_replication(context: ReportContext) -> Iterator[str]:
    settings = uryupina.select_decisive_settings(uryupina.list_settings(context))[:1]
    papers = {
        "Rahman and Ng's": list(rahman_ng.check_findings(context)),
        "Uryupina's": [finding for s in settings for finding in uryupina.check_findings(s)],
    }
    counts = [
        f"{sum(finding.holds for finding in findings)} of {len(findings)} of {authors}"
        for authors, findings in papers.items()
        if findings
    ]
    if counts:
        yield (
            f"Of the papers' findings that this run tests, {' and '.join(counts)} hold in "
            "direction. Each paper's section compares the sizes of the effects."
        )
