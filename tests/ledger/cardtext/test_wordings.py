"""Wordings, and the node that each is read into. The texts are made up."""

import pytest

from ledger.cardtext.ygo_en import read_card
from ledger.events import Printing
from ledger.events import effects as fx


def read(text, kind="monster"):
    return read_card(Printing("Subject", kind=kind, types=("Effect",) * (kind == "monster"), text=text))


@pytest.mark.parametrize(
    ("text", "node"),
    [
        ("When a monster declares a direct attack, this card is destroyed.", fx.Destroy(fx.THIS)),
        ("Once per turn: You can make this card's ATK 0.", fx.Boost(fx.THIS, "atk", 0, "becomes")),
        ("For each banished card, this card gains 100 ATK.", fx.Scaled(fx.Count(fx.In("banished")), 100)),
        ("All Aqua/WATER/Level 2 or lower monsters gain 100 ATK.", fx.Measure("level", None, 2)),
        ("Unless you control a Spell, destroy this card.", fx.NotSo(fx.Exists(fx.both(fx.OfKind("spell"), fx.OWN)))),
        ("Once per turn: Your opponent can discard 1 card.", fx.ENEMY),
        ("Once per turn: Synchro Summon using monsters you control as material.", fx.Tagged("synchro")),
        ("If this card would be destroyed by battle, the equipped monster is destroyed instead.", fx.EQUIPPED),
        (
            "Once per turn: Special Summon 1 monster from your GY, but destroy it when this card leaves the field.",
            fx.Moved(fx.both(fx.THIS, fx.ON_FIELD), to=("away",)),
        ),
    ],
)
def test_a_wording_is_read_in_full(text, node):
    effects = read(text)
    assert node in fx.parts_of(effects)
    assert not fx.has_unknown(effects)


def test_a_rewritten_effect_is_read_from_its_quotation():
    text = (
        'When a card is activated: The activated effect becomes "Your opponent destroys 1 "Moth" monster they control".'
    )
    (destroy,) = fx.find(fx.Destroy, next(fx.find(fx.Rewrite, read(text))))
    assert destroy.actor == "opponent"
    assert fx.Archetype("moth") in fx.parts_of(destroy)


def test_every_step_that_can_be_made_out_in_an_unread_clause_is_kept_as_doubtful():
    (effect,) = read("Pay 500 LP as the moon wanes or destroy this card.", "spell")
    unknown, *steps = effect.body.steps
    assert {"destruction", "life"} <= set(unknown.bears_on)
    assert [(each.condition, type(each.step)) for each in steps] == [
        (fx.UnknownCondition(), fx.ChangeLife),
        (fx.UnknownCondition(), fx.Destroy),
    ]


def test_no_wildcard_hides_that_an_effect_is_copied():
    effects = read("Once per turn: This card's name becomes a pun, and replace this effect with that card's effects.")
    assert any("copying" in each.bears_on for each in fx.find(fx.Unknown | fx.UnknownAbility, effects))
