"""The table of gold labels: one row for each mention, task and view."""

from dataclasses import dataclass


@dataclass(slots=True)
class Label:
    doc: str
    start: int
    end: int
    task: str  # One of `tasks.LABELS`, `bridging`, or `time` for the flag on time expressions.
    label: str
    basis: str  # human, syntax, heuristic or model: see docs/reference/label-sources.md.
    view: str = "main"  # `model`: the model-labelled subtypes. `repeat`: their second pass.
    anchor_start: int | None = None  # The antecedent of a bridging subtype, where it is known.
    anchor_end: int | None = None
