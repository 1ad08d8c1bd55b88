"""WHO: some cards, by id or by words. And the conditions that are built from it."""

from collections.abc import Collection
from typing import get_args

from msgspec.structs import replace

from ledger.errors import Mistake
from ledger.events.abilities import (
    ARCHETYPE,
    KEYWORDS,
    MENTIONS,
    NAMED,
    OWN_WORDS,
    RESERVED,
    TAG,
    Bound,
    Condition,
    Count,
    Gauge,
    State,
    Who,
)
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES
from ledger.names import fold, nearest
from ledger.readers.notation.cursor import Cursor
from ledger.readers.notation.lines import Word
from ledger.readers.notation.scope import Scope

_FILLERS = ("is", "are", "was", "a", "an", "on", "card", "cards", "with")
_SIDES = {**dict.fromkeys(("opponent", "opponent's", "opposing"), "enemy"), **dict.fromkeys(("my", "your"), "own")}
_STATES = {state.replace("-", " "): Condition(state=state) for state in get_args(State)}
_GAUGES: dict[str, Gauge] = {gauge: gauge for gauge in ("level", "rank", "link", "materials", "counters")}
_COUNTS = {"cards": Count("cards"), "names": Count("names"), "types": Count("types"), "attributes": Count("attributes")}
_LIVES = {"life gap": Count("life-gap"), "enemy life": Count("enemy-life"), "life": Count("life")}
_BY_NAME = {"named": NAMED, "archetype": ARCHETYPE, "mentions": MENTIONS}
_MOST_JOINED = 8


def read_who(cursor: Cursor, until: Collection[str] = (), *, standing: bool = False, counted: bool = False) -> Who:
    """`standing` allows cards and tags that the log has yet to name. `counted` prefers a tag to an id."""
    cards = _read_ids(cursor, until, standing=standing, counted=counted)
    words: list[str] = []
    without: list[str] = []
    bounds: list[Bound] = []
    either: list[tuple[Who, ...]] = []
    parts: dict[str, Who] = {}
    zone = None
    started, typed = bool(cards), list(cursor.words)
    while cursor and not (started and (cursor.peek() in until or cursor.at_number())):
        started = True
        if cursor.peek() in cursor.scope.tags:
            words.append(_read_word(cursor, lenient=True))
        elif cursor.take("on the field", "on field"):
            zone = "field"
        elif cursor.take("anywhere"):
            zone = "anywhere"
        elif cursor.take("in"):
            zone = cursor.place()
        elif _at_bound(cursor):
            bounds.append(_read_bound(cursor))
        elif not cursor.scope.knows("effect") and cursor.take("effect monster", "effect monsters"):
            # A `card` line seldom says that a monster has an effect, so it is the others that must be told apart.
            words.append("monster")
            without += (f"{TAG}normal", "token")
        elif words and cursor.peek(1) and _take_or(cursor, words[-1]):
            options = [words.pop(), _read_word(cursor, lenient=standing)]
            while _take_or(cursor, options[-1]):
                options.append(_read_word(cursor, lenient=standing))
            either.append(tuple(Who(words=(word,)) for word in options))
        elif cursor.peek(1) and not {"except", "against"} & set(until) and (part := cursor.take("except", "against")):
            parts[part] = read_who(cursor, (*until, "except", "against"), standing=standing)
        elif cursor.take("not"):
            without.append(_read_word(cursor, lenient=standing))
        elif not cursor.take(*_FILLERS):
            words.append(_read_word(cursor, lenient=standing and not cards))
    if not (cards or words or without or bounds or zone or either or parts):
        raise cursor.missing("a card, or words such as 'own' or 'enemy'")
    if counted and cards and not words:
        # To count a named card is to ask whether it is there.
        zone = zone or "field"
    exceptions = (parts["except"],) if "except" in parts else ()
    who = Who(cards, tuple(words), tuple(without), zone, tuple(bounds), tuple(either), exceptions, parts.get("against"))
    return replace(who, unknown=_unknown(who, typed, cursor.scope))


