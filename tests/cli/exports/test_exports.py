import codecs
import csv
import io
import json
import re
import sys
from datetime import date
from pathlib import Path

import duckdb
import jsonschema
import pytest

from ledger import events as ev
from ledger.store import Ledger
from projections.exports.tables import TABLES
from projections.reports.pseudonyms import anonymised
from tests.cli_runner import EXAMPLES, run, run_json
from tests.logs import match_of
from tests.organiser import AT, ROUND, append, duel, log, spring_cup
from tests.walkthrough import DOCS

TEXT_FORMATS = [("--format", "jsonl"), ("--format", "text"), *(("--format", "csv", "--table", name) for name in TABLES)]


@pytest.fixture
def season():
    spring_cup()
    run("import", EXAMPLES / "ciel.match", EXAMPLES / "duel.yrpX")
    append(
        "table2",
        ev.RulingMade(
            "Noa Lindqvist", "floor-judge", AT, 106, "REN_X was right; see table2.json", "Ask Kai Tanaka or 青井さん"
        ),
        ev.NoteAdded("Noa Lindqvist", AT, "A private remark"),
        ev.NoteAdded("Ren", AT, "My own account", player=0),
        ev.NoteAdded("Émile", AT, "Ｒｅｎ Ito told emile, apparently", public=True),
        ev.DisputeOpened("5ecre7", AT, 1, 106, "Lindqvist misread it"),
        ev.DisputeDecided("5ecre7", AT, "Hana Mori", "head-judge", False, "Noa was right", "warning", 1),
        ev.Unrecognised("Wave", '{"username": "ren_x"}'),
    )


def table(*arguments):
    data = run("export", "--format", "csv", *arguments).stdout_bytes
    assert data.startswith(codecs.BOM_UTF8)
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def everything(*arguments):
    return "\n".join(run("export", *arguments, *chosen).stdout for chosen in TEXT_FORMATS)


@pytest.mark.parametrize("name", TABLES)
def test_real_readers_load_each_table(season, name):
    audits = run_json("audit", status=1)
    counts = {key: sum(len(each[key]) for each in audits) for key in ("destructions", "games")}
    counts |= {"matches": 2 * len(audits) - 1, "cards": len(run_json("search", "--played"))}
    count = (counts | {"events": sum(each["events"] for each in audits), "rulings": 7})[name]
    rows = table("--table", name)
    assert len(rows) == count
    assert all(list(row) == list(TABLES[name].columns) and None not in row.values() for row in rows)
    run("export", "--table", name, "-o", "it's.parquet")
    run("export", "--table", name, "-o", "table.csv")
    typed, sniffed = duckdb.read_parquet("it's.parquet"), duckdb.read_csv("table.csv")
    assert dict(zip(typed.columns, map(str, typed.types), strict=True)) == TABLES[name].columns
    assert len(typed) == len(sniffed) == count
    for column, kind in TABLES[name].columns.items():
        values = [value for (value,) in typed.select(f'"{column}"').fetchall()]
        assert [value is None for value in values] == [row[column] == "" for row in rows], column
        if kind in ("BIGINT", "BOOLEAN", "DATE"):
            assert values == [value for (value,) in sniffed.select(f'"{column}"').fetchall()], column
        assert f"`{column}`" in (DOCS / "exports.md").read_text(encoding="utf-8")


