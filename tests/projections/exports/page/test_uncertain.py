"""A verdict that unread text could change, and a note that hidden cards could betray."""

from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import INVENTED, zx_list
from tests.projections.exports.page.drawn import OUT_OF_SIGHT, THE_MATTER, page_of

# The Sphinx has a sentence on battle that cannot be read. The first battle is over before that matters.
LOG = """\
match riddle
rules ygo
players Kai, Mio
card ogre "Ogre" owner=Kai at=m5 atk=3000 def=0
card imp "Imp" owner=Mio at=m5 atk=100 def=0
Kai has "Lantern Knight"
Mio has "Riddling Sphinx"
turn Kai number=2
attack ogre imp
attack Knight Sphinx
"""


@pytest.fixture
def riddle():
    run("cards", "add", INVENTED)
    Path("riddle.match").write_text(LOG, encoding="utf-8")
    run("import", "riddle.match")
    return [fate["event"] for fate in run_json("audit", "riddle")[0]["destructions"]]


def test_only_the_verdict_in_doubt_is_shown_as_not_certain(visit, riddle):
    page = visit(page_of("riddle"), f"#e{riddle[0]}", phone=True)
    assert "2 destructions (1 not certain)" in page.inner_text(".standing")
    assert "certain" not in page.text_content("#verdict .case:visible")
    page.tap("[data-do=destruction]")
    assert page.text_content("#verdict .rules-side:visible h4").strip() == "Not certain"
    assert page.inner_text("#mat .trace .badge") == "Not certain"
    assert "Derived" not in page.text_content("#verdict .case:visible")
    assert page.evaluate(OUT_OF_SIGHT, THE_MATTER) == []


def test_it_is_counted_apart_in_totals_and_is_not_in_a_sites_chart(visit, riddle):
    assert {each["card"]: each["uncertain"] for each in run_json("totals")} == {"Imp": 0, "Riddling Sphinx": 1}
    run("export", "--format", "html", "-o", "site/")
    assert visit(Path("site/index.html")).locator(".bars b").all_inner_texts() == ["Ogre"]


def test_a_destination_that_is_not_known_is_given_both_ways():
    lines = ["rules zx", "players A, B", "card brute owner=A at=a1 power=9000"]
    lines += ["B has 火のガイ on a2 as stranger", "turn A", "attack brute stranger"]
    Path("m.match").write_text("\n".join(lines), encoding="utf-8")
    run("import", "m.match", "--cards", zx_list())
    assert "It went to Charge, or to Dynamis if it is a Z/X Extra." in page_of("m")


def test_a_view_is_the_same_whatever_tags_a_hidden_card_has():
    pages = set()
    for tag in ("Angel", "Fiend"):
        lines = ["match m", "rules zx", "players Aoi, Ren", f"card secret owner=Aoi at=hand power=1 tags={tag}"]
        lines += ["card ciel owner=Aoi at=a1 power=4500", "  power +500 to self per other own Angel"]
        Path("m.match").write_text("\n".join(lines), encoding="utf-8")
        pages.add(page_of("m.match", "Ren"))
    assert len(pages) == 1
