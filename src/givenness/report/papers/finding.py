"""A claim of a paper, checked against our metrics."""

from dataclasses import dataclass

from givenness.report.blocks import Cell


@dataclass(frozen=True)
class Finding:
    claim: str
    holds: bool
    evidence: str
    published_effect: str = ""

    def build_cells(self, if_true: str = "holds", if_false: str = "not found") -> list[Cell]:
        verdict = Cell(if_true, style="yes") if self.holds else Cell(if_false, style="no")
        return [
            Cell(self.claim),
            verdict,
            Cell(self.evidence),
            Cell(self.published_effect, style="paper"),
        ]
