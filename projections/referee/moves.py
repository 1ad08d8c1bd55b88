"""Moves cards, changes their positions and equips them."""

from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.words import (
    FIELD,
    MAIN_MONSTER_ZONES,
    MONSTER_ZONES,
    PLAYER_SQUARES,
    SPELL_ZONES,
    Mechanic,
    Position,
    usual_position,
)
from projections.model.card import Card
from projections.referee.names import name_of
from projections.referee.selection import CardSelection
from projections.referee.zones import free_normal_square, free_zone, is_free
from projections.rules.bans import banned
from projections.rules.destination import destination
from projections.rules.pile_move import Destination
from projections.rules.ygo.mechanics import fits_its_equip
from projections.rules.ygo.moves import can_be_in, cannot_be_summoned, is_of_the_extra_deck
from projections.rules.ygo.negation import is_trap_monster

_BACK_ROW = ("spell-zone", "pendulum-zone")


class Mover:
    def __init__(self, selection: CardSelection) -> None:
        self.selection, self.outlook = selection, selection.outlook
        self.scribe, self.board = selection.scribe, selection.board
        self.using: tuple[str, ...] = ()

    def invoke(self, card: Card, mechanic: Mechanic, ruling: str = "", *, stated: bool = False) -> None:
        self.scribe.write(ev.MechanicInvoked(card.id, mechanic, ruling), stated=stated)
        self.scribe.carry_out()

    def move(self, step: fx.Move, using: tuple[str, ...] = ()) -> list[Card]:
        """Returns the cards that arrived where the step sends them. `using` are the materials of a Summon."""
        self.using = using
        before = len(self.scribe.entries)
        cards = self._swap(step) if step.how == "control" and step.side is None else self._move_each(step)
        arrives = step.how in ("send", "return", "move") and step.to in ("graveyard", "hand")
        return [card for card in cards if card.arrived > before and (card.zone == step.to or not arrives)]

    def _move_each(self, step: fx.Move) -> list[Card]:
        cards = self.selection.affected(step.cards, revives=step.how == "summon")
        for card in cards:
            waits = step.waits and (card.face_down or not card.on_field)
            unfit = isinstance(step, fx.Summon) and cannot_be_summoned(self.outlook, step, card)
            if self.board.effect and (
                unfit or banned(self.board, card, step.how, self.outlook.player, self.outlook.source)
            ):
                self.scribe.write(ev.EffectMissed(card.id, "forbidden"))
            elif step.how == "control":
                self._take_control(card, step)
            elif step.how == "return":
                self._return(card, step)
            else:
                self._play(step, card)
            if step.how == "activate":
                self.scribe.write(ev.Activated(card.id, card.controller, waits=waits and card.on_field), stated=True)
        return cards

    def _side(self, card: Card, step: fx.Move) -> int:
        side = self.selection.seat(step.side)
        return card.printed.owner if side is None else side

    def activate(self, card: Card) -> None:
        self._play(fx.Move(fx.Ids((card.id,)), None, "activate"), card)

    def _play(self, step: fx.Move, card: Card) -> None:
        if step.how in ("activate", "set") and card.on_field and step.to in (None, card.zone):
            self.turn(card, "set" if step.how == "set" else None)
        elif step.to in ("normal-square", "player-square"):
            self._to_a_square(card, step)
        elif to := self._usual_zone(card, step) if step.to in (None, *_BACK_ROW) else step.to:
            self._put(card, to, step)

    def _to_a_square(self, card: Card, step: fx.Move) -> None:
        """With no free square of that kind, the card stays where it is."""
        if step.to == "player-square":
            own = PLAYER_SQUARES[card.side_after(self.selection.seat(step.side))]
            if is_free(self.board, own):
                self._put(card, own, step)
        elif square := free_normal_square(self.board):
            self._put(card, square, step, any_square=True)

    def _make_room(self, card: Card, square: str) -> None:
        """A line that names a square shows that a Z/X whose own square was never named stands on another."""
        for other in self.board.at(square):
            if other is not card and not other.square_known and (free := free_normal_square(self.board)):
                self.scribe.write(ev.CardMoved(other.id, free, any_square=True))

    def _usual_zone(self, card: Card, step: fx.Move) -> str | None:
        kind, side = card.printed.kind, self._side(card, step)
        if kind == "field" and step.how != "summon" and not step.to:
            return "field"
        if step.how == "activate" and kind in ("monster", "token") and not step.to:
            return None
        monster = step.how == "summon" or (step.how == "set" and card.is_monster)
        if zone := free_zone(self.board, MAIN_MONSTER_ZONES if monster else SPELL_ZONES, side):
            return zone
        if not step.line and self.board.effect:
            # A printed effect does what it can.
            return None
        raise Mistake(f"there is no free zone for {name_of(card)}", "Move a card away first, or name the place")

    def _put(self, card: Card, to: str, step: fx.Move, *, any_square: bool = False) -> None:
        scribe, board = self.scribe, self.board
        if to == card.zone and card.arrived_by == "spent":
            return
        if to not in FIELD:
            to = "extra" if to in ("hand", "deck") and not step.line and is_of_the_extra_deck(card) else to
            where = destination(board, scribe.rules, card, to)
            if step.position and not where.position:
                where = replace(where, position=usual_position(where.to, step.position))
            hosts = self.outlook.select(step.host) if step.host else []
            if hosts or not step.host:
                scribe.move(card, where, step.how, stated=True, host=hosts[0].id if hosts else None)
            return
        side = card.side_after(self.selection.seat(step.side))
        for old in board.at("field", side) if to == "field" else ():
            if old is not card:
                self.invoke(old, "field-replaced")
                scribe.settle()
        self._make_room(card, to)
        stays = card.stays_itself_in(to)
        position = None if stays and step.position is None else usual_position(to, step.position)
        usual_side = card.controller if stays else card.printed.owner
        new_side = None if side == usual_side else side
        more = {"way": step.way, "using": self.using, "waits": step.waits} if isinstance(step, fx.Summon) else {}
        scribe.move(
            card, Destination(to, "", position), step.how, stated=True, side=new_side, any_square=any_square, **more
        )

    def _take_control(self, card: Card, step: fx.Move) -> None:
        if not card.on_field:
            self.scribe.write(ev.EffectMissed(card.id, "absent"))
            return
        side = self._side(card, step)
        zones = MAIN_MONSTER_ZONES if card.is_monster else SPELL_ZONES
        keeps_its_zone = self.scribe.rules.game.shared_field or card.controller == side
        free = card.zone if keeps_its_zone else free_zone(self.board, zones, side)
        if free or (step.to and not self.board.at(step.to, side)):
            self._put(card, step.to or free or card.zone, step)
        else:
            self.invoke(card, "no-zone")

    def _swap(self, step: fx.Move) -> list[Card]:
        """Each takes the other's zone, so a full field is no obstacle. If one cannot go, neither does."""
        if isinstance(step.cards, fx.Ids) and len(set(step.cards.cards)) != 2:
            raise Mistake("a change of control names no player")
        cards = self.selection.fighters(step.cards)
        if len(cards) != 2:
            return []
        first, second = cards
        if first.controller == second.controller:
            raise Mistake(
                f"{name_of(first)} and {name_of(second)} are on the same side", "Name one monster of each player"
            )
        places = [(first, second.zone, second.controller), (second, first.zone, first.controller)]
        # Nothing enters an Extra Monster Zone by a change of control, so that monster needs a free zone.
        for card, zone, side in sorted(places, key=lambda place: place[1] in MAIN_MONSTER_ZONES):
            if zone in MAIN_MONSTER_ZONES:
                self._put(card, zone, replace(step, side=side))
            else:
                self._take_control(card, replace(step, side=side))
        return cards

    def _return(self, card: Card, step: fx.Move) -> None:
        if step.to in ("hand", "deck") and card.marked:
            self.scribe.write(ev.EffectMissed(card.id, "marked"))
        elif step.to:
            self._put(card, step.to, step)
        elif card.zone != "banished":
            raise Mistake(
                f"{name_of(card)} is not banished", f"Say where it returns to, like: return {card.id} to hand"
            )
        else:
            side = self._side(card, step)
            zones = MAIN_MONSTER_ZONES if card.is_monster else SPELL_ZONES
            if zone := free_zone(self.board, zones, side, preferred=card.came_from):
                self._put(card, zone, step)
            else:
                self.invoke(card, "no-zone-return")

    def turn(self, card: Card, position: Position | Literal["other"] | None) -> bool:
        """Turns the card, and returns whether its position changed."""
        if position is None and not card.face_down:
            return False
        before = card.position
        position = position if position != "other" else "defense" if before == "attack" else "attack"
        wanted = usual_position(card.zone, position or "defense") or "face-up"
        if self.board.effect and self.board.effect.printed and not can_be_in(card, wanted):
            return False
        self.scribe.change(card, ev.PositionChanged(card.id, wanted), stated=True)
        if card.face_down and is_trap_monster(card):
            self.scribe.back_to_its_zone(card)
        return wanted != before

    def equip(self, step: fx.Equip) -> list[Card]:
        """Returns the cards that were equipped."""
        cards = self.outlook.select(step.cards)
        for monster in self.outlook.select(step.monster)[:1]:
            for card in cards:
                self._equip(card, monster, step)
        return [card for card in cards if card.equipped_to]

    def _equip(self, card: Card, monster: Card, step: fx.Equip) -> None:
        if monster.zone not in MONSTER_ZONES or monster.face_down or not fits_its_equip(self.board, card, monster):
            # An Equip Card that never attached is sent, not destroyed.
            if card.zone in SPELL_ZONES or card.printed.kind == "equip":
                self.scribe.send(card, "graveyard", "rule", stated=True)
            else:
                self.scribe.write(ev.EffectMissed(monster.id, "absent"))
            return
        if card.zone not in SPELL_ZONES:
            holder = monster if step.by_its_effect else card
            side = self.outlook.player if self.outlook.source else holder.controller
            zone = free_zone(self.board, SPELL_ZONES, side)
            if zone is None:
                raise Mistake(f"there is no free Spell & Trap Zone for {name_of(card)}", "Move a card away first")
            self._put(card, zone, fx.Move(fx.ANY, zone, side=side))
        self.turn(card, None)
        self.scribe.write(ev.Equipped(card.id, monster.id, step.by_its_effect), stated=True)
