"""Compute the labels of marked spans, in the precedence of docs/reference/guidelines.md."""

from dataclasses import dataclass, field

from givenness.corpora.document import Document
from givenness.neural.training.generation.span_attributes import PRONOUN_FORMS, derive_attributes
from givenness.neural.training.generation.template_markup import MarkedSpan
from givenness.tasks import get_given_infstat
from givenness.wordlists import word_list

PARTICIPANT_FORMS = word_list("speaker_forms") | word_list("hearer_forms")
BARE_INDEFINITES = word_list("bare_indefinites")
BINDING_QUANTIFIERS = word_list("binding_quantifiers")
DEPENDENT_FORMS = frozenset(("my", "our", "your", "myself", "ourselves", "yourself", "yourselves"))
THIRD_PERSON_FORMS = PRONOUN_FORMS - PARTICIPANT_FORMS

type Labels = tuple[str | None, str | None, bool | None, str | None]

# The subtype, infstat, bridging and bridging type of a first mention with each tag.
TAG_LABELS: dict[str, Labels] = {
    "new": ("new", "new", False, None),
    "clause": ("new", "new", False, None),
    "cata": ("new", "new", False, None),
    "known": ("med/general", "new", False, None),
    "com": ("med/general", "acc:com", False, None),
    "setting": ("med/situation", "acc:com", False, None),
    "value": ("med/func_value", "new", False, None),
    "aggr": ("med/set", "acc:aggr", None, None),
    "partitive": ("med/set", None, None, None),
    "part": ("med/part", "acc:inf", True, "entity-meronomy"),
    "situation": ("med/situation", "acc:inf", True, "entity-associative"),
    "property": ("med/situation", "acc:inf", True, "entity-property"),
    "event": ("med/event", "acc:inf", True, "entity-associative"),
    "member": ("med/set", "acc:inf", True, "set-member"),
    "subset": ("med/set", "acc:inf", True, "set-subset"),
    "other": ("med/set", "acc:inf", True, "comparison-relative"),
    "sense": ("med/set", "acc:inf", True, "comparison-sense"),
    "later": ("med/set", "acc:inf", True, "comparison-time"),
    "unsure": (None, None, None, None),
}


@dataclass(slots=True)
class GeneratedMention:
    """Offsets are word indices, and `anchor` is a mention index. None means unlabelled."""

    start: int
    end: int
    head: int
    entity: int
    subtype: str | None = None
    infstat: str | None = None
    anchor: int | None = None
    bridging: bool | None = None
    bridging_type: str | None = None
    attributes: dict[str, str | None] = field(default_factory=dict)  # By task.


