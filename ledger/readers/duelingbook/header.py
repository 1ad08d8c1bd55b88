"""Who played, when, and under which rules. Some tools save the plays alone, so those are read too."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime

from ledger.errors import bad_input
from ledger.readers.duelingbook.replay import SAVE_AGAIN, Replay, SitePlay, SitePlayer

# A format's code ends in u or r, for unrated or rated.
_EDISON, _GOAT, _SPEED, _RUSH = ("eu", "er"), ("gu", "gr"), ("su", "sr"), ("ru", "rr")
USUAL_LIFE, SPEED_LIFE = 8000, 4000
_PLACE_IN_HAND = re.compile(r"(opponent's )?hand \(([0-9]{1,3})/")


def player_names(replay: Replay, plays: Sequence[SitePlay], file: str) -> tuple[str, str]:
    for first, second in _pairs(replay, plays):
        if first and second and first != second:
            return first, second
    raise bad_input(file, "", "it does not name two different players", f"Solo games cannot be read. {SAVE_AGAIN}")


def _pairs(replay: Replay, plays: Sequence[SitePlay]) -> Iterator[tuple[str | None, str | None]]:
    """Candidates for the two players' names in seat order, the most reliable first."""
    yield _name(replay.player1), _name(replay.player2)
    yield from ((_name(play.player1), _name(play.player2)) for play in plays)
    for play in plays:
        if play.play == "Pick first" and play.order and len(play.order) == 2:
            # The last opening draw is player 2's, whoever moves first.
            last = play.log[-1].username if isinstance(play.log, list) and len(play.log) > 1 else None
            first, second = play.order
            yield (second, first) if last == first else (first, second)


def _name(player: SitePlayer | str | None) -> str | None:
    return player.username if isinstance(player, SitePlayer) else player


def rules(replay: Replay) -> str:
    lobby = (line.public_log or "" for line in replay.logs or ())
    edison = replay.format in _EDISON or any(" in Edison Format" in line for line in lobby)
    return "ygo-2010" if edison else "goat" if replay.format in _GOAT else "ygo"


def opening_hand(replay: Replay, start: SitePlay) -> int:
    """The size of the opening hand, which is four in a Speed or Rush Duel. The start of a game lists both hands."""
    if start.cards and len(start.cards) in (8, 10):
        return len(start.cards) // 2
    return 4 if replay.format in (*_SPEED, *_RUSH) else 5


def starting_life(replay: Replay, plays: Sequence[SitePlay], file: str) -> int:
    if replay.format or all(opening_hand(replay, play) == 5 for play in plays if play.play == "Pick first"):
        return SPEED_LIFE if replay.format in _SPEED else USUAL_LIFE
    # With no header, only the plays tell a Speed Duel from a Rush Duel.
    for play in plays:
        if play.play in ("Activate Skill", "Set Skill"):
            return SPEED_LIFE
        if play.life and play.amount and play.life - play.amount in (USUAL_LIFE, SPEED_LIFE):
            return play.life - play.amount
    cause = "its hands have four cards, and nothing shows whether it is a Speed Duel or a Rush Duel"
    raise bad_input(file, "", cause, "Save the whole replay, with its header")


def played_at(replay: Replay, plays: Sequence[SitePlay]) -> str | None:
    for date in (replay.date, *(play.date for play in plays if play.date)):
        with suppress(ValueError):
            return datetime.fromisoformat(date or "").isoformat()
    return None


def first_handle(plays: Sequence[SitePlay], start: int, names: tuple[str, str], seat: int, hand: int) -> int | None:
    """The first of the opening hand's handles, from the first play that touches one of them."""
    for index in range(start + 1, len(plays)):
        play = plays[index]
        if play.play == "Pick first":
            break
        own = play.username == names[seat]
        handle = play.start_id if play.id is None else play.id
        found = _PLACE_IN_HAND.search(play.sentence)
        if found and handle is not None and own != bool(found[1]) and int(found[2]) <= hand:
            return handle - int(found[2]) + 1
        if own and play.prev and play.hand:
            return min(play.prev)
    return None
