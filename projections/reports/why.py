"""What became of one card, and why."""

from bisect import bisect_right
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.cards.spelling import named_in_part
from ledger.errors import NotFound, Refused
from ledger.events.words import FIELD, NO_ZONE
from ledger.messages import Argument, CommandTip, Message, Needs
from ledger.names import fold, nearest
from projections.formats.format import Format
from projections.formats.registry import format_of
from projections.hearing.audit import hear
from projections.model import wording
from projections.model.board import Board
from projections.model.card import Card, CardRef
from projections.model.line_of_play import blank_like, events_of, in_force
from projections.model.moments import event_number
from projections.model.printings import Printings
from projections.model.record_rules import RULING
from projections.model.related_events import matter
from projections.model.verdicts import Basis, Destruction, Escape, Finding, Quote, Reason
from projections.rules.game import CardGame

_SPENT = ("graveyard", "banished", "charge", "trash", "removed")
_LEFT = {
    "tribute": "Tributed",
    "discard": "discarded",
    "send": "sent",
    "material": "used as material",
    "cost": "given as a cost",
    "spent": "spent",
    "rule": "moved by rule",
}


class Episode(Struct, frozen=True):
    outcome: Literal["destroyed", "left", "survived"]
    event: int
    turn: int
    # The answer in a judge's words.
    text: str
    rule: str
    reasons: tuple[Reason, ...]
    basis: Basis
    destruction: Destruction | None = None


class Answer(Struct, kw_only=True):
    """One card in one game. As JSON it is one line of `why --json`."""

    match: str
    card: CardRef
    game: int
    owner: int
    destroyed: bool = False
    # How sure that is.
    basis: Basis = "derived"
    # Where it is at the end of that game's record.
    place: str
    episodes: list[Episode] = []
    findings: list[Finding] = []
    # What is printed on it, if the match keeps that, and the sentences that leave the match's audit uncertain.
    printing: ev.Printing | None = None
    unread: list[Quote] = []


def why(
    match: ev.Match, card: str | int | None = None, *, game: int | None = None, event: int | str | None = None
) -> list[Answer]:
    """What became of a card, given by id, passcode or part of a name. If several cards fit, each gets an answer.

    `game` keeps one game's answers. `event` keeps what was decided at that event, and needs no card.
    """
    if card is None and event is None:
        raise Refused("name a card, or an event", Needs("event"))
    answers, what = _answers(match, card), "no card" if card is None else f"no card that fits '{card}'"
    if game is not None:
        games = ", ".join(dict.fromkeys(str(answer.game) for answer in answers))
        if not (answers := [answer for answer in answers if answer.game == game]):
            raise NotFound(f"{what} is in game {game} of {match.id}. Try game {games}")
    if event is None:
        return answers
    number = event_number(match, event)
    if found := _at(answers, {number, matter(match.entries, number)}):
        return found
    events = sorted({each.event for answer in answers for each in answer.episodes}, key=lambda n: abs(n - number))
    hint = f". The nearest is at event {events[0]}" if events else ""
    raise NotFound(f"{what} has a verdict at event {number} of {match.id}{hint}")


def _at(answers: list[Answer], events: set[int]) -> list[Answer]:
    """The verdicts of these events; or if they have none, those that rest on them."""
    for evidence in (False, True):
        found = []
        for answer in answers:
            episodes = [
                each
                for each in answer.episodes
                if each.event in events or (evidence and any(reason.event in events for reason in each.reasons))
            ]
            about = events.union(each.event for each in episodes)
            findings = [each for each in answer.findings if not about.isdisjoint((each.event, *each.about))]
            if episodes or findings:
                destroyed = answer.destroyed and any(each.destruction for each in episodes)
                basis = _last_destruction(episodes) or (episodes[-1].basis if episodes else answer.basis)
                found.append(replace(answer, episodes=episodes, findings=findings, destroyed=destroyed, basis=basis))
        if found:
            break
    return found


def _last_destruction(episodes: list[Episode]) -> Basis | None:
    return next((each.basis for each in reversed(episodes) if each.destruction), None)


