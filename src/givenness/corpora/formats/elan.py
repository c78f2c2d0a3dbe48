"""Renders a transcript, and the tiers and annotations of any document, as ELAN XML."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import count
from operator import attrgetter

from givenness.corpora.formats.xml_text import escape_xml
from givenness.corpora.source_text import SourceText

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


def render_transcript(text: SourceText) -> tuple[str, dict[int, Parent]]:
    """Return an ELAN document with a tier for each speaker, and the parent of each word index."""
    utterances_by_speaker, parent_by_word = _group_utterances(text), {}
    times: list[int] = []
    tiers, tier_ids = [], set[str]()
    for speaker, utterances in utterances_by_speaker.items():
        tier_id = reserve_name(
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
            annotations.append(render_annotation("ALIGNABLE", attributes, format_text(value)))
        participant = f'PARTICIPANT="{escape_xml(speaker)}"'
        tiers.append(render_tier(tier_id, "utterance", participant, annotations) + "\n")
    time_slots = "".join(
        f'<TIME_SLOT TIME_SLOT_ID="ts{number}" TIME_VALUE="{time}"/>\n'
        for number, time in sorted(enumerate(times, 1), key=lambda slot: slot[1])
    )
    return DOCUMENT_TEMPLATE.format(time_slots=time_slots, tiers="".join(tiers)), parent_by_word


def render_tier(tier_id: str, type_id: str, attributes: str, annotations: list[str]) -> str:
    return (
        f'<TIER TIER_ID="{escape_xml(tier_id)}" LINGUISTIC_TYPE_REF="{type_id}" {attributes}>\n'
        f"{''.join(annotations)}</TIER>"
    )


def render_annotation(kind: str, attributes: str, value: str) -> str:
    return (
        f"<ANNOTATION><{kind}_ANNOTATION {attributes}><ANNOTATION_VALUE>{value}"
        f"</ANNOTATION_VALUE></{kind}_ANNOTATION></ANNOTATION>\n"
    )


def format_text(text: str) -> str:
    return escape_xml(" ".join(text.split()))


def reserve_name(name: str, used_names: set[str]) -> str:
    """Return `name`, numbered if it is in `used_names`, and add the result to them."""
    unique_name, numbers = name, count(2)
    while unique_name in used_names:
        unique_name = f"{name}-{next(numbers)}"
    used_names.add(unique_name)
    return unique_name
