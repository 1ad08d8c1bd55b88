"""`cards show` says how each effect was understood."""

import inspect
import pkgutil
import re
from importlib import import_module
from typing import get_args

import pytest

from ledger.events import effects as fx
from projections.reports import effect_words
from projections.reports.effect_words.voice import WORDS, Voice
from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import monster, yaml_yugi

NODES = [each for each in vars(fx).values() if inspect.isclass(each) and issubclass(each, fx.Node)]
NODES = [each for each in NODES if each not in (fx.Node, fx.Step, fx.Ability)]
# Only a log gives these.
NOT_PRINTED = {"option", "line", "waits", "doubtful", "ruling", "life_card", "by_its_effect"}


def shown(text):
    run("cards", "add", yaml_yugi(monster(1, "Subject", text)))
    return run_json("cards", "show", "Subject")[0]["sentences"]


def test_every_type_of_node_has_words():
    assert len(NODES) > 80
    assert [each.__name__ for each in NODES if each not in WORDS] == []


def test_the_words_look_at_every_field():
    names = [each.name for each in pkgutil.iter_modules(effect_words.__path__, f"{effect_words.__name__}.")]
    used = set(re.findall(r"\.(\w+)", "".join(inspect.getsource(import_module(name)) for name in names)))
    fields = {(node.__name__, field) for node in (*NODES, fx.Limit, fx.Stats) for field in node.__struct_fields__}
    assert {each for each in fields if each[1] not in used | NOT_PRINTED} == set()


def test_each_of_the_model_s_own_words_has_plain_ones():
    nodes = [fx.Related(each, fx.THIS) for each in get_args(fx.Related.__annotations__["relation"])]
    nodes += [fx.Status(each) for each in get_args(fx.State)]
    nodes += [fx.Shares(each, fx.THIS) for each in get_args(fx.Trait)]
    nodes += [fx.Activation(includes=(each,)) for each in get_args(fx.Deed)]
    nodes += [fx.Sequence((fx.Draw("you", 1),) * 2, each) for each in get_args(fx.Joint)]
    nodes += [fx.Grant(fx.SelfDestruct(), each) for each in get_args(fx.Duration)]
    nodes += [fx.Forbid(fx.THIS, each) for each in get_args(fx.Forbid.__annotations__["what"])]
    said = [Voice()(each) for each in nodes]
    assert len(set(said)) == len(nodes) and not [words for words in said if re.search(r"(?<!face)(?<!co)-", words)]
    assert all("it could change" in Voice()(fx.Unknown((each,))) for each in get_args(fx.Bearing))


def test_an_effect_is_told_part_by_part_with_its_number():
    first, second, third = shown(
        "Gains 300 ATK. Once per turn: You can Tribute 1 monster, then target 1 card on the field; destroy it. "
        "If this card is destroyed by battle: Draw 1 card, then inflict 500 damage to your opponent."
    )
    assert (first["number"], first["meaning"]) == (None, "Continuous. Applies: this card gains 300 ATK.")
    assert (second["status"], second["heading"]) == ("read", "Effect 1, Ignition Effect, Spell Speed 1")
    assert second["lines"] == [
        "Where: face-up on the field.",
        "Limit: once per turn for this copy.",
        "Cost: Tribute 1 monster you control.",
        "Target: 1 card on the field.",
        "Then: destroy the target.",
    ]
    assert third["number"] == 2 and third["heading"].endswith("mandatory")
    assert third["lines"][0] == "When: this card is destroyed by battle."
    assert "      Then: inflict 500 damage to your opponent.\n" in run("cards", "show", "Subject").stdout


@pytest.mark.parametrize(
    "cards",
    [
        "1 face-up Level 4 or lower Warrior monster you control",
        "2 LIGHT or DARK monsters in your opponent's Graveyard",
        '1 "Lantern" Spell/Trap on the field',
        "1 Attack Position monster with 1500 or more ATK your opponent controls",
    ],
)
def test_cards_are_described_in_the_order_of_a_printed_text(cards):
    assert f"Target: {cards}." in shown(f"You can target {cards}; banish it.")[0]["lines"]


def test_the_words_come_from_the_model_and_not_from_the_text():
    cards = fx.AllOf((fx.OWN, fx.MONSTER, fx.Tagged("warrior"), fx.Measure("level", most=4), fx.FACE_UP))
    (reading,) = effect_words.readings([fx.Effect(kind="ignition", text="Draw 1 card.", body=fx.Destroy(cards))])
    assert reading.lines[-1] == "Does: destroy all face-up Level 4 or lower Warrior monsters you control."


def test_what_was_not_understood_stands_in_its_place_with_what_it_could_change():
    body = fx.Sequence((fx.Draw("you", 1), fx.Unknown(("figures",), fx.THIS, "sing loudly"), fx.Draw("opponent", 2)))
    (reading,) = effect_words.readings([fx.Effect(kind="ignition", text="?", body=body)])
    assert reading.status == "unread"
    assert reading.lines[1:] == (
        "Does: draw 1 card.",
        "Also: [not understood: sing loudly; it could change ATK or DEF, for this card].",
        "Also: your opponent draws 2 cards.",
    )
