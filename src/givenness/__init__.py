"""Information status for the noun phrases of English text and dialogue."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from givenness.annotator.api import annotate, annotate_files, annotate_many
    from givenness.annotator.dialogue import Dialogue
    from givenness.annotator.prefilter import calibrate, prefilter
    from givenness.annotator.result import Bridge, Chain, Result
    from givenness.corpora.mention import Mention
    from givenness.errors import GivennessError

__all__ = [
    "Bridge",
    "Chain",
    "Dialogue",
    "GivennessError",
    "Mention",
    "Result",
    "annotate",
    "annotate_files",
    "annotate_many",
    "calibrate",
    "prefilter",
]

# Imported on first use, so that no stage of the workflow loads the model's libraries.
_MODULE_BY_NAME = {
    "Bridge": "annotator.result",
    "Chain": "annotator.result",
    "Dialogue": "annotator.dialogue",
    "GivennessError": "errors",
    "Mention": "corpora.mention",
    "Result": "annotator.result",
    "annotate": "annotator.api",
    "annotate_files": "annotator.api",
    "annotate_many": "annotator.api",
    "calibrate": "annotator.prefilter",
    "prefilter": "annotator.prefilter",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_BY_NAME:
        raise AttributeError(f"module 'givenness' has no attribute '{name}'")
    return getattr(import_module(f"givenness.{_MODULE_BY_NAME[name]}"), name)


def __dir__() -> list[str]:
    return __all__
