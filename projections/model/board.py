"""The state of a game after an event. It records; it knows no rule of destruction."""

from collections import defaultdict
from collections.abc import Callable
from copy import copy
from typing import ClassVar, NoReturn, Self

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import LedgerError
from ledger.events.effects import (
    THIS,
    AnyAbility,
    CountsAs,
    Lends,
    Save,
    Selector,
    Trigger,
    abilities_of,
    distinct,
    terms,
)
from ledger.events.words import FACE_DOWN, FIELD, MATERIAL, MONSTER_ZONES, Position, Timing
from ledger.names import player_name
from projections.model.battles import History
from projections.model.card import Card, CardRef, Negation
from projections.model.handlers import Handlers, handlers
from projections.model.printings import Printings


class BrokenRecord(LedgerError):
    """Events that no reader of ours would write."""


class Cards(dict[str, Card]):
    def __missing__(self, card: str) -> NoReturn:
        raise BrokenRecord(f"it speaks of a card, {card!r}, that is not in the game")


class Battle(Struct, gc=False):
    attacker: str
    target: str | None
    event: int
    step: Timing = "declaration"
    # The attack was stopped, or a battler left the field, so no damage is calculated, even if it comes back.
    broken: bool = False
    # The attacker's position as it attacked, and whether the other side's monsters changed before the Damage Step.
    position: Position | None = None
    defenders_changed: bool = False


class Granted(Struct, gc=False):
    """An ability that an effect gave. `cards` shrinks as the cards that it covers leave the field."""

    grant: ev.AbilityGranted
    player: int
    event: int
    cards: set[str] | None
    # It keeps its place in the list until the turn ends, because uses are counted by that place.
    over: bool = False


Piles = defaultdict[tuple[str, int], dict[str, Card]]


