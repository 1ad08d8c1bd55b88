"""Exports that come back: into an empty ledger, or into one that has the match."""

import json
from pathlib import Path

import pytest

from ledger import events as ev
from tests.cli_runner import EXAMPLES, run, run_json
from tests.organiser import AT, append, events_of, log, spring_cup


def carry(origin, target, status=0):
    run("--db", origin, "export", "-o", "carried.jsonl", "--overwrite")
    return run_json("--db", target, "import", "carried.jsonl", status=status)


def exported(db):
    return run("--db", db, "export", "--format", "jsonl").stdout_bytes


def note(text, event=None):
    return ev.NoteAdded("Sato", AT, text, event)


@pytest.fixture
def copies():
    """Two ledgers with the same match. Gives its length."""
    run("--db", "a.db", "import", log("m"))
    return carry("a.db", "b.db")[0]["events"]


def test_a_round_trip_keeps_bytes_audits_and_receipts():
    spring_cup("a.db")
    run("--db", "a.db", "import", EXAMPLES / "ciel.match", EXAMPLES / "duel.yrpX")
    append("ciel", note('「誤審」 "quoted"\n\u2028\x1b', 5), ev.DisputeOpened("k", AT, 0, 5, "No"), db="a.db")
    Path("receipt.txt").write_text(run("--db", "a.db", "receipt", "ciel").stdout)
    assert [each["outcome"] for each in carry("a.db", "b.db")] == ["stored"] * 5
    assert exported("b.db") == exported("a.db") == Path("carried.jsonl").read_bytes()
    audits = run_json("--db", "a.db", "audit", status=1)
    assert run_json("--db", "b.db", "audit", status=1) == run_json("audit", "carried.jsonl", status=1) == audits
    run("--db", "b.db", "verify", "ciel", "--receipt", "receipt.txt")
    assert run("export", "carried.jsonl").stdout_bytes == exported("a.db")


def test_a_longer_export_adds_only_what_is_new(copies):
    append("m", ev.TurnStarted(0, 2), note("Slow play"), db="a.db")
    assert carry("b.db", "a.db")[0]["outcome"] == "known"
    assert [(each["outcome"], each["events"]) for each in carry("a.db", "b.db")] == [("extended", 2)]
    assert exported("a.db") == exported("b.db")


def test_two_judges_copies_keep_both_sets_of_rulings_and_notes(copies):
    append("m", note("A's note"), note("A's second"), db="a.db")
    ruling = ev.RulingMade("Mori", "floor-judge", AT, 5, "It stands")
    append("m", ruling, ev.DisputeOpened("k", AT, 0, copies + 1, "It should not"), ev.TurnStarted(0, 2), db="b.db")
    assert carry("b.db", "a.db")[0]["events"] == 3
    assert carry("a.db", "b.db")[0]["events"] == 2
    for db, other in (("a.db", "b.db"), ("b.db", "a.db")):
        events = events_of("m", db=db)
        assert len(events) == copies + 5
        assert events[events_of("m", ev.DisputeOpened, db)[0].event - 1] == ruling
        assert carry(other, db)[0]["outcome"] == "known"
        run("--db", db, "verify")


def test_separate_imports_of_one_file_merge():
    run("--db", "a.db", "import", log("m"))
    Path("m.match").rename("renamed.match")
    run("--db", "b.db", "import", "renamed.match")
    append("renamed", note("Seen"), db="b.db")
    assert [(each["match"], each["events"]) for each in carry("b.db", "a.db")] == [("m", 1)]


def test_a_filing_that_was_changed_back_arrives(copies):
    append("m", ev.MatchFiled(round="1"), ev.MatchFiled(round="2"), db="a.db")
    carry("a.db", "b.db")
    append("m", ev.MatchFiled(round="1"), db="a.db")
    append("m", note("Apart"), db="b.db")
    carry("a.db", "b.db")
    assert run_json("--db", "b.db", "audit")[0]["round"] == "1"


def test_a_rewind_to_a_note_takes_back_the_same_play_in_both(copies):
    append("m", ev.TurnStarted(0, 2), db="a.db")
    append("m", note("Here"), ev.TurnStarted(0, 2), ev.Rewound(copies + 1, "Mori", "floor-judge", AT), db="b.db")
    carry("b.db", "a.db")
    assert run_json("--db", "a.db", "audit")[0]["games"][0]["turns"] == 1
    assert carry("a.db", "b.db")[0]["outcome"] == "known"


def test_diverged_play_is_refused_naming_the_event(copies):
    append("m", ev.TurnStarted(0, 2), db="a.db")
    append("m", note("Kept out too"), ev.TurnStarted(1, 2), db="b.db")
    before = exported("a.db")
    assert f"at event {copies + 2} (event {copies + 1} here)" in carry("b.db", "a.db", status=2)[0]["problem"]
    assert exported("a.db") == before


def test_another_match_of_the_same_id_needs_a_new_one(copies):
    run("--db", "c.db", "import", log("m", card="Gate"))
    assert "--as NEW-ID" in carry("c.db", "a.db", status=2)[0]["problem"]
    run("--db", "a.db", "import", "carried.jsonl", "--as", "m2")
    run("--db", "a.db", "verify")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_export_that_was_saved_again_still_imports(encoding):
    run("--db", "a.db", "import", log("m", "青井, Ren"))
    lines = [json.dumps(json.loads(line)) for line in exported("a.db").splitlines()]
    Path("again.txt").write_bytes("\r\n\r\n".join(lines).encode(encoding))
    run("--db", "b.db", "import", "again.txt")
    assert exported("b.db") == exported("a.db")


@pytest.mark.parametrize(
    "spoil",
    [lambda data: data[:-40], lambda data: data.replace(b"5000", b"500"), lambda data: data.partition(b"\n")[2]],
)
def test_a_spoilt_export_stores_nothing(copies, spoil):
    Path("spoilt.jsonl").write_bytes(spoil(exported("a.db")))
    assert "m, event" in run("import", "spoilt.jsonl", status=2).stderr
    assert run_json("matches") == []
