"""Turns the settings into the paths, params and resources that all stages share."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from givenness.config import Settings
from givenness.corpora.catalog import SPLITS, Catalog
from givenness.downloads import read_sources
from givenness.errors import GivennessError
from givenness.files import RESOURCE_DIRECTORY
from givenness.terminal import print_message

SHARED_DIRECTORY = "results/_shared"
DOWNLOAD_DIRECTORY = f"{SHARED_DIRECTORY}/downloads"
MAX_LISTED_FILES = 5
SNAKEMAKE_MEMORY_MB = 400  # On a cluster, two Snakemake processes run beside each script.


@contextmanager
def exit_on_error() -> Iterator[None]:
    """Exit with the message of a `GivennessError`, to which Snakemake would add a traceback."""
    try:
        yield
    except GivennessError as error:
        sys.exit(f"givenness: {error}")


def get_download_record(name: str) -> str:
    """Return the input by which a rule depends on the resource `name` of `sources.tsv`."""
    return f"{DOWNLOAD_DIRECTORY}/{name}.json"


def request_resources(mem_mb: int, minutes: int) -> dict[str, Callable[..., int]]:
    """Return a rule's resources, which double with each retry. `mem_mb` is for its script alone."""
    return {
        "mem_mb": lambda wildcards, attempt: (mem_mb + SNAKEMAKE_MEMORY_MB) * 2 ** (attempt - 1),
        "runtime": lambda wildcards, attempt: minutes * 2 ** (attempt - 1),
    }


class Plan:
    """The corpora of one run, and the paths of their shards."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.results_directory = f"results/{settings.corpus}"
        self.training_corpus = settings.train_on or settings.corpus
        self._catalogs: dict[str, Catalog] = {}

    def list_shard_tables(self, table: str, *splits: str) -> list[str]:
        """Return the path of `table` in each shard of `splits`; by default, of every split."""
        return [
            f"results/{corpus}/shards/{shard}/{table}.parquet"
            for split in splits or SPLITS
            for corpus in [self.training_corpus if split == "train" else self.settings.corpus]
            for shard in self.get_catalog(corpus).list_shards()
            if shard.startswith(split)
        ]

    def get_catalog(self, corpus: str) -> Catalog:
        if corpus not in self._catalogs:
            declared = self.settings.corpora[corpus]
            directory = declared.folder or (
                self.get_gum_directory() if self.is_gum(corpus) else RESOURCE_DIRECTORY / "sample"
            )
            splits = declared.model_dump()["splits"]
            is_test_only = corpus != self.training_corpus
            self._catalogs[corpus] = Catalog(
                declared.format, str(directory), splits, declared.shards, is_test_only
            )
        return self._catalogs[corpus]

    def get_gum_directory(self) -> Path:
        """Return GUM's directory: under `data_dir`, or else in the cache."""
        data_directory = self.settings.data_dir
        return data_directory / "gum" if data_directory else read_sources()["gum"].directory

    def list_corpus_downloads(self, corpus: str) -> list[str]:
        is_local = self.settings.data_dir or self.settings.corpora[corpus].folder
        return [get_download_record("gum")] if self.is_gum(corpus) and not is_local else []

    def is_gum(self, corpus: str) -> bool:
        return self.settings.corpora[corpus].format == "gum"

    def list_shard_files(self, corpus: str, shard: str) -> dict[str, Path]:
        """Return the files that `shard` is read from, by relative path; none for a download."""
        if self.list_corpus_downloads(corpus):
            return {}
        catalog = self.get_catalog(corpus)
        return {
            path.relative_to(catalog.folder, walk_up=True).as_posix(): path
            for main_path in catalog.list_files(shard)
            for path in (main_path, *catalog.list_companion_files(main_path))
            if path.is_file()
        }

    def list_default_ids(self, corpus: str, shard: str) -> list[str]:
        """Return the ids of the files of `shard`. A file with the same stem can change them."""
        if self.list_corpus_downloads(corpus):
            return []
        return [file.doc for file in self.get_catalog(corpus).list_input_files(shard)]

    def check_corpora(self) -> None:
        """Raise an error for a missing directory or split, and warn of skipped files."""
        settings = self.settings
        for corpus in sorted({settings.corpus, self.training_corpus}):
            if self.list_corpus_downloads(corpus):
                continue
            catalog = self.get_catalog(corpus)
            files = catalog.list_files_by_split()
            if skipped := catalog.list_skipped_files():
                examples = ", ".join(map(str, skipped[:MAX_LISTED_FILES]))
                print_message(
                    f"the corpus '{corpus}' skips {len(skipped):,} file(s) that have another "
                    f"format or are in no split, such as {examples}"
                )
            if corpus == self.training_corpus and not files.get("train"):
                raise GivennessError(
                    f"the corpus '{corpus}' has no train split; list one, or set train_on"
                )
            if corpus == settings.corpus and not files.get("test"):
                raise GivennessError(
                    f"the corpus '{corpus}' has no test split; list one under splits"
                )
