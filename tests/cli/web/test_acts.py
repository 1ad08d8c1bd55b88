import html
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import events as ev
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES
from tests.organiser import AT, append


def with_ciel(served):
    served.run("import", EXAMPLES / "ciel.match")
    return served.browser("Sato", "judge")


def added(judge, match="ciel", after=32):
    return [told["text"] for told in judge.get(f"/api/matches/{match}/log").json()[after:]]


def test_a_dispute_goes_from_the_players_phone_to_the_head_judges_word(served_on_each):
    served, case = served_on_each, "/matches/ciel/disputes/1"
    sato, mori = with_ciel(served), served.browser("Mori", "head-judge")
    aoi, ren = served.browser("Aoi", "player"), served.browser("Ren", "player")
    assert aoi.fill("/matches/ciel/dispute?event=22", claim="It was the rule").url.path == case
    assert "dispute about this already" in ren.get("/matches/ciel/dispute?event=23").text
    assert ren.fill(case, f"{case}/withdraw").status_code == 403
    ren.fill(case, f"{case}/account", text="I did as I was told")
    assert "It was the rule" in sato.get("/review").text
    assert "I did as I was told" in sato.get("/matches/ciel/disputes?event=22").text
    sato.fill(case, f"{case}/decide", decision="uphold")
    assert "the floor judge upheld the call" in aoi.get(case).text
    aoi.fill(case, f"{case}/appeal", grounds="See the example")
    assert "only the head judge can decide" in sato.fill(case, f"{case}/decide", decision="uphold").text
    mori.fill(case, f"{case}/decide", decision="overturn", card="ciel2", fate="rule", remedy="repair")
    assert "Mori (head judge) overturns the call in dispute 1, and rules that" in text_of(aoi.get(case))
    assert "Final" in aoi.get("/").text and "It was the rule" not in sato.get("/review").text
    mori.fill("/matches/ciel/impact?event=22", "/matches/ciel/repair")
    assert "rewinds" in added(mori)[-1]
    assert "Rewind to there" not in mori.get("/matches/ciel/impact?event=22").text


def test_a_judge_rules_notes_penalises_and_corrects_under_their_own_name_without_notation(served):
    sato = with_ciel(served)
    page = sato.fill("/matches/ciel/ruling?event=22", card="ciel2", fate="effect", source="ryouma", judge="Mori")
    assert re.search(r"Saved\. Sato \(floor judge\) rules.*by the effect of Sakamoto Ryouma", text_of(page))
    sato.fill("/matches/ciel/ruling?event=33", retract="yes")
    assert "changes no verdict" in sato.fill("/matches/ciel/ruling?event=22", fate="words", call="Play on").text
    sato.fill("/matches/ciel/note", text="They agree", player="seat:1")
    sato.fill("/matches/ciel/penalty", player="seat:0", penalty="warning", reason="Slow play")
    sato.fill("/matches/ciel/repair?event=22", how="correct", card="ciel2", fate="survived", lines="gain Aoi 1")
    said = " ".join(added(sato))
    for part in ("takes back the ruling", "account of Ren, taken down by Sato", "Aoi is given a warning by Sato"):
        assert part in said
    assert "Sato (floor judge) corrects event 22" in said and "Ciel the Sky [ciel2] is not destroyed" in said
    assert "Slow play" in sato.get("/penalties?player=aoi").text


def test_a_ruling_from_the_lists_settles_a_replays_unknown_fate(served):
    served.run("import", EXAMPLES / "tournament/table1.json")
    sato = served.browser("Sato", "judge")
    fate = next(each for each in sato.get("/api/matches/table1").json()["destructions"] if each["basis"] == "inferred")
    sato.fill(f"/matches/table1/ruling?event={fate['event']}", card=fate["card"]["id"], fate="rule").raise_for_status()
    now = next(
        each for each in sato.get("/api/matches/table1").json()["destructions"] if each["event"] == fate["event"]
    )
    assert (now["by"], now["basis"]) == ("rule", "recorded")


def test_the_head_judge_reads_an_open_point_for_a_whole_tournament(served, tmp_path):
    log = "rules zx\nplayers A, B\ncard a owner=A at=a1 power=3000\ncard b owner=A at=b1 power=2000 damage=2000\n"
    log += "  power +1000 to self per other own\ncard c owner=B at=c1 power=3000\nturn B\neffect c\n  destroy a"
    (tmp_path / "open.match").write_text(log)
    served.run("import", "open.match", "--tournament", "Cup")
    mori = served.browser("Mori", "head-judge")
    (item,) = mori.get("/api/review").json()["rows"]
    form = f"/matches/open/ruling?event={item['found']['event']}"
    page = mori.fill(form, "/matches/open/reading", reading="nobody", scope="tournament")
    assert re.search("Saved.*for all of Cup", text_of(page))
    assert mori.get("/api/review").json()["rows"] == []


