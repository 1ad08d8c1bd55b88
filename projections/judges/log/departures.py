"""How each card has moved since it was last put on the field, for the triggers that wait for a move."""

from msgspec import Struct

from ledger import events as ev
from ledger.events.effects import Step
from ledger.events.words import FIELD
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model import wording
from projections.model.verdicts import Reason


class Departure(Struct, frozen=True):
    event: int
    origin: str
    to: str
    # "rule" stands for a cost too. None where the log gives no cause.
    by: str | None
    sources: tuple[str, ...]
    by_opponent: bool

    def is_the_move(self, trigger: ev.AwaitedEvent) -> bool:
        # A banished card is returned to the Graveyard, not sent there.
        arrived = trigger.to in (None, self.to) and (self.origin, self.to) != ("banished", "graveyard")
        return arrived and (self.origin in FIELD or not (trigger.on_field or trigger.what == "left"))

    def has_the_cause(self, trigger: ev.AwaitedEvent) -> bool:
        caused = (not trigger.by or self.by in trigger.by) and set(trigger.sources) <= set(self.sources)
        return self.by is None or (caused and (self.by_opponent or not trigger.by_opponent))


class Departures(Observer):
    progress: LogProgress
    moves: dict[str, tuple[Departure, ...]] = {}
    controller: int = 0

    def awaited_by(self, trigger: ev.AwaitedEvent) -> Departure | None:
        last = next((each for each in reversed(self.moves.get(trigger.card, ())) if each.is_the_move(trigger)), None)
        return last if last and last.has_the_cause(trigger) else None

    def truth(self, card: str) -> Reason:
        if not (moves := self.moves.get(card)):
            stands = self.board.cards[card]
            return Reason(stands.arrived, f"it has stayed {wording.where(stands.zone)}")
        last = moves[-1]
        names = (self.board.name(source, shown=True) for source in last.sources)
        cause = {None: "", "rule": ", neither by battle nor by an effect"}.get(last.by)
        cause = f" {wording.cause(last.by, names)}" if last.by and cause is None else cause
        return Reason(last.event, f"it {wording.went(last.to)} from {wording.place(last.origin)}{cause}")

    def _before_move(self, move: ev.CardMoved) -> None:
        self.controller = self.board.cards[move.card].controller

    def _after_move(self, move: ev.CardMoved) -> None:
        if move.to in FIELD and move.how != "destroy":
            self.moves.pop(move.card, None)
            return
        number, effect, fate = self.notes.number, self.board.effect, self.notes.fates.get(move.card)
        by: str | None = None if isinstance(self.progress.statement, Step) else "rule"
        sources: tuple[str, ...] = ()
        player = None
        if fate and fate.event == number:
            by, sources, player = fate.by, tuple(source.id for source in fate.sources), fate.player
        elif effect and move.how != "rule":
            by, sources, player = "effect", (effect.card,), effect.player
        origin = self.board.cards[move.card].came_from or ""
        new = Departure(number, origin, move.to, by, sources, player == 1 - self.controller)
        self.moves[move.card] = (*self.moves.get(move.card, ())[-3:], new)
