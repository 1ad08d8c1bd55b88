"""A replay's plays, in order, as the events of a match."""

import re
from collections.abc import Callable

from ledger import events as ev
from ledger import limits
from ledger.errors import bad_input
from ledger.events import signals
from ledger.events.words import Ending, Remedy
from ledger.readers.duelingbook import header
from ledger.readers.duelingbook.card_facts import printing
from ledger.readers.duelingbook.card_plays import CARD_PLAYS
from ledger.readers.duelingbook.gestures import ANNOUNCEMENTS, DROPPED_OUT, GESTURES, NOISE, gesture
from ledger.readers.duelingbook.replay import SAVE_AGAIN, Face, PrintedValue, Replay, SitePlay, SitePlayer, kept
from ledger.readers.duelingbook.tabletop import Copy, Tabletop, TooManyCards, Unplayable

_PHASES = {
    "Enter DP": ev.PhaseStarted("draw"),
    "Enter SP": ev.PhaseStarted("standby"),
    "Enter M1": ev.PhaseStarted("main-1"),
    "Enter BP": ev.PhaseStarted("battle"),
    "Enter M2": ev.PhaseStarted("main-2"),
    "Enter EP": ev.PhaseStarted("end"),
}
_PENALTIES: dict[str, Remedy] = {"Game loss": "game-loss", "Match loss": "match-loss"}
_CALL_REASON = re.compile(r"Called a judge for ([A-Za-z ]{1,40})")
_KIND_CHARACTERS = 80


def match_of(replay: Replay, plays: list[SitePlay], source: ev.Source, file: str) -> list[ev.Entry]:
    # A duel can end before its first game, but bare plays without one may be only a part of a replay.
    if not (replay.player1 or replay.from_a_batch) and not any(play.play == "Pick first" for play in plays):
        raise bad_input(file, "", "no game starts in it", "Save the whole replay")
    names = header.player_names(replay, plays, file)
    opened = ev.MatchOpened(header.rules(replay), names, source, played_at=header.played_at(replay, plays))
    reader = _Reader(file, replay, plays, names, {})
    entries = reader.read()
    # The events must not reveal that a hidden card was drawn a second time, so it is read as a new card.
    if any(reader.secrets.values()):
        entries = _Reader(file, replay, plays, names, reader.secrets).read()
    return [ev.Entry(opened), *entries]


