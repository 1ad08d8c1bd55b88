"""Windows PowerShell's > reads a program's UTF-8 in the console's code page, and saves the garbled text.

ASCII comes through every code page whole.
"""

import codecs
import json
import re

_ESCAPES = re.compile(r"(?:\\u[0-9a-f]{4})+")


def escaped(text: str) -> str:
    """The text in ASCII, with JSON's escapes. JSON keeps its meaning."""
    return text.encode("ascii", "json-escapes").decode().replace("\x7f", "\\u007f")


def _json_escapes(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return json.dumps(error.object[error.start : error.end])[1:-1], error.end


codecs.register_error("json-escapes", _json_escapes)


def unescaped(text: str) -> str:
    return _ESCAPES.sub(lambda run: bytes.fromhex(run[0].replace("\\u", "")).decode("utf-16-be", "replace"), text)
