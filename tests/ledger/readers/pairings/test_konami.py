import pytest

from ledger.errors import BadInput
from ledger.events import Reported
from ledger.readers.pairings.sheet import Pairing, read_pairings
from tests.ledger.readers.pairings.files import konami

WON = (1, 1, 101, 103, "Winner", 103)


def read(text, order=None):
    return read_pairings(text.encode(), "cup.xml", order)


@pytest.mark.parametrize(
    ("declared", "saved"),
    [("utf-8", "utf-8"), ("utf-8", "utf-8-sig"), ("utf-16", "utf-16"), ("utf-16", "utf-8"), ("shift_jis", "cp932")],
)
def test_a_match_is_read_in_any_encoding(declared, saved):
    text = konami(WON, encoding=declared, Name="春の大会")
    (row,) = read_pairings(text.encode(saved), "cup.Tournament").rows
    place = {"tournament": "春の大会", "round": "1", "table": "1", "date": "2026-03-14"}
    people = {"players": ("Kai Tanaka", "青井 葵"), "numbers": ("101", "103")}
    assert row == Pairing(line=12, reported=Reported(1), **place, **people)


def test_results_of_swiss_rounds_and_playoffs():
    sheet = read(
        konami(
            (0, 1, 101, 102, "Incomplete", 0),
            (1, 1, 101, 102, "Draw", 0),
            (2, 1, 101, 103, "DoubleLoss", 0),
            (3, 1, 101, 104, "Winner", 104),
            (4, 1, 101, 555, "Incomplete", 0),
            (4, 2, 0, 0, "Winner", 0),
        ).replace("\r\n", "")
    )
    assert [(row.round, row.players[1], row.reported) for row in sheet.rows] == [
        ("1", "Mio Sato", Reported(None)),
        ("2", "青井 葵", Reported(None, double_loss=True)),
        ("3", "Kai Tanaka", Reported(1)),
        ("4", "Player 0000000555", None),
    ]
    assert sheet.rows[2].numbers == ("101", "104")
    assert len({row.line for row in sheet.rows}) == 4 and not sheet.byes


def test_only_a_player_who_beat_the_bye_has_one():
    byes = read(
        konami((1, 1, 0, 101, "Winner", 101), (1, 2, 102, 0, "Winner", 0), (1, 3, 103, 0, "DoubleLoss", 0))
    ).byes
    assert [(bye.numbers, bye.table, bye.reported) for bye in byes] == [
        (("101", ""), None, Reported(0, unplayed="bye")),
        (("102", ""), None, None),
        (("103", ""), None, None),
    ]


def test_a_table_has_the_number_that_the_players_were_shown():
    assert read(konami(WON, TableOffset=40)).rows[0].table == "41"
    assert read(konami((1, 0, *WON[2:]))).rows[0].table is None


@pytest.mark.parametrize(
    ("reference", "day"),
    [("02/01/2003", "2026-04-03"), ("1/2/2003 12:00:00 AM", "2026-03-04"), ("2.1.03", "2026-04-03")],
)
def test_the_files_own_reference_day_settles_the_order_of_its_date(reference, day):
    assert read(konami(WON, ReferenceDateTime=reference, Date="03/04/2026")).rows[0].date == day


def with_doctype(entities):
    return konami(WON, Name="&a;").replace("<Tournament>", f"<!DOCTYPE Tournament [{entities}]><Tournament>")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (konami(WON, Date="03/04/2026"), "ambiguous"),
        (konami(), "no pairings yet"),
        (konami(WON)[:-30], "line 12: the tournament file is damaged"),
        (konami((1, 1, 101, 102, "Winner", 103)), "line 12: the winner of Kai Tanaka v Mio Sato in round 1 is neither"),
        (konami((1, 1, 101, 102, "Paused", 0)), "unknown status 'Paused'"),
        (konami((1, "one", 101, 102, "Draw", 0)), "its Table, 'one', is not a number"),
        (konami((1, 1, 101, 101, "Draw", 0)), "not between two players"),
        (konami(WON).replace("TournPlayer>", "TournamentTeam>"), "team tournament"),
        (konami(WON, Name="x" * 201), "longer than 200"),
        (konami(WON, Notes="<a>" * 99 + "</a>" * 99), "nested too deeply"),
        (with_doctype('<!ENTITY b "ha"><!ENTITY a "&b;&b;&b;">'), "DOCTYPE"),
        (with_doctype('<!ENTITY a SYSTEM "notes.txt">'), "DOCTYPE"),
    ],
    ids=lambda value: value[-24:],
)
def test_a_bad_file_is_refused_with_its_cause(text, said):
    with pytest.raises(BadInput) as error:
        read(text)
    assert said in str(error.value)
