"""What is done to cards and players: the lines under an `effect`, most of which can also stand alone."""

from collections.abc import Callable, Collection
from typing import Literal, get_args

from msgspec.structs import replace

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.words import FIELD, MATERIAL, How, Lasts, Mechanic, Way
from ledger.names import fold
from ledger.readers.notation.abilities import (
    FIGURE_KEYWORDS,
    ability_keyword,
    check_game,
    read_ability,
    read_negated,
    read_stat,
)
from ledger.readers.notation.cursor import Cursor, suggest
from ledger.readers.notation.lines import Line
from ledger.readers.notation.scope import Scope
from ledger.readers.notation.selectors import read_amount, read_cards, split_condition

Reader = Callable[[Cursor], fx.AnyStep]

_DURATIONS: dict[str, Lasts] = {
    **dict.fromkeys(("until the end of the next turn", "until end of next turn"), "next-turn"),
    **dict.fromkeys(("until the end of this turn", "until the end of the turn", "until end of turn"), "turn"),
    **dict.fromkeys(("for this turn", "this turn"), "turn"),
    **dict.fromkeys(("for this battle", "this battle"), "battle"),
    "permanently": "stay",
}
_NEGATED: dict[str, Literal["summon", "activation", "link"]] = {
    "summon of": "summon",
    "activation of": "activation",
    "effect of": "link",
}
_WAYS: dict[str, Way] = {way: way for way in get_args(Way) if way != "played"}
_BOTH_PLAYERS = ("both players", "both", "each player")
_WHILE_FACE_UP = ("while face-up", "while self is face-up", "while self face-up", "while this card is face-up")


def _card(cursor: Cursor) -> fx.Ids:
    return fx.Ids((cursor.card(),))


def _cards(cursor: Cursor, *until: str) -> fx.Selector:
    """The strongest or weakest is one card, which its player picks in a tie."""
    every = cursor.has("all")
    cards = read_cards(cursor, until)
    return fx.Choice("", cards) if isinstance(cards, fx.Extreme) and not every else cards


def _take_duration(cursor: Cursor) -> Lasts | None:
    if any(map(cursor.take_last, _WHILE_FACE_UP)):
        return "source"
    return _DURATIONS.get(cursor.take_anywhere(*_DURATIONS) or "")


def _place_at_end(cursor: Cursor, *, required: bool) -> str | None:
    """An id may equal a place, so the place is told by where it stands."""
    places = cursor.scope.vocabulary.places
    for length in (2, 1):
        tail = "-".join(fold(word.text) for word in cursor.words[-length:])
        before = cursor.words[-length - 1].key if len(cursor.words) > length else None
        names_a_zone = before == "in" and "in" not in cursor.scope.cards
        if before not in (None, ",") and not names_a_zone and tail in places:
            del cursor.words[-length:]
            cursor.take_last("to")
            return places[tail]
    if required:
        return Cursor(cursor.words[1:][-1:], cursor.scope, cursor.usage).place()
    return None


def _move(how: How, to: str | None = None, *, needs_place: bool = False) -> Reader:
    def read(cursor: Cursor) -> fx.Move:
        position = cursor.option("position", Cursor.position)
        side = cursor.option("side", Cursor.player)
        cursor.no_more_options()
        briefly = how == "banish" and cursor.take_last("briefly")
        place = to or _place_at_end(cursor, required=needs_place)
        if place == "discarded":
            place = cursor.scope.vocabulary.discard_pile
        if how == "set":
            position = "set"
        verb = fx.Summon if how == "summon" else fx.Move
        return verb(_cards(cursor), place, "banish-briefly" if briefly else how, position, side)

    return read


