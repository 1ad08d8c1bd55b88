"""WHO: some cards, by id or by words. And the conditions that are built from it."""

from collections.abc import Callable, Collection

from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events.effects import Selector
from ledger.events.keywords import COUNTED, KEYWORDS, LIVES, OWN_WORDS, STATES
from ledger.events.words import ATTRIBUTES, MONSTER_TYPES
from ledger.names import fold, nearest
from ledger.readers.notation.cursor import Cursor
from ledger.readers.notation.lines import Word
from ledger.readers.notation.scope import Scope

# A tag can take the place of any keyword but these.
_RESERVED = ("all", "self", "other", "own", "enemy", "adjacent")
_FILLERS = ("is", "are", "was", "a", "an", "on", "card", "cards", "with")
_SIDES = {**dict.fromkeys(("opponent", "opponent's", "opposing"), "enemy"), **dict.fromkeys(("my", "your"), "own")}
_STATES = {state.replace("-", " "): condition for state, condition in STATES.items()}
_LIVES = {life.replace("-", " "): amount for life, amount in LIVES.items()}
_GAUGES: dict[str, fx.Gauge] = {gauge: gauge for gauge in ("level", "rank", "link", "materials", "counters")}
_BY_NAME: dict[str, Callable[[str], Selector]] = {"named": fx.Named, "archetype": fx.Archetype, "mentions": fx.Mentions}
# A `card` line seldom says that a monster has an effect, so it is the others that must be told apart.
_EFFECT_MONSTER = fx.both(fx.MONSTER, fx.Not(fx.Tagged("normal")), fx.Not(OWN_WORDS["token"]))
_MOST_JOINED = 8


def read_cards(
    cursor: Cursor, until: Collection[str] = (), *, standing: bool = False, counted: bool = False
) -> Selector:
    """`standing` allows cards and tags that the log has yet to name. `counted` prefers a tag to an id."""
    ids = _read_ids(cursor, until, standing=standing, counted=counted)
    parts: list[Selector] = [fx.Ids(ids)] if ids else []
    place: fx.In | None = None
    started, typed = bool(ids), list(cursor.words)
    while cursor and not (started and (cursor.peek() in until or cursor.at_number())):
        started = True
        if cursor.peek() in cursor.scope.tags:
            parts.append(_read_word(cursor, lenient=True))
        elif cursor.take("on the field", "on field"):
            place = fx.ON_FIELD
        elif cursor.take("anywhere"):
            place = fx.ANYWHERE
        elif cursor.take("in"):
            place = fx.In(cursor.place())
        elif _at_bound(cursor):
            parts.append(_read_bound(cursor))
        elif not cursor.scope.knows("effect") and cursor.take("effect monster", "effect monsters"):
            parts.append(_EFFECT_MONSTER)
        elif len(parts) > bool(ids) and cursor.peek(1) and _take_or(cursor, parts[-1]):
            options = [parts.pop(), _read_word(cursor, lenient=standing)]
            while _take_or(cursor, options[-1]):
                options.append(_read_word(cursor, lenient=standing))
            parts.append(fx.either(*options))
        elif cursor.peek(1) and not {"except", "against"} & set(until) and (word := cursor.take("except", "against")):
            other = read_cards(cursor, (*until, "except", "against"), standing=standing)
            parts.append(fx.Not(other) if word == "except" else fx.Related("battling", other))
        elif cursor.take("not"):
            parts.append(fx.Not(_read_word(cursor, lenient=standing)))
        elif not cursor.take(*_FILLERS):
            parts.append(_read_word(cursor, lenient=standing and not ids))
    if not (parts or place):
        raise cursor.missing("a card, or words such as 'own' or 'enemy'")
    if counted and parts == [fx.Ids(ids)]:
        # To count a named card is to ask whether it is there.
        place = place or fx.ON_FIELD
    return _with_doubts(fx.ranked(fx.both(*parts, place)), typed, cursor.scope)


def _take_or(cursor: Cursor, before: Selector) -> bool:
    """Between two kinds, sides, Types or Attributes, "and" also gives a choice, as in "spell and trap"."""
    if cursor.peek() != "and" or len(cursor.words) < 2:
        return bool(cursor.take("or"))
    word = cursor.words[1]
    pair = {before, _meaning(_vocabulary_word(cursor, word) or fold(word.text))}
    sorts = (cursor.scope.vocabulary.kinds.values(), ("own", "enemy"), MONSTER_TYPES, ATTRIBUTES)
    return any(pair <= set(map(_meaning, sort)) for sort in sorts) and bool(cursor.take("and"))


def _meaning(key: str) -> Selector:
    return OWN_WORDS.get(key) or fx.Word(key)


