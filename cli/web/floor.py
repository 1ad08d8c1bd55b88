"""The floor call's board, its cards and its forms. Whatever could name a card is posted, and stays out of addresses."""

from typing import Any

import msgspec
from msgspec.structs import replace

from cli.web.floor_screen import Screen
from cli.web.gate import JUDGES
from cli.web.markup import url
from cli.web.routes import form, page
from cli.web.visit import Reply, Visit
from ledger.errors import NotFound, Refused
from projections.desk.floor.calling import hear_call, open_call, suggest_cards
from projections.desk.floor.drafts import Draft, Drafts
from projections.desk.floor.forms import Form, filled_in
from projections.desk.floor.moments import effect_offers
from projections.desk.floor.offers import free_id, more_offers, on_a_card
from projections.desk.floor.pages import PageAddress, page_for
from projections.desk.floor.situation import Change, Put, Situation, changed
from projections.desk.floor.tables import find_tables
from projections.reports.effect_words import readings
from projections.rules.games import GAMES, RULE_SETS

# A judge mostly stays with one rule set all day, and may need to get back to a call after closing its page.
_USUAL_RULES, _LAST_CALL = "floor-rules", "floor-call"
_Tap = tuple[tuple[Change, ...], dict[str, str | int]]


def _opened(visit: Visit) -> Reply:
    usual = visit.text("rules") or visit.request.cookies.get(_USUAL_RULES, "")
    rules, match, at = usual if usual in RULE_SETS else "", visit.text("match"), visit.number("at")
    situation = open_call(visit.desk, visit.actor, match=match, rules=rules, at=at)
    return visit.redirect(url("floor", c=Drafts(visit.site.people).keep(Draft(situation))))


@page("/floor", JUDGES)
def board(visit: Visit) -> Reply:
    if not visit.text("c"):
        return _opened(visit)
    screen = Screen(visit)
    try:
        call = screen.hearing.call
    except Refused as error:
        if not screen.draft.before:
            raise
        # The last tap was one that cannot be played, so the page stays as it was before it.
        visit.errors[""], visit.status, screen = visit.words_for(error), 400, Screen(visit, screen.draft.before)
        call = screen.hearing.call
    last = visit.request.cookies.get(_LAST_CALL, "")
    more = more_offers(screen.hearing.played, call.turn_player)
    answer = screen.draw("floor.html", games=GAMES, more=more, last=last * last.isalnum(), **_found(screen))
    remembered = {_USUAL_RULES: call.rules} | ({_LAST_CALL: screen.address} if screen.situation.said else {})
    for name, value in remembered.items():
        answer.set_cookie(name, value, 7 * 24 * 3600, path="/floor", httponly=True, samesite="lax")
    return answer


def _found(screen: Screen) -> dict[str, Any]:
    visit, played = screen.visit, screen.hearing.played
    put = Put(free_id(played), "", int(visit.text("owner") == "1"), visit.text("place")[:20])
    return {"found": suggest_cards(visit.desk, visit.actor, played.game.id, visit.text("q")), "put": put}


@form("/floor", JUDGES)
def answer(visit: Visit) -> Reply:
    """A question's form, or a search without scripts."""
    if (number := visit.number("question")) is None:
        return board(visit)
    screen = Screen(visit)
    asked = [each.form for each in screen.hearing.call.questions[number : number + 1] if each.form]
    if not asked:
        raise NotFound("there is no such question. Go back to the board")
    return _sent(screen, asked[0]) or board(visit)


def _sent(screen: Screen, sent: Form, **opens: object) -> Reply | None:
    """None if it is refused, for the page to be drawn again."""
    visit = screen.visit
    try:
        situation = changed(screen.situation, [filled_in(sent, visit.texts)])
        hear_call(visit.desk, visit.actor, situation)
    except Refused as error:
        visit.refuse(error, fields=[each.path for each in sent.fields])
        return None
    return screen.then(situation, "form" if opens else "", **opens)


@form("/floor/suggestions", JUDGES)
def suggestions(visit: Visit) -> Reply:
    """A part of a page, for the script."""
    screen = Screen(visit)
    return screen.draw("floor_suggestions.html", **_found(screen))


@form("/floor/tap", JUDGES)
def tap(visit: Visit) -> Reply:
    screen = Screen(visit)
    try:
        changes, opens = msgspec.json.decode(visit.text("tap"), type=_Tap)
    except msgspec.DecodeError:
        raise Refused("that is none of the page's buttons") from None
    opens = {key: value for key, value in opens.items() if key in PageAddress.__struct_fields__}
    return screen.then(changed(screen.situation, changes), "form" if opens else "", **opens)


@page("/floor/card", JUDGES)
def card(visit: Visit) -> Reply:
    screen, key = Screen(visit), visit.text("card")
    hearing, played = screen.hearing, screen.hearing.played
    if key not in played.board.cards:
        raise NotFound("that card is not on the board")
    it, to = played.board.cards[key], visit.number("to")
    return screen.draw(
        "floor_card.html",
        card=it,
        effects=effect_offers(visit.desk, played, hearing.table, key, to),
        more=list(on_a_card(played, it)),
        printing=played.board.printings.of(it.printed.code, it.printed.name),
        sentences=readings(it.effects, played.game.id),
    )


def _opening(visit: Visit) -> PageAddress:
    given = {key: value for key, value in visit.request.query_params.items() if key in PageAddress.__struct_fields__}
    try:
        return msgspec.convert(given, PageAddress, strict=False)
    except msgspec.ValidationError:
        raise NotFound("there is no such form. Go back to the board") from None


@page("/floor/form", JUDGES)
def details(visit: Visit) -> Reply:
    screen = Screen(visit)
    return screen.draw("floor_form.html", page=page_for(screen.hearing.played, _opening(visit)))


@form("/floor/form", JUDGES)
def send_details(visit: Visit) -> Reply:
    screen, opening = Screen(visit), _opening(visit)
    opened = page_for(screen.hearing.played, opening)
    return (opened.form and _sent(screen, opened.form, **opened.then)) or details(visit)


@page("/floor/table", JUDGES)
def settings(visit: Visit) -> Reply:
    tables = find_tables(visit.desk, visit.actor, visit.text("find"))
    return Screen(visit).draw("floor_table.html", tables=tables, rule_sets=RULE_SETS)


@form("/floor/table", JUDGES)
def set_table(visit: Visit) -> Reply:
    screen = Screen(visit)
    situation = screen.situation
    situation = replace(situation, players=players_in(visit) or situation.players)
    situation = replace(situation, rules=visit.text("rules", situation.rules)[:100])
    if visit.text("elsewhere") and not situation.seen:
        situation = replace(situation, match="", players=Situation("").players)
    try:
        hear_call(visit.desk, visit.actor, situation)
    except (Refused, NotFound) as error:
        visit.refuse(error)
        return settings(visit)
    return screen.then(situation)


def players_in(visit: Visit) -> tuple[str, str] | None:
    first, second = visit.text("player0").strip()[:100], visit.text("player1").strip()[:100]
    return (first, second) if first or second else None
