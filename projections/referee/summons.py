"""Summons: with their materials, of Traps that become monsters, and of tokens."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import GONE, MATERIAL, Way
from ledger.names import fold
from projections.model.card import Card
from projections.referee.moves import Mover
from projections.referee.names import name_of
from projections.rules.ygo.moves import own_method


class Summoner:
    def __init__(self, mover: Mover, use: st.Use | None) -> None:
        self.mover, self.selection, self.scribe, self.board = mover, mover.selection, mover.scribe, mover.board
        # The ids that the log has set aside for each kind of token.
        made = fx.tokens_of(self.board.cards[use.card].effects) if use else []
        self.ids = list(
            zip((step.token for step, most in made for _ in range(most)), use.tokens if use else (), strict=False)
        )

    def summon(self, step: fx.Summon) -> list[Card]:
        cards = self.selection.outlook.select(step.cards)
        way = step.way or self._usual_way(cards)
        if way == "special" and cards and step.materials and step.materials.how == "material":
            way = own_method(cards[0]) or way
        if way == "flip":
            if wrong := next((card for card in cards if step.line and not (card.on_field and card.face_down)), None):
                raise Mistake(f"{name_of(wrong)} is not face-down on the field, so it cannot be Flip Summoned")
            return [card for card in cards if self.mover.turn(card, "attack")]
        if way == "special" and step.side is None and cards and not self.board.effect:
            step = replace(step, side=self._side_by_its_procedure(cards[0], step.materials))
        using = self._give_up(step.materials, cards, way) if step.materials and cards else ()
        summoned = self.mover.move(replace(step, way=way), using)
        for card in summoned if step.stats else ():
            self._becomes(card, step.stats or fx.Stats())
        return summoned

    def _side_by_its_procedure(self, card: Card, materials: fx.Move | None) -> int | None:
        """A card that can be Summoned to either field goes to the opponent's if it Tributes their monsters."""
        procedures = [each.body for each in card.effects if each.kind == "procedure"]
        opponent, given = 1 - card.controller, self.selection.outlook.select(materials.cards) if materials else []
        for summon in fx.find(fx.Summon, procedures):
            theirs = bool(given) and all(each.controller == opponent for each in given)
            if summon.side == "opponent" and (theirs or len(procedures) == 1):
                return opponent
        return None

    def _usual_way(self, cards: list[Card]) -> Way | None:
        if self.scribe.rules.game.shared_field:
            return "played" if not self.board.effect else "special" if self.board.effect.printed else None
        if self.board.effect or not cards:
            return "special"
        # A `card` line does not say what kind of monster it is.
        return own_method(cards[0]) or ("normal" if cards[0].zone == "hand" and cards[0].printed.level else None)

    def _give_up(self, materials: fx.Move, cards: list[Card], way: Way | None) -> tuple[str, ...]:
        if way == "xyz":
            materials = replace(materials, to=MATERIAL, host=fx.Ids((cards[0].id,)))
        elif way == "ritual" and materials.how == "material":
            materials = replace(materials, how="tribute")
        return tuple(card.id for card in self.mover.move(materials))

    def _becomes(self, card: Card, stats: fx.Stats) -> None:
        # A Normal Trap is not by that a Normal Monster.
        kept = (tag for tag in card.own_tags if fold(tag) != "normal")
        self.scribe.write(ev.TagsChanged(card.id, (*kept, *stats.tags)), stated=True)
        atk, defense = map(self.selection.number, (stats.atk, stats.defense))
        self.scribe.start_modifier(ev.ModifierStarted(card.id, 0, "atk", atk, 0, "original", card.id), stated=True)
        self.scribe.start_modifier(ev.ModifierStarted(card.id, 0, "def", defense, 0, "original", card.id), stated=True)

    def make_tokens(self, step: fx.MakeToken) -> list[Card]:
        number, stats, side = self.selection.number, step.stats, self.selection.seat(step.side) or 0
        keys = [key for name, key in self.ids if name == step.token and key not in self.board.cards]
        keys = (keys or [f"token{len(self.scribe.entries)}-{n}" for n in range(5)])[: number(step.count)]
        for key in keys:
            token = ev.CardDeclared(key, side, GONE, "token", step.token, tags=("normal", *stats.tags))
            level = number(stats.level) if stats.level else None
            self.scribe.write(replace(token, atk=number(stats.atk), defense=number(stats.defense), level=level))
        return self.mover.move(fx.Summon(fx.Ids(tuple(keys)), position=step.position, side=side, way="special"))
