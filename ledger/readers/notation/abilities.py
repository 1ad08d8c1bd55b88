"""Standing abilities: the lines under a `card`. Under an `effect` they are given for a while."""

from collections.abc import Callable
from typing import Literal

from msgspec.structs import replace

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.words import Stat, Threat
from ledger.readers.notation.cursor import Cursor, suggest
from ledger.readers.notation.lines import Line, Word
from ledger.readers.notation.scope import Scope
from ledger.readers.notation.selectors import read_amount, read_cards, split_condition
from ledger.readers.notation.vocabulary import VOCABULARIES, Vocabulary

_BOTH: tuple[Threat, ...] = ("battle", "effect")
_PREVENT, _AS_IT_IS = fx.DamageChange(None, _BOTH, times=0), fx.DamageChange(None, _BOTH, times=1)
_THREATS: dict[str, Threat] = {"battle": "battle", "effect": "effect", "effects": "effect"}
_PRICES: dict[str, Literal["destroy", "banish", "discard", "tribute", "detach", "pay", "send"]] = {
    "destroying": "destroy",
    "banishing": "banish",
    "discarding": "discard",
    "tributing": "tribute",
    "detaching": "detach",
    "paying": "pay",
    "sending": "send",
}
_FORBIDDEN: dict[str, Literal["banish", "tribute", "target"]] = {
    **{"banish": "banish", "tribute": "tribute", "target": "target"},
    **{"banished": "banish", "tributed": "tribute", "targeted": "target"},
}
_PLAYERS: dict[str, fx.Player] = {"you": "you", "opponent": "opponent", "players": "both"}


def _cards(cursor: Cursor, *until: str) -> fx.Selector:
    """By itself, `all` is every card, also off the field."""
    cards = read_cards(cursor, until, standing=True)
    return fx.ANYWHERE if cards == fx.ANY else cards


def _threats(cursor: Cursor) -> tuple[Threat, ...]:
    threats = [cursor.choice("battle or effect", _THREATS)]
    if cursor.take("and", "or", ","):
        threats.append(cursor.choice("battle or effect", _THREATS))
    return tuple(threats)


def _uses(cursor: Cursor) -> int | None:
    uses = cursor.option("uses", Cursor.number)
    return 1 if cursor.take_last("once") or cursor.take_last("once per turn") else uses


def read_stat(cursor: Cursor) -> tuple[Stat, bool]:
    """Which figure a line is about, and whether it is the original one."""
    original = bool(cursor.take("original"))
    vocabulary = cursor.scope.vocabulary
    return cursor.choice(f"a figure in {vocabulary.title}", vocabulary.stats), original


def _boost(cursor: Cursor) -> fx.Boost:
    stat, original = read_stat(cursor)
    if original or cursor.has("becomes"):
        cursor.take("of")
        cards = _cards(cursor, "becomes")
        cursor.expect("becomes")
        return fx.Boost(cards, stat, read_amount(cursor, cursor.number()), "original" if original else "becomes")
    amount = cursor.change()
    cursor.expect("to")
    cards = _cards(cursor, "per", *("times",) * (not cursor.scope.knows("times")))
    if not cursor.take("per"):
        return fx.Boost(cards, stat, read_amount(cursor, amount))
    every = cursor.number() if cursor.at_number() and len(cursor.words) > 1 else 1
    counted = fx.Count(read_cards(cursor, standing=True, counted=True))
    return fx.Boost(cards, stat, amount, times=fx.Scaled(counted, per=max(every, 1)))


def _protect(cursor: Cursor) -> fx.Protect:
    uses = _uses(cursor)
    cards = _cards(cursor, "from")
    cursor.expect("from")
    return _protection(cursor, cards, uses)


