"""A card from the library, with the judge's word on what its text leaves open."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import partial
from itertools import chain

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.catalogue import Catalogue, NoSuchCard
from ledger.cards.in_play import effects_of, tags_of, with_tags
from ledger.cards.spelling import bare, spellings
from ledger.events import Printing
from ledger.events import effects as fx
from ledger.events.effects import Bearing, Effect
from ledger.events.words import Kind
from ledger.messages import CommandTip, Message
from ledger.names import fold
from ledger.readers.notation.typed import Typed, typed_effects

_SUBJECTS: tuple[set[Bearing], ...] = (
    {"battle", "effect-destruction", "substitution"},
    {"battle-damage", "effect-damage"},
    {"figures", "calculation"},
    {"immunity", "effect-destruction"},
)
# The word of its type line that a card of this kind has, if a judge gives none.
_USUAL_WORDS: dict[Kind | None, str] = {
    **{"spell": "Normal", "trap": "Normal", "equip": "Equip", "field": "Field"},
    **{"pendulum": "Pendulum", "token": "Token"},
}
_AN_EVENT = re.compile(r"\W+イベント\W")


class KnownCard(Struct, frozen=True):
    printing: Printing
    tags: tuple[str, ...]
    printed: tuple[Effect, ...]
    typed: tuple[fx.AnyAbility, ...] = ()

    @classmethod
    def of(cls, printing: Printing) -> "KnownCard":
        return cls(printing, tags_of(printing), effects_of(printing))

    @property
    def effects(self) -> tuple[Effect, ...]:
        return self.printed + typed_effects(self.typed)

    def settled(self, word: Typed) -> "KnownCard":
        own = word.printed
        given = {name: getattr(own, name) for name in ("kind", "code", "power", "atk", "defense", "level", "cost")}
        printing = replace(self.printing, **{name: value for name, value in given.items() if value is not None})
        effects, tags = self.printed, (*self.tags, *own.tags)
        if word.gives_text:
            printing = _with_text(printing, tags, word)
            # Its type line may have changed.
            kept = {fold(tag) for tag in tags_of(printing)} | {"normal"} - set(map(fold, own.tags))
            effects, tags = effects_of(printing), (*tags_of(printing), *(t for t in tags if fold(t) not in kept))
        for words in word.ignored:
            effects = _ignoring(effects, words, printing.name)
        if word.effect is not None:
            effects = _with_effect(effects, word.effect)
        already = (*fx.abilities_of(effects), *self.typed)
        abilities = tuple(ability for ability in own.abilities if ability not in already)
        if own.abilities:
            effects = _settling(effects, {bearing for each in own.abilities for bearing in _speaks_of(each)})
        elif own.atk is not None and self.printing.kind and self.printing.atk is None:
            effects = tuple(answered(each, {"figures"}) for each in effects)
        return KnownCard(printing, tuple(dict.fromkeys(tags)), effects, (*self.typed, *abilities))


def _with_text(card: Printing, tags: tuple[str, ...], word: Typed) -> Printing:
    # A text that was copied from a web page can have other kinds of space in it.
    text, pendulum_text = (re.sub(r"[^\S\n]+", " ", each) for each in (word.text, word.pendulum_text))
    card = replace(card, text=text or card.text, pendulum_text=pendulum_text or card.pendulum_text)
    if not card.kind and card.game == "zx" and _AN_EVENT.match(card.text):
        card = replace(card, kind="event")
    if not card.kind:
        if (card.power, card.atk, card.defense) == (None, None, None):
            way_out = "Give its kind=, or its figures if it fights"
            raise NoSuchCard(f"the text of {card.name} cannot be read without its kind", way_out)
        card = replace(card, kind="zx" if card.game == "zx" else "pendulum" if card.pendulum_text else "monster")
    if card.pendulum_text and card.kind != "pendulum":
        raise NoSuchCard(f"{card.name} is no Pendulum Monster", "Leave 'pendulum' out, or give it kind=pendulum")
    if not tags_of(card):
        has_icon = card.kind in ("spell", "trap") and {"quick-play", "continuous", "counter", "ritual"} & {
            *map(fold, tags)
        }
        usual = _USUAL_WORDS.get(card.kind) if card.game == "ygo" and not has_icon else None
        card = with_tags(card, (*tags, usual) if usual else tags)
    is_flavour = "normal" in map(fold, word.printed.tags) or not word.text
    if card.game == "ygo" and card.kind in ("monster", "pendulum", "token") and not is_flavour:
        others = (each for each in card.types if each not in ("Normal", "Effect"))
        card = replace(card, types=(*others, *["Effect"] * (card.kind != "token")))
    return card


def is_known(said: str, game: str, catalogue: Catalogue, typed: Mapping[str, Typed]) -> bool:
    return bool(catalogue.called(said, game) or _typed_as(said, typed))


def look_up(
    said: str,
    game: str,
    catalogue: Catalogue,
    typed: Mapping[str, Typed],
    at_hand: Collection[Printing] = (),
    *,
    has_text: bool = False,
) -> KnownCard:
    """`typed` are the cards of the card files, by folded id and name. A card can be in those alone.

    It can also be only among the match's cards, which are `at_hand`, or be new if its line `has_text`.
    """
    in_files = (Printing(name, text=each.text) for name, each in typed.items() if each.text)
    found, word = catalogue.called(said, game, chain(at_hand, in_files)), _typed_as(said, typed)
    if word and len(found) != 1:
        own = word.printed
        found = catalogue.called(str(own.code or own.name or said), game)
        printing = found[0] if len(found) == 1 else Printing(own.name or said, game)
    elif len(found) == 1:
        printing = found[0]
        word = _typed_for(printing, typed)
    elif not found and (earlier := [each for each in at_hand if each.kind and bare(said) in spellings(each)]):
        printing = earlier[0]
    elif not found and has_text:
        printing = Printing(said, game)
    else:
        raise catalogue.refusal(said, game)
    if printing.kind is None and not (word or has_text):
        raise NoSuchCard(f"the card library has only the name of '{said}'", "Add a list that has its text")
    card = KnownCard.of(printing)
    if game == "zx":
        card = replace(card, printed=fx.changed(card.printed, partial(_asking_for_the_player, catalogue)))
    return card.settled(word) if word else card


def _asking_for_the_player(catalogue: Catalogue, part: object) -> object:
    """Older texts look for a Player card by its name alone. That is open, and not false, until a log names one."""
    if not isinstance(part, fx.Exists):
        return part
    names = (each.name for each in fx.terms(part.cards) if isinstance(each, fx.Named))
    name = next((each for each in names if any(card.kind == "player" for card in catalogue.called(each, "zx"))), None)
    undeclared = fx.NotSo(fx.Exists(fx.both(fx.OfKind("player"), fx.OWN)))
    return fx.Some((part, fx.Every((undeclared, fx.PlayerIs(name))))) if name else part


def _typed_as(said: str, typed: Mapping[str, Typed]) -> Typed | None:
    key = bare(said)
    fitting = [word for name, word in typed.items() if key in (bare(name), str(word.printed.code).zfill(len(key)))]
    return typed.get(fold(said)) or (fitting[-1] if fitting else None)


def _typed_for(printing: Printing, typed: Mapping[str, Typed]) -> Typed | None:
    names = spellings(printing) if typed else set()
    for key, word in reversed(list(typed.items())):
        own = word.printed
        if (own.code and own.code == printing.code) or bare(own.name or key) in names:
            return word
    return None


def _speaks_of(ability: fx.AnyAbility) -> set[Bearing]:
    """One line on protection, or on damage, is the judge's word on all of that."""
    bears = set(fx.reach_of(ability).bears_on)
    return bears.union(*(subject for subject in _SUBJECTS if bears & subject))


