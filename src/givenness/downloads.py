"""External resources: pinned in `resources/sources.tsv`, verified and cached."""

import csv
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.errors import GivennessError
from givenness.files import (
    RESOURCE_DIRECTORY,
    compute_directory_digest,
    compute_sha256,
    get_cache_directory,
    read_text,
    walk_directory,
)

if TYPE_CHECKING:
    from tarfile import TarFile, TarInfo

MANIFEST_DIRECTORY = RESOURCE_DIRECTORY / "manifests"
RETRY_COUNT = 3
TIMEOUT_SECONDS = (15, 300)  # To connect, and between bytes.
CONNECTION_COUNT = 8
# The workflow verifies a resource once for all its jobs, and lists it in this variable.
VERIFIED_VARIABLE = "GIVENNESS_VERIFIED_RESOURCES"

URL_CREDENTIALS_PATTERN = re.compile(r"(?<=://)[^/\s]*@")

# The members of each package that are extracted; group 1 is a member's path in the cache.
EXTRACTED_PATHS = {
    "nltk_data": re.compile(
        r".*nltk_data/(corpora/(?:(?:wordnet|omw-1\.4|brown|reuters|masc_tagged)(?:/.+|\.zip)"
        r"|framenet_v17/(?:frame/)?[^/]+))"
    ),
    "spacy_model": re.compile(r".*/en_core_web_sm/en_core_web_sm-[\d.]+/(.+)"),
}


@dataclass(frozen=True)
class ResourceSource:
    """A row of `sources.tsv`. This module fetches the kinds `files` and `conda`."""

    name: str
    kind: str
    version: str  # For the kind `huggingface`, the revision.
    # conda: of the package. files: of the manifest, which lists each file's SHA-256.
    # pypi: of the concatenated data files. huggingface: the encoder digest of a model file.
    sha256: str
    licence: str
    source: str  # A base URL, a package URL (purl) or a name.
    extracted_sha256: str | None = None  # conda: the `compute_directory_digest` of the cached copy.

    @property
    def directory(self) -> Path:
        return get_cache_directory() / f"{self.name}-{self.sha256[:12]}"


@cache
def read_sources() -> dict[str, ResourceSource]:
    lines = read_text(RESOURCE_DIRECTORY / "sources.tsv").splitlines()
    return {row["name"]: ResourceSource(**row) for row in csv.DictReader(lines, delimiter="\t")}


def fetch_resource(name: str) -> Path:
    """Return the cache directory of the resource `name`, downloading it if absent or damaged."""
    source = read_sources()[name]
    if source.directory.as_posix() not in os.environ.get(VERIFIED_VARIABLE, "").splitlines():
        verify_resources([name])
    return source.directory


def verify_resources(names: Iterable[str]) -> None:
    """Fetch the resources `names`, and exempt this process and its children from doing so again."""
    for name in names:
        directory = fetch_source(read_sources()[name]).as_posix()
        os.environ[VERIFIED_VARIABLE] = f"{os.environ.get(VERIFIED_VARIABLE, '')}{directory}\n"


def fetch_source(source: ResourceSource, manifest_directory: Path = MANIFEST_DIRECTORY) -> Path:
    """Make `source.directory` complete and intact, and return it. Concurrent callers take turns."""
    from filelock import FileLock

    checksums = _read_manifest(source, manifest_directory) if source.kind == "files" else None
    try:
        if _is_intact(source, checksums):
            return source.directory
        get_cache_directory().mkdir(parents=True, exist_ok=True)
        with FileLock(f"{source.directory}.lock"):
            if not _is_intact(source, checksums):
                _fill_directory(source, checksums)
    except OSError as error:
        raise GivennessError(
            f"cannot write to the cache {get_cache_directory()} ({error.strerror or error}); "
            "set GIVENNESS_CACHE to another directory"
        ) from error
    return source.directory


