from givenness.report.page import build_sections, write_page
from givenness.report.report_context import read_context
from givenness.report.run_description import describe_versions
from givenness.workflow.job import start_job

start_job(snakemake)
inputs, params = snakemake.input, snakemake.params
context = read_context(
    inputs.metrics,
    inputs.predictions,
    inputs.documents,
    inputs.saved_runs,
    params.run,
    describe_versions(params.untracked_data_directories, params.neural_model),
    split="dev" if inputs.saved_runs else "test",
)
write_page(snakemake.output.page, context, build_sections(context))
