"""Text as people really save it."""

import codecs
import re
from collections.abc import Sequence

from ledger.errors import bad_input

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows saves when it is set to Japanese, Simplified or Traditional Chinese, or Korean.
_EAST_ASIAN = ("cp932", "gb18030", "big5hkscs", "cp949")
# The second byte of an East Asian character can be an ASCII one.
_WORD = re.compile(rb"(?:[\x80-\xff][@-\xff]?|[A-Za-z])++")
_SAMPLE_BYTES = 1 << 16


def decode_text(data: bytes, file: str) -> str:
    encoding = encoding_of(data)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        cause = f"it is not readable as {encoding.upper()} text"
        raise bad_input(file, f"byte {error.start}", cause, "Save it again as UTF-8") from None


def decode_head(head: bytes) -> str:
    """Enough of a file's beginning to tell its kind. It may end in the middle of a character."""
    whole_lines = head[: head.rfind(b"\n") + 1] or head
    return head.decode(encoding_of(whole_lines), errors="replace").lstrip("\ufeff")


def encoding_of(data: bytes, western: str = "cp1252") -> str:
    head = data[:_SAMPLE_BYTES]
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or head.count(0) > len(head) // 16:
        return _detected(head, _WIDE) or "utf-8"
    # Loading chardet for every UTF-8 log would double the time that `why` takes.
    if head.startswith(codecs.BOM_UTF8) or _decodes(data, "utf-8"):
        return "utf-8"
    # Given a whole log, chardet goes by its English, and took two in three Shift-JIS logs for Windows-1252.
    # So it gets only the words that differ, each once, and not those that merely have accents.
    words = dict.fromkeys(word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    sample = b"".join(words)[:_SAMPLE_BYTES]
    if 2 * sum(_decodes(word, "utf-8") for word in words) > len(words):
        return "utf-8"
    if 2 * sum(byte > 0x7F for byte in sample) < len(sample) and _decodes(data, western):
        return western
    possible = [each for each in _EAST_ASIAN if _decodes(data, each)]
    return (_detected(sample, possible) or possible[0]) if possible else western


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _detected(sample: bytes, likely: Sequence[str]) -> str | None:
    """None if it is no text at all."""
    import chardet

    found = chardet.detect(sample, include_encodings=likely, no_match_encoding=likely[0], compat_names=False)
    return found["encoding"]
