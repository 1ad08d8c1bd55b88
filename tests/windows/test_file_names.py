import os
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

import pytest

from ledger import Ledger
from ledger.readers.card_lists.card_files import catalogue
from ledger.readers.files import File
from ledger.system.databases import sqlite_uri
from tests.cli_runner import EXAMPLES, run
from tests.ledger.cards.lists import database
from tests.windows.processes import ON_WINDOWS

DUEL = (EXAMPLES / "duel.yrpX").read_bytes()


def ids(db="matchledger.db"):
    with Ledger(db) as ledger:
        return ledger.ids()


def packed(name):
    """With the name's bytes as they are, and no flag for UTF-8."""
    entry = zipfile.ZipInfo("?" * len(name))
    with zipfile.ZipFile("round.zip", "w") as archive:
        archive.writestr(entry, DUEL)
    Path("round.zip").write_bytes(Path("round.zip").read_bytes().replace(b"?" * len(name), name))
    return "round.zip"


@pytest.mark.parametrize(
    ("folder", "match", "encoding"),
    [
        ("", "準決勝", "cp932"),
        # The second byte of each of these is a backslash.
        ("予選\\", "表ソ", "cp932"),
        ("", "太郎vs花子", "cp932"),
        ("", "1卓", "cp932"),
        ("", "王伟对李娜", "gbk"),
        ("", "김민준", "cp949"),
        ("予選/", "準決勝", "utf-8"),
        ("cup\\round 1\\", "table4", "ascii"),
        ("", "Jürgen", "cp437"),
        ("", "Éléments", "cp437"),
    ],
)
def test_names_in_a_zip_archive(folder, match, encoding):
    run("import", packed(f"{folder}{match}.yrpX".encode(encoding)))
    assert ids() == [match]
    run("log", f"round.zip/{folder}{match}.yrpX".replace("\\", "/"))


@pytest.mark.parametrize("in_zip", [False, True])
def test_a_decomposed_name_gives_an_id_that_can_be_typed(in_zip):
    name = normalize("NFD", "デュエル é.yrpX")
    if not in_zip:
        Path(name).write_bytes(DUEL)
    run("import", packed(name.encode()) if in_zip else name)
    assert ids() == ["デュエル é"]


def test_a_decomposed_card_file_is_found_beside_its_log():
    name = normalize("NFD", "デッキ.cards")
    Path(name).write_bytes(DUEL)
    for log in (File(Path("a.match")), File(Path(packed(name.encode())), "a.match")):
        assert log.beside("デッキ.cards").read() == DUEL


def test_sqlite_is_given_no_host(tmp_path):
    assert sqlite_uri(PureWindowsPath(r"\\desk\cup\a #1.db"), "mode=ro") == "file:////desk/cup/a%20%231.db?mode=ro"
    assert sqlite_uri(PureWindowsPath(r"C:\cup\a.db"), "mode=ro") == "file:///C:/cup/a.db?mode=ro"
    with closing(sqlite3.connect(sqlite_uri(Path("大会 #1 100%.db"), "mode=rwc"), uri=True)) as made:
        made.execute("CREATE TABLE kept (a)")
    assert os.listdir(tmp_path) == ["大会 #1 100%.db"]


def long_ways_to(folder):
    if not ON_WINDOWS:
        return [f"/{folder}"]
    # .ci/windows shares drive C: under this name.
    share = [str(folder).replace("C:", r"\\wine\c")] if "WINEPREFIX" in os.environ else []
    return [rf"\\?\{folder}", *share]


def test_a_ledger_and_cards_on_a_share(tmp_path):
    database(tmp_path / "cards.cdb", (7, "Lantern Keeper", "", 0, 0x11, 0, 0, 4, 1, 1))
    for number, folder in enumerate(long_ways_to(tmp_path)):
        db = Path(folder, f"cup{number}.db")
        run("--db", db, "import", shutil.copy(EXAMPLES / "ciel.match", folder))
        assert "ciel" in run("--db", db, "matches").output
        run("--db", db, "backup", Path(folder, f"copy{number}.db"))
        assert ids(f"copy{number}.db") == ["ciel"]
        assert catalogue([Path(folder)]).name(7) == "Lantern Keeper"
