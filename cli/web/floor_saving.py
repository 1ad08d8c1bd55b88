"""The floor call's last pages: its precedents, where its ruling goes, and what was saved."""

from cli.web.floor import players_in
from cli.web.floor_screen import Screen
from cli.web.gate import JUDGES
from cli.web.markup import url
from cli.web.routes import form, page
from cli.web.visit import Reply, Visit
from projections.desk.floor.calling import counting_match
from projections.desk.floor.ruling import cards_in_question, worded
from projections.desk.floor.saving import Saving, Table, rulings_on, save_call
from projections.desk.floor.tables import caught_up, find_tables, fit_of
from projections.desk.precedents import Precedents, find_precedents
from projections.desk.queries.lists import list_tournaments
from projections.desk.queries.match_overview import overview


def _precedents(screen: Screen) -> Precedents:
    visit, hearing = screen.visit, screen.hearing
    return find_precedents(visit.desk, visit.actor, cards_in_question(hearing), game=hearing.played.game.id)


@page("/floor/precedents", JUDGES)
def precedents(visit: Visit) -> Reply:
    screen = Screen(visit)
    return screen.draw("floor_precedents.html", found=_precedents(screen))


@page("/floor/save", JUDGES)
def where_to_save(visit: Visit) -> Reply:
    screen = Screen(visit)
    desk, actor, situation = visit.desk, visit.actor, screen.situation
    tables = [] if situation.match else find_tables(desk, actor, visit.text("find"))
    names = [situation.match] if situation.match else [each.match for each in tables]
    earlier = counting_match(desk, actor, name) if (name := screen.drafts.saved_to(situation)) else None
    return screen.draw(
        "floor_save.html",
        tables=tables,
        fits={fit_of(situation, counting_match(desk, actor, name)) for name in names},
        tournaments=[] if situation.match else list_tournaments(desk, actor),
        asked=worded(desk, screen.hearing, is_played=False),
        earlier=earlier,
        outdated=list(rulings_on(situation, earlier).values()) if earlier else [],
        found=_precedents(screen),
    )


@form("/floor/save", JUDGES)
def save(visit: Visit) -> Reply:
    screen = Screen(visit)

    def work() -> str:
        turned, _, match = visit.text("to").partition(":")
        tournament, round_, number = (visit.text(name)[:100] for name in ("tournament", "round", "table"))
        table = Table(match[:200], turned == "1", players_in(visit), tournament, round_, number)
        how, corrects = visit.choice("how", ("asked", "played", "next-game"), "asked"), visit.text("corrects")
        saving = Saving(
            screen.situation,
            table,
            how != "asked",
            how == "next-game",
            corrects,
            visit.text("cite"),
            visit.text("note"),
        )
        kept = save_call(visit.desk, visit.actor, saving)
        screen.drafts.note_saved(screen.situation, kept.match)
        return url("floor", "saved", match=kept.match, event=kept.event, play=kept.has_play or None)

    return visit.submit(work, again=where_to_save, field="" if visit.text("to") else "players")


@form("/floor/catch-up", JUDGES)
def catch_up(visit: Visit) -> Reply:
    screen = Screen(visit)
    return screen.then(caught_up(visit.desk, visit.actor, screen.situation))


@page("/floor/saved", JUDGES)
def saved(visit: Visit) -> Reply:
    return visit.render("floor_saved.html", match=overview(visit.desk, visit.actor, visit.text("match")))
