"""`PLAYER has CARD`: a card from the library."""

import itertools
from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.cards.catalogue import NoSuchCard
from ledger.cards.in_play import tags_of, usual_summon
from ledger.cards.tokens import token_names
from ledger.errors import BadInput, Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import A_MONSTER_ZONE, A_PENDULUM_ZONE, A_SPELL_ZONE
from ledger.events.words import (
    FIELD,
    GONE,
    MATERIAL,
    PLAYER_SQUARES,
    SPELL_ZONES,
    Kind,
    Position,
    usual_position,
)
from ledger.names import fold
from ledger.readers.notation.cards import (
    check_summoned,
    has_text,
    is_monster_zone,
    read_printed,
    read_summoned,
    with_lines_under,
)
from ledger.readers.notation.cursor import Cursor
from ledger.readers.notation.known_card import KnownCard, is_known, look_up
from ledger.readers.notation.lines import Line
from ledger.readers.notation.notes import Notes
from ledger.readers.notation.scope import Scope
from ledger.readers.notation.steps import NO_STEPS
from ledger.readers.notation.typed import Typed

FIRST_OF_ITS_KIND = {A_MONSTER_ZONE: "m1", A_SPELL_ZONE: "s1", A_PENDULUM_ZONE: "s1"}
_USUAL_ZONES: dict[Kind, str] = {
    **dict.fromkeys(("monster", "pendulum", "token"), A_MONSTER_ZONE),
    **dict.fromkeys(("spell", "trap", "equip"), A_SPELL_ZONE),
    "field": "field",
    "event": "hand",
}
_AFTER_THE_NAME = ("in", "on", "set", "as", "at", "under", "face-down", "face-up")
_LONGEST_NAME = 20


def is_has(line: Line, scope: Scope) -> bool:
    if not any(word.key == "has" for word in line.words[1:]) or line.keyword == "card" or "has" in scope.cards:
        return False
    cursor = Cursor(line.words, scope)
    return cursor.peek(1) == "has" or (cursor.maybe_player() is not None and cursor.peek() == "has")


def look_ahead(lines: Sequence[Line], scope: Scope) -> None:
    """An ability may speak of a tag that only a later card has, and a token may come before the card that made it."""
    if not any(line.under or any(fold(word.text).endswith("token") for word in line.words) for line in lines):
        return
    for line in lines:
        with suppress(Mistake, BadInput):
            if is_has(line, scope):
                _, cursor = _opened(line, scope)
                for card in scope.library.catalogue.called(_name(cursor), scope.game):
                    scope.learn_tags(tags_of(card))
                    if token_names(card):
                        scope.token_makers |= {card}


def read_has(line: Line, scope: Scope, notes: Notes) -> list[ev.CardDeclared | ev.CardDescribed | ev.Equipped]:
    owner, cursor = _opened(line, scope)
    side = cursor.option("controller", Cursor.player, "side")
    damage = cursor.option("damage", Cursor.number) if scope.vocabulary.card_damage else None
    summoned, own = read_summoned(cursor), read_printed(cursor)
    cursor.no_more_options()
    said = _name(cursor)
    try:
        at_hand = (*scope.described.values(), *sorted(scope.token_makers, key=lambda maker: maker.name))
        card = look_up(said, scope.game, scope.library.catalogue, scope.typed_cards(), at_hand, has_text=has_text(line))
        card = _as_first_given(card, scope)
        scope.learn_tags(card.tags)
        card = card.settled(with_lines_under(own, line, scope, notes))
        where, printing = _Whereabouts(cursor), card.printing
        kind = printing.kind or next(iter(scope.vocabulary.kinds.values()))
        zone = where.zone_for(card, kind, owner)
        check_summoned(summoned, zone)
    except (NoSuchCard, Mistake) as error:
        # A faulty line still declares its card, so that one slip is reported once.
        scope.follow((ev.CardDeclared(_new_id(scope), owner, "hand", name=said), ev.CardDescribed(ev.Printing(said))))
        raise Mistake(error.cause, error.suggestion) from None
    if damage and zone not in FIELD:
        raise Mistake(f"a card in {zone} has no damage", "Leave damage= out, or put the card on a square")
    if len(scope.cards) >= limits.CARDS_IN_A_GAME:
        raise Mistake(f"a game can have at most {limits.CARDS_IN_A_GAME} cards")
    if not summoned and is_monster_zone(zone):
        usual = usual_summon(printing, card.tags)
        summoned = None if (usual, where.position) == ("normal", "set") else usual
    # A "?" is 0 until its text says more.
    unknown = 0 if printing.tribes and "atk" in scope.vocabulary.stats else None
    declared = ev.CardDeclared(
        where.id or _new_id(scope),
        owner,
        zone,
        kind,
        printing.name,
        printing.code,
        position=usual_position(FIRST_OF_ITS_KIND.get(zone, zone), where.position),
        side=None if side == owner else side,
        host=where.host,
        power=printing.power,
        atk=unknown if printing.atk is None else printing.atk,
        defense=unknown if printing.defense is None and printing.link is None else printing.defense,
        damage=damage or 0,
        tags=card.tags,
        effects=card.effects,
        level=printing.level or printing.rank or printing.link,
        summoned=summoned,
        cost=printing.cost,
    )
    # Every copy is described. Otherwise the gap in a player's view would show that a hidden card is a second copy.
    described = ev.CardDescribed(printing)
    scope.follow((declared, described))
    return [declared, described, *([ev.Equipped(declared.card, where.monster)] if where.monster else [])]


