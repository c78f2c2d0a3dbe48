"""GUM in its upstream layout: CoNLL-U, its trees, and the relative pronouns that it omits."""

import re
from collections.abc import Iterator
from pathlib import Path

from givenness.corpora.document import NO_HEAD, Annotated, Annotation, attach_annotations
from givenness.corpora.formats.corefud import UNTYPED_BRIDGE
from givenness.corpora.readers import conllu
from givenness.errors import InputError
from givenness.files import read_text

PATTERN = "dep/GUM_*.conllu"

LEAF = re.compile(r"\([^\s()]+ [^\s()]+\)")


def companions(path: Path) -> list[Path]:
    return [path.parents[1] / "const" / f"{path.stem}.ptb"]


def splits(directory: Path) -> dict[str, list[Path]]:
    """Return the official partition, without Reddit, whose text upstream withholds."""
    files: dict[str, list[Path]] = {}
    for section in read_text(directory / "splits.md").split("## ")[1:]:
        split, *items = section.split()
        names = [item for item in items if item.startswith("GUM_") and "_reddit_" not in item]
        if split in ("train", "dev", "test"):
            files[split] = [directory / "dep" / f"{name}.conllu" for name in names]
    return files


def read(path: Path) -> Iterator[Annotated]:
    for annotated in conllu.read(path):
        if any(annotation.bridging_type == UNTYPED_BRIDGE for annotation in annotated.annotations):
            cause = (
                "a Bridge= link has no type, so this is GUM V11 or older; "
                "replace it with GUM V12.2, or unset data_dir to download that"
            )
            raise InputError(path, None, cause)
        for annotation in annotated.annotations:
            if annotation.infstat == "acc:inf":  # With a split antecedent, it has no Bridge= link.
                annotation.bridging_type = annotation.bridging_type or "other"
        (tree_path,) = companions(path)
        trees = " ".join(read_text(tree_path).split()).split("(ROOT")[1:]
        sentences = annotated.document.sentences
        if len(trees) != len(sentences):
            raise InputError(tree_path, None, f"{len(trees)} trees for {len(sentences)} sentences")
        for number, (sentence, tree) in enumerate(zip(sentences, trees, strict=True), 1):
            sentence.tree = f"(ROOT{tree.rstrip()}"
            if sentence.tree.count("(") != sentence.tree.count(")"):
                raise InputError(tree_path, None, f"the brackets of tree {number} do not balance")
            leaf_count, word_count = len(LEAF.findall(tree)), sentence.end - sentence.start
            if leaf_count != word_count:
                cause = f"tree {number} has {leaf_count} leaves for {word_count} words"
                raise InputError(tree_path, None, cause)
        yield attach_annotations(
            annotated.document, [*annotated.annotations, *_annotate_relative_pronouns(annotated)]
        )


def _annotate_relative_pronouns(annotated: Annotated) -> Iterator[Annotation]:
    """A pronoun joins the chain of the smallest mention that contains it and the modified noun."""
    words = annotated.document.words
    for index, word in enumerate(words):
        if word.upos == "PRON" and "PronType=Rel" in word.feats:
            clause_index = index
            while clause_index != NO_HEAD and not words[clause_index].deprel.endswith("relcl"):
                clause_index = words[clause_index].head
            noun_index = words[clause_index].head if clause_index != NO_HEAD else index
            enclosing = [a for a in annotated.annotations if a.start <= noun_index < index < a.end]
            entity = enclosing[-1].entity if enclosing else f"relative {index}"
            yield Annotation(annotated.document.id, index, index + 1, entity, added=True)
