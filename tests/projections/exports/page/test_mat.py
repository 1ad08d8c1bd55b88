"""What the mat marks, what it calls a card, and what a pile opens."""

from msgspec.structs import replace

from ledger import events as ev
from projections.exports.page import render_page
from projections.reports.views import View
from tests.cli_runner import EXAMPLES, run
from tests.logs import match_of
from tests.projections.exports.page.drawn import match_named, page_of

XYZ = """rules ygo
players A, B
card tower "Tower" owner=A at=m1 atk=1 def=1
card brick "Brick" owner=A at=m2 atk=1 def=1
card sword "Sword" owner=A at=s1 kind=spell
attach brick to tower
equip sword tower
detach brick
move sword hand
"""


def test_a_monster_that_loses_a_material_or_an_equip_is_marked_and_named(visit):
    page = visit(render_page(match_of(XYZ)))
    for lost in ("Sword", "Brick"):
        assert page.inner_text("#sentence").startswith(lost)
        assert "Tower" in page.inner_text("#sentence")
        assert page.locator("#mat .card.changed .name").all_inner_texts() == ["Tower"]
        page.keyboard.press("ArrowLeft")
    assert "Brick is detached, and goes from under Tower to the Graveyard." in page.inner_text("#log")


def test_a_rewind_marks_and_names_what_it_undoes(visit):
    run("import", EXAMPLES / "ciel.match")
    run("rewind", "ciel", 12, "--judge", "Mori")
    page = visit(page_of("ciel"), "#e33")
    assert page.inner_text("#sentence").endswith("This affects Ciel the Sky [ciel2], Ciel the Sky [ciel1] and Lancer.")
    assert page.locator("#mat :is(.card.changed, .trace) .name").all_inner_texts() == [*["Ciel the Sky"] * 2, "Lancer"]


def test_two_cards_of_one_name_are_told_apart(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#e11")
    assert page.locator("#mat .title").all_inner_texts() == ["Herald", "Ciel the Sky [ciel2]", "Ciel the Sky [ciel1]"]
    page.click(".card[data-id=ciel1]")
    page.click("#sheet .follow")
    assert page.locator("#log .number").all_inner_texts() == ["3", "5", "14", "18", "19"]
    assert page.input_value("#card-filter") == "Ciel the Sky [ciel1]"


def test_a_card_that_the_replay_never_shows_is_called_unknown(visit):
    page = visit(page_of(EXAMPLES / "tournament/table1.json"))
    page.click("[data-pile='0:deck']")
    assert "Unknown card" in page.locator("#sheet .name").all_inner_texts()
    followable = page.locator("#card-filter option").all_inner_texts()
    assert [name for name in followable if name.startswith("Unknown") or name[1:].isdigit()] == ["Unknown card"]
    assert "has an unknown card [c7] in the Deck" in page.text_content("#record")


def test_a_pile_opens_at_its_top_with_the_newest_card(visit):
    cards = [f"card {side}{n} owner={side} at=graveyard kind=spell" for side in "AB" for n in range(30)]
    page = visit(render_page(match_of("\n".join(["rules ygo", "players A, B", *cards]))))
    for seat, side in enumerate("AB"):
        page.click(f"[data-pile='{seat}:graveyard']")
        assert page.inner_text("#sheet-count") == "30 cards, newest first"
        assert (page.inner_text("#sheet .name"), page.evaluate("sheet.scrollTop")) == (f"{side}29", 0)
        page.locator("#sheet li").last.scroll_into_view_if_needed()
        page.click("#close")


def test_a_seen_card_shows_its_printed_text_and_an_unseen_one_keeps_it_out_of_the_file(visit):
    match = match_named(EXAMPLES / "ciel.match")
    herald = ev.Printing("Herald", "zx", tribes=("Angel",), cost=2, text="Draw <b>1</b> card.\nThen rest.")
    texts = [ev.Entry(ev.CardDescribed(each), 99) for each in (herald, ev.Printing("Last Resort", text="You win."))]
    match = replace(match, entries=[*match.entries, *texts])
    assert ["You win." in render_page(match, view) for view in (None, View(0), View(1))] == [True, True, False]
    page = visit(render_page(match, View(1)), "#e11&open=c3")
    assert page.inner_text("#sheet .printing") == f"Angel · Cost 2\n{herald.text}"


def test_the_outline_of_a_destroyed_set_card_has_its_name(visit):
    log = """rules ygo
players A, B
card trap "Mirror Force" owner=B at=s1 kind=trap position=set
card storm "Typhoon" owner=A at=s1 kind=spell
effect storm
  destroy trap
"""
    page = visit(render_page(match_of(log), View()), "#e1")
    assert "Mirror Force" not in page.inner_text("#mat")
    page.keyboard.press("d")
    assert page.inner_text("#mat .trace .name") == "Mirror Force"


def test_the_words_and_the_mat_agree_on_the_far_players_extra_monster_zone(visit):
    page = visit(render_page(match_of("rules ygo\nplayers A, B\ncard ox owner=B at=m6 atk=1 def=1")))
    assert page.inner_text("#sentence").endswith("in Extra Monster Zone m6.")
    assert page.inner_text("[data-area=right] .card .place") == "m6"
