"""What a judge says of a table. It is also the JSON that the API takes."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import Annotated, Any, Literal, TypeVar

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.events.words import SQUARES, Cause, Kind, Phase, Position, Seat, Stat, Timing, Way
from ledger.names import fold

MOST_SAID = 300
Name = Annotated[str, Meta(max_length=limits.CARD_NAME_CHARACTERS)]
Text = Annotated[str, Meta(max_length=limits.LINE_CHARACTERS)]
Amount = Annotated[int, Meta(ge=0, le=limits.FIGURE)]
Few = Annotated[int, Meta(ge=0, le=100)]
# A place in a list, counted from 0.
Index = Annotated[int, Meta(ge=0, le=MOST_SAID)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.CARDS_ON_THE_FIELD)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Saying(Part, frozen=True, kw_only=True, tag_field="type"):
    """One thing that the judge said."""


S = TypeVar("S", bound=Saying)


class Step(Part, frozen=True):
    """One thing that an effect did. `verb` is a key of `steps.blanks`."""

    verb: Name
    cards: Names = ()
    player: Seat | Literal["both"] = 0
    amount: Amount = 0


Steps = Annotated[tuple[Step, ...], Meta(max_length=20)]


# The board as the call begins


class Put(Saying, frozen=True, tag="put"):
    """A card on the board. `card` is what the rest of the situation calls it. None is not said."""

    card: Name
    # Its name, passcode or number in the library. Unless it is `unlisted`: then this is only its name.
    name: Name
    owner: Seat
    # Empty is the first free zone that suits it.
    place: Name = ""
    position: Position | None = None
    # The monster that it is equipped to, or is a material of.
    on: Name = ""
    under: Name = ""
    controller: Seat | None = None
    damage: Amount = 0
    summoned: Way | None = None
    # Its materials, besides those that are put under it.
    materials: Few | None = None
    counters: Few | None = None
    negated: bool = False
    # The cards that it stays on the field for.
    holds: Names | None = None
    # Otherwise it was there from the start, however late the judge thought of it.
    came_later: bool = False
    # What is printed on it, for an unlisted card or in place of the library's word.
    unlisted: bool = False
    kind: Kind | None = None
    power: Amount | None = None
    atk: Amount | None = None
    defense: Amount | None = field(default=None, name="def")
    level: Few | None = None
    cost: Few | None = None
    text: Text = ""
    tags: Names = ()
    # The tags that the judge has been asked about, whether or not it has them.
    asked: Names = ()


class Figure(Saying, frozen=True, tag="figure"):
    """What a figure comes to as the call begins, with every bonus."""

    card: Name
    stat: Stat
    amount: Amount = 0


class Means(Saying, frozen=True, tag="means"):
    """What the card's `nth` printed effect applies by itself, in place of what could not be worked out."""

    card: Name
    nth: Index
    does: Steps = ()


class Passes(Saying, frozen=True, tag="passed"):
    """The card's `nth` effect is mandatory and was set off, and the call leaves it out."""

    card: Name
    nth: Index


class Answers(Saying, frozen=True, tag="answer"):
    """Whether a condition holds that no board shows."""

    card: Name
    words: Text
    yes: bool


class Counts(Saying, frozen=True, tag="count"):
    """How many `more` cards than are on the board fit the `nth` description of a pile in this card's text."""

    card: Name
    nth: Index
    more: Few = 0


class Lists(Saying, frozen=True, tag="listed"):
    """All of that pile is on the board."""

    player: Seat
    place: Name


# What happened


class Attacks(Saying, frozen=True, tag="attack"):
    card: Name
    # Empty is the other player.
    target: Name = ""
    # The judge allows it, although a log would doubt that it can be made.
    allowed: bool = False
    # The table played it although it was not allowed.
    anyway: bool = False


class Summons(Saying, frozen=True, tag="summon"):
    card: Name
    way: Way | None = None
    using: Names = ()
    position: Position | None = None
    square: Name = ""


class Moves(Saying, frozen=True, tag="move"):
    """Something that is done with no effect behind it."""

    step: Step


class Turn(Saying, frozen=True, tag="turn"):
    player: Seat


