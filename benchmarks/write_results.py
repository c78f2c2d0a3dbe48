"""Write the figures of a GUM run, and of the benchmarks, into Markdown files.

    python benchmarks/write_results.py results/gum docs/reference/results.md README.md

Each block from `<!-- begin figures: NAME -->` to `<!-- end figures -->` is replaced. NAME is a key
of `BUILDERS`, or the stem of a benchmark's saved output, results/benchmarks/NAME.md.
"""

import argparse
import json
import math
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from givenness.downloads import read_sources
from givenness.errors import GivennessError
from givenness.evaluation.metric import Metric
from givenness.files import read_text, write_atomically
from givenness.report.blocks import format_number
from givenness.report.metric_index import MetricIndex
from givenness.tables import read_rows

BLOCK = re.compile(r"(<!-- begin figures: (\w+) -->\n).*?(<!-- end figures -->)", re.DOTALL)
SYSTEM_TITLES = {
    "majority": "Majority class",
    "memorisation": "Memorisation",
    "chains_only": "Chains only",
    "rules": "Rahman and Ng's rules",
    "svm:paper": "Their SVM, `svm:paper`",
    "svm": "With our features, `svm`",
    "svm:auto_syntax": "`svm` on spaCy's parse",
    "neural": "`neural`, which uses no syntax",
}
CHAIN_TITLES = {"auto": "sieve", "neural": "neural", "gold": "gold"}
CLASS_SCORES = ("precision", "recall", "f")


@dataclass(frozen=True)
class Sources:
    metrics: MetricIndex
    benchmark_directory: Path

    def get_score(self, metric: str, task: str, system: str, **where: str) -> float:
        where = {"coref": "auto", "protocol": "test"} | where
        return self.metrics.get_value("scores", metric, task=task, system=system, **where)

    def format_difference(self, experiment: str, **where: str) -> str:
        difference, p = (
            self.metrics.get_value(experiment, name, protocol="test", **where)
            for name in ("difference", "p")
        )
        if math.isnan(difference):
            return "–"
        return f"{format_number(difference, 'signed')} (p {format_number(p, 'p')})"