def _summon(cursor: Cursor) -> fx.AnyStep:
    """Its materials and its method are taken out, and the rest reads as any move."""
    given: dict[str, fx.Ids] = {}
    way: Way | None = None
    words = [word for word in ("by", "using", "tributing") if not cursor.scope.knows(word)]
    rest = cursor.split_at(*words)
    while rest:
        if word := rest.take(*(each for each in ("using", "tributing") if each not in given)):
            given[word] = fx.Ids(rest.different_cards())
        elif not way and rest.take("by"):
            way = rest.choice("a way to Summon", _WAYS)
        elif rest.peek() == "with":
            raise Mistake("a Summon's materials follow 'using'", f"Write it like: {cursor.usage}")
        elif rest.peek() in words:
            raise Mistake(f"'{rest.peek()}' is given twice", "Keep one")
        else:
            cursor.words.append(rest.words.pop(0))
    step = _move("summon")(cursor)
    assert isinstance(step, fx.Summon)
    if len(given) > 1:
        raise Mistake("a Summon has Tributes or materials, and not both", "Keep 'tributing' or 'using'")
    if given and way == "flip":
        raise Mistake("a Flip Summon has no materials and no Tributes", "Leave them out")
    if any(card in each.cards for each in given.values() for card in fx.ids_in(step.cards)):
        raise Mistake("a monster cannot be its own material or Tribute", "Two copies need two ids")
    if tributes := given.get("tributing"):
        way = "tribute" if way in (None, "normal") else way
        return replace(step, way=way, materials=fx.Move(tributes, "graveyard", "tribute"))
    materials = given.get("using")
    return replace(step, way=way, materials=fx.Move(materials, "graveyard", "material") if materials else None)


def _control(cursor: Cursor) -> fx.Move:
    card = cursor.card()
    cursor.take("to")
    side = cursor.player()
    place = cursor.place() if cursor else None
    if place and place not in FIELD:
        raise Mistake(f"control cannot change into {place}", "Name a zone on the field, or leave it out")
    return fx.Move(fx.Ids((card,)), place, "control", side=side)


def _swap(cursor: Cursor) -> fx.Move:
    first = cursor.card()
    if len(cursor.words) > 1:
        cursor.take(",", "with", "and", "for")
    second = cursor.card()
    if first == second:
        raise Mistake("a card cannot be swapped with itself", f"Write it like: {cursor.usage}")
    return fx.Move(fx.Ids((first, second)), None, "control")


def _attach(cursor: Cursor) -> fx.Move:
    cards = cursor.listed(Cursor.card)
    cursor.take("to")
    return fx.Move(fx.Ids(cards), MATERIAL, "material", host=_card(cursor))


def _position(cursor: Cursor) -> fx.ChangePosition:
    position = Cursor(cursor.words[1:][-1:], cursor.scope, cursor.usage).position()
    cursor.words.pop()
    return fx.ChangePosition(_cards(cursor), position)


def _equip(cursor: Cursor) -> fx.Equip:
    by_its_effect = cursor.take_last("by its effect")
    card = cursor.card()
    if len(cursor.words) > 1:
        cursor.take("to")
    monster = cursor.card()
    if card == monster:
        raise Mistake("a card cannot be equipped to itself", f"Write it like: {cursor.usage}")
    return fx.Equip(fx.Ids((card,)), fx.Ids((monster,)), by_its_effect)


def _damage(cursor: Cursor) -> fx.Damage:
    ahead = Cursor(cursor.words, cursor.scope)
    player, cards = ahead.maybe_player(), None
    if player is not None and cursor.scope.vocabulary.card_damage:
        player = Cursor(cursor.words, cursor.scope).card_or_player()[1]
    both = player is None and not cursor.scope.vocabulary.card_damage and bool(ahead.take(*_BOTH_PLAYERS))
    if player is not None or both:
        cursor.words = ahead.words
    elif not cursor.scope.vocabulary.card_damage:
        if cursor.at_card():
            hint = "Name a player, or lower its ATK with 'power'"
            raise Mistake(f"monsters take no damage in {cursor.scope.vocabulary.title}", hint)
        cursor.player()
    else:
        cards = _cards(cursor, "equal")
    taker: fx.Player | None = "both" if both else player
    if cursor.take("equal to"):
        stat, original = read_stat(cursor)
        cursor.expect("of")
        of = read_cards(cursor)
        figure = fx.Total(stat, of, original) if original or stat == "def" else fx.Total(None, of, highest=True)
        return fx.Damage(cards, taker, figure)
    return fx.Damage(cards, taker, read_amount(cursor, cursor.number(), for_a_card=False))


def _pay(cursor: Cursor) -> fx.ChangeLife:
    """Of half, what is left is rounded up."""
    player = cursor.player()
    return fx.ChangeLife(player, fx.Scaled(fx.Life(player), per=2) if cursor.take("half") else cursor.number(), "cost")


