"""One game's cards, followed through the site's ever-changing handles."""

from collections import deque
from collections.abc import Collection, Iterator

from msgspec import Struct, field

from ledger import events as ev
from ledger import limits
from ledger.events.words import FIELD, GONE, MATERIAL, MONSTER_ZONES, How, Position, Stat
from ledger.readers.duelingbook.card_facts import declaration
from ledger.readers.duelingbook.replay import Face, SitePlay, SitePlayer

HIDDEN_PILES = ("hand", "deck", "extra")
# An owner's seat, and the number of the physical copy.
Copy = tuple[int, int]


class Unplayable(Exception):
    """A play that cannot be put on the board. Its text completes the play's name."""


class TooManyCards(Exception):
    pass


class Piece(Struct, eq=False):
    """A card on the table."""

    id: str
    owner: int
    began_in: str
    zone: str
    side: int
    face: Face | None = None
    position: Position | None = None
    host: "Piece | None" = None
    materials: "list[Piece]" = field(default_factory=list)
    # Each edited stat's modifier and figure.
    edits: dict[Stat, tuple[int, int]] = field(default_factory=dict)
    shown: bool = False
    # It has been on the field, was activated, or was banished from the Graveyard, as a substitute is.
    played: bool = False
    is_token: bool = False

    @property
    def hidden(self) -> bool:
        return self.position == "set" or (self.zone in HIDDEN_PILES and self.position is None)


