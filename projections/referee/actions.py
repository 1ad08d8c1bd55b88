"""Referees one action after another."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action, BoardFact, Fact, Remark
from ledger.events.words import Phase
from projections.model.line_of_play import Numbered
from projections.model.verdicts import CardVerdict
from projections.referee.battle import BattleResolution
from projections.referee.chains import resolve, take_alone
from projections.referee.scribe import Scribe, TableRulings
from projections.referee.settling import settle
from projections.referee.zones import seated
from projections.rules.abilities import forbidden
from projections.rules.destination import destination
from projections.rules.games import rule_set

# A turn can move on to its Main Phase by itself, so "standby" may still follow that.
_LATER_PHASES = {"standby": ("end", "battle"), "main": ("end",), "battle": ("end",)}


class Referee:
    """Continues a log. After a Mistake, `scribe.line` is the line at fault, and this referee cannot be used again."""

    def __init__(self, entries: Sequence[ev.Entry], scribe: Scribe | None = None) -> None:
        """A `scribe` that has already seen the start of the entries saves replaying that part."""
        self.scribe = scribe or Scribe(ev.Match("", [entries[0]]).opened)
        self.scribe.follow(entries)
        self.board, self.judge, self.entries = self.scribe.board, self.scribe.judge, self.scribe.entries

    @property
    def under_way(self) -> bool:
        return self.judge.progress.under_way

    @classmethod
    def opening(cls, opened: ev.MatchOpened, scribe: Scribe | None = None) -> "Referee":
        life = rule_set(opened.rules, opened.options).game.starting_life
        return cls([ev.Entry(opened, 1), ev.Entry(ev.GameStarted((life, life)), 1, added=True)], scribe)

    def play(self, action: Action) -> None:
        scribe, statement = self.scribe, action.statement
        scribe.begin(action.line, statement, TableRulings([remark.event for remark in action.remarks]))
        if reread := [fact for fact in action.facts if isinstance(fact, ev.CardReread)]:
            for fact in reread:
                scribe.write(fact)
            scribe.refresh()
            action = replace(action, facts=tuple(fact for fact in action.facts if not isinstance(fact, ev.CardReread)))
        made = {token for use in fx.find(st.Use, statement) for token in use.tokens}
        made |= {fact.card for fact in action.facts if isinstance(fact, ev.CardDeclared)}
        self._check_tokens((statement, [f for f in action.facts if isinstance(f, ev.Saw | ev.Answered)]), made)
        if statement is None:
            # A sighting, or the end of the log, shows that the first board is complete.
            complete = all(isinstance(fact, ev.Saw) for fact in action.facts)
            if complete and self.judge.progress.setting_up and self.board.turn and not self.under_way:
                scribe.settle()
            self._state_facts(action)
            if any(isinstance(fact, ev.Answered) for fact in action.facts) and not self.judge.progress.setting_up:
                scribe.settle()
        elif isinstance(statement, st.NewGame):
            self._new_game()
        elif isinstance(statement, fx.ChangeLife) and statement.why == "set":
            self._set_life(statement)
        else:
            self._act(statement, action)
        self.judge.rest()

    def _check_tokens(self, named: object, made: set[str]) -> None:
        """The reader sets an id aside for each token that an effect could make, and cannot tell which it did."""
        for card in _cards_in(named):
            if card not in self.board.cards and card not in made and re.fullmatch(r"token\d+", card):
                raise Mistake(f"{card} was never Summoned", "See in the log what became of the effect that makes it")

    def _check_remarks(self, remarks: Iterable[Remark]) -> None:
        line = self.scribe.line
        for remark in remarks:
            self.scribe.line = remark.line
            self._check_tokens(remark, set())
        self.scribe.line = line

    def come_to_rest(self) -> None:
        """Writes the consequences of a judge's correction."""
        self.scribe.begin(None, None, TableRulings())
        self.scribe.settle()
        self.judge.rest()

    def _state_facts(self, action: Action) -> None:
        for fact in action.facts:
            if isinstance(fact, ev.ModifierStarted):
                self.scribe.start_modifier(fact, stated=True)
            else:
                self.scribe.write(seated(self.board, fact), stated=True)
        self.scribe.refresh()

    def _act(self, statement: st.AnyStatement, action: Action) -> None:
        scribe, progress = self.scribe, self.judge.progress
        self._remarks(action.remarks, ev.Chosen)
        # More cards of the first board can follow the game's opening turn line.
        opening = isinstance(statement, st.Turn) and not (self.board.turn or self.under_way)
        if progress.setting_up and not opening:
            scribe.settle()
        began = len(self.entries)
        if isinstance(statement, st.Attack):
            BattleResolution(scribe, statement).fight()
        elif isinstance(statement, st.Use | st.Chain):
            resolve(scribe, statement)
        elif isinstance(statement, st.Turn):
            self._turn(statement)
        elif isinstance(statement, st.NewPhase):
            had = self.judge.turns.phases
            if later := next((each for each in _LATER_PHASES.get(statement.phase, ()) if each in had), None):
                raise Mistake(f"this turn has reached its {later.title()} Phase already", "Begin the next turn first")
            self._phase(statement.phase, stated=True)
        elif isinstance(statement, st.Result):
            scribe.write(ev.GameEnded(statement.winner, statement.how), stated=True)
        elif isinstance(statement, fx.AnyStep):
            take_alone(scribe, statement)
        if not opening:
            settle(scribe)
        self._state_facts(action)
        self._check_remarks(action.remarks)
        # The first board is normally checked by the next action. A call on a card that it would destroy cannot wait.
        if progress.setting_up and any(call.card in self.judge.logic.pending() for call in scribe.table.calls):
            scribe.settle()
        self._leave_as_ruled(began)
        if any(scribe.table.damage.values()):
            raise Mistake("the table's damage has no attack or effect to belong to", "Put the ruled line after one")
        self._remarks(action.remarks, ev.Claimed, ev.DamageClaimed)
        scribe.look_at_life()
        if scribe.ending:
            scribe.write(scribe.ending)

    def _remarks(self, remarks: Iterable[Remark], *kinds: type[ev.Event]) -> None:
        line = self.scribe.line
        for remark in remarks:
            if isinstance(remark.event, kinds):
                self.scribe.line = remark.line
                self.scribe.write(remark.event, stated=True)
        self.scribe.line = line

    def _leave_as_ruled(self, began: int) -> None:
        """A card that the table destroyed or put elsewhere leaves, although the rules would have kept it."""
        scribe, judge = self.scribe, self.judge
        # What the table destroyed by rule may only follow from its other calls, so those come first.
        for call in sorted(scribe.table.calls, key=lambda call: "rule" in call.by):
            card = self.board.cards[call.card]
            destroyed = judge.progress.destruction_of(card.id)
            reachable = not judge.logic.out_of_reach(card, from_deck=True)
            stayed = card.arrived <= began or not card.came_from
            untouched = card.on_field or (stayed and reachable and not judge.fates.get(card.id))
            in_this_action = card.on_field or card.arrived > began
            if call.destroyed and untouched and not destroyed:
                bound, verdict = scribe.rules.game.usual_pile(card), CardVerdict("unknown", "", ())
                scribe.move(card, destination(self.board, scribe.rules, card, bound, verdict), "destroy", stated=True)
                # Cards that leave because this one did count as a later round of the rules' checks.
                scribe.settle(first_round=2)
            elif card.id in scribe.table.destinations and call.to not in (None, card.zone) and in_this_action:
                take_alone(scribe, fx.Move(fx.Ids((card.id,)), call.to, line=scribe.line or 0))
                scribe.settle()

    def _turn(self, turn: st.Turn) -> None:
        scribe, board, watches = self.scribe, self.board, self.judge.watches
        if goes_on := bool(board.turn or self.under_way):
            if "end" not in self.judge.turns.phases and (watches.waits_for("end") or watches.waits_for("battle")):
                self._phase("end")
            # Damage clears first, so a bonus that runs out kills nothing through old damage.
            for card in [card for card in board.field.values() if card.damage]:
                scribe.write(ev.DamageCleared(card.id))
            for card in [card for card in board.cards.values() if card.answers]:
                scribe.write(ev.Answered(card.id))
            scribe.end_modifiers(board.ends_with_this_turn)
            scribe.settle()
        scribe.write(ev.TurnStarted(turn.player, board.turn + 1 if turn.number is None else turn.number), stated=True)
        for card in [card for card in board.cards.values() if goes_on and card.position == "sleep"]:
            if card.controller == turn.player and not forbidden(board, card, "reboot", turn.player):
                scribe.write(ev.PositionChanged(card.id, "reboot"))
        if goes_on and watches.waits_for("standby"):
            self._phase("standby")
            self._phase("main")

    def _phase(self, phase: Phase, *, stated: bool = False) -> None:
        """A phase that the log does not name is written only if something applies in it."""
        after_a_battle = "battle" in self.judge.turns.phases
        self.scribe.write(
            ev.PhaseStarted(("main-2" if after_a_battle else "main-1") if phase == "main" else phase), stated=stated
        )
        settle(self.scribe)

    def _new_game(self) -> None:
        # A `game` line at the very top names the game that is already open.
        if self.board.cards or self.board.turn or self.board.result:
            life = self.scribe.rules.game.starting_life
            self.scribe.write(ev.GameStarted((life, life)), stated=True)

    def _set_life(self, statement: fx.ChangeLife) -> None:
        if self.under_way:
            hint = "Move it up, or write 'saw PLAYER life N' to check it, or 'gain' or 'pay' to change it"
            raise Mistake("a life line gives the life where the game's log begins", hint)
        take_alone(self.scribe, statement)


