"""One printed effect, tried with the cards that a line names: as its costs, its targets and its picks."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.effects import Choice, Effect
from projections.model import wording
from projections.model.card import Card
from projections.model.verdicts import Objection
from projections.rules import candidates
from projections.rules.activation import ActivatedEffect, can_be_paid
from projections.rules.game import RuleSet
from projections.rules.outlook import Outlook, Truth, all_true
from projections.rules.ygo import activation
from projections.rules.ygo.activation import CONDITION, TARGETS

_FRAMES = fx.Sequence | fx.If | fx.May | fx.Decide
_NOTHING_TO_DO = Objection(CONDITION, "there was nothing for it to do")


class Hearing(Struct):
    """One effect that a line could mean, and what stands against activating it."""

    effect: Effect
    # Its names give the cards of the trigger, the costs and the targets.
    outlook: Outlook
    rules: RuleSet
    objections: list[Objection]
    # Whether everything that the effect needs is known to be so.
    sure: bool = True
    # How many of the line's cards the effect has no use for.
    unused: int = 0
    # The first objection is that its trigger was not met.
    waits_in_vain: bool = False
    # It needs a phase, or a card, that the log has not named.
    presumed: bool = False

    def require(self, answer: Truth, objection: Objection) -> None:
        if answer is None:
            self.sure = False
        elif not answer:
            self.objections.append(objection)

    def take_cards(self, use: st.Use, below: ActivatedEffect | None) -> None:
        """Gives the line's cards to the costs and the targets, and counts those that are left over."""
        effect, outlook, cards = self.effect, self.outlook, self.outlook.board.cards
        paid, aimed, picked = (list(fx.find(Choice, each)) for each in (effect.costs, effect.targets, effect.body))
        paying, on = use.paying, use.chosen
        # A card that `on` names twice is first the cost.
        if paid and not paying and len(set(on)) < len(on):
            paying, on = on[:1], on[1:]
        # If a text picks cards only for its cost, `on` can name them.
        if not aimed and paid and not (picked or paying):
            paying, on = on, ()
        if on and not picked and fx.In("marked-square") in fx.parts_of(effect.body):
            outlook.names["marked-square"], on = on, ()
        elif on and not (aimed or picked):
            outlook.names[fx.THAT] = on
            if any(fx.find(fx.Ref | fx.Unknown, effect)):
                on = ()
        elif below and not effect.triggers:
            outlook.names[fx.THAT] = (below.card.id,)

        unpaid = Objection(self.rules.game.cites.condition, "its cost could not be paid")
        self._pick(paid, [cards[each] for each in paying], unpaid, paying=True)
        sleeps = (each.cards for each in fx.find(fx.ChangePosition, effect.costs) if each.position == "sleep")
        sleepers = [card for each in sleeps for card in outlook.select(each)]
        self.require(len(set(sleepers)) == len(sleepers), unpaid)
        self.require(all_true(can_be_paid(outlook, self.rules, cost) for cost in effect.costs), unpaid)

        if aimed and not set(paying).isdisjoint(on):
            # It targets what its own cost has just moved.
            outlook.names[aimed[0].name], on = on, ()
        elif aimed:
            on = self._aim(aimed, on, picks_later=bool(picked))
        for target in (cards[each] for choice in aimed for each in outlook.names.get(choice.name, ())):
            if target.id not in paying and (objection := activation.out_of_its_reach(outlook, effect, target)):
                self.objections.append(objection)

        spare = [each for each in (*on, *use.choosing) if not _has_a_use_for(outlook, effect, cards[each])]
        self.unused = len(spare) + (0 if paid else len(paying))

    def require_something_to_do(self, use: st.Use) -> None:
        """An effect cannot be activated if its first step could do nothing."""
        effect, outlook = self.effect, self.outlook
        first = next(fx.in_turn(effect.body), None)
        # A cost can bring about what the effect needs, and a mandatory effect is activated whatever it can do.
        must_work = not effect.costs and (effect.optional or effect.kind == "card")
        if must_work:
            self.require(not activation.lacks_room(outlook, first), Objection(CONDITION, "it had too few free zones"))
        if isinstance(first, fx.Destroy | fx.Move) and not fx.is_particular(first.cards):
            reaches_nothing = outlook.holds(fx.Exists(first.cards)) is False
            self.presumed |= reaches_nothing
            if effect.kind == "card" and effect.body == first and not effect.costs:
                self.require(not reaches_nothing, _NOTHING_TO_DO)
        choice = getattr(first, "cards", None)
        if isinstance(choice, Choice) and choice.how == "pick" and choice.player == "you" and not use.choosing:
            spare = len(candidates.pool(outlook, choice)) - (outlook.number(choice.least) or 0)
            self.presumed |= not use.chosen and (spare != 0 or candidates.is_open(outlook, choice))
            if must_work and not candidates.is_open(outlook, choice):
                self.require(spare >= 0, _NOTHING_TO_DO)

    def check_picks(self, use: st.Use) -> None:
        """Where there are no targets. Only a pick that comes before anything is done can be checked beforehand."""
        effect, outlook, rule = self.effect, self.outlook, self.rules.game.cites.picks
        shared = [each.amount for each in fx.find(fx.Damage, effect.body) if each.shared]
        given = sum(share for _, share in use.shares)
        all_given = len(use.shares) == len(use.chosen) > 0
        if shared and all(isinstance(n, int) and (given > n or (all_given and given < n)) for n in shared):
            self.objections.append(Objection(rule, f"it distributes {shared[0]} damage, and not {given}"))
        choices = list(fx.find(Choice, effect.body))
        first = next((each for each in fx.find(fx.Step, effect.body) if not isinstance(each, _FRAMES)), None)
        if not choices or getattr(first, "cards", None) != choices[0] or fx.is_unread(effect):
            return
        # A cost can put a card into the pile, or give the figure that the pick goes by.
        from_a_pile = not fx.PILES.keys().isdisjoint(fx.places_of(choices[0]))
        if effect.costs and (from_a_pile or any(fx.find(fx.Count | fx.Total | fx.Ref | fx.Extreme, choices[0]))):
            return
        spoken_of = {card for cards in outlook.names.values() for card in cards}
        named = [outlook.board.cards[each] for each in (*use.chosen, *use.choosing)]
        named = [card for card in named if card.id not in spoken_of or candidates.can_pick(outlook, choices[0], card)]
        # A later pick can have any card from a pile, and any at all unless it is only from piles.
        for later in map(fx.places_of, choices[1:]):
            named = [card for card in named if card.on_field and later and set(later) <= fx.PILES.keys()]
        if named and candidates.shared_out(outlook, [replace(choices[0], least=0)], named)[0] is False:
            self.objections.append(Objection(rule, candidates.why_not(outlook, choices[0], named)))
            # The line was meant for this effect, although its cards will not do.
            self.unused = 0

    def _aim(self, aimed: list[Choice], on: Sequence[str], *, picks_later: bool) -> tuple[str, ...]:
        """Takes the targets from the front of `on`, and returns the rest for the effect's later choices."""
        board = self.outlook.board
        named = [board.cards[each] for each in on]
        count = len(named)
        if picks_later:
            counts = range(count, 0, -1)
            fitting = (n for n in counts if candidates.shared_out(self.outlook, aimed, named[:n])[0] is not False)
            count = next(fitting, count)
        why = f"it could not target {wording.listing(map(board.name, on))}" if on else "it had nothing to target"
        self._pick(aimed, named[:count], Objection(TARGETS, why))
        return tuple(on[count:])

    def _pick(self, wanted: list[Choice], named: list[Card], objection: Objection, *, paying: bool = False) -> None:
        """Gives each choice its named cards, or the only cards that it could have."""
        effect, outlook = self.effect, replace(self.outlook, paying=paying)
        itself = outlook.source
        if named and itself and itself not in named and any(each.including == fx.THIS for each in wanted):
            named = [itself, *named]
        if wanted and named:
            fits, picked = candidates.shared_out(outlook, wanted, named)
            # A cost that was not understood may take cards that the rest of the cost has no use for.
            if fits is False and paying and any(fx.find(fx.Unknown, effect.costs)):
                fits = None
            self.require(fits, objection)
            outlook.names.update(picked or {wanted[0].name: tuple(card.id for card in named)})
        optional = list(fx.find(Choice, list(fx.find(fx.May, effect.costs))))
        taken = {card for each in wanted for card in outlook.names.get(each.name, ())}
        for choice in wanted:
            if choice.name in outlook.names or choice in optional or candidates.is_open(outlook, choice):
                continue
            pool = [card.id for card in candidates.pool(outlook, choice) if card.id not in taken]
            least = outlook.number(choice.least)
            if len(pool) < (least or 1) and effect.kind == "trigger" and not (effect.optional or paying):
                # A mandatory effect is activated although it has too few cards to target.
                pool, least = [], 0
            self.require(None if least is None else len(pool) >= least, objection)
            if len(pool) == least and not outlook.undecided(choice.among):
                outlook.names[choice.name] = tuple(pool)
        for step in fx.find(fx.Move, effect.costs):
            if step.name and isinstance(step.cards, Choice) and step.cards.name in outlook.names:
                outlook.names[step.name] = outlook.names[step.cards.name]


def _has_a_use_for(outlook: Outlook, effect: Effect, card: Card) -> bool:
    """Whether it could pick or act on that card as it resolves."""
    parts = [each.among for each in fx.find(Choice, effect.body)]
    parts += [getattr(each, "cards", fx.Ids(())) for part in fx.find(fx.May, effect.body) for each in fx.parts_of(part)]
    fits = (outlook.fits(part, card) is not False for part in parts if part)
    return any(fx.find(fx.Unknown, effect)) or any(fits)
