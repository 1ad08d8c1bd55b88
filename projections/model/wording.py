"""The phrases that verdicts, findings and the log share."""

from collections.abc import Iterable, Sequence

from ledger.events import AwaitedEvent, Call, Chatted
from ledger.events.words import MONSTER_ZONES, SPELL_ZONES
from projections.model.board import Board
from projections.model.verdicts import Basis, Destruction, Fate, Finding, Reason

_PLACES = {
    "hand": "the hand",
    "deck": "the Deck",
    "extra": "the Extra Deck",
    "graveyard": "the Graveyard",
    "banished": "banishment",
    "life": "Life",
    "resource": "Resource",
    "charge": "Charge",
    "trash": "Trash",
    "dynamis": "Dynamis",
    "removed": "the removed cards",
    "field": "the Field Zone",
    "m6": "Extra Monster Zone m6",
    "m7": "Extra Monster Zone m7",
    "material": "the Xyz materials",
    "no-zone": "no zone",
    "gone": "nowhere",
}
STATS = {"power": "Power", "atk": "ATK", "def": "DEF"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth")


def place(zone: str) -> str:
    return _PLACES.get(zone, zone)


def where(zone: str) -> str:
    """For where it does not matter which Monster Zone or Spell & Trap Zone a card is in."""
    return "on the field" if zone in (*MONSTER_ZONES, *SPELL_ZONES) else f"in {place(zone)}"


def went(zone: str) -> str:
    special = {"banished": "was banished", "removed": "was removed from the game", "gone": "ceased to exist"}
    return special.get(zone) or f"went to {place(zone)}"


def ended(fate: Fate) -> str:
    return went(fate.to) + (f", or to {place(fate.or_to)} if it is a Z/X Extra" if fate.or_to else "")


def sent(zone: str) -> str:
    """The phrase for a move to this zone, to follow "destroyed and"."""
    return went(zone).removeprefix("was ") if zone in ("banished", "removed") else f"sent to {place(zone)}"


def takes_instead(zone: str, bound: str) -> str:
    """What a redirect does to "it"."""
    special = {"banished": "banishes it", "removed": "removes it from the game"}
    if zone in special:
        return f"{special[zone]} instead of letting it go to {place(bound)}"
    return f"takes it to {place(zone)} instead of {place(bound)}"


def ordinal(number: int) -> str:
    return _ORDINALS[number - 1] if 0 < number <= len(_ORDINALS) else f"number {number}"


def listing(items: Iterable[object], joint: str = "and") -> str:
    *most, last = [str(item) for item in items] or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def stop(text: str) -> str:
    return text if text.endswith((".", "?", "!", "。")) else f"{text}."


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return stop(sentence_case(text))


def cause(by: str, sources: Iterable[object] = ()) -> str:
    named = listing(sources)
    if by == "battle":
        return f"by battle with {named}" if named else "by battle"
    if by == "effect":
        return f"by the effect of {named}" if named else "by an effect"
    return "by rule" if by == "rule" else "with no known cause"


def fate(destruction: Destruction, *notes: str) -> str:
    """The game's own term for the cause follows in brackets, with any `notes`."""
    aside = ", ".join(filter(None, (destruction.term, *notes)))
    return plain_fate(destruction) + (aside and f" ({aside})")


def plain_fate(destruction: Destruction) -> str:
    """For the middle of a finding or a reason."""
    if destruction.by == "unknown" and destruction.basis == "inferred":
        return "possibly destroyed"
    nobody = ", with no card credited" if destruction.by == "rule" else ""
    return f"destroyed {cause(destruction.by, destruction.sources)}{nobody}"


def hedged(text: str, basis: Basis) -> str:
    return f"Not certain. {text}" if basis == "uncertain" else text


def tally(known: int, unknown: int, detail: str = "") -> str:
    """The count of destructions in words.

    Those of unknown cause are counted apart, as they may be no destructions at all.
    """
    return count(known, "destruction") + detail + f", and {unknown:,} of unknown cause" * bool(unknown)


def call(board: Board, said: Call) -> str:
    """What a call says of its card, without the card."""
    if not said.destroyed:
        return "not destroyed"
    sources = [board.name(source, shown=True) for source in said.sources]
    parts = ["destroyed", listing((cause(by, sources) for by in said.by), "or")]
    parts += ["by the opponent" * said.by_opponent, "on the field" * said.on_field]
    return " ".join(filter(None, parts)) + (f" and {sent(said.to)}" if said.to else "")


def trigger(board: Board, waits_for: AwaitedEvent) -> str:
    """What a trigger says of its card, to follow "was" or "to be"."""
    if waits_for.what == "destroyed" or (waits_for.what == "destroys" and waits_for.card not in waits_for.sources):
        return call(board, waits_for)
    if waits_for.what == "destroys":
        return "the destroyer of a monster by battle"
    sources = [board.name(source, shown=True) for source in waits_for.sources]
    parts = [sent(waits_for.to) if waits_for.to else "taken off the field", "from the field" * waits_for.on_field]
    parts += [listing((cause(by, sources) for by in waits_for.by), "or"), "by the opponent" * waits_for.by_opponent]
    return " ".join(filter(None, parts))


def chain(reasons: Iterable[Reason]) -> str:
    return "; ".join(f"{r.text} ({'' if index else 'event '}{r.event})" for index, r in enumerate(reasons))


def headline(finding: Finding) -> str:
    """A finding's message without its chain of evidence."""
    head = finding.message.partition(chain(finding.reasons))[0] if finding.reasons else finding.message
    return stop(head.removesuffix(" By the rules, ").rstrip(": "))


def speaker(said: Chatted, players: Sequence[str]) -> str:
    return (said.speaker or "Somebody") if said.player is None else players[said.player]


def chat_line(speaker: str, text: str, *, judge: bool) -> str:
    return f"{'The judge ' * judge}{speaker} says: {text}"
