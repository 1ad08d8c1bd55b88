"""The people on a sheet, and which of the tournament's players each one is."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from ledger.errors import BadInput, Problem, bad_input
from ledger.names import fold
from ledger.readers.pairings.pairing import MOST_PROBLEMS, Pairing
from projections.model.table import Player, Table, place_in_words
from projections.model.tournament import Tournament

_TELL_APART = "If they are two people, give each an account or an ID, in columns such as 'Account 1' and 'Account 2'"


class Entrant(Struct, eq=False):
    name: str
    number: str = ""
    accounts: list[str] = []
    # The folded rounds that they play in.
    rounds: set[str] = set()
    player: Player | None = None


class SheetRow(Struct, eq=False):
    pairing: Pairing
    # One, for a bye.
    entrants: list[Entrant]
    # The table that it corrects.
    table: Table | None = None

    @property
    def round(self) -> str:
        return fold(self.pairing.round or "")

    @property
    def players(self) -> list[Player]:
        return [each.player for each in self.entrants if each.player]

    def turn(self) -> None:
        self.pairing, self.entrants = self.pairing.turned(), self.entrants[::-1]

    def __str__(self) -> str:
        names = " v ".join(each.name for each in self.entrants) + ", a bye" * (len(self.entrants) == 1)
        place = place_in_words(self.pairing.round, self.pairing.table)
        return f"{place} ({names})" if place else names


def rows_of(pairings: Sequence[Pairing], file: str) -> list[SheetRow]:
    """The rows with their entrants. One name is one person, unless it has two IDs, or two accounts in one round."""
    seats = [(row, side) for row in pairings for side in (0, 1) if row.names(side)]
    numbers, accounts = defaultdict[str, set[str]](set), defaultdict[tuple[str, str], set[str]](set)
    owners = defaultdict[str, set[str]](set)
    for row, side in seats:
        name, account = fold(row.players[side]), fold(row.accounts[side])
        numbers[name] |= {row.numbers[side]} - {""}
        accounts[name, fold(row.round or "")] |= {account} - {""} if row.round else set()
        owners[account] |= {name} - {""}
    shared = {name for (name, _), found in accounts.items() if len(found) > 1}
    entrants: dict[tuple[str, ...], Entrant] = {}
    rows = {row: SheetRow(row, []) for row in pairings}
    for row, side in seats:
        name, account = fold(row.players[side]), row.accounts[side]
        if not name:
            name = min(owners[fold(account)]) if len(owners[fold(account)]) == 1 else fold(account)
        number = row.numbers[side] or (min(numbers[name]) if len(numbers[name]) == 1 else "")
        if not number and (numbers[name] or (name in shared and not account)):
            cause = f"two players are called {row.players[side]}, and this row does not say which it means"
            raise bad_input(file, f"line {row.line}", cause, "Fill in their account or ID")
        entrant = entrants.setdefault((number,) if number else (name, fold(account) * (name in shared)), Entrant(""))
        entrant.name, entrant.number = entrant.name or row.players[side], number
        entrant.accounts += [account] * (fold(account) not in ("", *map(fold, entrant.accounts)))
        entrant.rounds |= {rows[row].round} - {""}
        rows[row].entrants.append(entrant)
    for entrant in entrants.values():
        entrant.name = entrant.name or entrant.accounts[0]
    check_rounds([*rows.values()], file)
    return [*rows.values()]


def check_rounds(rows: Sequence[SheetRow], file: str) -> None:
    """Refuses a sheet that has a player or a table in two rows of one round."""
    first: dict[tuple[str, object], SheetRow] = {}
    problems = []
    for row in rows:
        holds: list[tuple[object, str, str]] = [(each, f"{each.name} is", _TELL_APART) for each in row.entrants]
        if row.pairing.table and len(row.entrants) > 1:
            holds.append((fold(row.pairing.table), "one table is", "Give one of them another number"))
        if len(set(row.entrants)) < len(row.entrants):
            problems.append(Problem(file, f"line {row.pairing.line}", f"{row} has one player twice", _TELL_APART))
        for held, what, way_out in holds if row.round else ():
            if (other := first.setdefault((row.round, held), row)) is not row:
                lines = f"lines {other.pairing.line} and {row.pairing.line}"
                problems.append(Problem(file, lines, f"{what} in two rows: {other} and {row}", way_out))
                break
    if problems:
        raise BadInput(problems[:MOST_PROBLEMS])


def entrants_in(rows: Iterable[SheetRow]) -> list[Entrant]:
    return list(dict.fromkeys(each for row in rows for each in row.entrants))


def recognise(tournament: Tournament, entrants: Sequence[Entrant], file: str) -> None:
    """Gives each entrant the player that their name, ID or account shows them to be. The surest signs go first."""
    named = _by(tournament, lambda player: [fold(player.name)])
    marked = _by(tournament, lambda player: _marks(player.number, player.all_accounts))
    formerly = _by(tournament, lambda player: player.former)
    on_sheet = Counter(fold(each.name) for each in entrants)
    rounds: dict[Player, set[str]] = {}

    def by_name_and_mark(entrant: Entrant) -> Iterable[Player]:
        marks = _marks(entrant.number, entrant.accounts)
        return (each for each in named[fold(entrant.name)] if marks & _marks(each.number, each.accounts))

    def by_name(entrant: Entrant) -> Iterable[Player]:
        same = (each for each in named[fold(entrant.name)] if not (each.number and entrant.number))
        # Among namesakes, another account is another person.
        alone = on_sheet[fold(entrant.name)] == 1 and len(named[fold(entrant.name)]) == 1
        return (each for each in same if alone or not (each.accounts and entrant.accounts))

    def by_mark(entrant: Entrant) -> Iterable[Player]:
        # Some sheets list accounts where the names should be.
        marks = _marks(entrant.number, entrant.accounts or [entrant.name] * (not entrant.number))
        return (each for mark in marks for each in marked[mark] if not on_sheet[fold(each.name)])

    for entrant in entrants:
        entrant.player = None
    for sign in (by_name_and_mark, by_name, by_mark):
        for entrant in (each for each in entrants if not each.player):
            found = {player for player in sign(entrant) if player not in rounds}
            found = {player for player in found if player.live_tables} or found
            if len(found) == 1:
                entrant.player = found.pop()
                rounds[entrant.player] = set(entrant.rounds)
            elif found and sign is by_name:
                cause = f"{len(found)} players are called {entrant.name}, and the sheet does not say which it means"
                raise bad_input(file, "", cause, "Give their accounts or IDs")
    for entrant in (each for each in entrants if not each.player):
        for player in formerly[fold(entrant.name)][:1]:
            if rounds.setdefault(player, set()).isdisjoint(entrant.rounds):
                entrant.player = player
                rounds[player] |= entrant.rounds


def _marks(number: str, accounts: Iterable[str]) -> set[str]:
    return {f"#{number}", *(f"@{fold(account)}" for account in accounts)} - {"#"}


def _by(tournament: Tournament, keys: Callable[[Player], Iterable[str]]) -> dict[str, list[Player]]:
    found = defaultdict[str, list[Player]](list)
    for player in tournament.players.values():
        for key in keys(player):
            found[key].append(player)
    return found


def same_players(row: SheetRow) -> Iterator[Table]:
    """The tables, live or not, at which this row's players have met."""
    players = row.players
    if len(players) == len(row.entrants):
        yield from (table for table in players[0].tables if set(table.players) == set(players))
