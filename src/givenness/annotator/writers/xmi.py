"""UIMA CAS XMI for INCEpTION: tokens, sentences, a span layer and a relation layer."""

from collections.abc import Iterator
from dataclasses import fields
from itertools import accumulate, count, starmap
from operator import attrgetter
from typing import BinaryIO, get_args

from givenness.corpora.document import Span
from givenness.corpora.formats.xml_text import INVALID_PATTERN, escape_xml, format_xml_value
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
# INCEpTION's import check refuses an annotation that starts or ends with one of these.
TRIMMED_CHARACTERS = " \t\n\r\xa0\u1680\u3000" + "".join(
    map(chr, [*range(0x2000, 0x2010), *range(0x2028, 0x2030), *range(0x205F, 0x2070)])
)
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
    # INCEpTION refuses a text that starts with a byte-order mark.
    source = INVALID_PATTERN.sub(" ", text.source).replace("\ufeff", " ")
    # UIMA counts UTF-16 code units.
    offsets = (
        range(len(text.source) + 1)
        if max(text.source, default="") <= "\uffff"
        else list(accumulate((1 + (char > "\uffff") for char in text.source), initial=0))
    )

    def trim_span(start_char: int, end_char: int) -> Span | None:
        content = source[start_char:end_char].lstrip(TRIMMED_CHARACTERS)
        start_char = end_char - len(content)
        end_char = start_char + len(content.rstrip(TRIMMED_CHARACTERS))
        return (start_char, end_char) if content else None

    def render_annotation(tag: str, annotation_id: int, span: Span, features: str = "") -> str:
        return (
            f'<{tag} xmi:id="{annotation_id}" sofa="{SOFA_ID}" '
            f'begin="{offsets[span[0]]}" end="{offsets[span[1]]}"{features}/>\n'
        )

    yield FILE_START
    written: dict[tuple[int | None, int | None], tuple[int, Span]] = {}  # By word span.
    for mention in result.mentions:
        if span := trim_span(mention.start_char, mention.end_char):
            written[mention.start, mention.end] = (mention_id := next(annotation_ids)), span
            features = _format_features(mention)
            yield render_annotation(f"custom:{MENTION_TYPE}", mention_id, span, features)
    for mention in result.mentions:
        for relation, target in (
            ("coreference", written.get((mention.antecedent_start, mention.antecedent_end))),
            ("bridging", written.get((mention.anchor_start, mention.anchor_end))),
        ):
            if target and (anaphor := written.get((mention.start, mention.end))):
                features = f' Governor="{anaphor[0]}" Dependent="{target[0]}" relation="{relation}"'
                # A relation has the offsets of its dependent.
                yield render_annotation(
                    f"custom:{LINK_TYPE}", next(annotation_ids), target[1], features
                )
    sentences = [text.get_character_span(s.start, s.end) for s in text.document.sentences]
    # The words of a multiword token can share a span.
    for tag, spans in (("type:Sentence", sentences), ("type:Token", dict.fromkeys(text.offsets))):
        for span in filter(None, starmap(trim_span, spans)):
            yield render_annotation(tag, next(annotation_ids), span)
    members = " ".join(map(str, range(SOFA_ID + 1, next(annotation_ids))))
    yield (
        f'<cas:Sofa xmi:id="{SOFA_ID}" sofaNum="1" sofaID="_InitialView" mimeType="text" '
        f'sofaString="{escape_xml(source)}"/>\n'
        f'<cas:View sofa="{SOFA_ID}" members="{members}"/>\n</xmi:XMI>\n'
    )


_get_feature_values = attrgetter(*FEATURE_NAMES)


def _format_features(mention: Mention) -> str:
    features = zip(FEATURE_NAMES.values(), _get_feature_values(mention), strict=True)
    return "".join(
        f' {name}="{format_xml_value(value)}"' for name, value in features if value is not None
    )
