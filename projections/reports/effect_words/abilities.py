"""What is so for as long as it applies."""

from collections.abc import Iterable

from ledger.events import effects as fx
from ledger.events.words import Threat
from projections.reports.effect_words import terms
from projections.reports.effect_words.amounts import is_a_loss, negated, so_many
from projections.reports.effect_words.selectors import every, phrase, several, some
from projections.reports.effect_words.terms import listed, spaced
from projections.reports.effect_words.triggers import occasion
from projections.reports.effect_words.voice import Voice, not_understood, tells

_FORBIDDEN = {
    "banish": "banish {}",
    "tribute": "Tribute {}",
    "target": "target {}",
    "activate": "activate {}",
    "respond-to": "respond to the activation of {}",
    "special-summon": "Special Summon {}",
    "attack-with": "attack with {}",
    "attack": "attack {}",
    "reboot": "Reboot {}",
}
_REDIRECTED = {
    "always": "would go to {0.discard_pile}",
    "destroyed": "is destroyed",
    "battle": "is destroyed by battle",
    "effect": "is destroyed by card effect",
    "leaving": "would leave {0.field}",
}
_PRICES = {"tribute": "Tribute", "send": "send to {0.discard_pile}"}
_CHANGES = {
    "reflect": "is taken by the other player instead",
    "as-effect": "is treated as effect damage",
    "gain": "is gained as LP instead",
    "halve": "is halved",
    "share": "is taken by both players",
}
# It goes without saying for a monster's effect.
_AS_A_MONSTER = fx.Exists(fx.both(fx.THIS, fx.MONSTER))


def applying(say: Voice, ability: fx.AnyAbility) -> str:
    parts = ability.condition.parts if isinstance(ability.condition, fx.Every) else (ability.condition,)
    condition = fx.every(*(each for each in parts if each != _AS_A_MONSTER))
    return f"while {say(condition)}, {say(ability)}" if condition else say(ability)


def _each(say: Voice, cards: fx.Selector) -> str:
    return phrase(say, cards, "each")


def _by(threats: Iterable[Threat]) -> str:
    return "by " + listed(("card effect" if each == "effect" else each for each in threats), "or")


def _per_turn(uses: int | None, note: str = "") -> str:
    return f"({terms.times(uses)} per turn{note})" if uses else ""


@tells(fx.Boost)
def _boost(say: Voice, boost: fx.Boost) -> str:
    cards, gauge = _each(say, boost.cards), terms.gauge(boost.stat, original=boost.mode == "original")
    if boost.mode != "add":
        return f"the {gauge} of {cards} becomes {say(boost.amount)}"
    verb, amount = ("loses", negated(boost.amount)) if is_a_loss(boost.amount) else ("gains", boost.amount)
    return spaced(cards, verb, so_many(say, amount, gauge), f"times {say(boost.times)}" * (boost.times != 1))


@tells(fx.Protect)
def _protect(say: Voice, protect: fx.Protect) -> str:
    only = listed(["are activated"] * protect.activated + ["do not target it"] * protect.non_targeting)
    return spaced(
        every(say, protect.cards),
        f"cannot be destroyed {_by(protect.threats)}",
        protect.against and f", against {several(say, protect.against)}",
        only and f", counting only effects that {only}",
        _per_turn(protect.uses, " for all of them together" * protect.shared),
    )


@tells(fx.Redirect)
def _redirect(say: Voice, redirect: fx.Redirect) -> str:
    return spaced(
        f"if {some(say, redirect.cards)} {_REDIRECTED[redirect.when].format(say.game)}",
        redirect.by and f"because of {some(say, redirect.by)}",
        ", it can be" if redirect.optional else ", it is",
        "banished" if redirect.to == "banished" else f"put in the {say.place(redirect.to)}",
        redirect.position and f"({terms.POSITIONS[redirect.position]})",
        "instead",
    )


@tells(fx.Save)
def _save(say: Voice, save: fx.Save) -> str:
    paid = (
        some(say, save.substitute, "from") if save.substitute else "1 material" if save.price == "detach" else "a card"
    )
    return spaced(
        f"if {some(say, save.cards)} would be destroyed {_by(save.threats)}",
        save.against and f"because of {some(say, save.against)}",
        f", you {'can' if save.optional else 'must'} {_PRICES.get(save.price, save.price).format(say.game)}",
        f"{save.life} {say.game.life}" if save.price == "pay" else paid,
        "instead",
        ", once for all such cards" * save.for_all,
        _per_turn(save.uses),
    )


@tells(fx.DamageChange)
def _damage_change(say: Voice, change: fx.DamageChange) -> str:
    taker = some(say, change.cards) if change.cards else say.player(change.player, "either player")
    if change.change == "hurt":
        return f"LP that {taker} would gain become effect damage instead"
    least, most = change.least, change.most
    multiplied = {0: "becomes 0", 2: "is doubled"}.get(change.times, f"is multiplied by {change.times}")
    return spaced(
        f"{listed(change.threats, 'or')} damage",
        f"of {least} or more" * (least is not None),
        f"of {most} or less" * (most is not None),
        f"to {taker}",
        change.involving and f"from a battle involving {some(say, change.involving)}",
        change.dealer and f"dealt by {some(say, change.dealer)}",
        f"becomes {change.amount}" if change.change == "fix" else _CHANGES.get(change.change or "", multiplied),
        _per_turn(change.uses),
    )


