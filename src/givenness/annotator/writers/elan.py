"""ELAN, with the labels as tiers under each speech tier. ELAN input keeps all its own content.

A tier cannot hold overlapping intervals, and mentions nest. So the mentions of an utterance are a
symbolic subdivision of it, and each label is a symbolic association of its mention.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from operator import attrgetter
from typing import TYPE_CHECKING, BinaryIO

from givenness.corpora.formats.elan import (
    format_text,
    render_annotation,
    render_tier,
    render_transcript,
    reserve_name,
)
from givenness.corpora.formats.xml_text import escape_xml, format_xml_value
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS, Mention
from givenness.terminal import write_lines

if TYPE_CHECKING:
    from lxml.etree import _Element

SUFFIXES = (".eaf",)
COPIES_INPUT = True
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


def write_document(result: LabelledText, stream: BinaryIO) -> None:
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
        xml, parent_by_word = render_transcript(text)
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
            annotations.append(render_annotation("REF", attributes, format_text(mention.text)))
        tier_id = reserve_name(f"givenness-mention@{parent_tier_id}", tier_ids)
        attributes = f'{participant} PARENT_REF="{escape_xml(parent_tier_id)}"'
        yield render_tier(tier_id, MENTION_TYPE, attributes, annotations)

        attributes = f'{participant} PARENT_REF="{escape_xml(tier_id)}"'
        for column in (*TIER_COLUMNS, "details"):
            get_value = _format_details if column == "details" else attrgetter(column)
            annotations = [
                render_annotation(
                    "REF",
                    f'ANNOTATION_ID="{next(ids)}" ANNOTATION_REF="{mention_id}"',
                    format_xml_value(value),
                )
                for mention_id, (_, mention) in zip(mention_ids, items, strict=True)
                if (value := get_value(mention)) is not None
            ]
            name = reserve_name(f"givenness-{column}@{parent_tier_id}", tier_ids)
            yield render_tier(name, LABEL_TYPE, attributes, annotations)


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
