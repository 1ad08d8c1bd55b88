"""The questions that the index answers. Users' text is only ever a parameter, and never a pattern."""

import re
import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from ledger.names import fold, in_order, numbered, unaccented
from projections.index import sql_tables
from projections.index.records import PAST, Chat, Destroyed, Digest, Filters, Found, PlayerMatch, Summary, Total, Used
from projections.model.roster import Roster, one_player

# `{0}` is a column and `{1}` a parameter, which stands in it with no letter on either side.
_HAS_WORD = (
    "(instr({0}, {1}) AND substr({0}, instr({0}, {1}) - 1, 1) || substr({0}, instr({0}, {1}) + length({1}), 1) "
    "NOT GLOB '*[a-z]*')"
)
# The players' names that fit best: as typed before without accents, and either way a whole name before a whole word
# of one, and that before any other part.
NAMES = f"""(
    WITH fitting AS (
        SELECT name, CASE
            WHEN name = :player THEN 1
            WHEN {_HAS_WORD.format("name", ":player")} THEN 2
            WHEN instr(name, :player) THEN 3
            WHEN unaccented = :player_unaccented THEN 4
            WHEN {_HAS_WORD.format("unaccented", ":player_unaccented")} THEN 5
            WHEN instr(unaccented, :player_unaccented) THEN 6
        END AS fit
        FROM names WHERE fit AND EXISTS (SELECT 1 FROM players WHERE players.name = names.name)
    )
    SELECT name FROM fitting WHERE fit = (SELECT min(fit) FROM fitting)
)"""
# `{0}` is the parameter. A part of a name counts only where no card has it as its whole name.
_NAMED = "(name = :{0} OR (instr(name, :{0}) AND NOT EXISTS (SELECT 1 FROM cards WHERE name = :{0})))"
# By way of the passcode, a name also finds the card in replays that were imported without names.
_CARDS = (
    f"(SELECT key FROM cards WHERE {_NAMED} OR code IN (SELECT code FROM cards WHERE {_NAMED} OR code = :{{0}}_code))"
)
CARD, SOURCE, _INVOLVED = map(_CARDS.format, ("card", "source", "involving"))
ON_MATCH = {
    "tournament": "m.tournament = :tournament",
    "round": "m.round = :round",
    "table": "m.table_number = :table",
    "player": f"m.key IN (SELECT match FROM players WHERE name IN {NAMES})",
}
_ON_CARD = {"card": f"x.card IN {CARD}", "involving": f"x.card IN {_INVOLVED}"}
_ON_DESTRUCTION = {
    "card": f"d.card IN {CARD}",
    "source": f"d.key IN (SELECT destruction FROM sources WHERE card IN {SOURCE})",
    "involving": f"(d.card IN {_INVOLVED} OR d.key IN (SELECT destruction FROM sources WHERE card IN {_INVOLVED}))",
    "cause": "d.cause = :cause",
}
_ON_FINDING = {
    "finding": "(x.kind = :finding OR x.severity = :finding OR (:finding = 'any' AND x.rank IS NOT NULL))",
    **_ON_CARD,
}
ON_CHAT = {"chat": "instr(x.words, :chat)"}
_DESTRUCTIONS = "destructions d JOIN matches m ON m.key = d.match"


def _parameters(filters: Filters) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for name in (*ON_MATCH, *_ON_DESTRUCTION, "finding", "chat"):
        if (given := getattr(filters, name)) is not None:
            text = fold(given).replace(" ", "-") if name == "finding" else fold(given)
            values[name] = numbered(text) if name in ("round", "table") else text
            values[f"{name}_code"] = int(text) if re.fullmatch("[0-9]{1,12}", text) else None
            values[f"{name}_unaccented"] = unaccented(text) or None
    return values


def all_of(conditions: dict[str, str], filters: Filters) -> str:
    """The SQL that joins those of the conditions whose filters are given."""
    return " AND ".join(sql for name, sql in conditions.items() if getattr(filters, name) is not None) or "1"


def _on_match(filters: Filters) -> str:
    # A retired duel's play counts in its match, but its disputes and penalties are nowhere else.
    return all_of(ON_MATCH, filters) + (" AND m.officials" if filters.officials else " AND NOT m.retired")


