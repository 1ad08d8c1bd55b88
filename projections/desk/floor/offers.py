"""What a card can be said to be or do, besides its effects: each ready for one tap."""

from collections.abc import Iterator

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.events.words import MONSTER_ZONES, SQUARES, STATS, Phase
from projections.desk.floor import situation as said
from projections.desk.floor.declaring import MONSTERS, PENDULUM_ZONE
from projections.desk.floor.forms import Offer
from projections.desk.floor.labels import pile_of, place_name
from projections.desk.floor.library import called
from projections.desk.floor.playing import Played
from projections.desk.floor.questions import one
from projections.desk.floor.retelling import WAYS
from projections.desk.floor.situation import Change
from projections.desk.floor.verdict import Point
from projections.model import wording
from projections.model.card import Card
from projections.model.record_rules import POSSIBLE
from projections.rules.outlook import outlook_of
from projections.rules.unread import is_open, missing_figures
from projections.rules.ygo.moves import is_of_the_extra_deck, own_method

_FROM_THE_EXTRA_DECK = {"Fusion", "Synchro", "Xyz", "Link"}


def placings(played: Played, card: ev.Printing, put: said.Put) -> list[Offer]:
    """The usual places for this kind of card, the likeliest first. On a square, it is only asked whose it is."""
    board, game, put = played.board, played.game, replace(put, name=called(card))
    if put.place in SQUARES:
        return [one(f"{board.player(seat)}'s", replace(put, owner=seat)) for seat in (0, 1)]
    if put.place:
        return [one(f"In {pile_of(board, put.owner, put.place)}", put)]

    def pile(place: str) -> Offer:
        return one("GY" if place == "graveyard" else place_name(place), replace(put, place=place))

    hand, spent, face_down = pile("hand"), pile(game.discard_pile), one("Set", replace(put, position="set"))
    if game.shared_field:
        return [one("Player card", put)] if card.kind == "player" else [hand, spent, pile("charge"), pile("resource")]
    if card.kind in MONSTERS:
        others = [] if card.link else [one("Defense", replace(put, position="defense")), face_down]
        waiting = pile("extra") if _FROM_THE_EXTRA_DECK.intersection(card.types) else hand
        scale = [one("Scale", replace(put, place=PENDULUM_ZONE))] * (card.kind == "pendulum")
        return [one("Attack", put), *others, waiting, spent, *scale]
    if card.kind == "equip":
        monsters = sorted(hosts(played), key=lambda each: each.controller != put.owner)
        return [*(one(f"On {board.name(each.id)}", replace(put, on=each.id)) for each in monsters), hand, face_down]
    face_up = one("Face-up", put)
    if card.kind == "field" or "Continuous" in card.types:
        return [face_up, face_down, hand, spent]
    return [face_down, hand, face_up, spent] if card.kind == "trap" else [hand, face_down, face_up, spent]


def hosts(played: Played) -> list[Card]:
    return [each for each in played.start.field.values() if each.zone in MONSTER_ZONES and not each.face_down]


def attacks(played: Played, card: Card) -> list[Offer]:
    """On each of the opponent's cards, and last on the opponent. Whether it may is for the verdict to say."""
    if not card.can_battle:
        return []
    board, other = played.board, 1 - card.controller
    targets = [each for each in board.field.values() if each.can_battle and each.controller == other]
    return [
        *(one(f"Attacks {board.name(each.id)}", said.Attacks(card.id, each.id)) for each in targets),
        one(f"Attacks {board.player(other)} directly", said.Attacks(card.id)),
    ]


def summons(played: Played, card: Card) -> Iterator[Offer]:
    """A card that was put on the field can turn out to have only just come there."""
    found, form = played.put_of(card.id), dict[str, str | int](form="summon", card=card.id)
    is_new = found and card.can_battle and not card.face_down and not played.episodes
    if played.game.shared_field:
        if is_new and found:
            put = replace(found[1], place="hand", position=None, damage=0)
            changes = (
                Change(put, found[0]),
                Change(said.Summons(card.id, square=card.zone)),
            )
            yield Offer("Has just been played", changes)
            piles = (each.place for each in fx.find(fx.CameFrom, card.effects) if each.place in played.game.piles)
            for pile in fx.distinct(each for each in piles if each != "hand"):
                yield Offer(
                    f"Has just come from {wording.place(pile)}",
                    (Change(replace(put, place=pile), found[0]), changes[1]),
                )
        elif card.is_zx and not card.on_field:
            yield Offer("Is played…", opens=form)
        return
    if card.printed.kind not in MONSTERS or (card.on_field and not card.can_battle):
        return
    if card.can_battle and card.face_down:
        yield one("Is Flip Summoned", said.Summons(card.id, "flip"))
    elif is_new or not card.on_field:
        home = "extra" if is_of_the_extra_deck(card) else "hand"
        before = (Change(replace(found[1], place=home, position=None), found[0]),) if is_new and found else ()
        position = card.position if is_new else None
        ways = [own_method(card) or "normal"] * (is_new or card.zone == home) + ["special"]
        for way in ways:
            summon = said.Summons(card.id, way, position=None if way == "normal" else position)
            yield Offer(f"{'Has just been' if is_new else 'Is'} {WAYS[way]}", (*before, Change(summon)))
        if not is_new:
            yield Offer("Is Summoned with Tributes or materials…", opens=form)


