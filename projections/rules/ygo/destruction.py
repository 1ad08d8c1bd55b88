"""What counts as a destruction, and which cards an effect can destroy."""

from collections.abc import Collection

from msgspec.structs import replace

from ledger.events import effects as fx
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import Basis, CardVerdict, Objection, Reason
from projections.rules.abilities import Active

DESTROY_PAGE = "Yugipedia, https://yugipedia.com/wiki/Destroy"

CHAPTER = Chapter(DESTROY_PAGE)
NOT_DESTROYED = CHAPTER.rule(
    "ygo-not-destroyed",
    "Sent is not destroyed",
    "Only a battle, an effect that says to destroy, or a game mechanic destroys a card. A card that is Tributed, "
    "discarded, banished, sent to the Graveyard or used as material is not destroyed.",
)
DESTINATION = CHAPTER.rule(
    "ygo-destination",
    "Where a destroyed card goes",
    "A destroyed card goes to its owner's Graveyard, unless an effect takes it elsewhere. It is destroyed all the "
    "same. A card that banishes whatever is sent to the Graveyard stops applying as it leaves, so it does not "
    "banish itself or the cards destroyed with it.",
    f"{DESTROY_PAGE}, and Edison rulings, https://edisonformat.net/card?name=Banisher%20of%20the%20Radiance",
)


def stops_applying(redirect: Active[fx.Redirect], card: Card, leaving: Collection[str]) -> bool:
    """A continuous effect on cards at large stops as the cards that it needs leave. A grant outlives its source."""
    at_large = redirect.ability.when in ("always", "leaving") and not fx.is_particular(redirect.ability.cards)
    needs = (
        [each.id for each in redirect.outlook.select(part.cards)]
        for part in fx.find(fx.Exists, redirect.ability.condition)
    )
    goes = any(cards and set(cards) <= {card.id, *leaving} for cards in ([redirect.source.id], *needs))
    return at_large and redirect.index >= 0 and goes


BY_EFFECT = CHAPTER.rule(
    "ygo-effect",
    "Destroyed by card effect",
    "An effect destroys a card only if it says so. The card whose effect it is gets the credit, and the player "
    "who controls the effect is responsible.",
)


def by_effect(source: str, player: int, *reasons: Reason, basis: Basis = "derived") -> CardVerdict:
    return CardVerdict("effect", BY_EFFECT, reasons, (source,), player, basis)


OUT_OF_REACH = CHAPTER.rule(
    "ygo-where",
    "Where a card can be destroyed",
    "An effect can destroy a card on the field, in the hand or in the Extra Deck. A card in the Graveyard and a "
    "banished card cannot be destroyed.",
)
MAIN_DECK = CHAPTER.rule(
    "ygo-main-deck",
    "In the Main Deck",
    "A card in the Main Deck can be destroyed only by a card that expressly reaches there.",
)


_WHY_NOT = {
    "graveyard": "a card in the Graveyard cannot be destroyed",
    "banished": "a banished card cannot be destroyed",
    "material": "an Xyz material is not a card on the field",
    "gone": "it had ceased to exist",
}


def out_of_reach(card: Card, *, reaches_the_deck: bool) -> Objection | None:
    if card.zone == "deck" and not reaches_the_deck:
        return Objection(MAIN_DECK, "only a card that says so destroys in the Main Deck (write from=deck if it does)")
    return Objection(OUT_OF_REACH, _WHY_NOT[card.zone]) if card.zone in _WHY_NOT else None


NEGATED = CHAPTER.rule(
    "ygo-negated",
    "A negated Summon or activation",
    "An effect can negate a Summon, or the activation of a Spell or Trap Card, and destroy that card. It is then "
    "destroyed by the effect, but not on the field. After a negated Flip Summon the monster is still on the "
    "field.",
)


def after_negation(card: Card, by_effect: CardVerdict) -> CardVerdict:
    negated = Reason(card.arrived, "its Summon or activation was negated, so it was in no zone")
    resolved, *rest = by_effect.reasons
    return replace(by_effect, rule=NEGATED, reasons=(resolved, negated, *rest))
