"""CorefUD's `Entity=` brackets and `Bridge=` links, in both directions."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from givenness.corpora.document import MAX_NESTING, Annotation, Document, Span
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention
from givenness.tasks import BRIDGING_SUBTYPES, INFSTATS, SUBTYPES, format_boolean, get_given_infstat

DEFAULT_FIELDS = "eid-etype-head-other"
BRACKET = re.compile(r"\((?P<opens>[^()]+)(?P<single>\))?|(?P<closes>[^()]+)\)|(?P<stray>.)")
PART_ID = re.compile(r"(.*)\[(\d{1,9})/\d+\]")
UNTYPED_BRIDGE = "bridge"
AUTO_INFSTAT = "auto"  # GUM V12 leaves the status of these mentions to their chains.
BOOLEANS = {"true": True, "false": False}
COREFUD_FIELDS = ("eid", "etype", "head", "other")  # UD's validator requires this order.
LABEL_FIELDS = ("infstat", "subtype", "unique")
LINK_COLUMNS = ("bridging", "bridging_type", "p_bridging", "p_antecedent", "p_anchor")
ENTITY_FIELDS = ("etype", "identity")  # These must be equal in all mentions of an entity.
GUM_ID_FIELD = "GRP"


@dataclass(slots=True)
class Bracket[Record: (Annotation, Mention)]:
    """A mention as it is written in a file. A discontinuous one has several `parts`."""

    mention: Record
    fields: dict[str, str]
    parts: list[Span] = field(default_factory=list)
    entity_id: str = ""


type InputBracket = Bracket[Annotation]
type OutputBracket = Bracket[Mention]


class EntityParser:
    """Collects the mentions of one document. Invalid notation raises `ValueError`."""

    def __init__(self, doc: str, layout: str, with_labels: bool) -> None:
        self.doc, self.field_names, self.with_labels = doc, layout.split("-"), with_labels
        self.brackets: list[InputBracket] = []
        self._open_brackets: dict[str, list[tuple[InputBracket, int, int]]] = defaultdict(list)
        self._depth = 0
        self._awaiting_part: dict[tuple[str, int], list[InputBracket]] = defaultdict(list)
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
        annotations = [bracket.mention for bracket in self.brackets if bracket.parts]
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
        for bracket in filter(lambda bracket: bracket.parts, self.brackets):
            annotation, sentence = bracket.mention, sentence_indices[bracket.mention.start]
            if bracket.fields.get("infstat") == AUTO_INFSTAT:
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
            bracket = self._awaiting_part[entity, part_number].pop()
        else:
            bracket = Bracket(Annotation(self.doc, start, start, entity), values)
            self.brackets.append(bracket)
            self._last_mentions[entity] = bracket.mention
            if self.with_labels:
                others = (pair.partition(":")[::2] for pair in values.get("other", "").split(","))
                labels = dict(others) | values
                if values.get("infstat") == AUTO_INFSTAT:
                    del labels["infstat"]
                set_labels(bracket.mention, labels)
        if part:
            self._awaiting_part[entity, part_number + 1].append(bracket)
        self._open_brackets[name].append((bracket, start, line))
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise ValueError(f"more than {MAX_NESTING} mentions are open at once")
        return name

    def _close_bracket(self, name: str, end: int) -> None:
        if not self._open_brackets[name]:
            raise ValueError(f"entity {name} is closed here but was not opened")
        bracket, start, _ = self._open_brackets[name].pop()
        self._depth -= 1
        if end > start:
            # A discontinuous mention spans from its first part to its last.
            bracket.parts.append((start, end))
            bracket.mention.start, bracket.mention.end = bracket.parts[0][0], end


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


class EntityEncoder:
    """Encodes the documents of one file, which share entity numbers and a field layout."""

    def __init__(self) -> None:
        # A bracket may omit its last fields, so appending to this leaves earlier brackets valid.
        self.layout = [*COREFUD_FIELDS, *LABEL_FIELDS]
        self._entity_ids = map("e{}".format, count(1))

    def encode_document(
        self,
        result: LabelledText,
        input_brackets: list[InputBracket],
        empty_node_counts: Counter[int],
    ) -> dict[int, list[str]]:
        """Return the `Bridge=` and `Entity=` attributes for each word index.

        For CoNLL-U input, `input_brackets` are its own mentions, and `empty_node_counts` has the
        number of empty nodes before each word index.
        """
        block = result.text.block
        for name in block.layout.split("-") if block else []:
            if name not in (*self.layout, GUM_ID_FIELD):
                self.layout.append(name)
        brackets = _build_brackets(result, input_brackets, empty_node_counts)
        self._assign_entity_ids(brackets)
        _unify_entity_fields(brackets)
        attributes = defaultdict(list)
        for word_index, links in _format_bridges(result, brackets).items():
            attributes[word_index].append("Bridge=" + ",".join(links))
        for word_index, value in self._format_brackets(brackets).items():
            attributes[word_index].append("Entity=" + value)
        return attributes

    def _assign_entity_ids(self, brackets: list[OutputBracket]) -> None:
        """Give a new id to a mention that crosses one of its entity, which is not representable."""
        entity_ids: dict[int, str] = defaultdict(lambda: next(self._entity_ids))
        open_brackets: dict[int, list[OutputBracket]] = defaultdict(list)
        for bracket in brackets:
            mention, stack = bracket.mention, open_brackets[bracket.mention.entity]
            while stack and stack[-1].mention.end <= mention.start:
                stack.pop()
            if stack and _is_crossing(bracket, stack[-1]):
                bracket.entity_id = next(self._entity_ids)
            else:
                bracket.entity_id = entity_ids[mention.entity]
                stack.append(bracket)

    def _format_brackets(self, brackets: list[OutputBracket]) -> dict[int, str]:
        parts = []
        for bracket in brackets:
            values = "-".join(
                bracket.fields.get(name, "").replace("-", "%2D") for name in self.layout[1:]
            ).rstrip("-")
            for number, (start, end) in enumerate(bracket.parts, 1):
                suffix = f"[{number}/{len(bracket.parts)}]" if len(bracket.parts) > 1 else ""
                parts.append((start, end, bracket.entity_id + suffix, values))
        openings: dict[int, str] = defaultdict(str)
        closings: dict[int, str] = defaultdict(str)
        one_word: dict[int, str] = defaultdict(str)
        for start, end, name, values in sorted(parts, key=lambda part: (part[0], -part[1])):
            if end == start + 1:
                one_word[start] += f"({name}-{values})"
            else:
                openings[start] += f"({name}-{values}"
                closings[end - 1] = f"{name}){closings[end - 1]}"
        # One-word mentions go inside the other brackets of their word.
        return {
            index: closings[index] + openings[index] + one_word[index]
            if openings[index]
            else one_word[index] + closings[index]
            for index in {*openings, *closings, *one_word}
        }


def _is_crossing(inner: OutputBracket, outer: OutputBracket) -> bool:
    """Whether `inner`, which starts within `outer`, is neither inside one part nor in one gap."""
    if len(inner.parts) > 1 and len(outer.parts) > 1:
        return True  # A reader could not tell whose parts are whose.
    boundaries = (boundary for part in outer.parts for boundary in part)
    return any(inner.mention.start < boundary < inner.mention.end for boundary in boundaries)


def _build_brackets(
    result: LabelledText, input_brackets: list[InputBracket], empty_node_counts: Counter[int]
) -> list[OutputBracket]:
    by_span = {(b.mention.start, b.mention.end): b for b in reversed(input_brackets)}
    brackets = []
    for mention in result.mentions:
        span = mention.start, mention.end
        original = by_span.get(span)
        bracket = Bracket(
            mention,
            dict(original.fields) if original else {},
            original.parts if original and original.parts else [span],
        )
        bracket.fields |= {
            "head": str(_find_head_number(result, bracket, empty_node_counts)),
            "other": _format_other_field(mention, bracket.fields.get("other", "")),
            "infstat": mention.infstat,
            "subtype": mention.subtype,
            "unique": format_boolean(mention.unique),
        }
        brackets.append(bracket)
    return brackets


def _find_head_number(
    result: LabelledText, bracket: OutputBracket, empty_node_counts: Counter[int]
) -> int:
    """Return the position of the head among the mention's words and empty nodes, from 1."""
    mention, nodes = bracket.mention, list[int | None]()
    for start, end in bracket.parts:
        for index in range(start, end):
            if index > start and index in empty_node_counts:
                nodes += [None] * empty_node_counts[index]
            nodes.append(index)
    input_head = bracket.fields.get("head", "")
    if input_head in map(str, range(1, len(nodes) + 1)) and not any(
        # The input's bracket may have opened on an empty node, which shifts its numbers.
        start in empty_node_counts
        for start, _ in bracket.parts
    ):
        return int(input_head)
    if mention.head is not None and mention.head in nodes:
        return nodes.index(mention.head) + 1
    words = result.text.document.words
    if words[mention.start].deprel:  # The head of the whole span is in a gap.
        part = range(*bracket.parts[0])
        return nodes.index(next(index for index in part if words[index].head not in part)) + 1
    return len(nodes)


