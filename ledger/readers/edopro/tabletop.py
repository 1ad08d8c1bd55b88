"""Where each card lies, kept in step with the events that say so."""

from ledger import events as ev
from ledger import limits
from ledger.events.words import FACE_DOWN, GONE, MATERIAL, How
from ledger.readers.edopro.cards import Deck, EngineCard, in_order
from ledger.readers.edopro.entry_list import EntryList
from ledger.readers.edopro.figures import end_modifiers
from ledger.readers.edopro.places import (
    DECK,
    MONSTERS,
    NOWHERE,
    PILES,
    SLOTS,
    UNDER,
    EnginePlace,
    Unreadable,
    position_bits,
    position_word,
)

ZoneKey = tuple[int, int]


class Tabletop:
    def __init__(self, record: EntryList) -> None:
        self.record = record
        self.cards: list[EngineCard] = []
        self.all_decks: list[Deck] = []
        # Each side's last snapshot of its monsters. Once forgotten, it is read again even if it has not changed.
        self.seen = [b"", b""]
        # Zones with cards that the next snapshot has to name.
        self.unread: set[ZoneKey] = set()
        # The duel began from a prepared table, and not from two Decks.
        self.laid_out = False
        self.clear()

    def clear(self) -> None:
        self.decks = [Deck([]), Deck([])]
        self.zones: dict[ZoneKey, list[EngineCard | None]] = {}
        for side in (0, 1):
            self.zones |= {(side, location): [] for location in PILES}
            self.zones |= {(side, location): [None] * len(slots) for location, slots in SLOTS.items()}
            self.zones[side, DECK] = self.decks[side].order
        # The slots of Set cards that were shuffled among themselves.
        self.mixed: dict[ZoneKey, list[int]] = {}

    def zone(self, side: int, location: int) -> list[EngineCard | None]:
        if (side, location) not in self.zones:
            raise Unreadable(f"the replay is damaged: seat {side} has no location {location}")
        return self.zones[side, location]

    def await_snapshot(self, side: int, location: int) -> None:
        self.unread.add((side, location))

    def reread_figures(self, card: EngineCard) -> None:
        self.seen[card.side], card.sight = b"", None

    def declare(self, place: EnginePlace, code: int = 0) -> EngineCard:
        card = EngineCard(f"c{self._room_for(1)[0]}", place.side, 0, code=code)
        zone = self._put(card, place)
        host = card.host.id if card.host else None
        card.declared = self.record.add(ev.CardDeclared(card.id, card.owner, zone, position=card.position, host=host))
        self.cards.append(card)
        return card

    def declare_pile(self, side: int, location: int, size: int) -> list[EngineCard]:
        """New cards that lie as that pile's cards usually do. The caller gives them their places in it."""
        add, zone, cards = self.record.add, PILES[location], []
        for number in self._room_for(size):
            card = f"c{number}"
            cards.append(EngineCard(card, side, add(ev.CardDeclared(card, side, zone)), side, location))
        self.cards += cards
        return cards

    def _room_for(self, count: int) -> range:
        """The numbers of that many new cards."""
        if len(self.cards) + count > limits.CARDS_IN_A_GAME:
            raise Unreadable(f"the duel has more than the limit of {limits.CARDS_IN_A_GAME:,} cards")
        return range(len(self.cards) + 1, len(self.cards) + 1 + count)

    def use_deck(self, side: int, deck: Deck) -> None:
        self.decks[side], self.zones[side, DECK] = deck, deck.order
        self.await_snapshot(side, DECK)

    def new_deck(self, side: int, size: int) -> None:
        self.all_decks.append(Deck(self.declare_pile(side, DECK, size)))
        self.use_deck(side, self.all_decks[-1])

    def peek(self, place: EnginePlace) -> EngineCard | None:
        """The card at a place, if there is one and it is known which."""
        side, location, sequence, index = place
        cards = self.zones.get((side, location & ~UNDER), ())
        card = cards[sequence] if sequence < len(cards) else None
        if card and location & UNDER:
            return card.materials[index] if index < len(card.materials) else None
        return card

    def find(self, place: EnginePlace, code: int = 0) -> EngineCard:
        """The card that a message speaks of, by its place and, if the message has it, its passcode."""
        if self.mixed and code and place.sequence in self.mixed.get(place[:2], ()):
            self.unmix(place.side, place.location, {place.sequence: code})
        card = self.peek(place)
        if card and card.code == code:
            return card
        if place.location & UNDER and code and (card is None or card.code):
            # Its host can have gone where no place describes it.
            card = next((other for other in self.cards if other.host and other.code == code), card)
        if card is None:
            if place.location != DECK or place.sequence >= len(self.zone(place.side, DECK)):
                raise Unreadable(f"the replay is damaged: it speaks of a card at {place}, where there is none")
            deck = self.decks[place.side]
            card = deck.order[place.sequence] = deck.pick(code)
        if code and card.code and card.code != code:
            return self._other_card(card, place, code)
        card.code = card.code or code
        return card

    def _other_card(self, card: EngineCard, place: EnginePlace, code: int) -> EngineCard:
        if place.location in PILES and place.location != DECK:
            pile = self.zones[place.side, place.location]
            for index, other in enumerate(pile):
                if other and other.code == code:
                    pile[index], pile[place.sequence] = card, other
                    return other
        # A script has turned it into another card, and a card of ours has one passcode for good.
        to = place if place.location & UNDER else place._replace(position=position_bits(place.location, card.position))
        new = self.declare(EnginePlace(card.owner, NOWHERE, 0), code)
        self.lift(card, place)
        self.remove(card)
        self.put(new, to, "void")
        for material in card.materials:
            self.put(material, EnginePlace(to.side, to.location | UNDER, to.sequence, len(new.materials)), "material")
        card.materials = []
        return new

    def lift(self, card: EngineCard, origin: EnginePlace) -> None:
        """Takes a card from its place. It must be put somewhere next."""
        if card.host:
            card.host.materials.remove(card)
        elif origin.location in SLOTS:
            self.zones[origin.side, origin.location][origin.sequence] = None
            if self.mixed and origin.sequence in self.mixed.get(origin[:2], ()):
                self.mixed[origin.side, origin.location].remove(origin.sequence)
        elif origin.location != NOWHERE:
            del self.zones[origin.side, origin.location][origin.sequence]

    def put(self, card: EngineCard, to: EnginePlace, how: How, bound_for: str | None = None) -> None:
        stays = to.location in SLOTS and card.location == to.location
        usual_side, usual_position = (card.side, card.position) if stays else (card.owner, None)
        zone = self._put(card, to)
        side = None if card.side == usual_side else card.side
        position = None if card.position == usual_position else card.position
        host = card.host.id if card.host else None
        card.moved = self.record.add(ev.CardMoved(card.id, zone, how, side, position, host, bound_for))
        if not stays:
            card.counters = 0
        if card.modifiers and (not stays or card.position in FACE_DOWN):
            end_modifiers(self.record, card)

    def _put(self, card: EngineCard, to: EnginePlace) -> str:
        side, location, sequence, position = to
        card.location, card.side, card.position, card.host = location, card.owner, None, None
        if location == NOWHERE:
            return GONE
        if location & UNDER:
            card.host = self.find(EnginePlace(side, location & ~UNDER, sequence))
            card.host.materials.insert(position, card)
            return MATERIAL
        cards = self.zone(side, location)
        card.side, card.position = side, position_word(location, position)
        if location in PILES:
            cards.insert(sequence, card)
            return PILES[location]
        if sequence >= len(cards) or cards[sequence]:
            raise Unreadable(f"the replay is damaged: it puts a card at {to}, which is not free")
        cards[sequence] = card
        if location == MONSTERS:
            self.reread_figures(card)
        return SLOTS[location][sequence]

    def turn(self, card: EngineCard, position: int) -> None:
        word = position_word(card.location, position)
        if word != card.position:
            card.position = word
            self.record.add(ev.PositionChanged(card.id, word or ("set" if position & 0xA else "face-up")))
            self.reread_figures(card)
            if word in FACE_DOWN:
                end_modifiers(self.record, card)

    def remove(self, card: EngineCard) -> None:
        """Says that a card has left the duel. The caller takes it out of its zone."""
        self.put(card, EnginePlace(0, NOWHERE, 0), "void")

    def reorder(self, side: int, location: int, codes: list[int]) -> None:
        pile = self.zone(side, location)
        if len(codes) > len(pile):
            raise Unreadable(f"the replay is damaged: it lists {len(codes)} cards in a pile of {len(pile)}")
        pile[: len(codes)] = in_order(list(filter(None, pile[: len(codes)])), codes)
        for sequence, (card, code) in enumerate(zip(pile, codes, strict=False)):
            if card and card.code != code:
                self.find(EnginePlace(side, location, sequence), code)

    def unmix(self, side: int, location: int, codes: dict[int, int]) -> None:
        """Places shuffled Set cards by the passcodes now known at some of their slots."""
        slots, mixed = self.zones[side, location], self.mixed[side, location]
        cards = in_order([card for slot in mixed if (card := slots[slot])], [codes.get(slot, 0) for slot in mixed])
        for slot, card in zip(mixed, cards, strict=True):
            slots[slot] = card
            self.record.add(ev.CardMoved(card.id, SLOTS[location][slot], "shuffle"))
        self.mixed[side, location] = [slot for slot in mixed if slot not in codes]
