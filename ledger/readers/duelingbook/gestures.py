"""Public plays that leave the board alone. We word them ourselves, since the file's sentences name cards and people."""

from ledger.readers.duelingbook.replay import SitePlay

# Plays that only update the site's interface. They are the only ones that are left out.
NOISE = frozenset(("Stop viewing", "Countdown", "Typing", "Add watcher", "Remove watcher"))

GESTURES = {
    "Good": "signalled OK",
    "Stop good": "stopped signalling OK",
    "Thinking": "asked for time to think",
    "End turn": "ended the turn",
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
    "Permission event": "asked for permission to resolve an effect",
    "Permission granted": "gave permission",
    "Permission denied": "refused permission",
    "Die": "rolled a die",
    "Coin": "tossed a coin",
    "Swap cards": "swapped cards with their Side Deck",
    "Reset deck": "undid their siding",
    "Done siding": "finished siding",
    "Offer draw": "offered a draw",
    "Revoke draw": "took back the offer of a draw",
    "Offer rematch": "offered a rematch",
    "Revoke rematch": "took back the offer of a rematch",
    "Accept rematch": "accepted a rematch",
    "Left duel": "left the duel",
    "Rejoin duel": "rejoined the duel",
    "Pause game": "paused the game",
    "Resume game": "resumed the game",
}
# The same, where no player did it.
ANNOUNCEMENTS = {
    "Siding": "Siding began",
    "Begin next duel": "Siding ended",
    "Back to RPS": "A rematch began",
    "Pause game": "The game was paused",
    "Resume game": "The game was resumed",
}
DROPPED_OUT = {"Lost connection": "lost their connection", "Went offline": "went offline", "Timed out": "timed out"}
_RESULTS = frozenset((*"123456", "heads", "tails"))


def gesture(play: SitePlay) -> str:
    text = GESTURES[play.play]
    if play.play == "Left duel":
        return DROPPED_OUT.get(play.sentence, text)
    result = str(play.result).lower()
    return f"{text}: {result}" if result in _RESULTS else text
