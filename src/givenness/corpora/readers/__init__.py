"""One module for each format. `corpora.input.detection` finds them, and each defines some of:

- `PATTERN` and `read(path)`: a glob for the files of a corpus, and their `Annotated` documents.
  `companions(path)` lists other files that `read` uses, and `splits(directory)` gives the splits.
- `SUFFIXES` and `read_records(file, options)`: the same for unlabelled input, as `Record` objects.
  `parse_record(record, options)` replaces the default segmentation.
- `recognize(file, opening)`: whether the content is in this format, whatever its suffix.

Either pair makes the format available to the commands, to collections and as a corpus.
Every module is imported at start-up, so import a slow library inside the function that uses it.
"""
