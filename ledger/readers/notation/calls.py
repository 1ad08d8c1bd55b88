"""The words of `ruled` and `because`: what somebody says became of a card."""

from msgspec.structs import asdict, replace

from ledger.errors import Mistake
from ledger.events import AwaitedEvent, Call
from ledger.events.words import Cause
from ledger.readers.notation.cursor import Cursor
from ledger.readers.notation.lines import Word

_CAUSES: dict[str, Cause] = {
    "battle": "battle",
    "effect": "effect",
    "card-effect": "effect",
    "rule": "rule",
    "rule-effect": "rule",
    "game-mechanic": "rule",
    "game-mechanics": "rule",
}


def read_call(cursor: Cursor) -> Call:
    to = cursor.option("to", Cursor.whereabouts)
    card = cursor.card()
    cursor.take("was", "is")
    if cursor.expect("survived", "survives", "not destroyed", "destroyed") != "destroyed":
        cursor.end()
        return Call(card, destroyed=False, to=to)
    return _circumstances(cursor, Call(card, to=to))


def _circumstances(cursor: Cursor, call: Call) -> Call:
    while cursor:
        if cursor.take("by opponent", "by the opponent"):
            call = replace(call, by_opponent=True)
        elif cursor.take("on field", "on the field", "from field", "from the field"):
            call = replace(call, on_field=True)
        elif cursor.take("and sent to"):
            call = replace(call, to=cursor.place())
        elif cursor.take("and banished"):
            call = replace(call, to="banished")
        elif cursor.take("or by", "or", "by the", "by"):
            cause = cursor.choice("battle, effect or rule", _CAUSES)
            call = replace(call, by=(*call.by, cause))
            if cause != "rule" and cursor.take("with" if cause == "battle" else "of"):
                call = replace(call, sources=_sources(cursor))
        else:
            cursor.end()
    return call


def _sources(cursor: Cursor) -> tuple[str, ...]:
    """A list of cards, which "and sent to" does not go on."""
    sources = [cursor.card()]
    while (cursor.peek(1) not in ("sent", "banished") or cursor.scope.knows(cursor.peek(1))) and cursor.take(
        ", and", ",", "and"
    ):
        sources.append(cursor.card())
    return tuple(sources)


def read_trigger(cursor: Cursor, own_card: str) -> AwaitedEvent:
    """Only "when", together with "you can", can miss the timing."""
    when = cursor.expect("because", "when", "if") == "when" or (not cursor.at_card() and bool(cursor.take("when")))
    optional = cursor.take_anywhere(", you can", "you can", "optional")
    if cursor.peek() in ("it", "self") and not cursor.at_card():
        cursor.words[0] = Word(own_card, quoted=True)
    return replace(_awaited(cursor), can_miss=when and bool(optional))


def _awaited(cursor: Cursor) -> AwaitedEvent:
    ahead = Cursor(cursor.words, cursor.scope, cursor.usage)
    to = ahead.option("to", Cursor.whereabouts)
    card = ahead.card()
    ahead.take("was", "is")
    verb = ahead.take("sent from the field to", "sent to", "banished", "left the field", "leaves the field", "destroys")
    if verb is None:
        if not Cursor(ahead.words, ahead.scope).take("survived", "survives", "not destroyed", "destroyed"):
            raise ahead.missing("'destroyed', 'sent to the GY', 'banished', 'left the field' or 'destroys by battle'")
        return AwaitedEvent(**asdict(read_call(cursor)))
    cursor.words = ahead.words
    if verb == "destroys":
        any_monster = cursor.peek() == "by" or cursor.take("a monster", "an opponent's monster")
        call = _circumstances(cursor, Call(card if any_monster else cursor.card(), to=to))
        if call.by != ("battle",):
            raise Mistake(
                "'destroys' needs 'by battle'", "For an effect, write: because CARD destroyed by effect of CARD"
            )
        return AwaitedEvent(**asdict(replace(call, sources=(card,))), what="destroys")
    to = cursor.place() if verb.startswith("sent") else "banished" if verb == "banished" else to
    call = _circumstances(cursor, Call(card, destroyed=False, to=to))
    if verb.endswith("the field"):
        return AwaitedEvent(**asdict(call), what="left")
    return AwaitedEvent(**asdict(replace(call, on_field=call.on_field or "field" in verb)), what="moved")
