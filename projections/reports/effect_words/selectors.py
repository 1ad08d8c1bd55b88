"""Which cards, in the order that a card's text has: 1 face-up Level 4 or lower Warrior monster you control."""

from enum import IntEnum, auto

from ledger.events import effects as fx
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES
from projections.reports.effect_words import terms
from projections.reports.effect_words.terms import listed, spaced
from projections.reports.effect_words.voice import Voice, not_understood, tells


class _Slot(IntEnum):
    OTHER = auto()
    FACE = auto()
    STATE = auto()
    LEVEL = auto()
    ATTRIBUTE = auto()
    TYPE = auto()
    ARCHETYPE = auto()
    TAG = auto()
    NOUN = auto()
    FIGURE = auto()
    PLACE = auto()
    CLAUSE = auto()
    EXCEPTION = auto()


_SLOTS: dict[type, _Slot] = {
    **dict.fromkeys((fx.SummonedBy, fx.Status), _Slot.STATE),
    **dict.fromkeys((fx.OfKind, fx.Named), _Slot.NOUN),
    **dict.fromkeys((fx.In, fx.Side), _Slot.PLACE),
    fx.Archetype: _Slot.ARCHETYPE,
    fx.Word: _Slot.TAG,
}
_LEVELS = ("level", "rank", "link", "level-or-rank")
_KINDS = {"monster": "monster", "zx": "Z/X", "untyped": "Z/X", "extra": "Z/X Extra", "player": "Player card"}
_KINDS |= {"equip": "Equip Card", "field": "Field Spell", "pendulum": "Pendulum Monster"}
_RELATIONS = {
    "battling": "that battles {}",
    "equipped-with": "equipped with {}",
    "equipped-to": "equipped to {}",
    "material-of": "attached to {}",
    "host-of": "that has {} as material",
    "adjacent-to": "next to {}",
    "in-column-of": "in the column of {}",
    "linked-from": "that {} points to",
    "pointing-to": "that points to {}",
    "co-linked-with": "co-linked with {}",
    "named-by": "whose name is mentioned on {}",
    "held-by": "that {} stays on the field for",
    "made-from": "Summoned using {}",
    "used-for": "used to Summon {}",
    "summoned-by": "Summoned by the effect of {}",
}
# These follow the noun. Any other status is an adjective.
_HISTORIES = {
    "doomed": "beaten in this battle",
    "from-the-hand": "activated from the hand",
    "own-way": "Summoned in the way that its text gives",
    "untributed": "Normal Summoned without Tributes",
    "just-set": "Set in this turn",
    "new": "new in this turn",
}
_PARTICULAR = (fx.This, fx.Subject, fx.Ids, fx.Ref, fx.Choice, fx.Extreme, fx.Whole)
_NO_MONSTER = fx.Not(fx.MONSTER)


def every(say: Voice, cards: fx.Selector, at: str = "in") -> str:
    return phrase(say, cards, "all", plural=True, at=at)


def some(say: Voice, cards: fx.Selector, at: str = "in") -> str:
    return phrase(say, cards, "a", at=at)


def several(say: Voice, cards: fx.Selector) -> str:
    return phrase(say, cards, "", plural=True)


def phrase(say: Voice, cards: fx.Selector, count: str, *, plural: bool = False, at: str = "in") -> str:
    """`at` is "from" for cards that are taken out of their place."""
    if isinstance(cards, fx.AnyOf) and _slot(cards) == _Slot.CLAUSE:
        joint = "and" if plural and count in ("all", "") else "or"
        return listed((phrase(say, each, count, plural=plural, at=at) for each in cards.parts), joint)
    parts = _terms(cards)
    head = next((each for each in parts if _is_particular(each)), None)
    if head is None and fx.UnknownCards in map(type, parts) and len(parts) == 1:
        return f"{'cards' if plural else 'a card'} {say(parts[0])}"
    if head is None:
        return _described(say, parts, count, plural, at)
    name = _chosen(say, head, at) if isinstance(head, fx.Choice) else say(head)
    rest = fx.both(*(each for each in parts if each not in (head, fx.ANYWHERE)))
    if at == "from" and head == fx.THIS and all(_slot(each) == _Slot.PLACE for each in fx.terms(rest)):
        return spaced(name, _place(say, fx.terms(rest), at))
    return name if rest == fx.ANY else f"{name} (if it is {state(say, rest)})"


