import io
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from ledger import Ledger, NotFound, Refused
from ledger.errors import NotAllowed
from ledger.readers.files import uploaded
from projections import Actor, Desk, View, import_files, read_matches
from projections.desk import search
from projections.desk.exports.exporter import ExportOrder, export_matches
from projections.desk.imports.importer import import_matches
from projections.desk.lookup import find_match, look_at
from projections.desk.officiating import corrections, disputes, notes, penalties, rewinds, rulings
from projections.desk.officiating.recorder import Recorder
from projections.desk.officiating.session import NotSaved, Session
from projections.desk.proof import keys, receipts, verification
from projections.desk.queries import answers, docket, evidence
from projections.desk.queries.audits import Terms, audit_matches
from projections.desk.tournaments.filing import file_matches
from projections.desk.tournaments.plan import plan
from projections.index.records import Filters
from tests.cli_runner import EXAMPLES

SATO, MORI = Actor("Sato"), Actor("Mori", "head-judge")
AOI, REN = Actor("Aoi", "player"), Actor("Ren", "player")
CIEL = (EXAMPLES / "ciel.match").read_bytes()
START = "rules ygo\nplayers Kai, Mio\n"


@pytest.fixture
def desk(db):
    with Ledger(db, write=True) as ledger:
        import_matches(Desk(ledger), SATO, [EXAMPLES / "ciel.match", EXAMPLES / "giant-rat.match"])
        yield Desk(ledger)


def test_a_player_can_do_nothing_of_a_judges(desk):
    position = desk.ledger.position()
    for attempt in (
        lambda: find_match(desk, AOI, "ciel"),
        lambda: look_at(desk, AOI, "ciel", view="Ren"),
        lambda: look_at(desk, AOI, EXAMPLES / "ciel.match"),
        lambda: answers.explain(desk, AOI, "ciel", "ciel2", game=None, event=None, moment=None),
        lambda: answers.show_board(desk, AOI, "ciel", None, moment=None, view="Ren"),
        lambda: evidence.weigh_call(desk, AOI, "ciel", 23),
        lambda: evidence.open_case(desk, AOI, "ciel", 1, moment=None),
        lambda: keys.own_key(AOI),
        lambda: keys.pinned_keys(AOI),
        lambda: keys.pin_key(SATO, "ed25519:", "Mori"),
        lambda: keys.unpin_key(SATO, "Mori"),
        lambda: list(audit_matches(desk, AOI, [], Terms())),
        lambda: import_matches(desk, AOI, uploaded({"new.match": CIEL + b"\n"})),
        lambda: file_matches(desk, AOI, ["ciel"], plan(round="1")),
        lambda: Recorder(desk, AOI, "ciel"),
        lambda: notes.add_note(desk, AOI, "ciel", "for all", public=True),
        lambda: notes.add_note(desk, AOI, "ciel", "I cheated", player="Ren"),
        lambda: rewinds.rewind(desk, AOI, "ciel", 2),
        lambda: penalties.give_penalty(desk, AOI, "ciel", "Ren", "warning"),
        lambda: corrections.correct(desk, AOI, "ciel", 23),
        lambda: rulings.make_ruling(desk, AOI, "ciel", 23, "it survived"),
        lambda: rulings.retract_ruling(desk, AOI, "ciel", 23),
        lambda: rulings.rule_on_point(desk, AOI, "ciel", "zx-lost-bonus", "nobody"),
        lambda: rulings.rule_for_tournament(desk, SATO, "Cup", "zx-lost-bonus", "nobody"),
        lambda: disputes.open_dispute(desk, AOI, "ciel", 23, "wrong", player="Ren"),
        lambda: disputes.decide_dispute(desk, AOI, "ciel", overturn=True),
        lambda: docket.list_penalties(desk, AOI),
        lambda: search.list_matches(desk, AOI, Filters(card="Ciel")),
        lambda: search.find_destructions(desk, AOI, Filters()),
        lambda: search.find_findings(desk, AOI, Filters(finding="any")),
        lambda: search.count_destructions(desk, AOI, Filters()),
        lambda: search.career_of(desk, AOI, "Ren"),
        lambda: search.rebuild_index(desk, AOI),
        lambda: export_matches(desk, AOI, [], ExportOrder(view="role:judge"), "all.jsonl"),
        lambda: list(verification.verify_matches(desk, AOI)),
        lambda: verification.back_up(desk, SATO, Path("copy.db")),
    ):
        with pytest.raises(NotAllowed):
            attempt()
    assert desk.ledger.position() == position


