"""Zip archives: the bytes of their headers are changed, and the names and contents of their members."""

import io
import re
import zipfile

from tests.cli_runner import EXAMPLES
from tests.fuzz.target import Target

METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
NAMES = ("a.match", "round 1/卓.match", "../up.match", "/top", "a\\b.match", "a/", "\x1b[2J", "in.zip", "x.jsonl", "é")
LOG = b"rules zx\nplayers A, B\ncard a owner=A at=a1 power=1\n"


def packed(members, method):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        for number, (name, data) in enumerate(members.items()):
            member = zipfile.ZipInfo(name)
            member.compress_type = method
            with archive.open(member, "w", force_zip64=number == 1) as inside:
                inside.write(data)
    return stream.getvalue()


def samples():
    return [packed({"a.match": LOG, "卓/b.match": LOG, "notes.txt": b"hello"}, method) for method in METHODS]


def change(chance, data, scramble):
    headers = [found.start() for found in re.finditer(b"PK[\1\3\5\6]", data)]
    if not headers or chance.random() < 0.15:
        export = b'{"matchledger":1,"match":"m","events":0}\n'
        contents = (LOG, LOG, scramble(LOG), b"", data[:2000], export, (EXAMPLES / "duel.yrpX").read_bytes()[:300])
        return packed({chance.choice(NAMES): chance.choice(contents) for _ in range(2)}, chance.choice(METHODS))
    at = chance.choice(headers) + chance.randrange(4, 60)
    new = bytes([chance.choice((0, 1, 8, 9, 12, 14, 0x20, 0x40, 99, 0x80, 0xFF))]) * chance.choice((1, 1, 2, 4, 8))
    return data[:at] + new + data[at + len(new) :]


TARGET = Target("fuzz.zip", samples, change)
