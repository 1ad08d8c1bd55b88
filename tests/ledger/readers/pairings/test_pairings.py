import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.errors import BadInput
from ledger.events import Reported
from ledger.readers.pairings import dates
from ledger.readers.pairings.sheet import Pairing, read_pairings

SHEET = "Round,Table,Date,Player 1,Player 2,Result\n1,4,2026-03-14,Kai,青井 葵,2-1\n"


def rows(text, order=None, encoding="utf-8"):
    return read_pairings(text.encode(encoding), "sheet.csv", order).rows


def refusal(text, order=None):
    with pytest.raises(BadInput) as error:
        rows(text, order)
    return str(error.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "text",
    [
        SHEET,
        SHEET.replace(",", ";").replace("\n", "\r\n"),
        SHEET.replace(",", "\t").replace("\n", "\r"),
        "sep=;\nSpring Cup, pairings;;\n;;\n" + SHEET.replace(",", ";") + ";;;\n\nTotal;1\n",
        'ROUND #, table no. ,Date (UTC),PLAYER_A,playerB,Score,Remarks\nR01, 4.0 ,3/14/26,"Kai" ,青井 葵,="2-1",late\n',
        "ラウンド,卓,日付,プレイヤー１,プレイヤー２,結果\n第1回戦,4,2026年3月14日(土),Kai,青井 葵,２－１\n",
        "Round 1\nTable,Played,Player,Opponent,P1 wins,Score (P2)\n4,46095,Kai,青井 葵,2,1\n4,46095,青井 葵,Kai,1,2\n",
        SHEET + "1,,2026-03-14,Noor,*** BYE ***,2-0\n1,,,Jo,,\n" + SHEET.partition("\n")[0],
    ],
)
def test_a_sheet_is_read_however_it_was_saved(text, encoding):
    (row,) = rows(text, encoding=encoding)
    details = {"round": "1", "table": "4", "date": "2026-03-14", "reported": Reported(0, (2, 1))}
    assert row == Pairing(line=row.line, players=("Kai", "青井 葵"), **details)


def dated(*days):
    return "Date;Player 1;Player 2\n" + "".join(f"{date};A{n};B{n}\n" for n, date in enumerate(days))


@pytest.mark.parametrize(
    "date",
    [
        *("2026/4/3", "03.04.2026", "3 April 2026", "Fri, Apr 3rd, 2026", "03-Apr-26", "20260403", "46115.5"),
        *("2026-04-03T23:30:00+09:00", "2026-04-03 10:05 PM", "3. April 2026"),
    ],
)
def test_spellings_of_a_date(date):
    assert rows(dated(date))[0].date == "2026-04-03"


def test_an_ambiguous_date_is_an_error_until_something_settles_it():
    said = refusal(dated("03/04/2026"))
    assert all(part in said for part in ("line 2", "ambiguous", "3 April 2026", "4 March 2026", "`date_order dmy`"))
    assert rows(dated("03/04/2026"), "mdy")[0].date == "2026-03-04"
    assert rows(dated("03/04/2026", "13/04/2026"))[0].date == "2026-04-03"
    assert rows(dated("03/04/2026", "04/13/2026"))[0].date == "2026-03-04"
    assert rows(dated("04/04/2026"))[0].date == "2026-04-04"
    assert "ambiguous" in refusal(dated("03/04/2026", "13/04/2026", "04/13/2026"))
    assert "ambiguous" in refusal(dated("24/03/14"))
    assert "order mdy" in refusal(dated("13/04/2026"), "mdy")
    assert "not a date" in refusal(dated("2026-02-30"))


def result(said, winner=""):
    return f"Player 1;Player 2;Result;Winner\nKai Tanaka;Mio Sato;{said};{winner}\n"


