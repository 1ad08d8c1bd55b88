"""One play that a judge said, as the statement that a log would have."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from ledger import events as ev
from ledger.errors import Refused
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.words import SQUARES
from ledger.messages import Needs
from ledger.readers.notation.steps import NO_STEPS
from ledger.readers.notation.vocabulary import VOCABULARIES
from projections.desk.floor import situation as said
from projections.desk.floor.steps import AWAITED, chosen, completed, filled
from projections.model.board import Board
from projections.model.card import Card
from projections.rules.game import CardGame
from projections.rules.usable import usable

PRINTED = "printed"


def use(each: said.Uses, board: Board, game: CardGame, line: int, tokens: Iterator[str]) -> st.Use:
    card = board.cards[each.card]
    if each.trigger == PRINTED and not (each.on or each.does):
        if not card.effects:
            raise Refused(f"the text of {board.name(card.id)} is not known. Say what it waits for", Needs("trigger"))
        return st.Use(card.id, printed="trigger", number=each.number, line=line)
    steps = [filled(game, step, line) for step in each.does or ()]
    if each.trigger not in ("", PRINTED):
        because = chosen(AWAITED, each.trigger, "what it waits for")(card.id, game.discard_pile)
        return st.Use(card.id, completed(NO_STEPS, 0, steps) if steps else None, because, line=line)
    if each.lingering:
        return st.Use(card.id, completed(NO_STEPS, 0, steps), lingering=True, line=line)
    effects = usable(card, each.number, each.option)
    is_told = each.does is not None or not usable(card)
    told = completed(effects[0] if len(effects) == 1 else _untold(card), each.keeps, steps) if is_told else None
    picked = [card for cards in each.picks.values() for card in cards]
    return st.Use(
        card.id,
        told,
        printed="effect",
        chosen=fx.distinct(each.on),
        paying=fx.distinct(each.paying),
        choosing=fx.distinct(picked),
        picks=tuple(each.picks.items()),
        optional=tuple(each.optional.items()),
        shares=tuple(each.shares.items()),
        number=each.number,
        option=each.option,
        tokens=tuple(islice(tokens, sum(most for _, most in fx.tokens_of(card.effects)))),
        trusted=bool(each.allowed) or (is_told and len(effects) != 1),
        # Only a program leaves out which effect it means, and then its text may tell when it is used.
        at_declaration=each.number is not None,
        line=line,
    )


def _untold(card: Card) -> fx.Effect:
    """For a card whose text does not say which effect is meant, or whose text is not known."""
    is_played = not card.is_a_fighter and (card.zone == "hand" or card.face_down)
    return replace(NO_STEPS, kind="card" if is_played else "quick")


def negates_a_summon(link: st.Use, board: Board) -> bool:
    effects = [link.effect] if link.effect else usable(board.cards[link.card], link.number, link.option)
    waits = (each.attempted for each in fx.find(fx.Summoned, [each.triggers for each in effects]))
    told = (each.what == "summon" and bool(fx.ids_in(each.cards)) for each in fx.find(fx.Negate, effects))
    return any(waits) or any(told)


def summon(each: said.Summons, board: Board, game: CardGame, line: int) -> fx.Summon:
    cards, using = fx.Ids((each.card,)), fx.Ids(fx.distinct(each.using))
    if game.shared_field:
        if each.square not in SQUARES:
            raise Refused("choose a square", Needs("square"))
        return fx.Summon(cards, each.square, line=line)
    if each.card in each.using or board.cards[each.card].printed.kind not in ("monster", "pendulum", "token"):
        raise Refused("only a monster is Summoned, and with other cards than itself")
    if each.position not in (None, "attack", "defense") or each.way == "played":
        raise Refused("a monster is Summoned in Attack or Defense Position")
    way = "tribute" if each.using and each.way in (None, "normal") else each.way
    materials = fx.Move(using, "graveyard", "tribute" if way in ("tribute", "special") else "material")
    return fx.Summon(cards, position=each.position, way=way, materials=materials if each.using else None, line=line)


def move(each: said.Moves, game: CardGame, line: int) -> fx.AnyStep:
    step = filled(game, each.step, line)
    if not needs_no_effect(step):
        raise Refused("only a card's effect can do that")
    return step


def needs_no_effect(step: fx.AnyStep) -> bool:
    return type(step) in (fx.Move, fx.ChangePosition)


def call(each: said.Ruled, game: CardGame) -> ev.Call:
    to = chosen(VOCABULARIES[game.id].places, each.to, "a place") if each.to else None
    if each.fate in ("survived", "destroyed"):
        return ev.Call(each.card, each.fate == "destroyed", to=to)
    sources = (each.source,) * bool(each.source and each.fate != "rule")
    return ev.Call(each.card, by=(each.fate,), sources=sources, to=to)
