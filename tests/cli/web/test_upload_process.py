"""An upload is imported in a process of its own. These tests hold it at its second file by locking the ledger."""

import os
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager

import pytest

from ledger import Ledger
from ledger.system import worker
from projections import import_files
from projections.index.index_file import Index
from tests.cli.web.serving import Served
from tests.cli.web.test_heavy_requests import asking
from tests.cli.web.test_uploads import finished, sent
from tests.cli_runner import EXAMPLES, run, run_json
from tests.faults.processes import PATIENCE, ended, lengths, started
from tests.stores import connect

FILES = sent(first_txt=b"no match") + sent(EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match")


@contextmanager
def locked(db):
    with connect(db) as database:
        statements = (
            ("BEGIN", "LOCK matchledger.stored_events IN EXCLUSIVE MODE") if "://" in db else ("BEGIN IMMEDIATE",)
        )
        for statement in statements:
            database.execute(statement)
        yield
        database.execute("ROLLBACK")


def asked_until(judge, task, condition):
    deadline = time.monotonic() + PATIENCE
    while not condition(task):
        assert time.monotonic() < deadline and not task["over"], task
        time.sleep(0.02)
        task = judge.get(f"/api/imports/{task['id']}").json()
    return task


def held(judge):
    return asked_until(judge, judge.post("/api/imports", files=FILES).json(), lambda task: task["done"])


def importers(parent):
    found = subprocess.run(["pgrep", "-P", str(parent), "-f", worker.__name__], capture_output=True, check=False)
    return [int(each) for each in found.stdout.split()]


@contextmanager
def desk(db):
    with started("--db", db, "serve", "--port", 0, "--no-browser", env={"PYTHONUNBUFFERED": "1"}) as server:
        address = server.stdout.readline().split()[-1]
        with ExitStack() as stack:
            yield server, Served(db, address, stack).program("Sato", "judge")


def test_its_progress_shows_while_the_desk_goes_on(served_on_each):
    sato = served_on_each.browser("Sato", "judge")
    with locked(served_on_each.db):
        task = held(served_on_each.program("Mori", "judge"))
        page = sato.get(f"/uploads/{task['id']}")
        assert "Importing" in page.text and "1 of 3" in page.text and sato.get("/matches").status_code == 200
        assert len(importers(os.getpid())) == 1
    assert "Stored 2 matches" in finished(sato, page)
    assert importers(os.getpid()) == []


def test_a_killed_import_says_so_and_can_be_sent_again(served_on_each):
    sato = served_on_each.program("Sato", "judge")
    with locked(served_on_each.db):
        task = held(sato)
        (importer,) = importers(os.getpid())
        os.kill(importer, signal.SIGKILL)
        assert "What is stored is intact" in asked_until(sato, task, lambda task: task["over"])["problem"]
    assert lengths(served_on_each.db) == {}
    task = asked_until(sato, sato.post("/api/imports", files=FILES).json(), lambda task: task["over"])
    assert task["intake"]["matches"] == ["ciel", "giant-rat"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_a_desk_that_is_stopped_ends_its_import_quietly(stop, send):
    with desk("ledger.db") as (server, sato):
        sato.get("/api/matches")
        with locked("ledger.db"):
            held(sato)
            send(server.pid, stop)
            ended(server, 0)
    assert lengths("ledger.db") == {}


def test_the_import_of_a_killed_desk_ends_after_the_match_in_hand():
    with desk("ledger.db") as (server, sato):
        sato.get("/api/matches")
        with locked("ledger.db"):
            held(sato)
            server.kill()
            server.wait()
        ended(server, -signal.SIGKILL)
    assert list(lengths("ledger.db")) == ["ciel"]
    run("--db", "ledger.db", "verify")


def test_where_no_process_can_start_the_server_imports_it(served, monkeypatch):
    def refuse(*_, **__):
        raise BlockingIOError

    monkeypatch.setattr(worker.subprocess, "Popen", refuse)
    sato = served.browser("Sato", "judge")
    assert "Stored 2 matches" in finished(sato, sato.fill("/import", files=FILES))


def test_a_large_upload_does_not_wait_behind_busy_handlers(served):
    served.run("import", EXAMPLES / "ciel.match")
    token, sato, note = served.token("Mori", "judge"), served.browser("Sato", "judge"), b'{"text":"a"}'
    head = ("Content-Type: application/json", f"Content-Length: {len(note)}")
    form = sato.hidden("/import")
    with ExitStack() as stack:
        with locked(served.db):
            lines = [
                stack.enter_context(asking(served, "POST /api/matches/ciel/notes", token, *head)) for _ in range(9)
            ]
            for line in lines:
                line.sendall(note)
            files = sent(large_txt=b"no match " * 500_000)
            answer = sato.post("/import", data=form, files=files, follow_redirects=False, timeout=30)
            assert answer.headers["location"].startswith("/uploads/")
        assert {line.recv(11) for line in lines} == {b"HTTP/1.1 20"}


def test_a_search_does_not_wait_for_what_was_stored_after_it_began(monkeypatch):
    run("--db", "l.db", "import", EXAMPLES / "ciel.match")
    run("--db", "l.db", "matches")
    connecting = Index._connect

    def once_more_is_stored(index):
        with Ledger("l.db", write=True) as ledger:
            import_files(ledger, EXAMPLES / "giant-rat.match")
        connecting(index)

    monkeypatch.setattr(Index, "_connect", once_more_is_stored)
    monkeypatch.setenv("MATCHLEDGER_WAIT", "1")
    with locked("l.db.index"):
        assert [each["match"] for each in run_json("--db", "l.db", "matches")] == ["ciel"]
    assert len(run_json("--db", "l.db", "matches")) == 2
