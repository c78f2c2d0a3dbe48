"""ELAN annotation files. Each speech tier belongs to its participant."""

from collections.abc import Iterator
from itertools import pairwise

from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import segment_record
from givenness.corpora.input_file import InputFile
from givenness.corpora.record import Record, Utterance
from givenness.corpora.source_text import SourceText
from givenness.corpora.transcripts.tiers import Tier, build_tier_record
from givenness.errors import InputError

SUFFIXES = (".eaf",)


def recognize(file: InputFile, opening: str) -> bool:
    return opening.lstrip().startswith("<") and "<ANNOTATION_DOCUMENT" in opening


def read_records(file: InputFile, options: InputOptions) -> Iterator[Record]:
    from rustling.elan import ELAN

    xml = file.read_text().lstrip()
    if "<ANNOTATION_DOCUMENT" not in xml or not xml.rstrip().endswith("</ANNOTATION_DOCUMENT>"):
        raise InputError(file.origin, None, "not a complete ELAN file (ANNOTATION_DOCUMENT)")
    if "<!DOCTYPE" in xml:
        raise InputError(file.origin, None, "XML entities are not read; remove the DOCTYPE")
    try:
        (all_tiers,) = ELAN.from_strs([xml], ["ELAN"], parallel=False).tiers()
    except ValueError as error:
        raise InputError(file.origin, None, f"not a valid ELAN file: {error}") from None
    tiers = []
    for tier in all_tiers.values():
        utterances = []
        for annotation in tier.annotations:
            start, end = map(_to_seconds, (annotation.start_time, annotation.end_time))
            utterances.append(
                Utterance(annotation.value, "", start, end, annotation_id=annotation.id)
            )
        _fill_unaligned_times(utterances)
        parent = all_tiers.get(tier.parent_id or "")
        participant = tier.participant or (parent.participant if parent else "")
        tiers.append(
            Tier(tier.id, utterances, participant, tier.parent_id, tier.linguistic_type_ref)
        )
    record = build_tier_record(file, "elan", tiers, options.tiers)
    record.file_context = xml
    yield record


def parse_record(record: Record, options: InputOptions) -> SourceText:
    text = segment_record(record, options)
    text.eaf = record.file_context
    return text


def _fill_unaligned_times(utterances: list[Utterance]) -> None:
    """The parts of a time subdivision may have no inner times, and take those of the whole."""
    pairs = [(a, b) for a, b in pairwise(utterances) if a.end_time is None and b.start_time is None]
    for previous, part in pairs:
        part.start_time = previous.start_time
    for previous, part in reversed(pairs):
        previous.end_time = part.end_time


def _to_seconds(milliseconds: int | None) -> float | None:
    return None if milliseconds is None else milliseconds / 1000
