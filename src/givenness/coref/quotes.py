"""Quotation attribution, for text without speaker labels."""

from bisect import bisect_left

from givenness.corpora.document import Document
from givenness.corpora.segmentation.quotations import find_quotations
from givenness.wordlists import word_list

SPEECH_VERBS = word_list("speech_verbs")
MAX_WORDS_AFTER, MAX_WORDS_BEFORE = 8, 60  # From the quotation to the verb that reports it.


def find_quoted_speakers(document: Document) -> dict[int, int]:
    """Map each quoted word to the subject of its speech verb: Ann in `"…," said Ann`."""
    words, sentence_indices = document.words, document.get_sentence_indices()
    quotes = [range(quotation.start, quotation.end) for quotation in find_quotations(document)]
    quoted_indices = {index for quote in quotes for index in quote}
    subjects = {
        word.head: index
        for index, word in enumerate(words)
        if word.deprel == "nsubj"
        and words[word.head].lemma in SPEECH_VERBS
        and index not in quoted_indices
    }
    verbs = sorted(subjects)
    speaker_by_word: dict[int, int] = {}
    for quote in quotes:
        if document.sentences[sentence_indices[quote.start]].speaker:
            continue
        position = bisect_left(verbs, quote.start)
        verbs_after = [
            verb
            for verb in verbs[position : position + 1]
            if verb - quote.stop <= MAX_WORDS_AFTER
            and sentence_indices[verb] == sentence_indices[quote[-1]]
        ]
        verbs_before = [
            verb
            for verb in verbs[position - 1 : position]
            if quote.start - verb <= MAX_WORDS_BEFORE
        ]
        for verb in verbs_after or verbs_before:
            speaker_by_word |= dict.fromkeys(quote, subjects[verb])
    return speaker_by_word
