"""Notation that a judge types about a stored match."""

from collections.abc import Sequence

from ledger import events as ev
from ledger.errors import Mistake, Refused
from ledger.messages import CommandTip, Message, joined
from ledger.readers.notation import Cursor, Scope, read_call, read_lines
from ledger.readers.notation.cursor import Undeclared
from ledger.readers.notation.lines import Word
from projections.formats.registry import format_of
from projections.model.filing import filed
from projections.model.line_of_play import in_force
from projections.model.related_events import action_of
from projections.rules.games import rule_set

_VERBS = ("destroyed", "survived", "survives")
_USAGE = "CARD destroyed by effect of CARD, or CARD survived"


def scope_at(entries: Sequence[ev.Entry], upto: int | None = None) -> Scope:
    """The players and cards that a line can name after event `upto`."""
    opened = ev.Match("", list(entries[:1])).opened
    scope = Scope.after(rule_set(opened.rules).game.id, (entry.event for _, entry in in_force(entries, upto)))
    if not format_of(opened).written:
        scope.players = filed(entries).players or scope.players
    return scope


def spoken_call(match: ev.Match, event: int, text: str) -> ev.Call | None:
    """The text as a call on a card's fate, or None if it is other words. "it" is the card of that event."""
    lines = read_lines(text.removesuffix("."), "", [])
    if len(lines) != 1 or lines[0].under:
        return None
    words = lines[0].words[lines[0].keyword == "ruled" :]
    scope = scope_at(match.entries, action_of(match.entries, event)[-1])
    subject = match.entries[event - 1].event
    own = subject.call.card if isinstance(subject, ev.Claimed) else getattr(subject, "card", None)
    keys = [word.key for word in words if word.key not in ("was", "is", "not")]
    if words and isinstance(own, str) and (keys[:1] == ["it"] or (keys and keys[0] in _VERBS)):
        own_word = Word(own, quoted=True)
        words, keys = [own_word, *words[words[0].key == "it" :]], ["", *keys[keys[0] == "it" :]]
    try:
        return read_call(Cursor(_with_names_whole(words, scope), scope, _USAGE))
    except Mistake as mistake:
        # Words that begin like a call must not slip through as text: they would settle nothing.
        if len(keys) > 1 and keys[1] in _VERBS and (len(keys) == 2 or keys[2] in ("by", "to")):
            hint = mistake.suggestion or f"Write it like: {_USAGE}"
            if isinstance(mistake, Undeclared):
                hint = Message(CommandTip(f"'matchledger why {match.id} NAME' shows a card's id"))
            raise Refused("the call cannot be read: ", joined(". ", mistake.cause, hint)) from None
        return None


def _with_names_whole(words: list[Word], scope: Scope) -> list[Word]:
    """Joins the words of each card's name. They need no quotes here, since the whole call is in quotes already."""
    for start in range(len(words)):
        for end in range(len(words), start + 1, -1):
            name = " ".join(word.text for word in words[start:end]).replace(" ,", ",")
            if scope.cards_called(name):
                return [*words[:start], Word(name, quoted=True), *_with_names_whole(words[end:], scope)]
    return words
