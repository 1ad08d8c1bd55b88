"""Works out which printed effect a line means, with which cards, and whether it could be activated."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.effects import Choice, Effect
from projections.judges.log.observer import Observer
from projections.judges.log.printed_triggers import Occasion, PrintedTriggers
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import Objection, Quote, Reason
from projections.rules import choices
from projections.rules.outlook import Outlook, Truth, all_true
from projections.rules.usable import usable
from projections.rules.ygo import activation
from projections.rules.ygo.activation import CONDITION, TARGETS, Activation

_NOTHING_TO_DO = Objection(CONDITION, "there was nothing for it to do")


class Hearing(Struct):
    """One effect that a line could mean."""

    effect: Effect
    # It has the cards of its trigger, its costs and its targets by their names.
    outlook: Outlook
    objections: list[Objection]
    # Whether all that it needs is known to be so.
    sure: bool = True
    # How many of the line's cards it has no use for.
    unused: int = 0
    waits_in_vain: bool = False
    # It needs a phase, or a card, that the log has not named.
    presumed: bool = False

    def ask(self, answer: Truth, objection: Objection) -> None:
        self.sure &= answer is not None
        self.objections += [objection] * (answer is False)


class Activations(Observer):
    triggers: PrintedTriggers

    def hear(self, use: st.Use) -> list[Hearing]:
        """Several if the line does not tell which is meant. One with objections if none could be activated."""
        card = self.board.cards[use.card]
        heard = [self._hear(card, effect, use) for effect in usable(card, use.number, use.option)]
        allowed = [each for each in heard if not each.objections] or (heard if use.trusted else [])
        closest = sorted(heard, key=_how_far_off)[:1]
        # An effect that has no use for the line's cards is not the one that was meant.
        if not allowed or (not use.trusted and closest[0].unused < min(each.unused for each in allowed)):
            return closest
        best = min(map(_unlikelihood, allowed))
        return [each for each in allowed if _unlikelihood(each) == best]

    def _hear(self, card: Card, effect: Effect, use: st.Use) -> Hearing:
        board, history, below = self.board, self.triggers.history, self._below()
        player = card.controller if use.player is None else use.player
        if not use.lingering and (tolls := activation.tolls(board, card, player)):
            effect = replace(effect, costs=(*tolls, *effect.costs))
        occasion = self.triggers.occasion(card, effect, below) if effect.triggers else Occasion(True)
        outlook = Outlook(board, card, player, dict(occasion.names), {fx.THAT: occasion.amount}, board.number)
        checks = (
            None
            if occasion.anywhere or _waits_for_its_own_move(effect)
            else activation.misplaced(board, card, effect, player),
            occasion.objection,
            activation.too_slow(board, effect, player, below),
            activation.barred_from_the_damage_step(board, effect),
            activation.barred(board, card, effect, player, below),
            activation.used_up(outlook, effect, history.activations, below.chain if below else board.number + 1),
        )
        hearing = Hearing(
            effect, outlook, [] if use.lingering else list(filter(None, checks)), occasion.sure is not None
        )
        answers = not any(fx.find(fx.Moved, effect.triggers))
        hearing.waits_in_vain = not answers and hearing.objections[:1] == [occasion.objection]
        hearing.presumed = occasion.presumed
        met = (
            occasion.sure is not False or bool(occasion.objection)
            if effect.triggers
            else outlook.holds(effect.condition)
        )
        hearing.ask(met, Objection(CONDITION, "its condition was not met"))
        self._name_its_cards(hearing, use, below)
        self._find_something_to_do(hearing, use)
        return hearing

    def _below(self) -> Activation | None:
        chains = self.triggers.timing.chains
        links = (
            [] if chains.unwinding else [each for each in chains.links if each.number or self._is_answered(each.card)]
        )
        return next(
            (each for each in reversed(self.triggers.history.activations) if links and each.event == links[-1].event),
            None,
        )

    def _is_answered(self, card: str) -> bool:
        """An `activate` line need not have been followed by a chain."""
        return bool(getattr(self.triggers.history.progress.statement, "answers", ())) or self.board.cards[card].waiting

    def _name_its_cards(self, hearing: Hearing, use: st.Use, below: Activation | None) -> None:
        effect, outlook, cards = hearing.effect, hearing.outlook, self.board.cards
        paid, aimed, picked = (list(fx.find(Choice, each)) for each in (effect.costs, effect.targets, effect.body))
        paying, on, choosing = use.paying, use.chosen, use.choosing
        if paid and not paying and len(set(on)) < len(on):
            paying, on = on[:1], on[1:]
        # Where a text picks cards only once, `on` will do.
        if not aimed and paid and not (picked or paying):
            paying, on = on, ()
        if on and not (aimed or picked):
            outlook.names[fx.THAT], on = on, () if any(fx.find(fx.Ref | fx.Unknown, effect)) else on
        elif below and not effect.triggers:
            outlook.names[fx.THAT] = (below.card.id,)
        unpaid = Objection(CONDITION, "its cost could not be paid")
        self._pick(hearing, paid, [cards[each] for each in paying], unpaid, paying=True)
        hearing.ask(all_true(activation.can_be_paid(outlook, self.notes.rules, cost) for cost in effect.costs), unpaid)
        if aimed and not set(paying).isdisjoint(on):
            # It targets what its own cost has just moved.
            outlook.names[aimed[0].name], on = on, ()
        elif aimed:
            names = wording.listing(self.board.name(each) for each in on)
            no = Objection(TARGETS, f"it could not target {names}" if on else "it had nothing to target")
            on = self._aim(hearing, aimed, on, picked, no)
        for card in [cards[each] for choice in aimed for each in outlook.names.get(choice.name, ())]:
            hearing.objections += filter(None, [activation.out_of_its_reach(outlook, effect, card)])
        spare = [each for each in (*on, *choosing) if not _has_a_use_for(outlook, effect, cards[each])]
        hearing.unused = len(spare) + (0 if paid else len(paying))

    def _find_something_to_do(self, hearing: Hearing, use: st.Use) -> None:
        effect, outlook = hearing.effect, hearing.outlook
        first = next(fx.in_turn(effect.body), None)
        choice = getattr(first, "cards", None)
        if not effect.costs and (effect.optional or effect.kind == "card"):
            hearing.ask(not activation.lacks_room(outlook, first), Objection(CONDITION, "it had too few free zones"))
        if isinstance(first, fx.Destroy | fx.Move) and not fx.is_particular(first.cards):
            nothing = outlook.holds(fx.Exists(first.cards)) is False
            hearing.presumed |= nothing
            hearing.ask(
                not (nothing and effect.kind == "card" and effect.body == first and not effect.costs), _NOTHING_TO_DO
            )
        if not isinstance(choice, Choice) or choice.how != "pick" or choice.player != "you" or use.choosing:
            return
        spare = len(choices.pool(outlook, choice)) - (outlook.number(choice.least) or 0)
        hearing.presumed |= not use.chosen and (spare != 0 or choices.is_open(choice))
        # A cost can bring about what the effect needs, and a mandatory effect is activated whatever it can do.
        if not (choices.is_open(choice) or effect.costs) and (effect.optional or effect.kind == "card"):
            hearing.ask(spare >= 0, _NOTHING_TO_DO)

    def _aim(
        self, hearing: Hearing, aimed: list[Choice], on: Sequence[str], picked: list[Choice], no: Objection
    ) -> tuple[str, ...]:
        """Gives back the cards after `on` that are left for the choices made as it resolves."""
        named = [self.board.cards[each] for each in on]
        fitting = (
            n for n in range(len(named), 0, -1) if choices.shared_out(hearing.outlook, aimed, named[:n])[0] is not False
        )
        count = next(fitting, len(named)) if picked else len(named)
        self._pick(hearing, aimed, named[:count], no)
        return tuple(on[count:])

    def _pick(
        self, hearing: Hearing, wanted: list[Choice], named: list[Card], no: Objection, *, paying: bool = False
    ) -> None:
        outlook = replace(hearing.outlook, paying=paying)
        itself = outlook.source
        if named and itself and itself not in named and any(each.including == fx.THIS for each in wanted):
            named = [itself, *named]
        optional = list(fx.find(Choice, list(fx.find(fx.May, hearing.effect.costs))))
        if wanted and named:
            fits, picked = choices.shared_out(outlook, wanted, named)
            hearing.ask(fits, no)
            outlook.names.update(picked or {wanted[0].name: tuple(card.id for card in named)})
        taken = {card for each in wanted for card in outlook.names.get(each.name, ())}
        for choice in wanted:
            if choice.name in outlook.names or choice in optional or choices.is_open(choice):
                continue
            pool, least = (
                [card.id for card in choices.pool(outlook, choice) if card.id not in taken],
                outlook.number(choice.least),
            )
            if not pool and hearing.effect.kind == "trigger" and not (hearing.effect.optional or paying):
                # A mandatory effect is activated although it has nothing to target.
                least = 0
            hearing.ask(None if least is None else len(pool) >= least, no)
            if len(pool) == least and not outlook.undecided(choice.among):
                outlook.names[choice.name] = tuple(pool)
        for step in fx.find(fx.Move, hearing.effect.costs):
            if step.name and isinstance(step.cards, Choice) and step.cards.name in outlook.names:
                outlook.names[step.name] = outlook.names[step.cards.name]

    def _before_refusal(self, event: ev.ActivationRefused) -> None:
        uses = fx.find(st.Use, self.triggers.history.progress.statement)
        use = next((each for each in uses if (each.card, each.line) == (event.card, self.notes.entry.place)), None)
        card, heard = self.board.cards[event.card], self.hear(use) if use else []
        if any(no.rule in (activation.PLACE, CONDITION, TARGETS) for each in heard for no in each.objections[:1]):
            # The card, or one that it needs, may have been drawn or sent where the log does not have it.
            # Or a figure that it asks about may be open.
            asked = [each.effect for each in heard]
            self.triggers.unread_text.decide(("hands", "piles", "arrival", "counters"), (card.id,), asked)
        if not (heard and heard[0].objections):
            # The release that stored it read the rules differently.
            self.triggers.unread_text.note(card.id, "An earlier release did not allow its effect here.")
        elif heard[0].waits_in_vain:
            self.triggers.refuse(card, heard[0].objections[0])
        else:
            no, ref = heard[0].objections[0], self.board.ref(card.id, shown=True)
            reason = Reason(self.notes.number, no.why, (Quote(ref, text),) if (text := heard[0].effect.text) else ())
            message = f"{self.board.name(card.id, shown=True)} could not be activated: {no.why}."
            self.notes.find("error", "illegal-activation", no.rule, message, card=card.id, reasons=(reason,))


def _waits_for_its_own_move(effect: Effect) -> bool:
    """Then it has no place of its own, and what can be wrong is how its card moved."""
    own = [isinstance(each, fx.Moved) and fx.THIS in fx.terms(each.cards) for each in effect.triggers]
    return bool(own) and all(own)


def _how_far_off(hearing: Hearing) -> tuple[bool, int, int]:
    return any(no.rule == activation.PLACE for no in hearing.objections), hearing.unused, len(hearing.objections)


def _unlikelihood(hearing: Hearing) -> tuple[int, bool, bool, bool, bool]:
    """An effect that has just been set off is likelier than one that could be used at any time."""
    effect, card = hearing.effect, hearing.outlook.source
    lacks_targets = any(each.name not in hearing.outlook.names for each in fx.find(Choice, effect.targets))
    unplayed = card is not None and not card.is_monster and card.is_hidden
    return (
        hearing.unused,
        lacks_targets,
        hearing.presumed,
        not (effect.triggers and hearing.sure),
        unplayed and effect.kind != "card",
    )


def _has_a_use_for(outlook: Outlook, effect: Effect, card: Card) -> bool:
    """Whether it could pick or act on that card as it resolves."""
    parts = [each.among for each in fx.find(Choice, effect.body)]
    parts += [getattr(each, "cards", fx.Ids(())) for part in fx.find(fx.May, effect.body) for each in fx.parts_of(part)]
    fits = (outlook.fits(part, card) is not False for part in parts if part)
    return any(fx.find(fx.Unknown, effect)) or any(fits)
