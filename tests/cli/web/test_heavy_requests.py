"""Requests that are too big, are cut off or must wait. The desk refuses them, goes on, and leaves nothing behind."""

import os
import signal
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from urllib.parse import urlsplit

import pytest

from tests.cli.web.serving import command_serving, text_of
from tests.cli_runner import EXAMPLES, run

FORM = {"Content-Type": "application/x-www-form-urlencoded"}
DEEP = 100_000


@contextmanager
def asking(served, request, token, *headers):
    """A connection on which the head of a request has been sent."""
    place = urlsplit(served.address)
    lines = (f"{request} HTTP/1.1", f"Host: {place.netloc}", f"Authorization: Bearer {token}", *headers, "", "")
    with socket.socket() as line:
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        line.settimeout(30)
        line.connect((place.hostname, place.port))
        line.sendall("\r\n".join(lines).encode())
        yield line


def last_words(served):
    served.process.send_signal(signal.SIGINT)
    return served.process.stdout.read()


@pytest.mark.parametrize(("fields", "why"), [(700_000, "at most 1 MB"), (6_000, "at most 5,000 fields")])
def test_a_form_of_too_many_fields_is_refused(served, fields, why):
    body = "&".join(f"f{number}=1" for number in range(fields)).encode()
    for client in (served.nobody(), served.browser("Aoi", "player")):
        for content in (body, iter([body])):
            answer = client.post("/check", content=content, headers=FORM)
            assert answer.status_code == 413 and why in answer.text


def test_a_form_of_too_many_files_is_refused(served):
    answer = served.nobody().post("/check", files=[("files", ("a", b"a"))] * 5_001)
    assert answer.status_code == 413 and "at most 5,000" in answer.text


def test_a_check_takes_only_a_few_files_and_a_short_receipt(served):
    anybody = served.nobody()
    assert "at most 50 files" in anybody.post("/check", files=[("files", ("a", b"a"))] * 51).text
    answer = anybody.post("/check", files={"receipt": (None, "line\n" * 1_000_000)})
    assert "too long for a receipt" in answer.text and len(answer.text) < 10_000
    assert "length <= 20000" in anybody.post("/api/checks", json={"receipt": "line\n" * 100_000}).text


@pytest.mark.parametrize("path", ["/api/checks", "/api/floor/verdict", "/api/floor/calls", "/api/matches/ciel/notes"])
def test_deeply_nested_json_is_refused(served, path):
    sato = served.program("Sato", "judge")
    for body in ('{"a":' * DEEP + "1" + "}" * DEEP, "[" * DEEP):
        assert sato.post(path, content=body, headers={"Content-Type": "application/json"}).status_code == 400


@pytest.mark.parametrize("start", ['{"a":', '{"format":"matchledger-receipt/1","a":', 'matchledger-signature/1 {"a":'])
def test_a_deeply_nested_receipt_or_copy_is_refused(served, start):
    text, anybody = start + "[" * 15_000, served.nobody()
    assert anybody.post("/api/checks", json={"receipt": text}).status_code == 400
    assert anybody.post("/check", data={"receipt": text}).status_code == 400
    for name in ("a.receipt", "a.jsonl", "a.html"):
        answer = anybody.post("/check", files={"files": (name, text.encode())})
        assert answer.status_code == 400 or "It does not hold" in answer.text


def test_pages_give_up_on_a_locked_index_and_others_are_served(served):
    served.run("import", EXAMPLES / "ciel.match")
    sato = served.program("Sato", "judge")
    sato.get("/matches").raise_for_status()
    with ThreadPoolExecutor(8) as pool, closing(sqlite3.connect(f"{served.db}.index")) as other:
        other.execute("BEGIN EXCLUSIVE")
        waiting = [pool.submit(sato.get, "/matches", timeout=30) for _ in range(8)]
        assert sato.get("/api/matches/ciel/log", timeout=30).status_code == 200
        for answer in (each.result() for each in waiting):
            assert answer.status_code == 503 and "the search index is locked" in text_of(answer)
    assert "Aoi" in sato.get("/matches").text


def test_pages_are_served_while_forms_wait_for_a_locked_ledger(served):
    served.run("import", EXAMPLES / "ciel.match")
    token, sato = served.token("Mori", "judge"), served.program("Sato", "judge")
    head = (f"Content-Type: {FORM['Content-Type']}", "Content-Length: 6")
    with ExitStack() as stack, closing(sqlite3.connect(served.db)) as other:
        other.execute("BEGIN EXCLUSIVE")
        lines = [stack.enter_context(asking(served, "POST /matches/ciel/note", token, *head)) for _ in range(8)]
        for line in lines:
            line.sendall(b"text=a")
        for _ in range(5):
            assert sato.get("/matches/ciel", timeout=30).status_code == 200
        other.rollback()
        assert {line.recv(12) for line in lines} == {b"HTTP/1.1 303"}


def test_a_command_gives_up_on_a_locked_index(monkeypatch):
    run("--db", "l.db", "import", EXAMPLES / "ciel.match")
    run("--db", "l.db", "matches")
    monkeypatch.setenv("MATCHLEDGER_WAIT", "1")
    with closing(sqlite3.connect("l.db.index")) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "l.db.index: the search index is locked" in run("--db", "l.db", "matches", status=2).stderr


def test_uploads_and_downloads_that_are_cut_off_leave_no_traceback_and_no_file(tmp_path):
    (temporary := tmp_path / "temporary").mkdir()
    run("--db", "l.db", "import", EXAMPLES / "ciel.match")
    # Too big for the connection's buffers, so the download is still going on when it is cut off.
    with closing(sqlite3.connect("l.db")) as ledger, ledger:
        ledger.execute("CREATE TABLE padding AS SELECT zeroblob(20000000)")
    with command_serving("l.db", "--no-browser", env=os.environ | {"TMPDIR": str(temporary)}) as served:
        token = served.token("Mori", "head-judge")
        part = b'--b\r\nContent-Disposition: form-data; name="files"; filename="a.match"\r\n\r\n' + b"a" * 2_000_000
        for path in ("/import", "/api/imports", "/check"):
            head = ("Content-Type: multipart/form-data; boundary=b", "Content-Length: 5000000")
            with asking(served, f"POST {path}", token, *head) as line:
                line.sendall(part)
        with asking(served, "GET /downloads/backup", token) as line:
            assert line.recv(100).startswith(b"HTTP/1.1 200")
            assert list(temporary.iterdir()) == []
        assert served.program("Sato", "judge").get("/api/matches").status_code == 200
        assert last_words(served).strip() == ""
    assert list(temporary.iterdir()) == []
