"""Which tournament a sheet is of, where its name alone does not say."""

from collections.abc import Sequence

from msgspec import Struct

from ledger.errors import BadInput
from projections.model.days import on_other_days
from projections.model.rewriting import seats_swapped
from projections.model.spelling import is_respelling
from projections.model.tournament import Table
from projections.tournaments.draft import Draft
from projections.tournaments.entrants import Row, entrants_in, recognise, same_players
from projections.tournaments.questions import Answers

# A sheet without a name is asked about before it gives so many tables to other players, and keeps none.
_MANY = 3


class Overlap(Struct):
    """Of a sheet's rows, how many are in rounds that a tournament has, have its pairings there, and its results too."""

    draft: Draft
    rows: int = 0
    pairings: int = 0
    results: int = 0
    # Those rounds were played on other days.
    apart: bool = False

    @property
    def is_alike(self) -> bool:
        return bool(self.pairings) and 2 * self.pairings >= self.rows and not self.apart


def _overlap(draft: Draft, rows: Sequence[Row]) -> Overlap:
    days: dict[str, set[str | None]] = {}
    for table in draft.live_tables:
        days.setdefault(table.round, set()).add(table.pairing.date)
    try:
        recognise(draft, entrants_in(rows), "")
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
    return found


def _has_result(row: Row, table: Table) -> bool:
    result = table.reported
    return table.pairing.listed and row.pairing.reported == (
        seats_swapped(result) if result and row.players != table.players else result
    )


def choose(name: str, rows: Sequence[Row], drafts: Sequence[Draft], answers: Answers) -> Draft | None:
    """For a sheet with no name, or with one that no tournament has. None means a new tournament."""
    overlaps = [_overlap(draft, rows) for draft in drafts]
    alike = sorted((each for each in overlaps if each.is_alike), key=lambda each: (-each.pairings, -each.results))
    if name:
        if nameless := [each for each in alike if not each.draft.name]:
            return nameless[0].draft
        alike = [e for e in alike if is_respelling(name, e.draft.name) or 2 * e.results >= e.rows]
        text = f"There is no tournament called {name} yet, but the sheet has the pairings of another. Was it renamed?"
        return _ask(name, text, {each.draft: f"Yes: {each.draft.name} is now {name}" for each in alike}, answers)
    best = [each for each in alike if (each.pairings, each.results) == (alike[0].pairings, alike[0].results)]
    if len(best) == 1:
        return best[0].draft
    nameless = [each for each in overlaps if not (each.draft.name or each.apart)][-1:]
    unsure = best or [each for each in overlaps if each.draft.name and _awaits_a_sheet(each, rows)]
    unsure += [
        each for each in nameless if each not in unsure and (unsure or (each.rows >= _MANY and not each.pairings))
    ]
    if not unsure:
        return nameless[0].draft if nameless else None
    options = {each.draft: each.draft.name or "The one that the last sheet without a name was of" for each in unsure}
    return _ask(name, "The sheet names no tournament. Which is it of?", options, answers)


def _awaits_a_sheet(overlap: Overlap, rows: Sequence[Row]) -> bool:
    """It has replays that are on no sheet, and that could be from these days."""
    days = {row.pairing.date for row in rows}
    replays = (each for t in overlap.draft.live_tables if not t.pairing.listed for each in t.recordings("replay"))
    return not overlap.apart and any(not on_other_days(each.day, day) for each in replays for day in days)


def _ask(name: str, text: str, drafts: dict[Draft, str], answers: Answers) -> Draft | None:
    if not drafts:
        return None
    options = {draft.key: said for draft, said in drafts.items()} | {"": "It is a new tournament"}
    chosen = answers.ask(("tournament", name), text, options)
    return next((draft for draft in drafts if draft.key == chosen), None)
