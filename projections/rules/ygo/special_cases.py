"""Protection, substitution, prohibitions, Pendulum cards, tokens, costs and triggers on destruction."""

from msgspec.structs import replace

from ledger.events.effects import MONSTER, Redirect, is_particular, terms
from projections.model.board import Board
from projections.model.chapter import Chapter
from projections.model.verdicts import CardVerdict, Reason
from projections.rules.game import RuleSet
from projections.rules.pile_move import Destination, PileMove
from projections.rules.ygo.battle import OCG_DIGEST
from projections.rules.ygo.destruction import DESTINATION, stops_applying

CHAPTER = Chapter(OCG_DIGEST)
PROTECTION = CHAPTER.rule(
    "ygo-protection",
    "Cannot be destroyed",
    "Protection holds against the cause that it names, and never against a game mechanic. It is read before any "
    "card leaves, and one attempt spends every once-only protection. Battle damage is still taken. A monster that "
    "is unaffected by a card is not protected by that card either.",
)
SUBSTITUTION = CHAPTER.rule(
    "ygo-substitution",
    "Something else instead",
    "Protection is read first, then every mandatory substitution, then one optional one. The saved card is not "
    "destroyed. A card destroyed in its place is destroyed by the substitution's effect. An optional substitute "
    "cannot be a card that is itself being destroyed, and the price must be one that can be paid: no indestructible "
    "card is destroyed, and no unaffected card is given up. The turn player's substitutions come first.",
)
PROHIBITION = CHAPTER.rule(
    "ygo-prohibition",
    "Cannot be banished, Tributed or targeted",
    "What is forbidden cannot be done by an effect, paid as a cost, or given as a substitution's price. A destroyed "
    "card that cannot be banished goes to the Graveyard.",
)
PENDULUM = CHAPTER.rule(
    "ygo-pendulum",
    "Pendulum cards",
    "A Pendulum card that would go from the field to the Graveyard goes face-up to the Extra Deck. An effect that "
    "banishes it instead comes first.",
)


def destination(board: Board, rules: RuleSet, move: PileMove) -> Destination:
    card, where = move.card, Destination(move.bound, DESTINATION)
    if card.printed.kind == "trap" or card.zone == "material":
        move = replace(move, redirects=[each for each in move.redirects if not _is_for_monsters(each.ability)])
    lasting = [each for each in move.redirects if not stops_applying(each, card, move.leaving)]
    if elsewhere := move.redirected(lasting, DESTINATION):
        where = elsewhere
    elif move.bound == "graveyard" and card.printed.kind == "pendulum" and card.on_field:
        where = move.instead("extra", PENDULUM, "it is a Pendulum card, and was on the field", "face-up")
    return move.ending(where)


def _is_for_monsters(redirect: Redirect) -> bool:
    """A Trap Monster is a Trap Card wherever it goes, and a material is no monster, so this passes both by."""
    return (redirect.when == "battle" or MONSTER in terms(redirect.cards)) and not is_particular(redirect.cards)


TOKEN = CHAPTER.rule(
    "ygo-token",
    "Tokens",
    "A token can be destroyed. It ceases to exist when it leaves the field, so it is never sent to the Graveyard.",
)
COST = CHAPTER.rule(
    "ygo-cost",
    "Destroyed as a cost",
    "A card that is destroyed to pay a cost is destroyed neither by battle nor by an effect, and no player is "
    "responsible.",
    "The maintainers of ygopro, https://github.com/Fluorohydride/ygopro/issues/1750",
)


def as_cost(paid: Reason) -> CardVerdict:
    return CardVerdict("rule", COST, (paid,))


TRIGGER = CHAPTER.rule(
    "ygo-trigger",
    "What a trigger waits for",
    "An effect that waits for something can be used only if that is what happened. One that waits for a card to be "
    "destroyed may ask in which way, by which player, or whether it went to the Graveyard.",
)
