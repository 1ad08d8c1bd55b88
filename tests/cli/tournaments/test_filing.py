from pathlib import Path

import pytest
from msgspec.structs import replace

from ledger import events as ev
from projections.hearing.audit import audit
from projections.intake.duel_groups import grouped
from projections.intake.reader import read_matches
from projections.model.substitution import seats_swapped
from projections.rules.open_points import OPEN_POINTS
from tests.cli_runner import EXAMPLES, run, run_json
from tests.ledger.readers.duelingbook.builder import Duel
from tests.organiser import ROUND, answer, duel, events_of, log, spring_cup
from tests.shared import SHARED, needs_shared


def sheet(*lines):
    Path("sheet.csv").write_text("\n".join(lines), encoding="utf-8")
    return ("--pairings", "sheet.csv")


def listed(*fields):
    return {row["match"]: tuple(row[field] for field in fields) for row in run_json("matches")}


def test_names_and_results_land_on_their_seats_and_are_filed_once():
    spring_cup()
    spring_cup()
    (filed,) = events_of("table1", ev.MatchFiled)
    assert filed.at
    assert replace(filed, at="", keys=None) == ev.MatchFiled(
        "Spring Cup", "1", "1", "2026-03-14", ("Kai Tanaka", "Mio Sato"), ev.Reported(0, (2, 1))
    )
    assert run_json("audit", "table1")[0]["findings"] == []


def test_a_corrected_sheet_clears_a_wrong_result():
    spring_cup()
    assert [f["kind"] for f in run_json("audit", "table2", status=1)[0]["findings"]] == [
        "judge-call",
        "reported-result",
    ]
    (changed,) = run_json("file", *sheet("Player 1,Player 2,Result", "青井 葵,Ren Ito,0-2"))
    assert (changed["match"], changed["changed"]) == ("table2", True)
    run("audit")


def test_a_replay_that_has_no_row_is_reported():
    rows = ("Round,Player 1,Account 1,Player 2,Account 2", "1,MIO88,,kai_plays,", "1,Jo,jo1,Noor,noor7")
    assert "table2 (ren_x v aoi_z) has no row" in run("import", ROUND, *sheet(*rows)).stderr
    assert listed("round", "players") == {
        "table1": ("1", ["kai_plays", "mio88"]),
        "table2": (None, ["ren_x", "aoi_z"]),
        "sheet-r1-jo-noor": ("1", ["Jo", "Noor"]),
    }


def test_seats_are_never_guessed():
    rows = ("File,Round,Player 1,Player 2,Result", "table1,1,Mio Sato,kai_plays,1-2", "table2.json,1,Jo,Noor,0-2")
    asked = run("import", ROUND, *sheet(*rows), status=2)
    assert run_json("matches") == []
    run("import", ROUND, *sheet(*rows), *answer(asked, "ren_x is Noor"))
    assert listed("round", "players") == {"table1": ("1", ["kai_plays", "Mio Sato"]), "table2": ("1", ["Noor", "Jo"])}
    run("audit")


def test_a_rematch_is_told_apart_by_its_date_or_asked_about():
    files = duel("a.json"), duel("b.json", date="2026-03-15 09:00:00")
    rows = sheet("Round,Player 1,Player 2", "1,kai_plays,mio88", "Final,mio88,kai_plays")
    assert "At which table was a (kai_plays v mio88) played?" in run("import", *files, *rows, status=2).stderr
    run(
        "import", *files, *sheet("Round,Date,P1,P2", "1,2026-03-14,kai_plays,mio88", "Final,2026-03-15,mio88,kai_plays")
    )
    assert listed("round") == {"a": ("1",), "b": ("Final",)}


def test_round_picks_the_rows_and_another_tournaments_match_is_left_alone():
    rows = sheet("Round,Table,P1,P2", "1,7,kai_plays,mio88", "5,2,mio88,kai_plays")
    run("import", duel("old.json", winner=1), "--tournament", "Winter Cup")
    run("import", duel("a.json"))
    run("file", *rows, "--round", "R5", "--tournament", "Spring Cup")
    assert listed("tournament", "table") == {"a": ("Spring Cup", "2"), "old": ("Winter Cup", None)}


@pytest.mark.parametrize(
    "details",
    [
        ("--date", "03/04/2026"),
        ("--players", "Kai"),
        ("--players", "Kai, KAI"),
        ("--round", " "),
        ("--pairings", "none.csv"),
        (),
    ],
)
def test_bad_details_store_nothing(details):
    run("import", ROUND, *(details or sheet("Date,P1,P2", "03/04/2026,kai_plays,mio88")), status=2)
    assert not Path("matchledger.db").exists()


def test_players_by_seat_or_by_account():
    run(
        "import",
        duel("a.json", ("x1", "y2")),
        "--players",
        "Tanaka, Kai; Sato, Mio",
        "--date",
        "3/4/2026",
        "--date-order",
        "dmy",
    )
    assert listed("players", "date")["a"] == (["Tanaka, Kai", "Sato, Mio"], "2026-04-03")
    run("file", "a", "--players", "Sato, Mio; Tanaka, Kai")
    assert listed("players")["a"] == (["Sato, Mio", "Tanaka, Kai"],)
    run("file", "a", "--players", "y2=Sato, Mio; x1=Tanaka, Kai")
    assert listed("players")["a"] == (["Tanaka, Kai", "Sato, Mio"],)


def test_a_name_is_not_taken_for_the_other_players_account():
    run("import", duel("a.json", ("alex", "ak99")), "--players", "alex=Sam Wu, ak99=Alex")
    assert listed("players")["a"] == (["Sam Wu", "Alex"],)


