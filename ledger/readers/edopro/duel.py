"""Messages of play: turns, moves, chains, battles and life."""

import struct
from typing import Literal

from ledger import events as ev
from ledger.cards.catalogue import Catalogue
from ledger.events.words import Ending, How
from ledger.readers.edopro import reasons
from ledger.readers.edopro.cards import EngineCard
from ledger.readers.edopro.payloads import TWO_BYTES, byte, counted, number, places_at, rows
from ledger.readers.edopro.places import (
    DECK,
    EXTRA,
    MONSTERS,
    NOWHERE,
    PILES,
    SLOTS,
    EnginePlace,
    Unreadable,
    place_at,
    position_bits,
    seat,
)
from ledger.readers.edopro.snapshot_facts import SnapshotFacts
from ledger.readers.edopro.tabletop import Tabletop

_PHASES = {
    0x1: ev.PhaseStarted("draw"),
    0x2: ev.PhaseStarted("standby"),
    0x4: ev.PhaseStarted("main-1"),
    0x8: ev.PhaseStarted("battle"),
    0x100: ev.PhaseStarted("main-2"),
    0x200: ev.PhaseStarted("end"),
}
_ENDINGS: dict[int, Ending] = {0: "concession", 1: "life", 2: "deck-out", 3: "time", 4: "disconnect"}
_MOVE = struct.Struct("<I20xI")
_DRAW = 2
_HINT_CARD = 10


