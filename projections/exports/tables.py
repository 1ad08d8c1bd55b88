"""Tables of events, destructions, games, rulings, matches and cards. docs/exports.md describes each column."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from ledger import events as ev
from projections.exports.publication import Publication
from projections.exports.text_history import CONTROLS
from projections.model.card import CardRef
from projections.model.disputes import penalties, void
from projections.model.filing import filed, result_in_words, result_of
from projections.model.turn_times import timing
from projections.reports.card_usage import cards_used
from projections.reports.pace import pace_of_games

ExportRow = Sequence[str | int | None]


class ExportTable(Struct, frozen=True):
    # Each column's name and SQL type.
    columns: dict[str, str]
    rows: Callable[[Publication], Iterator[ExportRow]]


def _columns(listed: str) -> dict[str, str]:
    types = {"": "VARCHAR", "n": "BIGINT", "flag": "BOOLEAN", "date": "DATE", "time": "TIMESTAMP"}
    named = f"match tournament round table {listed}".split()
    return {name: types[kind] for name, _, kind in (each.partition(":") for each in named)}


def _events(publication: Publication) -> Iterator[ExportRow]:
    for told in publication.story:
        yield (
            *(told.event, told.game, told.turn, told.action, told.type, *_player(publication, told.player)),
            *(*_card(told.cards[0] if told.cards else None), _names(told.cards[1:])),
            *(told.origin, told.to, told.how, told.amount, told.text, told.place, told.added, told.minor),
            *(told.rewound_by, told.corrected_by, told.recorded_at, told.second, told.turn_seconds),
            *((told.wait.seconds, told.wait.text) if told.wait else (None, None)),
        )


def _destructions(publication: Publication) -> Iterator[ExportRow]:
    for fate in publication.audit.destructions:
        codes = "; ".join(str(source.code) for source in fate.sources if source.code)
        yield (
            *(fate.event, fate.game, fate.turn, *_card(fate.card), fate.by, _names(fate.sources), codes),
            *(*_player(publication, fate.player), *_player(publication, fate.controller), fate.origin, fate.to),
            *(fate.rule, fate.basis, fate.open_point.id if fate.open_point else None, fate.ruling),
            *("; ".join(map(str, fate.evidence)), fate.or_to, _second(publication, fate.event)),
        )


def _games(publication: Publication) -> Iterator[ExportRow]:
    result = publication.audit
    for number, (game, pace) in enumerate(zip(result.games, pace_of_games(publication.match), strict=True), 1):
        causes = [fate.by for fate in result.destructions if fate.game == number]
        yield (
            *(result.date, result.rules, result.source, number, *result.players, *_player(publication, game.winner)),
            *(game.ended, game.turns, *game.life, len(causes), causes.count("unknown")),
            *(*_player(publication, pace.first), pace.seconds),
        )


def _rulings(publication: Publication) -> Iterator[ExportRow]:
    uncounted = void(publication.match.entries, publication.audit.disputes)
    for told in publication.story:
        event = publication.match.entries[told.event - 1].event
        if told.type == "withheld" or not isinstance(event, _OFFICIAL):
            continue
        # Only what the sentence, which has passed the view, says already.
        own = isinstance(event, ev.NoteAdded) and event.player is not None
        judge = None if own else getattr(event, "judge", None) or getattr(event, "author", None)
        on_event = event.to if isinstance(event, ev.Rewound) else getattr(event, "event", None)
        yield (
            *(told.event, told.type, on_event, judge, getattr(event, "role", None)),
            *_player(publication, told.player),
            None if told.event in uncounted else getattr(event, "penalty", None) or getattr(event, "remedy", None),
            *(told.text, None if publication.label else getattr(event, "at", None), told.second),
        )


def _matches(publication: Publication) -> Iterator[ExportRow]:
    audit, entries = publication.audit, publication.match.entries
    given, reported = penalties(entries), (on_file := filed(entries)).reported
    result = result_of(audit.games, given, reported)
    # Until a match is over, its players must not learn each other's decks.
    decks = on_file.decks if on_file.decks and not (publication.view and "unfinished" in result.words) else ("", "")
    timed = timing(publication.match)
    seats = (0, 1) if audit.games or audit.players[1] else (0,)
    for seat in seats if audit.counts else ():
        own = [each.penalty for each in given if each.player == seat]
        games = (result.wins[seat], result.wins[1 - seat]) if result.wins else (None, None)
        on_sheet = result_in_words(reported, audit.players) if reported else None
        yield (
            *(audit.date, *_player(publication, seat), audit.players[1 - seat], result.words[seat], *games),
            *(result.basis, on_sheet, len(own), "; ".join(own), audit.source, decks[seat] or None),
            *(
                (timed.shares[seat].seconds, timed.shares[seat].held_up, timed.shares[seat].waited_for)
                if timed
                else (None,) * 3
            ),
        )


def _cards(publication: Publication) -> Iterator[ExportRow]:
    for use in cards_used(publication.match, publication.view):
        yield (
            *(use.game, *_player(publication, use.player), use.card.name, use.card.code, use.copies),
            *(use.turn, use.event, _second(publication, use.event)),
        )


_OFFICIAL = ev.Annotation | ev.JudgeCalled | ev.Corrected | ev.Rewound


def _second(publication: Publication, event: int) -> int | None:
    return publication.match.entries[event - 1].second


def _card(card: CardRef | None) -> ExportRow:
    return (card.id, card.name, card.code) if card else (None, None, None)


def _names(cards: Iterable[CardRef]) -> str:
    return "; ".join(card.name for card in cards)


def _player(publication: Publication, seat: int | None) -> ExportRow:
    return seat, None if seat is None else publication.audit.players[seat]


TABLES = {
    "events": ExportTable(
        _columns(
            "event:n game:n turn:n action:n type player_seat:n player card_id card card_code:n other_cards from to how "
            "amount:n text place:n added:flag minor:flag rewound_by:n corrected_by:n recorded_at:time publication "
            "second:n turn_seconds:n wait_seconds:n wait"
        ),
        _events,
    ),
    "destructions": ExportTable(
        _columns(
            "event:n game:n turn:n card_id card card_code:n by sources source_codes player_seat:n player "
            "controller_seat:n controller from to rule basis open_point ruling:n evidence publication or_to second:n"
        ),
        _destructions,
    ),
    "games": ExportTable(
        _columns(
            "date:date rules source game:n player_0 player_1 winner_seat:n winner ended turns:n life_0:n life_1:n "
            "destructions:n publication unknown:n first_seat:n first seconds:n"
        ),
        _games,
    ),
    "rulings": ExportTable(
        _columns("event:n type on_event:n judge role player_seat:n player remedy text at:time publication second:n"),
        _rulings,
    ),
    "matches": ExportTable(
        _columns(
            "date:date player_seat:n player opponent result games_won:n games_lost:n basis reported penalties:n "
            "penalty_kinds source publication deck turn_seconds:n held_up_seconds:n waited_for_seconds:n"
        ),
        _matches,
    ),
    "cards": ExportTable(
        _columns("game:n player_seat:n player card card_code:n copies:n turn:n event:n publication second:n"), _cards
    ),
}


def rows_of(publication: Publication, table: str) -> Iterator[ExportRow]:
    result = publication.audit
    filing = (result.match, result.tournament, result.round, result.table)
    at = [*TABLES[table].columns].index("publication") - len(filing)
    return ((*filing, *row[:at], publication.label, *row[at:]) for row in TABLES[table].rows(publication))


# Where Excel splits at semicolons, it starts a cell after each one, whatever the quotes say.
_FORMULA = re.compile(r"^(?=\s*[-=+@＝＋－＠]|\t)|(?<=[;\n\t])(?=\"*[-=+@])")
_UNSAFE = re.compile(f"{_FORMULA.pattern}|{CONTROLS.pattern}")


def _as_text(cell: str) -> str:
    if not _UNSAFE.search(cell):
        return cell
    return _FORMULA.sub("'", CONTROLS.sub("\ufffd", re.sub("\r\n?", "\n", cell)))


def csv_lines(rows: Iterable[ExportRow], *, for_spreadsheets: bool = True) -> bytes:
    """The rows as CSV. Text that a spreadsheet would run as a formula gets an apostrophe, and numbers do not."""
    text = _as_text if for_spreadsheets else str
    out = io.StringIO()
    csv.writer(out).writerows(
        [text(cell) if type(cell) is str else str(cell).lower() if type(cell) is bool else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode()