@pytest.mark.parametrize(
    ("said", "winner", "reported"),
    [
        ("1–2", "", Reported(1, (1, 2))),
        ("2:0", "kai tanaka", Reported(0, (2, 0))),
        ("2-1", "Mio", Reported(1, (1, 2))),
        ("Mio Sato won 2-1-0", "", Reported(1, (1, 2))),
        ("1-0", "", Reported(0)),
        ("", "2", Reported(1)),
        ("1-1", "", Reported(None, (1, 1))),
        ("1-1", "Mio", Reported(1)),
        ("Draw", "", Reported(None)),
        ("½-½", "", Reported(None)),
        ("0-0-3", "", Reported(None)),
        ("0-0", "", None),
        ("n/a", "-", None),
    ],
)
def test_results(said, winner, reported):
    assert rows(result(said, winner))[0].reported == reported


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (result("01-Feb"), "turns 2-1 into a date"),
        (result("2/1/2026"), "turns 2-1 into a date"),
        (result("", "Ren"), "'Ren' is not a result"),
        (result("draw", "Mio"), "disagree"),
        ("Player 1,Player 2\nTanaka, Kai,Mio\n", "more cells"),
        ('Player 1,Player 2,Round\nKai,"Mio,1\nRen,Aoi,1\n', "quote"),
        ("Standings\nName,Points\nKai,9\n", "no row is a heading"),
        ("Player 1,Player 2\n", "no pairing"),
        ("PK\x03\x04", "not readable as a workbook"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


def test_several_files_on_a_row_and_merged_cells():
    first, second = rows('Round,Replay,Replay 2\n2,"Kai, game 1.yrpX, b.yrpX",c.yrpX\n,d; e,\n')
    assert first.files == ("Kai, game 1.yrpX", "b.yrpX", "c.yrpX")
    assert (second.round, second.files) == ("2", ("d", "e"))


@settings(max_examples=150, deadline=None, database=None)
@given(st.lists(st.text('0123456789-/.:,;"\n aMr年²٣\0', max_size=12), min_size=6, max_size=6))
def test_any_cells_give_rows_or_a_refusal(cells):
    try:
        assert all(row.line > 1 for row in rows(SHEET + ",".join(cells)))
    except BadInput as error:
        assert str(error).startswith("sheet.csv")


@pytest.mark.parametrize(
    ("heading", "cells", "reported"),
    [
        ("player1_name,player2_name,winner_name,scores_csv", "Kai,Mio,Mio,1-2", Reported(1, (1, 2))),
        ("player1_name,player2_name,scores_csv", 'Kai,Mio,"1-0,0-1,8000-0"', Reported(0, (2, 1))),
        ("player1_id,player2_id,player1_name,player2_name,winner_id", "2,1,Kai,Mio,1", Reported(1)),
        ("Entrant 1,Entrant 2,Entrant 1 Score,Entrant 2 Score,Winner", "Owls | Kai,Mio,2,1,Kai", Reported(0, (2, 1))),
        ("Entrant 1,Entrant 2,Entrant 1 Score,Entrant 2 Score", "Kai,Mio,DQ,0", Reported(1)),
        ("Participant A,Participant B,Score A,Score B", "Kai,Mio,W,L", Reported(0)),
        ("P1,P2,Wins 1,Wins 2", "Kai,Mio,-1,-1", Reported(None, double_loss=True)),
    ],
)
def test_results_as_bracket_sites_export_them(heading, cells, reported):
    assert [row.reported for row in rows(f"{heading}\n{cells}")] == [reported]


def test_a_winner_with_no_players_to_be_one_of_asks_for_their_columns():
    assert "Head their columns 'Player 1' and 'Player 2'" in refusal("Red,Blue,Winner,File\nKai,Mio,Mio,a.json")


def test_a_winners_id_must_be_a_players():
    assert "the winner's id, 9, is not" in refusal("P1,P2,P1 ID,P2 ID,Winner ID\nKai,Mio,1,2,9")


@pytest.mark.parametrize(
    "text",
    [
        "Player 1,Deck 1,Player 1 ID,Player 2,Deck 2,Player 2 ID,Result\nKai,Blue-Eyes,007,Mio,Tenpai,8.0,2-1",
        "Player,Opponent,Deck,Opponent's deck,Konami ID,Opponent ID,Result\nKai,Mio,Blue-Eyes,Tenpai,7,8,2-1",
        "Player,Deck,Konami ID,Player,Deck,Konami ID,Result\nKai,Blue-Eyes,7,Mio,Tenpai,8,2-1",
        "Player,Player ID,Deck,Opponent,Result\nKai,7,Blue-Eyes,Mio,2-1\nMio,8,Tenpai,Kai,1-2",
    ],
)
def test_each_player_keeps_their_deck_and_number(text):
    (row,) = rows(text)
    assert (row.players, row.decks, row.numbers) == (("Kai", "Mio"), ("Blue-Eyes", "Tenpai"), ("7", "8"))
    assert (row.turned().decks, row.turned().numbers) == (("Tenpai", "Blue-Eyes"), ("8", "7"))


def test_namesakes_with_other_numbers_are_other_pairings():
    found = rows("Player,Player ID,Opponent,Opponent ID\nKai,1,Mio,2\nKai,3,Mio,4\nMio,2,Kai,1\nMio,4,Kai,3")
    assert [row.numbers for row in found] == [("1", "2"), ("3", "4")]


def test_a_bye_keeps_the_deck_and_number_of_its_player():
    (bye,) = read_pairings(b"P1,P2,Deck 1,Deck 2,P1 ID,P2 ID\nBYE,Mio,,Tenpai,0,8", "sheet.csv").byes
    assert (bye.players, bye.decks, bye.numbers) == (("Mio", ""), ("Tenpai", ""), ("8", ""))


@pytest.mark.parametrize(
    ("scores", "winner", "reported"),
    [
        ("0--1", "11", Reported(0)),
        ("-1-0", "", Reported(1)),
        ("'-1-0", "12", Reported(1)),
        ("1-0,-1-0", "12", Reported(1)),
        ("-1--1", "", Reported(None, double_loss=True)),
        ("1-1", "tie", Reported(None, (1, 1))),
        ("", "", None),
    ],
)
def test_challonges_forfeits_and_open_matches(scores, winner, reported):
    heading = "id,round,player1_id,player2_id,player1_name,player2_name,winner_id,scores_csv"
    (row,) = rows(f'{heading}\n7,1,11,12,Kai,Mio,{winner},"{scores}"')
    assert (row.reported, row.numbers, row.files) == (reported, ("11", "12"), ())


def test_a_player_who_forfeited_cannot_be_the_winner():
    assert "disagree" in refusal(result("-1-0", "Kai"))


def test_a_row_that_names_a_playoff_round_starts_it():
    found = rows("Round 5 pairings\nP1,P2\nKai,Mio\nTop 8\nKai,Ren\nFinal:\nKai,Mio")
    assert [row.round for row in found] == ["5", "Top 8", "Final"]


@pytest.mark.parametrize(
    "date",
    [
        "3 avr. 2026",
        "vendredi 3 avril 2026",
        "3 de abril de 2026",
        "26年4月3日",
        "2026년 4월 3일",
        "2026. 4. 3.",
        "10:05 3 Apr 2026",
    ],
)
def test_dates_in_other_languages(date):
    assert rows(dated(date))[0].date == "2026-04-03"


@pytest.mark.parametrize(
    "date", ["April 2026", "3 April", "Friday", "10:05", "13/4", "2026", "2026-13-04", "3 jui 2026"]
)
def test_no_part_of_a_date_is_made_up(date):
    assert "not a date" in refusal(dated(date))


def test_a_stated_order_does_not_turn_a_date_that_has_its_year_first():
    assert rows(dated("2026-04-03"), "dmy")[0].date == "2026-04-03"
    assert "ambiguous" in refusal(dated("10:05 03/04/2026"))


def test_what_exports_leave_in_cells_is_not_taken_for_a_name_an_id_or_a_round():
    _, row = rows("Round,P1,P2,P1 ID,P2 ID\n2,Ren,Aoi,1,2\nNaN,Kai\0,Mio,1.01E+09,1.01E+09")
    assert (row.round, row.players, row.numbers) == ("2", ("Kai", "Mio"), ("", ""))
    assert "line 2: a formula has failed" in refusal("P1,P2\nKai,#N/A")


def test_a_short_year_that_stands_first_is_not_taken_for_the_day(monkeypatch):
    class Spring(datetime.date):
        today = staticmethod(lambda: datetime.date(2026, 3, 29))

    monkeypatch.setattr(dates, "date", Spring)
    assert "ambiguous" in refusal(dated("26/03/28"))
    assert rows(dated("26/03/28"), "ymd")[0].date == "2026-03-28"
    assert rows(dated("28/03/26"))[0].date == "2026-03-28"
    assert rows(dated("14/03/26"))[0].date == "2026-03-14"
