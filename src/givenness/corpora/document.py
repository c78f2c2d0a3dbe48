"""The document model. Word indices start at 0 in each document, and ends are exclusive."""

from collections.abc import Iterable
from dataclasses import dataclass, field

MAX_NESTING = 100
NO_HEAD = -1

type Span = tuple[int, int]  # Start inclusive, end exclusive.


@dataclass(slots=True)
class Word:
    """A syntactic word. Syntax follows Universal Dependencies, and is empty until parsed."""

    form: str
    space_after: bool = True
    lemma: str = ""
    upos: str = ""
    xpos: str = ""
    feats: str = ""
    head: int = NO_HEAD
    deprel: str = ""
    ner: str = ""


@dataclass(slots=True)
class Sentence:
    start: int
    end: int
    speaker: str = ""
    addressee: str = ""
    tree: str = ""  # Penn Treebank brackets, with one leaf for each word.
    starts_paragraph: bool = field(default=False, compare=False)  # False where that is unknown.


@dataclass(slots=True, frozen=True)
class MentionSpan:
    start: int
    end: int
    added: bool = False  # A relative pronoun that the corpus omits; used for subtype and type only.


@dataclass(slots=True)
class Document:
    """Text, syntax and mention spans, without labels or chains."""

    id: str
    words: list[Word] = field(default_factory=list)
    sentences: list[Sentence] = field(default_factory=list)
    mentions: list[MentionSpan] = field(default_factory=list)
    genre: str = ""
    split: str = ""

    @property
    def has_dependencies(self) -> bool:
        return all(word.deprel for word in self.words)

    def get_text(self, start: int, end: int) -> str:
        return join_words(self.words[start:end]).strip()

    def get_sentence_indices(self) -> list[int]:
        """Return the index of each word's sentence."""
        return [
            index
            for index, sentence in enumerate(self.sentences)
            for _ in range(sentence.start, sentence.end)
        ]


@dataclass(slots=True)
class Annotation:
    """A gold mention. Fields have the names of the output's columns, and None means unknown."""

    doc: str
    start: int
    end: int
    entity: str | None = None
    infstat: str | None = None
    subtype: str | None = None
    unique: bool | None = None
    time: bool | None = None
    anchor_start: int | None = None  # The antecedent of a bridging link.
    anchor_end: int | None = None
    bridging_type: str = field(default="", metadata={"former_name": "bridge"})
    entity_type: str = field(default="", metadata={"former_name": "etype"})
    link: str = ""  # GUM's type of coreference link.
    identity: str = ""  # A Wikipedia title.
    added: bool = False
    type: str | None = None  # Set only where the type is known and `subtype` is not.
    checked: bool = True  # False for a prediction in a corrected table that nobody has reviewed.


@dataclass(slots=True)
class Annotated:
    """The output of a reader: `annotations[i]` belongs to `document.mentions[i]`."""

    document: Document
    annotations: list[Annotation]


def join_words(words: Iterable[Word]) -> str:
    """Detokenize `words`, including the space after the last one."""
    return "".join(word.form + " " * word.space_after for word in words)


def attach_annotations(document: Document, annotations: Iterable[Annotation]) -> Annotated:
    """Set `document.mentions` from `annotations`, in reading order, outer before inner.

    Of several annotations with the same span, the first is kept.
    """
    by_span: dict[Span, Annotation] = {}
    for annotation in annotations:
        by_span.setdefault((annotation.start, -annotation.end), annotation)
    ordered = [by_span[span] for span in sorted(by_span)]
    document.mentions = [MentionSpan(a.start, a.end, a.added) for a in ordered]
    return Annotated(document, ordered)
