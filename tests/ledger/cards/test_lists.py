import gzip
import json
from pathlib import Path

import pytest

from ledger.errors import BadInput
from ledger.events import Printing
from ledger.readers.card_lists.card_files import catalogue
from ledger.readers.card_lists.folders import find_card_databases
from tests.ledger.cards.lists import INVENTED, ZX_LIST, database, monster, names_only, yaml_yugi, zx_list
from tests.shared import SHARED, needs_shared


def cards_of(path):
    return list(catalogue([Path(path)]).shelves[-1].cards())


def test_a_database_gives_kinds_figures_and_both_texts_of_a_pendulum_monster():
    text = "[ Pendulum Effect ]\r\nAbove.\r\n-----\r\n[ Monster Effect ]\r\nBelow."
    rows = (
        (1, "Swing", text, 0, 0x1000021, -2, 500, 0x06060008, 0x200, 0x20),
        (2, "Net", "", 0, 0x4000021, 1500, 170, 3, 0x1000000, 0x10),
        (3, "Sword", "Sharp.", 0, 0x40002, 0, 0, 0, 0, 0),
    )
    swing, net, sword = cards_of(database("a.cdb", *rows))
    assert (swing.kind, swing.tribes, swing.attribute) == ("pendulum", ("Winged Beast",), "DARK")
    assert (swing.atk, swing.level, swing.scale, swing.pendulum_text, swing.text) == (None, 8, 6, "Above.", "Below.")
    assert (net.link, net.level, net.defense) == (3, None, None)
    assert sword == Printing("Sword", code=3, kind="equip", types=("Equip",), text="Sharp.")


def test_later_databases_override_and_nothing_is_written(tmp_path):
    folder = tmp_path / "odd ?#% name"
    names_only(folder / "cards.cdb", {1: "Old", 2: "Kept", 3: None})
    names_only(folder / "a" / "update.CDB", {1: "New", 2: ""})
    (folder / "empty.cdb").touch()
    before = sorted(tmp_path.rglob("*"))
    cards = catalogue([folder])
    assert [cards.name(code) for code in (1, 2, 3, 4)] == ["New", "Kept", "", ""]
    assert sorted(tmp_path.rglob("*")) == before


def test_an_alternate_artwork_takes_its_originals_name(tmp_path):
    cards = catalogue([names_only(tmp_path / "cards.cdb", {100: "Original"})])
    assert (cards.name(101, alias=100), cards.name(500, alias=100), cards.name(101)) == ("Original", "", "")


def test_a_file_that_is_no_list_is_refused_with_its_cause(tmp_path):
    Path("text.cdb").write_text("names")
    Path("cut.cdb").write_bytes(names_only(tmp_path / "whole.cdb", {1: "A"}).read_bytes()[:200])
    names_only(tmp_path / "other.cdb", {}, "things")
    Path("cut.json").write_bytes(INVENTED.read_bytes()[:300])
    Path("cut.gz").write_bytes(gzip.compress(INVENTED.read_bytes())[:300])
    Path("notes.txt").write_text("Bring sleeves")
    yaml_yugi(monster(1, "A"), {"name": 7}, {"name": 8})
    zx_list(text="name,power\nWall,6000\n\nKnight,much\nScout,little\n")
    causes = {"missing.cdb": "no such", "text.cdb": "cannot be read", "other.cdb": "not of cards", "cut.cdb": "damaged"}
    causes |= {"cut.json": "not a whole list", "cut.gz": "cut short", "notes.txt": "cannot be read as a list"}
    for file, cause in (causes | {"list.json": "card 2", "zx.csv": "line 4: its Power, 'much'"}).items():
        with pytest.raises(BadInput, match=f"{file}.*{cause}"):
            cards_of(file)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_json_list_reads_alike_gzipped_and_as_windows_saves_it(encoding):
    Path("saved").write_bytes(gzip.compress(INVENTED.read_text("utf-8").encode(encoding)))
    assert cards_of("saved") == cards_of(INVENTED)


