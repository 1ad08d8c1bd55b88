"""Tells what kind of list a file is, and opens the lists of a run."""

import gzip
import os
import zlib
from collections.abc import Generator, Iterable, Sequence
from contextlib import closing
from functools import lru_cache
from itertools import chain
from pathlib import Path

from ledger import limits
from ledger.cards.catalogue import Catalogue
from ledger.cards.library import Library
from ledger.cards.shelf import ListShelf, Shelf
from ledger.errors import bad_input
from ledger.readers.card_lists.cdb import WAY_OUT, CardDatabase
from ledger.readers.card_lists.folders import databases_in, is_whole_database
from ledger.readers.card_lists.yaml_yugi import read_yaml_yugi
from ledger.readers.card_lists.zx import read_zx_list
from ledger.readers.files.file import reading
from ledger.readers.text_encoding import decode_text
from ledger.system.databases import is_database


def catalogue(paths: Iterable[Path]) -> Catalogue:
    """The catalogue of these files and folders, ahead of the library. Card files are left to the log's reader."""
    files = (file for path in paths for file in (databases_in(path) if os.path.isdir(path) else (path,)))
    named = (shelf_of(file, str(file))[1] for file in files if not is_card_file(file))
    return Catalogue([*Library().shelves(), *named])


def is_card_file(path: Path) -> bool:
    return path.suffix.lower() == ".cards"


def card_files_in(paths: Sequence[Path]) -> list[Path]:
    found = (file for path in paths for file in (sorted(path.glob("*")) if os.path.isdir(path) else (path,)))
    return list(filter(is_card_file, found))


def shelf_of(file: Path, label: str, left_out: list[str] | None = None) -> tuple[str, Shelf]:
    """Opens a card list, and says what kind it is. `label` is the file as problems name it.

    With `left_out`, it is read afresh, and that list is told of each card that cannot be read.
    """
    if is_whole_database(file):
        return "EDOPro database", CardDatabase(file.absolute(), label)
    with reading(label):
        status = file.stat()
        if label.lower().endswith(".cdb") or is_database(file):
            raise bad_input(label, "", "it cannot be read as a card database (.cdb)", WAY_OUT)
        try:
            if left_out is None:
                return _kept(file.absolute(), label, (status.st_mtime_ns, status.st_size))
            return _read(file, label, left_out)
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise bad_input(label, "", "it is cut short or damaged", "Get it again") from None


# A worker process opens the same lists for each batch of files.
@lru_cache(maxsize=4)
def _kept(file: Path, label: str, _version: tuple[int, int]) -> tuple[str, Shelf]:
    return _read(file, label, [])


def _read(file: Path, label: str, left_out: list[str]) -> tuple[str, Shelf]:
    with closing(_unpacked(file, label)) as rest:
        head = next(rest, b"")
        chunks = chain([head], rest)
        if head[:64].lstrip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe").startswith((b"[", b"{")):
            as_utf8 = [decode_text(b"".join(chunks), label).encode()] if b"\0" in head[:4] else chunks
            return "YAML Yugi list", read_yaml_yugi(as_utf8, label, left_out)
        data = b"".join(chunks)
    if len(data) > limits.FILE_BYTES:
        raise bad_input(label, "", f"a list in CSV can be at most {limits.FILE_BYTES // limits.MEGABYTE} MB")
    return "Z/X list", ListShelf(read_zx_list(decode_text(data, label), label, left_out))


def _unpacked(file: Path, label: str) -> Generator[bytes, None, None]:
    size = 0
    with file.open("rb") as raw:
        stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(b"\x1f\x8b") else raw
        while chunk := stream.read(limits.MEGABYTE):
            size += len(chunk)
            if size > limits.CARD_LIST_BYTES:
                most = limits.CARD_LIST_BYTES // limits.MEGABYTE
                raise bad_input(label, "", f"a list of cards can be at most {most} MB")
            yield chunk
