"""Whichever card is hidden, the opponent and the public are shown the same."""

import pytest

from tests.cli.by_name import CARDS, add_cards, log
from tests.cli_runner import run

BOARD = "A has Ogre; A has Dart in hand; B has Imp as one; B has Imp as two; B has {} {} as secret; turn A"
PLAY = "attack card1 one; effect card2 on two; attack card1 B"
MONSTERS, OTHERS = ([c["name"]["en"] for c in CARDS if ("atk" in c) == is_monster] for is_monster in (True, False))


@pytest.mark.parametrize(
    ("names", "place"), [(MONSTERS, "set"), (OTHERS, "set"), (MONSTERS + OTHERS, "in hand")], ids=["m", "s", "hand"]
)
def test_a_hidden_card_changes_nothing_that_others_see(names, place):
    add_cards()

    def seen(name):
        match = log(f"{BOARD.format(name, place)}; {PLAY}")
        shown = [
            run(command, match, "--view", view, "--json") for command in ("log", "board") for view in ("A", "public")
        ]
        published = [run("export", match, "--view", "public", "--format", kind) for kind in ("jsonl", "html")]
        return [each.stdout for each in (*shown, *published)]

    first = seen(names[0])
    assert [name for name in names[1:] if seen(name) != first] == []