def _modify(cursor: Cursor) -> fx.Grant:
    stat, original = read_stat(cursor)
    if cursor.at_number() and cursor.has("to"):
        amount = cursor.change()
        cursor.expect("to")
        return fx.Grant(fx.Boost(_cards(cursor), stat, amount))
    if len(cursor.words) > 2:
        cursor.take("of")
    cards = _cards(cursor, "becomes")
    if original or cursor.peek() == "becomes":
        cursor.expect("becomes")
        return fx.Grant(fx.Boost(cards, stat, cursor.number(), "original" if original else "becomes"))
    return fx.Grant(fx.Boost(cards, stat, cursor.change()))


def _destroy(cursor: Cursor) -> fx.Destroy:
    to, origin = cursor.option("to", Cursor.place), cursor.option("from", Cursor.place)
    if origin not in (None, "deck"):
        hint = "It says that the card reaches the Main Deck; leave it out"
        raise Mistake("from= on a destroy can only be deck", hint)
    if to in FIELD:
        raise Mistake(f"a destroyed card cannot go to {to}", "Name a pile, and put a 'move' line after this one")
    cards = _cards(cursor)
    return fx.Destroy(cards, to, origin == "deck" or fx.In("deck") in fx.terms(cards))


def _negate(cursor: Cursor) -> fx.Negate | fx.Grant:
    if not cursor.at_card():
        cursor.take("the")
    if not cursor.at_card() and cursor.take("attack"):
        return fx.Negate(_card(cursor) if cursor.take("of") else fx.Status("attacking"), "attack")
    if what := cursor.take(*_NEGATED):
        return fx.Negate(_card(cursor), _NEGATED[what])
    for_good = bool(cursor.take_anywhere(*(f"{to} {gy}" for to in ("into", "into the") for gy in ("graveyard", "gy"))))
    cursor.take("effects of")
    negates = read_negated(cursor, standing=False)
    return fx.Grant(negates) if negates.beaten_by else fx.Grant(replace(negates, into_graveyard=for_good), "stay")


def _retag(cursor: Cursor) -> fx.Retag:
    card = cursor.card()
    changes: dict[str, list[str]] = {"+": [], "-": []}
    while cursor or not any(changes.values()):
        word = cursor.word("a tag with + or - before it").text
        if word[:1] not in changes:
            raise Mistake(f"'{word}' has no sign", f"Write it like: {cursor.usage}")
        changes[word[0]].append(word[1:] or cursor.word("a tag").text)
        cursor.take(",")
    cursor.scope.learn_tags(changes["+"])
    return fx.Retag(fx.Ids((card,)), tuple(changes["+"]), tuple(changes["-"]))


def _mechanic(mechanic: Mechanic) -> Reader:
    def read(cursor: Cursor) -> fx.Invoke:
        card = _card(cursor)
        return fx.Invoke(card, mechanic, cursor.text() if mechanic == "card-ruling" else "")

    return read


def _reload(cursor: Cursor) -> fx.Reload:
    return fx.Reload(cursor.player(), cursor.card() if cursor else None)