def test_the_tables_say_what_the_audit_says(season):
    (fate,) = table("--table", "destructions", "--destroyed-by", "Mirror Force")
    said = [fate[key] for key in ("match", "card", "card_code", "by", "sources", "player", "controller", "to")]
    assert said == ["table1", "Gemini Elf", "69140098", "effect", "Mirror Force", "Kai Tanaka", "Mio Sato", "graveyard"]
    run("export", "--table-number", "2", "--table", "games", "-o", "games.parquet")
    games = duckdb.sql("SELECT date, player_1, winner, life_1 FROM 'games.parquet'").fetchall()
    assert games == [(date(2026, 3, 14), "青井 葵", "Ren Ito", life) for life in (6400, 6100)]
    run("export", "duel", "--table", "rulings", "-o", "none.parquet")
    assert len(duckdb.read_parquet("none.parquet")) == 0


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2+3", "@cmd", " =1", "＝1", "x;=1+1", "\r=1"])
def test_no_cell_becomes_a_formula_and_numbers_stay_numbers(name):
    run("import", duel("a.json", (name, "葵")))
    rows = table()
    cells = [cell for row in rows for key, cell in row.items() if key != "amount"]
    assert not [cell for cell in cells if re.search(r"^\s*[-=+@＝]|[;\n]=", cell)]
    assert [row["amount"] for row in rows if row["amount"]] == ["-200"]
    run("export", "--table", "games", "-o", "games.parquet")
    assert duckdb.sql("SELECT player_0 FROM 'games.parquet'").fetchall() == [(name,)]


def test_text_is_a_history_without_control_characters():
    text = run("export", duel("a.json", ("kai\x1b[2J", "mio\n88")), "--format", "text").stdout
    assert text.startswith("a: kai\ufffd[2J against mio 88\n")
    assert "Verdict: destroyed by battle with Gemini Elf" in text


def test_files_are_exported_and_filtered_without_a_ledger():
    assert {row["match"] for row in table(ROUND, "--card", "Luster Dragon")} == {"table2"}
    run("export", duel("x/t.json"), duel("y/t.json", winner=1), "-o", "both.jsonl")
    assert not Path("matchledger.db").exists()
    assert [each["outcome"] for each in run_json("import", "both.jsonl")] == ["stored", "stored"]


def test_all_cores_give_the_same_bytes():
    run("import", *(log(f"m{number}", f"P{number}, Ren") for number in range(9)))
    one, two = (run("export", "--format", "csv", "--anonymise", "-j", jobs).stdout for jobs in (1, 2))
    assert one == two
    assert "match-9" in one


def test_a_failed_export_leaves_the_old_file(season):
    Path("out.csv").write_text("old")
    with Ledger("matchledger.db", write=True) as ledger:
        ledger.extend([(ledger.read("table2"), [b"{}"])])
    assert "table2: event" in run("export", "-o", "out.csv", "--overwrite", status=2).stderr
    assert "no match fits" in run("export", "--round", "9", "-o", "out.csv", "--overwrite", status=2).stderr
    assert [(path.name, path.read_text()) for path in Path().glob("*out*")] == [("out.csv", "old")]


def test_it_overwrites_no_ledger_and_no_input():
    run("import", log("m"))
    run("--db", "other.db", "import", "m.match")
    Path("link.csv").symlink_to("matchledger.db")
    for target in ("matchledger.db", "link.csv", "other.db", "m.match"):
        before = Path(target).read_bytes()
        assert "another" in run("export", "m.match", "-o", target, status=2).stderr
        assert Path(target).read_bytes() == before


def test_parquet_names_its_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "duckdb", None)
    assert ".[parquet]" in run("export", log("m"), "-o", "m.parquet", status=2).stderr
    assert not Path("m.parquet").exists()


def test_html_is_a_page_or_a_site(season):
    assert "<html" in run("export", "ciel", "--format", "html").stdout
    assert "-o site/" in run("export", "--format", "html", status=2).stderr
    run("export", "table2", "--format", "html", "--anonymise", "-o", "site/")
    pages = {path.name: path.read_text(encoding="utf-8") for path in Path("site").glob("*.html")}
    assert len(pages) == 4
    assert not re.search("ren_x|Ren Ito|Lindqvist|table2", "".join((*pages, *pages.values())))


