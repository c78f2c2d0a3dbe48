from givenness.files import PACKAGE_DIRECTORY
from givenness.workflow.report_params import describe_run, list_data_directories

PAGE_PARAMS = {
    "templates": PACKAGE_DIRECTORY / "report" / "templates",
    "run": describe_run(plan),
    "neural_model": NEURAL_MODEL,
    "untracked_data_directories": list_data_directories(plan),
}


rule render_report:
    """Writes the report, with each table as CSV and LaTeX and each plot as PDF."""
    input:
        metrics=[rules.merge_results.output.metrics, rules.merge_results.output.timings],
        predictions=MAIN_PREDICTIONS,
        documents=plan.list_shard_tables("documents", "dev", "test"),
        saved_runs=SAVED_RUNS,
        comparison=[f"{RESULTS}/headline.html"] if SAVED_RUNS else [],
    output:
        page=report(f"{RESULTS}/report.html", category="Report"),
        tables=report(
            directory(f"{RESULTS}/tables"),
            patterns=["{name}.csv", "{name}.tex"],
            category="Tables",
        ),
        figures=report(directory(f"{RESULTS}/figures"), patterns=["{name}.pdf"], category="Figures"),
    log:
        f"{RESULTS}/logs/render_report.log",
    benchmark:
        f"{RESULTS}/benchmarks/render_report.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=1000, minutes=5),
    params:
        **PAGE_PARAMS,
    script:
        "../workflow_scripts/render_report.py"


rule render_headline:
    """Writes the page of the main systems: on test or, to compare with saved runs, on dev."""
    input:
        metrics=[rules.score_headline_systems.output.metrics, rules.score_data.output.metrics],
        predictions=MAIN_PREDICTIONS,
        documents=plan.list_shard_tables("documents", "dev", "test"),
        saved_runs=SAVED_RUNS,
    output:
        page=f"{RESULTS}/headline.html",
    log:
        f"{RESULTS}/logs/render_headline.log",
    benchmark:
        f"{RESULTS}/benchmarks/render_headline.tsv"
    conda:
        ENV
    resources:
        **request_resources(mem_mb=1000, minutes=5),
    params:
        **PAGE_PARAMS,
    script:
        "../workflow_scripts/render_headline.py"
