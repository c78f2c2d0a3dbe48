from givenness.corpora.document import Annotation, Document
from givenness.labels.bridging import extract_bridging_labels
from givenness.labels.gold import add_type_labels, extract_corpus_labels
from givenness.labels.gum import build_gum_labels
from givenness.labels.label import Label
from givenness.tables import read_rows, write_rows
from givenness.workflow.job import start_job

start_job(snakemake)
documents = read_rows(snakemake.input.documents, Document)
annotations = read_rows(snakemake.input.annotations, Annotation)
labels = list(extract_corpus_labels(annotations, snakemake.params.basis))
labels += extract_bridging_labels(annotations, snakemake.params.basis)
if snakemake.params.standoff_files:
    labels += build_gum_labels(documents, annotations)
write_rows(snakemake.output.labels, Label, add_type_labels(labels))
