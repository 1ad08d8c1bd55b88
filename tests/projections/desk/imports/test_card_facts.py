"""A DuelingBook match that was stored without its cards' texts."""

from ledger import Ledger
from ledger import events as ev
from ledger.events.merging import missing_entries
from ledger.proof import chain
from projections import audit, import_files
from tests.ledger.readers.duelingbook.examples import table2


def without_text(duel):
    return [entry for entry in duel.read() if type(entry.event) is not ev.CardDescribed]


def test_importing_its_file_again_appends_the_texts_once(tmp_path):
    duel, file = table2(), tmp_path / "duel.json"
    file.write_bytes(duel.data())
    old = without_text(duel)
    with Ledger(tmp_path / "ledger.db", write=True) as ledger:
        ledger.add("old", old[0].event.source.sha256, chain.encode(old))
        assert audit(ledger.read("old")).unknown == 2
        assert "import its file again" in audit(ledger.read("old")).coverage.unchecked[-1]
        (first,), (second,) = import_files(ledger, [file]), import_files(ledger, [file])
        assert (first.outcome, first.match, second.outcome) == ("extended", "old", "known")
        match = ledger.read("old")
    assert [entry.event for entry in match.entries] == [entry.event for entry in duel.read()]
    assert audit(match).unknown == 1


def test_it_merges_with_a_new_import_either_way():
    duel = table2()
    bare = without_text(duel)
    note = ev.Entry(ev.NoteAdded("Noa", "2026-03-14T11:00:00Z", "Seen", 101), bare[-1].action + 1)
    old, new = ev.Match("m", [*bare, note]), ev.Match("m", duel.read())
    assert [entry.event for entry in missing_entries(old, new)] == duel.events(ev.CardDescribed)
    assert [entry.event for entry in missing_entries(new, old)] == [note.event]
