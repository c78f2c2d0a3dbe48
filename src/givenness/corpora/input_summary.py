"""What was read from an input, what was chosen and what was skipped, as one line."""

import re
from collections import Counter
from dataclasses import dataclass, field

WORD = re.compile(r"[^\W_]\S*")
MAX_LISTED_NAMES = 30


@dataclass
class InputSummary:
    name: str = ""  # The id of the file.
    format: str = ""
    document_count: int = 0
    token_count: int = 0
    speakers: list[str] = field(default_factory=list)
    choices: list[str] = field(default_factory=list)  # Such as `tiers: Ann; Bo`.
    skipped: Counter[str] = field(default_factory=Counter)  # Word counts, by what held the words.

    def add_skipped(self, reason: str, text: str, kept_text: str = "") -> None:
        """Count the words of `text`, less those of `kept_text`, as skipped."""
        if text != kept_text and (count := count_words(text) - count_words(kept_text)) > 0:
            self.skipped[reason] += count

    def update(self, other: InputSummary) -> None:
        """Add the counts and the lists of `other`, a summary of more of the same file."""
        self.name, self.format = self.name or other.name, self.format or other.format
        self.document_count += other.document_count
        self.token_count += other.token_count
        if len(self.speakers) <= MAX_LISTED_NAMES:  # A file may have a million documents.
            self.speakers = list(dict.fromkeys(self.speakers + other.speakers))
        self.choices = list(dict.fromkeys(self.choices + other.choices))[:MAX_LISTED_NAMES]
        self.skipped += other.skipped

    def __str__(self) -> str:
        skipped = [f"{count:,} in {reason}" for reason, count in self.skipped.items()]
        parts = [
            f"speakers: {join_names(self.speakers)}" if self.speakers else "",
            f"format: {self.format}",
            *self.choices,
            f"documents: {self.document_count:,}" if self.document_count > 1 else "",
            f"tokens: {self.token_count:,}",
            f"skipped words: {join_names(skipped) or 0}",
        ]
        return " ".join(f"{self.name}: {' | '.join(filter(None, parts))}".split())


def count_words(text: str) -> int:
    return len(WORD.findall(text))


def join_names(names: list[str]) -> str:
    """Join with semicolons, as a name may have a comma."""
    return "; ".join(names[:MAX_LISTED_NAMES]) + "; …" * (len(names) > MAX_LISTED_NAMES)
