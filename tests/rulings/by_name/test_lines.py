"""What `effect`, `summon`, `has` and `phase` lines mean, when they name only the players' choices."""

import pytest

from tests.rulings.by_name.scenes import Scene, extra, monster, quick, spell, trap

CARDS = (
    spell("Trade", "Discard 1 card, then target 1 monster on the field; destroy it."),
    spell("Cull", "Destroy 1 monster on the field."),
    spell("Offer", "Tribute 1 monster; inflict 500 damage to your opponent."),
    spell("Sort", "Destroy 1 Fiend monster on the field, and if you do, banish 1 Warrior monster on the field."),
    spell("Split", "Destroy 1 monster on the field, and if you do, banish 1 monster on the field."),
    spell("Loose", "Destroy 1 monster on the field, and if you do, banish 1 Fiend monster on the field."),
    spell("Rite", "Discard 1 card, then target 1 monster on the field; destroy it, then banish 1 card from your GY."),
    spell("Fork", "Activate 1 of these effects;\n● Gain 500 LP.\n● Target 1 monster on the field; destroy it."),
    spell("Whim", "Apply 1 of these effects.\n● Gain 500 LP.\n● Inflict 700 damage to your opponent."),
    spell("Greed", "Draw 2 cards, then inflict 300 damage to your opponent."),
    spell("Raise", "Target 1 monster in your GY; Special Summon it."),
    spell("Muster", "Special Summon 1 Fiend monster from your Deck."),
    spell("Dig In", "Special Summon 1 monster from your hand in Defense Position."),
    spell("Flock", 'Special Summon 2 "Lamb Tokens" (Beast/EARTH/Level 1/ATK 300/DEF 200).'),
    spell("Banner", "All Fiend monsters gain 100 ATK.", "Continuous"),
    spell("Purge", "Destroy all Special Summoned monsters on the field."),
    spell(
        "Meld",
        "Fusion Summon 1 Fusion Monster from your Extra Deck, using monsters from your hand or field as material.",
    ),
    spell("Doom", "Target 1 monster on the field; destroy it during the End Phase."),
    spell("Omen", "Draw 1 card. During your next Standby Phase, inflict 800 damage to your opponent."),
    quick("Blink", "Target 1 monster on the field; banish it until the End Phase."),
    trap("Pit", "When your opponent Summons a monster: Target that monster; destroy that target."),
    trap("Halt", "When an opponent's monster declares an attack: Negate the attack."),
    monster("Twin", "You can pay 100 LP; gain 500 LP. You can pay 200 LP; inflict 700 damage to your opponent."),
    monster(
        "Ghoul",
        "You can target 1 monster on the field; destroy it. "
        "You can banish this card from your GY; inflict 700 damage to your opponent.",
    ),
    monster("Herald", "If this card is Normal Summoned: You can inflict 400 damage to your opponent."),
    monster("Sleeper", "If this card is Flip Summoned: You can inflict 400 damage to your opponent."),
    monster(
        "Martyr",
        "If this card is destroyed by battle: Inflict 400 damage to your opponent. "
        "If this card is banished: Gain 400 LP.",
    ),
    monster("Titan", "Cannot be Normal Summoned/Set. Must be Special Summoned by a card effect."),
    *(
        extra(way, way, f"If this card is {way} Summoned: You can inflict 400 damage to your opponent.")
        | {"name": {"en": f"{way} Wyrm"}}
        for way in ("Ritual", "Fusion", "Synchro", "Xyz", "Link")
    ),
    monster("Swing", "If this card is Pendulum Summoned: You can inflict 400 damage to your opponent."),
    monster("Lord", "If this card is Tribute Summoned: You can inflict 400 damage to your opponent."),
)
FOES = "B has Ogre; B has Imp; B has Reed Scout"
HAND = "A has Study in hand; A has Dart in hand"


def rule(lines):
    return Scene(lines, *CARDS)