def test_a_form_that_is_sent_many_times_at_once_stores_one_act(served_on_each):
    sato, aoi = with_ciel(served_on_each), served_on_each.browser("Aoi", "player")
    for who, path, typed in (
        (sato, "/matches/ciel/penalty", {"player": "seat:0", "penalty": "warning"}),
        (aoi, "/matches/ciel/note", {"text": "Mine"}),
    ):
        sent = who.hidden(path) | typed
        with ThreadPoolExecutor(6) as taps:
            answers = [tap.result() for tap in [taps.submit(who.post, path, data=sent) for _ in range(6)]]
        assert all("Saved." in each.text for each in answers)
    assert len(added(sato)) == 2
    # Going back, and changing the words, is another act.
    aoi.post(path, data=sent | {"text": "And more"})
    assert len(added(sato)) == 3


def test_a_stale_page_shows_what_changed_and_keeps_what_was_typed(served_on_each):
    sato, path = with_ciel(served_on_each), "/matches/ciel/ruling"
    sent = sato.hidden(f"{path}?event=22") | {"fate": "words", "call": "Play on"}
    served_on_each.run("note", "ciel", "Seen already", "--judge", "Mori")
    page = sato.post(path, data=sent)
    assert page.status_code == 409 and "A note by Mori: Seen already" in page.text and "Play on" in page.text
    assert "Seen already" in sato.get(f"{path}?event=22&seen=32").text
    assert len(added(sato)) == 1 and 'name="seen" value="33"' in page.text
    assert "Saved." in sato.post(path, data=sent | {"seen": "33"}).text


@pytest.mark.parametrize(
    ("path", "typed", "field", "said"),
    [
        ("ruling?event=22", {"fate": "words", "call": " "}, "call", "the call is empty"),
        ("repair?event=22", {"how": "correct", "lines": "mvoe lancer deck"}, "lines", "Did you mean"),
        ("penalty", {"player": "seat:0", "penalty": "scolding"}, "penalty", "choose one of these"),
        ("filing", {"tournament": "Kept words", "date": "soon"}, "date", "soon"),
    ],
)
def test_a_refusal_stands_beside_its_field_and_what_was_typed_is_kept(served, path, typed, field, said):
    sato = with_ciel(served)
    page = sato.fill(f"/matches/ciel/{path}", reason="Kept words", **typed)
    assert page.status_code == 400 and "Kept words" in page.text
    assert said in re.search(rf'id="{field}-refusal" role="alert">([^<]*)', page.text)[1]
    assert added(sato) == []


def test_filing_a_match_gives_it_to_the_player_of_that_name(served):
    sato = with_ciel(served)
    page = sato.fill("/matches/ciel/filing", tournament="Cup", round="R2", first="Aoi Mori", second="Ren")
    assert "Cup · Round 2" in page.text
    assert len(served.program("aoi mori", "player").get("/api/matches").json()) == 1


def test_the_filing_form_takes_each_name_as_it_is_typed_but_not_one_name_twice(served):
    sato = with_ciel(served)

    def filed(**names):
        sato.fill("/matches/ciel/filing", **names)
        return sato.get("/api/matches").json()[0]["players"]

    assert "same name" in sato.fill("/matches/ciel/filing", first="ren", second="Ren").text
    assert filed(first="A=O; I", second="Ren") == ["A=O; I", "Ren"]
    assert filed(first=" ", second="Ren Ito") == ["A=O; I", "Ren Ito"]


def test_the_filing_form_shows_namesakes_without_their_seats(served):
    sato = with_ciel(served)
    append("ciel", ev.MatchFiled(players=("Mio Sato", "Mio Sato"), at=AT), db=served.db)
    assert sato.get("/matches/ciel/filing").text.count('value="Mio Sato"') == 2
    assert "Round 2" in sato.fill("/matches/ciel/filing", round="2", first="Mio Sato", second="Mio Sato").text


def test_an_id_with_the_signs_of_an_address_in_it_has_its_pages(served):
    served.run("import", EXAMPLES / "ciel.match", "--as", "50%25 a?b#c 青")
    sato = served.browser("Sato", "judge")
    own = html.unescape(re.search(r'href="(/matches/[^"]+)', sato.get("/matches").text)[1])
    assert "Saved." in sato.fill(f"{own}/note", text="Seen").text