def test_a_match_filed_later_gets_the_tournaments_rulings_under_its_new_name_too():
    run("import", log("first"), "--tournament", "Cup")
    head, point = ("--judge", "Mori", "--head-judge"), next(iter(OPEN_POINTS.values()))
    for reading in (each.id for each in point.readings):
        run("ruling", "--tournament", "Cup", "--point", point.id, "--reading", reading, *head)
    run("import", log("second"), "--tournament", "CUP")
    assert events_of("second", ev.RulingMade) == events_of("first", ev.RulingMade)
    run("tournament", "rename", "--to", "Bowl", *head)
    assert [(each.tournament, each.reading) for each in events_of("second", ev.RulingMade)][-1] == ("Bowl", reading)


def three_games():
    return duel("r/g1.json"), duel("r/g2.json", ("mio88", "kai_plays")), duel("r/g3.json", ("mio88", "kai_plays"), 1)


@pytest.mark.parametrize("how", ["files", "folder", "sheet", "one by one"])
def test_single_duels_make_a_best_of_three(how):
    files = three_games()
    if how == "one by one":
        run("import", files[0])
        run("import", "--group", *files[:2])
    rows = sheet("P1,P2,Result,Files", "mio88,kai_plays,1-2,g1.json; g2; r/g3.json")
    arguments = {"folder": ("--group", "r"), "sheet": ("r", *rows)}.get(how, ("--group", *files))
    run("import", *arguments)
    assert run_json("import", *arguments)[0]["outcome"] == "known"
    (result,) = run_json("audit")
    assert [(game["winner"], game["life"]) for game in result["games"]] == [
        (0, [8000, 7800]),
        (1, [7800, 8000]),
        (0, [8000, 7800]),
    ]
    assert [(fate["game"], fate["player"]) for fate in result["destructions"]] == [(1, 0), (2, 1), (3, 0)]
    assert [start.source.file for start in events_of("g1", ev.GameStarted)[1:]] == ["g2.json", "g3.json"]


def test_a_group_that_is_not_one_match_stores_nothing():
    first, *_ = three_games()
    Path("cut.json").write_bytes(Path(first).read_bytes()[:500])
    Path("copy.json").write_bytes(Path(first).read_bytes())
    for other, cause in (
        (duel("other.json", ("kai_plays", "ren_x")), "its players are"),
        (EXAMPLES / "duel.yrpX", "another simulator"),
        (log("notes"), "match log"),
        ("cut.json", "No game of this match"),
        ("copy.json", "same replay"),
        ("lost.json", "no such file"),
    ):
        assert cause in run("import", "--group", first, other, status=2).stderr
    assert (
        "'g4.json', which is not among"
        in run("import", first, *sheet("Round,File", "1,g1.json;g4.json"), status=2).stderr
    )
    assert run_json("matches") == []


@needs_shared
def test_real_duels_keep_their_verdicts_when_the_players_change_sides():
    def verdicts(result, game, seat=lambda seat: seat):
        return [(f.card, f.by, f.sources, f.basis, seat(f.controller)) for f in result.destructions if f.game == game]

    checked = 0
    for path in sorted((SHARED / "replays" / "edopro").iterdir())[::4]:
        (match,) = read_matches(path)
        if len(set(match.opened.players)) == 2:
            other = replace(match.opened, players=match.opened.players[::-1], source=ev.Source("edopro", "b", "b"))
            both = audit(
                ev.Match("both", grouped([("a", match.entries), ("b", [ev.Entry(other), *match.entries[1:]])]))
            )
            alone = audit(match)
            assert verdicts(both, 1) == verdicts(alone, 1) == verdicts(both, 2, lambda seat: 1 - seat)
            assert both.games[1].life == alone.games[0].life[::-1]
            assert len(both.findings) == 2 * len(alone.findings)
            assert [seats_swapped(seats_swapped(entry)) for entry in match.entries[:200]] == match.entries[:200]
            checked += len(alone.destructions)
    assert checked > 100


def test_a_wrong_winner_under_a_programs_headings_is_noticed():
    rows = ("state,player1_name,player2_name,winner_name,notes", "complete,kai_plays,mio88,mio88,")
    assert "1 column is passed over: 'state'\n" in run("import", ROUND / "table1.json", *sheet(*rows)).stderr
    assert "The reported result is a win for mio88" in run("audit", status=1).output


def test_a_sheet_whose_results_are_not_found_says_so():
    said = run("import", ROUND / "table1.json", *sheet("P1,P2,Victor", "kai_plays,mio88,mio88")).stderr
    assert "passed over: 'Victor'. No result is read" in said


def test_a_question_lists_only_a_few_of_many_tables():
    rows = ["P1,P2,Round", *(f"a{n},b{n},1" for n in range(1000)), "Ren Ito,Aoi Ueda,1"]
    said = run("import", ROUND / "table2.json", *sheet(*rows), status=2).stderr.splitlines()
    assert "ren_x is Ren Ito, aoi_z is Aoi Ueda" in said[1]
    assert len(said) < 20


def test_a_duel_that_ended_before_its_first_game_is_filed():
    empty = Duel()
    empty.play("Quit duel", 0)
    Path("empty.json").write_bytes(empty.data())
    assert "not filed" not in run("import", "empty.json", *sheet("Round,File", "4,empty.json")).stderr
    assert listed("round") == {"empty": ("4",)}


def test_a_match_of_another_round_goes_to_a_row_only_if_that_names_its_file():
    run("import", ROUND / "table1.json", "--round", "1")
    run("file", *sheet("Round,P1,P2", "2,kai_plays,mio88"))
    assert sorted(listed("round").values()) == [("1",), ("2",)]
    run("file", *sheet("Round,P1,P2,File", "2,kai_plays,mio88,table1"))
    assert listed("round") == {"table1": ("2",)}
