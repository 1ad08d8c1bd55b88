"""One file, and the bounds on reading it."""

import io
import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Literal
from unicodedata import normalize

from msgspec import Struct

from ledger import limits
from ledger.errors import bad_input
from ledger.names import valid_unicode
from ledger.proof.archive import is_export
from ledger.readers.files import zips
from ledger.readers.text_encoding import decode_head
from ledger.system.databases import is_database

# A log or a replay is "other", and each format recognises its own files.
FileKind = Literal["export", "zip", "database", "other"]
_HEAD_BYTES = 1 << 16
_SQLITE = b"SQLite format 3\0"


class File(Struct, frozen=True):
    """The file at `path`, or a `member` of the zip archive there. `named` if the user gave this very file."""

    path: Path
    member: str | None = None
    named: bool = False
    # The files that were uploaded together. `path` is then only a name among these, and the disk is never asked.
    upload: tuple[tuple[Path, bytes], ...] | None = None

    @property
    def name(self) -> str:
        """The file's name as a user would type it. macOS stores an accent or a dakuten apart from its letter."""
        return normalize("NFC", valid_unicode(PurePosixPath(self.member).name if self.member else self.path.name))

    @property
    def stem(self) -> str:
        return PurePosixPath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePosixPath(self.name).suffix.lower()

    @property
    def label(self) -> str:
        return valid_unicode(f"{self.path}/{self.member}" if self.member else str(self.path))

    @property
    def on_disk(self) -> bool:
        return self.upload is None

    def beside(self, name: str) -> "File":
        name = name.replace("\\", "/")
        if self.member:
            member = posixpath.normpath(posixpath.join(posixpath.dirname(self.member), name))
            return File(self.path, member, upload=self.upload)
        paths = [self.path.parent / each for each in (name, normalize("NFC", name), normalize("NFD", name))]
        exists = os.path.exists if self.upload is None else dict(self.upload).__contains__
        return File(next(filter(exists, paths), paths[0]), upload=self.upload)

    def members(self) -> list["File"]:
        """The files in this zip archive."""
        with reading(self.label):
            return [File(self.path, name, upload=self.upload) for name in zips.names(self._content(), self.label)]

    def open(self) -> AbstractContextManager[IO[bytes]]:
        if self._is_database():
            raise bad_input(self.label, "", "it is a ledger or another database, or a part of one")
        return self._stream()

    def read(self) -> bytes:
        with self.open() as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise bad_input(self.label, "", f"it is larger than the limit of {limits.FILE_BYTES // limits.MEGABYTE} MB")
        return data

    def head(self) -> bytes:
        """Enough of its beginning to tell what it is."""
        if self._is_database():
            return _SQLITE
        with self._stream() as stream:
            return stream.read(_HEAD_BYTES)

    def kind(self) -> FileKind:
        if (head := self.head()).startswith(_SQLITE):
            return "database"
        if head.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            # Office documents are zip archives too.
            return "other" if b"[Content_Types].xml" in head or b"mimetypeapplication/" in head else "zip"
        # Past any blanks and byte order mark. Decoding a replay's bytes as text is slow.
        start = head.lstrip(b" \t\r\n\0\xef\xbb\xbf\xff\xfe")
        if start.startswith(b"{") and is_export(decode_head(head)):
            return "export"
        # An archive that is too damaged to show its kind is still an error, but a replay may have a wrong name.
        return "zip" if self.suffix == ".zip" and not start.startswith((b"{", b"yrp")) else "other"

    def _is_database(self) -> bool:
        return self.on_disk and is_database(self.path)

    @contextmanager
    def _stream(self) -> Iterator[IO[bytes]]:
        with reading(self.label):
            content = self._content()
            if self.member:
                with zips.member(content, self.member, self.label) as stream:
                    yield stream
            else:
                with content.open("rb") if isinstance(content, Path) else io.BytesIO(content) as stream:
                    yield stream

    def _content(self) -> Path | bytes:
        if self.upload is None:
            return self.path
        if (data := dict(self.upload).get(self.path)) is None:
            raise FileNotFoundError
        return data


def uploaded(files: Mapping[str, bytes]) -> list[File]:
    """Files in memory, by name. Each can reach the others, and nothing else."""
    upload = tuple((Path(name.replace("\\", "/")), data) for name, data in files.items())
    return [File(path, named=True, upload=upload) for path, _ in upload]


@contextmanager
def reading(label: str) -> Iterator[None]:
    """Turns the system's failure to read a file into a refusal."""
    try:
        yield
    except FileNotFoundError:
        raise bad_input(label, "", "there is no such file or folder") from None
    except (OSError, ValueError) as error:
        raise bad_input(label, "", f"it cannot be read ({getattr(error, 'strerror', None) or error})") from None
