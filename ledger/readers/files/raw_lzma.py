"""LZMA with no header of its own, as in EDOPro's replays and in zip archives."""

import lzma


def unpack_lzma(packed: bytes, size: int, properties: int, window: int) -> bytes:
    """Unpacks at most `size` bytes. The stream need have no end marker, and past its size it would give noise."""
    lzma1 = {
        "id": lzma.FILTER_LZMA1,
        "lc": properties % 9,
        "lp": properties // 9 % 5,
        "pb": properties // 45,
        # The file must not choose how much memory is taken.
        "dict_size": max(4096, min(window, size)),
    }
    return lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[lzma1]).decompress(packed, size)
