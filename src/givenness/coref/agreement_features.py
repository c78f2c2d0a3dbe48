"""Number, gender and animacy of a phrase, from its words."""

from dataclasses import dataclass

from givenness.phrases.dependency_tree import find_relative_clause
from givenness.phrases.phrase import ParsedDocument, Phrase
from givenness.wordlists import word_list

PARADIGMS = {
    "i": "i me my mine myself",
    "you": "you your yours yourself yourselves ya ye thou thee thy y'all",
    "we": "we us our ours ourselves 's",
    "he": "he him his himself",
    "she": "she her hers herself",
    "it": "it its itself",
    "they": "they them their theirs themselves em 'em",
    "this": "this that",
    "these": "these those",
}
PARADIGM_BY_FORM = {form: pronoun for pronoun, forms in PARADIGMS.items() for form in forms.split()}
MALE_NOUNS, FEMALE_NOUNS = word_list("male_nouns"), word_list("female_nouns")
PERSON_NOUNS = word_list("person_nouns") | MALE_NOUNS | FEMALE_NOUNS
PERSON_SUFFIXES = ("ist", "ian", "person")


@dataclass(slots=True, frozen=True)
class AgreementFeatures:
    """None means unknown."""

    plural: bool | None = None
    female: bool | None = None
    animate: bool | None = None

    def __or__(self, other: AgreementFeatures) -> AgreementFeatures:
        """Fill the unknown values of `self` from `other`."""
        return AgreementFeatures(
            other.plural if self.plural is None else self.plural,
            other.female if self.female is None else self.female,
            other.animate if self.animate is None else self.animate,
        )


AGREEMENT_BY_PARADIGM = {
    "i": AgreementFeatures(plural=False, animate=True),
    "you": AgreementFeatures(animate=True),
    "we": AgreementFeatures(plural=True, animate=True),
    "he": AgreementFeatures(plural=False, female=False, animate=True),
    "she": AgreementFeatures(plural=False, female=True, animate=True),
    "it": AgreementFeatures(plural=False, animate=False),
    "they": AgreementFeatures(plural=True),
    "this": AgreementFeatures(plural=False),
    "these": AgreementFeatures(plural=True),
}


def get_pronoun_paradigm(parsed: ParsedDocument, phrase: Phrase) -> str:
    """Return "he" for *him* or *his*, and so on; "" for either word in *those that came*."""
    pronoun = PARADIGM_BY_FORM.get(phrase.head_word.replace("’", "'"), "")
    if pronoun in ("this", "these") and (
        phrase.postmodifiers or find_relative_clause(parsed.words, phrase.head) is not None
    ):
        return ""
    return pronoun if phrase.form == "pronoun" and "conj" not in phrase.postmodifiers else ""


def extract_agreement(phrase: Phrase, pronoun: str) -> AgreementFeatures:
    if pronoun:
        return AGREEMENT_BY_PARADIGM[pronoun]
    if phrase.form == "clause":
        return AgreementFeatures(plural=False, animate=False)
    plural = phrase.head_pos in ("NNS", "NNPS") or "conj" in phrase.postmodifiers
    noun = phrase.words[0].rstrip(".") if phrase.form == "name" else phrase.head_lemma
    female = True if noun in FEMALE_NOUNS else False if noun in MALE_NOUNS else None
    if phrase.head_pos in ("CD", "DT", "JJ", "JJS") and not plural:
        return AgreementFeatures(plural=False if phrase.head_word == "one" else None)
    return AgreementFeatures(plural, female, _is_person(phrase) or female is not None)


def _is_person(phrase: Phrase) -> bool:
    lemma = phrase.head_lemma
    if phrase.form == "name":
        return phrase.ner == "PERSON" or lemma in PERSON_NOUNS
    return lemma in PERSON_NOUNS or (len(lemma) > 5 and lemma.endswith(PERSON_SUFFIXES))