def state(say: Voice, cards: fx.Selector) -> str:
    """What follows "it is"."""
    parts = sorted(fx.terms(cards), key=_slot)
    if isinstance(cards, fx.AnyOf) and _slot(cards) == _Slot.CLAUSE:
        return listed((state(say, each) for each in cards.parts), "or")
    if isinstance(cards, fx.Not) and _is_history(cards.part):
        return f"not {say(cards.part)}"
    if parts and all(map(_is_history, parts)):
        return listed(map(say, parts))
    if not parts or any(_slot(each) not in (_Slot.FACE, _Slot.STATE, _Slot.PLACE) for each in parts):
        return some(say, cards)
    before = (
        f"in {words}" if "Position" in (words := say(each)) else words for each in parts if _slot(each) < _Slot.NOUN
    )
    return spaced(listed(before), _place(say, tuple(parts), "in", controls=False))


def _is_history(cards: fx.Selector) -> bool:
    """Its words need no noun before them."""
    if isinstance(cards, fx.Related):
        return cards.relation in ("made-from", "used-for", "summoned-by")
    return isinstance(cards, fx.CameFrom) or (isinstance(cards, fx.Status) and cards.status in _HISTORIES)


def _is_particular(cards: fx.Selector) -> bool:
    if isinstance(cards, fx.AnyOf):
        return all(map(_is_particular, cards.parts))
    return isinstance(cards, _PARTICULAR) or cards in (fx.EQUIPPED, fx.FOE)


def _described(say: Voice, parts: tuple[fx.Selector, ...], count: str, plural: bool, at: str) -> str:
    slots = {slot: [each for each in parts if _slot(each) == slot] for slot in _Slot}
    is_a_material = any(isinstance(each, fx.Related) and each.relation == "material-of" for each in parts)
    # Of several nouns, the narrowest says it all.
    nouns = [each for each in slots[_Slot.NOUN] if each not in (fx.MONSTER, _NO_MONSTER)] or slots[_Slot.NOUN]
    said = [say(each) for each in nouns] or [say.game.material if is_a_material else "card"]
    noun = " ".join(each for each in said if not any(each != other and each in other for other in said))
    words = spaced(
        *(say(each) for slot in _Slot if slot < _Slot.NOUN for each in slots[slot]),
        noun + "s" * (plural and not noun.endswith(('"', "Z/X", "Force"))),
        *map(say, slots[_Slot.FIGURE]),
        _place(say, parts, at),
        *map(say, slots[_Slot.CLAUSE] + slots[_Slot.EXCEPTION]),
    )
    if count == "a" and words.startswith("other "):
        return f"an{words}"
    return spaced("an" if count == "a" and words.lstrip('"')[0] in "aeiouAEIOUX" else count, words)


def _place(say: Voice, parts: tuple[fx.Selector, ...], at: str, *, controls: bool = True) -> str:
    placed = [each for each in parts if _slot(each) == _Slot.PLACE]
    side = next((each for each in placed if isinstance(each, fx.Side) and not each.owner), None)
    places = [[part.place for part in fx.find(fx.In, each)] for each in placed if not isinstance(each, fx.Side)]
    others = [each for each in placed if isinstance(each, fx.Side) and each is not side]
    # The players share the squares.
    on_squares = bool(places) and all(say.place(each).endswith("square") for either in places for each in either)
    if side and (on_squares or (places in ([], [["field"]]) and (controls or not places))):
        said = [say(side) if controls else f"controlled by {say.player(side.player)}"]
        said += [_any_of_these(say, each, None, at) for each in places if on_squares]
    else:
        said = [_any_of_these(say, each, side, at) for each in places]
    return spaced(*said, *(f"(and {say(each)} it)" if said else say(each) for each in others))


def _any_of_these(say: Voice, places: list[str], side: fx.Side | None, at: str) -> str:
    whose = say.whose(side.player, "either player") if side else "the"
    if "anywhere" in places:
        return f"of {'yours' if whose == 'your' else whose}" if side else "anywhere"
    on = [each for each in places if each == "field" or each.endswith("square")]
    within = [each for each in places if each not in on]
    groups = {"from": places} if at == "from" and (side or within) else {"in": within, "on": on}
    said = (f"{word} {_whose(say, whose, each)}" for word, each in groups.items() if each)
    return listed(said, "or")


