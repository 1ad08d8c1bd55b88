"""What format 1 stored must open whole, and verify, in every later release. Never make the files in 1/ again.

They hold the project's examples and rulings, with the Ciel dispute, a tournament, two live recordings and a
few events that only replays have. Every type of event of format 1 is among them.
"""

import json
from pathlib import Path

from tests.cli_runner import run, run_json

STORED = Path(__file__).with_name("1")
EXPORT, RECEIPT = STORED / "export.jsonl", STORED / "ciel.receipt"
MATCHES, EVENTS = 93, 2102


def test_every_event_opens_and_verifies(opened):
    checks = run_json("verify")
    assert (len(checks), sum(check["events"] for check in checks)) == (MATCHES, EVENTS)
    assert len(run("export", "--format", "csv").stdout.splitlines()) == 1 + EVENTS
    run("export", "--format", "jsonl", "-o", "again.jsonl")
    rows = [
        [line for line in path.read_bytes().splitlines() if b'"hash"' in line] for path in (Path("again.jsonl"), EXPORT)
    ]
    assert rows[0] == rows[1]


def test_the_verdicts_and_the_dispute_are_as_they_were(opened):
    audits = {each["match"]: each for each in run_json("audit", status=1)}
    ciel = audits["ciel"]
    assert [(d["card"]["id"], d["by"], d["rule"]) for d in ciel["destructions"]] == [
        ("ciel1", "effect", "1204.3"),
        ("ciel2", "rule", "1204.3b"),
    ]
    assert [(finding["event"], finding["stands"]) for finding in ciel["findings"]] == [(23, False), (24, False)]
    assert (ciel["disputes"][0]["status"], ciel["disputes"][0]["decision"]["judge"]) == ("final", "Mori")
    assert (audits["table2"]["tournament"], audits["table2"]["players"]) == ("Winter Cup", ["Ren Ito", "青井 葵"])
    assert [d["by"] for d in audits["duel"]["destructions"]] == ["battle", "rule", "effect", "rule"]
    assert run_json("audit", "y01", "--rules", "ygo-2010")[0]["changes"]


def test_an_old_match_takes_new_events_and_its_receipt_still_holds(opened):
    run("record", "ciel", stdin="turn Aoi\n")
    (check,) = run_json("verify", "ciel", "--receipt", RECEIPT)
    assert (check["receipt"]["events"], check["receipt"]["signer"], check["events"]) == (32, "Sato", 40)


def test_the_export_verifies_with_no_ledger():
    assert all(check["ok"] for check in run_json("verify", EXPORT, "--receipt", RECEIPT))


def test_the_files_hold_all_the_types_of_event_of_format_1():
    rows = [json.loads(line) for line in EXPORT.read_bytes().splitlines()]
    assert len({row["entry"]["event"]["type"] for row in rows if "entry" in row}) == 54