def format_table(header: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    """Return a Markdown table. A float is a percentage."""
    cells = ([c if isinstance(c, str) else format_number(c) for c in row] for row in rows)
    lines = [f"| {' | '.join(row)} |" for row in (header, *cells)]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def build_corpus_version(sources: Sources) -> str:
    return f"The tables were computed on GUM V{read_sources()['gum'].version}."


def build_headline(sources: Sources) -> str:
    speed = json.loads(read_text(sources.benchmark_directory / "annotate_speed.json"))
    ours, peer = speed["givenness"], speed["xrenner"]
    raw_f = f"xrenner, given gold parses: {peer['raw_f']:.1f}"
    rows = [
        [
            "Raw text: F for a mention's span and three-way status",
            ours["raw_f"],
            raw_f,
        ]
    ]
    for task, title in (("infstat", "`infstat`"), ("subtype", "16 derived subtypes")):
        neural, chains, paper, svm = (
            sources.get_score("accuracy", task, system)
            for system in ("neural", "chains_only", "svm:paper", "svm")
        )
        baselines = (
            f"Chains only: {chains:.1f}. Given gold syntax, Rahman and Ng's SVM: {paper:.1f}; "
            f"with our features: {svm:.1f}"
        )
        rows.append([f"{title} on gold spans: accuracy", neural, baselines])
    rate = (
        f"xrenner, without its parser: {peer['words_per_second']:,.0f}; on parses without "
        f"features or speakers: {speed['xrenner_plain']['words_per_second']:,.0f}"
    )
    title = f"Words per CPU-second, median of {len(ours['words_per_second_by_run'])} runs"
    rows.append([title, f"{ours['words_per_second']:,.0f}", rate])
    return format_table(["", "givenness", "Baselines"], rows)


def build_systems(sources: Sources) -> str:
    columns = {
        "`infstat` accuracy": ("accuracy", "infstat", "main"),
        "Macro F": ("macro_f", "infstat", "main"),
        "Three-way": ("three_way", "infstat", "main"),
        "`subtype` accuracy": ("accuracy", "subtype", "main"),
        "Its macro F": ("macro_f", "subtype", "main"),
        "Model-labelled": ("accuracy", "subtype", "model"),
        "`type` accuracy": ("accuracy", "type", "main"),
    }
    rows: list[list[str | float]] = []
    for coref, chains in CHAIN_TITLES.items():
        for system, title in SYSTEM_TITLES.items():
            scores = [
                sources.get_score(metric, task, system, coref=coref, view=view)
                for metric, task, view in columns.values()
            ]
            source = {"neural": "its own", "majority": "none", "memorisation": "none"}
            rows += [] if math.isnan(scores[0]) else [[title, source.get(system, chains), *scores]]
    return format_table(["System", "Chains", *columns], rows)


def build_differences(sources: Sources) -> str:
    comparisons = {
        "`svm` − chains only": ("rivals", "svm", "auto", "chains_only"),
        "`neural` − `svm`": ("rivals", "neural", "auto", "svm"),
        "`svm`: spaCy's parse − gold syntax": ("rivals", "svm:auto_syntax", "auto", "svm"),
        "`svm`: neural chains − the sieve's": ("chains", "svm", "neural", "svm"),
        "`svm`: gold chains − the sieve's": ("chains", "svm", "gold", "svm"),
    }
    tasks = ("infstat", "subtype", "type")
    rows = [
        [
            title,
            *(
                sources.format_difference(
                    name, task=task, system=system, coref=coref, against=other
                )
                for task in tasks
            ),
        ]
        for title, (name, system, coref, other) in comparisons.items()
    ]
    return format_table(["Difference in accuracy", *(f"`{task}`" for task in tasks)], rows)


def build_label_quality(sources: Sources) -> str:
    rows = []
    for title, experiment, protocol in (
        ("Derived against model-labelled, on test", "agreement", "test"),
        ("The model's second pass against its first", "self_consistency", ""),
    ):
        support, agreement, kappa = (
            sources.metrics.get_value(experiment, name, task="subtype", protocol=protocol)
            for name in ("support", "agreement", "kappa")
        )
        rows.append([title, f"{support:,.0f}", agreement, format_number(kappa, "decimal")])
    return format_table(["`subtype`", "Mentions", "Agreement", "κ"], rows)


def build_chains(sources: Sources) -> str:
    scorers = ("MUC", "B³", "CEAF-e", "CoNLL")
    rows = [
        [
            f"`{system}`",
            *(
                sources.metrics.get_value(
                    "coreference", "f", system=system, protocol="test", label=name
                )
                for name in scorers
            ),
        ]
        for system in ("sieve", "neural")
    ]
    return format_table(["F", *scorers], rows)


def build_prefilter(sources: Sources) -> str:
    def describe_filter(name: str, subset: str) -> list[str | float]:
        systems = sources.metrics.list_distinct("system", "prefilter", "conll", subset=subset)
        system = next(system for system in systems if system.endswith(name))
        conll = sources.metrics.get_value("prefilter", "conll", system=system, subset=subset)
        return [conll, sources.format_difference("prefilter", system=system, subset=subset)]

    titles = {
        "no_filter": "None",
        ":loss_0.3": "RIPPER, at the paper's loss ratio of 0.3",
        "neural": "`neural`, with the threshold chosen on dev",
        "perfect_filter": "Perfect",
    }
    rows = [
        [title, *describe_filter(name, "gold_spans"), *describe_filter(name, "ontogum")]
        for name, title in titles.items()
    ]
    return format_table(["Filter", "GUM", "Difference", "OntoGUM", "Difference"], rows)


def build_uryupina(sources: Sources) -> str:
    systems = {
        "Discourse-new: all are new": ("discourse_new", "all_new"),
        "Single, with syntax and context": ("discourse_new", "ripper:syntax_context"),
        "Single, with the 32 features": ("discourse_new", "ripper:paper"),
        "Sequential, with the 32 features": ("discourse_new", "ripper_sequential:paper"),
        "Sequential, with all groups": ("discourse_new", "ripper_sequential"),
        "Discourse-new: `neural`": ("discourse_new", "neural"),
        "−unique: none is unique": ("unique", "none_unique"),
        "−unique, with the 32 features": ("unique", "ripper:paper"),
        "−unique, with all groups": ("unique", "ripper"),
        "−unique: `neural`": ("unique", "neural"),
    }
    settings = [("leave_one_out", "parser"), ("leave_one_out", "main"), ("test", "main")]
    rows = []
    for title, (task, system) in systems.items():
        label = "true" if task == "discourse_new" else "false"
        scores = [
            sources.get_score(name, task, system, protocol=protocol, view=view, label=label)
            for protocol, view in settings
            for name in CLASS_SCORES
        ]
        rows.append([title, *scores])
    header = [
        cell for name in ("Parser NPs", "Gold spans", "Test") for cell in (f"{name}: P", *"RF")
    ]
    tests = [
        f"`{task}` "
        + sources.format_difference("rivals", task=task, system="neural", against=other)
        for task, other in (("discourse_new", "ripper_sequential"), ("unique", "ripper"))
    ]
    summary = f"Accuracy of `neural` minus RIPPER's with all groups, on test: {', '.join(tests)}."
    return f"{format_table(['Classifier', *header], rows)}\n\n{summary}"


BUILDERS: dict[str, Callable[[Sources], str]] = {
    "corpus_version": build_corpus_version,
    "headline": build_headline,
    "systems": build_systems,
    "differences": build_differences,
    "label_quality": build_label_quality,
    "chains": build_chains,
    "prefilter": build_prefilter,
    "uryupina": build_uryupina,
}


def fill_blocks(text: str, sources: Sources) -> str:
    def fill_block(match: re.Match[str]) -> str:
        begin, name, end = match.groups()
        if name in BUILDERS:
            return f"{begin}\n{BUILDERS[name](sources)}\n\n{end}"
        return f"{begin}\n{read_text(sources.benchmark_directory / f'{name}.md').strip()}\n\n{end}"

    return BLOCK.sub(fill_block, text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, help="the results directory of a finished GUM run")
    parser.add_argument("documents", type=Path, nargs="+", help="the Markdown files to update")
    parser.add_argument("--benchmarks", type=Path, help="default: benchmarks/ beside `results`")
    arguments = parser.parse_args()
    metrics = MetricIndex(read_rows(arguments.results / "metrics.parquet", Metric))
    sources = Sources(metrics, arguments.benchmarks or arguments.results.parent / "benchmarks")
    for path in arguments.documents:
        try:
            text = fill_blocks(read_text(path), sources)
        except GivennessError as error:
            parser.exit(1, f"{error}\n")
        with write_atomically(path) as temporary:
            temporary.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
