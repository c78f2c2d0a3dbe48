"""UIMA CAS XMI for INCEpTION: tokens, sentences, a span layer and a relation layer."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import accumulate, count
from operator import attrgetter
from typing import BinaryIO, get_args

from givenness.corpora.formats.xml_text import escape_xml, format_xml_value
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import COLUMNS, Mention
from givenness.terminal import write_lines

SUFFIXES = (".xmi",)
TYPE_SYSTEM_FILENAME = "givenness-types.xml"
SEGMENTATION_PACKAGE = "de.tudarmstadt.ukp.dkpro.core.api.segmentation.type"
CUSTOM_PACKAGE = "webanno.custom"  # The package of INCEpTION's user-defined layers.
MENTION_TYPE, LINK_TYPE = "GivennessMention", "GivennessLink"
UIMA_TYPES: dict[object, str] = {str: "String", int: "Integer", float: "Float", bool: "Boolean"}
# Offsets and the relation layer already express these columns.
POSITION_COLUMNS = (
    *COLUMNS[: COLUMNS.index("entity")],
    *(column for column in COLUMNS if column.startswith(("antecedent_", "anchor_"))),
    "head",
    "plain_text",
)
# cassis reserves the feature name `type`.
FEATURE_NAMES = {
    column: "status" if column == "type" else column
    for column in COLUMNS
    if column == "speaker" or column not in POSITION_COLUMNS
}
SOFA_ID = 1
FILE_START = f"""<?xml version="1.0" encoding="UTF-8"?>
<xmi:XMI xmlns:xmi="http://www.omg.org/XMI" xmlns:cas="http:///uima/cas.ecore"
 xmlns:type="http:///{SEGMENTATION_PACKAGE.replace(".", "/")}.ecore"
 xmlns:custom="http:///{CUSTOM_PACKAGE.replace(".", "/")}.ecore" xmi:version="2.0">
<cas:NULL xmi:id="0"/>
"""


def write_document(result: LabelledText, stream: BinaryIO) -> None:
    """Format the XMI directly, which is several times faster than through a cassis `Cas`."""
    write_lines(_render_document(result), stream)


def build_companion_files() -> dict[str, bytes]:
    from cassis import TypeSystem

    type_system = TypeSystem()
    for name in ("Token", "Sentence"):
        type_system.create_type(f"{SEGMENTATION_PACKAGE}.{name}")
    mention_type = type_system.create_type(f"{CUSTOM_PACKAGE}.{MENTION_TYPE}")
    for field in fields(Mention):
        if field.name in FEATURE_NAMES:
            uima_type = UIMA_TYPES[(get_args(field.type) or [field.type])[0]]
            name = FEATURE_NAMES[field.name]
            type_system.create_feature(mention_type, name, f"uima.cas.{uima_type}")
    link_type = type_system.create_type(f"{CUSTOM_PACKAGE}.{LINK_TYPE}")
    type_system.create_feature(link_type, "Governor", mention_type)
    type_system.create_feature(link_type, "Dependent", mention_type)
    type_system.create_feature(link_type, "relation", "uima.cas.String")
    return {TYPE_SYSTEM_FILENAME: type_system.to_xml().encode()}


def _render_document(result: LabelledText) -> Iterator[str]:
    text, annotation_ids = result.text, count(SOFA_ID + 1)
    # UIMA counts UTF-16 code units.
    offsets = (
        range(len(text.source) + 1)
        if max(text.source, default="") <= "\uffff"
        else list(accumulate((1 + (char > "\uffff") for char in text.source), initial=0))
    )

    def render_annotation(tag: str, start_char: int, end_char: int, features: str = "") -> str:
        return (
            f'<{tag} xmi:id="{next(annotation_ids)}" sofa="{SOFA_ID}" '
            f'begin="{offsets[start_char]}" end="{offsets[end_char]}"{features}/>\n'
        )

    yield FILE_START
    # Mentions come first, so that their ids follow from their indices.
    for mention in result.mentions:
        span = mention.start_char, mention.end_char
        yield render_annotation(f"custom:{MENTION_TYPE}", *span, _format_features(mention))
    for relation, source_index, target_index in _list_links(result):
        target = result.mentions[target_index]  # A relation has the offsets of its dependent.
        features = (
            f' Governor="{SOFA_ID + 1 + source_index}" Dependent="{SOFA_ID + 1 + target_index}"'
            f' relation="{relation}"'
        )
        yield render_annotation(f"custom:{LINK_TYPE}", target.start_char, target.end_char, features)
    for sentence in text.document.sentences:
        span = text.get_character_span(sentence.start, sentence.end)
        yield render_annotation("type:Sentence", *span)
    for span in dict.fromkeys(text.offsets):  # The words of a multiword token can share a span.
        yield render_annotation("type:Token", *span)
    members = " ".join(map(str, range(SOFA_ID + 1, next(annotation_ids))))
    yield (
        f'<cas:Sofa xmi:id="{SOFA_ID}" sofaNum="1" sofaID="_InitialView" mimeType="text" '
        f'sofaString="{escape_xml(text.source)}"/>\n'
        f'<cas:View sofa="{SOFA_ID}" members="{members}"/>\n</xmi:XMI>\n'
    )


_get_feature_values = attrgetter(*FEATURE_NAMES)


def _format_features(mention: Mention) -> str:
    features = zip(FEATURE_NAMES.values(), _get_feature_values(mention), strict=True)
    return "".join(
        f' {name}="{format_xml_value(value)}"' for name, value in features if value is not None
    )


def _list_links(result: LabelledText) -> Iterator[tuple[str, int, int]]:
    """Yield (relation, index of the anaphor, index of its antecedent or anchor)."""
    indices = result.find_mention_indices()
    for index, mention in enumerate(result.mentions):
        if mention.antecedent_start is not None:
            yield "coreference", index, indices[mention.antecedent_start, mention.antecedent_end]
        if mention.anchor_start is not None:
            yield "bridging", index, indices[mention.anchor_start, mention.anchor_end]
