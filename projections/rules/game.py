"""What the other layers need to know of a card game, and the rule set that a match is played under."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from ledger.events.words import How, Threat
from projections.model.board import Board
from projections.model.card import Card
from projections.model.chapter import Chapter
from projections.model.verdicts import By
from projections.rules.abilities import Hit
from projections.rules.pile_move import Destination, PileMove


class Citations(Struct, frozen=True, kw_only=True):
    """A game's own id for each rule that every game has."""

    not_destroyed: str
    # For a kind of move that has its own rule to say that it is no destruction.
    not_destroyed_by: Mapping[How, str] = {}
    # Against a destruction that nothing brought about.
    no_cause: str
    destination: str
    # Against a call that a card was destroyed on the field, when it was elsewhere.
    off_the_field: str
    token: str
    battle_damage: str
    effect_damage: str
    # Where the order of changes to damage has a rule of its own.
    changed_damage: str | None = None
    protection: str
    substitution: str
    # For a card that is destroyed in another's place.
    substitute: str
    trigger: str
    # Against an effect that is used: in the wrong place, without its condition or cost, on wrong cards, too often.
    effect_place: str
    condition: str
    picks: str
    limit: str
    # From a rule that gives a cause to the one that says which card is credited, where they are two.
    credit: Mapping[str, str] = {}


class CardGame(Struct, frozen=True, kw_only=True, eq=False):
    id: str
    title: str
    starting_life: int
    # Each player's piles, as a board lists them; and every place where a card can be.
    piles: tuple[str, ...]
    places: frozenset[str]
    # Where a used card goes, and where a banished one does.
    discard_pile: str
    banished_pile: str
    # Whether the players share one set of zones.
    shared_field: bool
    attacks_in_turn_one: bool
    # Whether a battle goes on after its damage, with its loser still on the field.
    has_damage_step: bool
    # Whether an ability that an effect grants also covers the cards that arrive later.
    grants_cover_newcomers: bool
    # Whether effects form chains and name targets. If not, each picks as it resolves, and does as much as it can.
    has_chains: bool
    # Where a destroyed card is bound, and where a card that is bound for a pile really goes.
    usual_pile: Callable[[Card], str]
    destination: Callable[[Board, "RuleSet", PileMove], Destination]
    # What each player takes of the damage that a card deals to one of them.
    damage_to_players: Callable[[Board, "RuleSet", int, int, Card | None, Threat], list[Hit]]
    # For the story: what is checked between actions, and the moves that this game has its own words for.
    rule_checks: str
    verbs: Mapping[How, str] = {}
    # What the cards call each cause of destruction, where they are not printed in English.
    terms: Mapping[By, str] = {}
    # Each option's values, with what each means; and each rule set's value of every option.
    options: Mapping[str, Mapping[str, str]]
    rule_sets: Mapping[str, dict[str, str]]
    chapters: tuple[Chapter, ...]
    cites: Citations


class RuleSet(Struct, frozen=True):
    """A game, and a bundle of options that a match can also set one by one."""

    name: str
    game: CardGame
    options: dict[str, str]
