"""What the snapshots add to the messages: passcodes, printed facts, and current ATK and DEF.

They never move or turn a card that a message has placed.
"""

from ledger import events as ev
from ledger.events.words import FACE_DOWN
from ledger.readers.edopro import snapshots as shot
from ledger.readers.edopro.cards import EngineCard
from ledger.readers.edopro.figures import show_figure
from ledger.readers.edopro.payloads import THREE_BYTES, TWO_BYTES
from ledger.readers.edopro.places import BANISHED, DECK, MONSTERS, SLOTS, EnginePlace, place_at, position_word
from ledger.readers.edopro.snapshots import Sight, SnapshotFields
from ledger.readers.edopro.tabletop import Tabletop

UNKNOWN = Sight()


class SnapshotFacts:
    def __init__(self, table: Tabletop) -> None:
        self.table = table
        # The first sight of each passcode. On the field, effects can change even a card's kind and base figures.
        self.off_field: dict[int, Sight] = {}
        self.on_field: dict[int, Sight] = {}

    def printed(self, code: int) -> Sight:
        return self.off_field.get(code) or self.on_field.get(code, UNKNOWN)

    def zone(self, payload: bytes) -> None:
        table = self.table
        side, location = zone = TWO_BYTES.unpack_from(payload)
        if zone in table.unread:
            table.unread.remove(zone)
            self._name_cards(side, location, payload)
        if location == MONSTERS:
            slots = table.zone(side, MONSTERS)
            table.seen[side] = payload
            for sequence, sight in shot.read(payload, 6):
                if sequence < len(slots) and (card := slots[sequence]) and card.sight is not sight:
                    self._see(card, side, MONSTERS, sequence, sight)

    def card(self, payload: bytes) -> None:
        side, location, sequence = THREE_BYTES.unpack_from(payload)
        cards = self.table.zones.get((side, location), ())
        card = cards[sequence] if sequence < len(cards) else None
        if card and (location == MONSTERS or card.code not in self.off_field):
            for _, sight in shot.read(payload, 3)[:1]:
                self._see(card, side, location, sequence, sight)
                self.table.reread_figures(card)

    def figures(self, card: EngineCard, atk: int | None, defense: int | None) -> None:
        printed = card.printed = card.printed or self.printed(card.code)
        if atk is not None and (atk != printed.base_atk or card.modifiers):
            show_figure(self.table.record, card, "atk", printed.base_atk, atk)
        has_def = not printed.link or card.position != "attack"
        if defense is not None and has_def and (defense != printed.base_defense or card.modifiers):
            show_figure(self.table.record, card, "def", printed.base_defense, defense)

    def _see(self, card: EngineCard, side: int, location: int, sequence: int, sight: Sight) -> None:
        if card.code != sight.code:
            card = self.table.find(EnginePlace(side, location, sequence), sight.code)
        (self.on_field if location in SLOTS else self.off_field).setdefault(sight.code, sight)
        card.sight = sight
        # A face-down monster's figures would give it away.
        if location == MONSTERS and card.position not in FACE_DOWN:
            self.figures(card, sight.atk, sight.defense)

    def _name_cards(self, side: int, location: int, payload: bytes) -> None:
        table, sights = self.table, shot.read(payload, 6)
        if location == DECK:
            for _, sight in sights:
                self.off_field.setdefault(sight.code, sight)
            table.decks[side].list_as([sight.code for _, sight in sights])
            return
        if table.mixed.get((side, location)):
            table.unmix(side, location, {sequence: sight.code for sequence, sight in sights})
        cards = table.zones[side, location]
        if table.laid_out:
            for sequence, fields in shot.described(payload, 6):
                if sequence < len(cards) and (card := cards[sequence]) and not card.code and not card.moved:
                    self._set_up(card, fields)
        for sequence, sight in sights:
            if sequence < len(cards) and (card := cards[sequence]):
                card.code = card.code or sight.code
                self._see(card, side, location, sequence, sight)

    def _set_up(self, card: EngineCard, fields: SnapshotFields) -> None:
        """Reads a puzzle's first snapshot.

        Only that has its owners, face-down banished cards, materials, equips and counters.
        """
        record = self.table.record
        if shot.OWNER in fields and shot.number(fields, shot.OWNER) == 1 - card.owner:
            card.owner = 1 - card.owner
            record.amend(card.declared, owner=card.owner, side=card.side)
        if card.location == BANISHED and shot.POSITION in fields:
            card.position = position_word(BANISHED, shot.number(fields, shot.POSITION))
            record.amend(card.declared, position=card.position)
        for material, code in zip(card.materials, shot.numbers(fields, shot.MATERIALS), strict=False):
            material.code = material.code or code
        if monster := self.table.peek(place_at(fields.get(shot.EQUIPPED_TO, b"").ljust(10, b"\0"), 0)):
            record.add(ev.Equipped(card.id, monster.id))
        # Each is a kind in its low half and an amount in its high half.
        if counters := sum(counter >> 16 for counter in shot.numbers(fields, shot.COUNTERS)):
            card.counters = counters
            record.add(ev.CountersChanged(card.id, counters))
