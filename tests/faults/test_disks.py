"""Full disks, read-only media, and files that are damaged or no ledger."""

import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from ledger.errors import StoreError
from ledger.store import Ledger
from tests.cli_runner import EXAMPLES, run
from tests.faults.processes import command, duels, intact, outcome
from tests.ledger.store.matches import add
from tests.stores import sql

DB = "matchledger.db"
# Root writes whatever a file's mode says, unless it gives that power up.
BOUND_BY_MODES = ("setpriv", "--bounding-set=-dac_override,-dac_read_search") if os.getuid() == 0 else ()


def files(folder="."):
    return {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}


@pytest.mark.parametrize("room", [0, 5_000, 40_000, 300_000])
def test_a_disk_that_fills_during_an_import(room, whole):
    assert "the disk is full" in command("import", duels(12), status=2, limit=("RLIMIT_FSIZE", room))
    assert intact(DB, whole) < 12
    run("import", "duels", "--jobs", 1)
    assert intact(DB, whole) == 12


def test_the_same_when_sqlite_itself_finds_no_room():
    with Ledger(DB, write=True) as ledger:
        add(ledger, "first")
        ledger._column("PRAGMA max_page_count = 10")
        with pytest.raises(StoreError, match=r"the disk is full\. What was stored before is intact"):
            add(ledger, "second", notes=1000)
        assert ledger.ids() == ["first"]


def test_a_disk_too_full_for_a_backup_or_the_output(whole):
    run("import", duels(6), "--jobs", 1)
    Path("copy.db").write_text("the last one")
    before = files()
    assert "disk is full" in command("backup", "copy.db", "--overwrite", status=2, limit=("RLIMIT_FSIZE", 50_000))
    with open("/dev/full", "w") as full:
        assert "No space left" in command("audit", status=2, stdout=full)
    assert files() == before


@pytest.mark.parametrize("state", ["closed", "backup", "copied in use"])
def test_read_only_media(state):
    Path("stick").mkdir()
    with Ledger(DB, write=True):
        run("import", EXAMPLES / "duel.yrpX")
        for path in Path().glob(f"{DB}*") if state == "copied in use" else ():
            shutil.copy(path, "stick")
    if state == "closed":
        shutil.copy(DB, "stick")
    if state == "backup":
        run("backup", f"stick/{DB}")
    before = files("stick")
    for path in (*Path("stick").iterdir(), Path("stick")):
        path.chmod(0o555)
    try:
        for words in ("audit", "verify", "matches", "backup copy.db --overwrite"):
            said = command("--db", f"stick/{DB}", *words.split(), before=BOUND_BY_MODES)
            assert "duel" in said or "Copied 1 match" in said
        words = ("--db", f"stick/{DB}", "note", "duel", "hello", "--judge", "Sato")
        assert "read-only here" in command(*words, status=2, before=BOUND_BY_MODES)
        assert files("stick") == before
    finally:
        Path("stick").chmod(0o755)


def test_a_reader_that_can_take_no_lock_stops_when_the_ledger_changes(monkeypatch):
    run("import", EXAMPLES / "ciel.match")
    with monkeypatch.context() as read_only:
        read_only.setattr(os, "access", lambda *_: False)
        reader = Ledger(DB)
    with reader:
        assert reader.ids() == ["ciel"]
        run("import", EXAMPLES / "duel.yrpX")
        for step in (reader.ids, lambda: reader.backup("copy.db")):
            with pytest.raises(StoreError, match="changed while it was being read"):
                step()
    assert not Path("copy.db").exists()


def test_what_is_no_ledger_of_this_release_is_left_untouched():
    Path("byte").write_text("\n")
    Path("text").write_text("Round 1\n" * 2000)
    sql("cards", "CREATE TABLE texts (id, name)")
    run("--db", "newer", "import", EXAMPLES / "ciel.match")
    sql("newer", "PRAGMA journal_mode = DELETE", "PRAGMA user_version = 2")
    os.mkfifo("pipe")
    before = files()
    causes = {"cards": "not a matchledger ledger", "newer": "from a newer matchledger", ".": "is a folder"}
    for name in ("byte", "text", "pipe", *causes):
        for words in (("import", EXAMPLES / "duel.yrpX"), ("audit",), ("verify",), ("matches",), ("backup", "copy")):
            assert causes.get(name, "is not a ledger") in run("--db", name, *words, status=2).output
    assert files() == before