class Labeller:
    """Labels the `spans` of one document, which are in reading order."""

    def __init__(self, document: Document, spans: list[MarkedSpan]) -> None:
        self.forms = [word.form.lower() for word in document.words]
        self.sentence_indices = document.get_sentence_indices()
        self.sentence_starts = {sentence.start for sentence in document.sentences}
        self.chains: dict[str, list[MarkedSpan]] = {}
        for span in spans:
            self.chains.setdefault(span.entity, []).append(span)
        self.spans = [span for span in spans if self._is_mention(span)]

    def _is_mention(self, span: MarkedSpan) -> bool:
        """GUM marks only the conjuncts of a coordination that nothing refers back to."""
        if span.is_coordination and len(self.chains[span.entity]) == 1:
            return self._compute_labels(span)[0] == "med/aggregation"
        return True

    def label_mentions(self) -> list[GeneratedMention]:
        entities = dict.fromkeys(span.entity for span in self.spans)
        entity_indices = {entity: index for index, entity in enumerate(entities)}
        mentions = []
        for span in self.spans:
            subtype, infstat, bridging, bridging_type = self._compute_labels(span)
            anchor = self._find_anchor(span) if bridging else None
            assert span.head is not None
            mentions.append(
                GeneratedMention(
                    start=span.start,
                    end=span.end,
                    head=span.head,
                    entity=entity_indices[span.entity],
                    subtype=subtype,
                    infstat=infstat,
                    anchor=anchor,
                    bridging=bridging,
                    bridging_type=bridging_type,
                    attributes=derive_attributes(
                        span,
                        self.chains[span.entity],
                        self.forms,
                        span.start in self.sentence_starts,
                    ),
                )
            )
        return mentions

    def _get_text(self, span: MarkedSpan) -> str:
        return " ".join(self.forms[span.start : span.end])

    def _get_antecedents(self, span: MarkedSpan) -> list[MarkedSpan]:
        chain = [other for other in self.chains[span.entity] if "relative" not in other.tags]
        return chain[: chain.index(span)]

    def _find_anchor(self, span: MarkedSpan) -> int:
        candidates = self.chains[str(span.anchor_entity)]
        preceding = [c for c in candidates if c.start < span.start and "relative" not in c.tags]
        return self.spans.index(preceding[-1])

    def _compute_labels(self, span: MarkedSpan) -> Labels:
        if "relative" in span.tags:
            return "old/relative", None, False, None
        antecedents = self._get_antecedents(span)
        if antecedents:
            subtype, infstat, bridging, bridging_type = self._label_anaphor(span, antecedents)
        else:
            subtype, infstat, bridging, bridging_type = self._label_first_mention(span)
        chain, text = self.chains[span.entity], self._get_text(span)
        if "generic" in chain[0].tags:
            subtype = "old/ident_generic" if len(chain) > 1 else "old/generic"
        elif text in PARTICIPANT_FORMS and not (antecedents and text in DEPENDENT_FORMS):
            subtype = "old/general"
        return subtype, infstat, bridging, bridging_type

    def _label_anaphor(self, span: MarkedSpan, antecedents: list[MarkedSpan]) -> Labels:
        first, last = antecedents[0], antecedents[-1]
        sentence_index = self.sentence_indices[span.start]
        infstat = get_given_infstat(sentence_index - self.sentence_indices[last.start])
        if "cata" in last.tags:
            infstat = "acc:com"  # GUM's status for the mention that resolves a cataphor.
        is_bound = (
            self.forms[first.start] in BINDING_QUANTIFIERS
            and self.sentence_indices[first.start] == sentence_index
            and self._get_text(span) in PRONOUN_FORMS
        )
        subtype = "old/event" if "clause" in last.tags else "old/identity"
        return "med/bound" if is_bound else subtype, infstat, False, None

    def _label_first_mention(self, span: MarkedSpan) -> Labels:
        text = self._get_text(span)
        if tag := next((tag for tag in span.tags if tag in TAG_LABELS), None):
            return TAG_LABELS[tag]
        if text in PARTICIPANT_FORMS or "generic" in span.tags:
            return None, "acc:com", False, None
        if text in THIRD_PERSON_FORMS:
            return TAG_LABELS["unsure"]
        if text in BARE_INDEFINITES:
            return "old/generic", "new", False, None
        if span.is_coordination:
            has_given = any(map(self._get_antecedents, span.children))
            subtype = self._inherit_subtype(span.children, "med/aggregation")
            return subtype, None if has_given else "new", False, None
        if possessors := [child for child in span.children if self._is_possessor(child, span)]:
            return self._inherit_subtype(possessors, "med/poss"), "new", False, None
        if self.forms[span.start] == "the" and span.head == span.end - 1:
            # The guidelines and the derived labels disagree on a definite with no anchor.
            return None, "new", None if span.start else False, None
        return TAG_LABELS["new"]

    def _is_possessor(self, child: MarkedSpan, span: MarkedSpan) -> bool:
        follows_of = span.head == child.start - 2 and self.forms[child.start - 1] == "of"
        return child.start == span.start or follows_of

    def _inherit_subtype(self, children: list[MarkedSpan], subtype: str) -> str | None:
        """Return `subtype` if one of `children` is old or mediated."""
        child_subtypes = {self._compute_labels(child)[0] for child in children}
        if child_subtypes - {"new", None}:
            return subtype
        return None if None in child_subtypes else "new"
