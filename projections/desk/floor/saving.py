"""Stores a floor call with its table's match."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from secrets import token_hex
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import Refused
from ledger.messages import Needs
from ledger.names import fold, numbered
from projections.desk.acts import Informed, check_seen, typed
from projections.desk.appends import retrying
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import Call, counting_match, heard
from projections.desk.floor.playing import Played, play, takes_play
from projections.desk.floor.situation import Name, Part, Put, Situation
from projections.desk.queries.lists import page_of_matches
from projections.desk.tournaments.book import Book, author_of, change, seeker_of
from projections.desk.tournaments.filing import enter
from projections.desk.tournaments.lookup import table_meant
from projections.formats.registry import format_of
from projections.index.records import Filters, Summary
from projections.intake.duel_groups import FLOOR_CALL
from projections.intake.reader import match_id
from projections.model import wording
from projections.model.filing import filed, players_of
from projections.model.line_of_play import events_of
from projections.model.moments import stamp

# A new log; more of a log, or its next game; a log in the place of a reported match; or a note on the match.
Way = Literal["new", "carried-on", "next-game", "replaces", "note"]
MOST_TABLES = 8


class Table(Part, frozen=True):
    """Where a call goes: to a `match`, or else to the situation's own, or else to a new one with these details."""

    match: Name = ""
    # The call's first player has the match's second seat.
    turned: bool = False
    players: tuple[Name, Name] | None = None
    tournament: Name = ""
    round: Name = ""
    table: Name = ""


class Kept(Struct, frozen=True):
    match: str
    way: Way
    # The judge's note, which tells the call and its verdict.
    event: int


def find_tables(desk: Desk, actor: Actor, said: str) -> list[Summary]:
    """By a table's number or a player's name, with the latest round first."""
    found: dict[str, Summary] = {}
    for wanted in (Filters(player=said), Filters(table=said)) if said.strip() else ():
        for number in range(1, 5):
            page = page_of_matches(desk, actor, wanted, number)
            found |= {each.match: each for each in page.rows if not (each.is_bye or each.problem)}
            if not page.more:
                break
    return list(found.values())[::-1][:MOST_TABLES]


def way_to_save(desk: Desk, actor: Actor, situation: Situation, match: str) -> Way:
    return _way(situation, counting_match(desk, actor, match))


def _way(situation: Situation, match: ev.Match) -> Way:
    if not format_of(match.opened).has_play:
        return "replaces"
    if takes_play(match) and match.id == situation.match:
        return "carried-on"
    # Under other rules or options, the verdict could be another than the one that the judge gave.
    is_alike = takes_play(match) and (match.opened.rules, match.opened.options) == (situation.rules, ())
    return "next-game" if is_alike else "note"


def save_call(desk: Desk, actor: Actor, situation: Situation, table: Table, note: str = "") -> Kept:
    actor.as_judge("save a floor call")
    if not situation.standing():
        raise Refused("there is nothing to save yet")
    if situation.match and (table.turned or table.match not in ("", situation.match)):
        raise Refused(f"this call was opened for {situation.match}, and can be saved only there")
    note = typed(note, "the note", required=False)
    situation = replace(situation, key=situation.key or token_hex(8))
    situation = situation.turned() if table.turned else situation
    if not (name := table.match or situation.match):
        if table.players is None and situation.players == Situation("").players:
            raise Refused("give the players' names", Needs("players"))
        situation = replace(situation, players=table.players or situation.players)
        round_, number = numbered(table.round) or None, numbered(table.table) or None
        details = ev.MatchFiled(" ".join(table.tournament.split()) or None, round_, number)
        if known := desk.ledger.match_from_source(_hash(situation, details)):
            return Kept(known, "new", _note_of(desk.ledger.read(known), situation) or 1)
        if not (meant := table_meant(desk, actor, details, situation.players)):
            return _add(desk, actor, situation, details, note)
        name, situation = meant[0], situation.turned() if meant[1] else situation
    match = counting_match(desk, actor, name)
    situation, way = replace(situation, players=players_of(match)), _way(situation, match)
    if way == "replaces":
        return _add(desk, actor, situation, filed(match.entries), note, match)
    return _append(desk, actor, situation, match.id, way, note)