def _take_or(cursor: Cursor, before: str) -> bool:
    """Between two kinds, sides, Types or Attributes, "and" also gives a choice, as in "spell and trap"."""
    if cursor.peek() != "and" or len(cursor.words) < 2:
        return bool(cursor.take("or"))
    scope, word = cursor.scope, cursor.words[1]
    after = _vocabulary_word(cursor, word) or fold(word.text)
    sorts = (set(scope.vocabulary.kinds.values()), {"own", "enemy"}, set(MONSTER_TYPES), set(ATTRIBUTES))
    return any({before, after} <= sort for sort in sorts) and bool(cursor.take("and"))


def _unknown(who: Who, typed: list[Word], scope: Scope) -> tuple[str, ...]:
    """A word with a capital, or in quotes, is meant as a tag even if no card here has it."""
    asked = {*who.words, *who.without, *(word for group in who.either for each in group for word in each.words)}
    asked -= {*OWN_WORDS, *MONSTER_TYPES, *ATTRIBUTES}
    plain = (fold(word.text) for word in typed if word.text.islower() and not word.quoted)
    return tuple(dict.fromkeys(key for key in plain if key in asked and not scope.knows(key)))


def _read_ids(cursor: Cursor, until: Collection[str], *, standing: bool, counted: bool) -> tuple[str, ...]:
    if not cursor or (_at_bound(cursor) and not cursor.at_card()):
        return ()
    scope, first = cursor.scope, cursor.words[0]
    key = fold(first.text)
    spelling = scope.cards[key].card if key in scope.cards else scope.coming.get(key, ("", 0))[0]
    if spelling and (key in scope.tags or _vocabulary_word(cursor, first)):
        following = Cursor(cursor.words[1:], scope)
        alone = not following or following.peek() in (*until, ",", "and", "is", "was") or following.at_number()
        as_tag = first.text != spelling and first.text in scope.tags.get(key, ())
        if counted or not alone or (standing and (as_tag or key in ("self", "all"))):
            return ()
    # An ability may speak of a tag that no card here has, and that must not be taken for a card.
    named = cursor.at_card() or (not (standing or counted) and cursor.at_part_of_a_name())
    if not spelling and (key in scope.tags or _vocabulary_word(cursor, first) or not named):
        return ()
    cards = cursor.listed(_coming_card if standing else Cursor.card)
    if len(set(cards)) < len(cards):
        raise Mistake("the same card is named twice", "One effect can choose a card only once")
    return cards


def _coming_card(cursor: Cursor) -> str:
    coming = cursor.scope.coming.get(fold(cursor.words[0].text)) if cursor else None
    if coming and not cursor.at_card():
        cursor.word("a card")
        return coming[0]
    return cursor.card()


def _vocabulary_word(cursor: Cursor, word: Word) -> str | None:
    vocabulary = cursor.scope.vocabulary
    if word.key in _SIDES and not cursor.scope.knows(word.key):
        return _SIDES[word.key]
    for key in (word.key, word.key.removesuffix("s")):
        if found := key if key in KEYWORDS else vocabulary.kinds.get(key) or vocabulary.positions.get(key):
            return found
    return None