def _answers(match: ev.Match, card: str | int | None) -> list[Answer]:
    line = in_force(match.entries)
    declared = [entry.event for _, entry in line if isinstance(entry.event, ev.CardDeclared)]
    wanted = {id(each) for each in (declared if card is None else _fitting(match, declared, str(card)))}
    result, judge = hear(match, Board())
    game, source = judge.rules.game, format_of(match.opened)
    fates = {fate.event: fate for fate in result.destructions}
    escapes: dict[int, list[Escape]] = {}
    for escape in judge.escapes:
        escapes.setdefault(escape.event, []).append(escape)

    def not_destroyed(game: int, event: int) -> Basis:
        if judge.is_uncertain(game, event):
            return "uncertain"
        return "inferred" if source.moved_by_hand else "recorded" if source.has_engine else "derived"

    board, answers = blank_like(judge.board), []
    current: dict[str, Answer] = {}
    for number, entry in line:
        event = entry.event
        board.apply(number, event)
        if isinstance(event, ev.GameStarted):
            current = {}
        elif isinstance(event, ev.CardDeclared) and id(event) in wanted:
            ref = board.ref(event.card)
            answer = Answer(match=match.id, card=ref, game=board.game, owner=event.owner, place=event.zone)
            answers.append(current.setdefault(event.card, answer))
        here = [escape for escape in escapes.get(number, ()) if escape.card in current]
        if isinstance(event, ev.CardMoved) and event.card in current:
            answer, own = current[event.card], [escape for escape in here if escape.card == event.card]
            answer.place, here = event.to, [escape for escape in here if escape.card != event.card]
            if fate := fates.get(number):
                answer.destroyed |= fate.basis != "inferred" or fate.by != "unknown"
                answer.episodes.append(_destroyed(fate))
            elif episode := _left(board, board.cards[event.card], own, game, source, not_destroyed(board.game, number)):
                answer.episodes.append(episode)
        for escape in here:
            current[escape.card].episodes.append(_survived(escape, board.turn, not_destroyed(board.game, number)))
    starts = list(events_of(match.entries, ev.GameStarted))
    findings: dict[tuple[str, int], list[Finding]] = {}
    for finding in result.findings:
        if finding.card and finding.kind != "open-point":
            number = bisect_right(starts, min((finding.event, *finding.about)))
            findings.setdefault((finding.card.id, number), []).append(finding)
    for answer in answers:
        answer.printing, answer.unread = board.printings.of(answer.card.code, answer.card.name), result.unread
        answer.findings = findings.get((answer.card.id, answer.game), [])
        answer.basis = _last_destruction(answer.episodes) or not_destroyed(answer.game, len(match.entries))
    return answers


def _fitting(match: ev.Match, cards: list[ev.CardDeclared], said: str) -> list[ev.CardDeclared]:
    if not cards:
        raise NotFound(f"{match.id} has no card on record")
    key, printings = fold(said), Printings(match.entries)

    def name(card: ev.CardDeclared) -> str:
        return card.name or (printing.name if (printing := printings.of(card.code)) else "")

    exact = [card for card in cards if fold(card.card) == key or (card.code and key.lstrip("0") == str(card.code))]
    for parts in ([key], key.split()) if key else ():
        if found := exact or [card for card in cards if all(part in fold(name(card) or card.card) for part in parts)]:
            return found
    names = {c: (name(c), *((p.number, *p.names) if (p := printings.of(c.code, c.name)) else ())) for c in cards}
    if fitting := set(named_in_part(said, names)):
        return [card for card in cards if card in fitting]
    near = nearest(said, (each for card in cards for each in (card.card, name(card)) if each))
    hint = f"Did you mean '{near}'?" if near else "Give an id, a passcode or part of a name"
    if not any(map(name, cards)) and format_of(match.opened).lacks_names:
        why = Message("This replay has no card names, as it was read without a card library or ", Argument("cards"))
        tip = CommandTip("If it is stored, 'matchledger cards attach' gives it the names")
        hint = Message(why, ". Give the passcode", tip)
    raise NotFound(f"no card in {match.id} fits '{said}'. ", hint)


def _destroyed(fate: Destruction) -> Episode:
    denials = "".join(
        f"Not destroyed {wording.cause(denial.by, filter(None, [denial.source]))} ({denial.rule}). "
        for denial in fate.not_by
    )
    text = f"{denials}It was {wording.fate(fate, fate.rule)}, and {wording.ended(fate)}."
    return Episode(
        "destroyed", fate.event, fate.turn, wording.hedged(text, fate.basis), fate.rule, fate.reasons, fate.basis, fate
    )


def _left(
    board: Board, card: Card, escapes: list[Escape], game: CardGame, source: Format, basis: Basis
) -> Episode | None:
    origin = card.came_from or ""
    from_play = origin in FIELD or origin == NO_ZONE or card.zone in _SPENT
    if card.on_field or card.zone == NO_ZONE or not (from_play or escapes):
        return None
    own_rule = card.arrived_by and game.cites.not_destroyed_by.get(card.arrived_by)
    rule = escapes[-1].rule if escapes else own_rule or game.cites.not_destroyed
    done = _LEFT.get(card.arrived_by or "", "moved")
    reasons = escapes[-1].reasons if escapes else (Reason(card.arrived, f"it was {done} from {wording.place(origin)}"),)
    if board.effect and not escapes:
        reasons = (Reason(board.effect_event, f"the effect of {board.name(board.effect.card)} resolved"), *reasons)
    went = f"it left {wording.place(origin)} and {wording.went(card.zone)}"
    if rule == RULING:
        text, basis = f"Not destroyed, by a judge's ruling: {went}.", "recorded"
    elif source.moved_by_hand:
        text = f"Nothing in the record points to a destruction, although it never gives a cause: {went}."
    elif card.arrived_by == "destroy":
        text, basis = f"It was destroyed here, and a judge's correction took that back: {went}.", "recorded"
    else:
        text = f"Not destroyed ({rule}): {went}, which is no destruction."
    return Episode("left", card.arrived, board.turn, wording.hedged(text, basis), rule, reasons, basis)


def _survived(escape: Escape, turn: int, basis: Basis) -> Episode:
    event = max((reason.event for reason in escape.reasons), default=escape.event)
    text = wording.hedged(f"Not destroyed ({escape.rule}).", basis)
    return Episode("survived", event, turn, text, escape.rule, escape.reasons, basis)
