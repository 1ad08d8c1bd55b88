"""Whether somebody on a sheet is a known player, where the name or the account has changed.

A wrong guess would give one person another's results, penalties and private notes. So what the sheet does not settle
is asked.
"""

from collections import defaultdict
from collections.abc import Sequence

from ledger.events import tournament as tv
from ledger.names import fold
from projections.model.respellings import is_respelling, letters
from projections.model.table import Player
from projections.tournaments.changes import in_turn, table_in_words
from projections.tournaments.draft import Draft
from projections.tournaments.entrants import Entrant, SheetRow, entrants_in, recognise
from projections.tournaments.questions import Answers


class Identities:
    def __init__(self, draft: Draft, rows: Sequence[SheetRow], answers: Answers, file: str) -> None:
        self.draft, self.answers, self.entrants = draft, answers, entrants_in(rows)
        self._rounds = {row.round for row in rows}
        recognise(draft, self.entrants, file)
        if [each for each in self.entrants if not each.player and draft.part(each.name)]:
            recognise(draft, self.entrants, file)
        for entrant in self.entrants:
            player = entrant.player
            if player and _has_another_account(entrant, player) and not self._covers(player):
                entrant.player = player if self._ask(entrant, player) else None
        # The players who are on the sheet.
        self.present = {each.player for each in self.entrants}

    def take_over(self, entrant: Entrant, player: Player) -> None:
        """Decides whether an entrant is the departed player who had their seat and nearly their name."""
        is_clear = self._covers(player) or letters(entrant.name) == letters(player.name)
        if self._could_be(entrant, player):
            self._settle(entrant, player, is_clear=is_clear)

    def find_the_absent(self) -> None:
        """Looks for each player who is not on the sheet under another spelling, in another seat or another round."""
        absent = [each for each in self.draft.players.values() if each.live_tables and each not in self.present]
        by_letters = defaultdict[str, list[Player]](list)
        for player in absent:
            by_letters[letters(player.name)].append(player)
        for entrant in self.entrants if absent else ():
            same = [each for each in by_letters[letters(entrant.name)] if fold(each.name) != fold(entrant.name)]
            near = (each for each in absent if is_respelling(entrant.name, each.name))
            for player in same if same or entrant.player else near:
                if fold(player.name) != fold(entrant.name) and self._could_be(entrant, player):
                    is_free = entrant.player or entrant.rounds.isdisjoint(t.round for t in player.live_tables)
                    self._settle(entrant, player, is_clear=bool(same and is_free))

    def identify(self, entrant: Entrant, player: Player) -> None:
        if entrant.player:
            self.draft.add(tv.PlayersJoined(player.key, entrant.player.key))
        entrant.player = entrant.player or player
        self.present.add(player)

    def enter(self) -> None:
        """Stores each one's name and accounts. A sheet with only some of a player's rounds takes no account away."""
        accounts = defaultdict[Player | None, list[str]](list)
        for entrant in self.entrants:
            accounts[entrant.player] += entrant.accounts
        for entrant in self.entrants:
            name, own = entrant.name, entrant.accounts
            if player := entrant.player:
                name = player.name if fold(name) in player.all_accounts - {fold(player.name)} else name
                kept = () if self._covers(player) else player.accounts
                own = [*{fold(each): each for each in (*kept, *accounts[player])}.values()]
            entrant.player = self.draft.enter(name, own, entrant.number, player)

    def _covers(self, player: Player) -> bool:
        return all(table.round in self._rounds for table in player.live_tables if table.pairing.listed)

    def _could_be(self, entrant: Entrant, player: Player) -> bool:
        if player in self.present or (entrant.number and player.number and entrant.number != player.number):
            return False
        return not (entrant.player and self.draft.clash(player, entrant.player))

    def _settle(self, entrant: Entrant, player: Player, *, is_clear: bool) -> None:
        if (is_clear and not _has_another_account(entrant, player)) or self._ask(entrant, player):
            self.identify(entrant, player)

    def _ask(self, entrant: Entrant, player: Player) -> bool:
        new, old = _with_accounts(entrant.name, entrant.accounts), _with_accounts(player.name, player.accounts)
        where = table_in_words(min(player.live_tables, key=in_turn), self.draft.shown_names())
        options = {"same": f"Yes: {old} is now {new}", "other": "No: they are two people"}
        text = f"Is the sheet's {new} the same person as {old}, who played at {where}?"
        return self.answers.ask((player.key, new), text, options) == "same"


def _has_another_account(entrant: Entrant, player: Player) -> bool:
    if entrant.number and entrant.number == player.number:
        return False
    return bool(entrant.accounts and player.accounts) and player.all_accounts.isdisjoint(map(fold, entrant.accounts))


def _with_accounts(name: str, accounts: Sequence[str]) -> str:
    return f"{name} ({', '.join(accounts)})" if accounts else name
