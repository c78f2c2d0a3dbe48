"""Encodes mentions, chains and bridging links in CorefUD's `Entity=` and `Bridge=` notation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count

from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention
from givenness.corpora.readers import conllu
from givenness.phrases.heads import find_head
from givenness.tasks import BRIDGING_SUBTYPES, format_boolean

COREFUD_FIELDS = ("eid", "etype", "head", "other")  # UD's validator requires this order.
LABEL_FIELDS = ("infstat", "subtype", "unique")
LINK_COLUMNS = ("bridging", "bridging_type", "p_bridging", "p_antecedent", "p_anchor")
ENTITY_FIELDS = ("etype", "identity")  # These must be equal in all mentions of an entity.
GUM_ID_FIELD = "GRP"


@dataclass(slots=True)
class _Bracket:
    """A mention as it will be written. A discontinuous one has several `parts`."""

    mention: Mention
    parts: list[tuple[int, int]]
    fields: dict[str, str]
    entity_id: str = ""


class EntityEncoder:
    """Encodes the documents of one file, which share entity numbers and a field layout."""

    def __init__(self) -> None:
        # A bracket may omit its last fields, so appending to this leaves earlier brackets valid.
        self.layout = [*COREFUD_FIELDS, *LABEL_FIELDS]
        self._entity_ids = map("e{}".format, count(1))

    def encode_document(self, result: LabelledText) -> dict[int, list[str]]:
        """Return the `Bridge=` and `Entity=` attributes for each word index."""
        block = result.text.block
        for field in block.layout.split("-") if block else []:
            if field not in (*self.layout, GUM_ID_FIELD):
                self.layout.append(field)
        brackets = _build_brackets(result)
        self._assign_entity_ids(brackets)
        _unify_entity_fields(brackets)
        attributes = defaultdict(list)
        for word_index, links in _format_bridges(result, brackets).items():
            attributes[word_index].append("Bridge=" + ",".join(links))
        for word_index, value in self._format_brackets(brackets).items():
            attributes[word_index].append("Entity=" + value)
        return attributes

    def _assign_entity_ids(self, brackets: list[_Bracket]) -> None:
        """Give a new id to a mention that crosses one of its entity, which is not representable."""
        entity_ids: dict[int, str] = defaultdict(lambda: next(self._entity_ids))
        open_brackets: dict[int, list[_Bracket]] = defaultdict(list)
        for bracket in brackets:
            mention, stack = bracket.mention, open_brackets[bracket.mention.entity]
            while stack and stack[-1].mention.end <= mention.start:
                stack.pop()
            if stack and _is_crossing(bracket, stack[-1]):
                bracket.entity_id = next(self._entity_ids)
            else:
                bracket.entity_id = entity_ids[mention.entity]
                stack.append(bracket)

    def _format_brackets(self, brackets: list[_Bracket]) -> dict[int, str]:
        parts = []
        for bracket in brackets:
            values = "-".join(
                bracket.fields.get(field, "").replace("-", "%2D") for field in self.layout[1:]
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


def _is_crossing(inner: _Bracket, outer: _Bracket) -> bool:
    """Whether `inner`, which starts within `outer`, is neither inside one part nor in one gap."""
    if len(inner.parts) > 1 and len(outer.parts) > 1:
        return True  # A reader could not tell whose parts are whose.
    boundaries = (boundary for part in outer.parts for boundary in part)
    return any(inner.mention.start < boundary < inner.mention.end for boundary in boundaries)


def _build_brackets(result: LabelledText) -> list[_Bracket]:
    block = result.text.block
    input_brackets = {
        (bracket.annotation.start, bracket.annotation.end): bracket
        for bracket in reversed(conllu.parse_brackets(block) if block else [])
    }
    empty_node_counts = _count_empty_nodes(block.lines if block else [])
    brackets = []
    for mention in result.mentions:
        span = mention.start, mention.end
        original = input_brackets.get(span)
        bracket = _Bracket(
            mention,
            original.parts if original and original.parts else [span],
            dict(original.fields) if original else {},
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


def _count_empty_nodes(lines: list[str]) -> Counter[int]:
    """Count the empty nodes that precede each word index."""
    counts: Counter[int] = Counter()
    word_count = 0
    for line in lines:
        node_id = line.partition("\t")[0].strip()
        if node_id.isdecimal():
            word_count += 1
        elif "." in node_id and not node_id.startswith("#"):
            counts[word_count] += 1
    return counts


def _find_head_number(
    result: LabelledText, bracket: _Bracket, empty_node_counts: Counter[int]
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
    if words[mention.start].deprel:
        return nodes.index(find_head(words, *bracket.parts[0])) + 1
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


def _unify_entity_fields(brackets: list[_Bracket]) -> None:
    """Set each of `ENTITY_FIELDS` to the entity's most frequent value in the input.

    An input value that is outvoted moves to `other`. Without any, `etype` is the model's.
    """
    chains = defaultdict(list)
    for bracket in brackets:
        chains[bracket.entity_id].append(bracket)
    for chain in chains.values():
        for field in ENTITY_FIELDS:
            value = _find_most_frequent(bracket.fields.get(field) for bracket in chain)
            if field == "etype" and not value:
                value = _find_most_frequent(bracket.mention.entity_type for bracket in chain)
            for fields in (bracket.fields for bracket in chain):
                if fields.get(field, "") not in ("", value):
                    item = f"input_{field}:{fields[field].replace(',', '%2C')}"
                    fields["other"] = ",".join(filter(None, [fields["other"], item]))
                fields[field] = value


def _find_most_frequent(values: Iterable[str | None]) -> str:
    """Return the earliest of the most frequent values, or "" if all are empty."""
    counts: dict[str, int] = {}
    for value in filter(None, values):
        counts[value] = counts.get(value, 0) + 1
    return max(counts, key=counts.__getitem__, default="")


def _format_bridges(result: LabelledText, brackets: list[_Bracket]) -> dict[int, list[str]]:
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