def _protection(cursor: Cursor, cards: fx.Selector, uses: int | None) -> fx.Protect:
    non_targeting, activated = bool(cursor.take("non-targeting")), bool(cursor.take("activated"))
    threats = _threats(cursor)
    against = _cards(cursor) if cursor.take("with", "of") else None
    return fx.Protect(cards, threats, against, non_targeting, uses, activated)


def _cannot(cursor: Cursor) -> fx.Forbid | fx.Protect:
    uses = _uses(cursor)
    if cursor.peek() in _PLAYERS and cursor.peek(1) == "cannot" and cursor.peek(2) != "be":
        player = cursor.choice("a player", _PLAYERS)
        cursor.expect("cannot")
        what = cursor.choice("banish, tribute or target", _FORBIDDEN)
        _from_is_in(cursor)
        cursor.take("cards")
        return fx.Forbid(_cards(cursor) if cursor else fx.ANYWHERE, what, player)
    cards = fx.THIS if cursor.peek() == "cannot" else _cards(cursor, "cannot")
    cursor.expect("cannot be")
    if cursor.take("destroyed by"):
        return _protection(cursor, cards, uses)
    what = cursor.choice("banished, tributed, targeted or 'destroyed by'", _FORBIDDEN)
    return fx.Forbid(cards, what, cursor.choice("you or opponent", _PLAYERS) if cursor.take("by the", "by") else "both")


def _from_is_in(cursor: Cursor) -> None:
    """A card is banished "from" the place that it is in."""
    if not cursor.scope.knows("from"):
        cursor.words = [Word("in") if word.key == "from" else word for word in cursor.words]


def read_negated(cursor: Cursor, *, standing: bool) -> fx.Negates:
    beaten = cursor.has("by") and not cursor.scope.knows("by")
    cards = read_cards(cursor, ("destroyed",) * beaten, standing=standing)
    if not beaten:
        return fx.Negates(cards)
    cursor.expect("destroyed by battle with")
    return fx.Negates(cards, _cards(cursor))


def _negates(cursor: Cursor) -> fx.Negates:
    cursor.take("the effects of", "effects of")
    return read_negated(cursor, standing=True)


def _redirect(cursor: Cursor) -> fx.Redirect:
    position = cursor.option("position", Cursor.position)
    cards = _cards(cursor, "to")
    cursor.expect("to")
    redirect = fx.Redirect(cards, cursor.place(), position)
    if not cursor.take("when"):
        return redirect
    cursor.expect("destroyed")
    if not cursor.take("by"):
        return replace(redirect, when="destroyed")
    when = cursor.choice("battle or effect", _THREATS)
    return replace(redirect, when=when, by=_cards(cursor) if cursor.take("with", "of") else None)


def _save(cursor: Cursor) -> fx.Save:
    for_all = bool(cursor.take_anywhere("for all"))
    optional = cursor.take_last("optional")
    uses = _uses(cursor)
    optional = cursor.take_last("optional") or optional
    cards = _cards(cursor, "from", "by")
    threats = _threats(cursor) if cursor.take("from") else _BOTH
    cursor.expect("by")
    price = cursor.choice("a price", _PRICES)
    life = cursor.number() if price == "pay" else 0
    _from_is_in(cursor)
    if price == "send":
        cursor.take_anywhere("to the graveyard", "to graveyard", "to the gy", "to gy")
    substitute = None if price in ("pay", "detach") else _cards(cursor)
    if substitute and price == "discard" and not any(fx.find(fx.In, substitute)):
        substitute = fx.both(substitute, fx.In("hand"))
    return fx.Save(cards, threats, price, substitute, life, optional, uses, for_all)


def _known_as(cursor: Cursor) -> fx.KnownAs:
    cursor.expect("as")
    if cursor.take("archetype"):
        return fx.KnownAs(cursor.word("an archetype in quotes").text, "archetype")
    return fx.KnownAs(cursor.word("a name in quotes").text)


def _damage_bonus(cursor: Cursor) -> fx.DamageBonus:
    amount = cursor.change()
    cursor.expect("from")
    return fx.DamageBonus(_cards(cursor), amount)


