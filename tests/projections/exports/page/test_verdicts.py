"""What the page says of verdicts, rulings and disputes, on screen and on paper."""

from pathlib import Path

from projections.rules.rulebook import RULES
from tests.cli_runner import EXAMPLES, run
from tests.projections.exports.page.drawn import assert_board, event_shown, page_of

MARKUP = "</script><!--<img src=x onerror=alert(1)>&amp;{{7*7}}"


def test_it_opens_on_the_disputed_call(visit, ciel):
    page = visit(page_of(ciel, known=37))
    case = page.locator("#verdict .case:visible")
    assert page.inner_text("#standing") == "1 error stands; 1 dispute is open"
    assert "by the effect of Sakamoto Ryouma" in case.locator(".table-side").inner_text()
    assert "by rule, with no card credited" in case.locator(".rules-side").inner_text()
    for words in (RULES["1204.3b"].text, "Derived from the rules", "upheld the call; under appeal", "Sato (floor"):
        assert words in case.inner_text()
    assert case.locator(".history .number").all_inner_texts() == ["34", "36", "37"]
    for step, event in zip(case.locator(".evidence a").all(), (15, 18, 20, 21), strict=True):
        step.click()
        assert event_shown(page) == event
        assert "[ciel2]" in case.locator("h3").inner_text()


def test_rewound_play_stays_and_is_marked(visit, ciel):
    page = visit(page_of(ciel), "#e27")
    assert page.inner_text("#standing") == "No error stands"
    assert "Rewound at 39" in page.inner_text("#moment")
    assert page.locator("#log .rewound .number").all_inner_texts() == ["24", "25", "27", "28", "29", "30", "31"]
    assert page.is_visible(".card[data-id=lancer]")
    page.keyboard.press("End")
    assert not page.is_visible(".card[data-id=lancer]")


def test_a_rewound_destruction_keeps_its_verdict(visit):
    run("import", EXAMPLES / "ciel.match")
    run("rewind", "ciel", 12, "--judge", "Mori")
    page = visit(page_of("ciel"), "#e18")
    assert "no longer counts" in page.inner_text("#verdict")
    assert "by the effect of Sakamoto Ryouma" in page.inner_text("#verdict")
    page.keyboard.press("End")
    assert_board(page, "ciel")


def test_a_wrong_ruling_stands_beside_the_verdict(visit):
    run("import", EXAMPLES / "ciel.match")
    run("ruling", "ciel", 18, "ciel1 destroyed by rule", "--judge", "Sato")
    case = visit(page_of("ciel"), "#e18").locator("#verdict .case:visible")
    assert "Sato (floor judge) rules" in case.locator(".table-side").inner_text()
    assert "by the effect of Sakamoto Ryouma" in case.locator(".rules-side").inner_text()
    assert case.locator("header .badge").inner_text() == "Error"


def test_an_account_is_no_ruling(visit, ciel):
    page = visit(page_of(ciel), "#e35")
    assert page.locator("#moment .badge").all_inner_texts() == ["Account"]


def test_evidence_about_another_card_names_it(visit):
    page = visit(page_of(EXAMPLES / "ciel.match"), "#e24")
    assert page.inner_text("#verdict h3:visible").startswith("Herald")
    assert page.inner_text("#verdict .subject:visible") == "What happened to Ciel the Sky [ciel2]:"


def test_players_see_a_rulebooks_numbers_and_none_of_our_ids(visit):
    judges, players = (visit(page_of(EXAMPLES / "ciel.match", view)).text_content("main") for view in (None, "Aoi"))
    assert "zx-trigger" in judges
    assert "zx-trigger" not in players
    assert "1204.3b" in players
    assert RULES["zx-trigger"].title in players


def test_a_guess_is_not_shown_as_a_fact(visit):
    page = visit(page_of(EXAMPLES / "tournament/table2.json"), "#e1")
    page.keyboard.press("d")
    assert "Likely destroyed" in page.inner_text("#mat .trace")
    assert "not certain" in page.inner_text("#verdict")
    page.keyboard.press("d")
    assert "Possibly destroyed" in page.inner_text("#mat .trace")


def test_markup_shows_as_text(visit):
    replay = (EXAMPLES / "tournament/table1.json").read_text(encoding="utf-8")
    for said in ("kai_plays", "Battle Ox", "good luck!"):
        replay = replay.replace(said, said[0] + MARKUP)
    Path("odd.json").write_text(replay, encoding="utf-8")
    run("import", "odd.json")
    run("dispute", "open", "odd", 105, f"claim{MARKUP}", "--player", "mio88")
    run("dispute", "decide", "odd", "--uphold", "--judge", f"j{MARKUP}", "--reason", f"why\u202e{MARKUP}")
    page = visit(page_of("odd"))
    page.check("#everything")
    for where, start in (("h1", "k"), ("#mat .trace", "B"), ("#log", "says: g"), ("#verdict", "claim")):
        assert start + MARKUP in page.text_content(where)
    assert f"why\ufffd{MARKUP}" in page.inner_text("#verdict")
    page.click("[data-pile='0:graveyard']")
    assert f"B{MARKUP}" in page.inner_text("#sheet")
    assert page.locator("img").count() == 0
