"""Wordings that are easily read with confidence, and wrongly. The texts are made up."""

import pytest

from ledger.cardtext.ygo_en import read_card
from ledger.events import Printing
from ledger.events import effects as fx


def monster(text):
    return read_card(Printing("Subject", kind="monster", types=("Effect",), text=text))


def trap(text, icon="Normal"):
    return read_card(Printing("Subject", kind="trap", types=(icon,), text=text))


def first(kind, value):
    return next(fx.find(kind, value))


def target_of(effect):
    return fx.Ref(effect.targets[0].name)


@pytest.mark.parametrize(
    "text",
    [
        "Target 1 monster; until the end of this turn, it gains 100 ATK, but its effects are negated.",
        "Target 1 monster; this turn, it loses 100 DEF, and if it does, all Beast monsters gain 100 ATK.",
        "Target 1 card; once during this turn, it cannot be destroyed by battle.",
        "Apply these effects until the end of this turn.\n● Beast monsters gain 10 ATK.\n● Fish monsters lose 10 ATK.",
    ],
)
def test_a_time_covers_all_that_the_sentence_gives(text):
    assert {each.lasts for each in fx.find(fx.Grant, trap(text))} == {"turn"}


def test_a_ban_on_a_player_ends_with_the_monster_that_it_depends_on():
    text = "Discard 1 card; Special Summon this card from your hand, but while it is face-up in the Monster Zone, "
    ban = first(fx.Forbid, monster(text + "you cannot Special Summon."))
    assert ban.condition == fx.Exists(fx.both(fx.THIS, fx.ON_FIELD, fx.FACE_UP))


def test_a_gain_for_one_monster_is_not_for_all():
    (effect,) = trap("Discard 1 card; halve the DEF of 1 face-up monster on the field.")
    assert first(fx.Boost, effect).cards == fx.Ref(first(fx.Choice, effect.body).name)


def test_it_is_not_the_material_that_was_paid():
    assert first(fx.Boost, monster("You can detach 1 material from this card; it gains 100 ATK.")).cards == fx.THIS


def test_it_is_still_the_monster_once_this_card_is_equipped():
    (effect,) = trap("Target 1 monster; equip it with this card, but destroy it during the End Phase.")
    assert first(fx.Destroy, effect).cards == target_of(effect)


def test_they_are_the_monsters_that_cannot_be_targeted():
    text = "Discard 1 card; this turn, your opponent cannot target Fish monsters with card effects, "
    assert fx.Tagged("fish") in fx.terms(first(fx.Protect, monster(text + "also they cannot be destroyed.")).cards)


def test_the_other_monsters_of_a_trap_leave_out_its_target():
    (effect,) = trap("Target 1 monster; destroy all other monsters on the field.")
    assert fx.Not(target_of(effect)) in fx.terms(first(fx.Destroy, effect).cards)


def test_that_damage_is_not_the_number_of_targets():
    text = "When you take battle damage: Target 1 monster; it gains ATK equal to that battle damage."
    assert first(fx.Boost, monster(text)).amount == fx.Outcome(fx.THAT)


def test_a_bare_for_each_counts_the_cards_last_spoken_of():
    (effect,) = monster("You can banish up to 2 cards from your GY; this card gains 100 ATK for each.")
    assert first(fx.Boost, effect).amount == fx.Scaled(fx.Count(fx.Ref(effect.costs[0].name)), 100)


def test_monsters_with_the_same_level_are_compared_to_each_other():
    (effect,) = monster("If this card is destroyed: Target 2 monsters with the same Level in your GY; banish them.")
    assert effect.targets[0].same == "level"
    assert fx.THIS not in fx.parts_of(effect.targets)


def test_two_numbers_are_not_those_between_them():
    counts = {(each.least, each.most) for each in fx.find(fx.Choice, trap("Discard 2 or 5 cards; draw 1 card."))}
    assert counts == {(2, 2), (5, 5)}


def test_an_exception_does_not_take_in_the_next_choice():
    choice = first(fx.Choice, trap('Add 1 Fish monster, except "Eel", or 1 Equip Spell from your Deck to your hand.'))
    assert [each.part for each in fx.find(fx.Not, choice)] == [fx.Named("Eel")]


def test_a_verb_with_no_subject_keeps_that_of_the_clause_before():
    assert first(fx.Draw, trap("Each player discards 1 card, then draws 1 card.")).player == "both"


def test_the_opponent_summons_to_their_own_field():
    assert first(fx.Summon, trap("Your opponent Special Summons 1 monster from their GY.")).side == "opponent"


def test_otherwise_belongs_to_the_latest_if():
    text = "Excavate the top card of your Deck, and if it is a Trap, banish it, and if you do, draw 1 card. "
    (effect,) = trap(text + "Otherwise, send it to the GY.")
    assert first(fx.If, effect).otherwise.cards == fx.Ref(first(fx.Choice, effect).name)


