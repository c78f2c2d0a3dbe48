"""Build the `Context` of each phrase, in time linear in the length of the document."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from givenness.coref.chains import Chains, find_antecedents
from givenness.features.paper_chains import compute_paper_chain_mask
from givenness.features.phrase_context import Context
from givenness.knowledge.entry import LexiconEntry, get_lexicon_key
from givenness.phrases.phrase import ParsedDocument, Phrase

NOUN_TAGS = ("NOUN", "PROPN")
CONTENT_TAGS = (*NOUN_TAGS, "ADJ", "NUM", "VERB")


def build_contexts(
    parsed: ParsedDocument,
    chains: Chains,
    lexicon: dict[str, LexiconEntry],
    window: int | None,
    links_hearer: bool = True,
) -> list[Context]:
    """Return a context for each phrase of `parsed`.

    Args:
        parsed: The document.
        chains: Its gold or predicted chains.
        lexicon: The entry of each of its nouns and verbs, by key.
        window: The maximum distance in sentences to a whole or a frame; None for no limit.
        links_hearer: Whether `chains` links the mentions of the hearer.
    """
    contexts = [Context(phrase.doc, phrase.start, phrase.end) for phrase in parsed.phrases]
    _add_chains(parsed, chains, links_hearer, contexts)
    _add_inner_phrases(parsed, contexts)
    _add_repetitions(parsed, contexts)
    _add_knowledge(parsed, lexicon, window, contexts)
    return contexts


def _add_chains(
    parsed: ParsedDocument, chains: Chains, links_hearer: bool, contexts: list[Context]
) -> None:
    phrases, chain_sizes = parsed.phrases, Counter(chains)
    is_in_paper_chains = compute_paper_chain_mask(phrases, chains, links_hearer)
    for index, previous in enumerate(find_antecedents(chains)):
        phrase, context = phrases[index], contexts[index]
        context.in_chain = is_in_paper_chains[index] and chain_sizes[chains[index]] > 1
        if previous is not None:
            antecedent = phrases[previous]
            context.previous, context.distance = previous, phrase.sentence - antecedent.sentence
            if is_in_paper_chains[index] and antecedent.form != "clause":
                context.antecedent = antecedent.text
                context.follows_antecedent = phrase.start in (antecedent.head + 1, antecedent.end)


def _add_inner_phrases(parsed: ParsedDocument, contexts: list[Context]) -> None:
    index_by_head = {phrase.head: index for index, phrase in enumerate(parsed.phrases)}
    for phrase, context in zip(parsed.phrases, contexts, strict=True):
        for child in (phrase.head, *parsed.children[phrase.head]):
            if child in index_by_head and phrase.start <= child < phrase.end:
                inner = parsed.phrases[index_by_head[child]]
                if inner is not phrase:
                    role = "head" if child == phrase.head else _describe_role(parsed, inner)
                    is_given = contexts[index_by_head[child]].previous is not None
                    context.inner.append(f"{role}: {'given' if is_given else inner.form}")


def _describe_role(parsed: ParsedDocument, phrase: Phrase) -> str:
    """Return the relation of `phrase` with its preposition, if any: "nmod of"."""
    dependents = (parsed.words[child] for child in parsed.children[phrase.head])
    prepositions = [word.lemma for word in dependents if word.upos == "ADP"]
    return " ".join([phrase.role, *prepositions[:1]])


def _add_repetitions(parsed: ParsedDocument, contexts: list[Context]) -> None:
    first_word_index: dict[str, int] = {}
    for index, word in enumerate(parsed.words):
        first_word_index.setdefault(word.lemma.lower(), index)
    counts: Counter[str] = Counter()
    last_sentence_by_string: dict[str, int] = {}
    last_sentence_by_head: dict[str, int] = {}
    same_head: dict[int, int | None] = {}
    for phrase, context in zip(parsed.phrases, contexts, strict=True):
        for word in parsed.words[phrase.start : phrase.end]:
            is_seen = first_word_index[word.lemma.lower()] < phrase.start
            context.seen_nouns += is_seen and word.upos in NOUN_TAGS
            context.unseen_words += not is_seen and word.upos in CONTENT_TAGS
        context.repeats = counts[phrase.string]
        counts[phrase.string] += 1
        if phrase.string in last_sentence_by_string:
            context.same_string = phrase.sentence - last_sentence_by_string[phrase.string]
        last_sentence_by_string[phrase.string] = phrase.sentence
        if phrase.head_pos.startswith("NN"):
            # A coordination does not count as an earlier match for its first conjunct.
            distance = (
                phrase.sentence - last_sentence_by_head[phrase.head_lemma]
                if phrase.head_lemma in last_sentence_by_head
                else None
            )
            context.same_head = same_head.setdefault(phrase.head, distance)
            last_sentence_by_head[phrase.head_lemma] = phrase.sentence


class _RecencyIndex:
    """For each frame, whole or hypernym, the words that evoked it, the most recent last."""

    def __init__(self, window: int | None) -> None:
        self.window = window
        self.sources: dict[str, dict[str, int]] = defaultdict(dict)

    def add(self, keys: Iterable[str], sentence: int, word: str) -> None:
        for key in keys:
            self.sources[key].pop(word, None)
            self.sources[key][word] = sentence

    def find(self, keys: Iterable[str], sentence: int, word: str) -> tuple[str, str] | None:
        """Return the first of `keys` that another word evoked in the window, and that lemma."""
        for key in keys:
            sources = self.sources[key]
            source = next((other for other in reversed(sources) if other != word), None)
            if source and (self.window is None or sentence - sources[source] <= self.window):
                return key, source.rpartition(".")[0]
        return None


def _add_knowledge(
    parsed: ParsedDocument,
    lexicon: dict[str, LexiconEntry],
    window: int | None,
    contexts: list[Context],
) -> None:
    words, sentence_indices = parsed.words, parsed.document.get_sentence_indices()
    entries = [lexicon.get(get_lexicon_key(word)) for word in words]
    heads = {phrase.head for phrase in parsed.phrases}
    wholes, frames, hypernyms = _RecencyIndex(window), _RecencyIndex(window), _RecencyIndex(0)
    next_word_index = 0
    for phrase, context in zip(parsed.phrases, contexts, strict=True):
        for index in range(next_word_index, phrase.start):
            is_verb = words[index].upos == "VERB"
            if (entry := entries[index]) and (is_verb or index in heads):
                occurrence = sentence_indices[index], entry.key
                frames.add(entry.evoked_frames, *occurrence)
                if is_verb:
                    hypernyms.add(entry.hypernyms, *occurrence)
                else:
                    wholes.add([entry.whole_id], *occurrence)
        next_word_index = phrase.start
        for index in range(phrase.start, phrase.end):
            if (entry := entries[index]) and entry.is_value:
                context.value_word = words[index].form
        if (entry := entries[phrase.head]) and words[phrase.head].upos != "VERB":
            occurrence = phrase.sentence, entry.key
            context.category = entry.category
            if whole := wholes.find(entry.whole_ids, *occurrence):
                context.whole = f"part of {whole[1]}"
            if frame := frames.find(entry.filled_frames, *occurrence):
                context.frame = f"frame {frame[0]}, set up by {frame[1]}"
            if shared := hypernyms.find(entry.hypernyms, *occurrence):
                context.shared_hypernym = f"hypernym {shared[0]}, shared with {shared[1]}"
