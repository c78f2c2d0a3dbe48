"""Downloads, against a server on the loopback interface."""

import io
import os
import subprocess
import sys
import tarfile
import threading
from dataclasses import astuple, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import version
from importlib.util import find_spec
from types import SimpleNamespace

import pytest

from givenness import downloads
from givenness.downloads import (
    MANIFEST_DIRECTORY,
    RETRY_COUNT,
    ResourceSource,
    download_file,
    fetch_resource,
    fetch_source,
    get_package_url,
    read_sources,
)
from givenness.errors import GivennessError
from givenness.files import compute_directory_digest, compute_sha256, get_cache_directory

FILES = {"a.txt": b"first file", "deep/b.txt": b"second file"}
TRUNCATED = "truncated response"
PACKAGE_MEMBERS = ["wordnet/data.noun", "framenet_v17/frame/Travel.xml", "framenet_v17/lu/lu1.xml"]
EXTRACTED_FILES = {f"corpora/{name}": b"data" for name in PACKAGE_MEMBERS[:2]}


class ScriptedHandler(BaseHTTPRequestHandler):
    """Returns the failures in `server.failures[path]`, then the file."""

    def do_GET(self):
        name = self.path[1:]
        self.server.requests.append(name)
        self.server.is_serving.wait()
        body, failures = self.server.files[name], self.server.failures.get(name)
        status = failures.pop(0) if failures else 200
        self.send_response(200 if status == TRUNCATED else status)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:3] if status == TRUNCATED else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("GIVENNESS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv(downloads.VERIFIED_VARIABLE, "")
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda seconds: None))
    with ThreadingHTTPServer(("127.0.0.1", 0), ScriptedHandler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.files, server.requests, server.failures = dict(FILES), [], {}
        server.is_serving = threading.Event()
        server.is_serving.set()
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def download(server, tmp_path):
    checksum = compute_sha256(FILES["a.txt"])
    return lambda: download_file(f"{server.url}/a.txt", tmp_path / "a.txt", checksum)


@pytest.fixture
def source(server, tmp_path):
    manifest = tmp_path / "toy.sha256"
    manifest.write_text("".join(f"{compute_sha256(FILES[name])}  {name}\n" for name in FILES))
    return ResourceSource("toy", "files", "1", compute_sha256(manifest), "MIT", server.url)


@pytest.fixture
def package(server, tmp_path, monkeypatch):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:bz2") as tar:
        for name in PACKAGE_MEMBERS:
            member = tarfile.TarInfo(f"lib/nltk_data/corpora/{name}")
            member.size, member.mode = 4, 0o664
            tar.addfile(member, io.BytesIO(b"data"))
    server.files["toy.tar.bz2"] = archive.getvalue()
    for name, data in EXTRACTED_FILES.items():
        (tmp_path / "expected" / name).parent.mkdir(parents=True)
        (tmp_path / "expected" / name).write_bytes(data)
    checksums = compute_sha256(archive.getvalue()), compute_directory_digest(tmp_path / "expected")
    source = ResourceSource("nltk_data", "conda", "1", checksums[0], "", "", checksums[1])
    monkeypatch.setattr(downloads, "get_package_url", lambda source: f"{server.url}/toy.tar.bz2")
    monkeypatch.setattr(downloads, "read_sources", lambda: {source.name: source})
    return source


def read_files(directory):
    paths = [path for path in directory.rglob("*") if path.is_file()]
    return {path.relative_to(directory).as_posix(): path.read_bytes() for path in paths}


def zero_file(path):
    """Damage `path` without changing its size or mtime."""
    status = path.stat()
    path.write_bytes(bytes(status.st_size))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def test_transient_failures_are_retried(server, download, tmp_path):
    server.failures["a.txt"] = [503, TRUNCATED, 429]
    download()
    assert read_files(tmp_path) == {"a.txt": FILES["a.txt"]}


@pytest.mark.parametrize(("failure", "cause"), [(404, "HTTP 404"), (TRUNCATED, "IncompleteRead")])
def test_failed_download_leaves_no_file(server, download, tmp_path, failure, cause):
    server.failures["a.txt"] = [failure] * (RETRY_COUNT + 1)
    with pytest.raises(GivennessError, match=f"a.txt .{cause}"):
        download()
    assert read_files(tmp_path) == {}


@pytest.mark.skipif(find_spec("socks") is not None, reason="PySocks is installed")
def test_missing_socks_package_is_named(server, download, monkeypatch):
    monkeypatch.setenv("no_proxy", "example.invalid")
    monkeypatch.setenv("http_proxy", f"socks5://127.0.0.1:{server.server_port}")
    with pytest.raises(GivennessError, match="Missing dependencies for SOCKS support"):
        download()


def test_failure_description_is_the_innermost_cause_without_credentials():
    error = OSError("Max retries exceeded")
    error.__cause__ = ValueError("Failed to parse: http://ann:secret@proxy:x")
    assert downloads.describe_failure(error) == "ValueError: Failed to parse: http://proxy:x"


def test_wrong_checksum_leaves_no_file(server, download, tmp_path):
    server.files["a.txt"] = b"altered"
    with pytest.raises(GivennessError, match="expected SHA-256"):
        download()
    assert read_files(tmp_path) == {}


def test_only_damaged_files_are_downloaded_again(server, source, tmp_path):
    assert read_files(fetch_source(source, tmp_path)) == FILES
    server.requests.clear()
    zero_file(source.directory / "deep/b.txt")
    for _ in range(2):
        assert read_files(fetch_source(source, tmp_path)) == FILES
    assert server.requests == ["deep/b.txt"]


def test_interrupted_fetch_publishes_nothing_and_resumes(server, source, tmp_path):
    server.failures["deep/b.txt"] = [404] * (RETRY_COUNT + 1)
    with pytest.raises(GivennessError, match="data_dir=DIRECTORY"):
        fetch_source(source, tmp_path)
    assert not source.directory.exists()
    (source.directory.with_suffix(".incomplete") / "tmp0123").write_text("partial")
    assert read_files(fetch_source(source, tmp_path)) == FILES
    assert server.requests.count("a.txt") == 1


def test_manifest_with_crlf_line_endings_is_accepted(source, tmp_path):
    manifest = tmp_path / "toy.sha256"
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    assert read_files(fetch_source(source, tmp_path)) == FILES


def test_altered_manifest_is_rejected(server, source, tmp_path):
    with pytest.raises(GivennessError, match="does not match its checksum"):
        fetch_source(replace(source, sha256="0" * 64), tmp_path)
    assert server.requests == []


def test_unwritable_cache_reports_remedy(source, tmp_path):
    get_cache_directory().write_text("a file, not a directory")
    with pytest.raises(GivennessError, match="set GIVENNESS_CACHE"):
        fetch_source(source, tmp_path)


def test_concurrent_processes_download_each_file_once(server, source, tmp_path):
    program = f"""
import sys
from pathlib import Path
from givenness.downloads import ResourceSource, fetch_source
source = ResourceSource(*{astuple(source)})
print(source.directory.exists(), flush=True)
print(len(list(fetch_source(source, Path(sys.argv[1])).rglob("*.txt"))))
"""
    server.is_serving.clear()  # Nothing is served until both have found the cache empty.
    command = [sys.executable, "-c", program, tmp_path]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    first_lines = [process.stdout.readline() for process in processes]
    server.is_serving.set()
    assert [process.communicate()[0] for process in processes] == ["2\n", "2\n"]
    assert first_lines == ["False\n", "False\n"]
    assert sorted(server.requests) == list(FILES)


def test_package_is_partly_extracted_and_writable_by_owner_only(package):
    umask = os.umask(0o002)
    try:
        directory = fetch_source(package)
    finally:
        os.umask(umask)
    assert read_files(directory) == EXTRACTED_FILES
    assert not any(path.stat().st_mode & 0o022 for path in [directory, *directory.rglob("*")])
    assert not list(get_cache_directory().rglob("*.bz2"))


def test_damaged_package_is_extracted_again(server, package):
    zero_file(fetch_source(package) / "corpora/wordnet/data.noun")
    assert read_files(fetch_resource(package.name)) == EXTRACTED_FILES
    fetch_source(package)
    assert len(server.requests) == 2


def test_archive_in_cache_is_used_offline(server, package):
    get_cache_directory().mkdir()
    (get_cache_directory() / "toy.tar.bz2").write_bytes(server.files["toy.tar.bz2"])
    assert read_files(fetch_source(package)) == EXTRACTED_FILES
    assert server.requests == []


def test_sources_match_manifests_and_installed_packages():
    sources = read_sources()
    for source in sources.values():
        assert all(astuple(source)[:6]), source.name
        if source.kind == "files":
            assert compute_sha256(MANIFEST_DIRECTORY / f"{source.name}.sha256") == source.sha256
        elif source.kind == "pypi":
            assert version(source.source) == source.version
    url = get_package_url(sources["nltk_data"])
    assert url.endswith("/conda-forge/linux-64/nltk_data-2022.05.27-ha770c72_0.tar.bz2")
