import copy
import json
import os
import random

import msgspec
import pytest

from ledger import events as ev
from ledger import limits
from ledger.errors import BadInput, UnknownKind
from ledger.readers.duelingbook import read_duelingbook
from ledger.readers.duelingbook.cards import CARD_PLAYS
from ledger.readers.duelingbook.match import KINDS
from projections.board import Board
from projections.rules.rulesets import rule_set
from projections.rules.ygo.manual import ManualJudge
from tests.ledger.duelingbook.builder import Duel
from tests.ledger.duelingbook.examples import table1, table2

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "300"))


def changed(**fields):
    return json.dumps(json.loads(Duel().game().data()) | fields).encode()


def nested(levels):
    return changed(extra=None).replace(b"null", b"[" * levels + b"]" * levels)


@pytest.mark.parametrize("data", [b"", b"[1, 2]", b'{"name": "plays"}', b"rules ygo\n", b'{"a": 1}\n{"a": 2}\n'])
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
    "two different players": b'{"plays": []}',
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


def scrambled(rng, replay):
    """Real-looking plays on the wrong cards, and fields of the wrong kind."""
    plays, kinds = replay["plays"], sorted(KINDS) + sorted(CARD_PLAYS) * 3
    junk = (None, -1, 2**70, 1e300, "", "?", "M2-1", "Left EMZ", [], [1, 2], {}, True, "\0", "mio88")
    for _ in range(rng.randint(1, 60)):
        handles = {key: rng.choice((1, 2, 3, 6, 41, 71, 72, 900)) for key in ("id", "start_id", "end_id")}
        attack = {"attacking_id": handles["id"], "attacked_id": handles["end_id"], "atk": "0", "total": 1}
        play = {"play": rng.choice(kinds), "username": replay[rng.choice(("player1", "player2"))]["username"]}
        play |= {"zone": rng.choice(("M-1", "M-3", "M2-3", "S-1", "F-1")), "order": [play["username"]]}
        plays.insert(rng.randrange(len(plays)), play | handles | attack)
    for _ in range(rng.randint(0, 3)):
        part = rng.choice((replay, replay["player1"], *plays))
        part = part["card"] if isinstance(part.get("card"), dict) and rng.random() < 0.5 else part
        if (key := rng.choice(sorted(part))) != "player1":
            part[key] = rng.choice(junk)
    return {"plays": plays} if rng.random() < 0.2 else replay


def test_any_input_gives_a_match_that_replays_or_a_clean_refusal():
    rng, read = random.Random(5), 0
    samples = [json.loads(table().data()) for table in (table1, table2)]
    for _ in range(ROUNDS):
        data = bytearray(json.dumps(scrambled(rng, copy.deepcopy(rng.choice(samples)))).encode())
        if rng.random() < 0.2:
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            entries = read_duelingbook(bytes(data), "fuzz.json")
        except (BadInput, UnknownKind):
            continue
        read += 1
        assert msgspec.json.decode(msgspec.json.encode(entries), type=list[ev.Entry]) == entries
        judge = ManualJudge(rule_set("ygo"), Board())
        judge.watch(enumerate(entries, 1))
        judge.finish()
        assert {finding.severity for finding in judge.findings} <= {"note"}
    assert read > ROUNDS // 2