@pytest.mark.parametrize(
    ("card", "named", "facts"),
    [
        ("Trade", "paying Dart on Imp", "Dart graveyard; Study hand; destroyed Imp"),
        ("Trade", "on Imp paying Study", "Dart hand; Study graveyard; destroyed Imp"),
        ("Cull", "choosing Ogre", "destroyed Ogre"),
        ("Cull", "on Ogre", "destroyed Ogre"),
        ("Sort", "choosing Imp, Scout", "destroyed Imp; Reed Scout banished"),
        ("Sort", "choosing Scout, Imp", "destroyed Imp; Reed Scout banished"),
        ("Loose", "choosing Imp, Scout", "destroyed Reed Scout; Imp banished"),
        ("Split", "choosing Imp, Ogre", "destroyed Imp; Ogre banished"),
        ("Split", "choosing Ogre, Imp", "destroyed Ogre; Imp banished"),
        ("Rite", "paying Dart on Imp choosing Dart", "Dart banished; destroyed Imp"),
        ("Fork", "option=1", "life 8500 8000; destroyed nothing"),
        ("Fork", "option=2 on Imp", "life 8000 8000; destroyed Imp"),
        ("Fork", "on Imp", "life 8000 8000; destroyed Imp"),
        ("Whim", "option=2", "life 8000 7300"),
    ],
)
def test_each_named_card_goes_to_the_choice_that_it_fits(card, named, facts):
    rule(f"A has {card} in hand; {HAND}; {FOES}; effect {card} {named}").surely_shows(facts)


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("A has Offer in hand; A has Imp; A has Ogre; effect Offer on Imp", "Imp graveyard; life 8000 7500"),
        ("A has Trade in hand; A has Dart in hand; B has Imp; effect Trade", "Dart graveyard; destroyed Imp"),
        ("A has Greed in hand; effect Greed", "life 8000 7700"),
        ("A has Muster in hand; A has Ogre in deck; effect Muster choosing Ogre", "Ogre m1"),
        ("A has Twin; effect Twin number=1", "life 8400 8000"),
        ("A has Twin; effect Twin number=2", "life 7800 7300"),
        ("A has Ghoul in graveyard; effect Ghoul", "Ghoul banished; life 8000 7300"),
        ("A has Ghoul; B has Imp; effect Ghoul on Imp", "destroyed Imp; life 8000 8000"),
    ],
)
def test_what_a_line_leaves_out_follows_from_the_board(lines, facts):
    rule(lines).surely_shows(facts)


@pytest.mark.parametrize(
    "lines",
    [
        "A has Twin; effect Twin",
        "A has Whim in hand; effect Whim",
        f"A has Cull in hand; {FOES}; effect Cull",
        f"A has Dart in hand; {FOES}; effect Dart",
    ],
)
def test_a_choice_that_matters_is_never_guessed(lines):
    scene = rule(lines)
    assert scene.unread and not scene.errors
    scene.shows("destroyed nothing; life 8000 8000")


@pytest.mark.parametrize(
    "lines",
    [
        "A has Trade in hand; B has Imp; effect Trade on Imp",
        "A has Raise in hand; effect Raise",
        "A has Dig In in hand as dig; effect dig",
    ],
)
def test_what_a_log_does_not_declare_is_not_there(lines):
    assert [each["kind"] for each in rule(lines).errors] == ["illegal-activation"]


def test_a_deck_may_hold_anything():
    rule("A has Study in hand; effect Study").surely_shows("Study graveyard")


