"""The words of `ruled` and `because`: what somebody says became of a card."""

from ledger.events import Call
from ledger.events.words import Cause
from ledger.readers.notation.cursor import Cursor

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
    by: list[Cause] = []
    sources: tuple[str, ...] = ()
    by_opponent = on_field = False
    while cursor:
        if cursor.take("by opponent", "by the opponent"):
            by_opponent = True
        elif cursor.take("on field", "on the field"):
            on_field = True
        elif cursor.take("or by", "or", "by the", "by"):
            by.append(cursor.choice("battle, effect or rule", _CAUSES))
            if by[-1] != "rule" and cursor.take("with" if by[-1] == "battle" else "of"):
                sources = cursor.listed(Cursor.card)
        else:
            cursor.end()
    return Call(card, True, tuple(by), sources, to, by_opponent, on_field)
