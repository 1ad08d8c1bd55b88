"""Messages that lay out the table, or that handle whole piles."""

import struct
from collections import deque

from ledger import events as ev
from ledger.readers.edopro import places
from ledger.readers.edopro.cards import Deck, EngineCard
from ledger.readers.edopro.payloads import TWO_BYTES, byte, counted, number, places_at, rows
from ledger.readers.edopro.places import EnginePlace, Unreadable, position_bits, seat
from ledger.readers.edopro.tabletop import Tabletop

# A partner's Deck, and their hand and Extra Deck with each card's position.
Benched = tuple[Deck, dict[int, list[tuple[EngineCard, int]]]]

FACE_DOWN = 0x8


class Dealer:
    def __init__(self, table: Tabletop, team_sizes: tuple[int, int]) -> None:
        self.table = table
        self.record = table.record
        self.started = False
        self.team_sizes = team_sizes
        self.benches: tuple[deque[Benched], deque[Benched]] = (deque(), deque())

    def start(self, payload: bytes) -> None:
        if self.started:
            raise Unreadable("the replay is damaged: its duel starts a second time")
        first, second, *sizes = struct.unpack_from("<xIIHHHH", payload)
        self._begin(first, second)
        for side in (0, 1):
            self.table.new_deck(side, sizes[2 * side])
            self._lay(side, places.EXTRA, sizes[2 * side + 1])

    def reload_field(self, payload: bytes) -> None:
        """Lays out the whole table, as at the start of a puzzle or a hand test. A script can send it again later."""
        at, life, sides = 4, [], []
        for side in (0, 1):
            life.append(number(payload, at))
            at += 4
            slots = []
            for location, names in places.SLOTS.items():
                for sequence in range(len(names)):
                    at += 1
                    if byte(payload, at - 1):
                        slots.append(
                            (EnginePlace(side, location, sequence, byte(payload, at)), number(payload, at + 1))
                        )
                        at += 5
            sides.append((slots, struct.unpack_from("<6I", payload, at)))
            at += 24
        self._begin(*life)
        self.table.laid_out = True
        for side, (slots, (deck, hand, graveyard, banished, extra, face_up)) in enumerate(sides):
            self.table.new_deck(side, deck)
            self._lay(side, places.HAND, hand)
            self._lay(side, places.GRAVEYARD, graveyard)
            self._lay(side, places.BANISHED, banished)
            self._lay(side, places.EXTRA, extra, face_up=face_up)
            for place, materials in slots:
                self.table.declare(place)
                self.table.await_snapshot(side, place.location)
                for index in range(materials):
                    self.table.declare(EnginePlace(side, place.location | places.UNDER, place.sequence, index))

    def _begin(self, first: int, second: int) -> None:
        if not self.started:
            self.started = True
            self.record.add(ev.GameStarted((first, second)))
            return
        for card in self.table.cards:
            if card.location != places.NOWHERE:
                self.table.remove(card)
        self.table.clear()
        self.record.add(ev.LifeChanged(0, first, "set"))
        self.record.add(ev.LifeChanged(1, second, "set"))

    def _lay(self, side: int, location: int, size: int, face_up: int = 0) -> None:
        self.table.zones[side, location] += self.table.declare_pile(side, location, max(0, size - face_up))
        for sequence in range(max(0, size - face_up), size):
            self.table.declare(EnginePlace(side, location, sequence, places.FACE_UP))
        self.table.await_snapshot(side, location)

    def draw(self, payload: bytes) -> None:
        table, side = self.table, seat(byte(payload))
        for code, position in counted("<II", payload, 1):
            if not table.zones[side, places.DECK]:
                raise Unreadable(f"the replay is damaged: seat {side} draws from an empty Deck")
            top = EnginePlace(side, places.DECK, len(table.zones[side, places.DECK]) - 1)
            card = table.find(top, code)
            table.lift(card, top)
            table.put(card, EnginePlace(side, places.HAND, len(table.zones[side, places.HAND])), "draw")
            if position & places.FACE_UP:
                self.record.add(ev.Revealed((card.id,)))

    def shuffle_deck(self, payload: bytes) -> None:
        side = seat(byte(payload))
        self.table.decks[side].shuffle()
        self.record.add(ev.Shuffled(side, places.PILES[places.DECK]))

    def shuffle_pile(self, location: int, payload: bytes) -> None:
        side = seat(byte(payload))
        self.record.add(ev.Shuffled(side, places.PILES[location]))
        self.table.reorder(side, location, [code for (code,) in counted("<I", payload, 1)])

    def shuffle_set_cards(self, payload: bytes) -> None:
        _, count = TWO_BYTES.unpack_from(payload)
        for place in map(EnginePlace._make, rows("<BBII", payload, 2, count)):
            if place.location in places.SLOTS and self.table.peek(place):
                mixed = self.table.mixed.setdefault(place[:2], [])
                mixed[:] = sorted({*mixed, place.sequence})
                self.table.await_snapshot(place.side, place.location)

    def reverse_decks(self, payload: bytes) -> None:
        for deck in self.table.decks:
            deck.order.reverse()
        self.record.add(ev.Gestured(None, "Both Decks are turned over"))

    def swap_graveyard_and_deck(self, payload: bytes) -> None:
        table, side = self.table, seat(byte(payload))
        below_face_up, to_extra = number(payload, 1), int.from_bytes(payload[9 : 9 + number(payload, 5)], "little")
        deck, graveyard = table.decks[side], table.zones[side, places.GRAVEYARD]
        deck.name_the_unseen()
        # Where the order is not known, later messages find a card in the Graveyard by its passcode.
        from_deck = [card or deck.shuffled.pop() for card in deck.order]
        from_graveyard = list(filter(None, graveyard))
        deck.order.clear()
        graveyard.clear()
        for card in from_deck:
            table.put(card, EnginePlace(side, places.GRAVEYARD, len(graveyard)), "send")
        for index, card in enumerate(from_graveyard):
            if to_extra & 1 << index:
                table.put(card, EnginePlace(side, places.EXTRA, below_face_up, FACE_DOWN), "return")
                below_face_up += 1
            else:
                table.put(card, EnginePlace(side, places.DECK, len(deck.order)), "return")
        table.await_snapshot(side, places.GRAVEYARD)

    def remove_cards(self, payload: bytes) -> None:
        table = self.table
        # All are looked up first, since taking one from a pile shifts the rest.
        found = {table.find(place): place for place in places_at(payload, 0)}
        for card, place in sorted(found.items(), key=lambda pair: pair[1], reverse=True):
            table.lift(card, place)
            table.remove(card)
            while card.materials:
                table.remove(card.materials.pop())

    def tag_swap(self, payload: bytes) -> None:
        """The next partner takes the seat, with their own Deck, hand and Extra Deck."""
        table = self.table
        side, deck_size, extra_size, face_up, hand_size = struct.unpack_from("<BIIII", payload)
        codes = [code for code, _ in rows("<II", payload, 21, hand_size + extra_size)]
        bench = self.benches[seat(side)]
        self.record.add(ev.Gestured(side, "changes partners"))
        bench.append(self._stand_up(side))
        if len(bench) < max(2, self.team_sizes[side]):
            table.new_deck(side, deck_size)
            self._lay(side, places.HAND, hand_size)
            self._lay(side, places.EXTRA, extra_size, face_up)
        else:
            self._sit_down(side, bench.popleft())
        if len(table.zones[side, places.DECK]) != deck_size:
            raise Unreadable("the replay is damaged: a partner's Deck has changed while they sat out")
        table.reorder(side, places.HAND, codes[:hand_size])
        table.reorder(side, places.EXTRA, codes[hand_size:])

    def _stand_up(self, side: int) -> Benched:
        table, piles = self.table, {}
        for location in (places.HAND, places.EXTRA):
            cards = list(filter(None, table.zones[side, location]))
            piles[location] = [(card, position_bits(location, card.position)) for card in cards]
            table.zones[side, location].clear()
            for card in cards:
                table.remove(card)
        for card in table.decks[side].cards():
            table.remove(card)
        return table.decks[side], piles

    def _sit_down(self, side: int, benched: Benched) -> None:
        table, (deck, piles) = self.table, benched
        # The Deck keeps the order that it had, so its cards come back by way of a pile that is thrown away.
        table.use_deck(side, Deck([]))
        for card in deck.cards():
            table.put(card, EnginePlace(side, places.DECK, 0), "void")
        table.use_deck(side, deck)
        for location, cards in piles.items():
            for sequence, (card, position) in enumerate(cards):
                table.put(card, EnginePlace(side, location, sequence, position), "void")
