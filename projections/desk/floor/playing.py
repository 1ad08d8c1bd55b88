"""Turns a situation into a log's actions, and has the referee play them. Nothing here is ever text to be parsed."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import Mistake, Refused
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action, Fact, Remark
from ledger.events.words import SQUARES
from ledger.messages import Needs
from ledger.names import fold
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.acts import typed
from projections.desk.desk import Desk
from projections.desk.floor import situation as said
from projections.desk.floor import statements
from projections.desk.floor.declaring import as_meant, declared, known_card, with_figures
from projections.desk.floor.labels import TableBoard
from projections.desk.floor.library import library_of
from projections.desk.floor.order import Episode, episodes
from projections.desk.floor.picks import Watcher
from projections.desk.floor.situation import Situation, cards_in
from projections.desk.officiating.recorder import todays_readings
from projections.formats.registry import format_of
from projections.judges.log.attacks import against_the_attack
from projections.judges.log.judge import LogJudge
from projections.model import wording
from projections.model.board import Board, BrokenRecord
from projections.model.filing import players_of
from projections.model.line_of_play import events_of
from projections.model.record_rules import POSSIBLE
from projections.model.verdicts import Objection
from projections.referee import Referee
from projections.referee.scribe import Scribe
from projections.rules.game import CardGame
from projections.rules.games import rule_set
from projections.rules.usable import usable

S = TypeVar("S", bound=said.Saying)
_DECKS = ("deck", "extra")


class Played(Struct, frozen=True):
    """A match as it would be with the call. An action's line is one more than the place of what was said."""

    situation: Situation
    match: ev.Match
    # The call's first event, and the first after those that set its board up.
    first: int
    first_play: int
    judge: LogJudge
    # The board before the plays.
    start: Board
    watcher: Watcher
    episodes: list[Episode]
    # By its place, each play that was not allowed.
    refused: dict[int, Objection]
    # Nothing that was said shows whose turn it is.
    turn_is_guessed: bool
    # Earlier play in its log was uncertain already.
    began_in_doubt: bool

    @property
    def board(self) -> Board:
        return self.judge.board

    @property
    def game(self) -> CardGame:
        return self.judge.rules.game

    @property
    def is_carried_on(self) -> bool:
        return any(card.declared < self.first for card in self.start.cards.values())

    def all(self, kind: type[S]) -> dict[int, S]:
        return {at: each for at, each in enumerate(self.situation.said) if isinstance(each, kind)}

    def put_of(self, card: str) -> tuple[int, said.Put] | None:
        return next(((at, put) for at, put in self.all(said.Put).items() if put.card == card), None)


def takes_play(match: ev.Match) -> bool:
    return format_of(match.opened).states_causes and format_of(match.opened).has_play


def pile_descriptions(effects: Sequence[fx.Effect]) -> tuple[fx.Selector, ...]:
    """What these effects count, look for or pick in a pile."""
    parts = fx.find(fx.Count | fx.Total | fx.Exists | fx.Choice, effects)
    described = (each.among if isinstance(each, fx.Choice) else each.cards for each in parts)
    return fx.distinct(each for each in described if fx.places_of(each))


