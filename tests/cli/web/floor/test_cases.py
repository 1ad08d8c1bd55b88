"""The reference situations, entered through the floor call's forms, get the verdicts of their logs."""

import gzip
import json
import random
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from ledger import Ledger
from ledger.events import Match
from projections.desk.desk import Actor, Desk
from projections.desk.floor.calling import hear_call
from projections.desk.floor.drafts import Drafts
from projections.desk.people.invitations import people_of
from projections.hearing.audit import audit
from projections.intake.card_sources import CardSources
from projections.intake.logs import referee_log
from tests.cli.web.floor.entering import Entering
from tests.cli_runner import run
from tests.shared import SHARED, needs_shared

pytestmark = needs_shared
PARTS = 4


def cases_in(name):
    return [json.loads(line) for line in (SHARED / f"situations/{name}.jsonl").read_text("utf-8").splitlines()]


def of_the_log(match, result, ids):
    if result.unread:
        return "not certain"
    fates = [
        (ids.get(each.card.id), each.by, [ids.get(by.id) for by in each.sources], each.to)
        for each in result.destructions
    ]
    return sorted(fates, key=str), tuple(result.games[0].life), len(result.errors)


def of_the_call(desk, drafts, entering):
    situation = drafts.find(parse_qs(urlsplit(entering.phone.address).query)["c"][0]).situation
    hearing, known = hear_call(desk, Actor("Mori"), situation), {key: key for key in entering.ids.values()}
    if not hearing.call.verdict.is_certain:
        return "not certain"
    # The page says each of them.
    assert {each.text for each in hearing.call.verdict.points} <= set(entering.phone.verdict)
    destructions = hearing.played.judge.destructions
    fates = [
        (known.get(each.card.id), each.by, [known.get(by.id) for by in each.sources], each.to) for each in destructions
    ]
    return sorted(fates, key=str), hearing.call.life, len(hearing.played.refused)


def differences(served, cases):
    browser, library = served.browser("Mori", "judge"), CardSources(())
    with Ledger(served.db, write=True) as ledger, people_of(desk := Desk(ledger)) as people:
        for case in cases:
            match = Match("log", referee_log(case["log"].encode(), "case.match", library=library)[1])
            entering = Entering(browser, match, result := audit(match))
            logged, called = of_the_log(match, result, entering.ids), of_the_call(desk, Drafts(people), entering)
            if logged != called:
                yield case["id"], logged, called, entering.phone.text


@pytest.mark.parametrize("part", range(PARTS))
def test_plays_between_tournament_decks(served, part):
    cases = random.Random(25).sample(cases_in("plays"), 200)[part::PARTS]
    logs = "\n".join(case["log"] for case in cases)
    cards = json.loads(gzip.decompress((SHARED / "library/yaml-yugi.json.gz").read_bytes()))
    needed = [card for card in cards if f'"{card["name"]["en"]}"' in logs or f"has {card['password']}" in logs]
    Path("cards.json").write_text(json.dumps(needed), "utf-8")
    run("cards", "add", "cards.json")
    assert list(differences(served, cases)) == []


def test_every_zx_board(served):
    run("cards", "add", SHARED / "library/zx-japanese.csv")
    assert list(differences(served, cases_in("zx"))) == []