def _shield(usual: fx.DamageChange) -> Callable[[Cursor], fx.DamageChange]:
    def read(cursor: Cursor) -> fx.DamageChange:
        uses = _uses(cursor)
        threats = _BOTH if cursor.peek() == "damage" else _threats(cursor)
        shield = replace(usual, threats=threats, uses=uses)
        ends = ("of", *(word for word in ("from", "involving") if not cursor.scope.knows(word)))
        if cursor.expect("damage to", *("damage",) * (usual.change in ("share", "reflect"))) == "damage to":
            both = () if cursor.scope.knows("both") else ("both players", "both")
            player = cursor.take("you", "opponent", "the opponent", *both) or ""
            if usual.change and not player:
                raise cursor.missing("'you', 'opponent' or 'both'")
            cards = None if player else _cards(cursor, *ends)
            whom = "both" if player in both else "opponent" if player.endswith("opponent") else "you"
            shield = replace(shield, cards=cards, player=whom)
        while word := cursor.take(*ends):
            if word == "from":
                shield = replace(shield, dealer=_cards(cursor, *ends))
            elif word == "involving":
                shield = replace(shield, involving=_cards(cursor, *ends))
            else:
                figure, more = cursor.number(), cursor.expect("or more", "or less") == "or more"
                shield = replace(shield, least=figure) if more else replace(shield, most=figure)
        return shield

    return read


def _double(cursor: Cursor) -> fx.DamageChange | fx.Pierce:
    if not cursor.take("piercing"):
        return _shield(replace(_AS_IT_IS, times=2))(cursor)
    check_game("piercing", cursor.scope, lambda game: game.abilities)
    return replace(_pierce(cursor), doubled=True)


def _convert(cursor: Cursor) -> fx.DamageChange:
    if cursor.take("gain", "gains", "life gain"):
        if not cursor.take_anywhere("into damage", "into effect damage"):
            raise Mistake("it does not say what the gain becomes", "End it with 'into damage'")
        cursor.words.insert(0, Word("damage"))
        return _shield(replace(_AS_IT_IS, change="hurt"))(cursor)
    into = cursor.take_anywhere("into gain", "into a gain", "into life", "into effect damage")
    if into is None:
        raise Mistake("it does not say what the damage becomes", "End it with 'into gain' or 'into effect damage'")
    return _shield(replace(_AS_IT_IS, change="as-effect" if into.endswith("damage") else "gain"))(cursor)


def _fix(cursor: Cursor) -> fx.DamageChange:
    rest = cursor.split_at("at")
    if rest is None:
        raise Mistake("it does not say what the damage becomes", f"Write it like: {cursor.usage}")
    rest.expect("at")
    amount = rest.number()
    cursor.words += rest.words
    return _shield(replace(_AS_IT_IS, change="fix", amount=amount))(cursor)


def _pierce(cursor: Cursor) -> fx.Pierce:
    cursor.take("for")
    return fx.Pierce(_cards(cursor) if cursor else fx.THIS)


def _attacks(cursor: Cursor) -> fx.AttackWithDef:
    cursor.expect("with def")
    return fx.AttackWithDef()


def _unaffected(cursor: Cursor) -> fx.Unaffected:
    cards = fx.THIS if cursor.peek() == "by" else _cards(cursor, "by")
    activated = bool(cursor.take_anywhere("activated"))
    of_any_card = cursor.take_anywhere("effects of", "effects", "effect") or activated
    cursor.expect("by")
    return fx.Unaffected(cards, fx.Not(fx.THIS) if of_any_card and not cursor else _cards(cursor), activated)


def _only(cursor: Cursor) -> fx.OnlyOne:
    both = cursor.take_last("on both fields")
    cursor.expect("one", "1")
    return fx.OnlyOne(read_cards(cursor, standing=True, counted=True) if cursor else None, both)


