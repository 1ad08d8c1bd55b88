"""Verdicts and findings, as text."""

from collections.abc import Iterable, Sequence

from cli.terminal import say_wrapped
from ledger.events import Printing
from ledger.names import player_name
from projections.model import wording
from projections.model.verdicts import MISSING, Destruction, Finding, OpenPoint, Quote, Reason, Sign
from projections.reports.card_text import paragraphs, type_line
from projections.reports.phrases import label
from projections.rules.rulebook import RULES

BASES = {
    "derived": "derived from the rules and the recorded facts",
    "inferred": "inferred from the circumstances: something that the replay does not show, such as "
    "another card's continuous effect, could be the real cause",
    "recorded": "only the word of the source or of a judge",
    "uncertain": "not certain: card text that could not be worked out, or a figure that was not given, could change it",
}
SIGNS: dict[Sign, str] = {
    "figures": "the figures at damage calculation",
    "equip": "its monster having just gone",
    "link": "the chain link that was resolving",
    "tie": "a tie to a card that had just left the field",
    "delayed": "an earlier effect that destroys later",
    "drawn": "an earlier effect that destroys what is drawn",
    "shown": "the card that the engine showed just before",
    "own-text": "its own text, whose condition was met",
    "substitute": "a text that allows this substitution",
    "text": "the only text in play that fits, whose condition could not be checked",
    "engine": "the engine's word",
    "pointed": "a card that destroys, whose player pointed at it",
    "answered": "a card that destroys what it answers",
    "itself": "its own effect, which destroys it",
    "reach": "an activated card whose text can destroy it",
    "battled": "a battle that it can have lost, by the texts in play",
}


def say_reasons(reasons: Iterable[Reason], indent: str) -> None:
    for reason in sorted(reasons, key=lambda reason: reason.event):
        say_wrapped(reason.text, f"{indent}event {reason.event:<4} ")
        say_quotes(reason.quotes, indent + " " * 11)


def say_quotes(quotes: Iterable[Quote], indent: str) -> None:
    for quote in quotes:
        say_wrapped(str(quote), indent)


def say_unread(unread: Sequence[Quote], indent: str = "  ") -> None:
    if unread:
        heading = "Not certain. This could not be worked out from the text and the log, and could change the result:"
        say_wrapped(heading, indent, tone="note")
        for line in dict.fromkeys(f'{quote.card}: "{quote.text}" {quote.hint}'.strip() for quote in unread):
            say_wrapped(line, f"{indent}  ")
        if any(quote.text not in MISSING.values() and not quote.hint for quote in unread):
            how = "To settle it, type the ability under the card's line, or 'ignore unread'."
            say_wrapped(f"{how} For an effect that was used, type its steps.", f"{indent}  ")


def say_text(card: Printing, indent: str) -> None:
    for line in filter(None, (type_line(card), *paragraphs(card))):
        say_wrapped(line, f"{indent}| ")


def say_open_point(point: OpenPoint, indent: str) -> None:
    settled = f"A judge's ruling chose '{point.settled}'" if point.settled else "Nobody is blamed for either reading"
    say_wrapped(f"Open point {point.id}. {point.question} {settled}.", indent, tone="note")
    for reading in point.readings:
        say_wrapped(f"{reading.id}: {reading.text}", f"{indent}  ")


def say_grounds(fate: Destruction, indent: str, players: tuple[str, str] | None = None) -> None:
    say_reasons(fate.reasons, indent)
    if players and fate.player is not None:
        hedge = ", if so" if fate.basis in ("inferred", "uncertain") else ""
        say_wrapped(f"Responsible{hedge}: {player_name(players, fate.player)}.", indent)
    sign = f" It rests on {SIGNS[fate.sign]}." if fate.sign else ""
    say_wrapped(f"This verdict is {BASES[fate.basis]}.{sign}", indent)
    if fate.open_point:
        say_open_point(fate.open_point, indent)


def say_rule(rule: str, indent: str) -> None:
    if known := RULES.get(rule):
        say_wrapped(f"Rule {rule}: {known.text}", indent)


def verdict_line(fate: Destruction) -> str:
    is_open = fate.open_point and not fate.open_point.settled and fate.basis != "uncertain"
    basis = "open point" if is_open else fate.basis
    either = f", of {wording.listing(fate.candidates, 'or')}" if fate.candidates else ""
    return f"{label(fate.card)}: {wording.fate(fate)}{either}; {wording.ended(fate)} ({fate.rule}, {basis})"


def say_finding(finding: Finding, indent: str = "  ", *, brief: bool = False) -> None:
    """Prints a finding. `brief` leaves out the evidence, for where it is printed nearby."""
    about = f"at event {finding.event} ({finding.kind}, rule {finding.rule})"
    if not finding.stands:
        text = f"put right at event {finding.put_right}: the mistake {about}: {wording.headline(finding)}"
        say_wrapped(text, indent, tone="good")
        return
    label = "ERROR" if finding.severity == "error" else finding.severity
    message = wording.headline(finding) if brief else finding.message
    if finding.follows and finding.severity == "note":
        message = f"{wording.headline(finding)} This follows from the call at event {finding.follows}."
    say_wrapped(f"{label} {about}: {message}", indent, tone=finding.severity)
    say_quotes(dict.fromkeys(quote for reason in finding.reasons for quote in reason.quotes), f"{indent}  ")
