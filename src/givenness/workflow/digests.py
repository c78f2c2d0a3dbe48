"""Digests of the code and the files that a job depends on."""

import ast
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from importlib.util import resolve_name
from pathlib import Path

from givenness.errors import GivennessError
from givenness.files import PACKAGE_DIRECTORY, compute_directory_digest, compute_sha256

# Import name -> distribution name, for the libraries whose upgrade can change a result.
# PyTorch is absent because an upgrade must not discard a trained model.
TRACKED_LIBRARIES = {
    "matplotlib": "matplotlib",
    "nltk": "nltk",
    "onnxruntime": "onnxruntime",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
    "spacy": "spacy",
    "tokenizers": "tokenizers",
    "wittgenstein": "wittgenstein",
}
BLOCK_FIELDS = ("body", "orelse", "finalbody", "handlers", "cases")
# A call with a literal name, in `ast.dump`.
WORD_LIST_PATTERN = re.compile(r"'word_list', Load\(\)\), \[Constant\('(\w+)'\)")


@dataclass(frozen=True)
class SourceSummary:
    """The digest and the direct dependencies of one Python file."""

    digest: str
    modules: frozenset[str]
    word_lists: frozenset[str]


def compute_path_digest(path: Path) -> str:
    """Return the SHA-256 of a file, or a digest of a directory's relative paths and contents."""
    if path.is_dir():
        return compute_directory_digest(path, compute_path_digest)
    return _compute_file_digest(path, _get_file_state(path))


def compute_module_digest(*modules: str) -> str:
    """Return the code digest of `modules`. For a param of a rule that imports them by name."""
    return compute_code_digest(*map(get_module_path, modules))


def compute_code_digest(*paths: Path) -> str:
    """Return a digest of the Python files `paths` and of everything that they import.

    It covers the package's modules, the word lists that they name and the versions of
    `TRACKED_LIBRARIES`. Comments, docstrings and formatting do not affect it.
    """
    summaries = collect_sources(paths).values()
    word_lists = {name for summary in summaries for name in summary.word_lists}
    libraries = {name.partition(".")[0] for summary in summaries for name in summary.modules}
    parts = [summary.digest for summary in summaries]
    for name in word_lists:
        parts.append(f"{name} {compute_path_digest(PACKAGE_DIRECTORY / f'wordlists/{name}.txt')}")
    for name in libraries & TRACKED_LIBRARIES.keys():
        parts.append(f"{name} {_get_version(TRACKED_LIBRARIES[name])}")
    return compute_sha256("\n".join(sorted(parts)).encode())[:16]


def collect_sources(paths: Iterable[Path]) -> dict[Path, SourceSummary]:
    """Summarise `paths` and the package's modules that they import, transitively."""
    pending, summaries = list(paths), dict[Path, SourceSummary]()
    while pending:
        if (path := pending.pop()) in summaries:
            continue
        summaries[path] = _summarise_source(path, _get_file_state(path))
        pending += filter(None, map(_find_module, summaries[path].modules))
    return summaries


def get_module_path(module: str) -> Path:
    """Return the source file of the package's module with the absolute name `module`."""
    if path := _find_module(module):
        return path
    raise GivennessError(f"the module '{module}' does not exist")


@cache
def _find_module(module: str) -> Path | None:
    package, *parts = module.split(".")
    if package != PACKAGE_DIRECTORY.name:
        return None
    base = PACKAGE_DIRECTORY.joinpath(*parts)
    return next(filter(Path.is_file, [base / "__init__.py", base.with_suffix(".py")]), None)


@cache
def _summarise_source(path: Path, file_state: tuple[int, ...]) -> SourceSummary:
    try:
        tree = ast.parse(path.read_bytes(), path)
    except SyntaxError as error:
        raise GivennessError(f"{path}:{error.lineno}: {error.msg}") from None
    modules = set[str]()
    for node in _walk_statements(tree):
        match node:
            case ast.Import(names=aliases):
                modules.update(alias.name for alias in aliases)
            case ast.ImportFrom(module=module, names=aliases, level=level):
                base = _resolve_import(path, module or "", level)
                modules.update([base, *(f"{base}.{alias.name}" for alias in aliases)])
    dump = ast.dump(tree, annotate_fields=False)
    word_lists = frozenset(WORD_LIST_PATTERN.findall(dump))
    return SourceSummary(compute_sha256(dump.encode()), frozenset(modules), word_lists)


def _walk_statements(node: ast.AST) -> Iterator[ast.AST]:
    """Yield the statements under `node`, deleting docstrings and `if TYPE_CHECKING:` blocks."""
    for field in BLOCK_FIELDS:
        if block := getattr(node, field, None):
            block[:] = [statement for statement in block if not _is_inert(statement)]
            for statement in block:
                yield statement
                yield from _walk_statements(statement)


def _is_inert(statement: ast.stmt) -> bool:
    match statement:
        case ast.Expr(ast.Constant(str())) | ast.If(ast.Name("TYPE_CHECKING"), _, []):
            return True
    return False


def _resolve_import(path: Path, module: str, level: int) -> str:
    if not level:
        return module
    package = ".".join(path.parent.relative_to(PACKAGE_DIRECTORY.parent).parts)
    return resolve_name("." * level + module, package)


def _get_file_state(path: Path) -> tuple[int, ...]:
    """Return a cache key that changes whenever the content of `path` may have changed."""
    try:
        status = path.stat()
    except OSError as error:
        raise GivennessError(f"{path}: {error.strerror}") from None
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


@cache
def _compute_file_digest(path: Path, file_state: tuple[int, ...]) -> str:
    try:
        return compute_sha256(path)
    except OSError as error:
        raise GivennessError(f"{path}: {error.strerror}") from None


@cache
def _get_version(distribution: str) -> str | None:
    try:
        return version(distribution)
    except PackageNotFoundError:
        return None