def _whose(say: Voice, whose: str, places: list[str]) -> str:
    """There are many squares, and one of each other place."""
    words = listed(map(say.place, places), "or")
    return f"{'a' if whose == 'the' and say.place(places[0]).lower().endswith('square') else whose} {words}"


def _terms(cards: fx.Selector) -> tuple[fx.Selector, ...]:
    """Where it can be in one of several places, whose it is is said with each of them."""
    parts = fx.terms(cards)
    sides = [each for each in parts if isinstance(each, fx.Side) and not each.owner]
    for part in parts:
        if sides and isinstance(part, fx.AnyOf) and _slot(part) == _Slot.CLAUSE and any(fx.find(fx.In, part)):
            sided = fx.AnyOf(tuple(fx.both(each, *sides) for each in part.parts))
            return tuple(sided if each is part else each for each in parts if each not in sides)
    return parts


def _slot(part: fx.Selector) -> _Slot:
    match part:
        case fx.InPosition():
            return _Slot.FACE if part.position in ("face-up", "set") else _Slot.STATE
        case fx.Status() if _is_history(part):
            return _Slot.CLAUSE
        case fx.Measure():
            is_plain = all(isinstance(each, int | None) for each in (part.least, part.most))
            is_a_level = part.gauge in _LEVELS and not part.original
            return _Slot.CLAUSE if not is_plain else _Slot.LEVEL if is_a_level else _Slot.FIGURE
        case fx.Tagged():
            return _Slot.ATTRIBUTE if part.tag in ATTRIBUTES else _Slot.TYPE if part.tag in MONSTER_TYPES else _Slot.TAG
        case fx.Not():
            return _slot_of_the_rest(part.part)
        case fx.AnyOf():
            slots = set(map(_slot, part.parts))
            alike = max(slots) < _Slot.NOUN or (len(slots) == 1 and fx.Side not in map(type, part.parts))
            return min(slots) if alike else _Slot.CLAUSE
    return _SLOTS.get(type(part), _Slot.CLAUSE)


def _slot_of_the_rest(left_out: fx.Selector) -> _Slot:
    if left_out in (fx.THIS, fx.MONSTER):
        return _Slot.OTHER if left_out == fx.THIS else _Slot.NOUN
    return _slot(left_out) if isinstance(left_out, fx.Tagged | fx.Archetype | fx.Word) else _Slot.EXCEPTION


@tells(fx.Not)
def _not(say: Voice, cards: fx.Not) -> str:
    slot = _slot(cards)
    if slot == _Slot.EXCEPTION:
        return f"(except {several(say, cards.part)})"
    return {_Slot.OTHER: "other", _Slot.NOUN: "Spell/Trap"}.get(slot) or f"non-{say(cards.part)}"


@tells(fx.AnyOf)
def _any_of(say: Voice, cards: fx.AnyOf) -> str:
    if _is_particular(cards):
        return listed(map(say, cards.parts))
    return f"that is {state(say, cards)}" if _slot(cards) == _Slot.CLAUSE else listed(map(say, cards.parts), "or")


@tells(fx.AllOf)
def _all_of(say: Voice, cards: fx.AllOf) -> str:
    return f"that is {state(say, cards)}"


@tells(fx.Choice)
def _chosen(say: Voice, choice: fx.Choice, at: str = "in") -> str:
    least, most = choice.least, choice.most
    count = f"{say(least)} or more" if most is None else say(least) if least == most else f"{say(least)} to {say(most)}"
    is_plain = isinstance(least, int) and isinstance(most, int | None)
    count = f"the top {count}" if choice.how == "top" else count
    cards = phrase(say, choice.among, count if is_plain else "", plural=most != 1, at=at)
    if _is_particular(choice.among) or any(map(_is_particular, fx.terms(choice.among))):
        cards = f"{count if is_plain else 'some'} of {cards.replace('that card', 'those cards')}"
    notes = [
        "" if is_plain else f"as many as {count}",
        "at random" if choice.how == "random" else "",
        f"{say.does(choice.player, 'pick')}" if choice.player != "you" and choice.how == "pick" else "",
        f"each with a different {say.word(terms.TRAITS[choice.different])}" if choice.different else "",
        f"all with the same {say.word(terms.TRAITS[choice.same])}" if choice.same else "",
        f"including {some(say, choice.including)}" if choice.including else "",
    ]
    say.called.setdefault(choice.name, "the chosen card" + "s" * (most != 1))
    return f"{cards} ({'; '.join(filter(None, notes))})" if any(notes) else cards


