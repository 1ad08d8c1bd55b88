"""An event in its envelope, and a match as a list of those."""

from typing import Annotated

from msgspec import Meta, Struct

from ledger.events import cards, claims, match, officials, play, printing
from ledger.events.statements import AnyStatement
from ledger.events.words import Value

# It goes up when the referee comes to draw other consequences from the same causes.
EDITION = 4

AnyEvent = (
    match.MatchOpened
    | match.MatchFiled
    | match.GameStarted
    | match.GameEnded
    | match.JudgeCalled
    | officials.PenaltyGiven
    | match.Chatted
    | match.Gestured
    | match.Unrecognised
    | cards.CardDeclared
    | printing.CardDescribed
    | cards.CardMoved
    | cards.PositionChanged
    | cards.Equipped
    | cards.Damaged
    | cards.DamageCleared
    | cards.ModifierStarted
    | cards.ModifierEnded
    | cards.AbilityGranted
    | cards.EffectsNegated
    | cards.NegationEnded
    | cards.TagsChanged
    | cards.CardAltered
    | cards.CardReread
    | cards.Answered
    | cards.PilesListed
    | cards.CountersChanged
    | cards.Revealed
    | cards.Shuffled
    | play.TurnStarted
    | play.PhaseStarted
    | play.AttackDeclared
    | play.AttackStopped
    | play.AttackRedirected
    | play.BattleStep
    | play.Marked
    | play.BattleEnded
    | play.Activated
    | play.ActivationRefused
    | play.Targeted
    | play.LinkNegated
    | play.LinkSkipped
    | play.EffectStarted
    | play.EffectWentOn
    | play.EffectEnded
    | play.ChainEnded
    | play.DestroyAttempted
    | play.EffectMissed
    | play.MechanicInvoked
    | play.RuleCheck
    | play.Chosen
    | play.AbilityUsed
    | play.ProtectionShown
    | play.LifeChanged
    | claims.Claimed
    | claims.DamageClaimed
    | claims.Saw
    | officials.RulingMade
    | officials.NoteAdded
    | officials.DisputeOpened
    | officials.DisputeDecided
    | officials.DisputeAppealed
    | officials.DisputeWithdrawn
    | officials.Corrected
    | officials.Rewound
)


class Entry(Value, frozen=True):
    """One stored event. Its number is its place in the match, from 1."""

    event: AnyEvent
    # Events of one action share a number: a statement and its consequences, a packet, a play.
    action: Annotated[int, Meta(ge=0, le=2**40)] = 0
    # The line, packet or play of the source.
    place: Annotated[int, Meta(ge=0, le=2**40)] | None = None
    # The rules added it; the source did not state it.
    added: bool = False
    # On an action's first event, in a log: the statement that caused it.
    statement: AnyStatement | None = None
    # Seconds since the match began, where the source has a clock.
    second: int | None = None
    # UTC, taken once for each append; empty until it is stored.
    recorded_at: str = ""
    # It came from another copy of the match, after the two had grown apart.
    merged: bool = False
    # On an action's first event, in a log: which edition of the referee worked out its consequences.
    edition: Annotated[int, Meta(ge=1, le=EDITION)] = 1


class Match(Struct, frozen=True):
    """A match's whole record. `head` is its chain head in hex, or empty if it is not stored."""

    id: str
    entries: list[Entry]
    head: str = ""
    # It was cut short in the middle of an action, as `as_of` can do.
    mid_action: bool = False
    # Of its stored entries, in bytes.
    size: int = 0

    @property
    def opened(self) -> match.MatchOpened:
        first = self.entries[0].event
        assert isinstance(first, match.MatchOpened)
        return first

    @property
    def last_action(self) -> int:
        return max(entry.action for entry in self.entries)
