"""Carries out the steps of one effect, or one statement that stands alone.

Each step tells whether it worked. That is None where it could not be played, as its text or the log leaves it open.
"""

from collections.abc import Iterable

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import Lasts
from ledger.names import fold
from projections.model.card import Card
from projections.model.handlers import handlers
from projections.referee.grants import Granter, need_figure
from projections.referee.moves import Mover
from projections.referee.negations import Negator
from projections.referee.picks import Picks
from projections.referee.scribe import Scribe
from projections.referee.selection import CardSelection
from projections.referee.summons import Summoner
from projections.rules.abilities import hit
from projections.rules.outlook import Outlook, Truth, maybe
from projections.rules.unread import is_open
from projections.rules.ygo.damage import gain_hurts

# An unplayed step that touches only these is assumed to have worked, or the effect could not have been used.
_TAKEN_ON_TRUST = frozenset(
    ("hands", "piles", "arrival", "permission", "activation", "summoning", "attacking", "counters")
)


class StepRunner:
    def __init__(
        self, scribe: Scribe, outlook: Outlook, use: st.Use | None = None, body: fx.AnyStep | None = None
    ) -> None:
        self.scribe, self.board, self.outlook, self.use = scribe, scribe.board, outlook, use
        self.selection = CardSelection(scribe, outlook)
        self.picks = Picks(scribe, outlook, use, body)
        self.mover, self.negator = Mover(self.selection), Negator(self.selection)
        self.granter, self.summoner = Granter(self.selection, self.negator), Summoner(self.mover, use)
        # Steps that were taken as the effect was activated, and whether a cost is being paid now.
        self.taken: list[fx.AnyStep] = []
        self.paying = False
        # A "then" is written only once something follows it.
        self.goes_on = False
        # Something could not be played, and could have changed the board.
        self.is_unsure = False

    def take(self, step: fx.AnyStep) -> Truth:
        if any(step is each for each in self.taken):
            return True
        self.scribe.line = step.line or self.scribe.line
        if play := _BRANCHES.get(type(step)):
            worked: Truth = play(self, step)
            return worked
        made = not self.selection.lacks_a_measure(step) and self.picks.make_all(step, self._choices(step))
        if made is False and not (self.paying or isinstance(step, fx.Target)):
            return self._pass_over(step)
        if not made or not self._can_play(step):
            return self.leave_open(step)
        self._go_on()
        self.selection.by_a_player = step.actor is not None
        done: Truth = _VERBS[type(step)](self, step)
        self.scribe.refresh()
        return done

    def _choices(self, step: fx.AnyStep) -> list[fx.Choice]:
        """A typed step's choice has no name, and is made anew each time."""
        self.outlook.names.pop("", None)
        return [each for each in fx.find(fx.Choice, step) if each.name not in self.outlook.names]

    def _can_play(self, step: fx.AnyStep) -> bool:
        if isinstance(step, fx.Grant):
            # An open ability can still be granted: it raises a doubt later, if it comes to matter.
            return not (isinstance(step.ability, fx.Boost | fx.Negates) and is_open(self.outlook, step.ability))
        parts = (step, *fx.find(fx.Move, getattr(step, "materials", None)))
        unknown_figures = fx.has_unknown(getattr(step, "stats", None))
        return type(step) in _VERBS and not unknown_figures and not any(is_open(self.outlook, part) for part in parts)

    def leave_open(self, *steps: fx.AnyStep | None) -> Truth:
        """Skips steps that cannot be played. If they could only matter later, a doubt is kept for then."""
        bears = fx.distinct(bearing for step in steps for bearing in fx.bearings_of(step))
        if not fx.UPHEAVALS.isdisjoint(bears):
            self.is_unsure = True
        elif bears:
            grants = list(fx.find(fx.Grant, steps))
            reaches = [fx.reach_of(each.ability).cards for each in grants]
            cards = (
                fx.either(*reaches)
                if reaches and all(reaches) and {"hands", "piles", "arrival", "counters"}.isdisjoint(bears)
                else None
            )
            lasts: Lasts = "turn" if grants and all(each.lasts in ("battle", "turn") for each in grants) else "stay"
            self.granter.put_in_play(fx.UnknownAbility(bears, cards), lasts)
        if not _TAKEN_ON_TRUST.issuperset(bears):
            return None
        self.picks.lose_sight(bears)
        if not any(fx.find(fx.Unknown | fx.May | fx.If, steps)):
            self._go_on()
        return True

    def _pass_over(self, *steps: fx.AnyStep | None) -> bool:
        for step in steps:
            self.picks.pass_over(step)
        return False

    def _go_on(self) -> None:
        if self.goes_on:
            self.goes_on = False
            self._state(ev.EffectWentOn())

    def _state(self, event: ev.AnyEvent) -> bool:
        self.scribe.write(event, stated=True)
        return True

    def _did(self, step: fx.Step, cards: Iterable[Card]) -> bool:
        done = self.outlook.names[step.name] = tuple(card.id for card in cards)
        return bool(done)

    # Steps that have others inside them

    def _play_sequence(self, sequence: fx.Sequence) -> Truth:
        worked: Truth = True
        for at, step in enumerate(sequence.steps):
            if at and sequence.joint == "or-else":
                if worked is not False:
                    return worked or maybe(self.leave_open(*sequence.steps[at:]))
            elif at and sequence.joint not in ("also", "after") and not worked:
                rest = sequence.steps[at:]
                return self._pass_over(*rest) if worked is False else maybe(self.leave_open(*rest))
            self.goes_on |= bool(at) and sequence.joint in ("then", "after")
            worked = self.take(step)
        self.goes_on = False
        return worked

    def _play_if(self, step: fx.If) -> Truth:
        holds = self.outlook.holds(step.condition)
        if holds is None or self.picks.cannot_count(step.condition):
            return maybe(self.leave_open(step))
        branch, other = (step.step, step.otherwise) if holds else (step.otherwise, step.step)
        worked = self.take(branch) if branch else False
        self._pass_over(other)
        return worked

    def _play_may(self, step: fx.May) -> Truth:
        return self.take(step.step) if self.picks.is_done(step) else self._pass_over(step.step)

    def _play_bullets(self, step: fx.Bullets) -> Truth:
        """The bullet that the log names, or the only one that could be meant."""
        number = self.use and self.use.option
        options = [each for at, each in enumerate(step.options, 1) if not number or at == number]
        options = [each for each in options if self.outlook.holds(each.condition) is not False]
        if not number and self.picks.named:
            options = [each for each in options if self.picks.has_a_card_for(each.body)] or options
        if len(options) > 1 and self.use and self.scribe.onlooker:
            self.scribe.onlooker.branching(self.use, {step.options.index(each) + 1: each for each in options})
        if len(options) != 1 or self.outlook.holds(options[0].condition) is None:
            return self.leave_open(step) if options else False
        others = fx.find(fx.Choice | fx.Step, [each for each in step.options if each is not options[0]])
        self.outlook.names.update({each.name: () for each in others if each.name not in self.outlook.names})
        own = (*options[0].costs, *map(fx.Choose, options[0].targets), options[0].body)
        return self.take(fx.Sequence(tuple(filter(None, own)), "if-done"))

    def _play_later(self, step: fx.Later) -> Truth:
        if isinstance(step.trigger, fx.UnknownTrigger):
            return self.leave_open(step)
        return self.granter.leave_for_later(step)

    # Verbs

    def _do_move(self, step: fx.Move) -> bool:
        return self._did(step, self.mover.move(step))

    def _do_summon(self, step: fx.Summon) -> bool:
        return self._did(step, self.summoner.summon(step))

    def _do_make_token(self, step: fx.MakeToken) -> bool:
        return self._did(step, self.summoner.make_tokens(step))

    def _do_draw(self, step: fx.Draw) -> Truth:
        """The log need name only the cards that go on to do something."""
        amount = self.outlook.numbers[step.name] = self.selection.number(step.amount)
        for player in self.outlook.seats(step.player):
            drawn = self.picks.drawn(player, amount)
            self.mover.move(fx.Move(fx.Ids(tuple(card.id for card in drawn)), "hand", "draw"))
            if len(drawn) < amount:
                self.leave_open(step)
            else:
                self._did(step, drawn)
        return amount > 0

    def _do_end_phase(self, step: fx.EndPhase) -> bool:
        battle = self.board.battle
        if battle and not battle.broken and battle.step not in ("calculation", "after-calculation", "end"):
            self._state(ev.AttackStopped("negated"))
        return True

    def _do_change_attack(self, step: fx.ChangeAttack) -> bool:
        battle, targets = self.board.battle, self.selection.select(step.target) if step.target else []
        if not battle or battle.broken or (step.target and not (targets and targets[0].can_battle)):
            return False
        reached = self.selection.affected(fx.Ids((battle.attacker,)))
        return bool(reached) and self._state(ev.AttackRedirected(targets[0].id if targets else None))

    def _do_change_position(self, step: fx.ChangePosition) -> bool:
        return self._did(step, [c for c in self.selection.affected(step.cards) if self.mover.turn(c, step.position)])

    def _do_equip(self, step: fx.Equip) -> bool:
        return self._did(step, self.mover.equip(step))

    def _do_destroy(self, step: fx.Destroy) -> bool:
        cards, before = self.selection.select(step.cards), len(self.scribe.entries)
        self._state(ev.DestroyAttempted(tuple(card.id for card in cards), step.to, step.from_deck, self.paying))
        self.scribe.carry_out()
        return self._did(step, (card for card in cards if card.arrived > before and card.arrived_by == "destroy"))

    def _do_damage(self, step: fx.Damage) -> Truth:
        source, dealt, life = self.selection.source, self.selection.number(step.amount), sum(self.board.life)
        cards = self.selection.fighters(step.cards) if step.cards else []
        for card in cards:
            need_figure(card, "power")
        given = dict(self.use.shares if self.use else ())
        shares = self.picks.shares(cards, dealt, given) if step.shared else [dealt] * len(cards)
        if shares is None:
            return self.leave_open(step)
        for card, share in zip(cards, shares, strict=True):
            self.scribe.deal(hit(self.board, card, None, share, source, "effect"), source.id, battle=False)
        for player in () if step.player is None else self.outlook.seats(step.player):
            self._hurt(player, dealt, source)
        self.outlook.numbers[step.name] = max(life - sum(self.board.life), 0)
        return bool(cards) or life > sum(self.board.life)

    def _hurt(self, player: int, dealt: int, cause: Card) -> None:
        rules = self.scribe.rules
        for right in rules.game.damage_to_players(self.board, rules, player, dealt, self.outlook.source, "effect"):
            self.scribe.deal(right, cause.id, battle=False)

    def _do_change_life(self, step: fx.ChangeLife) -> bool:
        amount = self.outlook.numbers[step.name] = self.selection.number(step.amount)
        for player in self.outlook.seats(step.player):
            if step.why == "gain" and (turned := gain_hurts(self.board, player, amount, self.outlook.source)):
                self._hurt(player, amount, turned.source)
                self.scribe.write(turned.use(None))
            elif step.why == "lose":
                self._state(ev.LifeChanged(player, -amount, "rule"))
            else:
                self._state(ev.LifeChanged(player, -amount if step.why == "cost" else amount, step.why))
        return True

    def _do_grant(self, step: fx.Grant) -> bool:
        self.picks.lose_sight(fx.bearings_of(step) if isinstance(step.ability, fx.UnknownAbility) else ())
        return self.granter.grant(step)

    def _do_negate(self, step: fx.Negate) -> bool:
        return self.negator.negate(step)

    def _do_retag(self, step: fx.Retag) -> bool:
        gone = {fold(tag) for tag in step.remove}
        for card in self.outlook.select(step.cards):
            self._state(ev.TagsChanged(card.id, (*(tag for tag in card.own_tags if fold(tag) not in gone), *step.add)))
        return True

    def _do_counters(self, step: fx.ChangeCounters) -> Truth:
        amount = self.selection.number(step.amount)
        cards = self.outlook.select(step.cards) if step.how == "set" else self.selection.affected(step.cards)
        if step.how == "remove":
            cards = [card for card in cards if card.counters]
            if len(cards) != 1:
                return self.leave_open(step)
        for card in cards:
            placed = min(card.counters + amount, step.most or card.counters + amount)
            total = {"set": amount, "place": placed, "remove": max(card.counters - amount, 0)}
            self._state(ev.CountersChanged(card.id, total[step.how]))
        return self._did(step, cards)

    def _do_target(self, step: fx.Target) -> bool:
        chosen = [card.id for card in self.selection.target(step.cards)]
        return self._state(ev.Targeted(tuple(dict.fromkeys((*self.board.targets, *chosen))), self.outlook.player))

    def _do_choose(self, step: fx.Choose) -> bool:
        return bool(self.outlook.select(step.cards))

    def _do_reveal(self, step: fx.Reveal) -> bool:
        return self._state(ev.Revealed(tuple(card.id for card in self.outlook.select(step.cards))))

    def _do_mechanic(self, step: fx.Invoke) -> bool:
        for card in self.outlook.select(step.cards):
            self.mover.invoke(card, step.mechanic, step.ruling, stated=True)
        return True

    def _do_reload(self, step: fx.Reload) -> bool:
        for player in self.outlook.seats(step.player):
            for card in self.board.at("trash", player):
                self.scribe.send(card, "deck", "rule")
            self._state(ev.LifeChanged(player, -1, "rule"))
        if step.life_card:
            self.scribe.send(self.board.cards[step.life_card], "charge", "rule", stated=True)
        return True


_BRANCHES, _VERBS = handlers(StepRunner, "_play_"), handlers(StepRunner, "_do_")
