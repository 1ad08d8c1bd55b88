"""The floor call in Chromium, as a judge would take it."""

import pytest
from playwright.sync_api import expect

from tests.cli_runner import EXAMPLES, run


def tap(page, name, role="link"):
    page.get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def add(page, seat, typed, where):
    page.get_by_role("searchbox").nth(seat).fill(typed)
    page.locator(".found").get_by_role("link", name=where, exact=True).first.click()
    page.wait_for_load_state()


def headline(page):
    return page.get_by_label("The verdict").get_by_role("heading").first


@pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
def test_a_battle_a_trigger_and_a_response_are_ruled_on_and_saved_to_a_table(served, join, phone):
    run("cards", "add", EXAMPLES / "cards.json")
    served.run("import", EXAMPLES / "giant-rat.match")
    page = join("Mori", "judge", phone=phone)
    page.goto("/floor")
    add(page, 0, "lant", "Attack")
    add(page, 1, "mole", "Attack")
    tap(page, "Attack: Lantern Knight")
    expect(headline(page)).to_have_text("Barrow Mole is destroyed by battle with Lantern Knight.")
    expect(headline(page)).to_be_in_viewport()

    add(page, 1, "fog", "Face-up")
    tap(page, "Barrow Mole wants its trigger")
    expect(headline(page)).to_have_text("Barrow Mole cannot use its trigger.")
    add(page, 0, "squall", "Hand")
    tap(page, "Sudden Squall responds")
    page.get_by_label("Hungry Fog").check()
    tap(page, "See the verdict", "button")
    expect(headline(page)).to_have_text("Barrow Mole can use its trigger.")
    tap(page, "Undo")
    expect(headline(page)).to_have_text("Barrow Mole cannot use its trigger.")

    tap(page, "Save")
    page.get_by_label("To a table's match").fill("Kai")
    tap(page, "Find", "button")
    tap(page, "Mio's: save", "button")
    tap(page, "Carry on at this table")
    expect(page.get_by_role("region", name="Mio")).to_contain_text("Lantern Knight")


def test_an_unread_sentence_is_answered_in_plain_choices(join):
    run("cards", "add", EXAMPLES / "cards.json")
    page = join("Mori", "judge")
    page.goto("/floor")
    add(page, 0, "lant", "Attack")
    add(page, 1, "sphinx", "Attack")
    tap(page, "Attack: Lantern Knight")
    expect(page.get_by_label("The verdict")).to_contain_text("Not certain.")
    tap(page, "It applies…")
    page.get_by_label("What does it do here?").select_option(label="Cannot be destroyed by battle")
    tap(page, "See the verdict", "button")
    expect(page.get_by_label("The verdict")).to_contain_text("Riddling Sphinx is not destroyed.")
    expect(page.get_by_label("The verdict")).not_to_contain_text("Not certain.")


def test_a_zx_call_needs_no_library(join):
    page = join("Mori", "judge")
    page.goto("/floor")
    tap(page, "Z/X")
    for square, name, owner, power, damage in (
        ("a2", "Herald", "1", "4,500", "3500"),
        ("b2", "Lancer", "0", "6000", ""),
    ):
        tap(page, f"Add a card on {square}")
        page.get_by_role("searchbox").fill(name)
        page.get_by_role("link", name=f"Enter “{name}” by hand").click()
        page.get_by_label("Power").fill(power)
        page.get_by_label("Damage so far").fill(damage)
        page.get_by_label("Whose").select_option(owner)
        tap(page, "Put it on the board", "button")
    page.get_by_role("link", name="Lancer").click()
    tap(page, "Uses its effect…")
    page.get_by_label("What does it do?").select_option("damage")
    page.get_by_label("How much").first.fill("1000")
    page.get_by_label("Herald").check()
    tap(page, "See the verdict", "button")
    expect(headline(page)).to_have_text("Herald is destroyed by the effect of Lancer (効果で破壊).")
    page.goto("/floor")
    expect(page.get_by_label("The squares")).to_be_visible()
