"""Writes the tables of the model card, from the scores that the accuracy benchmarks saved.

python benchmarks/write_model_card.py results/benchmarks docs/reference/model-card.md

The directory holds fast.json and accurate.json, from the option --save of neural_accuracy.py and
fiction_accuracy.py.
"""

import argparse
import json
from pathlib import Path

from write_results import BLOCK, format_table

from givenness.neural.shipped_models import SHIPPED_MODELS
from givenness.tasks import LABELS

# By block: the title of each row, and the name of its score.
ROWS = {
    "gold_spans": {
        "`infstat`: accuracy": "infstat accuracy",
        "`infstat`: macro F": "infstat macro F",
        "`subtype`: accuracy": "subtype accuracy",
        "`subtype`: macro F": "subtype macro F",
        "`discourse_new`: accuracy": "discourse_new accuracy",
        "`unique`: accuracy": "unique accuracy",
        "Chains: CoNLL F, without singletons": "CoNLL F",
        "Bridging anaphor: F": "bridging anaphor F",
        "With its anchor's entity: F": "bridging anchor F",
        "`argument`: accuracy on A, S and O": "argument accuracy",
        "`verb`: accuracy on these": "verb accuracy",
        "`recipient`: F": "argument recipient F",
        **{f"`{task}`: accuracy": f"{task} accuracy" for task in ("form", "role", "entity_type")},
        "`p_infstat`: calibration error over ten bins": "infstat calibration error",
    },
    "found_spans": {
        "Span: F": "raw span F",
        "With its three-way `infstat`: F": "raw span and three-way F",
        "Largest error in the share of given, accessible or new": "raw share error",
        "Relative pronoun: F": "raw relative pronoun F",
        "*Mansfield Park*: B³ F of the characters' names": "novel names F",
        "*Mansfield Park*: accuracy of pronouns in quotations": "novel pronouns in quotations",
    },
    "labels": {
        f"`{task}` `{label}`": f"{task} {label} F"
        for task in ("infstat", "subtype")
        for label in LABELS[task]
    },
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scores", type=Path)
    parser.add_argument("card", type=Path)
    options = parser.parse_args()
    scores = [json.loads((options.scores / f"{name}.json").read_text()) for name in SHIPPED_MODELS]

    def fill_block(match):
        begin, name, end = match.groups()
        rows = ([title, *(model[key] for model in scores)] for title, key in ROWS[name].items())
        table = format_table(["Measure", *(f"`{model}`" for model in SHIPPED_MODELS)], rows)
        return f"{begin}\n{table}\n\n{end}"

    options.card.write_text(BLOCK.sub(fill_block, options.card.read_text("utf-8")), "utf-8")


if __name__ == "__main__":
    main()
