"""What a match's events mean. docs/api.md describes these names."""

from typing import TYPE_CHECKING

from ledger.lazy import lazy_names

__all__ = [
    "Answer",
    "Audit",
    "Destruction",
    "Finding",
    "Impact",
    "Imported",
    "Snapshot",
    "Told",
    "View",
    "as_of",
    "audit",
    "board_at",
    "history",
    "impact",
    "import_files",
    "read_matches",
    "view_of",
    "why",
]

if TYPE_CHECKING:
    from projections.answers import Answer, why
    from projections.consequences import Impact, impact
    from projections.hearing import Audit, audit
    from projections.importing import Imported, import_files
    from projections.moments import as_of
    from projections.reading import read_matches
    from projections.snapshot import Snapshot, board_at
    from projections.story import Told, history
    from projections.verdicts import Destruction, Finding
    from projections.views import View, view_of
else:
    __getattr__ = lazy_names(
        __name__,
        {
            "answers": "Answer why",
            "consequences": "Impact impact",
            "hearing": "Audit audit",
            "importing": "Imported import_files",
            "moments": "as_of",
            "reading": "read_matches",
            "snapshot": "Snapshot board_at",
            "story": "Told history",
            "verdicts": "Destruction Finding",
            "views": "View view_of",
        },
    )
