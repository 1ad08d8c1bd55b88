"""The organiser's options and pairings sheet, put on stored matches."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.names import fold, numbered, valid_unicode
from ledger.readers.files import File
from ledger.readers.pairings.dates import BadDate, read_date
from ledger.readers.pairings.sheet import LONGEST_NAME, Pairing, Sheet, read_pairings
from ledger.store import Ledger
from projections.desk.desk import Actor, Desk
from projections.desk.reported import Reports
from projections.desk.tournaments import Filer
from projections.intake.pairing import Candidate, candidate, hunch, pair_up, seated, stranger
from projections.model import wording
from projections.model.filing import decides, filed, result_in_words

_PLACES = ("tournament", "round", "table", "date")
# What `clear` calls the fields whose names are not the users' words.
_FIELDS = {"result": "reported", "part-of": "part_of"}
# Of notes of one kind, this many are given in full. One more is as short as their count.
_EXAMPLES = 3
_COLUMNS_NAMED = 12


class Plan(Struct, frozen=True):
    """What to file. `given` is for every match, and overrides the sheet."""

    given: Pairing
    sheet: Sheet | None = None
    clear: tuple[str, ...] = ()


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
) -> Plan | None:
    """Checks all of it before anything is stored. None if there is nothing to file."""
    names, accounts = _players(players) if players is not None else (("", ""), ("", ""))
    try:
        given = Pairing(
            tournament=_typed("tournament", tournament),
            round=numbered(_typed("round", round) or "") or None,
            table=numbered(_typed("table", table) or "") or None,
            date=None if date is None else read_date(_typed("date", date) or "", date_order),
            players=names,
            accounts=accounts,
        )
    except BadDate as error:
        raise Refused(f"`date`: {error}") from None
    typed = {"tournament": tournament, "round": round, "table": table, "date": date, "players": players}
    if clash := next((name for name in clear if typed.get(name) or pairings), None):
        raise Refused(f"`clear {clash}` does not go with `{'pairings' if pairings else clash}`. Give one of them")
    if pairings is None:
        return None if given == Pairing() and not clear else Plan(given, clear=tuple(dict.fromkeys(clear)))
    if players is not None:
        raise Refused("`players` and `pairings` both name the players. Give one of them")
    file = pairings if isinstance(pairings, File) else File(pairings)
    sheet = read_pairings(file.read(), file.label, date_order)
    rows, byes = (
        [
            _overridden(row, given)
            for row in each
            if fold(row.round or given.round or "") == fold(given.round or row.round or "")
        ]
        for each in (sheet.rows, sheet.byes)
    )
    if sheet.rows and not rows and not byes:
        raise Refused(f"{sheet.file} has no pairing in round {given.round}")
    return Plan(given, replace(sheet, rows=rows, byes=byes))


def _typed(option: str, text: str | None) -> str | None:
    if text is not None and not 0 < len(text.strip()) <= 2 * LONGEST_NAME:
        raise Refused(f"`{option}` is {'too long' if text.strip() else 'empty'}")
    return text and " ".join(valid_unicode(text).split())


def _players(given: str | tuple[str, str]) -> tuple[tuple[str, str], tuple[str, str]]:
    """The real names, and the accounts that were given with them. A pair is two names, taken as they are."""
    if isinstance(given, tuple):
        first, second = (name and (_typed("players", name) or "") for name in given)
        if fold(first) == fold(second):
            raise Refused("both players have the same name. Tell them apart, with an initial for example")
        return (first, second), ("", "")
    text = _typed("players", given) or ""
    for separator in (";", r" vs?\.? ", "[,、，]"):
        parts = [part.rpartition("=") for part in re.split(separator, text)]
        if len(parts) == 2 and all(name.strip() for _, _, name in parts):
            return (parts[0][2].strip(), parts[1][2].strip()), (parts[0][0].strip(), parts[1][0].strip())
    raise Refused('`players` takes two names: "Kai Tanaka, Mio Sato", or "kai_plays=Kai Tanaka, mio88=Mio Sato"')


def _overridden(row: Pairing, given: Pairing) -> Pairing:
    return replace(row, **{field: getattr(given, field) or getattr(row, field) for field in _PLACES})


def _details(row: Pairing, match: Candidate, *, by_seat: bool) -> tuple[ev.MatchFiled, bool]:
    """What to file, and whether the row's names and result had to be left out. `by_seat` trusts the row's order."""
    details = ev.MatchFiled(row.tournament, row.round, row.table, row.date)
    if by_seat and not any(row.accounts):
        in_seats: Pairing | None = seated(row, replace(match, on_file=ev.MatchFiled())) or row
    else:
        in_seats = None if stranger(row, match) else seated(row, match)
    if in_seats is None:
        return details, any(row.players) or row.reported is not None
    known = match.on_file.players or match.accounts
    # A sheet that lists accounts under "Player" must not replace the real names on file.
    first, second = (
        name if name and fold(name) != fold(account) else old
        for name, account, old in zip(in_seats.players, match.accounts, known, strict=True)
    )
    players = None if (first, second) == known else (first, second)
    reported = in_seats.reported if in_seats.reported and decides(in_seats.reported) else None
    return replace(details, players=players, reported=reported), False


def file_matches(desk: Desk, actor: Actor, matches: Sequence[str], what: Plan) -> Filing:
    """With no `matches`, those of the sheet are sought in the whole ledger."""
    actor.as_judge("file matches")
    if not matches and not what.sheet:
        raise Refused("name the matches to file, or give a sheet (`pairings`)")
    ids = [*map(desk.ledger.find, matches)] or desk.ledger.ids()
    return put_on_file(desk.ledger, dict.fromkeys(ids, ()), what, all_due=bool(matches), whole_sheet=not matches)


def put_on_file(
    ledger: Ledger,
    matches: Mapping[str, Sequence[str]],
    what: Plan,
    *,
    fresh: Collection[str] = (),
    all_due: bool = True,
    settled: Collection[str] = (),
    whole_sheet: bool = True,
) -> Filing:
    """Files these matches, each given with the paths that it was just imported from.

    With `all_due`, each of them should be on the sheet. Otherwise those that are not are left alone.
    Options do not overwrite what the `settled` matches have on file. With `whole_sheet`, a row that has a result and no
    replay is stored as a match that is only reported.
    """
    candidates = [candidate(ledger.read(name), paths) for name, paths in matches.items()]
    paired, notes = dict[str, Pairing](), list[str]()
    filer, results, kept = Filer(ledger, fresh), list[Filed](), list[str]()
    reports = Reports(filer)
    if sheet := what.sheet:
        candidates = [match for match in candidates if not match.on_file.part_of]
        candidates = [match for match in candidates if match.has_play]
        paired, left = pair_up(sheet.rows, candidates)
        rows = {row.line: row for row in sheet.rows}
        absent_rows = [rows[line] for line, each in left.items() if each.absent]
        with ledger.in_bulk():
            reports.follow(sheet, paired, candidates, absent_rows, only=None if whole_sheet else matches)
        candidates = [candidate(ledger.read(m.match)) if m.match in reports.joined else m for m in candidates]
        left = {line: each for line, each in left.items() if line not in reports.lines}
        notes += _columns_passed_over(sheet)
        notes += reports.notes
        for absent, which in ((True, "have no match here"), (False, "do not fit exactly one match")):
            said = [
                f"{sheet.file}, line {line}{_between(rows[line])} is not filed: {each.why}"
                for line, each in left.items()
                if each.absent == absent
            ]
            notes += _a_few(said, f"rows of {sheet.file} {which}, and are not filed")
    rowless, strangers, doubts = list[str](), list[str](), list[str]()
    for match in candidates:
        row = paired.get(match.match, what.given)
        if sheet and row is what.given:
            if not all_due:
                continue
            rowless.append(f"{match.match} ({' v '.join(match.accounts)}) has no row in {sheet.file}")
        elif sheet and (account := stranger(row, match)):
            strangers.append(
                f"{sheet.file}, line {row.line}{_between(row)} is not filed: the account {account} is not in "
                f"{match.match}, which is {' v '.join(match.accounts)}. Correct the account, or the file"
            )
            continue
        details, unseated = _details(row, match, by_seat=not sheet and len(candidates) == 1)
        changes = _changes(match, details)
        if match.match in settled and (
            held := [was for field, was in changes.items() if getattr(what.given, field) not in (None, ("", ""))]
        ):
            kept.append(f"{match.match} ({', '.join(held)})")
            continue
        if changes:
            notes.append(f"{match.match} was on file with {', '.join(changes.values())}. That is now changed")
        doubts += _doubts(row, match, details, sheet, unseated=unseated)
        details = _cleared(details, match, what.clear)
        if details != ev.MatchFiled():
            now, added = filer.file(match.match, details)
            results.append(Filed(match.match, bool(added), match.accounts, filed(now.entries)))
    results += [Filed(m.match, m.match in reports.changed, m.accounts, m.on_file) for m in reports.standing]
    notes += _a_few(rowless, "matches have no row in the sheet")
    notes += _a_few(strangers, "rows have an account that is not in their match, and are not filed")
    notes += _a_few(doubts, "matches need a look at their names or their result")
    if kept:
        notes.append(
            f"{wording.count(len(kept), 'match that was', 'matches that were')} already stored and filed otherwise "
            f"stayed so: {', '.join(kept[:6])}{', ...' * (len(kept) > 6)}. To change a filing, use 'matchledger file'"
        )
    return Filing(results, notes, reports.stored)


def _a_few(notes: list[str], all_of_them: str) -> list[str]:
    if len(notes) <= _EXAMPLES + 1:
        return notes
    return [f"{len(notes):,} {all_of_them}. These are the first {_EXAMPLES}:", *notes[:_EXAMPLES]]


def _columns_passed_over(sheet: Sheet) -> list[str]:
    if not (titles := sheet.passed_over):
        return []
    named = ", ".join(f"'{title}'" for title in titles[:_COLUMNS_NAMED]) + ", ..." * (len(titles) > _COLUMNS_NAMED)
    said = f"{sheet.file}: {wording.count(len(titles), 'column is', 'columns are')} passed over: {named}"
    return [said if sheet.has_results else f"{said}. No result is read. If a column has them, head it 'Result'"]


def _cleared(details: ev.MatchFiled, match: Candidate, clear: Sequence[str]) -> ev.MatchFiled:
    fields: Any = tuple(_FIELDS.get(name, name) for name in clear if name != "players")
    accounts = match.accounts if "players" in clear and match.on_file.players else None
    return replace(details, cleared=fields, players=accounts or details.players)


def _changes(match: Candidate, details: ev.MatchFiled) -> dict[str, str]:
    """By field, in words, what is on file that these details would replace."""
    old, changes = match.on_file, {}
    for field in _PLACES:
        was, new = getattr(old, field), getattr(details, field)
        if was and new and fold(was) != fold(new):
            changes[field] = f"{field} {was}"
    if details.players and old.players not in (None, match.accounts, details.players):
        changes["players"] = f"the players {' v '.join(old.players or ())}"
    if old.reported and details.reported not in (None, old.reported):
        changes["reported"] = f"the result {result_in_words(old.reported, old.players or match.accounts)}"
    return changes


def _doubts(
    row: Pairing, match: Candidate, details: ev.MatchFiled, sheet: Sheet | None, *, unseated: bool
) -> list[str]:
    """What the user may have meant, and was not filed."""
    likely = None if any(row.accounts) or seated(row, match) else hunch(row, match)
    pairs = "; ".join(map("=".join, zip(match.accounts, likely.players, strict=True))) if likely else ""
    if unseated:
        why = f"nothing shows who is {match.accounts[0]} and who is {match.accounts[1]}"
        way_out = "Add the columns 'Account 1' and 'Account 2'" if sheet else "Write them as ACCOUNT=NAME"
        if account := stranger(row, match):
            why, way_out = f"the account {account} is not in it", f"Its accounts are {' and '.join(match.accounts)}"
        elif pairs:
            way_out += f'. Or, if it is right, first file this match with `players` "{pairs}"'
        what = f"the names{' and the result' * bool(row.reported)}{_between(row)}"
        return [f"{match.match}: {what} are not filed, as {why}. {way_out}"]
    if likely and details.players and likely.players != details.players:
        return [f'{match.match}: the names went by seat. If that is the wrong way round, file `players` "{pairs}"']
    if sheet and sheet.has_results and row.line and match.on_file.reported and not row.reported:
        return [
            f"{match.match}: its row has no result, and the one on file stays. "
            "To take that back, file this match with `clear result`"
        ]
    return []


def _between(row: Pairing) -> str:
    names = [name or account for name, account in zip(row.players, row.accounts, strict=True)]
    return f" ({' v '.join(names)})" if all(names) else ""
