"""Lists that are read a page at a time."""

from projections.desk.desk import Actor, Desk
from projections.index.paging import Page, Pages, Row, TournamentRounds
from projections.index.records import Chat, Destroyed, Filters, Found, Summary, Used


def _pages(desk: Desk, actor: Actor) -> Pages:
    actor.as_judge("search")
    return Pages(desk.ledger, jobs=desk.jobs, patience=desk.patience)


def page_of_matches(desk: Desk, actor: Actor, wanted: Filters, number: int = 1) -> Page[Summary]:
    with _pages(desk, actor) as index:
        return index.of_matches(wanted, number)


def page_of_destructions(desk: Desk, actor: Actor, wanted: Filters, number: int = 1) -> Page[Row[Destroyed]]:
    with _pages(desk, actor) as index:
        return index.of_destructions(wanted, number)


def page_of_cards_played(desk: Desk, actor: Actor, wanted: Filters, number: int = 1) -> Page[Row[Used]]:
    with _pages(desk, actor) as index:
        return index.of_cards_played(wanted, number)


def page_of_chat(desk: Desk, actor: Actor, wanted: Filters, number: int = 1) -> Page[Row[Chat]]:
    with _pages(desk, actor) as index:
        return index.of_chat(wanted, number)


def page_to_review(desk: Desk, actor: Actor, wanted: Filters, number: int = 1) -> Page[Row[Found]]:
    with _pages(desk, actor) as index:
        return index.to_review(wanted, number)


def list_tournaments(desk: Desk, actor: Actor) -> list[TournamentRounds]:
    with _pages(desk, actor) as index:
        return index.tournaments()


def unreadable(desk: Desk, actor: Actor) -> list[str]:
    """Why some matches are on no review list."""
    with _pages(desk, actor) as index:
        return index.problems()
