"""Meets the triggers that wait for a move, a Summon or a change of position."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import FIELD, SQUARES
from projections.judges.log.activations import Activations
from projections.judges.log.departures import Departures
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.judges.log.watches import TriggerWatch, Watches
from projections.model.card import Card
from projections.rules import traits
from projections.rules.outlook import Outlook, Truth, all_true, any_true, maybe


class MoveWatcher(Observer):
    watches: Watches
    progress: LogProgress
    departures: Departures
    activations: Activations
    # The watches that the card which is moving now fitted before its move.
    stirred: list[TriggerWatch[fx.Moved]] = []
    # The monsters whose Summon is under way.
    summoning: tuple[str, ...] = ()
    # The latest event that destroys cards at one stroke.
    attempt: int = 0

    def _before_attempt(self, event: ev.DestroyAttempted | ev.RuleCheck | ev.BattleStep) -> None:
        self.attempt = self.notes.number

    def _before_move(self, move: ev.CardMoved) -> None:
        card = self.board.cards[move.card]
        # After it has left the field, a card's effects are its owner's.
        owners = Outlook(self.board, card, card.printed.owner)
        self.stirred, since = [], self.attempt if move.how == "destroy" else self.notes.number
        for each in self.watches.of(fx.Moved):
            fits = (owners if each.card == card.id else self.watches.outlook(each)).fits(each.trigger.cards, card)
            if fits is False and card.face_down and each.card != card.id:
                # Whether what a face-down card turns out to be counts is ruled card by card.
                fits = maybe(self.watches.outlook(each).fits(each.trigger.cards, replace(card, waiting=True)))
            if card.printed.kind == "trap" and each.trigger.to and fx.MONSTER in fx.terms(each.trigger.cards):
                # A Trap Monster is no monster where it arrives.
                fits = fits if each.card == card.id else False
            if fits is not False:
                effect = each.effect
                if each.card == card.id and effect.kind == "continuous":
                    effect = fx.swapped(effect, fx.EQUIPPED, fx.Ids((card.equipped_to,) if card.equipped_to else ()))
                applied = card.zone not in FIELD or not (card.negated or card.face_down or card.waiting)
                self.stirred.append(replace(each, sure=fits, applied=applied, effect=effect, together_since=since))

    def _after_move(self, move: ev.CardMoved) -> None:
        left = self.departures.moves.get(move.card, ())[-1:]
        for watch in self.stirred:
            sure = all_true((watch.sure, self._is_its_move(watch, move)))
            self.watches.meet(watch, sure, (move.card,), left[0].sources if left else ())
        card = self.board.cards[move.card]
        # A Z/X enters play however it comes to the squares.
        if move.how == "summon" or (move.to in SQUARES and card.entered == card.arrived):
            self._summoned(card, move.way)
        elif move.to == "no-zone":
            self.watches.met = [
                each
                for each in self.watches.met
                if not (isinstance(each.trigger, fx.Summoned) and each.names[fx.THAT] == (move.card,))
            ]

    def _is_its_move(self, watch: TriggerWatch[fx.Moved], move: ev.CardMoved) -> Truth:
        """None if it turns on a cause that the log does not give."""
        trigger = watch.trigger
        if (trigger.how and move.how not in trigger.how) or (trigger.destroyed and move.how != "destroy"):
            return False
        if move.to in FIELD and move.how != "destroy":
            return "field" in trigger.to
        left = self.departures.moves[move.card][-1]
        arrived = move.to in trigger.to and (left.origin, move.to) != ("banished", "graveyard")
        if trigger.to and not (arrived or ("away" in trigger.to and move.to not in FIELD)):
            return False
        if trigger.purpose:
            return self._was_given_up(self.watches.outlook(watch), trigger, move)
        if not (trigger.by or trigger.by_opponent or trigger.source):
            return True
        fate = self.notes.fates.get(move.card)
        if left.by in (None, "unknown") or (
            left.by == "rule" and fate and fate.open_point and trigger.by != ("battle",)
        ):
            return False if trigger.by == ("battle",) and left.by is None else None
        outlook, source = self.watches.outlook(watch), trigger.source
        by_it = source is None or any_true(outlook.fits(source, self.board.cards[each]) for each in left.sources)
        return left.by in (trigger.by or (left.by,)) and (left.by_opponent or not trigger.by_opponent) and by_it

    def _was_given_up(self, outlook: Outlook, trigger: fx.Moved, move: ev.CardMoved) -> Truth:
        """None for a move that stands alone in the log, which need not say what it was for."""
        statement, cards = self.progress.statement, []
        if trigger.purpose == "material":
            if move.how != "material" and (move.how != "tribute" or self.board.effect):
                return maybe(move.how in ("send", "move", "tribute") and not isinstance(statement, st.Use | st.Chain))
            cards = list(fx.ids_in(statement.cards)) if isinstance(statement, fx.Summon) else []
        elif self.board.effect or move.how in ("destroy", "rule", "spent", "material"):
            return maybe(self.board.effect is not None and not self.board.effect.printed)
        elif isinstance(statement, st.Use):
            cards = [statement.card]
        elif (links := self.activations.links) and links[-1].event > self.progress.began:
            cards = [links[-1].card.id]
        else:
            return None
        if trigger.source is None:
            return True
        return outlook.fits(trigger.source, self.board.cards[cards[0]]) if cards else None

    def _before_turning(self, event: ev.PositionChanged) -> None:
        self.summoning = (event.card,) if self.board.cards[event.card].face_down else ()

    def _after_turning(self, event: ev.PositionChanged) -> None:
        card = self.board.cards[event.card]
        flipped, self.summoning = bool(self.summoning) and not card.face_down and card.is_monster, ()
        for watch in self.watches.of(fx.Turned):
            self.watches.meet(
                watch,
                (flipped or not watch.trigger.flipped) and self.watches.outlook(watch).fits(watch.trigger.cards, card),
                (card.id,),
            )
        if flipped and not (self.board.effect or self.board.battle):
            self._summoned(card, "flip")

    def _summoned(self, card: Card, way: ev.Way | None) -> None:
        started = self.board.effect
        answered = not started and bool(getattr(self.progress.statement, "answers", ()))
        self.summoning = (card.id,) if answered else ()
        for watch in self.watches.of(fx.Summoned):
            trigger, outlook = watch.trigger, self.watches.outlook(watch)
            how = not trigger.ways or (any(traits.counts_as(way, each) for each in trigger.ways) if way else None)
            by_it = not trigger.source or (
                outlook.fits(trigger.source, self.board.cards[started.card]) if started else False
            )
            by_them = (started.player if started else card.controller) in outlook.seats(trigger.player)
            sure = all_true(
                (how, by_it, by_them, outlook.fits(trigger.cards, card), not (trigger.attempted and started))
            )
            self.watches.meet(watch, False if card.face_down else sure, (card.id,))

    def end_action(self) -> None:
        self.summoning = ()
