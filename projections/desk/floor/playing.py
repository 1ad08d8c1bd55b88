"""Has the referee play a floor call."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from msgspec import Struct

from ledger import events as ev
from ledger.errors import Mistake, Refused
from ledger.events import statements as st
from ledger.events.actions import Action
from ledger.names import fold
from projections.desk.acts import typed
from projections.desk.desk import Desk
from projections.desk.floor import situation as said
from projections.desk.floor.labels import TableBoard
from projections.desk.floor.order import Episode
from projections.desk.floor.picks import Heard, Watcher
from projections.desk.floor.script import Script
from projections.desk.floor.setup import Setup
from projections.desk.floor.situation import Situation
from projections.formats.registry import format_of
from projections.judges.log.hearing import Hearing
from projections.judges.log.judge import LogJudge
from projections.judges.log.watches import Watch
from projections.model.board import Board, BrokenRecord
from projections.model.filing import players_of
from projections.model.line_of_play import events_of
from projections.model.verdicts import Destruction, Objection
from projections.referee import Referee
from projections.referee.scribe import Scribe
from projections.rules.game import CardGame
from projections.rules.games import rule_set


class Played(Struct, frozen=True):
    """A match as it would be with the call. An action's line is one more than the place of what was said."""

    situation: Situation
    match: ev.Match
    # The call's first event, and the first after those that set its board up.
    first: int
    first_play: int
    judge: LogJudge
    # As it was before the plays, and the cards that came only later.
    scribe_at_start: Scribe
    late: dict[int, Action]
    watcher: Watcher
    episodes: list[Episode]
    # By its place, each play that was not allowed.
    refused: dict[int, Objection]
    # Nothing that was said shows whose turn it is.
    turn_is_guessed: bool
    # Earlier play in its log was uncertain already.
    began_in_doubt: bool

    @property
    def board(self) -> Board:
        return self.judge.board

    @property
    def start(self) -> Board:
        return self.scribe_at_start.board

    @property
    def game(self) -> CardGame:
        return self.judge.rules.game

    @property
    def is_carried_on(self) -> bool:
        return any(card.declared < self.first for card in self.start.cards.values())

    @property
    def entries(self) -> list[ev.Entry]:
        """Those of the call's plays, without the board and any earlier play of its log."""
        return self.match.entries[self.first_play - 1 :]

    @property
    def destructions(self) -> list[Destruction]:
        return [each for each in self.judge.destructions if each.event >= self.first_play]

    @property
    def unused_triggers(self) -> list[Watch]:
        """The mandatory effects that the call's plays set off, and that were not used."""
        return [each for each in self.judge.mandatory_triggers.unused() if each.event >= self.first_play]

    def heard(self, at: int) -> Heard | None:
        """The use at that place, as the referee came to it."""
        return self.watcher.heard.get(at + 1)

    def all(self, kind: type[said.S]) -> dict[int, said.S]:
        return self.situation.all(kind)

    def put_of(self, card: str) -> tuple[int, said.Put] | None:
        return next(((at, put) for at, put in self.all(said.Put).items() if put.card == card), None)


def takes_play(match: ev.Match) -> bool:
    return format_of(match.opened).states_causes and format_of(match.opened).has_play


def play(
    desk: Desk,
    situation: Situation,
    table: ev.Match | None,
    *,
    source: str = "",
    moments: Collection[int] = (),
    as_claimed: bool = False,
    next_game: bool = False,
    masked: Collection[str] = (),
) -> Played:
    """On the `seen` part of the table's log, or else as a match of its own, from the `source` with that hash.

    `as_claimed` follows what the table did otherwise. The effects on the lines `moments` are only looked at.
    """
    board = TableBoard(masked)
    if log := table.entries[: situation.seen] if table and takes_play(table) else []:
        assert table
        board.real_names = players_of(table)
        referee = Referee(log, Scribe(table.opened, board))
    else:
        one, other = (" ".join(typed(name, "a player's name").split()) for name in situation.players)
        if fold(one) == fold(other):
            raise Refused("both players have the same name. Tell them apart, with an initial for example")
        options = table.opened.options if table and table.opened.rules == situation.rules else ()
        opened = ev.MatchOpened(rule_set(situation.rules).name, (one, other), ev.Source("log", "", source), options)
        referee = Referee.opening(opened, Scribe(opened, board))
    at_hand = [each.printing for each in events_of(table.entries, ev.CardDescribed).values()] if table else []
    with _in_plain_words():
        if log and (next_game or board.result):
            referee.play(Action(0, st.NewGame()))
        began_in_doubt, setup = board.game in referee.judge.uncertain_from, Setup(situation, referee)
        # A doubt is noted only once, and this call needs its own.
        referee.judge.unread.clear()
        setup.run(desk, at_hand)
        start, script = referee.scribe.fork(), Script(situation, referee, setup.late, moments, as_claimed=as_claimed)
        script.run()
    referee.judge.finish()
    return Played(
        situation=situation,
        match=ev.Match(table.id if table else "", referee.entries),
        first=len(log) + 1,
        first_play=len(start.entries) + 1,
        judge=referee.judge,
        scribe_at_start=start,
        late=setup.late,
        watcher=script.watcher,
        episodes=script.episodes,
        refused=script.refused,
        turn_is_guessed=setup.turn_is_guessed,
        began_in_doubt=began_in_doubt,
    )


def look(desk: Desk, played: Played, situation: Situation, table: ev.Match | None) -> list[list[Hearing]]:
    """For each use that `situation` adds to the call, what stands against each effect of its card at that moment."""
    lines = range(len(played.situation.said) + 1, len(situation.said) + 1)
    if not played.episodes:
        # The first play can show whose turn it is, so the board is set up again.
        watcher = play(desk, situation, table, moments=lines).watcher
    else:
        scribe = played.scribe_at_start.fork()
        script = Script(situation, Referee(scribe.entries, scribe), played.late, lines)
        with _in_plain_words():
            script.run()
        watcher = script.watcher
    return [watcher.tried.get(line, []) for line in lines]


@contextmanager
def _in_plain_words() -> Iterator[None]:
    try:
        yield
    except Mistake as mistake:
        # Its suggestion is about notation.
        raise Refused(mistake.cause) from None
    except BrokenRecord:
        raise Refused("that names a card which is not there at that moment") from None
