"""Keeps watch for what each card's text waits for, and records when it happens."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import FIELD
from projections.judges.log.departures import Departures
from projections.judges.log.observer import Observer
from projections.judges.log.progress import LogProgress
from projections.model.card import Card
from projections.rules import traits
from projections.rules.outlook import Outlook, Truth, all_true, any_true, outlook_of
from projections.rules.unread import is_in
from projections.rules.usable import usable
from projections.rules.ygo.activation import Activation
from projections.rules.ygo.answers import is_awaited

Names = dict[str, tuple[str, ...]]


class Watch(Struct, frozen=True):
    """One trigger of one card."""

    card: str
    effect: fx.Effect
    trigger: fx.Trigger
    # The event that left it in play, if a step did, and whose step that was.
    granted: int = 0
    player: int | None = None
    # It is only asked about, as in "if a monster was destroyed this turn".
    earlier: bool = False
    # Once its event has come, or may have: that event, its cards and number, and whether the condition held then.
    sure: Truth = True
    event: int = 0
    names: Names = {}
    amount: int = 0
    held: Truth = True
    in_time: Truth = True
    # Whether its card was in force, if it is continuous.
    applied: bool = True
    # The event that began the destruction which it was part of.
    together_since: int = 0

    @property
    def follows_its_card(self) -> bool:
        """It is used wherever its own move took its card."""
        return isinstance(self.trigger, fx.Moved) and fx.THIS in fx.terms(self.trigger.cards)


def conditions(effect: fx.Effect, *, timed: bool) -> fx.Condition | None:
    """The turn and the phase are those of the event. Anything else must be the same then and now."""
    parts = effect.condition.parts if isinstance(effect.condition, fx.Every) else (effect.condition,)
    return fx.every(*(each for each in parts if any(fx.find(fx.TurnOf | fx.During, each)) == timed))


class History(Observer):
    progress: LogProgress
    departures: Departures
    watches: list[Watch] = []
    # The watches whose subject is moving now, and those whose event has come since the last attack or turn began.
    stirred: list[Watch] = []
    met: list[Watch] = []
    # By card, the last event that its trigger could have answered before then.
    missed: dict[str, int] = {}
    # What applies by itself, and has yet to; and what is applying now.
    due: list[Watch] = []
    applying: Watch | None = None
    activations: list[Activation] = []
    # The phases that this turn has had, and the monsters whose Summon is under way.
    phases: set[str] = set()
    summoning: tuple[str, ...] = ()
    # The latest event that destroys cards at one stroke.
    attempt: int = 0

    def of(self, kind: type) -> Iterator[Watch]:
        return (each for each in self.watches if type(each.trigger) is kind)

    def waits_for(self, phase: str, step: str | None = None) -> bool:
        """Whether something could apply by itself at that moment."""
        moments = (each for each in self.of(fx.Moment) if each.effect.kind == "continuous" and self._applies(each))
        return any(_is_at(each.trigger, phase, step) for each in moments)

    def _after_card_line(self, event: ev.CardDeclared | ev.CardAltered) -> None:
        own = self.board.cards[event.card].printed.effects
        self.watches = [each for each in self.watches if each.card != event.card or each.granted or each.effect in own]
        for effect in event.effects:
            bullets = (each for part in fx.find(fx.Bullets, effect) if part.on_activation for each in part.options)
            triggers = (trigger for each in (effect, *bullets) for trigger in each.triggers)
            self.watches += [Watch(event.card, effect, trigger) for trigger in triggers]
            for each in fx.find(fx.Earlier, effect):
                if not isinstance(each.trigger, fx.UnknownTrigger):
                    self.watches.append(Watch(event.card, effect, each.trigger, earlier=True))
                    self.board.happened[event.card, each.trigger] = ()

    def _after_grant(self, event: ev.AbilityGranted) -> None:
        if isinstance(event.ability, fx.Awaits):
            later, started = event.ability.later, self.board.effect
            text = each.text if (each := self.resolving()) else ""
            effect = fx.Effect(kind="continuous", text=text, triggers=(later.trigger,), body=later.step)
            player = started.player if started else None
            self.watches.append(Watch(event.source, effect, later.trigger, self.notes.number, player))

        bears = getattr(event.ability, "bears_on", ())
        if "hands" in bears:
            self._may_have_drawn()
        for watch in list(self.of(fx.Summoned)) if "arrival" in bears else ():
            self._meet(watch, None)

    def _may_have_drawn(self) -> None:
        """A log need not name a card that is drawn."""
        for watch in list(self.of(fx.Moved)):
            self._meet(watch, None if getattr(watch.trigger, "how", ()) == ("draw",) else False)

    def resolving(self) -> fx.Effect | None:
        """The printed effect that is resolving."""
        started = self.board.effect
        if started and started.lingering and self.applying:
            return self.applying.effect
        return self._printed(started) if started else None

    def _printed(self, event: ev.Activated | ev.EffectStarted) -> fx.Effect | None:
        return next(
            iter(usable(self.board.cards[event.card], event.number, event.option) if event.number else ()), None
        )

    def _outlook(self, watch: Watch) -> Outlook:
        outlook = outlook_of(self.board, watch.card)
        return outlook if watch.player is None else replace(outlook, player=watch.player)

    def _applies(self, watch: Watch) -> bool:
        if watch.granted:
            return any(each.event == watch.granted and not each.over for each in self.board.granted)
        card = self.board.cards[watch.card]
        return not (card.negated or card.waiting or card.is_hidden) and is_in(card, watch.effect.places)

    def _meet(
        self, watch: Watch, sure: Truth, that: Iterable[str] = (), cause: Iterable[str] = (), amount: int = 0
    ) -> None:
        if sure is False:
            return
        if watch.earlier:
            key = watch.card, watch.trigger
            self.board.happened[key] = (*self.board.happened.get(key, ()), sure)
            return
        held, in_time = (self._outlook(watch).holds(conditions(watch.effect, timed=timed)) for timed in (False, True))
        names = {fx.THAT: tuple(that), fx.CAUSE: tuple(cause)}
        met = replace(watch, sure=sure, event=self.notes.number, names=names, amount=amount, held=held, in_time=in_time)
        self.met.append(met)
        applied = watch.applied if watch.follows_its_card and not watch.granted else self._applies(watch)
        by_itself = watch.effect.kind == "continuous" and watch.effect.body is not None
        if by_itself and applied and all_true((held, in_time)) is not False:
            self.due.append(met)
            left = fx.find(fx.Later, [each.grant for each in self.board.granted if each.event == watch.granted])
            if (later := next(left, None)) and not later.lasts:
                self.watches = [each for each in self.watches if each.granted != watch.granted]

    # Turns and battles

    def _after_turn(self, event: ev.TurnStarted) -> None:
        self._forget()
        self.phases, self.board.happened = set(), dict.fromkeys(self.board.happened, ())
        self._may_have_drawn()

    def _forget(self) -> None:
        self.missed, self.met = self.missed | {each.card: each.event for each in self.met if each.sure}, []

    def _after_phase(self, event: ev.PhaseStarted) -> None:
        phase = event.phase.partition("-")[0]
        if phase in self.phases:
            return
        ends_the_battle = "battle" in self.phases and "after battle" not in self.phases
        self.phases |= {phase, *["after battle"] * ends_the_battle}
        for watch in list(self.of(fx.Moment)):
            moment = watch.trigger
            assert isinstance(moment, fx.Moment)
            now = _is_at(moment, phase) or (ends_the_battle and (moment.phase, moment.edge) == ("battle", "end"))
            too_soon = moment.later_turn and watch.granted > self.board.turn_began
            if now and not too_soon and self.board.turn_player in self._outlook(watch).seats(moment.whose):
                self._count_down(watch, moment)

    def _count_down(self, watch: Watch, moment: fx.Moment) -> None:
        if moment.nth == 1 or not watch.granted:
            self._meet(watch, True if moment.nth == 1 else None)
        else:
            sooner = replace(watch, trigger=replace(moment, nth=moment.nth - 1))
            self.watches = [sooner if each is watch else each for each in self.watches]

    def _after_battle_step(self, event: ev.BattleStep) -> None:
        for watch in list(self.of(fx.Moment)):
            self._meet(watch, _is_at(watch.trigger, "battle", event.step))

    def _after_attack(self, event: ev.AttackDeclared) -> None:
        self._forget()
        self.phases = (self.phases - {"after battle"}) | {"battle"}
        attacker, target = self.board.cards[event.attacker], self.board.cards.get(event.target or "")
        for watch in list(self.of(fx.AttackMade)):
            trigger, outlook = watch.trigger, self._outlook(watch)
            assert isinstance(trigger, fx.AttackMade)
            aimed = outlook.fits(trigger.target, target) if trigger.target and target else not trigger.target
            sure = all_true((outlook.fits(trigger.attacker, attacker), aimed, not (trigger.direct and target)))
            one, other = [attacker.id], [target.id] if target else []
            self._meet(watch, sure, *((other, one) if trigger.about_the_target else (one, other)))

    def _after_life(self, event: ev.LifeChanged) -> None:
        battle, started = self.board.battle, self.board.effect
        if event.why not in ("battle", "effect") or not event.amount:
            return
        fighters = [self.board.cards[each] for each in (battle.attacker, battle.target) if each] if battle else []
        dealers = [card for card in fighters if card.controller != event.player]
        dealers = [self.board.cards[started.card]] if event.why == "effect" and started else dealers
        for watch in list(self.of(fx.Damaged)):
            trigger, outlook = watch.trigger, self._outlook(watch)
            assert isinstance(trigger, fx.Damaged)
            if (
                trigger.player
                and event.player in outlook.seats(trigger.player)
                and event.why in (trigger.by or (event.why,))
            ):
                by_it = trigger.source is None or any_true(outlook.fits(trigger.source, each) for each in dealers)
                self._meet(watch, by_it, (), (each.id for each in dealers), -event.amount)

    # Moves and Summons

    def _before_attempt(self, event: ev.DestroyAttempted | ev.RuleCheck | ev.BattleStep) -> None:
        self.attempt = self.notes.number

    def _before_move(self, move: ev.CardMoved) -> None:
        card = self.board.cards[move.card]
        # After it has left the field, a card's effects are its owner's.
        owners = Outlook(self.board, card, card.printed.owner)
        self.stirred, since = [], self.attempt if move.how == "destroy" else self.notes.number
        for each in self.of(fx.Moved):
            assert isinstance(each.trigger, fx.Moved)
            fits = (owners if each.card == card.id else self._outlook(each)).fits(each.trigger.cards, card)
            if fits is False and card.face_down and each.card != card.id:
                # Whether what a face-down card turns out to be counts is ruled card by card.
                fits = self._outlook(each).fits(each.trigger.cards, replace(card, waiting=True)) and None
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
            self._meet(watch, sure, (move.card,), left[0].sources if left else ())
        if move.how == "summon":
            self._summoned(self.board.cards[move.card], move.way)
        elif move.to == "no-zone":
            self.met = [
                each
                for each in self.met
                if not (isinstance(each.trigger, fx.Summoned) and each.names[fx.THAT] == (move.card,))
            ]

    def _is_its_move(self, watch: Watch, move: ev.CardMoved) -> Truth:
        """None if it turns on a cause that the log does not give."""
        trigger = watch.trigger
        assert isinstance(trigger, fx.Moved)
        if (trigger.how and move.how not in trigger.how) or (trigger.destroyed and move.how != "destroy"):
            return False
        if move.to in FIELD and move.how != "destroy":
            return "field" in trigger.to
        left = self.departures.moves[move.card][-1]
        arrived = move.to in trigger.to and (left.origin, move.to) != ("banished", "graveyard")
        if trigger.to and not (arrived or ("away" in trigger.to and move.to not in FIELD)):
            return False
        if trigger.purpose:
            return self._was_given_up(self._outlook(watch), trigger, move)
        if not (trigger.by or trigger.by_opponent):
            return True
        if left.by in (None, "unknown"):
            return False if trigger.by == ("battle",) and left.by is None else None
        outlook, source = self._outlook(watch), trigger.source
        by_it = source is None or any_true(outlook.fits(source, self.board.cards[each]) for each in left.sources)
        return left.by in trigger.by and (left.by_opponent or not trigger.by_opponent) and by_it

    def _was_given_up(self, outlook: Outlook, trigger: fx.Moved, move: ev.CardMoved) -> Truth:
        """None for a move that stands alone in the log, which need not say what it was for."""
        statement, cards = self.progress.statement, []
        if trigger.purpose == "material":
            if move.how != "material" and (move.how != "tribute" or self.board.effect):
                return move.how in ("send", "move", "tribute") and not isinstance(statement, st.Use | st.Chain) and None
            cards = list(fx.ids_in(statement.cards)) if isinstance(statement, fx.Summon) else []
        elif self.board.effect or move.how in ("destroy", "rule", "spent", "material"):
            return self.board.effect is not None and not self.board.effect.printed and None
        elif isinstance(statement, st.Use):
            cards = [statement.card]
        elif self.activations and self.activations[-1].event > self.progress.began:
            cards = [self.activations[-1].card.id]
        else:
            return None
        if trigger.source is None:
            return True
        return outlook.fits(trigger.source, self.board.cards[cards[0]]) if cards else None

    def _before_turning(self, event: ev.PositionChanged) -> None:
        self.summoning = (event.card,) * self.board.cards[event.card].face_down

    def _after_turning(self, event: ev.PositionChanged) -> None:
        card = self.board.cards[event.card]
        flipped, self.summoning = bool(self.summoning) and not card.face_down and card.is_monster, ()
        for watch in list(self.of(fx.Turned)):
            assert isinstance(watch.trigger, fx.Turned)
            self._meet(
                watch,
                (flipped or not watch.trigger.flipped) and self._outlook(watch).fits(watch.trigger.cards, card),
                (card.id,),
            )
        if flipped and not (self.board.effect or self.board.battle):
            self._summoned(card, "flip")

    def _summoned(self, card: Card, way: ev.Way | None) -> None:
        started = self.board.effect
        answered = not started and bool(getattr(self.progress.statement, "answers", ()))
        self.summoning = (card.id,) * answered
        for watch in list(self.of(fx.Summoned)):
            trigger, outlook = watch.trigger, self._outlook(watch)
            assert isinstance(trigger, fx.Summoned)
            how = not trigger.ways or (any(traits.counts_as(way, each) for each in trigger.ways) if way else None)
            by_it = not trigger.source or (
                outlook.fits(trigger.source, self.board.cards[started.card]) if started else False
            )
            by_them = (started.player if started else card.controller) in outlook.seats(trigger.player)
            sure = all_true(
                (how, by_it, by_them, outlook.fits(trigger.cards, card), not (trigger.attempted and started))
            )
            self._meet(watch, False if card.face_down else sure, (card.id,))

    # Activations

    def _after_activation(self, event: ev.Activated) -> None:
        card, latest = self.board.cards[event.card], self.activations[-1:]
        played = not card.is_monster and card.on_field and card.face_up_since > self.progress.began
        chain = latest[0].chain if latest and (event.link or 0) > 1 else self.notes.number
        effect = self._printed(event)
        was_set = played and card.arrived < card.face_up_since
        then = replace(card, position="set", waiting=True) if was_set else replace(card)
        link = Activation(self.notes.number, then, event.player, effect, played, chain)
        self.activations = [*self.activations[-200:], link]
        for watch in [each for each in self.of(fx.Activation) if each.earlier]:
            assert isinstance(watch.trigger, fx.Activation)
            self._meet(watch, is_awaited(self._outlook(watch), watch.trigger, link, ()))

    def _after_targeting(self, event: ev.Targeted) -> None:
        if self.activations:
            self.activations = [*self.activations[:-1], replace(self.activations[-1], targets=event.cards)]

    def _after_effect_start(self, event: ev.EffectStarted) -> None:
        self.applying = None
        if event.lingering and event.printed:
            self.applying = next((each for each in self.due if each.card == event.card), None)
            self.due = [each for each in self.due if each is not self.applying]
        elif event.link is None and not event.lingering:
            self._after_activation(ev.Activated(event.card, event.player, number=event.number, option=event.option))

    def _before_effect_end(self, event: ev.EffectEnded | ev.LinkSkipped) -> None:
        started = self.board.effect
        card = event.card if isinstance(event, ev.LinkSkipped) else started and not started.lingering and started.card
        link = next((each for each in reversed(self.activations) if each.card.id == card), None)
        if link and isinstance(event, ev.LinkSkipped) and event.why == "activation":
            if link.effect and any(limit.activations for limit in link.effect.limits):
                self.activations = [each for each in self.activations if each is not link]
        elif link:
            targets = [self.board.cards[each] for each in link.targets]
            for watch in [each for each in self.of(fx.Activation) if not each.earlier]:
                assert isinstance(watch.trigger, fx.Activation)
                self._meet(watch, is_awaited(self._outlook(watch), watch.trigger, link, targets), (link.card.id,))

    def end_action(self) -> None:
        self.summoning = ()


def _is_at(moment: fx.Trigger, phase: str, step: str | None = None) -> bool:
    return (
        isinstance(moment, fx.Moment)
        and (moment.phase, moment.step) == (phase, step)
        and (moment.edge != "end" or phase == "end")
    )
