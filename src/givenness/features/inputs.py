"""Lazy access to the tables that rules and feature groups read, joined by mention key."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib import import_module

from givenness.corpora.document import Document
from givenness.features.most_frequent_label import LabelCount, LabelFrequencies
from givenness.features.phrase_context import Context, RuleMatch
from givenness.phrases.phrase import ParsedDocument, Phrase, attach_phrases, read_mention_rows
from givenness.tables import Paths, read_rows

CONTEXT_PREFIX = "contexts_"
RULES_MODULE = "givenness.features.rules"


class FeatureInputs:
    """Each list that this class returns has one element for each of `phrases`.

    Args:
        paths: The files of `phrases` and, where needed, of `documents`, `label_counts` and
            `contexts_<coref>` for each source of chains. A table is read on first use.
        rule_order: The names of the rules that `get_rule_matches` applies.
    """

    def __init__(self, paths: Mapping[str, Paths], rule_order: Sequence[str] = ()) -> None:
        self.paths, self.rule_order = paths, rule_order
        self.coref_sources = [
            name.removeprefix(CONTEXT_PREFIX) for name in paths if name.startswith(CONTEXT_PREFIX)
        ]
        self._contexts: dict[str, list[Context]] = {}
        self._rule_matches: dict[str, list[RuleMatch]] = {}

    @cached_property
    def phrases(self) -> list[Phrase]:
        return read_rows(self.paths["phrases"], Phrase)

    @cached_property
    def documents(self) -> list[ParsedDocument]:
        documents = attach_phrases(read_rows(self.paths["documents"], Document), self.phrases)
        by_id = {parsed.document.id: parsed for parsed in documents}
        return [by_id[phrase.doc] for phrase in self.phrases]

    @cached_property
    def label_frequencies(self) -> LabelFrequencies:
        return LabelFrequencies(read_rows(self.paths["label_counts"], LabelCount))

    def get_contexts(self, coref: str) -> list[Context]:
        if coref not in self._contexts:
            paths = self.paths[CONTEXT_PREFIX + coref]
            self._contexts[coref] = read_mention_rows(paths, Context, self.phrases)
        return self._contexts[coref]

    def get_rule_matches(self, coref: str) -> list[RuleMatch]:
        """Return the first matching rule of each phrase. Rule 17 never matches here."""
        if coref not in self._rule_matches:
            # Imported by name, so that a rule edit changes only the digests of groups that use it.
            find_first_match = import_module(RULES_MODULE).find_first_match
            self._rule_matches[coref] = [
                find_first_match(self.rule_order, phrase, context)
                for phrase, context in zip(self.phrases, self.get_contexts(coref), strict=True)
            ]
        return self._rule_matches[coref]

    def get_most_frequent_labels(self, task: str) -> list[str]:
        frequencies = self.label_frequencies
        return [frequencies.get_most_frequent_label(task, phrase) for phrase in self.phrases]
