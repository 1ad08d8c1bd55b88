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
    Gap,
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
rule(
    "step", "(each|both) player [must] <move>", lambda move: Sequence((_has_to("you", move), _has_to("opponent", move)))
)