def _note_of(match: ev.Match, situation: Situation) -> int | None:
    """The event that tells this very call, if it was saved before."""
    notes, heading = events_of(match.entries, ev.NoteAdded), _heading(situation)
    return next((n for n, note in notes.items() if note.player is None and note.text.startswith(heading)), None)


def _append(desk: Desk, actor: Actor, situation: Situation, name: str, way: Way, note: str) -> Kept:
    def attempt() -> int:
        match = desk.ledger.read(name)
        if number := _note_of(match, situation):
            return number
        if home := filed(match.entries).part_of:
            raise Refused(f"{home} has just taken the place of {name}. Nothing was saved; save the call again")
        if way == "carried-on" and situation.seen:
            check_seen(Informed(actor.name, actor.role, seen=situation.seen), match)
        told = replace(situation, new_game=True) if way == "next-game" else situation
        played = play(desk, told, None if way == "note" else match)
        new = [] if way == "note" else played.match.entries[len(match.entries) :]
        signed = _signed(actor, situation, played, note, ev.Match(name, [*match.entries, *new]), points=bool(new))
        return len(desk.ledger.append(match, [*new, signed]).entries)

    return Kept(name, way, retrying(desk.ledger, attempt))


def _hash(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()


def _heading(situation: Situation) -> str:
    """A call that is sent again is known by it."""
    return f"Floor call {_hash(situation)[:8]}."


def _add(
    desk: Desk, actor: Actor, situation: Situation, details: ev.MatchFiled, note: str, report: ev.Match | None = None
) -> Kept:
    """A new log. It is stored together with its place at the table, which a `report` had until now."""
    source = _hash(situation, report.id if report else details)
    played = play(desk, situation, None, source)
    entries = [*played.match.entries, _signed(actor, situation, played, note, played.match, points=True)]

    def work(book: Book) -> str:
        if known := book.ids.get(source):
            return known
        name = next(each for each in _ids(details, situation.players) if not desk.has(each))
        seeker = seeker_of(book.transaction.begin(ev.Match(name, entries)))
        seeker.said = details
        enter(book, seeker, beside=report and book.read(report.id))
        book.commit()
        return name

    name = change(desk.ledger, author_of(actor, "save a floor call"), work)
    return Kept(name, "replaces" if report else "new", len(entries))


def _ids(details: ev.MatchFiled, players: tuple[str, str]) -> Iterator[str]:
    """Such as `floor-r3-kai-mio`."""
    parts = (f"r{details.round}" if details.round else "", *players)
    stem = FLOOR_CALL + "-".join(word[:20] for part in parts for word in re.findall(r"\w+", fold(part))[:1])
    return (match_id(stem if number == 1 else f"{stem}-{number}") for number in count(1))


def _signed(
    actor: Actor, situation: Situation, played: Played, note: str, match: ev.Match, *, points: bool
) -> ev.Entry:
    """Play names no judge, so a note does. If the play is stored, the note `points` at it, and needs no board."""
    call = heard(situation, played)
    lines = [_heading(situation), note, *([] if points else _board(situation, call)), *call.said.values()]
    lines += [f"{wording.stop(each.text)}{f' ({each.rule})' * bool(each.rule)}" for each in call.verdict.points]
    lines += [
        f"Not certain, as this text of {call.cards[each.card].label} could not be worked out: {each.text}"
        for each in call.verdict.unread
    ]
    text = "\n".join(filter(None, lines))[: limits.TEXT_CHARACTERS]
    event = len(played.match.entries) if points else None
    judge = typed(actor.name, "the judge's name")
    return ev.Entry(ev.NoteAdded(judge, stamp(match), text, event), match.last_action + 1)


def _board(situation: Situation, call: Call) -> Iterator[str]:
    standing = situation.standing()
    for card in call.cards.values():
        put = standing[card.put or 0]
        assert isinstance(put, Put)
        where = f" on {call.cards[host].label}" if (host := put.on or put.under) else ""
        where = where or f" in {wording.place(put.place)}" * bool(put.place)
        details = f" ({put.position})" * bool(put.position) + f", with {put.damage} damage" * bool(put.damage)
        yield f"{call.players[put.owner]} has {card.state.name}{where}{details}."
