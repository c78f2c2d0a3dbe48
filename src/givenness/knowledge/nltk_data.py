"""The resource `nltk_data`. NLTK is imported only on a cache miss."""

import io
import warnings
from functools import cache
from pathlib import Path
from typing import Any

from givenness.downloads import fetch_resource, read_sources
from givenness.files import compute_sha256


@cache
def load_wordnet() -> Any:
    import nltk
    from nltk.corpus.reader import WordNetCorpusReader

    class EnglishWordNetReader(WordNetCorpusReader):
        def map_wn(self, version: str = "wordnet") -> None:
            """Skip the synset map for other languages, which takes most of the load time."""

        def open(self, file: str) -> Any:
            """Decode an index at once, because NLTK's stream splits lines in pure Python."""
            if not file.startswith("index."):
                return super().open(file)
            with super().open(file) as stream:
                return io.StringIO(stream.read())

    nltk.data.path.insert(0, str(fetch_resource("nltk_data")))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The multilingual functions are not available")
        return EnglishWordNetReader(nltk.data.find("corpora/wordnet"), None)


def get_cache_name(module_path: str) -> str:
    """Return a cache name that changes with NLTK's data and with the code in `module_path`."""
    path = Path(module_path)
    digest = compute_sha256(path.read_bytes() + read_sources()["nltk_data"].sha256.encode())
    return f"{path.stem}-{digest[:12]}"
