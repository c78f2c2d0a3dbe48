"""ELAN's XML: a transcript, and the labels as tiers under each of its speech tiers.

A tier cannot hold overlapping intervals, and mentions nest. So the mentions of an utterance are a
symbolic subdivision of it, and each label is a symbolic association of its mention.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, BinaryIO

from givenness.corpora.formats.xml_text import escape_xml, format_xml_value
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS, Mention
from givenness.corpora.source_text import SourceText
from givenness.terminal import write_lines

if TYPE_CHECKING:
    from lxml.etree import _Element

TIER_COLUMNS = (
    *("entity", "type", "subtype", "infstat", "discourse_new", "unique"),
    *("antecedent_text", "anchor_text", "bridging_type", "form", "role"),
)
DETAIL_COLUMNS = (
    *("start", "end", "bridging", "person", "phrase_function", "entity_type"),
    *(column for column in COLUMNS if column.startswith("p_")),
)
# The input layer skips tiers that have `givenness` in their name or type.
MENTION_TYPE, LABEL_TYPE = "givenness-mention", "givenness-label"
CONSTRAINTS = {MENTION_TYPE: "Symbolic_Subdivision", LABEL_TYPE: "Symbolic_Association"}
ELEMENT_ORDER = (
    "LICENSE",
    "HEADER",
    "TIME_ORDER",
    "TIER",
    "LINGUISTIC_TYPE",
    "LOCALE",
    "LANGUAGE",
    "CONSTRAINT",
)
DEFAULT_DURATION_MS = 1000  # Of a sentence that has no times.
DOCUMENT_TEMPLATE = """<ANNOTATION_DOCUMENT xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
 AUTHOR="" DATE="1970-01-01T00:00:00Z" FORMAT="3.0" VERSION="3.0"
 xsi:noNamespaceSchemaLocation="http://www.mpi.nl/tools/elan/EAFv3.0.xsd">
<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds"/>
<TIME_ORDER>
{time_slots}</TIME_ORDER>
{tiers}<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="utterance" TIME_ALIGNABLE="true"/>
</ANNOTATION_DOCUMENT>"""

type Parent = tuple[str, str]  # The TIER_ID and the ANNOTATION_ID of an utterance.


@dataclass(slots=True)
class _Utterance:
    start_ms: int
    end_ms: int
    word_spans: list[tuple[int, int]]


def write_elan(result: LabelledText, stream: BinaryIO) -> None:
    from lxml import etree

    text = result.text
    if text.eaf:
        xml = text.eaf
        parent_by_word = {
            index: (cue.tier, cue.annotation_id)
            for cue in text.cues
            for index in range(cue.start, cue.end)
        }
    else:
        xml, parent_by_word = _render_transcript(text)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, huge_tree=True)
    root = etree.fromstring(xml.encode(), parser)
    mentions_by_tier: dict[str, list[tuple[str, Mention]]] = defaultdict(list)
    for mention in result.mentions:
        tier_id, annotation_id = parent_by_word[mention.start]
        mentions_by_tier[tier_id].append((annotation_id, mention))
    numbers = count(_find_last_annotation_number(root) + 1)
    additions = [
        *_render_label_tiers(root, mentions_by_tier, map("a{}".format, numbers)),
        *_render_missing_types(root),
    ]
    for addition in additions:
        _insert_element(root, etree.fromstring(addition.encode(), parser))
    for element in root.iterfind("HEADER/PROPERTY[@NAME='lastUsedAnnotationId']"):
        element.text = str(next(numbers))
    content = etree.tostring(root.getroottree(), encoding="unicode")
    write_lines(['<?xml version="1.0" encoding="UTF-8"?>\n', content, "\n"], stream)


def _render_label_tiers(
    root: _Element, mentions_by_tier: dict[str, list[tuple[str, Mention]]], ids: Iterator[str]
) -> Iterator[str]:
    participants = {tier.get("TIER_ID"): tier.get("PARTICIPANT", "") for tier in root.iter("TIER")}
    tier_ids = set(participants)
    for parent_tier_id, items in mentions_by_tier.items():
        participant = f'PARTICIPANT="{escape_xml(participants[parent_tier_id])}"'
        mention_ids, annotations, previous_ids = [], [], dict[str, str]()
        for parent_id, mention in items:
            mention_ids.append(mention_id := next(ids))
            attributes = f'ANNOTATION_ID="{mention_id}" ANNOTATION_REF="{escape_xml(parent_id)}"'
            if parent_id in previous_ids:
                attributes += f' PREVIOUS_ANNOTATION="{previous_ids[parent_id]}"'
            previous_ids[parent_id] = mention_id
            annotations.append(_render_annotation("REF", attributes, _format_text(mention.text)))
        tier_id = _reserve_name(f"givenness-mention@{parent_tier_id}", tier_ids)
        attributes = f'{participant} PARENT_REF="{escape_xml(parent_tier_id)}"'
        yield _render_tier(tier_id, MENTION_TYPE, attributes, annotations)

        attributes = f'{participant} PARENT_REF="{escape_xml(tier_id)}"'
        for column in (*TIER_COLUMNS, "details"):
            get_value = _format_details if column == "details" else attrgetter(column)
            annotations = [
                _render_annotation(
                    "REF",
                    f'ANNOTATION_ID="{next(ids)}" ANNOTATION_REF="{mention_id}"',
                    format_xml_value(value),
                )
                for mention_id, (_, mention) in zip(mention_ids, items, strict=True)
                if (value := get_value(mention)) is not None
            ]
            name = _reserve_name(f"givenness-{column}@{parent_tier_id}", tier_ids)
            yield _render_tier(name, LABEL_TYPE, attributes, annotations)


def _render_missing_types(root: _Element) -> Iterator[str]:
    for type_id, constraint in CONSTRAINTS.items():
        if root.find(f"LINGUISTIC_TYPE[@LINGUISTIC_TYPE_ID='{type_id}']") is None:
            yield (
                f'<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="{type_id}" CONSTRAINTS="{constraint}" '
                'TIME_ALIGNABLE="false"/>'
            )
        if root.find(f"CONSTRAINT[@STEREOTYPE='{constraint}']") is None:
            yield f'<CONSTRAINT STEREOTYPE="{constraint}" DESCRIPTION="{constraint}"/>'


_get_detail_values = attrgetter(*DETAIL_COLUMNS)


def _format_details(mention: Mention) -> str:
    details = zip(DETAIL_COLUMNS, _get_detail_values(mention), strict=True)
    return " ".join([f"{column}={value}" for column, value in details if value is not None]).lower()


def _find_last_annotation_number(root: _Element) -> int:
    matches = (re.fullmatch("a([0-9]{1,18})", value) for value in root.xpath("//@ANNOTATION_ID"))
    return max((int(match[1]) for match in matches if match), default=0)


def _insert_element(root: _Element, element: _Element) -> None:
    """Insert `element` after the last child of `root` that the schema orders no later."""
    preceding_tags = ELEMENT_ORDER[: ELEMENT_ORDER.index(element.tag) + 1]
    element.tail = "\n"
    next(root.iterchildren(*preceding_tags, reversed=True)).addnext(element)


def _group_utterances(text: SourceText) -> dict[str, list[_Utterance]]:
    """Return each speaker's sentences in time order, merged where their times overlap."""
    sentences_by_speaker, previous_end_ms = defaultdict(list), 0
    for sentence in text.document.sentences:
        start_time, end_time = text.get_times(sentence.start, sentence.end)
        start_ms = previous_end_ms if start_time is None else max(0, round(start_time * 1000))
        end_ms = start_ms + DEFAULT_DURATION_MS if end_time is None else round(end_time * 1000)
        previous_end_ms = max(end_ms, start_ms + 1)
        utterance = _Utterance(start_ms, previous_end_ms, [(sentence.start, sentence.end)])
        sentences_by_speaker[sentence.speaker].append(utterance)
    utterances_by_speaker: dict[str, list[_Utterance]] = defaultdict(list)
    for speaker, sentences in sentences_by_speaker.items():
        utterances = utterances_by_speaker[speaker]
        for utterance in sorted(sentences, key=attrgetter("start_ms")):
            if utterances and utterance.start_ms < utterances[-1].end_ms:
                utterances[-1].end_ms = max(utterances[-1].end_ms, utterance.end_ms)
                utterances[-1].word_spans += utterance.word_spans
            else:
                utterances.append(utterance)
    return utterances_by_speaker


