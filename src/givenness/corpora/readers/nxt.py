"""NXT Switchboard, with Nissim's information status. A path names one dialogue."""

import re
from collections import Counter
from collections.abc import Container, Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.corpora.document import Annotated, Annotation, Document, Span, attach_annotations
from givenness.corpora.formats.links import find_entities
from givenness.corpora.formats.nite import NITE, get_key, read_layer, resolve_pointer
from givenness.corpora.formats.switchboard import SPEAKERS, Transcript, get_layer_path
from givenness.corpora.input_file import InputFile
from givenness.corpora.splits import split_randomly
from givenness.errors import GivennessError, InputError
from givenness.files import walk_directory
from givenness.tasks import SUBTYPES, TYPES
from givenness.wordlists import word_list

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

PATTERN = "terminals/*.A.terminals.xml"

STATUS_ATTRIBUTE = re.compile(r"""\sstatus\s*=\s*["'](?:old|med|new)["']""")
FIRST_PERSON_SINGULAR = {"i", "me", "my", "mine", "myself"}
PARTICIPANT_FORMS = word_list("speaker_forms") | word_list("hearer_forms")


def companions(path: Path) -> list[Path]:
    layers = ("terminals", "syntax", "markable")
    paths = [layer_path for layer in layers for layer_path in _list_layer_paths(path, layer)]
    paths += _list_coreference_paths(path)
    return [companion for companion in paths if companion != path and companion.is_file()]


def splits(directory: Path) -> dict[str, list[Path]]:
    """Split the dialogues that have information status, 147 in the release, with a fixed seed."""
    if not (paths := [path for path in walk_directory(directory) if path.match(PATTERN)]):
        raise GivennessError(f"the terminals layer is missing: nothing in {directory} is {PATTERN}")
    if not (labelled_paths := list(filter(_has_status, paths))):
        raise GivennessError(f"the markable layer under {directory} is missing, or has no status")
    return split_randomly(labelled_paths)


def read(path: Path) -> Iterator[Annotated]:
    markables = {
        get_key(markable, layer_path): (markable, layer_path)
        for layer_path in _list_layer_paths(path, "markable")
        for markable in read_layer(layer_path).iter("markable")
    }
    if not any(markable.get("status") in TYPES for markable, _ in markables.values()):
        return
    transcript = Transcript(path.parents[1], _get_dialogue_id(path))
    links = [link for p in _list_coreference_paths(path) for link in _read_links(p, markables)]
    document, entities, annotations = transcript.document, find_entities(markables, links), []
    for key, (markable, layer_path) in markables.items():
        if markable.get("status") in TYPES:
            start, end = _resolve_span(markable, layer_path, transcript)
            if start < end:
                subtype = _parse_subtype(markable, layer_path)
                annotations.append(
                    Annotation(document.id, start, end, entities[key], subtype=subtype)
                )
    _resolve_participants(document, annotations, Counter(entities.values()))
    yield attach_annotations(document, annotations)


def _resolve_participants(
    document: Document, annotations: list[Annotation], chain_sizes: Counter[str]
) -> None:
    """The corpus does not chain the participants, so an unlinked pronoun is not a first mention.

    Each speaker's *I* becomes one chain. The entity of an unlinked *we* or *you* is unknown.
    """
    sentence_indices = document.get_sentence_indices()
    for annotation in annotations:
        form = document.get_text(annotation.start, annotation.end).lower()
        if form in PARTICIPANT_FORMS and chain_sizes[str(annotation.entity)] == 1:
            speaker = document.sentences[sentence_indices[annotation.start]].speaker
            annotation.entity = f"speaker {speaker}" if form in FIRST_PERSON_SINGULAR else None


def _get_dialogue_id(path: Path) -> str:
    return path.name.removesuffix(".A.terminals.xml")


def _list_layer_paths(path: Path, layer: str) -> list[Path]:
    dialogue = _get_dialogue_id(path)
    return [get_layer_path(path.parents[1], dialogue, speaker, layer) for speaker in SPEAKERS]


def _has_status(path: Path) -> bool:
    files = map(InputFile, filter(Path.is_file, _list_layer_paths(path, "markable")))
    return any(STATUS_ATTRIBUTE.search(file.decode_leniently(file.read_bytes())) for file in files)


def _list_coreference_paths(path: Path) -> list[Path]:
    """There is one file for the dialogue or one for each side; the documentation does not say."""
    side_paths = _list_layer_paths(path, "coreference")
    dialogue_path = side_paths[0].with_name(f"{_get_dialogue_id(path)}.coreference.xml")
    return list(filter(Path.is_file, (dialogue_path, *side_paths))) or [dialogue_path]


def _read_links(path: Path, markable_keys: Container[str]) -> Iterator[tuple[str, str]]:
    for link in read_layer(path).iter("link"):
        keys = [resolve_pointer(pointer, path)[0] for pointer in link.iter(f"{NITE}pointer")]
        if unknown := [key for key in keys if key not in markable_keys]:
            raise InputError(path, None, f"the markable layer lacks {unknown[0]}")
        if len(keys) == 2:  # A split antecedent is not coreferent with any of its parts.
            yield keys[0], keys[1]


def _resolve_span(markable: Element, path: Path, transcript: Transcript) -> Span:
    if (pointer := markable.find(f"{NITE}pointer")) is None:
        raise InputError(path, None, f"{get_key(markable, path)} has no pointer")
    first, last = resolve_pointer(pointer, path)
    if first not in transcript.spans or last not in transcript.spans:
        raise InputError(path, None, f"no tree of the syntax layer contains {pointer.get('href')}")
    return transcript.spans[first][0], transcript.spans[last][1]


def _parse_subtype(markable: Element, path: Path) -> str | None:
    status, status_type = markable.get("status"), markable.get("statustype", "none")
    if status == "new":
        return "new"
    if status_type == "none":
        return None
    subtype = f"{status}/{'identity' if status_type == 'ident' else status_type}"
    if subtype not in SUBTYPES:
        raise InputError(path, None, f"{get_key(markable, path)} has the unknown subtype {subtype}")
    return subtype
