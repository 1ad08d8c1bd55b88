"""One top-level line, with what stands under it, as an action."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Literal

from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.errors import Mistake
from ledger.events import effects as fx
from ledger.events import statements as st
from ledger.events.actions import Action, Fact, Remark
from ledger.events.words import Ending, Phase, Timing
from ledger.names import fold
from ledger.readers.notation.abilities import check_game
from ledger.readers.notation.calls import read_call, read_trigger
from ledger.readers.notation.cards import read_card
from ledger.readers.notation.cursor import Cursor, suggest
from ledger.readers.notation.has import is_has, printed_use, read_has
from ledger.readers.notation.lines import Line
from ledger.readers.notation.notes import Notes
from ledger.readers.notation.scope import Scope
from ledger.readers.notation.steps import NO_STEPS, STEPS, UNDER_AN_EFFECT, read_step, with_step

_REMARKS = ("ruled", "choose")
_RESOLVING = ("effect", "trigger", "chain")
# These take lines under them.
BLOCKS = ("card", "has", "attack", *_RESOLVING)
# The effect that negates one of these can stand under it.
ANSWERABLE = ("summon", "activate", "flip")
_TIMINGS: dict[str, Timing] = {
    "declaration": "declaration",
    "start": "start",
    "before-calculation": "before-calculation",
    "during-calculation": "calculation",
    "after-calculation": "after-calculation",
    "end": "end",
}
_PHASES: dict[str, Phase] = {phase: phase for phase in ("standby", "main", "battle", "end")}
_ENDINGS: dict[str, Ending] = {way: way for way in ("life", "concession", "time", "deck-out", "penalty", "card")}
_USAGE = {
    "turn": "turn PLAYER number=3",
    "life": "life PLAYER 4000",
    "attack": "attack CARD TARGET",
    "effect": "effect CARD paying CARD on CARD choosing CARD, or: effect CARD because CARD destroyed by battle",
    "phase": "phase end",
    "trigger": "trigger CARD",
    "chain": "chain, with an 'effect CARD' line under it for each link",
    "ruled": "ruled CARD destroyed by effect of CARD",
    "choose": "choose to save CARD with CARD",
    "saw": "saw CARD at PLACE, or saw PLAYER life 4000",
    "answer": 'answer CARD yes, or answer CARD "words from the question" no',
    "result": "result PLAYER wins by time, or result draw",
    "concede": "concede PLAYER",
    "game": "game 2",
    "tournament": 'tournament "Winter Cup" round=3 table=7',
}
KEYWORDS = ("card", *_USAGE, *STEPS)
HEADINGS = ("match", "rules", "option", "players", "cards")


def statement_of(line: Line) -> str:
    """Its keyword, as far as that can be told without knowing the players. A `has` line begins with one of those."""
    if not any(word.key == "has" for word in line.words) or line.keyword in ("card", "match", "players", "cards"):
        return line.keyword
    return "has" if line.keyword not in (*KEYWORDS, *UNDER_AN_EFFECT) or line.words[1].key == "has" else line.keyword


def _cursor(line: Line, scope: Scope) -> Cursor:
    return Cursor(line.words[1:], scope, _USAGE[line.keyword])


def read_action(line: Line, scope: Scope, notes: Notes) -> Action | None:
    """None if the line has a mistake, which is then in `notes`."""
    action, before = Action(line.number), len(notes.problems)
    keyword = "has" if is_has(line, scope) else line.keyword
    with notes.on(line, leaf=keyword not in (*BLOCKS, *ANSWERABLE)):
        if keyword == "card":
            action.facts = tuple(read_card(line, scope, notes))
        elif keyword == "has":
            action.facts = tuple(read_has(line, scope, notes))
        elif keyword == "attack":
            action.statement = _attack(line, scope, notes, action)
        elif keyword in _RESOLVING:
            action.statement = _resolving(line, scope, notes, action, in_battle=False)
        elif keyword in _REMARKS:
            action.remarks = (_remark(line, scope),)
        elif keyword in ANSWERABLE:
            action.statement = _answerable(line, scope, notes, action)
        elif keyword in STEPS:
            action.statement = read_step(line, scope)
        elif keyword in _USAGE:
            cursor = _cursor(line, scope)
            if read := _FACTS.get(keyword):
                action.facts = (read(cursor),)
            else:
                action.statement = _course_of_play(keyword, cursor, line.number)
            cursor.end()
        elif keyword in UNDER_AN_EFFECT:
            hint = "Indent it under the 'effect CARD' line that does it, or under the 'card' whose ability it is"
            raise Mistake(f"'{keyword}' cannot stand alone", hint)
        elif keyword in HEADINGS:
            raise Mistake(f"'{keyword}' belongs at the head of a log")
        elif (seat := Cursor(line.words, scope).maybe_player()) is not None:
            hint = f'Write it like: {scope.players[seat]} has "Card Name"'
            raise Mistake("only a 'has' line begins with a player", hint)
        else:
            known = (*KEYWORDS, "rules", "players")
            raise Mistake(f"'{line.words[0].text}' is not a statement", suggest(line.words[0].text, known))
    return action if len(notes.problems) == before else None


def _course_of_play(keyword: str, cursor: Cursor, line: int) -> st.AnyStatement:
    if keyword == "turn":
        number = cursor.option("number", Cursor.number)
        return st.Turn(cursor.player(), number, line=line)
    if keyword == "phase":
        return st.NewPhase(cursor.choice("a phase", _PHASES), line=line)
    if keyword == "life":
        return fx.ChangeLife(cursor.player(), cursor.number(), "set", line=line)
    if keyword == "game":
        if cursor:
            cursor.number()
        cursor.scope.new_game()
        return st.NewGame(line=line)
    if keyword == "concede":
        return st.Result(1 - cursor.player(), "concession", line=line)
    if cursor.peek(1) != "wins" and cursor.take("draw"):
        return st.Result(None, "time" if cursor.take("by time", "on time") else "draw", line=line)
    winner = cursor.player()
    cursor.expect("wins")
    ending = cursor.choice("a way to win", _ENDINGS) if cursor.take("by", "on") else "unknown"
    return st.Result(winner, ending, line=line)


def _tournament(cursor: Cursor) -> ev.MatchFiled:
    round_, table = cursor.option("round", Cursor.text), cursor.option("table", Cursor.text)
    day = cursor.option("date", _date)
    return ev.MatchFiled(cursor.text(), round_, table, day)


def _date(cursor: Cursor) -> str:
    text = cursor.word("a date").text
    try:
        return date.fromisoformat(text).isoformat()
    except ValueError:
        raise Mistake(f"'{text}' is not a date", "Write the year first, like 2026-03-14") from None


def _saw(cursor: Cursor) -> ev.Saw:
    card, player = cursor.card_or_player()
    if card is None:
        cursor.expect("life")
        cursor.take("=")
        return ev.Saw("life", cursor.number(), player=player)
    if cursor.take("at =", "at", "in"):
        return ev.Saw("place", cursor.whereabouts(), card)
    figures: dict[str, Literal["power", "atk", "def", "damage"]] = {**cursor.scope.vocabulary.stats, "damage": "damage"}
    what = cursor.choice("'at' or a figure", figures)
    cursor.take("=")
    return ev.Saw(what, cursor.signed(), card)


def _answer(cursor: Cursor) -> ev.Answered:
    card = cursor.card()
    words = cursor.word("words").text if len(cursor.words) > 1 and cursor.words[0].quoted else ""
    asked = fx.questions_of(cursor.scope.cards[fold(card)].effects)
    if words and not any(fold(words) in fold(each) for each in asked):
        raise Mistake(
            f"no question on that card has the words '{words}'", "Copy them from the audit, or leave them out"
        )
    return ev.Answered(card, cursor.choice("yes or no", {"yes": True, "no": False}), words)


_FACTS: dict[str, Callable[[Cursor], Fact]] = {"saw": _saw, "answer": _answer, "tournament": _tournament}


def _remark(line: Line, scope: Scope) -> Remark:
    cursor = _cursor(line, scope)
    event: ev.Chosen | ev.Claimed | ev.DamageClaimed
    if line.keyword == "choose":
        saves = cursor.card() if cursor.take("to save") else None
        event = ev.Chosen(cursor.listed(Cursor.card) if not saves or cursor.take("with") else (), saves)
    elif any(word.key in ("takes", "took") and word.key not in scope.cards for word in cursor.words):
        card, player = cursor.card_or_player() if scope.vocabulary.card_damage else (None, cursor.player())
        cursor.expect("takes", "took")
        event = ev.DamageClaimed(cursor.number(), card, player)
        cursor.take("damage")
    else:
        event = ev.Claimed(read_call(cursor))
    cursor.end()
    return Remark(line.number, event)


def _play_under(line: Line, scope: Scope, notes: Notes, action: Action) -> Iterator[Line]:
    """The lines under this one, but for remarks. At any depth, those go to the action."""
    for under in line.under:
        if under.keyword in _REMARKS:
            with notes.on(under, leaf=True):
                action.remarks += (_remark(under, scope),)
        else:
            yield under


def _attack(line: Line, scope: Scope, notes: Notes, action: Action) -> st.Attack:
    effects = []
    for under in _play_under(line, scope, notes, action):
        with notes.on(under):
            if under.keyword not in _RESOLVING:
                otherwise = "Put it under an 'effect CARD' line, or indent it less"
                hint = suggest(under.keyword, (*_RESOLVING, *_REMARKS), otherwise)
                raise Mistake(f"'{under.words[0].text}' cannot stand directly under an attack", hint)
            effects.append(_resolving(under, scope, notes, action, in_battle=True))
    cursor = _cursor(line, scope)
    attacker = cursor.card()
    target, player = cursor.card_or_player()
    if replayed := bool(cursor.take("replayed")):
        check_game("replayed", scope, lambda game: game.steps)
    cursor.end()
    return st.Attack(attacker, target, player, tuple(effects), replayed, line=line.number)


def _answerable(line: Line, scope: Scope, notes: Notes, action: Action) -> st.AnyStatement:
    step, answer = read_step(line, scope), None
    for under in _play_under(line, scope, notes, action):
        with notes.on(under):
            if answer or under.keyword not in _RESOLVING:
                raise Mistake(f"only the one effect that answers it can stand under '{line.keyword}'", "Indent it less")
            answer = _resolving(under, scope, notes, action, in_battle=False)
    return replace(answer, answers=(step,)) if answer else step


def _resolving(line: Line, scope: Scope, notes: Notes, action: Action, *, in_battle: bool) -> st.Use | st.Chain:
    if line.keyword != "chain":
        return _effect(line, scope, notes, action, in_battle=in_battle)
    check_game("chain", scope, lambda game: game.steps)
    links = []
    for under in _play_under(line, scope, notes, action):
        with notes.on(under):
            if under.keyword not in ("effect", "trigger", "activate"):
                hint = "Begin each link with 'effect CARD', and indent what it does under that"
                raise Mistake(f"'{under.words[0].text}' cannot stand directly under a chain", hint)
            links.append(_effect(under, scope, notes, action, in_battle=False))
    cursor = _cursor(line, scope)
    when = _timing(cursor, in_battle=in_battle)
    cursor.end()
    if len(links) > limits.LINKS_IN_A_CHAIN:
        raise Mistake(f"a chain can have at most {limits.LINKS_IN_A_CHAIN} links")
    return st.Chain(tuple(links), when or "declaration", at_declaration=when == "declaration", line=line.number)


def _timing(cursor: Cursor, *, in_battle: bool) -> Timing | None:
    when = cursor.option("when", lambda cursor: cursor.choice("a moment of a battle", _TIMINGS))
    if when and not in_battle:
        raise Mistake("when= is for an effect during a battle", "Indent this effect, or its chain, under its attack")
    return when


def _effect(line: Line, scope: Scope, notes: Notes, action: Action, *, in_battle: bool) -> st.Use:
    effect = NO_STEPS
    for under in _play_under(line, scope, notes, action):
        with notes.on(under, leaf=True):
            effect = with_step(effect, under, scope, KEYWORDS)
    cursor = Cursor(line.words[1:], scope, _USAGE["effect"])
    when, player = _timing(cursor, in_battle=in_battle), cursor.option("player", Cursor.player)
    number, option = cursor.option("number", Cursor.number), cursor.option("option", Cursor.number)
    card, named = cursor.card(), dict.fromkeys(("on", "paying", "choosing"), tuple[str, ...]())
    shares: dict[str, int] = {}

    def card_and_share(cursor: Cursor) -> str:
        card = cursor.card()
        if scope.vocabulary.card_damage and cursor.take("="):
            shares[card] = cursor.number()
        return card

    while role := cursor.take(*named):
        if named[role]:
            raise Mistake(f"'{role}' is given twice", "List its cards with commas between them")
        # One card can serve two picks, but pays only once.
        named[role] = cursor.different_cards() if role == "paying" else cursor.listed(card_and_share)
    lingering = bool(cursor.take("lingering", "not activated"))
    because = read_trigger(cursor, card) if cursor.peek() in ("because", "when", "if") else None
    cursor.end()
    typed = None if effect == NO_STEPS else effect
    use = st.Use(
        card,
        typed,
        because,
        when or "declaration",
        player,
        at_declaration=when == "declaration",
        lingering=lingering,
        shares=tuple(shares.items()),
        line=line.number,
    )
    use = replace(
        use, chosen=named["on"], paying=named["paying"], choosing=named["choosing"], number=number, option=option
    )
    return printed_use(use, scope, is_trigger=line.keyword == "trigger")
