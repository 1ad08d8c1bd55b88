"""How the parts of a printed effect are played. The card under test is called Subject."""

import pytest

from tests.rulings.by_name.scenes import Scene, extra, monster, quick, spell, trap

BURN = "inflict 500 damage to your opponent"
BURNT, UNHURT = "life 8000 7500", "life 8000 8000"
FOES = "B has Imp; B has Ogre; B has Wall"


def cast(text, lines, *others, board=FOES):
    return Scene(f"A has Subject in hand; {board}; {lines}", spell("Subject", text), *others)


@pytest.mark.parametrize(
    ("joint", "if_it_fails"),
    [(", then", UNHURT), (", and if you do,", UNHURT), (", also", BURNT), (", also, after that,", BURNT)],
)
def test_a_joint_says_whether_the_second_part_needs_the_first(joint, if_it_fails):
    text = f"Target 1 monster on the field; destroy it{joint} {BURN}."
    cast(text, "effect Subject on Imp").surely_shows(f"destroyed Imp; {BURNT}")
    cast(text, "effect Subject on Wall").surely_shows(f"destroyed nothing; {if_it_fails}")


@pytest.mark.parametrize(("joint", "is_in_time"), [(", then", False), (", and if you do,", True), (", also", True)])
def test_only_then_makes_a_trigger_miss_the_timing(joint, is_in_time):
    mourner = monster("Mourner", "When this card is destroyed: You can gain 900 LP.")
    text = f"Target 1 monster on the field; destroy it{joint} {BURN}."
    scene = cast(text, "effect Subject on Mourner; effect Mourner", mourner, board="B has Mourner")
    assert len(scene.errors) == (not is_in_time)
    scene.shows(f"life 8000 {8400 if is_in_time else 7500}")


@pytest.mark.parametrize(
    ("board", "facts"), [("A has Imp", "Imp graveyard; Subject m1"), ("B has Imp", "destroyed Subject")]
)
def test_the_second_of_two_ways_is_taken_only_if_the_first_cannot_be(board, facts):
    text = "If this card is Normal Summoned: Tribute 1 Fiend monster. If you cannot, destroy this card."
    Scene(
        f"A has Subject in hand; {board.replace('Imp', 'Imp on m2')}; summon Subject; effect Subject",
        monster("Subject", text),
    ).surely_shows(facts)


def test_an_optional_part_is_done_only_if_a_card_is_named_for_it():
    text = "Target 1 monster on the field; destroy it, then you can banish 1 Fiend monster on the field."
    cast(text, "effect Subject on Imp").surely_shows("destroyed Imp; Ogre m2")
    cast(text, "effect Subject on Imp choosing Ogre").surely_shows("destroyed Imp; Ogre banished")
    # The part is never reached, so the log and the text disagree about the pick.
    scene = cast(text, "effect Subject on Wall choosing Ogre")
    scene.shows("destroyed nothing; Ogre m2")
    assert "does not pick every card" in scene.unread[0]["hint"]


@pytest.mark.parametrize(("word", "destroyed"), [("both", "nothing"), ("them", "Ogre")])
def test_both_needs_each_of_its_targets(word, destroyed):
    text, board = f"Target 2 monsters on the field; destroy {word}.", f"{FOES}; B has Recall set"
    cast(text, "effect Subject on Imp, Ogre", board=board).surely_shows("destroyed Imp, Ogre")
    answered = "chain;   effect Subject on Imp, Ogre;   effect Recall on Imp"
    cast(text, answered, board=board).surely_shows(f"destroyed {destroyed}; Imp hand")


STEAL = "Target 1 monster your opponent controls; take control of it"
AIM = "Target 1 face-up monster on the field;"