@tells(fx.Measure)
def _measure(say: Voice, cards: fx.Measure) -> str:
    gauge = say.word(terms.gauge(cards.gauge, original=cards.original, kind=cards.kind))
    if _slot(cards) == _Slot.LEVEL:
        return f"{gauge} {bounds(say, cards.least, cards.most, 'higher', 'lower')}"
    if _slot(cards) == _Slot.FIGURE and cards.gauge == "cost":
        return f"of {gauge} {bounds(say, cards.least, cards.most)}"
    if _slot(cards) == _Slot.FIGURE:
        return f"with {bounds(say, cards.least, cards.most)} {gauge}"
    return f"whose {gauge} is {bounds(say, cards.least, cards.most)}"


def bounds(say: Voice, least: fx.Amount | None, most: fx.Amount | None, more: str = "more", less: str = "less") -> str:
    if least is not None and most is not None:
        return say(least) if least == most else f"{say(least)} to {say(most)}"
    if least is not None:
        return f"{least} or {more}" if isinstance(least, int) else f"at least {say(least)}"
    if most is not None:
        return f"{most} or {less}" if isinstance(most, int) else f"at most {say(most)}"
    return "any"


@tells(fx.Related)
def _related(say: Voice, cards: fx.Related) -> str:
    known = {fx.EQUIPPED: "the equipped monster", fx.FOE: f"the {say.game.fighter} that this card battles"}
    if cards.relation == "summoned-by" and say.game.enters:
        return f"brought in by the effect of {some(say, cards.to)}"
    return known.get(cards) or say.word(_RELATIONS[cards.relation]).format(some(say, cards.to))


@tells(fx.Extreme)
def _extreme(say: Voice, cards: fx.Extreme) -> str:
    end = "lowest" if cards.lowest else "highest"
    return f"whichever of the {several(say, cards.among)} has the {end} {terms.gauge(cards.gauge)}"


@tells(fx.Tagged)
def _tagged(_: Voice, cards: fx.Tagged) -> str:
    return spaced("originally" * cards.original, f"…{cards.tag}…" if cards.partly else terms.tag(cards.tag))


@tells(fx.Side)
def _side(say: Voice, cards: fx.Side) -> str:
    return say.does(cards.player, "own" if cards.owner else "control", "either player")


@tells(fx.Holder)
def _holder(say: Voice, player: fx.Holder) -> str:
    return f"the {'owner' if player.owner else 'controller'} of {some(say, player.cards)}"


tells(fx.This)(lambda say, cards: "this card")
tells(fx.Subject)(lambda say, cards: "it")
tells(fx.Ids)(lambda say, cards: listed(cards.cards))
tells(fx.Ref)(lambda say, cards: say.called.get(cards.name, "the cards that were picked"))
tells(fx.Named, fx.Archetype)(lambda say, cards: f'"{cards.name}"')
tells(fx.Mentions)(lambda say, cards: f'whose text mentions "{cards.name}"')
tells(fx.Word)(lambda say, cards: cards.word)
tells(fx.OfKind)(lambda say, cards: _KINDS.get(cards.kind, cards.kind.title()))
tells(fx.InPosition)(lambda say, cards: terms.POSITIONS[cards.position])
tells(fx.In)(lambda say, cards: _place(say, (cards,), "in"))
tells(fx.CameFrom)(lambda say, cards: f"brought from the {say.place(cards.place)}")
tells(fx.Status)(lambda say, cards: _HISTORIES.get(cards.status, cards.status))
tells(fx.Declared)(lambda say, cards: "of the kind that was declared")
tells(fx.Whole)(lambda say, cards: f"{every(say, cards.cards)} (only if none has been lost)")
tells(fx.SummonedBy)(lambda say, cards: terms.summoned((cards.way,)))
tells(fx.Shares)(lambda say, cards: f"with the same {say.word(terms.TRAITS[cards.trait])} as {some(say, cards.cards)}")
tells(fx.UnknownCards)(lambda say, cards: not_understood(cards.words or "which"))
