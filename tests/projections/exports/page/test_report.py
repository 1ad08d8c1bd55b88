"""The ruling report, as it is printed."""

import re
from pathlib import Path

import pytest

from projections.rules.rulebook import RULES
from tests.cli_runner import EXAMPLES, run, run_json
from tests.projections.exports.page.drawn import match_named, page_of

SATO = ("--judge", "Sato")
LONG = "Play went on after the judge had been called. " * 12
CUT_OFF = """() => [...document.querySelectorAll("#outcomes *, #report *")]
  .filter((each) => getComputedStyle(each).overflowY === "hidden" && each.scrollHeight > each.clientHeight + 1)
  .map((each) => each.textContent)"""


def sheets(page, paper="Letter"):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def on_paper(visit, *arguments):
    page = visit(page_of(*arguments), window=(680, 950))
    page.emulate_media(media="print")
    return page


def rows(page, query):
    return [" ".join(text.split()) for text in page.locator(query).all_inner_texts()]


def test_it_says_what_the_call_changed_and_gives_the_repaired_board(visit, ciel):
    page = on_paper(visit, ciel)
    assert rows(page, "#report .case:not(.repair) tbody tr") == ["Lancer [lancer] in the hand in the Deck"]
    assert "Could not have happened: Lancer moves from the hand to c1" in page.inner_text("#report")
    assert rows(page, ".repair tbody tr") == [
        "Lancer [lancer] in c1, 5500 Power, Sleep in the Deck",
        "Aoi 3 life 4 life",
    ]
    assert rows(page, ".repair section") == [
        "Aoi, 4 life Charge Ciel the Sky; Ciel the Sky Hand Last Resort",
        "Ren, 4 life a2 Sakamoto Ryouma, 6000 Power, Reboot c3 Herald, 3000 Power, Reboot Deck 1 card",
    ]


def test_a_call_that_was_overturned_before_its_rewind_keeps_its_impact(ciel):
    (weighed,) = run_json("impact", ciel, 23)
    assert [row["subject"] for row in weighed["boards"][-1]["differences"]] == ["Lancer [lancer]"]


def test_a_call_that_still_stands_after_its_rewind_keeps_its_impact(visit):
    run("import", EXAMPLES / "ciel.match")
    run("rewind", "ciel", 23, *SATO)
    assert rows(on_paper(visit, "ciel"), "#report .case:not(.repair) tbody tr") == [
        "Lancer [lancer] in the hand in the Deck"
    ]


def test_a_players_report_has_the_repair_and_no_hidden_card(visit):
    log = (EXAMPLES / "ciel.match").read_text(encoding="utf-8")
    Path("drawn.match").write_text(log.partition("move lancer c1")[0], encoding="utf-8")
    run("import", "drawn.match")
    run("rewind", "ciel", 23, *SATO)
    assert "Lancer" not in page_of("ciel", "Aoi")
    assert rows(on_paper(visit, "ciel", "Ren"), ".repair tbody tr") == ["Lancer [lancer] in the hand hidden, or gone"]
    assert rows(on_paper(visit, "ciel", "Ren"), ".repair section")[0].endswith("Hand 1 card")


def test_a_correction_is_printed_with_all_of_its_moves(visit):
    run("import", EXAMPLES / "ciel.match")
    run("correct", "ciel", 24, "move lancer trash", "life Aoi 4", *SATO)
    changed = rows(on_paper(visit, "ciel"), ".repair tbody tr")
    assert changed == ["Lancer [lancer] in c1, 5500 Power, Sleep in Trash", "Aoi 3 life 4 life"]


def test_no_reason_is_cut_short(visit):
    run("import", EXAMPLES / "ciel.match")
    run("penalty", "ciel", "Ren", "warning", "--reason", f"{LONG}Penalty ends.", *SATO)
    run("dispute", "open", "ciel", 23, f"{LONG}Claim ends.", "--player", "Aoi")
    run("dispute", "decide", "ciel", "--overturn", "--reason", f"{LONG}Decision ends.", *SATO)
    run("ruling", "ciel", 18, "ciel1 destroyed by effect of ryouma", "--reason", f"{LONG}Ruling ends.", *SATO)
    run("rewind", "ciel", 23, "--reason", f"{LONG}Rewind ends.", *SATO)
    page = on_paper(visit, "ciel")
    assert page.evaluate(CUT_OFF) == []
    assert set(re.findall(r"(\w+) ends\.", page.inner_text("main"))) == {
        "Penalty",
        "Claim",
        "Decision",
        "Ruling",
        "Rewind",
    }


@pytest.mark.parametrize("scripts", [True, False])
def test_the_report_has_the_dispute_and_the_chain_head(visit, ciel, scripts):
    page = visit(page_of(ciel), color_scheme="dark", java_script_enabled=scripts)
    page.emulate_media(media="print")
    printed = page.inner_text("body")
    for words in ("Ruling report", match_named(ciel).head, "Mori (head judge) overturns", RULES["1204.3b"].text):
        assert words in printed
    assert "did not fit" not in printed
    assert 1 <= sheets(page, "A4" if scripts else "Letter") <= 2


@pytest.mark.parametrize("name", ["Imp", "An Imp With a Long Name " * 5, "とても長い名前の小鬼" * 4], ids=len)
def test_many_mistakes_still_print_on_two_sheets(visit, name):
    lines = ["rules ygo", "players A, B", "card ox owner=A at=m1 atk=1 def=1", "card hole owner=A at=hand kind=spell"]
    for n in range(60):
        lines += [f'card c{n} "{name}{n}" owner=B at=m1 atk=1 def=1', "effect hole", f"  destroy c{n}"]
        lines += [f"ruled c{n} destroyed by battle with ox"] * (n % 20 == 0)
    Path("imps.match").write_text("\n".join(lines), encoding="utf-8")
    run("import", "imps.match")
    run("dispute", "open", "imps", 9, "It was never on the field. " * 40, "--player", "B")
    run("dispute", "decide", "imps", "--uphold", "--judge", "Sato")
    run("penalty", "imps", "B", "game-loss", "--judge", "Sato")
    page = visit(page_of("imps"))
    page.emulate_media(media="print")
    printed = page.inner_text("main")
    assert printed.index("Game loss for B") < printed.index("upheld the call") < printed.index("At the table".upper())
    assert "did not fit" in printed
    assert sheets(page) == 2


def test_a_printed_destruction_has_its_game_turn_and_owner(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"))
    assert page.locator("#brief td").all_text_contents()[:4] == ["18", "1", "6", "Aoi"]
