"""What must be so."""

from ledger.events import effects as fx
from projections.reports.effect_words.selectors import bounds, phrase, some, state
from projections.reports.effect_words.terms import listed, spaced
from projections.reports.effect_words.voice import Voice, not_understood, tells

_TIMES = {"damage-step": "the Damage Step", "damage-calculation": "damage calculation"}
_TIMES |= {"main-1": "Main Phase 1", "main-2": "Main Phase 2"}
_WITHIN = {"turn": "earlier this turn", "last-turn": "last turn", "duel": "earlier in the Duel"}


@tells(fx.Exists)
def _exists(say: Voice, exists: fx.Exists, *, holds: bool = True) -> str:
    parts = fx.terms(exists.cards)
    heads = (each for each in parts if isinstance(each, fx.This | fx.Ref | fx.Subject) or each in (fx.EQUIPPED, fx.FOE))
    if (head := next(heads, None)) and len(parts) > 1:
        rest = fx.both(*(each for each in parts if each is not head))
        return f"{say(head)} {'is' if holds else 'is not'} {state(say, rest)}"
    if head:
        return f"{say(head)} {'is' if holds else 'is not'} there"
    side = next((each for each in parts if isinstance(each, fx.Side) and not each.owner), None)
    if side and all(each == fx.ON_FIELD for each in fx.find(fx.In, parts)):
        rest = fx.both(*(each for each in parts if each not in (side, fx.ON_FIELD)))
        return f"{say(side)} {some(say, rest) if holds else phrase(say, rest, 'no', plural=True)}"
    return f"there is {phrase(say, exists.cards, 'a' if holds else 'no')}"


@tells(fx.During)
def _during(_: Voice, during: fx.During) -> str:
    return f"it is {_TIMES.get(during.time) or f'the {during.time.title()} Phase'}"


@tells(fx.NotSo)
def _not_so(say: Voice, condition: fx.NotSo) -> str:
    if isinstance(condition.part, fx.Exists):
        return _exists(say, condition.part, holds=False)
    if isinstance(condition.part, fx.During | fx.TurnOf):
        return say(condition.part).replace("it is", "it is not", 1)
    return f"it is not so that {_grouped(say, condition.part)}"


@tells(fx.Earlier)
def _earlier(say: Voice, earlier: fx.Earlier) -> str:
    often = f"{earlier.times} or more times" * (earlier.times > 1)
    return f"{spaced('this happened', often, _WITHIN[earlier.within])}: {say(earlier.trigger)}"


def _grouped(say: Voice, condition: fx.Condition) -> str:
    return f"({say(condition)})" if isinstance(condition, fx.Every | fx.Some) else say(condition)


tells(fx.Every)(lambda say, every: listed(_grouped(say, each) for each in every.parts))
tells(fx.Some)(lambda say, any_of: listed((_grouped(say, each) for each in any_of.parts), "or"))
tells(fx.Between)(lambda say, between: f"{say(between.amount)} is {bounds(say, between.least, between.most)}")
tells(fx.TurnOf)(lambda say, turn: f"it is {say.whose(turn.player, 'either player')} turn")
tells(fx.Done)(lambda say, done: spaced("this was done:", say.done.get(done.name, "the earlier step")))
tells(fx.PlayerIs)(lambda say, player: f'your Player card has "{player.name}" in its name')
tells(fx.Question)(lambda say, question: f"the log says that {question.words}")
tells(fx.UnknownCondition)(lambda say, condition: not_understood(condition.words or "a condition"))
