"""The judge of a match log, which is complete for the cards that it names. It only puts its parts together."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self, cast

from ledger import events as ev
from projections.judges.judge import Judge
from projections.judges.log import ygo, zx
from projections.judges.log.chains import Chains, Timing
from projections.judges.log.course import Attacks, Results
from projections.judges.log.damage import Damage
from projections.judges.log.departures import Departures
from projections.judges.log.doubts import Doubts
from projections.judges.log.dues import Dues
from projections.judges.log.effects import Effects
from projections.judges.log.moves import Moves
from projections.judges.log.part import Part
from projections.judges.log.printed_triggers import PrintedTriggers
from projections.judges.log.progress import Progress
from projections.judges.log.sightings import Sightings
from projections.judges.log.silence import Silence
from projections.judges.log.slips import Slips
from projections.judges.log.table_calls import TableCalls
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.triggers import Triggers
from projections.judges.log.upkeep import Upkeep
from projections.model.board import APPLY, Board
from projections.model.card import Card
from projections.model.line_of_play import Numbered
from projections.model.verdicts import CardVerdict, Finding
from projections.rules.game import RuleSet
from projections.rules.ygo.game import YGO
from projections.rules.zx.game import ZX

_PARTS_OF_A_GAME = {ZX.id: zx.parts, YGO.id: ygo.parts}


class LogJudge(Judge):
    def __init__(self, rules: RuleSet, board: Board) -> None:
        self.line: list[Numbered] = []
        # Its limit is for the whole match, so this part outlasts a game.
        self.sightings = Sightings(self, self.line)
        super().__init__(rules, board)

    def new_game(self) -> None:
        super().new_game()
        self.progress = progress = Progress(self, self.line, self.number)
        self.damage = Damage(self)
        self.dues = dues = Dues(self, progress, self.damage)
        self.play, helpers = _PARTS_OF_A_GAME[self.rules.game.id](dues)
        self.moves = Moves(self, progress, dues, self.play)
        calls = TableCalls(self, progress, self.play, self.moves)
        self.chains = chains = Chains(self, progress)
        timing, departures, self.words = Timing(self, chains), Departures(self, progress), Slips(self)
        # They hear each event in this order. So what was missed is found before an action's state is cleared.
        self.parts: list[Part] = [self.damage, self.moves, dues, progress, self.play, *helpers]
        self.parts += [Results(self, progress), chains, timing, departures, Silence(self, progress, chains)]
        window = TriggerWindow(self, began=self.number)
        self.parts += [Effects(self, dues, self.play, chains), calls, window]
        self.parts += [Triggers(self, dues, calls, timing, departures, window), Attacks(self, self.play), Upkeep(self)]
        self.doubts = doubts = Doubts(self, progress, dues, began=self.number, findings_seen=len(self.findings))
        self.parts += [self.words, self.sightings, PrintedTriggers(self, doubts, timing, departures, window), doubts]

    def fork(self) -> Self:
        """A judge like this one, between two actions. Play changes no earlier verdict, so the two share those."""
        twins = {id(each): copy(each) for each in (self, self.line, *self.parts)} | {id(self.board): self.board.fork()}

        def twin(value: object) -> object:
            return twins.get(id(value), copy(value) if isinstance(value, list | dict | set) else value)

        for each in (self, *self.parts):
            for name in each.__struct_fields__ if isinstance(each, Part) else vars(each):
                setattr(twins[id(each)], name, twin(getattr(each, name)))
        other = cast(Self, twins[id(self)])
        other.parts = [cast(Part, twins[id(part)]) for part in self.parts]
        return other

    def watch(self, entries: Iterable[Numbered]) -> None:
        entries = list(entries)
        self.line += entries
        super().watch(entries)

    def verdict_on(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        self._tell_before(move)
        return self.moves.verdict_on(card, move)

    def end_action(self) -> None:
        # What was put to rest is not ended again: after a correction, it is the next action that settles the board.
        if self.number != self.progress.began:
            for part in self.parts:
                part.end_action()

    def rest(self) -> None:
        super().rest()
        self.progress.began = self.number

    def finish(self, *, mid_action: bool = False) -> None:
        super().finish(mid_action=mid_action)
        self.doubts.spare()
        self._end_game()

    def _end_game(self) -> None:
        self.words.spare()
        self.findings += self.slips()

    def slips(self) -> Iterator[Finding]:
        """These wait for the end of a game, since a later card may have the tag."""
        return self.words.unknown()

    def _before_game(self, event: ev.GameStarted) -> None:
        self._end_game()
        super()._before_game(event)

    def _tell_before(self, event: ev.Event) -> None:
        entry = self.entry
        self.board.edition = max(self.board.edition, entry.edition)
        if entry.statement:
            self.progress.statement = entry.statement
        for part in self.parts:
            if handler := part.BEFORE.get(type(event)):
                handler(part, event)

    def _tell_after(self, event: ev.Event) -> None:
        for part in self.parts:
            if handler := part.AFTER.get(type(event)):
                handler(part, event)

    def _after_move(self, move: ev.CardMoved) -> None:
        super()._after_move(move)
        self._tell_after(move)

    BEFORE = {**dict.fromkeys(APPLY, _tell_before), **Judge.BEFORE, ev.GameStarted: _before_game}
    AFTER = {**dict.fromkeys(APPLY, _tell_after), **Judge.AFTER, ev.CardMoved: _after_move}
