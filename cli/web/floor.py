"""The floor call's pages. Only saving changes anything, so all the other forms are sent with GET."""

from typing import Any

from msgspec.structs import replace

from cli.web.floor_address import Links, figure, said_in, unpacked
from cli.web.gate import JUDGES
from cli.web.markup import url
from cli.web.routes import form, page
from cli.web.visit import Reply, Visit
from ledger.errors import NotFound, Refused
from ledger.events.words import FIELD, PLAYER_SQUARES, SQUARES
from ledger.messages import arguments_in
from projections.desk.floor import offers
from projections.desk.floor.calling import Call, has_library, hear_call, open_call, suggest_cards
from projections.desk.floor.choices import choices_under
from projections.desk.floor.retelling import TIMINGS, place_name
from projections.desk.floor.saving import Table, find_tables, save_call, way_to_save
from projections.desk.floor.situation import Dropped, Means, Put, Situation, Turn
from projections.desk.queries.lists import list_tournaments
from projections.reports.card_text import paragraphs, type_line
from projections.rules.games import GAMES, RULE_SETS

_FORMS = ("put", "effect", "means", "move", "ruled", "took", "substitution", "choice")
# A judge mostly stays with one rule set all day.
_USUAL_RULES = "floor-rules"
_WORDS = {"offers": offers, "timings": TIMINGS, "games": GAMES, "rule_sets": RULE_SETS, "forms_for": _FORMS}
_WORDS |= {"field": FIELD, "squares": SQUARES, "player_squares": PLAYER_SQUARES}
_WORDS |= {"type_line": type_line, "paragraphs": paragraphs, "place_name": place_name}
_WORDS |= {"Dropped": Dropped, "Means": Means, "Put": Put, "Turn": Turn}


def _situation(visit: Visit) -> Situation:
    if packed := visit.text("c"):
        return unpacked(packed)
    usual = visit.request.cookies.get(_USUAL_RULES, "")
    return open_call(visit.desk, visit.actor, match=visit.text("match"), rules=usual if usual in RULE_SETS else "")


def _draw(visit: Visit, template: str, situation: Situation, call: Call | None = None, **more: Any) -> Reply:
    call = call or hear_call(visit.desk, visit.actor, situation)
    choices = choices_under(call.rules)
    values = {"situation": situation, "call": call, "choices": choices, "links": Links(situation)}
    values |= {"standing": situation.standing(), "has_library": has_library(visit.desk, choices.game.id)}
    return visit.render(template, **_WORDS, **values, **more)


def _found(visit: Visit, call: Call) -> dict[str, Any]:
    game, square = choices_under(call.rules).game.id, visit.text("square")
    return {
        "found": suggest_cards(visit.desk, visit.actor, game, visit.text("q")),
        "owner": int(visit.text("owner") == "1"),
        "square": square if square in SQUARES else "",
    }


@page("/floor", JUDGES)
def board(visit: Visit) -> Reply:
    situation = _situation(visit)
    try:
        call = hear_call(visit.desk, visit.actor, situation)
    except Refused as error:
        # The last tap was one that cannot be played, so the page stays as it was before it.
        visit.errors[""], visit.status, situation = visit.words_for(error), 400, situation.undone()
        call = hear_call(visit.desk, visit.actor, situation)
    answer = _draw(visit, "floor.html", situation, call, **_found(visit, call))
    answer.set_cookie(_USUAL_RULES, call.rules, 30 * 24 * 3600, path="/floor", httponly=True, samesite="lax")
    return answer


@page("/floor/suggestions", JUDGES)
def suggestions(visit: Visit) -> Reply:
    """A part of a page, for the script."""
    call = hear_call(visit.desk, visit.actor, situation := _situation(visit))
    return _draw(visit, "floor_suggestions.html", situation, call, **_found(visit, call))


