"""One module for each output format. The module's name is the value of `--format`.

A writer defines `SUFFIXES`, and one of two functions:

- `write_results(results, stream)`, if a file holds any number of documents;
- `write_document(result, stream)`, if it holds one. Such a writer may also define
  `build_companion_files()`, which returns {file name: content} for the same directory.

`COPIES_INPUT = True` declares that it keeps the annotations of an input in the same format.
All writers are imported to look up a suffix, so they import large libraries inside functions.
"""

from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules
from types import ModuleType

from givenness.errors import GivennessError


def list_formats() -> list[str]:
    return [module.name for module in iter_modules(__path__)]


def load_writer(format_name: str) -> ModuleType:
    return import_module(f"{__name__}.{format_name}")


def find_format(path: Path) -> str:
    """Return the name of the format that has the suffix of `path`."""
    formats = {suffix: name for name in list_formats() for suffix in load_writer(name).SUFFIXES}
    if path.suffix.lower() not in formats:
        raise GivennessError(
            f"{path}: unknown suffix; give --format, or use one of {', '.join(formats)}"
        )
    return formats[path.suffix.lower()]