def _read_word(cursor: Cursor, *, lenient: bool) -> str:
    if two := cursor.take("normal square", "player square"):
        return two.replace(" ", "-")
    if cursor.peek() in _BY_NAME and len(cursor.words) > 1 and cursor.words[1].quoted:
        return cursor.choice("named, archetype or mentions", _BY_NAME) + cursor.word("a name").text
    scope = cursor.scope
    for length in (3, 2):
        tag = fold(" ".join(word.text for word in cursor.words[:length]))
        if " " in tag and tag in scope.tags:
            del cursor.words[:length]
            return tag
    cursor.no_more_options()
    word = cursor.word("a word such as 'own', a kind or a tag")
    key = fold(word.text)
    if word.key in RESERVED:
        return word.key
    if key in scope.tags or word.quoted:
        spelt_like_ours = key in KEYWORDS or key in scope.vocabulary.positions or key.startswith(TAG)
        # In quotes it is a tag on purpose, even if no card here has it.
        return TAG + key if not scope.knows(key) or spelt_like_ours else key
    if known := _vocabulary_word(cursor, word):
        return known
    if lenient:
        # An ability may ask for a tag that no card here has. The audit notes each such word.
        may_be_a_slip = len(key) > 3 and word.text.islower()
        if may_be_a_slip and (meant := nearest(key, ("self", "other", "enemy", "adjacent"), 0.75)):
            raise Mistake(f"there is no card or tag '{word.text}'", f"Did you mean '{meant}'? Put a tag in quotes")
        return key
    ids = [card.card for card in scope.cards.values()] + [spelling for spelling, _ in scope.coming.values()]
    tags = [min(spellings) for spellings in scope.tags.values()]
    near = nearest(word.text, (*ids, *tags, *KEYWORDS, *scope.vocabulary.kinds))
    if near and fold(near) == key:
        raise Mistake(f"'{word.text}' is a card, and cannot follow other words", "Put commas between cards")
    hint = f"Did you mean '{near}'?" if near else f"Declare it first: card {word.text} owner=... at=..."
    raise Mistake(f"there is no card or tag '{word.text}'", hint)


def _at_bound(cursor: Cursor) -> bool:
    skip = cursor.peek() == "original"
    return cursor.peek(skip) in _gauges(cursor) and cursor.peek(skip + 1).isdigit()


def _gauges(cursor: Cursor) -> dict[str, Gauge]:
    return {**cursor.scope.vocabulary.stats, **_GAUGES}


def _read_bound(cursor: Cursor) -> Bound:
    original = bool(cursor.take("original"))
    stat = cursor.choice("a figure", _gauges(cursor))
    figure = cursor.number()
    # "Level 4" is how cards say it. "atk 1900" is more likely to be a slip.
    limit = cursor.take("or more", "or less") if stat in _GAUGES else cursor.expect("or more", "or less")
    return Bound(stat, None if limit == "or less" else figure, None if limit == "or more" else figure, original)


def read_times(cursor: Cursor, *, for_a_card: bool = True) -> Count | None:
    """Takes `times level of WHO`, and the like, from after an amount. A card's own number needs no `of`."""
    if not cursor.take("times"):
        return None
    if life := cursor.take(*_LIVES):
        return _LIVES[life]
    original = bool(cursor.take("original"))
    counts = {key: Count(gauge, original=original) for key, gauge in _gauges(cursor).items()} | _COUNTS
    count = cursor.choice("what is counted", counts)
    if cursor.take("of"):
        return replace(count, who=read_who(cursor, standing=True))
    if not for_a_card:
        raise Mistake("it does not say which cards are counted", "Add them, as in: times level of own monster")
    return count


def split_condition(cursor: Cursor, *, standing: bool) -> Condition | None:
    """Takes a closing `if ...`, `while ...` or `unless ...` off the line. `and if` and `or if` join several."""
    openers = [key for key in ("if", "while", "unless") if key not in cursor.scope.cards]
    rest = cursor.split_at(*openers)
    if rest is None:
        return None
    negated = rest.word("if").key == "unless"
    joined = sum(word.key in openers for word in rest.words)
    more = split_condition(rest, standing=standing) if joined < _MOST_JOINED else None
    if more and rest.take_last("or"):
        return Condition(one_of=(_read_condition(rest, negated=negated, standing=standing), more))
    if more:
        rest.take_last("and")
    first = _read_condition(rest, negated=negated, standing=standing)
    return Condition(all_of=(first, more)) if more else first


def _read_condition(rest: Cursor, *, negated: bool, standing: bool) -> Condition:
    if state := rest.take(*_STATES):
        rest.end()
        return replace(_STATES[state], opposite=negated)
    if rest.take("no"):
        negated = not negated
    count = 1
    if rest.at_number() and not rest.at_card():
        count = rest.number()
        rest.take("or more")
    who = read_who(rest, standing=standing, counted=count > 1)
    rest.end()
    if who == Who(who.cards):
        who = Who(who.cards, zone="field")
    return Condition(who, 0) if negated and count == 1 else Condition(who, count, opposite=negated)