class _Reader:
    def __init__(
        self, file: str, replay: Replay, plays: list[SitePlay], names: tuple[str, str], strangers: dict[int, set[Copy]]
    ) -> None:
        self.file, self.replay, self.plays, self.names = file, replay, plays, names
        # Both are by game.
        self.strangers = strangers
        self.secrets: dict[int, set[Copy]] = {}
        self.faces: dict[tuple[PrintedValue, str | None], Face] = {}
        self.entries: list[ev.Entry] = []
        self.index = self.action = self.game = self.turn = self.revealed = 0
        self.table = Tabletop()
        self.decks = [replay.player1 or SitePlayer(), replay.player2 or SitePlayer()]
        self.starting_life = header.starting_life(replay, plays, file)
        self.life = [self.starting_life] * 2
        self.playing = self.attacking = False
        # Where this game's declarations go, once the game has shown all that it will.
        self.declare_at = 0
        self.judges: set[str] = set()
        self.dropped_out = [False, False]

    def read(self) -> list[ev.Entry]:
        for index, play in enumerate(self.plays):
            self.index = index
            try:
                self._play(play)
            except Unplayable as why:
                kind = f"{play.play[:_KIND_CHARACTERS]} {why}".strip()
                self.table.emit(ev.Unrecognised(kind, kept(self.replay.plays[index])))
            except TooManyCards:
                cause = f"the game has more cards than the limit of {limits.CARDS_IN_A_GAME:,}"
                raise bad_input(self.file, f"play {index}", cause) from None
            self.table.rename(play)
            self._store(play)
        self._declare_cards()
        self._describe_cards()
        return self.entries

    def _play(self, play: SitePlay) -> None:
        kind = play.play
        if play.fault and kind == "Pick first":
            cause = f"the start of a game is damaged ({play.fault})"
            raise bad_input(self.file, f"play {self.index}", cause, SAVE_AGAIN)
        if kind not in KINDS:
            raise Unplayable("")
        if play.fault and kind not in NOISE:
            raise Unplayable("in an unknown form")
        if kind in CARD_PLAYS:
            self._card_play(play)
        elif kind in _MATCH_PLAYS:
            _MATCH_PLAYS[kind](self, play)
        elif kind in GESTURES and (play.username in self.names or kind not in ANNOUNCEMENTS):
            seat = self._seat(play.username)
            if kind in ("Left duel", "Rejoin duel"):
                self.dropped_out[seat] = play.sentence in DROPPED_OUT
            self.table.emit(ev.Gestured(seat, gesture(play)))
        elif kind in ANNOUNCEMENTS:
            self.table.emit(ev.Gestured(None, ANNOUNCEMENTS[kind]))

    def _store(self, play: SitePlay) -> None:
        events = self.table.events
        if not events:
            return
        self.action += 1
        second = int(play.seconds) if play.seconds is not None and 0 <= play.seconds <= limits.FIGURE else None
        for event, added in events:
            self.entries.append(ev.Entry(event, self.action, self.index, added, second=second))
            # Each card of a shown pile counts towards the limit.
            if type(event) is ev.Revealed:
                self.revealed += len(event.cards) - 1
        events.clear()
        if len(self.entries) + len(self.table.pieces) + self.revealed >= limits.EVENTS_IN_A_MATCH:
            cause = f"the match has more events than the limit of {limits.EVENTS_IN_A_MATCH:,}"
            raise bad_input(self.file, f"play {self.index}", cause)

    def _seat(self, name: str | None) -> int:
        if name not in self.names:
            raise Unplayable("by somebody who is not playing")
        return self.names.index(name)

    def _optional_seat(self, name: str | None) -> int | None:
        return self.names.index(name) if name in self.names else None

    def _card_play(self, play: SitePlay) -> None:
        if not self.game:
            raise Unplayable("before the first game")
        seat = self._seat(play.username)
        CARD_PLAYS[play.play](self.table, play, seat)
        self.attacking |= play.play in ("Attack", "Attack directly")
        if play.hand and play.hand != play.prev and play.play != "Shuffle hand":
            self.table.emit(ev.Shuffled(1 - seat if play.play == "To hand 2" else seat, "hand"))

    def _declare_cards(self) -> None:
        if self.game:
            start = self.entries[self.declare_at - 1]
            self.entries[self.declare_at : self.declare_at] = [
                ev.Entry(card, start.action, start.place, second=start.second) for card in self.table.declarations()
            ]
            self.secrets[self.game] = self.table.known_only_in_secret()
            self.faces.update(((face.serial_number, face.name), face) for face in self.table.faces_that_matter())

    def _describe_cards(self) -> None:
        """Adds the cards' texts.

        They come after the play, so that its event numbers are the same in a copy without them.
        """
        cards = {card.key: card for card in map(printing, self.faces.values())}
        room = limits.EVENTS_IN_A_MATCH - len(self.entries) - 1
        keys = sorted(cards, key=str)[: max(0, room)]
        self.entries += [ev.Entry(ev.CardDescribed(cards[key]), self.action + 1) for key in keys]

    def _start_game(self, play: SitePlay) -> None:
        first = self._optional_seat(play.order[0] if play.order else None)
        if first is None:
            raise bad_input(self.file, f"play {self.index}", "it does not say which player goes first", SAVE_AGAIN)
        self._declare_cards()
        self.game += 1
        self.declare_at = len(self.entries) + 1
        hand = header.opening_hand(self.replay, play)
        self.table = Tabletop(self.strangers.get(self.game, ()), links=self.replay.links is not False, narrow=hand < 5)
        for seat, deck in enumerate(self.decks):
            if deck.start is None:
                deck = SitePlayer(start=header.first_handle(self.plays, self.index, self.names, seat, hand))
            self.table.deal(seat, deck, hand, (play.cards or [])[seat * hand : (seat + 1) * hand])
        self.life, self.turn = [self.starting_life] * 2, 1
        self.playing, self.attacking = True, False
        self.table.emit(ev.GameStarted((self.starting_life, self.starting_life)))
        self.table.emit(ev.TurnStarted(first, 1))

    def _new_decks(self, play: SitePlay) -> None:
        for seat, deck in enumerate((play.player1, play.player2)):
            if isinstance(deck, SitePlayer):
                self.decks[seat] = deck
        self.table.emit(ev.Gestured(None, ANNOUNCEMENTS[play.play]))

    def _lose(self, play: SitePlay) -> None:
        loser = self._seat(play.username)
        how: Ending = "disconnect" if play.play == "Quit duel" and self.dropped_out[loser] else "concession"
        if penalty := _penalty(play, loser):
            self.table.emit(penalty)
            how = "penalty"
        elif self.life[loser] == 0:
            how = "life"
        if self.playing:
            self.table.emit(ev.GameEnded(1 - loser, how))
        elif not penalty:
            self.table.emit(ev.Gestured(loser, signals.GAVE_UP))
        self.playing = False

    def _agree_draw(self, play: SitePlay) -> None:
        between = ev.Gestured(None, "The players agreed to a draw between games")
        self.table.emit(ev.GameEnded(None, "draw") if self.playing else between)
        self.playing = False

    def _cancel(self, play: SitePlay) -> None:
        """Notes that a judge cancelled the game. It has no winner and is no draw, so it gets no end."""
        self.table.emit(ev.Gestured(None, signals.MATCH_CANCELLED if play.type == "match" else signals.GAME_CANCELLED))
        self.playing = False

    def _end_battle(self) -> None:
        if self.attacking:
            self.table.emit(ev.BattleEnded(), added=True)
        self.attacking = False

    def _start_turn(self, play: SitePlay) -> None:
        seat = self._seat(play.username)
        if not self.playing:
            self.table.emit(ev.Gestured(seat, "started a turn outside a game"))
            return
        self._end_battle()
        self.turn += 1
        self.table.emit(ev.TurnStarted(seat, self.turn))

    def _enter_phase(self, play: SitePlay) -> None:
        if not self.game:
            raise Unplayable("before the first game")
        self._end_battle()
        self.table.emit(_PHASES[play.play])

    def _life_points(self, play: SitePlay) -> None:
        seat, amount = self._seat(play.username), play.amount
        if amount is None:
            raise Unplayable("without an amount")
        # Players often play on after a concession, and that must not change the result.
        if not self.playing:
            self.table.emit(ev.Gestured(seat, f"changed their LP by {amount:+} outside a game"))
            return
        self.table.emit(ev.LifeChanged(seat, amount, "gain" if amount > 0 else "unknown"))
        self.life[seat] = max(0, self.life[seat] + amount)
        if play.life is not None and max(0, play.life) != self.life[seat]:
            self.life[seat] = max(0, play.life)
            self.table.emit(ev.LifeChanged(seat, self.life[seat], "set"))

    def _rock_paper_scissors(self, play: SitePlay) -> None:
        winner = self._optional_seat(play.winner)
        text = "Rock-paper-scissors was a tie" if winner is None else "won rock-paper-scissors"
        self.table.emit(ev.Gestured(winner, text))

    def _chat(self, play: SitePlay) -> None:
        name, seat = play.username or "", self._optional_seat(play.username)
        speaker = name if seat is None else ""
        self.table.emit(ev.Chatted(seat, play.message or "", speaker, judge=speaker in self.judges))

    def _watcher_joins(self, play: SitePlay) -> None:
        if play.admin and play.username:
            self.judges.add(play.username)
            self.table.emit(ev.Gestured(None, signals.JUDGE_ARRIVED))

    def _watcher_leaves(self, play: SitePlay) -> None:
        if play.username in self.judges:
            self.table.emit(ev.Gestured(None, signals.JUDGE_LEFT))

    def _call_judge(self, play: SitePlay) -> None:
        reason = _CALL_REASON.fullmatch(play.sentence)
        seat = self._optional_seat(play.username)
        self.table.emit(ev.JudgeCalled(seat, reason[1] if reason else "", cancelled=play.play == "Cancel call"))

    def _freeze(self, play: SitePlay) -> None:
        seat = self._optional_seat(play.targeted_username)
        text = "A judge froze an account" if seat is None else "had their account frozen by a judge"
        self.table.emit(ev.Gestured(seat, text))