def test_a_ritual_spell_summons_and_tributes():
    text = 'This card can be used to Ritual Summon any "Moth" Ritual Monster. You must also Tribute monsters '
    summon = first(fx.Summon, trap(text + "from your hand or field whose total Levels equal 4 or more."))
    assert (summon.way, summon.materials.how) == ("ritual", "tribute")


def test_a_synchro_summon_is_from_the_extra_deck_and_takes_materials():
    summon = first(fx.Summon, trap("Synchro Summon 1 Fish Synchro Monster."))
    assert (fx.places_of(summon.cards), summon.materials.how) == (("extra",), "material")


def test_a_summon_is_of_the_way_that_it_is_treated_as():
    text = "Special Summon 1 monster from your Extra Deck. (This is treated as a Synchro Summon.)"
    assert first(fx.Summon, trap(text)).way == "synchro"


@pytest.mark.parametrize(
    ("text", "icon", "kinds"),
    [
        ("Gain 100 LP.", "Continuous", ["card"]),
        ("Target 1 monster in your GY; Special Summon it.", "Continuous", ["card"]),
        ("Inflict 100 damage to your opponent during each of your Standby Phases.", "Continuous", ["trigger"]),
        ("If this Set card is destroyed: Draw 1 card.", "Normal", ["trigger"]),
        (
            "Draw 1 card.\nIf this card is banished: Gain 100 LP. You can only use this effect once per turn. "
            "You cannot Special Summon the turn you activate this card.",
            "Normal",
            ["card", "trigger", "remark"],
        ),
    ],
)
def test_the_kinds_of_a_trap_s_effects(text, icon, kinds):
    assert [each.kind for each in trap(text, icon)] == kinds


def test_a_card_whose_time_runs_out_goes_by_no_effect():
    (effect,) = trap("Destroy this card during your 2nd End Phase after activation.", "Continuous")
    assert effect.body == fx.Later(fx.Moment("end", whose="you", nth=2), fx.Invoke(fx.THIS, "expired"))


def test_a_negation_with_no_head_answers_only_what_it_names():
    (effect,) = trap("Negate the activation of an Equip Spell Card.", "Counter")
    assert fx.OfKind("equip") in fx.terms(effect.triggers[0].cards)


def test_a_cost_that_cannot_be_repeated_is_compared_to_the_last_one():
    text = "Banish 1 monster from your GY; destroy 1 card, also this turn, you cannot banish monsters "
    (effect,) = monster(text + "with that same Attribute to activate this effect.")
    assert first(fx.Shares, effect).cards == fx.Ref(effect.costs[0].name)


def test_a_cause_after_a_comma_is_that_of_the_last_verb():
    (effect,) = monster("If this card is Summoned, or destroyed by card effect: Draw 1 card.")
    assert effect.triggers[0] == fx.Summoned(fx.THIS)


def test_your_gy_is_not_the_opponent_s():
    (effect,) = trap("When a monster is sent to your GY: Draw 1 card.")
    assert fx.Side("you", owner=True) in fx.terms(effect.triggers[0].cards)


def test_a_battle_is_over_by_the_end_of_the_battle_phase():
    (effect,) = monster("At the end of the Battle Phase, if this card attacked: Draw 1 card.")
    assert effect.condition == fx.Earlier(fx.AttackMade(fx.THIS))


def test_an_effect_is_used_where_the_card_s_last_move_took_it():
    (effect,) = monster("During the End Phase, if this card was sent to the GY this turn: Draw 1 card.")
    assert effect.places == ("graveyard",)


@pytest.mark.parametrize(
    ("text", "node"),
    [
        ("Spell Cards, and their effects on the field, cannot be activated.", fx.Forbid),
        ("This card cannot be Tributed, nor used as Link Material.", fx.Forbid),
        ("You can draw 1 card. This effect can only be used once while this card is face-up on the field.", fx.Limit),
        ("Discard 1 card; draw 1 card. This effect can only be activated if you control a Spell.", fx.Exists),
    ],
)
def test_a_restriction_is_no_mere_remark(text, node):
    assert any(fx.find(node, monster(text)))


@pytest.mark.parametrize(
    "text",
    [
        "Discard 1 card; your opponent must send cards to the GY so they control 2 cards.",
        "Each time a player activates a Trap Card, they take 100 damage.",
        'Discard 1 card; Special Summon 1 "Moth Token".',
        "Whenever the moon is full, draw 1 card.",
        "After this card was flipped face-up, if a monster is Tributed: Draw 1 card.",
        "Target 1 monster and pay LP equal to its Level x 100; destroy it.",
        "Target 1 monster; Special Summon 1 monster from your hand, then if these monsters are LIGHT, banish both.",
    ],
)
def test_what_cannot_be_said_for_certain_is_unread(text):
    assert fx.is_unread(monster(text))
