"""One card as it stands on the board."""

from msgspec import Struct

from ledger.events import Answered, CardAltered, CardDeclared, EffectsNegated, ModifierStarted
from ledger.events.effects import AnyAbility, Effect
from ledger.events.words import FACE_DOWN, FIELD, MONSTER_ZONES, SQUARES, How, Position, Stat, Way
from ledger.names import fold


class CardRef(Struct, frozen=True):
    """A card as the output names it. `code` is the printed passcode."""

    id: str
    name: str
    code: int | None = None

    def __str__(self) -> str:
        return self.name


HIDDEN = CardRef("", "a hidden card")


class Negation(Struct, frozen=True, gc=False):
    event: int
    terms: EffectsNegated


class Card(Struct, eq=False, gc=False):
    id: str
    printed: CardDeclared
    zone: str
    controller: int
    position: Position | None
    own_tags: tuple[str, ...]
    # The events that declared it, that brought it to its zone, and that last showed it face-up there.
    declared: int
    arrived: int
    face_up_since: int
    damage: int = 0
    host: str | None = None
    arrived_by: How | None = None
    came_from: str | None = None
    came_from_under: str | None = None
    # Its position as it last left the field.
    left_in: Position | None = None
    modifiers: tuple[ModifierStarted, ...] = ()
    equipped_to: str | None = None
    equipped_by_effect: bool = False
    equipped_at: int = 0
    # The monster that it was equipped to, and the event at which that stopped being face-up on the field.
    lost: tuple[str, int] | None = None
    marked: bool = False
    negations: tuple[Negation, ...] = ()
    counters: int = 0
    # The event that began its stay in this place. A move from one Monster Zone to another does not.
    entered: int = 0
    # The event that last turned it face-down, and its modifiers as it last left the field.
    turned_down: int = 0
    left_with: tuple[ModifierStarted, ...] = ()
    # It has been activated, and its link has yet to resolve.
    waiting: bool = False
    abilities: tuple[AnyAbility, ...] = ()
    # The cards that it was last used on, for as long as they stay on the field. None if the record does not tell.
    holds: tuple[str, ...] | None = None
    # How it was last Summoned, if the record tells, and with which cards.
    summoned: Way | None = None
    made_from: tuple[str, ...] = ()
    # The card whose effect Summoned it. Empty if none did, and None if the record does not tell.
    summoner: str | None = None
    altered: CardAltered | None = None
    # Its Level as it last left the field, and the place from which it was last used for a Summon.
    left_level: int | None = None
    used_from: str | None = None
    # An earlier release declared it, and its text has been read again since.
    reread: bool = False
    # False while it stands on a square that an effect's player picked, and that the log has not named.
    square_known: bool = True
    # The judge's answers on its text, latest last.
    answers: tuple[Answered, ...] = ()

    def answer_to(self, question: str) -> bool | None:
        return next((each.yes for each in reversed(self.answers) if fold(each.words) in fold(question)), None)

    @property
    def tags(self) -> tuple[str, ...]:
        return self.own_tags if self.altered is None or self.altered.tags is None else self.altered.tags

    @property
    def level(self) -> int | None:
        """Or its Rank or Link Rating."""
        return (self.altered and self.altered.level) or self.printed.level

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.printed.effects + self.altered.effects if self.altered else self.printed.effects

    @property
    def negated(self) -> int:
        """The event since which its effects are negated, or 0."""
        return self.negations[0].event if self.negations else 0

    @property
    def on_field(self) -> bool:
        return self.zone in FIELD

    @property
    def face_down(self) -> bool:
        return self.position in FACE_DOWN

    @property
    def is_hidden(self) -> bool:
        """Whether the card is hidden from its controller's opponent."""
        in_a_deck = self.zone in ("deck", "life") or (self.zone in ("extra", "dynamis") and not self.position)
        return self.face_down or self.zone == "hand" or in_a_deck

    @property
    def is_monster(self) -> bool:
        """Whether it is a monster now. A monster that is equipped to another is a Spell."""
        if self.on_field:
            return self.zone in MONSTER_ZONES
        return self.printed.kind in ("monster", "pendulum", "token")

    @property
    def is_zx(self) -> bool:
        return self.printed.kind in ("zx", "extra", "token", "untyped")

    @property
    def is_a_fighter(self) -> bool:
        """A monster or a Z/X, wherever it is."""
        return self.is_monster or self.is_zx

    @property
    def can_battle(self) -> bool:
        return self.zone in MONSTER_ZONES or (self.zone in SQUARES and self.is_zx)

    @property
    def in_force(self) -> bool:
        """Whether its standing abilities apply."""
        return self.in_force_unless_negated and not self.negations

    @property
    def in_force_unless_negated(self) -> bool:
        return self.zone in FIELD and not (self.face_down or self.marked or self.waiting)

    @property
    def negated_for_a_time(self) -> bool:
        """Whether an effect that resolved negates it, and not another card's standing ability."""
        return any(each.terms.lasts != "standing" for each in self.negations)

    def stays_itself_in(self, to: str) -> bool:
        """Whether a move there continues the card's stay, as from square to square or between Monster Zones."""
        return self.zone in FIELD and to in FIELD and (self.zone in MONSTER_ZONES) == (to in MONSTER_ZONES)

    def side_after(self, side: int | None) -> int:
        """Who controls it after a move to the field that names this side, or none."""
        return side if side is not None else self.controller if self.on_field else self.printed.owner

    def printed_figure(self, stat: Stat) -> int | None:
        printed = self.printed
        return printed.power if stat == "power" else printed.atk if stat == "atk" else printed.defense

    def figure(self, stat: Stat) -> int | None:
        """Its current Power, ATK or DEF, or None if the record does not give it."""
        return figure_with(self.printed_figure(stat), stat, self.modifiers)


def figure_with(printed: int | None, stat: Stat, modifiers: tuple[ModifierStarted, ...]) -> int | None:
    base, change, fixed = printed, 0, False
    for modifier in modifiers:
        if modifier.stat != stat:
            continue
        if modifier.mode == "add":
            change += modifier.amount
        elif modifier.mode == "becomes":
            base, change, fixed = modifier.amount, 0, True
        elif not fixed:
            base = modifier.amount
    if base is None:
        return None
    # Power can go below 0; ATK and DEF cannot.
    return base + change if stat == "power" else max(0, base + change)
