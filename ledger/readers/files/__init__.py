"""Files wherever they lie: on disk, in a zip archive or in an upload."""

from ledger.readers.files.discovery import find_files
from ledger.readers.files.file import File, Kind, uploaded

__all__ = ["File", "Kind", "find_files", "uploaded"]
