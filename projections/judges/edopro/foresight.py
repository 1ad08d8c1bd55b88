"""What the judge of an engine's replay looks up before it watches the play."""

from ledger import events as ev
from projections.model.line_of_play import Line

_WANTED = frozenset((ev.Claimed, ev.AttackDeclared, ev.BattleStep, ev.LifeChanged))


class Foresight:
    def __init__(self) -> None:
        # By action and card. The engine's word follows the move that it is about, in the same action.
        self.claims: dict[tuple[int, str], tuple[int, ev.Claimed]] = {}
        # The last step of each card's last battle. Later changes to its figures decide nothing.
        self.last_battle: dict[str | None, int] = {}
        # The damage calculations that battle damage follows. Only there can piercing have applied.
        self.hurting: set[int] = set()

    def read(self, line: Line) -> None:
        attack, calculation = None, 0
        for number, entry in line:
            if type(event := entry.event) not in _WANTED:
                continue
            if type(event) is ev.BattleStep:
                calculation = number if event.step == "calculation" else calculation
                if attack:
                    self.last_battle[attack.attacker] = self.last_battle[attack.target] = number
            elif type(event) is ev.AttackDeclared:
                attack = event
            elif type(event) is ev.LifeChanged and event.why == "battle":
                self.hurting.add(calculation)
            elif type(event) is ev.Claimed and event.by == "engine":
                self.claims[entry.action, event.call.card] = number, event
