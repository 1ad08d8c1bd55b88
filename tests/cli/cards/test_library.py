import gzip
import sqlite3
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest

from ledger.cards import library as stored
from projections.desk.imports import library
from tests.cli_runner import run, run_json
from tests.ledger.cards.lists import INVENTED, monster, names_only, yaml_yugi, zx_list


class Lists(BaseHTTPRequestHandler):
    def do_GET(self):
        whole = INVENTED.read_bytes()
        bodies = {"/cards.json": whole, "/zipped": gzip.compress(whole), "/cut": whole, "/portal": b"<html>Sign in"}
        body = bodies.get(self.path, whole[:500])
        self.send_response(404 if self.path == "/gone" else 200)
        if self.path != "/cut-silently":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:500] if self.path == "/cut" else body)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), Lists) as own:
        threading.Thread(target=own.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{own.server_port}"
        own.shutdown()


def sources():
    return [(Path(each["source"]).name, each["cards"]) for each in run_json("cards", "list")]


def test_without_a_library_the_message_gives_the_command_that_makes_one():
    Path("a.match").write_text('rules ygo\nplayers A, B\nA has "Ox"\nturn A\nattack Ox B')
    assert "matchledger cards update" in run("cards", "list").stdout
    assert "matchledger cards update" in run("cards", "show", "Ox", status=2).stderr
    (problem,) = run("audit", "a.match", status=2).stderr.splitlines()
    assert "line 3" in problem and "matchledger cards update" in problem


def test_every_kind_of_list_is_added_and_adding_again_replaces(tmp_path):
    names_only(tmp_path / "edopro/cards.cdb", {1: "Old", 2: "Kept"})
    names_only(tmp_path / "edopro/expansions/new.cdb", {1: "New"})
    Path("own.cards").write_text('card imp "Paper Imp" atk=100 def=200\n  piercing')
    run("cards", "add", "edopro", zx_list(), "own.cards", yaml_yugi(monster(5, "Ox"), monster(6, "Yak")))
    run("cards", "add", yaml_yugi(monster(5, "Ox", atk=7)))
    assert sources() == [("edopro", 2), ("zx.csv", 6), ("own.cards", 1), ("list.json", 1)]
    assert [run_json("cards", "show", name)[0]["card"]["atk"] for name in ("ox", "paper imp")] == [7, 100]
    assert "only the name" in run("cards", "show", "New", status=2).stderr
    run("cards", "remove", "zx.csv")
    run("cards", "show", "T01-011", status=2)


def test_cards_named_for_one_run_come_before_the_library():
    run("cards", "add", yaml_yugi(monster(5, "Ox")))
    other = yaml_yugi(monster(5, "Ox", atk=7), path="other.json")
    assert run_json("cards", "show", "Ox", "--cards", other)[0]["card"]["atk"] == 7
    assert run_json("cards", "show", "Ox")[0]["card"]["atk"] == 1000


def test_update_downloads_the_list(server, monkeypatch):
    monkeypatch.setattr(library, "YAML_YUGI", f"{server}/cards.json")
    run("cards", "update")
    run("cards", "add", f"{server}/zipped")
    assert sources() == [("cards.json", 8), ("zipped", 8)]


@pytest.mark.parametrize(
    ("path", "cause"),
    [("gone", "404"), ("cut", "complete message"), ("cut-silently", "not a whole list"), ("portal", "list of cards")],
)
def test_a_failed_download_leaves_the_library_as_it_was(server, path, cause):
    run("cards", "add", zx_list())
    before = Path("home/cards.sqlite").read_bytes()
    assert cause in run("cards", "add", INVENTED, f"{server}/{path}", status=2).stderr
    assert Path("home/cards.sqlite").read_bytes() == before


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), sqlite3.OperationalError("database or disk is full")])
def test_a_failure_while_writing_leaves_the_library_as_it_was(monkeypatch, failure):
    def spellings(card):
        raise failure

    run("cards", "add", yaml_yugi(monster(5, "Ox")))
    with monkeypatch.context() as failing:
        failing.setattr(stored, "spellings", spellings)
        assert run("cards", "add", yaml_yugi(monster(6, "Yak")), status=None).exit_code
    assert run_json("cards", "show", "Ox")[0]["card"]["code"] == 5


def test_a_damaged_library_is_named_with_the_way_out():
    run("cards", "add", INVENTED)
    Path("home/cards.sqlite").write_bytes(b"rubbish" * 999)
    assert "Delete that file" in run("cards", "show", "Barrow Mole", status=2).stderr


def test_show_says_how_each_sentence_was_read():
    run("cards", "add", INVENTED)
    shown = [run_json("cards", "show", name)[0]["sentences"] for name in ("Mossback Tortoise", "Riddling Sphinx")]
    assert [[each["status"] for each in sentences] for sentences in shown] == [["read"], ["unread"]]


def test_a_bad_row_of_a_zx_list_is_named_and_the_others_are_added():
    Path("zx.csv").write_text("name,power\nWall,6000\nKnight,much\nScout,3000\n")
    assert "left out line 3: its Power, 'much', is not a number" in run("cards", "add", "zx.csv").stderr
    assert run_json("cards", "show", "Scout")[0]["card"]["power"] == 3000
