"""Who may use a served ledger. Each browser that opens a link gets a token of its own.

A row of the table of people is one link, with who made it. The rows of one name are one person, as they are on record.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from hashlib import sha256
from secrets import token_hex, token_urlsafe
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from ledger.errors import NotAllowed, NotFound, Refused
from ledger.messages import Needs
from ledger.names import fold, valid_unicode
from ledger.store.access import AccessTables
from projections.desk.desk import Actor, Desk
from projections.desk.tournaments.invited_names import InvitedNames

InvitedRole = Literal["head-judge", "judge", "player"]
USUAL_HOURS = 72
MOST_HOURS = 24 * 366
LONGEST_NAME = 100
# Whoever starts the server, who is called this until they give their name.
HOST, UNNAMED = "host", "Head judge"
_COLUMNS = "id, name, role, invited_by, invited, expires, revoked"


class SignInLink(Struct, frozen=True):
    """A sign-in link that still works. `made_by` is empty if it was made at the terminal."""

    id: str
    name: str
    role: InvitedRole
    made_by: str
    made: str
    expires: str
    browsers: int
    # Release 1.1 kept a person's further links with their first, and not who made them. They end together.
    further: int


class Person(Struct, frozen=True):
    """Somebody who was invited. Times are UTC, and empty for never."""

    id: str
    name: str
    role: InvitedRole
    invited_by: str
    invited: str
    expires: str
    revoked: str
    # Only a list of people has these: the browsers that are signed in as them, their links, and those that they made.
    browsers: int = 0
    links: Sequence[SignInLink] = ()
    links_made: Sequence[SignInLink] = ()

    @property
    def actor(self) -> Actor:
        return Actor(self.name, "floor-judge" if self.role == "judge" else self.role, self.invited)

    @property
    def standing(self) -> Literal["valid", "expired", "revoked"]:
        return "revoked" if self.revoked else "expired" if "" < self.expires <= time_in(0) else "valid"


class Invitation(Struct, frozen=True):
    """A new link with its token. Afterwards only the token's hash is known."""

    person: Person
    token: str


def time_in(hours: float) -> str:
    return f"{datetime.now(UTC) + timedelta(hours=hours):%Y-%m-%dT%H:%M:%S.%fZ}"


def hashed(secret: str) -> str:
    """A token's hash. A token is long and random, so a quick hash hides it as well as a slow one."""
    return sha256(secret.encode(errors="replace")).hexdigest()


@contextmanager
def people_of(desk: Desk) -> Iterator["People"]:
    with AccessTables(desk.ledger) as access:
        yield People(access, InvitedNames(desk.ledger))