class Bookmark:
    """Gives a referee for any point of one growing record. Only going back costs a replay from the start."""

    def __init__(self) -> None:
        self._scribe: Scribe | None = None

    def referee(self, entries: Sequence[ev.Entry], *, move: bool = True) -> Referee:
        """Without `move`, the bookmark stays behind, as it must for entries that may not be kept."""
        scribe = self._scribe if self._scribe and self._scribe.can_follow(entries) else None
        if move:
            scribe = self._scribe = Referee(entries, scribe).scribe
        return Referee(entries, scribe and scribe.fork())


def stated_actions(line: Iterable[Numbered]) -> Iterator[tuple[list[Numbered], Action | None]]:
    """Each action's events, with the causes that the log stated for it, if it is play from a log."""
    for _, group in groupby(line, key=lambda numbered: numbered[1].action):
        events = list(group)
        entries = [entry for _, entry in events]
        first = entries[0]
        facts = tuple(_facts(entries))
        remarks = tuple(
            Remark(e.place or 0, e.event)
            for e in entries
            if isinstance(e.event, ev.Chosen | ev.Claimed | ev.DamageClaimed)
        )
        is_play = first.statement or (facts and not isinstance(first.event, ev.Corrected))
        line_number = first.statement.line if first.statement else first.place or 0
        yield events, Action(line_number, first.statement, facts, remarks) if is_play else None


def _cards_in(named: object) -> Iterator[str]:
    for part in fx.parts_of(named):
        if isinstance(part, fx.Ids):
            yield from part.cards
        elif isinstance(part, st.Use):
            yield from (part.card, *part.chosen, *part.paying, *part.choosing)
        elif isinstance(part, st.Attack):
            yield from filter(None, (part.attacker, part.target))
        elif isinstance(part, ev.Saw | ev.Call | ev.Answered) and part.card:
            yield part.card


def _facts(entries: Sequence[ev.Entry]) -> Iterator[Fact]:
    """A card's text, and what it is equipped to, are facts only as part of its declaration."""
    declaring, is_play = False, entries[0].statement is not None
    for event in (entry.event for entry in entries if not entry.added or isinstance(entry.event, ev.CardReread)):
        if (
            isinstance(event, ev.CardDeclared | ev.CardReread | ev.Saw | ev.Answered)
            or (declaring and isinstance(event, ev.CardDescribed | ev.Equipped))
            or (isinstance(event, BoardFact) and not is_play)
        ):
            yield event
        declaring = isinstance(event, ev.CardDeclared) or (declaring and isinstance(event, ev.CardDescribed))
