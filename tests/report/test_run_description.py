from givenness.files import compute_sha256
from givenness.report import run_description
from givenness.report.run_description import describe_versions


def test_corpus_has_a_release_version_only_while_it_matches_the_manifest(tmp_path, monkeypatch):
    (corpus := tmp_path / "corpus").mkdir()
    (path := corpus / "splits.md").write_text("train")
    (tmp_path / "gum.sha256").write_text(f"{compute_sha256(path)}  splits.md\n")
    monkeypatch.setattr(run_description, "MANIFEST_DIRECTORY", tmp_path)
    assert describe_versions({"mine": corpus}, path)["corpus mine"] == "V12.2.0"
    path.write_text("edited")
    assert describe_versions({"mine": corpus}, path)["corpus mine"].startswith("SHA-256 ")
