"""A tournament on the desk: previews, questions, corrections and stale forms."""

import re

import pytest

from tests.cli.web.serving import text_of
from tests.cli.web.test_uploads import over, sent
from tests.organiser import duel

HEADING = "Round,Table,Player 1,Player 2,Result"
ROWS = ("1,1,Kai Tanaka,Mio Sato,2-1", "1,2,Ren Ito,Aoi Ueda,")


def sheet(*rows):
    return "\n".join((HEADING, *rows)).encode()


def preview(judge, *rows, **more):
    return over(judge, judge.fill("/import", files=sent(sheet_csv=sheet(*rows), **more), tournament="Cup"))


def go_on(judge, page, **answers):
    return over(judge, judge.fill(over(judge, page).url.path, **answers))


def players(judge):
    return [each["players"] for each in judge.get("/api/matches").json()]


@pytest.fixture
def sato(served):
    judge = served.browser("Sato", "judge")
    go_on(judge, preview(judge, *ROWS))
    return judge


def imported(program, path, files):
    task = program.post(path, files=files).json()
    while not task["over"]:
        task = program.get(f"/api/imports/{task['id']}").json()
    return task


def test_a_sheet_is_stored_only_once_its_preview_is_confirmed(served_on_each):
    sato = served_on_each.browser("Sato", "judge")
    page = preview(sato, *ROWS)
    assert "Round 1, table 1 (Kai Tanaka v Mio Sato): Kai Tanaka 2, Mio Sato 1" in text_of(page)
    assert players(sato) == []
    assert "The sheet is in" in text_of(go_on(sato, page))
    assert "1 result missing" in text_of(sato.get("/tournament"))
    assert '<option value="Cup">' in sato.get("/import").text


def test_a_preview_that_somebody_has_overtaken_is_shown_again(served, sato):
    mori, late = served.browser("Mori", "judge"), preview(sato, ROWS[0], f"{ROWS[1]}2-0")
    go_on(mori, preview(mori, ROWS[0], f"{ROWS[1]}0-2"))
    again = go_on(sato, late)
    assert "so this is a new one" in text_of(again)
    assert "result from Ren Ito 0, Aoi Ueda 2 to Ren Ito 2, Aoi Ueda 0" in text_of(again)
    assert "Aoi Ueda won" in text_of(sato.get("/tournament"))
    go_on(sato, again)
    assert "Ren Ito won" in text_of(sato.get("/tournament"))


def test_a_program_is_told_the_questions_and_sends_the_answers(served, sato):
    program, files = served.program("Ida", "judge"), sent(sheet_csv=sheet(ROWS[0]))
    asked = imported(program, "/api/imports", files)
    assert "nothing was stored" in asked["problem"]
    assert [each["answer"] for each in asked["intake"]["filing"]["questions"][0]["options"]] == ["replace", "add"]
    assert imported(program, "/api/imports?answer=replace", files)["problem"] == ""
    assert players(sato) == [["Kai Tanaka", "Mio Sato"]]


@pytest.mark.parametrize(
    ("form", "typed"),
    [("filing", {"tournament": "Cup", "round": "1", "table": "9"}), ("result", {"result": "withdraw"})],
)
def test_the_second_of_two_judges_is_shown_what_the_first_changed(served, sato, form, typed):
    mori, path = served.browser("Mori", "judge"), f"/matches/sheet-r1-kai-mio/{form}"
    stale = mori.hidden(path)
    sato.fill("/matches/sheet-r1-kai-mio/filing", tournament="Cup", round="1", table="7", reason="They moved")
    refused = mori.post(path, data=stale | typed)
    assert refused.status_code == 409
    assert "Filed by Sato: table 7. Reason: They moved" in text_of(refused)
    assert sato.get("/api/matches/sheet-r1-kai-mio").json()["filed"]["table"] == "7"


def test_a_form_about_names_is_stale_only_if_a_name_has_changed(served, sato):
    mori, path = served.browser("Mori", "judge"), "/tournament/names"
    first, second = mori.hidden(path), mori.hidden(path)
    sato.fill("/matches/sheet-r1-ren-aoi/result", result="other", other="p1 2-0")
    assert mori.post(path, data=first | {"change": "rename", "player": "Ren Ito", "name": "Ren Itō"}).status_code == 200
    refused = mori.post(path, data=second | {"change": "rename", "player": "Mio Sato", "name": "Mio S."})
    assert (refused.status_code, "Ren Ito is now Ren Itō" in text_of(refused)) == (409, True)


