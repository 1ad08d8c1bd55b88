from datetime import date, time

import pytest

from ledger.errors import BadInput
from ledger.events import Reported
from ledger.readers.pairings.sheet import Pairing, read_pairings
from tests.ledger.readers.pairings.files import ods, xlsx, xlsx_members, zipped

HEADING = ["Table", "Player 1", "Player 2", "Result"]
ROUND = [HEADING, [1, "Kai", "Mio", "2-1"]]


def rows(data):
    return read_pairings(data, "cup.csv").rows


def refusal(data):
    with pytest.raises(BadInput) as error:
        rows(data)
    return str(error.value)


def test_numbers_and_dates_are_read_as_the_spreadsheet_shows_them():
    heading = [None, "Round", "Date", "Table", "Player 1", "Player 2", "Player 1 ID", "Wins 1", "Wins 2"]
    cells = [None, 2, date(2026, 4, 3), 4.0, " 青井 葵", 1999, 9999000001, 0, 2]
    (row,) = rows(xlsx({"Sheet1": {2: [None, "Spring Cup"], 4: heading, 6: cells}}))
    details = {"round": "2", "table": "4", "date": "2026-04-03", "reported": Reported(1, (0, 2))}
    assert row == Pairing(line=6, players=("青井 葵", "1999"), numbers=("9999000001", ""), **details)


def test_an_open_document_spreadsheet():
    assert rows(ods([HEADING, ["1", "Kai", "Mio", "2-1"]])) == rows(xlsx({"Sheet1": ROUND}))


def test_each_round_can_have_its_own_worksheet():
    worksheets = {
        "Players": [["ID", "Name", "Deck"], [1, "Kai", "Blue-Eyes"]],
        "Deck lists": [["Name", "File"], ["Kai", "kai.ydk"]],
        "Template": [HEADING, [1, "Somebody", "Somebody else"]],
        "Round 1": ROUND,
        "R2 pairings": ROUND,
        "3": [["Result", "Player 2", "Player 1"], [None, "Mio", "Kai"]],
        "Round 4": [],
        "Top 8": ROUND,
        "Standings": [["Rank", "Player", "Points"], [1, "Kai", 9]],
    }
    found = rows(xlsx(worksheets, hidden=("Template", "Round 1")))
    assert [row.round for row in found] == ["1", "2", "3", "Top 8"]
    assert {row.players for row in found} == {("Kai", "Mio")}
    assert [bool(row.reported) for row in found] == [True, True, False, True]
    assert len({row.line for row in found}) == 4


@pytest.mark.parametrize(("name", "round_"), [("Sheet1", None), ("Final results", None), ("第3回戦", "3")])
def test_a_lone_worksheet_gives_the_round_only_if_it_is_named_for_one(name, round_):
    assert rows(xlsx({name: ROUND}))[0].round == round_


def test_a_score_that_became_a_time_is_still_a_score():
    assert rows(xlsx({"Sheet1": [HEADING, [1, "Kai", "Mio", time(0, 2)]]}))[0].reported == Reported(1, (0, 2))


@pytest.mark.parametrize(
    ("second", "said"),
    [
        ([HEADING, [], [1, "Kai", "Mio", date(2026, 2, 1)]], "row 3: its result, '2026-02-01', is a date"),
        ([HEADING, [1, "Kai", "#REF!", "2-0"]], "row 2: a formula has failed"),
        ([[1, "Kai", "Mio", "2-0"]], "no row is a heading"),
        ([["Round 1"], *ROUND], "its title says round 1"),
    ],
)
def test_a_fault_is_told_with_its_worksheet(second, said):
    told = refusal(xlsx({"Round 1": ROUND, "Round 2": second}))
    assert told.startswith("cup.csv, worksheet 'Round 2'") and said in told


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: xlsx({"Sheet1": ROUND})[:-200], "not readable as a workbook"),
        (lambda: zipped({"notes.txt": "no workbook"}), "not readable as a workbook"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "not readable as a workbook"),
        (lambda: xlsx({"Standings": [["Rank", "Player"], [1, "Kai"]]}), "no row is a heading"),
        (lambda: xlsx({"Sheet1": {1: HEADING, 100_001: [1]}}), "at most 100,000 rows"),
        (lambda: xlsx({"Sheet1": {1: HEADING, 90_000: [None] * 25 + [1]}}), "2,000,000 cells"),
        (lambda: xlsx({"Sheet1": [HEADING, *[["x" * 30_000]] * 200]}), "at most 4 MB of text"),
        (lambda: zipped(xlsx_members({"Sheet1": ROUND}) | {"xl/more.xml": bytes(33 << 20)}), "at most 32 MB"),
    ],
)
def test_a_workbook_that_is_damaged_or_too_large_is_refused(make, said):
    assert said in refusal(make())


def test_a_small_workbook_that_would_fill_the_memory_is_refused():
    assert "cup.csv: " in refusal(xlsx({"Sheet1": [HEADING, *[["x" * 30_000]] * 25_000]}))
