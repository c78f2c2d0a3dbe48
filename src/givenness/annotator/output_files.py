"""Opens output files without destroying an input, a protected file or a user's corrections."""

import os
import shutil
import stat
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryFile
from typing import BinaryIO

from givenness.errors import GivennessError
from givenness.files import compute_sha256, get_cache_directory, write_atomically

STREAM_DIGEST = "stream"  # For an input that cannot be read again. It matches no file.


def check_output_paths(
    outputs: Iterable[Path | None], inputs: Sequence[Path], overwrite: bool = False
) -> None:
    """Raise an error if writing any of `outputs` would lose data. None is standard output.

    A file is replaceable if we wrote exactly its content, and any work of the user's that it copies
    is still in `inputs`. `overwrite` waives these two conditions, and nothing else.
    """
    resolved_paths: set[Path] = set()
    for path in filter(None, outputs):
        if path.is_dir():
            raise GivennessError(f"{path} is a directory; name a file to write")
        if path.resolve() in resolved_paths:
            raise GivennessError(f"{path} is named for two outputs; give each its own file")
        resolved_paths.add(path.resolve())
        if path.exists() and not path.is_file():  # A pipe or a device.
            continue
        directory = next(filter(Path.exists, path.resolve().parents))
        if not (directory.is_dir() and os.access(directory, os.W_OK)):
            raise GivennessError(f"cannot write {path}: {directory} is not a writable directory")
        if not path.exists():
            continue
        if _is_input(path, inputs):
            raise GivennessError(f"{path} is also an input; write to another file")
        if not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK)):
            raise GivennessError(f"{path} is read-only; write to another file")
        if not overwrite and path.stat().st_size:
            _check_replaceable(path, inputs)


def choose_partial_path(path: Path, inputs: Sequence[Path]) -> Path:
    """Return `NAME.partial.SUFFIX`, numbered if that would replace an input or a user's file."""
    for number in count(1):
        infix = "partial" if number == 1 else f"partial-{number}"
        candidate = path.with_suffix(f".{infix}{path.suffix}")
        with suppress(GivennessError):
            check_output_paths([candidate], inputs)
            if not os.path.lexists(candidate) or is_unedited_output(candidate):
                break
    return candidate


@contextmanager
def open_output(
    path: Path | None,
    choose_destination: Callable[[Path], Path] = lambda path: path,
    copied_inputs: Iterable[Path] = (),
) -> Iterator[BinaryIO]:
    """Open `path`, or standard output for None. A file is replaced only if the block succeeds.

    `choose_destination` is called after the block, and returns the path to publish to.
    `copied_inputs` are the files whose annotations the output carries over.
    """
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
    elif path.exists() and not path.is_file():  # A pipe or a device.
        with path.open("wb") as stream:
            yield stream
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryFile(dir=path.parent) as stream:
            yield stream
            stream.seek(0)
            destination = choose_destination(path).resolve()
            with write_atomically(destination) as temporary:
                with temporary.open("wb") as file:
                    if path.exists():
                        shutil.copymode(path, temporary)  # A private file stays private.
                    shutil.copyfileobj(stream, file)
                _write_record(temporary, copied_inputs)


def _is_input(path: Path, inputs: Sequence[Path]) -> bool:
    output_status = path.stat()
    for file in inputs:
        with suppress(OSError):  # Reported when the file is read.
            input_status = os.fstat(sys.stdin.fileno()) if str(file) == "-" else file.stat()
            if os.path.samestat(input_status, output_status):
                return True
    return False


def is_unedited_output(path: Path) -> bool:
    """Return whether `open_output` wrote exactly the content of the file `path`."""
    return _read_record(path) is not None


def _check_replaceable(path: Path, inputs: Sequence[Path]) -> None:
    copied_digests = _read_record(path)
    if copied_digests is None:
        cause = "it is not an unedited output of givenness"
    elif copied_digests and not copied_digests <= set(
        map(compute_sha256, filter(Path.is_file, inputs))
    ):
        cause = "it has a copy of annotations that are not among these inputs"
    else:
        return
    raise GivennessError(
        f"{path} may hold corrections: {cause}; write to another file, or give --overwrite"
    )


def _get_record_path(path: Path) -> Path:
    """Return the file in the cache whose existence shows that we wrote the content of `path`."""
    return get_cache_directory() / "output_records" / compute_sha256(path)


def _read_record(path: Path) -> set[str] | None:
    """Return the digests of the user's files that `path` copies, or None if it is not ours."""
    try:
        return set(_get_record_path(path).read_text("ascii").split())
    except OSError:
        return None


def _write_record(path: Path, copied_inputs: Iterable[Path]) -> None:
    with suppress(OSError):  # Without a record, replacing the file later needs --overwrite.
        digests = [
            compute_sha256(file) if file.is_file() else STREAM_DIGEST
            for file in copied_inputs
            if not file.is_file() or _read_record(file) != set()
        ]
        with write_atomically(_get_record_path(path)) as temporary:
            temporary.write_text("\n".join(digests), "ascii")