def test_a_player_has_only_their_own_matches_in_their_own_view(desk):
    assert [each.match for each in search.list_matches(desk, AOI, Filters()).rows] == ["ciel"]
    assert not search.list_matches(desk, Actor("Ao", "player"), Filters()).rows
    assert [look_at(desk, each, "ciel").view for each in (AOI, REN, SATO)] == [View(0), View(1), None]
    for name in ("giant-rat", "giant-cat", "g"):
        with pytest.raises(NotFound, match=f"^Aoi has no match '{name}'$"):
            notes.add_note(desk, AOI, name, "hello")


def test_a_player_sees_their_own_dispute_through(desk):
    opened = disputes.open_dispute(desk, AOI, "ciel", 23, "Ryouma did not destroy it")
    assert (opened.dispute, opened.findings, opened.destructions) == (1, [], [])
    with pytest.raises(NotAllowed):
        disputes.withdraw_dispute(desk, REN, "ciel")
    disputes.decide_dispute(desk, SATO, "ciel", overturn=False)
    disputes.appeal_dispute(desk, AOI, "ciel")
    disputes.withdraw_dispute(desk, AOI, "ciel")
    (row,) = docket.list_disputes(desk, MORI, everything=True).rows
    assert (row.name, row.status) == ("Aoi", "final")


def test_bytes_go_in_and_come_out(desk):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.write(EXAMPLES / "duel.yrpX", "round1/duel.yrpX")
    intake = import_matches(desk, SATO, uploaded({"round1.zip": packed.getvalue()}), plan=plan(round="1"))
    assert [(each.match, each.details.round) for each in intake.filing.matches] == [("duel", "1")]
    chunks = []
    assert export_matches(desk, SATO, ["duel"], ExportOrder(), chunks.extend).matches == 1
    signed = str(receipts.sign_receipt(desk, SATO, "duel")).encode()
    export, receipt = uploaded({"duel.jsonl": b"".join(chunks), "duel.receipt": signed})
    (verified,) = verification.verify_matches(desk, SATO, export, receipt=receipt)
    assert verified.ok
    assert verified.receipt.signer == "Sato"
    assert find_match(desk, SATO, export).head == desk.ledger.read("duel").head


def test_neither_bytes_nor_text_open_a_path(desk):
    Path("deck.cards").write_text("# no cards\n")
    log = f"{START}cards deck.cards\nturn Kai\n"
    (result,) = import_matches(desk, SATO, uploaded({"table1.match": log.encode()})).results
    assert "no such file" in result.problem
    for folder, refused in ((None, True), (Path(), False)):
        session = Session(Recorder(desk, SATO, "live", folder=folder), at_prompt=False)
        assert any(isinstance(each, NotSaved) for each in session.take(1, "cards deck.cards")) == refused
    shutil.copy(EXAMPLES / "ciel.match", "table2.match")
    with pytest.raises(NotFound):
        find_match(desk, SATO, "table2.match")


def test_threads_share_one_desk_and_lose_nothing(desk):
    before = desk.ledger.length("ciel")

    def work(number):
        saved = [notes.add_note(desk, SATO, "ciel", f"note {number}.{each}") for each in range(4)]
        assert [each.events[0].text.count(f"note {number}.") for each in saved] == [1] * 4
        files = {f"t{number}.match": f"{START}turn Kai # {number}\n".encode(), "same.match": START.encode()}
        intake = import_matches(desk, SATO, uploaded(files), plan=plan(tournament="Cup"))
        assert f"t{number}" in [each.match for each in search.list_matches(desk, SATO, Filters()).rows]
        return [each.first for each in saved], intake.results[1].outcome

    with ThreadPoolExecutor(6) as threads:
        numbers, outcomes = zip(*threads.map(work, range(6)), strict=True)
    assert sorted(n for each in numbers for n in each) == list(range(before + 1, before + 25))
    assert sorted(outcomes) == ["known"] * 5 + ["stored"]
    assert len(search.list_matches(desk, SATO, Filters(tournament="Cup")).rows) == 7
    assert [each.ok for each in verification.verify_matches(desk, SATO)] == [True] * 10


def test_a_value_of_the_wrong_type_is_refused_before_it_is_stored(desk):
    before = desk.ledger.read(name="ciel")
    with pytest.raises(Refused, match="cannot be stored"):
        notes.add_note(desk, SATO, "ciel", "Seen", public=1)
    assert desk.ledger.read("ciel") == before
    with pytest.raises(Refused, match="floor-judge, head-judge, player"):
        Actor("Sato", "judge")


def test_the_public_functions_take_bytes_and_a_single_path(desk):
    other = CIEL.replace(b"match ciel", b"match other")
    assert [each.match for each in import_files(desk.ledger, {"a.match": other})] == ["other"]
    assert [each.id for each in read_matches({"a.match": other})] == ["other"]
    assert [each.outcome for each in import_files(desk.ledger, EXAMPLES / "ciel.match")] == ["known"]