# Keyword to its reader and an example.
STEPS: dict[str, tuple[Reader, str]] = {
    "move": (_move("move", needs_place=True), "move CARD hand"),
    "summon": (_summon, "summon CARD m1, or: summon CARD by synchro using CARD, CARD"),
    "play": (_move("summon", needs_place=True), "play CARD b2"),
    "activate": (_move("activate"), "activate CARD s1"),
    "set": (_move("set"), "set CARD s1"),
    "send": (_move("send", "discarded"), "send CARD"),
    "discard": (_move("discard", "discarded"), "discard CARD"),
    "tribute": (_move("tribute", "graveyard"), "tribute CARD"),
    "detach": (_move("detach", "graveyard"), "detach CARD"),
    "banish": (_move("banish", "banished"), "banish CARD"),
    "return": (_move("return"), "return CARD"),
    "void": (_move("void", "trash"), "void CARD"),
    "control": (_control, "control CARD to PLAYER"),
    "swap": (_swap, "swap CARD CARD"),
    "attach": (_attach, "attach CARD to MONSTER"),
    "position": (_position, "position CARD defense"),
    "flip": (lambda cursor: fx.ChangePosition(_cards(cursor), None), "flip CARD"),
    "equip": (_equip, "equip CARD MONSTER"),
    "gain": (lambda cursor: fx.ChangeLife(cursor.player(), cursor.number(), "gain"), "gain PLAYER 1000"),
    "pay": (_pay, "pay PLAYER 1000, or: pay PLAYER half"),
    "reveal": (lambda cursor: fx.Reveal(_cards(cursor)), "reveal CARD"),
    "unpaid": (_mechanic("maintenance"), "unpaid CARD"),
    "expire": (_mechanic("expired"), "expire CARD"),
    "loop": (_mechanic("loop"), "loop CARD"),
    "mechanic": (_mechanic("card-ruling"), 'mechanic CARD "the ruling that destroys it"'),
    "reload": (_reload, "reload PLAYER LIFE-CARD"),
    "counters": (lambda cursor: fx.ChangeCounters(_card(cursor), cursor.number()), "counters CARD 2"),
    "tag": (_retag, "tag CARD -Dragon +Warrior"),
}
# These need a source, so they only stand under an effect.
EFFECT_STEPS: dict[str, tuple[Reader, str]] = {
    "damage": (_damage, "damage CARD-OR-PLAYER 1500"),
    **dict.fromkeys(FIGURE_KEYWORDS, (_modify, "power CARD -1000")),
    "destroy": (_destroy, "destroy CARD, CARD"),
    "negate": (_negate, "negate summon of CARD"),
    "target": (lambda cursor: fx.Target(_cards(cursor)), "target CARD"),
}
GRANTED = (
    *("protect", "redirect", "save", "prevent", "double", "piercing", "unaffected", "charge", "cannot"),
    *("halve", "reflect", "share", "convert", "fix"),
)
# Before a step, these say when in its effect it happens.
ORDERS: dict[str, Literal["cost", "then"]] = {"cost": "cost", "then": "then"}
# A typed effect does not say what kind it is, or when it may be used.
NO_STEPS = fx.Effect(kind="card", places=("anywhere",))
UNDER_AN_EFFECT = (*EFFECT_STEPS, *STEPS, *GRANTED, *ORDERS)


def _step_keyword(line: Line, scope: Scope) -> str:
    return line.keyword if line.keyword in UNDER_AN_EFFECT else ability_keyword(line, scope)


def with_step(effect: fx.Effect, line: Line, scope: Scope, outer: Collection[str] = ()) -> fx.Effect:
    """Adds a line to an effect: as a cost, or with or after its other steps. `outer` keywords belong further out."""
    if _step_keyword(line, scope) not in UNDER_AN_EFFECT:
        hint = "Indent it less" if line.keyword in outer else suggest(line.keyword, UNDER_AN_EFFECT)
        raise Mistake(f"'{line.words[0].text}' is not something that an effect does", hint)
    order = ORDERS.get(line.keyword)
    cursor = Cursor(line.words[1:] if order else line.words, scope, "then destroy CARD, or: cost discard CARD")
    if cursor.take_anywhere("as cost", "as a cost"):
        order = "cost"
    line = replace(line, words=cursor.words)
    if not cursor or line.keyword in ORDERS or _step_keyword(line, scope) not in UNDER_AN_EFFECT:
        raise cursor.missing("something that an effect does")
    step = read_step(line, scope)
    if order == "cost":
        return replace(effect, costs=(*effect.costs, step))
    return replace(effect, body=fx.joined(effect.body, "after" if order else "also", step))


def read_step(line: Line, scope: Scope) -> fx.AnyStep:
    keyword, whole = _step_keyword(line, scope), Cursor(line.words, scope)
    bonus = keyword == "damage" and Cursor(line.words[1:], scope).at_number() and whole.has("from")
    lasts = _take_duration(whole) if bonus or keyword in (*GRANTED, *FIGURE_KEYWORDS, "negate") else None
    if keyword in GRANTED or bonus:
        return fx.Grant(read_ability(replace(line, words=whole.words), scope), lasts or "turn", line=line.number)
    read, usage = STEPS.get(keyword) or EFFECT_STEPS[keyword]
    check_game(keyword, scope, lambda game: game.steps)
    cursor = Cursor(whole.words if keyword in FIGURE_KEYWORDS else whole.words[1:], scope, usage)
    condition = split_condition(cursor, standing=False)
    step = read(cursor)
    cursor.end()
    if lasts and isinstance(step, fx.Grant):
        step = replace(step, lasts=lasts)
    step = replace(step, line=line.number)
    return fx.If(condition, step, line=line.number) if condition else step
