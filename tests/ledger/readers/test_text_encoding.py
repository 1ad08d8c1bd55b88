import pytest

from ledger.errors import BadInput
from ledger.readers.text_encoding import decode_head, decode_text

JAPANESE = 'players 葵, 蓮\ncard ciel "蒼空のシエル" owner=葵\n'
WESTERN = "players René, Jürgen\ncard x “Élan d’été” owner=René\n"


@pytest.mark.parametrize("text", [JAPANESE, WESTERN, "rules zx\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_unicode_with_or_without_a_mark(text, encoding):
    assert decode_text(text.encode(encoding), "f") == text


@pytest.mark.parametrize("text", [JAPANESE, "players 山田, 田中\n", "card x 「ゼクス」\n", "players Aoi, 蓮\n"])
def test_shift_jis(text):
    assert decode_text(text.encode("cp932"), "f") == text


@pytest.mark.parametrize("text", [WESTERN, "players Renée, Jürgen\n", "card x “Dragon” at=m1\n", "# Gravekeeper’s\n"])
def test_windows_1252(text):
    assert decode_text(text.encode("cp1252"), "f") == text


def test_text_that_breaks_its_own_encoding_is_refused_with_the_place():
    with pytest.raises(BadInput, match=r"f.match, byte \d+: it is not readable as UTF-16 text"):
        decode_text("rules zx".encode("utf-16")[:-1], "f.match")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp932"])
def test_a_head_can_end_inside_a_character(encoding):
    assert decode_head((JAPANESE + "葵").encode(encoding)[:-1]).startswith(JAPANESE)
