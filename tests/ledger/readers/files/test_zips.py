"""A file in a zip archive that cannot be unpacked is refused for the true cause."""

import io
import zipfile

import pytest

from ledger.errors import BadInput
from ledger.readers.files import find_files

LOG = b"rules zx\n"
AES = 99


def packed(name, **listed_as):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        archive.writestr(name, LOG)
        for field, value in listed_as.items():
            setattr(archive.getinfo(name), field, value)
    return stream.getvalue()


def refusal(data):
    (file,) = find_files({"round.zip": data})
    with pytest.raises(BadInput) as raised:
        file.read()
    return raised.value.problems[0].cause


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_BZIP2, AES])
@pytest.mark.parametrize("flags", [0x1, 0x41], ids=["usual", "strong"])
def test_an_encrypted_file_needs_a_password(method, flags):
    assert refusal(packed("a.match", flag_bits=flags, compress_type=method)) == "it needs a password"


def test_a_damaged_file_is_called_damaged_whatever_its_name():
    assert refusal(packed("encrypted.match", CRC=0)).startswith("the zip archive is damaged")