def test_a_trigger_line_is_checked_and_an_effect_line_is_played():
    board = "A has Ogre; B has Martyr; attack Ogre Martyr"
    rule(f"{board}; trigger Martyr").surely_shows("life 8000 7000")
    rule(f"{board}; trigger Martyr number=1").surely_shows("life 8000 7000")
    rule(f"{board}; effect Martyr").surely_shows("life 7600 7000")
    for line in ("trigger Martyr number=2", "effect Martyr number=2"):
        scene = rule(f"{board}; {line}")
        assert len(scene.errors) == 1
        scene.shows("life 8000 7000")


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        (
            "A has Flood in hand; B has Imp; B has Veto set; chain;   effect Flood;   effect Veto",
            "destroyed Flood; Veto graveyard; life 8000 7000",
        ),
        (
            "A has Flood in hand; A has Veto set as mine; B has Imp; B has Veto set as theirs; "
            "chain;   effect Flood;   effect theirs;   effect mine",
            "destroyed Imp, Veto; life 7000 7000",
        ),
        ("A has Imp in hand; B has Veto set; summon Imp;   effect Veto", "destroyed Imp"),
        ("A has Imp in hand; B has Veto set; summon Imp;   chain;     effect Veto", "destroyed Imp"),
        ("A has Imp in hand; B has Pit set; summon Imp; effect Pit", "destroyed Imp"),
        ("A has Ogre; B has Halt set; attack Ogre B;   effect Halt", "life 8000 8000; Halt graveyard"),
    ],
)
def test_an_answer_needs_no_target(lines, facts):
    rule(lines).surely_shows(facts)


@pytest.mark.parametrize(
    "lines", ["B has Veto set; summon Imp; effect Veto", "B has Pit set; summon Imp;   effect Pit"]
)
def test_a_summon_is_answered_under_its_line_and_followed_after_it(lines):
    scene = rule(f"A has Imp in hand; {lines}")
    assert len(scene.errors) == 1
    scene.shows("Imp m1; life 8000 8000")


@pytest.mark.parametrize(
    ("card", "place", "how", "materials"),
    [
        ("Herald", "in hand", "", "m1"),
        ("Herald", "in hand", "m4 by normal", "m1"),
        ("Lord", "in hand", "tributing Imp, Ogre", "graveyard"),
        ("Herald", "in hand", "by normal tributing Imp, Ogre", "graveyard"),
        ("Sleeper", "set", "by flip", "m1"),
        ("Swing", "in hand", "by pendulum", "m1"),
        ("Ritual Wyrm", "in hand", "by ritual using Imp, Ogre", "graveyard"),
        ("Ritual Wyrm", "in hand", "by ritual tributing Imp, Ogre", "graveyard"),
        ("Fusion Wyrm", "in extra", "by fusion using Imp, Ogre", "graveyard"),
        ("Synchro Wyrm", "in extra", "m1 by synchro using Imp, Ogre", "graveyard"),
        ("Synchro Wyrm", "in extra", "using Imp, Ogre", "graveyard"),
        ("Xyz Wyrm", "in extra", "by xyz using Imp, Ogre", "material"),
        ("Xyz Wyrm", "in extra", "using Imp, Ogre by xyz", "material"),
        ("Link Wyrm", "in extra", "by link using Imp, Ogre", "graveyard"),
    ],
)
def test_each_way_to_summon_sets_off_its_own_trigger(card, place, how, materials):
    scene = rule(f"A has Imp; A has Ogre; A has {card} {place} as it; summon it {how}; effect it")
    scene.surely_shows(f"life 8000 7600; Imp {materials}; it position=attack; destroyed nothing")


@pytest.mark.parametrize("card", ["Herald", "Lord", "Swing", "Fusion Wyrm"])
def test_a_special_summon_is_none_of_the_other_ways(card):
    scene = rule(f"A has {card} in graveyard as it; summon it by special; effect it")
    assert len(scene.errors) == 1
    scene.shows("it m1; life 8000 8000")