def test_a_zx_list_reads_alike_as_a_spreadsheet_saves_it():
    saved = "My cards\n" + ZX_LIST.replace(",", "\t").replace("1张\t", "1张,").replace("4500", "4,500") + "\t\t\n"
    cards = cards_of(zx_list())
    assert cards_of(zx_list("saved.txt", saved.replace("\n", "\r\n"), "utf-16")) == cards
    assert (cards[0].number, cards[0].power, cards[2].tribes, cards[-1].kind) == (
        "T01-011",
        4500,
        ("勇者", "技师"),
        "event",
    )


def test_databases_are_found_from_a_replay_in_an_edopro_folder(tmp_path):
    files = [names_only(tmp_path / path, {}) for path in ("cards.cdb", "expansions/a.cdb", "repositories/delta/b.cdb")]
    assert find_card_databases(tmp_path / "replay" / "cup" / "duel.yrpX") == files
    assert find_card_databases(tmp_path / "elsewhere" / "duel.yrpX") == []


@pytest.fixture
def edopro(tmp_path):
    home = tmp_path / "ProjectIgnis"
    names_only(home / "cards.cdb", {1: "Old Lantern", 2: "Keeper"})
    names_only(home / "repositories/delta/cards.cdb", {1: "Lantern"})
    names_only(home / "repositories/spanish/es/cards.cdb", {1: "Linterna"})
    names_only(home / "config/languages/Deutsch/cards.cdb", {1: "Laterne"})
    spanish = {"repo_path": "./repositories/spanish", "is_language": True, "language": "Español", "data_path": "es"}
    repos = [{"repo_path": 7}, {"repo_path": "./repositories/delta"}, spanish]
    (home / "config/user_configs.json").write_text(json.dumps({"repos": repos}), "utf-8-sig")
    (home / "config/configs.json").write_text("{ cut")
    return home


@pytest.mark.parametrize(
    ("language", "name"), [(None, "Lantern"), ("English", "Lantern"), ("Español", "Linterna"), ("Deutsch", "Laterne")]
)
def test_only_the_chosen_language_is_loaded(edopro, language, name):
    if language:
        (edopro / "config/system.conf").write_text(f"vsync = 1\r\nlanguage = {language}\r\n", "utf-8")
    for paths in ([edopro], find_card_databases(edopro / "replay/duel.yrpX")):
        assert [catalogue(paths).name(code) for code in (1, 2)] == [name, "Keeper"]


def test_a_translation_that_is_named_is_loaded(edopro):
    assert catalogue([edopro / "repositories"]).name(1) == "Lantern"
    assert catalogue([edopro, edopro / "repositories/spanish"]).name(1) == "Linterna"


def test_a_translation_gives_the_name_and_leaves_the_english_text():
    english = yaml_yugi(monster(1, "Mole", "This card cannot be destroyed by battle."))
    german = database("de.cdb", (1, "Maulwurf", "Kann nicht durch Kampf zerstört werden.", 0, 0x21, 1, 1, 4, 1, 1))
    card = catalogue([english, german]).find("mole")
    assert (card.name, card.text) == ("Maulwurf", "This card cannot be destroyed by battle.")


@needs_shared
def test_real_lists():
    cards = catalogue([SHARED / "cards", SHARED / "library/zx.csv"])
    assert (cards.name(91152256), cards.name(2511)) == ("Celtic Guardian", "Labrynth Cooclock")
    assert (cards.find("空のシエル").number, cards.find("c01-011").power) == ("C01-011", 4500)


@pytest.mark.parametrize(
    ("line", "types"),
    [
        ("Beast", ("Normal",)),
        ("Beast / Pendulum", ("Pendulum", "Normal")),
        ("Beast / Tuner", ("Tuner", "Effect")),
        ("Beast / Tuner / Normal", ("Tuner", "Normal")),
        ("Beast / Fusion", ("Fusion",)),
    ],
)
def test_an_older_type_line_is_given_the_frame_that_it_leaves_out(line, types):
    (card,) = cards_of(yaml_yugi(monster(1, "Hare", "It runs.", monster_type_line=line)))
    assert card.types == types
