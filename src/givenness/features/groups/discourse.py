"""Beyond the paper: the distance to the antecedent and to matches, and their forms."""

from bisect import bisect_right
from collections.abc import Iterator

from givenness.features.phrase_context import Context
from givenness.phrases.phrase import ParsedDocument, Phrase

BIN_EDGES = (1, 2, 3, 6, 15)


def features(phrase: Phrase, context: Context, parsed: ParsedDocument) -> Iterator[str]:
    kind = phrase.string if phrase.form == "pronoun" else phrase.form
    chain, string, head = map(_get_bin, (context.distance, context.same_string, context.same_head))
    linked = context.previous is not None
    yield f"chain {chain}"
    yield f"chain {chain} string {string} head {head}"
    yield f"{kind} chain {chain}"
    yield f"{kind} string {string} linked {linked}"
    yield f"{kind} head {head} linked {linked}"
    yield f"{kind} in chain {context.in_chain} linked {linked}"
    yield f"{kind} repeats {_get_bin(context.repeats)}"
    yield f"{kind} seen {min(context.seen_nouns, 2)} unseen {min(context.unseen_words, 2)} {linked}"
    yield f"{kind} sentence {_get_bin(phrase.sentence)}"
    yield f"{phrase.form} {phrase.head_pos} {phrase.role} linked {linked}"
    yield f"{phrase.form} {context.category} linked {linked}"
    yield f"{phrase.form} {phrase.ner} linked {linked}"
    yield f"{phrase.form} whole {bool(context.whole)} frame {bool(context.frame)} linked {linked}"
    yield from (f"inner {inner} linked {linked}" for inner in context.inner)
    if context.previous is None:
        yield from _generate_first_mention_features(phrase, context)
    else:
        antecedent = parsed.phrases[context.previous]
        yield f"antecedent {antecedent.form}"
        yield f"{kind} after {antecedent.form} chain {chain}"
        has_same_head = antecedent.head_lemma == phrase.head_lemma
        yield f"{kind} after {antecedent.form} same head {has_same_head}"


def _generate_first_mention_features(phrase: Phrase, context: Context) -> Iterator[str]:
    """A first mention with little descriptive content is likely to be mediated."""
    before, after = bool(phrase.premodifiers), sorted(set(phrase.postmodifiers))
    words = f"head {context.same_head is not None} unseen {min(context.unseen_words, 2)}"
    yield f"first {phrase.determiner} modified {before} {after}"
    yield f"first {phrase.form} {context.category} modified {before} {bool(after)}"
    yield f"first {phrase.form} {phrase.head_pos} modified {before or bool(after)} {words}"
    yield f"first {phrase.form} {phrase.head_lemma}"
    yield f"first {phrase.form} inner {sorted(context.inner)}"


def _get_bin(count: int | None) -> int | None:
    return None if count is None else bisect_right(BIN_EDGES, count)
