"""No command replaces a file unless it is told to."""

import os
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json


@pytest.fixture(autouse=True)
def ledger(own_folder):
    run("import", EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match")


def files(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file() and ".db" not in path.name}


def refused(*words):
    before = files()
    said = run(*words, status=2).stderr
    assert "is there already" in said and "--overwrite" in said
    assert files() == before


@pytest.mark.parametrize(
    "words",
    [
        *(f"export ciel --format {each} -o" for each in ("jsonl", "csv", "parquet", "text", "html")),
        "backup",
        "new",
    ],
)
@pytest.mark.parametrize("held", [b"", b'card imp "Paper Imp" atk=100'])
def test_a_file_is_replaced_only_when_asked(words, held):
    Path("own.cards").write_bytes(held)
    refused(*words.split(), "own.cards")
    run(*words.split(), "own.cards", "--overwrite")
    assert Path("own.cards").read_bytes() != held
    assert not list(Path().glob(".*"))


def test_the_signing_key_and_a_full_export_are_kept():
    key = run_json("key", "show")[0]["file"]
    run("export", "-o", "all.jsonl")
    os.symlink(key, "link")
    for target in (key, "all.jsonl", "link"):
        refused("export", "ciel", "--format", "jsonl", "-o", target)


def test_a_signature_beside_a_table_is_kept_too():
    words = ("export", "ciel", "--sign", "--judge", "Sato", "-o", "rows.csv")
    run(*words)
    Path("rows.csv").unlink()
    refused(*words)
    run(*words, "--overwrite")
    run("verify", "rows.csv")


def test_a_site_is_replaced_only_when_asked_and_keeps_no_page_of_the_last():
    Path("site").mkdir()
    Path("site/CNAME").write_text("cup.example")
    run("export", "--format", "html", "-o", "site")
    with Path("site/match-giant-rat.html").open("a") as page:
        page.write("<p>Well played")
    words = ("export", "ciel", "--view", "public", "--format", "html", "-o", "site")
    refused(*words)
    run(*words, "--overwrite")
    assert [path.name for path in Path("site").glob("match-*")] == ["match-ciel.html"]
    assert Path("site/CNAME").read_text() == "cup.example"


def test_a_ledger_is_not_replaced_by_an_export_even_when_asked():
    run("backup", "copy.db")
    for target in ("matchledger.db", "copy.db"):
        assert "would be lost" in run("export", "--format", "csv", "-o", target, "--overwrite", status=2).stderr
        run("--db", target, "verify")


def test_a_disk_without_links_takes_a_new_file(monkeypatch):
    def no_links(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", no_links)
    run("export", "-o", "all.jsonl")
    run("verify", "all.jsonl")
    refused("export", "-o", "all.jsonl")


def test_a_device_is_written_to_without_the_flag():
    assert "Wrote 2 matches" in run("export", "-o", os.devnull).stderr


def test_a_site_is_rid_of_the_draft_that_a_killed_export_left_in_it():
    draft = Path("site/.matchledger-a1b2c3.part/new")
    draft.mkdir(parents=True)
    run("export", "ciel", "-o", draft / "match-ciel.html")
    run("export", "--format", "html", "--view", "public", "-o", "site/")
    assert not any(b"Last Resort" in data for data in files("site").values())
