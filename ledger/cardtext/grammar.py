"""The grammar engine. A language has one `Grammar`, to which its modules add their rules.

A rule is a name with any number of patterns, tried in the order in which they were added:

    rule("side", "(you|your opponent) [do not] control <cards>", build)

`(a|b)` is a choice, `[a]` may be left out, `<name>` is another rule, `<name>*` is any number of it, and `...` is any
words. `build` gets the value of each `<name>`, or None for one that was left out, and refuses a match by returning
None. No rule may begin with itself. Each rule is tried once at each word, and the work on one phrase is limited, so no
text is slow to read.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import Any, TypeVar

Words = tuple[str, ...]
Build = Callable[..., Any]
B = TypeVar("B", bound=Build)
# A rule's value, and the word after it.
Reading = tuple[Any, int]
# The values found so far in a pattern, and the next word.
Match = tuple[tuple[Any, ...], int]
Pattern = Callable[["Parse", int], list[Match]]
# Reads words that no pattern can list.
Scan = Callable[[Words, int], Iterable[Reading]]
# The words that a pattern cannot match without, the pattern, and what builds its value.
Rule = tuple[frozenset[str], Pattern, Build]
# A word, or else the name of a rule, or else a pattern.
_Piece = tuple[str | None, str | None, Pattern]

# Several times what a printed sentence needs.
MOST_WORK = 6_000
MOST_WORDS = 200

PIECE = re.compile(r"<[\w-]+>\*?|[()\[\]|]|[^\s()\[\]|<]+")


class Grammar:
    def __init__(self) -> None:
        self.patterns: defaultdict[str, list[tuple[str, Build]]] = defaultdict(list)
        self.scans: dict[str, Scan] = {}
        self.wildcards: set[str] = set()
        self.openers: dict[str, Callable[[str], bool]] = {}
        self._starting: dict[tuple[str, str], list[Rule]] = {}

    def rule(self, name: str, pattern: str, build: Build = lambda value: value) -> None:
        self.patterns[name].append((pattern, build))

    def reads(self, name: str, *patterns: str) -> Callable[[B], B]:
        """`rule`, as a decorator."""

        def add(build: B) -> B:
            for pattern in patterns:
                self.rule(name, pattern, build)
            return build

        return add

    def table(self, name: str, meanings: dict[str, Any]) -> None:
        """Patterns that each have one fixed value."""
        for pattern, value in meanings.items():
            self.rule(name, pattern, lambda *_, value=value: value)

    def phrases(self, name: str, *patterns: str) -> None:
        """Patterns that are only there or not."""
        self.table(name, dict.fromkeys(patterns, True))

    def scan(self, name: str, read: Scan, *, wildcard: bool = False, first: Callable[[str], bool] = bool) -> None:
        """A wildcard takes words that are not understood, so it is tried only where nothing else will do.

        `first` tells the words that it can start with, which spares every rule that starts with it the others.
        """
        self.scans[name], self.openers[name] = read, first
        if wildcard:
            self.wildcards.add(name)

    def readings(self, name: str, words: Words, *, wildcards: bool = True) -> list[Any]:
        """Every way to read all of these words by that rule, the likeliest first."""
        for loose in (False, True)[: 1 + wildcards]:
            if found := [value for value, end in Parse(self, words, loose).read(name, 0) if end == len(words)]:
                return found
        return []

    def opening(self, name: str, words: Words) -> Reading | None:
        """The longest reading of their first words."""
        return max(Parse(self, words).read(name, 0), key=lambda reading: reading[1], default=None)

    def search(self, name: str, words: Words, *, wildcards: bool = False) -> Iterator[tuple[Any, int, int]]:
        """The longest reading at each word that has one, with where it starts and ends."""
        parse = Parse(self, words, wildcards)
        for at, word in enumerate(words):
            if self.can_read(name, word) and (found := parse.read(name, at)):
                value, end = max(found, key=lambda reading: reading[1])
                yield value, at, end

    def has(self, name: str, words: Words) -> bool:
        return any(self.search(name, words))

    def starting_with(self, name: str, word: str) -> list[Rule]:
        """Most patterns show which words they can start with, and so are never compiled."""
        if (found := self._starting.get((name, word))) is None:
            if name not in self.patterns and name not in self.scans:
                raise LookupError(f"the grammar has no rule {name}")
            fitting = (each for each in self.patterns.get(name, ()) if self._can_start(each[0], word))
            found = self._starting[name, word] = [(_needed(text), _compiled(text), build) for text, build in fitting]
        return found

    def can_read(self, name: str, word: str) -> bool:
        return bool(self.starting_with(name, word)) or (name in self.scans and self.openers[name](word))

    def _can_start(self, pattern: str, word: str) -> bool:
        words, rules = _first(pattern)
        return word in words or "..." in words or any(self.can_read(name, word) for name in rules)


class _TooHardError(Exception):
    pass


class Parse:
    def __init__(self, grammar: Grammar, words: Words, wildcards: bool = False) -> None:
        self.grammar, self.words, self.wildcards = grammar, words, wildcards
        self.known: dict[tuple[str, int], list[Reading]] = {}
        self.work = 0
        self.vocabulary = frozenset(words)

    def spend(self, work: int) -> None:
        self.work += work
        if self.work > MOST_WORK:
            raise _TooHardError

    def read(self, name: str, at: int) -> list[Reading]:
        try:
            return self.values(name, at) if len(self.words) <= MOST_WORDS and self.work <= MOST_WORK else []
        except (_TooHardError, RecursionError):
            return []

    def values(self, name: str, at: int) -> list[Reading]:
        if at >= len(self.words):
            return []
        if (found := self.known.get((name, at))) is None:
            grammar = self.grammar
            scans = name in grammar.scans and (self.wildcards or name not in grammar.wildcards)
            found = list(grammar.scans[name](self.words, at)) if scans else []
            for needed, pattern, build in grammar.starting_with(name, self.words[at]):
                for values, end in pattern(self, at) if needed <= self.vocabulary else ():
                    if (value := build(*values)) is not None and (value, end) not in found:
                        found.append((value, end))
                    self.spend(1)
            self.known[name, at] = found
        return found


@cache
def _first(pattern: str) -> tuple[set[str], set[str]]:
    """The words and the rules that a pattern can start with."""
    words: set[str] = set()
    rules: set[str] = set()
    # For each bracket that is open: whether it can be at the start, and whether one of its options can be empty.
    at_start, brackets = True, [[True, False]]
    for piece in PIECE.findall(pattern):
        if piece in "([":
            brackets.append([at_start, piece == "["])
        elif piece == "|":
            brackets[-1][1] |= at_start
            at_start = brackets[-1][0]
        elif piece in ")]":
            began, empty = brackets.pop()
            at_start = began and (empty or at_start)
        elif at_start:
            (rules if piece.startswith("<") else words).add(piece.strip("<>*"))
            at_start = piece.endswith("*")
    return words, rules


@cache
def _needed(pattern: str) -> frozenset[str]:
    """The words that stand outside all of its brackets."""
    depth, words = 0, set()
    for piece in PIECE.findall(pattern):
        depth += (piece in "([") - (piece in ")]")
        if piece == "|" and not depth:
            return frozenset()
        if not depth and piece[0] not in "<)]" and piece != "...":
            words.add(piece)
    return frozenset(words)


@cache
def _compiled(text: str) -> Pattern:
    return _choice(iter(PIECE.findall(text)))[0]


def _choice(pieces: Iterator[str], *, optional: bool = False) -> tuple[Pattern, int]:
    """Compiles up to the closing bracket. Also gives the number of values, which is that of the fullest option."""
    options: list[list[tuple[_Piece, int]]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            options.append([])
        elif piece in "([":
            inner, count = _choice(pieces, optional=piece == "[")
            options[-1].append(((None, None, inner), count))
        elif piece.endswith(">*"):
            options[-1].append(((None, None, _many(piece[1:-2])), 1))
        elif piece.startswith("<"):
            options[-1].append(((None, piece[1:-1], _any_words), 1))
        else:
            options[-1].append(((None if piece == "..." else piece, None, _any_words), 0))
    width = max(sum(count for _, count in option) for option in options)
    runs = [
        (
            option[0][0][0] if option else None,
            [piece for piece, _ in option],
            (None,) * (width - sum(n for _, n in option)),
        )
        for option in options + [[]] * optional
    ]

    # All of reading is spent here, so it is written as plain loops.
    def match(parse: Parse, at: int) -> list[Match]:
        found: list[Match] = []
        words = parse.words
        size = len(words)
        for first, run, padding in runs:
            if first and (at >= size or words[at] != first):
                continue
            matches: list[Match] = [((), at)]
            for word, name, inner in run:
                longer: list[Match] = []
                for got, end in matches:
                    if word:
                        if end < size and words[end] == word:
                            longer.append((got, end + 1))
                    elif name:
                        for value, after in parse.values(name, end):
                            longer.append(((*got, value), after))
                    else:
                        for more, after in inner(parse, end):
                            longer.append((got + more, after))
                if not (matches := longer):
                    break
                if len(matches) > 1 and not word:
                    parse.spend(len(matches))
            else:
                found += [(got + padding, end) for got, end in matches] if padding else matches
        return found

    return match, width


def _any_words(parse: Parse, at: int) -> list[Match]:
    return [((), end) for end in range(at, len(parse.words) + 1)]


def _many(name: str) -> Pattern:
    def match(parse: Parse, at: int) -> list[Match]:
        found: list[Match] = []
        longer: list[Match] = [((), at)]
        while longer:
            found = longer + found
            longer = [((*got, value), after) for got, end in longer for value, after in parse.values(name, end)]
            parse.spend(len(longer))
        return [((got,), end) for got, end in found]

    return match
