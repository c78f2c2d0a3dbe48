"""The correctable table, as an Excel workbook."""

from functools import partial

from givenness.corpora.formats.label_table import write_label_table

SUFFIXES = (".xlsx",)

write_results = partial(write_label_table, format_name="xlsx")
