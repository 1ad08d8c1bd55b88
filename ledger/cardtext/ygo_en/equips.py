"""The steps that equip a card to a monster."""

from ledger.cardtext.ygo_en.choices import Addition, added
from ledger.cardtext.ygo_en.english import phrases, reads, rule
from ledger.cardtext.ygo_en.figures import Change
from ledger.cardtext.ygo_en.moves import whose
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.events.effects import (
    EQUIPPED,
    THIS,
    AnyAbility,
    AnyStep,
    Boost,
    Effect,
    Equip,
    Grant,
    Lends,
    Selector,
    Sequence,
    terms,
)

phrases("as-equip", "as a equip (spell|card) [card]", "{ max 1 }")


@reads("step", "equip <object> <late-detail>* to <one-object> [<exception>] [<as-equip>]")
def _equip(
    cards: Selector, more: tuple[Addition, ...], monster: Selector, but: Selector | None, _: bool | None
) -> AnyStep | None:
    equips = added(cards, *more, *([{"among": but}] if but else []))
    return Equip(whose(equips), monster, by_its_effect=True) if equips else None


@reads(
    "step", "equip <object> <late-detail>* to <one-object> <as-equip> that give (it|that card|that monster) <change>"
)
def _equip_that_gives(
    cards: Selector, more: tuple[Addition, ...], monster: Selector, _: bool, change: Change
) -> AnyStep | None:
    return _equip_with(cards, more, monster, *(Boost(EQUIPPED, stat, change[1]) for stat in change[0]))


@reads("step", "equip <object> <late-detail>* to <one-object> <as-equip> with <listed>")
def _equip_with_bullets(cards: Selector, more: tuple[Addition, ...], monster: Selector, *_: bool) -> AnyStep | None:
    return _equip_with(cards, more, monster)


def _equip_with(cards: Selector, more: tuple[Addition, ...], monster: Selector, *said: AnyAbility) -> AnyStep | None:
    """The Equip Card has these abilities. With none, the reader gives it the bullets that follow."""
    equip, effects = (
        _equip(cards, more, monster, None, None),
        (Effect(kind="continuous", abilities=said),) if said else (),
    )
    return equip and Sequence((equip, Grant(Lends(THIS if THIS in terms(cards) else IT, effects), "stay")), "if-done")


rule(
    "step",
    "equip <one-object> with <object> <late-detail>*",
    lambda monster, cards, more: _equip(cards, more, monster, None, None),
)
