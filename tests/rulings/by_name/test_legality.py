"""Whether a printed effect could be activated: for each rule, a play that it forbids and a like one that it allows."""

import pytest

from tests.cli_runner import run
from tests.rulings.by_name.scenes import EVERYDAY, Scene, monster, quick, spell, trap

CARDS = (
    trap(
        "Ambush",
        "Target 1 monster on the field; destroy it. "
        "If you control no cards, you can activate this card from your hand.",
    ),
    quick("Surge", "Target 1 face-up monster on the field; it gains 2000 ATK until the end of this turn."),
    quick("Gag", "Target 1 face-up monster on the field; negate its effects until the end of this turn."),
    quick(
        "Last Word",
        "Target 1 monster on the field; destroy it. "
        "Neither player can activate cards or effects in response to this card's activation.",
    ),
    spell("Edict", 'Target 1 monster on the field; destroy it. You can only activate 1 "Edict" per turn.'),
    spell(
        "Decree", 'Target 1 monster on the field; destroy it. You can only use this effect of "Decree" once per turn.'
    ),
    spell("Rally", "If you control no monsters: Destroy all monsters on the field."),
    spell("Ransom", "Pay 3000 LP; destroy all monsters on the field."),
    spell("Pyre", "Send 1 monster you control to the GY; destroy all monsters on the field."),
    spell("Exorcise", "Target 1 Fiend monster your opponent controls; destroy it."),
    spell("Sweep", "Destroy all Spells and Traps your opponent controls."),
    spell("Tariff", "Your opponent must pay 500 LP to activate a card or effect.", "Continuous"),
    monster("Jailer", "Your opponent cannot activate Trap Cards."),
    monster("Shade", "Your opponent cannot target this card with card effects."),
    monster("Sniper", "During your opponent's turn (Quick Effect): You can target 1 monster on the field; destroy it."),
    monster(
        "Ace", 'You can target 1 monster on the field; destroy it. You can only use this effect of "Ace" once per turn.'
    ),
    monster(
        "Ember",
        "When a card or effect is activated that includes any of these effects (Quick Effect): You can discard this "
        "card; negate that effect.\n● Add a card from the Deck to the hand.\n● Special Summon from the Deck.",
    ),
)
TEXTS = {card["name"]["en"]: card["text"]["en"] for card in (*EVERYDAY, *CARDS)}
IN_BATTLE = "A has Ogre; attack Ogre Imp;   effect"

