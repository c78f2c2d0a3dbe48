"""NITE XML: the files of a layer, and the pointers between them."""

import re
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from givenness.corpora.input_file import InputFile
from givenness.errors import InputError

NITE = "{http://nite.sourceforge.net/}"
HREF = re.compile(r"(?:[^#]*/)?([^#/]*)#id\(([^()]+)\)(?:\.\.id\(([^()]+)\))?")


def read_layer(path: Path) -> Element:
    """Parse the XML at `path`, whose byte-order mark or declaration gives the encoding."""
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import fromstring

    if not path.is_file():
        layer = path.parent.name
        raise InputError(path, None, f"the {layer} layer is missing; copy it from the release")
    try:
        return fromstring(InputFile(path).read_bytes())
    except ParseError as error:
        raise InputError(path, error.position[0], f"this is not well-formed XML: {error}") from None
    except DefusedXmlException:
        raise InputError(path, None, "XML entities are not read; remove the DOCTYPE") from None
    except (LookupError, ValueError) as error:
        raise InputError(path, 1, f"cannot use the declared encoding: {error}") from None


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
