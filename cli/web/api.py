"""The JSON API: the same acts as the pages, for programs."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, TypeVar, cast

import msgspec
from litestar import Response
from litestar.datastructures import UploadFile
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme
from litestar.params import FromPath, FromQuery, JSONBody, MultipartBody, QueryParameter
from msgspec import Meta, Struct

from cli.web import downloads, uploads
from cli.web.gate import ANYBODY, HEAD_JUDGE, JUDGES, SIGNED_IN
from cli.web.markup import url
from cli.web.routes import GET, POST, Asking, api
from cli.web.visit import Visit, labelled
from ledger import limits
from ledger.errors import Refused
from ledger.events.words import Remedy
from ledger.proof.receipts import Receipt
from ledger.version import VERSION
from projections.desk import acts
from projections.desk.imports.importer import Intake
from projections.desk.officiating import disputes as dispute_steps
from projections.desk.officiating import notes, penalties, rewinds, rulings
from projections.desk.officiating.corrections import correct
from projections.desk.officiating.disputes import StepSaved
from projections.desk.people.invitations import MOST_HOURS, USUAL_HOURS, InvitedRole, Person
from projections.desk.precedents import look_up_precedents
from projections.desk.proof.public_check import RECEIPT_BYTES, Checked, check
from projections.desk.proof.receipts import sign_receipt
from projections.desk.queries import lists
from projections.desk.queries.docket import DisputeRow, list_disputes
from projections.desk.queries.evidence import weigh_call
from projections.desk.queries.history import tell
from projections.desk.queries.match_overview import Case, Overview, follow_dispute, overview
from projections.desk.search import list_matches
from projections.desk.tournaments.filing import file_matches
from projections.desk.tournaments.plan import Filing, plan
from projections.index.paging import Page, Row
from projections.index.records import Destroyed, Filters, Found, Summary
from projections.model.precedents import Precedent
from projections.reports.story import Told
from projections.reports.what_if.comparison import Impact

T = TypeVar("T")
Id = FromPath[str]
Number = FromPath[int]
QueryText = FromQuery[str | None]
PageNumber = Annotated[int, QueryParameter(ge=1, le=10**6)]
EventField = Annotated[int, Meta(ge=1, le=limits.EVENTS_IN_A_MATCH)]
# A name, or seat 0 or 1.
PlayerOrSeat = str | int
MATCH, DISPUTE = "/matches/{match:str}", "/matches/{match:str}/disputes/{number:int}"

_ABOUT = """Send the token of an invitation's link as `Authorization: Bearer TOKEN`. An act bears that person's name.

