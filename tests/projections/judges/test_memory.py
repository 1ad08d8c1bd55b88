"""A judged replay is freed at once. Left to the collector, it slows an audit of many matches."""

import gc

import pytest

from ledger import events as ev
from ledger.readers.edopro.replay import read_replay
from projections import audit
from tests.cli_runner import EXAMPLES
from tests.ledger.readers.duelingbook.examples import table2


@pytest.mark.parametrize(
    "read", [lambda: table2().read(), lambda: read_replay((EXAMPLES / "duel.yrpX").read_bytes(), "duel.yrpX", None)]
)
def test_an_audit_leaves_no_cycle(read):
    match = ev.Match("duel", read())
    audit(match)
    gc.collect()
    assert audit(match).destructions
    assert gc.collect() == 0
