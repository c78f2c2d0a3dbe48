import selectors
import socket

import huggingface_hub
import pytest

from givenness.downloads import read_sources
from givenness.errors import GivennessError
from givenness.neural.pretrained import locate_encoder


@pytest.mark.parametrize("revision", [None, "abc123"])
def test_download_requests_pinned_revision(monkeypatch, revision):
    source, requested = read_sources()["roberta_base"], []

    def download_file(name, filename, revision):
        requested.append((name, revision))
        raise OSError

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download_file)
    expected = revision or source.version
    with pytest.raises(GivennessError, match=f"roberta-base/tree/{expected} into a directory"):
        locate_encoder(source.source, revision)
    assert requested == [(source.source, expected)]


def test_download_limits_timeout_to_what_a_socket_accepts(monkeypatch, tmp_path):
    def download_file(name, filename, revision):
        with selectors.DefaultSelector() as selector:
            selector.register(writer, selectors.EVENT_WRITE)
            selector.select(huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT)
        return tmp_path / filename

    monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", download_file)
    reader, writer = socket.socketpair()
    with reader, writer:
        assert locate_encoder("example/encoder") == tmp_path
