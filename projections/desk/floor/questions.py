"""What a call needs and does not know. Each question comes with every way to answer it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from ledger.events import effects as fx
from ledger.events.words import MONSTER_ZONES, Stat
from ledger.names import fold
from projections.desk.floor import picks
from projections.desk.floor import situation as said
from projections.desk.floor.declaring import A_MATERIAL
from projections.desk.floor.forms import Field, Form, Offer
from projections.desk.floor.labels import pile_of
from projections.desk.floor.playing import Played
from projections.desk.floor.situation import Change, cards_in
from projections.desk.floor.verdict import life_is_known, place_of
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card
from projections.reports.effect_words.terms import tag
from projections.rules.outlook import outlook_of
from projections.rules.unread import missing_figures

HELD = fx.Related("held-by", fx.THIS)


class Question(Struct, frozen=True):
    words: str
    # The card that it is about, and the text that raises it.
    card: str = ""
    quote: str = ""
    offers: tuple[Offer, ...] = ()
    form: Form | None = None
    # Cards that will not do, each with the reason.
    misfits: tuple[Offer, ...] = ()
    # The piles in which a card for it can be added, each with its player.
    piles: tuple[tuple[int, str], ...] = ()
    # The verdict is not certain without the answer.
    needed: bool = True


def one(words: str, each: said.Said, at: int | None = None, note: str = "") -> Offer:
    return Offer(words, (Change(each, at),), note=note)


def telling(at: int) -> Offer:
    return Offer("Say what it does…", opens={"form": "steps", "at": at})


def on_choices(played: Played) -> Iterator[Question]:
    """The first open cost, target or choice of each effect, in the order of play."""
    uses = played.all(said.Uses)
    for at in (at for episode in played.episodes for at in episode.links):
        use, heard = uses[at], played.heard(at)
        if not heard or at in played.refused:
            continue
        if len(heard.effects) > 1:
            offers = tuple(one(e.text, as_this_effect(played, use, e), at) for e in heard.effects if e.text)
            yield Question("Which of its effects is used?", use.card, offers=offers)
        elif heard.open:
            weighty = [each for each in heard.open if getattr(each, "needed", True)]
            yield replace(
                _asked(played, at, use, (weighty or heard.open)[0]), card=use.card, quote=heard.effects[0].text
            )
        elif use.does is None and not played.board.cards[use.card].effects:
            yield Question("Its text is not known. What does it do?", use.card, offers=(telling(at),))


def as_this_effect(played: Played, use: said.Uses, effect: fx.Effect) -> said.Uses:
    own = next((each for each in played.board.cards[use.card].effects if each.number == effect.number), None)
    is_only_played = effect.kind == "card" and (not own or own.kind != "card" or bool(effect.body) != bool(own.body))
    return replace(use, number=0 if is_only_played else effect.number, option=effect.option)


def _asked(played: Played, at: int, use: said.Uses, open_: object) -> Question:
    name = played.board.name
    match open_:
        case picks.Pick():
            return _pick(played, at, use, open_)
        case picks.Shares():
            fields = [Field(f"said/shares/{card}", name(card), "number", least=1) for card in open_.cards]
            form = Form(Change(replace(use, shares={}), at), fields, total=open_.whole)
            return Question(f"How is its {open_.whole} damage distributed?", form=form)
        case picks.OptionalPart():
            ways = (("Yes", True), ("No", False))
            offers = (one(word, replace(use, optional=use.optional | {open_.nth: yes}), at) for word, yes in ways)
            return Question(f"Is this done: {open_.words}?", offers=tuple(offers), needed=open_.needed)
    assert isinstance(open_, picks.Bullets)
    offers = (one(text, replace(use, option=number), at) for number, text in open_.options.items())
    return Question("Which of these is applied?", offers=tuple(offers))


def _pick(played: Played, at: int, use: said.Uses, pick: picks.Pick) -> Question:
    board, first = played.board, pick.choices[0]

    def naming(*cards: str) -> said.Uses:
        if cards and pick.role != "picks":
            return replace(use, **{pick.role: cards})
        return replace(use, picks=use.picks | dict.fromkeys((each.name for each in pick.choices), cards))

    is_single, offers, form = pick.most == 1 or len(pick.fitting) <= 1 == max(pick.least, 1), list[Offer](), None
    if (
        pick.fitting
        and all(board.cards[card].printed.name == A_MATERIAL for card in pick.fitting)
        and pick.least == pick.most
    ):
        offers.append(one("Any material", naming(*pick.fitting[: pick.least]), at))
    elif is_single:
        offers += (one(board.name(card), naming(card), at) for card in pick.fitting)
    elif pick.fitting:
        path = f"said/picks/{first.name}" if pick.role == "picks" else f"said/{pick.role}"
        cards = [(card, board.name(card)) for card in pick.fitting]
        # In Z/X an ability picks as many as it can.
        least = max(1, min(pick.least, len(cards)))
        form = Form(Change(use, at), [Field(path, "Tick the cards", "many", cards, least=least, most=pick.most)])
    if pick.piles and (pick.role == "paying" or not pick.needed):
        unnamed = (*use.unnamed, *(each.name for each in pick.choices))
        offers.append(one("A card that does not matter here", replace(use, unnamed=unnamed), at))
    if not pick.least or (pick.role == "picks" and (pick.piles or not pick.fitting)):
        offers.append(one("No card" if pick.fitting or pick.piles else "No card fits", naming(), at))
    unlisted = [pile for pile in pick.piles if pile in played.start.open_piles]
    if unlisted and len(pick.fitting) < pick.least and pick.role != "picks":
        words = f"There is no {'other ' * bool(pick.fitting)}such card in {_piles(played, unlisted)}"
        offers.append(Offer(words, tuple(Change(said.Lists(*pile)) for pile in unlisted)))
    misfits = (
        Offer(
            board.name(card),
            (Change(naming(card), at),) * (pick.is_checked and pick.least <= 1),
            note=wording.sentence(why),
        )
        for card, why in pick.others.items()
        if card != use.card or board.cards[card].on_field
    )
    return Question(
        wording.stop(pick.words), "", "", tuple(offers), form, tuple(misfits), tuple(pick.piles), pick.needed
    )


def _piles(played: Played, piles: Iterable[tuple[int, str]]) -> str:
    return wording.listing((pile_of(played.board, *pile) for pile in piles), "or")


def all_listed(played: Played, piles: Iterable[tuple[int, str]]) -> Offer:
    return Offer(f"All of {_piles(played, piles)} is shown here", tuple(Change(said.Lists(*pile)) for pile in piles))


def on_the_board(played: Played) -> Iterator[Question]:
    """Facts that a log is taken to tell, and that a judge in haste may have left out."""
    if not played.episodes:
        return
    start, live = played.start, list(_live_effects(played))
    plays = (each for each in played.situation.said if isinstance(each, said.Play))
    involved = {card for each in plays for card in cards_in(each)}
    involved |= {each.card.id for each in played.judge.destructions} | {each.card for each in played.judge.escapes}
    asked: set[tuple[str, str]] = set()
    for card, effect, is_used in live:
        parts = effect if is_used else (effect.abilities, effect.body if effect.kind == "continuous" else None)
        for what in untold_counts(played, card, parts) if card.id in involved else ():
            if (card.id, what) not in asked and (found := played.put_of(card.id)):
                asked.add((card.id, what))
                form = Form(Change(found[1], found[0]), [Field(f"said/{what}", what.title(), "number", least=1)])
                yield Question(f"How many {what} does it have as the call begins?", card.id, effect.text, form=form)
        for step in fx.find(fx.Move | fx.Destroy, effect.body) if is_used else ():
            # What it does next depends on how many cards it moved.
            if step.name and (piles := outlook_of(start, card.id).open_piles(step.cards)):
                words = f"It acts on {_piles(played, piles)}. Add the cards that are there."
                yield Question(words, card.id, effect.text, (all_listed(played, piles),), piles=tuple(piles))
        if is_used and any(fx.THIS in fx.terms(each.cards) for each in fx.find(fx.Boost | fx.Total, effect)):
            # It spends or reads its own figure.
            yield from (on_a_figure(played, card, stat) for stat in missing_figures(start, card) if stat == "atk")
    yield from _held_cards(played)
    yield from _unlisted_tags(played, [effect for _, effect, _ in live], involved)


def _held_cards(played: Played) -> Iterator[Question]:
    start = played.start
    for at, put in played.all(said.Put).items():
        holder = start.field.get(put.card)
        holding = [e for e in holder.effects if HELD in fx.parts_of(e)] if holder and holder.in_force else []
        if holding and put.holds is None:
            monsters = [each.id for each in start.field.values() if each.can_battle and each.id != put.card]
            offers = (
                *(one(start.name(each), replace(put, holds=(each,)), at) for each in monsters),
                one("No card", replace(put, holds=()), at),
            )
            yield Question("Which card is it on the field for?", put.card, holding[0].text, offers)


def _unlisted_tags(played: Played, live: list[fx.Effect], involved: set[str]) -> Iterator[Question]:
    """A card that was entered by hand has only the tags that the judge gave it."""
    words_asked = fx.distinct(each.tag for each in fx.find(fx.Tagged, live))
    for at, put in played.all(said.Put).items():
        tags = [each for each in words_asked if each not in map(fold, (*put.tags, *put.asked))]
        own = played.start.cards.get(put.card)
        if tags and put.unlisted and own and own.is_a_fighter and (own.on_field or own.id in involved):
            options = [(each, each) for each in put.tags] + [(each, tag(each)) for each in tags]
            form = Form(
                Change(replace(put, asked=(*put.asked, *tags)), at), [Field("said/tags", "It is", "many", options)]
            )
            yield Question("Other cards ask about these. Which is it?", put.card, form=form)


def on_a_figure(played: Played, card: Card, stat: Stat) -> Question:
    name, put = wording.STATS[stat], played.put_of(card.id)
    is_given = any((each.card, each.stat) == (card.id, stat) for each in played.all(said.Figure).values())
    if put and (is_given or card.id not in played.start.field):
        # It comes to the field only during the call, so it has no figure as the call begins.
        form = Form(Change(put[1], put[0]), [Field(f"said/{stat}", f"Its {name} by its own text", "number", least=1)])
    else:
        form = Form(
            Change(said.Figure(card.id, stat)),
            [Field("said/amount", f"Its {name} now, with every bonus", "number", least=1)],
        )
    return Question(f"Its {name} is printed as “?”. What is it?", card.id, form=form)


def on_substitutions(played: Played) -> Iterator[Question]:
    """An optional substitution is its player's to use, so a card that one covers is not destroyed without asking."""
    answered = {each.card for each in played.all(said.Saves).values()}
    for fate in played.destructions:
        victim, at = played.start.cards.get(fate.card.id), place_of(played, fate.event)
        if victim and victim.id not in answered and at is not None:
            for card, effect, save in _optional_saves(played.start):
                if fate.by in save.threats and outlook_of(played.start, card.id).includes(save.cards, victim):
                    yield from _substitution(played, said.Saves(victim.id, responds_to=at), card, effect, save)


