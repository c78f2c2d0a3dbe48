"""The options of the input layer, shared by the commands, Python and collections."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

TRANSCRIPT_BY_FORMAT = {"prose": False, "transcript": True}
FORMAT_BY_TRANSCRIPT = {None: None, False: "prose", True: "transcript"}
COLUMN_ROLES = ("text", "speaker", "start", "end", "doc")


@dataclass(frozen=True)
class InputOptions:
    format: str | None = None  # One of `detection.list_input_formats()`; None detects it.
    encoding: str = "utf-8"  # For files without a byte-order mark.
    use_gold_spans: bool = False  # The input must have mention spans.
    speakers: Sequence[str] = ()  # The speaker labels of plain text; empty infers them.
    tiers: Sequence[str] = ()  # Names or glob patterns, for TextGrid, ELAN and CHAT.
    columns: Mapping[str, str] = field(default_factory=dict)  # By one of `COLUMN_ROLES`.
    merge_files: bool | None = None  # Merge one file a speaker by time; None tests the times.
    check_language: bool = True
    sheets: Sequence[str] = ()  # Names or glob patterns, for a workbook with several tables.

    @property
    def transcript(self) -> bool | None:
        """Whether plain text has speaker labels. None infers it."""
        return TRANSCRIPT_BY_FORMAT.get(self.format or "")
