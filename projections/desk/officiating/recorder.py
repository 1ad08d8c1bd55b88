"""Live recording: each finished action is refereed and made durable in one append."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from secrets import token_hex

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import BadInput, LedgerError, Missing, Mistake, Problem, Refused, bad_input
from ledger.events import statements as st
from ledger.events.actions import Action
from ledger.events.effects import Negate, parts_of
from ledger.messages import CommandTip, Message
from ledger.names import fold
from ledger.proof import chain
from ledger.readers.files import File, uploaded
from ledger.readers.notation import Log, Scope, read_action, read_lines, read_log
from ledger.readers.notation.compound_actions import join, within_reach
from ledger.readers.notation.notes import Notes
from ledger.readers.notation.rereading import reread
from projections.desk.acts import Saved
from projections.desk.appends import retrying
from projections.desk.desk import Actor, Desk
from projections.desk.officiating.typed_notation import scope_at
from projections.desk.tournaments.filing import receive
from projections.formats.registry import format_of
from projections.intake.card_sources import printed_cards
from projections.intake.logs import RULE_NAMES, LogReader
from projections.intake.reader import MatchReader, match_id
from projections.model.line_of_play import OUTLIVE_A_REWIND, Numbered, in_force
from projections.model.moments import stamp
from projections.model.verdicts import Finding
from projections.referee import Bookmark, Referee, stated_actions
from projections.reports.news import Newsdesk

LABEL = "input"


class Span(Struct, frozen=True):
    """The events of one append, which is on disk by now."""

    first: int
    last: int


class Interleaved(LedgerError):
    """Another recorder has played on this match. The recorder is now up to date with it."""

    def __init__(self, first: int, last: int) -> None:
        super().__init__(f"another recorder has added events {first} to {last} to this match, so this was not saved")
        self.theirs = Span(first, last)


class Recorder:
    """Records one match live, from one thread.

    A `cards` line can name a file in `folder`, and none without a folder.
    """

    def __init__(self, desk: Desk, actor: Actor, match: str, *, folder: Path | None = None) -> None:
        actor.as_judge("record a match")
        ledger = desk.ledger
        self.ledger, self.id, self.judge = ledger, match_id(match), actor.name
        self._log = File(folder / LABEL) if folder else uploaded({LABEL: b""})[0]
        if not ledger.length(self.id):
            self.id = next((each for each in ledger.ids() if fold(each) == fold(self.id)), self.id)
        self.match = ledger.read(self.id) if ledger.length(self.id) else None
        if self.match and not format_of(self.match.opened).has_play:
            raise Refused(f"{self.id} is only reported, and takes no play. Record it under a new id, and file that")
        if self.match and not format_of(self.match.opened).states_causes:
            raise Refused(f"{self.id} is a replay, and takes no play. A judge can still use ruling, correct and rewind")
        self._files = LogReader(MatchReader(desk.cards).cards)
        self._headings: list[str] = []
        self._players: tuple[str, str] | None = None
        self._card_files: list[str | None] = [None]
        self._forget()

    def _forget(self) -> None:
        """Drops the cached state, which is kept so that an action costs the same however long the match is."""
        self._referee: Referee | None = None
        self._bookmark = Bookmark()
        self._names: tuple[int, Scope] | None = None
        self._news = Newsdesk()

    def heading(self, text: str, number: int) -> None:
        """A `match`, `rules`, `option`, `players` or `cards` line. One that repeats what is stored is fine."""
        keyword, *words = read_lines(text, LABEL, [])[0].words
        if keyword.key == "cards":
            self._use_card_file(" ".join(word.text for word in words), number)
            return
        if keyword.key == "match":
            return
        earlier = [line for line in self._headings if keyword.key == "option" or line.split()[0].lower() != keyword.key]
        if self.match and keyword.key == "option":
            earlier = [f"rules {self.match.opened.rules}"]
        log, problems = self._read_headings([*earlier, text])
        if own := [replace(p, place=f"line {number}") for p in problems if not isinstance(p, Missing)]:
            raise BadInput(own)
        self._check_unchanged(log)
        if self.match is None:
            self._headings = [*earlier, text]

    def name_players(self, players: tuple[str, str]) -> None:
        """Instead of a `players` line."""
        self._check_unchanged(Log(players=players))
        self._players = players

    def _check_unchanged(self, log: Log) -> None:
        if self.match is None:
            return
        opened = self.match.opened
        same_rules = log.rules in ("", opened.rules) and set(log.options) <= set(opened.options)
        if not same_rules or log.players not in (None, opened.players):
            stored = f"{' against '.join(opened.players)} under {opened.rules}"
            raise Refused(f"{self.id} is already {stored}, and that cannot change. Record under another id")

    def _read_headings(self, lines: Sequence[str]) -> tuple[Log, list[Problem]]:
        return read_log("\n".join(lines), LABEL, RULE_NAMES, lambda _name, _game: {})

    def _use_card_file(self, name: str, number: int) -> None:
        try:
            self._files.card_files(self._log, name)
        except Mistake as mistake:
            raise bad_input(LABEL, f"line {number}", mistake.cause, mistake.suggestion) from None
        self._card_files.append(name)
        self._names = None

    def _entries(self, number: int) -> list[ev.Entry]:
        """What is stored, or the opening that the first action will store."""
        if self.match:
            return self.match.entries
        log = self._read_headings(self._headings)[0]
        players = log.players or self._players
        if not log.rules or not players:
            missing = "players Aoi, Ren" if log.rules else "rules zx (or ygo)"
            raise bad_input(
                LABEL, f"line {number}", "a new match needs its rules and players first", f"Type: {missing}"
            )
        source = ev.Source("log", "", token_hex(32))
        return Referee.opening(ev.MatchOpened(log.rules, players, source, log.options)).entries

    def _scope(self, entries: Sequence[ev.Entry]) -> Scope:
        known, scope = self._names or (0, None)
        new = [entry.event for entry in entries[known:]]
        if scope and known <= len(entries) and not any(isinstance(event, ev.Rewound) for event in new):
            scope.follow(new)
        else:
            scope = scope_at(entries)
            scope.library, files = self._files.library, partial(self._files.card_files, self._log)
            for name in self._card_files:
                scope.use_card_file(printed_cards(files, name, scope.game))
        # Until the first action is stored, the headings can still change.
        self._names = (len(entries), scope) if self.match else None
        return scope

    def read(self, lines: Sequence[tuple[int, str]], *, before: int | None = None) -> Action:
        """One top-level line and those under it, as read before event `before`. BadInput if any has a mistake."""
        entries = self._entries(lines[0][0])
        notes = Notes(LABEL, [])
        # Blank lines stand in for the others, so that each problem names the line as it was typed.
        typed = dict(lines)
        text = "\n".join(typed.get(number, "") for number in range(lines[0][0], lines[-1][0] + 1))
        read = read_lines(text, LABEL, notes.problems, lines[0][0])
        earlier = entries[: before - 1] if before else entries
        action = read_action(read[0], self._scope(earlier).fork(), notes) if read else None
        for line in read[1:]:
            notes.add(line.number, "it cannot stand under the line above", "Indent it less")
        if action is None or notes.problems:
            raise BadInput(notes.in_order())
        return action

    def save(self, action: Action, *, instead_of: Span | None = None, gap: int | None = None) -> Span:
        """Referees and stores an action. Remarks alone join the action above, and supersede what it led to.

        `gap` is an earlier line that was refused. An error may then come only from that, so it is not stored.
        """
        span = retrying(self.ledger, lambda: self._save(action, instead_of, gap))
        if any(isinstance(fact, ev.MatchFiled) and fact.tournament for fact in action.facts):
            receive(self.ledger, {self.id: ()})
            self.match = self.ledger.read(self.id)
            self._forget()
        return span

    def _save(self, action: Action, instead_of: Span | None, gap: int | None) -> Span:
        stored = self._catch_up()
        entries = self._entries(action.line)
        try:
            referee = self._refereed(entries, action, instead_of)
            if gap and self._news.has_an_error(ev.Match(self.id, referee.entries), stored + 1):
                raise Mistake(f"without line {gap}, this would be an error", "Enter both again")
            self._store(referee.entries[stored:])
        except Mistake as mistake:
            raise bad_input(LABEL, f"line {action.line}", mistake.cause, mistake.suggestion) from None
        except Refused as refusal:
            raise bad_input(LABEL, f"line {action.line}", str(refusal)) from None
        self._referee = referee
        return Span(stored + 1, len(referee.entries))

    def news(self, span: Span) -> Saved:
        """What to say of the latest events."""
        assert self.match
        match, news = self.match, self._news.of(self.match, span.first)
        return Saved(
            match.id, span.first, len(match.entries), match.head, news.events, news.destructions, news.findings
        )

    def _store(self, new: Sequence[ev.Entry]) -> None:
        if self.match:
            self.match = self.ledger.append(self.match, new)
        else:
            self.ledger.add(self.id, ev.Match("", list(new)).opened.source.sha256, chain.encode(new))
            self.match = self.ledger.read(self.id)

    def _catch_up(self) -> int:
        """Reads what others appended, and gives the number of events. A judge's note or ruling changes no play."""
        known = len(self.match.entries) if self.match else 0
        if self.ledger.length(self.id) == known:
            return known
        self.match = self.ledger.read(self.id)
        self._forget()
        if not all(isinstance(entry.event, ev.Aside) for entry in self.match.entries[known:]):
            raise Interleaved(known + 1, len(self.match.entries))
        return len(self.match.entries)

    def _refereed(self, entries: list[ev.Entry], action: Action, instead_of: Span | None) -> Referee:
        # A referee that has played is of no more use unless its events are stored.
        referee, self._referee = self._referee, None
        referee = referee or (self._bookmark.referee(entries) if self.match else Referee(entries))
        # A remark on an earlier release's action leaves that action on the reading that it was played with.
        rereads = action.statement is not None
        if _stands_alone(action) and instead_of is None:
            return self._played(referee, [action], rereads=rereads)
        began, again = _amended(referee, action, replaces_last=instead_of is not None)
        if not self.match:
            return self._played(referee, again)
        fresh = self._played(self._bookmark.referee(entries[: began - 1]), again, rereads=rereads)
        if list(map(_bare, fresh.entries[began - 1 : len(entries)])) == list(map(_bare, entries[began - 1 :])):
            # The table's word changes nothing that is stored, so it only follows it.
            return fresh
        fresh = self._bookmark.referee([*entries, self._taking_back(entries, began)], move=False)
        taken_back = [f for f in referee.judge.findings if f.event >= began]
        return self._played(fresh, again, taken_back, rereads=rereads)

    def _played(
        self, referee: Referee, actions: Sequence[Action], taken_back: Sequence[Finding] = (), *, rereads: bool = False
    ) -> Referee:
        known = len(referee.judge.findings)
        for action in actions:
            referee.play(_on_todays_reading(referee, action) if rereads and action.statement else action)
        self._news.hear(referee, known, taken_back)
        return referee

    def _taking_back(self, entries: list[ev.Entry], began: int) -> ev.Entry:
        """The rewind that undoes an action. It is refused once a ruling or a dispute is about that action."""
        said = (entry.event for entry in entries[began:] if isinstance(entry.event, ev.RulingMade | ev.DisputeOpened))
        if any((each.event or 0) >= began for each in said):
            tip = CommandTip("Use 'matchledger correct' or 'rewind'")
            raise Mistake("a ruling or a dispute is about that action", Message(tip))
        match = ev.Match("", entries)
        return ev.Entry(ev.Rewound(began - 1, self.judge, None, stamp(match)), match.last_action + 1)

    def undo(self) -> Span:
        """Takes the last action out of force."""
        return retrying(self.ledger, self._undo)

    def _undo(self) -> Span:
        self._catch_up()
        entries = self.match.entries if self.match else []
        try:
            if not (last := next(_open_actions(in_force(entries)), None)):
                raise Mistake("this game has no action since its start, or its last correction")
            self._referee, self._news = None, Newsdesk()
            self._store([self._taking_back(entries, last[0])])
        except Mistake as mistake:
            raise bad_input("", "", f"nothing can be undone: {mistake.cause}") from None
        except Refused as refusal:
            raise bad_input("", "", Message("nothing can be undone: ", str(refusal))) from None
        return Span(len(entries) + 1, len(entries) + 1)

    def has_card(self, card: str) -> bool:
        return self.match is not None and bool(self._scope(self.match.entries).cards_called(card))