A refusal has a status of 400 or more, and is `{"error": "..."}`. An act that is sent again with the same
`Idempotency-Key` header is stored once. With `?seen=N`, a judge's act is refused with 409 if the match has changed
since it had N events, and `changed` then lists what is new."""
OPENAPI = OpenAPIConfig(
    "matchledger",
    VERSION,
    description=_ABOUT,
    components=Components(security_schemes={"token": SecurityScheme("http", scheme="bearer")}),
    security=[{"token": []}],
    use_handler_docstrings=True,
)
Cited = Annotated[str, Meta(max_length=300)] | Annotated[int, Meta(ge=1, le=2**32)] | None


class Reasoned(Struct, kw_only=True, forbid_unknown_fields=True):
    reason: str = ""


class Note(Struct, forbid_unknown_fields=True):
    text: str
    event: EventField | None = None
    player: PlayerOrSeat | None = None
    public: bool = False


class OnEvent(Reasoned):
    event: EventField


class Ruling(OnEvent):
    call: str
    cite: Cited = None


class Correction(OnEvent):
    lines: list[str] = []


class Reading(Reasoned):
    point: str
    reading: str
    event: EventField | None = None
    cite: Cited = None


class TournamentReading(Reasoned):
    tournament: str
    point: str
    reading: str
    cite: Cited = None


class Penalty(Reasoned):
    player: PlayerOrSeat
    penalty: Remedy


class Opening(Struct, forbid_unknown_fields=True):
    event: EventField
    claim: str
    player: PlayerOrSeat | None = None


class Decision(Reasoned):
    overturn: bool
    remedy: Remedy = "none"
    against: PlayerOrSeat | None = None
    extra_minutes: int = 0
    call: str | None = None
    cite: Cited = None


class Appeal(Reasoned):
    player: PlayerOrSeat | None = None


class Details(Struct, forbid_unknown_fields=True):
    tournament: str | None = None
    round: str | None = None
    table: str | None = None
    date: str | None = None
    players: str | None = None


class Invite(Struct, forbid_unknown_fields=True):
    name: str
    role: InvitedRole
    hours: Annotated[float, Meta(gt=0, le=MOST_HOURS)] = USUAL_HOURS


class Invited(Struct):
    person: Person
    link: str
    token: str


class Files(Struct):
    files: list[UploadFile]


class Progress(Struct):
    id: str
    over: bool
    done: int
    total: int
    problem: str
    intake: Intake | None


class Held(Struct):
    receipt: Annotated[str, Meta(max_length=RECEIPT_BYTES)]


def once(visit: Visit, data: Struct, act: Callable[..., T], *which: object) -> Response[T]:
    """Gives `data` to the act, whose arguments have the same names."""
    key = visit.request.headers.get("idempotency-key")

    def work() -> str:
        return msgspec.json.encode(act(visit.desk, visit.actor, *which, **msgspec.structs.asdict(data))).decode()

    answer = visit.once(key and (key, data), work).encode()
    return Response(cast(T, answer), media_type="application/json", status_code=201)


@api(GET, "/openapi.json", ANYBODY, include_in_schema=False)
def schema(visit: Asking) -> dict[str, Any]:
    described: dict[str, Any] = visit.request.app.state.schema()
    return described


@api(GET, "/me", SIGNED_IN)
def me(visit: Asking) -> Person:
    """Whose token this is."""
    return visit.signed_in


@api(GET, "/matches", SIGNED_IN)
def matches(
    visit: Asking, tournament: QueryText = None, round: QueryText = None, player: QueryText = None
) -> list[Summary]:
    """The matches that this person may see, as in `matches --json`."""
    return list_matches(visit.desk, visit.actor, Filters(tournament=tournament, round=round, player=player)).rows


@api(GET, MATCH, SIGNED_IN)
def one_match(visit: Asking, match: Id) -> Overview:
    """Its result, verdicts, findings and disputes, in this person's view."""
    return overview(visit.desk, visit.actor, match)


@api(GET, f"{MATCH}/log", SIGNED_IN)
def log(visit: Asking, match: Id) -> list[Told]:
    """Its events, as in `log --json`, in this person's view."""
    return tell(visit.desk, visit.actor, match).events


@api(GET, f"{MATCH}/impact", JUDGES)
def impact(visit: Asking, match: Id, event: FromQuery[int | None] = None) -> Impact:
    """What a wrong call changed, as in `impact --json`."""
    return weigh_call(visit.desk, visit.actor, match, event).impact


@api(GET, f"{MATCH}/receipt", SIGNED_IN)
def receipt(visit: Asking, match: Id) -> Receipt:
    """A signed statement of its history so far."""
    return sign_receipt(visit.desk, visit.actor, match)


@api(POST, f"{MATCH}/notes", SIGNED_IN)
def note(visit: Asking, match: Id, data: JSONBody[Note]) -> Response[acts.Saved]:
    """A judge's note, or a player's own account."""
    return once(visit, data, notes.add_note, match)


@api(POST, f"{MATCH}/rulings", JUDGES)
def rule(visit: Asking, match: Id, data: JSONBody[Ruling]) -> Response[acts.Saved]:
    """A ruling on an event. A call such as "it destroyed by rule" is held against the rules."""
    return once(visit, data, rulings.make_ruling, match)


@api(POST, f"{MATCH}/retractions", JUDGES)
def retract(visit: Asking, match: Id, data: JSONBody[OnEvent]) -> Response[acts.Saved]:
    """Takes back the ruling, or lifts the penalty, that is at this event."""
    return once(visit, data, rulings.retract_ruling, match)


