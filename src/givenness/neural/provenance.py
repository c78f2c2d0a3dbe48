"""Identifies the code and the documents that trained a model."""

import shutil
import subprocess
from collections.abc import Iterable

from givenness.corpora.document import Document
from givenness.errors import GivennessError
from givenness.files import WORKFLOW_DIRECTORY, compute_sha256
from givenness.neural.model_file import ModelMetadata


def read_commit() -> str | None:
    """Return the commit of this code, with `-dirty` if it is edited; None outside a checkout."""
    if not ((WORKFLOW_DIRECTORY / ".git").exists() and shutil.which("git")):
        return None
    command = ["git", "describe", "--always", "--dirty", "--abbrev=40", "--exclude=*"]
    result = subprocess.run(command, cwd=WORKFLOW_DIRECTORY, capture_output=True, text=True)
    return result.stdout.strip() or None


def fingerprint_document(document: Document) -> str:
    """Hash the letters and digits of `document`, ignoring its id and its tokenization."""
    text = "".join(word.form for word in document.words).lower()
    return compute_sha256("".join(filter(str.isalnum, text)).encode())[:16]


def check_held_out(documents: Iterable[Document], metadata: ModelMetadata) -> None:
    """Raise `GivennessError` if the model saw the labels of any of `documents`."""
    if seen := [d.id for d in documents if fingerprint_document(d) in metadata.training_documents]:
        raise GivennessError(
            f"the neural model was trained on {len(seen)} of the documents to score, such as "
            f"'{seen[0]}'; move them to the train split, or set neural.model to another model"
        )
