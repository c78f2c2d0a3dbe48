"""List the files of a corpus by split and shard, and read a shard."""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType

from givenness.corpora.document import Annotated, Annotation
from givenness.corpora.formats.spreadsheet import WORKBOOK_SUFFIXES
from givenness.corpora.input.detection import load_reader
from givenness.corpora.input.document_ids import assign_document_ids
from givenness.corpora.input.loading import read_texts
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input_file import InputFile, strip_compression_suffix
from givenness.corpora.splits import (
    is_documentation,
    split_by_directories,
    split_by_patterns,
    split_randomly,
)
from givenness.errors import GivennessError, InputError
from givenness.files import walk_directory

SPLITS = ("train", "dev", "test")
TRAIN_SHARDS_PER_OTHER_SHARD = 4
# Only these are recognized by content, which keeps backups such as `a.conllu.bak` out.
GENERIC_SUFFIXES = ("", ".txt", ".text", ".conll", *WORKBOOK_SUFFIXES)


@dataclass
class Catalog:
    format: str
    folder: str  # As in `corpora.*.folder`.
    splits: dict[str, list[str]] | None
    shards: int
    only_scored: bool = False  # Training uses another corpus, so the default split is all test.

    @property
    def reader(self) -> ModuleType:
        return load_reader(self.format)

    def list_shards(self) -> list[str]:
        return [f"{split}-{n}" for split in SPLITS for n in range(self._count_shards(split))]

    def list_files(self, shard: str) -> list[Path]:
        return [file.path for file in self.list_input_files(shard)]

    def list_input_files(self, shard: str) -> list[InputFile]:
        """Return the files of `shard`, with default ids that are unique in the whole corpus."""
        split, _, number = shard.partition("-")
        files_by_split = self.list_files_by_split()
        all_paths = sorted({path for paths in files_by_split.values() for path in paths})
        ids = dict(zip(all_paths, assign_document_ids(all_paths), strict=True))
        return [
            InputFile(path, doc=ids[path])
            for path in files_by_split.get(split, [])
            if zlib.crc32(path.name.encode()) % self._count_shards(split) == int(number)
        ]

    def list_companion_files(self, path: Path) -> list[Path]:
        return self.reader.companions(path) if hasattr(self.reader, "companions") else []

    def list_files_by_split(self) -> dict[str, list[Path]]:
        directory = Path(self.folder)
        if not directory.is_dir():
            raise GivennessError(f"the corpus directory {directory} does not exist")
        if not self.splits and hasattr(self.reader, "splits"):
            return self.reader.splits(directory)
        if not (paths := find_corpus_files(directory, self.reader)):
            patterns = ", ".join(_list_patterns(self.reader))
            raise GivennessError(f"no file under {directory} matches {patterns}")
        if self.splits:
            return split_by_patterns(directory, paths, self.splits)
        if not hasattr(self.reader, "read"):  # The format has no labels.
            return {"test": paths}
        if files_by_split := split_by_directories(directory, paths):
            return files_by_split
        if self.only_scored:
            return {"test": paths}
        return split_randomly(paths) if len(paths) > 1 else {"train": paths, "test": paths}

    def list_skipped_files(self) -> list[Path]:
        """Return the files in the directory that are in no split, for a warning.

        A reader with its own `splits` knows the layout of its release, so nothing is listed.
        """
        if hasattr(self.reader, "splits"):
            return []
        paths = {path for paths in self.list_files_by_split().values() for path in paths}
        paths |= {companion for path in paths for companion in self.list_companion_files(path)}
        return [
            path
            for path in walk_directory(Path(self.folder))
            if path not in paths and not is_documentation(path)
        ]

    def read(self, shard: str) -> Iterator[Annotated]:
        """Yield the documents of `shard`. Unchecked mentions of a table have no labels."""
        split = shard.partition("-")[0]
        files_by_split = self.list_files_by_split()
        is_single_file = "train" in files_by_split and files_by_split[
            "train"
        ] == files_by_split.get("test")
        origins: dict[str, Path] = {}
        for file in self.list_input_files(shard):
            path, documents = file.path, self._read_file(file)
            for annotated in _select_split(path, documents, split) if is_single_file else documents:
                document = annotated.document
                if document.id in origins:
                    cause = f"the id '{document.id}' is also used in {origins[document.id]}"
                    raise InputError(path, None, cause)
                origins[document.id], document.split = path, split
                yield annotated

    def _read_file(self, file: InputFile) -> list[Annotated]:
        if not hasattr(self.reader, "read"):
            documents = []
            for text in read_texts([file], InputOptions()):
                if isinstance(text, InputError):
                    raise text
                documents.append(Annotated(text.document, []))
            return documents
        documents = list(self.reader.read(file.path))
        checked_flags = {a.checked for annotated in documents for a in annotated.annotations}
        if checked_flags == {False}:
            cause = "no row is checked; put x under `checked` in reviewed rows"
            raise InputError(file.path, None, cause)
        for annotated in documents:
            annotated.document.id = doc = file.qualify_id(annotated.document.id)
            annotated.annotations = [_prepare_annotation(a, doc) for a in annotated.annotations]
        return documents

    def _count_shards(self, split: str) -> int:
        return self.shards if split == "train" else -(-self.shards // TRAIN_SHARDS_PER_OTHER_SHARD)


def find_corpus_files(directory: Path, reader: ModuleType) -> list[Path]:
    """Return the files under `directory` that match `reader` by name, in any case, or content."""
    patterns = [f"**/{pattern}" for pattern in _list_patterns(reader)]

    def is_match(file: InputFile) -> bool:
        name = strip_compression_suffix(file.path.relative_to(directory))
        if any(name.full_match(pattern, case_sensitive=False) for pattern in patterns):
            return True
        is_generic = file.suffix in GENERIC_SUFFIXES and hasattr(reader, "recognize")
        return is_generic and reader.recognize(file, file.read_opening())

    files = map(InputFile, filter(Path.is_file, walk_directory(directory)))
    return sorted(file.path for file in files if not file.is_lock_file and is_match(file))


def _list_patterns(reader: ModuleType) -> list[str]:
    return [reader.PATTERN] if hasattr(reader, "PATTERN") else [f"*{s}" for s in reader.SUFFIXES]


def _prepare_annotation(annotation: Annotation, doc: str) -> Annotation:
    """Set `doc`. Of an unchecked annotation keep the span and the chain, which others refer to."""
    if annotation.checked:
        return annotation if annotation.doc == doc else replace(annotation, doc=doc)
    return Annotation(doc, annotation.start, annotation.end, annotation.entity, checked=False)


def _select_split(path: Path, documents: list[Annotated], split: str) -> list[Annotated]:
    """Split a corpus that is a single file by its documents."""
    if len(documents) < 2:
        raise InputError(path, None, "one document is too few to train and test on; set train_on")
    ids = set(split_randomly([annotated.document.id for annotated in documents])[split])
    return [annotated for annotated in documents if annotated.document.id in ids]
