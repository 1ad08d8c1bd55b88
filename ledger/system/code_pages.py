"""Windows PowerShell's > reads a program's UTF-8 in the console's code page, and saves the garbled text.

ASCII comes through every code page whole.
"""

import json
import re

_NOT_ASCII = re.compile("[^\0-\x7e]+")
_ESCAPES = re.compile(r"(?:\\u[0-9a-f]{4})+")


def escaped(text: str) -> str:
    """The text in ASCII, with JSON's escapes. JSON keeps its meaning."""
    return _NOT_ASCII.sub(lambda run: json.dumps(run[0])[1:-1], text)


def unescaped(text: str) -> str:
    return _ESCAPES.sub(lambda run: bytes.fromhex(run[0].replace("\\u", "")).decode("utf-16-be", "replace"), text)