def _penalty(play: SitePlay, loser: int) -> ev.PenaltyGiven | None:
    if play.play == "Loss":
        # The site gives this one by itself, and says why.
        remedy: Remedy = "match-loss" if play.type == "match" else "game-loss"
        return ev.PenaltyGiven(loser, remedy, reason=str(play.reason or "No reason was given")[:_KIND_CHARACTERS])
    return ev.PenaltyGiven(loser, _PENALTIES[play.play]) if play.play in _PENALTIES else None


_MATCH_PLAYS: dict[str, Callable[[_Reader, SitePlay], None]] = {
    "RPS": _Reader._rock_paper_scissors,
    "Pick first": _Reader._start_game,
    "Start turn": _Reader._start_turn,
    "Life points": _Reader._life_points,
    "Add watcher": _Reader._watcher_joins,
    "Remove watcher": _Reader._watcher_leaves,
    "Accept draw": _Reader._agree_draw,
    "Cancel game": _Reader._cancel,
    "Frozen": _Reader._freeze,
    **dict.fromkeys(_PHASES, _Reader._enter_phase),
    **dict.fromkeys(("Admit defeat", "Quit duel", "Loss", *_PENALTIES), _Reader._lose),
    **dict.fromkeys(("Begin next duel", "Back to RPS"), _Reader._new_decks),
    **dict.fromkeys(("Duel message", "Watcher message"), _Reader._chat),
    **dict.fromkeys(("Call admin", "Cancel call"), _Reader._call_judge),
}
KINDS = frozenset((*CARD_PLAYS, *_MATCH_PLAYS, *GESTURES, *ANNOUNCEMENTS, *NOISE))
