"""A chain is the same in a file, typed live, and played again."""

from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.projections.rules.test_chains import NEGATED, board, chain
from tests.rulings import test_chains_and_damage, test_negation_and_timing

RULINGS = [*test_chains_and_damage.RULINGS, *test_negation_and_timing.RULINGS]
LOGS = {each.name: each.play for each in RULINGS if "chain\n" in each.log or "cannot" in each.log}
LOGS["line by line"] = lambda: board(*NEGATED, "ruled cub survived")


def stored(played):
    Path("duel.match").write_text(played.text, encoding="utf-8")
    run("import", "duel.match")
    return played.audit.errors[0].event


@pytest.mark.parametrize("name", LOGS)
def test_typed_live_it_gives_what_its_file_gives(name):
    played = LOGS[name]()
    run("record", "live", stdin=played.text)
    (result,) = run_json("audit", "live", status=int(bool(played.errors)))
    fates = [(each["card"]["id"], each["by"], each["to"]) for each in result["destructions"]]
    assert fates == [(each.card.id, each.by, each.to) for each in played.destructions]
    assert tuple(result["games"][0]["life"]) == played.life


def test_impact_takes_a_wrong_trigger_out_of_its_chain_and_keeps_the_other_links():
    links = chain(("cub because it was destroyed by battle", "gain Kai 500"), ("jammer", "gain Mio 300"))
    event = stored(board("effect bolt", "  destroy cub", links))
    (compared,) = run_json("impact", "duel", event)[0]["boards"]
    assert compared["differences"] == [{"subject": "Kai", "played": "8500 life", "should_be": "8000 life"}]


def test_impact_keeps_a_negated_link_negated():
    event = stored(board(*NEGATED, "ruled cub destroyed by effect of flood"))
    (compared,) = run_json("impact", "duel", event)[0]["boards"]
    assert [row["subject"] for row in compared["differences"]] == ["cub"]


def test_impact_takes_out_a_face_down_monster_s_effect_and_keeps_the_battle():
    lines = ("card bug owner=Mio at=m2 atk=1 def=1 position=set", "attack cub bug", "  effect bug", "    destroy cub")
    (compared,) = run_json("impact", "duel", stored(board(*lines)))[0]["boards"]
    assert {row["subject"]: row["should_be"] for row in compared["differences"]} == {
        "cub": "in m2, 1000 ATK",
        "bug": "in the Graveyard",
    }