@tells(fx.Unaffected)
def _unaffected(say: Voice, ability: fx.Unaffected) -> str:
    effects = "activated effects" if ability.activated else "effects"
    return f"{_each(say, ability.cards)} is unaffected by the {effects} of {every(say, ability.by)}"


@tells(fx.Negates)
def _negates(say: Voice, negates: fx.Negates) -> str:
    if negates.links:
        whose = negates.cards not in (fx.ANY, fx.ANYWHERE) and f"if it belongs to {some(say, negates.cards)}"
        return spaced(
            f"when {'; or '.join(map(say, negates.links))}, that effect is negated as it resolves",
            whose,
            ", and its card is destroyed" * negates.destroys,
        )
    return spaced(
        f"the {'activated ' * negates.activated}effects of {every(say, negates.cards)} are negated",
        "(also of cards that come later)" * negates.ongoing,
        negates.beaten_by and f"if destroyed by battle with {some(say, negates.beaten_by)}",
        ", in the Graveyard too" * negates.into_graveyard,
    )


@tells(fx.Forbid)
def _forbid(say: Voice, forbid: fx.Forbid) -> str:
    return spaced(
        "neither player can" if forbid.player == "both" else f"{say.player(forbid.player)} cannot",
        (f"{say.word(forbid.what)} {{}}" if forbid.what in say.game.words else _FORBIDDEN[forbid.what]).format(
            _only(say, forbid.cards, None if forbid.by else forbid.only)
        ),
        forbid.by and f"with {_only(say, forbid.by, forbid.only)}",
    )


def _only(say: Voice, cards: fx.Selector, only: str | None) -> str:
    return spaced("the effects of" * (only == "effect"), several(say, cards), "(as a card)" * (only == "card"))


@tells(fx.Toll)
def _toll(say: Voice, toll: fx.Toll) -> str:
    return f"{say.player(toll.player)} must pay {toll.life} LP to activate {some(say, toll.cards)}, or its effect"


@tells(fx.PlayableFromHand)
def _playable(say: Voice, playable: fx.PlayableFromHand) -> str:
    early = "in the turn in which it was Set" if playable.as_soon_as_set else "from your hand"
    return f"you can activate {some(say, playable.cards)} {early}"


@tells(fx.KnownAs)
def _known_as(say: Voice, known: fx.KnownAs) -> str:
    what = {"name": 'is named "{}"', "archetype": 'is a "{}" card', "outside": 'is not a "{}" card'}[known.what]
    places = listed((f"{'on' if each == 'field' else 'in'} the {say.place(each)}" for each in known.zones), "or")
    return spaced("this card", what.format(known.name), places and f"while {places}")


@tells(fx.OnlyOne)
def _only_one(say: Voice, only: fx.OnlyOne) -> str:
    cards = phrase(say, only.cards, "1") if only.cards else "1 card of this name"
    return f"there can be only {cards} on {'the' if only.both_fields else 'your'} field"


@tells(fx.CountsAs)
def _counts_as(say: Voice, counts: fx.CountsAs) -> str:
    if counts.replaces == "effect":
        return f"{_each(say, counts.cards)} is a {terms.tag(counts.tag)} Monster, and not an Effect Monster"
    if counts.replaces:
        trait = say.word(terms.TRAITS[counts.replaces])
        return f"the {trait} of {_each(say, counts.cards)} becomes {terms.tag(counts.tag)}"
    return f"{_each(say, counts.cards)} is also {terms.tag(counts.tag)}"


@tells(fx.UnknownAbility)
def _unknown(say: Voice, ability: fx.UnknownAbility) -> str:
    after = f", after {occasion(say, ability.after)}" if ability.after else ""
    return not_understood(ability.words, say.changed(ability.bears_on), reach(say, ability.cards) + after)


def reach(say: Voice, cards: fx.Selector | None) -> str:
    return (
        "" if cards is None or cards == fx.ANY or isinstance(cards, fx.UnknownCards) else f", for {several(say, cards)}"
    )


tells(fx.DamageBonus)(lambda say, bonus: f"{_each(say, bonus.dealer)} deals {bonus.amount:+} damage")
tells(fx.Pierce)(lambda say, each: f"{_each(say, each.cards)} inflicts {'double ' * each.doubled}piercing damage")
tells(fx.AttackWithDef)(lambda say, each: "this card can attack in Defense Position, with its DEF")
tells(fx.EquipOnly)(lambda say, only: f"this card can be equipped only to {some(say, only.cards)}")
tells(fx.Range)(lambda say, far: f"this card can attack up to {far.squares} squares away")
tells(fx.SelfDestruct)(lambda say, each: "this card is destroyed")
tells(fx.ChargeLimit)(
    lambda say, limit: f"{say.whose('opponent' if limit.enemy else 'you')} Charge limit changes by {limit.amount:+}"
)