def test_a_link_stays_with_its_player_and_not_with_the_name(served, sato):
    kai = served.browser("Kai Tanaka", "player")
    sato.fill("/tournament/names", change="rename", player="Kai Tanaka", name="田中 海")
    sato.fill("/tournament/names", change="rename", player="Ren Ito", name="Kai Tanaka")
    assert players(kai) == [["田中 海", "Mio Sato"]]
    assert kai.get("/matches/sheet-r1-ren-aoi").status_code == 404
    assert players(served.browser("Kai Tanaka", "player")) == [["Kai Tanaka", "Aoi Ueda"]]


def test_a_link_is_its_own_players_again_once_a_join_is_taken_back(served, sato):
    go_on(sato, preview(sato, *ROWS, "2,1,Ken Doi,Ren Ito,2-0"))
    ken = served.browser("Ken Doi", "player")
    sato.fill("/tournament/names", change="join", player="Ken Doi", into="Kai Tanaka")
    assert '<option value="Ken Doi">' in sato.get("/tournament/names").text
    sato.fill("/tournament/names", change="part", joined="Ken Doi")
    assert players(ken) == [["Ken Doi", "Ren Ito"]]


def test_a_link_keeps_to_the_tournament_that_it_was_made_in(served, sato):
    def side_event(row):
        go_on(sato, sato.fill("/import", files=sent(sheet_csv=sheet(row)), tournament="Side"))

    side_event("1,1,Kai Tanaka,Noor,2-0")
    kai = served.browser("Kai Tanaka", "player")
    sato.fill("/tournament/names", tournament="Side", change="rename", player="Kai Tanaka", name="田中 海")
    sato.fill("/matches/sheet-r1-ren-aoi/result", result="other", other="p1 2-0")
    assert players(kai) == [["田中 海", "Noor"]]


def test_a_player_is_not_told_their_opponents_deck(served):
    sato, data = served.browser("Sato", "judge"), b"Round,Player 1,Deck 1,Player 2,Deck 2\n1,Kai,Goats,Mio,Chaos"
    go_on(sato, sato.fill("/import", files=sent(sheet_csv=data)))
    assert "Goats v Chaos" in text_of(sato.get("/tournament"))
    kai, match = served.browser("Kai", "player"), "matches/sheet-r1-kai-mio"
    for path in (f"/{match}", f"/api/{match}", f"/api/{match}/log", "/api/export?format=csv&table=matches"):
        assert "Chaos" not in kai.get(path).raise_for_status().text


def test_a_sheet_is_corrected_on_a_phone(served, join, tmp_path):
    page = join("Sato", "judge")
    served.run("import", duel("a.json"))

    def send(*rows):
        (tmp_path / "sheet.csv").write_bytes(sheet(*rows))
        page.goto("/import")
        page.set_input_files("[name=files]", tmp_path / "sheet.csv")
        page.get_by_role("button", name="Bring them in").click()

    def press(name):
        page.get_by_role("button", name=name).click()

    send("1,1,Kai Tanaka,Mio Sato,0-2", "1,2,Ren Ito,Aoi Ueda,2-0")
    page.get_by_label("At which table was a").select_option(
        label="Round 1, table 1: kai_plays is Kai Tanaka, mio88 is Mio Sato"
    )
    press("Show what changes")
    press("Confirm")
    page.get_by_role("link", name="See what needs a judge").click()
    page.get_by_role("link", name=re.compile("The reported result")).click()
    page.get_by_role("link", name="Choose the result").click()
    assert page.get_by_label("As the sheet says: Kai Tanaka 0, Mio Sato 2").is_visible()
    page.get_by_label("As the replay shows: Kai Tanaka 1, Mio Sato 0").check()
    press("Save")
    page.get_by_text("Saved.").wait_for()
    send("1,1,Kai Tanaca,Mio Sato,0-2")
    page.get_by_label("Withdraw it").check()
    press("Show what changes")
    page.get_by_text("Kai Tanaka is now Kai Tanaca").wait_for()
    press("Confirm")
    page.get_by_role("link", name="See the tables").click()
    page.get_by_text("Kai Tanaca won 1–0").wait_for()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert [each["match"] for each in served.program("Ida", "judge").get("/api/matches").json()] == ["a"]
