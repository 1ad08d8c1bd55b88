"""Public plays that leave the board alone. We word them ourselves, since the file's sentences name cards and people."""

from ledger.events import signals
from ledger.readers.duelingbook.replay import SitePlay

# Plays that only update the site's interface. They are the only ones that are left out.
NOISE = frozenset(("Stop viewing", "Countdown", "Typing", "Add watcher", "Remove watcher"))

GESTURES = {
    "Good": signals.OK,
    "Stop good": "stopped signalling OK",
    "Thinking": signals.THINKING,
    "End turn": signals.ENDED_TURN,
    "View deck": "looked through their Deck",
    "View ED": "looked at their Extra Deck",
    "View ED 2": "looked at the opponent's face-up Extra Deck",
    "View GY": "looked at their Graveyard",
    "View GY 2": "looked at the opponent's Graveyard",
    "View Banished": "looked at their banished cards",
    "View Banished 2": "looked at the opponent's banished cards",
    "View materials": "looked at a monster's Xyz Materials",
    "Pick 2 cards": "began to pick 2 cards from their Deck",
    "Pick 3 cards": "began to pick 3 cards from their Deck",
    "Pick 4 cards": "began to pick 4 cards from their Deck",
    "Show deck": "showed their Deck",
    "Stop revealing": "stopped showing a card",
    "Set Skill": "turned their Skill face-down",
    "Permission event": signals.ASKED_PERMISSION,
    "Permission granted": signals.GAVE_PERMISSION,
    "Permission denied": signals.REFUSED_PERMISSION,
    "Die": "rolled a die",
    "Coin": "tossed a coin",
    "Swap cards": signals.SWAPPED_CARDS,
    "Reset deck": signals.UNDID_SIDING,
    "Done siding": signals.FINISHED_SIDING,
    "Offer draw": "offered a draw",
    "Revoke draw": "took back the offer of a draw",
    "Offer rematch": "offered a rematch",
    "Revoke rematch": "took back the offer of a rematch",
    "Accept rematch": "accepted a rematch",
    "Left duel": signals.LEFT,
    "Rejoin duel": signals.REJOINED,
    "Pause game": signals.PAUSED,
    "Resume game": signals.RESUMED,
}
# The same, where no player did it.
ANNOUNCEMENTS = {
    "Siding": signals.SIDING_BEGAN,
    "Begin next duel": signals.SIDING_ENDED,
    "Back to RPS": signals.REMATCH_BEGAN,
    "Pause game": signals.WAS_PAUSED,
    "Resume game": signals.WAS_RESUMED,
}
DROPPED_OUT = {
    "Lost connection": signals.LOST_CONNECTION,
    "Went offline": signals.WENT_OFFLINE,
    "Timed out": signals.TIMED_OUT,
}
_RESULTS = frozenset((*"123456", "heads", "tails"))


def gesture(play: SitePlay) -> str:
    text = GESTURES[play.play]
    if play.play == "Left duel":
        return DROPPED_OUT.get(play.sentence, text)
    result = str(play.result).lower()
    return f"{text}: {result}" if result in _RESULTS else text
