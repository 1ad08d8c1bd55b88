"""The acts on one moment of a match: a ruling, a note, a penalty and a repair."""

from typing import get_args

from cli.web.gate import JUDGES, SIGNED_IN
from cli.web.markup import url
from cli.web.routes import form, page, submission
from cli.web.visit import Reply, Visit
from ledger.errors import Refused
from ledger.events.words import FIELD, Call, Cause, Remedy
from projections.desk import acts
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import look_at
from projections.desk.officiating import notes, penalties, rewinds, rulings
from projections.desk.officiating.corrections import correct
from projections.desk.officiating.moments import moment_of
from projections.desk.precedents import precedents_at


def acting(visit: Visit) -> tuple[Desk, Actor, str]:
    """The first three arguments of every act."""
    return visit.desk, visit.actor, visit.path("match")


def event_if_any(visit: Visit) -> int | None:
    """The event that an act is about: the verdict that is open on the replay page, or else the event shown."""
    return visit.number("verdict") or visit.number("event")


def event_of(visit: Visit) -> int:
    if (event := event_if_any(visit)) is None:
        raise Refused("choose the moment first, in the replay")
    return event


def draw(visit: Visit, template: str, event: int | None, **more: object) -> Reply:
    moment = moment_of(*acting(visit), event, seen=visit.number("seen") if visit.is_judge else None)
    visit.news = moment.news
    return visit.render(template, moment=moment, **more)


def _acknowledged(visit: Visit, saved: acts.Saved) -> str:
    visit.site.notes.keep(saved)
    return url("matches", saved.match, saved=saved.first)


def chosen_call(visit: Visit) -> Call | None:
    """What the judge says became of a card, if they chose it from the form's lists."""
    fate, card, source = map(visit.text, ("fate", "card", "source"))
    if fate in ("", "words"):
        return None
    if fate == "survived":
        # The repair form asks for a place where the card's own has been taken.
        is_displaced = card == visit.text("displaced")
        return Call(card, destroyed=False, to=visit.choice("place", sorted(FIELD)) if is_displaced else None)
    cause: Cause = visit.choice("fate", get_args(Cause))
    return Call(card, by=(cause,), sources=(source,) if source and cause != "rule" else ())


@page("/matches/{match:str}/ruling", JUDGES)
def ruling_form(visit: Visit) -> Reply:
    event = event_of(visit)
    found = precedents_at(visit.desk, visit.actor, look_at(*acting(visit)), event)
    return draw(visit, "ruling.html", event, found=found)


@form("/matches/{match:str}/ruling", JUDGES)
def rule(visit: Visit) -> Reply:
    def act() -> acts.Saved:
        event, reason = event_of(visit), visit.text("reason")
        if visit.text("retract"):
            return rulings.retract_ruling(*acting(visit), event, reason=reason)
        call = chosen_call(visit) or visit.text("call")
        return rulings.make_ruling(*acting(visit), event, call, reason=reason, cite=visit.text("cite"))

    field = "" if visit.text("retract") else "call" if visit.text("fate") in ("", "words") else "fate"
    return visit.submit(lambda: _acknowledged(visit, act()), ruling_form, field)


@submission("/matches/{match:str}/reading", JUDGES, again=ruling_form, field="reading")
def choose_reading(visit: Visit) -> str:
    point, reading, reason, scope = map(visit.text, ("point", "reading", "why", "scope"))
    cite = visit.text("cite")
    if scope == "tournament":
        rulings.rule_for_tournament(
            visit.desk, visit.actor, visit.text("tournament"), point, reading, reason=reason, cite=cite
        )
        return url("matches", visit.path("match"), saved=(visit.number("seen") or 0) + 1)
    event = None if scope == "match" else visit.number("arises")
    saved = rulings.rule_on_point(*acting(visit), point, reading, event=event, reason=reason, cite=cite)
    return url("matches", saved.match, saved=saved.first)


@page("/matches/{match:str}/note", SIGNED_IN)
def note_form(visit: Visit) -> Reply:
    return draw(visit, "note.html", event_if_any(visit))


@submission("/matches/{match:str}/note", SIGNED_IN, again=note_form, field="text")
def note(visit: Visit) -> str:
    player, public = visit.text("player") or None, bool(visit.text("public"))
    saved = notes.add_note(*acting(visit), visit.text("text"), player=player, event=event_if_any(visit), public=public)
    return _acknowledged(visit, saved)


@page("/matches/{match:str}/penalty", JUDGES)
def penalty_form(visit: Visit) -> Reply:
    return draw(visit, "penalty.html", event_if_any(visit))


@form("/matches/{match:str}/penalty", JUDGES)
def penalise(visit: Visit) -> Reply:
    def work() -> str:
        penalty, reason = visit.choice("penalty", get_args(Remedy)), visit.text("reason")
        return _acknowledged(
            visit, penalties.give_penalty(*acting(visit), visit.text("player"), penalty, reason=reason)
        )

    return visit.submit(work, penalty_form, "reason" if visit.text("player") else "player")


@page("/matches/{match:str}/lift", JUDGES)
def lift_form(visit: Visit) -> Reply:
    return draw(visit, "lift.html", event_of(visit))


@submission("/matches/{match:str}/lift", JUDGES, again=lift_form)
def lift(visit: Visit) -> str:
    return _acknowledged(visit, rulings.retract_ruling(*acting(visit), event_of(visit), reason=visit.text("reason")))


@page("/matches/{match:str}/repair", JUDGES)
def repair_form(visit: Visit) -> Reply:
    return draw(visit, "repair.html", event_of(visit))


@form("/matches/{match:str}/repair", JUDGES)
def repair(visit: Visit) -> Reply:
    def act() -> acts.Saved:
        event, how, reason = event_of(visit), visit.text("how"), visit.text("reason")
        if how != "correct":
            return rewinds.rewind(*acting(visit), visit.number("how") or 0, reason=reason)
        lines, result = [*filter(str.strip, visit.text("lines").split("\n"))], visit.text("result") or None
        return correct(*acting(visit), event, lines, call=chosen_call(visit), result=result, reason=reason)

    field = "lines" if visit.text("how") == "correct" and visit.text("lines") else "how"
    return visit.submit(lambda: _acknowledged(visit, act()), repair_form, field)
