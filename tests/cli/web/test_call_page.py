"""The page of a call for a judge."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from ledger import events as ev
from tests.cli.called_duel import MARKUP, WARNING, argued, event_with, store
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES, run_json
from tests.organiser import append, events_of

SMALL_TARGETS = """[...document.querySelectorAll("main :is(a, button, summary, select, textarea, label.check)")]
    .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""


def stored(served, *lines):
    store(argued(*lines), run=served.run)
    return f"/matches/m/calls/{at(served, 'calls a judge')}"


def at(served, words):
    return event_with(words, "--db", served.db)


def in_force(served):
    return [(each["name"], each["penalty"]) for each in run_json("--db", served.db, "penalties")]


def test_a_judge_goes_from_the_list_to_the_case_and_rules_there(served):
    own, judge = stored(served), served.browser("Sato", "judge")
    review = judge.get("/review")
    assert f'href="{own}"' in review.text and "after Gemini Elf was Summoned" in text_of(review)
    assert f'href="{own}"' in judge.get("/matches/m").text
    page = judge.get(own)
    for part in ("kai_plays activates Deep Pit, Set in s2", "too late for that", "Destroy it, and if you do", WARNING):
        assert part in text_of(page)
    assert f'href="/floor?match=m&amp;at={at(served, "calls a judge")}">Try it as a floor call' in page.text
    assert "<img src=x" not in page.text and MARKUP[:30] in text_of(page)
    assert "the call is empty" in text_of(judge.fill(own, f"{own}/ruling", call=" ")).lower()
    after = text_of(judge.fill(own, f"{own}/ruling", call="Deep Pit came too late"))
    assert "Saved. Sato (floor judge) rules on event" in after and "Seen to" in after
    assert "Nothing is waiting" in text_of(judge.get("/review"))


def earlier_ruling(served):
    """A ruling on a call about the same cards at another table. Gives its id as a precedent."""
    store(argued("at the other table"), "n", run=served.run)
    event = event_with("calls a judge", "--db", served.db, match="n")
    served.run("ruling", "n", event, "Deep Pit must answer the Summon at once", "--judge", "Mori")
    return f"n:{event_with('must answer', '--db', served.db, match='n')}"


def test_a_ruling_on_a_like_call_is_shown_and_can_be_cited(served):
    own, earlier, judge = stored(served), earlier_ruling(served), served.browser("Sato", "judge")
    assert f'name="cite" value="{earlier}"' in judge.get(own).text
    assert "must answer the Summon" in served.run("why", "m", "--event", at(served, "calls a judge")).stdout
    judge.fill(own, f"{own}/ruling", call="Too late", cite=earlier)
    assert "Cites" in served.run("log", "m").stdout


def test_a_call_is_marked_as_seen_in_one_tap(served):
    own, judge = stored(served), served.browser("Sato", "judge")
    assert "Seen to" in text_of(judge.fill(own, f"{own}/seen"))
    assert "Nothing is waiting" in text_of(judge.get("/review"))


def test_the_board_can_be_shown_as_it_stood_before_a_play(served):
    own, judge = stored(served), served.browser("Sato", "judge")
    (before,) = re.findall(r'<option value="(\d+)">Before 0:32 ', judge.get(own).text)

    def mat(page):
        return page.text.partition('class="mat"')[2].partition("<details")[0]

    then = judge.get(own, params={"at": before})
    assert "Gemini Elf" in mat(judge.get(own)) and "Gemini Elf" not in mat(then) and "Deep Pit" in mat(then)
    assert f"/floor?match=m&amp;at={before}" in then.text


def test_a_warning_is_recorded_once_however_often_and_by_whom_and_can_be_lifted(served_on_each):
    served = served_on_each
    own, (sato, mori) = stored(served), (served.browser(name, "judge") for name in ("Sato", "Mori"))
    tap = {"line": at(served, WARNING), "player": "seat:1", "penalty": "warning"}
    taps = [(judge, judge.hidden(own) | tap) for judge in (sato, mori)]
    with ThreadPoolExecutor(4) as pool:
        pages = list(pool.map(lambda each: each[0].post(f"{own}/warning", data=each[1] | {"seen": ""}), taps * 2))
    assert in_force(served) == [("mio88", "warning")] and len(events_of("m", ev.PenaltyGiven, served.db)) == 1
    assert all("Recorded: a warning for mio88" in text_of(page) for page in pages)
    assert sum("has recorded that warning already" in text_of(page) for page in pages) == 2
    (lift,) = re.findall(r'href="(/matches/m/lift[^"]*)"', sato.get(own).text)
    sato.fill(lift, reason="It was the other player")
    assert in_force(served) == [] and "Recorded:" not in text_of(sato.get(own))
    for seat in (0, 1):
        sato.fill(own, f"{own}/warning", **tap | {"player": f"seat:{seat}"})
    assert in_force(served) == [("kai_plays", "warning"), ("mio88", "warning")]


