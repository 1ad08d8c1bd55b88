"""What the floor call's pages share: the call that an address stands for, and the addresses that lead on from it."""

from functools import cached_property
from typing import Any

import msgspec

from cli.web.markup import url
from cli.web.visit import Reply, Visit
from ledger.events.words import FIELD, PLAYER_SQUARES, SQUARES
from projections.desk.floor import offers
from projections.desk.floor.calling import HeardCall, has_library, hear_call
from projections.desk.floor.drafts import Draft, Drafts
from projections.desk.floor.forms import Offer, values_of
from projections.desk.floor.labels import pile_of, place_name
from projections.desk.floor.situation import Situation
from projections.desk.floor.verdict import life_is_known
from projections.reports.card_text import paragraphs, type_line

_WORDS = {"offers": offers, "field": FIELD, "squares": SQUARES, "player_squares": PLAYER_SQUARES}
_WORDS |= {"type_line": type_line, "paragraphs": paragraphs, "place_name": place_name, "pile_of": pile_of}
_WORDS |= {"values_of": values_of, "life_is_known": life_is_known}


class Screen:
    def __init__(self, visit: Visit, address: str = "") -> None:
        self.visit, self.drafts, self.address = visit, Drafts(visit.site.people), address or visit.text("c")
        self.draft = self.drafts.find(self.address)
        self.situation = self.draft.situation

    @cached_property
    def hearing(self) -> HeardCall:
        return hear_call(self.visit.desk, self.visit.actor, self.situation)

    def page(self, name: str = "", /, **query: object) -> str:
        return url("floor", *filter(None, [name]), c=self.address, **query)

    def then(self, situation: Situation, name: str = "", /, **query: object) -> Reply:
        """Goes on to the page of the next state."""
        address = self.address if situation == self.situation else self.drafts.keep(Draft(situation, self.address))
        return self.visit.redirect(url("floor", *filter(None, [name]), c=address, **query))

    def value(self, offer: Offer) -> str:
        """What a button sends."""
        return msgspec.json.encode((offer.changes, offer.opens)).decode()

    def draw(self, template: str, **more: Any) -> Reply:
        played = self.hearing.played
        values = {"screen": self, "situation": self.situation, "call": self.hearing.call, "played": played}
        return self.visit.render(template, **_WORDS, **values, game=played.game, **more)

    @property
    def has_library(self) -> bool:
        return has_library(self.visit.desk, self.hearing.played.game.id)
