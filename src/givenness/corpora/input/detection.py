"""Format dispatch: find the module of `readers/` that reads a file."""

import pkgutil
import re
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType

from givenness.corpora.input.options import TRANSCRIPT_BY_FORMAT
from givenness.corpora.input_file import InputFile
from givenness.errors import InputError

READER_DIRECTORY = Path(__file__).parents[1] / "readers"
UNSUPPORTED_SUFFIX = re.compile(
    r"\.(?:pdf|rtf|doc|odt|pages|wpd|epub|mobi|x?html?|xml|xmi|tei|trs|exb|tex|ipynb|ya?ml|toml"
    r"|parquet|xls|numbers|pptx?|eml|mbox|ass|ssa|ttml|zip|tar|wav|mp[34]|m4a|flac|ogg|mov|png"
    r"|jpe?g)"
)
UNSUPPORTED_OPENINGS = {
    "PDF": re.compile(r"%PDF-"),
    "RTF": re.compile(r"\s*\{\\rtf"),
    "HTML": re.compile(r"\s*<(?:!doctype\s+html|html\b)", re.IGNORECASE),
    "XML": re.compile(r"\s*<\?xml\b"),
}


def get_reader_module_name(format_name: str) -> str:
    return f"givenness.corpora.readers.{format_name}"


def load_reader(format_name: str) -> ModuleType:
    return import_module(get_reader_module_name(format_name))


@cache
def list_formats() -> list[str]:
    return [module.name for module in pkgutil.iter_modules([str(READER_DIRECTORY)])]


def list_reader_modules() -> list[str]:
    """Return the modules that dispatch loads by name, for the workflow's code digests."""
    return list(map(get_reader_module_name, list_formats()))


def list_corpus_modules(format_name: str) -> list[str]:
    """Return the modules that reading a corpus in `format_name` loads by name."""
    has_labels = hasattr(load_reader(format_name), "read")
    return [get_reader_module_name(format_name)] if has_labels else list_reader_modules()


def list_input_formats() -> list[str]:
    """Return the values of `InputOptions.format`."""
    return sorted([*list_formats(), *TRANSCRIPT_BY_FORMAT])


@cache
def get_formats_by_suffix() -> dict[str, str]:
    return {
        suffix: name
        for name in list_formats()
        for suffix in getattr(load_reader(name), "SUFFIXES", ())
    }


def detect_format(file: InputFile, requested: str | None = None) -> str:
    """Return the format of `file`: `requested`, or else from its content, or else its suffix.

    `prose` and `transcript` are not formats of their own, but accept any text file as `text`.
    Raises `InputError` for a known format that has no reader.
    """
    if requested and requested not in TRANSCRIPT_BY_FORMAT:
        return requested
    opening = file.read_opening()
    if format_name := recognize_content(file, opening):
        return format_name
    if not requested:
        names = [file.suffix] if UNSUPPORTED_SUFFIX.fullmatch(file.suffix) else []
        names += [name for name, pattern in UNSUPPORTED_OPENINGS.items() if pattern.match(opening)]
        if names:
            cause = f"{names[0]} files are not supported; save it as plain text or .docx"
            raise InputError(file.origin, None, cause)
    return get_formats_by_suffix().get(file.suffix, "text")


def recognize_content(file: InputFile, opening: str) -> str | None:
    """Return the format whose reader recognizes `file`, which starts with `opening`."""
    for name in list_formats():
        reader = load_reader(name)
        if hasattr(reader, "recognize") and reader.recognize(file, opening):
            return name
    return None
