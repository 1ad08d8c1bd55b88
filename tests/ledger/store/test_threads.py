"""One Ledger, shared by many threads."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from ledger.errors import Conflict, StoreError
from ledger.store import Ledger
from ledger.store.postgres import TAKE_TURN
from tests.ledger.store.matches import add, note
from tests.stores import PASSWORD, connect, sql

CLIENTS = 50


def test_fifty_clients_lose_nothing(db):
    def client(number):
        add(ledger, f"own{number}")
        while True:
            with suppress(Conflict):
                return ledger.append(ledger.read("shared"), [note(str(number))])

    with Ledger(db, write=True) as ledger, ThreadPoolExecutor(CLIENTS) as threads:
        add(ledger, "shared", notes=0)
        list(threads.map(client, range(CLIENTS)))
        assert sorted(int(entry.event.text) for entry in ledger.read("shared").entries[1:]) == list(range(CLIENTS))
        assert [ledger.first_break(match)[1] for match in ledger.ids()] == [None] * (CLIENTS + 1)


def test_an_import_that_never_pauses_lets_others_write_and_read(db):
    def importing():
        with ledger.in_bulk():
            for number in range(5000):
                add(ledger, f"import{number}", notes=50)
                begun.set()
                if over.is_set():
                    return "stopped"

    begun, over = threading.Event(), threading.Event()
    with Ledger(db, write=True) as ledger, ThreadPoolExecutor(1) as threads:
        imported = threads.submit(importing)
        begun.wait(60)
        for number in range(20):
            add(ledger, f"act{number}")
            assert ledger.length(f"act{number}") == 3
        over.set()
        assert imported.result() == "stopped"


def test_writers_that_wait_for_another_program_keep_no_reader_waiting(db):
    with Ledger(db, write=True) as ledger, ThreadPoolExecutor(CLIENTS) as threads:
        add(ledger, "first")
        with connect(db) as other:
            other.execute(f"BEGIN; {TAKE_TURN}" if "://" in db else "BEGIN EXCLUSIVE")
            writers = [threads.submit(add, ledger, f"later{number}") for number in range(CLIENTS)]
            assert all(ledger.ids() == ["first"] for _ in range(100))
            assert not any(writer.done() for writer in writers)
        assert [writer.result() for writer in writers] == [None] * CLIENTS


def test_only_the_thread_in_bulk_skips_the_wait_for_the_disk():
    def waits(name):
        add(ledger, name)
        # One thread at a time asks, so the pool has one connection.
        return ledger._column("PRAGMA synchronous") == [2]

    with Ledger("ledger.db", write=True) as ledger, ThreadPoolExecutor(1) as other:
        with ledger.in_bulk():
            assert [waits("a"), other.submit(waits, "b").result(), waits("c")] == [False, True, False]
        assert waits("d")


def test_an_open_ledger_sees_a_restart_and_says_why_it_cannot_connect(cluster, postgres):
    with Ledger(postgres, write=True) as ledger, ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda number: add(ledger, f"match{number}"), range(16)))
        before = ledger.generation
        assert ledger.generation == before
        cluster.stop()
        try:
            with pytest.raises(StoreError, match=r"cannot connect .*Connection refused"):
                ledger.ids()
        finally:
            cluster.start()
        assert ledger.generation != before
        assert list(threads.map(ledger.length, ledger.ids())) == [3] * 16


def test_a_password_that_was_changed_meanwhile_is_no_time_out(postgres):
    Ledger(postgres, write=True).close()
    sql(postgres, f"CREATE ROLE mio LOGIN SUPERUSER PASSWORD '{PASSWORD}'")
    with Ledger(postgres.replace("judge:", "mio:")) as ledger:
        drop = "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE usename = 'mio'"
        sql(postgres, "ALTER ROLE mio PASSWORD 'another'", drop)
        with pytest.raises(StoreError, match="password authentication failed") as refusal:
            ledger.ids()
        assert PASSWORD not in str(refusal.value)


def test_tls_settings_are_kept(postgres):
    with pytest.raises(StoreError, match="SSL was required"):
        Ledger(f"{postgres}?sslmode=require", write=True)
