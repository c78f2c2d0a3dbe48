"""Labels spaCy Docs. The model reads our words, and the results count the Doc's tokens."""

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any

from spacy.tokens import Doc, Span

from givenness.annotator.labelling import label_texts
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.parsing import parse_text
from givenness.corpora.labelled_text import LabelledText
from givenness.corpora.mention import Mention
from givenness.corpora.source_text import SourceText

if TYPE_CHECKING:
    from givenness.neural.predictor import Predictor

SPAN_KEY, CHAIN_KEY_PREFIX = "givenness", "givenness_chain_"


class _Alignment:
    """Maps the words of `text` to the tokens of `doc`, which can be coarser or finer."""

    def __init__(self, doc: Doc, text: SourceText) -> None:
        self.doc, self.text = doc, text
        starts, self.lengths = (doc.to_array(name).tolist() for name in ("IDX", "LENGTH"))
        self.token_starts = starts
        self.first_tokens = [bisect_right(starts, start) - 1 for start, _ in text.offsets]
        self.last_tokens = [bisect_right(starts, end - 1) - 1 for _, end in text.offsets]
        self.has_sentences = bool(doc) and doc.has_annotation("SENT_START")
        # 1 starts a sentence, -1 does not, and 0 is undecided.
        self.sentence_flags = doc.to_array("SENT_START").astype("int8").tolist()
        is_start = (flag == 1 for flag in self.sentence_flags[1:])
        self.sentence_indices = list(accumulate(is_start, initial=0))

    def apply_sentence_boundaries(self) -> None:
        """Replace our sentence boundaries with the Doc's, wherever it has decided."""
        document = self.text.document
        if not (self.has_sentences and document.words):
            return
        indices = document.get_sentence_indices()
        starts = [
            index
            for index in range(1, len(indices))
            if self._starts_sentence(index, indices[index] != indices[index - 1])
        ]
        document.sentences = [
            replace(
                own,
                start=start,
                end=end,
                starts_paragraph=own.starts_paragraph and own.start == start,
            )
            for start, end in pairwise([0, *starts, len(indices)])
            for own in [document.sentences[indices[start]]]
        ]

    def convert_mention(self, mention: Mention) -> dict[str, Any]:
        """Return the columns of `mention`, with positions and texts that are the Doc's."""
        values = mention.to_dict()
        for prefix in ("antecedent_", "anchor_", ""):
            if values[f"{prefix}start"] is not None:
                start = self.first_tokens[values[f"{prefix}start"]]
                last = self.last_tokens[values[f"{prefix}end"] - 1]
                values[f"{prefix}start"], values[f"{prefix}end"] = start, last + 1
                values[f"{prefix}text"] = self.text.source[self._get_characters(start, last)]
        characters = self._get_characters(values["start"], values["end"] - 1)
        values["start_char"], values["end_char"] = characters.start, characters.stop
        for name, tokens in ("head", self.last_tokens), ("verb", self.first_tokens):
            if values[name] is not None:
                token = values[name] = tokens[values[name]]
                values[f"{name}_text"] = self.text.source[self._get_characters(token, token)]
        if self.has_sentences:
            values["sentence"] = self.sentence_indices[values["start"]]
        if (antecedent_start := values["antecedent_start"]) is not None:
            values["antecedent_distance_words"] = values["start"] - antecedent_start
            if self.has_sentences:
                distance = values["sentence"] - self.sentence_indices[antecedent_start]
                values["antecedent_distance_sentences"] = distance
        return values

    def _get_characters(self, first_token: int, last_token: int) -> slice:
        end = self.token_starts[last_token] + self.lengths[last_token]
        return slice(self.token_starts[first_token], end)

    def _starts_sentence(self, index: int, is_own_boundary: bool) -> bool:
        flags = self.sentence_flags[self.last_tokens[index - 1] + 1 : self.first_tokens[index] + 1]
        if 1 in flags:
            return True
        if not is_own_boundary:
            return False
        # No sentence runs across a speaker label, which is text between two of our words.
        gap = self.text.source[self.text.offsets[index - 1][1] : self.text.offsets[index][0]]
        return 0 in flags or bool(gap.strip())


def label_docs(docs: Iterable[Doc], options: InputOptions, predictor: Predictor) -> Iterator[Doc]:
    pending_alignments: deque[_Alignment] = deque()

    def iterate_texts() -> Iterator[SourceText]:
        for index, doc in enumerate(docs):
            alignment = _Alignment(doc, parse_text(doc.text, str(index), options))
            alignment.apply_sentence_boundaries()
            pending_alignments.append(alignment)
            yield alignment.text

    for result in label_texts(iterate_texts(), predictor):
        alignment = pending_alignments.popleft()
        _set_span_groups(alignment, result)
        yield alignment.doc


def _set_span_groups(alignment: _Alignment, result: LabelledText) -> None:
    doc = alignment.doc
    spans: dict[tuple[int, int], Span] = {}
    chains: dict[str, list[Span]] = {}
    for mention in result.mentions:
        values = alignment.convert_mention(mention)
        # Where coarser tokens give two mentions one span, the outer mention is kept.
        if (key := (values["start"], values["end"])) not in spans:
            span = spans[key] = Span(doc, *key, label=mention.type)
            span._.givenness = values
            chains.setdefault(f"{CHAIN_KEY_PREFIX}{mention.entity}", []).append(span)
    for name in [name for name in doc.spans if name.startswith(CHAIN_KEY_PREFIX)]:
        del doc.spans[name]
    doc.spans[SPAN_KEY] = list(spans.values())
    doc.spans.update(chains)
