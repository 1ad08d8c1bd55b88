"""Stores a floor call's ruling with its table's match. Only what was really played is stored as play."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import count
from secrets import token_hex

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.messages import Needs
from ledger.names import fold, numbered
from projections.desk.acts import called, signed, typed
from projections.desk.appends import retrying
from projections.desk.desk import Actor, Desk
from projections.desk.floor import situation as said
from projections.desk.floor.calling import counting_match, heard
from projections.desk.floor.playing import Played, play
from projections.desk.floor.ruling import board_in_words, cards_in_question, worded
from projections.desk.floor.situation import Name, Part, Situation
from projections.desk.floor.tables import check_no_play_since, fit_of
from projections.desk.officiating.rulings import is_last_play, play_of_a_call, retract_ruling
from projections.desk.precedents import citation_of
from projections.desk.tournaments.book import Book, author_of, change, seeker_of
from projections.desk.tournaments.corrections import withdraw_match
from projections.desk.tournaments.filing import enter
from projections.desk.tournaments.lookup import table_meant
from projections.intake.duel_groups import FLOOR_CALL
from projections.intake.reader import match_id
from projections.model.disputes import disputes, taken_back
from projections.model.filing import filed, players_of
from projections.model.line_of_play import events_of
from projections.model.moments import stamp
from projections.model.related_events import floor_call_at


class Table(Part, frozen=True):
    """Where a call goes: to a `match`, or else to the situation's own, or else to a new one with these details."""

    match: Name = ""
    # The call's first player has the match's second seat.
    turned: bool = False
    players: tuple[Name, Name] | None = None
    tournament: Name = ""
    round: Name = ""
    table: Name = ""


class Saving(Part, frozen=True):
    situation: Situation
    table: Table = Table()
    # Otherwise it was only asked about. It is taken as played once the judge says what the table did otherwise.
    played: bool = False
    # What was played begins the next game of the table's log.
    next_game: bool = False
    # The match in which an earlier version of this call is to be taken back.
    corrects: Name = ""
    cite: Name = ""
    # For judges only.
    note: str = ""


class Kept(Struct, frozen=True):
    match: str
    # The ruling.
    event: int
    # Whether the match's log has the play too.
    has_play: bool


def rulings_on(situation: Situation, match: ev.Match) -> dict[int, ev.RulingMade]:
    """The versions of this call that are in force there."""
    rulings = events_of(match.entries, ev.RulingMade).items()
    own = {number: each for number, each in rulings if each.floor and each.floor.key == situation.key}
    gone = taken_back(match.entries, disputes(match.entries)) if own else {}
    return {number: each for number, each in own.items() if number not in gone}


def save_call(desk: Desk, actor: Actor, saving: Saving) -> Kept:
    actor.as_judge("save a floor call")
    situation, table = saving.situation, saving.table
    if not any(isinstance(each, said.Play) for each in situation.said):
        raise Refused("there is nothing to rule on yet. Say what happened first")
    if situation.match and (table.turned or table.match not in ("", situation.match)):
        raise Refused(f"this call was opened for {situation.match}, and can be saved only there")
    situation = replace(situation, key=situation.key or token_hex(8))
    situation = situation.turned() if table.turned else situation
    note, is_played = typed(saving.note, "the note", required=False), saving.played or situation.is_claimed
    details = ev.MatchFiled(
        " ".join(table.tournament.split()) or None, numbered(table.round) or None, numbered(table.table) or None
    )
    if not (name := table.match or situation.match):
        if table.players is None and situation.players == Situation("").players:
            raise Refused("give the players' names", Needs("players"))
        situation = replace(situation, players=table.players or situation.players)
        name = desk.ledger.match_from_source(_own_source(situation.key, situation.players, details)) or ""
        if not name and (meant := table_meant(desk, actor, details, situation.players)):
            name, situation = meant[0], situation.turned() if meant[1] else situation
    match = counting_match(desk, actor, name) if name else None
    situation = replace(situation, players=players_of(match)) if match else situation
    saver = _Saver(desk, actor, replace(saving, situation=situation, played=is_played, note=note))
    # Whatever could be refused of the new version is refused before the old one is touched.
    saver.check(match)
    earlier = counting_match(desk, actor, saving.corrects) if saving.corrects else None
    if earlier:
        saver.take_back(earlier, is_its_table=bool(match and match.id == earlier.id))
    if match and not (is_played and fit_of(situation, match) == "new" and saver.plays(match).said):
        return retrying(desk.ledger, lambda: saver.append(match.id))
    return saver.add(filed(match.entries) if match else details, match)


