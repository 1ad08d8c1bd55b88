"""Kills, Ctrl-C, a closed pipe and a lost connection."""

import os
import random
import signal
import subprocess
import time
from pathlib import Path

import pytest

from ledger.store.postgres import TAKE_TURN
from tests.cli_runner import EXAMPLES, run
from tests.faults.processes import command, duels, ended, intact, lengths, started, until
from tests.stores import PASSWORD, connect, sql

DUELS = 8


def written(db):
    """Roughly how many matches are stored, or -1 with no ledger yet. A SQLite reader would tidy up after the kill."""
    if "://" in db:
        return len(lengths(db)) or -1
    try:
        return os.path.getsize(f"{db}-wal") / 60_000
    except OSError:
        return 0 if os.path.exists(db) else -1


def interrupted(db, chance, stop):
    """The moment is drawn from the import's progress, and not from the clock, so that it is alike on any machine."""
    moment = max(0, chance.uniform(-1, DUELS - 2))
    with started("--db", db, "import", "duels", "--jobs", 2) as process:
        until(lambda: written(db) >= moment, process)
        time.sleep(chance.uniform(0, 0.004))
        if process.returncode is None:
            stop(process)
        return ended(process, (0, 130, -signal.SIGKILL, -signal.SIGINT))


def test_kills_at_random_moments_of_an_import(db, request, whole):
    duels(DUELS)
    chance, left = random.Random(7), []
    for kill in range(5 if "://" in db else 50):
        ledger = request.getfixturevalue("cluster").emptied() if "://" in db else f"kill{kill}.db"
        # Only the parent is killed. Its workers must see that for themselves.
        interrupted(ledger, chance, subprocess.Popen.kill)
        left.append(intact(ledger, whole))
        run("--db", ledger, "import", "duels", "--jobs", 1)
        assert intact(ledger, whole) == DUELS
    assert any(0 < count < DUELS for count in left), "no kill fell in the middle"


def test_ctrl_c(db, request, whole):
    duels(100)
    chance = random.Random(3)
    for attempt in range(2):
        ledger = request.getfixturevalue("cluster").emptied() if "://" in db else f"stop{attempt}.db"
        said = interrupted(ledger, chance, lambda process: os.killpg(process.pid, signal.SIGINT))
        assert "stopped. Each match" in said
        assert intact(ledger, whole) < 100


INTERRUPTING = """
import sys

def trace(frame, event, argument):
    if frame.f_code.co_name == "__exit__" and frame.f_back.f_code.co_name == "insert_events":
        sys.settrace(None)
        raise KeyboardInterrupt

sys.settrace(trace)
"""


def test_ctrl_c_just_as_a_transaction_is_left():
    Path("sitecustomize.py").write_text(INTERRUPTING)
    path = os.pathsep.join((os.getcwd(), str(EXAMPLES.parent)))
    assert "stopped. Each match" in command("import", EXAMPLES / "ciel.match", status=130, env={"PYTHONPATH": path})
    assert not lengths("matchledger.db")


def test_a_killed_worker(whole):
    with started("import", duels(100), "--jobs", 2) as process:
        until(lambda: written("matchledger.db") > 1, process)
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(workers[0]), signal.SIGKILL)
        assert "a worker process was stopped" in ended(process, 2)
    assert 0 < intact("matchledger.db", whole) < 100


@pytest.mark.parametrize("words", ["import duels", "audit duels -j 2", "log duel000", "export --format jsonl"])
def test_a_closed_pipe(words, whole):
    run("import", duels(DUELS), "--jobs", 1)
    reader, writer = os.pipe()
    os.close(reader)
    assert command(*words.split(), status=141, stdout=writer) == ""
    os.close(writer)
    assert intact("matchledger.db", whole) == DUELS


@pytest.mark.parametrize("loss", ["connection", "server"])
def test_a_lost_connection(cluster, postgres, whole, loss):
    run("--db", postgres, "import", f"{duels(DUELS)}/duel000.yrpX")
    waiting = "FROM pg_stat_activity WHERE wait_event = 'advisory' AND datname = current_database()"
    with connect(postgres) as other:
        other.execute(f"BEGIN; {TAKE_TURN}")
        with started("--db", postgres, "import", "duels") as process:
            until(lambda: sql(postgres, f"SELECT pid {waiting}"), process)
            if loss == "server":
                cluster.stop()
                cluster.start()
            else:
                sql(postgres, f"SELECT pg_terminate_backend(pid) {waiting}")
            said = ended(process, 2)
    assert "the connection to the server was lost" in said
    assert PASSWORD not in said
    assert intact(postgres, whole) == 1
    run("--db", postgres, "import", "duels", "--jobs", 1)
    assert intact(postgres, whole) == DUELS