@pytest.mark.parametrize(
    ("declared", "is_special"),
    [
        ("Imp", False),
        ("Imp summoned=special", True),
        ("Imp summoned=pendulum", True),
        ("Imp summoned=flip", False),
        ("Titan", True),
        ("Ritual Wyrm", True),
        ("Xyz Wyrm", True),
        ("Fusion Wyrm set", True),
        ("Imp set", False),
    ],
)
def test_a_declared_monster_came_in_its_usual_way_unless_the_line_says(declared, is_special):
    scene = rule(f"A has Purge in hand; A has Ogre summoned=special; B has {declared} as it; effect Purge")
    scene.surely_shows(f"Ogre graveyard; it {'graveyard' if is_special else 'm1'}")


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("A has Raise in hand; A has Imp; A has Ogre in graveyard; effect Raise", "Ogre m2; Ogre position=attack"),
        ("A has Dig In in hand as dig; A has Ogre in hand; effect dig", "Ogre m1; Ogre position=defense"),
        (
            "A has Meld in hand; A has Imp; A has Ogre in hand; A has Fusion Wyrm in extra as wyrm; "
            "effect Meld choosing wyrm, Imp, Ogre; effect wyrm",
            "Imp graveyard; Ogre graveyard; life 8000 7600",
        ),
        ("A has Flock in hand; effect Flock", "Lamb Token m1,m2; token2 atk=300; token2 def=200"),
        (
            "A has Flock in hand; B has Imp; effect Flock; attack token2 Imp",
            "token1 m1; token2 nowhere; life 7800 8000",
        ),
        ('A has Flock in graveyard; A has "Lamb Token"; attack Lamb B', "life 8000 7700"),
        ('A has Flock in graveyard; A has "Lamb Token" atk=900; attack Lamb B', "life 8000 7100"),
    ],
)
def test_an_effect_summons_to_a_free_zone(lines, facts):
    rule(lines).surely_shows(facts)


def test_the_name_of_like_tokens_means_the_next_one():
    lines = 'A has Flock in hand; B has Imp; effect Flock; attack "Lamb Token" Imp; attack "Lamb Token" Imp'
    rule(lines).surely_shows("destroyed Lamb Token, Lamb Token; life 7600 8000")


def test_tokens_cannot_be_summoned_without_room():
    scene = rule(f"A has Flock in hand; {'A has Imp; ' * 4}effect Flock")
    assert [each["rule"] for each in scene.errors] == ["ygo-condition"]


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("A has Dart in hand; B has Imp; effect Dart on Imp", "Dart graveyard; destroyed Imp"),
        ("A has Dart in hand; B has Imp; effect Dart on Imp; send Dart", "Dart graveyard; destroyed Imp"),
        ("A has Banner in hand; A has Imp; effect Banner", "Banner s1; Imp atk=600"),
        (
            "A has Bolt in hand; B has Snare set; A has Imp; chain;   effect Bolt on Snare;   effect Snare on Imp",
            "destroyed Imp, Snare; Bolt graveyard",
        ),
    ],
)
def test_a_spent_card_goes_to_the_graveyard_when_its_chain_ends(lines, facts):
    rule(lines).surely_shows(facts)


@pytest.mark.parametrize(
    ("lines", "facts"),
    [
        ("effect Doom on Imp", "destroyed nothing"),
        ("effect Doom on Imp; phase battle", "destroyed nothing"),
        ("effect Doom on Imp; phase end", "destroyed Imp"),
        ("effect Doom on Imp; turn B", "destroyed Imp"),
        ("effect Doom on Imp; effect Recall on Imp; summon Imp; phase end", "destroyed nothing"),
        ("effect Blink on Imp", "Imp banished"),
        ("effect Blink on Imp; phase end", "Imp m1; Imp controller=1"),
        ("effect Omen; turn B; phase standby", "life 8000 8000"),
        ("effect Omen; turn B; turn A; phase standby", "life 8000 7200"),
        ("effect Omen; turn B; turn A; turn B; turn A", "life 8000 7200"),
    ],
)
def test_a_delayed_step_is_done_once_in_its_phase(lines, facts):
    hand = "; ".join(f"A has {card} in hand" for card in ("Doom", "Blink", "Omen", "Recall"))
    rule(f"{hand}; B has Imp; {lines}").surely_shows(facts)


def test_the_table_can_play_an_illegal_effect_all_the_same():
    scene = rule("A has Snare in hand; B has Imp; effect Snare on Imp; ruled Imp destroyed by effect of Snare")
    assert "illegal-activation" in [each["kind"] for each in scene.errors]
    scene.shows("Imp graveyard")
