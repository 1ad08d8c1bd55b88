"""Whose effect destroyed a card. The engine says only that an effect did, so each answer rests on a sign."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.cards.signs.reach import Reach
from ledger.cards.signs.sign import Sign as Wording
from ledger.events.words import FIELD
from projections.judges.leads import Lead, Leads, ReplayLink
from projections.model.card import Card
from projections.model.verdicts import Reason, Sign

_PHASES = {"end-phase": "end", "standby-phase": "standby", "battle-phase": "battle", "battle": "battle"}
_LEAVING = ("it-leaves", "chosen-leaves", "chosen-destroyed")
# A delayed effect seldom waits longer than this.
_TURNS = 6


class Suspect(Struct, gc=False):
    card: str
    player: int
    sign: Sign
    reasons: tuple[Reason, ...]


class Inquiry:
    """Looks at the board just before a card leaves. `shown` is a passcode that the engine flashed for it."""

    def __init__(self, leads: Leads, victim: Card, event: int, shown: int | None) -> None:
        self.leads, self.board = leads, leads.board
        self.victim, self.event, self.shown = victim, event, shown

    def destroyers(self, link: ReplayLink | None, negated: ReplayLink | None) -> list[Suspect]:
        """One, or several that fit equally, or none. `link` is resolving, unless it is `negated`."""
        if link and self.victim.id in link.targets and self._could(link):
            return [self._by_link(link)]
        plain = _distinct((*self._tied(), *self._own(met=True))) or self._flashed()
        if not link:
            return plain or self._delayed() or self._negating(negated) or self._drawn() or self._unchecked()
        if not plain:
            if not self._could(link):
                return self._unchecked(link) or [self._by_link(link)]
            unlikely = link.card == self.victim.id and not any(s.reach.whom == "itself" for s in self._reaching(link))
            return _distinct((self._by_link(link), *(self._unchecked(link) if unlikely else ())))
        reaching = self._reaching(link)
        if any(sign.reach.every for sign in reaching):
            return [self._by_link(link)]
        if link.targets or (self.leads.is_read(self.board.cards[link.card]) and not reaching):
            return plain
        return _distinct((self._by_link(link), *plain))

    def substitutions(self) -> list[Suspect]:
        """The cards that could have allowed it to be destroyed in place of another."""
        leads, victim = self.leads, self.victim
        found = leads.about("destroys-instead", victim)
        if host := victim.equipped_to:
            # A monster, or the effect that equipped this card to it, can give up "that equipped monster".
            found += [
                lead
                for lead in leads.in_play("destroys-instead", _TURNS)
                if lead.sign.reach.whom != "itself" and not lead.sign.reach.names
                if leads.holds(lead.source, victim) or leads.tie_of(victim, lead.source.id)
                or (lead.source.id == host and "equip" in lead.sign.sentence)
            ]  # fmt: skip
        found += [
            Lead(victim, sign, victim.controller)
            for sign in leads.signs(victim, "destroys-instead")
            if sign.reach.whom == "itself" and victim.zone in FIELD
        ]
        flashed = [lead for lead in found if lead.source.printed.code == self.shown]
        return _distinct(self._by_text(lead, "substitute") for lead in flashed or found) or self._flashed()

    def _could(self, link: ReplayLink) -> bool:
        """Whether its text destroys anything as a link resolves, or is not known."""
        source = self.board.cards[link.card]
        if not self.leads.is_read(source):
            return True
        return bool(self._at_once(source) or self.leads.signs(source, "copies") or self._rewritten(link))

    def _rewritten(self, link: ReplayLink) -> Lead | None:
        """The link that answered it, if that turned it into an effect that destroys."""
        answers = [each for each in self.leads.resolved[-2:-1] if each.activated > link.activated]
        return next(self.leads.of_link(answers[0], "rewrites"), None) if answers else None

    def _at_once(self, source: Card) -> list[Wording]:
        stays = self.leads.text(source).stays
        return [
            sign
            for sign in self.leads.signs(source, "destroys")
            if sign.when not in _LEAVING and not (sign.activated and sign.when in _PHASES)
            if sign.activated or not (stays and sign.conditional and sign.reach.whom in ("itself", "chosen"))
        ]

    def _reaching(self, link: ReplayLink) -> list[Wording]:
        """What the link's text says that would destroy this card as it resolves."""
        source, victim = self.board.cards[link.card], self.victim

        def takes_in(reach: Reach) -> bool:
            return victim is source if reach.whom == "itself" else self.leads.fits(reach, source, link.player, victim)

        return [sign for sign in self._at_once(source) if takes_in(sign.reach)]

    def _by_link(self, link: ReplayLink) -> Suspect:
        board, player = self.board, link.player
        source = "its own effect" if link.card == self.victim.id else f"the effect of {self._name(link.card)}"
        reasons = [Reason(link.activated, f"{board.player(player)} activated {source}")]
        if self.victim.id in link.targets:
            reasons.append(Reason(link.targeted, "it was targeted"))
        if (lead := self._rewritten(link)) and lead.link:
            player = 1 - player if lead.sign.reach.side == "opponent" else player
            reasons.append(Reason(lead.link.started, self._says(lead)))
        number = board.effect.link if board.effect else None
        reasons.append(Reason(link.started, f"{source} was resolving, as chain link {number}"))
        return Suspect(link.card, player, "link", tuple(reasons))

    def _tied(self) -> Iterator[Suspect]:
        """It goes with a card that it chose, or that chose it."""
        leads, victim = self.leads, self.victim
        if victim.zone not in FIELD:
            return
        for gone in leads.departures:
            other, left = gone.card, f"{self._name(gone.card.id)} left the field"
            link = gone.ties.get(victim.id)
            if link and link.started > victim.face_up_since and not victim.face_down:
                waits = ("chosen-leaves", "chosen-destroyed") if gone.how == "destroy" else ("chosen-leaves",)
                signs = [sign for sign in leads.signs(victim, "destroys") if sign.when in waits]
                unread = not (leads.is_read(victim) or victim.is_monster or victim.lost or link is self._live())
                if signs or unread:
                    chose = Reason(link.started, f"its effect chose {self._name(other.id)}")
                    says = [Reason(self.event, f'its text says "{sign.sentence}"') for sign in signs[:1]]
                    yield Suspect(victim.id, victim.controller, "tie", (chose, Reason(gone.event, left), *says))
            link = leads.tie_of(victim, other.id)
            if link and link is not self._live() and link.started > gone.since:
                signs = [sign for sign in leads.signs(other, "destroys") if sign.when == "it-leaves"]
                unread = not leads.is_read(other) and other.printed.kind == "trap" and gone.how != "spent"
                if signs or unread:
                    chose = Reason(link.started, f"the effect of {self._name(other.id)} chose it")
                    says = [Reason(self.event, self._says(Lead(other, sign, 0))) for sign in signs[:1]]
                    yield Suspect(other.id, gone.controller, "tie", (chose, Reason(gone.event, left), *says))
            for source, link in gone.ties.items():
                # One effect chose a card and made this one, which goes when that card does.
                if source != victim.id and leads.tie_of(victim, source) is link:
                    for lead in leads.of_link(link, "destroys"):
                        if lead.sign.when == "chosen-leaves" and lead.sign.reach.whom != "itself":
                            yield self._by_text(lead, "tie", Reason(gone.event, left))

    def _live(self) -> ReplayLink | None:
        return self.leads.resolved[-1] if self.board.effect and self.leads.resolved else None

    def _own(self, *, met: bool | None) -> Iterator[Suspect]:
        victim = self.victim
        for sign in self.leads.signs(victim, "destroys"):
            if sign.reach.whom == "itself" and not sign.activated and self.leads.applies(victim, sign):
                lead = Lead(victim, sign, victim.controller)
                if self._is_due(lead) is met:
                    checked = (Reason(self.event, "that was so at this moment"),) if met else ()
                    yield self._by_text(lead, "own-text" if met else "text", *checked)

    def _is_due(self, lead: Lead) -> bool | None:
        when = lead.sign.when
        if when in _PHASES:
            return None if self.board.phase == _PHASES[when] and not self.board.effect else False
        if when == "targeted":
            return None if any(self.victim.id in link.targets for link in self.leads.resolved[-1:]) else False
        if when in ("chosen-leaves", "chosen-destroyed"):
            return None if self.leads.departures else False
        return self.leads.met(lead)

    def _flashed(self) -> list[Suspect]:
        leads = self.leads
        if not self.shown:
            return []
        links = (link for link in reversed(leads.resolved) if self.board.cards[link.card].printed.code == self.shown)
        users = [(card, card.controller) for card in self.board.field.values() if card.printed.code == self.shown]
        users = [(self.board.cards[link.card], link.player) for link in links][:1] or users
        reason = "the engine showed {} just before"
        return _distinct(
            Suspect(card.id, player, "shown", (Reason(self.event, reason.format(self._name(card.id))),))
            for card, player in users
            # During a link the engine also flashes what protects from it, and only the text tells the two apart.
            if (not signs.never_destroys if (signs := leads.text(card).signs) else not self._live())
        )

    def _delayed(self) -> list[Suspect]:
        leads, victim, board = self.leads, self.victim, self.board
        if board.effect:
            return []
        ties = leads.ties.get(victim.id, {}).values()
        chosen = [
            lead
            for link in ties
            for lead in leads.of_link(link, "destroys")
            if self._waits_for_now(lead) and (lead.sign.reach.whom != "itself" or lead.source is victim)
        ] or [lead for link in ties for lead in leads.of_link(link, "copies") if self._waits_for_now(lead)]
        at_large = [
            lead
            for lead in leads.lingering("destroys")
            if self._waits_for_now(lead) and lead.link and self._might_reach(lead, lead.link)
        ]
        return _distinct(self._by_text(lead, "delayed") for lead in chosen or at_large)

    def _waits_for_now(self, lead: Lead) -> bool:
        when = "end-phase" if lead.sign.does == "copies" else lead.sign.when
        return when in _PHASES and self.board.phase == _PHASES[when]

    def _might_reach(self, lead: Lead, link: ReplayLink) -> bool:
        """Without a target, "those monsters" can be any that were there."""
        if lead.sign.reach.whom == "chosen" and not link.targets:
            return self.victim.is_monster and self.victim.face_up_since < link.started
        return self.leads.reaches(lead, self.victim)

    def _negating(self, negated: ReplayLink | None) -> list[Suspect]:
        if not negated or negated.card != self.victim.id:
            return []
        found = [lead for lead in self.leads.standing("destroys") if lead.sign.when == "negating"]
        return _distinct(self._by_text(lead, "text") for lead in found)

    def _drawn(self) -> list[Suspect]:
        if self.victim.arrived_by != "draw":
            return []
        found = [lead for lead in self.leads.lingering("destroys", _TURNS) if lead.sign.when == "drawn"]
        return _distinct(self._by_text(lead, "drawn") for lead in found if lead.player != self.victim.controller)

    def _unchecked(self, link: ReplayLink | None = None) -> list[Suspect]:
        """Texts that could do it, under conditions that the board does not settle."""
        others = [
            lead
            for lead in self.leads.standing("destroys")
            if lead.source is not self.victim and lead.sign.when not in _LEAVING
            if lead.sign.when not in _PHASES or (self._waits_for_now(lead) and not link)
            if lead.sign.when != "negating" and self.leads.reaches(lead, self.victim)
        ]
        own = list(self._own(met=None))
        return (link and self._drawn()) or _distinct((*own, *(self._by_text(lead, "text") for lead in others)))

    def _by_text(self, lead: Lead, sign: Sign, *more: Reason) -> Suspect:
        says = Reason(self.event, self._says(lead))
        if not lead.link:
            return Suspect(lead.source.id, lead.player, sign, (says, *more))
        resolved = Reason(lead.link.started, f"the effect of {self._name(lead.source.id)} resolved")
        return Suspect(lead.source.id, lead.player, sign, (resolved, says, *more))

    def _says(self, lead: Lead) -> str:
        whose = "its text" if lead.source is self.victim else self._name(lead.source.id)
        return f'{whose} says "{lead.sign.sentence}"'

    def _name(self, card: str) -> str:
        return self.board.name(card, shown=True)


def _distinct(suspects: Iterable[Suspect]) -> list[Suspect]:
    found: dict[str, Suspect] = {}
    for suspect in suspects:
        found.setdefault(suspect.card, suspect)
    return list(found.values())