def _with_doubts(cards: Selector, typed: list[Word], scope: Scope) -> Selector:
    """A word with a capital, or in quotes, is meant as a tag even if no card here has it."""
    plain = {fold(word.text) for word in typed if word.text.islower() and not word.quoted}
    odd = {fx.Word(key) for key in plain.difference(MONSTER_TYPES, ATTRIBUTES) if not scope.knows(key)}
    return fx.changed(cards, lambda part: fx.Word(part.word, doubtful=True) if part in odd else part)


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


def _read_word(cursor: Cursor, *, lenient: bool) -> Selector:
    if two := cursor.take("normal square", "player square"):
        return KEYWORDS[two.replace(" ", "-")]
    if cursor.peek() in _BY_NAME and len(cursor.words) > 1 and cursor.words[1].quoted:
        return cursor.choice("named, archetype or mentions", _BY_NAME)(cursor.word("a name").text)
    scope = cursor.scope
    for length in (3, 2):
        tag = fold(" ".join(word.text for word in cursor.words[:length]))
        if " " in tag and tag in scope.tags:
            del cursor.words[:length]
            return fx.Word(tag)
    cursor.no_more_options()
    word = cursor.word("a word such as 'own', a kind or a tag")
    key = fold(word.text)
    if word.key in _RESERVED:
        return KEYWORDS[word.key]
    if key in scope.tags or word.quoted:
        spelt_like_ours = key in KEYWORDS or key in scope.vocabulary.positions
        # In quotes it is a tag on purpose, even if no card here has it.
        return fx.Tagged(key) if not scope.knows(key) or spelt_like_ours else _meaning(key)
    if known := _vocabulary_word(cursor, word):
        return OWN_WORDS[known]
    if lenient:
        # An ability may ask for a tag that no card here has. The audit notes each such word.
        may_be_a_slip = len(key) > 3 and word.text.islower()
        if may_be_a_slip and (meant := nearest(key, ("self", "other", "enemy", "adjacent"), 0.75)):
            raise Mistake(f"there is no card or tag '{word.text}'", f"Did you mean '{meant}'? Put a tag in quotes")
        return _meaning(key)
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


def _gauges(cursor: Cursor) -> dict[str, fx.Gauge]:
    return {**cursor.scope.vocabulary.stats, **_GAUGES}


def _read_bound(cursor: Cursor) -> fx.Measure:
    original = bool(cursor.take("original"))
    stat = cursor.choice("a figure", _gauges(cursor))
    figure = cursor.number()
    # "Level 4" is how cards say it. "atk 1900" is more likely to be a slip.
    limit = cursor.take("or more", "or less") if stat in _GAUGES else cursor.expect("or more", "or less")
    return fx.Measure(stat, None if limit == "or less" else figure, None if limit == "or more" else figure, original)


def read_amount(cursor: Cursor, each: int, *, for_a_card: bool = True) -> fx.Amount:
    """Takes `times level of WHO`, and the like, from after a number. A card's own figure needs no `of`."""
    if not cursor.take("times"):
        return each
    if life := cursor.take(*_LIVES):
        return fx.Scaled(_LIVES[life], each)
    original, gauges = bool(cursor.take("original")), _gauges(cursor)
    what = cursor.choice("what is counted", {key: key for key in (*gauges, *COUNTED)})
    cards = read_cards(cursor, standing=True) if cursor.take("of") else None
    if cards is None and not for_a_card:
        raise Mistake("it does not say which cards are counted", "Add them, as in: times level of own monster")
    cards = cards or fx.Subject()
    return fx.Scaled(
        fx.Total(gauges[what], cards, original) if what in gauges else fx.Count(cards, COUNTED[what]), each
    )


def split_condition(cursor: Cursor, *, standing: bool) -> fx.Condition | None:
    """Takes a closing `if ...`, `while ...` or `unless ...` off the line. `and if` and `or if` join several."""
    openers = [key for key in ("if", "while", "unless") if key not in cursor.scope.cards]
    rest = cursor.split_at(*openers)
    if rest is None:
        return None
    negated = rest.word("if").key == "unless"
    joined = sum(word.key in openers for word in rest.words)
    more = split_condition(rest, standing=standing) if joined < _MOST_JOINED else None
    one_will_do = bool(more) and rest.take_last("or")
    if more and not one_will_do:
        rest.take_last("and")
    first = _read_condition(rest, standing=standing)
    first = fx.opposite(first) if negated else first
    return fx.Some((first, more)) if more and one_will_do else fx.every(first, more)


def _read_condition(rest: Cursor, *, standing: bool) -> fx.Condition:
    if state := rest.take(*_STATES):
        rest.end()
        return _STATES[state]
    none, count = rest.take("no"), 1
    if rest.at_number() and not rest.at_card():
        count = rest.number()
        rest.take("or more")
    cards = read_cards(rest, standing=standing, counted=count > 1)
    rest.end()
    cards = fx.both(cards, fx.ON_FIELD) if isinstance(cards, fx.Ids) else cards
    there: fx.Condition = fx.Exists(cards) if count == 1 else fx.Between(fx.Count(cards), count, None if count else 0)
    return fx.opposite(there) if none else there