@pytest.mark.parametrize("option", [("--view", "public"), ("--anonymise",)])
def test_a_publication_says_so_and_has_nothing_of_the_ledger(season, option):
    run("export", *option, "-o", "public.jsonl")
    assert "it is a publication" in run("import", "public.jsonl", status=2).stderr
    text = everything(*option)
    assert not re.search(r"[0-9a-f]{32}|\d\d:\d\d:\d\d|5ecre7|table1\.json|\.yrpX|\.match|good luck|ren_x\"", text)


def test_a_view_keeps_private_words_for_their_owner(season):
    public, own, judge = everything("--view", "public"), everything("--view", "ren ito"), everything()
    secrets = ("A private remark", "My own account", "Last Resort")
    assert [[secret in text for secret in secrets] for text in (public, own, judge)] == [
        [False, False, False],
        [False, True, False],
        [True, True, True],
    ]
    # Aoi's hand is not shown to "Ao", nor to aoi_z of another match.
    assert "nobody called 'Ao'" in run("export", "--view", "Ao", status=2).stderr
    assert "Last Resort" not in everything("--view", "aoi_z")
    assert "Last Resort" in everything("ciel", "--view", "Aoi")


def test_anonymise_removes_everybody_and_keeps_the_verdicts(season):
    run("import", duel("kai-4200.json", ("jo", "kai_plays")))
    text = everything("--anonymise")
    names = "kai|tanaka|mio|sato|ren|ito|aoi|青井|葵|noa|lindqvist|[eé]mile|hana|mori|mika|jonas|table[12]|4200|Ｒｅｎ"
    assert not re.findall(f"(?<![a-z])({names})(?![a-z])", text, re.I)
    assert "apparently" in text
    games = {row["match"]: (row["player_0"], row["player_1"]) for row in table("--table", "games", "--anonymise")}
    assert games["match-3"][1] == games["match-5"][0]
    assert len({name for pair in games.values() for name in pair}) == 9
    kept = ("event", "card", "by", "sources", "player_seat", "basis")
    plain, hidden = (
        [[row[key] for key in kept] for row in table("--table", "destructions", *option)]
        for option in ((), ("--anonymise",))
    )
    assert plain == hidden


def test_names_that_were_once_filed_the_wrong_way_round_are_still_two_people():
    run("import", duel("a.json", ("x1", "y2")), "--players", "Mio Sato, Kai Tanaka")
    run("file", "a", "--players", "Kai Tanaka, Mio Sato")
    assert run("export", "--format", "text", "--anonymise").stdout.startswith("match-1: Player A against Player B")


def test_an_anonymised_match_has_no_name_in_any_event(season):
    with Ledger("matchledger.db") as ledger:
        assert not re.search(
            "ren_x|aoi_z|Ito|青井|[nN]oa|table2|10:07|damage step", repr(anonymised(ledger.read("table2")))
        )
    own_ids = match_of("""
        rules zx
        players Aoi, Ren
        card aoiwall "Aoi's Wall" owner=Aoi at=a1 power=1000
        card ren_1 owner=Ren at=a2 power=5000
          power +500 to ren_1
        turn Ren
        attack ren_1 aoiwall
        ruled aoiwall destroyed by battle with ren_1
    """)
    assert not re.search("aoi|ren_|'Ren", repr(anonymised(own_ids)), re.I)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("events", ("export",)), ("publication", ("export", "--view", "public")), ("audit", ("audit", "--json"))],
)
def test_the_schemas_fit_real_output(season, name, arguments):
    schema = json.loads(run("schema", name).stdout)
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    lines = [json.loads(line) for line in run(*arguments, status=int(name == "audit")).stdout.splitlines()]
    # One line of each shape is enough, and the validator is slow.
    for line in {re.sub(r'\d+|:\s"[^"/]*"', "", json.dumps(line)): line for line in lines}.values():
        validator.validate(line)
    wrong = {"events": {"entry": {"event": {"type": "card-moved/1"}}}}.get(name, {"event": "1", "games": 1})
    assert not validator.is_valid(lines[1] | wrong)