def test_a_file_that_is_cut_short():
    run("import", duels(3))
    os.truncate(DB, os.path.getsize(DB) // 2)
    for words in ("audit", "verify", "import duels", "backup copy"):
        assert "file is damaged. Go back to a backup" in command(*words.split(), status=2)


@pytest.mark.parametrize(
    "damage",
    [
        "ALTER TABLE stored_events RENAME TO other",
        "ALTER TABLE stored_events RENAME COLUMN state TO other",
        "INSERT INTO stored_events VALUES (CAST(x'ff' AS TEXT), 1, 'topic', x'00')",
    ],
)
def test_a_table_that_is_no_longer_as_it_was_made(damage):
    run("import", EXAMPLES / "ciel.match")
    sql(DB, damage)
    with Ledger(DB) as ledger, pytest.raises(StoreError, match="file is damaged"):
        ledger.heads()


def test_a_ledger_that_this_user_may_not_read():
    Path("private").mkdir()
    run("--db", f"private/{DB}", "import", EXAMPLES / "ciel.match")
    for closed in (Path("private", DB), Path("private")):
        closed.chmod(0)
        assert "cannot be opened" in command("--db", f"private/{DB}", "matches", status=2, before=BOUND_BY_MODES)
        closed.chmod(0o700)


def test_damage_to_any_page_is_found_or_does_no_harm():
    run("import", EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match", EXAMPLES / "duel.yrpX")
    sound, chance, found = Path(DB).read_bytes(), random.Random(2), 0
    export = run("export", "--format", "jsonl").stdout
    for attempt in range(80):
        data, name = bytearray(sound), f"damaged{attempt}.db"
        # Most of a page's structure is at its beginning.
        at = chance.randrange(0, len(data), 4096) + chance.randrange(chance.choice((12, 120, 4096)))
        size = min(chance.choice((1, 1, 8, 4096)), len(data) - at)
        data[at : at + size] = chance.choice((bytes(size), chance.randbytes(size)))
        Path(name).write_bytes(data)
        if outcome("--db", name, "verify").exit_code == 0:
            assert run("--db", name, "export", "--format", "jsonl").stdout == export
        else:
            found += 1
        for words in ("audit", "note duel hello --judge Sato", "backup copy --overwrite"):
            assert outcome("--db", name, *words.split()).exit_code in (0, 1, 2)
    assert found > 40


@pytest.mark.parametrize("lacking", ["size=1m", "size=1m,nr_inodes=3"])
def test_a_closed_ledger_on_a_full_disk_can_be_read_and_backed_up(lacking):
    run("import", EXAMPLES / "duel.yrpX")
    Path("full").mkdir()
    fill = f'mount -t tmpfs -o {lacking} tmpfs full && cp {DB} full && ! cat /dev/zero >full/rest 2>&- && exec "$@"'
    on_a_full_disk = ("unshare", "--map-root-user", "--mount", "sh", "-c", fill, "sh")
    if subprocess.run([*on_a_full_disk, "true"], capture_output=True).returncode:
        pytest.skip("this user may not mount a small disk")
    for words in ("audit", "verify", "matches", "export", "backup copy.db"):
        said = command("--db", f"full/{DB}", *words.split(), before=on_a_full_disk)
        assert "duel" in said or "Copied 1 match" in said
    assert run("--db", "copy.db", "export").stdout == run("export").stdout
    words = ("--db", f"full/{DB}", "note", "duel", "hello", "--judge", "Sato")
    assert "error" in command(*words, status=2, before=on_a_full_disk)


def test_a_full_disk_is_no_reason_to_delete_the_list_of_people():
    run("invite", "Sato", "--role", "head-judge")
    with Ledger(DB, write=True) as ledger:
        # While the ledger is in use, it needs no room to open.
        add(ledger, "first")
        said = command("invite", "Mori", "--role", "head-judge", status=2, limit=("RLIMIT_FSIZE", 100))
    assert "people" in said and "disk is full" in said and "delete" not in said
