import json
import os
import sqlite3
import stat
from contextlib import closing
from pathlib import Path

import pytest

from ledger.proof import chain
from ledger.proof.archive import export_lines
from ledger.store import Ledger
from tests.cli_runner import EXAMPLES, run, run_json

RECEIPT = ("--receipt", "ciel.receipt")


@pytest.fixture(autouse=True)
def signed(own_folder):
    run("import", EXAMPLES / "ciel.match")
    Path("ciel.receipt").write_text(run("receipt", "ciel", "--judge", "Sato").stdout)


def sealed():
    with Ledger("matchledger.db") as ledger:
        return ledger.sealed("ciel")


def changed(events):
    forged = chain.Sealed(15, events[14].hash, events[14].payload.replace(b"4500", b"5000"))
    return [*events[:14], forged, *events[15:]]


def swapped(events):
    one, other = events[13:15]
    return [
        *events[:13],
        chain.Sealed(14, other.hash, other.payload),
        chain.Sealed(15, one.hash, one.payload),
        *events[15:],
    ]


def rebuilt(events):
    return chain.seal(chain.start_of("ciel"), 1, [event.payload for event in changed(events)])


# Each forgery, with the event at which the chain itself breaks.
FORGERIES = [
    (changed, 15),
    (lambda events: events[:14] + events[15:], 15),
    (lambda events: events[1:], 1),
    (swapped, 14),
    (lambda events: events[:22], None),
    (rebuilt, None),
]


def overwrite(events):
    with closing(sqlite3.connect("matchledger.db")) as database, database:
        topics = dict(database.execute("SELECT originator_version, topic FROM stored_events"))
        for (trigger,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'trigger'").fetchall():
            database.execute(f"DROP TRIGGER {trigger}")
        database.execute("DELETE FROM stored_events")
        rows = [(each.number, topics[each.number], each.hash + each.payload) for each in events]
        database.executemany("INSERT INTO stored_events VALUES ('ciel', ?, ?, ?)", rows)


@pytest.mark.parametrize(("forge", "breaks_at"), FORGERIES)
def test_a_forged_database_fails(forge, breaks_at):
    overwrite(forge(sealed()))
    (result,) = run_json("verify", "ciel", *RECEIPT, status=1)
    assert (result["event"], result["receipt"]["signer"], result["pinned"]) == (breaks_at, "Sato", "your own key")
    run("verify", *RECEIPT, status=1)
    run("verify", status=1 if breaks_at else 0)
    if breaks_at:
        assert "not signed" in run("receipt", "ciel", status=2).stderr


@pytest.mark.parametrize(("forge", "breaks_at"), FORGERIES)
def test_a_forged_export_fails_with_no_ledger(forge, breaks_at):
    Path("ciel.jsonl").write_bytes(b"".join(export_lines("ciel", forge(sealed()))))
    (result,) = run_json("--db", "none.db", "verify", "ciel.jsonl", *RECEIPT, status=1)
    assert (result["event"], Path("none.db").exists()) == (breaks_at, False)


@pytest.mark.parametrize(
    "cut", [lambda lines: lines[:-1], lambda lines: lines[1:], lambda lines: [*lines[:5], lines[5][:40]], lambda _: []]
)
def test_an_export_that_lost_lines_fails(cut):
    Path("ciel.jsonl").write_bytes(b"".join(cut(list(export_lines("ciel", sealed())))))
    assert "FAILED" in run("verify", "ciel.jsonl", *RECEIPT, status=1).stdout


def test_a_match_that_was_deleted_whole_fails():
    overwrite([])
    assert "is not there" in run("verify", "ciel", *RECEIPT, status=1).stdout


@pytest.mark.parametrize("state", ["NULL", "'text'", "x'00'"])
def test_a_row_of_nonsense_is_a_failure_and_no_crash(state):
    overwrite(sealed())
    with closing(sqlite3.connect("matchledger.db")) as database, database:
        database.execute(f"UPDATE stored_events SET state = {state} WHERE originator_version = 7")
    assert run_json("verify", status=1)[0]["event"] == 7
    assert "event 7 cannot be read" in run("audit", status=2).stderr


def test_a_longer_history_and_a_reformatted_export_still_verify():
    run("note", "ciel", "判定は正しい", "--judge", "Sato")
    lines = [json.dumps(json.loads(line)) for line in export_lines("ciel", sealed())]
    Path("ciel.jsonl").write_bytes("\r\n".join(lines).encode("utf-16"))
    for match in ("ciel", "ciel.jsonl"):
        assert "1 more was appended since" in run("verify", match, *RECEIPT).stdout


@pytest.mark.parametrize(
    ("old", "new"), [("events: 32", "events: 31"), ("signer: Sato", "signer: Mori"), ("time: 2", "time: 1")]
)
def test_a_changed_receipt_fails(old, new):
    Path("ciel.receipt").write_text(Path("ciel.receipt").read_text().replace(old, new))
    assert "only claims to be signed" in run("verify", "ciel", *RECEIPT, status=1).stdout


def test_a_receipt_for_another_match_fails():
    run("import", EXAMPLES / "giant-rat.match")
    assert "is for the match 'ciel'" in run("verify", "giant-rat", *RECEIPT, status=1).stdout


def test_a_receipt_outlives_a_mail():
    wrapped = (
        line[start : start + 50]
        for line in Path("ciel.receipt").read_text().splitlines()
        for start in range(0, len(line), 50)
    )
    Path("ciel.receipt").write_text("Hello,\r\n" + "".join(f"> {line} \r\n" for line in wrapped) + "Bye", "utf-8-sig")
    run("verify", "ciel", *RECEIPT)
    Path("ciel.receipt").write_text(run("receipt", "ciel", "--json").stdout)
    run("verify", "ciel", *RECEIPT)
    Path("ciel.receipt").write_text("Hello")
    assert "not a receipt" in run("verify", "ciel", *RECEIPT, status=2).stderr


def test_the_key_is_private_and_a_player_can_pin_its_public_half(monkeypatch):
    (own,) = run_json("key", "show")
    assert stat.S_IMODE(os.stat(own["file"]).st_mode) == 0o600
    monkeypatch.setenv("MATCHLEDGER_HOME", "player")
    assert "NOT pinned" in run("verify", "ciel", *RECEIPT).stdout
    run("verify", "ciel", *RECEIPT, "--pinned-only", status=1)
    assert not Path("player").exists()
    assert "not a public key" in run("key", "pin", "ed25519:abc", "Sato", status=2).stderr
    run("key", "pin", own["key"], "Sato, floor judge")
    assert "pinned: Sato, floor judge" in run("verify", "ciel", *RECEIPT, "--pinned-only").stdout
    run("key", "unpin", "Sato, floor judge")
    assert run_json("key", "list") == []


def test_pinned_only_needs_a_receipt_even_where_there_is_nothing_to_check():
    Ledger("empty.db", write=True).close()
    assert "--pinned-only goes with --receipt" in run("--db", "empty.db", "verify", "--pinned-only", status=2).stderr