def _render_transcript(text: SourceText) -> tuple[str, dict[int, Parent]]:
    """Return an ELAN document with a tier for each speaker, and the parent of each word index."""
    utterances_by_speaker, parent_by_word = _group_utterances(text), {}
    times: list[int] = []
    tiers, tier_ids = [], set[str]()
    for speaker, utterances in utterances_by_speaker.items():
        tier_id = _reserve_name(
            " ".join(filter(str.isprintable, speaker.split())) or "text", tier_ids
        )
        annotations = []
        for utterance in utterances:
            times += utterance.start_ms, utterance.end_ms
            annotation_id = f"a{len(times) // 2}"
            for span in utterance.word_spans:
                parent_by_word.update(dict.fromkeys(range(*span), (tier_id, annotation_id)))
            value = " ".join(text.get_source_text(*span) for span in utterance.word_spans)
            attributes = (
                f'ANNOTATION_ID="{annotation_id}" TIME_SLOT_REF1="ts{len(times) - 1}" '
                f'TIME_SLOT_REF2="ts{len(times)}"'
            )
            annotations.append(_render_annotation("ALIGNABLE", attributes, _format_text(value)))
        participant = f'PARTICIPANT="{escape_xml(speaker)}"'
        tiers.append(_render_tier(tier_id, "utterance", participant, annotations) + "\n")
    time_slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="ts{number}" TIME_VALUE="{time}"/>\n'
        for number, time in sorted(enumerate(times, 1), key=lambda slot: slot[1])
    )
    return DOCUMENT_TEMPLATE.format(time_slots=time_slots, tiers="".join(tiers)), parent_by_word


def _render_tier(tier_id: str, type_id: str, attributes: str, annotations: list[str]) -> str:
    return (
        f'<TIER TIER_ID="{escape_xml(tier_id)}" LINGUISTIC_TYPE_REF="{type_id}" {attributes}>\n'
        f"{''.join(annotations)}</TIER>"
    )


def _render_annotation(kind: str, attributes: str, value: str) -> str:
    return (
        f"<ANNOTATION><{kind}_ANNOTATION {attributes}><ANNOTATION_VALUE>{value}"
        f"</ANNOTATION_VALUE></{kind}_ANNOTATION></ANNOTATION>\n"
    )


def _format_text(text: str) -> str:
    return escape_xml(" ".join(text.split()))


def _reserve_name(name: str, used_names: set[str]) -> str:
    """Return `name`, numbered if it is in `used_names`, and add the result to them."""
    unique_name, numbers = name, count(2)
    while unique_name in used_names:
        unique_name = f"{name}-{next(numbers)}"
    used_names.add(unique_name)
    return unique_name
