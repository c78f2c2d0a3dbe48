"""Extract the head, determiner, modifiers and form of each mention from a dependency tree."""

from collections.abc import Iterable

from givenness.corpora.document import Document, MentionSpan, Word
from givenness.phrases.dependency_tree import get_base_relation
from givenness.phrases.heads import find_head
from givenness.phrases.phrase import ParsedDocument, Phrase, list_dependents

DEMONSTRATIVES = {"this", "that", "these", "those"}
PRONOUN_TAGS = {"PRP", "PRP$", "WP", "WP$", "WDT"}
PREMODIFIER_RELATIONS = {"amod", "compound", "nummod", "nmod", "flat"}
POSTMODIFIER_RELATIONS = {"nmod", "acl", "appos", "amod", "conj"}


def describe_phrases(
    document: Document, mentions: Iterable[MentionSpan] | None = None
) -> ParsedDocument:
    """Build a `Phrase` for each of `mentions`, by default those of the parsed `document`."""
    words, children = document.words, list_dependents(document.words)
    sentence_indices = document.get_sentence_indices()
    phrases = []
    for mention in document.mentions if mentions is None else mentions:
        start, end = mention.start, mention.end
        head = find_head(words, start, end)
        dependents = [child for child in children[head] if start <= child < end]
        left_dependents = [words[child] for child in dependents if child < head]
        right_dependents = [words[child] for child in dependents if child > head]
        determiner = _find_determiner(left_dependents)
        phrases.append(
            Phrase(
                doc=document.id,
                start=start,
                end=end,
                split=document.split,
                genre=document.genre,
                sentence=sentence_indices[start],
                speaker=document.sentences[sentence_indices[start]].speaker,
                text=document.get_text(start, end),
                words=[word.form.lower().replace("’", "'") for word in words[start:end]],
                head=head,
                head_word=words[head].form.lower(),
                head_lemma=(words[head].lemma or words[head].form).lower(),
                head_pos=words[head].xpos,
                determiner=determiner,
                premodifiers=[
                    word.form.lower()
                    for word in left_dependents
                    if get_base_relation(word) in PREMODIFIER_RELATIONS
                    and word.deprel != "nmod:poss"
                ],
                postmodifiers=[
                    word.deprel
                    for word in right_dependents
                    if get_base_relation(word) in POSTMODIFIER_RELATIONS
                ],
                form=_classify_form(words[head], left_dependents, determiner),
                role=words[head].deprel,
                ner=words[head].ner,
                added=mention.added,
            )
        )
    return ParsedDocument(document, phrases)


def _find_determiner(left_dependents: list[Word]) -> str:
    for word in left_dependents:
        if word.deprel == "nmod:poss":
            return word.form.lower() if word.xpos in PRONOUN_TAGS else "'s"
        if word.deprel == "det":
            return word.form.lower()
    return ""


def _classify_form(head: Word, left_dependents: list[Word], determiner: str) -> str:
    if head.upos == "VERB" or any(
        get_base_relation(word) in ("nsubj", "cop") for word in left_dependents
    ):
        return "clause"
    if head.upos == "PRON" or head.xpos in PRONOUN_TAGS or head.form.lower() in DEMONSTRATIVES:
        return "pronoun"
    if head.upos == "PROPN":
        return "name"
    if any(word.deprel == "nmod:poss" for word in left_dependents):
        return "possessive"
    if determiner in DEMONSTRATIVES:
        return "demonstrative"
    return {"the": "definite", "": "bare"}.get(determiner, "indefinite")
