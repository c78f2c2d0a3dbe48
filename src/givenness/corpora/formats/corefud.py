"""Parse CorefUD's `Entity=` brackets, and the `Bridge=` links between their entities."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field

from givenness.corpora.document import MAX_NESTING, Annotation, Document, Span
from givenness.tasks import INFSTATS, SUBTYPES, get_given_infstat

DEFAULT_FIELDS = "eid-etype-head-other"
BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<single>\))?|(?P<closes>[^()]+)\)|(?P<stray>.)")
PART_ID = re.compile(r"(.*)\[(\d{1,9})/\d+\]")
UNTYPED_BRIDGE = "bridge"
AUTO_INFSTAT = "auto"  # GUM V12 leaves the status of these mentions to their chains.
BOOLEANS = {"true": True, "false": False}


@dataclass(slots=True)
class Bracketed:
    """A mention as written in the file. A discontinuous one has several `parts`."""

    annotation: Annotation
    fields: dict[str, str]
    parts: list[Span] = field(default_factory=list)


class EntityParser:
    """Collects the mentions of one document. Invalid notation raises `ValueError`."""

    def __init__(self, doc: str, layout: str, with_labels: bool) -> None:
        self.doc, self.field_names, self.with_labels = doc, layout.split("-"), with_labels
        self.mentions: list[Bracketed] = []
        self._open_brackets: dict[str, list[tuple[Bracketed, int, int]]] = defaultdict(list)
        self._depth = 0
        self._awaiting_part: dict[tuple[str, int], list[Bracketed]] = defaultdict(list)
        self._last_mentions: dict[str, Annotation] = {}
        self._bridges: list[tuple[str, Annotation, str]] = []

    def add_attributes(self, misc: dict[str, str], start: int, end: int, line: int) -> None:
        """Parse the MISC column of a word, or of an empty node, for which `start == end`."""
        for bracket in BRACKET.finditer(misc.get("Entity", "")):
            if bracket["stray"]:
                raise ValueError(f"cannot read Entity={misc['Entity']}")
            name = self._open_bracket(bracket["opens"], start, line) if bracket["opens"] else ""
            if bracket["single"] or bracket["closes"]:
                self._close_bracket(name or bracket["closes"], end)
        for link in filter(None, misc.get("Bridge", "").split(",")):
            antecedent, _, rest = link.partition("<")
            anaphor, _, relation = rest.partition(":")
            if anaphor in self._last_mentions and self.with_labels:
                self._bridges.append(
                    (antecedent, self._last_mentions[anaphor], relation or UNTYPED_BRIDGE)
                )

    def find_unclosed(self) -> tuple[str, int] | None:
        """Return an entity whose bracket is still open, and the line where it opened."""
        stacks = self._open_brackets.items()
        return next(((name, stack[0][2]) for name, stack in stacks if stack), None)

    def build_annotations(self, document: Document) -> list[Annotation]:
        """Return the mentions that have words. An anchor is its entity's last earlier mention."""
        annotations = [mention.annotation for mention in self.mentions if mention.parts]
        chains = defaultdict(list)
        for annotation in annotations:
            chains[annotation.entity].append(annotation)
        for antecedent, anaphor, relation in self._bridges:
            chain = chains[antecedent]
            if earlier_count := bisect_right(chain, anaphor.start, key=lambda a: a.start):
                anchor = chain[earlier_count - 1]
                anaphor.anchor_start, anaphor.anchor_end = anchor.start, anchor.end
            anaphor.bridging_type = relation
        if self.with_labels:
            self._resolve_auto_infstats(document.get_sentence_indices())
        return annotations

    def _resolve_auto_infstats(self, sentence_indices: list[int]) -> None:
        last_sentences: dict[str | None, int] = {}
        for mention in filter(lambda mention: mention.parts, self.mentions):
            annotation, sentence = mention.annotation, sentence_indices[mention.annotation.start]
            if mention.fields.get("infstat") == AUTO_INFSTAT:
                previous = last_sentences.get(annotation.entity)
                annotation.infstat = (
                    "new" if previous is None else get_given_infstat(sentence - previous)
                )
            last_sentences[annotation.entity] = sentence

    def _open_bracket(self, content: str, start: int, line: int) -> str:
        names = self.field_names
        values = dict(zip(names, content.split("-", len(names) - 1), strict=False))
        name = values.get("eid") or values.get("GRP") or values[names[0]]
        part = PART_ID.fullmatch(name)
        entity, part_number = (part[1], int(part[2])) if part else (name, 1)
        if part_number > 1:
            if not self._awaiting_part[entity, part_number]:
                raise ValueError(f"{name} follows no part {part_number - 1}")
            mention = self._awaiting_part[entity, part_number].pop()
        else:
            mention = Bracketed(Annotation(self.doc, start, start, entity), values)
            self.mentions.append(mention)
            self._last_mentions[entity] = mention.annotation
            if self.with_labels:
                others = (pair.partition(":")[::2] for pair in values.get("other", "").split(","))
                labels = dict(others) | values
                if values.get("infstat") == AUTO_INFSTAT:
                    del labels["infstat"]
                set_labels(mention.annotation, labels)
        if part:
            self._awaiting_part[entity, part_number + 1].append(mention)
        self._open_brackets[name].append((mention, start, line))
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ValueError(f"more than {MAX_NESTING} mentions are open at once")
        return name

    def _close_bracket(self, name: str, end: int) -> None:
        if not self._open_brackets[name]:
            raise ValueError(f"entity {name} is closed here but was not opened")
        mention, start, _ = self._open_brackets[name].pop()
        self._depth -= 1
        if end > start:
            # A discontinuous mention spans from its first part to its last.
            mention.parts.append((start, end))
            mention.annotation.start, mention.annotation.end = mention.parts[0][0], end


def set_labels(annotation: Annotation, values: Mapping[str, str]) -> None:
    """Copy the labels in `values` to `annotation`. An unknown label raises `ValueError`."""
    annotation.infstat = parse_label(values, "infstat", INFSTATS)
    annotation.subtype = parse_label(values, "subtype", SUBTYPES)
    annotation.unique = BOOLEANS.get(parse_label(values, "unique", tuple(BOOLEANS)) or "")
    annotation.entity_type = values.get("etype") or values.get("entity", "")
    annotation.link = values.get("link", "")
    annotation.identity = values.get("identity", "")


def parse_label(values: Mapping[str, str], task: str, allowed: tuple[str, ...]) -> str | None:
    label = values.get(task, "").lower()
    if label in ("", "_", "undefined"):
        return None
    if label not in allowed:
        raise ValueError(f"{task} must be one of {', '.join(allowed)}, got '{label}'")
    return label