@page("/floor/card", JUDGES)
def card(visit: Visit) -> Reply:
    call = hear_call(visit.desk, visit.actor, situation := _situation(visit))
    if visit.text("card") not in call.cards:
        raise NotFound("that card is not on the board")
    return _draw(visit, "floor_card.html", situation, call, card=call.cards[visit.text("card")])


@page("/floor/ask", JUDGES)
def ask(visit: Visit) -> Reply:
    call, kind = hear_call(visit.desk, visit.actor, situation := _situation(visit)), visit.text("type")
    about = call.cards.get(visit.text("card"))
    if kind not in _FORMS or (kind in ("effect", "means", "move") and not about):
        raise NotFound("there is no such form")
    game, is_listed = choices_under(call.rules).game.id, kind == "put" and not visit.text("unlisted")
    listed = suggest_cards(visit.desk, visit.actor, game, visit.text("name")) if is_listed else []
    return _draw(visit, "floor_ask.html", situation, call, kind=kind, card=about, listed=next(iter(listed), None))


@page("/floor/say", JUDGES)
def say(visit: Visit) -> Reply:
    situation = _situation(visit)
    try:
        situation = situation.then(said_in(visit))
        hear_call(visit.desk, visit.actor, situation)
    except Refused as error:
        _note(visit, error)
        return ask(visit)
    return visit.redirect(Links(situation).page())


def _note(visit: Visit, error: Refused) -> None:
    visit.errors[next(iter(arguments_in(str(error))), "")], visit.status = visit.words_for(error), 400


@page("/floor/table", JUDGES)
def settings(visit: Visit) -> Reply:
    situation = _situation(visit)
    if visit.text("set"):
        try:
            changed = _as_set(visit, situation)
            hear_call(visit.desk, visit.actor, changed)
            return visit.redirect(Links(changed).page())
        except Refused as error:
            _note(visit, error)
    tables = find_tables(visit.desk, visit.actor, visit.text("find"))
    return _draw(visit, "floor_table.html", situation, tables=tables)


def _as_set(visit: Visit, situation: Situation) -> Situation:
    usual = choices_under(rules := visit.text("rules", situation.rules)).game.starting_life
    first, second = (figure(visit.text(name) or str(usual), name) for name in ("life0", "life1"))
    return replace(
        situation,
        rules=rules,
        players=_players(visit) or situation.players,
        turn={"0": 0, "1": 1}.get(visit.text("turn")),
        life=None if first == second == usual else (first, second),
    )


def _players(visit: Visit) -> tuple[str, str] | None:
    first, second = visit.text("player0").strip()[:100], visit.text("player1").strip()[:100]
    return (first, second) if first or second else None


@page("/floor/save", JUDGES)
def where_to_save(visit: Visit) -> Reply:
    desk, actor, situation = visit.desk, visit.actor, _situation(visit)
    tables = [] if situation.match else find_tables(desk, actor, visit.text("find"))
    names = [situation.match] if situation.match else [each.match for each in tables]
    return _draw(
        visit,
        "floor_save.html",
        situation,
        tables=tables,
        ways={name: way_to_save(desk, actor, situation, name) for name in names},
        events_now=open_call(desk, actor, match=situation.match).seen if visit.news else 0,
        tournaments=[] if situation.match else list_tournaments(desk, actor),
    )


@form("/floor/save", JUDGES)
def save(visit: Visit) -> Reply:
    def work() -> str:
        turned, _, match = visit.text("to").partition(":")
        tournament, round_, number = (visit.text(name)[:100] for name in ("tournament", "round", "table"))
        table = Table(match[:200], turned == "1", _players(visit), tournament, round_, number)
        kept = save_call(visit.desk, visit.actor, _situation(visit), table, visit.text("note"))
        return url("floor", "saved", match=kept.match, way=kept.way)

    return visit.submit(work, again=where_to_save, field="" if visit.text("to") else "players")


@page("/floor/saved", JUDGES)
def saved(visit: Visit) -> Reply:
    situation = open_call(visit.desk, visit.actor, match=visit.text("match"))
    return visit.render("floor_saved.html", situation=situation)
