"""Several processes on one ledger."""

import os
import signal
import time
from collections import Counter
from contextlib import ExitStack, contextmanager
from json import loads
from pathlib import Path

from ledger import events as ev
from ledger.store import Ledger
from ledger.store.postgres import TAKE_TURN
from tests.cli_runner import EXAMPLES, run
from tests.faults.processes import command, duels, ended, intact, lengths, started, until
from tests.stores import connect, sql, tamper

WRITERS = 8


@contextmanager
def locked(db):
    with connect(db) as other:
        other.execute(f"BEGIN; {TAKE_TURN}" if "://" in db else "BEGIN EXCLUSIVE")
        yield


def waits(db, process, writers=1):
    """Whether it has got as far as the ledger."""
    if "://" in db:
        return len(sql(db, "SELECT pid FROM pg_locks WHERE NOT granted")) == writers
    try:
        return any(os.path.realpath(link) == f"{db}-shm" for link in Path(f"/proc/{process.pid}/fd").iterdir())
    except FileNotFoundError:
        # It closed a file as we looked. The caller asks again.
        return False


def test_eight_imports_of_the_same_files_into_a_new_ledger(db, whole):
    duels(20)
    with ExitStack() as stack:
        words = ("--db", db, "import", "duels", "--json", "--jobs", 1)
        processes = [stack.enter_context(started(*words)) for _ in range(WRITERS)]
        results = [loads(line) for process in processes for line in ended(process, 0).splitlines() if line[0] == "{"]
    assert Counter(result["outcome"] for result in results) == {"stored": 20, "known": 20 * (WRITERS - 1)}
    assert intact(db, whole) == 20


def test_eight_notes_on_one_match(db):
    run("--db", db, "import", EXAMPLES / "ciel.match")
    with ExitStack() as stack:
        # All of them read the match before any can append, so that seven must try again.
        with locked(db):
            processes = [
                stack.enter_context(started("--db", db, "note", "ciel", f"note {number}", "--judge", "Sato"))
                for number in range(WRITERS)
            ]
            for process in processes:
                until(lambda process=process: waits(db, process, WRITERS), process)
        for process in processes:
            ended(process, 0)
    with Ledger(db) as ledger:
        notes = [entry.event.text for entry in ledger.read("ciel").entries if isinstance(entry.event, ev.NoteAdded)]
    assert sorted(notes) == [f"note {number}" for number in range(WRITERS)]
    run("--db", db, "verify")


def test_a_locked_ledger_can_be_read_and_says_why_it_cannot_be_written(db):
    run("--db", db, "import", EXAMPLES / "ciel.match")
    before, words = lengths(db), ("--db", db, "import", EXAMPLES / "duel.yrpX")
    with locked(db):
        run("--db", db, "why", "ciel", "ciel1")
        assert "kept the ledger locked" in command(*words, status=2, env={"MATCHLEDGER_WAIT": "1"})
        with started(*words, env={"MATCHLEDGER_WAIT": "9999"}) as process:
            until(lambda: waits(db, process), process)
            # By now it is inside SQLite, whose own waiting would not hear the signal.
            time.sleep(1)
            process.send_signal(signal.SIGINT)
            assert "stopped" in ended(process, 130)
    assert lengths(db) == before


def test_more_cores_give_the_same_output(db):
    # Enough batches for workers to be worth starting.
    Path("logs").mkdir()
    for number in range(260):
        card = f"card a owner=A at=a1 power={number + 1}"
        Path(f"logs/{number}.match").write_text(f"rules zx\nplayers A, B\n{card}\neffect a\n  damage a 130")
    run("--db", db, "import", "logs", "--jobs", 1)
    tamper(db, "UPDATE stored_events SET state = 'x' WHERE originator_id IN ('7', '200') AND originator_version = 3")
    for name, status in (("audit", 2), ("verify", 1)):
        one, two = (command("--db", db, name, "--json", "--jobs", jobs, status=status) for jobs in (1, 2))
        one, two = ([line for line in said.splitlines() if "ing: " not in line[:11]] for said in (one, two))
        assert one == two
        assert len(one) == 260
