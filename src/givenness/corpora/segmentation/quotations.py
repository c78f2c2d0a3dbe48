"""Finds quotations: text between quotation marks, and e-mail messages inside a text."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from givenness.corpora.document import Document, Sentence

MAX_QUOTATION_WORDS = 2000
MAX_AMBIGUOUS_WORDS = 300  # Where nothing shows that the second mark is a closing one.

_MARK_KINDS = {**dict.fromkeys('"“”', '"'), **dict.fromkeys("'‘’´", "'"), "«": "«", "»": "«"}
_CLAUSE_PUNCTUATION = frozenset([",", ";", ":", ".", "!", "?", "...", "…", "—", "--"])
_HEADER_FIELDS = frozenset(["From", "To", "Cc", "Sent", "Date", "Subject"])


class Quotation(NamedTuple):
    """Word indices. A quotation includes its opening mark, but not its closing one."""

    start: int
    end: int
    is_message: bool = False


def find_quotations(document: Document) -> list[Quotation]:
    """Return the quotations of `document` in order. Those inside another are left out.

    A quotation of several paragraphs gives one for each, which starts where the last one ends.
    """
    quotations: list[Quotation] = []
    found = [*_find_messages(document), *_find_marked_quotations(document)]
    for quotation in sorted(found, key=lambda quotation: (quotation.start, -quotation.end)):
        if not quotations or quotation.start >= quotations[-1].end:
            quotations.append(quotation)
    return quotations


def _find_marked_quotations(document: Document) -> Iterator[Quotation]:
    for _, turn in groupby(document.sentences, lambda sentence: sentence.speaker):
        # A mark that nothing closes, such as an inch sign, only quotes the rest of its sentence.
        pending, pending_kind = None, ""
        for sentence, index, kind, is_opening in _find_marks(document, turn):
            max_words = MAX_AMBIGUOUS_WORDS if is_opening is None else MAX_QUOTATION_WORDS
            if pending and index - pending.start > max_words:
                yield pending
                pending = None
            if pending and kind != pending_kind:
                continue
            if pending:
                is_unmatched = is_opening and index != sentence.start
                yield pending._replace(end=min(pending.end, index) if is_unmatched else index)
            if is_opening or (is_opening is None and not pending):
                pending, pending_kind = Quotation(index, sentence.end), kind
            else:
                pending = None
        if pending:
            yield pending


def _find_marks(
    document: Document, sentences: Iterator[Sentence]
) -> Iterator[tuple[Sentence, int, str, bool | None]]:
    """Yield each mark's sentence, index and kind, and whether it opens; None if that is unclear."""
    words = document.words
    for sentence in sentences:
        for index in range(sentence.start, sentence.end):
            word = words[index]
            if not (kind := _MARK_KINDS.get(word.form)):
                continue
            is_initial, previous = index == sentence.start, words[index - 1]
            if kind == "'" and not is_initial and previous.form not in _CLAUSE_PUNCTUATION:
                continue  # An apostrophe.
            is_opening = None
            if word.form in "“«”»":
                is_opening = word.form in "“«"
            elif is_initial or index + 1 == sentence.end:
                is_opening = index + 1 < sentence.end
            elif previous.space_after != word.space_after:
                is_opening = previous.space_after
            yield sentence, index, kind, is_opening


def _find_messages(document: Document) -> Iterator[Quotation]:
    """Yield each body below a header that has `From:`, and each run of lines after `>`."""
    words, keys = document.words, []
    message_count, depth = 0, 0
    for sentence in document.sentences:
        forms = [word.form for word in words[sentence.start : sentence.end][:20]]
        if forms[:1] == [">"] or sentence.starts_paragraph:
            depth = next((index for index, form in enumerate(forms) if form != ">"), len(forms))
        is_header = forms[1:2] == [":"] and forms[0] in _HEADER_FIELDS
        message_count += is_header and forms[0] == "From"
        keys.append((0, 0) if is_header or sentence.speaker else (message_count, depth))
    for key, group in groupby(zip(keys, document.sentences, strict=True), lambda pair: pair[0]):
        if any(key):
            sentences = [sentence for _, sentence in group]
            yield Quotation(sentences[0].start, sentences[-1].end, is_message=True)