def _equip(cursor: Cursor) -> fx.EquipOnly:
    cursor.expect("only")
    return fx.EquipOnly(read_cards(cursor, standing=True, counted=True))


def _charge(cursor: Cursor) -> fx.ChargeLimit:
    cursor.expect("limit")
    return fx.ChargeLimit(cursor.change(), enemy=bool(cursor.take("for enemy")))


def _destroy(cursor: Cursor) -> fx.SelfDestruct:
    cursor.expect("self")
    return fx.SelfDestruct()


FIGURE_KEYWORDS = ("power", "atk", "def", "original")
# Keyword to its reader and an example.
ABILITIES: dict[str, tuple[Callable[[Cursor], fx.AnyAbility], str]] = {
    **dict.fromkeys(FIGURE_KEYWORDS, (_boost, "power +500 to self per other own Angel")),
    "protect": (_protect, "protect self from battle"),
    "redirect": (_redirect, "redirect self to hand when destroyed"),
    "save": (_save, "save self by destroying other own monster optional"),
    "damage": (_damage_bonus, "damage +1000 from own"),
    "prevent": (_shield(_PREVENT), "prevent damage to self of 5000 or less"),
    "double": (_double, "double damage to enemy"),
    "halve": (_shield(replace(_AS_IT_IS, change="halve")), "halve battle damage to you involving self"),
    "reflect": (_shield(replace(_AS_IT_IS, change="reflect")), "reflect battle damage to you involving self"),
    "share": (_shield(replace(_AS_IT_IS, change="share", player="both")), "share battle damage involving equipped"),
    "convert": (_convert, "convert damage to you into gain"),
    "fix": (_fix, "fix battle damage to both at 1000"),
    "negate": (_negates, "negate effects of enemy monster"),
    "cannot": (_cannot, "cannot be banished, or: opponent cannot banish cards in graveyard"),
    "known": (_known_as, 'known as "Other Name", or: known as archetype "HERO"'),
    "piercing": (_pierce, "piercing"),
    "attacks": (_attacks, "attacks with def"),
    "unaffected": (_unaffected, "unaffected by trap"),
    "only": (_only, "only one"),
    "equip": (_equip, "equip only Dragon"),
    "charge": (_charge, "charge limit -2 for enemy"),
    "destroy": (_destroy, "destroy self if self is targeted"),
}


def check_game(keyword: str, scope: Scope, own: Callable[[Vocabulary], tuple[str, ...]]) -> None:
    if keyword not in own(scope.vocabulary) and any(keyword in own(other) for other in VOCABULARIES.values()):
        raise Mistake(f"'{keyword}' is not used like this in {scope.vocabulary.title}", "Check the rules line")


def ability_keyword(line: Line, scope: Scope) -> str:
    """In a line with "cannot", the subject comes first."""
    forbids = any(word.key == "cannot" for word in line.words) and not scope.knows("cannot")
    return "cannot" if forbids and line.keyword not in ABILITIES else line.keyword


def read_ability(line: Line, scope: Scope) -> fx.AnyAbility:
    keyword = ability_keyword(line, scope)
    if keyword not in ABILITIES:
        hint = f"Take the indentation away, or use one of: {', '.join(ABILITIES)}"
        raise Mistake(f"'{line.words[0].text}' is not an ability of a card", suggest(keyword, ABILITIES, hint))
    read, usage = ABILITIES[keyword]
    check_game(keyword, scope, lambda game: game.abilities)
    cursor = Cursor(line.words, scope, usage)
    condition = split_condition(cursor, standing=True)
    if keyword not in (*FIGURE_KEYWORDS, "cannot"):
        cursor.word("an ability")
    ability = read(cursor)
    cursor.end()
    if isinstance(ability, fx.SelfDestruct) and condition is None:
        raise Mistake("'destroy self' under a card needs a condition", f"Write it like: {usage}")
    return replace(ability, condition=condition)
