"""Protection, then mandatory substitutions, then an optional one. All are read before any card leaves."""

from collections.abc import Iterator, Mapping, Sequence

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import How, Threat
from projections.model.board import Board
from projections.model.card import Card
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.abilities import Active, forbidden, in_force, is_activated, printed_on, protections, unaffected
from projections.rules.destination import destination
from projections.rules.game import RuleSet


class Rescue:
    """What becomes of the cards that one battle or one effect would destroy."""

    def __init__(self, board: Board, rules: RuleSet, chosen: Sequence[ev.Chosen], life: Sequence[int]) -> None:
        self.board, self.rules, self.cites, self.chosen = board, rules, rules.game.cites, chosen
        # Life once this battle's damage is taken: a price is paid after that.
        self.life = list(life)
        self.destroyed: dict[str, CardVerdict] = {}
        # Cards destroyed in another's place, and cards moved as a price.
        self.substitutes: dict[str, CardVerdict] = {}
        self.paid: dict[str, How] = {}
        self.payments: list[ev.LifeChanged | ev.CountersChanged] = []
        self.uses: list[ev.AbilityUsed] = []
        # Saved card to its rule and reasons.
        self.saved: dict[str, tuple[str, tuple[Reason, ...]]] = {}
        self.refused: list[tuple[str, str]] = []
        # Saved by a protection that has no limit, and so never in danger.
        self.safe: set[str] = set()
        # What was paid, by source and ability, for the substitutions that save all their cards at one price.
        self._paid_for_all: dict[tuple[str, int], str] = {}

    def attempt(self, doomed: Mapping[str, CardVerdict], threat: Threat, figures: Mapping[str, int] = {}) -> "Rescue":
        """`figures` gives what each battling monster battles with."""
        self.destroyed = {
            card: verdict for card, verdict in doomed.items() if not self._protected(card, verdict, threat, figures)
        }
        batch, board = dict(self.destroyed), self.board
        order = list(batch.items())
        # The turn player's cards come first, and a card that was chosen before those that its price also saves.
        chosen = {each.saves for each in self.chosen}
        order.sort(key=lambda each: (board.cards[each[0]].controller != board.turn_player, each[0] not in chosen))
        for optional in (False, True):
            for card, verdict in order:
                if card in self.destroyed and self._substituted(card, verdict, threat, optional, batch):
                    del self.destroyed[card]
        # A substitute can be saved again, but only by a mandatory substitution.
        for card, verdict in list(self.substitutes.items()):
            if self._substituted(card, verdict, "effect", False, batch):
                del self.substitutes[card]
        return self

    def _protected(self, card_id: str, verdict: CardVerdict, threat: Threat, figures: Mapping[str, int]) -> bool:
        board = self.board
        card, source = board.cards[card_id], board.cards[verdict.sources[0]] if verdict.sources else None
        activated = is_activated(board, source)
        if threat == "effect" and source and (immune := unaffected(board, card, source, activated=activated)):
            self.safe.add(card_id)
            why = immune.reason(f"{immune.whose(card)} made it unaffected by that effect")
        elif shields := protections(board, card, threat, source, figures.get(source.id) if source else None):
            if any(shield.ability.uses is None for shield in shields):
                self.safe.add(card_id)
            # Several once-only shields are all spent by one attempt.
            self.uses += [shield.use(card_id) for shield in shields]
            why = shields[0].reason(f"{shields[0].whose(card)} protected it from destruction by {threat}")
        else:
            return False
        self.saved[card_id] = (self.cites.protection, (*verdict.reasons, why))
        return True

    def _saves(self) -> Iterator[Active[fx.Save]]:
        yield from in_force(self.board, fx.Save)
        for card in (self.board.cards[each] for each in self.board.stand_ins):
            # Such as "banish this card from your Graveyard instead".
            for each in printed_on(self.board, card, fx.Save) if not card.on_field else ():
                price = each.ability.substitute
                if (
                    price
                    and fx.THIS in fx.terms(price)
                    and any(fx.find(fx.In, price))
                    and each.outlook.fits(price, card)
                ):
                    yield each

    def _substituted(
        self, card_id: str, verdict: CardVerdict, threat: Threat, optional: bool, batch: Mapping[str, CardVerdict]
    ) -> bool:
        card = self.board.cards[card_id]
        choice = next((each for each in self.chosen if each.saves == card_id), None)
        reasons, refusal = [], "no optional substitution covers it"
        for each in self._saves():
            save = each.ability
            if save.optional != optional or threat not in save.threats or not each.covers(save.cards, card):
                continue
            sources = (self.board.cards[source] for source in verdict.sources)
            if save.against and not any(each.outlook.fits(save.against, source) for source in sources):
                continue
            if earlier := self._paid_for_all.get((each.source.id, each.index)):
                reasons.append(each.reason(f"{each.whose(card)} saved it too: {earlier}", self.board.number))
                if optional:
                    break
                continue
            if optional and choice is None:
                continue
            if not each.has_uses(save.uses, None):
                refusal = "the substitution has no use left this turn"
                continue
            paid, text = self._pay(each, card, choice.cards if choice else (), batch)
            if not paid:
                refusal = text
                continue
            if save.for_all:
                self._paid_for_all[each.source.id, each.index] = text
            self.uses.append(each.use(None if save.uses else card_id))
            reasons.append(each.reason(f"{each.whose(card)} saved it: {text}", self.board.number))
            if optional:
                break
        if reasons:
            self.saved[card_id] = (self.cites.substitution, (*verdict.reasons, *reasons))
        elif optional and choice:
            self.refused.append((card_id, refusal))
        return bool(reasons)

    def _pay(
        self, each: Active[fx.Save], saved: Card, picks: Sequence[str], batch: Mapping[str, CardVerdict]
    ) -> tuple[bool, str]:
        """Pays the price if it can be paid, and says what was paid or why it could not be."""
        board, save, player = self.board, each.ability, each.outlook.player
        if save.price == "pay":
            if self.life[player] < save.life:
                return False, f"{board.player(player)} has {self.life[player]} life, and the price is {save.life}"
            self.life[player] -= save.life
            self.payments.append(ev.LifeChanged(player, -save.life, "cost"))
            return True, f"{board.player(player)} paid {save.life} life instead"
        if save.price == "counter":
            return self._remove_counters(each)
        cards = each.outlook.select(save.substitute) if save.substitute else board.materials(each.source.id)
        if self.rules.game.has_chains and each.source not in cards:
            # A choice can name the card whose ability it uses, which is then no price.
            picks = [pick for pick in picks if pick != each.source.id]
        if not save.optional and not any(card.id in picks for card in cards):
            # The choice was for an optional substitution, and does not hold a mandatory one up.
            picks = ()
        refusal = "it cannot be its own substitute" if saved.id in picks else "there is no card to give in its place"
        for card in (card for card in cards if card is not saved and (not picks or card.id in picks)):
            if why := self._cannot_pay_with(each, card, batch):
                refusal = f"{board.name(card.id)} {why}"
            else:
                self.destroyed.pop(card.id, None)
                return True, self._give(each, card, save.price, saved)
        return False, refusal

    def _remove_counters(self, each: Active[fx.Save]) -> tuple[bool, str]:
        left = {paid.card: paid.total for paid in self.payments if isinstance(paid, ev.CountersChanged)}
        for card in each.outlook.select(each.ability.substitute or fx.THIS):
            if (total := left.get(card.id, card.counters) - each.ability.life) >= 0:
                self.payments.append(ev.CountersChanged(card.id, total))
                return True, f"counters were removed from {self.board.name(card.id)} instead"
        return False, "there are too few counters"

    def _cannot_pay_with(self, each: Active[fx.Save], card: Card, batch: Mapping[str, CardVerdict]) -> str | None:
        board, price = self.board, each.ability.price
        if card.marked or (each.ability.optional and card.id in batch):
            return "is itself being destroyed"
        if price == "destroy" and protections(board, card, "effect", each.source):
            return "cannot be destroyed"
        if card.on_field and unaffected(board, card, each.source):
            return "is unaffected by that card"
        if ban := forbidden(board, card, price, each.outlook.player):
            return f"cannot be {'banished' if price == 'banish' else 'Tributed'}, because of {ban.whose(card)}"
        pile = self.rules.game.discard_pile
        if price == "send" and destination(board, self.rules, card, pile).to != pile:
            return "would be taken elsewhere"
        in_danger = card.id in self.saved and card.id not in self.safe
        if in_danger or (card is not each.source and card.id in (*self.paid, *self.substitutes)):
            return "has its own part in this already"
        return None

    def _give(self, each: Active[fx.Save], card: Card, price: How, saved: Card) -> str:
        board = self.board
        if price != "destroy":
            self.paid[card.id] = price
            return f"{board.name(card.id)} was given up instead"
        why = Reason(board.number, f"it was destroyed in place of {board.name(saved.id)}")
        self.substitutes[card.id] = CardVerdict(
            "effect", self.cites.substitute, (why,), (each.source.id,), each.outlook.player
        )
        return f"{board.name(card.id)} was destroyed instead"
