"""Nothing that a player or the public can get gives the chat away, even after a judge has acted on it."""

import html
from pathlib import Path

import pytest

from cli.web.app import handlers
from ledger import Ledger
from ledger.errors import NotAllowed
from projections.desk.desk import Actor, Desk
from projections.desk.queries.answers import explain
from projections.desk.queries.judge_calls import open_judge_call
from projections.desk.queries.lists import page_of_chat
from projections.desk.search import find_chat, list_matches
from projections.index.records import Filters
from tests.cli.called_duel import WARNING, argued, event_with, store
from tests.cli.web.test_roles import filled

SECRETS = ("too late for that", "Normal Summoned &#34;", "reading the log", "playing on", "noa_the_judge")
TABLES = ("matches", "games", "destructions", "cards", "rulings", "events")
LAYOUTS = [
    *({"format": each} for each in ("html", "text", "jsonl")),
    *({"format": "csv", "table": each} for each in TABLES),
]


def leaks(text):
    return [each for each in SECRETS if html.unescape(each) in html.unescape(text).replace('\\"', '"')]


@pytest.fixture
def call(served):
    """The event of a call that has rulings, one of which cites a ruling on a line of chat, and a disputed warning."""
    store(argued("too late for that", "{summon}"), run=served.run)
    event, line = (event_with(words, "--db", served.db) for words in ("calls a judge", WARNING))
    judge, own = served.browser("Sato", "judge"), f"/matches/m/calls/{event}"
    assert leaks(judge.get(own).text) == list(SECRETS)
    judge.fill(own, f"{own}/warning", line=line, player="seat:1")
    judge.fill(own, f"{own}/ruling", call="Play on")
    judge.fill(own, f"/matches/m/calls/{line}/ruling", call="The warning stands")
    cited = event_with("The warning stands", "--db", served.db)
    served.run("ruling", "m", event, "As before", "--cite", f"m:{cited}", "--judge", "Sato")
    given = event_with("is given a warning", "--db", served.db)
    served.run("dispute", "open", "m", given, "Unfair", "--player", "mio88")
    return event


@pytest.mark.parametrize("who", ["kai_plays", "mio88", None])
def test_no_page_or_download_gives_it_to_a_player_or_a_stranger(served, call, who):
    client = served.program(who, "player") if who else served.nobody()
    chat = [event_with(words, "--db", served.db) for words in ("too late", WARNING, "is given a warning")]
    paths = [path for each in handlers() for path in each.paths if "GET" in each.http_methods]
    opened = set()
    for path in paths:
        for event in (call, *chat):
            for number in {1, event} if "{number" in path else [1]:
                asked = {"match": "m", "event": event, "chat": "late"}
                answer = client.get(filled(path, match="m", number=str(number)), params=asked)
                assert leaks(answer.text) == [], (path, event)
                opened |= {path} if answer.status_code == 200 else set()
    assert ("/matches/{match:str}/replay" in opened) == bool(who) and not any("/calls/" in path for path in opened)
    for layout in LAYOUTS if who else ():
        answer = client.get("/api/export", params={"match": "m", **layout})
        assert answer.status_code == 200 and leaks(answer.text) == [], layout


@pytest.mark.parametrize("audience", [("--view", "public"), ("--view", "mio88"), ("--anonymise",), ()])
def test_only_the_judges_exports_and_site_have_it(served, call, audience):
    for number, layout in enumerate([*LAYOUTS, {"format": "html"}]):
        flags = [word for name, value in layout.items() for word in (f"--{name}", value)]
        served.run("export", *flags, *audience, "-o", f"out{number}" if number < len(LAYOUTS) else "out-site/")
    files = [each for each in (*Path().glob("out*"), *Path("out-site").iterdir()) if each.is_file()]
    assert len(files) > len(LAYOUTS)
    assert bool(leaks("".join(each.read_text("utf-8") for each in files))) == (not audience)
    if "--view" in audience:
        assert leaks(served.run("log", "m", "--all", *audience).stdout) == []


def test_a_player_cannot_search_it_or_open_a_case(served, call):
    player, sought = Actor("mio88", "player"), Filters(chat="late")
    with Ledger(served.db) as ledger:
        desk = Desk(ledger)
        for ask in (find_chat, page_of_chat, list_matches):
            with pytest.raises(NotAllowed):
                ask(desk, player, sought)
        with pytest.raises(NotAllowed):
            open_judge_call(desk, player, "m", call)
        with pytest.raises(NotAllowed):
            explain(desk, player, "m", None, game=None, event=str(call), moment=None)
