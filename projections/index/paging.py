"""Searches that give one page of rows, without reading all that fit.

Each walks the matches in order until the page is full. A filter that few matches pass would make that walk long, so
those few are looked up first, and only they are walked. The walk is long only where many pass, and all come late.
"""

from typing import Any, Generic, TypeVar

from msgspec import Struct

from projections.index.index_file import Index
from projections.index.queries import CARD, NAMES, ON_CHAT, ON_MATCH, SOURCE, all_of
from projections.index.records import Chat, Destroyed, Filters, Found, Summary, Used

R = TypeVar("R")

ROWS = 25
FEW = 250
MOST_ROUNDS = 1_000

_ON_MATCH = {
    **{name: f"+{test}" for name, test in ON_MATCH.items()},
    "player": f"EXISTS (SELECT 1 FROM players WHERE match = m.key AND +name IN {NAMES})",
}
_ON_DESTRUCTION = {
    "card": f"+x.card IN {CARD}",
    "source": f"EXISTS (SELECT 1 FROM sources WHERE match = m.key AND +destruction = x.key AND +card IN {SOURCE})",
    "cause": "+x.cause = :cause",
}
_ON_USE = {
    "card": f"+x.card IN {CARD}",
    "player": "json_extract(CAST(x.record AS TEXT), '$.player') IN "
    f"(SELECT seat FROM players WHERE match = m.key AND +name IN {NAMES})",
}
_BOTH = """'{"match":' || CAST(s.record AS TEXT) || ',"found":' || CAST(x.record AS TEXT) || '}'"""
# For a filter, the matches that can pass it.
_CANDIDATES = {
    "player": f"SELECT match FROM players WHERE name IN {NAMES}",
    "source": f"SELECT match FROM sources WHERE card IN {SOURCE}",
    "round": "SELECT key FROM matches WHERE tournament = :tournament AND round = :round",
    "tournament": "SELECT key FROM matches WHERE tournament = :tournament",
}


class Row(Struct, Generic[R], frozen=True):
    match: Summary
    found: R


class Page(Struct, Generic[R], frozen=True):
    rows: list[R]
    # Counted from 1.
    number: int
    more: bool


class TournamentRounds(Struct, frozen=True):
    name: str
    rounds: list[str]


class Pages(Index):
    def of_matches(self, wanted: Filters, number: int) -> Page[Summary]:
        """A page of matches, in the order of tournament, round and table."""
        source, test = self._walk(wanted)
        return self._page(f"SELECT s.record FROM {source} WHERE {test} ORDER BY place", wanted, number, Summary)

    def of_destructions(self, wanted: Filters, number: int) -> Page[Row[Destroyed]]:
        return self._within("destructions", _ON_DESTRUCTION, wanted, number, Row[Destroyed])

    def of_cards_played(self, wanted: Filters, number: int) -> Page[Row[Used]]:
        return self._within("used", _ON_USE, wanted, number, Row[Used])

    def of_chat(self, wanted: Filters, number: int) -> Page[Row[Chat]]:
        return self._within("chat", ON_CHAT, wanted, number, Row[Chat])

    def to_review(self, wanted: Filters, number: int) -> Page[Row[Found]]:
        """A page of the review list, the most pressing first.

        A retired duel keeps only the findings that are nowhere else.
        """
        few = self._few(wanted)
        tests = [all_of(_ON_MATCH, wanted), "(m.officials OR NOT m.retired)", f"x.match IN ({few})" if few else "1"]
        query = (
            f"SELECT {_BOTH} FROM findings x INDEXED BY findings_{0 if few else 1} "
            "CROSS JOIN matches m ON m.key = x.match CROSS JOIN summaries s ON s.match = m.key "
            f"WHERE x.rank IS NOT NULL AND {' AND '.join(tests)} ORDER BY x.rank, x.match"
        )
        return self._page(query, wanted, number, Row[Found])

    def tournaments(self) -> list[TournamentRounds]:
        found: dict[str, TournamentRounds] = {}
        for each in self._one_of_each_round():
            rounds = found.setdefault(
                (each.tournament or "").casefold(), TournamentRounds(each.tournament or "", [])
            ).rounds
            rounds += filter(None, [each.round])
        return list(found.values())

    def _one_of_each_round(self) -> list[Summary]:
        # Skips from one round to the next, in place of reading every match.
        after = "(SELECT key FROM matches WHERE place > {} AND NOT retired ORDER BY place LIMIT 1)"
        its_round = "substr(m.place, 1, instr(m.place, char(8)) - 1) || char(9)"
        query = (
            f"WITH RECURSIVE firsts(key) AS (SELECT {after.format('char(10)')} UNION ALL "
            f"SELECT {after.format(its_round)} FROM firsts JOIN matches m USING (key) LIMIT {MOST_ROUNDS}) "
            "SELECT record FROM firsts JOIN summaries ON match = key"
        )
        return self._rows(query, None, Summary)

    def _within(self, table: str, tests: dict[str, str], wanted: Filters, number: int, row: Any) -> Page[Any]:
        source, test = self._walk(wanted, table)
        query = (
            f"SELECT {_BOTH} FROM {source} CROSS JOIN {table} x INDEXED BY {table}_0 ON x.match = m.key "
            f"WHERE {test} AND {all_of(tests, wanted)} ORDER BY place, x.rowid"
        )
        return self._page(query, wanted, number, row)

    def _walk(self, wanted: Filters, table: str = "") -> tuple[str, str]:
        """The SQL for the matches with their summaries, and for the test that they must pass."""
        few = self._few(wanted, table)
        way = "NOT INDEXED" if few else "INDEXED BY matches_2"
        tests = ["NOT m.retired", all_of(_ON_MATCH, wanted), f"m.key IN ({few})" if few else "1"]
        if wanted.tournament is not None and not few:
            tests.append("place BETWEEN :tournament || char(9) AND :tournament || char(10)")
        return f"matches m {way} CROSS JOIN summaries s ON s.match = m.key", " AND ".join(tests)

    def _few(self, wanted: Filters, table: str = "") -> str:
        """The keys of the matches that can pass, as a list for SQL; empty if there are many."""
        by_card = {"card": f"SELECT match FROM {table} WHERE card IN {CARD}"} if table else {}
        for name, query in (by_card | _CANDIDATES).items():
            if getattr(wanted, name) is None or (name == "round" and wanted.tournament is None):
                continue
            if len(keys := self._rows(f"{query} LIMIT {FEW}", wanted)) < FEW:
                return ", ".join(str(key) for (key,) in keys) or "NULL"
        return ""

    def _page(self, query: str, wanted: Filters, number: int, row: Any) -> Page[Any]:
        rows = self._rows(f"{query} LIMIT {ROWS + 1} OFFSET {ROWS * (number - 1):d}", wanted, row)
        return Page(rows[:ROWS], number, len(rows) > ROWS)
