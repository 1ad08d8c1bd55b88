"""Yu-Gi-Oh! as one object."""

from ledger.events.words import FIELD, GONE, MATERIAL, NO_ZONE, SQUARES, YGO_PILES
from projections.rules.game import CardGame, Citations
from projections.rules.ygo import activation, battle, chains, damage, destruction, mechanics, negation, special_cases

_TODAY = {
    "zero-battle": "neither",
    "field-spells": "each",
    "field-replace": "send",
    "loop": "destroy",
    "full-return": "send",
    "moved-trigger": "lost",
    "prevented-damage": "passed",
}
_IN_2010 = {
    "zero-battle": "both",
    "field-spells": "shared",
    "field-replace": "destroy",
    "full-return": "destroy",
    "moved-trigger": "kept",
    "prevented-damage": "stopped",
}

YGO = CardGame(
    id="ygo",
    title="Yu-Gi-Oh!",
    starting_life=8000,
    piles=(*YGO_PILES, NO_ZONE),
    places=FIELD.difference(SQUARES).union(YGO_PILES, (MATERIAL, NO_ZONE, GONE)),
    discard_pile="graveyard",
    banished_pile="banished",
    shared_field=False,
    attacks_in_turn_one=False,
    has_damage_step=True,
    has_chains=True,
    grants_cover_newcomers=True,
    usual_pile=lambda card: "graveyard",
    destination=special_cases.destination,
    damage_to_players=damage.damage_to_players,
    rule_checks="The rules",
    options={
        "zero-battle": {
            "neither": "0 ATK against 0 ATK destroys neither",
            "both": "0 ATK against 0 ATK destroys both",
        },
        "field-spells": {
            "each": "each player can have a face-up Field Spell",
            "shared": "a new face-up Field Spell destroys the one already on the field",
        },
        "field-replace": {
            "send": "replacing your own Field Spell sends it to the Graveyard",
            "destroy": "replacing your own Field Spell destroys it",
        },
        "loop": {
            "destroy": "the cause of an infinite loop is destroyed",
            "send": "the cause of an infinite loop is sent to the Graveyard (Policy 2.1)",
        },
        "full-return": {
            "send": "a briefly banished monster with no zone to return to is placed in the Graveyard",
            "destroy": "a briefly banished monster with no zone to return to is destroyed",
        },
        "moved-trigger": {
            "lost": "a card that moves on before its trigger is activated, or goes to the Deck, cannot use it",
            "kept": "a card that moves on before its trigger is activated, or goes to the Deck, can still use it",
        },
        "prevented-damage": {
            "passed": "damage is passed to the other player before it can become 0",
            "stopped": "damage that would become 0 is not passed to the other player",
        },
    },
    # No source makes April 2005 (Goat) and March 2010 (Edison) differ in these options: see docs/rules.md.
    rule_sets={"ygo": _TODAY, **dict.fromkeys(("ygo-2010", "edison", "goat"), _TODAY | _IN_2010)},
    chapters=tuple(
        module.CHAPTER
        for module in (destruction, battle, damage, chains, activation, negation, special_cases, mechanics)
    ),
    cites=Citations(
        not_destroyed=destruction.NOT_DESTROYED,
        no_cause=destruction.NOT_DESTROYED,
        destination=destruction.DESTINATION,
        off_the_field=destruction.NEGATED,
        token=special_cases.TOKEN,
        battle_damage=battle.BATTLE_DAMAGE,
        effect_damage=battle.EFFECT_DAMAGE,
        changed_damage=damage.DAMAGE_ORDER,
        protection=special_cases.PROTECTION,
        substitution=special_cases.SUBSTITUTION,
        substitute=special_cases.SUBSTITUTION,
        trigger=special_cases.TRIGGER,
        effect_place=activation.PLACE,
        condition=activation.CONDITION,
        picks=activation.TARGETS,
        limit=activation.LIMIT,
    ),
)
