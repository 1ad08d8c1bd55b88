"""Files wherever they lie: on disk, in a zip archive or in an upload."""

from ledger.readers.files.discovery import find_files
from ledger.readers.files.file import File, FileKind, uploaded

__all__ = ["File", "FileKind", "find_files", "uploaded"]
