"""Which abilities are in force, and the figures and damage that follow from them."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec.structs import astuple, replace

from ledger import events as ev
from ledger import limits
from ledger.events import effects as fx
from ledger.events.words import STATS, Threat
from projections.model import quotes
from projections.model.board import Board
from projections.model.card import Card
from projections.model.verdicts import Reason
from projections.rules.outlook import Outlook, within
from projections.rules.unread import is_in

A = TypeVar("A", bound=fx.Ability)


class Active(Struct, Generic[A], frozen=True):
    """An ability in force: printed on a face-up card, or given by an effect."""

    ability: A
    source: Card
    outlook: Outlook
    # As in AbilityUsed.
    index: int
    # The event since which it has applied.
    since: int
    only: set[str] | None = None
    # Whether it applies only while its card does, and whether it took hold of its cards as it was given.
    needs_its_card: bool = True
    took_hold: bool = False

    def reaches(self, cards: fx.Selector, card: Card) -> bool:
        return card.id in self.only if self.only is not None else bool(self.outlook.includes(cards, card))

    def covers(self, cards: fx.Selector, card: Card) -> bool:
        """Whether the ability applies to this card. An unaffected card gets neither its help nor its harm."""
        return self.reaches(cards, card) and (self.took_hold or not unaffected(self.outlook.board, card, self.source))

    def whose(self, card: Card) -> str:
        return "its own ability" if self.source is card else self.outlook.board.name(self.source.id, shown=True)

    def reason(self, text: str, event: int | None = None) -> Reason:
        """A reason that quotes the sentence that this ability was read from."""
        return Reason(event or self.since, text, quotes.of_ability(self.outlook.board, self.source, self.index))

    def has_uses(self, uses: int | None, card: str | None) -> bool:
        return uses is None or self.outlook.board.used.get(astuple(self.use(card)), 0) < uses

    def use(self, card: str | None) -> ev.AbilityUsed:
        return ev.AbilityUsed(None if getattr(self.ability, "shared", False) else card, self.source.id, self.index)


def printed_on(board: Board, card: Card, kind: type[A]) -> Iterator[Active[A]]:
    for index, ability in enumerate(card.abilities):
        if isinstance(ability, kind) and fx.is_applied(ability):
            outlook = Outlook(board, card, card.controller)
            if outlook.holds(ability.condition):
                yield Active(ability, card, outlook, index, card.face_up_since)


def in_force(board: Board, kind: type[A]) -> Iterator[Active[A]]:
    for card in board.field.values():
        if card.abilities and card.in_force and card.id not in board.far_reaching:
            yield from printed_on(board, card, kind)
    for card in map(board.cards.__getitem__, board.far_reaching):
        here = [each for effect in card.effects if is_in(card, effect.places) for each in effect.abilities]
        yield from (each for each in printed_on(board, card, kind) if each.ability in here and not card.negated)
    if board.granted:
        yield from (each for each in given(board, kind) if each.source.in_force or not each.needs_its_card)


def given(board: Board, kind: type[A]) -> Iterator[Active[A]]:
    for index, granted in enumerate(board.granted):
        if isinstance(ability := granted.grant.ability, kind) and not granted.over and fx.is_applied(ability):
            source = board.cards[granted.grant.source]
            outlook = Outlook(board, source, granted.player)
            if outlook.holds(ability.condition):
                kept_up, held = granted.grant.lasts == "source", granted.grant.took_hold
                yield Active(ability, source, outlook, -1 - index, granted.event, granted.cards, kept_up, held)


def is_activated(board: Board, source: Card | None) -> bool:
    """Whether what this card does now is an activated effect."""
    return bool(source and board.effect and board.effect.card == source.id and not board.effect.lingering)


def forbidden(
    board: Board,
    card: Card,
    what: str,
    player: int | None,
    source: Card | None = None,
    only: Collection[str] = (),
    besides: Iterable[Active[fx.Forbid]] = (),
) -> Active[fx.Forbid] | None:
    """What keeps that player from doing this to the card, by the effect of `source`. None is no one in particular."""
    for each in (*in_force(board, fx.Forbid), *besides):
        forbid = each.ability
        bound = forbid.player == "both" or player in each.outlook.seats(forbid.player)
        by_it = forbid.by is None or (source is not None and each.outlook.fits(forbid.by, source))
        if (
            forbid.what == what
            and forbid.only in (None, *only)
            and bound
            and by_it
            and each.reaches(forbid.cards, card)
        ):
            return each
    return None


def unaffected(board: Board, card: Card, source: Card, *, activated: bool = False) -> Active[fx.Unaffected] | None:
    for each in in_force(board, fx.Unaffected) if card is not source else ():
        if each.ability.activated and not activated:
            continue
        if each.reaches(each.ability.cards, card) and each.outlook.fits(each.ability.by, source):
            return each
    return None


def protections(
    board: Board, card: Card, threat: Threat, source: Card | None, atk: int | None = None
) -> list[Active[fx.Protect]]:
    def applies(each: Active[fx.Protect]) -> bool:
        protect = each.ability
        if threat not in protect.threats or (protect.non_targeting and card.id in board.targets):
            return False
        if protect.activated and threat == "effect" and not is_activated(board, source):
            return False
        if protect.against and not (source and replace(each.outlook, atk=atk).fits(protect.against, source)):
            return False
        return each.covers(protect.cards, card) and each.has_uses(protect.uses, card.id)

    return [each for each in in_force(board, fx.Protect) if applies(each)]


def as_called_for(modifier: ev.ModifierStarted) -> ev.ModifierStarted:
    """A standing modifier without the number and the result that it got as it started."""
    return replace(modifier, modifier=0, result=0, ability=modifier.ability or 0)


def standing_modifiers(board: Board) -> Counter[ev.ModifierStarted]:
    """Those that the standing abilities call for. A bonus "per" something is one modifier for each."""
    wanted = Counter[ev.ModifierStarted]()
    for each in in_force(board, fx.Boost):
        boost = each.ability
        if boost.stat not in STATS or not (times := each.outlook.number(boost.times)):
            continue
        for card in board.field.values():
            reached = card.can_battle and not card.face_down and card.printed_figure(boost.stat) is not None
            if reached and each.covers(boost.cards, card):
                amount = each.outlook.about(card).number(boost.amount)
                if amount is not None and (amount or isinstance(boost.amount, int) or boost.mode != "add"):
                    modifier = ev.ModifierStarted(card.id, 0, boost.stat, amount, 0, boost.mode, each.source.id)
                    wanted[replace(modifier, lasts="standing", ability=each.index)] = times
    return wanted


def waits_for_the_damage_step(board: Board) -> bool:
    """Whether some ability applies only then, so that figures must be looked at again before damage is calculated."""
    # Face-down cards do not count: writing a step for one would reveal it.
    printed = (card.abilities for card in board.field.values() if not card.face_down)
    abilities = [*printed, *(each.grant for each in board.granted)]
    return any(each.time in ("damage-step", "damage-calculation") for each in fx.find(fx.During, abilities))


class Hit(Struct, frozen=True):
    """Damage to a card or else a player, as `dealt` and as taken."""

    card: str | None
    player: int | None
    dealt: int
    amount: int
    shields: tuple[ev.AbilityUsed, ...] = ()
    # Life that the player gains in its place, and whether an effect had dealt it to the other player.
    gain: int = 0
    reflected: bool = False


def hit(board: Board, card: Card | None, player: int | None, dealt: int, source: Card | None, threat: Threat) -> Hit:
    """Bonuses apply to each recipient's share, and before any threshold. No damage gets no bonus."""
    target, amount, shields = card.id if card else None, max(dealt, 0), []
    if amount and card and source:
        bonuses = in_force(board, fx.DamageBonus)
        amount += sum(b.ability.amount for b in bonuses if b.outlook.fits(b.ability.dealer, source))
    for each in in_force(board, fx.DamageChange):
        shield = each.ability
        if shield.cards is None:
            reached = card is None and player in each.outlook.seats(shield.player)
        else:
            reached = card is not None and each.covers(shield.cards, card)
        applies = amount > 0 and threat in shield.threats and within(amount, shield.least, shield.most)
        applies &= not shield.dealer or bool(source and each.outlook.fits(shield.dealer, source))
        if reached and applies and each.has_uses(shield.uses, target):
            amount *= shield.times
            shields.append(each.use(target))
    return Hit(target, player, dealt, min(max(amount, 0), limits.FIGURE), tuple(shields))
