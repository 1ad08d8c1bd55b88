"""What a judge says of a table. It is also the JSON that the API takes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refused
from ledger.events.words import Cause, Kind, Position, Seat, Timing

MOST_SAID = 200
Name = Annotated[str, Meta(max_length=limits.CARD_NAME_CHARACTERS)]
Amount = Annotated[int, Meta(ge=0, le=limits.FIGURE)]
Index = Annotated[int, Meta(ge=0, le=MOST_SAID)]
Names = Annotated[tuple[Name, ...], Meta(max_length=limits.CARDS_ON_THE_FIELD)]


class Part(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Saying(Part, frozen=True, kw_only=True, tag_field="type"):
    """One thing that the judge said. To undo it is to leave it out."""

    # The earlier one, counted from 0, whose place it takes.
    instead_of: Index | None = None


class Put(Saying, frozen=True, tag="put"):
    """A card on the board. `card` is what the rest of the situation calls it."""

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
    unlisted: bool = False
    kind: Kind | None = None
    power: Amount | None = None
    atk: Amount | None = None
    defense: Amount | None = field(default=None, name="def")
    cost: Amount | None = None
    damage: Amount = 0
    tags: Names = ()
    # What is printed on it, for an unlisted card or in place of the library's text.
    text: Annotated[str, Meta(max_length=limits.LINE_CHARACTERS)] = ""
    # Otherwise it was there from the start, however late the judge thought of it.
    came_later: bool = False


class Means(Saying, frozen=True, tag="means"):
    """An ability of a card, or with `sentence` the judge's reading of an unread one."""

    card: Name
    ability: Name
    whom: Name = "self"
    amount: Amount = 0
    tag: Name = ""
    sentence: Annotated[str, Meta(max_length=limits.TEXT_CHARACTERS)] = ""


class Attacks(Saying, frozen=True, tag="attack"):
    card: Name
    # Empty is the other player.
    target: Name = ""


class Deed(Part, frozen=True):
    what: Name
    amount: Amount = 0


class Uses(Saying, frozen=True, tag="effect"):
    """With nothing that it `does`, the card's printed effect."""

    card: Name
    on: Names = ()
    does: Annotated[tuple[Deed, ...], Meta(max_length=10)] = ()
    untargeted: bool = False
    # The place of the attack, effect or Summon that it answers.
    responds_to: Index | None = None
    when: Timing = "declaration"
    # "printed" asks whether its printed trigger may be used. Any other is what the trigger waits for.
    trigger: Name = ""
    can_miss: bool = False


class Moves(Saying, frozen=True, tag="move"):
    card: Name
    how: Name
    square: Name = ""


class Turn(Saying, frozen=True, tag="turn"):
    player: Seat


class Saves(Saying, frozen=True, tag="substitution"):
    card: Name
    price: Names = ()


class Chooses(Saying, frozen=True, tag="choice"):
    cards: Names = ()


class Ruled(Saying, frozen=True, tag="ruled"):
    card: Name
    fate: Literal["survived", "destroyed", Cause]
    source: Name = ""
    to: Name = ""


class Took(Saying, frozen=True, tag="took"):
    """The damage that the table gave to a card, or else to a player."""

    amount: Amount
    card: Name = ""
    player: Seat = 0


class Dropped(Saying, frozen=True, tag="dropped"):
    """Stands where something was said and then taken back, so that the later entries keep their numbers."""


Said = Put | Means | Attacks | Uses | Moves | Turn | Saves | Chooses | Ruled | Took | Dropped


class Situation(Part, frozen=True):
    rules: Name
    said: Annotated[tuple[Said, ...], Meta(max_length=MOST_SAID)] = ()
    players: tuple[Name, Name] = ("Player 1", "Player 2")
    # Where the call begins. Without `turn`, it is the turn of whoever attacks, or else acts, first.
    turn: Seat | None = None
    life: tuple[Amount, Amount] | None = None
    # The table's match. A log is carried on from its first `seen` events, unless this is a `new_game`.
    match: Name = ""
    seen: Amount = 0
    new_game: bool = False
    # Random. A call that has one is stored once, however often it is sent.
    key: Name = ""

    def then(self, said: Said) -> "Situation":
        return replace(self, said=(*self.said, said))

    def undone(self) -> "Situation":
        return replace(self, said=self.said[:-1])

    def standing(self) -> dict[int, Said]:
        """What holds after all second thoughts, by where it was first said."""
        if len(self.said) > MOST_SAID:
            raise Refused(f"one call can hold at most {MOST_SAID} things. Save it, and carry on from there")
        places: dict[int, Said] = {}
        for index, said in enumerate(self.said):
            if said.instead_of is not None and said.instead_of not in places:
                raise Refused("there is nothing there to change")
            places[index if said.instead_of is None else said.instead_of] = said
        return {index: said for index, said in places.items() if not isinstance(said, Dropped)}

    def turned(self) -> "Situation":
        """With the players in each other's seats."""

        def other(said: Said) -> Said:
            seats = {name: getattr(said, name, None) for name in ("owner", "controller", "player")}
            return replace(said, **{name: 1 - seat for name, seat in seats.items() if seat is not None})

        turn, life = None if self.turn is None else 1 - self.turn, self.life and (self.life[1], self.life[0])
        return replace(self, said=tuple(map(other, self.said)), players=self.players[::-1], turn=turn, life=life)


def cards_in(said: Said) -> list[str]:
    named = [getattr(said, name, ()) for name in ("card", "target", "source", "on", "under", "price", "cards")]
    return [card for each in named for card in ((each,) if isinstance(each, str) else each) if card]
