"""A card from the library, with the judge's word on what its text leaves open."""

from collections.abc import Mapping

from msgspec import Struct
from msgspec.structs import replace

from ledger.cards.catalogue import Catalogue, NoSuchCard
from ledger.cards.in_play import sentences_of, tags_of
from ledger.cards.spelling import bare, spellings
from ledger.events import Printing
from ledger.events import abilities as ab
from ledger.events.sentences import WHEN_USED, Bearing, Sentence
from ledger.events.statements import Step
from ledger.names import fold
from ledger.readers.notation.typed import Typed

# What a typed ability is taken to speak of.
_SETTLES: dict[type[ab.Ability], tuple[Bearing, ...]] = {
    ab.Boost: ("figures",),
    ab.Protect: ("battle", "effect-destruction"),
    ab.Save: ("battle", "effect-destruction", "substitution"),
    ab.Unaffected: ("effect-destruction", "immunity"),
    ab.Negates: ("negation",),
    ab.KnownAs: ("traits",),
    ab.Redirect: ("destination",),
    ab.Pierce: ("battle-damage",),
    ab.DamageShield: ("battle-damage", "effect-damage"),
    ab.AttackWithDef: ("battle", "figures"),
}


class KnownCard(Struct, frozen=True):
    printing: Printing
    tags: tuple[str, ...]
    sentences: tuple[Sentence, ...]
    typed: tuple[ab.AnyAbility, ...] = ()

    @property
    def abilities(self) -> tuple[ab.AnyAbility, ...]:
        return (*(ability for sentence in self.sentences for ability in sentence.abilities), *self.typed)

    def settled(self, word: Typed) -> "KnownCard":
        own = word.printed
        given = {name: getattr(own, name) for name in ("kind", "code", "power", "atk", "defense", "level")}
        printing = replace(self.printing, **{name: value for name, value in given.items() if value is not None})
        sentences = self.sentences
        for words in word.ignored:
            sentences = _ignoring(sentences, words, printing.name)
        if word.effect is not None:
            sentences = _with_effect(sentences, word.effect)
        already = replace(self, sentences=sentences).abilities
        abilities = tuple(ability for ability in own.abilities if ability not in already)
        if own.abilities:
            spoken_of = {bearing for ability in own.abilities for bearing in _SETTLES.get(type(ability), ())}
            sentences = _settling(sentences, spoken_of)
        elif own.atk is not None and self.printing.atk is None:
            sentences = tuple(_without(sentence, {"figures"}) for sentence in sentences)
        return KnownCard(printing, tuple(dict.fromkeys((*self.tags, *own.tags))), sentences, (*self.typed, *abilities))


def is_known(said: str, game: str, catalogue: Catalogue, typed: Mapping[str, Typed]) -> bool:
    return bool(catalogue.called(said, game) or _typed_as(said, typed))


def look_up(said: str, game: str, catalogue: Catalogue, typed: Mapping[str, Typed]) -> KnownCard:
    """`typed` are the cards of the card files, by folded id and name. A card can be in those alone."""
    found, word = catalogue.called(said, game), _typed_as(said, typed)
    if word and len(found) != 1:
        own = word.printed
        found = catalogue.called(str(own.code or own.name or said), game)
        printing = found[0] if len(found) == 1 else Printing(own.name or said, game)
    elif len(found) == 1:
        printing = found[0]
        word = _typed_for(printing, typed)
    else:
        raise catalogue.refusal(said, game)
    if printing.kind is None and not word:
        raise NoSuchCard(f"the card library has only the name of '{said}'", "Add a list that has its text")
    card = KnownCard(printing, tags_of(printing), sentences_of(printing))
    return card.settled(word) if word else card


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


def _without(sentence: Sentence, bearings: set[Bearing]) -> Sentence:
    left = (replace(u, bears_on=tuple(b for b in u.bears_on if b not in bearings)) for u in sentence.unread)
    return replace(sentence, unread=tuple(unread for unread in left if unread.bears_on))


def _standing(sentence: Sentence) -> set[Bearing]:
    return {bearing for each in sentence.unread for bearing in each.bears_on if bearing not in WHEN_USED}


def answered(sentence: Sentence) -> Sentence:
    """What it does by itself is settled. What it does when it is used is said with each use."""
    return _without(sentence, _standing(sentence))


def _settling(sentences: tuple[Sentence, ...], spoken_of: set[Bearing]) -> tuple[Sentence, ...]:
    """A typed ability stands for a card's only unread sentence. Of several, it stands for those on its subject."""
    only_one = sum(bool(_standing(sentence)) for sentence in sentences) == 1
    return tuple(
        _without(sentence, bearings) if (bearings := _standing(sentence)) & spoken_of or only_one else sentence
        for sentence in sentences
    )


def _ignoring(sentences: tuple[Sentence, ...], words: str, name: str) -> tuple[Sentence, ...]:
    if not words:
        return tuple(map(answered, sentences))
    fitting = [sentence for sentence in sentences if bare(words) in bare(sentence.text)]
    if len(set(fitting)) != 1:
        cause = f"{'more than one' if fitting else 'no'} sentence of {name} has the words '{words}'"
        raise NoSuchCard(cause, "After 'ignore', quote words from one sentence. 'matchledger cards show' lists them")
    # When its card may be used is no less open, or closed, than it was.
    ignored = replace(_without(fitting[0], {"effect", *_standing(fitting[0])}), abilities=(), steps=())
    return tuple(ignored if sentence in fitting else sentence for sentence in sentences)


def _with_effect(sentences: tuple[Sentence, ...], steps: tuple[Step, ...]) -> tuple[Sentence, ...]:
    """Typed steps take the place of every printed effect. They belong to no sentence, and so have no text."""
    rest = (
        replace(_without(sentence, {"effect", "timing"}), steps=(), effect=None, targets=None) for sentence in sentences
    )
    return (*filter(lambda sentence: sentence.text, rest), Sentence("", steps=steps, effect=1, targets=ab.Who()))