def _format_other_field(mention: Mention, input_value: str) -> str:
    items = [
        item
        for item in input_value.split(",")
        if item and item.partition(":")[0] not in (*LABEL_FIELDS, *LINK_COLUMNS)
    ]
    for column in LINK_COLUMNS:
        value = getattr(mention, column)
        if value is not None and (mention.bridging or "bridging" not in column):
            items.append(f"{column}:{format_boolean(value) if column == 'bridging' else value}")
    return ",".join(items)


def _unify_entity_fields(brackets: list[OutputBracket]) -> None:
    """Set each of `ENTITY_FIELDS` to the entity's most frequent value in the input.

    An input value that is outvoted moves to `other`. Without any, `etype` is the model's.
    """
    chains = defaultdict(list)
    for bracket in brackets:
        chains[bracket.entity_id].append(bracket)
    for chain in chains.values():
        for name in ENTITY_FIELDS:
            value = _find_most_frequent(bracket.fields.get(name) for bracket in chain)
            if name == "etype" and not value:
                value = _find_most_frequent(bracket.mention.entity_type for bracket in chain)
            for fields in (bracket.fields for bracket in chain):
                if fields.get(name, "") not in ("", value):
                    item = f"input_{name}:{fields[name].replace(',', '%2C')}"
                    fields["other"] = ",".join(filter(None, [fields["other"], item]))
                fields[name] = value


