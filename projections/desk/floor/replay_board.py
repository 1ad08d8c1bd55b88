"""The board of a stored match at one moment, as the start of a floor call."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import DECKS, FIELD, MATERIAL, MONSTER_ZONES, STATS
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor import situation as said
from projections.desk.floor.declaring import PENDULUM_ZONE
from projections.desk.floor.library import GameLibrary, called
from projections.formats.registry import format_of
from projections.model.board import Board
from projections.model.card import Card
from projections.rules import traits
from projections.rules.game import CardGame

_UNKNOWN = "An unknown card"


def circumstances(match: ev.Match, board: Board, game: CardGame, library: GameLibrary) -> Iterator[said.Said]:
    """The Decks are left out, since a call takes them to hold anything."""
    places, source = VOCABULARIES[game.id].places, format_of(match.opened)
    piles = [each for each in game.piles if each in places and each not in DECKS]
    cards = [each for each in board.cards.values() if each.on_field or each.zone in piles]
    cards += [each for each in board.at(MATERIAL) if each.host in board.field]
    ids = {card.id: f"card{number}" for number, card in enumerate(cards, 1)}
    puts = {card.id: _put(board, card, ids, game, library) for card in cards}
    yield from puts.values()
    for card in cards:
        # A manual simulator shows a figure only where a player has edited it.
        stats = {each.stat for each in card.modifiers} if source.moved_by_hand else STATS
        for stat in (each for each in STATS if each in stats and card.can_battle and not card.face_down):
            if (figure := card.figure(stat)) is not None:
                yield said.Figure(ids[card.id], stat, max(figure, 0))
    has_unknown = {(card.controller, card.zone) for card in cards if puts[card.id].unlisted}
    listed = ((seat, pile) for seat in (0, 1) for pile in piles if (seat, pile) not in board.open_piles)
    yield from (said.Lists(*each) for each in listed if each not in has_unknown)


def _put(board: Board, card: Card, ids: dict[str, str], game: CardGame, library: GameLibrary) -> said.Put:
    printed, fights = card.printed, card.can_battle
    printing = board.printings.of(printed.code, printed.name)
    found = printing if printing and printing.kind else library.catalogue.in_replay(printed.code or 0)
    # The first free zone will do, except on the squares.
    place = card.zone if game.shared_field or not (card.on_field or card.host) else ""
    place = PENDULUM_ZONE if found and found.kind == "pendulum" and traits.is_in(card, "pendulum-zone") else place
    if found and not place and not card.host and (found.kind in ("monster", "pendulum", "token")) != fights:
        place = card.zone if card.zone in VOCABULARIES[game.id].places and not card.equipped_to else ""
    place = card.zone if card.zone in MONSTER_ZONES[-2:] else place
    position = "set" if card.face_down else card.position if card.zone in FIELD else None
    put = said.Put(
        card=ids[card.id],
        name=called(found) if found else printed.name or str(printed.code or _UNKNOWN),
        owner=printed.owner,
        place=place,
        position=position,
        on=ids.get(card.equipped_to or "", ""),
        under=ids.get(card.host or "", "") if card.zone == MATERIAL else "",
        controller=card.controller,
        damage=card.damage,
        summoned=card.summoned,
        materials=0,
        counters=card.counters,
        negated=card.negated_for_a_time,
    )
    if found and found.kind:
        return put
    kinds = VOCABULARIES[game.id].kinds
    kind = printed.kind if printed.kind in kinds else "spell" if card.on_field and not fights else None
    figures = {"power": printed.power, "atk": printed.atk, "defense": printed.defense, "cost": printed.cost}
    return replace(put, unlisted=True, kind=kind, tags=printed.tags, **figures)
