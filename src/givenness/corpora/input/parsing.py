"""Validate records, and segment each into a `SourceText`."""

from collections.abc import Iterable

from givenness.corpora.document import Document
from givenness.corpora.input.detection import load_reader
from givenness.corpora.input.language import detect_foreign_language
from givenness.corpora.input.options import InputOptions
from givenness.corpora.input.plain_text import segment_text
from givenness.corpora.input_summary import InputSummary
from givenness.corpora.record import Record, Utterance
from givenness.corpora.source_text import SourceText, detokenize_document
from givenness.corpora.transcripts.utterances import segment_utterances

MAX_CHARACTERS = 10_000_000
DEFAULT_OPTIONS = InputOptions()


def parse_text(source: str, doc: str, options: InputOptions = DEFAULT_OPTIONS) -> SourceText:
    """Segment the string `source`, which is prose or a transcript."""
    return parse_record(validate_record(Record(doc, "text", source)), options)


def parse_turns(
    turns: Iterable[tuple[str, str]], doc: str, options: InputOptions = DEFAULT_OPTIONS
) -> SourceText:
    """Segment (speaker, text) pairs. The source has a line `speaker: text` for each."""
    utterances = [Utterance(text, speaker, is_continuation=False) for speaker, text in turns]
    return parse_record(validate_record(Record(doc, "turns", utterances)), options)


def validate_record(record: Record) -> Record:
    """Return `record`, or raise `InputError` if it is too long or cannot be encoded."""
    match record.content:
        case Document(words=words):
            strings = [word.form for word in words]
        case list(utterances):
            strings = [utterance.speaker + utterance.text for utterance in utterances]
        case str(source):
            strings = [source]
    # The columns of CoNLL-U are not text, so its reader applies the limit after parsing.
    if record.format != "conllu":
        check_length(record, sum(map(len, strings)))
    try:
        "".join([record.doc, *strings]).encode()
    except UnicodeEncodeError:
        raise record.build_error("`text` or `doc` contains an unpaired surrogate") from None
    return record


def check_length(record: Record, character_count: int) -> None:
    if character_count > MAX_CHARACTERS:
        cause = f"the document is longer than {MAX_CHARACTERS:,} characters; split it"
        raise record.build_error(cause)


def parse_record(record: Record, options: InputOptions = DEFAULT_OPTIONS) -> SourceText:
    """Segment `record`. Raises `InputError` if it is invalid or does not satisfy `options`."""
    text = getattr(load_reader(record.format), "parse_record", segment_record)(record, options)
    has_words, speakers = bool(text.document.words), text.list_speakers()
    if has_words and not speakers and (options.transcript or options.speakers):
        if options.speakers:
            raise record.build_error(f"no line starts with a speaker of {list(options.speakers)}")
        raise record.build_error(
            "found no speaker in this transcript; start each turn with `Name:`, or use --speakers"
        )
    if options.check_language and (language := detect_foreign_language(text.document)):
        raise record.build_error(
            f"the text is not English (detected '{language}'); to label it anyway, use "
            "--no-language-check, or check_language=False"
        )
    text.summary.update(record.summary)
    token_count = len(text.document.words)
    text.summary.update(InputSummary(record.doc, record.format, 1, token_count, speakers))
    return text


def segment_record(record: Record, options: InputOptions) -> SourceText:
    """The default for a reader that has no `parse_record`."""
    match record.content:
        case Document() as document:
            return detokenize_document(document)
        case list(utterances):
            return segment_utterances(utterances, record.doc, options.speakers)
        case str(source):
            return segment_text(source, record.doc, options.transcript, options.speakers)
