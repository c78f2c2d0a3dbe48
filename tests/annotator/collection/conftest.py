import csv
import os

import pandas as pd
import pytest

from givenness.annotator.collection import layout
from givenness.annotator.collection.merge import link_parts, merge_errors
from givenness.annotator.collection.shard_labelling import label_shard
from givenness.annotator.collection.sharding import split_collection
from givenness.corpora.input.options import InputOptions
from givenness.corpora.record import Record


class CollectionHarness:
    """Runs the steps of the target `collection` without Snakemake."""

    def __init__(self, root):
        self.source, self.directory = root / "source", root / "results"
        self.read_errors_path = self.directory / "shards" / layout.ERRORS_FILENAME
        self.skipped_path = self.directory / "shards" / layout.SKIPPED_FILENAME
        self.source.mkdir()

    def list_texts_paths(self):
        shards = layout.list_shard_directories(self.directory)
        return {shard.name: shard / layout.TEXTS_FILENAME for shard in shards}

    def get_inodes(self):
        return {name: path.stat().st_ino for name, path in self.list_texts_paths().items()}

    def split(self, files=(), shard_count=4, overwrite=False, **options):
        """Write `files` to the source, and return the names of the shards that then change."""
        for name, content in dict(files).items():
            (self.source / name).parent.mkdir(parents=True, exist_ok=True)
            data = content.encode() if isinstance(content, str) else content
            (self.source / name).write_bytes(data)
        before = self.get_inodes()
        split_collection(
            self.source, InputOptions(**options), shard_count, self.directory, overwrite
        )
        names = (self.directory / "shards" / layout.NAMES_FILENAME).read_text().split()
        assert names == list(self.get_inodes())
        return {name for name, _ in before.items() ^ self.get_inodes().items()}

    def read_texts(self):
        paths = self.list_texts_paths().values()
        lines = [line for path in paths for line in path.read_text().splitlines()]
        texts = {record.doc: record.content for record in map(Record.from_json, lines)}
        assert len(texts) == len(lines)
        return texts

    def read_errors(self, path=None):
        with (path or self.read_errors_path).open(encoding="utf-8") as file:
            return list(csv.DictReader(file, dialect="excel-tab"))

    def label(self, predictor):
        """Return the mentions, the documents and the errors."""
        shards = layout.list_shard_directories(self.directory)
        for shard in shards:
            outputs = shard / "mentions", shard / "documents"
            label_shard(shard / layout.TEXTS_FILENAME, InputOptions(), predictor, *outputs)
        for table in ("mentions", "documents"):
            link_parts([shard / table for shard in shards], self.directory / table)
        errors_path = self.directory / "faults.tsv"
        merge_errors(self.read_errors_path, [shard / "documents" for shard in shards], errors_path)
        tables = [pd.read_parquet(self.directory / name) for name in ("mentions", "documents")]
        return *tables, self.read_errors(errors_path)


@pytest.fixture
def collection(tmp_path):
    umask = os.umask(0o022)
    yield CollectionHarness(tmp_path)
    os.umask(umask)
