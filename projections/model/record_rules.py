"""How a record is read, and tournament policy. These hold in every game."""

from projections.model.chapter import Chapter

_POLICY = "Konami's tournament policy, as summarised at http://yugioh.wikia.com/wiki/Investigation_Procedure"
_PENALTY = "Konami's tournament policy, as summarised at http://yugioh.wikia.com/wiki/Procedural_Error"

CHAPTER = Chapter("matchledger's own rule for reading a record")
POSSIBLE = CHAPTER.rule(
    "record-possible",
    "What cannot have happened",
    "A card can act, or be acted on, only where the record has it, and a zone holds one card. A match log is "
    "taken as complete for the cards that it names.",
)
SIGHTING = CHAPTER.rule(
    "record-sighting",
    "What somebody saw",
    "A sighting changes nothing. Where the record disagrees with it, the audit names the event at which the "
    "record departed from it.",
)
RESULT = CHAPTER.rule(
    "record-result",
    "Results",
    "A player with no life left has lost the game. A stated or reported result must agree with the games on record.",
)
TABLE = CHAPTER.rule(
    "record-table",
    "One match in a round",
    "In a round of a tournament, a player and a table have at most one match that counts.",
)
UNKNOWN = CHAPTER.rule(
    "record-unknown",
    "The record cannot tell",
    "A manual simulator records where players put their cards, and not why. Where nothing shows the cause, the "
    "verdict is unknown until a judge rules.",
)
UNRECOGNISED = CHAPTER.rule(
    "record-unrecognised",
    "Something unrecognised",
    "What a reader does not know is kept in the ledger and is not played. Verdicts near it deserve a second look.",
)
CORRECTION = CHAPTER.rule(
    "record-correction",
    "Corrections",
    "Nothing in the ledger changes. A judge's correction adds events that put the board right, and the mistake "
    "stays on record.",
)
JUDGE_CALL = CHAPTER.rule(
    "policy-judge-call",
    "Calling a judge",
    "A player can call a judge at any time. The floor judge rules first; a player can then appeal to the head "
    "judge, whose decision is final.",
    _POLICY,
)
RULING = CHAPTER.rule(
    "policy-ruling",
    "A judge's ruling",
    "A ruling settles what the record cannot show and what the rules leave open. It binds that event only. Where "
    "the rules do decide, the audit holds the ruling against them.",
    _POLICY,
)
PENALTY = CHAPTER.rule(
    "policy-penalty",
    "Penalties",
    "A judge investigates, names the infraction, and then gives the penalty. A game that can be repaired normally "
    "draws a warning, and one that cannot, a game loss.",
    _PENALTY,
)
