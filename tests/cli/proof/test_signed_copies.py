from pathlib import Path

import pytest

from ledger.errors import NotAllowed, NotFound
from ledger.readers.files.file import uploaded
from ledger.store import Ledger
from projections.desk.desk import Actor, Desk
from projections.desk.exports.exporter import ExportOrder, export_matches
from projections.desk.proof.receipts import sign_receipt
from projections.desk.proof.verification import verify_matches
from projections.desk.queries.docket import list_disputes
from tests.cli_runner import EXAMPLES, run, run_json
from tests.organiser import spring_cup

NO_LEDGER = ("--db", "none.db")


@pytest.fixture(autouse=True)
def stored():
    run("import", EXAMPLES / "ciel.match")


def signed(file, *more):
    run("export", "ciel", "--view", "Aoi", "--sign", "--judge", "佐藤 --> <b>", "-o", file, *more)
    return Path(file)


@pytest.mark.parametrize("file", ["aoi.html", "aoi.jsonl", "aoi.txt", "aoi.csv"])
def test_it_names_the_chain_head_and_any_edit_fails(file):
    whole, (receipt,) = signed(file).read_bytes(), run_json("receipt", "ciel")
    (result,) = run_json(*NO_LEDGER, "verify", file, "--pinned-only")
    assert (result["ok"], result["match"], result["head"]) == (True, "ciel", receipt["head"])
    assert "view of Aoi" in run(*NO_LEDGER, "verify", file).stdout
    edits = [
        whole + b"\n",
        whole + b"<script>1</script>",
        b" " + whole,
        whole[:-1],
        whole * 2,
        whole.replace(b"Aoi", b"Eve"),
    ]
    places = (*range(0, len(whole), len(whole) // 7), *range(len(whole) - 500, len(whole), 23))
    edits += [whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places]
    for edited in edits:
        Path(file).write_bytes(edited)
        assert run(*NO_LEDGER, "verify", file, status=None).exit_code in (1, 2)


def test_a_page_shows_its_head_and_no_more_than_its_view():
    page = signed("aoi.html").read_text(encoding="utf-8")
    assert f"<code>{run_json('receipt', 'ciel')[0]['head']}</code>" in page
    assert "--> <b>" not in page
    assert "Last Resort" in page
    assert "Last Resort" not in run("export", "ciel", "--view", "Ren", "--format", "html", "--sign").stdout


def test_it_is_held_against_a_receipt():
    signed("aoi.html")
    Path("same").write_text(run("receipt", "ciel").stdout)
    run("--db", "other.db", "import", EXAMPLES / "ciel.match")
    Path("other").write_text(run("--db", "other.db", "receipt", "ciel").stdout)
    assert "same chain head" in run("verify", "aoi.html", "--receipt", "same").stdout
    assert "rewritten" in run("verify", "aoi.html", "--receipt", "other", status=1).stdout


def test_a_strangers_key_is_not_trusted(monkeypatch):
    signed("aoi.html")
    monkeypatch.setenv("MATCHLEDGER_HOME", "elsewhere")
    assert "NOT pinned" in run("verify", "aoi.html").stdout
    run("verify", "aoi.html", "--pinned-only", status=1)


def test_every_page_of_a_site_is_signed():
    spring_cup()
    run("export", "--format", "html", "--view", "public", "--sign", "-o", "site/")
    assert "pages are exactly as signed" in run(*NO_LEDGER, "verify", "site").stdout
    Path("site/more.html").write_text("mine")
    assert "more.html: it has no signature" in run(*NO_LEDGER, "verify", "site", status=1).stdout


@pytest.mark.parametrize(
    ("gone", "source", "said"),
    [
        ("match-table1.html", None, "it is missing"),
        ("index.html", None, "it is missing"),
        ("match-table1.html", "site/match-table2.html", "renamed"),
        ("match-table1.html", "old/match-table1.html", "another export"),
        ("more.htm", "old/match-table1.html", "another export"),
        ("index.html", "site/match-table1.html", "not the site's index"),
    ],
)
def test_a_site_must_have_its_own_pages_and_all_of_them(gone, source, said):
    spring_cup()
    run("export", "--format", "html", "--view", "public", "--sign", "-o", "old/")
    run("penalty", "table1", "Kai", "warning", "--reason", "Late", "--judge", "Sato")
    run("export", "--format", "html", "--view", "public", "--sign", "-o", "site/")
    Path("site", gone).unlink(missing_ok=True)
    if source:
        Path("site", gone).write_bytes(Path(source).read_bytes())
    (failed,) = [line for line in run(*NO_LEDGER, "verify", "site", status=1).stdout.splitlines() if "FAILED" in line]
    assert gone in failed
    assert said in failed


def test_rows_cannot_be_hidden_in_a_tables_signature():
    table, signature = signed("aoi.csv"), Path("aoi.csv.signature")
    assert "Give the table, aoi.csv" in run("verify", signature, status=2).stderr
    *kept, last = table.read_bytes().splitlines(keepends=True)
    table.write_bytes(b"".join(kept))
    signature.write_bytes(last + signature.read_bytes())
    assert "FAILED" in run(*NO_LEDGER, "verify", table, status=1).stdout


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (("ciel",), "receipt"),
        (("ciel", "--view", "public", "--anonymise"), "does not go with --anonymise"),
        ((EXAMPLES / "ciel.match", "--view", "public"), "Import the file first"),
        (("ciel", "--format", "csv"), "second file"),
    ],
)
def test_what_cannot_be_signed(arguments, said):
    assert said in run("export", *arguments, "--sign", status=2).stderr


def test_a_player_has_their_own_and_nobody_elses():
    spring_cup()
    run("dispute", "open", "ciel", 23, "Not destroyed", "--player", "Aoi")
    run("dispute", "open", "table1", 213, "Too late", "--player", "Mio")
    aoi, chunks = Actor("Aoi", "player"), []
    with Ledger("matchledger.db") as ledger:
        desk = Desk(ledger)
        assert export_matches(desk, aoi, [], ExportOrder(format="text", sign=True), chunks.extend).matches == 1
        (result,) = verify_matches(desk, aoi, *uploaded({"mine.txt": b"".join(chunks)}))
        assert (result.ok, result.head) == (True, sign_receipt(desk, aoi, "ciel").head)
        assert result.signature.signer == "the ledger's keeper, for Aoi"
        assert b"".join(chunks[:-1]) == run("export", "ciel", "--format", "text", "--view", "Aoi").stdout_bytes
        assert [row.match for row in list_disputes(desk, aoi).rows] == ["ciel"]
        for refused in (
            lambda: export_matches(desk, aoi, ["table1"], ExportOrder(), print),
            lambda: export_matches(desk, aoi, ["ciel"], ExportOrder(view="Ren"), print),
            lambda: export_matches(desk, aoi, [EXAMPLES / "ciel.match"], ExportOrder(), print),
            lambda: sign_receipt(desk, aoi, "table1"),
            lambda: list_disputes(desk, aoi, "table1"),
            lambda: list(verify_matches(desk, aoi, "table1")),
        ):
            with pytest.raises((NotAllowed, NotFound)):
                refused()