class NewPhase(Saying, frozen=True, tag="phase"):
    phase: Phase


class Reply(Saying, frozen=True, kw_only=True):
    # The place of the attack, Summon or effect that it answers, or is about.
    responds_to: Index | None = None


class Uses(Reply, frozen=True, tag="effect"):
    card: Name
    on: Names = ()
    paying: Names = ()
    # As in the statement `Use`.
    number: Few | None = None
    option: Few | None = None
    picks: dict[Name, Names] = {}
    # The choices whose cards the judge leaves unnamed, as they do not matter.
    unnamed: Names = ()
    optional: dict[Index, bool] = {}
    shares: dict[Name, Amount] = {}
    # The moment of the battle that it is used in. "attempt" answers a Summon before that succeeds.
    when: Timing | Literal["attempt"] = "declaration"
    # It begins a chain of its own at that moment.
    apart: bool = False
    # It is only asked whether its trigger may be used: the "printed" one, or one of `steps.AWAITED`.
    trigger: Name = ""
    # What it did after the first steps of its text, which it `keeps`.
    does: Steps | None = None
    keeps: Few = 0
    # It applies without being activated.
    lingering: bool = False
    # The judge's own word on whether it could be activated.
    allowed: bool | None = None
    # As in Attacks.
    anyway: bool = False


class Saves(Reply, frozen=True, tag="substitution"):
    card: Name
    price: Names = ()
    # False is the judge's word that it is not.
    is_used: bool = True


class Chooses(Reply, frozen=True, tag="choice"):
    cards: Names = ()


class Ruled(Reply, frozen=True, tag="ruled"):
    """What the table did with a card."""

    card: Name
    fate: Literal["survived", "destroyed", Cause] = "destroyed"
    source: Name = ""
    to: Name = ""


class Took(Reply, frozen=True, tag="took"):
    """The damage that the table gave to a card, or else to a player."""

    amount: Amount = 0
    card: Name = ""
    player: Seat = 0


Circumstance = Put | Figure | Means | Passes | Answers | Counts | Lists
Play = Attacks | Summons | Moves | Turn | NewPhase | Uses
Claim = Ruled | Took
Said = Circumstance | Play | Saves | Chooses | Claim


class Situation(Part, frozen=True):
    rules: Name
    said: Annotated[tuple[Said, ...], Meta(max_length=MOST_SAID)] = ()
    players: tuple[Name, Name] = ("Player 1", "Player 2")
    # As the call begins, if the judge has said.
    turn: Seat | None = None
    life: tuple[Amount, Amount] | None = None
    # The table's match. If it is a log, the call goes on from its first `seen` events.
    match: Name = ""
    seen: Amount = 0
    # Random. A call that has one is stored once, however often it is sent.
    key: Name = ""

    @property
    def is_claimed(self) -> bool:
        """Whether the judge has said what the table did."""
        return any(isinstance(each, Claim) or getattr(each, "anyway", False) for each in self.said)

    def all(self, kind: type[S]) -> dict[int, S]:
        """All of that kind that was said, by its place."""
        return {at: each for at, each in enumerate(self.said) if isinstance(each, kind)}

    def without(self, places: Iterable[int]) -> "Situation":
        """What is said of a card goes with it. What answered a link or a play that is gone answers the one before."""
        gone = set(places)
        removed = [each for at, each in enumerate(self.said) if at in gone]
        cards = {each.card for each in removed if isinstance(each, Put)}
        # A material or a token is named after its card.
        made = (*(f"{card}-" for card in cards), *(f"{each.card}-token" for each in removed if isinstance(each, Uses)))
        naming = {
            at for at, each in enumerate(self.said) for key in cards_in(each) if key in cards or key.startswith(made)
        }
        if naming - gone:
            return self.without(gone | naming)
        kept = {at: new for new, at in enumerate(at for at in range(len(self.said)) if at not in gone)}
        return replace(self, said=tuple(self._moved_up(self.said[at], gone, kept) for at in kept))

    def _moved_up(self, each: Said, gone: set[int], kept: Mapping[int, int]) -> Said:
        if not isinstance(each, Reply):
            return each
        for _ in gone:
            if each.responds_to in gone and isinstance(link := self.said[each.responds_to], Uses):
                moment = {"when": link.when, "apart": link.apart} if isinstance(each, Uses) else {}
                each = replace(each, responds_to=link.responds_to, **moment)
        return replace(each, responds_to=None if each.responds_to is None else kept.get(each.responds_to))

    def renamed(self, ids: Mapping[str, str]) -> "Situation":
        return replace(self, said=tuple(_renamed(each, ids) for each in self.said))

    def turned(self) -> "Situation":
        """With the players in each other's seats."""
        turn, life = None if self.turn is None else 1 - self.turn, self.life and (self.life[1], self.life[0])
        return replace(self, said=tuple(map(_turned, self.said)), players=self.players[::-1], turn=turn, life=life)