def play(
    desk: Desk,
    situation: Situation,
    table: ev.Match | None,
    *,
    source: str = "",
    moments: Collection[int] = (),
    as_claimed: bool = False,
    next_game: bool = False,
    masked: Collection[str] = (),
) -> Played:
    """On the `seen` part of the table's log, or else as a match of its own, from the `source` with that hash.

    The effects at the places `moments` are only looked at. `as_claimed` follows what the table did otherwise.
    """
    board = TableBoard(masked)
    if log := table.entries[: situation.seen] if table and takes_play(table) else []:
        assert table
        board.real_names = players_of(table)
        referee = Referee(log, Scribe(table.opened, board))
    else:
        one, other = (" ".join(typed(name, "a player's name").split()) for name in situation.players)
        if fold(one) == fold(other):
            raise Refused("both players have the same name. Tell them apart, with an initial for example")
        options = table.opened.options if table and table.opened.rules == situation.rules else ()
        opened = ev.MatchOpened(rule_set(situation.rules).name, (one, other), ev.Source("log", "", source), options)
        referee = Referee.opening(opened, Scribe(opened, board))
    at_hand = [each.printing for each in events_of(table.entries, ev.CardDescribed).values()] if table else []
    try:
        if log and (next_game or board.result):
            referee.play(Action(0, st.NewGame()))
        script = _Script(situation, referee, {at + 1 for at in moments}, as_claimed=as_claimed)
        script.set_up(desk, at_hand)
        start, first_play = board.fork(), len(referee.entries) + 1
        script.run()
    except Mistake as mistake:
        # Its suggestion is about notation.
        raise Refused(mistake.cause) from None
    except BrokenRecord:
        raise Refused("that card came only later, so it had no part in this") from None
    referee.judge.finish()
    match = ev.Match(table.id if table else "", referee.entries)
    return Played(
        *(situation, match, len(log) + 1, first_play, referee.judge, start, script.watcher, script.episodes),
        *(script.refused, script.turn_is_guessed, script.began_in_doubt),
    )


