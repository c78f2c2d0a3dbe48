"""The correctable table, as tab-separated text."""

from functools import partial

from givenness.corpora.formats.label_table import write_label_table

SUFFIXES = (".tsv",)

write_results = partial(write_label_table, format_name="tsv")