@api(POST, f"{MATCH}/readings", JUDGES)
def choose_reading(visit: Asking, match: Id, data: JSONBody[Reading]) -> Response[acts.Saved]:
    """Chooses a reading of an open point, for one destruction or for the whole match."""
    return once(visit, data, rulings.rule_on_point, match)


@api(POST, "/readings", HEAD_JUDGE)
def choose_for_tournament(visit: Asking, data: JSONBody[TournamentReading]) -> Response[list[str]]:
    """Chooses a reading for a whole tournament, and gives its matches."""
    return once(visit, data, lambda *who, **what: rulings.rule_for_tournament(*who, **what).rows)


@api(POST, f"{MATCH}/penalties", JUDGES)
def penalise(visit: Asking, match: Id, data: JSONBody[Penalty]) -> Response[acts.Saved]:
    """A penalty outside any dispute."""
    return once(visit, data, penalties.give_penalty, match)


@api(POST, f"{MATCH}/corrections", JUDGES)
def put_right(visit: Asking, match: Id, data: JSONBody[Correction]) -> Response[acts.Saved]:
    """Puts an event right, by lines of notation, on the board as it is now."""
    return once(visit, data, correct, match)


@api(POST, f"{MATCH}/rewinds", JUDGES)
def rewind(visit: Asking, match: Id, data: JSONBody[OnEvent]) -> Response[acts.Saved]:
    """Restores the game as it was just after this event."""
    return once(
        visit, data, lambda desk, actor, event, reason: rewinds.rewind(desk, actor, match, event, reason=reason)
    )


@api(POST, f"{MATCH}/filings", JUDGES)
def file_match(visit: Asking, match: Id, data: JSONBody[Details]) -> Filing:
    """Files it under a tournament, round and table. `players` is two real names, with a comma between them."""
    return file_matches(visit.desk, visit.actor, [match], plan(**msgspec.structs.asdict(data)))


@api(GET, "/disputes", SIGNED_IN)
def disputes(visit: Asking, everything: FromQuery[bool] = False) -> list[DisputeRow]:
    """Those that wait for a judge, or everything."""
    return list_disputes(visit.desk, visit.actor, everything=everything).rows


@api(POST, f"{MATCH}/disputes", SIGNED_IN)
def open_dispute(visit: Asking, match: Id, data: JSONBody[Opening]) -> Response[StepSaved]:
    """A player disputes an event. A judge names the player."""
    return once(visit, data, dispute_steps.open_dispute, match)


@api(GET, DISPUTE, SIGNED_IN)
def case_file(visit: Asking, match: Id, number: Number) -> Case:
    """A dispute beside what the rules say, in this person's view."""
    return follow_dispute(visit.desk, visit.actor, match, number)


@api(POST, f"{DISPUTE}/decision", JUDGES)
def decide(visit: Asking, match: Id, number: Number, data: JSONBody[Decision]) -> Response[StepSaved]:
    """Upholds or overturns the disputed call."""
    return once(visit, data, dispute_steps.decide_dispute, match, number)


@api(POST, f"{DISPUTE}/appeal", SIGNED_IN)
def appeal(visit: Asking, match: Id, number: Number, data: JSONBody[Appeal]) -> Response[StepSaved]:
    """Appeals a floor judge's decision to the head judge."""
    return once(visit, data, dispute_steps.appeal_dispute, match, number)


@api(POST, f"{DISPUTE}/withdrawal", SIGNED_IN)
def withdraw(visit: Asking, match: Id, number: Number, data: JSONBody[Appeal]) -> Response[StepSaved]:
    """Withdraws a dispute, or its appeal."""
    return once(visit, data, dispute_steps.withdraw_dispute, match, number)


@api(GET, "/review", JUDGES)
def review(
    visit: Asking, tournament: QueryText = None, round: QueryText = None, page: PageNumber = 1
) -> Page[Row[Found]]:
    """What needs a judge, the most pressing first."""
    return lists.page_to_review(visit.desk, visit.actor, Filters(tournament=tournament, round=round), page)


@api(GET, "/precedents", JUDGES)
def precedents(visit: Asking, card: Annotated[list[str], QueryParameter(min_items=1, max_items=40)]) -> list[Precedent]:
    """This ledger's decisions and the official rulings that name these cards, as in `precedents --json`."""
    return list(look_up_precedents(visit.desk, visit.actor, card).rows)


