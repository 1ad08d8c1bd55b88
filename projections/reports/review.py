"""The review list: what in an audit needs a judge's attention, most pressing first."""

from collections.abc import Mapping

from msgspec import Struct

from ledger.messages import Argument, Message
from projections.formats.registry import FORMATS
from projections.hearing.audit import Audit
from projections.hearing.judge_calls import is_cancelled, is_open_doubt, is_open_result, is_waiting
from projections.model import wording
from projections.model.verdicts import Finding

KINDS = (
    *("error", "open dispute", "judge call", "open point", "unread text", "result to check", "play to check"),
    "cancelled call",
)
CALLS = ("judge call", "cancelled call")
PLURALS = {"result to check": "results to check", "play to check": "plays to check"}
_NOTES = {
    "open-point": "open point",
    "reported-result": "result to check",
    "penalty-result": "result to check",
    "no-table": "result to check",
}


class Item(Struct, frozen=True):
    kind: str
    match: str
    event: int
    text: str
    # The words, after `matchledger`, of the command that shows it.
    command: tuple[str, ...]
    # None for a dispute.
    finding: Finding | None = None

    @property
    def rank(self) -> int:
        return KINDS.index(self.kind)


def command_for(finding: Finding, match: str) -> tuple[str, ...]:
    if finding.kind == "judge-call":
        return ("why", match)
    if finding.kind == "battle-damage":
        return ("log", match)
    return ("why", match, finding.card.id) if finding.card else ("audit", match)


def nothing_to_review(*, complete: bool) -> str:
    if complete:
        return "Nothing needs a look in what was checked."
    return "The review list is empty, but not everything could be checked."


def review_items(result: Audit, name: str | None = None, calls: Mapping[int, str] | None = None) -> list[Item]:
    """One match's items.

    `name` is how a command finds the match, if not by its id. `calls` are its `call_lines`, which only judges may read.
    """
    if result.replaced:
        return []
    match = name or result.match
    items = [
        Item("open dispute", result.match, case.event, case.claim, ("dispute", "show", match, str(case.number)))
        for case in result.disputes
        if case.waiting
    ]
    if result.unread and result.counts:
        names = ", ".join(dict.fromkeys(each.card.name for each in result.unread))
        text = f"Some text of {names} could not be worked out, and could change the result."
        items.append(Item("unread text", result.match, result.events, text, ("audit", match)))
    # The play of a duel that became a game of a match is reviewed there. Its penalties are nowhere else.
    lasting = "no-table" if result.uncounted else "penalty-result"
    for finding in (each for each in result.findings if result.counts or each.kind == lasting):
        kind = "error" if finding.severity == "error" else _NOTES.get(finding.kind)
        if FORMATS[result.source].moved_by_hand and is_open_doubt(finding):
            kind = "play to check"
        elif is_open_result(finding):
            kind = "result to check"
        elif is_waiting(finding) or is_cancelled(finding):
            kind = "judge call" if is_waiting(finding) else "cancelled call"
        if kind is None or not finding.stands:
            continue
        # The chain of evidence is left to the command.
        text = wording.headline(finding)
        if calls and kind in CALLS:
            text = calls[finding.event]
        if finding.kind == "reported-result" and result.games and name == result.match:
            sheet, replay = Argument("result", "sheet"), Argument("result", "replay")
            text = Message(text, " Settle it with 'matchledger file' and ", sheet, " or ", replay, ".")
        # Only a stored match can take a note.
        takes_note = finding.kind in ("penalty-result", "uncertain-result") or kind == "play to check"
        if takes_note and name == result.match:
            text = Message(text, " A note with ", Argument("event", str(finding.event)), " marks it as seen.")
        items.append(Item(kind, result.match, finding.event, text, command_for(finding, match), finding))
    return sorted(items, key=lambda item: (item.rank, item.event))