def _as_first_given(card: KnownCard, scope: Scope) -> KnownCard:
    """A text that was given for one copy holds for the later ones."""
    first, own = scope.described.get(card.printing.key), card.printing
    # Different Z/X cards can share a name, and a token's text is its maker's.
    if not (first and first.kind) or first.number != own.number or own.kind == "token":
        return card
    texts = {part: text for part in ("text", "pendulum_text") if (text := getattr(first, part)) != getattr(own, part)}
    return card.settled(Typed(**texts)) if texts else card


def printed_use(use: st.Use, scope: Scope, *, is_trigger: bool) -> st.Use:
    """Says whether a line rests on its card's text. Where it does not, the cards after `on` are targets."""
    card = scope.cards[fold(use.card)]
    from_library = scope.printing(card) is not None
    if is_trigger and not from_library:
        hint = "Declare it with a 'has' line, or write: effect CARD because CARD destroyed by battle"
        raise Mistake(f"{card.name or card.card} is not from the card library, so its trigger is not known", hint)
    if from_library and not use.effect:
        _check_numbers(use, card, scope)
    if from_library and not (is_trigger or use.effect):
        return replace(use, printed="effect", tokens=_tokens(card, scope))
    if (use.paying or use.choosing or use.option or use.shares) and not (from_library and is_trigger):
        hint = "Leave them out, and name the cards in the steps"
        raise Mistake(
            "'paying', 'choosing', option= and shares are for an effect that is read from its card's text", hint
        )
    if use.chosen and (not from_library or any(effect.targets for effect in card.effects)):
        use = replace(use, effect=replace(use.effect or NO_STEPS, targets=(fx.Ids(use.chosen),)))
    return replace(use, printed="trigger" if is_trigger else None)


def _check_numbers(use: st.Use, card: ev.CardDeclared, scope: Scope) -> None:
    """Another card can lend it more effects, and unread text can hide some."""
    if (use.number, use.option) == (None, None):
        return
    if any(fx.find(fx.Unknown, card.effects)) or any(any(fx.find(fx.Lends, c.effects)) for c in scope.cards.values()):
        return
    name, hint = card.name or card.card, "'matchledger cards show' gives their numbers"
    numbered = [each for each in card.effects if each.number]
    meant = [each for each in numbered if use.number in (None, each.number)]
    if use.number is not None and not meant:
        raise Mistake(
            f"{name} has {_so_many(len(numbered), 'numbered effect')}, so there is no number={use.number}", hint
        )
    most = max((len(each.options) for each in fx.find(fx.Bullets, meant)), default=0)
    if use.option is not None and not 1 <= use.option <= most:
        raise Mistake(f"{name} has {_so_many(most, 'bullet')} to pick from, so there is no option={use.option}", hint)


def _so_many(count: int, noun: str) -> str:
    return f"{count or 'no'} {noun}{'s' * (count != 1)}"