def download_file(url: str, path: Path, sha256: str, show_progress: bool = False) -> None:
    """Download `url` to `path` atomically, with retries, unless `path` already has `sha256`."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")
    path.parent.mkdir(parents=True, exist_ok=True)
    fetcher = pooch.Pooch(path.parent, "", {path.name: sha256}, {path.name: url}, RETRY_COUNT)
    downloader = pooch.HTTPDownloader(show_progress, chunk_size=2**20, timeout=TIMEOUT_SECONDS)
    try:
        fetcher.fetch(path.name, downloader=downloader)
    except requests.RequestException as error:
        raise GivennessError(f"cannot download {url} ({describe_failure(error)})") from error
    except ValueError as error:
        # Pooch reports a wrong checksum with this very class; urllib3's errors are subclasses.
        if type(error) is not ValueError:
            raise GivennessError(f"cannot download {url} ({describe_failure(error)})") from error
        raise GivennessError(f"{url} does not have the expected SHA-256 {sha256}") from error
    path.chmod(0o644)  # pooch's temporary file is private, but a cache may be shared.


def describe_failure(error: BaseException) -> str:
    """Return the HTTP status of a failed request, or else the innermost cause of `error`."""
    if (response := getattr(error, "response", None)) is not None:
        return f"HTTP {response.status_code}"
    while cause := error.__cause__ or (not error.__suppress_context__ and error.__context__):
        error = cause
    # A proxy's URL may contain a password.
    return f"{type(error).__name__}: {URL_CREDENTIALS_PATTERN.sub('', str(error))}"


def get_package_url(source: ResourceSource) -> str:
    from packageurl.contrib.purl2url import get_download_url

    return str(get_download_url(source.source))


def _read_manifest(source: ResourceSource, manifest_directory: Path) -> dict[str, str]:
    """Return the SHA-256 of each file of `source`, by relative path."""
    path = manifest_directory / f"{source.name}.sha256"
    lines = read_text(path).splitlines()  # A checkout may have CRLF line endings.
    if compute_sha256(f"{line}\n".encode() for line in lines) != source.sha256:
        raise GivennessError(f"{path} does not match its checksum in sources.tsv")
    return {name: sha256 for sha256, name in (line.split(maxsplit=1) for line in lines)}


def _is_intact(source: ResourceSource, checksums: dict[str, str] | None) -> bool:
    directory = source.directory
    if checksums is None:
        return directory.is_dir() and compute_directory_digest(directory) == source.extracted_sha256
    return all(
        (directory / name).is_file() and compute_sha256(directory / name) == sha256
        for name, sha256 in checksums.items()
    )


def _fill_directory(source: ResourceSource, checksums: dict[str, str] | None) -> None:
    staging_directory = Path(f"{source.directory}.incomplete")
    if source.directory.exists():
        shutil.rmtree(staging_directory, ignore_errors=True)
        source.directory.rename(staging_directory)
    if checksums is None:
        _fetch_package(source, staging_directory)
    else:
        _fetch_files(source, checksums, staging_directory)
    staging_directory.rename(source.directory)


def _fetch_files(source: ResourceSource, checksums: dict[str, str], directory: Path) -> None:
    from tqdm import tqdm

    def download(name: str) -> None:
        download_file(f"{source.source}/{name}", directory / name, checksums[name])

    try:
        with ThreadPoolExecutor(CONNECTION_COUNT) as pool:
            downloads = pool.map(download, checksums, buffersize=CONNECTION_COUNT)
            list(tqdm(downloads, f"Fetching {source.name}", len(checksums), disable=None))
    except GivennessError as error:
        raise GivennessError(
            f"{error}. To work offline, put a copy of {source.source} "
            f"in DIRECTORY/{source.name} and set data_dir=DIRECTORY."
        ) from error
    for path in list(walk_directory(directory)):  # A killed download leaves a temporary file.
        if path.relative_to(directory).as_posix() not in checksums:
            path.unlink()


def _fetch_package(source: ResourceSource, directory: Path) -> None:
    from tqdm import tqdm

    url = get_package_url(source)
    offline_path = get_cache_directory() / url.rpartition("/")[2]
    download_directory = Path(f"{source.directory}.download")
    for leftover in (directory, download_directory):
        shutil.rmtree(leftover, ignore_errors=True)
    archive_path = offline_path if offline_path.exists() else download_directory / offline_path.name
    try:
        download_file(url, archive_path, source.sha256, show_progress=True)
    except GivennessError as error:
        message = f"{error}. To work offline, save that file as {offline_path}."
        raise GivennessError(message) from error
    for tar, member in tqdm(_read_members(archive_path), f"Extracting {source.name}", disable=None):
        if (match := EXTRACTED_PATHS[source.name].fullmatch(member.name)) and member.isfile():
            path = directory / match[1]
            # NLTK refuses data that anyone but the owner may write.
            for parent in reversed(Path(match[1]).parents):
                (directory / parent).mkdir(0o755, exist_ok=True)
            path.touch(0o644)
            with path.open("wb") as file:
                shutil.copyfileobj(tar.extractfile(member), file)  # type: ignore[misc, arg-type]
    shutil.rmtree(download_directory, ignore_errors=True)
    offline_path.unlink(missing_ok=True)


def _read_members(archive_path: Path) -> Iterator[tuple[TarFile, TarInfo]]:
    import indexed_bzip2
    from conda_package_streaming.package_streaming import stream_conda_component, tar_generator

    if archive_path.suffix == ".conda":
        yield from stream_conda_component(archive_path)
    else:  # The standard library's decoder takes minutes over NLTK's 3 GB.
        with indexed_bzip2.open(str(archive_path), parallelization=2) as file:
            yield from tar_generator(file)
