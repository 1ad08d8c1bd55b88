"""DuelingBook replays: real-looking plays on the wrong cards, and fields of the wrong kind."""

import json

from ledger.readers.duelingbook.card_plays import CARD_PLAYS
from ledger.readers.duelingbook.match import KINDS
from tests.fuzz.target import Target
from tests.ledger.readers.duelingbook.examples import table1, table2

PLAYS = sorted(KINDS) + sorted(CARD_PLAYS) * 3
ZONES = ("M-1", "M-3", "M2-3", "S-1", "S-3", "F-1", "Left EMZ", "Right Pendulum")
JUNK = (None, -1, 0, 2**70, 1e300, "", "?", "²", "9" * 5000, *ZONES, [], [1, 2], [None], {}, True, "\0", "\ud800")


def invented(chance, plays):
    handles = [play["id"] for play in plays if "id" in play] + [1, 2, 41, 71, 900]
    play = {key: chance.choice(handles) for key in ("id", "start_id", "end_id", "attacking_id", "attacked_id")}
    play |= {"play": chance.choice(PLAYS), "username": chance.choice(plays).get("username"), "atk": "0", "total": 1}
    play |= {"zone": chance.choice(ZONES), "order": [play["username"]], "amount": chance.choice((-9000, 500))}
    play |= {key: chance.choices(handles, k=2) for key in ("prev", "hand", "deck") if chance.random() < 0.2}
    return chance.choice(({}, chance.choice(plays))) | play


def change(chance, data, scramble):
    try:
        replay = json.loads(data)
        plays = replay["plays"] = [dict(play) for play in replay["plays"]] or [{"play": "Good"}]
    except (ValueError, LookupError, TypeError, RecursionError):
        return scramble(data)
    for _ in range(chance.randint(1, 12)):
        at = chance.randrange(len(plays))
        plays.insert(at, invented(chance, plays) if chance.random() < 0.6 else plays.pop(chance.randrange(len(plays))))
    for _ in range(chance.randint(0, 3)):
        part = chance.choice((replay, *plays))
        if (inner := [each for each in part.values() if isinstance(each, dict)]) and chance.random() < 0.5:
            part = chance.choice(inner)
        part[chance.choice(sorted(part) or ["play"])] = chance.choice(JUNK)
    del plays[300:]
    if chance.random() < 0.1:
        return json.dumps({"replays": [{"replayId": 1, "plays": plays[:9], "allPlays": plays}]}).encode()
    return json.dumps({"plays": plays} if chance.random() < 0.1 else replay).encode()


TARGET = Target("fuzz.json", lambda: [table1().data(), table2().data()], change)