@pytest.mark.parametrize(
    ("text", "lines", "facts"),
    [
        (f"{STEAL}.", "on Ogre; attack Ogre Imp; turn B", "Ogre controller=0; life 8000 6500"),
        (f"{STEAL} until the End Phase.", "on Ogre", "Ogre controller=0"),
        (f"{STEAL} until the End Phase.", "on Ogre; phase end", "Ogre controller=1"),
        (f"{AIM} change it to Defense Position.", "on Ogre", "Ogre position=defense"),
        (f"{AIM} change it to face-down Defense Position.", "on Ogre", "Ogre position=set"),
        (f"{AIM} change its battle position.", "on Ogre", "Ogre position=defense"),
        (f"{AIM} place 2 Moss Counters on it.", "on Ogre", "Ogre counters=2"),
        (f"{AIM} its ATK is halved until the end of this turn.", "on Ogre", "Ogre atk=1000"),
        (f"{AIM} its ATK is halved until the end of this turn.", "on Ogre; turn B", "Ogre atk=2000"),
        (f"{AIM} shuffle it into the Deck.", "on Ogre", "Ogre deck; destroyed nothing"),
        (f"{AIM} send it to the GY.", "on Wall", "Wall graveyard; destroyed nothing"),
        (
            f"{AIM} destroy it, and if you do, inflict damage to your opponent equal to its original ATK.",
            "on Ogre",
            "life 8000 6000",
        ),
    ],
)
def test_a_step_changes_its_target(text, lines, facts):
    cast(text, f"effect Subject {lines}").surely_shows(facts)


@pytest.mark.parametrize(
    ("text", "facts"),
    [
        ("Send 1 Trap from your Deck to the GY.", "Snare graveyard"),
        ("Add 1 Trap from your Deck to your hand.", "Snare hand"),
        ("Set 1 Trap from your Deck.", "Snare position=set"),
    ],
)
def test_a_named_card_is_taken_from_the_deck(text, facts):
    cast(text, "effect Subject choosing Snare", board="A has Snare in deck").surely_shows(facts)


def test_counters_pay_a_cost_only_while_there_are_enough():
    card = monster("Subject", f"You can remove 2 Moss Counters from this card; {BURN}.")
    Scene("A has Subject; counters Subject 3; effect Subject", card).surely_shows(f"Subject counters=1; {BURNT}")
    scene = Scene("A has Subject; counters Subject 1; effect Subject", card)
    assert [each["rule"] for each in scene.errors] == ["ygo-condition"]


def test_a_material_pays_a_cost_only_while_it_is_attached():
    card = extra("Subject", "Xyz", f"You can detach 1 material from this card; {BURN}.")
    board = "A has Subject; A has Imp under Subject; effect Subject"
    Scene(board, card).surely_shows(f"Imp graveyard; {BURNT}")
    scene = Scene(f"{board}; effect Subject", card)
    assert [each["rule"] for each in scene.errors] == ["ygo-condition"]
    scene.shows(BURNT)


@pytest.mark.parametrize(
    ("change", "victims"),
    [
        ("it becomes a Dragon monster until the end of this turn", "Dragon monsters"),
        ("it becomes LIGHT until the end of this turn", "LIGHT monsters"),
        ("its Level becomes 8 until the end of this turn", "Level 8 monsters"),
        ("increase its Level by 6 until the end of this turn", "Level 8 monsters"),
    ],
)
def test_a_changed_type_or_level_counts_while_it_lasts(change, victims):
    hunt = quick("Hunt", f"Destroy all {victims} on the field, also {BURN}.")
    known = monster("Drake", line="Dragon / Normal", attribute="LIGHT", level=8)
    board = f"{FOES}; B has Drake; A has Hunt set"
    for between, destroyed in (("", "Drake, Imp"), ("turn B; ", "Drake")):
        scene = cast(f"{AIM} {change}.", f"effect Subject on Imp; {between}effect Hunt", hunt, known, board=board)
        scene.surely_shows(f"destroyed {destroyed}")


def test_a_continuous_change_of_type_ends_with_its_card():
    cards = (
        spell("Subject", "All face-up monsters on the field become Dragon monsters.", "Continuous"),
        spell("Banner", "Dragon monsters gain 500 ATK. Fiend monsters lose 100 ATK.", "Continuous"),
    )
    board = "A has Subject; A has Banner; A has Imp; A has Dart in hand"
    Scene(f"{board}; attack Imp B", *cards).surely_shows("life 8000 7000")
    Scene(f"{board}; effect Dart on Subject; attack Imp B", *cards).surely_shows("life 8000 7600")


def test_a_continuous_spell_applies_only_once_it_has_resolved():
    hunt = quick("Hunt", f"Destroy all Dragon monsters on the field, also {BURN}.")
    aura = spell("Aura", "All face-up monsters on the field become Dragon monsters.", "Continuous")
    board = "A has Aura in hand; A has Hunt set; B has Imp; B has Drake"
    cards = hunt, aura, monster("Drake", line="Dragon / Normal")
    Scene(f"{board}; chain;   effect Aura;   effect Hunt", *cards).surely_shows("destroyed Drake")
    Scene(f"{board}; effect Aura; effect Hunt", *cards).surely_shows("destroyed Drake, Imp")


