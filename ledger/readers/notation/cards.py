"""`card` lines, in a log and in a card file."""

from functools import reduce
from typing import get_args

from msgspec.structs import asdict, replace

from ledger import limits
from ledger.cards.catalogue import NoSuchCard
from ledger.errors import BadInput, Mistake
from ledger.events import CardDeclared, CardDescribed, Printing
from ledger.events import effects as fx
from ledger.events.actions import A_MONSTER_ZONE
from ledger.events.words import FIELD, MATERIAL, MONSTER_ZONES, Kind, Way, usual_position
from ledger.names import fold
from ledger.readers.notation.abilities import read_ability
from ledger.readers.notation.cursor import Cursor, suggest
from ledger.readers.notation.known_card import KnownCard
from ledger.readers.notation.lines import Line, read_lines
from ledger.readers.notation.notes import Notes
from ledger.readers.notation.scope import Scope
from ledger.readers.notation.steps import NO_STEPS, with_step
from ledger.readers.notation.typed import Printed, Typed, typed_effects

_WAYS: dict[str, Way] = {way: way for way in get_args(Way) if way != "played"}


def _figure(cursor: Cursor) -> int | None:
    return None if cursor.take("?", "-") else cursor.number()


def read_printed(cursor: Cursor) -> Printed:
    """Takes the options that say what is printed on the card."""
    vocabulary = cursor.scope.vocabulary
    stats = vocabulary.stats.values()

    def kind(cursor: Cursor) -> Kind:
        return cursor.choice(f"a kind of card in {vocabulary.title}", vocabulary.kinds)

    return Printed(
        kind=cursor.option("kind", kind),
        code=cursor.option("code", Cursor.number, "passcode"),
        power=cursor.option("power", _figure) if "power" in stats else None,
        atk=cursor.option("atk", _figure, "power") if "atk" in stats else None,
        defense=cursor.option("def", _figure) if "def" in stats else None,
        level=cursor.option("level", Cursor.number) if "atk" in stats else None,
        cost=cursor.option("cost", _figure) if "power" in stats else None,
        tags=cursor.option("tags", lambda cursor: cursor.listed(Cursor.text), "tag") or (),
    )


def read_summoned(cursor: Cursor) -> Way | None:
    if "summon" not in cursor.scope.vocabulary.steps:
        return None
    return cursor.option("summoned", lambda cursor: cursor.choice("a way to Summon", _WAYS))


def is_monster_zone(zone: str) -> bool:
    return zone == A_MONSTER_ZONE or zone in MONSTER_ZONES


def check_summoned(way: Way | None, zone: str) -> None:
    if way and not is_monster_zone(zone):
        raise Mistake("summoned= is for a monster in a Monster Zone", "Leave it out, or put the card there")


def _read_name(cursor: Cursor) -> tuple[str, str]:
    cursor.no_more_options()
    card = cursor.word("an id for the card").text
    if not card:
        raise cursor.missing("an id for the card")
    return card, " ".join(word.text for word in cursor.words).replace(" ,", ",")


def _with_abilities(printed: Printed, line: Line, scope: Scope, notes: Notes) -> Printed:
    scope.learn_tags(printed.tags)
    abilities = []
    if len(printed.abilities) + len(line.under) > limits.ABILITIES_ON_A_CARD:
        raise Mistake(f"a card can have at most {limits.ABILITIES_ON_A_CARD} abilities")
    for under in line.under:
        with notes.on(under, leaf=True):
            abilities.append(read_ability(under, scope))
    return replace(printed, effects=printed.effects + typed_effects(abilities))