class Board:
    # What each kind of event does to it.
    CHANGES: ClassVar[Handlers]

    def __init__(self) -> None:
        self.players = ("", "")
        # If set, these are the names from the first event on.
        self.real_names: tuple[str, str] | None = None
        self.printings = Printings(())
        # Where the record shows figures and not their sources, this works the sources out.
        self.shares: Callable[[], History] = dict
        self.game = 0
        self.number = 0
        self._clear((0, 0))

    def _clear(self, life: tuple[int, int]) -> None:
        self.cards = Cards()
        self.namesakes: dict[str, int] = {}
        self.field: dict[str, Card] = {}
        self._piles: Piles | None = None
        # The cards that can give themselves up in another's place. That is the one ability that works from a pile.
        self.stand_ins: tuple[str, ...] = ()
        # The cards whose text could alter a card from off the field, and those that are altered now.
        self.alterers: tuple[str, ...] = ()
        self.altered: frozenset[str] = frozenset()
        # The Z/X cards with a standing ability that works somewhere else than on a square.
        self.far_reaching: tuple[str, ...] = ()
        self.life = list(life)
        # As in PilesListed.
        self.open_piles: frozenset[tuple[int, str]] = frozenset()
        self.tallies: dict[tuple[int, Selector], int] = {}
        self.turn = self.turn_began = self.last_turn_began = 0
        self.turn_player: int | None = None
        self.phase: str | None = None
        # Whether this turn has had an attack.
        self.attacked = False
        self.result: ev.GameEnded | None = None
        self.battle: Battle | None = None
        self.effect: ev.EffectStarted | None = None
        self.effect_event = 0
        self.targets: tuple[str, ...] = ()
        # The cards whose effects have been negated in this game, wherever they are now.
        self.negated: frozenset[str] = frozenset()
        # Whether any card of this game has been `waiting`. None is in a replay.
        self._has_waiters = False
        self.granted: list[Granted] = []
        # For a text that asks what has happened this turn: each time that it has, or may have. A log's judge keeps it.
        self.happened: dict[tuple[str, Trigger], tuple[bool | None, ...]] = {}
        # Uses this turn, by (card that it helped, source, ability).
        self.used: dict[tuple[str | None, str, int], int] = {}

    def start_over(self) -> None:
        """Resets the board to its state before the first game."""
        self.game = 0
        self._clear((0, 0))

    def fork(self) -> Self:
        """A board like this one, on which play can go another way."""
        other = copy(self)
        other.cards = Cards({key: replace(card) for key, card in self.cards.items()})
        other.field = {key: other.cards[key] for key in self.field}
        other._piles, other.happened = None, dict(self.happened)
        other.namesakes, other.life, other.used = dict(self.namesakes), list(self.life), dict(self.used)
        other.battle, other.granted = copy(self.battle), [replace(g, cards=copy(g.cards)) for g in self.granted]
        return other

    def apply(self, number: int, event: ev.Event) -> None:
        self.number = number
        self.CHANGES[type(event)](self, event)

    @property
    def piles(self) -> Piles:
        """The cards that are off the field, by zone and side, earliest first.

        Most replays are judged without a look at a pile, so the piles are kept only from the first look on.
        """
        if self._piles is None:
            self._piles = defaultdict(dict)
            for card in sorted(self.cards.values(), key=lambda card: card.arrived):
                if not card.on_field:
                    self._piles[card.zone, card.controller][card.id] = card
        return self._piles

    def ref(self, card: str, *, shown: bool = False) -> CardRef:
        """The card as the output names it. `shown` says that both players know which card it is, wherever it lies."""
        printed = self.cards[card].printed
        return CardRef(card, printed.name or str(printed.code or card), printed.code)

    def name(self, card: str, *, shown: bool = False) -> str:
        """The card's name, with its id where another card has the same name."""
        ref = self.ref(card, shown=shown)
        return f"{ref.name} [{ref.id}]" if self.namesakes.get(ref.name, 0) > 1 else ref.name

    def known_as(self, shown_id: str) -> str:
        """The card behind the id in a `ref`."""
        return shown_id

    def blank(self) -> "Board":
        """An empty board for the same viewer."""
        return Board()

    def sees(self, card: Card) -> bool:
        """Whether the viewer sees this card. A judge sees all, and the players' views override this."""
        return True

    def player(self, seat: int) -> str:
        return player_name(self.players, seat)

    def at(self, zone: str, side: int | None = None) -> list[Card]:
        """The cards in a zone, earliest first. Z/X squares are shared, so they need no side."""
        places = (self.field,) if zone in FIELD else (self.piles[zone, 0], self.piles[zone, 1])
        found = [c for cards in places for c in cards.values() if c.zone == zone and side in (None, c.controller)]
        return sorted(found, key=lambda card: card.arrived)

    def are_battling(self, one: Card, other: Card) -> bool:
        return bool(self.battle and {one.id, other.id} == {self.battle.attacker, self.battle.target})

    def materials(self, host: str) -> list[Card]:
        return [card for card in self.at(MATERIAL) if card.host == host]

    def _on_opened(self, event: ev.MatchOpened | ev.MatchFiled) -> None:
        self.players = self.real_names or event.players or self.players

    def _on_game_started(self, event: ev.GameStarted) -> None:
        self.game += 1
        self._clear(event.life)

    def _on_game_ended(self, event: ev.GameEnded) -> None:
        self.result = event

    def _on_turn_started(self, event: ev.TurnStarted) -> None:
        if self.open_piles and self.turn:
            self._on_piles_listed(ev.PilesListed())
        self.turn, self.turn_player = event.number, event.player
        self.phase, self.battle, self.attacked = None, None, False
        self._on_chain_ended(ev.ChainEnded())
        if self.granted or self.negated:
            self._run_out(self.ends_with_this_turn)
            self.granted = [granted for granted in self.granted if not granted.over]
        self.used, self.last_turn_began, self.turn_began = {}, self.turn_began, self.number

    def ends_with_this_turn(self, lasts: str, event: int) -> bool:
        """For something that began at that event."""
        began = {"next-turn": self.turn_began, "turn-after-next": self.last_turn_began}
        return lasts in ("battle", "turn") or event < began.get(lasts, 0)

    def _run_out(self, is_over: Callable[[str, int], bool]) -> None:
        for granted in self.granted:
            granted.over |= is_over(granted.grant.lasts, granted.event)
        for key in self.negated:
            if (card := self.cards[key]).negations:
                card.negations = tuple(each for each in card.negations if not is_over(each.terms.lasts, each.event))

    def _on_piles_listed(self, event: ev.PilesListed) -> None:
        self.open_piles = frozenset((each.player, each.place) for each in event.open)
        self.tallies = {(each.player, each.cards): each.more for each in event.tallies}

    def _on_phase_started(self, event: ev.PhaseStarted) -> None:
        self.phase = event.phase

    def _on_declared(self, event: ev.CardDeclared) -> None:
        if not event.name and (printing := self.printings.of(event.code)):
            event = replace(event, name=printing.name)
        side = event.owner if event.side is None else event.side
        number = self.number
        key, zone, tags = event.card, event.zone, event.tags
        card = self.cards[key] = Card(
            key, event, zone, side, event.position, tags, number, number, number, event.damage, event.host
        )
        self._count_name(card)
        if zone in FIELD:
            self.field[key] = card
        elif self._piles is not None:
            self._piles[zone, side][key] = card
        if event.summoned or event.holds is not None:
            card.summoned, card.holds = event.summoned, event.holds
        if event.effects:
            self._take_abilities(card)

    def _on_reread(self, event: ev.CardReread) -> None:
        card = self.cards[event.card]
        before = card.abilities
        card.printed = replace(
            card.printed, effects=event.effects, level=event.level, atk=event.atk, defense=event.defense
        )
        card.reread = True
        self._take_abilities(card)
        # An ability that was used in this turn stays used, although its place among the card's may have changed.
        places = {type(each): at for at, each in enumerate(card.abilities)}
        moved = {at: places.get(type(each), at) for at, each in enumerate(before)}
        self.used = {
            (on, source, moved.get(at, at) if source == card.id else at): times
            for (on, source, at), times in self.used.items()
        }

    def _take_abilities(self, card: Card) -> None:
        card.abilities = abilities_of(card.effects)
        if card.id not in self.stand_ins and any(map(_gives_itself_up, card.abilities)):
            self.stand_ins += (card.id,)
        if card.id not in self.alterers and any(isinstance(each, CountsAs | Lends) for each in card.abilities):
            self.alterers += (card.id,)
        is_of_zx = card.is_zx or card.printed.kind in ("event", "player")
        if is_of_zx and any(each.abilities and each.places != ("field",) for each in card.effects):
            self.far_reaching = distinct((*self.far_reaching, card.id))

    def _count_name(self, card: Card) -> None:
        name = card.printed.name or str(card.printed.code or card.id)
        self.namesakes[name] = self.namesakes.get(name, 0) + 1

    def _on_moved(self, event: ev.CardMoved) -> None:
        card = self.cards[event.card]
        origin, to, number = card.zone, event.to, self.number
        declared = self.battle if self.battle and self.battle.step == "declaration" else None
        defended = declared and self._defends(declared, card)
        stays = False
        if origin in FIELD:
            if not (stays := card.stays_itself_in(to)):
                self._leave_field(card, to)
        else:
            if card.negations:
                card.negations = ()
            if self._piles is not None:
                del self._piles[origin, card.controller][card.id]
        card.zone, card.came_from, card.arrived_by = to, origin, event.how
        card.arrived, card.square_known = number, not event.any_square
        if card.host or card.came_from_under or event.host:
            card.came_from_under, card.host = card.host, event.host
        if stays:
            card.controller = card.side_after(event.side)
            if event.position:
                self._turn_card(card, event)
        else:
            card.controller = card.printed.owner if event.side is None else event.side
            card.position, card.face_up_since, card.entered = event.position, number, number
            if card.altered:
                self._on_altered(ev.CardAltered(card.id))
            if card.id in self.targets:
                self.targets = tuple(filter(card.id.__ne__, self.targets))
            if to in FIELD:
                self._enter_field(card, event)
            elif self._piles is not None:
                self._piles[to, card.controller][card.id] = card
        if declared and self._defends(declared, card) != defended:
            declared.defenders_changed = True

    def _enter_field(self, card: Card, event: ev.CardMoved) -> None:
        self.field[card.id] = card
        if card.can_battle:
            card.summoned, card.made_from = event.way, event.using
            for material in (self.cards[each] for each in event.using):
                material.used_from = material.came_from
            card.summoner = self.effect.card if self.effect else ""
        if event.waits:
            card.waiting = self._has_waiters = True

    def _defends(self, battle: Battle, card: Card) -> bool:
        """Whether it is a monster of the player who is attacked."""
        attacker = self.cards.get(battle.attacker)
        return bool(attacker and card.zone in MONSTER_ZONES and card.controller != attacker.controller)

    def _leave_field(self, card: Card, to: str) -> None:
        negations, card.left_with, card.left_level = card.negations, card.modifiers, card.level
        self._end_stay(card)
        # A Trap Monster is no monster there.
        if negations and to == "graveyard" and card.printed.kind != "trap":
            card.negations = tuple(each for each in negations if each.terms.into_graveyard)
        card.damage, card.counters, card.left_in = 0, 0, card.position
        card.marked, card.equipped_to, card.lost = False, None, None
        card.own_tags = card.printed.tags
        del self.field[card.id]
        if self.battle and card.id in (self.battle.attacker, self.battle.target):
            self.battle.broken = True

    def _end_stay(self, card: Card) -> None:
        """Ends what applied to a card, as it leaves the field or is turned face-down."""
        card.modifiers, card.negations, card.waiting = (), (), False
        for other in self.field.values():
            if other.equipped_to == card.id:
                other.equipped_to, other.lost = None, (card.id, self.number)
            if other.holds:
                other.holds = tuple(filter(card.id.__ne__, other.holds))
        for granted in self.granted:
            if granted.cards:
                granted.cards.discard(card.id)
            granted.over |= granted.grant.lasts == "source" and granted.grant.source == card.id
        if self.used:
            self.used = {key: n for key, n in self.used.items() if card.id not in key[:2]}

    def _turn_card(self, card: Card, event: ev.PositionChanged | ev.CardMoved) -> None:
        if event.position in FACE_DOWN and not card.face_down:
            self._end_stay(card)
            card.turned_down = self.number
        elif card.face_down and event.position not in FACE_DOWN:
            card.face_up_since = self.number
        card.position = event.position

    def _on_position_changed(self, event: ev.PositionChanged) -> None:
        self._turn_card(self.cards[event.card], event)

    def _on_equipped(self, event: ev.Equipped) -> None:
        card = self.cards[event.card]
        card.equipped_to, card.lost = self.cards[event.monster].id, None
        card.equipped_by_effect, card.equipped_at = event.by_its_effect, self.number

    def _on_damaged(self, event: ev.Damaged) -> None:
        self.cards[event.card].damage += event.amount

    def _on_damage_cleared(self, event: ev.DamageCleared) -> None:
        self.cards[event.card].damage = 0

    def _on_modifier_started(self, event: ev.ModifierStarted) -> None:
        self.cards[event.card].modifiers += (event,)

    def _on_modifier_ended(self, event: ev.ModifierEnded) -> None:
        card = self.cards[event.card]
        card.modifiers = tuple(m for m in card.modifiers if m.modifier != event.modifier)

    def _on_granted(self, event: ev.AbilityGranted) -> None:
        player = self.effect.player if self.effect else self.cards[event.source].controller
        cards = None if event.cards is None else set(event.cards)
        self.granted.append(Granted(event, player, self.number, cards))

    def _on_ability_used(self, event: ev.AbilityUsed) -> None:
        key = (event.card, event.source, event.ability)
        self.used[key] = self.used.get(key, 0) + 1

    def _on_negated(self, event: ev.EffectsNegated) -> None:
        card = self.cards[event.card]
        card.negations += (Negation(self.number, event),)
        self.negated |= {card.id}

    def _on_negation_ended(self, event: ev.NegationEnded) -> None:
        card = self.cards[event.card]
        card.negations = tuple(each for each in card.negations if each.terms.lasts != "standing")

    def _on_tags_changed(self, event: ev.TagsChanged) -> None:
        self.cards[event.card].own_tags = event.tags

    def _on_altered(self, event: ev.CardAltered) -> None:
        as_printed = event == ev.CardAltered(event.card)
        self.altered = self.altered - {event.card} if as_printed else self.altered | {event.card}
        card = self.cards[event.card]
        card.altered = None if as_printed else event
        card.abilities = abilities_of(card.effects)

    def _on_answered(self, event: ev.Answered) -> None:
        card = self.cards[event.card]
        card.answers = () if event.yes is None else (*card.answers[-limits.ABILITIES_ON_A_CARD :], event)

    def _on_counters_changed(self, event: ev.CountersChanged) -> None:
        self.cards[event.card].counters = event.total

    def _on_attack_declared(self, event: ev.AttackDeclared) -> None:
        position = self.cards[event.attacker].position if event.attacker in self.cards else None
        self.battle, self.attacked = Battle(event.attacker, event.target, self.number, position=position), True

    def _on_attack_stopped(self, event: ev.AttackStopped) -> None:
        if self.battle:
            self.battle.broken = True

    def _on_attack_redirected(self, event: ev.AttackRedirected) -> None:
        if self.battle:
            self.battle.target, self.battle.defenders_changed = event.target and self.cards[event.target].id, False

    def _on_battle_step(self, event: ev.BattleStep) -> None:
        if self.battle:
            self.battle.step = event.step

    def _on_marked(self, event: ev.Marked) -> None:
        self.cards[event.card].marked = True

    def _on_battle_ended(self, event: ev.BattleEnded) -> None:
        self.battle = None
        for card in self.field.values():
            if card.marked:
                card.marked = False
        self._run_out(lambda lasts, _event: lasts == "battle")

    def _on_targeted(self, event: ev.Targeted) -> None:
        self.targets = event.cards

    def _on_activated(self, event: ev.Activated) -> None:
        if event.waits:
            self.cards[event.card].waiting = True
            self._has_waiters = True

    def _stop_waiting(self, card: str) -> None:
        if card in self.field:
            self.field[card].waiting = False

    def _on_link_skipped(self, event: ev.LinkSkipped) -> None:
        self._stop_waiting(event.card)

    def _on_chain_ended(self, event: ev.ChainEnded) -> None:
        for card in self.field.values() if self._has_waiters else ():
            card.waiting = False

    def _on_effect_started(self, event: ev.EffectStarted) -> None:
        if self._has_waiters:
            self._stop_waiting(event.card)
        self.effect, self.effect_event, self.targets = event, self.number, ()
        if event.printed == "effect" and (card := self.cards[event.card]).face_up_since > card.declared:
            card.holds = event.chosen or card.holds or ()

    def _on_effect_ended(self, event: ev.EffectEnded) -> None:
        self.effect = None

    def _on_life_changed(self, event: ev.LifeChanged) -> None:
        before = 0 if event.why == "set" else self.life[event.player]
        self.life[event.player] = max(0, before + event.amount)

    def _unchanged(self, event: ev.Event) -> None:
        pass


def _gives_itself_up(ability: AnyAbility) -> bool:
    return isinstance(ability, Save) and ability.substitute is not None and THIS in terms(ability.substitute)


_LEAVE_THE_BOARD_ALONE = (
    *(ev.JudgeCalled, ev.PenaltyGiven, ev.Chatted, ev.Gestured, ev.Unrecognised, ev.Revealed, ev.Shuffled),
    *(ev.ActivationRefused, ev.LinkNegated, ev.EffectWentOn, ev.DestroyAttempted, ev.MechanicInvoked, ev.RuleCheck),
    *(ev.Chosen, ev.ProtectionShown, ev.Claimed, ev.DamageClaimed, ev.Saw, ev.RulingMade, ev.NoteAdded),
    *(ev.DisputeOpened, ev.DisputeDecided, ev.DisputeAppealed, ev.DisputeWithdrawn, ev.Corrected, ev.EffectMissed),
    # It can stand after the play that it bears on: see projections.model.printings.
    ev.CardDescribed,
    # A rewind works by choosing which events to replay: see projections.model.line_of_play.
    ev.Rewound,
)

APPLY = Board.CHANGES = handlers(Board, "_on_") | dict.fromkeys(_LEAVE_THE_BOARD_ALONE, Board._unchanged)
