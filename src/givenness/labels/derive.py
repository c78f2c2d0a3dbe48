"""Derive Nissim's subtypes from GUM's annotation, in the order of docs/reference/guidelines.md."""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from givenness.corpora.document import Annotated, Annotation, Span
from givenness.phrases.describe import describe_phrases
from givenness.phrases.phrase import Phrase
from givenness.wordlists import word_list

SPEAKER_FORMS = word_list("speaker_forms")
HEARER_FORMS = word_list("hearer_forms")
THEY_FORMS = word_list("they_forms")
BARE_INDEFINITES = word_list("bare_indefinites")
BINDING_QUANTIFIERS = word_list("binding_quantifiers")
CALENDAR_WORDS = word_list("calendar_words")
MEASURE_NOUNS = word_list("measure_nouns")
PARTITIVE_HEADS = word_list("partitive_heads")
SET_MODIFIERS = word_list("set_modifiers")
SCALE_NOUNS = word_list("scale_nouns")
SECOND_PERSON_GENRES = ("whow", "voyage", "textbook", "letter")
YEAR_PATTERN = re.compile(r"(1\d|20)\d\ds?")


@dataclass(frozen=True)
class DerivedLabel:
    subtype: str
    basis: str
    anchor: Span | None = None


class SubtypeDeriver:
    """Derives the subtypes of one document.

    Args:
        source: The document with its gold annotation.
        generic: Model labels for *you* and *they*. A heuristic classifies the other pronouns.
    """

    def __init__(self, source: Annotated, generic: dict[Span, bool]) -> None:
        self.parsed = describe_phrases(source.document)
        self.words, self.phrases = self.parsed.words, self.parsed.phrases
        self.gold: list[Annotation] = source.annotations
        self.generic = generic
        self.index_by_span = {(p.start, p.end): index for index, p in enumerate(self.phrases)}
        self.indices_by_head: dict[int, list[int]] = defaultdict(list)
        self.chains: dict[str | None, list[int]] = defaultdict(list)
        for index, phrase in enumerate(self.phrases):
            self.indices_by_head[phrase.head].append(index)
            self.chains[self.gold[index].entity].append(index)
        self.labels: dict[int, DerivedLabel] = {}

    def derive_subtype(self, index: int) -> DerivedLabel:
        """Return the label of the first step that matches the mention at `index`."""
        if index not in self.labels:
            steps: list[Callable[[int, Phrase], DerivedLabel | None]] = [
                self._match_relative,
                self._match_generic,
                self._match_participant,
                self._match_coreferent,
                self._match_bare_indefinite,
                self._match_clause,
                self._match_aggregation,
                self._match_generally_known,
                self._match_value,
                self._match_set,
                self._match_part,
                self._match_possessed,
                self._match_associated,
            ]
            matches = (step(index, self.phrases[index]) for step in steps)
            self.labels[index] = next(filter(None, matches), DerivedLabel("new", "human"))
        return self.labels[index]

    def _match_relative(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        is_relative = len(phrase.words) == 1 and "PronType=Rel" in self.words[phrase.head].feats
        # The head of a free relative, as in "what I want", has no antecedent.
        is_free_relative = any(
            self.words[c].deprel == "acl:relcl" for c in self.parsed.children[phrase.head]
        )
        return (
            DerivedLabel("old/relative", "syntax") if is_relative and not is_free_relative else None
        )

    def _match_generic(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        if not self._is_generic(index):
            return None
        is_singleton = sum(map(self._is_generic, self._get_chain(index))) == 1
        basis = "model" if (phrase.start, phrase.end) in self.generic else "heuristic"
        return DerivedLabel("old/generic" if is_singleton else "old/ident_generic", basis)

    def _match_participant(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        is_possessive_or_reflexive = phrase.head_pos == "PRP$" or phrase.string.endswith(
            ("self", "selves")
        )
        if phrase.string in SPEAKER_FORMS | HEARER_FORMS and not (
            is_possessive_or_reflexive and self._list_antecedents(index)
        ):
            return DerivedLabel("old/general", "syntax")
        return None

    def _match_coreferent(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        if not (antecedents := self._list_antecedents(index)):
            return None
        first, last = self.phrases[antecedents[0]], self.phrases[antecedents[-1]]
        quantifiers = {first.determiner, first.head_word} & BINDING_QUANTIFIERS
        if phrase.form == "pronoun" and quantifiers and first.sentence == phrase.sentence:
            return DerivedLabel("med/bound", "heuristic")
        is_verbal = last.form == "clause" or self.gold[antecedents[-1]].link == "disc"
        return DerivedLabel("old/event" if is_verbal else "old/identity", "human")

    def _match_bare_indefinite(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        return (
            DerivedLabel("old/generic", "heuristic") if phrase.string in BARE_INDEFINITES else None
        )

    def _match_clause(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        return DerivedLabel("new", "human") if phrase.form == "clause" else None

    def _match_aggregation(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        if "conj" not in phrase.postmodifiers:
            return None
        heads = [phrase.head, *self._list_dependents(phrase, "conj")]
        if any(self._is_known(self._find_inner_mention(index, head)) for head in heads):
            return DerivedLabel("med/aggregation", "syntax")
        return None

    def _match_generally_known(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        gold = self.gold[index]
        if gold.identity and phrase.form != "pronoun":
            return DerivedLabel("med/general", "human")
        if gold.entity_type == "time" and any(
            w in CALENDAR_WORDS or YEAR_PATTERN.fullmatch(w) for w in phrase.words
        ):
            return DerivedLabel(
                "med/general", "human" if gold.infstat == "acc:com" else "heuristic"
            )
        if gold.infstat == "acc:com" and phrase.form in ("definite", "name", "bare"):
            return None if gold.bridging_type else DerivedLabel("med/general", "human")
        return None

    def _match_value(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        if phrase.head_pos != "CD" and not self._list_dependents(phrase, "nummod"):
            return None
        start = self.parsed.document.sentences[phrase.sentence].start
        if any(word.lemma.lower() in SCALE_NOUNS for word in self.words[start : phrase.start]):
            return DerivedLabel("med/func_value", "heuristic")
        return None

    def _match_set(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        if re.search("set-|comparison-", self.gold[index].bridging_type):
            return DerivedLabel("med/set", "human", self._get_anchor(index))
        if self.gold[index].infstat == "acc:aggr":
            return DerivedLabel("med/set", "human")
        if phrase.head_pos == "CD" or phrase.head_word in PARTITIVE_HEADS:
            for group in self._list_of_complements(index):
                if self._is_known(group):
                    anchor = self.phrases[group]
                    return DerivedLabel("med/set", "heuristic", (anchor.start, anchor.end))
        if SET_MODIFIERS & {phrase.determiner, phrase.head_word, *phrase.premodifiers}:
            return DerivedLabel("med/set", "heuristic")
        return None

    def _match_part(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        is_part = "meronomy" in self.gold[index].bridging_type
        return DerivedLabel("med/part", "human", self._get_anchor(index)) if is_part else None

    def _match_possessed(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        possessors = [
            self._find_inner_mention(index, h) for h in self._list_dependents(phrase, "nmod:poss")
        ]
        if phrase.head_word not in MEASURE_NOUNS:
            possessors += self._list_of_complements(index)
        return DerivedLabel("med/poss", "syntax") if any(map(self._is_known, possessors)) else None

    def _match_associated(self, index: int, phrase: Phrase) -> DerivedLabel | None:
        if anchor := self._get_anchor(index):
            is_verbal = self.phrases[self.index_by_span[anchor]].form == "clause"
            return DerivedLabel("med/event" if is_verbal else "med/situation", "human", anchor)
        if self.gold[index].infstat in ("acc:com", "acc:inf"):
            return DerivedLabel("med/situation", "human")
        # An unmodified first mention such as "the bathroom" is identifiable only by context.
        is_unmodified = not phrase.premodifiers and not phrase.postmodifiers
        if is_unmodified and phrase.form in ("definite", "demonstrative"):
            return DerivedLabel("med/situation", "heuristic")
        return None

    def _get_chain(self, index: int) -> list[int]:
        return self.chains[self.gold[index].entity]

    def _list_antecedents(self, index: int) -> list[int]:
        return [other for other in self._get_chain(index) if other < index]

    def _get_anchor(self, index: int) -> Span | None:
        start, end = self.gold[index].anchor_start, self.gold[index].anchor_end
        return None if start is None or end is None else (start, end)

    def _list_dependents(self, phrase: Phrase, relation: str) -> list[int]:
        children = self.parsed.children[phrase.head]
        inside = [child for child in children if phrase.start <= child < phrase.end]
        return [child for child in inside if self.words[child].deprel == relation]

    def _find_inner_mention(self, outer_index: int, head: int) -> int | None:
        return next((inner for inner in self.indices_by_head[head] if inner > outer_index), None)

    def _list_of_complements(self, index: int) -> list[int]:
        inner = [
            self._find_inner_mention(index, noun)
            for noun in self._list_dependents(self.phrases[index], "nmod")
            if any(self.words[child].lemma == "of" for child in self.parsed.children[noun])
        ]
        return [mention for mention in inner if mention is not None]

    def _is_known(self, index: int | None) -> bool:
        return index is not None and self.derive_subtype(index).subtype != "new"

    def _is_generic(self, index: int) -> bool:
        phrase = self.phrases[index]
        if (phrase.start, phrase.end) in self.generic:
            return self.generic[phrase.start, phrase.end]
        if phrase.string in ("one", "one 's", "oneself"):
            return phrase.head_pos.startswith("PRP")
        forms = HEARER_FORMS if phrase.string in HEARER_FORMS else THEY_FORMS
        if phrase.string not in forms:
            return False
        document = self.parsed.document
        is_question = self.words[document.sentences[phrase.sentence].end - 1].form == "?"
        if forms is HEARER_FORMS and (is_question or document.genre in SECOND_PERSON_GENRES):
            return False
        chain = self._get_chain(index)
        is_inferred = self.gold[chain[0]].infstat in ("acc:aggr", "acc:inf")
        is_formulaic = self.words[self.words[phrase.head].head].lemma in ("know", "thank")
        has_only_pronouns = all(self.phrases[other].string in forms for other in chain)
        return has_only_pronouns and not is_inferred and not is_formulaic
