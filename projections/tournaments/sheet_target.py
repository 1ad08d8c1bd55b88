"""Which tournament a sheet is of, where its name alone does not say."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.errors import BadInput
from projections.model.moments import on_other_days
from projections.model.respellings import is_respelling
from projections.model.substitution import seats_swapped
from projections.model.table import Table
from projections.tournaments.draft import Draft
from projections.tournaments.entrants import SheetRow, entrants_in, recognise, same_players
from projections.tournaments.questions import Answers

# A sheet without a name is asked about before it gives so many tables to other players, and keeps none.
_MANY = 3
_NEW = "It is a new tournament"


class Overlap(Struct):
    """Of a sheet's rows, how many are in rounds that a tournament has, have its pairings there, and its results too."""

    draft: Draft
    rows: int = 0
    pairings: int = 0
    results: int = 0
    # Those rounds were played on other days.
    apart: bool = False
    # The sheet has most of its players, in rounds that it lacks, and not on other days.
    goes_on: bool = False

    @property
    def is_alike(self) -> bool:
        return bool(self.pairings) and 2 * self.pairings >= self.rows and not self.apart


def _overlap(draft: Draft, rows: Sequence[SheetRow]) -> Overlap:
    days: dict[str, set[str | None]] = {}
    for table in draft.live_tables:
        days.setdefault(table.round, set()).add(table.pairing.date)
    entrants = entrants_in(rows)
    try:
        recognise(draft, entrants, "")
    except BadInput:
        return Overlap(draft)
    found, dated = Overlap(draft), []
    for row in rows:
        tables = [t for t in same_players(row) if t.is_live and (t.round == row.round or not (t.round and row.round))]
        found.rows += bool(tables) or (bool(row.round) and row.round in days)
        found.pairings += bool(tables)
        found.results += any(_has_result(row, table) for table in tables)
        if row.round and row.pairing.date and (known := days.get(row.round, set()) - {None}):
            dated.append(all(on_other_days(row.pairing.date, day) for day in known))
    found.apart = bool(dated) and all(dated) and not (found.results == found.rows > 1)
    played = {day for each in days.values() for day in each if day}
    is_later = bool(played) and all(on_other_days(rows[0].pairing.date, day) for day in played)
    is_known = 2 * sum(bool(each.player and each.player.live_tables) for each in entrants) > len(entrants)
    found.goes_on = is_known and not (found.rows or is_later) and all(row.round for row in rows)
    return found


def _has_result(row: SheetRow, table: Table) -> bool:
    result = table.reported
    return table.pairing.listed and row.pairing.reported == (
        seats_swapped(result) if result and row.players != table.players else result
    )


def by_new_name(
    name: str, rows: Sequence[SheetRow], drafts: Sequence[Draft], answers: Answers
) -> tuple[Draft | None, str]:
    """The tournament that a sheet with an unknown name is of, or None for a new one, and what it is to be called."""
    overlaps = [_overlap(draft, rows) for draft in drafts]
    alike = _alike(overlaps)
    if nameless := [each for each in alike if not each.draft.name]:
        return nameless[0].draft, name
    near = [each for each in overlaps if each.goes_on and is_respelling(name, each.draft.name)]
    near += [each for each in alike if is_respelling(name, each.draft.name) or 2 * each.results >= each.rows]
    options: dict[tuple[str, str], str] = {}
    for draft in (each.draft for each in near):
        options[draft.key, name] = f"Yes: {draft.name} is now {name}"
        options[draft.key, draft.name] = f"Yes: it is {draft.name}, which keeps its name"
    text = f"There is no tournament called {name} yet, but the sheet has the players of another. Is it that one?"
    chosen = answers.ask(("tournament", name), text, options | {("", name): _NEW}) if options else None
    key, name = chosen or ("", name)
    return next((draft for draft in drafts if draft.key == key), None), name


def without_name(rows: Sequence[SheetRow], drafts: Sequence[Draft], answers: Answers) -> Draft | None:
    """The tournament that a sheet without a name is of, or None for a new one."""
    overlaps = [_overlap(draft, rows) for draft in drafts]
    alike = _alike(overlaps)
    best = [each for each in alike if (each.pairings, each.results) == (alike[0].pairings, alike[0].results)]
    if len(best) == 1:
        return best[0].draft
    nameless = [each for each in overlaps if not (each.draft.name or each.apart)][-1:]
    unsure = best or [each for each in overlaps if each.draft.name and (each.goes_on or _awaits_a_sheet(each, rows))]
    unsure += [
        each for each in nameless if each not in unsure and (unsure or (each.rows >= _MANY and not each.pairings))
    ]
    if not unsure:
        return nameless[0].draft if nameless else None
    options = {e.draft.key: e.draft.name or "The one that the last sheet without a name was of" for e in unsure}
    key = answers.ask("no tournament", "The sheet names no tournament. Which is it of?", options | {"": _NEW})
    return next((draft for draft in drafts if draft.key == key), None)


def misfiled(draft: Draft, rows: Sequence[SheetRow], others: Sequence[Draft], answers: Answers) -> Draft | None:
    """Another tournament that is nothing but rows of this sheet, which came in before under no name or a wrong one."""
    rounds = {table.round for table in draft.live_tables}
    for other in others:
        tables = other.live_tables
        if not (0 < len(tables) <= len(rows) and rounds.isdisjoint(table.round for table in tables)):
            continue
        found = _overlap(other, rows)
        if found.pairings == len(tables) and not found.apart:
            where = f"under {other.name}" if other.name else "without a tournament"
            options = {"same": f"Yes: they are {draft.name}'s", "other": "No: those are other matches"}
            text = f"These pairings were brought in before, {where}. Are they the same matches?"
            if answers.ask((draft.key, other.key), text, options) == "same":
                return other
    return None


def _alike(overlaps: Sequence[Overlap]) -> list[Overlap]:
    return sorted((each for each in overlaps if each.is_alike), key=lambda each: (-each.pairings, -each.results))


def _awaits_a_sheet(overlap: Overlap, rows: Sequence[SheetRow]) -> bool:
    """Whether the tournament has replays that are on no sheet, and that could be from these days."""
    days = {row.pairing.date for row in rows}
    replays = (each for t in overlap.draft.live_tables if not t.pairing.listed for each in t.recordings("replay"))
    return not overlap.apart and any(not on_other_days(each.day, day) for each in replays for day in days)