def _optional_saves(board: Board) -> Iterator[tuple[Card, fx.Effect, fx.Save]]:
    for card in (card for card in board.cards.values() if card.in_force or card.id in board.stand_ins):
        for effect in card.effects:
            yield from ((card, effect, a) for a in effect.abilities if isinstance(a, fx.Save) and a.optional)


def _substitution(
    played: Played, saves: said.Saves, card: Card, effect: fx.Effect, save: fx.Save
) -> Iterator[Question]:
    """Nothing is asked if its price cannot be paid."""
    outlook, name = outlook_of(played.start, card.id), played.board.name
    if save.substitute:
        prices = (each.id for each in outlook.select(save.substitute) if each.id != saves.card)
        offers = [one(f"Yes, with {name(each)}", replace(saves, price=(each,))) for each in prices]
        piles = outlook.open_piles(save.substitute)
    else:
        can_pay = save.price != "detach" or played.start.materials(card.id)
        offers, piles = [one("Yes", saves)] if can_pay else [], []
    if offers or piles:
        ways = (*offers, one("No", replace(saves, is_used=False)))
        yield Question(f"Is this used to save {name(saves.card)}?", card.id, effect.text, ways, piles=tuple(piles))


def on_life(played: Played) -> Iterator[Question]:
    asking = (
        (card, effect)
        for card, effect, is_used in (_live_effects(played) if played.episodes and not life_is_known(played) else ())
        if any(fx.find(fx.Life, effect if is_used else effect.abilities))
    )
    for card, effect in islice(asking, 1):
        yield Question("How much life do the players have?", card.id, effect.text, form=life_form(played))


