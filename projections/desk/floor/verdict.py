"""What the rules make of a call: the answers to give at the table, with their grounds."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import Stat
from ledger.readers.notation.known_card import open_points
from projections.desk.floor import situation as said
from projections.desk.floor.playing import PRINTED, Played
from projections.hearing.audit import Audit, audit
from projections.model import wording
from projections.model.verdicts import MISSING, Basis, Finding, OpenPoint, Quote, Reason
from projections.reports.snapshot import board_at
from projections.reports.story import Told, history
from projections.reports.why import Episode, why

_MISRULED = "The table's ruling is wrong."


class Point(Struct, frozen=True):
    """One answer. In its `reasons`, "it" is its card."""

    kind: Literal["wrong", "doubt", "right", "destroyed", "survived", "left"]
    text: str
    rule: str = ""
    card: str = ""
    detail: str = ""
    reasons: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    open_point: OpenPoint | None = None
    basis: Basis = "derived"


class Doubt(Struct, frozen=True):
    """An unread sentence. It is answered by what it `means`, or if it is about a `use`, by saying that again."""

    card: str
    text: str
    means: bool
    use: int | None
    # It is a figure that is printed as "?", and is answered by giving that.
    figure: Stat | None = None


class Verdict(Struct, frozen=True):
    points: list[Point] = []
    unread: list[Doubt] = []
    # What each player's life changed by, or 0 where the table gave them the wrong damage.
    life: tuple[int, int] = (0, 0)
    story: list[Told] = []


def verdict_on(played: Played, standing: dict[int, said.Said], names: dict[str, str]) -> Verdict:
    match, first = played.match, played.first_play
    if first > len(match.entries):
        return Verdict()
    result, story = audit(match), history(match)[first - 1 :]
    findings = [each for each in result.findings if each.event >= played.first and each.stands]
    unread = list(_doubts(played, result, standing))
    faults = [_finding(each, match, standing, names) for each in findings if each.kind != "open-point"]
    wrongs = [each for each in faults if each.kind == "wrong"]
    # The board follows a wrong ruling, and what comes of that must not read as the rules' own answer.
    misruled = {each.card for each in wrongs if each.text == _MISRULED}
    fates = [each for each in _fates(played, story, names) if each.card not in misruled]
    points = [*wrongs, *_upheld(played, standing, findings, unread, names), *fates]
    if not (fates or wrongs):
        points.append(Point("survived", "No card is destroyed.", _rule_for_nothing(played)))
    points += [each for each in faults if each.kind != "wrong"]
    if unread or any(each.basis == "uncertain" for each in points):
        points = [replace(each, basis="uncertain") for each in points]
    before, after = board_at(match, first - 1).life, played.board.life
    stated = {each.player for each in standing.values() if isinstance(each, said.Took) and not each.card}
    miscounted = stated if any(each.kind == "wrong-life" for each in findings) else ()
    one, other = (0 if seat in miscounted else after[seat] - before[seat] for seat in (0, 1))
    return Verdict(points, unread, (one, other), [each for each in story if not each.minor])


def _rule_for_nothing(played: Played) -> str:
    cites, entries = played.choices.game.cites, played.match.entries[played.first_play - 1 :]
    fought = any(isinstance(each.event, ev.BattleStep) for each in entries)
    return cites.no_cause if played.choices.vocabulary.card_damage or not fought else cites.battle_damage


def _fates(played: Played, story: list[Told], names: dict[str, str]) -> Iterator[Point]:
    found = []
    for card in dict.fromkeys(card.id for told in story for card in told.cards if card.id in names):
        for answer in why(played.match, card, game=played.board.game):
            if answer.card.id == card:
                found += [(each, card) for each in answer.episodes if each.event >= played.first_play]
    order = ("destroyed", "survived", "left")
    # That a battle's winner stays goes without saying.
    fatal = {episode.rule for episode, _ in found if episode.destruction and episode.destruction.by == "battle"}
    found = [(each, card) for each, card in found if each.outcome != "survived" or each.rule not in fatal]
    attackers = {told.cards[0].id for told in story if told.type == "attack-declared"}
    found.sort(key=lambda each: (order.index(each[0].outcome), each[1] in attackers, each[0].event))
    for episode, card in found:
        yield _fate(episode, card, names[card])


def _fate(episode: Episode, card: str, name: str) -> Point:
    text, detail, fate = f"{name} is not destroyed.", "", episode.destruction
    if fate:
        text = f"{name} is {wording.fate(fate)}."
        denials = (f"Not {wording.cause(each.by, filter(None, [each.source]))}. " for each in fate.not_by)
        detail = f"{''.join(denials)}It {wording.ended(fate)}."
    elif episode.outcome == "left":
        detail = wording.sentence(episode.text.partition(": ")[2])
    reasons, quotes = _grounds(episode.reasons)
    open_point = fate.open_point if fate else None
    return Point(episode.outcome, text, episode.rule, card, detail, reasons, quotes, open_point, episode.basis)


def _finding(finding: Finding, match: ev.Match, standing: dict[int, said.Said], names: dict[str, str]) -> Point:
    text, card = wording.headline(finding), finding.card.id if finding.card else ""
    grounds = _grounds(finding.reasons)
    if finding.severity != "error":
        return Point("doubt", text, finding.rule, card, "", *grounds)
    about, detail = standing.get((match.entries[finding.event - 1].place or 0) - 1), ""
    if finding.kind == "wrong-trigger" and isinstance(about, said.Uses):
        text, detail = f"{names[about.card]} cannot use its trigger.", text.partition(", but ")[2] or text
    elif isinstance(about, said.Ruled) or any(isinstance(s, said.Ruled) and s.card == card for s in standing.values()):
        text, detail = _MISRULED, text
    return Point("wrong", text, finding.rule, card, detail and wording.sentence(detail), *grounds)


def _grounds(reasons: Iterable[Reason]) -> tuple[tuple[str, ...], tuple[Quote, ...]]:
    quotes = dict.fromkeys(quote for reason in reasons for quote in reason.quotes)
    return tuple(wording.sentence(reason.text) for reason in reasons), tuple(quotes)


def _upheld(
    played: Played, standing: dict[int, said.Said], findings: list[Finding], unread: list[Doubt], names: dict[str, str]
) -> Iterator[Point]:
    """The audit is silent on what is right, and a table wants to hear it. Nothing is upheld while it is in doubt."""
    entries = played.match.entries
    faulted = {entries[event - 1].place for each in findings for event in (each.event, *each.about)}
    doubted = {each.card.id for each in findings if each.card}
    triggers = {index: each for index, each in standing.items() if isinstance(each, said.Uses) and each.trigger}
    for index, each in triggers.items():
        if not (unread or index + 1 in faulted or each.card in doubted):
            sentences = played.board.cards[each.card].printed.effects if each.trigger == PRINTED else ()
            quotes = tuple(Quote(played.board.ref(each.card), s.text) for s in sentences if s.triggers)
            if quotes or each.trigger != PRINTED:
                rule = played.choices.game.cites.trigger
                yield Point("right", f"{names[each.card]} can use its trigger.", rule, each.card, quotes=quotes)
    if any(isinstance(each, said.Ruled | said.Took) for each in standing.values()) and not (findings or unread):
        yield Point("right", "The table's ruling is right.")


def _doubts(played: Played, result: Audit, standing: dict[int, said.Said]) -> Iterator[Doubt]:
    answered = {(each.card, each.sentence) for each in standing.values() if isinstance(each, said.Means)}
    # A use that says what it does, and what it waits for, needs no text.
    uses = {
        each.card: index
        for index, each in standing.items()
        if isinstance(each, said.Uses) and (each.trigger == PRINTED or not (each.does or each.trigger))
    }
    earlier = audit(ev.Match("", played.match.entries[: played.first - 1])).unread if played.first > 1 else []
    for quote in result.unread:
        card = played.board.cards.get(quote.card.id)
        for stat in (stat for stat, text in MISSING.items() if card and text == quote.text):
            yield Doubt(quote.card.id, f"{wording.STATS[stat]} ?", means=False, use=None, figure=stat)
        sentences = [each for each in (card.effects if card else ()) if each.text == quote.text]
        stands = any(map(open_points, sentences))
        is_answered = stands and (quote.card.id, quote.text) in answered
        use = (
            uses.get(quote.card.id)
            if not stands or any(each.is_activated or each.triggers for each in sentences)
            else None
        )
        # One of an earlier game, or about an earlier use, says nothing of this call.
        is_past = not stands and quote in earlier
        if sentences and (use is not None or not (is_answered or is_past)):
            yield Doubt(quote.card.id, quote.text, stands and not is_answered, use)
