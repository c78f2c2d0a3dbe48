"""The correctable table, as comma-separated text."""

from functools import partial

from givenness.corpora.formats.label_table import write_label_table

SUFFIXES = (".csv",)

write_results = partial(write_label_table, format_name="csv")
