"""The classification tasks of the network, and the columns of their logits."""

from itertools import accumulate

from givenness.tasks import BINARY, LABELS

BRIDGING_TYPES = (
    "entity-associative",
    "entity-meronomy",
    "entity-property",
    "entity-resultative",
    "set-member",
    "set-subset",
    "set-span-interval",
    "comparison-relative",
    "comparison-sense",
    "comparison-time",
    "other",
)
# Model files depend on this order: add tasks at the end, and do not reorder labels.
TASK_LABELS: dict[str, tuple[str, ...]] = {
    **{task: LABELS[task] for task in ("subtype", "infstat", "discourse_new", "unique")},
    "bridging": BINARY,
    "bridging_type": BRIDGING_TYPES,
    "form": (
        *("pronoun", "name", "definite", "demonstrative"),
        *("possessive", "indefinite", "bare", "clause"),
    ),
    "role": ("subject", "object", "oblique", "possessor", "modifier", "conjunct", "other"),
    "phrase_function": ("none", "predicate", "apposition", "modifier", "discourse_marker"),
    "entity_type": (
        *("abstract", "animal", "event", "object", "organization"),
        *("person", "place", "plant", "substance", "time"),
    ),
    # GUM's kind of coreference link, which is only learned because it helps the other tasks.
    "link": ("sgl", "coref", "ana", "disc", "appos", "pred", "cata"),
}
# The dependency relations of words, which are only learned because they help the other tasks.
RELATIONS = (
    *("acl", "acl:relcl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp"),
    *("compound", "conj", "cop", "csubj", "det", "discourse", "dislocated", "expl", "fixed"),
    *("flat", "iobj", "mark", "nmod", "nmod:poss", "nsubj", "nummod", "obj", "obl", "parataxis"),
    *("punct", "reparandum", "root", "vocative", "xcomp"),
)
ATTRIBUTE_TASKS = ("form", "role", "phrase_function", "entity_type")

_ENDS = list(accumulate(map(len, TASK_LABELS.values())))
TASK_COLUMNS = {
    task: slice(end - len(labels), end)
    for (task, labels), end in zip(TASK_LABELS.items(), _ENDS, strict=True)
}
LABEL_COLUMNS = {
    (task, label): TASK_COLUMNS[task].start + index
    for task, labels in TASK_LABELS.items()
    for index, label in enumerate(labels)
}
LOGIT_COUNT = _ENDS[-1]
