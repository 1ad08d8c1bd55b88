"""Sheets, logs and card lists, as Windows saves them in each language."""

import zipfile
from pathlib import Path

import pytest

from tests.cli_runner import EXAMPLES, run, run_json

PEOPLE = {
    "gbk": ("王伟", "李娜", "张敏", "刘洋"),
    "cp949": ("김민준", "이서연", "박지훈", "최수빈"),
    "cp950": ("陳志明", "林怡君", "張雅婷", "李家豪"),
    "cp932": ("山田", "田中", "髙橋", "さくら"),
    "cp1252": ("José", "Zoë", "Núñez", "Søren"),
    "cp1250": ("Łukasz", "Paweł", "Dvořák", "Woźniak"),
    "cp1251": ("Иван", "Ольга", "Дмитрий", "Юлия"),
    "cp1253": ("Γιώργος", "Μαρία", "Νίκος", "Ελένη"),
    "cp1254": ("Yılmaz", "Kılıç", "Ayşe", "Doğan"),
    "cp874": ("สมชาย", "สุดา", "วิชัย", "มาลี"),
}
CARDS = {
    "gbk": "苍空的骑士",
    "cp949": "푸른 하늘의 기사",
    "cp950": "蒼空的騎士",
    "cp932": "蒼空の騎士",
    "cp1252": "Élan d’été",
}


def players():
    return sorted(name for match in run_json("matches") for name in match["players"])


@pytest.mark.parametrize("encoding", PEOPLE)
def test_a_sheet(encoding):
    rows = "1,1,{},{},2-1\r\n1,2,{},{},0-2\r\n".format(*PEOPLE[encoding])
    Path("cup.csv").write_bytes(f"Round,Table,Player 1,Player 2,Result\r\n{rows}".encode(encoding))
    run("import", "--pairings", "cup.csv", "--tournament", "Cup")
    assert players() == sorted(PEOPLE[encoding])


@pytest.mark.parametrize("encoding", PEOPLE)
def test_a_log_that_is_english_but_for_its_players(encoding):
    one, other, *_ = PEOPLE[encoding]
    log = (EXAMPLES / "giant-rat.match").read_text("utf-8").replace("Kai", one).replace("Mio", other)
    Path("a.match").write_bytes(log.encode(encoding))
    run("import", "a.match")
    assert players() == sorted((one, other))


@pytest.mark.parametrize("encoding", CARDS)
def test_a_card_list(encoding):
    Path("zx.csv").write_bytes(f"number,name,type,power\r\nT01-001,{CARDS[encoding]},Z/X,5000\r\n".encode(encoding))
    run("cards", "add", "zx.csv")
    assert run_json("cards", "show", "T01-001")[0]["card"]["name"] == CARDS[encoding]


@pytest.mark.parametrize("name", ["Hélène", "Irène", "Ibáñez", "Inês", "Niccolò"])
def test_one_western_name_is_not_taken_for_a_central_european_one(name):
    Path("cup.csv").write_bytes(f"Player 1,Player 2,Result\r\n{name},Tom,2-1\r\n".encode("cp1252"))
    run("import", "--pairings", "cup.csv")
    assert players() == [name, "Tom"]


@pytest.mark.parametrize(("name", "encoding"), [("финал", "cp866"), ("รอบชิงชนะเลิศ", "cp874")])
def test_a_name_in_a_zip_archive(name, encoding):
    stand_in = "x" * len(name)
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.write(EXAMPLES / "duel.yrpX", f"{stand_in}.yrpX")
    Path("a.zip").write_bytes(Path("a.zip").read_bytes().replace(stand_in.encode(), name.encode(encoding)))
    assert run_json("import", "a.zip")[0]["match"] == name


def test_one_stray_byte_does_not_garble_the_rest_of_a_file():
    Path("a.match").write_bytes("rules zx\nplayers José, Zoë\n# caf".encode() + b"\xe9\n")
    assert "byte 34: it is not readable as UTF-8" in run("import", "a.match", status=2).stderr