class People:
    def __init__(self, access: AccessTables, names: InvitedNames) -> None:
        self.access, self.names = access, names

    def invite(self, actor: Actor, name: str, role: InvitedRole, hours: float = USUAL_HOURS) -> Invitation:
        """Makes a link. A judge can invite players, and only the head judge can invite judges."""
        _check_rank(actor, role, "invite")
        if not 0 < hours <= MOST_HOURS:
            raise Refused(f"a link lasts for more than 0 and at most {MOST_HOURS:,} hours", Needs("hours"))
        return self._link(actor, _name(name), role, time_in(hours))

    def open_up(self, address: str, name: str = "") -> str:
        """Records the address at which a server starts. Gives the host a new link, in place of their last one."""
        self._add(Person(HOST, _name(name.strip() or UNNAMED), "head-judge", "", time_in(0), "", ""))
        self.access.run("UPDATE {people} SET revoked = '' WHERE id = :id", id=HOST)
        self.access.run("DELETE FROM {tokens} WHERE person = :id AND kind = 'link'", id=HOST)
        self.access.run(
            "INSERT INTO {memos} VALUES ('address', :address, '') ON CONFLICT (key) DO UPDATE SET value = :address",
            address=address,
        )
        return self._token(HOST, "link")

    def address(self) -> str | None:
        """Where the ledger was last served."""
        return next((str(row[0]) for row in self.access.run("SELECT value FROM {memos} WHERE key = 'address'")), None)

    def holder(self, token: str, kind: Literal["link", "browser"]) -> Person | None:
        """The person whom a token belongs to, even if it has expired."""
        own = "SELECT person FROM {tokens} WHERE hash = :hash AND kind = :kind"
        rows = self.access.run(f"SELECT {_COLUMNS} FROM {{people}} WHERE id = ({own})", hash=hashed(token), kind=kind)
        return next(iter(self._people(rows)), None)

    def sign_in(self, person: Person) -> str:
        return self._token(person.id, "browser")

    def sign_out(self, token: str) -> None:
        self.access.run("DELETE FROM {tokens} WHERE hash = :hash AND kind = 'browser'", hash=hashed(token))

    def rename(self, person: Person, name: str) -> None:
        """Changes the host's name. Everybody else keeps the name that they were invited by."""
        if person.id != HOST:
            raise Refused("only whoever started the desk chooses their own name")
        self.access.run("UPDATE {people} SET name = :name WHERE id = :id", name=_name(name), id=HOST)
        if _who(person) not in map(_who, self._rows()):
            made = "UPDATE {people} SET invited_by = :name WHERE invited_by = :old"
            self.access.run(made, name=_name(name), old=person.name)

    def everybody(self, actor: Actor) -> list[Person]:
        """Everybody who was invited, the newest first, with the details of their newest working link."""
        actor.as_judge("list people")
        counted = self.access.run("SELECT person, kind, count(*) FROM {tokens} GROUP BY 1, 2")
        tokens = Counter({(person, kind): count for person, kind, count in counted})
        people: dict[tuple[str, bool], Person] = {}
        own: dict[tuple[str, bool], list[SignInLink]] = defaultdict(list)
        made: dict[tuple[str, bool], list[SignInLink]] = defaultdict(list)
        for row in sorted(self._rows(), key=lambda row: row.standing != "valid"):
            people.setdefault(_who(row), row)
            if row.standing == "valid":
                counts = tokens[row.id, "browser"], tokens[row.id, "link"] - 1
                link = SignInLink(row.id, row.name, row.role, row.invited_by, row.invited, row.expires, *counts)
                own[_who(row)].append(link)
                made[fold(row.invited_by), False].append(link)
        return [
            replace(person, browsers=sum(link.browsers for link in own[who]), links=own[who], links_made=made[who])
            for who, person in people.items()
        ]

    def revoke(self, actor: Actor, person: str) -> None:
        """Ends all of a person's links. `person` is the id of any of those links."""
        who = _who(self._find(actor, person, "revoke the link of"))
        self._end(row for row in self._rows() if _who(row) == who)

    def end_link(self, actor: Actor, link: str) -> None:
        self._end([self._find(actor, link, "revoke the link of")])

    def end_links_made_by(self, actor: Actor, person: str) -> None:
        actor.as_head_judge("end the links that a judge made")
        who = _who(self._find(actor, person, "revoke the link of"))
        self._end(row for row in self._rows() if (fold(row.invited_by), False) == who)

    def another_link(self, actor: Actor, person: str) -> Invitation:
        """Makes a further link that expires with this one. A link cannot be shown twice, as only its hash is kept."""
        found = self._find(actor, person, "invite")
        if found.standing != "valid" or found.id == HOST:
            raise Refused(f"{found.name} needs a new invitation")
        return self._link(actor, found.name, found.role, found.expires)

    def _link(self, maker: Actor, name: str, role: InvitedRole, expires: str) -> Invitation:
        person = Person(token_hex(8), name, role, maker.name, time_in(0), expires, "")
        self._add(person)
        return Invitation(person, self._token(person.id, "link"))

    def _end(self, rows: Iterable[Person]) -> None:
        """Ends these links, and signs out the browsers that joined by them."""
        for row in rows:
            self.access.run("UPDATE {people} SET revoked = :at WHERE id = :id", at=row.revoked or time_in(0), id=row.id)
            self.access.run("DELETE FROM {tokens} WHERE person = :id AND kind = 'browser'", id=row.id)

    def _rows(self) -> list[Person]:
        return self._people(self.access.run(f"SELECT {_COLUMNS} FROM {{people}} ORDER BY invited DESC"))

    def _people(self, rows: Iterable[Sequence[Any]]) -> list[Person]:
        """The people in these rows. A player gets their present name, so a link stays theirs when that is respelt."""
        people = [Person(*row) for row in rows]
        if any(each.role == "player" for each in people):
            self.names.catch_up()
        return [replace(p, name=self.names.now(p.name, p.invited)) if p.role == "player" else p for p in people]

    def _find(self, actor: Actor, person: str, to_do: str) -> Person:
        actor.as_judge("list people")
        found = next((row for row in self._rows() if row.id == person), None)
        if found is None:
            raise NotFound("there is no such person")
        _check_rank(actor, found.role, to_do)
        return found

    def _add(self, person: Person) -> None:
        values = {column: getattr(person, column) for column in _COLUMNS.split(", ")}
        self.access.run(f"INSERT INTO {{people}} VALUES (:{', :'.join(values)}) ON CONFLICT DO NOTHING", **values)

    def _token(self, person: str, kind: str) -> str:
        # A letter at each end, since chat apps leave a closing - or _ out of a link.
        token = f"m{token_urlsafe(24)}l"
        self.access.run("INSERT INTO {tokens} VALUES (:hash, :id, :kind)", hash=hashed(token), id=person, kind=kind)
        return token


def _who(row: Person) -> tuple[str, bool]:
    """What identifies a person: their name, and whether they are a player, since a judge may share that name."""
    return fold(row.name), row.role == "player"


def _check_rank(actor: Actor, role: InvitedRole, to_do: str) -> None:
    if actor.as_judge(f"{to_do} a player") != "head-judge" and role != "player":
        raise NotAllowed(f"only the head judge can {to_do} a judge")


def _name(text: str) -> str:
    name = " ".join(valid_unicode(text).replace("\0", " ").split())
    if not 0 < len(name) <= LONGEST_NAME:
        raise Refused(f"the name is {f'longer than {LONGEST_NAME} characters' if name else 'empty'}")
    return name
