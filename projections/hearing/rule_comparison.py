"""A match as another rule set would have had it. Nothing is stored."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake, Refused
from projections.formats.registry import format_of
from projections.hearing.audit import Audit, audit
from projections.model import wording
from projections.model.card import CardRef
from projections.model.line_of_play import in_force
from projections.model.verdicts import Destruction
from projections.rules.games import rule_set


class ChangedVerdict(Struct, frozen=True):
    card: CardRef
    game: int
    turn: int
    was: str
    now: str


def under_rules(
    match: ev.Match, rules: str | None = None, options: Sequence[tuple[str, str]] = ()
) -> tuple[Audit, list[ChangedVerdict]]:
    """The audit under other rules, and the verdicts that change.

    A log's stated causes are refereed again, so its event numbers can differ. A replay's moves stay as they were.
    """
    opened = match.opened
    if not format_of(opened).has_play:
        return audit(match), []
    chosen = tuple(options) if rules else tuple((dict(opened.options) | dict(options)).items())
    rules = rules or opened.rules
    if rule_set(rules).game != rule_set(opened.rules).game:
        raise Refused(f"{match.id} was played under {opened.rules}, and {rules} is for another game")
    rule_set(rules, chosen)
    first = replace(match.entries[0], event=replace(opened, rules=rules, options=chosen))
    entries = _refereed_again(match, first) if format_of(opened).states_causes else [first, *match.entries[1:]]
    before, after = audit(match), audit(ev.Match(match.id, entries))
    return after, _changes(before.destructions, after.destructions)


def _refereed_again(match: ev.Match, first: ev.Entry) -> list[ev.Entry]:
    # Every audit loads this module, and few need the referee.
    from projections.referee import Referee, stated_actions
    from projections.referee.scribe import TableRulings

    referee = Referee([first, *match.entries[1:2]])
    # Where each old action's events begin now, so that a correction still points into its action.
    moved: dict[int, int] = {}
    for events, action in stated_actions(in_force(match.entries)[2:]):
        start, opening = len(referee.entries) + 1, events[0][1].event
        try:
            if action:
                referee.play(action)
            elif isinstance(opening, ev.Corrected | ev.MatchFiled):
                referee.scribe.begin(None, None, TableRulings())
                for _, entry in events:
                    event = entry.event
                    if isinstance(event, ev.Corrected):
                        event = replace(event, event=moved.get(event.event, 1))
                    referee.scribe.write(event, stated=True)
                referee.judge.rest()
                referee.come_to_rest()
        except Mistake as mistake:
            raise Refused(
                f"under those rules {match.id} cannot go on past event {events[0][0]}: {mistake.cause}"
            ) from None
        for number, entry in events:
            same = (n for n in range(start, len(referee.entries) + 1) if referee.entries[n - 1].event == entry.event)
            moved[number] = next(same, start)
    return referee.entries


def _changes(before: Sequence[Destruction], after: Sequence[Destruction]) -> list[ChangedVerdict]:
    def keyed(fates: Sequence[Destruction]) -> dict[tuple[int, int, CardRef, int], str]:
        return {(f.game, f.turn, f.card, f.place or 0): f"{wording.fate(f)}, and {wording.went(f.to)}" for f in fates}

    was, now = keyed(before), keyed(after)
    keys = sorted(was.keys() | now.keys(), key=lambda key: (key[0], key[1], key[3], key[2].id))
    spared = "not destroyed"
    return [
        ChangedVerdict(key[2], key[0], key[1], was.get(key, spared), now.get(key, spared))
        for key in keys
        if was.get(key) != now.get(key)
    ]
