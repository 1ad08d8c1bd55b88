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
from ledger.names import fold
from ledger.proof import chain
from projections.desk.acts import Informed, check_seen, typed
from projections.desk.browsing import page_of_matches
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import Call, counting_match, heard
from projections.desk.floor.playing import Played, play, takes_play
from projections.desk.floor.situation import Name, Part, Put, Situation
from projections.desk.reported import Reports
from projections.desk.retrying import retrying
from projections.desk.tournaments import Filer
from projections.formats.known import format_of
from projections.index.records import Filters, Summary
from projections.intake.reading import match_id
from projections.intake.reported import handed_on
from projections.model import wording
from projections.model.filing import filed, players_of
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
            found |= {each.match: each for each in page.rows if not (each.is_bye or each.part_of or each.problem)}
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
    if name := table.match or situation.match:
        match = counting_match(desk, actor, name)
        situation, way = replace(situation, players=players_of(match)), _way(situation, match)
        if way != "replaces":
            return _append(desk, actor, situation, match.id, way, note)
        return _add(desk, actor, replace(situation, players=match.opened.players), None, note, match)
    if table.players is None and situation.players == Situation("").players:
        raise Refused("give the players' names (`players`)")
    tournament, round_, number = (
        " ".join(each.split()) or None for each in (table.tournament, table.round, table.table)
    )
    details = ev.MatchFiled(tournament, round_, number)
    return _add(desk, actor, replace(situation, players=table.players or situation.players), details, note)


def _append(desk: Desk, actor: Actor, situation: Situation, name: str, way: Way, note: str) -> Kept:
    heading = _heading(situation)

    def attempt() -> int:
        match = desk.ledger.read(name)
        for number, entry in enumerate(match.entries, 1):
            event = entry.event
            if isinstance(event, ev.NoteAdded) and event.player is None and event.text.startswith(heading):
                return number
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
    desk: Desk,
    actor: Actor,
    situation: Situation,
    details: ev.MatchFiled | None,
    note: str,
    report: ev.Match | None = None,
) -> Kept:
    ledger, filer = desk.ledger, Filer(desk.ledger)
    source = _hash(situation, details)
    played = play(desk, situation, None, source)
    match = ev.Match("", list(played.match.entries))
    if report:
        match.entries.extend(handed_on(report, match, turned=False))
    elif details and details != ev.MatchFiled():
        match.entries.append(ev.Entry(replace(details, at=stamp(match)), match.last_action + 1))
    on_file = filed(match.entries)
    played.board.players = on_file.players or played.board.players
    match.entries.append(_signed(actor, situation, played, note, match, points=True))

    def attempt() -> str:
        if known := ledger.match_from_source(source):
            return known
        name = next(each for each in _ids(on_file, on_file.players or match.opened.players) if not ledger.length(each))
        ledger.add(name, source, chain.encode(match.entries))
        return name

    name = retrying(ledger, attempt)
    if on_file.tournament:
        # That brings in the rulings made for the whole tournament.
        filer.file(name, ev.MatchFiled(on_file.tournament))
    if report:
        filer.file(report.id, ev.MatchFiled(part_of=name))
    elif on_file.round:
        Reports(filer).receive([name])
    return Kept(name, "replaces" if report else "new", len(match.entries))


def _ids(details: ev.MatchFiled, players: tuple[str, str]) -> Iterator[str]:
    """Such as `floor-r3-kai-mio`."""
    parts = (f"r{details.round}" if details.round else "", *players)
    stem = "-".join(("floor", *(word[:20] for part in parts for word in re.findall(r"\w+", fold(part))[:1])))
    return (match_id(stem if number == 1 else f"{stem}-{number}") for number in count(1))


def _signed(
    actor: Actor, situation: Situation, played: Played, note: str, match: ev.Match, *, points: bool
) -> ev.Entry:
    """Play names no judge, so a note does. If the play is stored, the note `points` at it, and needs no board."""
    call = heard(situation, played)
    lines = [_heading(situation), note, *([] if points else _board(situation, call)), *call.said.values()]
    lines += [f"{wording.stop(each.text)}{f' ({each.rule})' * bool(each.rule)}" for each in call.verdict.points]
    lines += [
        f"Not certain, as this text of {call.cards[each.card].label} was not read: {each.text}"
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
