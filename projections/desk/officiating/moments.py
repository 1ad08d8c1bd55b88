"""One moment of a match, with the choices that an act on it offers to somebody who knows no notation."""

from collections import Counter

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger.events.words import FIELD, MAIN_MONSTER_ZONES, MONSTER_ZONES, SPELL_ZONES, SQUARES
from ledger.names import player_names
from projections.desk.acts import news_since
from projections.desk.desk import Actor, Desk
from projections.desk.lookup import look_at
from projections.formats.registry import format_of
from projections.model import wording
from projections.model.filing import filed
from projections.model.moments import event_number
from projections.model.related_events import action_of, matter
from projections.model.verdicts import Destruction, Finding, Game
from projections.reports.hidden_cards import audit_for
from projections.reports.rewind_points import whole_action
from projections.reports.snapshot import board_at
from projections.reports.story import Told, history


class Moment(Struct, frozen=True, kw_only=True):
    match: str
    events: int
    players: tuple[str, str]
    tournament: str | None
    is_open: bool
    # The events that are rewinds or corrections.
    repairs: list[int]
    # None for the match as a whole.
    told: Told | None
    fate: Destruction | None = None
    findings: list[Finding] = []
    # By id, the cards that a call could name, in words. The first is the one that the moment is about.
    cards: dict[str, str] = {}
    # The last event before its action, attack or chain, and the last event of that.
    before: int = 0
    after: int = 0
    # The number of its game, and all the match's games.
    game: int = 0
    games: list[Game] = []
    # If its card was destroyed and another has taken its place: where it could come back to, in words.
    places: dict[str, str] = {}
    # The dispute about it, unless that was withdrawn.
    dispute: int | None = None
    # What has been added since the reader last saw the match.
    news: list[Told] = []


def moment_of(desk: Desk, actor: Actor, match: str, event: int | None, *, seen: int | None = None) -> Moment:
    sight = look_at(desk, actor, match)
    found, view, entries = sight.match, sight.view, sight.match.entries
    details = filed(entries)
    names = player_names(details.players or found.opened.players)
    moment = Moment(
        match=found.id,
        events=len(entries),
        players=names,
        tournament=details.tournament,
        is_open=format_of(found.opened).states_causes,
        repairs=[n for n, entry in enumerate(entries, 1) if isinstance(entry.event, ev.Rewound | ev.Corrected)],
        told=None,
        news=news_since(actor, found, seen) if seen else [],
    )
    if event is None:
        return moment
    number, story, result = event_number(found, event), history(found, view=view), audit_for(found, view)
    subject = matter(entries, number)
    action, whole = action_of(entries, subject), whole_action(found, subject)
    fate = next((fate for fate in result.destructions if fate.event == subject), None)
    named = [*story[subject - 1].cards, *(fate.sources if fate else ())]
    named += [card for each in action for card in story[each - 1].cards]
    live = [case for case in result.disputes if case.status != "withdrawn"]
    return replace(
        moment,
        told=story[number - 1],
        fate=fate,
        findings=[each for each in result.findings if {number, subject} & {each.event, *each.about}],
        cards={} if view or not named else _cards(found, action, [card.id for card in named], names),
        dispute=next((c.number for c in live if matter(entries, c.event) == subject), None),
        before=whole[0] - 1,
        after=whole[-1],
        game=story[subject - 1].game,
        games=result.games,
        places=_free_places(found, fate) if fate and not view else {},
    )


def _cards(match: ev.Match, action: range, named: list[str], players: tuple[str, str]) -> dict[str, str]:
    """The cards that a call could name: those in the action, and those that were on the field as it began."""
    states = {card.id: card for at in (action[-1], max(action[0] - 1, 1)) for card in board_at(match, at).cards}
    ids = dict.fromkeys([*named, *(card.id for card in states.values() if card.place in FIELD)])
    cards = [states[each] for each in ids if each in states]
    alike = Counter((card.name, card.controller) for card in cards)
    return {
        card.id: f"{card.name} ({players[card.controller]}"
        + (f", {wording.place(card.place)})" if alike[card.name, card.controller] > 1 else ")")
        for card in cards
    }


def _free_places(match: ev.Match, fate: Destruction) -> dict[str, str]:
    cards = board_at(match, len(match.entries)).cards
    if any(card.id == fate.card.id and card.place in FIELD for card in cards):
        return {}
    taken = {card.place for card in cards if card.place in SQUARES or card.controller == fate.controller}
    row = MAIN_MONSTER_ZONES if fate.origin in MONSTER_ZONES else SQUARES if fate.origin in SQUARES else SPELL_ZONES
    is_taken = fate.origin in taken and fate.origin in (*MONSTER_ZONES, *row)
    return {zone: wording.place(zone) for zone in row if is_taken and zone not in taken}
