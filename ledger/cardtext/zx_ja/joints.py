"""How the steps of one sentence are joined to those before it, repeated, or given their bullets."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ledger.cardtext.zx_ja.amounts import times
from ledger.cardtext.zx_ja.bearings import step_bearings
from ledger.cardtext.zx_ja.verbs import NOTHING, REPEATED
from ledger.events import effects as fx
from ledger.events.effects import AnyStep, Choice, Effect

# More times than this is a doubt.
MOST_REPEATS = 6


def in_order(steps: Sequence[AnyStep]) -> AnyStep:
    steps = [each for each in steps if each != NOTHING]
    return steps[0] if len(steps) == 1 else fx.Sequence(tuple(steps))


def following(before: AnyStep, joint: fx.Joint, step: AnyStep) -> AnyStep:
    """What follows on an optional step belongs to it, so that a card named for either says that both were done."""
    if isinstance(before, fx.Later) or (isinstance(before, fx.If) and before.otherwise is None):
        return replace(before, step=following(before.step, joint, step))
    if isinstance(before, fx.May) and joint != "or-else":
        return replace(before, step=fx.Sequence((before.step, step), joint))
    return fx.Sequence((before, step), joint)


def for_each(step: AnyStep, count: fx.Amount, *, at_once: bool) -> AnyStep:
    """A standing bonus is one change for each card, so that each can be lost by itself."""

    choice = next(fx.find(Choice, step), None)
    # What is done to each card that is picked is done once, to more cards.
    picks = (choice, fx.Ref(choice.name)) if choice else ()

    def multiplied(part: object) -> object:
        if getattr(part, "cards", None) in picks:
            return part
        if isinstance(part, fx.Boost) and not at_once:
            return replace(part, times=count)
        if isinstance(part, fx.Boost | fx.Damage | fx.Draw | fx.ChangeLife):
            return replace(part, amount=times(part.amount, count))
        if isinstance(part, fx.Bullets):
            return replace(part, least=part.least and times(part.least, count), most=times(part.most, count))
        return part

    result = fx.changed(step, multiplied)
    if choice and isinstance(choice.most, int):
        most = times(choice.most, count)
        return fx.swapped(result, choice, replace(choice, least=most if choice.least else 0, most=most))
    if not choice and (result != step or set(fx.bearings_of(step)) <= {"permission"}):
        return result
    return fx.If(fx.UnknownCondition("につき"), step)


def with_bullets(step: AnyStep, read: Callable[[], list[AnyStep]], words: str) -> AnyStep:
    """`read` gives the bullets, each time with new names for their picks."""

    def filled(lead: object) -> object:
        if not isinstance(lead, fx.Bullets) or lead.options:
            return lead
        if not words:
            return fx.Unknown(words="以下の効果")
        if lead.name != REPEATED:
            return replace(lead, options=tuple(Effect(kind="card", body=each) for each in read()))
        if isinstance(lead.most, int) and lead.most <= MOST_REPEATS:
            return in_order([each for _ in range(lead.most) for each in read()])
        rounds = [fx.If(fx.Between(lead.most, 1 + nth), in_order(read())) for nth in range(MOST_REPEATS)]
        return in_order([*rounds, fx.If(fx.Between(lead.most, 1 + MOST_REPEATS), unread)])

    unread = fx.Unknown(step_bearings(words), words="●")
    leads = sum(not each.options for each in fx.find(fx.Bullets, step))
    if leads > 2:
        return fx.Unknown(words="以下の効果")
    return fx.changed(step, filled) if leads else in_order([step, unread]) if words else step


def used(body: AnyStep) -> tuple[AnyStep, bool]:
    """A line for an ability says that its first step was done, even if that is optional. Also gives whether it is.

    But where other steps are done regardless, the cards that the line names tell.
    """
    if isinstance(body, fx.May) and body.player == "you":
        return used(body.step)[0], True
    if isinstance(body, fx.If):
        step, optional = used(body.step)
        return replace(body, step=step), optional
    if not isinstance(body, fx.Sequence) or not body.steps:
        return body, False
    first, *rest = body.steps
    regardless = body.joint == "or-else" or not all(isinstance(each, fx.Later | fx.May) for each in rest)
    if regardless and any(fx.find(Choice, first)) and any(fx.find(Choice, rest)):
        return body, False
    step, optional = used(first)
    return replace(body, steps=(step, *rest)), optional
