"""A tournament's page, and the forms that correct it."""

from msgspec.structs import replace

from cli.web.acts import acting
from cli.web.gate import JUDGES
from cli.web.markup import url
from cli.web.routes import page, submission
from cli.web.visit import Reply, Visit
from ledger.errors import Refused
from projections.desk.acts import news_since
from projections.desk.lookup import stored_match
from projections.desk.queries.match_overview import overview
from projections.desk.tournaments import corrections
from projections.desk.tournaments.filing import file_matches
from projections.desk.tournaments.overview import outline_among_all, results_for, tables_for, tournament_names
from projections.desk.tournaments.plan import PLACES, plan


def _draw(visit: Visit, template: str) -> Reply:
    found, tournaments = outline_among_all(visit.desk, visit.actor, visit.text("tournament"))
    key = visit.text("tournament") or next(iter(tournaments), "")
    return visit.render(template if found else "tournament.html", tournament=found, key=key, tournaments=tournaments)


@page("/tournament", JUDGES)
def tournament(visit: Visit) -> Reply:
    return _draw(visit, "tournament.html")


@page("/tournament/names", JUDGES)
def names_form(visit: Visit) -> Reply:
    return _draw(visit, "names.html")


@submission("/tournament/names", JUDGES, again=names_form)
def correct_names(visit: Visit) -> str:
    key, player, name, reason = map(visit.text, ("tournament", "player", "name", "reason"))
    match visit.choice("change", ("rename", "join", "part", "tournament")):
        case "rename":
            corrections.rename_player(visit.desk, visit.actor, key, player, name, reason=reason)
        case "join":
            corrections.join_players(visit.desk, visit.actor, key, player, visit.text("into"), reason=reason)
        case "part":
            corrections.part_player(visit.desk, visit.actor, key, visit.text("joined"), reason=reason)
        case _:
            corrections.rename_tournament(visit.desk, visit.actor, key, key := name, reason=reason)
    return url("tournament", tournament=key, saved="yes")


def _draw_match(visit: Visit, template: str, **more: object) -> Reply:
    visit.news = visit.news or news_since(visit.actor, stored_match(*acting(visit)), visit.number("seen") or 2**31)
    return visit.render(template, match=overview(*acting(visit)), **more)


def _back_to_match(visit: Visit) -> str:
    return url("matches", visit.path("match"), saved=(visit.number("seen") or 0) + 1)


@page("/matches/{match:str}/filing", JUDGES)
def filing_form(visit: Visit) -> Reply:
    tables = [(f"{int(turned)}{key}", text) for (key, turned), text in tables_for(*acting(visit)).items()]
    return _draw_match(visit, "filing.html", tables=tables, tournaments=tournament_names(visit.desk, visit.actor))


@submission("/matches/{match:str}/filing", JUDGES, again=filing_form)
def file_it(visit: Visit) -> str:
    if place := visit.text("place"):
        corrections.place_match(*acting(visit), place[1:], turned=place[0] == "1", reason=visit.text("reason"))
        return _back_to_match(visit)
    given, old = {name: visit.text(name).strip() or None for name in PLACES}, overview(*acting(visit))
    names = (visit.text("first").strip() or old.names[0], visit.text("second").strip() or old.names[1])
    what = plan(
        tournament=given["tournament"],
        round=given["round"],
        table=given["table"],
        date=given["date"],
        players=None if names == old.names else names,
        clear=[name for name, value in given.items() if value is None and getattr(old.filed, name)],
    )
    file_matches(visit.desk, visit.actor, [old.match], replace(what, reason=visit.text("reason")))
    return _back_to_match(visit)


@page("/matches/{match:str}/result", JUDGES)
def result_form(visit: Visit) -> Reply:
    return _draw_match(visit, "result.html", results=results_for(*acting(visit)))


@submission("/matches/{match:str}/result", JUDGES, again=result_form, field="result")
def correct_result(visit: Visit) -> str:
    said, reason = visit.text("result"), visit.text("reason")
    if act := {"withdraw": corrections.withdraw_match, "restore": corrections.restore_match}.get(said):
        act(*acting(visit), reason=reason)
    elif said := visit.text("other") if said == "other" else said:
        corrections.set_result(*acting(visit), said, reason=reason)
    else:
        raise Refused("choose the result")
    return _back_to_match(visit)
