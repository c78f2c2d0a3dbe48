"""ELAN annotation files. Each speech tier belongs to its participant."""

from collections.abc import Iterator
from itertools import pairwise
from xml.etree.ElementTree import Element, ParseError, fromstring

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
    xml = file.read_text().lstrip()
    if "<!DOCTYPE" in xml:
        raise InputError(file.origin, None, "XML entities are not read; remove the DOCTYPE")
    try:
        tiers = _read_tiers(fromstring(xml))
    except KeyError as error:
        raise InputError(file.origin, None, f"not a valid ELAN file: {error} is missing") from None
    except (ParseError, ValueError, RecursionError) as error:
        raise InputError(file.origin, None, f"not a valid ELAN file: {error}") from None
    record = build_tier_record(file, "elan", tiers, options.tiers)
    record.file_context = xml
    yield record


def parse_record(record: Record, options: InputOptions) -> SourceText:
    text = segment_record(record, options)
    text.eaf = record.file_context
    return text


def _read_tiers(root: Element) -> list[Tier]:
    if root.tag != "ANNOTATION_DOCUMENT":
        raise KeyError("ANNOTATION_DOCUMENT")
    times = {
        slot.get("TIME_SLOT_ID"): int(value) / 1000 if (value := slot.get("TIME_VALUE")) else None
        for slot in root.iter("TIME_SLOT")
    }
    elements = {e.attrib["ANNOTATION_ID"]: e for e in root.iterfind("TIER/ANNOTATION/*")}
    coded_types = {
        element.get("LINGUISTIC_TYPE_ID")
        for element in root.iterfind("LINGUISTIC_TYPE[@CONTROLLED_VOCABULARY_REF]")
    }
    participants = {tier.get("TIER_ID"): tier.get("PARTICIPANT") for tier in root.iter("TIER")}

    def find_times(element: Element) -> tuple[float | None, float | None]:
        if parent_id := element.get("ANNOTATION_REF"):
            return find_times(elements[parent_id])
        return times[element.attrib["TIME_SLOT_REF1"]], times[element.attrib["TIME_SLOT_REF2"]]

    tiers = []
    for tier in root.iter("TIER"):
        utterances = []
        for chain in _chain_subdivisions(tier.findall("ANNOTATION/*"), times):
            start, end = find_times(chain[0])[0], find_times(chain[-1])[1]
            for index, element in enumerate(chain):
                utterance = Utterance(element.findtext("ANNOTATION_VALUE", ""), "", start, end)
                utterance.annotation_id = element.attrib["ANNOTATION_ID"]
                utterance.is_continuation = index > 0 or None
                utterances.append(utterance)
        parent, type_name = tier.get("PARENT_REF"), tier.get("LINGUISTIC_TYPE_REF", "")
        participant = tier.get("PARTICIPANT") or participants.get(parent) or ""
        is_coded = type_name in coded_types
        tiers.append(
            Tier(tier.attrib["TIER_ID"], utterances, participant, parent, type_name, is_coded)
        )
    return tiers


def _chain_subdivisions(
    elements: list[Element], times: dict[str | None, float | None]
) -> list[list[Element]]:
    """Link annotations by `PREVIOUS_ANNOTATION`, or to their predecessor if they have no time."""
    chains, successors = [], {}
    end_slots = {element.get("TIME_SLOT_REF2") for element in elements}
    for previous, element in pairwise([Element(""), *elements]):
        link, slot = element.get("PREVIOUS_ANNOTATION"), element.get("TIME_SLOT_REF1")
        if slot and times[slot] is None:
            link = slot if slot in end_slots else previous.get("ANNOTATION_ID")
        if link:
            successors[link] = element
        else:
            chains.append([element])
    for chain in chains:
        for element in chain:  # It grows.
            links = element.get("ANNOTATION_ID", ""), element.get("TIME_SLOT_REF2", "")
            chain += [successors.pop(link) for link in links if link in successors]
    if sum(map(len, chains)) < len(elements):
        raise ValueError("the parts of a subdivision are not linked in one sequence")
    return chains