def with_lines_under(printed: Printed, line: Line, scope: Scope, notes: Notes) -> Typed:
    """Under a `has` line and in a card file, `text`, `ignore` and `effect` lines can stand among the abilities."""
    abilities = [under for under in line.under if under.keyword not in ("text", "ignore", "effect")]
    typed = Typed(_with_abilities(printed, replace(line, under=abilities), scope, notes))
    for under in line.under:
        with notes.on(under, leaf=under.keyword in ("text", "ignore")):
            cursor = Cursor(under.words[1:], scope, 'ignore "words from the sentence", or ignore unread')
            if under.keyword == "ignore":
                words = "" if len(cursor.words) == 1 and cursor.take("unread") else cursor.text()
                cursor.end()
                typed = replace(typed, ignored=(*typed.ignored, words))
            elif under.keyword == "text":
                typed = _with_paragraph(typed, under, scope)
            elif under.keyword == "effect":
                if cursor or typed.effect is not None:
                    raise Mistake("a card has one bare 'effect' line, with its steps under it", "Indent its play less")
                typed = replace(typed, effect=_effect(under, scope, notes))
    return typed


def has_text(line: Line) -> bool:
    return any(under.keyword == "text" for under in line.under)


def _with_paragraph(typed: Typed, line: Line, scope: Scope) -> Typed:
    cursor = Cursor(line.words[1:], scope, 'text "The whole of a paragraph, between quotation marks."')
    part = "pendulum_text" if cursor.take("pendulum") else "text"
    if len(cursor.words) != 1 or not (cursor.words[0].quoted and cursor.words[0].text):
        raise Mistake("a card's text stands between one pair of quotation marks", f"Write it like: {cursor.usage}")
    before, more = getattr(typed, part), cursor.words[0].text
    # A sentence can be carried on in the next line. But materials have no full stop, and begin the text.
    is_carried_on = more[0].islower() or before.endswith((",", ":", ";"))
    text = f"{before}{' ' if is_carried_on else chr(10)}{more}".strip()
    if len(text) > limits.TEXT_CHARACTERS:
        raise Mistake(f"a card's text can have at most {limits.TEXT_CHARACTERS:,} characters")
    return replace(typed, **{part: text})


def _effect(line: Line, scope: Scope, notes: Notes) -> fx.Effect:
    effect, anybodys = NO_STEPS, scope.fork()
    anybodys.players = ("you", "opponent")
    for under in line.under:
        with notes.on(under, leaf=True):
            effect = with_step(effect, under, anybodys)
    return fx.for_anybody(replace(effect, number=1, targets=(fx.Choice("target", fx.ANYWHERE, 1, None),)))


def _known_card(scope: Scope, card: str, name: str, like: str | None) -> Typed:
    if like is not None:
        if fold(like) not in scope.card_file:
            hint = suggest(like, scope.card_file, "Name its file with a line such as: cards my-deck.cards")
            raise Mistake(f"no card file has a card '{like}'", hint)
        return scope.card_file[fold(like)]
    earlier = scope.earlier.get(fold(card))
    if earlier and name in ("", earlier.name):
        return Typed(Printed(**{field: getattr(earlier, field) for field in Printed.__struct_fields__}))
    return scope.card_file.get(fold(name or card), Typed())


def _from_text(printed: Printed, known: Typed, line: Line, scope: Scope, notes: Notes) -> tuple[Printed, Printing]:
    """Its text is read as that of a card from the library is. What a card file says of an older text is left out."""
    figures = replace(printed, effects=())
    own = with_lines_under(figures, line, scope, notes)
    words = [own] if has_text(line) else [replace(known, printed=printed), own]
    try:
        card = reduce(KnownCard.settled, words, KnownCard(Printing(printed.name, scope.game), (), ()))
    except NoSuchCard as error:
        raise Mistake(error.cause, error.suggestion) from None
    return replace(printed, kind=card.printing.kind, tags=card.tags, effects=card.effects), card.printing