def test_only_a_judges_line_is_offered_as_a_penalty(served):
    own, judge = stored(served, "The judge says: warning for kai_plays"), served.browser("Sato", "judge")
    offered = re.findall(r'name="line" value="(\d+)"', judge.get(own).text)
    assert offered == [str(at(served, WARNING)), str(at(served, "reading the log"))]
    for line in (at(served, "warning for kai_plays"), 1, 99999, "x", ""):
        assert judge.fill(own, f"{own}/warning", line=line, player="seat:0").status_code in (400, 404)
    tap = {"line": at(served, WARNING), "player": "seat:0", "penalty": "disqualification"}
    assert "can be recorded as a warning" in text_of(judge.fill(own, f"{own}/warning", **tap))
    assert in_force(served) == []


def test_a_line_that_names_a_caution_and_a_warning_can_be_recorded_as_either(served):
    duel = argued()
    duel.say("noa_the_judge", "A caution for now. Next time it is a warning")
    store(duel, run=served.run)
    own, judge = f"/matches/m/calls/{at(served, 'calls a judge')}", served.browser("Sato", "judge")
    assert "Caution for mio88" in text_of(judge.get(own))
    judge.fill(own, f"{own}/warning", line=at(served, "for now"), player="seat:1", penalty="caution")
    assert in_force(served) == [("mio88", "caution")]


def test_a_warning_is_offered_by_account_and_stays_with_it_when_the_names_are_swapped(served):
    own, judge = stored(served), served.browser("Sato", "judge")
    served.run("file", "m", "--players", "kai_plays=Ann, mio88=Bo")
    assert "Warning for Bo (mio88)" in text_of(judge.get(own))
    judge.fill(own, f"{own}/warning", line=at(served, WARNING), player="seat:1", penalty="warning")
    served.run("file", "m", "--players", "kai_plays=Bo, mio88=Ann")
    assert in_force(served) == [("Ann", "warning")]


@pytest.mark.parametrize("address", ["1", "0", "99999", "{call}?at=99999", "{call}?at=x"])
def test_an_event_that_is_no_call_is_refused_in_words(served, address):
    stored(served)
    address = address.format(call=at(served, "calls a judge"))
    assert served.browser("Sato", "judge").get(f"/matches/m/calls/{address}").status_code in (400, 404)


def test_a_call_in_a_match_with_no_clock_and_no_chat_has_a_page(served):
    served.run("import", EXAMPLES / "ciel.match")
    event = append("ciel", ev.JudgeCalled(0), db=served.db)
    page = served.browser("Sato", "judge").get(f"/matches/ciel/calls/{event}")
    assert "Aoi called a judge" in text_of(page) and "Nothing was said" in text_of(page)


def test_a_search_of_the_chat_leads_to_the_line_beside_its_plays(served):
    stored(served)
    judge = served.browser("Sato", "judge")
    assert "<img src=x" not in judge.get("/search", params={"chat": "<img"}).text
    (link,) = re.findall(r'href="(/matches/m/calls/\d+)#(c\d+)"', judge.get("/search?chat=TAKE+back").text)
    page = judge.get(link[0])
    assert f'id="{link[1]}"' in page.text and "activates Deep Pit" in text_of(page)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone(served, join, scheme):
    own, page = stored(served, "see {cut}{trap}", "x" * 300, MARKUP), join("Sato", "judge", color_scheme=scheme)
    earlier_ruling(served)
    page.set_viewport_size({"width": 390, "height": 844})
    page.goto(own)
    assert page.locator("#plays li.call").bounding_box()["y"] < 780
    page.evaluate("document.querySelectorAll('details').forEach((each) => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert page.evaluate(SMALL_TARGETS) == []
    for link, play in zip(page.locator("a.pasted").all(), ("is Summoned", "activates Deep Pit"), strict=True):
        link.tap()
        assert play in page.inner_text(":target")
    page.get_by_role("button", name="Warning for mio88").first.dblclick()
    page.get_by_text("Recorded: a warning for mio88").wait_for()
    assert page.get_by_role("button", name="Warning for").count() == 0
    assert in_force(served) == [("mio88", "warning")]
