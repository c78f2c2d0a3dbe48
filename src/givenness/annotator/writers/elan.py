"""ELAN, with the labels as tiers under each speech tier. ELAN input keeps all its own content."""

from givenness.corpora.formats.elan import write_elan

SUFFIXES = (".eaf",)
COPIES_INPUT = True

write_document = write_elan
