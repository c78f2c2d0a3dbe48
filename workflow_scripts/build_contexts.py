from givenness.coref.chains import read_chains
from givenness.features.context_builder import build_contexts
from givenness.features.phrase_context import Context
from givenness.knowledge.entry import LexiconEntry
from givenness.phrases.phrase import read_parsed_documents
from givenness.tables import read_rows, write_rows
from givenness.workflow.job import start_job

start_job(snakemake)
inputs, params = snakemake.input, snakemake.params
documents = read_parsed_documents(inputs.documents, inputs.phrases)
chains = read_chains(inputs.chains, (phrase for parsed in documents for phrase in parsed.phrases))
lexicon = {entry.key: entry for entry in read_rows(inputs.lexicon, LexiconEntry)}
contexts = []
for parsed in documents:
    document_chains = chains.get(parsed.document.id, [])
    contexts += build_contexts(parsed, document_chains, lexicon, params.window, params.links_hearer)
write_rows(snakemake.output.contexts, Context, contexts)