def open_points(effect: Effect) -> set[Bearing]:
    """What it could change by itself, without being used, in ways that the rules cannot work out."""
    bears = {bearing for each in effect.abilities if fx.can_be_open(each) for bearing in fx.reach_of(each).bears_on}
    return bears.union(fx.bearings_of(effect.body) if effect.kind == "continuous" else ()) - {"permission"}


def answered(effect: Effect, points: Collection[Bearing] | None = None) -> Effect:
    """With these open points settled, or all of them. What it does when it is used is said with each use."""

    def rest(bears: Iterable[Bearing]) -> tuple[Bearing, ...]:
        return tuple(each for each in bears if points is not None and each not in points)

    reaches = [(each, fx.reach_of(each)) for each in effect.abilities]
    kept = [
        replace(reach, bears_on=rest(reach.bears_on))
        if fx.can_be_open(each) and rest(reach.bears_on) != reach.bears_on
        else each
        for each, reach in reaches
    ]
    idle = effect.kind == "continuous" and not rest(fx.bearings_of(effect.body))
    abilities = tuple(each for each in kept if getattr(each, "bears_on", True))
    return replace(effect, abilities=abilities, body=None if idle else effect.body)


def _settling(effects: tuple[Effect, ...], spoken_of: set[Bearing]) -> tuple[Effect, ...]:
    """A typed ability stands for a card's only unread sentence. Of several, it stands for those on its subject."""
    only_one = sum(bool(open_points(each)) for each in effects) == 1
    return tuple(answered(each) if only_one or open_points(each) & spoken_of else each for each in effects)


def _ignoring(effects: tuple[Effect, ...], words: str, name: str) -> tuple[Effect, ...]:
    if not words:
        return tuple(map(answered, effects))
    fitting = {each for each in effects if bare(words) in bare(each.text)}
    if len(fitting) != 1:
        cause = f"{'more than one' if fitting else 'no'} sentence of {name} has the words '{words}'"
        tip = CommandTip("'matchledger cards show' lists them")
        raise NoSuchCard(cause, Message("After 'ignore', quote words from one sentence", tip))
    return tuple(_idle(replace(each, abilities=())) if each in fitting else each for each in effects)


def _idle(effect: Effect) -> Effect:
    """When its card may be used is no less open, or closed, than it was."""
    return replace(effect, costs=(), targets=(), body=None)


def _with_effect(effects: tuple[Effect, ...], typed: Effect) -> tuple[Effect, ...]:
    """Typed steps take the place of every printed effect."""
    rest = (_idle(replace(each, kind="continuous", number=None)) if each.is_activated else each for each in effects)
    return (*(each for each in rest if each.text), typed)
