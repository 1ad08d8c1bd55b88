import io
import shutil
import zipfile

import pytest

from ledger.errors import BadInput
from ledger.readers.files import find_files, uploaded
from projections import read_matches
from projections.intake.reader import MatchReader
from tests.cli_runner import EXAMPLES

CARDS = b'card elf "Gemini Elf" atk=1900 def=900\n'


def log(card_file):
    return f'rules ygo\nplayers A, B\ncards "{card_file}"\ncard elf owner=A at=m1\n'.encode()


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return {"all.zip": packed.getvalue()}


def first_match(files):
    return next(MatchReader().matches(next(find_files(uploaded(files)))))


@pytest.mark.parametrize("pack", [dict, zipped])
def test_an_upload_reads_like_the_file_on_disk(pack, tmp_path):
    path = shutil.copy(EXAMPLES / "duel.yrpX", tmp_path)
    assert [first_match(pack({"duel.yrpX": (EXAMPLES / "duel.yrpX").read_bytes()}))] == read_matches(path)


@pytest.mark.parametrize("pack", [dict, zipped])
def test_a_log_finds_a_card_file_of_its_own_upload(pack):
    match = first_match(pack({"a.match": log("b.cards"), "b.cards": CARDS}))
    assert match.entries[2].event.name == "Gemini Elf"


@pytest.mark.parametrize("pack", [dict, zipped])
def test_an_uploaded_log_reaches_no_path(pack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "b.cards").write_bytes(CARDS)
    for name in ("b.cards", f"../{tmp_path.name}/b.cards", (tmp_path / "b.cards").as_posix()):
        with pytest.raises(BadInput, match="there is no such file"):
            first_match(pack({"a.match": log(name)}))
