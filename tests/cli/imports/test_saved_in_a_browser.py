"""What a person gets by saving a DuelingBook replay in a browser imports, or the error says what to do."""

import json
from base64 import b64encode
from pathlib import Path

import pytest

from tests.cli_runner import run, run_json
from tests.ledger.readers.duelingbook.builder import Duel

SITE = "https://www.duelingbook.com"
REFUSAL = '{"action":"Error","message":"Invalid Token"}'
PAGE = f"<!DOCTYPE html>\n<!-- saved from url=(0043){SITE}/replay?id=4200 -->\n<html><body></body></html>"


def replay(names=("Zoë", "mio88")):
    duel = Duel(names).game()
    duel.summon(0, "Battle Ox")
    duel.concede(1)
    return json.dumps(json.loads(duel.data()), ensure_ascii=False, separators=(",", ":"))


def exchange(text, url=f"{SITE}/view-replay?id=4200", **content):
    request = {"method": "POST", "url": url, "cookies": [{"name": "session", "value": "made-up-secret"}]}
    response = {"status": 200, "content": {"mimeType": "text/html", **({"text": text} if text else {}), **content}}
    return {"startedDateTime": "2026-03-14T10:00:00.000Z", "request": request, "response": response}


def har(*exchanges):
    entries = [exchange(PAGE, f"{SITE}/replay?id=4200"), *exchanges]
    return json.dumps({"log": {"version": "1.2", "creator": {"name": "WebInspector"}, "entries": entries}}, indent=2)


SAVED = {
    "view-replay": replay().encode(),
    "view-replay.html": replay().encode(),
    "pasted.txt": f"\r\n{replay()}\r\n".encode("utf-16"),
    "plain.har": har(exchange(replay())).encode(),
    "encoded.har": har(exchange(b64encode(replay().encode()).decode(), encoding="base64")).encode(),
    "reloaded.har": har(exchange(REFUSAL), exchange(None), exchange(replay()), exchange(replay())).encode(),
}


@pytest.mark.parametrize("name", SAVED)
def test_it_imports_once_and_only_the_replay_is_stored(name):
    Path(name).write_bytes(SAVED[name])
    Path("site.json").write_text(replay(), encoding="utf-8")
    run("import", name)
    run("import", "site.json")
    (result,) = run_json("audit")
    assert result["players"] == ["Zoë", "mio88"]
    assert run("log", result["match"]).stdout == run("log", "site.json").stdout
    assert "made-up-secret" not in run("export", "--format", "jsonl").stdout


def test_a_har_file_gives_each_replay_and_names_a_damaged_one():
    exchanges = (exchange(replay()), exchange(replay()[:-50]), exchange(replay(("ada", "ben"))))
    Path("day.har").write_text(har(*exchanges), encoding="utf-8")
    assert "replay 2: the replay is damaged or cut short" in run("import", "day.har", status=2).output
    assert sorted(each["players"][0] for each in run_json("audit")) == ["Zoë", "ada"]


MISTAKES = {
    "the page": (PAGE, "it is a web page", "developer tools"),
    "a refusal": (REFUSAL, "'Invalid Token'", "reload"),
    "a refusal in a har": (har(exchange(REFUSAL)), "'Invalid Token'", "reload"),
    "opened too late": (har(), "lacks a request for view-replay", "reload"),
    "no content": (har(exchange(None)), "lacks the response", "reload"),
    "bad base64": (har(exchange("é", encoding="base64")), "lacks the response", "reload"),
    "half a har": (har(exchange(replay()))[:-99], "cut short", "Save it again"),
    "rich text": ("{\\rtf1\\ansi " + replay().replace("{", "\\{"), "rich text", "plain text"),
    "cut off by Firefox": (replay()[:-2] + ',{"play":"Good"}' * 70_000, "cut short", "responseBodyLimit"),
}


@pytest.mark.parametrize(("text", "cause", "way_out"), MISTAKES.values(), ids=MISTAKES)
def test_a_mistake_is_named_with_what_to_do(text, cause, way_out):
    Path("saved").write_text(text, encoding="utf-8")
    said = run("import", "saved", status=2).output
    assert "saved: " in said
    assert cause in said
    assert way_out in said


def test_another_sites_har_file_in_a_folder_is_passed_over():
    Path("files").mkdir()
    Path("files/other.har").write_text(har(exchange("{}", f"{SITE}/data")).replace(SITE, "https://example.org"))
    Path("files/duel.json").write_text(replay(), encoding="utf-8")
    run("import", "files")
    assert len(run_json("audit")) == 1
