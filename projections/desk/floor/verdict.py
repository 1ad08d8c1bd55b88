"""What the rules make of a call: one answer for each card, and then life, in words to read out at the table."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FIELD
from projections.desk.floor import situation as said
from projections.desk.floor.declaring import A_MATERIAL
from projections.desk.floor.playing import Played
from projections.model import wording
from projections.model.card import Card
from projections.model.line_of_play import events_of
from projections.model.verdicts import Basis, Destruction, Finding, OpenPoint, Quote, Reason
from projections.rules.ygo.chains import ATTACK_STOPS

Outcome = Literal["refused", "destroyed", "survived", "left", "allowed", "note"]
_ORDER: tuple[Outcome, ...] = ("refused", "destroyed", "survived", "left", "allowed", "note")
_GIVEN_UP = {"tribute": "Tributed", "discard": "discarded", "detach": "detached", "material": "used as material"}
_SKIPPED = {
    "activation": "its activation is negated",
    "effect": "it is negated",
    "absent": "it resolves without effect",
}
_STOPPED = {
    "negated": "Its attack is negated, or the Battle Phase ends.",
    "cannot-attack": "It can no longer attack.",
    "replay": "The other side's monsters have changed, so it may attack again or stop.",
    None: "Its attack ends before any damage.",
}
# The verdict says these in its own words, or they are about how a log is typed.
_SAID_OTHERWISE = (
    "illegal-activation",
    "wrong-trigger",
    "open-point",
    "uncertain-result",
    "unknown-tag",
    "no-effect",
    "missed-trigger",
    "doubtful-attack",
    "out-of-turn",
)
# A log is told which line to add. A judge at the table needs only the fact.
_NOTES = {
    "replay": "The other side's monsters changed, so {} may attack again or stop. It is taken to go on.",
    "guarded-player": "{} attacks directly although a card stands in the way. That needs a card that allows it.",
    "charge-excess": "A player's Charge is over its limit. They choose which card goes to Trash.",
    "phase-assumed": "The turn is taken to have moved on to a Main Phase.",
}


class Point(Struct, frozen=True):
    """All that is to be said of one card. In its `reasons`, "it" is that card."""

    kind: Outcome
    text: str
    card: str = ""
    detail: str = ""
    # The rule behind `text`, and then any others.
    rule: str = ""
    rules: tuple[str, ...] = ()
    reasons: tuple[str, ...] = ()
    quotes: tuple[Quote, ...] = ()
    open_point: OpenPoint | None = None
    basis: Basis = "derived"
    # The place of the play that decided it.
    play: int | None = None


class Verdict(Struct, frozen=True):
    points: list[Point] = []
    # What each player's life changed by, and that in words, with the end of the game if it comes.
    life: tuple[int, int] = (0, 0)
    life_in_words: list[str] = []
    # What the table did otherwise. It is empty if all that the table did was right.
    errors: list[str] = []
    is_certain: bool = True


def verdict_on(played: Played, *, is_certain: bool, errors: list[str]) -> Verdict:
    if not played.episodes:
        return Verdict()
    points = [point for card in played.board.cards.values() if (point := _point(played, card))]
    # That a battle's winner stays goes without saying.
    fatal = {each.rule for each in played.destructions if each.by == "battle"}
    points = [each for each in points if each.kind != "survived" or each.rule not in fatal or each.detail]
    attackers = {each.card for each in played.all(said.Attacks).values()}
    points.sort(key=lambda each: each.card in attackers)
    points += _notes(played)
    if not any(each.kind in ("refused", "destroyed", "survived") for each in points):
        points.append(Point("survived", "No card is destroyed.", rule=_rule_for_nothing(played)))
    points = sorted(points, key=lambda each: _ORDER.index(each.kind))
    points = points if is_certain else [replace(each, basis="uncertain") for each in points]
    one, other = (played.board.life[seat] - played.start.life[seat] for seat in (0, 1))
    return Verdict(points, (one, other), list(_life(played)), errors, is_certain)


def place_of(played: Played, event: int) -> int | None:
    """Where the play that caused this event was said."""
    line = played.match.entries[event - 1].place
    return line - 1 if line else None


def _point(played: Played, card: Card) -> Point | None:
    """A refusal comes first, since it was asked for. Of its other uses, little needs saying once it has a fate."""
    name, fate, uses = played.board.name(card.id), _fate(played, card), list(_uses(played, card))
    is_about_its_use = any(each.kind == "refused" for each in uses) or not fate or fate.kind == "left"
    uses.sort(key=lambda each: each.kind != "refused")
    parts = [*uses, *filter(None, [fate])] if is_about_its_use else [*filter(None, [fate]), *uses]
    if not parts or card.printed.name == A_MATERIAL:
        return None
    first, *rest = parts
    details = dict.fromkeys((first.detail, *(f"It {each.text} {each.detail}".strip() for each in rest)))
    return replace(
        first,
        text=f"{name} {first.text}",
        card=card.id,
        detail=" ".join(filter(None, details)),
        rules=tuple(dict.fromkeys(each.rule for each in parts if each.rule)),
        reasons=tuple(dict.fromkeys(reason for each in parts for reason in each.reasons)),
        quotes=tuple(dict.fromkeys(quote for each in parts for quote in each.quotes)),
        open_point=fate and fate.open_point,
        play=fate.play if fate and first.kind != "refused" else first.play,
    )


def _grounded(point: Point, reasons: Iterable[Reason]) -> Point:
    quotes = (*point.quotes, *(quote for reason in reasons for quote in reason.quotes))
    return replace(point, reasons=tuple(wording.sentence(each.text) for each in reasons), quotes=quotes)


def _fate(played: Played, card: Card) -> Point | None:
    judge, cites = played.judge, played.game.cites
    if fates := [each for each in played.destructions if each.card.id == card.id]:
        return _destroyed(played, card, fates)
    escapes = [each for each in judge.escapes if each.card == card.id and each.event >= played.first_play]
    has_left = card.arrived >= played.first_play and not card.on_field and card.came_from and card.arrived_by != "spent"
    if has_left and (card.came_from in FIELD or escapes or card.arrived_by in _GIVEN_UP):
        how = f"is {_GIVEN_UP[card.arrived_by]}" if card.arrived_by in _GIVEN_UP else ""
        rule = cites.not_destroyed_by.get(card.arrived_by or "move", cites.not_destroyed)
        went = " and ".join(filter(None, (how, _goes(card.zone) * (card.zone != "material"))))
        point = Point("left", "is not destroyed.", detail=f"It {went or 'becomes a material'}.", rule=rule)
        return _grounded(replace(point, play=place_of(played, card.arrived)), escapes[-1].reasons if escapes else ())
    if not escapes:
        return None
    # What kept it matters more than that it also won a battle.
    escape = next(
        (each for each in reversed(escapes) if each.rule in (cites.protection, cites.substitution)), escapes[-1]
    )
    damage = f"It has {card.damage} damage." if card.damage else ""
    point = Point("survived", "is not destroyed.", detail=damage, rule=escape.rule, play=place_of(played, escape.event))
    return _grounded(point, escape.reasons)


def _destroyed(played: Played, card: Card, fates: list[Destruction]) -> Point:
    fate, *again = fates
    details = [f"Not {wording.cause(each.by, filter(None, [each.source]))}." for each in fate.not_by]
    or_to = f", or to {wording.place(fate.or_to)} if it is a Z/X Extra" if fate.or_to else ""
    details.append(f"It {_goes(fate.to)}{or_to}.")
    details += [f"Later it is {wording.fate(each)} again." for each in again]
    if card.arrived > fates[-1].event:
        details.append("It then comes back to the field." if card.on_field else f"It then {_goes(card.zone)}.")
    point = Point(
        "destroyed", f"is {wording.fate(fate)}.", "", " ".join(details), fate.rule, open_point=fate.open_point
    )
    return _grounded(replace(point, play=place_of(played, fate.event)), fate.reasons)


def _goes(zone: str) -> str:
    special = {"banished": "is banished", "removed": "is removed from the game", "gone": "ceases to exist"}
    return special.get(zone) or f"goes to {wording.place(zone)}"


def _uses(played: Played, card: Card) -> Iterator[Point]:
    for at, each in enumerate(played.situation.said):
        if not isinstance(each, said.Uses | said.Attacks) or each.card != card.id:
            continue
        heard, objection = played.heard(at), played.refused.get(at)
        texts = [effect.text for effect in heard.effects] if heard else []
        texts += [e.text for e in card.effects if e.triggers] if getattr(each, "trigger", "") else []
        quotes = tuple(Quote(played.board.ref(card.id), text) for text in texts if text)
        is_played = heard and all(effect.kind == "card" for effect in heard.effects)
        act = "attack" if isinstance(each, said.Attacks) else "be activated" if is_played else "use its effect"
        act = "be played" if is_played and not played.game.has_chains else act
        finding = next(
            (f for f in _findings(played) if f.kind == "wrong-trigger" and place_of(played, f.event) == at), None
        )
        if objection:
            point = Point("refused", f"cannot {act}.", "", wording.sentence(objection.why), objection.rule)
            yield _grounded(replace(point, quotes=quotes, play=at), finding.reasons if finding else ())
        elif finding:
            yield _grounded(Point("refused", f"cannot {act}.", rule=finding.rule, play=at), finding.reasons)
        elif isinstance(each, said.Attacks):
            yield from _stopped(played, at)
        elif isinstance(each, said.Uses) and not each.lingering and (heard or each.trigger):
            detail = "The judge allows it." if each.allowed else ""
            rule = played.game.cites.trigger if each.trigger else ""
            text = f"can {act}{_how_it_resolves(played, at, card)}."
            yield Point("allowed", text, "", detail, rule, quotes=quotes, play=at)


def _stopped(played: Played, at: int) -> Iterator[Point]:
    """An attack that did not come to its damage."""
    entries = played.entries
    action = next((each.action for each in entries if each.place == at + 1), None)
    events = [each.event for each in entries if each.action == action]
    if ev.BattleStep("calculation") not in events:
        why = next((each.why for each in events if isinstance(each, ev.AttackStopped)), None)
        rule = ATTACK_STOPS if played.game.has_damage_step else played.game.cites.battle_damage
        yield Point("survived", "does not battle.", detail=_STOPPED[why], rule=rule, play=at)


def _how_it_resolves(played: Played, at: int, card: Card) -> str:
    """Only if its link is skipped, or resolves although its card was destroyed."""
    own = {n: each.event for n, each in enumerate(played.entries, played.first_play) if each.place == at + 1}
    if why := next((each.why for each in own.values() if isinstance(each, ev.LinkSkipped)), None):
        return f", but {_SKIPPED[why]}"
    started = next((n for n, each in own.items() if isinstance(each, ev.EffectStarted)), 0)
    was_destroyed = any(each.card.id == card.id and each.event < started for each in played.destructions)
    is_played = (heard := played.heard(at)) and all(each.kind == "card" for each in heard.effects)
    return ", and still resolves" if was_destroyed and is_played else ""


def _findings(played: Played) -> list[Finding]:
    return [each for each in played.judge.findings if each.event >= played.first and each.stands]


def _notes(played: Played) -> Iterator[Point]:
    for finding in (each for each in _findings(played) if each.kind not in _SAID_OTHERWISE):
        text = _NOTES[finding.kind].format(finding.card) if finding.kind in _NOTES else wording.headline(finding)
        yield _grounded(
            Point("refused" if finding.severity == "error" else "note", text, rule=finding.rule, rules=(finding.rule,)),
            finding.reasons,
        )


def errors_in(claimed: Played) -> list[str]:
    """What the table did otherwise, from a call that was played as the table had it."""
    named, said_so = claimed.board.name, claimed.situation.said
    errors = [
        f"The table let {named(each.card)} {'attack' if isinstance(each, said.Attacks) else 'be used'}, "
        f"although {wording.stop(objection.why)}"
        for at, objection in claimed.refused.items()
        if isinstance(each := said_so[at], said.Uses | said.Attacks) and each.anyway
    ]
    said_already = (*_SAID_OTHERWISE, "impossible-action")
    wrong = (each for each in _findings(claimed) if each.severity == "error" and each.kind not in said_already)
    return [*errors, *map(wording.headline, wrong)]


def _rule_for_nothing(played: Played) -> str:
    cites, fought = played.game.cites, events_of(played.entries, ev.BattleStep)
    return cites.battle_damage if fought and played.game.has_damage_step else cites.no_cause


def life_is_known(played: Played) -> bool:
    """A log that began as a floor call has the usual life only because nobody gave another."""
    earlier = events_of(played.match.entries[: played.first_play - 1], ev.LifeChanged).values()
    is_typed = played.is_carried_on and bool(played.match.opened.source.file)
    return bool(played.situation.life) or is_typed or any(each.why == "set" for each in earlier)


def _life(played: Played) -> Iterator[str]:
    board, is_known = played.board, life_is_known(played)
    changes = events_of(played.entries, ev.LifeChanged).values()
    unit = "LP" if played.game.has_damage_step else "life"
    for seat in (0, 1):
        told = [_change(each, unit) for each in changes if each.player == seat and each.amount]
        if told:
            left = f", and has {board.life[seat]} left" if is_known else ""
            yield f"{board.player(seat)} {', then '.join(told)}{left}."
    if board.result and board.result.how == "life":
        winner = board.result.winner
        outcome = "it is a draw" if winner is None else f"{board.player(winner)} wins"
        unless = "" if is_known else f", unless there was more than {played.game.starting_life} {unit} to lose"
        yield f"The {'duel' if played.game.has_damage_step else 'game'} is over: {outcome}{unless}."


def _change(change: ev.LifeChanged, unit: str) -> str:
    if change.amount > 0:
        return f"gains {change.amount} {unit}"
    if change.why in ("battle", "effect"):
        return f"takes {-change.amount} {change.why} damage"
    return f"{'pays' if change.why == 'cost' else 'loses'} {-change.amount} {unit}"
