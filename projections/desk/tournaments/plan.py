"""What the organiser asked to have filed, checked before anything is stored."""

import re
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.messages import Argument, Needs
from ledger.names import fold, numbered, valid_unicode
from ledger.readers.files import File
from ledger.readers.pairings.dates import BadDate, read_date
from ledger.readers.pairings.pairing import LONGEST_NAME, Pairing, Sheet
from ledger.readers.pairings.sheet import read_pairings
from projections.tournaments.changes import TournamentChange
from projections.tournaments.questions import Question

PLACES = ("tournament", "round", "table", "date")


class Plan(Struct, frozen=True):
    """What to file. `given` is for every match, and overrides the sheet."""

    given: Pairing = Pairing()
    sheet: Sheet | None = None
    clear: tuple[str, ...] = ()
    # To the questions that the sheet raises.
    answers: tuple[str, ...] = ()
    dry_run: bool = False
    # The `digest` of the changes that somebody has agreed to. If they would now be others, nothing is stored.
    agreed: str = ""
    reason: str = ""

    @property
    def files_anything(self) -> bool:
        return bool(self.sheet or self.clear or self.given != Pairing())


class Filed(Struct, frozen=True):
    """One line of `file --json`: all that is now on file for a match."""

    match: str
    changed: bool
    accounts: tuple[str, str]
    details: ev.MatchFiled


class Filing(Struct, frozen=True):
    matches: list[Filed]
    notes: list[str]
    # The matches that were stored from their rows alone.
    reported: Sequence[str] = ()
    # What a sheet changes, and what must be answered first.
    changes: Sequence[TournamentChange] = ()
    questions: Sequence[Question] = ()
    digest: str = ""
    # False if this is only what would happen.
    stored: bool = True


def plan(
    *,
    tournament: str | None = None,
    round: str | None = None,
    table: str | None = None,
    date: str | None = None,
    players: str | tuple[str, str] | None = None,
    pairings: Path | File | None = None,
    date_order: str | None = None,
    clear: Sequence[str] = (),
) -> Plan:
    names, accounts = _players(players) if players is not None else (("", ""), ("", ""))
    if players is not None and fold(names[0]) == fold(names[1]):
        raise Refused("both players have the same name. Tell them apart, with an initial for example", Needs("players"))
    try:
        given = Pairing(
            tournament=typed_name("tournament", tournament),
            round=numbered(typed_name("round", round) or "") or None,
            table=numbered(typed_name("table", table) or "") or None,
            date=None if date is None else read_date(typed_name("date", date) or "", date_order),
            players=names,
            accounts=accounts,
        )
    except BadDate as error:
        raise Refused(Argument("date"), ": ", str(error)) from None
    typed = {"tournament": tournament, "round": round, "table": table, "date": date, "players": players}
    if clash := next((name for name in clear if typed.get(name) or pairings), None):
        other = Argument("pairings" if pairings else clash)
        raise Refused(Argument("clear", clash), " does not go with ", other, ". Give one of them")
    if pairings is None:
        return Plan(given, clear=tuple(dict.fromkeys(clear)))
    if players is not None:
        raise Refused(Argument("players"), " and ", Argument("pairings"), " both name the players. Give one of them")
    file = pairings if isinstance(pairings, File) else File(pairings)
    sheet = read_pairings(file.read(), file.label, date_order)
    rows, byes = (
        [
            replace(row, **{field: getattr(given, field) or getattr(row, field) for field in PLACES})
            for row in each
            if not (row.round and given.round) or fold(row.round) == fold(given.round)
        ]
        for each in (sheet.rows, sheet.byes)
    )
    if sheet.rows and not rows and not byes:
        raise Refused(f"{sheet.file} has no pairing in round {given.round}")
    return Plan(given, replace(sheet, rows=rows, byes=byes))


def typed_name(option: str, text: str | None) -> str | None:
    if text is not None and not 0 < len(text.strip()) <= 2 * LONGEST_NAME:
        raise Refused(Argument(option), " is too long" if text.strip() else " is empty")
    return text and " ".join(valid_unicode(text).split())


def _players(given: str | tuple[str, str]) -> tuple[tuple[str, str], tuple[str, str]]:
    """The real names, and the accounts that were given with them. A pair is two names, taken as they are."""
    if isinstance(given, tuple):
        first, second = (name and (typed_name("players", name) or "") for name in given)
        return (first, second), ("", "")
    text = typed_name("players", given) or ""
    for separator in (";", r" vs?\.? ", "[,、，]"):
        parts = [part.rpartition("=") for part in re.split(separator, text)]
        if len(parts) == 2 and all(name.strip() for _, _, name in parts):
            return (parts[0][2].strip(), parts[1][2].strip()), (parts[0][0].strip(), parts[1][0].strip())
    raise Refused(
        Argument("players"), ' takes two names: "Kai Tanaka, Mio Sato", or "kai_plays=Kai Tanaka, mio88=Mio Sato"'
    )
