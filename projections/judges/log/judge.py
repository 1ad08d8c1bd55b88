"""The judge of a match log, which is complete for the cards that it names. It passes each event to its observers."""

from collections.abc import Iterable, Iterator
from copy import copy
from typing import Self, cast

from ledger import events as ev
from projections.judges.judge import Judge
from projections.judges.log import ygo, zx
from projections.judges.log.activations import Activations
from projections.judges.log.attacks import AttackChecks
from projections.judges.log.chains import Chains, TriggerTiming
from projections.judges.log.consistency import ConsistencyChecks
from projections.judges.log.damage import DamageChecks
from projections.judges.log.departures import Departures
from projections.judges.log.earlier_releases import EarlierReleases
from projections.judges.log.effect_lines import EffectLines
from projections.judges.log.effects import EffectChecks
from projections.judges.log.mandatory_triggers import MandatoryTriggers
from projections.judges.log.move_watcher import MoveWatcher
from projections.judges.log.moves import MoveChecks
from projections.judges.log.negated_effects import NegatedEffects
from projections.judges.log.observer import Observer
from projections.judges.log.openings import Openings
from projections.judges.log.phases import Phases
from projections.judges.log.progress import LogProgress
from projections.judges.log.refusals import Refusals
from projections.judges.log.requirements import Requirements
from projections.judges.log.results import ResultChecks
from projections.judges.log.sightings import SightingChecks
from projections.judges.log.table_calls import TableCalls
from projections.judges.log.trigger_lines import TriggerLines
from projections.judges.log.trigger_window import TriggerWindow
from projections.judges.log.triggers import TriggerChecks
from projections.judges.log.turn_watcher import TurnWatcher
from projections.judges.log.unknown_tags import UnknownTags
from projections.judges.log.unread_text import UnreadText
from projections.judges.log.watches import Watches
from projections.model.board import APPLY, Board
from projections.model.card import Card
from projections.model.line_of_play import Numbered
from projections.model.verdicts import CardVerdict, Finding
from projections.rules.game import RuleSet
from projections.rules.ygo.game import YGO
from projections.rules.zx.game import ZX

_OBSERVERS_OF_A_GAME = {ZX.id: zx.observers, YGO.id: ygo.observers}


class LogJudge(Judge):
    def __init__(self, rules: RuleSet, board: Board) -> None:
        self.line: list[Numbered] = []
        # Its limit is for the whole match, so this observer outlasts a game.
        self.sightings = SightingChecks(self, self.line)
        super().__init__(rules, board)

    def new_game(self) -> None:
        super().new_game()
        self.progress = progress = LogProgress(self, self.line, self.number)
        self.damage = DamageChecks(self)
        self.required = required = Requirements(self, progress, self.damage)
        self.logic, helpers = _OBSERVERS_OF_A_GAME[self.rules.game.id](required)
        self.moves = MoveChecks(self, progress, required, self.logic)
        calls = TableCalls(self, progress, self.logic, self.moves)
        self.earlier = EarlierReleases(self, progress, required)
        self.chains = chains = Chains(self, progress)
        timing, departures, self.words = TriggerTiming(self, chains), Departures(self, progress), UnknownTags(self)
        window = TriggerWindow(self, began=self.number)
        self.watches = watches = Watches(self)
        self.turns, activations = TurnWatcher(self, watches), Activations(self, watches, progress)
        moved = MoveWatcher(self, watches, progress, departures, activations)
        unread = UnreadText(self, progress, required, watches, began=self.number, findings_seen=len(self.findings))
        self.phases = Phases(self, progress)
        openings = Openings(self, timing, watches, moved, window, self.phases)
        triggers = TriggerLines(self, openings, unread, chains, progress, departures, watches, activations, window)
        self.unread_text, self.trigger_lines = unread, triggers
        self.mandatory_triggers = MandatoryTriggers(self, watches, window, activations, self.logic)
        self.effect_lines = EffectLines(self, progress, self.logic, chains, activations, openings)
        # They hear each event in this order. So what was missed is found before an action's state is cleared.
        self.observers: list[Observer] = [
            self.damage,
            self.moves,
            required,
            progress,
            self.logic,
            *helpers,
            ResultChecks(self, progress),
            chains,
            timing,
            departures,
            NegatedEffects(self, progress, chains),
            EffectChecks(self, required, self.logic, chains),
            calls,
            window,
            TriggerChecks(self, required, calls, timing, departures, window),
            AttackChecks(self, self.logic),
            ConsistencyChecks(self),
            self.words,
            self.sightings,
            self.phases,
            self.mandatory_triggers,
            watches,
            self.turns,
            moved,
            activations,
            openings,
            triggers,
            self.effect_lines,
            Refusals(self, progress, self.effect_lines, triggers, unread),
            self.earlier,
            unread,
        ]

    def fork(self) -> Self:
        """A judge like this one, between two actions. Play changes no earlier verdict, so the two share those."""
        twins = {id(each): copy(each) for each in (self, self.line, *self.observers)} | {
            id(self.board): self.board.fork()
        }

        def twin(value: object) -> object:
            return twins.get(id(value), copy(value) if isinstance(value, list | dict | set) else value)

        for each in (self, *self.observers):
            for name in each.__struct_fields__ if isinstance(each, Observer) else vars(each):
                setattr(twins[id(each)], name, twin(getattr(each, name)))
        other = cast(Self, twins[id(self)])
        other.observers = [cast(Observer, twins[id(observer)]) for observer in self.observers]
        return other

    def watch(self, entries: Iterable[Numbered]) -> None:
        entries = list(entries)
        self.line += entries
        super().watch(entries)

    def verdict_on(self, card: Card, move: ev.CardMoved) -> CardVerdict | None:
        self._tell_before(move)
        return self.earlier.stored_verdict(card, self.moves.verdict_on(card, move))

    def end_action(self) -> None:
        # What was put to rest is not ended again: after a correction, it is the next action that settles the board.
        if self.number != self.progress.began:
            for observer in self.observers:
                observer.end_action()

    def rest(self) -> None:
        super().rest()
        self.progress.began = self.number

    def finish(self, *, mid_action: bool = False) -> None:
        super().finish(mid_action=mid_action)
        if mid_action:
            self.earlier.stop_mid_action()
        self.unread_text.spare()
        self._end_game()

    def _end_game(self) -> None:
        self.words.spare()
        self.findings += self.unknown_tags()

    def unknown_tags(self) -> Iterator[Finding]:
        """These wait for the end of a game, since a later card may have the tag."""
        return self.words.unknown()

    def _before_game(self, event: ev.GameStarted) -> None:
        self._end_game()
        super()._before_game(event)

    def _tell_before(self, event: ev.Event) -> None:
        entry = self.entry
        self.earlier.see(entry)
        if entry.statement:
            self.progress.statement = entry.statement
        for observer in self.observers:
            if handler := observer.BEFORE.get(type(event)):
                handler(observer, event)

    def _tell_after(self, event: ev.Event) -> None:
        for observer in self.observers:
            if handler := observer.AFTER.get(type(event)):
                handler(observer, event)

    def _after_move(self, move: ev.CardMoved) -> None:
        super()._after_move(move)
        self._tell_after(move)

    BEFORE = {**dict.fromkeys(APPLY, _tell_before), **Judge.BEFORE, ev.GameStarted: _before_game}
    AFTER = dict.fromkeys(APPLY, _tell_after) | Judge.AFTER | {ev.CardMoved: _after_move}
