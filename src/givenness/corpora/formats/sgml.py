"""MUC's SGML. Its paragraphs are never closed, so an XML parser cannot read it."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from givenness.corpora.document import MAX_NESTING
from givenness.corpora.input_file import InputFile
from givenness.errors import InputError
from givenness.files import split_lines

TOKEN = re.compile(
    r"<[!?][^<>]*>|<(?P<tag>/?[A-Za-z]\w*+)(?P<attributes>[^<>]*)>|(?P<text><?[^<]*)"
)
ATTRIBUTE = re.compile(r"""\b(\w++)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
TYPESETTING = re.compile(r"&(?:LR|UR|QL|QR|QC|HT);")  # Codes of the New York Times wire.
ID_TAGS = ("DOCID", "DOCNO")
BODY_TAGS = ("TEXT", "TXT")
INLINE_TAGS = ("ENAMEX", "TIMEX", "NUMEX")


@dataclass(slots=True)
class Coref:
    id: str
    refs: list[str]
    line: int
    start: int  # In characters of its block.
    end: int = 0


@dataclass(slots=True)
class TextBlock:
    """The text between two structural tags."""

    parts: list[str] = field(default_factory=list)
    length: int = 0
    corefs: list[Coref] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "".join(self.parts)


class Story:
    """One DOC: its body, and other fields that have a mention. Invalid tags raise `ValueError`."""

    def __init__(self, line: int) -> None:
        self.id, self.line = "", line
        self.blocks: list[TextBlock] = []
        self._block, self._in_body = TextBlock(), False
        self._open_corefs: list[Coref] = []

    def add_text(self, text: str) -> None:
        text = TYPESETTING.sub(" ", text).replace("&MD;", "—").replace("``", "“").replace("''", "”")
        self._block.parts.append(html.unescape(text))
        self._block.length += len(self._block.parts[-1])

    def add_tag(self, tag: str, attributes: str, line: int) -> None:
        if tag == "COREF":
            self._open_coref(attributes, line)
        elif tag == "/COREF":
            if not self._open_corefs:
                raise ValueError("</COREF> closes no mention")
            self._open_corefs.pop().end = self._block.length
        elif tag.lstrip("/") not in INLINE_TAGS:
            self._end_block(tag)

    def _open_coref(self, attributes: str, line: int) -> None:
        values = {name.upper(): "".join(value) for name, *value in ATTRIBUTE.findall(attributes)}
        if not (name := values.get("ID", "").strip()):
            raise ValueError("this COREF has no ID")
        if len(self._open_corefs) == MAX_NESTING:
            raise ValueError(f"mentions nest more than {MAX_NESTING} deep")
        self._open_corefs.append(
            Coref(name, values.get("REF", "").split(), line, self._block.length)
        )
        self._block.corefs.append(self._open_corefs[-1])

    def _end_block(self, tag: str) -> None:
        if self._open_corefs:
            raise ValueError(
                f"the COREF on line {self._open_corefs[-1].line} is not closed before <{tag}>"
            )
        if tag[1:] in ID_TAGS:
            self.id = self.id or " ".join(self._block.text.split())
        if self._in_body or self._block.corefs:
            self.blocks.append(self._block)
        if tag.lstrip("/") in BODY_TAGS:
            self._in_body = tag in BODY_TAGS
        self._block = TextBlock()


def read_stories(path: Path) -> Iterator[Story]:
    story, line = None, 1
    for token in TOKEN.finditer("\n".join(split_lines(InputFile(path).read_text()))):
        tag, text = (token["tag"] or "").upper(), token["text"] or ""
        try:
            if tag == "DOC":
                if story:
                    break
                story = Story(line)
            elif story and tag:
                story.add_tag(tag, token["attributes"], line)
            elif story:
                story.add_text(text)
            elif text.strip() or tag in ("COREF", "/DOC"):
                line += text[: -len(text.lstrip())].count("\n")
                raise ValueError("this text is outside any <DOC>")
        except ValueError as error:
            raise InputError(path, line, str(error)) from None
        if story and tag == "/DOC":
            yield story
            story = None
        line += token[0].count("\n")
    if story:
        raise InputError(path, story.line, "this <DOC> is never closed")
