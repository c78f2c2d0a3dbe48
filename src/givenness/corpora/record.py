"""A record is a document that has been read but not segmented.

A collection reads records in one job, and parses them in the parallel jobs that label them.
"""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Self

from givenness.corpora.document import Document, MentionSpan, Sentence, Word
from givenness.corpora.input_summary import InputSummary
from givenness.errors import InputError

type Times = tuple[float | None, float | None]  # Start and end, in seconds.


@dataclass(slots=True)
class Utterance:
    text: str
    speaker: str = ""
    start_time: float | None = None  # Seconds.
    end_time: float | None = None
    is_continuation: bool | None = None  # Of the speaker's last sentence. None infers it.
    is_caption: bool = False
    tier: str = ""
    annotation_id: str = ""
    word_times: list[Times] | None = None  # One for each item of `text.split()`.


@dataclass(slots=True)
class Record:
    doc: str
    format: str  # The name of its reader.
    content: str | list[Utterance] | Document
    origin: Path | str = ""  # With `line`, the location for error messages.
    line: int | None = None
    file_context: str = ""  # What the reader's `parse_record` needs from the rest of the file.
    summary: InputSummary = field(default_factory=InputSummary)

    def to_json(self) -> str:
        """Serialize to one ASCII line. The location is omitted: moving a file changes nothing."""
        values = asdict(self)
        return json.dumps(
            {name: values[name] for name in ("doc", "format", "content", "file_context")}
        )

    @classmethod
    def from_json(cls, line: str | bytes) -> Self:
        values = json.loads(line)
        content = values.pop("content")
        if isinstance(content, list):
            content = [Utterance(**item) for item in content]
        elif isinstance(content, dict):
            classes = {"words": Word, "sentences": Sentence, "mentions": MentionSpan}
            lists = {key: [classes[key](**item) for item in content[key]] for key in classes}
            content.update(lists)
            content = Document(**content)
        return cls(**values, content=content)

    def build_error(self, cause: str) -> InputError:
        return InputError(self.origin or self.doc, self.line, cause)
