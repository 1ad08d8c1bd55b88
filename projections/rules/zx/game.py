"""Z/X as one object."""

from ledger.events.words import GONE, MATERIAL, SQUARES, ZX_PILES
from projections.rules.game import CardGame, Citations
from projections.rules.zx import abilities, credit, damage, destruction, lethal_damage, places

ZX = CardGame(
    id="zx",
    title="Z/X",
    starting_life=4,
    piles=ZX_PILES,
    places=frozenset((*SQUARES, *ZX_PILES, MATERIAL, GONE)),
    discard_pile="trash",
    banished_pile="removed",
    shared_field=True,
    attacks_in_turn_one=True,
    has_damage_step=False,
    has_chains=False,
    grants_cover_newcomers=False,
    usual_pile=destruction.usual_pile,
    destination=places.destination,
    damage_to_players=damage.damage_to_players,
    rule_checks="Rule Effects",
    verbs={"summon": "is played", "void": "is put by Void Bringer"},
    terms={"battle": "バトルで破壊", "effect": "効果で破壊", "rule": "ルールエフェクト"},
    options={
        "full-charge": {
            "choose": "a card enters a full Charge, and the player picks what goes to Trash",
            "trash": "a card bound for a full Charge goes to Trash",
        },
    },
    rule_sets={"zx": {"full-charge": "choose"}, "zx-2012": {"full-charge": "trash"}},
    chapters=tuple(module.CHAPTER for module in (lethal_damage, destruction, credit, damage, places, abilities)),
    cites=Citations(
        not_destroyed=destruction.NOT_DESTROYED,
        not_destroyed_by={"void": places.VOID_BRINGER},
        no_cause=lethal_damage.LETHAL_DAMAGE,
        destination=destruction.DESTROY,
        off_the_field=destruction.DESTROY,
        token=places.TOKEN,
        battle_damage=damage.DAMAGE,
        effect_damage=damage.DAMAGE,
        protection=abilities.PROTECTION,
        substitution=abilities.SUBSTITUTION,
        substitute=credit.SAYS_DESTROY,
        trigger=abilities.TRIGGER,
        effect_place=abilities.VALID,
        condition=abilities.CONDITION,
        picks=abilities.PICKS,
        limit=abilities.CONDITION,
        credit={credit.BY_BATTLE: credit.DESTROYER_IN_BATTLE, credit.SAYS_DESTROY: credit.SOURCE_OF_EFFECT},
    ),
)