# The rule, the card, the illegal play and the legal one. B always has an Imp.
PLAYS = [
    ("effect-place", "Snare", "A has Snare in hand; effect Snare on Imp", "A has Snare set; effect Snare on Imp"),
    (
        "effect-place",
        "Snare",
        "A has Snare in hand; set Snare s1; effect Snare on Imp",
        "A has Snare in hand; set Snare s1; turn B; effect Snare on Imp",
    ),
    (
        "effect-place",
        "Bolt",
        "A has Bolt in hand; set Bolt s1; effect Bolt on Imp",
        "A has Dart in hand; set Dart s1; effect Dart on Imp",
    ),
    ("effect-place", "Bolt", "B has Bolt in hand; effect Bolt on Imp", "B has Bolt set; effect Bolt on Imp"),
    ("effect-place", "Dart", "A has Dart in graveyard; effect Dart on Imp", "A has Dart set; effect Dart on Imp"),
    ("effect-place", "Sapper", "A has Sapper in hand; effect Sapper on Imp", "A has Sapper; effect Sapper on Imp"),
    (
        "effect-place",
        "Sapper",
        "A has Sapper set; effect Sapper on Imp",
        "A has Sapper in defense; effect Sapper on Imp",
    ),
    (
        "effect-place",
        "Ambush",
        "A has Ambush in hand; A has Ogre; effect Ambush on Imp",
        "A has Ambush in hand; effect Ambush on Imp",
    ),
    ("spell-speed", "Dart", "B has Dart set; effect Dart on Imp", "B has Dart set; turn B; effect Dart on Imp"),
    (
        "spell-speed",
        "Sapper",
        "A has Sapper; phase end; effect Sapper on Imp",
        "A has Sapper; phase main; effect Sapper on Imp",
    ),
    (
        "spell-speed",
        "Dart",
        "A has Study in hand; A has Dart in hand; chain;   effect Study;   effect Dart on Imp",
        "A has Study in hand; A has Bolt in hand; chain;   effect Study;   effect Bolt on Imp",
    ),
    (
        "spell-speed",
        "Bolt",
        "A has Study in hand; A has Bolt in hand; B has Veto set; chain;   effect Study;   effect Veto;   "
        "effect Bolt on Imp",
        "A has Study in hand; A has Bolt in hand; B has Ember in hand; chain;   effect Study;   effect Ember;   "
        "effect Bolt on Imp",
    ),
    (
        "damage-step",
        "Snare",
        f"B has Snare set; {IN_BATTLE} Snare on Ogre when=start",
        f"B has Snare set; {IN_BATTLE} Snare on Ogre when=declaration",
    ),
    (
        "damage-step",
        "Surge",
        f"B has Surge set; {IN_BATTLE} Surge on Imp when=after-calculation",
        f"B has Surge set; {IN_BATTLE} Surge on Imp when=before-calculation",
    ),
    (
        "cannot-activate",
        "Snare",
        "A has Snare set; B has Jailer; effect Snare on Imp",
        "A has Snare set; A has Jailer; effect Snare on Imp",
    ),
    (
        "cannot-activate",
        "Snare",
        "A has Last Word in hand as word; A has Ogre; B has Snare set; chain;   effect word on Imp;   "
        "effect Snare on Ogre",
        "A has Last Word in hand as word; A has Ogre; B has Snare set; effect word on Imp; effect Snare on Ogre",
    ),
    (
        "once-per-turn",
        "Sapper",
        "A has Sapper; B has Wall; effect Sapper on Wall; effect Sapper on Imp",
        "A has Sapper as one; A has Sapper as two; B has Wall; effect one on Wall; effect two on Imp",
    ),
    (
        "once-per-turn",
        "Ace",
        "A has Ace as one; A has Ace as two; B has Wall; effect one on Wall; effect two on Imp",
        "A has Ace; B has Wall; effect Ace on Wall; turn B; turn A; effect Ace on Imp",
    ),
    (
        "once-per-turn",
        "Edict",
        "A has Edict in hand as one; A has Edict in hand as two; B has Wall; effect one on Wall; effect two on Imp",
        "A has Edict in hand as one; A has Edict in hand as two; B has Veto set; chain;   effect one on Imp;   "
        "effect Veto; effect two on Imp",
    ),
    (
        "once-per-turn",
        "Decree",
        "A has Decree in hand as one; A has Decree in hand as two; B has Veto set; chain;   effect one on Imp;   "
        "effect Veto; effect two on Imp",
        "A has Decree in hand; effect Decree on Imp",
    ),
    ("condition", "Rally", "A has Rally in hand; A has Ogre; effect Rally", "A has Rally in hand; effect Rally"),
    ("condition", "Sniper", "A has Sniper; effect Sniper on Imp", "B has Sniper; effect Sniper on Imp"),
    (
        "condition",
        "Ransom",
        "A has Ransom in hand; life A 2999; effect Ransom",
        "A has Ransom in hand; life A 3001; effect Ransom",
    ),
    (
        "condition",
        "Pyre",
        "A has Pyre in hand; A has Ogre; B has Rift; effect Pyre paying Ogre",
        "A has Pyre in hand; A has Ogre; effect Pyre paying Ogre",
    ),
    (
        "condition",
        "Pyre",
        "A has Pyre in hand; A has Ogre; effect Pyre paying Imp",
        "A has Pyre in hand; A has Ogre; effect Pyre",
    ),
    (
        "condition",
        "Dart",
        "A has Dart in hand; B has Tariff; life A 400; effect Dart on Imp",
        "A has Dart in hand; B has Tariff; life A 600; effect Dart on Imp",
    ),
    (
        "targets",
        "Exorcise",
        "A has Exorcise in hand; A has Ogre; effect Exorcise on Ogre",
        "A has Exorcise in hand; B has Ogre; effect Exorcise on Ogre",
    ),
    (
        "targets",
        "Exorcise",
        "A has Exorcise in hand; B has Ogre set; effect Exorcise on Ogre",
        "A has Dart in hand; B has Ogre set; effect Dart on Ogre",
    ),
    (
        "targets",
        "Dart",
        "A has Dart in hand; B has Ogre; effect Dart on Imp, Ogre",
        "A has Dart in hand; B has Ogre; effect Dart on Ogre",
    ),
    (
        "targets",
        "Dart",
        "A has Dart in hand; B has Shade; effect Dart on Shade",
        "A has Dart in hand; A has Shade; effect Dart on Shade",
    ),
    ("condition", "Sweep", "A has Sweep in hand; effect Sweep", "A has Sweep in hand; B has Snare set; effect Sweep"),
    ("targets", "Dart", "A has Dart set; effect Dart on Dart", "A has Dart set; A has Rift; effect Dart on Rift"),
    ("targets", "Gag", "A has Gag in hand; effect Gag on Imp", "A has Gag in hand; B has Wall; effect Gag on Wall"),
]


