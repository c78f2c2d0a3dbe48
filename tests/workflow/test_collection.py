import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from collection_fixtures import format_json_lines
from workflow_sandbox import REPOSITORY, WorkflowSandbox

from givenness.annotator.collection.layout import SourceRecord
from givenness.annotator.collection.sharding import get_shard_name
from givenness.config import load_settings
from givenness.workflow.collection import compute_source_fingerprint, get_collection_name

compute_fingerprint = compute_source_fingerprint.__wrapped__  # Without the cache.


def test_collection_target_reports_errors_and_updates_a_copy(tmp_path):
    def get_mtimes():
        return {path.name: path.stat().st_mtime_ns for path in results.glob("mentions/*.parquet")}

    arguments = ["collection", f"--snakefile={REPOSITORY / 'Snakefile'}"]
    study = tmp_path / "study"
    study.mkdir()
    (study / "config.yaml").write_text("collection: {source: my news.jsonl, shards: 16}")
    texts = {"kept": "Ann left.", "removed": "Carl left."}
    parts = {doc: f"part-{get_shard_name(doc, 16)}.parquet" for doc in [*texts, "added"]}
    assert len(set(parts.values())) == 3
    (study / "my news.jsonl").write_text(format_json_lines(texts) + "not JSON")
    (study / "my news.jsonl").chmod(0o600)

    sandbox, results = WorkflowSandbox(study), study / "results/collections/my_news"
    assert sandbox.plan_jobs(*arguments) and not (study / "results").exists()
    for result in (sandbox.try_run(*arguments), sandbox.try_run(*arguments)):
        assert result.status == 1 and "my news.jsonl:3: " in result.output
    assert "label_shard" not in result.output
    assert sorted(pd.read_parquet(results / "mentions").text) == ["Ann", "Carl"]
    tables = [*results.rglob("*.parquet"), *results.rglob("*.jsonl"), results / "faults.tsv"]
    assert {path.stat().st_mode & 0o077 for path in tables} == {0}

    copy = shutil.copytree(study, tmp_path / "copy", ignore=shutil.ignore_patterns(".snakemake"))
    results = copy / results.relative_to(study)
    before = get_mtimes()
    (copy / "my news.jsonl").write_text(
        format_json_lines({"added": "Dora left.", "kept": "Ann left."})
    )
    WorkflowSandbox(copy).run(*arguments)
    assert sorted(pd.read_parquet(results / "mentions").text) == ["Ann", "Dora"]
    assert get_mtimes()[parts["kept"]] == before[parts["kept"]]
    assert len((results / "faults.tsv").read_text().splitlines()) == 1


@pytest.mark.parametrize(
    ("source", "expected"),
    [("news.2023/", "news_2023"), ("news.2024.jsonl", "news_2024"), ("news.jsonl.gz", "news")],
)
def test_default_name_drops_only_a_file_suffix(tmp_path, source, expected):
    if source.endswith("/"):
        (tmp_path / source).mkdir()
    settings = load_settings({"collection": {"source": tmp_path / source}})
    assert get_collection_name(settings.collection) == expected


def test_fingerprint_detects_edit_that_preserves_size_and_mtime(tmp_path):
    path, results = tmp_path / "a.txt", tmp_path / "results"
    path.write_text("One.")
    before, status = compute_fingerprint(path, results), path.stat()
    assert compute_fingerprint(path, results) == before
    while path.stat().st_ctime_ns == status.st_ctime_ns:  # File timestamps are coarse.
        path.write_text("Two.")
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert compute_fingerprint(path, results) != before


def test_source_with_unreadable_file_is_always_read_again(tmp_path):
    path, results = tmp_path / "a.txt", tmp_path / "results"
    path.touch()
    SourceRecord("a.txt", ["."]).write(results)
    assert compute_fingerprint(path, results) != compute_fingerprint(path, results)


def test_invalid_source_is_rejected(tmp_path):
    for path, cause in [(None, "name a"), (Path("absent"), "not exist"), (tmp_path, "overlaps")]:
        with pytest.raises(SystemExit, match=cause):
            compute_fingerprint(path, tmp_path / "results")
