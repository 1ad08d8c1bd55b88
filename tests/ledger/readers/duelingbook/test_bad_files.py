import json

import pytest

from ledger import events as ev
from ledger import limits
from ledger.errors import BadInput, UnknownKind
from tests.ledger.readers.duelingbook.builder import Duel, read_duelingbook
from tests.ledger.readers.duelingbook.examples import table1


def changed(**fields):
    return json.dumps(json.loads(Duel().game().data()) | fields).encode()


def nested(levels):
    return changed(extra=None).replace(b"null", b"[" * levels + b"]" * levels)


OTHER_THINGS = [b"", b"[1, 2]", b'{"name": "plays"}', b"rules ygo\n", b'{"a": 1}\n{"a": 2}\n', b'{"plays": 7}']
OTHER_THINGS += [changed(plays=[]), changed(plays=[{"play": "e4"}, {"play": "e5"}]), b'{"plays": ["Hamlet"]}']


@pytest.mark.parametrize("data", OTHER_THINGS)
def test_other_things_are_of_an_unknown_kind(data):
    with pytest.raises(UnknownKind, match=r"other\.json"):
        read_duelingbook(data, "other.json")


REFUSALS = {
    "cut short": table1().data()[:5000],
    "header: the replay is damaged": changed(plays=7),
    "play 1: it does not say what kind of play": changed(plays=[{"play": "Good"}, 7]),
    "play 0: it does not say which player goes first": changed(plays=[{"play": "Pick first"}]),
    "play 0: the start of a game is damaged": changed(plays=[{"play": "Pick first", "cards": 7}]),
    "play 0: it is longer than the limit": changed(plays=[{"play": "Duel message", "message": "a" * 200_000}]),
    "two different players": b'{"plays": [{"play": "Pick first", "order": ["kai_plays"]}]}',
    "no game starts": b'{"plays": [{"play": "RPS", "player1": "kai_plays", "player2": "mio88"}]}',
    "tag duel": changed(tag_duel=True),
    "play 1: the game has more cards": changed(player1=Duel().deck(0) | {"main_total": 999_999_999}),
    "nested deeper": nested(limits.NESTING),
    "nested deeper than the limit": nested(100_000),
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_damaged_replay_is_refused_with_its_cause(cause):
    with pytest.raises(BadInput, match=rf"^bad\.json.*{cause}"):
        read_duelingbook(REFUSALS[cause], "bad.json")


def test_nesting_up_to_the_limit_and_brackets_in_chat_are_fine():
    duel = Duel().game()
    duel.say(0, '\\"' + "[{" * 50 + "\\")
    assert len(duel.events(ev.Chatted)) == 1
    assert read_duelingbook(nested(limits.NESTING - 1), "deep.json")


@pytest.mark.parametrize(
    ("limit", "value", "cause"),
    [("EVENTS_IN_A_MATCH", 200, "more events"), ("EVENTS_IN_A_MATCH", 20, "more plays"), ("FILE_BYTES", 99, "larger")],
)
def test_size_limits(monkeypatch, limit, value, cause):
    monkeypatch.setattr(limits, limit, value)
    with pytest.raises(BadInput, match=cause):
        table1().read()
