"""How much."""

from ledger.events import effects as fx
from projections.reports.effect_words import terms
from projections.reports.effect_words.selectors import every, several
from projections.reports.effect_words.terms import spaced
from projections.reports.effect_words.voice import Voice, not_understood, tells


def so_many(say: Voice, amount: fx.Amount, unit: str, units: str = "") -> str:
    """Such as "500 damage" and "damage equal to the ATK of this card"."""
    units = units or unit
    if isinstance(amount, int):
        return f"{amount} {unit if amount == 1 else units}"
    return f"{units} equal to {say(amount)}"


def is_a_loss(amount: fx.Amount) -> bool:
    return amount < 0 if isinstance(amount, int) else isinstance(amount, fx.Scaled) and amount.times < 0


def negated(amount: fx.Amount) -> fx.Amount:
    if isinstance(amount, fx.Scaled):
        return fx.Scaled(amount.amount, -amount.times, amount.per, amount.round_up)
    return -amount if isinstance(amount, int) else fx.Scaled(amount, -1)


@tells(fx.Count)
def _count(say: Voice, count: fx.Count) -> str:
    different = count.different and f"different {say.word(terms.TRAITS[count.different])}s among"
    return spaced("the number of", different, several(say, count.cards))


@tells(fx.Total)
def _total(say: Voice, total: fx.Total) -> str:
    gauge = say.word(terms.gauge(total.gauge, original=total.original, kind=total.kind))
    if total.gauge in ("materials", "counters"):
        return f"the number of {gauge} on {every(say, total.cards)}"
    if total.cards == fx.Subject():
        return f"its own {gauge}"
    cards = every(say, total.cards)
    which = (
        "highest"
        if total.highest
        else "total" * cards.startswith(("all ", "the cards", "the targets", "the chosen cards"))
    )
    return spaced("the", which, gauge, "of", cards)


@tells(fx.Scaled)
def _scaled(say: Voice, scaled: fx.Scaled) -> str:
    amount, rounding = say(scaled.amount), "(rounded up)" * scaled.round_up
    if scaled.per == 1:
        return amount if scaled.times == 1 else f"{scaled.times} times {amount}"
    if (scaled.times, scaled.per) == (1, 2):
        return spaced("half of", amount, rounding)
    return spaced(f"{scaled.times} for every {scaled.per} of", amount, rounding)


@tells(fx.Sum)
def _sum(say: Voice, total: fx.Sum) -> str:
    parts = [each for part in total.parts for each in (part.parts if isinstance(part, fx.Sum) else (part,))]
    fixed = sum(each for each in parts if isinstance(each, int))
    parts = [*(each for each in parts if not isinstance(each, int)), *[fixed] * bool(fixed)] or [0]
    said = (f"minus {say(negated(each))}" if is_a_loss(each) else f"plus {say(each)}" for each in parts)
    return " ".join(said).removeprefix("plus ")


@tells(fx.Outcome)
def _outcome(say: Voice, outcome: fx.Outcome) -> str:
    return "that amount" if outcome.name not in say.done else f"the result of “{say.done[outcome.name]}”"


tells(fx.Life)(lambda say, life: f"{say.whose(life.player)} {say.game.life}")
tells(fx.Gap)(lambda say, gap: f"the difference between {say(gap.one)} and {say(gap.other)}")
tells(fx.UnknownAmount)(lambda say, amount: not_understood(amount.words or "how much"))
