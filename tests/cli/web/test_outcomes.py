"""What players and judges are shown of penalties and disputes at the desk."""

import re

import pytest

from tests.cli.officiating.test_penalties import HEAD, SATO, won_by_kai
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES

CASE = "/matches/ciel/disputes/1"


def test_a_match_that_a_penalty_decided_reads_won_by_penalty_until_it_is_lifted(served):
    won_by_kai("--db", served.db)
    sato, mio = served.browser("Sato", "judge"), served.browser("Mio", "player")
    page = sato.fill("/matches/m/penalty", player="seat:0", penalty="match-loss", reason="Wrong table")
    for listed in (sato.get("/matches"), mio.get("/")):
        assert "Mio won by penalty" in text_of(listed) and "2–1" not in listed.text
    assert "/lift" not in mio.get("/matches/m").text
    lift = re.search(r'href="(/matches/m/lift\?event=\d+)', page.text)[1]
    assert mio.get(lift).status_code == 403
    assert "Sato (floor judge) lifts the penalty" in text_of(sato.fill(lift, reason="I misread the slip"))
    assert "Kai won 2–1" in text_of(mio.get("/")) and "Kai won 2–1" in text_of(mio.get("/matches/m"))
    assert "There is no penalty" in sato.get("/penalties").text
    assert "It was lifted at event" in mio.get("/matches/m").text


def test_only_the_head_judge_is_offered_a_disqualification_and_every_judge_a_caution(served):
    won_by_kai("--db", served.db)
    served.run("dispute", "open", "m", 2, "Wrong", "--player", "Kai")
    sato, mori = served.browser("Sato", "judge"), served.browser("Mori", "head-judge")
    for form in ("/matches/m/penalty", "/matches/m/disputes/1"):
        assert "Caution" in sato.get(form).text and "Disqualification" not in sato.get(form).text
        assert "Disqualification" in mori.get(form).text
    refused = sato.fill("/matches/m/penalty", player="seat:0", penalty="disqualification")
    assert refused.status_code == 403 and "head judge can disqualify" in refused.text


@pytest.mark.parametrize(("decision", "winner", "loser"), [("--uphold", "Ren", "Aoi"), ("--overturn", "Aoi", "Ren")])
def test_a_dispute_says_who_won_and_only_the_winner_gets_a_tick(served, decision, winner, loser):
    served.run("import", EXAMPLES / "ciel.match")
    served.run("dispute", "open", "ciel", 23, "It was the rule", "--player", "Aoi")
    served.run("dispute", "decide", "ciel", decision, *HEAD)
    for name in (winner, loser):
        player = served.browser(name, "player")
        for path in ("/", "/matches/ciel", CASE):
            tone = re.search(rf'class="badge (\w+)"><span[^>]*></span>[^<]*{winner} won', player.get(path).text)[1]
            assert (tone == "settled") == (name == winner)


def test_the_loser_can_appeal_whatever_the_winner_does(served):
    served.run("import", EXAMPLES / "ciel.match")
    served.run("dispute", "open", "ciel", 23, "It was the rule", "--player", "Aoi")
    served.run("dispute", "decide", "ciel", "--uphold", *SATO)
    aoi, ren = served.browser("Aoi", "player"), served.browser("Ren", "player")
    ren.fill(CASE, f"{CASE}/appeal")
    assert f"{CASE}/appeal" in aoi.get(CASE).text and f"{CASE}/withdraw" not in aoi.get(CASE).text
    ren.fill(CASE, f"{CASE}/withdraw")
    assert f"{CASE}/appeal" not in ren.get(CASE).text
    assert "Aoi appeals" in aoi.fill(CASE, f"{CASE}/appeal").text


def test_an_account_stays_private_when_a_judge_swaps_the_names(served):
    served.run("import", EXAMPLES / "tournament/table1.json")
    sato = served.browser("Sato", "judge")
    sato.fill("/matches/table1/filing", first="Ana", second="Ben")
    ana, ben = served.browser("Ana", "player"), served.browser("Ben", "player")
    ana.fill("/matches/table1/note", text="I think he stacked his Deck")
    sato.fill("/matches/table1/filing", first="Ben", second="Ana")
    for path in ("/matches/table1", "/matches/table1/replay", "/api/matches/table1/log"):
        assert "stacked" not in ben.get(path).text
        assert "The account of Ana: I think he stacked" in ana.get(path).text
