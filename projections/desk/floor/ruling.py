"""A floor call's ruling in words, and who may read which of them."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from ledger import events as ev
from ledger import limits
from ledger.events import effects as fx
from projections.desk.desk import Desk
from projections.desk.floor import situation as said
from projections.desk.floor.calling import HeardCall, heard
from projections.desk.floor.labels import place_name
from projections.desk.floor.playing import Played
from projections.desk.floor.situation import cards_in
from projections.model.card import Card
from projections.model.line_of_play import in_force, replay
from projections.reports.hidden_cards import ViewedBoard
from projections.reports.views import View

ABOUT_A_HIDDEN_CARD = "It is about a hidden card, so it is not shown here."


class Wording(Struct, frozen=True):
    # For both players.
    public: str
    # For judges and for the `holder` of its hidden cards. Empty if that is no more than the public words.
    private: str
    holder: int | None
    errors: tuple[str, ...]


def worded(desk: Desk, hearing: HeardCall, *, is_played: bool) -> Wording:
    """What was played is public, but for the cards that stayed hidden.

    A question that a hidden card has a part in is withheld whole, since even its outcome would tell of that card.
    """
    played, involved = hearing.played, taking_part(hearing)
    hidden = _still_hidden(played) if is_played else _hidden_at_first(played)
    holders = {played.start.cards.get(card.id, card).controller for card in hidden if card.id in involved}
    holders |= set() if is_played else _asked_about_their_hand(played)

    def told(masked: Collection[Card]) -> HeardCall:
        again = heard(desk, played.situation, hearing.table, {card.id for card in masked}) if masked else hearing
        verdict = replace(again.call.verdict, is_certain=hearing.call.verdict.is_certain)
        return replace(again, call=replace(again.call, verdict=verdict))

    public = told(hidden)
    errors = tuple(public.call.verdict.errors)
    if not holders:
        return Wording(_text(public, hidden), "", None, errors)
    holder = next(iter(holders)) if len(holders) == 1 else None
    theirs = [card for card in hidden if holder is not None and card.controller != holder]
    private = _text(told(theirs), theirs)
    return Wording(_text(public, hidden) if is_played else ABOUT_A_HIDDEN_CARD, private, holder, errors)


def _hidden_at_first(played: Played) -> list[Card]:
    late = {put.card for put in played.all(said.Put).values()} - played.start.cards.keys()
    return [
        card
        for card in played.board.cards.values()
        if card.id in late or played.start.cards.get(card.id, card).is_hidden
    ]


def _still_hidden(played: Played) -> list[Card]:
    replay(public := ViewedBoard(View()), in_force(played.match.entries))
    return [card for card in played.board.cards.values() if card.id not in public.shown]


def taking_part(hearing: HeardCall) -> set[str]:
    played, points = hearing.played, hearing.call.verdict.points
    named = {
        card for each in played.situation.said if not isinstance(each, said.Circumstance) for card in cards_in(each)
    }
    moved = {
        card.id for card in played.board.cards.values() if max(card.arrived, card.face_up_since) >= played.first_play
    }
    return named | moved | {each.card for each in points} | {quote.card.id for each in points for quote in each.quotes}


def _asked_about_their_hand(played: Played) -> set[int]:
    """That a cost cannot be paid from the hand tells what is not in it."""
    refused = (played.heard(at) for at, no in played.refused.items() if no.rule == played.game.cites.condition)
    return {each.player for each in refused if each and fx.In("hand") in fx.parts_of(each.effects)}


def _text(hearing: HeardCall, hidden: Collection[Card]) -> str:
    call, said_so, ids = hearing.call, hearing.played.situation.said, {card.id for card in hidden}
    plays = [each.text for each in call.plays if getattr(said_so[each.at], "card", "") not in ids]
    points = [each for each in call.verdict.points if each.card not in ids]
    answers = [f"{each.text} {each.detail}".strip() + f" ({each.rule})" * bool(each.rule) for each in points]
    doubt = [] if call.verdict.is_certain else ["This is not certain, as a question on the call was left open."]
    lines = (*plays, *answers, *call.verdict.life_in_words, *call.verdict.errors, *doubt)
    return ("\n".join(lines) or ABOUT_A_HIDDEN_CARD)[: limits.TEXT_CHARACTERS]


def board_in_words(hearing: HeardCall) -> str:
    """For judges."""
    start, lines = hearing.played.start, []
    for card in start.cards.values():
        host = card.equipped_to or card.host
        where = f"on {start.name(host)}" if host else card.position if card.on_field else place_name(card.zone)
        square = f", {card.zone}" * (card.on_field and hearing.played.game.shared_field)
        damage = f", {card.damage} damage" * bool(card.damage)
        lines.append(f"{start.player(card.controller)} has {card.printed.name} ({where}{square}{damage}).")
    turn = [] if start.turn_player is None else [f"It is {start.player(start.turn_player)}'s turn."]
    return "\n".join((*lines, *turn, *(each.text for each in hearing.call.answers)))[: limits.TEXT_CHARACTERS]


def cards_in_question(hearing: HeardCall) -> tuple[ev.CardInQuestion, ...]:
    involved = taking_part(hearing)
    cards = (card.printed for card in hearing.played.board.cards.values() if card.id in involved)
    return fx.distinct(ev.CardInQuestion(each.name, each.code) for each in cards)
