"""What the lines so far have named: the game, the players and the cards."""

import re
from collections.abc import Collection, Iterable, Mapping
from copy import copy
from functools import cached_property
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.cards.catalogue import Catalogue
from ledger.cards.spelling import bare, named_in_part, spellings
from ledger.events.words import GONE
from ledger.names import fold
from ledger.readers.notation.lines import Line
from ledger.readers.notation.typed import Typed
from ledger.readers.notation.vocabulary import VOCABULARIES


class RuleNames(Struct, frozen=True):
    """The rule sets that a log may name, with the game of each, and each game's options."""

    games: Mapping[str, str]
    options: Mapping[str, Mapping[str, Collection[str]]]


class CardLibrary:
    """What a `has` line finds its card in. This one is empty."""

    @cached_property
    def catalogue(self) -> Catalogue:
        return Catalogue(())

    def kept(self, game: str) -> dict[str, Typed]:
        """The cards of the library's own card files."""
        return {}


class Scope:
    def __init__(self, game: str, players: tuple[str, str]) -> None:
        self.game = game
        self.vocabulary = VOCABULARIES[game]
        self.players = players
        # This game's cards, and those of earlier games, by folded id.
        self.cards: dict[str, ev.CardDeclared] = {}
        self.earlier: dict[str, ev.CardDeclared] = {}
        # This game's cards by folded name and by passcode.
        self.named: dict[str, tuple[ev.CardDeclared, ...]] = {}
        # Cards declared further down, with their spelling and line: an ability may name one.
        self.coming: dict[str, tuple[str, int]] = {}
        # Folded tag to its spellings.
        self.tags: dict[str, frozenset[str]] = {}
        self.card_file: dict[str, Typed] = {}
        self.library = CardLibrary()
        # The cards that came from the library, by passcode or else by name.
        self.described: dict[int | str, ev.Printing] = {}
        # The cards of all the log's `has` lines that name a token, which can be declared before them.
        self.token_makers: frozenset[ev.Printing] = frozenset()
        # The tokens that effects can have made, and that no line has singled out yet.
        self.spare_tokens: frozenset[str] = frozenset()

    @classmethod
    def after(cls, game: str, events: Iterable[ev.Event]) -> "Scope":
        """The scope in which to read more lines for a match that has these events."""
        scope = cls(game, ("", ""))
        scope.follow(events)
        return scope

    def follow(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            if isinstance(event, ev.MatchOpened):
                self.players = event.players
            elif isinstance(event, ev.GameStarted):
                self.new_game()
            elif isinstance(event, ev.CardDeclared):
                self.declare(event)
            elif isinstance(event, ev.CardReread):
                self.cards[fold(event.card)] = replace(self.cards[fold(event.card)], effects=event.effects)
            elif isinstance(event, ev.CardDescribed):
                self.described[event.printing.key] = event.printing
            elif self.spare_tokens:
                self.spare_tokens -= set(_singled_out(event))

    def fork(self) -> "Scope":
        """A scope in which to read lines that may not be kept."""
        other = copy(self)
        other.cards, other.earlier, other.named = self.cards.copy(), self.earlier.copy(), self.named.copy()
        other.tags, other.described = self.tags.copy(), self.described.copy()
        return other

    def new_game(self) -> None:
        self.earlier |= self.cards
        self.cards, self.named, self.spare_tokens = {}, {}, frozenset()

    def declare(self, card: ev.CardDeclared) -> None:
        self.cards[fold(card.card)] = card
        if (card.kind, card.zone) == ("token", GONE) and re.fullmatch(r"token\d+", card.card):
            self.spare_tokens |= {card.card}
        for key in {fold(card.name), str(card.code or "")} - {""}:
            self.named[key] = (*self.named.get(key, ()), card)
        self.learn_tags(card.tags)

    def learn_tags(self, tags: Iterable[str]) -> None:
        for tag in tags:
            self.tags[fold(tag)] = self.tags.get(fold(tag), frozenset()) | {tag}

    def look_ahead(self, lines: Iterable[Line]) -> None:
        self.coming = {}
        for line in lines:
            if line.keyword == "game" and self.coming:
                return
            if line.keyword == "card" and len(line.words) > 1:
                self.coming.setdefault(fold(line.words[1].text), (line.words[1].text, line.number))
                self.learn_tags(_tags_on(line))

    def knows(self, word: str) -> bool:
        """Whether the log has made this word an id or a tag, which comes before any meaning of the notation's."""
        return word in self.cards or word in self.coming or word in self.tags

    def cards_called(self, text: str) -> list[ev.CardDeclared]:
        """The card with that id, or else those with that name or passcode."""
        key = fold(text)
        if key in self.cards:
            return [self.cards[key]]
        if key in self.named or key in self.coming or not self.described:
            return list(self.named.get(key, ()))
        if key.isdecimal():
            return list(self.named.get(key.lstrip("0"), ()))
        spelling = bare(text)
        return [card for card in self.cards.values() if (p := self.printing(card)) and spelling in spellings(p)]

    def cards_partly_called(self, text: str) -> list[ev.CardDeclared]:
        names = {card: (card.name, *(p.names if (p := self.printing(card)) else ())) for card in self.cards.values()}
        return named_in_part(text, names)

    def printing(self, card: ev.CardDeclared) -> ev.Printing | None:
        return self.described.get(card.code or card.name)

    def typed_cards(self) -> dict[str, Typed]:
        """What the card files say, for a `has` line. A `card` line takes nothing from the library."""
        return self.library.kept(self.game) | self.card_file

    def use_card_file(self, cards: Mapping[str, Typed]) -> None:
        self.card_file |= cards
        for card in cards.values():
            self.learn_tags(card.printed.tags)


def _singled_out(event: ev.Event) -> tuple[str, ...]:
    if isinstance(event, ev.AttackDeclared):
        return event.attacker, event.target or ""
    if isinstance(event, ev.CardMoved) and event.how != "summon":
        return (event.card,)
    return event.cards if isinstance(event, ev.Targeted) else ()


def _tags_on(line: Line) -> list[str]:
    keys = [word.key for word in line.words]
    start = next((n + 1 for n, key in enumerate(keys) if key == "=" and keys[n - 1] in ("tags", "tag")), len(keys))
    end = keys.index("=", start) - 1 if "=" in keys[start:] else len(keys)
    runs = groupby(line.words[start:end], key=lambda word: word.key == ",")
    return [" ".join(word.text for word in words) for comma, words in runs if not comma]
