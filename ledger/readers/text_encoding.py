"""Decodes text files, in whichever encoding people saved them."""

import codecs
import re
from collections.abc import Sequence

from ledger.errors import bad_input

_WIDE = ("utf-16", "utf-16-le", "utf-16-be", "utf-32")
# What Windows saves when it is set to Japanese, Simplified or Traditional Chinese, Korean, Russian, Greek or Thai.
_OTHER_SCRIPTS = ("cp932", "gb18030", "big5hkscs", "cp949", "cp1251", "cp1253", "cp874")
# The same for Western European languages, Central European ones and Turkish.
_LATIN = ("cp1252", "cp1250", "cp1254")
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


def encoding_of(data: bytes, latin: Sequence[str] = _LATIN, others: Sequence[str] = _OTHER_SCRIPTS) -> str:
    head = data[:_SAMPLE_BYTES]
    if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or head.count(0) > len(head) // 16:
        return _detected(head, _WIDE) or "utf-8"
    # Loading chardet for every UTF-8 log would double the time that `why` takes.
    if head.startswith(codecs.BOM_UTF8) or _decodes(data, "utf-8"):
        return "utf-8"
    # Given a whole log, chardet goes by its English, and took two in three Shift-JIS logs for Windows-1252.
    # So it gets only the words that differ, each once, and is told whether they merely have accents.
    words = dict.fromkeys(word[0] for word in _WORD.finditer(data) if not word[0].isascii())
    sample = b"".join(words)[:_SAMPLE_BYTES]
    if 2 * sum(_decodes(word, "utf-8") for word in words) > len(words):
        return "utf-8"
    if 2 * sum(byte > 0x7F for byte in sample) < len(sample) and any(_decodes(data, each) for each in latin):
        sample, others = b" ".join(words)[:_SAMPLE_BYTES], latin
    possible = [each for each in others if _decodes(data, each)]
    return (_detected(sample, possible) or possible[0]) if possible else latin[0]


def _decodes(data: bytes, encoding: str) -> bool:
    try:
        data.decode(encoding)
    except UnicodeDecodeError:
        return False
    return True


def _detected(sample: bytes, likely: Sequence[str]) -> str | None:
    """The likeliest encoding, or None if the sample is not text at all."""
    import chardet

    found = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=likely, no_match_encoding=likely[0], compat_names=False
    )
    # By a narrow margin, chardet takes Hélène and Ibáñez for the Central European Hélčne and Ibáńez.
    return max(found, key=lambda each: each["confidence"] * (3 if each["encoding"] == "cp1252" else 1))["encoding"]