def _hash(*values: object) -> str:
    return sha256(msgspec.json.encode(values)).hexdigest()


def _was_made_for(match: ev.Match, key: str) -> bool:
    """Whether nothing but that call is in it, and no sheet has a row for it."""
    acts = [each.event for each in match.entries if isinstance(each.event, ev.Annotation)]
    calls = {each.floor.key for each in acts if isinstance(each, ev.RulingMade) and each.floor}
    is_bare = all(isinstance(each, ev.RulingMade | ev.NoteAdded) for each in acts) and calls == {key}
    return is_bare and match.opened.source.sha256 == _own_source(key, match.opened.players, filed(match.entries))


def _own_source(key: str, players: tuple[str, str], details: ev.MatchFiled) -> str:
    """The source of a match that is made for a call. A row of a sheet has another."""
    return _hash(key, players, details.tournament, details.round, details.table, details.reported)


def _not_played(played: Played) -> set[int]:
    """The places of the mere questions and the refused plays, with what is said of those."""
    every = played.situation.said
    asked = {at for at, each in played.all(said.Uses).items() if each.trigger and not each.does}
    gone = {at for at in (*played.refused, *asked) if not getattr(every[at], "anyway", False)}
    for episode in played.episodes:
        plays, is_a_chain = {episode.at, *episode.links}, episode.at in episode.links
        if any(isinstance(every[at], said.Claim) for at in episode.remarks):
            # The table did something with it, so the table played it.
            gone -= plays - asked
        elif gone >= plays or (episode.at in gone and not is_a_chain):
            gone |= plays.union(episode.remarks)
    return gone


