"""CoNLL-U. From CoNLL-U input, all is kept but the chains and the labels that we predict."""

from givenness.corpora.formats.conllu import write_conllu

SUFFIXES = (".conllu",)
COPIES_INPUT = True

write_results = write_conllu
