"""A judge's day, each step in a process of its own."""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx

from tests.cli_runner import EXAMPLES
from tests.ledger.readers.edopro.example import example
from tests.windows.processes import command, environment, said


def test_from_import_to_backup():
    folder = Path(shutil.copytree(EXAMPLES, "予選 Runde ü"))
    command("import", folder / "ciel.match", folder / "giant-rat.match", "--tournament", "Spring Cup")
    assert "giant-rat" in said("audit", status=1)
    assert "destroyed" in said("why", "ciel", "ciel2")
    command("dispute", "open", "ciel", 23, "バトルで破壊された", "--player", "Aoi")
    assert "バトルで破壊された" in said("log", "ciel")
    assert "ciel" in said("search", "Ciel")

    for suffix in ("jsonl", "csv", "txt", "html"):
        command("export", "ciel", "-o", f"ciel.{suffix}")
        assert "Aoi" in Path(f"ciel.{suffix}").read_text("utf-8")
    Path("ciel.receipt").write_bytes(command("receipt", "ciel", "--judge", "佐藤").stdout)
    assert "Signed by '佐藤'" in said("verify", "ciel.jsonl", "--receipt", "ciel.receipt")

    command("backup", "copy.db")
    command("backup", "copy.db", "--overwrite")
    assert "OK ciel" in said("--db", "copy.db", "verify", "--receipt", "ciel.receipt")
    assert not list(Path().glob(".*"))


def test_the_desk_imports_and_serves_a_match():
    token = said("invite", "Sato", "--role", "head-judge").split("/")[-1].strip()
    serve = [sys.executable, "-m", "cli", "serve", "--port", "0", "--no-browser"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(serve, env=environment() | {"PYTHONUNBUFFERED": "1"}, **pipes) as server:
        try:
            first = server.stdout.readline().decode()
            address = re.search(r"http://127\.0\.0\.1:\d+", first)
            assert address, first
            signed_in = {"Authorization": f"Bearer {token}"}
            with httpx.Client(base_url=address[0], headers=signed_in, timeout=120, trust_env=False) as judge:
                files = {"files": ("ciel.match", (EXAMPLES / "ciel.match").read_bytes())}
                task = judge.post("/api/imports", files=files).json()
                while not task["over"]:
                    time.sleep(0.1)
                    task = judge.get(f"/api/imports/{task['id']}").json()
                page = judge.get("/matches/ciel")
        finally:
            server.kill()
    assert (task["problem"], task["done"], page.status_code) == ("", 1, 200)
    assert "<html" in page.text and "Aoi" in page.text


def test_with_two_workers():
    # Enough for `verify` too to start its workers.
    duel, count = example(), 240
    Path("duels").mkdir()
    for number in range(count):
        Path(f"duels/duel{number}.yrpX").write_bytes(duel.file(time=1_750_000_000 + number))
    command("import", "duels", "--jobs", 2)
    audits = said("audit", "--json", "--jobs", 2).splitlines()
    assert len({json.loads(line)["match"] for line in audits}) == count
    assert f"{count} matches" in said("verify", "--jobs", 2)
    command("reindex", "--jobs", 2)
    assert len(said("matches", "--json").splitlines()) == count
    assert said("export", "--format", "csv", "--jobs", 2) == said("export", "--format", "csv", "--jobs", 1)
