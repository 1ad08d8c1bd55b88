"""The recorder goes on from where it was. All that it says must be what a replay from the start would say."""

import re
from contextlib import suppress
from random import Random

import pytest

from ledger.errors import BadInput
from ledger.store import Ledger
from projections import Actor, Desk
from projections.desk.officiating.recorder import Recorder
from projections.reports.news import News, news_of_an_act
from tests.projections.rules.random_play import deal

REMARKS = (
    "ruled {0} survived",
    "ruled {0} destroyed",
    "ruled {0} destroyed by battle",
    "effect {0} because {0} destroyed by battle",
    "saw Aoi life 7",
    "card slip{0} owner=Aoi at=hand\n  power +100 to own Angle",
    "undo",
)


def with_remarks(seed):
    random, parts = Random(seed), deal(seed)[1:]
    for part in parts:
        yield from re.split(r"\n(?=\S)", part)
        for card in re.findall(r"\bk\d", part)[:3] if part.startswith(("attack", "effect")) else ():
            yield random.choice(REMARKS).format(card)
        if random.random() < 0.03:
            yield 'tournament "Winter Cup"'


def recorder_for(ledger, match, seed):
    recorder = Recorder(Desk(ledger), Actor(""), match)
    for heading in deal(seed)[0].splitlines():
        recorder.heading(heading, 0)
    return recorder


def enter(recorder, text):
    with suppress(BadInput):
        return recorder.undo() if text == "undo" else recorder.save(recorder.read([*enumerate(text.splitlines(), 1)]))
    return None


@pytest.mark.parametrize("seed", range(40))
def test_each_acknowledgement_is_that_of_a_whole_audit(seed, tmp_path):
    with Ledger(tmp_path / "ledger.db", write=True) as ledger:
        recorder = recorder_for(ledger, "live", seed)
        for text in with_remarks(seed):
            # A recorder that has only just begun remembers nothing.
            saved, afresh = enter(recorder, text), enter(recorder_for(ledger, "afresh", seed), text)
            assert saved == afresh
            if saved and saved.first <= saved.last:
                said = recorder.news(saved)
                news = News(said.events, said.destructions, said.findings)
                assert news == news_of_an_act(recorder.match, saved.first, fresh_only=True)
        ours, theirs = ([(type(e.event), e.action) for e in ledger.read(m).entries] for m in ("live", "afresh"))
        assert ours == theirs
