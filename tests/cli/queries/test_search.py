import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger import events as ev
from ledger.proof import chain
from ledger.store import Ledger
from projections.index import index_file, sql_tables
from projections.index.index_file import Index
from projections.index.records import Filters
from tests.cli_runner import EXAMPLES, run, run_json
from tests.organiser import AT, append, log, spring_cup

INDEX = Path("matchledger.db.index")


@pytest.fixture
def season():
    spring_cup()
    run("import", EXAMPLES / "ciel.match", EXAMPLES / "duel.yrpX")


def ids(*filters):
    return sorted(row["match"] for row in run_json("matches", *filters))


def command(*arguments, python=()):
    environment = os.environ | {"PYTHONPATH": str(EXAMPLES.parent)}
    words = [sys.executable, *python, "-m", "cli", *arguments]
    return subprocess.Popen(words, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def test_filters(season):
    assert not INDEX.exists()
    cup = ["sheet-r1-noor-bye", "table1", "table2"]
    assert ids() == ["ciel", "duel", *cup]
    assert ids("--tournament", "ｓｐｒｉｎｇ  cup", "--round", "Round 01") == cup
    assert ids("--table", "2") == ids("--player", "AOI_Z") == ids("--player", "青井") == ["table2"]
    assert ids("--player", "ren") == ["ciel"]
    assert ids("--card", "gemini") == ids("--card", "69140098") == ["duel", "table1"]
    assert ids("--card", "Gemini Elf", "--cause", "battle") == []
    assert ids("--source", "mirror force") == ids("--source", "044095762") == ["table1"]
    assert ids("--finding", "error") == ["ciel", "table2"]
    assert ids("--finding", "judge call") == ["table2"]
    assert ids("--finding", "error", "--card", "ciel") == ["ciel"]


def test_text_is_never_a_pattern():
    run("import", log("odd", card="100% _Wall_"), log("plain"))
    assert ids("--card", "%") == ids("--card", "_") == ["odd"]
    assert ids("--card", "W_ll") == ids("--player", "' OR 1=1 --") == ids("--card", "9" * 30) == []


def test_searches_and_totals_agree_with_the_audit(season):
    audits = run_json("audit", status=1)
    fates = [(result["match"], fate["event"], fate["by"]) for result in audits for fate in result["destructions"]]
    assert [(hit["match"], hit["event"], hit["by"]) for hit in run_json("search")] == fates
    totals = run_json("totals")
    for cause in ("battle", "effect", "rule", "unknown"):
        assert sum(total[cause] for total in totals) == sum(by == cause for *_, by in fates) > 0
    assert [(t["card"], t["battle"]) for t in run_json("totals", "--sources", "--top", "1")] == [("Gemini Elf", 3)]
    assert len(run_json("search", "gemini", "elf")) == 5


def test_any_finding_is_the_review_list(season):
    append("table1", ev.DisputeOpened("k", AT, 1, 213, "It was negated"))
    review = [line.strip() for line in run("audit", "--brief", status=1).stdout.splitlines() if "  matchledger" in line]
    found = run_json("search", "--finding", "any")
    assert [" ".join(("matchledger", *each["command"])) for each in found] == review
    assert "open dispute, table1, event 213: It was negated" in run("search", "--finding", "open-dispute").stdout
    assert "judge-call" in run("search", "--finding", "judge-cal").stderr


def test_a_players_history_has_results_and_penalties(season):
    append("table1", ev.PenaltyGiven(0, "match-loss", "Mori", "Marked cards"))
    (played,) = run_json("player", "kai_plays")
    assert (played["result"], played["games_won"], played["opponent"]) == ("lost", 2, "Mio Sato")
    assert "match loss  Mori   Marked cards" in run("player", "kai", "tanaka").stdout
    assert run_json("player", "Mio")[0]["penalties"] == []
    assert "fits several players" in run("player", "mi", status=2).stderr
    assert "nobody called" in run("player", "Zed", status=2).stderr
    with Ledger("matchledger.db") as ledger, Index(ledger) as index:
        assert index.match_ids(Filters(officials=True)) == ["table1"]


def test_accents_are_ignored_only_when_no_name_fits_as_typed():
    run("import", log("one", "José, Renée"), log("two", "Joséphine, ガイ"), log("three", "Zoë, Zoe"))
    assert [each["player"] for each in run_json("player", "Jose")] == ["José"]
    assert ids("--player", "josep") == ["two"]
    assert ids("--player", "Rénee") == ["one"]
    assert [[each["seat"] for each in run_json("player", name)] for name in ("Zoë", "Zoe")] == [[0], [1]]
    assert ids("--player", "カイ") == ids("--player", "カ") == ids("--player", "\u0301") == []
    run("import", log("four", "Josè, Ren"))
    assert "fits several players: Josè, José" in run("player", "Jose", status=2).stderr
    assert [each["match"] for each in run_json("player", "José")] == ["one"]


def test_penalties_are_found_however_the_name_is_typed():
    run("import", log("one", "José, Kai"))
    for player in ("José", "Kai"):
        run("penalty", "one", player, "warning", "--judge", "Sato")
    for typed, name in (("jose", "José"), ("Ｋａｉ", "Kai")):
        assert [row["name"] for row in run_json("penalties", typed)] == [name]


def test_nobody_is_given_the_penalties_of_a_longer_name_or_a_clean_record_for_a_slip():
    run("import", log("one", "Ren, Karen"))
    run("penalty", "one", "Karen", "game-loss", "--judge", "Sato")
    assert run_json("penalties", "Ren") == []
    assert not run("penalties", "Ren").stderr
    for typed in ("Karen", "kar", "player:Karen"):
        assert [row["name"] for row in run_json("penalties", typed)] == ["Karen"]
    assert "nobody called 'Karin'" in run("penalties", "Karin").stderr
    assert "no match is filed under the tournament 'Cop'" in run("penalties", "--tournament", "Cop").stderr


def test_it_takes_in_only_what_changed(season):
    ids()
    run("file", "ciel", "--round", "9")
    reports = []
    with Ledger("matchledger.db") as ledger, Index(ledger, progress=lambda *done: reports.append(done)) as index:
        assert index.match_ids(Filters(round="9")) == ["ciel"]
        assert len(index.destructions(Filters(round="9"))) == 2
    assert reports == [(1, 1)]


def _sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


@pytest.mark.parametrize(
    "harm",
    [
        INDEX.unlink,
        lambda: INDEX.write_bytes(b"no database" * 500),
        lambda: INDEX.write_bytes(INDEX.read_bytes()[:20000]),
        lambda: _sql(INDEX, "DROP TABLE destructions"),
        lambda: _sql(INDEX, "UPDATE destructions SET record = '{'"),
        lambda: (_sql(INDEX, "DELETE FROM destructions"), _sql(INDEX, "UPDATE followed SET made_by = '0.9'")),
        lambda: (_sql(INDEX, "DELETE FROM destructions"), run("reindex")),
    ],
)
def test_it_is_rebuilt(season, harm):
    before = run_json("search")
    harm()
    assert run_json("search") == before
    with closing(sqlite3.connect(INDEX)) as db:
        assert db.execute("SELECT made_by FROM followed").fetchall() == [(sql_tables.MADE_BY,)]


def test_another_ledger_at_the_same_path_is_noticed_although_it_ends_alike():
    run("export", log("last"), "-o", "last.jsonl")
    run("import", log("first", card="Wall"), "last.jsonl")
    assert ids("--card", "Wall") == ["first", "last"]
    run("--db", "other.db", "import", log("first", card="Gate"), "last.jsonl")
    shutil.copyfile("other.db", "matchledger.db")
    assert ids("--card", "Wall") == ["last"]


@pytest.mark.parametrize("why", ["read-only", "name taken"])
def test_it_goes_to_the_cache_if_it_cannot_be_beside_the_ledger(season, monkeypatch, tmp_path, why):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    if why == "read-only":
        monkeypatch.setattr(index_file.os, "access", lambda *_: False)
    else:
        shutil.copyfile("matchledger.db", INDEX)
    assert len(ids()) == 5
    assert len(list((tmp_path / "cache").iterdir())) == 1
    assert not INDEX.exists() or INDEX.read_bytes() == Path("matchledger.db").read_bytes()


def test_an_unreadable_match_hides_no_other(season):
    with Ledger("matchledger.db", write=True) as ledger:
        ledger.extend([(ledger.read("ciel"), [b'{"event":{"type":"from-the-future/1"}}'])])
    result = run("search", "--source", "Mirror Force")
    assert "Gemini Elf" in result.stdout
    assert "not searched: ciel" in result.stderr


def test_several_processes_catch_up_at_once():
    run("import", log("one"))
    with Ledger("matchledger.db", write=True) as ledger:
        payloads = chain.encode(ledger.read("one").entries)
        for number in range(99):
            ledger.add(f"copy{number}", str(number), payloads)
    searches = [command("search", "--json") for _ in range(3)]
    assert [(len(each.communicate()[0].splitlines()), each.returncode) for each in searches] == [(100, 0)] * 3


def test_a_search_imports_no_rules_and_no_heavy_library(season):
    ids()
    out, imports = command("search", "--source", "Mirror Force", python=("-X", "importtime")).communicate()
    assert "Gemini Elf" in out
    assert "ledger.store" in imports
    assert not [
        name
        for name in ("projections.hearing.audit", "projections.model.board", " rich", "platformdirs", "cryptography")
        if name in imports
    ]


def test_searching_makes_no_ledger():
    assert "there is no ledger" in run("matches", status=2).stderr
    assert not list(Path().glob("matchledger*"))


def test_a_postgresql_ledger_is_followed_from_the_cache(postgres, monkeypatch, tmp_path):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    spring_cup(postgres)
    assert len(run_json("--db", postgres, "search", "--round", "1")) == 6
    run("--db", postgres, "file", "table2", "--round", "2")
    assert len(run_json("--db", postgres, "search", "--round", "1")) == 4
    (index,) = (tmp_path / "cache").iterdir()
    assert re.fullmatch(r"[0-9a-f]+\.index", index.name)
    assert b"postgres" not in index.read_bytes()