class Change(Part, frozen=True):
    """One more thing that is said; or with `at`, what takes the place of an earlier one. None takes that back."""

    said: Said | None = None
    at: Index | None = None
    # Instead, the turn or the life that the call begins with.
    turn: Seat | None = None
    life: tuple[Amount, Amount] | None = None


def changed(situation: Situation, changes: Iterable[Change]) -> Situation:
    said, gone = list(situation.said), []
    for change in changes:
        turn = situation.turn if change.turn is None else change.turn
        situation = replace(situation, turn=turn, life=change.life or situation.life)
        if change.at is None:
            said += [change.said] if change.said else []
        elif change.at >= len(said):
            raise Refused("there is nothing there to change")
        elif change.said:
            said[change.at] = change.said
        else:
            gone.append(change.at)
    if len(said) > MOST_SAID:
        raise Refused(f"one call can hold at most {MOST_SAID} things. Save it, and carry on from there")
    return replace(situation, said=tuple(said)).without(gone)


_OF_CARDS = ("card", "cards", "target", "source", "on", "under", "paying", "price", "using", "holds")
_OF_SEATS = ("owner", "controller", "player")
_OPPOSITE = dict(zip(SQUARES, reversed(SQUARES), strict=True))


def free_ids(taken: Iterable[str]) -> Iterator[str]:
    folded = set(map(fold, taken))
    return (key for number in count(1) if (key := f"card{number}") not in folded)


def steps_in(said: Part) -> tuple[Step, ...]:
    return (said.step,) if isinstance(said, Moves) else getattr(said, "does", None) or ()


def cards_in(said: Part) -> list[str]:
    named = [getattr(said, name, None) or () for name in _OF_CARDS] + [step.cards for step in steps_in(said)]
    named += [*said.picks.values(), tuple(said.shares)] if isinstance(said, Uses) else []
    return [card for each in named for card in ((each,) if isinstance(each, str) else each) if card]


def _with_steps(said: Any, steps: Iterable[Step]) -> Any:
    if not steps_in(said):
        return said
    return replace(said, step=next(iter(steps))) if isinstance(said, Moves) else replace(said, does=tuple(steps))


def _renamed(said: Any, ids: Mapping[str, str]) -> Any:
    def new(old: str | tuple[str, ...]) -> Any:
        if not isinstance(old, str):
            return tuple(map(new, old))
        card, *made = old.split("-")
        return "-".join((ids.get(card, card), *made))

    fields = {name: new(getattr(said, name)) for name in _OF_CARDS if getattr(said, name, None)}
    if isinstance(said, Uses):
        fields["picks"] = {name: new(cards) for name, cards in said.picks.items()}
        fields["shares"] = {new(card): share for card, share in said.shares.items()}
    return _with_steps(replace(said, **fields), (_renamed(step, ids) for step in steps_in(said)))


def _turned(said: Any) -> Any:
    fields: dict[str, object] = {name: 1 - seat for name in _OF_SEATS if (seat := getattr(said, name, None)) in (0, 1)}
    # Each player keeps their own side of the squares.
    fields |= {name: _OPPOSITE[at] for name in ("place", "square") if (at := getattr(said, name, "")) in _OPPOSITE}
    return _with_steps(replace(said, **fields), map(_turned, steps_in(said)))
