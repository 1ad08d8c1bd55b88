"""Zip archives, with a bound on what one can make us unpack."""

import bz2
import copy
import io
import lzma
import os
import struct
import weakref
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import IO
from unicodedata import normalize

from ledger import limits
from ledger.errors import bad_input
from ledger.readers.files.raw_lzma import unpack_lzma
from ledger.readers.text_encoding import encoding_of

_ENTRY = b"PK\1\2"
_ENCRYPTED_FLAG, _UTF8_FLAG = 0x1, 0x800
# Windows packs names in its console's code page, which for Russian is not that of its text files.
_NAME_ENCODINGS = ("cp932", "gb18030", "big5hkscs", "cp949", "cp866", "cp874")
_UNPACKING = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, struct.error)


class _TooMuch(Exception):
    pass


class _Archive(zipfile.ZipFile):
    def __init__(self, stream: IO[bytes]) -> None:
        with zipfile.ZipFile(stream) as listed:
            # Only a name in UTF-8 says what it is in. The others are all in the packer's code page.
            unmarked = [each.orig_filename for each in listed.infolist() if not each.flag_bits & _UTF8_FLAG]
        encoding = encoding_of("/".join(unmarked).encode("cp437"), ("cp437",), _NAME_ENCODINGS)
        super().__init__(stream, metadata_encoding=encoding)
        self.entries = {each.filename.replace("\\", "/"): each for each in self.infolist()}

    def entry(self, name: str) -> zipfile.ZipInfo:
        # macOS packs names with their accents apart, and nobody types them so.
        for spelling in (name, normalize("NFC", name), normalize("NFD", name)):
            if spelling in self.entries:
                return self.entries[spelling]
        raise FileNotFoundError


def names(packed: Path | bytes, label: str) -> list[str]:
    with _refusing(label):
        archive = _archive(packed)
    unpacked = sum(member.file_size for member in archive.infolist())
    size = packed.stat().st_size if isinstance(packed, Path) else len(packed)
    if unpacked > max(limits.ZIP_BYTES, limits.ZIP_RATIO * size):
        cause = f"it unpacks to {unpacked:,} bytes, over the limit of {limits.ZIP_RATIO} times its size"
        raise bad_input(label, "", cause, "If you trust it, unpack it first")
    return sorted(archive.entries)


@contextmanager
def member(packed: Path | bytes, name: str, label: str) -> Iterator[IO[bytes]]:
    with _refusing(label):
        archive = _archive(packed)
        entry = archive.entry(name)
        if entry.flag_bits & _ENCRYPTED_FLAG:
            raise bad_input(label, "", "it needs a password", "Unpack it, or get it again")
        bounded = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
        with archive.open(entry) if bounded else io.BytesIO(_unpack(archive, entry)) as stream:
            yield stream


@contextmanager
def _refusing(label: str) -> Iterator[None]:
    try:
        yield
    except _TooMuch as error:
        raise bad_input(label, "", str(error), "If you trust it, unpack it first") from None
    except NotImplementedError:
        raise bad_input(label, "", "it is packed in a way that cannot be read", "Unpack it first") from None
    except (*_UNPACKING, EOFError, OverflowError, RuntimeError, ValueError) as error:
        raise bad_input(label, "", f"the zip archive is damaged ({error})", "Unpack it, or get it again") from None


def _unpack(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    """Unpacks one member. zipfile unpacks bzip2 and LZMA without a bound, so it is asked only for the packed bytes."""
    size = entry.file_size
    if max(size, entry.compress_size) > limits.UNPACKED_BYTES:
        raise _TooMuch(f"it unpacks to more than the limit of {limits.UNPACKED_BYTES // limits.MEGABYTE} MB")
    raw = copy.copy(entry)
    raw.compress_type, raw.file_size = zipfile.ZIP_STORED, entry.compress_size
    del raw.CRC
    packed = archive.read(raw)
    if entry.compress_type == zipfile.ZIP_BZIP2:
        data = bz2.BZ2Decompressor().decompress(packed, size)
    elif entry.compress_type == zipfile.ZIP_LZMA:
        data = unpack_lzma(packed[9:], size, *struct.unpack_from("<4xBI", packed))
    else:
        raise NotImplementedError
    if zlib.crc32(data) != entry.CRC:
        raise zipfile.BadZipFile("its checksum is wrong")
    return data


class _Counting(io.BufferedReader):
    """A stream that bounds how much is read.

    zipfile reads an archive's directory in one piece, and then makes an object of every entry.
    """

    listing = True

    def read(self, size: int | None = -1, /) -> bytes:
        if not self.listing:
            return super().read(size)
        if (size or 0) > limits.FILE_BYTES or (data := super().read(size)).count(_ENTRY) > limits.ZIP_MEMBERS:
            raise _TooMuch(f"its list of files is longer than the limit of {limits.ZIP_MEMBERS:,}")
        return data


def _archive(packed: Path | bytes) -> _Archive:
    if isinstance(packed, bytes):
        return _open_archive(packed, ())
    status = packed.stat()
    # A worker process must not share its parent's place in the file.
    return _open_archive(packed, (os.getpid(), status.st_ino, status.st_mtime_ns, status.st_size))


@lru_cache(maxsize=1)
def _open_archive(packed: Path | bytes, _version: tuple[int, ...]) -> _Archive:
    stream = _Counting(io.FileIO(packed) if isinstance(packed, Path) else io.BytesIO(packed))
    try:
        archive = _Archive(stream)
    except BaseException:
        stream.close()
        raise
    stream.listing = False
    weakref.finalize(archive, stream.raw.close)
    return archive
