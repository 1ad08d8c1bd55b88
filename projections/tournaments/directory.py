"""Matches a recording's two names to players, and so to the tables at which it could have been played."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec import Struct

from ledger.names import fold
from projections.model.moments import on_other_days
from projections.model.respellings import is_respelling
from projections.model.table import Player, Table
from projections.model.tournament import Tournament
from projections.tournaments.recordings import Seeker

Candidates = tuple[set[Player], set[Player]]


class Fit(Struct, frozen=True):
    table: Table
    # The table's first player has the recording's second seat.
    turned: bool

    @property
    def players(self) -> list[Player]:
        return self.table.seated(self.turned)


class Directory:
    """A tournament's players by their names, by the accounts on the sheet, and by those of their replays."""

    def __init__(self, tournament: Tournament) -> None:
        self.named, self.stated, self.seen = (defaultdict[str, set[Player]](set) for _ in range(3))
        for player, shown in tournament.shown_names().items():
            self.add(player, shown)
        self.tables = [table for table in tournament.live_tables if table.pairing.listed and not table.is_bye]
        for table in tournament.live_tables:
            for placed in table.matches.values():
                if placed.recording.kind == "replay":
                    self.learn(placed.recording.names, Fit(table, placed.turned))

    def add(self, player: Player, shown: str = "") -> None:
        for name in {*player.names, fold(shown or player.name)}:
            self.named[name].add(player)
        for account in player.accounts:
            self.stated[fold(account)].add(player)

    def learn(self, accounts: tuple[str, str], fit: Fit) -> None:
        for account, player in zip(accounts, fit.players, strict=False):
            self.seen[fold(account)].add(player)

    def who(self, seeker: Seeker) -> Candidates:
        """The players whom each of the two names could be.

        An account on the sheet goes first, so that a name is never taken for another person's account.
        """

        def in_seat(seat: int) -> set[Player]:
            own, real = fold(seeker.recording.names[seat]), fold(seeker.names[seat])
            signs = [self.stated[own], self.named[real] | self.seen[own] | self.named[own]]
            if seeker.recording.kind != "replay":
                signs.insert(0, self.named[real])
            live = ({player for player in sign if player.live_tables} for sign in signs)
            return next(filter(None, live), set())

        return in_seat(0), in_seat(1)

    def seats(self, seeker: Seeker, table: Table) -> Fit | None:
        """How its players sat at this table, if a name shows it."""
        who = self.who(seeker)
        straight, crossed = (_hits(who, Fit(table, turned)) for turned in (False, True))
        return None if straight == crossed or table.is_bye else Fit(table, crossed > straight)

    def stranger(self, seeker: Seeker, fit: Fit) -> str | None:
        """An account that the sheet gives for this table, and that did not play this replay."""
        for account, player in zip(seeker.recording.names, fit.players, strict=False):
            known = {*player.names, *map(fold, player.accounts), ""}
            if seeker.recording.kind == "replay" and player.accounts and fold(account) not in known:
                return player.accounts[0]
        return None

    def sure_fits(self, seeker: Seeker) -> list[Fit]:
        """The tables that both names point to.

        In a known round one name is enough, since a player has only one table there.
        """
        who, found = self.who(seeker), []
        for table in dict.fromkeys(table for player in who[0] | who[1] for table in player.live_tables):
            if could_be_at(seeker, table) and (fit := self.seats(seeker, table)):
                by_round = table.round and seeker.said.round and self._is_possible(seeker, who, fit)
                found += [fit] * (_hits(who, fit) == 2 or bool(by_round))
        return [fit for fit in found if seeker.said.date and fit.table.pairing.date == seeker.said.date] or found

    def possible_fits(self, seeker: Seeker) -> Iterator[Fit]:
        """The listed tables that nothing rules out."""
        who = self.who(seeker)
        for table in (each for each in self.tables if each.is_live and could_be_at(seeker, each)):
            is_named = seeker.said.table and table.round and seeker.said.round
            if is_named and fold(seeker.said.table or "") != fold(table.pairing.number or seeker.said.table or ""):
                continue
            fits = [Fit(table, turned) for turned in (False, True)]
            yield from [fit for fit in fits if self._is_possible(seeker, who, fit)] or (
                fits if is_named and table.pairing.number else []
            )

    def _is_possible(self, seeker: Seeker, who: Candidates, fit: Fit) -> bool:
        def could_sit(seat: int, player: Player) -> bool:
            name = seeker.names[seat]
            if player in who[seat]:
                return True
            if any(table.pairing.listed for other in who[seat] for table in other.live_tables):
                return False
            is_account = seeker.recording.kind == "replay" and name == seeker.recording.names[seat]
            return not player.accounts if is_account else is_respelling(name, player.name)

        return all(could_sit(seat, player) for seat, player in enumerate(fit.players))


def _hits(who: Candidates, fit: Fit) -> int:
    return sum(player in found for player, found in zip(fit.players, who, strict=False))


def could_be_at(seeker: Seeker, table: Table) -> bool:
    if table.is_bye or seeker.recording.match in table.matches:
        return False
    if table.round and seeker.said.round:
        return table.round == fold(seeker.said.round)
    # A table that was made for one match, in no round, takes no other.
    if not (table.pairing.listed or table.round):
        return False
    no_show = table.result and table.result.unplayed and not (seeker.paths and seeker.said.tournament is not None)
    return not (no_show or on_other_days(table.pairing.date, seeker.said.date or seeker.recording.day))
