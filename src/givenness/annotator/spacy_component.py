"""The spaCy component: `nlp.add_pipe("givenness")`."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from spacy.language import Language
from spacy.tokens import Doc, Span

Span.set_extension("givenness", default=None, force=True)


@dataclass
class GivennessComponent:
    """Fills `doc.spans`. The fields are the parameters of `givenness.annotate`."""

    transcript: bool | None
    speakers: list[str]
    check_language: bool
    model: str | None
    encoder: str | None
    threads: int | None

    def __call__(self, doc: Doc) -> Doc:
        (labelled_doc,) = self.pipe([doc])
        return labelled_doc

    def pipe(self, docs: Iterable[Doc], batch_size: int = 0) -> Iterator[Doc]:
        """`batch_size` is ignored: the predictor batches by word count."""
        # spaCy imports this module whenever it builds a pipeline, so it must load nothing else.
        from givenness.annotator.labelling import load_predictor
        from givenness.annotator.spacy_docs import label_docs
        from givenness.corpora.input.options import FORMAT_BY_TRANSCRIPT, InputOptions

        options = InputOptions(
            FORMAT_BY_TRANSCRIPT[self.transcript],
            speakers=self.speakers,
            check_language=self.check_language,
        )
        return label_docs(docs, options, load_predictor(self.model, self.encoder, self.threads))


@Language.factory(
    "givenness",
    assigns=["doc.spans", "span._.givenness"],
    default_config={
        "transcript": None,
        "speakers": [],
        "check_language": True,
        "model": None,
        "encoder": None,
        "threads": None,
    },
)
def make_component(
    nlp: Language,
    name: str,
    transcript: bool | None,
    speakers: list[str],
    check_language: bool,
    model: str | None,
    encoder: str | None,
    threads: int | None,
) -> GivennessComponent:
    return GivennessComponent(transcript, speakers, check_language, model, encoder, threads)
