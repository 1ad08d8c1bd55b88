"""A judge who taps at random on whatever a floor call offers, and so tries what no scripted test thinks of."""

import re

from ledger.errors import Refused
from projections.desk.floor import offers
from projections.desk.floor.calling import hear_call
from projections.desk.floor.forms import filled_in, values_of
from projections.desk.floor.moments import effect_offers
from projections.desk.floor.pages import PageAddress, page_for
from projections.desk.floor.situation import changed

# What belongs to a log, and means nothing at a table.
NOT_FOR_A_TABLE = re.compile(
    r"\b(?:card\d|token\d|[ms][1-5]\b|event \d|(?:a|the) log\b|(?:a|the|its) line\b|\w+=)|\[(?!not understood)\w"
)


class Walk:
    def __init__(self, desk, judge, situation, chance):
        self.desk, self.judge, self.chance = desk, judge, chance
        self.hearing, self.seen = hear_call(desk, judge, situation), set()

    def go(self, changes):
        try:
            self.hearing = hear_call(self.desk, self.judge, changed(self.hearing.played.situation, changes))
        except Refused as refusal:
            self.seen.add(str(refusal))
            return
        call = self.hearing.call
        self.seen |= {each.text for each in (*call.plays, *call.answers)} | {each.words for each in call.questions}
        self.seen |= {text for each in call.verdict.points for text in (each.text, each.detail, *each.reasons)}
        self.seen |= {*call.verdict.errors, *call.verdict.life_in_words}
        self.seen |= {misfit.note for each in call.questions for misfit in each.misfits}

    def send(self, form):
        def typed(field):
            values = [value for value, _ in field.options]
            if field.kind == "many":
                return self.chance.sample(values, min(max(field.least, 1), len(values)))
            if field.kind == "number" and form.total:
                return [str(form.total * (field == form.fields[0]))]
            if field.kind == "number" and field.least:
                return [
                    str(
                        self.chance.choice(
                            (0, 2, 3) if "ow many" in field.label or " " not in field.label else (500, 4000)
                        )
                    )
                ]
            return [self.chance.choice(values)] if field.kind == "one" else values_of(form, field)

        given = {field.path: typed(field) for field in form.fields}
        try:
            self.go([filled_in(form, given.get)])
        except Refused as refusal:
            self.seen.add(str(refusal))

    def take(self, offer):
        self.go(offer.changes)
        if offer.opens and offer.opens.get("at", 0) < len(self.hearing.played.situation.said):
            page = page_for(self.hearing.played, PageAddress(**offer.opens))
            listed = [each for some in page.offers.values() for each in some]
            self.seen |= {page.title, *page.lines, *(each.words for each in listed)}
            if page.form:
                self.send(page.form)
            elif listed:
                self.take(self.chance.choice(listed[: self.chance.choice((1, 99))]))

    def play(self):
        played, chance = self.hearing.played, self.chance
        usable, others = [], [*offers.more_offers(played, played.board.turn_player)]
        for card in chance.sample(list(played.board.cards.values()), min(5, len(played.board.cards))):
            to = chance.choice([None] * 8 + [each.at for each in self.hearing.call.plays])
            for effect in effect_offers(self.desk, played, None, card.id, to):
                usable, others = usable + effect.ways * 3, others + effect.others
                self.seen |= {effect.objection.why} if effect.objection else set()
            usable += [*offers.attacks(played, card)[:1], *list(offers.summons(played, card))[:1]]
            others += offers.on_a_card(played, card)
        others += [each for point in self.hearing.call.verdict.points for each in offers.against(played, point)]
        others += [offers.taking_back(each.at) for each in self.hearing.call.plays]
        self.take(chance.choice(usable if usable and chance.random() < 0.8 else others))

    def answer(self, most=60):
        """Whether answering the questions led to a certain verdict."""
        for _ in range(most):
            call = self.hearing.call
            if call.verdict.is_certain:
                return True
            question = call.questions[0]
            if question.form and (not question.offers or self.chance.random() < 0.6):
                self.send(question.form)
            elif question.offers:
                self.take(self.chance.choice(question.offers))
        return False

    def out_of_place(self):
        return sorted(filter(NOT_FOR_A_TABLE.search, self.seen))
