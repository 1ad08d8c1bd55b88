"""Reads again the stored text of a card that an earlier release declared, keeping what the judge said of it."""

from msgspec.structs import replace

from ledger import events as ev
from ledger.events import effects as fx
from ledger.readers.notation.known_card import KnownCard
from ledger.readers.notation.typed import Printed, Typed

# Release 1.1 stored something for each sentence on these subjects, unless the judge said to ignore it.
_ALWAYS_NOTED = frozenset(
    ("battle", "effect-destruction", "substitution", "battle-damage", "figures", "calculation", "destination")
)


def reread(declared: ev.CardDeclared, printing: ev.Printing) -> ev.CardReread | None:
    """None for a card whose abilities were all typed, and whose text was only stored beside it."""
    card = KnownCard.of(printing)
    if not printing.kind or (card.printed and not any(each.text for each in declared.effects)):
        return None
    typed = [each for each in declared.effects if not each.text]
    abilities = Printed(effects=tuple(each for each in typed if not each.is_activated))
    figures = replace(abilities, atk=declared.atk, defense=declared.defense)
    card = card.settled(Typed(figures, effect=next((each for each in typed if each.is_activated), None)))
    idle = {each.text for each in declared.effects if each.kind == "remark"}
    effects = tuple(_as_ignored(each) if each.text in idle else each for each in card.effects)
    # A "?" is 0 until its text says more.
    unknown = 0 if printing.tribes and printing.game == "ygo" else None
    return ev.CardReread(
        declared.card,
        effects,
        declared.level or printing.level or printing.rank or printing.link,
        unknown if declared.atk is None else declared.atk,
        unknown if declared.defense is None and printing.link is None else declared.defense,
    )


def _as_ignored(effect: fx.Effect) -> fx.Effect:
    kept = (each for each in effect.abilities if _ALWAYS_NOTED.isdisjoint(fx.reach_of(each).bears_on))
    return replace(effect, abilities=tuple(kept))