def read_card(line: Line, scope: Scope, notes: Notes) -> list[CardDeclared | CardDescribed]:
    vocabulary = scope.vocabulary
    cursor = Cursor(line.words[1:], scope, f'card ID "Name" owner={scope.players[0]} {vocabulary.card_example}')
    key = fold(cursor.words[0].text) if cursor else ""
    if key in scope.cards:
        raise Mistake(f"there is already a card '{cursor.words[0].text}'", "Give this one another id")
    if key:
        # A faulty line still declares its id, so that one slip is reported once.
        scope.cards[key] = CardDeclared(cursor.words[0].text, 0, "hand")
    owner, side = cursor.option("owner", Cursor.player), cursor.option("controller", Cursor.player, "side")
    zone, position = cursor.option("at", Cursor.whereabouts), cursor.option("position", Cursor.position)
    host = cursor.option("under", Cursor.card)
    damage = cursor.option("damage", Cursor.number) if vocabulary.card_damage else None
    copies, like = cursor.option("copies", Cursor.number), cursor.option("like", Cursor.text)
    summoned, own = read_summoned(cursor), read_printed(cursor)
    card, name = _read_name(cursor)

    given = {field: value for field, value in asdict(replace(own, name=name)).items() if value not in (None, "", ())}
    known = _known_card(scope, card, name, like)
    printed, described = replace(known.printed, **given), []
    if line.under and key in scope.earlier and like is None:
        printed = replace(printed, effects=())
    if zone == "field":
        printed = replace(printed, kind=printed.kind or "field")
    if has_text(line) or known.gives_text:
        printed, printing = _from_text(replace(printed, name=printed.name or card), known, line, scope, notes)
        described = [CardDescribed(printing)]
    else:
        printed = _with_abilities(printed, line, scope, notes)
    if owner is None and key in scope.earlier:
        owner = scope.earlier[key].owner
    zone = MATERIAL if host else zone
    if owner is None or zone is None:
        raise Mistake(f"the card has no {'owner' if owner is None else 'at'}=", f"Write it like: {cursor.usage}")
    if damage and zone not in FIELD:
        raise Mistake(f"a card in {zone} has no damage", "Leave damage= out, or put the card on a square")
    check_summoned(summoned, zone)
    if copies is not None and (zone in FIELD or copies < 1):
        raise Mistake("copies= is for 1 or more cards in a pile", "Give each card on the field its own line")
    if len(scope.cards) + (copies or 0) > limits.CARDS_IN_A_GAME:
        raise Mistake(f"a game can have at most {limits.CARDS_IN_A_GAME} cards")

    usual_kind = next(iter(vocabulary.kinds.values()))
    declared = CardDeclared(
        card,
        owner,
        zone,
        **asdict(replace(printed, kind=printed.kind or usual_kind)),
        position=usual_position(zone, position),
        side=None if side == owner else side,
        host=host,
        damage=damage or 0,
        summoned=summoned,
    )
    del scope.cards[key]
    cards = [declared] if copies is None else [replace(declared, card=f"{card}{n + 1}") for n in range(copies)]
    for each in cards:
        if fold(each.card) in scope.cards:
            raise Mistake(f"there is already a card '{each.card}'", "Give these copies another id")
        scope.declare(each)
    scope.follow(described)
    return [*cards, *described]


def read_card_file(text: str, file: str, game: str) -> dict[str, Typed]:
    """The cards of a card file, by folded id and by folded name."""
    notes, scope = Notes(file, []), Scope(game, ("", ""))
    cards: dict[str, Typed] = {}
    lines = read_lines(text, file, notes.problems)
    scope.look_ahead(lines)
    # A card file is read apart from any log, so its abilities speak in words, never in ids.
    scope.coming = {}
    for line in lines:
        with notes.on(line):
            if line.keyword == "rules":
                continue
            if line.keyword != "card":
                raise Mistake("a card file holds only card lines", "Put the play in a .match file")
            cursor = Cursor(line.words[1:], scope, 'card ID "Name" tags=Angel')
            printed = read_printed(cursor)
            card, name = _read_name(cursor)
            if fold(card) in cards and fold(cards[fold(card)].printed.name) != fold(card):
                raise Mistake(f"there is already a card '{card}'", "Give this one another id")
            typed = cards[fold(card)] = with_lines_under(replace(printed, name=name), line, scope, notes)
            cards.setdefault(fold(name or card), typed)
    if notes.problems:
        raise BadInput(notes.in_order())
    return cards
