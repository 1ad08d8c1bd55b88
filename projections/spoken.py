"""Notation that a judge types about a stored match."""

from collections.abc import Sequence

from ledger import events as ev
from ledger.errors import Refused
from ledger.readers.notation import Cursor, Mistake, Scope, read_call, read_lines
from projections.filing import filed
from projections.line_of_play import in_force
from projections.rules.rulesets import rule_set
from projections.rulings import end_of_action

_VERBS = ("destroyed", "survived", "survives")
_USAGE = "CARD destroyed by effect of CARD, or CARD survived"


def scope_at(entries: Sequence[ev.Entry], upto: int | None = None) -> Scope:
    """The players and cards that a line can name after event `upto`."""
    opened = ev.Match("", list(entries[:1])).opened
    scope = Scope.after(rule_set(opened.rules).game, (entry.event for _, entry in in_force(entries, upto)))
    if opened.source.kind != "log":
        scope.players = filed(entries).players or scope.players
    return scope


def spoken_call(match: ev.Match, event: int, text: str) -> ev.Call | None:
    """The text as a call on a card's fate, or None if it is other words. "it" is the card of that event."""
    lines = read_lines(text.removesuffix("."), "", [])
    if len(lines) != 1 or lines[0].under:
        return None
    words = lines[0].words[lines[0].keyword == "ruled" :]
    scope = scope_at(match.entries, end_of_action(match.entries, event))
    subject = match.entries[event - 1].event
    own = subject.call.card if isinstance(subject, ev.Claimed) else getattr(subject, "card", None)
    keys = [word.key for word in words if word.key not in ("was", "is", "not")]
    if words and isinstance(own, str) and (keys[:1] == ["it"] or (keys and keys[0] in _VERBS)):
        own_word = type(words[0])(own, quoted=True)
        words, keys = [own_word, *words[words[0].key == "it" :]], ["", *keys[keys[0] == "it" :]]
    try:
        return read_call(Cursor(words, scope, _USAGE))
    except Mistake as mistake:
        # Words that begin like a call must not slip through as text: they would settle nothing.
        if len(keys) > 1 and keys[1] in _VERBS and (len(keys) == 2 or keys[2] in ("by", "to")):
            hint = f"{mistake.suggestion or 'Write it like: ' + _USAGE}. Other words go in --reason"
            raise Refused(f"the call cannot be read: {mistake.cause}. {hint}") from None
        return None
