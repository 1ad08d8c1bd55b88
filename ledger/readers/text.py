"""Text as people really save it."""

import codecs

from ledger.errors import bad_input

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def decode_text(data: bytes, file: str) -> str:
    """UTF-8 or UTF-16 with or without a mark, Shift-JIS, or Windows-1252."""
    encoding = _encoding(data)
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        cause = f"it is not readable as {encoding.removesuffix('-sig').upper()} text"
        raise bad_input(file, f"byte {error.start}", cause, "Save it again as UTF-8") from None


def _encoding(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]
    even, odd = head[0::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) // 16 and min(even, odd) * 3 < max(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    if _decoded(data, "utf-8") is not None:
        return "utf-8"
    japanese = _decoded(data, "cp932")
    if japanese is not None and (_looks_japanese(japanese) or _decoded(data, "cp1252") is None):
        return "cp932"
    return "cp1252"


def _decoded(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeDecodeError:
        return None


def _looks_japanese(text: str) -> bool:
    """An accent and the letter after it also decode as one kanji, but then inside a Latin word."""
    for index, character in enumerate(text):
        if character.isascii() or "\uff61" <= character <= "\uff9f":
            continue
        if not "\u4e00" <= character <= "\ufaff":
            return True
        pair = character.encode("cp932")
        around = text[max(index - 1, 0) : index] + text[index + 1 : index + 2]
        # 0x91 to 0x94 are curly quotes in Windows-1252.
        western = len(pair) == 2 and pair[1] < 0x80 and (pair[0] in range(0x91, 0x98) or pair[0] >= 0xE0)
        if not western and not any(other.isascii() and other.isalpha() for other in around):
            return True
    return False


def decode_head(head: bytes) -> str:
    """Enough of a file's beginning to tell its kind. It may end in the middle of a character."""
    whole_lines = head[: head.rfind(b"\n") + 1] or head
    return head.decode(_encoding(whole_lines), errors="replace").lstrip("\ufeff")