def test_a_material_lends_its_effect_while_it_is_attached():
    cards = (
        monster(
            "Subject",
            "An Xyz Monster that has this card as material gains this effect.\n"
            "● It cannot be destroyed by card effects.",
        ),
        extra("Host", "Xyz", f"You can detach 1 material from this card; {BURN}."),
    )
    board = "A has Host; A has Subject under Host; B has Snare set"
    Scene(f"{board}; effect Snare on Host", *cards).surely_shows("destroyed nothing")
    Scene(f"{board}; effect Host; effect Snare on Host", *cards).surely_shows("destroyed Host")


def test_a_lent_effect_is_activated_as_the_monster_s_own():
    text = (
        "An Xyz Monster that was Summoned using this card on the field as material gains this effect.\n"
        "● Once per turn: You can inflict 500 damage to your opponent."
    )
    lines = "A has Subject; A has Imp; A has Host in extra; summon Host by xyz using Subject, Imp; effect Host"
    Scene(lines, monster("Subject", text), extra("Host", "Xyz")).surely_shows(BURNT)


@pytest.mark.parametrize(
    ("text", "lines", "facts"),
    [
        ("Negate all Spell effects on the field.", "effect Dart on Imp", "destroyed nothing; Dart graveyard"),
        ("Negate all Spell effects on the field.", "effect Sapper on Imp", "destroyed Imp"),
        ("Negate the effects of all face-up monsters on the field.", "effect Sapper on Imp", "destroyed nothing"),
        ("Negate any monster effects activated by your opponent.", "effect Sapper on Imp", "destroyed nothing"),
        ("Negate any monster effects activated by your opponent.", "effect Dart on Imp", "destroyed Imp"),
        (
            "Negate any Spell effects that target a Fiend monster you control, and if you do, destroy that Spell.",
            "effect Dart on Imp",
            "destroyed Dart",
        ),
        (
            "Negate any Spell effects that target a Fiend monster you control, and if you do, destroy that Spell.",
            "effect Dart on Sapper",
            "destroyed Sapper",
        ),
    ],
)
def test_a_continuous_effect_negates_a_link(text, lines, facts):
    for played in (lines, f"chain;   {lines}"):
        board = "B has Subject; B has Imp; A has Dart in hand; A has Sapper"
        Scene(f"{board}; {played}", trap("Subject", text, "Continuous")).surely_shows(facts)


def test_a_negation_by_name_reaches_a_copy_in_the_hand():
    text = (
        "Target 1 monster in your opponent's GY; banish it, and if you do, until the end of the next turn, its effects "
        "a"
        "re negated, as well as the activated effects and effects on the field of monsters with the same original name."
    )
    spark = monster("Spark", f"(Quick Effect): You can discard this card; {BURN}.")
    board = "B has Spark in graveyard as old; B has Spark in hand as new"
    cast(text, "effect Subject on old; effect new", spark, board=board).surely_shows(f"new graveyard; {UNHURT}")
    cast(text, "effect Subject on old; turn B; turn A; effect new", spark, board=board).surely_shows("life 7500 8000")


def test_a_monster_that_pays_with_itself_escapes_a_continuous_negation():
    hush = trap("Hush", "Negate the effects of all face-up monsters while they are face-up on the field.", "Continuous")
    card = monster("Subject", "You can Tribute this card, then target 1 monster on the field; destroy it.")
    for played in ("effect Subject on Imp", "chain;   effect Subject on Imp"):
        Scene(f"A has Subject; B has Hush; B has Imp; {played}", card, hush).surely_shows("destroyed Imp")


@pytest.mark.parametrize(
    ("change", "named", "facts"),
    [
        (
            "Target 1 other monster you control; change the attack target to it",
            " on Scout",
            "destroyed Reed Scout; life 8000 7200",
        ),
        ("Change it to a direct attack", "", "destroyed nothing; life 8000 6000"),
    ],
)
def test_an_effect_turns_an_attack_elsewhere(change, named, facts):
    card = monster("Subject", f"When this card is targeted for an attack: {change}.")
    lines = f"A has Ogre; B has Subject; B has Reed Scout; attack Ogre Subject;   effect Subject{named}"
    Scene(lines, card).surely_shows(facts)


