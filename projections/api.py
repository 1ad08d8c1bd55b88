"""The public names."""

from projections.desk.acts import Saved
from projections.desk.desk import Actor, Desk
from projections.desk.imports.importer import import_files
from projections.desk.imports.outcome import Imported
from projections.desk.officiating.corrections import correct
from projections.desk.officiating.disputes import appeal_dispute, decide_dispute, open_dispute, withdraw_dispute
from projections.desk.officiating.notes import add_note
from projections.desk.officiating.penalties import give_penalty
from projections.desk.officiating.rewinds import rewind
from projections.desk.officiating.rulings import make_ruling, retract_ruling, rule_on_point
from projections.hearing.audit import Audit, audit
from projections.intake.reader import read_matches
from projections.model.moments import as_of
from projections.model.verdicts import Destruction, Finding
from projections.reports.impact import impact
from projections.reports.snapshot import Snapshot, board_at
from projections.reports.story import Told, history
from projections.reports.views import View, view_of
from projections.reports.what_if.comparison import Impact
from projections.reports.why import Answer, why

__all__ = [
    "Actor",
    "Answer",
    "Audit",
    "Desk",
    "Destruction",
    "Finding",
    "Impact",
    "Imported",
    "Saved",
    "Snapshot",
    "Told",
    "View",
    "add_note",
    "appeal_dispute",
    "as_of",
    "audit",
    "board_at",
    "correct",
    "decide_dispute",
    "give_penalty",
    "history",
    "impact",
    "import_files",
    "make_ruling",
    "open_dispute",
    "read_matches",
    "retract_ruling",
    "rewind",
    "rule_on_point",
    "view_of",
    "why",
    "withdraw_dispute",
]
