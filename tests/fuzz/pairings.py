"""Pairings sheets: cells are swapped, and the sheet is saved as text, as a workbook or as Konami's XML."""

import re

from ledger import events as ev
from ledger.errors import BadInput
from ledger.proof import chain
from ledger.readers.pairings.sheet import read_pairings
from tests.cli_runner import EXAMPLES
from tests.fuzz.target import Target
from tests.ledger.readers.pairings.files import konami, xlsx_members, zipped

HEADINGS = ("Round", "Table", "Date", "Player 1", "Opponent", "Account 2", "Result", "Winner", "Wins 1", "File", "卓")
RESULTS = ("2-1", "0-0-3", "1/2-1/2", "draw", "BYE", "P1", "Mio wins", "Round 2", "第3回戦", "a.yrpX, b.yrpX", "#N/A")
DATES = ("2026-03-14", "3/4/26", "31.02.2026", "46095", "0000-00-00", "14 Mar 2026", "2026年3月14日", "99999999")
KONAMI = ("0", "-1", "101", "0000000102", "Winner", "Draw", "DoubleLoss", "Incomplete", "&amp;", "&a;", "<Player/>")
CELLS = (*HEADINGS, *RESULTS, *DATES, "", '"', '"a\nb"', "\0", "\r", "²", "٣", "½", "9" * 5000, "sep=|", "=1+1", "1.0")


def samples():
    short = "Table;Player 1;Player 2;Winner;Date\nRound 1\n1;Mio;Kai;Mio;3/14/2026\n2;Ren;Aoi;draw;\n"
    tournament = konami((1, 1, 101, 102, "Winner", 101), (1, 2, 103, 0, "Winner", 103), (2, 1, 101, 103, "Draw", 0))
    return [(EXAMPLES / "tournament" / "pairings.csv").read_bytes(), short.encode(), tournament.encode()]


def change_konami(chance, text):
    for _ in range(chance.randint(1, 3)):
        if values := list(re.finditer(r"(?<=>)[^<>\r\n]*(?=</)", text)):
            value = chance.choice(values)
            text = text[: value.start()] + chance.choice(chance.choice((KONAMI, CELLS))) + text[value.end() :]
    return text.encode(chance.choice(("utf-8", "utf-16")))


def as_workbook(chance, rows, scramble):
    members = {name: xml.encode() for name, xml in xlsx_members({"Round 1": [row[:26] for row in rows]}).items()}
    if chance.random() < 0.5:
        name = chance.choice(list(members))
        members[name] = scramble(members[name])
    return scramble(zipped(members)) if chance.random() < 0.3 else zipped(members)


def change(chance, data, scramble):
    if data.startswith(b"<"):
        return change_konami(chance, data.decode(errors="replace"))
    rows = [line.split(";") for line in data.decode(errors="replace").split("\n")]
    for _ in range(chance.randint(1, 3)):
        row = chance.choice(rows)
        at = chance.randrange(len(row))
        match chance.randrange(6):
            case 0:
                rows.insert(chance.randrange(len(rows)), list(row))
            case 1:
                row.insert(at, chance.choice(CELLS))
            case 2:
                row[at] = scramble(row[at].encode()).decode(errors="replace")
            case _:
                row[at] = chance.choice(CELLS)
    # Seldom, since each workbook is read by a new process.
    if chance.random() < 0.1:
        return as_workbook(chance, rows, scramble)
    separator = chance.choice(";;;;;;,\t|")
    encoding = chance.choice(("utf-8",) * 9 + ("utf-16", "cp932", "cp1252"))
    return "\n".join(map(separator.join, rows)).encode(encoding, errors="replace")


def can_be_filed(path):
    try:
        sheet = read_pairings(path.read_bytes(), path.name)
    except BadInput as error:
        assert error.problems
        return False
    assert len({row.line for row in (*sheet.rows, *sheet.byes)}) == len(sheet.rows) + len(sheet.byes)
    opened = ev.MatchOpened("zx", ("", ""), ev.Source("log", "", ""))
    rows = [*sheet.rows, *(row.turned() for row in sheet.rows)]
    events = [opened, *(ev.MatchFiled(r.tournament, r.round, r.table, r.date, r.players, r.reported) for r in rows)]
    assert [entry.event for entry in chain.decode("fuzz", chain.encode(map(ev.Entry, events))).entries] == events
    return True


TARGET = Target("fuzz.csv", samples, change, can_be_filed)
