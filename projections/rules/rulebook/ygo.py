"""The rules of Yu-Gi-Oh!. Its sources number nothing, so the ids are ours."""

_DESTROY = "Yugipedia, https://yugipedia.com/wiki/Destroy"
_CALCULATION = "Yugipedia, https://yugipedia.com/wiki/Damage_Calculation"
_OCG = "A digest of OCG rulings, https://github.com/lucays/OCG-Rule-documentation"
_COST = "The maintainers of ygopro, https://github.com/Fluorohydride/ygopro/issues/1750"
_LOOP = "Yugipedia, https://yugipedia.com/wiki/Destroy and https://yugipedia.com/wiki/Infinite_Loop"
_BANISHER = "Edison rulings, https://edisonformat.net/card?name=Banisher%20of%20the%20Radiance"
_RETURN = (
    "Edison rulings, https://github.com/vivaria/edisonrul.ing, and a digest of OCG rulings, "
    "https://github.com/lucays/OCG-Rule-documentation"
)

# Id to title, source and text.
TEXTS = {
    "ygo-not-destroyed": (
        "Sent is not destroyed",
        _DESTROY,
        "Only a battle, an effect that says to destroy, or a game mechanic destroys a card. A card that is Tributed, "
        "discarded, banished, sent to the Graveyard or used as material is not destroyed.",
    ),
    "ygo-destination": (
        "Where a destroyed card goes",
        f"{_DESTROY}, and {_BANISHER}",
        "A destroyed card goes to its owner's Graveyard, unless an effect takes it elsewhere. It is destroyed all the "
        "same. A card that banishes whatever is sent to the Graveyard stops applying as it leaves, so it does not "
        "banish itself or the cards destroyed with it.",
    ),
    "ygo-effect": (
        "Destroyed by card effect",
        _DESTROY,
        "An effect destroys a card only if it says so. The card whose effect it is gets the credit, and the player "
        "who controls the effect is responsible.",
    ),
    "ygo-where": (
        "Where a card can be destroyed",
        _DESTROY,
        "An effect can destroy a card on the field, in the hand or in the Extra Deck. A card in the Graveyard and a "
        "banished card cannot be destroyed.",
    ),
    "ygo-main-deck": (
        "In the Main Deck",
        _DESTROY,
        "A card in the Main Deck can be destroyed only by a card that expressly reaches there.",
    ),
    "ygo-negated": (
        "A negated Summon or activation",
        _DESTROY,
        "An effect can negate a Summon, or the activation of a Spell or Trap Card, and destroy that card. It is then "
        "destroyed by the effect, but not on the field. After a negated Flip Summon the monster is still on the "
        "field.",
    ),
    "ygo-battle": (
        "The lower ATK loses",
        _DESTROY,
        "When two Attack Position monsters battle, the one with the lower ATK at damage calculation is destroyed by "
        "battle.",
    ),
    "ygo-battle-tie": (
        "Equal ATK",
        _DESTROY,
        "Two Attack Position monsters with the same ATK, above 0, destroy each other by battle.",
    ),
    "ygo-battle-zero": (
        "0 ATK against 0 ATK",
        _CALCULATION,
        "Two Attack Position monsters with 0 ATK destroy neither. In the TCG of 2010 (ygo-2010, or zero-battle=both) "
        "both were destroyed.",
    ),
    "ygo-battle-defense": (
        "Attacking a Defense Position monster",
        _DESTROY,
        "A Defense Position monster is destroyed by battle only if its DEF is lower than the attacker's ATK. The "
        "attacker is never destroyed by that battle.",
    ),
    "ygo-battle-damage": (
        "Battle damage",
        _CALCULATION,
        "The controller of the weaker Attack Position monster takes the difference. So does a player who attacks into "
        "a higher DEF. Beating a Defense Position monster deals damage only with piercing. A direct attack deals the "
        "whole ATK.",
    ),
    "ygo-effect-damage": (
        "Effect damage",
        _CALCULATION,
        "An effect deals the damage that it states, unless another effect changes or prevents it. Only players take "
        "damage; monsters do not.",
    ),
    "ygo-marked": (
        "A battle's loser leaves at the end of the Damage Step",
        _OCG,
        "Damage calculation decides the loser, but it stays until the end of the Damage Step. If an effect moves it "
        "before then, it is not destroyed by battle. While it waits, it has no continuous effects, and cannot be "
        "returned to the hand or given as a substitute.",
    ),
    "ygo-effect-in-battle": (
        "An effect during a battle",
        _DESTROY,
        "A battling monster that an effect destroys is destroyed by that effect, not by battle, even in the Damage "
        "Step.",
    ),
    "ygo-protection": (
        "Cannot be destroyed",
        _OCG,
        "Protection holds against the cause that it names, and never against a game mechanic. It is read before any "
        "card leaves, and one attempt spends every once-only protection. Battle damage is still taken. A monster that "
        "is unaffected by a card is not protected by that card either.",
    ),
    "ygo-substitution": (
        "Something else instead",
        _OCG,
        "Protection is read first, then every mandatory substitution, then one optional one. The saved card is not "
        "destroyed. A card destroyed in its place is destroyed by the substitution's effect. An optional substitute "
        "cannot be indestructible, or a card that is itself being destroyed.",
    ),
    "ygo-pendulum": (
        "Pendulum cards",
        _OCG,
        "A Pendulum card that would go from the field to the Graveyard goes face-up to the Extra Deck. An effect that "
        "banishes it instead comes first.",
    ),
    "ygo-token": (
        "Tokens",
        _OCG,
        "A token can be destroyed. It ceases to exist when it leaves the field, so it is never sent to the Graveyard.",
    ),
    "ygo-cost": (
        "Destroyed as a cost",
        _COST,
        "A card that is destroyed to pay a cost is destroyed neither by battle nor by an effect, and no player is "
        "responsible.",
    ),
    "ygo-trigger": (
        "Triggers on destruction",
        _OCG,
        "An effect that waits for a card to be destroyed in a certain way, by a certain player, or into the Graveyard "
        "can be used only if that is what happened.",
    ),
    "ygo-mechanic": (
        "Destroyed by game mechanics",
        _DESTROY,
        "Some rules of the game destroy a card by themselves. That is neither battle nor effect, and no player is "
        "responsible. No protection stops it and no card can be destroyed in its place, but its destination can still "
        "change.",
    ),
    "ygo-maintenance": (
        "Game mechanic: a maintenance cost",
        _DESTROY,
        "A card whose text destroys it unless a maintenance cost is paid is destroyed when that cost goes unpaid.",
    ),
    "ygo-equip-lost": (
        "Game mechanic: an Equip Card loses its monster",
        _DESTROY,
        "An Equip Card is destroyed when its monster leaves the field or is turned face-down. One that never attached "
        "is only sent to the Graveyard.",
    ),
    "ygo-equip-unfit": (
        "Game mechanic: the monster no longer qualifies",
        _DESTROY,
        "An Equip Card that can be equipped only to certain monsters is destroyed when its monster stops being one of "
        "them.",
    ),
    "ygo-equip-negated": (
        "Game mechanic: the equipping effect is negated",
        _DESTROY,
        "A card that a monster equipped to itself by its own effect is destroyed when that effect stops applying.",
    ),
    "ygo-only-one": (
        "Game mechanic: only one may be there",
        _DESTROY,
        "When a card comes face-up and breaks a limit such as 'you can only control 1', the newer card is destroyed. "
        "Among cards that came together, their controller picks.",
    ),
    "ygo-expired": (
        "Game mechanic: a Spell or Trap runs out",
        _DESTROY,
        "A Spell or Trap Card that stays on the field only through an effect, as Swords of Revealing Light does, is "
        "destroyed when that effect ends.",
    ),
    "ygo-no-zone": (
        "Game mechanic: no zone for a change of control",
        _DESTROY,
        "If a player would take control of a monster and has no free Monster Zone, it is destroyed where it stands, "
        "under its old controller.",
    ),
    "ygo-field-shared": (
        "Game mechanic: a new Field Spell (before 2014)",
        _DESTROY,
        "Under ygo-2010, or field-spells=shared, only one Field Spell can be face-up. Playing another face-up "
        "destroys it, on either side.",
    ),
    "ygo-field-replaced": (
        "Game mechanic: replacing your own Field Spell (before 2014)",
        _DESTROY,
        "Under ygo-2010, or field-replace=destroy, a new Field Spell destroys the card in your own Field Zone, Set or "
        "face-up. Today that card is only sent to the Graveyard.",
    ),
    "ygo-loop": (
        "Game mechanic: an infinite loop",
        _LOOP,
        "The card that a judge names as the cause of an infinite loop with no net change is destroyed. Under Policy "
        "2.1 of the Americas (loop=send) it is only sent to the Graveyard.",
    ),
    "ygo-no-zone-return": (
        "Game mechanic: no zone to return to",
        _RETURN,
        "A briefly banished monster that is due back and has no free zone is placed in the Graveyard. In the TCG of "
        "2010 (ygo-2010, or full-return=destroy) it was destroyed.",
    ),
    "ygo-card-ruling": (
        "Game mechanic: a card ruling",
        _DESTROY,
        "A ruling on a certain card can destroy it as a game mechanic does. The log names the ruling, and the audit "
        "takes its word.",
    ),
}
