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

# Several times what a printed sentence needs.
MOST_WORK = 6_000
MOST_WORDS = 200

PIECE = re.compile(r"<[\w-]+>\*?|[()\[\]|]|[^\s()\[\]|<]+")


class Grammar:
    def __init__(self) -> None:
        self.patterns: defaultdict[str, list[tuple[str, Build]]] = defaultdict(list)
        self.scans: dict[str, Scan] = {}
        self.wildcards: set[str] = set()
        self._starting: dict[tuple[str, str], list[tuple[Pattern, Build]]] = {}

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

    def scan(self, name: str, read: Scan, *, wildcard: bool = False) -> None:
        """A wildcard takes words that are not understood, so it is tried only where nothing else will do."""
        self.scans[name] = read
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
            if (self.starting_with(name, word) or name in self.scans) and (found := parse.read(name, at)):
                value, end = max(found, key=lambda reading: reading[1])
                yield value, at, end

    def has(self, name: str, words: Words) -> bool:
        return any(self.search(name, words))

    def starting_with(self, name: str, word: str) -> list[tuple[Pattern, Build]]:
        """Most patterns show which words they can start with, and so are never compiled."""
        if (found := self._starting.get((name, word))) is None:
            if name not in self.patterns and name not in self.scans:
                raise LookupError(f"the grammar has no rule {name}")
            fitting = (each for each in self.patterns.get(name, ()) if self._can_start(each[0], word))
            found = self._starting[name, word] = [(_compiled(text), build) for text, build in fitting]
        return found

    def _can_start(self, pattern: str, word: str) -> bool:
        words, rules = _first(pattern)
        return word in words or "..." in words or any(r in self.scans or self.starting_with(r, word) for r in rules)


class _TooHardError(Exception):
    pass


class Parse:
    def __init__(self, grammar: Grammar, words: Words, wildcards: bool = False) -> None:
        self.grammar, self.words, self.wildcards = grammar, words, wildcards
        self.known: dict[tuple[str, int], list[Reading]] = {}
        self.work = 0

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
            for pattern, build in grammar.starting_with(name, self.words[at]):
                for values, end in pattern(self, at):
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
def _compiled(text: str) -> Pattern:
    return _choice(iter(PIECE.findall(text)))[0]


def _choice(pieces: Iterator[str], *, optional: bool = False) -> tuple[Pattern, int]:
    """Compiles up to the closing bracket. Also gives the number of values, which is that of the fullest option."""
    options: list[list[tuple[Pattern | str, int]]] = [[]]
    for piece in pieces:
        if piece in ")]":
            break
        if piece == "|":
            options.append([])
        elif piece in "([":
            options[-1].append(_choice(pieces, optional=piece == "["))
        elif piece.startswith("<"):
            options[-1].append(((_many if piece.endswith("*") else _one)(piece.strip("<>*")), 1))
        else:
            options[-1].append((_any_words if piece == "..." else piece, 0))
    runs = [[part for part, _ in option] for option in options + [[]] * optional]
    width = max(sum(count for _, count in option) for option in options)

    def match(parse: Parse, at: int) -> list[Match]:
        found: list[Match] = []
        word = parse.words[at] if at < len(parse.words) else None
        for run in runs:
            if not run or run[0] == word or not isinstance(run[0], str):
                for got, end in _run(run, parse, at):
                    found.append((got + (None,) * (width - len(got)), end))
        return found

    return match, width


def _run(parts: list[Pattern | str], parse: Parse, at: int) -> list[Match]:
    words = parse.words
    matches: list[Match] = [((), at)]
    for part in parts:
        if isinstance(part, str):
            matches = [(got, end + 1) for got, end in matches if end < len(words) and words[end] == part]
        else:
            matches = [(got + more, after) for got, end in matches for more, after in part(parse, end)]
            if len(matches) > 1:
                parse.spend(len(matches))
        if not matches:
            break
    return matches


def _any_words(parse: Parse, at: int) -> list[Match]:
    return [((), end) for end in range(at, len(parse.words) + 1)]


def _one(name: str) -> Pattern:
    return lambda parse, at: [((value,), end) for value, end in parse.values(name, at)]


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
