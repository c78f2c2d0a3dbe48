"""Sample templates, join them into documents, and vary their typography."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from givenness.corpora.document import Document
from givenness.neural.training.generation.expansion import Expander, Template, load_templates
from givenness.neural.training.generation.span_attributes import PRONOUN_FORMS
from givenness.neural.training.generation.span_labels import GeneratedMention, Labeller
from givenness.neural.training.generation.template_markup import MarkedSpan, MarkupParser

MULTI_SCENE_RATE = 0.33  # Among documents whose first template is not standalone.
FILLER_RATE = 0.12
MAX_ATTEMPTS = 10
ROLE_LABELS = re.compile(r"^\((.+?)/(.+?)\) ")
GROUP_FORMS = frozenset(("we", "us", "our"))
REPEATABLE_HEADS = (PRONOUN_FORMS | {"that", "this", "one"}) - GROUP_FORMS


@dataclass(slots=True)
class GeneratedDocument:
    document: Document
    mentions: list[GeneratedMention]  # In reading order, outer before inner.
    kinds: list[str]  # The template file of each scene.


def generate_documents(count: int, seed: int) -> Iterator[GeneratedDocument]:
    """Yield `count` documents, which depend only on `seed`."""
    random = Random(seed)
    templates = load_templates()
    joinable = [template for template in templates if not template.is_standalone]
    for index in range(count):
        generated = None
        while generated is None:
            scenes = [random.choice(templates)]
            if not scenes[0].is_standalone and random.random() < MULTI_SCENE_RATE:
                scenes += random.sample(joinable, random.choice((1, 1, 2, 2, 3, 4)))
            generated = render_document(scenes, f"generated_{seed}_{index}", random)
        yield generated


def render_document(
    templates: list[Template], document_id: str, random: Random
) -> GeneratedDocument | None:
    """Return None if unrelated mentions share a head word in each of MAX_ATTEMPTS expansions."""
    is_dialogue = any("#" in template.text for template in templates)
    for _ in range(MAX_ATTEMPTS):
        expander, parser = Expander(random), MarkupParser()
        for text in _interleave_fillers(templates, random):
            parser.add_scene(expander.expand_scene(text))
        labels = _choose_speaker_labels(templates[0], expander) if is_dialogue else {}
        document = parser.build_document(document_id, labels)
        if not _has_head_collision(document, parser.spans):
            mentions = Labeller(document, parser.spans).label_mentions()
            _vary_typography(document, mentions, random)
            return GeneratedDocument(document, mentions, [template.kind for template in templates])
    return None


def _interleave_fillers(templates: list[Template], random: Random) -> Iterator[str]:
    filler_rate = FILLER_RATE * templates[0].allows_filler
    for template in (*templates, None):
        if random.random() < filler_rate:
            yield "{filler}"
        if template:
            yield ROLE_LABELS.sub("", template.text)


def _choose_speaker_labels(template: Template, expander: Expander) -> dict[str, str]:
    roles = ROLE_LABELS.match(template.text)
    if roles and expander.random.random() < 0.7:
        return {"S": roles[1], "H": roles[2]}
    labels = expander.expand("{0.speakers/0};{0.speakers/1};{0.speakers/2}").split(";")
    return dict(zip("SHD", labels, strict=True))


def _has_head_collision(document: Document, spans: list[MarkedSpan]) -> bool:
    """Two entities with one head word read as coreferent, unless a template contrasts them."""
    exempt = {s.entity for s in spans if s.anchor_entity or {"same", "clause"} & {*s.tags}}
    entity_by_head: dict[str, str] = {}
    for span in spans:
        head = document.words[span.head or 0].form.lower()
        if span.is_coordination or "relative" in span.tags or head in REPEATABLE_HEADS:
            continue
        key = "we" if head in GROUP_FORMS else head
        if span.entity not in exempt and entity_by_head.setdefault(key, span.entity) != span.entity:
            return True
    return False


def _vary_typography(document: Document, mentions: list[GeneratedMention], random: Random) -> None:
    has_curly_quotes, is_lowercase = random.random() < 0.35, random.random() < 0.03
    table = str.maketrans("'", "’") if has_curly_quotes else str.maketrans("“”", '""')
    words = document.words
    for word in words:
        word.form = (word.form.lower() if is_lowercase else word.form).translate(table)
    is_stop_unmarked = words[-1].form == "." and all(m.end < len(words) for m in mentions)
    if is_stop_unmarked and random.random() < 0.06:
        words.pop()
        words[-1].space_after = True
        document.sentences[-1].end -= 1
