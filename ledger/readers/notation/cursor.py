"""Reads the words of one line, and says what was expected when they do not fit."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import TypeVar

from ledger import limits
from ledger.errors import Mistake
from ledger.events.words import GONE, Position
from ledger.names import fold, nearest
from ledger.readers.notation.lines import Word
from ledger.readers.notation.scope import Scope

T = TypeVar("T")
_NUMBER = re.compile(r"[-+]?[0-9]+")


class Undeclared(Mistake):
    """A card that the game does not have, and that is no slip for one that it has."""


def suggest(word: str, known: Collection[str], otherwise: str = "") -> str:
    near = nearest(word, known)
    return f"Did you mean '{near}'?" if near else otherwise or f"Use one of: {', '.join(known)}"


class Cursor:
    def __init__(self, words: Iterable[Word], scope: Scope, usage: str = "") -> None:
        self.words = list(words)
        self.scope = scope
        # An example of this statement, for when nothing better can be suggested.
        self.usage = usage
        self._options: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.words)

    def peek(self, ahead: int = 0) -> str:
        return self.words[ahead].key if ahead < len(self.words) else ""

    def has(self, key: str) -> bool:
        return any(word.key == key for word in self.words)

    def missing(self, what: str) -> Mistake:
        found = f"found '{self.words[0].text}'" if self.words else "the line ends"
        return Mistake(f"expected {what}, but {found}", f"Write it like: {self.usage}" if self.usage else "")

    def word(self, what: str) -> Word:
        if not self.words or self.peek() in (",", "="):
            raise self.missing(what)
        return self.words.pop(0)

    def take(self, *phrases: str) -> str | None:
        """Takes the first of these phrases that comes next, if any does."""
        for phrase in phrases:
            keys = phrase.split()
            if all(self.peek(n) == key for n, key in enumerate(keys)):
                del self.words[: len(keys)]
                return phrase
        return None

    def take_last(self, phrase: str) -> bool:
        keys = phrase.split()
        if len(self.words) > len(keys) and [word.key for word in self.words[-len(keys) :]] == keys:
            del self.words[-len(keys) :]
            return True
        return False

    def take_anywhere(self, *phrases: str) -> str | None:
        """Takes the first of these phrases that stands anywhere after the next word, and names no card or tag."""
        keys = [word.key for word in self.words]
        for phrase in phrases:
            wanted = phrase.split()
            for at in range(1, len(keys)) if wanted[0] in keys and not self.scope.knows(phrase) else ():
                if keys[at : at + len(wanted)] == wanted:
                    del self.words[at : at + len(wanted)]
                    return phrase
        return None

    def expect(self, *phrases: str) -> str:
        if found := self.take(*phrases):
            return found
        raise self.missing(" or ".join(f"'{phrase}'" for phrase in phrases))

    def split_at(self, *keys: str) -> "Cursor | None":
        """Cuts off the words from the first of `keys` on. The next word is never one: it may be an id."""
        for index, word in enumerate(self.words):
            if index and word.key in keys:
                self.words, rest = self.words[:index], self.words[index:]
                return Cursor(rest, self.scope, self.usage)
        return None

    def option(self, name: str, read: Callable[["Cursor"], T], *aliases: str) -> T | None:
        """Takes `name=value` from anywhere in the line."""
        self._options.append(name)
        keys = [word.key for word in self.words]
        found = [n for n, key in enumerate(keys[:-1]) if key in (name, *aliases) and keys[n + 1] == "="]
        if len(found) > 1:
            raise Mistake(f"{name}= is given twice", "Keep one")
        if not found:
            return None
        rest = Cursor(self.words[found[0] + 2 :], self.scope, self.usage)
        if not rest or rest.peek(1) == "=":
            raise Mistake(f"{name}= has no value", f"Write it like: {self.usage}")
        value = read(rest)
        self.words[found[0] :] = rest.words
        return value

    def no_more_options(self) -> None:
        for before, word in zip(self.words, self.words[1:], strict=False):
            if word.key == "=":
                hint = suggest(before.text, self._options) if self._options else f"Write it like: {self.usage}"
                raise Mistake(f"{before.text}= does not belong here", hint)

    def end(self) -> None:
        self.no_more_options()
        if self.words:
            raise self.missing("the end of the line")

    def at_number(self) -> bool:
        return bool(_NUMBER.fullmatch(self.peek() + (self.peek(1) if self.peek() in ("+", "-") else "")))

    def signed(self) -> int:
        if not self.at_number():
            if re.fullmatch(r"[-+]?[0-9]+[.'][0-9]+", self.peek()):
                raise Mistake(f"'{self.peek()}' is not a whole number", "Write it like 4500 or 4,500")
            raise self.missing("a number")
        text = (self.take("+", "-") or "") + self.words.pop(0).text
        if len(text) > 12 or abs(int(text)) > limits.FIGURE:
            raise Mistake(f"{text[:20]} is too large", f"The limit is {limits.FIGURE:,}")
        return int(text)

    def change(self) -> int:
        """A number that must show its sign, since `power x 500` could mean either."""
        if self.at_number() and self.peek()[0] not in "+-":
            raise Mistake(
                f"{self.peek()} has no sign", f"Write +{self.peek()}, -{self.peek()} or 'becomes {self.peek()}'"
            )
        return self.signed()

    def number(self) -> int:
        number = self.signed()
        if number < 0:
            raise Mistake(f"{number} is below 0", "Leave the minus sign out")
        return number

    def choice(self, what: str, choices: Mapping[str, T]) -> T:
        for length in (2, 1):
            key = "-".join(fold(word.text) for word in self.words[:length])
            if key in choices:
                del self.words[:length]
                return choices[key]
        word = self.word(what).text
        # Places differ by one letter from each other, so the nearest is no help for a short word.
        listing = f"Use one of: {', '.join(dict.fromkeys(choices))}"
        raise Mistake(f"'{word}' is not {what}", suggest(word, choices, listing) if len(word) > 2 else listing)

    def place(self) -> str:
        vocabulary = self.scope.vocabulary
        self.take("the")
        return self.choice(f"a place in {vocabulary.title}", vocabulary.places)

    def whereabouts(self) -> str:
        """A place, or "gone" for a token that is in none."""
        return self.take(GONE) or self.place()

    def position(self) -> Position:
        vocabulary = self.scope.vocabulary
        return self.choice(f"a position in {vocabulary.title}", vocabulary.positions)

    def text(self) -> str:
        """Words up to a comma or the next option, as one text."""
        words = [self.word("a name").text]
        while self.words and self.peek() != "," and self.peek(1) != "=":
            words.append(self.words.pop(0).text)
        return " ".join(words)

    def listed(self, read: Callable[["Cursor"], T]) -> tuple[T, ...]:
        items = [read(self)]
        while self.take(", and", ",", "and"):
            items.append(read(self))
        return tuple(items)

    def different_cards(self) -> tuple[str, ...]:
        cards = self.listed(Cursor.card)
        if again := next((card for card, times in Counter(cards).items() if times > 1), None):
            name = self.scope.cards[fold(again)].name or again
            raise Mistake(f"{name} is named twice", "Name each card once. Two copies need two ids")
        return cards

    def maybe_player(self) -> int | None:
        """A player's name can have spaces, so the longest that fits is taken."""
        names = [fold(name) for name in self.scope.players]
        for length in range(min(len(self.words), 8), 0, -1):
            said = fold(" ".join(word.text for word in self.words[:length]))
            if names.count(said) == 1 and said:
                del self.words[:length]
                return names.index(said)
        seat = self.take("seat 0", "seat 1")
        return int(seat[-1]) if seat else None

    def player(self) -> int:
        seat = self.maybe_player()
        if seat is None:
            word, (first, second) = self.word("a player").text, self.scope.players
            raise Mistake(
                f"'{word}' is not a player", suggest(word, (first, second), f"The players are {first} and {second}")
            )
        return seat

    def at_card(self) -> bool:
        return self._at_owner() or (bool(self.words) and bool(self.scope.cards_called(self.words[0].text)))

    def at_part_of_a_name(self) -> bool:
        """Only of a card from the library, and only where it is not written like a tag or a word of the notation."""
        if not self.words or not self.scope.described or (self.words[0].text.islower() and not self.words[0].quoted):
            return False
        starts = (fold(" ".join(word.text for word in self.words[:length])) for length in (1, 2))
        is_a_word = any(map(self.scope.knows, starts)) or self.peek() in self.scope.vocabulary.stats
        return not is_a_word and bool(self.scope.cards_partly_called(self.words[0].text))

    def _at_owner(self) -> bool:
        return Cursor(self.words, self.scope)._owner() is not None

    def card_or_player(self) -> tuple[str | None, int | None]:
        """Where a word could be either, it is the card, unless it is quoted or only the player is spelt so."""
        ahead = Cursor(self.words, self.scope)
        seat = None if self._at_owner() else ahead.maybe_player()
        if seat is not None:
            word, card = self.words[0], self.scope.cards.get(fold(self.words[0].text))
            spelt_so = card and card.card != word.text == self.scope.players[seat]
            if not card or spelt_so or word.quoted or len(self.words) - len(ahead.words) > 1:
                self.words = ahead.words
                return None, seat
        unknown = self.words and not (self.at_card() or self.at_part_of_a_name())
        if unknown and (near := nearest(self.words[0].text, self.scope.players, 0.75)):
            raise Mistake(f"'{self.words[0].text}' is neither a card nor a player", f"Did you mean '{near}'?")
        return self.card(), None

    def _owner(self) -> int | None:
        """Takes the "Kai's" that tells two cards of one name apart."""
        for length, word in enumerate(self.words[: min(len(self.words) - 1, 8)], 1):
            if word.key.endswith("'s") and not self.scope.knows(word.key):
                said = Cursor([*self.words[: length - 1], Word(word.text[:-2])], self.scope)
                if (seat := said.maybe_player()) is not None and not said:
                    del self.words[:length]
                    return seat
        return None

    def card(self) -> str:
        owner, scope = self._owner(), self.scope
        word = self.word("a card").text
        cards = scope.cards_called(word)
        if not cards and (coming := scope.coming.get(fold(word))):
            raise Mistake(f"'{word}' is used before its card line", f"Move line {coming[1]} above this one")
        cards = [card for card in cards or scope.cards_partly_called(word) if owner in (None, card.owner)]
        if len({(card.owner, card.name, card.zone) for card in cards}) == 1:
            # An effect's tokens are alike, so their name means the next one.
            cards = [card for card in cards if card.card in scope.spare_tokens][:1] or cards
        if len(cards) == 1:
            scope.spare_tokens -= {cards[0].card}
            return cards[0].card
        if cards:
            ids = ", ".join(
                f"{c.card} ({scope.players[c.owner]}'s {c.name})" if scope.printing(c) else c.card for c in cards
            )
            raise Mistake(f"several cards are called '{word}'", f"Use an id: {ids}")
        known = [card.name if scope.printing(card) else card.card for card in scope.cards.values()]
        how = f'PLAYER has "{word}"' if scope.described else f"card {word} owner=... at=..."
        cause = f"there is no card '{word}'" if owner is None else f"{scope.players[owner]} has no card '{word}'"
        if owner is None and (near := nearest(word, known)):
            raise Mistake(cause, f"Did you mean '{near}'?")
        raise Undeclared(cause, f"Declare it first: {how}")
