"""What reaches a player's browser, and what never does."""

import io
import zipfile

import pytest

from tests.cli.web.test_roles import ROUTES, filled
from tests.cli_runner import EXAMPLES

MARKUP = "<img src=x onerror=alert(1)>{{7*7}}"
FORMATS = ("format=html", "format=html&sign=1", "format=text", "format=jsonl", "format=csv&table=events&sign=1")


def unpacked(answer):
    if not answer.content.startswith(b"PK"):
        return answer.text
    with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
        return " ".join(archive.read(name).decode() for name in archive.namelist())


def all_shown_to(client, match, events):
    """Every route that can be read, at these events, and every download."""
    paths = [
        filled(path, match=match, token="x") for method, path, _ in ROUTES if method == "GET" and "join" not in path
    ]
    asked = [f"{path}?event={n}&seen=1&saved={n}&match={match}" for path in paths for n in events]
    asked += [f"/downloads/export?{each}{one}" for each in FORMATS for one in ("", f"&match={match}")]
    asked += [f"/api/export?format=csv&table={table}" for table in ("cards", "destructions", "rulings", "matches")]
    asked += [f"/api/export?format=text&view={view}" for view in ("judge", "role:judge", "seat:0", "Aoi")]
    answers = [client.get(path) for path in dict.fromkeys(asked)]
    assert [each.url for each in answers if each.status_code >= 500] == []
    return " ".join(map(unpacked, answers))


def test_no_hidden_card_private_note_or_other_match_reaches_a_player_by_any_route(served_on_each):
    served = served_on_each
    served.run("import", EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match")
    served.run("dispute", "open", "ciel", 22, "It was the rule", "--player", "Aoi")
    served.run("note", "ciel", "Her own words", "--player", "Aoi", "--event", 22)
    served.run("note", "ciel", "For judges alone", "--judge", "Sato", "--event", 22)
    served.run("dispute", "decide", "ciel", "--overturn", "--call", "it destroyed by effect of secret", "--judge", "S")
    served.browser("S", "judge").fill("/matches/ciel/ruling?event=18", card="ciel1", fate="effect", source="secret")
    assert "effect of Last Resort" in served.run("log", "ciel").stdout.splitlines()[-1]
    ren = served.browser("Ren", "player")
    declared = next(
        t["event"]
        for t in served.program("S", "judge").get("/api/matches/ciel/log").json()
        if "Last Resort" in t["text"]
    )
    shown = all_shown_to(ren, "ciel", (declared, 34)) + all_shown_to(ren, "giant-rat", (22,))
    for event in (declared, 34, 35):
        shown += ren.fill(f"/matches/ciel/dispute?event={event}", claim="?", seen="1").text
        shown += ren.post("/api/matches/ciel/notes?seen=1", json={"text": "?", "event": event}).text
    shown += ren.get("/matches/ciel/disputes/2").text
    assert "It was the rule" in shown and "Sakamoto Ryouma" in shown
    assert [each for each in ("Last Resort", "Her own words", "For judges alone", "Archfiend") if each in shown] == []
    own = served.browser("Aoi", "player").get("/matches/ciel/replay").text
    assert "Last Resort" in own and "Her own words" in own and "For judges alone" not in own


@pytest.mark.parametrize("name", ["Ao", "Aoi Mori", "judge", "public", "0", "seat:0", "player:Aoi", "%"])
def test_a_part_of_a_name_or_a_roles_word_is_no_player(served, name):
    served.run("import", EXAMPLES / "ciel.match")
    somebody = served.program(name, "player")
    assert somebody.get("/api/matches").json() == []
    for path in ("/api/matches/ciel/log", "/matches/ciel/replay", "/matches/ciel/copy", "/api/export?match=ciel"):
        assert somebody.get(path).status_code == 404
    assert somebody.post("/api/matches/ciel/notes", json={"text": "Hello"}).status_code == 404


def test_a_player_called_judge_has_only_their_own_view(served, tmp_path):
    (tmp_path / "odd.match").write_text((EXAMPLES / "ciel.match").read_text("utf-8").replace("Ren", "judge"), "utf-8")
    served.run("import", "odd.match")
    shown = all_shown_to(served.browser("judge", "player"), "ciel", (22,))
    assert "Sakamoto Ryouma" in shown and "Last Resort" not in shown


def test_a_match_that_is_not_theirs_looks_like_one_that_is_not_there(served):
    served.run("import", EXAMPLES / "ciel.match")
    kai = served.program("Kai", "player")
    there, missing = (kai.get(f"/api/matches/{match}/log") for match in ("ciel", "ciek"))
    assert (there.status_code, there.text) == (missing.status_code, missing.text.replace("ciek", "ciel"))


def test_a_player_speaks_only_for_themselves_and_in_private(served):
    served.run("import", EXAMPLES / "ciel.match")
    ren = served.program("Ren", "player")
    for more in ({"player": "Aoi"}, {"public": True}):
        assert ren.post("/api/matches/ciel/notes", json={"text": "I lost", **more}).status_code == 403


def test_what_people_type_stays_text(served):
    served.run(
        "import", EXAMPLES / "ciel.match", "--tournament", MARKUP, "--players", f"Aoi, {MARKUP.replace('=', '')}"
    )
    served.run("dispute", "open", "ciel", 22, MARKUP, "--player", "Aoi")
    served.run("penalty", "ciel", "Aoi", "warning", "--judge", MARKUP, "--reason", MARKUP)
    judge = served.browser(MARKUP, "head-judge")
    pages = [
        judge.get(filled(path), params={"event": 22, "player": "", "name": MARKUP})
        for m, path, _ in ROUTES
        if m == "GET"
    ]
    shown = " ".join(each.text for each in pages if "html" in each.headers["content-type"])
    assert (
        "&lt;img src=x onerror=alert(1)&gt;{{7*7}}" in shown and "<img src=x" not in shown and "<img srcx" not in shown
    )