def life_form(played: Played) -> Form:
    fields = [Field(f"life/{seat}", played.board.player(seat), "number", least=1) for seat in (0, 1)]
    return Form(Change(life=(played.start.life[0], played.start.life[1])), fields)


def _live_effects(played: Played) -> Iterator[tuple[Card, fx.Effect, bool]]:
    """Those that were used, and those that apply by themselves on the board as it began."""
    cards = played.start.cards
    for at, use in played.all(said.Uses).items():
        heard = played.heard(at)
        # No count or figure could allow an effect that is in the wrong place or at the wrong moment.
        no, cites = played.refused.get(at), played.game.cites
        if heard and use.card in cards and not (no and no.rule not in (cites.condition, cites.picks)):
            yield from ((cards[use.card], each, True) for each in heard.effects)
    yield from ((cards[each.card], each.effect, True) for each in played.unused_triggers if each.card in cards)
    for card in played.start.field.values():
        standing = (each for each in card.effects if each.abilities or each.kind == "continuous")
        yield from ((card, each, False) for each in standing if not card.face_down)


def untold_counts(played: Played, card: Card, parts: object) -> Iterator[str]:
    """Whether these parts of its text ask for its materials or its counters, and the judge has not given them."""
    if not (found := played.put_of(card.id)) or card.id not in played.start.field:
        return
    put, asked = found[1], set[object]()
    for part in fx.parts_of(parts):
        asked |= {getattr(part, name, None) for name in ("gauge", "price", "relation")}
        asked.add("counters" if isinstance(part, fx.ChangeCounters) and part.how == "remove" else None)
    named = [each for each in played.start.materials(card.id) if each.printed.name != A_MATERIAL]
    is_xyz = played.start.cards[card.id].zone in MONSTER_ZONES and "xyz" in map(fold, card.printed.tags)
    if is_xyz and asked & {"materials", "detach", "material-of"} and put.materials is None and not named:
        yield "materials"
    if asked & {"counters", "counter"} and put.counters is None:
        yield "counters"
