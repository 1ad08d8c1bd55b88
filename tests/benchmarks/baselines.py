"""What the product is measured against. Each runs as a process of its own: baselines.py NAME PATH [N N]."""

import sys
from pathlib import Path


def frame(folder):
    """Only decompresses each replay and steps over its packets."""
    import lzma
    import struct

    packets = 0
    for path in Path(folder).iterdir():
        data = path.read_bytes()
        flags, _, size = struct.unpack_from("<III", data, 8)
        body = data[72 if flags & 0x200 else 32 :]
        if flags & 1:
            body = lzma.LZMADecompressor(lzma.FORMAT_ALONE).decompress(data[24:29] + struct.pack("<Q", size) + body)
        at = 0
        for _ in range(2):
            counted = flags & 0x20 and not flags & 8
            at += 4 + 40 * struct.unpack_from("<I", body, at)[0] if counted else 40
        at += 8 if flags & 0x100 else 4
        while at < len(body):
            at += 5 + struct.unpack_from("<BI", body, at)[1]
            packets += 1
    print(packets)


def floor(path):
    """Only selects each match's rows and decodes them into our Structs."""
    import sqlite3

    import msgspec

    from ledger.events import Entry

    database, decode = sqlite3.connect(path), msgspec.json.Decoder(Entry).decode
    query = "SELECT substr(state, 33) FROM stored_events WHERE originator_id = ? ORDER BY originator_version"
    for (match,) in database.execute("SELECT originator_id FROM stored_events WHERE originator_version = 1").fetchall():
        [decode(payload) for (payload,) in database.execute(query, (match,))]


def _stock_application(path):
    from uuid import UUID

    from eventsourcing.application import Application
    from eventsourcing.domain import Aggregate, event

    global Duel

    class Duel(Aggregate):
        def __init__(self, number):
            pass

        @staticmethod
        def create_id(number):
            return UUID(int=number)

        @event("Moved")
        def move(self, card, to, how):
            pass

    return Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": path})


def fill_stock(path, matches, events):
    application = _stock_application(path)
    matches, events = int(matches), int(events)
    for number in range(matches):
        duel = Duel(number)
        for _ in range(events // matches + (number < events % matches) - 1):
            duel.move("c12", "graveyard", "destroy")
        application.save(duel)


def stock(path, matches):
    """Stock eventsourcing: Aggregate, JSON transcoder and repository.get, with empty handlers."""
    application = _stock_application(path)
    for number in range(int(matches)):
        application.repository.get(Duel.create_id(number))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