@pytest.mark.parametrize(
    ("threat", "facts"), [("Dart", "destroyed nothing; life 8000 7500"), ("Snare", "destroyed Subject")]
)
def test_a_substitution_can_be_only_against_some_cards(threat, facts):
    card = monster("Subject", "If this card would be destroyed by a Spell effect, pay 500 LP instead.")
    Scene(f"A has {threat} set; B has Subject; effect {threat} on Subject", card).surely_shows(facts)


def test_a_continuous_step_needs_no_line():
    card = spell("Subject", f"Each time a monster is Normal Summoned, {BURN}.", "Continuous")
    board = "A has Subject; A has Imp in hand"
    Scene(f"{board}; summon Imp", card).surely_shows(BURNT)
    Scene(f"{board}; summon Imp by special", card).surely_shows(UNHURT)


def test_one_protection_can_be_shared_by_several_monsters():
    text = "The first time a Fiend monster you control would be destroyed by battle each turn, it is not destroyed."
    board = "B has Subject; B has Imp as one; B has Imp as two; A has Ogre; A has Reed Scout"
    scene = Scene(f"{board}; attack Ogre one; attack Scout two", spell("Subject", text, "Continuous"))
    scene.surely_shows("one m1; two graveyard")


@pytest.mark.parametrize(
    "text",
    [
        "Add 1 monster that rhymes with the weather from your Deck to your hand.",
        "Add 1 Fiend monster from your Deck to your hand.",
        "Draw 2 cards.",
    ],
)
def test_an_unread_search_leaves_a_battle_certain(text):
    scene = cast(text, "effect Subject; attack Ogre Imp", board="A has Ogre; B has Imp")
    scene.surely_shows("destroyed Imp; life 8000 6500")


@pytest.mark.parametrize(
    ("text", "board"),
    [
        ("Destroy all monsters that rhyme with the weather.", "A has Ogre"),
        ("Monsters you control gain ATK equal to the day of the month, until the end of this turn.", "A has Ogre"),
        ("Draw 1 card, then juggle all monsters on the field.", "A has Ogre"),
        ("Add 1 monster that rhymes with the weather from your Deck to your hand.", "A has Miser as Ogre"),
        ("Send 1 Fiend monster from your Deck to the GY.", "A has Digger as Ogre"),
        ("Special Summon 1 Fiend monster from your Deck.", "A has Leader as Ogre"),
    ],
)
def test_an_open_part_that_could_change_a_battle_is_listed(text, board):
    cards = (
        monster("Miser", "Gains 300 ATK for each card in your hand."),
        monster("Digger", "Gains 300 ATK for each Fiend monster in your GY."),
        monster("Leader", "Gains 300 ATK for each Fiend monster you control."),
    )
    scene = cast(text, "effect Subject; attack Ogre Imp", *cards, board=f"{board}; B has Imp")
    assert scene.unread and not scene.errors


def test_no_error_rests_on_a_card_that_an_open_search_could_have_found():
    trade = spell("Trade", "Discard 1 card; destroy all monsters on the field.")
    scene = cast("Draw 2 cards.", "effect Subject; effect Trade", trade, board="A has Trade in hand; B has Imp")
    assert not scene.errors and (scene.unread or scene.audit["destructions"])


def test_an_effect_under_an_attack_finds_its_own_moment():
    cards = (
        monster("Biter", "FLIP: Target 1 monster on the field; destroy it."),
        monster(
            "Puff",
            "During damage calculation, if your opponent's monster attacks (Quick Effect): You can discard this card; "
            "you take no battle damage from that battle.",
        ),
    )
    flipped = "A has Ogre; B has Biter set; attack Ogre Biter;   effect Biter on Ogre"
    Scene(flipped, *cards).surely_shows("destroyed Biter, Ogre")
    twice = "A has Ogre; A has Imp; B has Puff in hand; attack Ogre B;   effect Puff; attack Imp B"
    Scene(twice, *cards).surely_shows("Puff graveyard; life 8000 7500")


def test_a_spell_that_speaks_of_the_next_standby_phase_waits_for_it():
    text = f"During your next Standby Phase, {BURN}."
    cast(text, "effect Subject; turn B").surely_shows(UNHURT)
    cast(text, "effect Subject; turn B; turn A").surely_shows(BURNT)
