"""Turns a situation into a log's actions, and has the referee play them. Nothing here is ever text to be parsed."""

import re
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake, Refused
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action, Remark
from ledger.events.words import SQUARES
from ledger.messages import Needs
from ledger.names import fold
from ledger.readers.notation.compound_actions import end_game, join
from ledger.readers.notation.steps import NO_STEPS
from projections.desk.acts import typed
from projections.desk.desk import Desk
from projections.desk.floor import situation as said
from projections.desk.floor.choices import COST_OF_ITSELF, Choices, Given, choices_under, chosen
from projections.desk.floor.declaring import declared
from projections.desk.floor.library import library_of
from projections.desk.floor.situation import Said, Situation, cards_in
from projections.formats.registry import format_of
from projections.model.board import Board, BrokenRecord
from projections.referee import Referee
from projections.rules.games import rule_set

PRINTED = "printed"
# What is said of a play, and is no play itself.
_Aside = said.Saves | said.Chooses | said.Ruled | said.Took


class Played(Struct, frozen=True):
    """A match as it would be with the call, whose events begin at `first`. Its plays begin at `first_play`."""

    match: ev.Match
    first: int
    first_play: int
    board: Board
    choices: Choices


def takes_play(match: ev.Match) -> bool:
    return format_of(match.opened).states_causes and format_of(match.opened).has_play


def play(desk: Desk, situation: Situation, log: ev.Match | None, source: str = "") -> Played:
    """On the end of a log, or else as a match of its own, from the `source` with that hash."""
    if log:
        referee, first = Referee(log.entries), len(log.entries) + 1
    else:
        one, other = (" ".join(typed(name, "a player's name").split()) for name in situation.players)
        if fold(one) == fold(other):
            raise Refused("both players have the same name. Tell them apart, with an initial for example")
        opened = ev.MatchOpened(rule_set(situation.rules).name, (one, other), ev.Source("log", "", source))
        referee, first = Referee.opening(opened), 1
    script = _Script(desk, situation, referee)
    try:
        if log and (situation.new_game or referee.board.result):
            referee.play(Action(0, st.NewGame()))
        first_play = script.run()
    except Mistake as mistake:
        # Its suggestion is about notation.
        raise Refused(mistake.cause) from None
    except BrokenRecord:
        raise Refused("that card came only later, so it had no part in this") from None
    match = ev.Match(log.id if log else "", referee.entries)
    return Played(match, first, first_play, referee.board, script.choices)


