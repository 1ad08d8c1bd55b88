"""Whose effect destroyed a card. The engine says only that an effect did, so each answer rests on a sign."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from ledger.events import effects as fx
from ledger.events.words import FIELD
from projections.judges.effect_parts import HELD, SOME, EffectPart
from projections.judges.leads import Lead, Leads, ReplayLink
from projections.model.card import Card
from projections.model.verdicts import Reason, Sign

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
        plain = _distinct((*self._tied(), *self._own(met=True))) or self._flashed()
        if not link:
            return plain or self._delayed() or self._negating(negated) or self._drawn() or self._unchecked()
        # The link's own text is read last, and only if some other card is in question.
        if not (others := plain or self._unchecked(link)) or (self.victim.id in link.targets and self._could(link)):
            return [self._by_link(link)]
        if not plain:
            if not self._could(link):
                return others
            unlikely = link.card == self.victim.id and not any(part.on_itself for part in self._reaching(link))
            return _distinct((self._by_link(link), *(others if unlikely else ())))
        reaching = self._reaching(link)
        # A monster whose Summon is negated never comes to apply its own text.
        answered = any(part.on_its_cause for part in reaching) and all(each.sign == "own-text" for each in plain)
        if answered or any(part.on_all for part in reaching):
            return [self._by_link(link)]
        if link.targets or (self.leads.is_read(self.board.cards[link.card]) and not reaching):
            return plain
        return _distinct((self._by_link(link), *plain))

    def substitutions(self) -> list[Suspect]:
        """The cards that could have allowed it to be destroyed in place of another."""
        leads, victim = self.leads, self.victim
        found = leads.about("destroys-instead", victim)
        if victim.equipped_to:
            # The effect that equipped this card to a monster can give it up.
            found += [
                lead
                for lead in leads.in_play("destroys-instead", _TURNS)
                if not lead.part.on_itself and not any(fx.find(fx.Named | fx.Archetype, lead.part.cards))
                if leads.holds(lead.source, victim) or leads.tie_of(victim, lead.source.id)
            ]
        found += [
            Lead(victim, part, victim.controller)
            for part in leads.parts(victim, "destroys-instead")
            if part.on_itself and victim.zone in FIELD
        ]
        flashed = [lead for lead in found if lead.source.printed.code == self.shown]
        understood = [lead for lead in found if not lead.part.is_unknown]
        suspects = (self._by_text(lead, "substitute") for lead in flashed or understood or found)
        return _distinct(suspects) or self._flashed()

    def _could(self, link: ReplayLink) -> bool:
        """Whether its text destroys anything as a link resolves, or is not known."""
        source = self.board.cards[link.card]
        if not self.leads.is_read(source):
            return True
        return bool(self._at_once(source) or self.leads.parts(source, "copies") or self._rewritten(link))

    def _rewritten(self, link: ReplayLink) -> Lead | None:
        """The link that answered it, if that turned it into an effect that destroys."""
        answers = [each for each in self.leads.resolved[-2:-1] if each.activated > link.activated]
        return next(self.leads.of_link(answers[0], "rewrites"), None) if answers else None

    def _at_once(self, source: Card) -> list[EffectPart]:
        stays = self.leads.text(source).stays
        return [
            part
            for part in self.leads.parts(source, "destroys")
            if not _departures(part) and not (part.activated and part.phase)
            if part.activated or not (stays and part.is_conditional and _is_about_its_own(part))
        ]

    def _reaching(self, link: ReplayLink) -> list[EffectPart]:
        """What the link's text says that would destroy this card as it resolves."""
        source, victim = self.board.cards[link.card], self.victim
        outlook = self.leads.outlook(source, link.player)
        return [
            part
            for part in self._at_once(source)
            if (victim is source if part.on_itself else outlook.allows(part.cards, victim))
        ]

    def _by_link(self, link: ReplayLink) -> Suspect:
        board, player = self.board, link.player
        source = "its own effect" if link.card == self.victim.id else f"the effect of {self._name(link.card)}"
        reasons = [Reason(link.activated, f"{board.player(player)} activated {source}")]
        if self.victim.id in link.targets:
            reasons.append(Reason(link.targeted, "it was targeted"))
        if (lead := self._rewritten(link)) and lead.link:
            player = (
                1 - player if any(each.actor == "opponent" for each in fx.find(fx.Destroy, lead.part.node)) else player
            )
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
                own = leads.parts(victim, "destroys")
                parts = [part for part in own if _follows_another(part, destroyed=gone.how == "destroy")]
                unread = not (leads.is_read(victim) or victim.is_monster or victim.lost or link is self._live())
                if parts or unread:
                    chose = Reason(link.started, f"its effect chose {self._name(other.id)}")
                    says = [Reason(self.event, f'its text says "{part.text}"') for part in parts[:1]]
                    yield Suspect(victim.id, victim.controller, "tie", (chose, Reason(gone.event, left), *says))
            link = leads.tie_of(victim, other.id)
            if link and link is not self._live() and link.started > gone.since:
                parts = [part for part in leads.parts(other, "destroys") if _follows_its_card(part)]
                unread = not leads.is_read(other) and other.printed.kind == "trap" and gone.how != "spent"
                if parts or unread:
                    chose = Reason(link.started, f"the effect of {self._name(other.id)} chose it")
                    says = [Reason(self.event, self._says(Lead(other, part, 0))) for part in parts[:1]]
                    yield Suspect(other.id, gone.controller, "tie", (chose, Reason(gone.event, left), *says))
            for source, link in gone.ties.items():
                # One effect chose a card and made this one, which goes when that card does.
                if source != victim.id and leads.tie_of(victim, source) is link:
                    for lead in leads.of_link(link, "destroys"):
                        if _follows_another(lead.part, destroyed=False) and not lead.part.on_itself:
                            yield self._by_text(lead, "tie", Reason(gone.event, left))

    def _live(self) -> ReplayLink | None:
        return self.leads.resolved[-1] if self.board.effect and self.leads.resolved else None

    def _own(self, *, met: bool | None) -> Iterator[Suspect]:
        victim = self.victim
        if victim.zone not in FIELD or victim.face_down:
            return
        for part in self.leads.parts(victim, "destroys", activated=False):
            if part.on_itself and self.leads.applies(victim, part):
                lead = Lead(victim, part, victim.controller)
                if self._is_due(lead) is met:
                    checked = (Reason(self.event, "that was so at this moment"),) if met else ()
                    yield self._by_text(lead, "own-text" if met else "text", *checked)

    def _is_due(self, lead: Lead) -> bool | None:
        part = lead.part
        if part.phase:
            return None if self.board.phase == part.phase and not self.board.effect else False
        if any(isinstance(each, fx.Activation) and each.targets for each in part.waits):
            return None if any(self.victim.id in link.targets for link in self.leads.resolved[-1:]) else False
        if _departures(part):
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
            if (not leads.text(card).never_destroys if leads.is_read(card) else not self._live())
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
            if self._waits_for_now(lead) and (not lead.part.on_itself or lead.source is victim)
        ] or [lead for link in ties for lead in leads.of_link(link, "copies") if board.phase == "end"]
        at_large = [
            lead
            for lead in leads.lingering("destroys")
            if self._waits_for_now(lead) and lead.link and self._might_reach(lead, lead.link)
        ]
        return _distinct(self._by_text(lead, "delayed") for lead in chosen or at_large)

    def _waits_for_now(self, lead: Lead) -> bool:
        return lead.part.phase is not None and lead.part.phase == self.board.phase

    def _might_reach(self, lead: Lead, link: ReplayLink) -> bool:
        """Without a target, "those monsters" can be any that were there."""
        if lead.part.on_the_chosen and not link.targets:
            return self.victim.is_monster and self.victim.face_up_since < link.started
        return self.leads.reaches(lead, self.victim)

    def _negating(self, negated: ReplayLink | None) -> list[Suspect]:
        if not negated or negated.card != self.victim.id:
            return []
        found = [lead for lead in self.leads.standing("destroys") if _negates(lead.part)]
        return _distinct(self._by_text(lead, "text") for lead in found)

    def _drawn(self) -> list[Suspect]:
        if self.victim.arrived_by != "draw":
            return []
        found = [lead for lead in self.leads.lingering("destroys", _TURNS) if any(map(_is_a_draw, lead.part.waits))]
        return _distinct(self._by_text(lead, "drawn") for lead in found if lead.player != self.victim.controller)

    def _unchecked(self, link: ReplayLink | None = None) -> list[Suspect]:
        """Texts that could do it, under conditions that the board does not settle."""
        others = [
            lead
            for lead in self.leads.standing("destroys")
            if lead.source is not self.victim and not _departures(lead.part)
            if not lead.part.phase or (self._waits_for_now(lead) and not link)
            if not (link and _adds_to_a_link(lead.part))
            if self.leads.reaches(lead, self.victim) and not _negates(lead.part)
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
        return f'{whose} says "{lead.part.text}"'

    def _name(self, card: str) -> str:
        return self.board.name(card, shown=True)


def _distinct(suspects: Iterable[Suspect]) -> list[Suspect]:
    found: dict[str, Suspect] = {}
    for suspect in suspects:
        found.setdefault(suspect.card, suspect)
    return list(found.values())


def _is_about_its_own(part: EffectPart) -> bool:
    """It destroys its own card, or one that it holds."""
    held = not {SOME, HELD}.isdisjoint(fx.terms(part.cards))
    return part.on_itself or part.on_the_chosen or (part.on_its_cause and held)


def _departures(part: EffectPart) -> list[fx.Moved]:
    """The moves from the field that it waits for."""
    known = [each for each in part.waits if isinstance(each, fx.Moved) and not _is_a_draw(each) and not each.source]
    unknown = (each for each in part.waits if isinstance(each, fx.UnknownTrigger) and each.after == ("move",))
    return known + [fx.Moved(SOME) for _ in unknown]


def _follows_its_card(part: EffectPart) -> bool:
    return any(fx.THIS in fx.terms(each.cards) for each in _departures(part))


def _follows_another(part: EffectPart, *, destroyed: bool) -> bool:
    return any(fx.THIS not in fx.terms(each.cards) and (destroyed or not each.destroyed) for each in _departures(part))


def _is_a_draw(trigger: fx.Trigger) -> bool:
    return isinstance(trigger, fx.Moved) and "draw" in trigger.how


def _adds_to_a_link(part: EffectPart) -> bool:
    """Its player may have it done as a part of their own link, whose card then has the credit."""
    own = (each for each in part.waits if isinstance(each, fx.Activation) and each.player == "you")
    return part.effect.optional and any(not each.resolved for each in own)


def _negates(part: EffectPart) -> bool:
    """It destroys a card whose effect it has negated."""
    unknown = (each for each in fx.find(fx.Unknown | fx.UnknownAbility, part.effect) if "negation" in each.bears_on)
    return any(fx.find(fx.Negate | fx.Negates, part.effect)) or any(unknown)
