"""One request, as its handler sees it."""

import re
from collections.abc import Callable, Sequence
from hashlib import file_digest
from secrets import token_hex
from typing import IO, Any, TypeVar

from litestar import Request, Response
from litestar.datastructures import FormMultiDict, UploadFile
from litestar.exceptions import NotAuthorizedException
from litestar.utils.empty import value_or_default
from litestar.utils.scope.state import ScopeState

from cli.web.gate import site_of
from cli.web.markup import render
from cli.web.messages import on_page, status_of
from ledger.errors import LedgerError, NotAllowed, Refused, StoreError
from ledger.messages import Needs, arguments_in
from projections.desk.acts import Informed, Stale
from projections.desk.desk import Actor
from projections.desk.people.invitations import Person
from projections.reports.story import Told

Reply = Response[Any]
T = TypeVar("T", bound=str)


def labelled(upload: UploadFile) -> tuple[str, IO[bytes]]:
    name = "".join(filter(str.isprintable, re.split(r"[/\\]", upload.filename)[-1]))[-200:]
    return name if name.strip(". ") else "file", upload.file


def _content(value: str | UploadFile) -> str:
    if not isinstance(value, UploadFile):
        return value
    digest = file_digest(value.file, "sha256").hexdigest()
    value.file.seek(0)
    return f"{value.filename} {digest}"


class Visit:
    def __init__(self, request: Request[Any, Any, Any], form: FormMultiDict | None = None) -> None:
        self.request, self.site, self.form = request, site_of(request), form or FormMultiDict()
        self.desk = self.site.desk
        self.person: Person | None = request.state.get("person")
        # After a refusal: its words by field, where "" is the form as a whole, and what changed on a stale page.
        self.errors: dict[str, str] = {}
        self.news: list[Told] = []
        self.status = 200

    @property
    def is_judge(self) -> bool:
        return self.person is not None and self.person.role != "player"

    @property
    def signed_in(self) -> Person:
        if self.person is None:
            raise NotAuthorizedException("you are not signed in")
        return self.person

    @property
    def actor(self) -> Actor:
        """Who is acting.

        If a judge's form says how many events they had `seen`, their act is refused once there are more.
        """
        actor, seen = self.signed_in.actor, self.number("seen")
        return Informed(actor.name, actor.role, seen=seen) if seen and self.is_judge else actor

    @property
    def csrf(self) -> str:
        return value_or_default(ScopeState.from_scope(self.request.scope).csrf_token, "")

    def nonce(self) -> str:
        return token_hex(8)

    def path(self, name: str) -> str:
        return str(self.request.path_params[name])

    def text(self, name: str, default: str = "") -> str:
        """What was typed: in the form, or else in the address."""
        return next(iter(self.texts(name)), default)

    def texts(self, name: str) -> list[str]:
        given = (self.form if name in self.form else self.request.query_params).getall(name, [])
        return [each.replace("\r\n", "\n") for each in given if isinstance(each, str)]

    def number(self, name: str) -> int | None:
        if not (text := self.text(name).strip()):
            return None
        if not (text.isdecimal() and len(text) < 10):
            raise Refused(f"'{text[:20]}' is not a whole number", Needs(name))
        return int(text)

    def files(self, name: str) -> list[tuple[str, IO[bytes]]]:
        """The files uploaded in this field, each with its name. That name is only a label, and never a path."""
        return [labelled(each) for each in self.form.getall(name, []) if isinstance(each, UploadFile)]

    def choice(self, name: str, among: Sequence[T], default: str = "") -> T:
        said = self.text(name) or default
        if (chosen := next((each for each in among if each == said), None)) is None:
            raise Refused(f"choose one of these: {', '.join(among)}", Needs(name))
        return chosen

    def render(self, template: str, /, **values: object) -> Reply:
        return Response(render(template, visit=self, **values), media_type="text/html", status_code=self.status)

    def redirect(self, address: str) -> Reply:
        return Response("", status_code=303, media_type="text/plain", headers={"location": address})

    def submit(
        self,
        work: Callable[[], str],
        again: Callable[["Visit"], Reply],
        field: str = "",
        then: Callable[[str], Reply] | None = None,
    ) -> Reply:
        """Does the work once, however often this form is sent. `then` takes what it gives, by default as an address.

        If it is refused, the form is drawn `again`, with the reason beside the field that it names, or else `field`.
        """
        try:
            # A form that was changed after going back is a new act.
            typed = sorted((name, _content(value)) for name, value in self.form.multi_items())
            return (then or self.redirect)(self.once(typed if self.text("once") else None, work))
        except LedgerError as error:
            self.refuse(error, field)
            return again(self)

    def once(self, sent: object, work: Callable[[], str]) -> str:
        """Does the work once for each `sent` value, or every time if that is None."""
        if sent is None:
            return work()
        url = self.request.url
        return self.site.once.do(ascii((self.signed_in.id, url.path, url.query, sent)), work)

    def refuse(self, error: LedgerError, field: str = "", fields: Sequence[str] = ()) -> None:
        """Notes a refusal, for the page that is drawn next. Its form has the `fields`, also if they were not sent."""
        self.status, message = status_of(error), self.words_for(error)
        if isinstance(error, Stale):
            self.news = error.news
            return
        named = [
            name for name in arguments_in(str(error)) if name in (*self.form, *fields) and name not in ("seen", "event")
        ]
        about_a_field = self.status in (400, 404) and not isinstance(error, NotAllowed)
        self.errors[named[0] if named else field if about_a_field else ""] = message

    def words_for(self, error: LedgerError) -> str:
        """The error as this visitor may read it.

        Only judges see a store's failure, which names its place and may quote an event.
        """
        if isinstance(error, StoreError) and not self.is_judge:
            return "The ledger cannot be used just now. Please tell a judge."
        return on_page(str(error))
