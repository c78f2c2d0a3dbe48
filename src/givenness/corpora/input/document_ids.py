"""The rule for the id of a document that has none of its own."""

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from givenness.corpora.input_file import STDIN, strip_compression_suffix


def assign_document_ids(paths: Sequence[Path], root: Path | None = None) -> list[str]:
    """Return an id for each of `paths`: its path below `root`, without suffixes.

    Without `root`, the id is the stem. Equal ids are extended with directories, and then with
    suffixes, until they differ.
    """
    names = [path.relative_to(root) if root else Path(path.name) for path in paths]
    ids = ["stdin" if name == STDIN else _strip_suffixes(name) for name in names]
    for keep_suffixes in (False, True):
        counts = Counter(ids)
        duplicates = {
            index: names[index] if root else Path(os.path.abspath(paths[index]))  # noqa: PTH100
            for index, doc in enumerate(ids)
            if counts[doc] > 1
        }
        if duplicates:
            parent = "" if root else os.path.commonpath([p.parent for p in duplicates.values()])
            for index, path in duplicates.items():
                name = path.relative_to(parent)
                ids[index] = name.as_posix() if keep_suffixes else _strip_suffixes(name)
    return ids


def _strip_suffixes(path: Path) -> str:
    return strip_compression_suffix(path).with_suffix("").as_posix() if path.name else "stdin"
