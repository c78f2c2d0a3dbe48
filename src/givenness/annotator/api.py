"""The Python functions that label strings, turns, pandas objects and files."""

import os
import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from givenness.annotator.labelling import OptionalPath, label_texts, load_predictor
from givenness.annotator.result import Result
from givenness.corpora.input.options import FORMAT_BY_TRANSCRIPT, InputOptions
from givenness.corpora.input.parsing import parse_record, parse_text, parse_turns, validate_record
from givenness.corpora.source_text import SourceText
from givenness.errors import GivennessError, InputError

if TYPE_CHECKING:
    import pandas as pd

type Content = str | Sequence[tuple[str, str]]  # A text, or (speaker, text) turns.


def annotate(
    text: Content,
    *,
    doc: str = "text",
    transcript: bool | None = None,
    speakers: Sequence[str] = (),
    check_language: bool = True,
    model: OptionalPath = None,
    encoder: OptionalPath = None,
    threads: int | None = None,
) -> Result:
    """Label one document, with the id `doc`. `text` is a string or a list of (speaker, text) turns.

    `transcript` says whether the lines of a string start with speaker labels; None infers it.
    `speakers` lists those labels. Text that is not English is an error if `check_language`.
    `model` is "fast" (the default), "accurate" or a path. `encoder` is a directory that replaces
    the download of its pretrained encoder. `threads` defaults to every usable core.
    """
    options = _build_options(transcript, speakers, check_language)
    (result,) = _build_results([_parse_content(text, doc, options)], model, encoder, threads)
    return result


def annotate_many(
    texts: Iterable[Content | tuple[str, Content]] | Mapping[str, Content],
    *,
    transcript: bool | None = None,
    speakers: Sequence[str] = (),
    check_language: bool = True,
    model: OptionalPath = None,
    encoder: OptionalPath = None,
    threads: int | None = None,
) -> Iterator[Result]:
    """Label documents in order, as a stream. The other parameters are those of `annotate`.

    `texts` is an iterable of texts or of (id, text) tuples, a mapping, a pandas Series, or a
    DataFrame with a `text` column. With a `speaker` column, its rows are turns.
    """
    if isinstance(texts, str):
        raise TypeError("annotate_many takes several texts; use annotate for one")
    options = _build_options(transcript, speakers, check_language)
    pandas = sys.modules.get("pandas")  # It is slow to import, and needless if the caller has not.
    if pandas and isinstance(texts, pandas.DataFrame):
        return _build_results(_parse_frame(texts, options), model, encoder, threads)
    has_ids = isinstance(texts, Mapping) or (pandas and isinstance(texts, pandas.Series))
    items: Iterable[Any] = texts.items() if has_ids else texts  # type: ignore[attr-defined]
    pairs = (item if isinstance(item, tuple) else (index, item) for index, item in enumerate(items))
    source_texts = (_parse_content(content, doc, options) for doc, content in pairs)
    return _build_results(source_texts, model, encoder, threads)


def annotate_files(
    paths: str | os.PathLike | Iterable[str | os.PathLike],
    *,
    model: OptionalPath = None,
    encoder: OptionalPath = None,
    threads: int | None = None,
    **input_options: Any,
) -> Iterator[Result]:
    """Label the documents of files and directories, in any format that the command reads.

    `input_options` are fields of `InputOptions`, such as `tiers`, `columns` and `encoding`.
    An unreadable document raises `InputError`, and a skipped file gives a warning.
    """
    from givenness.corpora.input.loading import find_input_files, read_texts

    options = InputOptions(**input_options)
    _check_names(speakers=options.speakers, tiers=options.tiers, sheets=options.sheets)
    path_list = [paths] if isinstance(paths, str | os.PathLike) else paths
    files, skipped_paths = find_input_files(map(Path, path_list), options)
    for path in skipped_paths:
        warnings.warn(f"{path}: not read; name the file itself, or give format=", stacklevel=2)
    source_texts = map(_raise_if_error, read_texts(files, options))
    return _build_results(source_texts, model, encoder, threads, options.use_gold_spans)


def check_turns(turns: Iterable[object], doc: object) -> None:
    for turn in turns:
        match turn:
            case (str(), str()):
                pass
            case _:
                raise TypeError(f"a turn of '{doc}' must be (speaker, text) strings, got {turn!r}")


def _build_results(
    texts: Iterable[SourceText],
    model: OptionalPath,
    encoder: OptionalPath,
    threads: int | None,
    use_gold_spans: bool = False,
) -> Iterator[Result]:
    results = label_texts(texts, load_predictor(model, encoder, threads), use_gold_spans)
    return (Result(result.text, result.mentions) for result in results)


def _build_options(
    transcript: bool | None, speakers: Sequence[str], check_language: bool
) -> InputOptions:
    _check_names(speakers=speakers)
    format_name = FORMAT_BY_TRANSCRIPT[transcript]
    return InputOptions(format_name, speakers=speakers, check_language=check_language)


def _check_names(**parameters: Sequence[str]) -> None:
    for parameter, names in parameters.items():
        if isinstance(names, str):
            raise TypeError(f"{parameter} must be a list of names, got the string {names!r}")


def _parse_content(content: object, doc: object, options: InputOptions) -> SourceText:
    if isinstance(content, str):
        return parse_text(content, str(doc), options)
    if not isinstance(content, list | tuple):
        raise TypeError(
            f"the text of '{doc}' must be a str or a list of (speaker, text) turns, got "
            f"{type(content).__name__}" + "; use annotate_files" * isinstance(content, Path)
        )
    check_turns(content, doc)
    return parse_turns(content, str(doc), options)


def _parse_frame(frame: pd.DataFrame, options: InputOptions) -> Iterator[SourceText]:
    from givenness.corpora.formats.spreadsheet import normalize_column_name
    from givenness.corpora.input_file import InputFile
    from givenness.corpora.transcripts.turn_tables import build_row_records, find_columns

    frame = frame.rename(columns=lambda name: normalize_column_name(str(name)))
    columns = find_columns(frame.columns, {})
    if "text" not in columns:
        raise GivennessError(
            f"the DataFrame has no `text` column among {list(frame.columns)}; "
            "rename one, or pass that column as a Series"
        )
    if "speaker" in frame:
        rows = list(enumerate(frame.astype("string").fillna("").to_dict("records"), 1))
        records = build_row_records(InputFile(Path("DataFrame"), doc="text"), rows, columns)
        return (parse_record(validate_record(record), options) for record in records)
    docs = next((frame[name] for name in ("id", "doc") if name in frame), frame.index)
    pairs = zip(docs, frame[columns["text"]], strict=True)
    return (_parse_content(content, doc, options) for doc, content in pairs)


def _raise_if_error(item: SourceText | InputError) -> SourceText:
    if isinstance(item, InputError):
        raise item
    return item
