"""What an import makes of files that overlap, share a name, or are no replay."""

from pathlib import Path

import pytest

from tests.cli.imports.test_merged_copies import carry, exported
from tests.cli.tournaments.test_filing import listed, sheet, three_games
from tests.cli_runner import run, run_json
from tests.organiser import duel

ROWS = ("P1,P2,Result,File", "kai_plays,mio88,2-1,g1.json; g2.json; g3.json")


@pytest.mark.parametrize("jobs", [1, 2])
def test_singles_that_become_games_count_once(jobs, monkeypatch):
    monkeypatch.setattr("ledger.store.batches.WORTH_WORKERS", 1)
    run("import", *three_games())
    assert len(listed()) == 3
    assert "import their files together with this sheet" in run("file", *sheet(*ROWS)).stderr
    assert [*listed()] == ["g1"]
    assert "g2 is now a game of g1" in run("import", "r", *sheet(*ROWS)).stderr
    assert listed("wins") == {"g1": ([2, 1],)}
    assert len(run_json("player", "mio88")) == 1
    assert len(run_json("search")) == sum(each["total"] for each in run_json("totals")) == 3
    published = run("export", "--format", "csv", "--table", "games", "--anonymise", "--jobs", jobs)
    assert len(published.stdout.splitlines()) == 1 + 3
    assert len(carry("matchledger.db", "b.db")) == 3
    assert exported("b.db") == exported("matchledger.db")
    run("file", "g2", "--clear", "part-of")
    assert [*listed()] == ["g1", "g2"]


def test_a_later_game_of_a_stored_match_adds_nothing():
    files = three_games()
    run("import", "--group", *files)
    before = exported("matchledger.db")
    assert [(each["outcome"], each["match"]) for each in run_json("import", "r")] == [("known", "g1")] * 3
    assert run_json("import", "--group", *files[1:])[0]["outcome"] == "known"
    assert "--as final is not used" in run("import", "--group", *files, "--as", "final").stderr
    assert exported("matchledger.db") == before


@pytest.mark.parametrize("way", [("a.db", "b.db"), ("b.db", "a.db")])
def test_a_merge_of_a_group_and_its_single_counts_once(way):
    files = three_games()
    run("--db", "a.db", "import", "--group", *files)
    run("--db", "b.db", "import", files[1])
    carry(*way)
    assert [each["match"] for each in run_json("--db", way[1], "matches")] == ["g1"]


def test_an_exported_match_that_only_shares_a_stem_is_stored_beside_ours():
    run("--db", "a.db", "import", duel("r1/table1.json"))
    run("--db", "b.db", "import", duel("r2/table1.json", ("ren_x", "aoi_z")))
    (result,) = carry("b.db", "a.db")
    assert (result["outcome"], result["match"][:7]) == ("stored", "table1-")
    assert "receipt" in result["problem"]
    assert carry("b.db", "a.db")[0]["outcome"] == "known"
    run("--db", "c.db", "import", duel("r3/table1.json", winner=1))
    assert "differs from the ledger's copy at event" in carry("c.db", "a.db", status=2)[0]["problem"]


def test_failed_downloads_are_named_and_a_ledger_is_recognised():
    duel("r/good.json")
    for number in range(9):
        Path(f"r/a{number}.png").write_bytes(b"\x89PNG")
    Path("r/empty.json").write_text("")
    Path("r/page.json").write_text("<html></html>")
    said = run("--db", "other.db", "import", "r").stderr.replace("\\", "/")
    assert "11 files of no known kind skipped: r/empty.json, r/page.json, r/a0.png" in said
    assert "Export a ledger first" in run("import", "other.db", status=2).stderr
