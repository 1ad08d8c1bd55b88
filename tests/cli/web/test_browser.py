"""Each role in Chromium, on a phone and on a laptop."""

import pytest
from playwright.sync_api import expect

from tests.cli_runner import EXAMPLES

both_sizes = pytest.mark.parametrize("phone", [True, False], ids=["phone", "laptop"])
PATIENTLY = {"timeout": 30_000}


def press(page, name, role="button"):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{page.url} is too wide"
    page.get_by_role(role, name=name).first.click()


def shows(page, text):
    expect(page.locator("main")).to_contain_text(text, **PATIENTLY)


def act_from_the_replay(page, act, phone):
    press(page, "Open the replay", "link")
    link = page.locator("#actions").get_by_role("link", name=act)
    for pane in ("Log", "Verdict", "Board") if phone else ():
        page.locator("#panes").get_by_text(pane).click()
        expect(link).to_be_visible()
    link.click()


@both_sizes
def test_the_head_judge_adds_cards_drops_matches_and_invites_a_player(join, served, phone):
    page = join("Mori", "head-judge", phone=phone)
    press(page, "Add cards", "link")
    page.set_input_files("[name=files]", EXAMPLES / "cards.json")
    press(page, "Add these cards")
    shows(page, "Added 8 cards")
    press(page, "Bring matches in", "link")
    press(page, "Bring them in")
    expect(page.locator(".refusal")).to_have_text("choose at least one file", **PATIENTLY)
    dropped = "text => { const d = new DataTransfer(); d.items.add(new File([text], 'ciel.match')); return d }"
    files = page.evaluate_handle(dropped, (EXAMPLES / "ciel.match").read_text("utf-8"))
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    press(page, "Bring them in")
    shows(page, "Stored 1 match")
    press(page, "ciel.match", "link")
    press(page, "Invite Aoi", "link")
    press(page, "Make a link")
    shows(page, "They can see 1 match")
    assert page.locator(".qr").evaluate("picture => picture.decode().then(() => picture.naturalWidth)")
    assert "Join as Aoi" in served.nobody().get(page.inner_text("#link")).text


@both_sizes
def test_a_player_disputes_a_moment_of_the_replay_and_sees_the_decision_arrive(join, served, phone):
    served.run("import", EXAMPLES / "ciel.match")
    page = join("Aoi", "player", phone=phone)
    press(page, "Aoi v Ren", "link")
    act_from_the_replay(page, "Dispute this moment", phone)
    page.get_by_label("What was wrong").fill("It was the rule")
    page.get_by_role("button", name="Open the dispute").dblclick()
    shows(page, "Aoi opens dispute 1, on event 22")
    page.get_by_label("Give your account").fill("Half typed")
    served.run("dispute", "decide", "ciel", "--uphold", "--judge", "Sato")
    shows(page, "the floor judge upheld the call")
    expect(page.get_by_label("Give your account")).to_have_value("Half typed")
    press(page, "appeal to the head judge", "link")
    press(page, "Appeal")
    shows(page, "under appeal")
    page.goto("/matches/ciel/receipt")
    with page.expect_download() as saving:
        press(page, "Save the receipt", "link")
    assert "OK ciel" in served.run("verify", "ciel", "--receipt", saving.value.path()).stdout


@both_sizes
def test_a_judge_sees_a_dispute_arrive_decides_it_and_rules_from_the_replay(join, served, phone):
    served.run("import", EXAMPLES / "ciel.match")
    page = join("Sato", "judge", phone=phone)
    press(page, "Review", "link")
    shows(page, "Needs a judge")
    served.run("dispute", "open", "ciel", 22, "It was the rule", "--player", "Aoi")
    press(page, "It was the rule", "link")
    page.get_by_label("Wrong: overturn it").check()
    page.get_by_label("Remedy").select_option("Warning")
    press(page, "Save the decision")
    expect(page.locator("#against-refusal")).to_be_visible(**PATIENTLY)
    page.get_by_label("Who gets the penalty").select_option("Ren")
    press(page, "Save the decision")
    shows(page, "Remedy: warning for Ren")
    press(page, "Aoi v Ren", "link")
    act_from_the_replay(page, "Note", phone)
    page.get_by_label("Note", exact=True).fill("Both agree")
    press(page, "Save")
    shows(page, "Saved. A note by Sato on event")


def test_the_forms_work_without_scripts(join, served):
    page = join("Sato", "judge", java_script_enabled=False)
    page.goto("/import")
    page.set_input_files("[name=files]", EXAMPLES / "ciel.match")
    page.get_by_role("button", name="Bring them in").click()
    page.get_by_role("link", name="ciel.match").click()
    page.get_by_role("link", name="Rule").first.click()
    page.get_by_label("Destroyed by rule").check()
    page.get_by_role("button", name="Save the ruling").click()
    shows(page, "Sato (floor judge) rules")
