"""The floor call, for programs."""

from litestar.params import FromQuery, JSONBody
from msgspec import Struct
from msgspec.structs import replace

from cli.web.gate import JUDGES
from cli.web.routes import GET, POST, Asking, api
from ledger.events import Printing
from projections.desk.floor.calling import Call, hear_call, open_call, suggest_cards
from projections.desk.floor.labels import verbs_in_words
from projections.desk.floor.saving import Kept, Saving, save_call
from projections.desk.floor.situation import Situation
from projections.rules.games import rule_set


class NewCall(Struct):
    """A situation to start from, and the words of each verb that a step can have."""

    situation: Situation
    verbs: dict[str, str]


@api(GET, "/floor", JUDGES)
def opening(
    visit: Asking, match: FromQuery[str] = "", rules: FromQuery[str] = "", at: FromQuery[int | None] = None
) -> NewCall:
    """Opens a floor call, for a table's match or under a rule set. It can begin with the board `at` an event."""
    situation = open_call(visit.desk, visit.actor, match=match, rules=rules, at=at)
    return NewCall(situation, verbs_in_words(rule_set(situation.rules).game))


@api(GET, "/floor/cards", JUDGES)
def cards(visit: Asking, game: FromQuery[str], name: FromQuery[str]) -> list[Printing]:
    """The library's cards that a part of a name could mean, the likeliest first."""
    return suggest_cards(visit.desk, visit.actor, game, name)


@api(POST, "/floor/verdict", JUDGES, status_code=200)
def verdict(visit: Asking, data: JSONBody[Situation]) -> Call:
    """The verdict on a situation, its open questions, and the board afterwards. Nothing is stored."""
    return hear_call(visit.desk, visit.actor, data).call


@api(POST, "/floor/calls", JUDGES)
def save(visit: Asking, data: JSONBody[Saving]) -> Kept:
    """A call with a `key` is stored once, however often it is sent. The header Idempotency-Key can give one."""
    key = data.situation.key or visit.request.headers.get("idempotency-key", "")
    return save_call(visit.desk, visit.actor, replace(data, situation=replace(data.situation, key=key)))
