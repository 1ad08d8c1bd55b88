import json

import pytest

from tests.cli.cards.test_cards_by_name import log, refusal
from tests.cli_runner import run
from tests.ledger.cards.lists import monster, yaml_yugi


@pytest.fixture(autouse=True)
def library():
    cards = yaml_yugi(
        monster(1, "Page", "This card can attack directly."),
        monster(2, "Idol", "Cannot be Normal Summoned/Set. Must be Special Summoned by its own effect."),
        monster(3, "Herald", "Target 1 monster that cannot be Normal Summoned/Set; destroy it."),
        monster(4, "Chimera", "2 monsters", monster_type_line="Beast / Fusion / Effect"),
        monster(5, "Oracle", "Cannot be Normal Summoned/Set.", monster_type_line="Fairy / Ritual / Effect"),
    )
    run("cards", "add", cards)


@pytest.mark.parametrize(
    ("line", "way"),
    [
        ("Kai has Page", "normal"),
        ("Kai has Herald in defense", "normal"),
        ("Kai has Idol on m3", "special"),
        ("Kai has Chimera", "fusion"),
        ("Kai has Oracle", "ritual"),
        ("Kai has Chimera summoned=special", "special"),
        ("Kai has Page set", None),
        ("Kai has Chimera in graveyard", None),
        ("card ogre owner=Kai at=m1", None),
        ("card ogre owner=Kai at=m1 summoned=tribute", "tribute"),
    ],
)
def test_a_monster_is_declared_with_how_it_was_summoned(line, way):
    run("import", log(line + "\n"))
    (declared,) = (each for each in run("export", "a").stdout.splitlines() if "card-declared" in each)
    assert json.loads(declared)["entry"]["event"].get("summoned") == way


def test_only_a_monster_on_the_field_was_summoned_and_only_in_a_known_way():
    assert "for a monster in a Monster Zone" in refusal("Kai has Page in hand summoned=normal\n")
    assert "for a monster in a Monster Zone" in refusal("card ogre owner=Kai at=s1 summoned=normal\n")
    assert "Did you mean 'synchro'?" in refusal("Kai has Page summoned=syncro\n")