class _Script:
    """Each action's line is one more than the place of what was said."""

    def __init__(self, desk: Desk, situation: Situation, referee: Referee) -> None:
        self.situation, self.referee, self.board = situation, referee, referee.board
        self.choices = choices_under(referee.scribe.rules.name)
        self.library = library_of(desk, self.choices.game.id)
        self.standing = situation.standing()
        self.cards: dict[str, ev.CardDeclared] = {}
        self.actions: list[Action] = []
        # By line, the cards that came after the start.
        self.late: dict[int, Action] = {}
        # The play that a ruling or a choice is about. A trigger is only that play's aftermath.
        self.subject: Action | None = None

    def run(self) -> int:
        referee, board = self.referee, self.board
        self.cards = {card.id: card.printed for card in board.cards.values()}
        for action in self._opening():
            referee.play(action)
        first_play = len(referee.entries) + 1
        for index, each in self.standing.items():
            self._add(index + 1, each)
        joined: list[Action] = []
        for action in self.actions:
            join(joined, action, self.cards.__getitem__)
        end_game(joined)
        for action in joined:
            if (player := self._whose_turn(action)) is not None:
                referee.play(Action(0, st.Turn(player)))
            referee.play(action)
        return first_play

    def _opening(self) -> list[Action]:
        """Declares the cards that were there from the start, and leaves the others standing."""
        actions, saved = [], set(self.cards)
        if self.situation.life and not self.referee.under_way:
            actions += [Action(0, fx.ChangeLife(seat, n, "set")) for seat, n in enumerate(self.situation.life)]
        meanings = [each for each in self.standing.values() if isinstance(each, said.Means)]
        squares = {card.zone for card in self.board.field.values() if card.zone in SQUARES}
        puts = {index: each for index, each in self.standing.items() if isinstance(each, said.Put)}
        # A card that is on or under another comes after it.
        for index, put in sorted(puts.items(), key=lambda each: bool(each[1].on or each[1].under)):
            if not re.fullmatch(r"\w[\w-]*", put.card) or fold(put.card) in map(fold, self.cards):
                raise Refused(f"'{put.card}' cannot be one more card's id")
            self._check(filter(None, (put.on, put.under)))
            facts = declared(put, [each for each in meanings if each.card == put.card], self.choices, self.library)
            assert isinstance(facts[0], ev.CardDeclared)
            self.cards[put.card], action = facts[0], Action(index + 1, facts=facts)
            if put.came_later or put.place in squares:
                self.late[index + 1] = action
            else:
                actions.append(action)
                squares |= {put.place} & set(SQUARES)
        return actions + [action for each in meanings if each.card in saved for action in self._granted(each)]

    def _granted(self, means: said.Means) -> list[Action]:
        """What is stored of a card cannot change, so an ability that it is found to have is given to it."""
        ability = self.choices.ability(means)
        if ability is None:
            return []
        if isinstance(ability, fx.Boost) and ability.times != 1:
            raise Refused("this card is saved already, so give the whole amount that it gains")
        return [Action(0, st.Use(means.card, replace(NO_STEPS, body=fx.Grant(ability, "source")), lingering=True))]

    def _check(self, cards: Iterable[str]) -> None:
        if any(card not in self.cards for card in cards):
            raise Refused("that card is not on the board. Take back what was said of it first")

    def _add(self, line: int, each: Said) -> None:
        self._check(cards_in(each))
        if isinstance(each, said.Put):
            self.actions += [self.late[line]] if line in self.late else []
        elif isinstance(each, said.Attacks):
            player = None if each.target else 1 - self._player(each.card)
            self._begin(st.Attack(each.card, each.target or None, player, line=line))
        elif isinstance(each, said.Uses):
            self._use(each, self._effect(each, line))
        elif isinstance(each, said.Moves):
            if each.how in ("play", "move") and each.square not in SQUARES:
                raise Refused("choose a square", Needs("square"))
            step = chosen(self.choices.moves, each.how, "what became of it")
            self._begin(replace(step.make(Given(each.card, fx.Ids((each.card,)), square=each.square)), line=line))
        elif isinstance(each, said.Turn):
            self._begin(st.Turn(each.player, line=line))
        elif isinstance(each, _Aside):
            if self.subject is None:
                raise Refused("first say what happened: the attack or the effect that this is about")
            self.subject.remarks += (Remark(line, self._remark(each)),)

    def _begin(self, statement: st.AnyStatement) -> None:
        self.subject = Action(statement.line, statement)
        self.actions.append(self.subject)

    def _player(self, card: str) -> int:
        if card in self.board.cards:
            return self.board.cards[card].controller
        return self.cards[card].owner if (side := self.cards[card].side) is None else side

    def _effect(self, use: said.Uses, line: int) -> st.Use:
        card, on = self.cards[use.card], tuple(dict.fromkeys(use.on))
        effect, is_printed = (
            st.Use(use.card, chosen=on, trusted=True, line=line),
            any(each.text for each in card.effects),
        )
        if use.does or not is_printed:
            effect = replace(effect, effect=self._told(use, on, line))
        elif not use.trigger:
            effect = replace(effect, printed="effect")
        elif on and len(triggered := [each for each in card.effects if each.is_activated and each.triggers]) == 1:
            effect = replace(effect, effect=triggered[0])
        if use.trigger == PRINTED:
            if not is_printed:
                raise Refused(f"the text of {card.name} is not known. Choose what it waits for", Needs("trigger"))
            return replace(effect, printed="trigger")
        if use.trigger:
            because = chosen(self.choices.triggers, use.trigger, "what it waits for").make(Given(use.card))
            return replace(effect, because=because and replace(because, can_miss=use.can_miss))
        return effect

    def _told(self, use: said.Uses, on: tuple[str, ...], line: int) -> fx.Effect | None:
        """The effect as the judge tells it."""
        steps: list[fx.AnyStep] = []
        for deed in use.does:
            choice = chosen(self.choices.deeds, deed.what, "what it does")
            if choice.on_cards and not on:
                raise Refused("tick the cards that it acts on", Needs("on"))
            if choice.has_amount and not deed.amount:
                raise Refused(f"say by how much, in “{choice.told()}”")
            made = choice.make(Given(use.card, fx.Ids(on), deed.amount))
            steps += made if isinstance(made, tuple) else (made,)
        body = fx.Sequence(tuple(replace(each, line=line) for each in steps if each != COST_OF_ITSELF))
        costs, targets = (COST_OF_ITSELF,) * (COST_OF_ITSELF in steps), (fx.Ids(on),) * bool(on and not use.untargeted)
        return replace(NO_STEPS, costs=costs, targets=targets, body=body) if steps or targets else None

    def _use(self, use: said.Uses, effect: st.Use) -> None:
        """If what it responded to has been taken back, it stands alone."""
        last = next((each for each in self.actions if each.line - 1 == use.responds_to), Action(0))
        before = last.statement
        if isinstance(before, st.Attack):
            effects, effect = list(before.effects), replace(effect, when=use.when)
            if effects and effects[-1].when == use.when and self.choices.has_chains:
                effects[-1] = _chained(effects[-1], effect)
            else:
                effects.append(effect)
            last.statement = replace(before, effects=tuple(effects))
        elif isinstance(before, st.Use | st.Chain):
            if not self.choices.has_chains:
                raise Refused(f"{self.choices.game.title} has no chains. Give the effects as they resolve")
            last.statement, self.subject = _chained(before, effect), last
        elif use.trigger and not effect.effect:
            self.actions.append(Action(effect.line, effect))
        else:
            self._begin(effect)

    def _remark(self, each: _Aside) -> ev.Chosen | ev.Claimed | ev.DamageClaimed:
        if isinstance(each, said.Saves):
            return ev.Chosen(each.price, each.card)
        if isinstance(each, said.Chooses):
            if not each.cards:
                raise Refused("tick the cards that were chosen", Needs("cards"))
            return ev.Chosen(each.cards)
        if isinstance(each, said.Took):
            if each.card and not self.choices.vocabulary.card_damage:
                raise Refused(f"cards take no damage in {self.choices.game.title}")
            return ev.DamageClaimed(each.amount, each.card or None, None if each.card else each.player)
        to = chosen(self.choices.vocabulary.places, each.to, "a place") if each.to else None
        if each.fate in ("survived", "destroyed"):
            return ev.Claimed(ev.Call(each.card, each.fate == "destroyed", to=to))
        sources = (each.source,) * bool(each.source and each.fate != "rule")
        return ev.Claimed(ev.Call(each.card, by=(each.fate,), sources=sources, to=to))

    def _whose_turn(self, action: Action) -> int | None:
        """The player whose turn must begin before this action, if one must. Only the turn player attacks."""
        board, statement = self.board, action.statement
        if statement is None or isinstance(statement, st.Turn):
            return None
        if not board.turn:
            plays = said.Attacks | said.Uses | said.Moves
            acting = [each for each in self.standing.values() if isinstance(each, plays)]
            first = next((each for each in acting if isinstance(each, said.Attacks)), acting[0])
            guess = isinstance(statement, st.Attack) or self.situation.turn is None
            return self._player(first.card) if guess else self.situation.turn
        if isinstance(statement, st.Attack) and self._player(statement.attacker) != board.turn_player:
            return self._player(statement.attacker)
        return None


def _chained(before: st.Use | st.Chain, effect: st.Use) -> st.Chain:
    links = before.links if isinstance(before, st.Chain) else (before,)
    untimed = tuple(replace(link, when="declaration") for link in (*links, effect))
    return st.Chain(untimed, before.when, line=before.line)