@api(GET, "/destructions", JUDGES)
def search(
    visit: Asking,
    card: QueryText = None,
    source: QueryText = None,
    cause: QueryText = None,
    tournament: QueryText = None,
    player: QueryText = None,
    page: PageNumber = 1,
) -> Page[Row[Destroyed]]:
    """Searches all matches."""
    wanted = Filters(card=card, source=source, cause=cause, tournament=tournament, player=player)
    return lists.page_of_destructions(visit.desk, visit.actor, wanted, page)


@api(GET, "/export", SIGNED_IN, media_type="application/octet-stream")
def export(
    visit: Asking,
    match: QueryText = None,
    format: FromQuery[Literal["html", "text", "jsonl", "csv", "parquet"] | None] = None,
    table: QueryText = None,
    view: QueryText = None,
    sign: QueryText = None,
    anonymise: QueryText = None,
    tournament: QueryText = None,
    round: QueryText = None,
    player: QueryText = None,
) -> Response[bytes]:
    """One match, or all that fit, as a file. Any value turns `sign` or `anonymise` on."""
    return downloads.exported(visit, [match] if match else [])


@api(POST, "/imports", JUDGES, uploads.MOST + limits.MEGABYTE, status_code=202)
def import_files(
    visit: Asking,
    data: MultipartBody[Files],
    tournament: QueryText = None,
    round: QueryText = None,
    group: QueryText = None,
    dry_run: QueryText = None,
    answer: FromQuery[list[str] | None] = None,
) -> Progress:
    """Stores logs, replays, zip archives and a pairings sheet. Until it is `over`, ask again by its id.

    If a sheet raises `questions`, nothing is stored. Send it again with an `answer` to each.
    """
    upload = uploads.upload_of(visit, map(labelled, data.files))
    return _progress(visit, uploads.start_import(visit, upload, dry_run=bool(dry_run), answers=tuple(answer or ())).id)


@api(GET, "/imports/{task:str}", JUDGES)
def import_progress(visit: Asking, task: Id) -> Progress:
    """How far an import is, and then each file's outcome."""
    return _progress(visit, task)


def _progress(visit: Visit, id_: str) -> Progress:
    task = visit.site.tasks.find(id_)
    over = task.over.is_set()
    intake = task.result if isinstance(task.result, Intake) else None
    asks = intake and intake.filing and intake.filing.questions
    problem = "nothing was stored, as the sheet raises questions" if asks else task.problem
    return Progress(id_, over, task.done, task.total, problem, intake)


@api(POST, "/checks", ANYBODY, status_code=200)
def check_receipt(visit: Asking, data: JSONBody[Held]) -> Checked:
    """Holds a receipt, as text or as JSON, against the ledger."""
    return check(visit.desk, data.receipt, [])[0]


@api(GET, "/people", JUDGES)
def people(visit: Asking) -> list[Person]:
    """Everybody who was invited, once, with the links that work."""
    return visit.site.people.everybody(visit.actor)


@api(POST, "/people", JUDGES)
def invite(visit: Asking, data: JSONBody[Invite]) -> Invited:
    """A judge can invite players, and the head judge anybody."""
    made = visit.site.people.invite(visit.actor, data.name, data.role, data.hours)
    return Invited(made.person, visit.site.address + url("join", made.token), made.token)


@api(POST, "/people/{person:str}/revocation", JUDGES, status_code=204)
def revoke(visit: Asking, person: Id, links_made: FromQuery[bool] = False) -> None:
    """Ends their links, and signs their browsers out. With `links_made`, those that they made for others end too."""
    if links_made:
        visit.site.people.end_links_made_by(visit.actor, person)
    visit.site.people.revoke(visit.actor, person)


@api(POST, "/links/{link:str}/revocation", JUDGES, status_code=204)
def end_link(visit: Asking, link: Id) -> None:
    """Ends one of a person's links, and signs out the browsers that joined by it."""
    if link == visit.signed_in.id:
        raise Refused("that is the link that you are using. End it from another, so that you are not locked out")
    visit.site.people.end_link(visit.actor, link)