def _on_finding(filters: Filters) -> str:
    """The SQL test for findings.

    A card is the one that the finding is about; a source or a cause is sought in its match.
    """
    rest = replace(filters, card=None, involving=None, finding=None)
    # A retired duel keeps only the findings that are nowhere else.
    either = f"({_on_whole_match(rest)} OR {_on_whole_match(replace(rest, officials=True))})"
    return f"{all_of(_ON_FINDING, filters)} AND {either}"


def _on_destruction(filters: Filters) -> str:
    with_finding = Filters(finding=filters.finding)
    return f"{all_of(_ON_DESTRUCTION, filters)} AND {_on_match(filters)} AND {_on_whole_match(with_finding)}"


def _on_whole_match(filters: Filters) -> str:
    if filters.finding is not None:
        rest = _on_whole_match(replace(filters, card=None, involving=None, finding=None))
        return f"m.key IN (SELECT x.match FROM findings x WHERE {all_of(_ON_FINDING, filters)}) AND {rest}"
    destroys = f" AND m.key IN (SELECT d.match FROM destructions d WHERE {all_of(_ON_DESTRUCTION, filters)})"
    return _on_match(filters) + destroys * filters.on_destructions


class Search:
    """Searches an index's tables. `Search.among(digests)` makes them in memory, for matches that are not stored."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    @staticmethod
    def among(digests: Iterable[Digest]) -> "Search":
        db = sqlite3.connect(":memory:")
        sql_tables.start_afresh(db)
        for digest in digests:
            sql_tables.put(db, digest)
        return Search(db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._db.close()

    def _rows(self, query: str, filters: Filters | None = None, record: type | None = None) -> list[Any]:
        """The rows; or with `record`, the JSON in their first column as that type."""
        rows = self._db.execute(query, _parameters(filters) if filters else {}).fetchall()
        return rows if record is None else list(map(msgspec.json.Decoder(record).decode, (row[0] for row in rows)))

    def match_ids(self, filters: Filters) -> list[str]:
        """The ids of the matches that fit, sorted."""
        query = f"SELECT id FROM matches m WHERE {_on_whole_match(filters)} ORDER BY id"
        return [row[0] for row in self._rows(query, filters)]

    def matches(self, filters: Filters) -> list[Summary]:
        """The matches that fit, in the order of tournament, round and table."""
        query = f"SELECT record FROM matches m JOIN summaries ON match = key WHERE {_on_whole_match(filters)}"
        found = self._rows(query, filters, Summary)
        return sorted(found, key=lambda s: (s.tournament or "", in_order(s.round), in_order(s.table), s.match))

    def destructions(self, filters: Filters) -> list[Destroyed]:
        query = f"SELECT record FROM {_DESTRUCTIONS} WHERE {_on_destruction(filters)}"
        return sorted(self._rows(query, filters, Destroyed), key=lambda fate: (fate.match, fate.event))

    def used(self, filters: Filters) -> list[Used]:
        """The cards that were played. With a player, only theirs."""
        test = f"{all_of(_ON_CARD, filters)} AND {_on_whole_match(replace(filters, card=None, involving=None))}"
        query = f"SELECT record FROM used x JOIN matches m ON m.key = x.match WHERE {test}"
        seats = self.seats(filters) if filters.player else None
        found = (use for use in self._rows(query, filters, Used) if seats is None or (use.match, use.player) in seats)
        return sorted(found, key=lambda use: (use.match, use.event))

    def chat(self, filters: Filters) -> list[Chat]:
        test = f"{all_of(ON_CHAT, filters)} AND {_on_whole_match(filters)}"
        query = f"SELECT record FROM chat x JOIN matches m ON m.key = x.match WHERE {test} ORDER BY m.id, x.rowid"
        return self._rows(query, filters, Chat)

    def seats(self, filters: Filters) -> dict[tuple[str, int], str]:
        """Each match and seat that the filters' player has, with the name that fitted."""
        named = f"SELECT id, seat, name FROM players JOIN matches m ON key = match WHERE name IN {NAMES}"
        return {(match, seat): name for match, seat, name in self._rows(named, filters)}

    def findings(self, filters: Filters) -> list[Found]:
        """The findings that fit, the most pressing first, as on the review list."""
        query = (
            f"SELECT record FROM findings x JOIN matches m ON m.key = x.match WHERE {_on_finding(filters)} "
            "ORDER BY x.rank IS NULL, x.rank, m.id, x.event"
        )
        return self._rows(query, filters, Found)

    def finding_kinds(self) -> list[str]:
        return [row[0] for row in self._rows("SELECT DISTINCT kind FROM findings ORDER BY kind")]

    def problems(self) -> list[str]:
        """Why some matches cannot be audited. No search looks into those."""
        return [row[0] for row in self._rows("SELECT problem FROM matches WHERE problem > ''")]

    def history(self, player: str, filters: Filters) -> list[PlayerMatch]:
        """One player's matches, earliest first."""
        filters = replace(filters, player=player)
        seats, matches = self.seats(filters), self.matches(filters)
        roster = Roster(seat for each in matches for seat in zip(each.players, each.accounts, strict=True))
        duels = [each for each in self.matches(Filters(officials=True)) if each.part_of]
        played = [_played(each, seat, duels) for each in matches for seat in (0, 1) if (each.match, seat) in seats]
        if seats and not played:
            return []
        meant = fold(one_player(player, [roster.player(each.player) for each in played]))
        own = (each for each in played if fold(roster.player(each.player)) == meant)
        return sorted(own, key=lambda each: each.date or "")

    def uncounted(self, filters: Filters) -> list[PlayerMatch]:
        """The player's withdrawn and waiting matches, whose penalties are still theirs."""
        seats, matches = self.seats(filters), self.matches(replace(filters, officials=True))
        found = (each for each in matches if each.uncounted)
        return [_played(each, seat, ()) for each in found for seat in (0, 1) if (each.match, seat) in seats]

    def other_matches(self, played: Iterable[PlayerMatch], filters: Filters) -> dict[str, int]:
        """By account, how many more matches the accounts that played these have. `filters` found them."""
        seats = {each.match: each.seat for each in played}
        own = (each for each in self.matches(filters) if each.match in seats)
        accounts = {each.accounts[seats[each.match]] for each in own} - {""}
        more = {name: {*self.match_ids(replace(filters, player=name))} - seats.keys() for name in sorted(accounts)}
        return {name: len(ids) for name, ids in more.items() if ids}

    def totals(self, filters: Filters, *, of_sources: bool = False) -> list[Total]:
        """How often each card was destroyed, by cause; or with `of_sources`, how many it destroyed.

        The cards with the most known causes come first.
        """
        join, card = ("JOIN sources s ON s.destruction = d.key", "s.card") if of_sources else ("", "d.card")
        counts = f"{card}, d.cause, count(*), sum(json_extract(CAST(d.record AS TEXT), '$.basis') = 'uncertain')"
        query = f"SELECT {counts} FROM {_DESTRUCTIONS} {join} WHERE {_on_destruction(filters)}"
        cards = {key: (code, name) for key, code, name in self._rows("SELECT key, code, printed FROM cards")}
        names = {code: name for code, name in cards.values() if code and name != str(code)}
        totals: dict[str, Total] = {}
        for key, cause, count, uncertain in self._rows(f"{query} GROUP BY 1, 2", filters):
            code, name = cards[key]
            name = names.get(code, name)
            total = totals.setdefault(fold(name), Total(card=name))
            total.code, total.total = total.code or code, total.total + count
            setattr(total, cause, getattr(total, cause) + count)
            total.known, total.uncertain = total.total - total.unknown, total.uncertain + uncertain
        return sorted(totals.values(), key=lambda total: (-total.known, total.card))


def _played(summary: Summary, seat: int, duels: Iterable[Summary]) -> PlayerMatch:
    given = [each for each in summary.penalties if each.player == seat] + [
        replace(each, player=seat, duel=duel.match)
        for duel in duels
        for each in duel.penalties
        if duel.part_of == summary.match and fold(duel.accounts[each.player]) == fold(summary.accounts[seat])
    ]
    word = summary.counts.words[seat]
    return PlayerMatch(
        player=summary.players[seat],
        match=summary.match,
        tournament=summary.tournament,
        round=summary.round,
        date=summary.date,
        seat=seat,
        opponent=summary.players[1 - seat],
        result=PAST.get(word, word) if summary.finished else "unfinished",
        games_won=summary.wins[seat],
        games_lost=summary.wins[1 - seat],
        penalties=tuple(given),
        only_reported=not (summary.rules or summary.problem),
        counts=summary.counts,
    )