class _Saver:
    def __init__(self, desk: Desk, actor: Actor, saving: Saving) -> None:
        self.desk, self.actor, self.saving, self.situation = desk, actor, saving, saving.situation
        self.judge, self.role, _ = signed(actor, "save a floor call", "")
        self.cites = citation_of(desk, actor, saving.cite)
        self.version = _hash(replace(self.situation, players=("", "")), saving.played, saving.cite)[:16]
        self.next_game = saving.next_game

    def check(self, match: ev.Match | None) -> None:
        self.ruling(match, 0)
        entries = match.entries if match else []
        for number, by in taken_back(entries, disputes(entries)).items():
            call = floor_call_at(entries, number)
            if call and call.key == self.situation.key and isinstance(entries[by - 1].event, ev.DisputeDecided):
                self.actor.as_head_judge("save a call again whose ruling was overturned in a dispute")

    def take_back(self, match: ev.Match, *, is_its_table: bool) -> None:
        """Retracts the call's other versions in that match."""
        own = {number: each.floor for number, each in rulings_on(self.situation, match).items() if each.floor}
        outdated = [number for number, call in own.items() if not (is_its_table and call.version == self.version)]
        plays = [events for number in outdated if (events := play_of_a_call(match, number))]
        if not all(is_last_play(match, each) for each in plays):
            raise Refused(
                f"play has gone on in {match.id} since that call. Save this as another ruling, or repair the match"
            )
        if outdated and is_its_table and self.saving.played and not plays:
            check_no_play_since(self.actor, self.situation, match)
        # Play that began the next game does so again.
        self.next_game |= is_its_table and bool(plays)
        for number in outdated:
            retract_ruling(self.desk, self.actor, match.id, number, reason="The call was corrected.")
        if outdated and not is_its_table and _was_made_for(match, self.situation.key):
            withdraw_match(self.desk, self.actor, match.id, reason="Its floor call was saved to another match.")

    def plays(self, match: ev.Match | None) -> Situation:
        """The call without its questions, and without what the judge did not allow. Empty if no play is left."""
        situation = self.situation
        played = play(self.desk, situation, match, as_claimed=True)
        left = situation.without(_not_played(played))
        # The audit cannot find an error that rests on the judge's word alone, so the ruling must carry it.
        is_unprovable = any(each.allowed is False and each.anyway for each in played.all(said.Uses).values())
        left = replace(left, turn=played.start.turn_player)
        has_play = self.saving.played and not is_unprovable and any(isinstance(each, said.Play) for each in left.said)
        # Play that the audit would hold against the table is stored only on the judge's word that it went so.
        if has_play and not situation.is_claimed:
            again = play(self.desk, left, match)
            has_play = not any(each.severity == "error" and each.event >= again.first for each in again.judge.findings)
        return left if has_play else replace(left, said=())

    def ruling(self, match: ev.Match | None, events: int) -> ev.RulingMade:
        hearing, situation = heard(self.desk, self.situation, match), self.situation
        words = worded(self.desk, hearing, is_played=self.saving.played)
        call = ev.FloorCall(
            key=situation.key,
            version=self.version,
            played=self.saving.played,
            cards=cards_in_question(hearing),
            private=words.private,
            board=board_in_words(hearing),
            errors=words.errors,
            events=events,
        )
        whose = None if words.holder is None else called(self.actor, match or hearing.played.match, words.holder)
        at = stamp(match or hearing.played.match)
        return ev.RulingMade(
            self.judge, self.role, at, None, words.public, cites=self.cites, floor=call, player=words.holder, name=whose
        )

    def _with(self, entries: list[ev.Entry], ruling: ev.RulingMade | None, number: int) -> list[ev.Entry]:
        """Followed by the ruling, unless it is stored already as event `number`, and by the note if that is new."""
        for event in (ruling, self.saving.note):
            match = ev.Match("", entries)
            notes = [(each.event, each.text) for each in events_of(entries, ev.NoteAdded).values()]
            if isinstance(event, ev.RulingMade):
                entries = [*entries, ev.Entry(event, match.last_action + 1)]
            elif event and (number, event) not in notes:
                entries = [
                    *entries,
                    ev.Entry(ev.NoteAdded(self.judge, stamp(match), event, number), match.last_action + 1),
                ]
        return entries

    def append(self, name: str) -> Kept:
        match, situation = self.desk.ledger.read(name), self.situation
        if home := filed(match.entries).part_of:
            raise Refused(f"{home} has just taken the place of {name}. Nothing was saved; save the call again")
        same = ((n, each.floor) for n, each in rulings_on(situation, match).items() if each.floor)
        entries, ruling = match.entries, None
        if saved := next(((n, call) for n, call in same if call.version == self.version), None):
            number, events = saved[0], saved[1].events
        else:
            fit, plays = fit_of(situation, match), self.plays(match)
            if plays.said and (fit == "carried-on" or (fit == "next-game" and self.next_game)):
                check_no_play_since(self.actor, situation, match)
                whole = replace(plays, seen=len(entries))
                entries = play(self.desk, whole, match, as_claimed=True, next_game=fit == "next-game").match.entries
            number, events = len(entries) + 1, len(entries) - len(match.entries)
            ruling = self.ruling(match, events)
        if new := self._with(entries, ruling, number)[len(match.entries) :]:
            self.desk.ledger.append(match, new)
        return Kept(name, number, bool(events))

    def add(self, details: ev.MatchFiled, report: ev.Match | None) -> Kept:
        """A new log. It is stored together with its place at the table, which a `report` had until now."""
        situation, desk, plays = self.situation, self.desk, self.plays(None)
        source = _hash(situation.key, report.id) if report else _own_source(situation.key, situation.players, details)
        entries = play(desk, plays, None, source=source, as_claimed=True).match.entries
        opening = 2
        entries = entries if plays.said else entries[:opening]
        number, events = len(entries) + 1, len(entries) - opening
        entries = self._with(entries, self.ruling(report, events), number)

        def work(book: Book) -> str:
            if known := book.ids.get(source):
                return known
            name = next(each for each in _ids(details, situation.players) if not desk.has(each))
            seeker = seeker_of(book.transaction.begin(ev.Match(name, entries)))
            seeker.said = details
            enter(book, seeker, beside=report and book.read(report.id))
            book.commit()
            return name

        return Kept(change(desk.ledger, author_of(self.actor, "save a floor call"), work), number, bool(events))


def _ids(details: ev.MatchFiled, players: tuple[str, str]) -> Iterator[str]:
    """Such as `floor-r3-kai-mio`."""
    parts = (f"r{details.round}" if details.round else "", *players)
    stem = FLOOR_CALL + "-".join(word[:20] for part in parts for word in re.findall(r"\w+", fold(part))[:1])
    return (match_id(stem if number == 1 else f"{stem}-{number}") for number in count(1))
