"""The paged lists give what the commands' searches give, whichever way they walk the index."""

import pytest
from msgspec.structs import replace

from ledger import Ledger
from projections.desk import search
from projections.desk.desk import Actor, Desk
from projections.desk.queries import lists
from projections.index import paging, sql_tables
from projections.index.digest import digest
from projections.index.records import Filters
from tests.cli.web.serving import text_of
from tests.cli_runner import EXAMPLES, run
from tests.organiser import log

JUDGE = Actor("Sato")
ON_MATCH = [{}, {"tournament": "spring cup"}, {"tournament": "Cup", "round": "R10"}, {"round": "2"}, {"player": "kai"}]
ON_MATCH += [{"player": "Tana"}, {"player": "Nobody"}, {"tournament": "Spring"}]
ON_CARD = [{"card": "ciel"}, {"source": "Dark Hole"}, {"cause": "rule", "player": "Aoi"}, {"card": "nothing"}]


def fill(db):
    run("--db", db, "import", EXAMPLES / "ciel.match", "--tournament", "Cup", "--round", 10)
    run("--db", db, "import", EXAMPLES / "giant-rat.match", "--tournament", "Cup", "--round", 2)
    run("--db", db, "import", EXAMPLES / "duel.yrpX")
    sheet = ("--pairings", EXAMPLES / "tournament/pairings.csv")
    run("--db", db, "import", EXAMPLES / "tournament", "--tournament", "Spring Cup", *sheet)


@pytest.mark.parametrize("few", [1, 250])
def test_the_pages_together_are_the_whole_search(monkeypatch, few):
    monkeypatch.setattr(paging, "FEW", few)
    monkeypatch.setattr(paging, "ROWS", 4)
    fill("l.db")

    def whole(find, wanted):
        pages = [find(desk, JUDGE, wanted)]
        while pages[-1].more:
            pages.append(find(desk, JUDGE, wanted, len(pages) + 1))
        return [getattr(row, "found", row) for page in pages for row in page.rows]

    def same(paged, searched):
        return sorted(map(repr, paged)) == sorted(map(repr, searched.rows))

    with Ledger("l.db") as ledger:
        desk = Desk(ledger)
        for given in ON_MATCH:
            wanted = Filters(**given)
            assert whole(lists.page_of_matches, wanted) == search.list_matches(desk, JUDGE, wanted).rows
            review = search.find_findings(desk, JUDGE, Filters(**given, finding="any"))
            assert same(whole(lists.page_to_review, wanted), review)
            assert same(whole(lists.page_of_cards_played, wanted), search.find_played(desk, JUDGE, wanted))
        for wanted in (Filters(**given) for given in ON_MATCH + ON_CARD):
            assert same(whole(lists.page_of_destructions, wanted), search.find_destructions(desk, JUDGE, wanted))
        rounds = {each.name: each.rounds for each in lists.list_tournaments(desk, JUDGE)}
        assert rounds == {"Cup": ["2", "10"], "Spring Cup": ["1"]}


def test_the_pages_search_and_lead_on_to_the_next(served_on_each, monkeypatch):
    monkeypatch.setattr(paging, "ROWS", 1)
    fill(served_on_each.db)
    sato = served_on_each.program("Sato", "judge")
    assert 'href="/matches?tournament=Cup&amp;page=2"' in sato.get("/matches?tournament=Cup").text
    assert "Aoi v Ren" in text_of(sato.get("/matches?tournament=Cup&page=2"))
    assert "Giant Rat was destroyed by the effect of" in text_of(sato.get("/search?card=giant&tournament=Cup"))
    assert "Kai played Dark Hole" in text_of(sato.get("/search?card=dark+hole&cause=played&tournament=Cup"))
    for each in sato.get("/api/matches").json():
        for page in ("", "/replay", "/note", "/penalty", "/receipt", "/filing", "/copy", "/ruling?event=2"):
            assert sato.get(f"/matches/{each['match']}{page}").status_code == 200, (each["match"], page)


def test_a_judge_finds_a_name_without_its_accents_but_nobody_signs_in_as_it(served):
    served.run("import", log("one", "José, Ren"))
    served.run("dispute", "open", "one", 5, "No", "--player", "José")
    assert "José v Ren" in text_of(served.program("Sato", "judge").get("/matches?player=Jose"))
    jose = served.program("Jose", "player")
    assert jose.get("/api/matches").json() == jose.get("/api/disputes").json() == []
    for path in ("/api/matches/one", "/api/export?format=csv", "/api/export?format=csv&match=one"):
        assert jose.get(path).status_code == 404


def test_a_page_takes_the_index_no_more_steps_in_a_ledger_of_ten_times_the_size():
    fill("l.db")
    with Ledger("l.db") as ledger, paging.Pages(ledger) as index:
        originals, steps = [digest(ledger.read(name)) for name in ledger.ids()], []
        index._db.set_progress_handler(lambda: steps.append(1), 20)

        def cost(ask, wanted):
            steps.clear()
            ask(wanted, 1)
            return len(steps)

        def costs(copies):
            index._db.execute("BEGIN")
            for number in copies:
                for each in originals:
                    sql_tables.put(
                        index._db, replace(each, summary=replace(each.summary, match=f"{number}{each.summary.match}"))
                    )
            index._db.execute("COMMIT")
            asked = [{}, {"tournament": "spring cup"}, {"tournament": "None"}]
            found = [cost(index.to_review, Filters(**each)) for each in asked]
            asked += [{"player": "mika"}, {"player": "Nobody"}]
            found += [cost(index.of_matches, Filters(**each)) for each in asked]
            asked += [{"card": "nothing"}, {"source": "nothing"}, {"card": "rat", "tournament": "Cup", "round": "2"}]
            return found + [cost(index.of_destructions, Filters(**each)) for each in asked]

        few, many = costs(range(260)), costs(range(260, 2600))
    assert [(n, a, b) for n, (a, b) in enumerate(zip(few, many, strict=True)) if b > 2 * a + 5] == []