def on_a_card(played: Played, card: Card) -> Iterator[Offer]:
    """What else can be said of it."""
    found, new = played.put_of(card.id), len(played.situation.said)
    began = played.start.cards.get(card.id)
    for stat in STATS if began and began.can_battle else ():
        if card.printed_figure(stat) is not None:
            yield Offer(f"Its {wording.STATS[stat]}…", opens={"form": "figure", "card": card.id, "verb": stat})
    if found:
        words = "Its damage or place…" if played.game.shared_field else "Its place, position and more…"
        yield Offer(words, opens={"form": "details", "card": card.id})
    if not card.effects:
        yield Offer("May it use its trigger?…", opens={"form": "trigger", "card": card.id})
    applies = Change(said.Uses(card.id, does=(), lingering=True))
    yield Offer("Its text does something else now…", (applies,), {"form": "steps", "at": new})
    yield Offer("It moves, with no effect…", opens={"form": "steps", "card": card.id})
    if found:
        yield Offer("Take it away", (Change(at=found[0]),))


def more_offers(played: Played, turn_player: int | None) -> list[Offer]:
    """Life, and then what is seldom needed."""
    phases: tuple[Phase, ...] = ("standby", "main", "battle", "end")
    offers = [Offer("Life…", opens={"form": "life"})]
    offers += [one("Next turn", said.Turn(1 - turn_player))] if turn_player is not None else []
    offers += [one(f"{each.title()} Phase", said.NewPhase(each)) for each in phases]
    if not played.episodes:
        return [*offers, one("Check the board as it is", said.NewPhase("main"))]
    others = {"ruled": "The table did otherwise with a card…", "took": "The table gave other damage…"}
    others |= {"choice": "A player chose a card…"}
    return [*offers, *(Offer(words, opens={"form": form}) for form, words in others.items())]


def turn_of(played: Played, seat: int) -> Offer:
    """Once something has shown whose turn it is, the other player's can only follow it."""
    if (played.episodes and not (played.turn_is_guessed or played.situation.turn is not None)) or played.all(
        said.Attacks
    ):
        return one("Next turn", said.Turn(seat))
    return Offer("Their turn?", (Change(turn=seat),))


def taking_back(at: int) -> Offer:
    return Offer("✕", (Change(at=at),))


def can_be_answered(played: Played, at: int) -> bool:
    each = played.situation.said[at]
    is_a_link = isinstance(each, said.Uses) and not (each.trigger or each.lingering)
    answerable = isinstance(each, said.Attacks) or (
        played.game.has_chains and (is_a_link or isinstance(each, said.Summons))
    )
    return answerable and at not in played.refused


def by_hand(played: Played, name: str, put: said.Put) -> Offer:
    put = replace(put, name=name, unlisted=True, place=put.place or "hand" * played.game.shared_field)
    return Offer(f"Enter “{name}” by hand", (Change(put),), {"form": "details", "card": put.card})


def figures_of(played: Played, key: str) -> str:
    """A figure that is printed as "?", or that counts cards which were not entered, is not shown as a number."""
    card, outlook = played.board.cards[key], outlook_of(played.board, key)
    own = (each for each in card.abilities if isinstance(each, fx.Boost) and each.cards == fx.THIS)
    unknown = {*missing_figures(played.board, card), *(each.stat for each in own if is_open(outlook, each))}
    figures = {stat: "?" if stat in unknown else card.figure(stat) for stat in STATS if card.can_battle}
    return " / ".join(str(each) for each in figures.values() if each is not None)


def against(played: Played, point: Point) -> Iterator[Offer]:
    """What can be said against one answer of the verdict."""
    if point.play is None or not point.card:
        return
    play, card = played.situation.said[point.play], played.board.cards[point.card]
    if point.kind == "refused" and isinstance(play, said.Uses | said.Attacks):
        if not play.anyway:
            yield one("The table played it all the same", replace(play, anyway=True), point.play)
        is_impossible = isinstance(play, said.Attacks) and point.rule == POSSIBLE
        if not (play.allowed or is_impossible or (isinstance(play, said.Uses) and play.trigger)):
            yield one("It can: the judge allows it", replace(play, allowed=True), point.play)
    if point.kind != "allowed" and (point.kind != "refused" or card.arrived >= played.first_play):
        yield Offer("The table did otherwise with it…", opens={"form": "ruled", "card": card.id, "at": point.play})


def free_id(played: Played) -> str:
    return next(said.free_ids((*played.board.cards, *(each.card for each in played.all(said.Put).values()))))
