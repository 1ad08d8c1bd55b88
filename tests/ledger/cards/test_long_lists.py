import json
import tracemalloc

import pytest

from ledger.errors import BadInput
from ledger.readers.card_lists.card_files import shelf_of
from ledger.readers.card_lists.yaml_yugi import read_yaml_yugi
from tests.cli_runner import EXAMPLES


def card(number, **more):
    return {"name": {"en": f"Card {number}", "ja": "札 },{"}, "card_type": "Spell", "password": number, **more}


def test_a_list_reads_the_same_wherever_its_pieces_end():
    data = json.dumps([card(1), card(2)], ensure_ascii=False, indent=1).encode("utf-8-sig")
    whole = read_yaml_yugi([data], "cards.json", []).cards()
    assert [each.names for each in whole] == [("札 },{",)] * 2
    assert read_yaml_yugi([bytes([byte]) for byte in data], "cards.json", []).cards() == whole


@pytest.mark.parametrize("end", [b"", b",]", b"]]", b",{", b"{}]"])
def test_a_list_with_a_wrong_end_is_refused(end):
    with pytest.raises(BadInput, match="not a whole list"):
        read_yaml_yugi([(EXAMPLES / "cards.json").read_bytes().rstrip()[:-1], end], "cards.json", [])


def test_a_long_list_is_never_in_memory_whole(tmp_path):
    file = tmp_path / "cards.json"
    file.write_text(json.dumps([card(number, sets="x" * 100_000) for number in range(1, 301)]))
    tracemalloc.start()
    try:
        assert len(list(shelf_of(file, "cards.json", [])[1].cards())) == 300
        assert tracemalloc.get_traced_memory()[1] < file.stat().st_size / 3
    finally:
        tracemalloc.stop()
