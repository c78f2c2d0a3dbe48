"""NITE XML: the files of a layer, and the pointers between them."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from givenness.corpora.input_file import InputFile
from givenness.errors import InputError

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

NITE = "{http://nite.sourceforge.net/}"
HREF = re.compile(r"(?:[^#]*/)?([^#/]*)#id\(([^()]+)\)(?:\.\.id\(([^()]+)\))?")


def read_layer(path: Path) -> Element:
    """Parse the XML at `path`, whose byte-order mark or declaration gives the encoding."""
    from lxml.etree import ErrorTypes, XMLParser, XMLSyntaxError, fromstring

    if not path.is_file():
        layer = path.parent.name
        raise InputError(path, None, f"the {layer} layer is missing; copy it from the release")
    parser = XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    try:
        root = fromstring(InputFile(path).read_bytes(), parser)
    except XMLSyntaxError as error:
        cause = "this is not well-formed XML"
        if error.code == ErrorTypes.ERR_UNSUPPORTED_ENCODING:
            cause = "cannot use the declared encoding"
        raise InputError(path, error.lineno, f"{cause}: {error.msg}") from None
    if (dtd := root.getroottree().docinfo.internalDTD) is not None and dtd.entities():
        raise InputError(path, None, "XML entities are not read; remove the DOCTYPE")
    return root


def get_key(element: Element, path: Path) -> str:
    """Return the name of `element` in pointers. An id is unique only within its file."""
    return f"{path.name}#{element.get(f'{NITE}id')}"


def resolve_pointer(pointer: Element, path: Path) -> tuple[str, str]:
    """Return the keys of the first and the last element that a child or pointer refers to."""
    href = pointer.get("href", "").strip()
    if not (match := HREF.fullmatch(href)):
        raise InputError(path, None, f"'{href}' is not of the form file.xml#id(name)")
    file_name = match[1] or path.name
    return f"{file_name}#{match[2]}", f"{file_name}#{match[3] or match[2]}"