class Tabletop:
    def __init__(self, strangers: Collection[Copy] = (), *, links: bool = True, narrow: bool = False) -> None:
        self.links = links
        # Speed and Rush Duels have three zones in a row.
        self.narrow = narrow
        self.pieces: list[Piece] = []
        # The events of the play being read, each with whether the rules added it.
        self.events: list[tuple[ev.AnyEvent, bool]] = []
        self.modifiers = 0
        # A shuffle cuts a Deck's handles from its cards, so until one is used it only names a seat.
        self._handles: dict[int, Piece | int] = {}
        self._blanks: tuple[deque[Piece], deque[Piece]] = (deque(), deque())
        self._copies: dict[Copy, Piece] = {}
        self._skills: dict[int, Piece] = {}
        self._strangers = strangers
        self._found_again: dict[Copy, Piece] = {}
        # Seats whose Deck and Extra Deck the file does not measure, and those not yet counted by a shuffle.
        self._unmeasured: set[int] = set()
        self._uncounted: set[int] = set()

    def emit(self, event: ev.AnyEvent, *, added: bool = False) -> None:
        self.events.append((event, added))

    def deal(self, seat: int, player: SitePlayer, size: int, faces: list[Face | None]) -> None:
        hand = [self._new(seat, "hand") for _ in range(size)]
        for piece, face in zip(hand, faces, strict=False):
            self._identify(piece, face)
        if player.start is not None:
            self._handles.update(enumerate(hand, player.start))
        if player.start is None or player.main_total is None or player.extra_total is None:
            self._unmeasured.add(seat)
            self._uncounted.add(seat)
            return
        for handle in range(player.start + size, player.start + player.main_total):
            self._blanks[seat].append(self._new(seat, "deck"))
            self._handles[handle] = seat
        for index in range(player.extra_total):
            self._handles[player.start + player.main_total + index] = self._new(seat, "extra")

    def token(self, seat: int, handle: int) -> Piece:
        piece = self.bring_in(seat, GONE, handle)
        piece.is_token = True
        self.emit(ev.CardDeclared(piece.id, seat, GONE, "token", "Token"))
        return piece

    def bring_in(self, seat: int, zone: str, handle: int | None, face: Face | None = None) -> Piece:
        """Adds a card that is in no Deck list."""
        piece = self._new(seat, zone)
        if handle is not None:
            self._handles[handle] = piece
        self._identify(piece, face)
        return piece

    def skill(self, seat: int, handle: int | None, face: Face | None) -> Piece:
        """A Speed Duel's Skill Card, which lies outside every zone."""
        if seat not in self._skills:
            self._skills[seat] = self.bring_in(seat, GONE, handle)
        self._identify(self._skills[seat], face)
        return self._skills[seat]

    def declarations(self) -> Iterator[ev.CardDeclared]:
        """The cards that the game began with, with all that it went on to show of them."""
        return (declaration(p.id, p.owner, p.began_in, p.face) for p in self.pieces if not p.is_token)

    def faces_that_matter(self) -> Iterator[Face]:
        """The cards to describe.

        One that was never shown is left out, as the number of descriptions would hint at it.
        """
        return (piece.face for piece in self.pieces if piece.face and piece.played and piece.shown)

    def known_only_in_secret(self) -> set[Copy]:
        """Copies that came out of the Deck again, and that the opponent never saw."""
        return {copy for copy, piece in self._found_again.items() if not piece.shown}

    def find(self, handle: int | None, face: Face | None = None, *, seat: int = 0, sentence: str = "") -> Piece:
        if handle is None:
            raise Unplayable("without a card")
        piece = self._handles.get(handle)
        if piece is None:
            piece = self._adopt(seat, face, sentence)
        elif isinstance(piece, int):
            piece = self._from_deck(piece, face)
        self._handles[handle] = piece
        self._identify(piece, face)
        return piece

    def at(self, seat: int, zone: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.zone == zone and piece.side == seat]

    def shuffle_deck(self, seat: int, handles: list[int]) -> None:
        self._handles.update(dict.fromkeys(handles, seat))
        if seat in self._uncounted:
            self._uncounted.remove(seat)
            missing = len(handles) - len(self.at(seat, "deck"))
            self._blanks[seat].extend(self._new(seat, "deck") for _ in range(missing))

    def rename(self, play: SitePlay) -> None:
        """Gives a shuffled hand's cards their new handles."""
        if play.prev and play.hand:
            held = [self._handles.pop(handle, None) for handle in play.prev]
            self._handles.update((new, piece) for new, piece in zip(play.hand, held, strict=False) if piece is not None)

    def reveal(self, pieces: list[Piece], only_to: int | None = None) -> None:
        for piece in pieces:
            piece.shown = True
        self.emit(ev.Revealed(tuple(piece.id for piece in pieces), only_to))

    def activate(self, piece: Piece, seat: int) -> None:
        piece.played = True
        self.emit(ev.Activated(piece.id, seat))

    def turn(self, piece: Piece, position: Position) -> None:
        piece.position = position
        piece.shown |= not piece.hidden
        self.emit(ev.PositionChanged(piece.id, position))
        if position == "set":
            self._end_edits(piece)

    def move(
        self,
        piece: Piece,
        to: str,
        how: How = "move",
        position: Position | None = None,
        *,
        side: int | None = None,
        host: Piece | None = None,
        added: bool = False,
    ) -> None:
        if piece.is_token and to not in FIELD:
            to, position, host = GONE, None, None
        stays = piece.zone in FIELD and to in FIELD and (piece.zone in MONSTER_ZONES) == (to in MONSTER_ZONES)
        side = piece.owner if side is None else side
        # The event leaves out default values.
        new_side = None if side == (piece.side if stays else piece.owner) else side
        new_position = None if stays and position == piece.position else position
        self.emit(ev.CardMoved(piece.id, to, how, new_side, new_position, host.id if host else None), added=added)
        if piece.host:
            piece.host.materials.remove(piece)
        if host:
            host.materials.append(piece)
        piece.played |= to in FIELD or (piece.zone, to) == ("graveyard", "banished")
        piece.zone, piece.side, piece.position, piece.host = to, side, position, host
        piece.shown |= not piece.hidden
        if not stays or position == "set":
            self._end_edits(piece)
        # The file has no play for the materials of a monster that leaves.
        if to not in MONSTER_ZONES:
            for material in piece.materials[:]:
                self.move(material, "graveyard", "rule", added=True)

    def put_under(self, piece: Piece, host: Piece) -> None:
        """Makes a card a material of `host`. Its own materials go along with it."""
        for material in piece.materials[:]:
            self.move(material, MATERIAL, "material", host=host, added=True)
        self.move(piece, MATERIAL, "material", host=host)

    def _end_edits(self, piece: Piece) -> None:
        for stat, (modifier, _) in piece.edits.items():
            self.emit(ev.ModifierEnded(piece.id, modifier, stat), added=True)
        piece.edits.clear()

    def _new(self, seat: int, zone: str) -> Piece:
        if len(self.pieces) >= limits.CARDS_IN_A_GAME:
            raise TooManyCards
        piece = Piece(f"c{len(self.pieces) + 1}", seat, zone, zone, seat)
        self.pieces.append(piece)
        return piece

    def _identify(self, piece: Piece, face: Face | None) -> None:
        if face and face.name and piece.face is None and not piece.is_token:
            piece.face = face
            if face.object_id is not None:
                self._copies[piece.owner, face.object_id] = piece

    def _from_deck(self, seat: int, face: Face | None) -> Piece:
        """The card that comes out of a Deck: a copy that was seen before, or else the next card not yet identified."""
        blanks = self._blanks[seat]
        if face and face.object_id is not None:
            # Both players' copies have the same numbers, and a Deck can hold a card of the opponent's.
            guest = self._copies.get((1 - seat, face.object_id))
            if guest and guest.face and (guest.zone, guest.side, guest.face.name) == ("deck", seat, face.name):
                return guest
            copy = (seat, face.object_id)
            piece = self._copies.get(copy)
            if piece and (piece.zone, piece.side) == ("deck", seat) and not (copy in self._strangers and blanks):
                self._found_again[copy] = piece
                return piece
        return blanks.popleft() if blanks else self._new(seat, "deck")

    def _adopt(self, seat: int, face: Face | None, sentence: str) -> Piece:
        """The card behind a handle that the file never introduced."""
        if face and face.object_id is not None:
            piece = self._copies.get((seat, face.object_id))
            if piece and piece.face and piece.face.name == face.name and piece.zone != "deck":
                return piece
        if seat in self._unmeasured:
            if "from Extra Deck" in sentence:
                return self._new(seat, "extra")
            if sentence.startswith("Drew") or any(at in sentence.lower() for at in ("from deck", "from top of deck")):
                return self._from_deck(seat, face)
        raise Unplayable("of a card that cannot be traced")
