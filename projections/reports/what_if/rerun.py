"""The impact of a mistake in a record that states causes: the referee plays them again."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import statements as st
from ledger.events.actions import Action
from ledger.events.effects import Boost, Grant, Negate, Step, find, ids_in
from projections.hearing.audit import audit
from projections.model import wording
from projections.model.board import Board
from projections.model.line_of_play import Numbered, replay
from projections.model.verdicts import Finding
from projections.referee import Bookmark, Referee
from projections.reports.snapshot import board_after, card_state
from projections.reports.story import history
from projections.reports.what_if.comparison import Comparison, Consequence, Impact, compare, standing_of

# The events at which the table allows an effect.
_ALLOWED = (ev.EffectStarted, ev.Activated)


class Rerun:
    """Referees the stated causes again, without the wrong call and without the triggers that only it allowed."""

    def __init__(self, match: ev.Match, result: Impact, groups: Sequence[tuple[list[Numbered], Action | None]]) -> None:
        self.match, self.result, self.groups = match, result, groups
        self.told = history(match)
        self.referee, self.bookmark = Referee(match.entries[: result.rewind_to]), Bookmark()
        self.stored = board_after(match, result.rewind_to)
        # If an earlier release refereed the log, it is also played again with the call. Otherwise a change of rules
        # would be charged to the call.
        is_old = groups[0][0][0][1].edition < ev.EDITION
        self.control = Referee(match.entries[: result.rewind_to]) if is_old else None
        self.as_played: defaultdict[int, list[Finding]] = defaultdict(list)
        for finding in audit(match).findings:
            self.as_played[finding.event].append(finding)

    @property
    def played(self) -> Board:
        """The game as played, by the same rules as the game without the call."""
        return self.control.board if self.control else self.stored

    def _follow(self, events: list[Numbered], action: Action | None) -> None:
        replay(self.stored, events)
        if self.control and action:
            try:
                self.control.play(action)
            except Mistake:
                self.control = None

    def _compare(self, event: int) -> Comparison:
        return compare(self.match, event, self.referee.board, self.control.board if self.control else None)

    def run(self) -> None:
        result, last, agreed = self.result, 0, True
        for index, (events, action) in enumerate(self.groups):
            known = len(self.referee.entries)
            if index and (_ends_the_game(events) or not self._play(events, action)):
                break
            if not index and action:
                self._play(events, self._without_the_call(action), first=True)
            self._follow(events, action)
            last = events[-1][0]
            new = (*self.referee.entries[known:], *(entry for _, entry in events))
            agreed = agreed and not result.wrong_triggers and self._still_agree(new)
            result.rewind_to = last if agreed else result.rewind_to
            if not index:
                result.boards.append(self._compare(last))
        later = self._compare(last)
        if [row.subject for row in later.differences] != [row.subject for row in result.boards[0].differences]:
            result.boards.append(later)

    def _still_agree(self, new: Iterable[ev.Entry]) -> bool:
        """Whether the two boards still agree.

        A card in a pile can differ only if these events, of either game, put it there.
        """
        ours, theirs = self.played, self.referee.board
        moved = (entry.event.card for entry in new if isinstance(entry.event, ev.CardMoved | ev.CardDeclared))

        def standing(board: Board, card: str) -> str:
            return standing_of(card_state(board, board.cards[card]) if card in board.cards else None)

        cards = {*ours.field, *theirs.field, *moved}
        return ours.life == theirs.life and all(standing(ours, card) == standing(theirs, card) for card in cards)

    def _without_the_call(self, action: Action) -> Action:
        finding = self.result.finding
        entry = self.match.entries[finding.event - 1]
        if finding.kind in ("impossible-action", "face-down-effect") and isinstance(entry.event, _ALLOWED):
            return _without_effect(action, entry.place)
        if finding.kind in ("impossible-action", "impossible-move"):
            return Action(action.line, facts=action.facts)
        # One battle called backwards is two wrong lines, and neither should stay.
        wrong = [
            f
            for number, _ in self.groups[0][0]
            for f in self.as_played[number]
            if f.severity == "error" or f.follows == finding.event
        ]
        damage = {f.card and f.card.id for f in wrong if f.kind in ("wrong-damage", "wrong-life")}
        fates = {f.card and f.card.id for f in wrong}

        def is_the_call(event: ev.Event) -> bool:
            if isinstance(event, ev.DamageClaimed):
                return event.card in damage
            return isinstance(event, ev.Claimed) and event.call.card in fates

        return replace(action, remarks=tuple(remark for remark in action.remarks if not is_the_call(remark.event)))

    def _play(self, events: list[Numbered], action: Action | None, *, first: bool = False) -> bool:
        """Plays one action. Gives False, with the game left as it was, if it could not have happened."""
        if action is None:
            return True
        before, known = len(self.referee.entries), len(self.referee.judge.findings)
        why = None if first else self._out_of_place(action)
        try:
            if why is None:
                # The table's later calls were about the game as played, not about this one.
                choices = tuple(remark for remark in action.remarks if isinstance(remark.event, ev.Chosen))
                self.referee.play(action if first else replace(action, remarks=choices))
        except Mistake as mistake:
            why = mistake.cause
        own = {(f.kind, f.card) for number, _ in events for f in self.as_played[number]}
        for finding in self.referee.judge.findings[known:] if why is None else ():
            place = self.referee.entries[finding.event - 1].place
            started = next((n for n, e in events if e.place == place and isinstance(e.event, _ALLOWED)), 0)
            theirs = (finding.kind, finding.card) in own and not self._is_ours(started)
            if finding.kind == "wrong-trigger" and started and not theirs:
                truth = wording.headline(finding)
                self.result.wrong_triggers.append(
                    Consequence(started, self.told[started - 1].text, truth, finding.card)
                )
                self._go_back(before)
                return self._play(events, _without_effect(action, place), first=first)
            if finding.kind in ("impossible-action", "impossible-move") and not theirs and not first:
                why = why or wording.headline(finding)
        if why is None:
            return True
        start = next((number for number, entry in events if not entry.added), events[0][0])
        self.result.first_impossible = Consequence(start, self.told[start - 1].text, wording.stop(why))
        self._go_back(before)
        return False

    def _go_back(self, to: int) -> None:
        self.referee = self.bookmark.referee(self.referee.entries[:to])

    def _is_ours(self, event: int) -> bool:
        """Whether a trigger that is wrong as played too is this mistake, or follows from it."""
        call = self.result.finding.event
        return event == call or any(finding.follows == call for finding in self.as_played[event])

    def _out_of_place(self, action: Action) -> str | None:
        should, played = self.referee.board, self.played
        if should.result and not played.result and action.statement and not isinstance(action.statement, st.Result):
            return "The game would have been over"
        for card in _actors(action.statement):
            if card in should.cards and should.cards[card].zone != played.cards[card].zone:
                zones = (wording.place(board.cards[card].zone) for board in (should, played))
                return "{} would have been in {}, not in {}".format(should.name(card), *zones)
        return None


def _ends_the_game(events: list[Numbered]) -> bool:
    """Whether these events start a new game or correct this one, after which the boards cannot be compared."""
    return any(isinstance(entry.event, ev.GameStarted | ev.Corrected) for _, entry in events)


def _without_effect(action: Action, line: int | None) -> Action:
    if isinstance(action.statement, st.Attack):
        return replace(action, statement=replace(action.statement, effects=_others(action.statement.effects, line)))
    if isinstance(chain := action.statement, st.Chain):
        if rest := _others((chain,), line):
            return replace(action, statement=rest[0])
        action = replace(action, statement=replace(chain.links[0], answers=chain.answers))
    if isinstance(action.statement, st.Use) and action.statement.answers:
        # The Summon that it answered still happens.
        return replace(action, statement=replace(action.statement, steps=(), because=None))
    return Action(action.line, facts=action.facts)


def _others(effects: Iterable[st.Use | st.Chain], line: int | None) -> tuple[st.Use | st.Chain, ...]:
    kept = []
    for each in effects:
        if isinstance(each, st.Chain):
            each = replace(each, links=tuple(link for link in each.links if link.line != line))
        if each.links if isinstance(each, st.Chain) else each.line != line:
            kept.append(each)
    return tuple(kept)


def _actors(statement: st.AnyStatement | None) -> Iterator[str]:
    """The cards that a statement needs to be where they were. A trigger is judged by its `because` instead."""
    if isinstance(statement, st.Attack):
        yield from filter(None, (statement.attacker, statement.target))
        for effect in statement.effects:
            yield from _actors(effect)
    elif isinstance(statement, st.Chain):
        for link in statement.links:
            yield from _actors(link)
    elif isinstance(statement, st.Use) and not statement.because:
        yield statement.card
        yield from statement.chosen
        for step in find(Step, statement.effect):
            yield from _named_by(step)
    elif isinstance(statement, Step):
        for step in find(Step, statement):
            yield from _named_by(step)


def _named_by(step: Step) -> Iterator[str]:
    """A negation is judged by what it answers, and what an ability covers need not be there."""
    acted_on = step.ability if isinstance(step, Grant) and isinstance(step.ability, Boost) else step
    for cards in () if isinstance(step, Negate) else (getattr(acted_on, "cards", None), getattr(step, "monster", None)):
        yield from ids_in(cards) if cards else ()