@pytest.mark.parametrize(("rule", "card", "illegal", "legal"), PLAYS)
def test_an_illegal_activation_cites_its_rule_and_quotes_its_card(rule, card, illegal, legal):
    scene = Scene(f"B has Imp; {legal}", *CARDS)
    assert (scene.errors, scene.unread) == ([], [])
    scene = Scene(f"B has Imp; {illegal}", *CARDS)
    assert [(each["kind"], each["rule"]) for each in scene.errors] == [("illegal-activation", f"ygo-{rule}")]
    (error,) = scene.errors
    quoted = [quote["text"] for reason in error["reasons"] for quote in reason["quotes"]]
    assert error["card"]["name"] == card and quoted[0] in TEXTS[card]
    assert card not in [source["name"] for each in scene.audit["destructions"] for source in each["sources"]]


@pytest.mark.parametrize("rule", sorted({play[0] for play in PLAYS}))
def test_each_rule_can_be_looked_up(rule):
    assert f"ygo-{rule}" in run("rules", f"ygo-{rule}").stdout


def test_a_trigger_on_its_card_s_own_move_is_refused_for_the_move_and_not_for_the_place():
    card = monster("Seed", "If this card is sent from the field to the GY: Gain 500 LP.")
    (error,) = Scene("A has Seed in hand; discard Seed; effect Seed", card).errors
    assert error["rule"] == "ygo-trigger" and "what it waits for did not happen" in error["message"]


def test_nothing_is_paid_for_an_effect_that_is_refused():
    Scene("B has Ransom set; A has Imp; effect Ransom", *CARDS).shows("life 8000 8000; Ransom position=set")


def test_a_toll_is_paid_with_the_activation():
    scene = Scene(
        "A has Dart in hand; A has Sapper; B has Tariff; B has Imp; B has Ogre; effect Dart on Imp; "
        "effect Sapper on Ogre",
        *CARDS,
    )
    scene.surely_shows("life 7000 8000; destroyed Imp, Ogre")


def test_an_answer_needs_the_link_that_it_waits_for():
    board = "B has Ember in hand; B has Imp; A has Ogre in deck; A has Study in hand; A has Flood in hand; chain"
    Scene(f"{board};   effect Study choosing Ogre;   effect Ember", *CARDS).surely_shows("Ogre deck; Ember graveyard")
    scene = Scene(f"{board};   effect Flood;   effect Ember", *CARDS)
    assert [each["card"]["name"] for each in scene.errors] == ["Ember"]
    scene.shows("destroyed Imp; Ember hand")


def test_an_answer_goes_by_the_bullet_that_was_picked():
    fork = spell("Fork", "Activate 1 of these effects;\n● Add 1 monster from your Deck to your hand.\n● Gain 500 LP.")
    board = "A has Fork in hand; B has Ember in hand; chain;   effect Fork option={};   effect Ember"
    Scene(board.format(1), fork, *CARDS).surely_shows("Ember graveyard")
    scene = Scene(board.format(2), fork, *CARDS)
    assert [each["card"]["name"] for each in scene.errors] == ["Ember"]
    scene.shows("Ember hand; life 8500 8000")


def test_a_monster_that_forbids_it_is_not_summoned_by_an_effect():
    cards = (
        spell("Raise", "Target 1 monster in your GY; Special Summon it."),
        monster("Hermit", "Cannot be Special Summoned."),
    )
    scene = Scene("A has Raise in hand; A has Hermit in graveyard; effect Raise on Hermit", *cards)
    assert [each["kind"] for each in scene.errors] == ["illegal-activation"]
    scene.shows("Hermit graveyard")


def test_no_refusal_rests_on_a_change_of_figures_that_was_not_read():
    cards = (
        spell("Cull", "Destroy all monsters on the field with 1500 or more ATK."),
        spell("Topple", "Target 1 monster on the field with 1500 or more ATK; destroy it."),
        monster("Moody", "Gains ATK equal to the day of the month."),
    )
    for card, named in (("Cull", ""), ("Topple", " on Moody")):
        scene = Scene(f"A has {card} in hand; B has Moody; effect {card}{named}", *cards)
        assert scene.unread and not scene.errors