def _tokens(card: ev.CardDeclared, scope: Scope) -> tuple[str, ...]:
    """Later lines can name the tokens that it makes."""
    ids = []
    for token, count in fx.tokens_of(card.effects):
        for _ in range(count):
            ids.append(next(key for n in itertools.count(1) if not scope.knows(key := f"token{n}")))
            scope.declare(ev.CardDeclared(ids[-1], card.owner, GONE, "token", token.token, tags=token.stats.tags))
    return tuple(ids)


def _opened(line: Line, scope: Scope) -> tuple[int, Cursor]:
    cursor = Cursor(line.words, scope, f'{scope.players[0]} has "Card Name" {scope.vocabulary.has_example}')
    owner = cursor.player()
    cursor.expect("has")
    return owner, cursor


def _name(cursor: Cursor) -> str:
    """Without quotes, it is the longest run of words that is a card's name."""
    scope, words = cursor.scope, cursor.words
    if not words or words[0].quoted:
        return cursor.word("a card's name").text
    ends = [n for n in range(1, min(len(words), _LONGEST_NAME)) if words[n].key in _AFTER_THE_NAME] + [len(words)]
    names = {end: " ".join(word.text for word in words[:end]).replace(" ,", ",") for end in ends}
    known = (e for e in reversed(ends) if is_known(names[e], scope.game, scope.library.catalogue, scope.typed_cards()))
    end = next(known, ends[0])
    del words[:end]
    return names[end]


def _new_id(scope: Scope) -> str:
    """By its place among all the cards, since a count of its copies would betray hidden ones."""
    return next(key for n in itertools.count(len(scope.cards) + 1) if not scope.knows(key := f"card{n}"))


class _Whereabouts:
    """What follows the name."""

    def __init__(self, cursor: Cursor) -> None:
        self.cursor = cursor
        self.zone: str | None = None
        self.position: Position | None = None
        self.id: str | None = None
        # The monster that it is equipped to, and the one that it is a material of.
        self.monster: str | None = None
        self.host: str | None = None
        while cursor:
            self._read(cursor)

    def _read(self, cursor: Cursor) -> None:
        vocabulary = cursor.scope.vocabulary
        if cursor.take("as"):
            self.id = cursor.word("an id for the card").text
            if not self.id or fold(self.id) in cursor.scope.cards:
                raise Mistake(f"there is already a card '{self.id}'", "Give this one another id")
        elif cursor.take("under"):
            self._put(MATERIAL)
            self.host = cursor.card()
        elif cursor.peek() == "on" and "equip" in vocabulary.steps and cursor.peek(1) not in vocabulary.places:
            cursor.take("on")
            self.monster = cursor.card()
        else:
            linked = cursor.take("in the", "on the", "in", "on", "at", ",")
            if "pendulum" in vocabulary.kinds and cursor.take("pendulum zone", "pendulum"):
                self._put(A_PENDULUM_ZONE)
            elif cursor.peek() in vocabulary.positions:
                position = cursor.position()
                self.position = "set" if self.position == "set" and position == "defense" else position
                cursor.take("position")
            elif linked:
                self._put(cursor.place())
            else:
                raise cursor.missing("a place or a position")

    def _put(self, zone: str) -> None:
        if self.zone:
            raise Mistake("the card is given two places", "Keep one")
        self.zone = zone

    def zone_for(self, card: KnownCard, kind: Kind, owner: int) -> str:
        name, on_squares = card.printing.name, self.cursor.scope.vocabulary.card_damage
        usual = A_SPELL_ZONE if self.monster else None if on_squares and kind == "token" else _USUAL_ZONES.get(kind)
        zone = self.zone or (PLAYER_SQUARES[owner] if kind == "player" else usual)
        if zone is None:
            raise Mistake(f"{name} has no place", f"Write it like: {self.cursor.usage}")
        if self.monster and not (zone == A_SPELL_ZONE or zone in SPELL_ZONES):
            raise Mistake(f"{name} can be equipped only in a Spell & Trap Zone", "Leave its place out")
        if zone == A_PENDULUM_ZONE and kind != "pendulum":
            raise Mistake(f"{name} is no Pendulum Monster")
        fights = is_monster_zone(zone)
        if self.position in ("attack", "defense") and not fights:
            raise Mistake(f"{name} has no battle position there", "Leave it out, or write 'set'")
        if fights and card.printing.link and self.position in ("defense", "set"):
            raise Mistake(f"{name} is a Link Monster, and is always in Attack Position", "Leave its position out")
        return zone
