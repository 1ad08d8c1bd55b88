"""What an effect has a player do: "your opponent must send 1 monster they control to the GY"."""

from msgspec.structs import replace

from ledger.cardtext.ygo_en.choices import added
from ledger.cardtext.ygo_en.english import reads, rule, table
from ledger.cardtext.ygo_en.pronouns import IT
from ledger.events.effects import (
    ENEMY,
    ON_FIELD,
    OWN,
    AnyStep,
    Choice,
    Count,
    Destroy,
    Exists,
    Gap,
    If,
    May,
    Move,
    Player,
    Selector,
    Sequence,
    Side,
    both,
    is_particular,
    terms,
)

table("other-player", {"your opponent": "opponent", "it": "opponent"})


@reads("step", "[make] <other-player> [must] <move>")
def _has_to(player: Player, move: Move | Destroy) -> AnyStep:
    def theirs(cards: Selector) -> Selector:
        own = (each for each in terms(cards) if each not in (OWN, ENEMY))
        return cards if is_particular(cards) else both(*own, Side(player))

    cards = move.cards
    cards = replace(cards, among=theirs(cards.among), player=player) if isinstance(cards, Choice) else theirs(cards)
    if isinstance(move, Move) and move.how in ("summon", "set"):
        move = replace(move, side=player)
    return replace(move, cards=cards, actor=player)


@reads("step", "[make] <other-player> <move> so it control the same number of card as you do")
def _down_to_as_many(player: Player, move: Move, *_: bool) -> AnyStep | None:
    more = Gap(Count(both(OWN, ON_FIELD)), Count(both(ENEMY, ON_FIELD)))
    cards = added(move.cards, {"least": more, "most": more})
    return _has_to(player, replace(move, cards=cards)) if cards else None


@reads("steps", "<other-player> can <move> [,] or <steps>")
def _or_else(player: Player, move: Move, otherwise: AnyStep) -> AnyStep:
    return Sequence((May(_has_to(player, move), player), otherwise), "or-else")


@reads(
    "step",
    "<other-player> [randomly] (choose|pick) 1 for you to add to your hand",
    "<other-player> randomly add 1 of them to your hand",
)
def _their_pick(player: Player) -> AnyStep:
    return Move(Choice("", IT, player=player), "hand")


rule("step", "<other-player> can <move>", lambda player, move: May(_has_to(player, move), player))


@reads("step", "(each|both) player [with a hand] [must] <move>")
def _each_player(move: Move | Destroy) -> AnyStep:
    return Sequence((_has_to("you", move), _has_to("opponent", move)))


@reads("steps", "if either player control <cards> , it must <move>")
def _whoever_has_one(cards: Selector, move: Move | Destroy) -> AnyStep:
    return If(Exists(cards), _each_player(move))
