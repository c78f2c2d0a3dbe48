from pathlib import Path

from givenness.report.page import build_sections, write_page
from givenness.report.report_context import read_context
from givenness.report.run_description import describe_versions
from givenness.report.section_export import export_sections
from givenness.workflow.job import start_job

start_job(snakemake)
inputs, params, outputs = snakemake.input, snakemake.params, snakemake.output
context = read_context(
    inputs.metrics,
    inputs.predictions,
    inputs.documents,
    inputs.saved_runs,
    params.run,
    describe_versions(params.untracked_data_directories, params.neural_model),
)
sections = build_sections(context)
write_page(outputs.page, context, sections)
export_sections(sections, Path(outputs.tables), Path(outputs.figures))
