import pytest

from ledger import events as ev
from ledger import limits
from ledger.events.effects import ANY, Redirect
from ledger.proof import chain
from ledger.readers.edopro import replay as edopro
from tests.cli_runner import EXAMPLES, run, run_json
from tests.fuzz.export import exported
from tests.logs import match_of

LOG = "rules ygo\nplayers A, B\ncard elf owner=A at=m1 atk=1 def=1"
MISFITS = {
    "a card, 'ghost'": [ev.Activated("ghost", 0)],
    "a card, 'elf'": [ev.GameStarted((1, 1)), ev.Revealed(("elf",))],
    "a card, 'imp'": [ev.Claimed(ev.Call("elf", sources=("imp",)))],
    "a card, ' '": [ev.CardDeclared(" ", 0, "deck")],
    "'elf', that is not": [ev.Rewound(1, "Sato", "head-judge", ""), ev.Revealed(("elf",))],
    "a place, 'charge'": [ev.CardMoved("elf", "charge")],
    "a place, 'moon'": [ev.AbilityGranted("elf", Redirect(ANY, to="moon"))],
    "out of place": [ev.Rewound(99, "Sato", "floor-judge", "")],
    "more rewinds": [ev.Rewound(2, "Sato", "floor-judge", "")] * 25 * limits.REWINDS,
    "more cards": [ev.CardDeclared(f"c{number}", 0, "deck") for number in range(limits.CARDS_IN_A_GAME)],
}


@pytest.mark.parametrize("cause", MISFITS)
def test_a_sealed_export_of_events_that_do_not_fit_is_refused(cause, tmp_path):
    entries = [*match_of(LOG).entries, *(ev.Entry(event, 9) for event in MISFITS[cause])]
    (tmp_path / "odd.jsonl").write_bytes(exported("odd", chain.encode(entries)))
    run("verify", "odd.jsonl")
    assert cause in run("import", "odd.jsonl", status=2).output


@pytest.mark.parametrize("misfit", [ev.Activated("ghost", 0), ev.LifeChanged(0, 2**50, "set")])
@pytest.mark.parametrize("options", [(), ("--group",)])
def test_a_replay_that_could_not_come_back_from_an_export_is_not_stored(misfit, options, monkeypatch):
    read = edopro.read_replay
    monkeypatch.setattr(edopro, "read_replay", lambda *given: [*read(*given), ev.Entry(misfit, 9999)])
    assert "duel.yrpX: it" in run("import", EXAMPLES / "duel.yrpX", *options, status=2).output
    assert run_json("matches") == []
