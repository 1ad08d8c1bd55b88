import pickle
import sqlite3
from contextlib import closing

import pytest

from ledger.readers.files.file import uploaded
from projections.intake.reader import MatchReader
from tests.ledger.readers.edopro.example import example

FILES = {"table.match": b'rules ygo\nplayers A, B\nA has "Paper Imp"\nturn A', "duel.yrpX": example().file()}


@pytest.mark.parametrize("file", uploaded(FILES), ids=FILES)
def test_a_reader_that_has_opened_a_card_list_can_still_go_to_a_worker(file, tmp_path):
    with closing(sqlite3.connect(tmp_path / "cards.cdb")) as database:
        database.executescript(
            "CREATE TABLE texts (id, name); INSERT INTO texts VALUES (7, 'Paper Imp');"
            "CREATE TABLE datas (id, type, atk, def); INSERT INTO datas VALUES (7, 17, 100, 100);"
        )
    reader = MatchReader([tmp_path / "cards.cdb"])
    matches = list(reader.matches(file))
    assert list(pickle.loads(pickle.dumps(reader)).matches(file)) == matches
