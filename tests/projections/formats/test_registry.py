import subprocess
import sys
from pkgutil import resolve_name
from typing import get_args, get_type_hints

import pytest

from ledger import events as ev
from ledger.errors import BadInput
from ledger.readers.reader import FormatReader
from projections import read_matches
from projections.formats.registry import FORMATS

ZX_LOG = "rules zx\nplayers A, B\ncard cat owner=A at=a1 power=1000\n"


def test_every_source_that_can_be_stored_has_a_format_with_a_reader():
    assert set(FORMATS) == set(get_args(get_type_hints(ev.Source)["kind"]))
    assert all(issubclass(resolve_name(each.reader), FormatReader) for each in FORMATS.values() if each.has_play)


@pytest.mark.parametrize("module", ["projections.hearing.audit", "projections.reports.why"])
def test_judging_a_match_loads_no_reader_referee_or_store(module):
    program = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert not {"ledger.readers", "ledger.store", "projections.referee"} & set(loaded)


def test_a_card_file_of_another_game_is_passed_over_and_a_faulty_one_is_told_in_its_own_terms(tmp_path):
    log, cards = tmp_path / "a.match", tmp_path / "all.cards"
    log.write_text(ZX_LOG)
    cards.write_text('card elf "Elf" atk=1900 def=900\n')
    assert read_matches(log, cards=[cards])
    cards.write_text('card dog "Dog" power=1000\ncard fox "Fox" power=much\n')
    with pytest.raises(BadInput) as refusal:
        read_matches(log, cards=[cards])
    assert [problem.place for problem in refusal.value.problems] == ["line 2"]