def _find_most_frequent(values: Iterable[str | None]) -> str:
    """Return the earliest of the most frequent values, or "" if all are empty."""
    counts: dict[str, int] = {}
    for value in filter(None, values):
        counts[value] = counts.get(value, 0) + 1
    return max(counts, key=counts.__getitem__, default="")


def _format_bridges(result: LabelledText, brackets: list[OutputBracket]) -> dict[int, list[str]]:
    """Return the links that start at each word index, one for each pair of entities."""
    indices, links, pairs = result.find_mention_indices(), defaultdict(list), set()
    for bracket in brackets:
        mention = bracket.mention
        if mention.anchor_start is not None:
            anchor = brackets[indices[mention.anchor_start, mention.anchor_end]]
            pair = f"{anchor.entity_id}<{bracket.entity_id}"
            if anchor.entity_id != bracket.entity_id and pair not in pairs:
                pairs.add(pair)
                links[mention.start].append(pair + _format_relation(mention))
    return links


def _format_relation(mention: Mention) -> str:
    if mention.subtype in BRIDGING_SUBTYPES:
        return ":" + mention.subtype.partition("/")[2]
    # UD's validator allows only letters; `other` has the whole `bridging_type`.
    category = re.match("[a-z]+", mention.bridging_type or "")
    return f":{category[0]}" if category else ""
