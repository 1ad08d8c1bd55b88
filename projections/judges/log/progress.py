"""How far the log has got, and what has been chosen, noted and blamed in the action under way."""

from bisect import bisect_right
from itertools import takewhile

from ledger import events as ev
from ledger.events.statements import AnyStatement
from projections.judges.log.observer import Observer
from projections.judges.notebook import NeededRepair
from projections.model.line_of_play import Numbered
from projections.model.verdicts import CardVerdict, Destruction, Escape, Finding, Reason


class LogProgress(Observer):
    line: list[Numbered]
    # The last event before this action.
    began: int
    # Cards declared one after another are all there before any rule looks at them.
    setting_up: bool = True
    statement: AnyStatement | None = None
    # Whether this game has had an attack or an effect.
    under_way: bool = False
    chosen: list[ev.Chosen] = []
    # This action's mistakes by card, so that each is reported once.
    blamed: dict[str, NeededRepair] = {}

    def seen(self, first: int, last: int) -> list[ev.Event]:
        """The events in force from one number to another."""
        start, end = (bisect_right(self.line, n, key=lambda each: each[0]) for n in (first - 1, last))
        return [entry.event for _, entry in self.line[start:end]]

    def entry(self, number: int) -> ev.Entry:
        return self.line[bisect_right(self.line, number, key=lambda each: each[0]) - 1][1]

    def picks(self) -> list[str]:
        """The cards that a player picked, other than as a substitution's price."""
        return [card for choice in self.chosen if not choice.saves for card in choice.cards]

    def escape_of(self, card: str, after: int | None = None) -> Escape | None:
        """How the card got away in this action, or after that event, if it did."""
        began = self.began if after is None else after
        recent = takewhile(lambda each: each.event > began, reversed(self.notes.escapes))
        return next((each for each in recent if each.card == card), None)

    def destruction_of(self, card: str) -> Destruction | None:
        recent = takewhile(lambda each: each.event > self.began, reversed(self.notes.destructions))
        return next((each for each in recent if each.card.id == card), None)

    def blame(
        self,
        kind: str,
        rule: str,
        message: str,
        card: str,
        *reasons: Reason,
        zone: str | None = None,
        verdict: CardVerdict | None = None,
    ) -> Finding:
        """Reports a mistake about one card. `zone` is where the card should be, if the mistake left it elsewhere."""
        finding = self.notes.find("error", kind, rule, message, card=card, reasons=reasons)
        self.blamed[card] = NeededRepair(finding, card, zone, verdict)
        self.notes.repairs.append(self.blamed[card])
        return finding

    def withdraw(self, finding: Finding) -> None:
        """Takes back a finding, because the rest of its step has explained it."""
        notes = self.notes
        notes.findings[:] = [each for each in notes.findings if each is not finding]
        notes.repairs[:] = [each for each in notes.repairs if each.finding is not finding]
        self.blamed = {card: each for card, each in self.blamed.items() if each.finding is not finding}

    def end_action(self) -> None:
        self.began, self.chosen, self.blamed = self.notes.number, [], {}

    def _after_choice(self, event: ev.Chosen) -> None:
        self.chosen.append(event)

    def _after_card_line(self, event: ev.CardDeclared) -> None:
        self.setting_up = True

    def _after_play(self, event: ev.EffectStarted | ev.LinkSkipped | ev.AttackDeclared | ev.BattleStep) -> None:
        self.setting_up, self.under_way = False, True

    def _before_step(self, event: ev.CardMoved | ev.MechanicInvoked) -> None:
        self.setting_up = False

    def _before_turn(self, event: ev.TurnStarted) -> None:
        """More cards of the first board can follow the game's opening turn line."""
        self.setting_up &= not (self.board.turn or self.under_way)