class _Script:
    def __init__(self, situation: Situation, referee: Referee, moments: Collection[int], *, as_claimed: bool) -> None:
        self.situation, self.said, self.as_claimed = situation, situation.said, as_claimed
        self.referee, self.board, self.game = referee, referee.board, referee.scribe.rules.game
        self.episodes = episodes(self.said, has_chains=self.game.has_chains)
        self.watcher = referee.scribe.onlooker = Watcher(referee.scribe, moments)
        self.refused: dict[int, Objection] = {}
        # By its place, each card that came after the start.
        self.late: dict[int, Action] = {}
        self.turn_is_guessed, self.began_in_doubt = False, self.board.game in referee.judge.uncertain_from
        # A doubt is noted only once, and this call needs its own.
        referee.judge.unread.clear()

    def _all(self, kind: type[S]) -> list[S]:
        return [each for each in self.said if isinstance(each, kind)]

    def _state(self, *facts: Fact) -> None:
        if facts:
            self.referee.play(Action(0, facts=facts))

    def set_up(self, desk: Desk, at_hand: Collection[ev.Printing]) -> None:
        board, situation = self.board, self.situation
        for seat, life in enumerate(situation.life or ()):
            change = fx.ChangeLife(seat, board.life[seat] - life, "lose") if self.referee.under_way else None
            self.referee.play(Action(0, change or fx.ChangeLife(seat, life, "set")))
        self._state(*todays_readings(self.referee))
        for card in board.cards.values():
            if meanings := [each for each in self._all(said.Means) if each.card == card.id]:
                own = card.printed
                self._state(
                    ev.CardReread(card.id, as_meant(own.effects, meanings, self.game), own.level, own.atk, own.defense)
                )
        self._declare(desk, at_hand)
        self._state(*self._answers())
        if (player := self._first_player()) is not None and player != board.turn_player:
            self._begin_turn(st.Turn(player))
        for figure in self._all(said.Figure):
            card = board.cards[figure.card]
            if card.can_battle and (now := card.figure(figure.stat)) not in (None, figure.amount):
                self._state(ev.ModifierStarted(card.id, 0, figure.stat, figure.amount - (now or 0), 0))

    def _declare(self, desk: Desk, at_hand: Collection[ev.Printing]) -> None:
        library, board = library_of(desk, self.game.id), self.board
        puts = {at: each for at, each in enumerate(self.said) if isinstance(each, said.Put)}
        taken, facts = set(map(fold, board.cards)), list[Fact]()
        squares = {card.zone for card in board.field.values() if card.zone in SQUARES and card.is_zx}
        # A card that is on or under another comes after it.
        for at, put in sorted(puts.items(), key=lambda each: bool(each[1].on or each[1].under)):
            if not re.fullmatch(r"\w+", put.card) or fold(put.card) in taken:
                raise Refused(f"'{put.card}' cannot be one more card's id")
            taken.add(fold(put.card))
            figures = [each.stat for each in self._all(said.Figure) if each.card == put.card]
            card = with_figures(known_card(put, self.game, library, at_hand), figures)
            meanings = [each for each in self._all(said.Means) if each.card == put.card]
            own = tuple(declared(put, replace(card, printed=as_meant(card.printed, meanings, self.game)), self.game))
            takes_a_square = put.place in SQUARES and card.printing.kind != "player"
            if put.came_later or (takes_a_square and put.place in squares):
                self.late[at] = Action(at + 1, facts=own)
            else:
                facts += own
                squares |= {put.place} if takes_a_square else set()
        known = {*board.cards, *(put.card for put in puts.values())}
        for key in (card for each in self.said for card in cards_in(each)):
            # A token or an unnamed material gets its id only in play.
            if key not in known and not re.fullmatch(r"token\d+|\w+-\d+", key):
                raise Refused("that card is not on the board. Take back what was said of it first")
        self._state(*facts)

    def _answers(self) -> Iterator[Fact]:
        """These last only until the turn ends."""
        board, listed = self.board, {(each.player, each.place) for each in self._all(said.Lists)}
        places = VOCABULARIES[self.game.id].places
        piles = (
            (seat, place) for seat in (0, 1) for place in self.game.piles if place in places and place not in _DECKS
        )
        tallies = []
        for counted in (each for each in self._all(said.Counts) if each.card in board.cards):
            card = board.cards[counted.card]
            for cards in pile_descriptions(card.effects)[counted.nth : counted.nth + 1]:
                tallies.append(ev.Tally(card.controller, cards, counted.more))
        yield ev.PilesListed(tuple(ev.Pile(*pile) for pile in piles if pile not in listed), tuple(tallies))
        yield from (ev.Answered(e.card, e.yes, e.words) for e in self._all(said.Answers) if e.card in board.cards)

    def _first_player(self) -> int | None:
        """Only the turn player attacks, and mostly it is they who Summon, or use an effect of Spell Speed 1."""
        board, plays = self.board, [self.said[each.at] for each in self.episodes]
        first = plays[0] if plays else None
        if isinstance(first, said.Turn):
            return None
        if board.turn or (self.situation.turn is not None and not isinstance(first, said.Attacks)):
            return self.situation.turn
        before_the_next = plays[: next((n for n, each in enumerate(plays) if isinstance(each, said.Turn)), None)]
        acting = [each for each in before_the_next if getattr(each, "card", None) in board.cards]
        telling = [each for each in acting if not isinstance(each, said.Uses) or self._needs_its_own_turn(each)]
        self.turn_is_guessed = not telling
        attacks = [each for each in telling if isinstance(each, said.Attacks)]
        actor = next((getattr(each, "card", "") for each in (*attacks, *telling, *acting)), None)
        return board.cards[actor].controller if actor else 0

    def _needs_its_own_turn(self, use: said.Uses) -> bool:
        effects = usable(self.board.cards[use.card], use.number, use.option)
        return bool(effects) and all(each.speed == 1 and not each.triggers for each in effects) and not use.trigger

    def _begin_turn(self, turn: st.Turn) -> None:
        is_the_first = not self.board.turn
        self.referee.play(Action(turn.line, turn))
        if not is_the_first:
            self._state(*self._answers())

    def run(self) -> None:
        for episode in self.episodes:
            self._bring_cards(max((episode.at, *episode.links)))
            for action in self._actions(episode):
                self.referee.play(action)
        self._bring_cards(len(self.said))
        for line, heard in self.watcher.heard.items():
            if heard.objection and not getattr(self.said[line - 1], "allowed", None):
                self.refused[line - 1] = heard.objection
        for event, objection in self.referee.judge.trigger_lines.objections.items():
            if (place := self.referee.entries[event - 1].place) and event > self.situation.seen:
                self.refused[place - 1] = objection

    def _bring_cards(self, before: int) -> None:
        for at in [at for at in self.late if at < before]:
            self.referee.play(self.late.pop(at))

    def _actions(self, episode: Episode) -> Iterator[Action]:
        board, each, line = self.board, self.said[episode.at], episode.at + 1
        is_refused = False
        if isinstance(each, said.Turn):
            self._begin_turn(st.Turn(each.player, line=line))
        elif isinstance(each, said.Attacks):
            attacker = board.cards[each.card]
            if attacker.controller != board.turn_player:
                self._begin_turn(st.Turn(attacker.controller))
            target = board.cards[each.target] if each.target else None
            if why := against_the_attack(self.referee.judge.logic, attacker, target):
                self.refused[episode.at] = Objection(POSSIBLE, why.text)
                is_refused = not (each.anyway and self.as_claimed and attacker.can_battle)
        plays = [] if is_refused else list(self._statements(episode))
        remarks = [Remark(at + 1, self._remark(self.said[at])) for at in episode.remarks]
        kept = tuple(each for each in remarks if self.as_claimed or isinstance(each.event, ev.Chosen))
        for nth, statement in enumerate(plays, 1):
            yield Action(line, statement, remarks=kept if nth == len(plays) else ())

    def _statements(self, episode: Episode) -> Iterator[st.AnyStatement]:
        each, line = self.said[episode.at], episode.at + 1
        tokens = (key for n in count(1) if (key := f"token{n}") not in self.board.cards)
        chains = [chain for links in episode.chains if (chain := self._chain(links, tokens))]
        if isinstance(each, said.Attacks):
            player = None if each.target else 1 - self.board.cards[each.card].controller
            yield st.Attack(each.card, each.target or None, player, tuple(chain for chain, _ in chains), line=line)
            return
        if isinstance(each, said.Summons):
            summon = statements.summon(each, self.board, self.game, line)
            first = next((pair for pair in chains if pair[1]), None)
            chains = [pair for pair in chains if pair is not first]
            yield replace(first[0], answers=(summon,)) if first else summon
        elif isinstance(each, said.Moves):
            yield statements.move(each, self.game, line)
        elif isinstance(each, said.NewPhase):
            yield st.NewPhase(each.phase, line=line)
        yield from (replace(chain, when="declaration") for chain, _ in chains)

    def _chain(self, places: list[int], tokens: Iterator[str]) -> tuple[st.Use | st.Chain, bool] | None:
        """With whether it answers a Summon before that succeeds."""
        uses = {at: each for at in places if isinstance(each := self.said[at], said.Uses)}
        for at in (at for at, use in uses.items() if use.allowed is False):
            self.refused[at] = Objection(self.game.cites.condition, "the judge found that its condition was not met")
        links = [
            statements.use(use, self.board, self.game, at + 1, tokens)
            for at, use in uses.items()
            if use.allowed is not False
        ]
        if len(links) > limits.LINKS_IN_A_CHAIN:
            raise Refused(f"a chain can have at most {wording.count(limits.LINKS_IN_A_CHAIN, 'link')}")
        if not links:
            return None
        head, when = links[0], uses[places[0]].when
        is_no_link = head.printed != "effect" or head.lingering or head.line in self.watcher.moments
        alone = len(links) == 1 and (is_no_link or not self.game.has_chains)
        chain = head if alone else st.Chain(tuple(links), line=head.line)
        if when == "attempt":
            return chain, True
        negates = head.line not in self.watcher.moments and statements.negates_a_summon(head, self.board)
        return replace(chain, when=when), negates

    def _remark(self, each: said.Said) -> ev.Chosen | ev.Claimed | ev.DamageClaimed:
        if isinstance(each, said.Saves):
            return ev.Chosen(each.price, each.card)
        if isinstance(each, said.Chooses):
            if not each.cards:
                raise Refused("tick the cards that were chosen", Needs("cards"))
            return ev.Chosen(each.cards)
        if isinstance(each, said.Took):
            if each.card and not VOCABULARIES[self.game.id].card_damage:
                raise Refused(f"cards take no damage in {self.game.title}")
            return ev.DamageClaimed(each.amount, each.card or None, None if each.card else each.player)
        assert isinstance(each, said.Ruled)
        return ev.Claimed(statements.call(each, self.game))
