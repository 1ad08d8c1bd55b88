"""What an audit concludes. These are also its JSON."""

from typing import Literal

from msgspec import Struct, field

from ledger.events.words import Stat
from projections.model.card import CardRef

By = Literal["battle", "effect", "rule", "unknown"]
# "uncertain": text that was not understood, or a figure that was not given, could change it.
Basis = Literal["derived", "inferred", "recorded", "uncertain"]
Severity = Literal["error", "note"]
# What the verdict on a replay's card rests on.
Sign = Literal[
    "figures", "equip", "link", "tie", "delayed", "drawn", "shown", "own-text", "substitute", "text", "engine",
    "pointed", "answered", "itself", "reach", "battled",
]  # fmt: skip


class Quote(Struct, frozen=True, omit_defaults=True):
    """A printed sentence of a card."""

    card: CardRef
    text: str
    # For a text that leaves a verdict open: what the log could add to settle it.
    hint: str = ""

    def __str__(self) -> str:
        return f'{self.card} says: "{self.text}" {self.hint}'.strip()


# What an audit quotes for a figure that is printed as "?", and that nothing gives.
MISSING: dict[Stat, str] = {"atk": "ATK ? (give the figure with atk=)", "def": "DEF ? (give the figure with def=)"}


class Reason(Struct, frozen=True, omit_defaults=True):
    """One link in a chain of evidence. In `text`, "it" is the card that the verdict is about."""

    event: int
    text: str
    # The sentences that this link rests on.
    quotes: tuple[Quote, ...] = ()


class Denial(Struct, frozen=True):
    """A cause that somebody might expect, and the rule that excludes it."""

    by: By
    source: CardRef | None
    rule: str


class CardVerdict(Struct, frozen=True):
    """Why a card is destroyed, before it has moved."""

    by: By
    rule: str
    reasons: tuple[Reason, ...]
    sources: tuple[str, ...] = ()
    player: int | None = None
    basis: Basis = "derived"
    not_by: tuple[Denial, ...] = ()
    open_point: str | None = None
    # The cards that some reading of the open point would credit, or that fit a replay equally well.
    candidates: tuple[str, ...] = ()
    sign: Sign | None = None
    or_to: str | None = None


class Objection(Struct, frozen=True):
    """Why something cannot be done."""

    rule: str
    why: str


class Reading(Struct, frozen=True):
    id: str
    text: str


class OpenPoint(Struct, frozen=True):
    """A question on which the rules are silent, or the sources conflict."""

    id: str
    question: str
    readings: tuple[Reading, ...]
    candidates: tuple[CardRef, ...] = ()
    # The reading that a judge's ruling chose.
    settled: str | None = None


class Fate(Struct, kw_only=True):
    """The outcome of a destruction, without its grounds."""

    event: int
    game: int
    turn: int
    card: CardRef
    by: By
    sources: tuple[CardRef, ...]
    player: int | None
    controller: int
    origin: str = field(name="from")
    to: str
    rule: str
    basis: Basis
    # Where it went instead if it is a Z/X Extra, which neither its card list nor the table has told.
    or_to: str | None = None
    # Its cause as the game's cards word it, if they are not in English.
    term: str | None = None


class Destruction(Fate, kw_only=True):
    evidence: tuple[int, ...]
    reasons: tuple[Reason, ...]
    not_by: tuple[Denial, ...] = ()
    open_point: OpenPoint | None = None
    # The event of the judge's ruling that this verdict rests on.
    ruling: int | None = None
    # The line, packet or play of the source.
    place: int | None = None
    sign: Sign | None = None
    # Cards that fit equally well, so that none of them is among the sources.
    candidates: tuple[CardRef, ...] = ()


class Escape(Struct, frozen=True):
    """A card was threatened, and was not destroyed."""

    event: int
    card: str
    rule: str
    reasons: tuple[Reason, ...]


class Finding(Struct, kw_only=True):
    event: int
    severity: Severity
    kind: str
    message: str
    rule: str
    evidence: tuple[int, ...] = ()
    reasons: tuple[Reason, ...] = ()
    card: CardRef | None = None
    # Other events of the same mistake. A correction or a dispute may point at any of them.
    about: tuple[int, ...] = ()
    # False once a rewind, a correction or an overturned call has put it right, at event `put_right`.
    stands: bool = True
    put_right: int | None = None
    # The event of the earlier mistake that this one only follows from.
    follows: int | None = None


class Coverage(Struct, frozen=True):
    """What an audit checked and what it could not, each as a phrase."""

    checked: tuple[str, ...] = ()
    unchecked: tuple[str, ...] = ()
    # Whether any play was checked, and whether this record allowed every check that its kind can have.
    play: bool = False
    complete: bool = False
    # The play was looked through for notes, although no error can be found in it.
    screened: bool = False


class Game(Struct):
    winner: int | None
    turns: int
    life: tuple[int, int]
    # How it ended, or None if it is unfinished.
    ended: str | None = None