def todays_readings(referee: Referee) -> list[ev.CardReread]:
    """A new reading of each card that an earlier release declared, and that none has read since."""
    board, began = referee.board, referee.judge.earlier.todays_from
    old = (card.printed for card in board.cards.values() if not card.reread and (not began or card.declared < began))
    printed = ((card, board.printings.of(card.code, card.name)) for card in old)
    return [found for card, printing in printed if printing and (found := reread(card, printing))]


def _on_todays_reading(referee: Referee, action: Action) -> Action:
    facts = (*(each for each in todays_readings(referee) if each not in action.facts), *action.facts)
    return replace(action, facts=facts)


def _open_actions(line: Sequence[Numbered]) -> Iterator[tuple[int, Action]]:
    """The actions that a line can join, latest first, with their first events: this game's, since any correction."""
    for _, backwards in groupby(reversed(line), key=lambda numbered: numbered[1].action):
        ((events, stated),) = stated_actions(list(backwards)[::-1])
        if stated and not isinstance(stated.statement, st.NewGame):
            yield events[0][0], stated
        elif type(events[0][1].event) not in OUTLIVE_A_REWIND:
            return


def _amended(referee: Referee, action: Action, *, replaces_last: bool) -> tuple[int, list[Action]]:
    """The first event that this action makes out of date, and the actions to play from there."""
    entries, line = referee.entries, referee.judge.line
    stored = list(islice(_open_actions(line), within_reach(each for _, each in _open_actions(line))))[::-1]
    actions = [replace(each) for _, each in stored][: -1 if replaces_last else None]
    above = next((each for each in reversed(actions) if each.statement), None)
    if above and not (action.statement or action.facts):
        # A later ruled line on the same card or player replaces the earlier one.
        subjects = {_subject(remark.event) for remark in action.remarks}
        above.remarks = tuple(remark for remark in above.remarks if _subject(remark.event) not in subjects)
    join(actions, action, lambda card: referee.board.cards[card].printed)
    changed = (n for n, ((_, old), new) in enumerate(zip(stored, actions, strict=False)) if old != new)
    first = next(changed, min(len(stored), len(actions)))
    return stored[first][0] if first < len(stored) else len(entries) + 1, actions[first:]


def _bare(entry: ev.Entry) -> ev.Entry:
    return replace(entry, recorded_at="", edition=1)


def _subject(event: ev.Event) -> object:
    if isinstance(event, ev.DamageClaimed):
        return (event.card, event.player)
    return event.call.card if isinstance(event, ev.Claimed) else event


def _stands_alone(action: Action) -> bool:
    """Whether this is an action of its own. A remark joins the action above, and a negation joins what it answers."""
    if isinstance(action.statement, st.Use | st.Chain):
        return not any(isinstance(each, Negate) or getattr(each, "chosen", ()) for each in parts_of(action.statement))
    return bool(action.statement or action.facts)