class Duel:
    def __init__(self, table: Tabletop, sightings: SnapshotFacts, names: Catalogue | None) -> None:
        self.names = names
        self.table = table
        self.sightings = sightings
        self.record = table.record
        self.turns = 0
        self.ended = False
        self.links: dict[int, tuple[EngineCard, int]] = {}
        self.activated: set[EngineCard] = set()
        self.resolving = False
        self.attack: ev.AttackDeclared | None = None
        self.calculated = False
        # Since damage calculation nothing has moved or been activated, so damage is battle damage.
        self.dealing_damage = False
        # The cards that the engine has flashed since the last message of play.
        self.flashed: list[int] = []

    def new_turn(self, payload: bytes) -> None:
        self.end_battle()
        self.turns += 1
        self.record.add(ev.TurnStarted(seat(byte(payload)), self.turns))

    def new_phase(self, payload: bytes) -> None:
        if phase := _PHASES.get(struct.unpack_from("<H", payload)[0]):
            self.end_battle()
            self.record.add(phase)

    def win(self, payload: bytes) -> None:
        winner, why = TWO_BYTES.unpack_from(payload)
        # Most servers send it twice.
        if not self.ended:
            self.ended = True
            draw = winner == _DRAW
            self.record.add(
                ev.GameEnded(None, "draw") if draw else ev.GameEnded(seat(winner), _ENDINGS.get(why, "card"))
            )

    def move(self, payload: bytes) -> None:
        table, origin, to = self.table, place_at(payload, 4), place_at(payload, 14)
        code, reason = _MOVE.unpack_from(payload)
        reason = reasons.fresh_reason(origin, to, reason)
        if origin.location == to.location and origin.side == to.side and origin.location in PILES:
            self._rearrange(origin, to)
            return
        if origin.location != NOWHERE:
            card = table.find(origin, code)
        elif to.location != NOWHERE:
            card = table.declare(EnginePlace(seat(to.side), NOWHERE, 0), code)
        else:
            return
        self.dealing_damage = False
        how = reasons.what_was_done(origin, to, reason, activated=card in self.activated)
        if reason & reasons.REPLACEMENT:
            self.record.add(ev.Chosen((card.id,)))
        if how == "destroy" and reasons.is_cost(reason) and not self.links:
            self.record.add(ev.MechanicInvoked(card.id, "maintenance"))
        table.lift(card, origin)
        table.put(card, to, how, reasons.bound_for(to, reason))
        if how == "destroy":
            call = ev.Call(card.id, by=reasons.claimed_causes(reason))
            self.record.add(ev.Claimed(call, "engine", self.flashed[-1] if self.flashed else None))

    def _rearrange(self, origin: EnginePlace, to: EnginePlace) -> None:
        pile = self.table.zone(origin.side, origin.location)
        if origin.sequence >= len(pile):
            raise Unreadable(f"the replay is damaged: it speaks of a card at {origin}, where there is none")
        card = pile.pop(origin.sequence)
        pile.insert(to.sequence, card)
        if card:
            self.table.turn(card, to.position)

    def swap(self, payload: bytes) -> None:
        table, here, there = self.table, place_at(payload, 4), place_at(payload, 18)
        if here.location not in SLOTS or there.location not in SLOTS or here[:3] == there[:3]:
            raise Unreadable("the replay is damaged: it swaps cards that are not in two zones of the field")
        first, second = table.find(here, number(payload)), table.find(there, number(payload, 14))
        table.lift(first, here)
        table.lift(second, there)
        how: How = "move" if here.side == there.side else "control"
        for card, to in ((first, there), (second, here)):
            table.put(card, to._replace(position=position_bits(card.location, card.position)), how)

    def change_position(self, payload: bytes) -> None:
        code, side, location, sequence, position = struct.unpack_from("<IBBBxB", payload)
        self.table.turn(self.table.find(EnginePlace(side, location, sequence), code), position)

    def flip_summon(self, payload: bytes) -> None:
        place = place_at(payload, 4)
        self.table.turn(self.table.find(place, number(payload)), place.position)

    def arrive(self, how: How, payload: bytes) -> None:
        self._arrived(self.table.peek(place_at(payload, 4)), how)

    def _arrived(self, card: EngineCard | None, how: How) -> None:
        if card and card.location in SLOTS:
            move = self.record.entries[card.moved].event
            if type(move) is ev.CardMoved and move.how == "move":
                self.record.amend(card.moved, how=how)

    def equip(self, payload: bytes) -> None:
        card, monster = self.table.find(place_at(payload, 0)), self.table.find(place_at(payload, 10))
        self.record.add(ev.Equipped(card.id, monster.id))

    def change_counters(self, sign: int, payload: bytes) -> None:
        side, location, sequence, amount = struct.unpack_from("<2xBBBH", payload)
        # A card that has left loses its counters, and the message can come after the move.
        if card := self.table.peek(EnginePlace(side, location, sequence)):
            card.counters = max(0, card.counters + sign * amount)
            self.record.add(ev.CountersChanged(card.id, card.counters))

    def confirm(self, payload: bytes, *, excavated: bool = False) -> None:
        viewer = seat(byte(payload))
        shown: dict[int | None, list[str]] = {}
        for code, side, location, sequence in counted("<IBBI", payload, 1):
            place = EnginePlace(side, location, sequence)
            if location in PILES or (location in SLOTS and self.table.peek(place)):
                private = not excavated and (location == DECK or (location == EXTRA and side == viewer))
                shown.setdefault(viewer if private else None, []).append(self.table.find(place, code).id)
        for player, cards in shown.items():
            self.record.add(ev.Revealed(tuple(cards), player))

    def deck_top(self, payload: bytes) -> None:
        side, depth, code = struct.unpack_from("<BII", payload)
        sequence = len(self.table.zone(side, DECK)) - 1 - depth
        if code and sequence >= 0:
            self.record.add(ev.Revealed((self.table.find(EnginePlace(side, DECK, sequence), code).id,)))

    def activate(self, payload: bytes) -> None:
        code, place, player, link = number(payload), place_at(payload, 4), seat(byte(payload, 14)), number(payload, 28)
        if place.location == NOWHERE:
            gone = (card for card in reversed(self.table.cards) if card.code == code and card.location == NOWHERE)
            card = next(gone, None) or self.table.declare(EnginePlace(player, NOWHERE, 0), code)
        else:
            card = self.table.find(place, code)
        if card.location != MONSTERS and card.moved == len(self.record.entries) - 1:
            self._arrived(card, "activate")
        self.links[link] = (card, player)
        self.dealing_damage = False
        self.activated.add(card)
        self.record.add(ev.Activated(card.id, player, link))

    def target(self, payload: bytes) -> None:
        if cards := tuple(card.id for card in map(self.table.peek, places_at(payload, 0)) if card):
            self.record.add(ev.Targeted(cards))

    def resolve(self, payload: bytes) -> None:
        link = byte(payload)
        # A puzzle can begin in the middle of a chain, whose activations it does not hold.
        if link in self.links:
            card, player = self.links[link]
            self.resolving = True
            self.record.add(ev.EffectStarted(card.id, player, link))

    def resolved(self, payload: bytes) -> None:
        if self.resolving:
            self.resolving = self.dealing_damage = False
            self.record.add(ev.EffectEnded())

    def negate(self, what: Literal["activation", "effect"], payload: bytes) -> None:
        self.record.add(ev.LinkNegated(byte(payload), what))

    def end_chain(self, payload: bytes) -> None:
        self.resolved(payload)
        self.links.clear()
        self.activated.clear()
        self.record.add(ev.ChainEnded())

    def hint(self, payload: bytes) -> None:
        kind, _, code = struct.unpack_from("<BBI", payload)
        if kind == _HINT_CARD:
            self.flashed.append(code)

    def declare_attack(self, payload: bytes) -> None:
        self._declare(self._battlers(place_at(payload, 0), place_at(payload, 10)))

    def _battlers(self, attacker: EnginePlace, target: EnginePlace) -> list[EngineCard]:
        if attacker.location != MONSTERS or target.location not in (MONSTERS, NOWHERE) or attacker[:3] == target[:3]:
            raise Unreadable("the replay is damaged: it has a battle that is not between monsters on the field")
        return [self.table.find(place) for place in (attacker, target) if place.location]

    def _declare(self, battlers: list[EngineCard]) -> None:
        self.end_battle()
        self.attack = ev.AttackDeclared(*(card.id for card in battlers))
        self.record.add(self.attack)

    def negate_attack(self, payload: bytes) -> None:
        if not self.calculated:
            self.record.add(ev.Gestured(None, "The attack is negated"))
            self.end_battle()

    def start_damage_step(self, payload: bytes) -> None:
        if self.attack:
            self.record.add(ev.BattleStep("start"))

    def battle(self, payload: bytes) -> None:
        places = place_at(payload, 0), place_at(payload, 19)
        if self.attack and any(place.location in PILES for place in places):
            # A battler left at the last moment. The engine goes on with its figures, but it is no battle on the board.
            self.end_battle()
            return
        battlers = self._battlers(*places)
        halves = list(rows("<6xIiiB", payload, 0, 2))
        # An effect can change who battles, or start a battle of its own.
        if self.calculated or self.attack != ev.AttackDeclared(*(card.id for card in battlers)):
            self._declare(battlers)
        for card, (position, atk, defense, _) in zip(battlers, halves, strict=False):
            self.table.turn(card, position)
            self.sightings.figures(card, max(0, atk), max(0, defense))
            self.table.reread_figures(card)
        for code in dict.fromkeys(self.flashed):
            self.record.add(ev.ProtectionShown(code, self.names.name(code) if self.names else ""))
        self.record.add(ev.BattleStep("calculation"))
        for card, (*_, destroyed) in zip(battlers, halves, strict=False):
            if destroyed:
                self.record.add(ev.Marked(card.id))
        self.calculated = self.dealing_damage = True

    def end_battle(self, payload: bytes = b"") -> None:
        """Ends any battle. The engine does not always say that one is over, so whatever comes next calls this too."""
        if self.attack:
            self.attack = None
            self.calculated = self.dealing_damage = False
            self.record.add(ev.BattleEnded(tuple(dict.fromkeys(self.flashed))))

    def damage(self, payload: bytes) -> None:
        player, amount = seat(byte(payload)), number(payload, 1)
        if self.dealing_damage:
            self.record.add(ev.LifeChanged(player, -amount, "battle"))
        else:
            self.record.add(ev.LifeChanged(player, -amount, "effect" if self.resolving else "damage"))

    def recover(self, payload: bytes) -> None:
        self.record.add(ev.LifeChanged(seat(byte(payload)), number(payload, 1), "gain"))

    def pay(self, payload: bytes) -> None:
        self.record.add(ev.LifeChanged(seat(byte(payload)), -number(payload, 1), "cost"))

    def set_life(self, payload: bytes) -> None:
        player, total = struct.unpack_from("<Bi", payload)
        self.record.add(ev.LifeChanged(seat(player), max(0, total), "set"))
